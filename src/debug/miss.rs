//! Finds where a rule comes nearest to matching.

use super::pattern::{Cell, Demand, Pattern, Term};
use super::sheet::{Contents, Sheet};
use crate::compile::moves_of;
use crate::game::{Direction, Game, Moves, ObjectId, Objects};

/// What each kind of failure adds to a miss. A missing object is the furthest from what was meant.
const MISSING: u32 = 3;
const UNWANTED: u32 = 2;
const WRONG_MOVEMENT: u32 = 2;
const OFF_THE_BOARD: u32 = 4;
const TOO_FAR: u32 = 1;

/// Where `local_radius` lets a rule match.
#[derive(Clone, Copy)]
pub(super) struct Near {
    /// `None` with no player.
    pub(super) centre: Option<(usize, usize)>,
    pub(super) radius: i32,
}

pub(super) enum Flaw {
    /// These are not in the cell: all of them are needed if `all`, else any one.
    Missing {
        objects: Objects,
        all: bool,
    },
    Unwanted(Objects),
    /// The object is there, with this movement.
    Movement(ObjectId, Moves),
    OffTheBoard,
    /// Outside `local_radius`.
    TooFar(Near),
}

/// One cell of a rule, laid on the board.
pub(super) struct Laid {
    /// Its x and y, which may be off the board.
    pub(super) at: (isize, isize),
    /// Each of its terms, and what is wrong with it.
    pub(super) terms: Vec<(Term, Option<Flaw>)>,
    /// What is wrong with the place itself.
    pub(super) flaw: Option<Flaw>,
}

pub(super) struct Miss {
    /// 0 is a match.
    pub(super) cost: u32,
    /// From the player, which settles ties: the author most likely has that part of the board in mind.
    distance: usize,
    /// `None` if it makes no difference.
    pub(super) direction: Option<Direction>,
    pub(super) cells: Vec<Laid>,
}

/// A cost, then a distance.
type Score = (u32, usize);

impl Miss {
    pub(super) fn score(&self) -> Score {
        (self.cost, self.distance)
    }
}

impl Pattern {
    /// About how many terms `nearest` judges.
    pub(super) fn work(&self, sheet: &Sheet) -> usize {
        let cells = self.rows.iter().flatten().flatten();
        cells.map(|cell| cell.len() + 1).sum::<usize>() * self.directions.len() * sheet.cells.len()
    }

    pub(super) fn nearest(&self, game: &Game, sheet: &Sheet, near: Option<Near>) -> Option<Miss> {
        let player = sheet.cells.iter().position(|cell| !game.player.objects.is_empty() && cell.fits(&game.player));
        let heading = player.and_then(|cell| sheet.cells[cell].moves.first()).map_or(Moves::NONE, |&(_, moves)| moves);
        let mut directions = self.directions.clone();
        directions.sort_by_key(|&direction| !heading.meets(Moves::of(direction)));
        directions.truncate(if self.is_directional { 4 } else { 1 });
        let judges = directions.into_iter().map(|direction| Judge { game, sheet, direction, player, near });
        judges.filter_map(|judge| self.nearest_one_way(&judge)).min_by_key(Miss::score)
    }

    /// Rows are matched independently, so each finds its own best place.
    fn nearest_one_way(&self, judge: &Judge) -> Option<Miss> {
        let direction = Some(judge.direction).filter(|_| self.is_directional);
        let mut miss = Miss { cost: 0, distance: 0, direction, cells: Vec::new() };
        for row in &self.rows {
            let judge = &Judge { near: judge.near.filter(|_| row.len() == 1), ..*judge };
            let lanes = (0..judge.lanes()).filter_map(|lane| Some((judge.best_in_lane(row, lane)?, lane)));
            let (((cost, distance), starts), lane) = lanes.min_by_key(|((score, _), _)| *score)?;
            (miss.cost, miss.distance) = (miss.cost + cost, miss.distance + distance);
            for (run, start) in row.iter().zip(starts) {
                miss.cells.extend((start..).zip(run).map(|(along, cell)| judge.lay(cell, judge.point(lane, along))));
            }
        }
        Some(miss)
    }
}

/// Tries cells of a rule on one board, in one direction. A lane is a row or column that runs that way.
struct Judge<'a> {
    game: &'a Game,
    sheet: &'a Sheet,
    direction: Direction,
    player: Option<usize>,
    near: Option<Near>,
}

