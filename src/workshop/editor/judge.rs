//! Keeps the solver's verdict on a level, working a slice at a time.

use std::sync::Arc;
use std::time::Duration;

use crate::engine::{Engine, Input, Options};
use crate::game::{Game, Level};
use crate::play::{Clock, Effort};
use crate::solve::{Goal, Verdict};

/// A stroke of the brush is many changes, and only the last is worth a search.
const PAUSE: Duration = Duration::from_millis(80);
/// The searches, each of which may better the last: a quick answer, a proved par, and failing that a short solution.
const GOALS: [Goal; 3] = [Goal::First, Goal::Shortest, Goal::Any];
/// For each search.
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

impl Finding {
    fn improve(&mut self, verdict: Verdict) {
        match (verdict, &*self) {
            (Verdict::Solved { moves, optimal: false }, Self::Solved { moves: known, .. })
                if known.len() <= moves.len() => {}
            (Verdict::Solved { moves, optimal }, _) => *self = Self::Solved { moves, is_shortest: optimal },
            (Verdict::Unsolvable, Self::Unknown) => *self = Self::Unsolvable,
            _ => {}
        }
    }
}

enum Stage {
    Waiting(Duration),
    Searching {
        start: Box<Engine>,
        /// A place in `GOALS`.
        goal: usize,
        effort: Effort,
        /// When progress was last shown.
        shown: Duration,
    },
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
            Stage::Searching { .. } => Some(Duration::ZERO),
            Stage::Done => None,
        }
    }

    /// Returns whether there is anything new to show.
    pub(super) fn think(&mut self, game: &Arc<Game>, level: impl FnOnce() -> Level, clock: Clock<'_>) -> bool {
        match &mut self.stage {
            Stage::Waiting(due) if *due <= clock() => self.begin(game, &level(), clock()),
            Stage::Searching { start, goal, effort, shown } => {
                let verdict = effort.work_or_give_up(clock);
                self.states = effort.progress().states;
                match verdict {
                    None if clock() < *shown + SHOW_PROGRESS_EVERY => return false,
                    None => *shown = clock(),
                    Some(verdict) => {
                        self.finding.improve(verdict);
                        *goal += 1;
                        match (&self.finding, GOALS.get(*goal)) {
                            (Finding::Solved { is_shortest: false, .. }, Some(&next)) => {
                                *effort = Effort::new(start, next, BUDGET);
                            }
                            _ => self.stage = Stage::Done,
                        }
                    }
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
        self.finding = match started {
            Err(fault) => Finding::Faulty(fault.to_string()),
            Ok(()) if is_won_by_waiting(&mut start) => Finding::WonAtStart,
            Ok(()) if !has_player && game.prelude.mouse.iter().all(Option::is_none) && !can_create_player(game) => {
                Finding::NoPlayer
            }
            Ok(()) => Finding::Unknown,
        };
        self.stage = match self.finding {
            Finding::Unknown => {
                Stage::Searching { effort: Effort::new(&start, GOALS[0], BUDGET), start, goal: 0, shown: now }
            }
            _ => Stage::Done,
        };
    }
}

/// That the conditions hold is not enough, since many games mark what is unsolved only once play begins.
fn is_won_by_waiting(start: &mut Engine) -> bool {
    if start.won() || !start.conditions_hold() {
        return start.won();
    }
    let mut idle = start.clone();
    idle.play(Input::Tick).is_ok() && idle.won()
}

/// Whether some rule that needs no player makes one.
fn can_create_player(game: &Game) -> bool {
    let is_player = |object| game.player.objects.contains(object);
    let rules = &game.rules;
    rules.concrete.iter().any(|rule| {
        let mut cells = rules.cells_of(rule);
        cells.clone().any(|cell| cell.effect.set.iter().chain(&cell.effect.random_objects).any(is_player))
            && !cells.any(|cell| cell.test.present.iter().any(is_player))
    })
}
