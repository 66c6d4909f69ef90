//! Finds a game's save, keeps it in step with the script, and writes it without losing what another copy wrote.

use std::collections::BTreeSet;
use std::io;

use super::identity::{self, fingerprint};
use super::rating::MOST_STARS;
use super::shell::Shell;
use super::{Opened, Storage};
use crate::game::{Entry, Game};
use crate::stored::{Attempt, Place, Record, Replay, Save, Unreadable};

const SAVES: &str = "saves";
const REPLAYS: &str = "replays";

/// Why a level cannot be chosen yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lock {
    /// The level before it is unsolved.
    Order,
    /// Its section needs so many stars.
    Stars(u32),
}

pub(super) struct Progress {
    /// The save's name, without folder or extension.
    id: String,
    save: Save,
    /// The levels whose attempts have changed here since the last write.
    touched: BTreeSet<String>,
}

/// Each save's name, and what it holds.
fn saves(storage: &dyn Storage) -> Vec<(String, Result<Save, Unreadable>)> {
    let read = |file: String| {
        let id = file.strip_prefix(SAVES)?.strip_prefix('/')?.strip_suffix(".json")?.to_owned();
        Some((id, Save::parse(&storage.read(&file).ok()??)))
    };
    storage.list(SAVES).unwrap_or_default().into_iter().filter_map(read).collect()
}

/// The saves that can be read, the latest first.
pub(super) fn recent(storage: &dyn Storage) -> Vec<Save> {
    let mut saves: Vec<Save> = saves(storage).into_iter().filter_map(|(_, save)| save.ok()).collect();
    saves.sort_by_key(|save| std::cmp::Reverse(save.played));
    saves
}

/// The best recorded win of each level that has one, with the level's place in `Game::levels`.
pub(crate) fn best_replays(storage: &dyn Storage, opened: &Opened) -> Vec<(usize, Replay)> {
    let progress = Progress::find(saves(storage), opened);
    (0..opened.game.levels.len()).filter_map(|level| Some((level, progress.best_replay(storage, level)?))).collect()
}

fn save_file(id: &str) -> String {
    format!("{SAVES}/{id}.json")
}

/// Reads a save. One that cannot be used is moved out of the way, with a warning. Needs the lock.
fn read_or_set_aside(shell: &mut Shell, file: &str) -> io::Result<Option<Save>> {
    let fault = match shell.storage.read(file)?.map(|bytes| Save::parse(&bytes)).transpose() {
        Ok(save) => return Ok(save),
        Err(fault) => fault,
    };
    let taken = shell.storage.list(SAVES)?;
    let aside = (1..).map(|number| format!("{file}.kept-{number}")).find(|name| !taken.contains(name));
    let aside = aside.unwrap_or_default();
    shell.storage.rename(file, &aside)?;
    shell.warn(format!("The saved progress {fault}. It is kept aside as {}", shell.storage.place(&aside)));
    Ok(None)
}

impl Progress {
    pub(super) fn open(shell: &mut Shell, opened: &Opened) -> Self {
        let saves = saves(&*shell.storage);
        let unusable: Vec<String> = saves.iter().filter(|(_, save)| save.is_err()).map(|(id, _)| id.clone()).collect();
        let progress = Self::find(saves, opened);
        let family = family(&progress.save);
        for file in unusable.iter().filter(|id| id.starts_with(&family)).map(|id| save_file(id)) {
            if let Err(error) = shell.storage.lock().and_then(|_lock| read_or_set_aside(shell, &file)) {
                shell.warn(format!("Cannot use or move the save {}: {error}", shell.storage.place(&file)));
            }
        }
        progress
    }

    fn find(saves: Vec<(String, Result<Save, Unreadable>)>, opened: &Opened) -> Self {
        let blank = identity::blank_save(opened);
        let rated = saves.into_iter().filter_map(|(id, save)| {
            let save = save.ok()?;
            Some((identity::likeness(&blank, &save)?, id, save))
        });
        let found = rated.max_by(|a, b| a.0.cmp(&b.0));
        let id = format!("{}{:08x}", family(&blank), fingerprint(&blank.levels) >> 32);
        let mut progress = Self { id, save: blank, touched: BTreeSet::new() };
        if let Some((_, id, old)) = found {
            progress.id = id;
            progress.inherit(old);
        }
        progress
    }

    /// An edited level stays solved and keeps its stars, but its best figures were for another puzzle.
    fn inherit(&mut self, mut old: Save) {
        let successors = identity::successors(&old.levels, &self.save.levels);
        for (old_key, successor) in old.levels.iter().zip(&successors) {
            let Some(key) = successor.map(|level| &self.save.levels[level]) else { continue };
            if let Some(&Record { reached, solved, stars, .. }) = old.records.get(old_key) {
                old.records.entry(key.clone()).or_default().merge(Record {
                    reached,
                    solved,
                    stars,
                    ..Record::default()
                });
            }
            if let Some(attempt) = old.attempts.remove(old_key) {
                self.save.attempts.insert(key.clone(), attempt);
                self.touched.extend((key != old_key).then(|| key.clone()));
            }
        }
        self.save.records = old.records;
        self.save.place = old.place.map(|place| {
            let after_the_last = successors.iter().flatten().max().map_or(0, |last| last + 1);
            let level = successors.iter().skip(place.level).flatten().next().copied();
            Place { level: level.unwrap_or(after_the_last), ..place }
        });
    }

