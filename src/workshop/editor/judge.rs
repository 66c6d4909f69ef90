//! Keeps the solver's verdict on a level, working a slice at a time.

use std::sync::Arc;
use std::time::Duration;

use crate::engine::{Engine, Input, Options};
use crate::game::{Game, Level};
use crate::play::{Clock, Effort};
use crate::solve::{Goal, Verdict};

/// A stroke of the brush is many changes, and only the last is worth a search.
const PAUSE: Duration = Duration::from_millis(80);
/// For each of the two searches: any solution, and then the shortest.
const BUDGET: Duration = Duration::from_secs(10);
const SHOW_PROGRESS_EVERY: Duration = Duration::from_millis(250);

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Finding {
    Unknown,
    Solved { moves: Vec<Input>, is_shortest: bool },
    Unsolvable,
    WonAtStart,
    NoPlayer,
    Faulty(String),
}

enum Stage {
    Waiting(Duration),
    /// With the level at its start, and when progress was last shown.
    Searching(Box<Engine>, Effort, Duration),
    Done,
}

pub(super) struct Judge {
    pub(super) finding: Finding,
    stage: Stage,
    /// The states that the last search has seen.
    pub(super) states: u64,
}

impl Judge {
    /// For a level that changed at `now`.
    pub(super) fn new(now: Duration) -> Self {
        Self { finding: Finding::Unknown, stage: Stage::Waiting(now + PAUSE), states: 0 }
    }

    pub(super) fn wake_at(&self) -> Option<Duration> {
        match self.stage {
            Stage::Waiting(due) => Some(due),
            Stage::Searching(..) => Some(Duration::ZERO),
            Stage::Done => None,
        }
    }

    /// Returns whether there is anything new to show.
    pub(super) fn think(&mut self, game: &Arc<Game>, level: impl FnOnce() -> Level, clock: Clock<'_>) -> bool {
        match &mut self.stage {
            Stage::Waiting(due) if *due <= clock() => self.begin(game, &level(), clock()),
            Stage::Searching(start, effort, shown) => {
                let verdict = effort.work_or_give_up(clock);
                self.states = effort.progress().states;
                match verdict {
                    None if clock() < *shown + SHOW_PROGRESS_EVERY => return false,
                    None => *shown = clock(),
                    Some(Verdict::Solved { moves, optimal: false }) if self.finding == Finding::Unknown => {
                        self.finding = Finding::Solved { moves, is_shortest: false };
                        *effort = Effort::new(start, Goal::Shortest, BUDGET);
                    }
                    Some(verdict) => self.conclude(verdict),
                }
            }
            _ => return false,
        }
        true
    }

    fn begin(&mut self, game: &Arc<Game>, level: &Level, now: Duration) {
        let mut start = Box::new(Engine::new(game, level, "1", Options { quiet: true, ..Options::default() }));
        let started = start.start();
        let has_player = game.player.objects.iter().any(|&object| start.board().cells_with(object).next().is_some());
        if started.is_ok() && (start.won() || start.conditions_hold()) {
            (self.finding, self.stage) = (Finding::WonAtStart, Stage::Done);
        } else if let Err(fault) = started {
            (self.finding, self.stage) = (Finding::Faulty(fault.to_string()), Stage::Done);
        } else if !has_player && game.prelude.mouse.iter().all(Option::is_none) && !can_create_player(game) {
            (self.finding, self.stage) = (Finding::NoPlayer, Stage::Done);
        } else {
            let effort = Effort::new(&start, Goal::Any, BUDGET);
            self.stage = Stage::Searching(start, effort, now);
        }
    }

    fn conclude(&mut self, verdict: Verdict) {
        self.stage = Stage::Done;
        match (verdict, &self.finding) {
            (Verdict::Solved { moves, optimal: true }, _) => {
                self.finding = Finding::Solved { moves, is_shortest: true }
            }
            (Verdict::Unsolvable, Finding::Unknown) => self.finding = Finding::Unsolvable,
            _ => {}
        }
    }
}

/// Whether some rule that needs no player makes one.
fn can_create_player(game: &Game) -> bool {
    let is_player = |object| game.player.objects.contains(object);
    let rules = &game.rules;
    rules.concrete.iter().any(|rule| {
        let mut cells = rule.rows.iter().flatten().filter_map(|slot| match slot {
            crate::game::Slot::Cell(id) => Some(rules.cell(*id)),
            crate::game::Slot::Ellipsis => None,
        });
        cells.clone().any(|cell| cell.effect.set.iter().chain(&cell.effect.random_objects).any(is_player))
            && !cells.any(|cell| cell.test.present.iter().any(is_player))
    })
}
