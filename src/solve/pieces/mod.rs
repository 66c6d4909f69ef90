//! A search for levels in which, as far as playing them shows, like pieces are pushed one at a time onto goals.
//!
//! A `probe` finds the `floor`. On that, a `team` searches the `course` from both ends, with no engine: each `tree`
//! makes `hauls`, is led by `features` and an order of `packing`, and learns `dead_ends`. It finds solutions, which are
//! then played, and proves nothing.

mod course;
mod dead_ends;
mod features;
mod floor;
mod hauls;
mod packing;
mod probe;
mod team;
mod tree;

use std::sync::Arc;

use course::Course;
use probe::{Probe, Puzzle};
use team::{Finding, Team};

use super::halt::Halt;
use super::model::Model;
use super::sweep::Ending;

/// Less work than this is not worth starting a thread for.
const TURNS_WORTH_A_THREAD: u64 = 500;

pub(super) struct Pieces {
    probe: Probe,
    puzzle: Puzzle,
    /// One to a thread.
    teams: Vec<Team>,
    memory: usize,
}

impl Pieces {
    /// `None` if the level is of another sort, or `halt` has said yes.
    pub(super) fn new(model: &Arc<Model>, memory: usize, threads: usize, halt: Halt<'_>) -> Option<Self> {
        let mut probe = Probe::new(model);
        let puzzle = probe.puzzle(halt)?;
        let forwards =
            Course::forwards(puzzle.floor.clone(), puzzle.start.clone(), puzzle.player, puzzle.goals.clone());
        puzzle.start.iter().all(|&piece| forwards.live[piece]).then_some(())?;
        let backwards = forwards.backwards();
        let courses = Arc::new([forwards, backwards]);
        let teams = (0..threads.max(1) as u64).map(|number| Team::new(&courses, number)).collect();
        Some(Self { probe, puzzle, teams, memory })
    }

    /// Its work, as the turns that would take as long.
    pub(super) fn turns(&self) -> u64 {
        self.probe.turns + self.teams.iter().map(Team::turns).sum::<u64>()
    }

    pub(super) fn states(&self) -> u64 {
        self.teams.iter().map(Team::states).sum()
    }

    pub(super) fn bytes(&self) -> usize {
        self.teams.iter().map(Team::bytes).sum()
    }

    /// Works for about as long as `turns` take, and keeps about `more_states` more at most.
    pub(super) fn advance(&mut self, turns: u64, more_states: u64) -> Option<Ending> {
        let count = self.teams.len();
        let (turns, memory) = (turns.div_ceil(count as u64), self.memory / count);
        let more_states = more_states.div_ceil(count as u64);
        let work = |team: &mut Team| team.advance(turns, team.states().saturating_add(more_states), memory);
        let findings: Vec<Finding> = match &mut self.teams[..] {
            [first, others @ ..] if count > 1 && turns >= TURNS_WORTH_A_THREAD && !cfg!(target_family = "wasm") => {
                std::thread::scope(|scope| {
                    // A team whose thread cannot be started sits the round out.
                    let start = |team| std::thread::Builder::new().spawn_scoped(scope, move || work(team)).ok();
                    let threads: Vec<_> = others.iter_mut().filter_map(start).collect();
                    work(first).into_iter().chain(threads.into_iter().filter_map(|it| it.join().ok()?)).collect()
                })
            }
            teams => teams.iter_mut().filter_map(work).collect(),
        };
        let is_over = !findings.is_empty();
        let moves = findings.into_iter().find_map(|finding| match finding {
            Finding::Shifts(shifts) => self.probe.perform(&self.puzzle, &shifts),
            Finding::Nothing => None,
        });
        is_over.then(|| moves.map_or(Ending::CutShort, Ending::Won))
    }
}
