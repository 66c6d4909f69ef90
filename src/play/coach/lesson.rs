//! Turns a solution into the three steps of a hint.

use std::cmp::Reverse;

use super::advice::Advice;
use super::gesture::{self, Hand};
use crate::engine::{Cause, Engine, Input};
use crate::game::{CounterId, Direction, Mouse, ObjectId};
use crate::play::session::{Change, Movements, Watch};
use crate::play::wording::{self, Role};
use crate::render::player_cells;

/// The most keys that a hint spells out.
const LONGEST_RUN: usize = 12;
const LONGEST_CHAIN: usize = 1000;
/// How far into a plan to look for the first thing that it disturbs.
const FURTHEST: usize = 60;

type Cell = (usize, usize);

/// The first thing that a plan disturbs.
#[derive(Clone, Copy)]
struct Piece {
    /// How many inputs that takes.
    inputs: usize,
    /// `None` if it is several objects, or an empty cell that is filled.
    object: Option<ObjectId>,
    cell: usize,
}

pub(super) struct Lesson<'a> {
    engine: &'a Engine,
    plan: &'a [Input],
    piece: Option<Piece>,
    hand: Hand,
    /// Whether cells are given by their numbers, since nothing can be marked.
    is_spoken: bool,
    /// What the plan leads to, such as `a win`.
    goal: &'static str,
}

impl<'a> Lesson<'a> {
    pub(super) fn new(engine: &'a Engine, plan: &'a [Input], hand: Hand, is_spoken: bool) -> Self {
        Self { engine, plan, piece: first_piece(engine, plan), hand, is_spoken, goal: "a win" }
    }

    pub(super) fn towards(self, goal: &'static str) -> Self {
        Self { goal, ..self }
    }

    /// The inputs up to the one that disturbs the piece, or with the mouse all of the first move.
    pub(super) fn moves(&self) -> &[Input] {
        let length = match self.plan {
            [Input::Mouse(..), ..] => gesture::first_move(self.engine, self.plan),
            _ => self.piece.map_or(1, |piece| piece.inputs),
        };
        &self.plan[..length.min(LONGEST_RUN).min(self.plan.len())]
    }

    /// `distance` is the number of moves to the win.
    pub(super) fn advice(&self, step: u8, distance: u32) -> Advice {
        let (game, board) = (self.engine.game(), self.engine.board());
        let at = |cell: usize| (cell % board.width(), cell / board.width());
        let player = player_cells(game, board).first().map(|&cell| at(cell));
        let mut clicked: Vec<Cell> = self.moves().iter().filter_map(|&input| Some(pointing(input)?.1)).collect();
        clicked.dedup();
        let piece = clicked.first().copied().or(self.piece.map(|piece| at(piece.cell)));
        let marks: Vec<Cell> = piece.or(player).into_iter().collect();
        let name = piece.map_or("player", |cell| self.name_at(cell));
        match step {
            1 => Advice::step(step, self.nudge(piece, distance)),
            2 if self.is_spoken => {
                let place = marks.first().map(|&cell| format!(" at {}", wording::cell(cell))).unwrap_or_default();
                Advice::step(step, format!("Start with the {name}{place}."))
            }
            2 => Advice { marks, ..Advice::step(step, format!("Start with the marked {name}.")) },
            _ if clicked.is_empty() => {
                let way = Input::DIRECTIONS.iter().position(|input| Some(input) == self.plan.first());
                let arrow = player.zip(way.map(|way| Direction::ALL[way]));
                Advice { marks, arrow, ..Advice::step(step, self.spell(&clicked)) }
            }
            _ => {
                let arrow = clicked.get(1).and_then(|&to| Some((clicked[0], direction(clicked[0], to)?)));
                Advice { arrow, ..Advice { marks: clicked.clone(), ..Advice::step(step, self.spell(&clicked)) } }
            }
        }
    }

