//! A line with its aggregates and synonyms replaced, and its choices found. None of this depends on a direction.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::term::Term;
use crate::compile::moves::{directions, move_set};
use crate::compile::{Context, Names};
use crate::game::Direction;
use crate::source::{Span, code, limits};
use crate::syntax::{self, Keyword, Symbol};

#[derive(Default)]
pub(super) struct Plan {
    pub(super) terms: Vec<Planned>,
    pub(super) cells: Vec<Cell>,
    /// Runs of `cells`.
    pub(super) rows: Vec<Range<usize>>,
    /// Move sets, then properties, each in reading order.
    pub(super) choices: Vec<Choice>,
    /// One copy of the line is made for each.
    pub(super) directions: Vec<Direction>,
    pub(super) has_right_side: bool,
    pub(super) has_ellipsis: bool,
    /// Terms on the right that no choice gives a value, with their cells.
    pub(super) unresolved: Vec<(usize, Planned)>,
    trimmed: Vec<syntax::Term>,
    /// For a move set, a name or both: its choice, or `None` if it has several.
    only_choice: FxHashMap<(Option<Keyword>, Option<Symbol>), Option<u32>>,
}

#[derive(Clone, Copy)]
pub(super) struct Planned {
    pub(super) term: Term,
    /// Of the written term that it comes from.
    pub(super) span: Span,
    /// The choices that give it its modifier and its name.
    pub(super) modifier_from: Option<u32>,
    pub(super) name_from: Option<u32>,
}

/// Runs of `Plan::terms`. The partner's follow the left cell's.
pub(super) struct Cell {
    pub(super) left: Range<usize>,
    pub(super) right: Range<usize>,
}

pub(super) struct Choice {
    pub(super) cell: usize,
    pub(super) options: Options,
}

pub(super) enum Options {
    Moves(Keyword),
    Members(Arc<[Symbol]>),
    /// So many places, at each of which every property is its member of that place.
    Paired(usize),
}

impl Options {
    pub(super) fn count(&self) -> usize {
        match self {
            Self::Moves(set) => move_set(*set, Direction::Up).map_or(1, <[_]>::len),
            Self::Members(members) => members.len(),
            Self::Paired(count) => *count,
        }
    }
}

impl Plan {
    /// Returns whether the line can be expanded.
    pub(super) fn make(&mut self, rule: &syntax::Rule, context: &mut Context<'_>) -> bool {
        self.terms.clear();
        self.cells.clear();
        self.rows.clear();
        self.choices.clear();
        self.directions.clear();
        self.unresolved.clear();
        self.only_choice.clear();
        if rule.left.iter().zip(&rule.right).any(|(left, right)| left.cells.len() != right.cells.len()) {
            return false;
        }
        self.has_right_side = !rule.right.is_empty();
        for (index, row) in rule.left.iter().enumerate() {
            for (at, left) in row.cells.iter().enumerate() {
                self.add_cell(left, rule.right.get(index).map_or(&[], |row| &row.cells[at]), !rule.is_tagged, context);
            }
            self.rows.push(self.cells.len() - row.cells.len()..self.cells.len());
        }
        self.has_ellipsis =
            self.cells.iter().any(|cell| self.terms[cell.left.clone()].iter().any(|left| left.term.is_ellipsis()));
        let is_relative = self.terms.iter().any(|planned| planned.term.modifier.is_some_and(Keyword::is_relative));
        let copies = if is_relative || self.is_wide() { usize::MAX } else { 1 };
        self.directions.extend(rule.directions.iter().flat_map(|&word| directions(word)).take(copies));
        self.find_move_choices();
        if self.unresolved.is_empty() && !(context.script.language.is_extended() && self.pair_properties(context.names))
        {
            self.find_property_choices(context);
        }
        self.unresolved.is_empty()
    }

    /// Whether some row has more than one cell.
    pub(super) fn is_wide(&self) -> bool {
        self.rows.iter().any(|row| row.len() > 1)
    }

    /// Whether the copy for a direction is turned round, to run down or right.
    pub(super) fn is_flipped(&self, direction: Direction) -> bool {
        !self.has_ellipsis && matches!(direction, Direction::Up | Direction::Left)
    }

    /// The cells in the reading order of the copy for a direction.
    pub(super) fn order(&self, direction: Direction) -> impl DoubleEndedIterator<Item = usize> {
        let flipped = self.is_flipped(direction);
        self.rows.iter().flat_map(move |row| {
            row.clone().map(move |cell| if flipped { row.start + row.end - 1 - cell } else { cell })
        })
    }