    pub(super) fn write(&mut self, shell: &mut Shell) {
        let file = save_file(&self.id);
        if let Err(error) = self.merge_and_write(shell, &file) {
            shell.warn(format!("Cannot save progress in {}: {error}", shell.storage.place(&file)));
        }
    }

    fn merge_and_write(&mut self, shell: &mut Shell, file: &str) -> io::Result<()> {
        let _lock = shell.storage.lock()?;
        if let Some(stored) = read_or_set_aside(shell, file)? {
            for (key, mut record) in stored.records {
                let ours = self.save.records.entry(key).or_default();
                record.merge(std::mem::take(ours));
                *ours = record;
            }
            let Self { save, touched, .. } = self;
            save.attempts.retain(|key, _| touched.contains(key));
            let theirs = stored.attempts.into_iter();
            save.attempts.extend(theirs.filter(|(key, _)| !touched.contains(key) && save.levels.contains(key)));
        }
        self.save.played = shell.date().as_secs();
        shell.storage.write(file, &self.save.to_bytes())?;
        self.touched.clear();
        Ok(())
    }

    pub(super) fn rules(&self) -> &str {
        &self.save.rules
    }

    pub(super) fn keys(&self) -> &[String] {
        &self.save.levels
    }

    pub(super) fn record(&self, level: usize) -> Record {
        self.save.records.get(&self.save.levels[level]).cloned().unwrap_or_default()
    }

    pub(super) fn improve(&mut self, level: usize, record: Record) {
        self.save.records.entry(self.save.levels[level].clone()).or_default().merge(record);
    }

    pub(super) fn attempt(&self, level: usize) -> Option<&Attempt> {
        self.save.attempts.get(&self.save.levels[level])
    }

    pub(super) fn set_attempt(&mut self, level: usize, attempt: Option<Attempt>) {
        let key = self.save.levels[level].clone();
        self.touched.insert(key.clone());
        match attempt {
            Some(attempt) => self.save.attempts.insert(key, attempt),
            None => self.save.attempts.remove(&key),
        };
    }

    /// How many levels are solved, and the stars won.
    pub(super) fn totals(&self) -> (usize, u32) {
        totals(&self.save)
    }

    /// The entry that `continue` leads to.
    pub(super) fn entry(&self, game: &Game) -> Option<usize> {
        let place = self.save.place?;
        let level = entry_of(game, place.level);
        let messages = game.entries[..level].iter().rev().take_while(|entry| matches!(entry, Entry::Message(_)));
        Some(level - messages.count().min(place.messages)).filter(|&entry| entry < game.entries.len())
    }

    /// An entry past the last means that the game is finished.
    pub(super) fn set_entry(&mut self, game: &Game, entry: usize) {
        let rest = game.entries.get(entry..).filter(|rest| !rest.is_empty());
        self.save.place = rest.map(|rest| {
            let messages = rest.iter().take_while(|entry| matches!(entry, Entry::Message(_))).count();
            let level = if let Some(&Entry::Level(level)) = rest.get(messages) { level } else { game.levels.len() };
            Place { level, messages }
        });
    }

    /// The stars that a section asks for, if the player has fewer.
    pub(super) fn stars_wanted(&self, game: &Game, section: usize) -> Option<u32> {
        Some(game.sections[section].unlock).filter(|&unlock| unlock > 0 && self.totals().1 < unlock)
    }

    pub(super) fn lock(&self, game: &Game, level: usize) -> Option<Lock> {
        let (section, record) = (game.levels[level].section, self.record(level));
        if record.reached || record.solved {
            return None;
        }
        if let Some(stars) = section.and_then(|section| self.stars_wanted(game, section)) {
            return Some(Lock::Stars(stars));
        }
        let before = level.checked_sub(1)?;
        let is_bought =
            game.levels[before].section != section && section.is_some_and(|at| game.sections[at].unlock > 0);
        (!is_bought && !self.record(before).solved).then_some(Lock::Order)
    }

    /// Returns the file's name, as a `Best` holds it.
    pub(super) fn write_replay(&self, shell: &mut Shell, replay: &Replay) -> String {
        let name = format!("{}-level-{}-{}.json", self.id, replay.level, shell.date().as_millis());
        let file = replay_file(&name);
        if let Err(error) = shell.storage.write(&file, &replay.to_bytes()) {
            shell.warn(format!("Cannot record the win in {}: {error}", shell.storage.place(REPLAYS)));
        }
        name
    }

    pub(super) fn best_replay(&self, storage: &dyn Storage, level: usize) -> Option<Replay> {
        let is_plain = |name: &String| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '.');
        let name = Some(self.record(level).best?.replay).filter(is_plain)?;
        Replay::parse(&storage.read(&replay_file(&name)).ok()??).ok()
    }
}

fn replay_file(name: &str) -> String {
    format!("{REPLAYS}/{name}")
}

pub(super) fn totals(save: &Save) -> (usize, u32) {
    let records = || save.levels.iter().filter_map(|key| save.records.get(key));
    (
        records().filter(|record| record.solved).count(),
        records().map(|record| u32::from(record.stars.min(MOST_STARS))).sum(),
    )
}

/// The start of the name of a game's save, by which one that cannot be read is still known to be the game's.
fn family(save: &Save) -> String {
    format!("{:08x}-", fingerprint([&save.title, &save.author]) >> 32)
}

/// A level's place in `Game::entries`, or their number if there is no such level.
pub(super) fn entry_of(game: &Game, level: usize) -> usize {
    game.entries.iter().position(|entry| *entry == Entry::Level(level)).unwrap_or(game.entries.len())
}
