//! Brings a save into step with today's script, and joins two saves without losing anything of either.

use super::edits;
use crate::game::Game;
use crate::stored::{Attempt, Place, Record, Save};

/// The progress in `old`, as a save of the game that `blank` is for.
pub(super) fn fitted(old: &Save, game: &Game, blank: &Save) -> Save {
    let Save { played, placed, records, attempts, copied, sections, carried, .. } = old.clone();
    let mut save = Save { played, placed, records, attempts, copied, sections, carried, ..blank.clone() };
    let edited = edits::edited(old, game, &blank.levels);
    for &(old_key, level) in &edited {
        // Its best figures were for another puzzle.
        let Record { reached, solved, stars, won, entered, .. } = old.records[old_key].clone();
        let record = Record { reached, solved, stars, won, entered, ..Record::default() };
        save.records.entry(blank.levels[level].clone()).or_default().merge(record);
        old.attempts.get(old_key).into_iter().flatten().for_each(|it| add(&mut save, &blank.levels[level], it));
    }
    let successors = edits::successors(&old.levels, &blank.levels);
    let is_kept = |(key, successor): (&String, &Option<usize>)| successor.is_some_and(|at| blank.levels[at] == *key);
    save.place = if old.levels == blank.levels {
        old.place
    } else if !edited.is_empty() || old.levels.iter().zip(&successors).any(is_kept) {
        let after_the_last = successors.iter().flatten().max().map_or(0, |last| last + 1);
        let level = |place: Place| successors.iter().skip(place.level).flatten().next().copied();
        old.place.map(|place| Place { level: level(place).unwrap_or(after_the_last), ..place })
    } else {
        last_played(&save)
    };
    save
}

/// Where play last was among the save's present levels, going by its wins and attempts alone.
fn last_played(save: &Save) -> Option<Place> {
    let traces = save.levels.iter().zip(0..).flat_map(|(key, level)| {
        let won = save.records.get(key).filter(|record| record.solved).map(|record| (record.won, level + 1));
        save.attempts.get(key).into_iter().flatten().map(move |attempt| (attempt.played, level)).chain(won)
    });
    traces.max().map(|(_, level)| Place { level, messages: 0 })
}

pub(super) fn add(save: &mut Save, key: &str, attempt: &Attempt) {
    let attempts = save.attempts.entry(key.to_owned()).or_default();
    if !attempts.contains(attempt) {
        attempts.push(attempt.clone());
    }
}

pub(super) fn remove(save: &mut Save, key: &str, attempt: &Attempt) {
    if let Some(attempts) = save.attempts.get_mut(key) {
        attempts.retain(|other| other != attempt);
        if attempts.is_empty() {
            save.attempts.remove(key);
        }
    }
}

/// Gives `ours` what has happened in `theirs` since both were `base`. Where two have played on from one attempt, both
/// of the new ones stay.
pub(super) fn merge(ours: &mut Save, theirs: &Save, base: &Save) {
    let lacks = |save: &Save, key: &String, it| !save.attempts.get(key).is_some_and(|all| all.contains(it));
    for (key, attempts) in &base.attempts {
        attempts.iter().filter(|it| lacks(theirs, key, it)).for_each(|it| remove(ours, key, it));
    }
    for (key, attempts) in &theirs.attempts {
        attempts.iter().filter(|it| lacks(base, key, it)).for_each(|it| add(ours, key, it));
    }
    for (key, record) in &theirs.records {
        let own = ours.records.entry(key.clone()).or_default();
        let newer = std::mem::replace(own, record.clone());
        own.merge(newer);
    }
    for (id, &played) in &theirs.copied {
        ours.copied.entry(id.clone()).and_modify(|own| *own = played.max(*own)).or_insert(played);
    }
    if theirs.placed > ours.placed || theirs.placed == ours.placed && ours.place == base.place {
        (ours.place, ours.placed, ours.carried) = (theirs.place, theirs.placed, theirs.carried.clone());
    }
    ours.sections.merge(&theirs.sections);
    ours.played = ours.played.max(theirs.played);
}