impl Judge<'_> {
    fn lanes(&self) -> usize {
        if self.direction.is_vertical() { self.sheet.width } else { self.sheet.height }
    }

    fn length(&self) -> isize {
        (if self.direction.is_vertical() { self.sheet.height } else { self.sheet.width }) as isize
    }

    fn point(&self, lane: usize, along: isize) -> (isize, isize) {
        let is_backwards = matches!(self.direction, Direction::Up | Direction::Left);
        let along = if is_backwards { self.length() - 1 - along } else { along };
        if self.direction.is_vertical() { (lane as isize, along) } else { (along, lane as isize) }
    }

    /// The best way to lay the runs along a lane, in order and apart, with where each then starts.
    fn best_in_lane(&self, row: &[Vec<Cell>], lane: usize) -> Option<(Score, Vec<isize>)> {
        // A row may hang over either end by all but one of its cells.
        let slack = row.iter().map(Vec::len).sum::<usize>() as isize - 1;
        let starts = -slack..self.length() + slack;
        // By start: the best for the runs so far, if the next run starts there.
        let mut best: Vec<Option<(Score, Vec<isize>)>> = starts.clone().map(|_| Some(((0, 0), Vec::new()))).collect();
        let mut so_far = None;
        for run in row {
            let mut next = vec![None; best.len()];
            so_far = None::<(Score, Vec<isize>)>;
            for (index, start) in starts.clone().enumerate() {
                if let Some((earlier, path)) = &best[index] {
                    let (cost, distance) = self.score(run, lane, start);
                    let score = (earlier.0 + cost, earlier.1 + distance);
                    if so_far.as_ref().is_none_or(|(known, _)| score < *known) {
                        so_far = Some((score, path.iter().copied().chain([start]).collect()));
                    }
                }
                if let Some(slot) = next.get_mut(index + run.len()) {
                    slot.clone_from(&so_far);
                }
            }
            best = next;
        }
        so_far
    }

    fn score(&self, run: &[Cell], lane: usize, start: isize) -> Score {
        let player = self.player.map(|cell| self.sheet.place(cell));
        (start..).zip(run).fold((0, 0), |(cost, distance), (along, cell)| {
            let (x, y) = self.point(lane, along);
            let contents = self.sheet.cell_at(x, y).map(|cell| &self.sheet.cells[cell]);
            let flaws: u32 = cell.iter().map(|term| self.cost(term, contents)).sum();
            let away = player.map_or(0, |player| x.abs_diff(player.0 as isize) + y.abs_diff(player.1 as isize));
            let misplaced = self
                .misplaced((x, y))
                .map_or(0, |flaw| if let Flaw::TooFar(_) = flaw { TOO_FAR } else { OFF_THE_BOARD });
            (cost + flaws + misplaced, distance + away)
        })
    }

    fn misplaced(&self, (x, y): (isize, isize)) -> Option<Flaw> {
        if self.sheet.cell_at(x, y).is_none() {
            return Some(Flaw::OffTheBoard);
        }
        let away = |centre: (usize, usize)| x.abs_diff(centre.0 as isize).max(y.abs_diff(centre.1 as isize)) as i32;
        self.near.filter(|near| near.centre.is_none_or(|centre| away(centre) > near.radius)).map(Flaw::TooFar)
    }

    /// Off the board, a term costs what it would in an empty cell.
    fn cost(&self, term: &Term, contents: Option<&Contents>) -> u32 {
        let has_movement = matches!(term.demand, Demand::Word(_) | Demand::Moves(_));
        match self.flaw(term, contents.unwrap_or(&Contents::default())) {
            None | Some(Flaw::OffTheBoard | Flaw::TooFar(_)) => 0,
            Some(Flaw::Missing { objects, all }) => {
                MISSING * if all { objects.len() as u32 } else { 1 } + WRONG_MOVEMENT * u32::from(has_movement)
            }
            Some(Flaw::Unwanted(_)) => UNWANTED,
            Some(Flaw::Movement(..)) => WRONG_MOVEMENT,
        }
    }

    fn flaw(&self, Term { demand, selector, .. }: &Term, contents: &Contents) -> Option<Flaw> {
        let there: Objects = contents.objects.iter().copied().filter(|id| selector.objects.contains(id)).collect();
        if let Demand::Absent = demand {
            return (!there.is_empty()).then_some(Flaw::Unwanted(there));
        }
        if there.is_empty() || selector.all && there.len() < selector.objects.len() {
            let objects = selector.objects.iter().copied().filter(|id| !there.contains(id)).collect();
            return Some(Flaw::Missing { objects, all: selector.all });
        }
        let moves = |object| contents.moves_on(self.game.object(object).layer);
        let suits = |&object: &ObjectId| match *demand {
            Demand::Present | Demand::Absent => true,
            Demand::Still => moves(object).is_empty(),
            Demand::Word(word) => moves(object).meets(moves_of(word, self.direction)),
            Demand::Moves(wanted) => moves(object).meets(wanted),
        };
        let wrong = there.iter().find(|object| !suits(object)).filter(|_| selector.all || !there.iter().any(suits));
        wrong.map(|&object| Flaw::Movement(object, moves(object)))
    }

    fn lay(&self, cell: &Cell, at: (isize, isize)) -> Laid {
        let contents = self.sheet.cell_at(at.0, at.1).map(|cell| &self.sheet.cells[cell]);
        let flaw = |term| contents.map_or(Some(Flaw::OffTheBoard), |contents| self.flaw(term, contents));
        Laid { at, terms: cell.iter().map(|term| (term.clone(), flaw(term))).collect(), flaw: self.misplaced(at) }
    }
}
