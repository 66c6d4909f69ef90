//! The copies that tags make of a line. Each runs in one direction and has only defined names, so it can be planned
//! like a classic line.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::compile::Context;
use crate::compile::moves::{direction_word, directions, move_set};
use crate::game::Direction;
use crate::source::{code, limits};
use crate::syntax::{Keyword, Row, Rule, Symbol, Symbols, Term, absolute};

/// A name's stem, then its parts.
type Pieces = SmallVec<[Symbol; 6]>;

pub(super) struct Copies {
    /// The script's, and after them the names that arise here, none of which is defined.
    symbols: Symbols,
    pieces: FxHashMap<Symbol, Pieces>,
    names: FxHashMap<Pieces, Symbol>,
    /// Of each open name.
    results: FxHashMap<Symbol, Rc<[Symbol]>>,
    /// Of all lines so far.
    count: u64,
    terms: u64,
    bytes: usize,
    /// The copy that is being made.
    copy: Rule,
}

/// The names of a line's terms, in reading order: the left side and then the right. An ellipsis has none.
type Names = Vec<Option<Symbol>>;

/// What stays the same in all copies of a line.
struct Shape<'r> {
    rule: &'r Rule,
    terms: Vec<Term>,
    /// For each term on the left, the one at the same place on the right.
    partners: Vec<Option<usize>>,
    /// Its terms and cells.
    size: u64,
}

/// The line gives no rules, and why has been said.
pub(super) struct Abandoned;

type Visit<'v, 'c> = &'v mut dyn FnMut(&Rule, &mut Context<'c>) -> Result<(), Abandoned>;

fn cells(rows: &[Row]) -> impl Iterator<Item = &Vec<Term>> {
    rows.iter().flat_map(|row| &row.cells)
}

/// `parallel` or `perpendicular`.
fn is_relative_set(word: Keyword) -> bool {
    matches!(word, Keyword::Parallel | Keyword::Perpendicular)
}

/// Moves on to the next combination, with the last place changing fastest. Returns whether there is one.
fn advance(places: &mut [usize], size: impl Fn(usize) -> usize) -> bool {
    (0..places.len()).rev().any(|at| {
        places[at] = (places[at] + 1) % size(at);
        places[at] > 0
    })
}

impl<'r> Shape<'r> {
    fn new(rule: &'r Rule) -> Self {
        let terms: Vec<Term> = cells(&rule.left).chain(cells(&rule.right)).flatten().copied().collect();
        let mut first = cells(&rule.left).map(Vec::len).sum::<usize>();
        let (mut partners, mut right) = (Vec::with_capacity(first), cells(&rule.right));
        for left in cells(&rule.left) {
            let length = right.next().map_or(0, Vec::len);
            partners.extend((0..left.len()).map(|at| (at < length).then_some(first + at)));
            first += length;
        }
        Self { rule, size: (terms.len() + cells(&rule.left).count()) as u64, terms, partners }
    }
}

impl Copies {
    pub(super) fn new(symbols: &Symbols) -> Self {
        let (pieces, names, results) = Default::default();
        Self { symbols: symbols.clone(), pieces, names, results, count: 0, terms: 0, bytes: 0, copy: Rule::default() }
    }

