//! One game's progress while it is played. It writes only what was played here, and loses nothing that another copy wrote.

use std::io;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use super::identity::{self, Likeness};
use super::merge::{self, fitted, merge};
use super::storage::Storage;
use super::{edits, replays, saves};
use crate::game::Game;
use crate::journey::World;
use crate::play::event::Opened;
use crate::play::session::check_replay;
use crate::stored::{Attempt, Backup, Carried, Entered, Place, Record, Replay, Save, Unreadable, parse_save};

pub(crate) struct Progress {
    storage: Rc<dyn Storage>,
    game: Arc<Game>,
    /// The save's name, without folder or extension.
    id: String,
    blank: Save,
    save: Save,
    /// The stored save as it was last seen, from which each side's changes are told.
    base: Save,
    /// Whether anything has been played here, and whether some of that has yet to be written.
    has_played: bool,
    is_unwritten: bool,
    /// Each with its name.
    unwritten_replays: Vec<(String, Replay)>,
    /// For a level that is only being tried out.
    pub(crate) is_discarded: bool,
    /// For the caller to empty.
    pub(crate) warnings: Vec<String>,
}

/// The best recorded win of each level that has one, with the level's place in `Game::levels`.
pub(crate) fn best_replays(storage: &(impl Storage + Clone + 'static), opened: &Opened) -> Vec<(usize, Replay)> {
    let progress = Progress::open(Rc::new(storage.clone()), opened);
    (0..opened.game.levels.len()).filter_map(|level| Some((level, progress.best_replay(level)?))).collect()
}

impl Progress {
    pub(crate) fn open(storage: Rc<dyn Storage>, opened: &Opened) -> Self {
        let (game, blank) = (opened.game.clone(), identity::blank_save(opened, &*storage));
        let (mut id, mut others, mut warnings) = (identity::own_id(&blank), Vec::new(), Vec::new());
        let mut newer = Vec::new();
        for (name, save) in saves::all(&*storage) {
            match save {
                Ok(save) => others.push((name, save)),
                Err(_) if !name.starts_with(&identity::family(&blank)) => {}
                Err(Unreadable::Newer) => newer.push(name),
                // If it cannot be moved now, the first write tries again and says why not.
                Err(_) => {
                    _ = storage.lock().and_then(|_lock| saves::read_or_set_aside(&*storage, &name, &mut warnings))
                }
            }
        }
        // The newer pzl still needs its save where it left it.
        while newer.contains(&id) {
            id.push_str("-2");
        }
        let own = others.iter().position(|(name, _)| *name == id).map(|place| others.swap_remove(place));
        if let Some(name) = newer.first().filter(|_| own.is_none()) {
            let place = storage.place(&saves::file(name));
            warnings.push(format!("The saved progress comes from a newer pzl. It is left as it is, in {place}"));
        }
        let base = own.as_ref().map_or_else(|| blank.clone(), |(_, own)| fitted(own, &game, &blank));
        let mut save = base.clone();
        for (name, source) in identity::sources(&game, &blank, own.as_ref(), &others, &*storage) {
            merge(&mut save, &fitted(&edits::with_drawings(source, &game, &blank, &*storage), &game, &blank), &blank);
            save.copied.insert(name.clone(), source.played);
        }
        let (has_played, is_unwritten, is_discarded, unwritten_replays) = (false, false, false, Vec::new());
        Self {
            storage,
            game,
            id,
            blank,
            save,
            base,
            has_played,
            is_unwritten,
            unwritten_replays,
            is_discarded,
            warnings,
        }
    }

    /// Takes in what other copies have written.
    pub(crate) fn refresh(&mut self) {
        if let Some(Ok(stored)) = self.storage.read(&saves::file(&self.id)).ok().flatten().map(|it| parse_save(&it)) {
            self.take_in(&stored);
        }
    }

    fn take_in(&mut self, stored: &Save) {
        let theirs = fitted(stored, &self.game, &self.blank);
        merge(&mut self.save, &theirs, &self.base);
        self.base = theirs;
    }

    /// Whether `write` has anything to do, as it still has after it has failed.
    pub(crate) fn is_unwritten(&self) -> bool {
        !self.is_discarded && (self.is_unwritten || !self.unwritten_replays.is_empty())
    }

    pub(crate) fn write(&mut self, date: Duration) {
        if self.is_unwritten()
            && let Err(error) = self.storage.lock().and_then(|_lock| self.write_under_lock(date))
        {
            let place = self.storage.place(&saves::file(&self.id));
            self.warnings.push(format!("Cannot save progress in {place}: {error}"));
        }
    }

    /// The save goes first, since it matters most. Old replays give way to either.
    fn write_under_lock(&mut self, date: Duration) -> io::Result<()> {
        if let Some(stored) = saves::read_or_set_aside(&*self.storage, &self.id, &mut self.warnings)? {
            self.take_in(&stored);
        }
        for (key, level) in self.blank.levels.iter().zip(&self.game.levels) {
            if let Some(record) = self.save.records.get_mut(key) {
                record.drawing.get_or_insert_with(|| edits::drawing(&self.game, level));
            }
        }
        self.stamp(date);
        let (storage, id, save) = (&*self.storage, &self.id, &self.save);
        let write = |file: &str, bytes: &[u8]| match storage.write(file, bytes) {
            Err(error) if matches!(error.kind(), io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded) => {
                replays::prune(storage, id, save, 0).and_then(|()| storage.write(file, bytes))
            }
            result => result,
        };
        write(&saves::file(id), &save.to_bytes())?;
        (self.base, self.is_unwritten) = (save.clone(), false);
        let has_replays = !self.unwritten_replays.is_empty();
        while let Some((name, replay)) = self.unwritten_replays.last() {
            replays::file(name).map_or(Ok(()), |file| write(&file, &replay.to_bytes()))?;
            self.unwritten_replays.pop();
        }
        if has_replays { replays::prune(storage, id, save, replays::LATEST_KEPT) } else { Ok(()) }
    }

    /// The time, made later than every other in the save, whatever the clock has done.
    pub(crate) fn stamp(&mut self, date: Duration) -> u64 {
        self.save.played = (date.as_millis() as u64).max(self.save.played.saturating_add(1));
        self.save.played
    }

    pub(crate) fn keys(&self) -> &[String] {
        &self.blank.levels
    }

    /// A fingerprint of all that decides how a level plays.
    pub(crate) fn rules(&self, level: usize) -> String {
        format!("{:016x}", self.game.fingerprint(&self.game.levels[level]))
    }

    /// Likewise, with all that the level reads of a world that it is entered with.
    pub(crate) fn rules_in(&self, level: usize, world: &World) -> String {
        let bearing = world.bearing_on(&self.game, level).map(|bearing| format!("-{bearing:016x}"));
        self.rules(level) + &bearing.unwrap_or_default()
    }

    /// The level's par, if it has been proved under today's rules, and for this world.
    pub(crate) fn par(&self, level: usize, world: &World) -> Option<u32> {
        self.record(level).par.as_ref().filter(|par| par.rules == self.rules_in(level, world)).map(|par| par.moves)
    }

    /// The world with which play last entered a level, or else that of a new game.
    pub(crate) fn entered(&self, level: usize) -> World {
        self.record(level).entered.as_ref().map_or_else(|| World::new(&self.game), |entered| entered.world.clone())
    }

    pub(crate) fn set_entered(&mut self, level: usize, world: &World, date: Duration) {
        if self.entered(level) != *world {
            let entered = Some(Entered { time: self.stamp(date), world: world.clone() });
            self.improve(level, Record { entered, ..Record::default() });
        }
    }

    pub(crate) fn record(&self, level: usize) -> &Record {
        self.save.records.get(&self.keys()[level]).unwrap_or(Record::NONE)
    }

    /// Whatever is learnt of a level is written only once something has been played.
    pub(crate) fn improve(&mut self, level: usize, record: Record) {
        self.save.records.entry(self.blank.levels[level].clone()).or_default().merge(record);
        self.is_unwritten |= self.has_played;
    }

    /// All that have been left unfinished, the latest first.
    pub(crate) fn attempts(&self, level: usize) -> Vec<&Attempt> {
        let mut attempts: Vec<&Attempt> = self.save.attempts.get(&self.keys()[level]).into_iter().flatten().collect();
        attempts.sort_by_cached_key(|attempt| u64::MAX - attempt.played);
        attempts
    }

    /// Those of them that are later than the level's last win.
    pub(crate) fn open_attempts(&self, level: usize) -> impl Iterator<Item = &Attempt> {
        self.attempts(level).into_iter().filter(move |attempt| attempt.played > self.record(level).won)
    }

    /// Puts what has come of an attempt in its place. Nothing comes of one that was won.
    pub(crate) fn replace_attempt(&mut self, level: usize, old: Option<&Attempt>, new: Option<&Attempt>) {
        let key = &self.blank.levels[level];
        old.into_iter().for_each(|old| merge::remove(&mut self.save, key, old));
        new.into_iter().for_each(|new| merge::add(&mut self.save, key, new));
        (self.has_played, self.is_unwritten) = (true, true);
    }

    /// How many levels are solved, and the stars won.
    pub(crate) fn totals(&self) -> (usize, u32) {
        saves::totals(&self.save)
    }

    pub(crate) fn has_solved_section(&self, name: &str) -> bool {
        self.save.sections.has(name)
    }

    pub(crate) fn solve_section(&mut self, name: &str, date: Duration) {
        if !self.has_solved_section(name) {
            let time = self.stamp(date);
            self.save.sections.solved.insert(name.to_owned(), time);
            (self.has_played, self.is_unwritten) = (true, true);
        }
    }

    /// It is written only once something has been played.
    pub(crate) fn clear_sections(&mut self, date: Duration) {
        self.save.sections.cleared = self.stamp(date);
        self.is_unwritten |= self.has_played;
    }

    /// Where `continue` leads.
    pub(crate) fn place(&self) -> Option<Place> {
        self.save.place
    }

    #[cfg(test)]
    pub(crate) fn placed(&self) -> u64 {
        self.save.placed
    }

    pub(crate) fn carried(&self) -> &Carried {
        &self.save.carried
    }

    /// Moves `place`, unless play has been elsewhere since `time`. Without a time, play has only passed a message.
    /// With no place, the game is finished.
    pub(crate) fn set_place(&mut self, place: Option<Place>, carried: Carried, time: Option<u64>) {
        if time.is_none_or(|time| time >= self.save.placed) {
            (self.save.place, self.save.placed) = (place, time.unwrap_or(self.save.placed));
            self.save.carried = carried;
            self.is_unwritten |= self.has_played || place.is_none();
        }
    }

    /// Returns the file's name, as a `Best` holds it.
    pub(crate) fn add_replay(&mut self, replay: Replay, time: u64) -> String {
        let name = replays::name(&self.id, replay.level, time);
        self.unwritten_replays.push((name.clone(), replay));
        name
    }

    fn replay(&self, name: &str) -> Option<Replay> {
        let unwritten = self.unwritten_replays.iter().find(|(known, _)| known == name);
        unwritten.map(|(_, replay)| replay.clone()).or_else(|| replays::read(&*self.storage, name))
    }

    /// The `Best::era` of a new win: the next, if the best so far was under other rules and wins no more.
    pub(crate) fn era(&self, level: usize) -> u32 {
        let Some(best) = &self.record(level).best else { return 0 };
        let fails = || self.replay(&best.replay).is_some_and(|replay| check_replay(&self.game, &replay).is_err());
        best.era.saturating_add((!best.rules.starts_with(&self.rules(level)) && fails()).into())
    }

    /// The best win. If that is missing or no longer wins, the shortest other that does.
    pub(crate) fn best_replay(&self, level: usize) -> Option<Replay> {
        let wins = |replay: &Replay| replay.level_key == self.keys()[level] && check_replay(&self.game, replay).is_ok();
        let best = self.replay(&self.record(level).best.as_ref()?.replay);
        if best.as_ref().is_some_and(wins) {
            return best;
        }
        let stored = replays::own(&*self.storage, &self.id).into_iter().map(|(_, name)| name);
        let names = stored.chain(self.unwritten_replays.iter().map(|(name, _)| name.clone()));
        names.filter_map(|name| self.replay(&name)).filter(wins).min_by_key(|replay| replay.moves.0.len()).or(best)
    }

    pub(crate) fn backup(&self) -> Vec<u8> {
        let names = self.save.records.values().filter_map(|record| Some(record.best.as_ref()?.replay.clone()));
        let replays = names.filter_map(|name| self.replay(&name).map(|replay| (name, replay))).collect();
        Backup { save: self.save.clone(), replays }.into_bytes()
    }

    /// Adds a backup's progress to this. The error is a sentence for the player.
    pub(crate) fn restore(&mut self, bytes: &[u8]) -> Result<(), String> {
        let Backup { save, replays } = Backup::parse(bytes).map_err(|why| format!("That file of progress {why}."))?;
        if !Likeness::of(&self.blank, &save).is_plausible() {
            return Err(format!("That is progress in another game, \"{}\".", save.title));
        }
        merge(&mut self.save, &fitted(&save, &self.game, &self.blank), &self.blank);
        let missing: Vec<_> = replays.into_iter().filter(|(name, _)| self.replay(name).is_none()).collect();
        self.unwritten_replays.extend(missing);
        (self.has_played, self.is_unwritten) = (true, true);
        Ok(())
    }
}
