//! The solver's verdict on every level, kept up as the script changes.

use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::project::Project;
use crate::engine::Input;
use crate::game::Game;
use crate::play::successors;
use crate::workshop::Tone;
use crate::workshop::check::{BUDGET, Check, Finding};

/// Every level gets a glance before any gets a long search.
const BUDGETS: [Duration; 2] = [Duration::from_millis(250), BUDGET];
/// The page hears, and can bring a new script, this often.
const SPELL: Duration = Duration::from_millis(60);
/// A version that stood for less than this was a step in typing, which a later verdict is not compared with.
const SETTLED: Duration = Duration::from_secs(5);
const MOST_REMEMBERED: usize = 10_000;

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Verdict {
    tone: Tone,
    headline: String,
    /// For a card.
    brief: String,
    detail: String,
    moves: Option<String>,
    /// The `brief` that it had before the last change to it, if that says something else.
    was: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Progress {
    /// Those that have changed, each with its place in `Game::levels`.
    verdicts: Vec<(usize, Option<Verdict>)>,
    levels: usize,
    /// The level that is being searched.
    busy_with: Option<usize>,
}

#[derive(Clone)]
struct Known {
    finding: Finding,
    verdict: Verdict,
    /// How many of `BUDGETS` are spent or of no use.
    rounds: usize,
}

struct Slot {
    fingerprint: u64,
    /// When it got that.
    since: Duration,
    /// What was last found for the level that stood here, before it or the rules changed.
    earlier: Option<Known>,
}

#[derive(Default)]
pub(super) struct Verdicts {
    game: Option<Arc<Game>>,
    slots: Vec<Slot>,
    /// By fingerprint, so that an edit that is undone, or that leaves a level alone, costs no search.
    known: FxHashMap<u64, Known>,
    /// With its level's fingerprint, and its round.
    search: Option<(u64, usize, Check)>,
}

fn is_proved(finding: &Finding) -> bool {
    !matches!(finding, Finding::Unknown | Finding::Solved { is_shortest: false, .. })
}

fn solution(finding: &Finding) -> Option<&Vec<Input>> {
    if let Finding::Solved { moves, .. } | Finding::LeadsOut(Some(moves)) = finding { Some(moves) } else { None }
}

impl Verdicts {
    fn follow(&mut self, game: &Arc<Game>, now: Duration) {
        let mut slots: Vec<Slot> = game
            .levels
            .iter()
            .map(|level| Slot { fingerprint: game.fingerprint(level), since: now, earlier: None })
            .collect();
        let places = self.game.replace(game.clone()).map(|old| successors(old.level_keys(), game.level_keys()));
        for (old, place) in self.slots.drain(..).zip(places.unwrap_or_default()) {
            let Some(new) = place.map(|place| &mut slots[place]) else { continue };
            let is_same = old.fingerprint == new.fingerprint;
            let counts = !is_same && (old.earlier.is_none() || now >= old.since + SETTLED);
            let last = self.known.get(&old.fingerprint).filter(|it| counts && it.finding != Finding::Unknown);
            new.since = if is_same { old.since } else { now };
            new.earlier = last.cloned().or(old.earlier);
        }
        if self.known.len() > MOST_REMEMBERED + slots.len() {
            self.known.clear();
        }
        self.slots = slots;
    }

    fn rounds(&self, level: usize) -> usize {
        self.known.get(&self.slots[level].fingerprint).map_or(0, |known| known.rounds)
    }

    fn verdict(&self, level: usize) -> Option<Verdict> {
        let Slot { fingerprint, earlier, .. } = &self.slots[level];
        let known = self.known.get(fingerprint)?;
        let is_news = |earlier: &&Known| match (solution(&earlier.finding), solution(&known.finding)) {
            (Some(old), Some(new)) if is_proved(&earlier.finding) => {
                new.len() < old.len() || new.len() > old.len() && is_proved(&known.finding)
            }
            (Some(old), Some(new)) => new.len() > old.len() && is_proved(&known.finding),
            _ => known.rounds > 0 && earlier.verdict.brief != known.verdict.brief,
        };
        Some(Verdict {
            was: earlier.as_ref().filter(is_news).map(|it| it.verdict.brief.clone()),
            ..known.verdict.clone()
        })
    }

    fn begin(&self, game: &Game, level: usize) -> (u64, usize, Check) {
        let Slot { fingerprint, earlier, .. } = &self.slots[level];
        let found =
            earlier.iter().chain(self.known.get(fingerprint)).filter_map(|known| solution(&known.finding).cloned());
        let written =
            game.solutions.iter().filter(|it| it.level == level).filter_map(|it| Input::parse_all(&it.moves).ok());
        let guesses = found.chain(written).filter(|moves| Input::check_keys(moves, game).is_ok()).collect();
        (*fingerprint, self.rounds(level), Check::with(BUDGETS[self.rounds(level)], guesses))
    }

    /// Works for a moment. Of the levels that have had the least, `first` comes first.
    pub(super) fn solve(&mut self, project: &Project, first: usize) -> Result<Progress, String> {
        let (game, end) = (project.game()?, (project.clock)() + SPELL);
        let mut changed = Vec::new();
        if !self.game.as_ref().is_some_and(|known| Arc::ptr_eq(known, game)) {
            self.follow(game, (project.clock)());
            changed.extend(0..self.slots.len());
        }
        let mut busy_with = None;
        while let Some(level) = self.next(first).filter(|_| (project.clock)() < end || busy_with.is_none()) {
            let (fingerprint, round) = (self.slots[level].fingerprint, self.rounds(level));
            let kept = self.search.take().filter(|search| (search.0, search.1) == (fingerprint, round));
            let (_, _, mut check) = kept.unwrap_or_else(|| self.begin(game, level));
            let mut has_news = false;
            loop {
                has_news |= check.think(game, || game.levels[level].clone(), &project.clock);
                if check.wake_at().is_none() || (project.clock)() >= end {
                    break;
                }
            }
            if has_news {
                self.known.insert(fingerprint, known(&check, game, level, round));
                changed.extend((0..self.slots.len()).filter(|&twin| self.slots[twin].fingerprint == fingerprint));
            }
            (self.search, busy_with) = (check.wake_at().map(|_| (fingerprint, round, check)), Some(level));
        }
        changed.sort_unstable();
        changed.dedup();
        let verdicts = changed.into_iter().map(|level| (level, self.verdict(level))).collect();
        Ok(Progress { verdicts, levels: self.slots.len(), busy_with: self.next(first) })
    }

    fn next(&self, first: usize) -> Option<usize> {
        let is_under_way =
            |level: usize| self.search.as_ref().is_some_and(|search| search.0 == self.slots[level].fingerprint);
        let open = (0..self.slots.len()).filter(|&level| self.rounds(level) < BUDGETS.len());
        open.min_by_key(|&level| (self.rounds(level), level != first, !is_under_way(level)))
    }
}

fn known(check: &Check, game: &Game, level: usize, round: usize) -> Known {
    let finding = check.finding.clone();
    let rounds = if is_proved(&finding) { BUDGETS.len() } else { round + usize::from(check.wake_at().is_none()) };
    let (tone, headline, detail) = check.words_while(rounds < BUDGETS.len(), game, &game.levels[level]);
    let brief = match &finding {
        Finding::Solved { moves, is_shortest: true } => format!("par {}", moves.len()),
        Finding::Solved { moves, .. } => format!("par ≤ {}", moves.len()),
        Finding::Unknown if rounds == BUDGETS.len() => "none found".to_owned(),
        _ => headline.to_lowercase(),
    };
    let moves = solution(&finding).map(|moves| Input::spell(moves));
    Known { finding, verdict: Verdict { tone, headline, brief, detail, moves, was: None }, rounds }
}
