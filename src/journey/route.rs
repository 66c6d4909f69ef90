//! The present place among a game's entries, and the locks on its levels.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::world::World;
use crate::engine::{Engine, Outcome};
use crate::game::{Entry, Game, PieceId, SectionLock, fill_counters};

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
    /// `level_select_lock` bars its section, and hides the section's name.
    Section,
    /// Play has yet to come to it.
    Unreached,
}

/// What the player meets at the present place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop<'a> {
    Message(&'a str),
    /// A place in `Game::levels`.
    Level(usize),
    /// A section that needs so many stars.
    Locked(u32),
    /// A `goto` line. `startlevel` plays, and `advance` follows it. They may make a ring.
    Goto {
        line: u32,
    },
    /// Nothing comes next, but some section is unsolved.
    Menu,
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
    /// By name, so sections that share one are solved together.
    solved_sections: BTreeSet<String>,
    is_at_menu: bool,
    pub(crate) ignores_locks: bool,
    /// What the next level will be entered with.
    pub(crate) world: World,
}

impl Journey {
    /// At the first entry, with nothing solved.
    pub(crate) fn new(game: &Arc<Game>) -> Self {
        Self {
            game: Arc::clone(game),
            entry: 0,
            playing: None,
            standings: BTreeMap::new(),
            solved_sections: BTreeSet::new(),
            is_at_menu: false,
            ignores_locks: false,
            world: World::new(game),
        }
    }

