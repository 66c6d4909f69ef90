//! Looks for a short way to something nearer than the win: a position from which one is known, or a checkpoint.
//!
//! It proves nothing, so it plays the real game and keeps whole states.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::halt::Halt;
use super::inputs::{Hand, Viewport, every_input};
use super::model::OPTIONS;
use super::slices::Sliced;
use crate::engine::{Change, Engine, Input, Outcome, State};
use crate::game::digest;

const MEMORY: usize = 64 << 20;
/// The waypoints that steer the search. It stops at any other that it meets.
const NEAREST: usize = 8;
/// A cell that differs from a waypoint counts as so many moves.
const PULL: u32 = 2;
/// Waypoints whose board is met but whose moves then fail. To find that out can take long.
const MOST_FAILURES: u32 = 200;

/// A position on the way of a win.
pub(crate) struct Waypoint {
    pub(crate) board: Vec<Change>,
    /// The digest of its state but for the count of moves. Counters alone may tell it from others.
    pub(crate) position: u64,
    pub(crate) moves: Arc<[Input]>,
    pub(crate) next: usize,
}

impl Waypoint {
    pub(crate) fn rest(&self) -> &[Input] {
        &self.moves[self.next..]
    }
}

pub(crate) enum Aim {
    /// Those with the least left to do come first. The answer goes on to the end of the level.
    Waypoints(Arc<[Waypoint]>),
    Checkpoint,
}

struct Node {
    state: State,
    hand: Hand,
    depth: u32,
    /// The node before, and the input that leads from it.
    from: Option<(usize, Input)>,
}

pub(crate) struct Approach {
    engine: Engine,
    inputs: Vec<Input>,
    waypoints: Arc<[Waypoint]>,
    wants_checkpoint: bool,
    /// Places in `waypoints`, by the digest of the position, and of the board alone.
    places: FxHashMap<u64, usize>,
    nearest: Vec<usize>,
    nodes: Vec<Node>,
    seen: FxHashSet<u64>,
    /// Each with its cost, and the place in `inputs` of the next to try.
    open: BinaryHeap<Reverse<(u32, usize, usize)>>,
    bytes: usize,
    failures: u32,
}

impl Approach {
    pub(crate) fn new(from: &Engine, aim: Aim) -> Self {
        let (engine, state) = (from.with_options(OPTIONS), from.state());
        let (wants_checkpoint, waypoints) =
            if let Aim::Waypoints(all) = aim { (false, all) } else { (true, Arc::default()) };
        let mut nearest: Vec<usize> = (0..waypoints.len()).collect();
        nearest.sort_by_cached_key(|&place| distance(state.board(), &waypoints[place].board));
        nearest.truncate(NEAREST);
        Self {
            inputs: every_input(&engine, engine.settings().realtime_interval.is_some()),
            places: (waypoints.iter().enumerate().rev())
                .flat_map(|(place, it)| [(it.position, place), (digest(&it.board), place)])
                .collect(),
            nodes: vec![Node { state, hand: Hand::default(), depth: 0, from: None }],
            seen: FxHashSet::default(),
            open: [Reverse((0, 0, 0))].into(),
            bytes: 0,
            failures: 0,
            engine,
            waypoints,
            wants_checkpoint,
            nearest,
        }
    }

    /// Plays one input. Returns the whole answer if that arrives.
    fn try_input(&mut self, parent: usize, input: Input) -> Option<Vec<Input>> {
        let Node { state, hand, depth, .. } = &self.nodes[parent];
        self.engine.load(state);
        let (hand, depth) = (hand.after(input, &self.engine, Viewport::of(&self.engine, false))?, depth + 1);
        let checkpoint = self.engine.registers().checkpoint.clone();
        self.engine.play(input).ok()?;
        let is_new_checkpoint = self.engine.registers().checkpoint.as_ref().map(|it| &it.changes)
            != checkpoint.as_ref().map(|it| &it.changes);
        match self.engine.outcome() {
            Outcome::Won => return Some(self.way(parent, input, &[])),
            Outcome::On if self.wants_checkpoint && is_new_checkpoint => return Some(self.way(parent, input, &[])),
            Outcome::On => {}
            Outcome::Lost | Outcome::Left(_) => return None,
        }
        let state = self.engine.state();
        let position = digest(state.clone().without_effort());
        self.seen.insert(digest((position, hand.0))).then_some(())?;
        let alike = || self.places.get(&digest(state.board())).filter(|_| self.failures < MOST_FAILURES);
        if let Some(&place) = self.places.get(&position).or_else(alike) {
            if self.engine.finish_with(self.waypoints[place].rest()) {
                return Some(self.way(parent, input, self.waypoints[place].rest()));
            }
            self.failures += 1;
        }
        let off = self.nearest.iter().map(|&place| distance(state.board(), &self.waypoints[place].board)).min();
        self.open.push(Reverse((depth + PULL * off.unwrap_or(0), self.nodes.len(), 0)));
        self.bytes += 2 * size_of::<Node>() + size_of_val(state.board());
        self.nodes.push(Node { state, hand, depth, from: Some((parent, input)) });
        None
    }

    fn way(&self, parent: usize, last: Input, rest: &[Input]) -> Vec<Input> {
        let steps = std::iter::successors(Some((parent, last)), |&(node, _)| self.nodes[node].from);
        let mut moves: Vec<Input> = steps.map(|(_, input)| input).collect();
        moves.reverse();
        [&moves, rest].concat()
    }
}

impl Sliced for Approach {
    type Answer = Option<Vec<Input>>;

    fn advance(&mut self, turns: u64, _: Halt<'_>) -> Option<Self::Answer> {
        for _ in 0..turns {
            let Some(Reverse((cost, node, next))) = self.open.pop().filter(|_| self.bytes < MEMORY) else {
                return Some(None);
            };
            let Some(&input) = self.inputs.get(next) else { continue };
            self.open.push(Reverse((cost, node, next + 1)));
            if let Some(moves) = self.try_input(node, input) {
                return Some(Some(moves));
            }
        }
        None
    }

    fn stop(&mut self) -> Self::Answer {
        None
    }
}

/// In how many objects of cells two boards differ.
fn distance(mut one: &[Change], mut other: &[Change]) -> u32 {
    let mut differing = 0;
    while let ([a, ..], [b, ..]) = (one, other) {
        let order = (a.object, a.word).cmp(&(b.object, b.word));
        let take = |list: &mut &[Change], unless: Ordering| {
            if order == unless { 0 } else { list.split_off_first().map_or(0, |change| change.bits) }
        };
        differing += (take(&mut one, Ordering::Greater) ^ take(&mut other, Ordering::Less)).count_ones();
    }
    differing + one.iter().chain(other).map(|change| change.bits.count_ones()).sum::<u32>()
}
