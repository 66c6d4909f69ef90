//! Every different cell-with-its-partner of the concrete rules, kept once.

use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::meaning::{self, Finding};
use super::plan::Plan;
use super::term::Term;
use crate::compile::Names;
use crate::game::{Cell, CellId, Direction, LineId, Row, Rule, Slot};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fate {
    Runs,
    /// It wants two objects of one layer in a cell. It never runs, but has a place in the assembly.
    Impossible,
    /// A duplicate, or a rule with a fault.
    Removed,
}

pub(super) struct Concrete<'a> {
    pub(super) direction: Direction,
    pub(super) fate: Fate,
    /// In reading order.
    pub(super) pairs: &'a [PairId],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct PairId(pub(super) u32);

pub(super) struct Pair {
    terms: Range<u32>,
    /// `None` if no rule that has the pair can run.
    pub(super) slot: Option<Slot>,
    pub(super) findings: Box<[Finding]>,
}

#[derive(Default)]
pub(super) struct Pairs {
    pub(super) cells: Vec<Cell>,
    pairs: Vec<Pair>,
    terms: Vec<Term>,
    table: HashTable<(u64, PairId)>,
}

impl Pairs {
    pub(super) fn get(&self, id: PairId) -> &Pair {
        &self.pairs[id.0 as usize]
    }

    pub(super) fn count(&self) -> usize {
        self.pairs.len()
    }

    /// The left cell's terms, and its partner's if it has one.
    pub(super) fn sides(&self, id: PairId) -> (&[Term], Option<&[Term]>) {
        split(self.terms(id))
    }

    fn terms(&self, id: PairId) -> &[Term] {
        let range = &self.get(id).terms;
        &self.terms[range.start as usize..range.end as usize]
    }

    pub(super) fn intern(&mut self, terms: &[Term], names: &Names) -> PairId {
        let hash = FxBuildHasher.hash_one(terms);
        if let Some(&(_, id)) = self.table.find(hash, |&(other, id)| other == hash && self.terms(id) == terms) {
            return id;
        }
        let (left, right) = split(terms);
        let mut findings = Vec::new();
        let slot = if left.iter().any(|term| term.is_ellipsis()) {
            meaning::examine_ellipsis(left, right, &mut findings).then_some(Slot::Ellipsis)
        } else {
            // A cell is large, so it is built where it will stay.
            let id = CellId::new(self.cells.len());
            let can_match = meaning::examine(left, right, names, self.cells.push_mut(Cell::default()), &mut findings);
            self.cells.truncate(id.index() + usize::from(can_match));
            can_match.then_some(Slot::Cell(id))
        };
        let id = PairId(self.pairs.len() as u32);
        let start = self.terms.len() as u32;
        self.terms.extend_from_slice(terms);
        self.pairs.push(Pair { terms: start..self.terms.len() as u32, slot, findings: findings.into() });
        self.table.insert_unique(hash, (hash, id), |&(hash, _)| hash);
        id
    }

    /// `None` for a rule that a fault has left with an empty row, or in a classic script with none: it never matches.
    pub(super) fn rule(
        &self,
        line: LineId,
        plan: &Plan,
        concrete: &Concrete<'_>,
        needs_no_pattern: bool,
    ) -> Option<Rule> {
        if plan.rows.iter().any(Range::is_empty) || plan.rows.is_empty() && !needs_no_pattern {
            return None;
        }
        let mut rule = Rule { line, direction: concrete.direction, rows: SmallVec::with_capacity(plan.rows.len()) };
        for row in &plan.rows {
            let mut slots = Row::with_capacity(row.len());
            for &pair in &concrete.pairs[row.clone()] {
                slots.push(self.get(pair).slot?);
            }
            rule.rows.push(slots);
        }
        Some(rule)
    }
}

fn split(terms: &[Term]) -> (&[Term], Option<&[Term]>) {
    match terms.iter().position(|&term| term == Term::ARROW) {
        Some(arrow) => (&terms[..arrow], Some(&terms[arrow + 1..])),
        None => (terms, None),
    }
}
