//! Rates a level: its par, how much of it is dead ends, and what its solution leaves unused.

mod playback;
pub(crate) mod report;
mod roles;
mod usage;

pub(crate) use playback::Playback;
pub(crate) use roles::{board_conditions, wall_of};
use serde::Serialize;

use crate::engine::{Engine, Input};
use crate::game::ObjectId;
use crate::solve::{Figures, Verdict};

/// What is known of one level. A figure is `None` if the budget ran out before it was settled.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Analysis {
    pub(crate) level: usize,
    /// `solved`, `unsolvable` or `timeout`.
    pub(crate) status: &'static str,
    /// The proved least number of moves.
    pub(crate) par: Option<usize>,
    /// The best solution found.
    pub(crate) moves: Option<String>,
    /// Searched while looking for par.
    pub(crate) states: u64,
    /// Every position that can be reached.
    pub(crate) reachable: Option<u64>,
    /// The share of those from which there is no win.
    pub(crate) dead_ends: Option<f64>,
    pub(crate) shortest_solutions: Option<u64>,
    /// An estimate if there is no `par`.
    pub(crate) difficulty: Option<f64>,
    /// The numbers of the lines that could fire on this level, and that the solution does without.
    pub(crate) unused_rules: Vec<u32>,
    pub(crate) unused_objects: Vec<String>,
}

impl Analysis {
    /// Puts together what a search of `states` states and an exploration have found from `start`.
    pub(crate) fn new(level: usize, start: &Engine, verdict: Verdict, states: u64, figures: Figures) -> Self {
        let (status, moves, optimal) = match verdict {
            Verdict::Solved { moves, optimal } => ("solved", Some(moves), optimal),
            Verdict::Unsolvable => ("unsolvable", None, false),
            Verdict::Unknown => ("timeout", None, false),
        };
        let (unused_rules, unused_objects) =
            moves.as_ref().map(|moves| usage::unused(start, moves)).unwrap_or_default();
        let share = |dead_ends: u64| (dead_ends as f64 / figures.states.max(1) as f64 * 1e4).round() / 1e4;
        Self {
            level,
            status,
            par: moves.as_ref().filter(|_| optimal).map(Vec::len),
            states,
            reachable: figures.dead_ends.map(|_| figures.states),
            dead_ends: figures.dead_ends.map(share),
            shortest_solutions: figures.shortest_solutions,
            difficulty: moves.as_ref().map(|moves| to_tenths(difficulty(start, moves, states))),
            moves: moves.as_deref().map(Input::spell),
            unused_rules,
            unused_objects,
        }
    }

    /// Par, or why there is none.
    pub(crate) fn par_in_words(&self) -> String {
        match self.par {
            Some(par) => par.to_string(),
            None if self.moves.is_some() => "not proved".into(),
            None => self.status.into(),
        }
    }
}

/// How `difficulty` is worked out, in words.
pub(crate) const METHOD: &str = "difficulty = log2(1 + states) + √moves + deeds / 2, where a deed is a run of one input \
     that changes something besides the player, such as pushing a crate in a straight line";

/// How hard a level is: how much had to be searched, how long the way is, and how many things must be done on it.
pub(crate) fn difficulty(start: &Engine, solution: &[Input], states: u64) -> f64 {
    let game = start.game();
    let others = || (0..game.objects.len()).map(ObjectId::new).filter(|object| !game.player.objects.contains(object));
    let surroundings = |engine: &Engine| others().flat_map(|o| engine.board().plane(o)).copied().collect::<Vec<u64>>();
    let (mut engine, mut before) = (start.clone(), surroundings(start));
    let (mut deeds, mut doing) = (0, None);
    for &input in solution {
        let _ = engine.play(input);
        let after = surroundings(&engine);
        let does = (after != before).then_some(input);
        deeds += usize::from(does.is_some() && does != doing);
        (before, doing) = (after, does);
    }
    rating(states, solution.len(), deeds)
}

/// A difficulty as it is reported.
pub(crate) fn to_tenths(difficulty: f64) -> f64 {
    (difficulty * 10.0).round() / 10.0
}

/// The formula of `METHOD`.
pub(crate) fn rating(states: u64, moves: usize, deeds: usize) -> f64 {
    (1.0 + states as f64).log2() + (moves as f64).sqrt() + deeds as f64 / 2.0
}
