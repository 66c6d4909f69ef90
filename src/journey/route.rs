//! The present place among a game's entries, and the locks on its levels.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::engine::{Engine, Options, Outcome};
use crate::game::{Entry, Game};

/// What the player has done on one level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Standing {
    /// It has been begun, so no lock holds it any more.
    pub(crate) reached: bool,
    pub(crate) solved: bool,
    pub(crate) stars: u8,
}

/// Why a level cannot be chosen yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lock {
    /// The level before it is unsolved.
    Order,
    /// Its section needs so many stars.
    Stars(u32),
}

/// What the player meets at the present place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop<'a> {
    Message(&'a str),
    /// A place in `Game::levels`.
    Level(usize),
    /// A section that needs so many stars.
    Locked(u32),
    End,
}

#[derive(Clone)]
pub(crate) struct Journey {
    game: Arc<Game>,
    /// A place in `Game::entries`, or their number at the end.
    entry: usize,
    /// The level that has been started and not yet won.
    playing: Option<usize>,
    /// By level, for those that have any.
    standings: BTreeMap<usize, Standing>,
    pub(crate) ignores_locks: bool,
}

impl Journey {
    /// At the first entry, with nothing solved.
    pub(crate) fn new(game: &Arc<Game>) -> Self {
        Self { game: Arc::clone(game), entry: 0, playing: None, standings: BTreeMap::new(), ignores_locks: false }
    }

    pub(crate) fn here(&self) -> Stop<'_> {
        let section = self.game.sections.iter().rposition(|section| section.first_entry <= self.entry);
        let is_reached =
            self.standings.iter().any(|(&level, it)| it.reached && self.game.levels[level].section == section);
        match (self.game.entries.get(self.entry), self.stars_wanted(section).filter(|_| !is_reached)) {
            (None, _) => Stop::End,
            (_, Some(stars)) => Stop::Locked(stars),
            (Some(Entry::Message(words)), None) => Stop::Message(words),
            (Some(&Entry::Level(level)), None) => Stop::Level(level),
        }
    }

    /// Passes a message.
    pub(crate) fn advance(&mut self) {
        self.go_to((self.entry + 1).min(self.game.entries.len()));
    }

    /// The present place as a save holds it: the next level, or their number if none is left, and how many messages
    /// come first. `None` at the end.
    pub(crate) fn place(&self) -> Option<(usize, usize)> {
        let rest = Some(&self.game.entries[self.entry..]).filter(|rest| !rest.is_empty())?;
        let messages = rest.iter().take_while(|entry| matches!(entry, Entry::Message(_))).count();
        Some((
            if let Some(&Entry::Level(level)) = rest.get(messages) { level } else { self.game.levels.len() },
            messages,
        ))
    }

    /// Goes to a `place`, or as near as today's script allows. `(0, usize::MAX)` is the beginning.
    pub(crate) fn go_to_place(&mut self, level: usize, messages: usize) {
        let entries = &self.game.entries;
        let entry = entries.iter().position(|entry| *entry == Entry::Level(level)).unwrap_or(entries.len());
        let before = entries[..entry].iter().rev().take_while(|entry| matches!(entry, Entry::Message(_)));
        self.go_to(entry - before.take(messages).count());
    }

    fn go_to(&mut self, entry: usize) {
        let is_left_out =
            |entry: &&Entry| matches!(entry, &&Entry::Level(it) if self.game.levels[it].left_out().is_some());
        (self.entry, self.playing) = (entry + self.game.entries[entry..].iter().take_while(is_left_out).count(), None);
    }

    /// Goes to a level, locked or not, and sets it up as drawn. `Engine::start` comes next.
    pub(crate) fn start(&mut self, level: usize, seed: &str, options: Options) -> Engine {
        self.enter(level);
        Engine::new(&self.game, &self.game.levels[level], seed, options)
    }

    /// Like `start`, for a caller that has the level's engine already.
    pub(crate) fn enter(&mut self, level: usize) {
        self.go_to_place(level, 0);
        self.playing = Some(level);
        self.improve(level, Standing { reached: true, ..Standing::default() });
    }

    /// Takes in how a turn of the started level has ended. A win solves it and passes, once, to the next entry.
    #[inline]
    pub(crate) fn follow(&mut self, engine: &Engine) -> Outcome {
        let outcome = engine.outcome();
        match (outcome, self.playing) {
            (Outcome::Won, Some(level)) => {
                self.improve(level, Standing { solved: true, ..Standing::default() });
                self.advance();
            }
            (Outcome::Won, None) | (Outcome::On | Outcome::Lost, _) => {}
        }
        outcome
    }

    pub(crate) fn standing(&self, level: usize) -> Standing {
        self.standings.get(&level).copied().unwrap_or_default()
    }

    /// Adds what a save or a rating says of a level. Nothing is ever taken away.
    pub(crate) fn improve(&mut self, level: usize, Standing { reached, solved, stars }: Standing) {
        let old = self.standings.entry(level).or_default();
        *old = Standing { reached: old.reached || reached, solved: old.solved || solved, stars: old.stars.max(stars) };
    }

    /// How many levels are solved, and the stars won.
    pub(crate) fn totals(&self) -> (usize, u32) {
        let all = self.standings.values();
        (all.clone().filter(|it| it.solved).count(), all.map(|it| u32::from(it.stars)).sum())
    }

    pub(crate) fn lock(&self, level: usize) -> Option<Lock> {
        let (section, standing) = (self.game.levels[level].section, self.standing(level));
        if standing.reached || standing.solved || self.ignores_locks {
            return None;
        }
        if let Some(stars) = self.stars_wanted(section) {
            return Some(Lock::Stars(stars));
        }
        let before = (0..level).rfind(|&before| self.game.levels[before].left_out().is_none())?;
        let is_bought =
            self.game.levels[before].section != section && section.is_some_and(|at| self.game.sections[at].unlock > 0);
        (!is_bought && !self.standing(before).solved).then_some(Lock::Order)
    }

    /// The stars that a section asks for, if the player has fewer.
    fn stars_wanted(&self, section: Option<usize>) -> Option<u32> {
        Some(self.game.sections[section?].unlock)
            .filter(|&stars| !self.ignores_locks && stars > 0 && self.totals().1 < stars)
    }
}
