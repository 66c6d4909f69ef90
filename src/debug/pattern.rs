//! The left side of a rule, term by term.
//!
//! It is taken as written where it can be, so that the term to blame is one that the author wrote.

use super::Subject;
use super::words::move_names;
use crate::compile::{Compilation, moves_of};
use crate::game::{self, CellTest, Direction, Moves, ObjectId, Selector, Slot};
use crate::source::Span;
use crate::syntax::{self, Keyword};

#[derive(Clone)]
pub(super) struct Term {
    pub(super) words: String,
    /// `None` for a term of a concrete rule.
    pub(super) span: Option<Span>,
    pub(super) demand: Demand,
    pub(super) selector: Selector,
}

#[derive(Clone, Copy)]
pub(super) enum Demand {
    Present,
    Absent,
    Still,
    /// A movement that may depend on the rule's direction.
    Word(Keyword),
    Moves(Moves),
}

pub(super) type Cell = Vec<Term>;

pub(super) struct Pattern {
    pub(super) directions: Vec<Direction>,
    /// Each row, as the runs of cells between its ellipses.
    pub(super) rows: Vec<Vec<Vec<Cell>>>,
    /// Whether the direction makes any difference.
    pub(super) is_directional: bool,
}

impl Pattern {
    /// `None` if a name has parts or is a tag, since it then stands for other things in each concrete rule.
    pub(super) fn written(rule: &syntax::Rule, compilation: &Compilation, subject: &Subject) -> Option<Self> {
        let Compilation { names, script, .. } = compilation;
        let mut all_names = rule.left.iter().flat_map(|row| row.cells.iter().flatten()).filter_map(|term| term.name);
        if all_names.any(|name| script.text(name).contains(':') || names.selector(name).is_none()) {
            return None;
        }
        let term = |term: &syntax::Term| {
            let demand = match term.modifier {
                None => Demand::Present,
                Some(Keyword::Random) => return None,
                Some(Keyword::No) => Demand::Absent,
                Some(Keyword::Stationary) => Demand::Still,
                Some(word) => Demand::Word(word),
            };
            let selector = names.selector(term.name?)?;
            Some(Term { words: subject.quote(term.span), span: Some(term.span), demand, selector })
        };
        let runs = |row: &syntax::Row| {
            let runs =
                row.cells.split(|cell| cell.iter().any(|term| term.name.is_none())).filter(|run| !run.is_empty());
            runs.map(|run| run.iter().map(|cell| cell.iter().filter_map(term).collect()).collect()).collect()
        };
        let written = rule.directions.iter().fold(Moves::NONE, |all, &word| all | moves_of(word, Direction::Down));
        let is_allowed = |direction: &Direction| written.is_empty() || written.meets(Moves::of(*direction));
        let is_relative = |term: &syntax::Term| term.modifier.is_some_and(Keyword::is_relative);
        let is_directional = |row: &syntax::Row| row.cells.len() > 1 || row.cells.iter().flatten().any(is_relative);
        Some(Self {
            directions: Direction::ALL.into_iter().filter(is_allowed).collect(),
            rows: rule.left.iter().map(runs).collect(),
            is_directional: rule.left.iter().any(is_directional),
        })
    }

    pub(super) fn concrete(rule: &game::Rule, subject: &Subject) -> Self {
        let cell = |slot: &Slot| match slot {
            Slot::Cell(id) => terms(&subject.game.rules.cell(*id).test, subject),
            Slot::Ellipsis => Vec::new(),
        };
        let runs = |row: &game::Row| {
            let runs = row.split(|slot| *slot == Slot::Ellipsis).filter(|run| !run.is_empty());
            runs.map(|run| run.iter().map(cell).collect()).collect()
        };
        Self {
            directions: vec![rule.direction],
            rows: rule.rows.iter().map(runs).collect(),
            is_directional: rule.rows.iter().any(|row| row.len() > 1),
        }
    }
}

fn terms(test: &CellTest, subject: &Subject) -> Cell {
    const MOST_NAMED: usize = 3;
    let term = |objects: &[ObjectId], is_absent: bool| {
        let on_layer = |(layer, _): &&(_, Moves)| objects.iter().all(|&it| subject.game.object(it).layer == *layer);
        let (modifier, demand) = match test.moves_present.iter().find(on_layer) {
            _ if is_absent => ("no ".to_owned(), Demand::Absent),
            Some(&(_, moves)) => (move_names(moves) + " ", Demand::Moves(moves)),
            None if test.moves_absent.iter().any(|it| on_layer(&it)) => ("stationary ".to_owned(), Demand::Still),
            None => (String::new(), Demand::Present),
        };
        let mut names: Vec<_> = objects.iter().take(MOST_NAMED).map(|&object| subject.name(object)).collect();
        names.extend((objects.len() > MOST_NAMED).then_some("…"));
        let selector = Selector { objects: objects.into(), all: false };
        Term { words: modifier + &names.join(" or "), span: None, demand, selector }
    };
    let wanted = test.present.chunks(1).chain(test.any_of.iter().map(|set| &set[..]));
    let unwanted = (!test.absent.is_empty()).then(|| term(&test.absent, true));
    wanted.map(|objects| term(objects, false)).chain(unwanted).collect()
}