    pub(super) fn size(&self) -> Size {
        let copies = if self.unresolved.is_empty() { self.directions.len() as u64 } else { 0 };
        let rules =
            self.choices.iter().fold(copies, |rules, choice| rules.saturating_mul(choice.options.count() as u64));
        Size { rules, terms: rules.max(1).saturating_mul((self.terms.len() + 4 * self.cells.len()) as u64) }
    }

    fn add_cell(&mut self, left: &[syntax::Term], right: &[syntax::Term], trims: bool, context: &mut Context<'_>) {
        let start = self.terms.len();
        if trims {
            context.trim_left(left, &mut self.trimmed)
        } else {
            self.trimmed.extend(left)
        }
        self.add_trimmed(context);
        let middle = self.terms.len();
        if trims {
            context.trim_right(left, right, &mut self.trimmed)
        } else {
            self.trimmed.extend(right)
        }
        self.add_trimmed(context);
        self.cells.push(Cell { left: start..middle, right: middle..self.terms.len() });
    }

    /// An aggregate leaves its first member in its place, and the others at the end of the cell.
    fn add_trimmed(&mut self, context: &mut Context<'_>) {
        let names = context.names;
        let aggregate = |term: &syntax::Term| names.meaning(term.name?).aggregate.as_deref();
        let mut trimmed = std::mem::take(&mut self.trimmed);
        for term in &trimmed {
            match (term.name, aggregate(term)) {
                (None, _) => self.push(Term::ELLIPSIS, term.span),
                (Some(name), None) => self.add_name(term, name, context),
                (Some(name), Some(members)) => {
                    if term.modifier == Some(Keyword::No) {
                        let message =
                            format!("`no` cannot go before `{}`, which is made with `and`", context.spelling(name));
                        let hint = "write `no` before each of its objects, or a rule for each that may be missing";
                        context.report.add(code::MISPLACED_AGGREGATE.at(term.span, message).hint(hint));
                    }
                    members.iter().take(1).for_each(|&first| self.add_name(term, first, context));
                }
            }
        }
        for term in trimmed.drain(..) {
            aggregate(&term).into_iter().flatten().skip(1).for_each(|&member| self.add_name(&term, member, context));
        }
        self.trimmed = trimmed;
    }

    /// `no` on a property is `no` on each member.
    fn add_name(&mut self, written: &syntax::Term, name: Symbol, context: &mut Context<'_>) {
        if self.terms.len() > limits::RULE_TERMS {
            return context.report.refuse(written.span, "this rule names too many objects", limits::RULE_TERMS);
        }
        let name = context.names.meaning(name).synonym.unwrap_or(name);
        let members = context.names.meaning(name).property.as_deref().filter(|_| written.modifier == Some(Keyword::No));
        for &name in members.unwrap_or(&[name]) {
            self.push(Term { modifier: written.modifier, name }, written.span);
        }
    }

    fn push(&mut self, term: Term, span: Span) {
        self.terms.push(Planned { term, span, modifier_from: None, name_from: None });
    }

    fn add_choice(&mut self, cell: usize, options: Options, keys: &[(Option<Keyword>, Option<Symbol>)]) -> u32 {
        let choice = self.choices.len() as u32;
        self.choices.push(Choice { cell, options });
        for &key in keys {
            self.only_choice.entry(key).and_modify(|only| *only = None).or_insert(Some(choice));
        }
        choice
    }

    fn only(&self, modifier: Option<Keyword>, name: Option<Symbol>) -> Option<u32> {
        *self.only_choice.get(&(modifier, name))?
    }

    fn find_move_choices(&mut self) {
        let set_of = |term: Term| term.modifier.filter(|&modifier| move_set(modifier, Direction::Up).is_some());
        if !self.terms.iter().any(|planned| set_of(planned.term).is_some()) {
            return;
        }
        let mut in_cell = FxHashMap::default();
        for cell in 0..self.cells.len() {
            for at in self.cells[cell].left.clone() {
                let term = self.terms[at].term;
                let Some(set) = set_of(term) else { continue };
                let keys = [(Some(set), Some(term.name)), (Some(set), None)];
                let choice =
                    in_cell.entry((cell, term)).or_insert_with(|| self.add_choice(cell, Options::Moves(set), &keys));
                self.terms[at].modifier_from = Some(*choice);
            }
        }
        for cell in 0..self.cells.len() {
            for at in self.cells[cell].right.clone() {
                let term = self.terms[at].term;
                let set @ Some(_) = set_of(term) else { continue };
                let partner = in_cell.get(&(cell, term)).copied();
                self.terms[at].modifier_from = partner.or(self.only(set, Some(term.name))).or(self.only(set, None));
                self.unresolved.extend(self.terms[at].modifier_from.is_none().then_some((cell, self.terms[at])));
            }
        }
    }

