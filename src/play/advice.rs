//! Turns a solution into the three steps of a hint.

use std::cmp::Reverse;

use super::motion::Movements;
use super::watch::{Change, Watch};
use super::wording::{self, Role};
use crate::engine::{Cause, Engine, Input};
use crate::game::{Direction, Mouse, ObjectId};
use crate::render::player_cells;

/// The most moves that a hint spells out.
const LONGEST_RUN: usize = 12;
const LONGEST_CHAIN: usize = 1000;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Advice {
    pub(super) words: String,
    /// Which of the three steps it is, or 0.
    pub(super) step: u8,
    pub(super) is_bad_news: bool,
    /// The cell to point at, as x and y.
    pub(super) piece: Option<(usize, usize)>,
    /// The player's cell, and the way to go.
    pub(super) arrow: Option<((usize, usize), Direction)>,
    /// What asking again will do.
    pub(super) offer: Option<Offer>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Offer {
    More,
    /// To look for a position that can be won.
    Rescue,
    /// To a node of the history, so many moves back.
    GoBack(usize, u32),
    Restart,
    /// For a checkpoint from an older version of the game, which is all that a restart leads back to.
    CleanStart,
}

impl Offer {
    pub(super) fn label(self) -> &'static str {
        match self {
            Self::More => "tell me more",
            Self::Rescue => "find a way back",
            Self::GoBack(..) => "go back there",
            Self::Restart => "restart",
            Self::CleanStart => "start clean",
        }
    }
}

impl Advice {
    pub(super) fn plain(words: impl Into<String>) -> Self {
        Self { words: words.into(), ..Self::default() }
    }

    pub(super) fn lost(words: impl Into<String>, offer: Option<Offer>) -> Self {
        Self { is_bad_news: true, offer, ..Self::plain(words) }
    }

    pub(super) fn step(step: u8, words: String) -> Self {
        Self { step, offer: (step < Lesson::STEPS).then_some(Offer::More), ..Self::plain(words) }
    }
}

/// A plan, with the first thing that it disturbs.
pub(super) struct Lesson<'a> {
    engine: &'a Engine,
    plan: &'a [Input],
    /// The place in the plan, the object and its cell.
    piece: Option<(usize, ObjectId, usize)>,
}

impl<'a> Lesson<'a> {
    pub(super) const STEPS: u8 = 3;

    pub(super) fn new(engine: &'a Engine, plan: &'a [Input]) -> Self {
        Self { engine, plan, piece: first_piece(engine, plan) }
    }

    /// The moves up to the one that disturbs the piece.
    pub(super) fn moves(&self) -> &[Input] {
        let length = self.piece.map_or(1, |(place, ..)| place + 1);
        &self.plan[..length.min(LONGEST_RUN).min(self.plan.len())]
    }

    pub(super) fn advice(&self, step: u8) -> Advice {
        let (game, board) = (self.engine.game(), self.engine.board());
        let at = |cell: usize| (cell % board.width(), cell / board.width());
        let player = player_cells(game, board).first().map(|&cell| at(cell));
        let (name, piece) = match (self.plan.first(), self.piece) {
            (Some(&Input::Mouse(_, x, y)), _) => ("the cell".to_owned(), Some((x.into(), y.into()))),
            (_, Some((_, object, cell))) => (format!("the {}", game.object(object).name), Some(at(cell))),
            _ => ("the player".to_owned(), player),
        };
        match step {
            1 => Advice::step(step, self.nudge(piece.filter(|_| piece != player))),
            2 => {
                let place = piece.map(|piece| format!(" at {}", wording::cell(piece))).unwrap_or_default();
                Advice { piece, ..Advice::step(step, format!("Start with {name}{place}.")) }
            }
            _ => {
                let way = Input::DIRECTIONS.iter().position(|input| Some(input) == self.plan.first());
                let arrow = player.zip(way.map(|way| Direction::ALL[way]));
                Advice { piece, arrow, ..Advice::step(step, spell(self.moves())) }
            }
        }
    }

    fn nudge(&self, piece: Option<(usize, usize)>) -> String {
        let moves = self.plan.iter().filter(|&&input| input != Input::Tick).count();
        let distance = format!("There is a win {} from here.", wording::count(moves, "move"));
        let Some((x, y)) = piece else { return format!("{distance} It is all in the way that you go.") };
        let third = |at: usize, size: usize| (3 * (2 * at + 1) / (2 * size)).min(2);
        let board = self.engine.board();
        let region =
            [["top left", "top", "top right"], ["left", "middle", "right"], ["bottom left", "bottom", "bottom right"]]
                [third(y, board.height())][third(x, board.width())];
        format!("{distance} Look to the {region} of the level.")
    }
}

/// The first thing, other than the player and scenery, that the plan takes from its cell.
fn first_piece(engine: &Engine, plan: &[Input]) -> Option<(usize, ObjectId, usize)> {
    const FURTHEST: usize = 60;
    let (game, width) = (engine.game(), engine.board().width());
    let (mut future, mut watch) = (engine.clone(), Watch::new(engine));
    for (place, &input) in plan.iter().enumerate().take(FURTHEST) {
        let before = player_cells(game, future.board());
        let movements = play_out(&mut future, input)?;
        let has_moved = |change: &Change| movements.has_left(game.object(change.object).layer, change.cell);
        let is_piece = |change: &Change| match wording::role(engine, change.object) {
            Role::Player => false,
            Role::Scenery => has_moved(change),
            Role::Goal | Role::Piece => true,
        };
        let was_there =
            |change: &Change| engine.board().has(change.object, change.cell) && !before.contains(&change.cell);
        let distance = |cell: usize| {
            before.iter().map(|at| (at % width).abs_diff(cell % width) + (at / width).abs_diff(cell / width)).min()
        };
        let taken = watch.look(future.board()).into_iter().filter(|change| !change.arrived && was_there(change));
        let pieces = taken.filter(|change| wording::is_visible(game, change.object) && is_piece(change));
        if let Some(change) = pieces.min_by_key(|it| (!has_moved(it), distance(it.cell), Reverse(it.object))) {
            return Some((place, change.object, change.cell));
        }
    }
    None
}

/// Plays an input and its `again` turns, and returns what they moved.
fn play_out(engine: &mut Engine, input: Input) -> Option<Movements> {
    let mut movements = Movements::default();
    engine.observe(Cause::Input(input), &mut movements).ok()?;
    for _ in 0..LONGEST_CHAIN {
        engine.close_message();
        if !engine.again_pending() {
            break;
        }
        engine.observe(Cause::Again, &mut movements).ok()?;
    }
    Some(movements)
}

fn spell(moves: &[Input]) -> String {
    let run = |run: &[Input]| {
        let name = match run[0] {
            Input::Mouse(event, x, y) => {
                let verb = match event {
                    Mouse::Left => "click",
                    Mouse::Right => "right-click",
                    Mouse::Drag => "drag to",
                    Mouse::Up => "let go at",
                };
                format!("{verb} {}", wording::cell((x.into(), y.into())))
            }
            Input::Tick => return "wait".to_owned(),
            input => wording::input(input).to_owned(),
        };
        match run.len() {
            1 => name,
            2 => format!("{name} twice"),
            times => format!("{name} {times} times"),
        }
    };
    format!("Next: {}.", moves.chunk_by(|a, b| a == b).map(run).collect::<Vec<_>>().join(", "))
}
