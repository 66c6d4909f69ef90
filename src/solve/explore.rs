//! Visits every state of a level, for figures about the whole of it.

use super::graph::{Failure, Graph, UNREACHED, WON};
use super::halt::Halt;
use super::model::{Fidelity, Model, Unmade};
use super::root::{Root, root};
use crate::engine::{Engine, Input};

/// What an exploration found. States that differ only in decoration count as one, and won or lost ones not at all.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Figures {
    pub(crate) states: u64,
    /// The states from which there is no win. `None` unless every state was visited.
    pub(crate) dead_ends: Option<u64>,
    /// A shortest solution, replayed on the real game. It can be known although not every state was visited.
    pub(crate) solution: Option<Vec<Input>>,
    /// How many lists of moves win in that many, up to `u64::MAX`. `None` if not all were counted.
    pub(crate) shortest_solutions: Option<u64>,
}

/// A breadth-first visit on one thread that works in slices, and prunes nothing.
pub(crate) struct Exploration {
    root: Root,
    most_states: u64,
    memory: usize,
    /// Present until the graph has been set up.
    to_model: Option<Fidelity>,
    graph: Option<Graph>,
    /// By node, for those that have been expanded or are next to one that has. Nodes are in the order of this.
    depths: Vec<u32>,
    expanded: u32,
    figures: Option<Figures>,
}

impl Exploration {
    /// Explores from the engine's present position, and stops at about `most_states` states or `memory` bytes.
    pub(crate) fn new(from: &Engine, most_states: u64, memory: usize) -> Self {
        let root = root(from);
        let mut exploration = Self {
            root,
            most_states,
            memory,
            to_model: None,
            graph: None,
            depths: Vec::new(),
            expanded: 0,
            figures: None,
        };
        match &exploration.root {
            Root::Open(_) => exploration.begin(Some(Fidelity::Exact)),
            ended => {
                let solution = matches!(ended, Root::Won).then(Vec::new);
                let shortest_solutions = Some(solution.is_some().into());
                exploration.figures = Some(Figures { states: 0, dead_ends: Some(0), solution, shortest_solutions });
            }
        }
        exploration
    }

    fn begin(&mut self, fidelity: Option<Fidelity>) {
        (self.graph, self.to_model) = (None, fidelity);
        (self.depths, self.expanded) = (vec![0], 0);
    }

    /// The states met so far.
    pub(crate) fn states(&self) -> u64 {
        self.depths.len() as u64
    }

    /// Like `Search::advance_until`.
    pub(crate) fn advance_until(&mut self, turns: u64, halt: Halt<'_>) -> Option<Figures> {
        if let (Root::Open(engine), Some(fidelity)) = (&self.root, self.to_model) {
            match Model::new(engine, fidelity, self.memory, halt) {
                Ok(model) => self.graph = Graph::new(model, self.memory).ok(),
                Err(Unmade::Halted) => return None,
                Err(Unmade::TooLarge) => {}
            }
            self.to_model = None;
        }
        if self.figures.is_none() && self.visit(turns) {
            let figures = self.figures_so_far();
            let next = self.graph.as_ref().and_then(|graph| graph.model.fidelity.next());
            if figures.is_none() && next.is_some() {
                self.begin(next);
            } else {
                self.figures = Some(figures.unwrap_or_default());
            }
        }
        self.figures.clone()
    }

    /// Stops now, with what is known.
    pub(crate) fn stop(&mut self) -> Figures {
        self.figures.clone().or_else(|| self.figures_so_far()).unwrap_or_default()
    }

    /// Returns whether there is no more to visit.
    fn visit(&mut self, turns: u64) -> bool {
        let Some(graph) = &mut self.graph else { return true };
        let end = graph.walker.turns.saturating_add(turns);
        while let Some(&depth) = self.depths.get(self.expanded as usize) {
            if graph.len() as u64 > self.most_states || depth >= graph.model.horizon {
                break;
            }
            if graph.walker.turns >= end {
                return false;
            }
            match graph.expand(self.expanded, false) {
                Ok(is_whole) => self.expanded += u32::from(is_whole),
                Err(Failure::Full) => break,
                Err(Failure::Unfaithful) => {
                    let next = graph.model.fidelity.next();
                    self.begin(next);
                    return false;
                }
            }
            self.depths.resize(graph.len(), depth + 1);
        }
        true
    }

    /// `None` if the solution does not hold in the real game.
    fn figures_so_far(&self) -> Option<Figures> {
        let graph = self.graph.as_ref()?;
        let solution = graph.shortest().map(|(moves, _)| moves);
        if solution.as_ref().is_some_and(|moves| !self.root.is_won_by(moves)) {
            return None;
        }
        let unexpanded = self.depths.get(self.expanded as usize).copied();
        let is_complete = unexpanded.is_none_or(|depth| depth >= graph.model.horizon);
        let length = solution.as_ref().map(|moves| moves.len() as u32);
        let is_counted = is_complete || length.is_some_and(|length| unexpanded >= Some(length));
        Some(Figures {
            states: self.depths.partition_point(|&depth| depth < graph.model.horizon) as u64,
            dead_ends: (is_complete && !graph.walker.left).then(|| self.dead_ends(graph)),
            shortest_solutions: is_counted.then(|| length.map_or(0, |length| self.solutions(graph, length))),
            solution,
        })
    }

    fn solutions(&self, graph: &Graph, length: u32) -> u64 {
        let mut ways = vec![0u64; self.depths.len()];
        ways[0] = 1;
        let mut wins = 0u64;
        for node in (0..self.expanded as usize).take_while(|&node| self.depths[node] < length) {
            for edge in graph.edges(node as u32) {
                if edge.to == WON {
                    wins = wins.saturating_add(ways[node]);
                } else if self.depths[edge.to as usize] > self.depths[node] {
                    ways[edge.to as usize] = ways[edge.to as usize].saturating_add(ways[node]);
                }
            }
        }
        wins
    }

    fn dead_ends(&self, graph: &Graph) -> u64 {
        let edges = (0..self.expanded).flat_map(|from| graph.edges(from).iter().map(move |edge| (edge.to, from)));
        let mut backwards: Vec<(u32, u32)> = edges.collect();
        backwards.sort_unstable();
        let mut moves_to_win = vec![UNREACHED; self.depths.len()];
        let mut queue = std::collections::VecDeque::from([(WON, 0)]);
        while let Some((node, moves)) = queue.pop_front() {
            let into = &backwards[backwards.partition_point(|&(to, _)| to < node)..];
            for &(_, from) in into.iter().take_while(|&&(to, _)| to == node) {
                if moves_to_win[from as usize] == UNREACHED {
                    moves_to_win[from as usize] = moves + 1;
                    queue.push_back((from, moves + 1));
                }
            }
        }
        let is_dead = |&node: &usize| {
            moves_to_win[node] == UNREACHED || self.depths[node] + moves_to_win[node] > graph.model.horizon
        };
        (0..self.expanded as usize).filter(is_dead).count() as u64
    }
}