    /// If both sides have properties, all of one size and none on both, they go through their members together.
    fn pair_properties(&mut self, names: &Names) -> bool {
        let uses = |side: fn(&Cell) -> Range<usize>| {
            let used = self.cells.iter().flat_map(side);
            used.filter_map(|at| Some((at, self.terms[at].term.name, used_property(self.terms[at].term, names)?.len())))
        };
        let (left, mut right) = (uses(|cell| cell.left.clone()), uses(|cell| cell.right.clone()));
        let Some((first, (_, _, count))) = right.next().zip(uses(|cell| cell.left.clone()).next()) else {
            return false;
        };
        let mut all: Vec<_> = left.collect();
        let on_left: FxHashSet<Symbol> = all.iter().map(|&(_, name, _)| name).collect();
        all.extend([first].into_iter().chain(right));
        let first_right = all.iter().position(|&used| used == first).unwrap_or(0);
        if all.iter().any(|&(.., size)| size != count)
            || all[first_right..].iter().any(|(_, name, _)| on_left.contains(name))
        {
            return false;
        }
        let choice = self.add_choice(0, Options::Paired(count), &[]);
        all.into_iter().for_each(|(at, ..)| self.terms[at].name_from = Some(choice));
        true
    }

    /// A property is kept whole if it has one layer, and stays in its cell wherever the right side has it.
    fn find_property_choices(&mut self, context: &Context<'_>) {
        let members = |term: Term| used_property(term, context.names);
        let find = |terms: &[Planned], name| {
            terms.iter().find(|other| other.term.name == name && members(other.term).is_some()).copied()
        };
        let mut travelling: smallvec::SmallVec<[Symbol; 8]> = smallvec::SmallVec::new();
        for cell in &self.cells {
            let uses = self.terms[cell.right.clone()].iter().filter(|right| members(right.term).is_some());
            travelling.extend(
                uses.map(|right| right.term.name).filter(|&name| find(&self.terms[cell.left.clone()], name).is_none()),
            );
        }
        travelling.sort_unstable();
        let travels = |name| travelling.binary_search(&name).is_ok();
        for cell in 0..self.cells.len() {
            let left = self.cells[cell].left.clone();
            for at in left.clone() {
                let Term { name, .. } = self.terms[at].term;
                let Some(members) = members(self.terms[at].term) else { continue };
                if travels(name) || context.names.meaning(name).shared_layer.is_none() {
                    let earlier = find(&self.terms[left.start..at], name).and_then(|earlier| earlier.name_from);
                    let options = || Options::Members(members.clone());
                    self.terms[at].name_from =
                        earlier.or_else(|| Some(self.add_choice(cell, options(), &[(None, Some(name))])));
                }
            }
        }
        for (index, cell) in self.cells.iter().enumerate() {
            for at in cell.right.clone() {
                let Term { name, .. } = self.terms[at].term;
                if members(self.terms[at].term).is_some() {
                    let partner = find(&self.terms[cell.left.clone()], name);
                    self.terms[at].name_from =
                        partner.map_or_else(|| self.only(None, Some(name)), |partner| partner.name_from);
                    self.unresolved.extend(
                        (self.terms[at].name_from.is_none() && travels(name)).then_some((index, self.terms[at])),
                    );
                }
            }
        }
    }
}

/// The members of a term's property, unless its modifier takes them all at once.
fn used_property(term: Term, names: &Names) -> Option<&Arc<[Symbol]>> {
    let is_a_use = !matches!(term.modifier, Some(Keyword::No | Keyword::Random | Keyword::Ellipsis));
    names.meaning(term.name).property.as_ref().filter(|_| is_a_use)
}

/// Of an expansion.
#[derive(Clone, Copy, Default)]
pub(super) struct Size {
    pub(super) rules: u64,
    pub(super) terms: u64,
}

impl Size {
    pub(super) fn add(&mut self, more: Self) {
        *self = Self { rules: self.rules.saturating_add(more.rules), terms: self.terms.saturating_add(more.terms) };
    }

    pub(super) fn exceeds(self, limit: Self) -> bool {
        self.rules > limit.rules || self.terms > limit.terms
    }
}
