//! Keeps the solver's verdict on a level, working a slice at a time.

use std::sync::Arc;
use std::time::Duration;

use crate::engine::{Engine, Input, Options};
use crate::game::facts::Reach;
use crate::game::{Game, Level};
use crate::play::Clock;
use crate::solve::{Goal, Timed, Verdict};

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
        search: Timed,
        /// When progress was last shown.
        shown: Duration,
    },
    Done,
}

pub(super) struct Check {
    pub(super) finding: Finding,
    stage: Stage,
    /// The states that the last search has seen.
    pub(super) states: u64,
}

impl Check {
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
            Stage::Searching { start, goal, search, shown } => {
                let verdict = search.work_or_give_up(clock);
                self.states = search.job.progress().states;
                match verdict {
                    None if clock() < *shown + SHOW_PROGRESS_EVERY => return false,
                    None => *shown = clock(),
                    Some(verdict) => {
                        self.finding.improve(verdict);
                        *goal += 1;
                        match (&self.finding, GOALS.get(*goal)) {
                            (Finding::Solved { is_shortest: false, .. }, Some(&next)) => {
                                *search = Timed::search(start, next, BUDGET);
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
        let reach = Reach::of_level(game, level);
        let has_player = game.player.objects.iter().any(|&object| reach.has(object));
        self.finding = match started {
            Err(fault) => Finding::Faulty(fault.to_string()),
            Ok(()) if is_won_by_waiting(&mut start) => Finding::WonAtStart,
            Ok(()) if !has_player && !game.facts().takes_mouse => Finding::NoPlayer,
            Ok(()) => Finding::Unknown,
        };
        self.stage = match self.finding {
            Finding::Unknown => {
                Stage::Searching { search: Timed::search(&start, GOALS[0], BUDGET), start, goal: 0, shown: now }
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