    pub(crate) fn here(&self) -> Stop<'_> {
        let section = self.game.section_of(self.entry);
        let is_reached =
            || self.standings.iter().any(|(&level, it)| it.reached && self.game.levels[level].section == section);
        match (self.game.entries.get(self.entry), self.stars_wanted(section).filter(|_| !is_reached())) {
            _ if self.is_at_menu => Stop::Menu,
            (None, _) => Stop::End,
            (_, Some(stars)) => Stop::Locked(stars),
            (Some(Entry::Message(words)), None) => Stop::Message(words),
            (Some(&Entry::Level(level)), None) => Stop::Level(level),
            (Some(&Entry::Goto { line, .. }), None) => Stop::Goto { line },
        }
    }

    /// The words of a message between levels, with the values of lasting counters.
    pub(crate) fn filled(&self, words: &str) -> String {
        let value =
            |name: &str| self.world.values(&self.game).find(|(id, _)| self.game.counters[id.index()].name == name);
        fill_counters(words, |name| Some(value(name)?.1))
    }

    /// The music of the present place.
    pub(crate) fn piece(&self) -> PieceId {
        self.world.piece(&self.game, self.entry)
    }

    /// Passes the present entry. The last of a section, and a `goto` line, solve it.
    pub(crate) fn advance(&mut self) {
        let game = Arc::clone(&self.game);
        let Some(entry) = game.entries.get(self.entry) else { return };
        let (section, next) = (game.section_of(self.entry), self.entry + 1);
        let is_last = next == game.entries.len();
        if !is_last && game.section_of(next) == section && !matches!(entry, Entry::Goto { .. }) {
            return self.go_to(next);
        }
        section.inspect(|&section| self.solve_section(&game.sections[section].name));
        let is_done = self.sections().all(|(_, is_solved)| is_solved);
        let ending = game.sections.iter().position(|section| section.is_ending());
        match (entry, ending) {
            (&Entry::Goto { section, .. }, _) => self.go_to_section(section),
            _ if is_last && (is_done || !game.dialect.solves_sections) => self.go_to(next),
            (_, Some(ending)) if is_done => self.go_to_section(ending),
            _ if is_last || game.section_of(next).is_some_and(|next| game.sections[next].is_ending()) => {
                (self.is_at_menu, self.playing) = (true, None);
            }
            _ => self.go_to(next),
        }
    }

    /// A place in `Game::sections`, locked or not.
    pub(crate) fn go_to_section(&mut self, section: usize) {
        self.go_to(self.game.sections[section].first_entry);
    }

    pub(crate) fn solve_section(&mut self, name: &str) {
        if self.game.sections.iter().any(|section| section.name == name && !section.is_ending()) {
            self.solved_sections.insert(name.into());
        }
    }

    pub(crate) fn solved_sections(&self) -> &BTreeSet<String> {
        &self.solved_sections
    }

    /// Each but the ending: its place in `Game::sections`, and whether it is solved.
    pub(crate) fn sections(&self) -> impl Iterator<Item = (usize, bool)> {
        let counted = self.game.sections.iter().enumerate().filter(|(_, section)| !section.is_ending());
        counted.map(|(place, section)| (place, self.solved_sections.contains(&section.name)))
    }

    /// Whether `level_select_lock` bars a section.
    pub(crate) fn is_barred(&self, section: usize) -> bool {
        let Some(lock) = self.game.prelude.section_lock.filter(|_| !self.ignores_locks) else { return false };
        let solved = || self.sections().enumerate().filter(|(_, (_, is_solved))| *is_solved);
        let is_barred = |number: usize| match lock {
            SectionLock::Ahead(ahead) => number as f64 > solved().last().map_or(-1.0, |(last, _)| last as f64) + ahead,
            SectionLock::Rollover(spare) => number as f64 >= spare + solved().count() as f64,
        };
        !is_barred(0) && self.sections().position(|(place, _)| place == section).is_some_and(is_barred)
    }

    /// The present place as a save holds it: the next level, or their number if none is left, and how many other
    /// entries come first. `None` at the end.
    pub(crate) fn place(&self) -> Option<(usize, usize)> {
        let rest = Some(&self.game.entries[self.entry..]).filter(|rest| !rest.is_empty())?;
        let messages = rest.iter().take_while(|entry| !matches!(entry, Entry::Level(_))).count();
        Some((
            if let Some(&Entry::Level(level)) = rest.get(messages) { level } else { self.game.levels.len() },
            messages,
        ))
    }

    /// Goes to a `place`, or as near as today's script allows. `(0, usize::MAX)` is the beginning.
    pub(crate) fn go_to_place(&mut self, level: usize, messages: usize) {
        let entries = &self.game.entries;
        let entry = self.game.entry_of(level).unwrap_or(entries.len());
        let before = entries[..entry].iter().rev().take_while(|entry| !matches!(entry, Entry::Level(_)));
        self.go_to(entry - before.take(messages).count());
    }

    /// A place in `Game::entries`, or their number.
    pub(crate) fn go_to(&mut self, entry: usize) {
        self.is_at_menu = false;
        let is_left_out =
            |entry: &&Entry| matches!(entry, &&Entry::Level(it) if self.game.levels[it].left_out().is_some());
        (self.entry, self.playing) = (entry + self.game.entries[entry..].iter().take_while(is_left_out).count(), None);
    }

    /// Goes to a level, locked or not, for the caller to play.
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
            (Outcome::Won, None) | (Outcome::On | Outcome::Lost | Outcome::Left(_), _) => {}
        }
        outcome
    }

    /// In place of `follow`, for a win that returns by a link: it solves the level and passes nothing.
    pub(crate) fn win_linked_level(&mut self) {
        if let Some(level) = self.playing.take() {
            self.improve(level, Standing { solved: true, ..Standing::default() });
        }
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
        if section.is_some_and(|section| self.is_barred(section)) {
            return Some(Lock::Section);
        }
        if standing.reached || standing.solved || self.ignores_locks {
            return None;
        }
        if let Some(stars) = self.stars_wanted(section) {
            return Some(Lock::Stars(stars));
        }
        let before = (0..level).rfind(|&before| self.game.levels[before].left_out().is_none())?;
        let by_sections = self.game.dialect.solves_sections;
        let is_ending = section.is_some_and(|at| self.game.sections[at].is_ending());
        if is_ending || by_sections && !self.game.prelude.level_select {
            return Some(Lock::Unreached);
        }
        let is_open = self.game.levels[before].section != section
            && section.is_some_and(|at| by_sections || self.game.sections[at].unlock > 0);
        (!is_open && !self.standing(before).solved).then_some(Lock::Order)
    }

    /// The stars that a section asks for, if the player has fewer.
    fn stars_wanted(&self, section: Option<usize>) -> Option<u32> {
        Some(self.game.sections[section?].unlock)
            .filter(|&stars| !self.ignores_locks && self.game.extras.stars && stars > 0 && self.totals().1 < stars)
    }
}