    /// The author's name for the piece if that is a word, and the piece is that one object.
    fn name_at(&self, (x, y): Cell) -> &str {
        let (game, board) = (self.engine.game(), self.engine.board());
        let cell = y * board.width() + x;
        let is_content = |&it: &ObjectId| wording::is_visible(game, it) && !game.is_background(it);
        let contents = board.objects_at(cell).filter(is_content).filter(|it| !game.player.objects.contains(it));
        let contents: Vec<ObjectId> = contents.collect();
        let object = match (self.piece.filter(|piece| piece.cell == cell), &contents[..]) {
            (Some(Piece { object: None, .. }), _) if self.fills(cell) => return "cell",
            (Some(piece), _) => piece.object,
            (None, []) => return "cell",
            (None, &[only]) => Some(only),
            _ => None,
        };
        let name = object.map(|object| game.object(object).name.as_str());
        name.filter(|name| name.chars().all(char::is_alphabetic) && name.chars().count() > 1).unwrap_or("piece")
    }

    /// Whether the first move leaves all that the cell holds where it is.
    fn fills(&self, cell: usize) -> bool {
        let mut future = gesture::settled(self.engine);
        let is_played = self.moves().iter().all(|&input| future.play(input).is_ok());
        let stays = |it| future.board().has(it, cell) || wording::role(self.engine, it) == Role::Player;
        is_played && self.engine.board().objects_at(cell).all(stays)
    }

    fn nudge(&self, piece: Option<Cell>, distance: u32) -> String {
        let distance = format!("There is {} {} from here.", self.goal, wording::count(distance, "move"));
        let Some((x, y)) = piece else { return format!("{distance} It is all in the way that you go.") };
        let third = |at: usize, size: usize| (3 * (2 * at + 1) / (2 * size)).min(2);
        let board = self.engine.board();
        let region =
            [["top left", "top", "top right"], ["left", "middle", "right"], ["bottom left", "bottom", "bottom right"]]
                [third(y, board.height())][third(x, board.width())];
        format!("{distance} Look to the {region} of the level.")
    }

    /// `clicked` are the cells that the moves point at, in order.
    fn spell(&self, clicked: &[Cell]) -> String {
        let is_finger = self.hand == Hand::Finger;
        let place = |cell: Cell| match (clicked[0], direction(clicked[0], cell)) {
            _ if self.is_spoken => wording::cell(cell),
            (first, _) if first == cell => format!("the marked {}", self.name_at(cell)),
            (_, Some(Direction::Up)) => "the one above it".to_owned(),
            (_, Some(Direction::Down)) => "the one below it".to_owned(),
            (_, Some(way)) => format!("the one to its {}", way.name()),
            (_, None) => "the other marked cell".to_owned(),
        };
        let (moves, mut last) = (self.moves(), None);
        let run = |run: &[Input]| {
            let is_last = run.as_ptr_range().end == moves.as_ptr_range().end;
            let is_in_place = std::mem::replace(&mut last, pointing(run[0]).map(|(_, cell)| cell)) == last;
            let name = match (run[0], pointing(run[0])) {
                // A typed button stays down until the next click, so the last has to be let go.
                (_, Some((Mouse::Up, _))) if is_in_place && !(self.is_spoken && is_last) => return None,
                (_, Some((Mouse::Up, cell))) => format!("let go at {}", place(cell)),
                (_, Some((Mouse::Drag, cell))) => format!("drag to {}", place(cell)),
                (_, Some((event, cell))) => {
                    let verbs = if is_finger { ["tap", "with Right on, tap"] } else { ["click", "right-click"] };
                    format!("{} {}", verbs[usize::from(event == Mouse::Right)], place(cell))
                }
                (Input::Tick, _) => return Some("wait".to_owned()),
                (input, _) => wording::input(input).to_owned(),
            };
            Some(match run.len() {
                1 => name,
                2 => format!("{name} twice"),
                times => format!("{name} {times} times"),
            })
        };
        let runs: Vec<String> = moves.chunk_by(|a, b| a == b).filter_map(run).collect();
        format!("Next: {}.", runs.join(if clicked.is_empty() { ", " } else { ", then " }))
    }
}

