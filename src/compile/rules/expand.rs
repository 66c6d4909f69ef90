//! Makes a plan's concrete rules: one for each direction and each combination of choices.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::faults;
use super::meaning::{Finding, Flaw};
use super::pairs::{Concrete, Fate, PairId, Pairs};
use super::plan::{Options, Plan, Planned};
use super::term::Term;
use crate::compile::moves::{arrow_move, move_set};
use crate::compile::{Context, Names};
use crate::game::Direction;
use crate::source::{Diagnostic, limits};
use crate::syntax::{self, Keyword};

/// The rules of one line. Its lists are used again for the next.
#[derive(Default)]
pub(super) struct Expansion {
    /// For each rule, the direction of its copy, before any flip, and its fate.
    rules: Vec<(Direction, Fate)>,
    /// `width` to each rule.
    pairs: Vec<PairId>,
    width: usize,
    flips: bool,
    is_wide: bool,
    /// How many have been expanded.
    plans: usize,
    /// What to say if no rule of the line is possible.
    clash: Option<Diagnostic>,
    /// The plan's choices, from the slowest to change to the fastest.
    odometer: Vec<usize>,
    /// By choice: its place in `odometer`, from 1, and the option that it is at.
    places: Vec<usize>,
    values: Vec<usize>,
    /// In reading order: each cell, and the last place in `odometer` that it depends on.
    cells: Vec<(usize, usize)>,
    /// By cell: its pair, if that is the same in every rule.
    constant: Vec<Option<PairId>>,
    terms: Vec<Term>,
    seen: HashTable<usize>,
    reported: FxHashSet<(PairId, usize)>,
}

impl Expansion {
    pub(super) fn clear(&mut self) {
        self.rules.clear();
        self.pairs.clear();
        (self.plans, self.clash) = (0, None);
    }

    /// Adds the rules of a line, or of one of the copies that tags make of it.
    pub(super) fn expand(&mut self, rule: &syntax::Rule, plan: &Plan, pairs: &mut Pairs, context: &mut Context<'_>) {
        self.reported.clear();
        self.constant.clear();
        self.constant.resize(plan.cells.len(), None);
        (self.width, self.flips, self.is_wide) = (plan.cells.len(), !plan.has_ellipsis, plan.is_wide());
        if plan.choices.iter().any(|choice| choice.options.count() == 0) {
            return;
        }
        let first = self.rules.len();
        for &direction in &plan.directions {
            self.set_odometer(plan, direction);
            let mut changed = Some(0);
            while let Some(place) = changed {
                self.add_rule(plan, direction, place, rule.late, pairs, context.names);
                if pairs.count() > limits::DIFFERENT_CELLS {
                    self.clear();
                    return context.report.stop(faults::too_varied(rule));
                }
                changed = self.turn_odometer(plan);
            }
        }
        self.plans += 1;
        self.remove_duplicates(first);
        self.examine(first, plan, pairs, context);
    }

    /// Once all of a line's rules have been added.
    pub(super) fn finish(&mut self, context: &mut Context<'_>) {
        if self.plans > 1 {
            self.remove_duplicates(0);
        }
        if let Some(clash) = self.clash.take().filter(|_| self.rules.iter().all(|&(_, fate)| fate != Fate::Runs)) {
            context.report.add(clash);
        }
    }