    /// Gives `visit` each copy, in order: the tag prefixes change slowest, then the direction, then the open names on
    /// the left, and last a part that is a set of directions.
    pub(super) fn each<'c>(
        &mut self,
        rule: &Rule,
        context: &mut Context<'c>,
        visit: Visit<'_, 'c>,
    ) -> Result<(), Abandoned> {
        let (tags, shape) = (&context.script.tags, Shape::new(rule));
        let values: Vec<&[Symbol]> = rule.tags.iter().filter_map(|&tag| tags.values(tag)).collect();
        self.check_room(values.iter().map(|values| values.len()), &shape, context)?;
        self.copy = rule.clone();
        let has_direction = rule.left.iter().any(|row| row.cells.len() > 1)
            || shape.terms.iter().any(|term| term.modifier.is_some_and(Keyword::is_relative));
        let first_places: FxHashMap<Symbol, usize> =
            rule.tags.iter().enumerate().rev().map(|(at, &tag)| (tag, at)).collect();
        let mut places = vec![0; values.len()];
        loop {
            let value = |word| first_places.get(&word).map(|&at| values[at][places[at]]);
            let image =
                |word| tags.mapping(word).and_then(|mapping| mapping.images.get(&value(mapping.source)?).copied());
            let mut names: Names = shape.terms.iter().map(|term| term.name).collect();
            self.replace(&mut names, 0, |word| value(word).or_else(|| image(word)));
            let is_directional = has_direction || self.find_part(&names, Keyword::is_relative).is_some();
            let all = rule.directions.iter().flat_map(|&word| directions(word));
            for &direction in all.take(if is_directional { usize::MAX } else { 1 }) {
                let mut names = names.clone();
                self.replace(&mut names, 1, |word| Some(absolute(word.keyword()?, direction_word(direction))?.into()));
                self.copy.directions = vec![direction_word(direction)];
                self.choose_open_names(&shape, &names, direction, context, visit)?;
            }
            if !advance(&mut places, |at| values[at].len()) {
                return Ok(());
            }
        }
    }

    /// Counts before building.
    fn check_room(
        &self,
        sizes: impl Iterator<Item = usize>,
        shape: &Shape<'_>,
        context: &mut Context<'_>,
    ) -> Result<(), Abandoned> {
        let (copies, rule) = (sizes.fold(1_u64, |product, size| product.saturating_mul(size as u64)), shape.rule);
        let limit = if self.count.saturating_add(copies) > limits::RULE_COPIES {
            format!("{} copies of rules", limits::RULE_COPIES)
        } else if self.terms + copies * shape.size > limits::COPIED_TERMS {
            format!("{} terms and cells in all copies", limits::COPIED_TERMS)
        } else if self.bytes > limits::SPREAD_BYTES {
            format!("{} bytes of names", limits::SPREAD_BYTES)
        } else {
            return Ok(());
        };
        let error =
            code::LIMIT.at(rule.span, format!("tags multiply this rule too far: the limit for a game is {limit}"));
        context
            .report
            .stop(error.hint("each tag before the first `[` multiplies a rule by its number of values: use fewer"));
        Err(Abandoned)
    }

    fn pieces(&mut self, name: Symbol) -> &Pieces {
        self.pieces.entry(name).or_insert_with(|| {
            let text = self.symbols.text(name).to_owned();
            // A sign such as `:` is a name with no parts.
            let has_parts = text.split(':').all(|piece| !piece.is_empty());
            if has_parts {
                text.split(':').map(|piece| self.symbols.intern(piece)).collect()
            } else {
                [name].into_iter().collect()
            }
        })
    }

    /// Puts other words in place of pieces, from the one numbered `first`.
    fn replace(&mut self, names: &mut Names, first: usize, other: impl Fn(Symbol) -> Option<Symbol>) {
        for name in names.iter_mut().flatten() {
            let old = self.pieces(*name);
            let new = old.iter().enumerate().map(|(at, &piece)| other(piece).filter(|_| at >= first).unwrap_or(piece));
            let new: Pieces = new.collect();
            if new != *old && self.bytes <= limits::SPREAD_BYTES {
                *name = *self.names.entry(new).or_insert_with_key(|new| {
                    let text = new.iter().map(|&piece| self.symbols.text(piece)).collect::<Vec<_>>().join(":");
                    self.bytes += text.len();
                    self.symbols.intern(&text)
                });
            }
        }
    }

    fn find_part(&mut self, names: &[Option<Symbol>], class: fn(Keyword) -> bool) -> Option<Keyword> {
        names.iter().flatten().find_map(|&name| self.pieces(name)[1..].iter().find(|part| part.is(class))?.keyword())
    }

    /// What a name stands for, if it is open: not defined.
    fn results(&mut self, name: Symbol, context: &Context<'_>) -> Option<Rc<[Symbol]>> {
        // Only a rule's direction gives these two a meaning, even where the name as written is a reference.
        if context.names.is_defined(name) && self.find_part(&[Some(name)], is_relative_set).is_none() {
            return None;
        }
        let results = self.results.entry(name).or_insert_with(|| {
            let spread = context.script.tags.spread_but(self.symbols.text(name), &self.symbols, is_relative_set);
            self.bytes = self.bytes.saturating_add(spread.bytes(&self.symbols));
            if self.bytes > limits::SPREAD_BYTES {
                return [name].into();
            }
            let mut text = String::new();
            let result = |result| {
                spread.write(result, &self.symbols, &mut text);
                self.symbols.intern(&text)
            };
            (0..spread.count()).map(result).collect()
        });
        Some(results.clone())
    }

    /// Each open name that the left side asks for is a choice. The right side follows it only at the same place.
    fn choose_open_names<'c>(
        &mut self,
        shape: &Shape<'_>,
        names: &Names,
        direction: Direction,
        context: &mut Context<'c>,
        visit: Visit<'_, 'c>,
    ) -> Result<(), Abandoned> {
        let wanted = (0..shape.partners.len()).filter(|&at| shape.terms[at].modifier != Some(Keyword::No));
        let choices: Vec<_> = wanted.filter_map(|at| Some((at, self.results(names[at]?, context)?))).collect();
        self.check_room(choices.iter().map(|(_, results)| results.len()), shape, context)?;
        let mut places = vec![0; choices.len()];
        loop {
            let mut chosen = names.clone();
            for ((at, results), &place) in choices.iter().zip(&places) {
                let partner = shape.partners[*at].filter(|&partner| names[partner] == names[*at]);
                [*at].into_iter().chain(partner).for_each(|at| chosen[at] = Some(results[place]));
            }
            let is_set = |word| is_relative_set(word) || matches!(word, Keyword::Horizontal | Keyword::Vertical);
            match self.find_part(&chosen, is_set) {
                None => self.finish(shape, &chosen, context, visit)?,
                Some(set) => {
                    for &each in move_set(set, direction).unwrap_or_default() {
                        let mut names = chosen.clone();
                        self.replace(&mut names, 1, |word| (word == set).then_some(each.into()));
                        self.finish(shape, &names, context, visit)?;
                    }
                }
            }
            if !advance(&mut places, |at| choices[at].1.len()) {
                return Ok(());
            }
        }
    }

    /// An open name with `no`, or on the right, gives way to all its results.
    fn finish<'c>(
        &mut self,
        shape: &Shape<'_>,
        names: &Names,
        context: &mut Context<'c>,
        visit: Visit<'_, 'c>,
    ) -> Result<(), Abandoned> {
        self.check_room(std::iter::empty(), shape, context)?;
        (self.count, self.terms) = (self.count + 1, self.terms + shape.size);
        let mut copy = std::mem::take(&mut self.copy);
        let mut terms = shape.terms.iter().zip(names).enumerate();
        let mut size = 0;
        let copied = copy.left.iter_mut().chain(&mut copy.right).flat_map(|row| &mut row.cells);
        for (cell, written) in copied.zip(cells(&shape.rule.left).chain(cells(&shape.rule.right))) {
            cell.clear();
            for (at, (&term, &name)) in terms.by_ref().take(written.len()) {
                let Some((name, results)) = name.and_then(|name| Some((name, self.results(name, context)?))) else {
                    cell.push(Term { name, ..term });
                    continue;
                };
                size += results.len();
                if size > limits::RULE_TERMS {
                    context.report.refuse(term.span, "this rule names too many objects", limits::RULE_TERMS);
                    return Err(Abandoned);
                }
                self.check_room(std::iter::empty(), shape, context)?;
                let may_be_open = at >= shape.partners.len() || term.modifier == Some(Keyword::No);
                let missing = results.iter().copied().find(|&result| self.results(result, context).is_some());
                if let Some(missing) = missing.or((!may_be_open).then_some(name)) {
                    return Err(self.unresolved(term, missing, context));
                }
                cell.extend(results.iter().map(|&result| Term { name: Some(result), ..term }));
            }
        }
        let outcome = visit(&copy, context);
        self.copy = copy;
        outcome
    }

    fn unresolved(&self, term: Term, missing: Symbol, context: &mut Context<'_>) -> Abandoned {
        let name = self.symbols.text(missing);
        let is_tag = |piece| self.symbols.find(piece).is_some_and(|piece| context.script.tags.range(piece).is_some());
        let hint = match name.split(':').find(|&piece| is_tag(piece)) {
            Some(tag) => {
                format!("`{tag}` gets a value only from a tag before the first `[`: its own, or the one that it maps")
            }
            None if name.split(':').any(|part| self.symbols.keyword(part).is_some_and(is_relative_set)) => {
                "only the first set of directions in a rule's names is given a value: write a rule for each".to_owned()
            }
            None => "define it in OBJECTS or LEGEND".to_owned(),
        };
        let error = code::UNRESOLVED_TAG.at(term.span, format!("this comes to `{name}`, which is no object"));
        context.report.add(error.caption("the rule is ignored").hint(hint).aftermath());
        Abandoned
    }
}