/// How many moves, as the level counts them, the plan takes.
pub(super) fn distance(engine: &Engine, plan: &[Input]) -> u32 {
    let mut future = gesture::settled(engine);
    future.finish_with(plan);
    (future.counter(CounterId::MOVES) - engine.counter(CounterId::MOVES)).max(0) as u32
}

fn pointing(input: Input) -> Option<(Mouse, Cell)> {
    if let Input::Mouse(event, x, y) = input { Some((event, (x.into(), y.into()))) } else { None }
}

fn direction((x, y): Cell, to: Cell) -> Option<Direction> {
    let leads_there =
        |way: &Direction| (x.wrapping_add_signed(way.delta().0), y.wrapping_add_signed(way.delta().1)) == to;
    Direction::ALL.into_iter().find(leads_there)
}

/// The first thing, other than the player and scenery, that the plan takes from its cell, or else the cell that it fills.
/// Only what a move does at once counts, if it does anything: a chain may go on to clear half of the board.
fn first_piece(engine: &Engine, plan: &[Input]) -> Option<Piece> {
    let (game, width) = (engine.game(), engine.board().width());
    let (mut future, mut watch) = (engine.clone(), Watch::new(engine));
    for (inputs, &input) in (1..).zip(plan).take(FURTHEST) {
        let hands =
            pointing(input).map_or_else(|| player_cells(game, future.board()), |(_, (x, y))| vec![y * width + x]);
        let distance = |cell: usize| {
            hands.iter().map(|at| (at % width).abs_diff(cell % width) + (at / width).abs_diff(cell / width)).min()
        };
        // In a game for the mouse, a direction steers a cursor, and what changes beside that is no mere shadow of it.
        let is_walking = Input::DIRECTIONS.contains(&input) && !game.facts().takes_mouse;
        let moves = future.counter(CounterId::MOVES);
        let causes = std::iter::once(Cause::Input(input)).chain(std::iter::repeat_n(Cause::Again, LONGEST_CHAIN));
        for cause in causes {
            future.close_message();
            if cause == Cause::Again && !future.again_pending() {
                break;
            }
            let mut movements = Movements::default();
            future.observe(cause, &mut movements).ok()?;
            let mut changes = watch.look(future.board());
            let is_cursor = input != Input::Tick && future.counter(CounterId::MOVES) == moves;
            let role = |change: &Change| wording::role(engine, change.object);
            changes.retain(|it| !is_cursor && wording::is_visible(game, it.object) && role(it) != Role::Player);
            let has_moved = |change: &Change| movements.has_left(game.object(change.object).layer, change.cell);
            let has_arrived = |it: &Change| changes.iter().any(|other| other.arrived && other.object == it.object);
            let is_piece = |it: &&Change| match role(it) {
                _ if it.arrived || !engine.board().has(it.object, it.cell) => false,
                Role::Scenery => has_moved(it) || !is_walking && has_arrived(it) && distance(it.cell) <= Some(1),
                _ => !is_walking || !hands.contains(&it.cell) || has_arrived(it),
            };
            let taken = || changes.iter().filter(is_piece);
            if let Some(it) = taken().min_by_key(|it| (!has_moved(it), distance(it.cell), Reverse(it.object))) {
                let is_alone = taken().filter(|other| other.cell == it.cell).count() == 1;
                return Some(Piece { inputs, object: Some(it.object).filter(|_| is_alone), cell: it.cell });
            }
            if let Some(it) = changes.iter().find(|it| it.arrived && !is_walking && hands.contains(&it.cell)) {
                return Some(Piece { inputs, object: None, cell: it.cell });
            }
        }
    }
    None
}
