//! Keeps the solver's verdict on a level, working a slice at a time.

use std::sync::Arc;
use std::time::Duration;

use super::form::Tone;
use crate::engine::{Engine, Input, Options};
use crate::game::facts::Reach;
use crate::game::{CounterId, Game, Level};
use crate::play::Clock;
use crate::solve::{Goal, Obstacle, Timed, Verdict};
use crate::source::prose::count;

/// A stroke of the brush is many changes, and only the last is worth a search.
const PAUSE: Duration = Duration::from_millis(80);
/// The searches, each of which may better the last: a quick answer, a proved par, and failing that a short solution.
const GOALS: [Goal; 3] = [Goal::First, Goal::Shortest, Goal::Any];
/// For each search.
pub(crate) const BUDGET: Duration = Duration::from_secs(10);
const SHOW_PROGRESS_EVERY: Duration = Duration::from_millis(250);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Finding {
    Unknown,
    Solved {
        moves: Vec<Input>,
        is_shortest: bool,
    },
    Unsolvable,
    /// It is not won, but left for another level: by these moves, if any are known.
    LeadsOut(Option<Vec<Input>>),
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

pub(crate) struct Check {
    pub(crate) finding: Finding,
    stage: Stage,
    /// The states that the last search has seen.
    states: u64,
    /// For each search.
    budget: Duration,
    /// Moves that may win, which spare the first search if they do.
    guesses: Vec<Vec<Input>>,
}

impl Check {
    /// For a level that changed at `now`.
    pub(crate) fn new(now: Duration) -> Self {
        Self {
            finding: Finding::Unknown,
            stage: Stage::Waiting(now + PAUSE),
            states: 0,
            budget: BUDGET,
            guesses: Vec::new(),
        }
    }

    /// One that starts at once.
    pub(crate) fn with(budget: Duration, guesses: Vec<Vec<Input>>) -> Self {
        Self { stage: Stage::Waiting(Duration::ZERO), budget, guesses, ..Self::new(Duration::ZERO) }
    }

    /// The finding as a headline and a detail.
    pub(crate) fn words(&self, game: &Game, level: &Level) -> (Tone, String, String) {
        self.words_while(self.wake_at().is_some(), game, level)
    }

    pub(crate) fn words_while(&self, is_working: bool, game: &Game, level: &Level) -> (Tone, String, String) {
        let states = count(self.states as usize, "state");
        match &self.finding {
            Finding::Solved { moves, is_shortest: true } => {
                (Tone::Good, format!("Solvable, par {}", moves.len()), Input::spell(moves))
            }
            Finding::Solved { moves, .. } => {
                let detail = if is_working { "looking for fewer…" } else { "there may be a shorter way" };
                (Tone::Good, format!("Solvable in {}", count(moves.len(), "move")), detail.to_owned())
            }
            Finding::Unknown if is_working => (Tone::Dim, "Solving…".to_owned(), states),
            Finding::Unknown => (Tone::Notable, "No solution found".to_owned(), format!("gave up after {states}")),
            Finding::LeadsOut(Some(moves)) => (Tone::Good, format!("Exit in {}", moves.len()), Input::spell(moves)),
            Finding::LeadsOut(None) => {
                (Tone::Dim, "No win here".to_owned(), "a rule leads out of the level or undoes a move".to_owned())
            }
            Finding::Unsolvable if !game.facts().can_be_won => {
                (Tone::Dim, "No way to win".to_owned(), "no win condition or rule can win a level".to_owned())
            }
            Finding::Unsolvable => (Tone::Bad, "Unsolvable".to_owned(), why_unsolvable(game, level)),
            Finding::WonAtStart => (Tone::Notable, "Won at the start".to_owned(), "the win conditions hold".to_owned()),
            Finding::NoPlayer => (Tone::Bad, "No player".to_owned(), String::new()),
            Finding::Faulty(fault) => (Tone::Bad, "The rules fail".to_owned(), fault.clone()),
        }
    }

    pub(crate) fn wake_at(&self) -> Option<Duration> {
        match self.stage {
            Stage::Waiting(due) => Some(due),
            Stage::Searching { .. } => Some(Duration::ZERO),
            Stage::Done => None,
        }
    }

    /// Returns whether there is anything new to show.
    pub(crate) fn think(&mut self, game: &Arc<Game>, level: impl FnOnce() -> Level, clock: Clock<'_>) -> bool {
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
                        if self.finding == Finding::Unknown && search.job.obstacle() == Some(Obstacle::Exit) {
                            self.finding = Finding::LeadsOut(None);
                        }
                        *goal += 1;
                        match (&self.finding, GOALS.get(*goal)) {
                            (Finding::Solved { is_shortest: false, .. }, Some(&next)) => {
                                *search = Timed::search(start, next, self.budget);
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
        if self.finding == Finding::Unknown {
            self.guesses.sort_by_key(Vec::len);
            let first = |ends: fn(&mut Engine, &[Input]) -> bool| {
                self.guesses.iter().find(|moves| ends(&mut start.clone(), moves)).cloned()
            };
            let win = first(Engine::win_with).map(|moves| Finding::Solved { moves, is_shortest: false });
            // Of a level's ways out, only its author can say which is the goal.
            let exit = || first(Engine::finish_with).map(|moves| Finding::LeadsOut(Some(moves)));
            self.finding = win.or_else(exit).unwrap_or(Finding::Unknown);
        }
        self.stage = match self.finding {
            Finding::Unknown | Finding::Solved { .. } => {
                let goal = usize::from(self.finding != Finding::Unknown);
                Stage::Searching { search: Timed::search(&start, GOALS[goal], self.budget), start, goal, shown: now }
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

/// A limit, or what the player has yet to find in other levels, may be all that stands in the way.
fn why_unsolvable(game: &Game, level: &Level) -> String {
    let limit = |counter: CounterId| {
        let own = level.counters.iter().rfind(|(set, _)| *set == counter).map(|&(_, value)| value);
        let known = &game.counters[counter.index()];
        Some(own.unwrap_or(known.start)).filter(|&value| value > 0).map(|value| format!("{} {value}", known.name))
    };
    let time = limit(CounterId::TIME_LIMIT).filter(|_| game.prelude.settings.realtime_interval.is_some());
    let world = if game.facts().is_world { " with a new game's lasting counters" } else { "" };
    match limit(CounterId::MOVE_LIMIT).into_iter().chain(time).collect::<Vec<_>>().join(" and ") {
        none if none.is_empty() => format!("no moves win it{world}"),
        limits => format!("no moves win it within {limits}{world}"),
    }
}
