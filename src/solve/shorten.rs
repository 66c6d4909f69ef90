//! Makes a solution shorter, by mapping the states near it and taking the shortest way through them.

use std::collections::VecDeque;

use super::graph::{Failure, Graph, WON};
use crate::engine::Input;

/// The most times that the map is drawn anew around a shorter solution.
const PASSES: u32 = 6;

pub(super) struct Shortener {
    pub(super) graph: Graph,
    pub(super) moves: Vec<Input>,
    /// Whether the map shows that no solution is shorter.
    pub(super) is_shortest: bool,
    turns_per_pass: u64,
    passes: u32,
    /// The count of turns at which this pass ends.
    end: u64,
    /// Nodes, by their distance from the solution.
    queue: VecDeque<u32>,
    queued: Vec<bool>,
}

impl Shortener {
    pub(super) fn new(graph: Graph, moves: Vec<Input>, turns_per_pass: u64) -> Self {
        let (queue, queued) = Default::default();
        Self { graph, moves, is_shortest: false, turns_per_pass, passes: 0, end: 0, queue, queued }
    }

    /// Plays about `turns` more turns, and returns whether it has finished.
    pub(super) fn advance(&mut self, turns: u64) -> Result<bool, Failure> {
        let stop = self.graph.walker.turns.saturating_add(turns);
        if self.passes == 0 {
            self.begin_pass()?;
        }
        while self.graph.walker.turns < stop {
            if let Some(node) = self.queue.pop_front().filter(|_| self.graph.walker.turns < self.end) {
                self.visit(node)?;
            } else if self.take_shortest() && self.passes < PASSES {
                self.begin_pass()?;
            } else {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Returns whether another pass looks worth while.
    pub(super) fn take_shortest(&mut self) -> bool {
        let before = self.moves.len();
        if let Some((moves, is_shortest)) = self.graph.shortest().filter(|(moves, _)| moves.len() <= before) {
            (self.moves, self.is_shortest) = (moves, is_shortest);
        }
        self.moves.len() < before && !self.is_shortest
    }

    fn begin_pass(&mut self) -> Result<(), Failure> {
        self.passes += 1;
        self.queue.clear();
        self.queued.clear();
        let mut node = Some(0);
        for step in 0..self.moves.len() {
            let here = node.ok_or(Failure::Unfaithful)?;
            self.enqueue(here);
            node = self.graph.follow(here, self.moves[step])?;
        }
        let along_the_way = (self.moves.len() * self.graph.model.inputs.len()) as u64;
        self.end = self.graph.walker.turns + self.turns_per_pass + 2 * along_the_way;
        Ok(())
    }

    fn visit(&mut self, node: u32) -> Result<(), Failure> {
        if !self.graph.is_expanded(node) && !self.graph.expand(node, true)? {
            self.queue.push_front(node);
        }
        for place in 0..self.graph.edges(node).len() {
            match self.graph.edges(node)[place].to {
                WON => {}
                next => self.enqueue(next),
            }
        }
        Ok(())
    }

    fn enqueue(&mut self, node: u32) {
        self.queued.resize(self.graph.len(), false);
        if !std::mem::replace(&mut self.queued[node as usize], true) {
            self.queue.push_back(node);
        }
    }
}