    pub(super) fn survivors(&self) -> impl Iterator<Item = Concrete<'_>> {
        (0..self.rules.len()).map(|index| self.concrete(index)).filter(|concrete| concrete.fate != Fate::Removed)
    }

    fn concrete(&self, index: usize) -> Concrete<'_> {
        let (direction, fate) = self.rules[index];
        let direction = match direction {
            Direction::Up if self.flips => Direction::Down,
            Direction::Left if self.flips => Direction::Right,
            other => other,
        };
        Concrete { direction, fate, pairs: &self.pairs[index * self.width..][..self.width] }
    }

    /// Move sets change slowest, from the last cell back; then properties, from the first cell on.
    fn set_odometer(&mut self, plan: &Plan, direction: Direction) {
        self.odometer.clear();
        self.cells.clear();
        if plan.choices.is_empty() {
            return self.cells.extend(plan.order(direction).map(|cell| (cell, 0)));
        }
        let moves = plan.choices.partition_point(|choice| matches!(choice.options, Options::Moves(_)));
        let choices_in = |cell: usize, among: std::ops::Range<usize>| {
            let before = |cell| among.start + plan.choices[among.clone()].partition_point(|choice| choice.cell < cell);
            before(cell)..before(cell + 1)
        };
        self.odometer.extend(plan.order(direction).rev().flat_map(|cell| choices_in(cell, 0..moves)));
        self.odometer.extend(plan.order(direction).flat_map(|cell| choices_in(cell, moves..plan.choices.len())));
        self.values.clear();
        self.values.resize(plan.choices.len(), 0);
        self.places.resize(plan.choices.len(), 0);
        for (place, &choice) in self.odometer.iter().enumerate() {
            self.places[choice] = place + 1;
        }
        self.cells.extend(plan.order(direction).map(|cell| {
            let terms = &plan.terms[plan.cells[cell].left.start..plan.cells[cell].right.end];
            let choices = terms.iter().flat_map(|planned| [planned.modifier_from, planned.name_from]).flatten();
            (cell, choices.map(|choice| self.places[choice as usize]).max().unwrap_or(0))
        }));
    }

    /// Returns the first place that has changed, unless the odometer has come full circle.
    fn turn_odometer(&mut self, plan: &Plan) -> Option<usize> {
        for (place, &choice) in self.odometer.iter().enumerate().rev() {
            self.values[choice] += 1;
            if self.values[choice] < plan.choices[choice].options.count() {
                return Some(place + 1);
            }
            self.values[choice] = 0;
        }
        None
    }

    /// A cell that depends on nothing from the `changed` place on is the same as in the rule before.
    fn add_rule(
        &mut self,
        plan: &Plan,
        direction: Direction,
        changed: usize,
        late: bool,
        pairs: &mut Pairs,
        names: &Names,
    ) {
        for at in 0..self.width {
            let (cell, depends_on) = self.cells[at];
            let pair = if depends_on < changed {
                self.pairs[self.pairs.len() - self.width]
            } else if let Some(pair) = self.constant[cell] {
                pair
            } else {
                let is_relative = self.spell_pair(plan, cell, direction, late, names);
                let pair = pairs.intern(&self.terms, names);
                self.constant[cell] = (depends_on == 0 && !is_relative).then_some(pair);
                pair
            };
            self.pairs.push(pair);
        }
        self.rules.push((direction, Fate::Runs));
    }

    /// Puts the terms of a cell and its partner in `terms`. Returns whether they depend on the direction.
    fn spell_pair(&mut self, plan: &Plan, cell: usize, direction: Direction, late: bool, names: &Names) -> bool {
        let mut is_relative = false;
        let values = &self.values;
        let mut spell = |planned: &Planned| {
            let mut term = planned.term;
            if let Some(plain) = term.modifier.and_then(|modifier| arrow_move(modifier, direction)) {
                (term.modifier, is_relative) = (Some(plain), true);
            }
            for choice in [planned.modifier_from, planned.name_from].into_iter().flatten() {
                let value = values[choice as usize];
                match &plan.choices[choice as usize].options {
                    &Options::Moves(set) => term.modifier = move_set(set, direction).map(|moves| moves[value]),
                    Options::Members(members) => term.name = members[value],
                    Options::Paired(_) => {
                        term.name =
                            names.meaning(term.name).property.as_ref().map_or(term.name, |members| members[value]);
                    }
                }
            }
            term
        };
        let cell = &plan.cells[cell];
        self.terms.clear();
        self.terms.extend(plan.terms[cell.left.clone()].iter().map(&mut spell));
        if plan.has_right_side {
            self.terms.push(Term::ARROW);
            for planned in &plan.terms[cell.right.clone()] {
                let mut term = spell(planned);
                if term.modifier.is_none() && !late && is_new(term, &self.terms[..cell.left.len()], names) {
                    term.modifier = Some(Keyword::Stationary);
                }
                self.terms.push(term);
            }
        }
        is_relative
    }

    /// Of rules that read alike, the last stays. The direction of a rule of single cells is not part of its text.
    fn remove_duplicates(&mut self, first: usize) {
        if self.rules.len() - first < 2 {
            return;
        }
        let mut seen = std::mem::take(&mut self.seen);
        if seen.capacity() > 8 * (self.rules.len() - first) + 64 {
            seen = HashTable::new();
        }
        seen.clear();
        for index in (first..self.rules.len()).rev() {
            if self.rules[index].1 == Fate::Removed {
                continue;
            }
            let text = |index: usize| {
                let concrete = self.concrete(index);
                (self.is_wide.then_some(concrete.direction), concrete.pairs)
            };
            let hash = |&index: &usize| FxBuildHasher.hash_one(text(index));
            seen.reserve(index + 1 - first, hash);
            match seen.entry(hash(&index), |&other| text(other) == text(index), hash) {
                hashbrown::hash_table::Entry::Occupied(_) => self.rules[index].1 = Fate::Removed,
                hashbrown::hash_table::Entry::Vacant(vacant) => drop(vacant.insert(index)),
            }
        }
        self.seen = seen;
    }

    fn examine(&mut self, first: usize, plan: &Plan, pairs: &Pairs, context: &mut Context<'_>) {
        let mut clash = None;
        let mut edge = None;
        for index in first..self.rules.len() {
            if self.rules[index].1 == Fate::Removed {
                continue;
            }
            let is_sound = self.concrete(index).pairs.iter().all(|&pair| pairs.get(pair).findings.is_empty());
            let fate = if is_sound { Fate::Runs } else { self.examine_rule(index, plan, pairs, &mut clash, context) };
            let is_removed =
                fate == Fate::Removed || *edge.get_or_insert_with(|| faults::ellipsis_at_edge(plan, context));
            self.rules[index].1 = if is_removed { Fate::Removed } else { fate };
        }
        let has = |wanted| self.rules[first..].iter().any(|&(_, fate)| fate == wanted);
        if has(Fate::Runs) {
            faults::ellipses_in_rows(plan, context);
        } else if let Some((cell, finding)) = clash.filter(|_| self.clash.is_none() && has(Fate::Impossible)) {
            self.clash = Some(faults::describe(finding, plan, cell, context));
        }
    }

    fn examine_rule(
        &mut self,
        index: usize,
        plan: &Plan,
        pairs: &Pairs,
        clash: &mut Option<(usize, Finding)>,
        context: &mut Context<'_>,
    ) -> Fate {
        let mut fate = Fate::Runs;
        for (at, cell) in plan.order(self.rules[index].0).enumerate() {
            let pair = self.pairs[index * self.width + at];
            for (number, &finding) in pairs.get(pair).findings.iter().enumerate() {
                match finding.flaw {
                    Flaw::NeedsBoth(..) => {
                        clash.get_or_insert((cell, finding));
                        fate = Fate::Impossible;
                    }
                    Flaw::PlacesBoth(..) if fate == Fate::Impossible => {}
                    _ if self.reported.insert((pair, number)) => faults::report(finding, plan, cell, context),
                    _ => {}
                }
                if matches!(finding.flaw, Flaw::Excluded(_) | Flaw::CrowdedEllipsis { removes: true }) {
                    return Fate::Removed;
                }
            }
        }
        fate
    }
}

/// Whether an object on the right is on a layer that its partner cell does not mention, even with `no`.
/// Such an object stands still, instead of taking over the layer's movement.
fn is_new(term: Term, left: &[Term], names: &Names) -> bool {
    if left.iter().any(|other| other.name == term.name) {
        return false;
    }
    let meaning = names.meaning(term.name);
    let Some(layer) = meaning.object.filter(|_| meaning.property.is_none()).map(|object| object.layer) else {
        return false;
    };
    !left.iter().filter(|other| !other.is_ellipsis()).any(|other| {
        let other = names.meaning(other.name);
        match (other.object, other.shared_layer) {
            (Some(object), _) => object.layer == layer,
            (None, Some(shared)) => shared == layer,
            (None, None) => {
                names.placements(other.property.as_deref().unwrap_or_default()).any(|member| member.layer == layer)
            }
        }
    })
}
