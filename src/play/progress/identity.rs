//! Which save is a game's own, and which others it may take a copy of.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::edits;
use super::storage::Storage;
use crate::game::level_key::fingerprint;
use crate::game::{Game, Level};
use crate::play::event::Opened;
use crate::stored::Save;

/// A save with no progress, which says only what game it is for.
pub(super) fn blank_save(opened: &Opened, storage: &dyn Storage) -> Save {
    let game = &opened.game;
    Save {
        title: game.prelude.title.clone().unwrap_or_default(),
        author: game.prelude.author.clone().unwrap_or_default(),
        location: opened.location.clone(),
        file: storage.file_info(&opened.location).map(|file| file.id).unwrap_or_default(),
        rules: format!("{:016x}", game.fingerprint(&Level::default())),
        levels: game.level_keys().to_vec(),
        ..Save::default()
    }
}

/// The start of the name of a game's save, by which one that cannot be read is still known to be the game's.
pub(super) fn family(blank: &Save) -> String {
    format!("{:08x}-", fingerprint([&blank.title, &blank.author]) >> 32)
}

/// The name of the game's own save. A game that has no location goes by its contents.
pub(super) fn own_id(blank: &Save) -> String {
    let contents = blank.levels.iter().chain([&blank.rules]).filter(|_| blank.location.is_empty());
    format!("{}{:016x}", family(blank), fingerprint([&blank.location].into_iter().chain(contents)))
}

/// How well a save describes a game, the weightiest sign first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Likeness {
    name: bool,
    /// Whether the two share more than half of the levels of the longer.
    most_levels: bool,
    /// How many levels only one of them has.
    unshared: Reverse<usize>,
    levels: usize,
    rules: bool,
}

impl Likeness {
    pub(super) fn of(blank: &Save, save: &Save) -> Self {
        let keys: HashSet<&String> = save.levels.iter().collect();
        let levels = blank.levels.iter().filter(|key| keys.contains(key)).count();
        Self {
            name: blank.title == save.title && blank.author == save.author,
            most_levels: 2 * levels > blank.levels.len().max(save.levels.len()),
            unshared: Reverse((blank.levels.len() + save.levels.len()).saturating_sub(2 * levels)),
            levels,
            rules: blank.rules == save.rules,
        }
    }

    /// For a save that the player has chosen.
    pub(super) fn is_plausible(self) -> bool {
        self.most_levels || self.name && self.levels > 0
    }
}

/// The saves to take a copy of, given the game's own and all the others, each with its name.
pub(super) fn sources<'a>(
    game: &Game,
    blank: &Save,
    own: Option<&(String, Save)>,
    others: &'a [(String, Save)],
    storage: &dyn Storage,
) -> Vec<&'a (String, Save)> {
    let is_here = |save: &Save| !blank.location.is_empty() && save.location == blank.location;
    // The very file that the save was played from is here now, whatever has taken its old name.
    let has_come = |save: &Save| {
        let is_linked = || storage.file_info(&save.location).is_some_and(|there| there.id == blank.file);
        !blank.file.is_empty() && save.file == blank.file && !is_here(save) && !is_linked()
    };
    let is_gone = |save: &Save| !save.location.is_empty() && !storage.has_file(&save.location);
    let alike = |save: &Save| 2 * (Likeness::of(blank, save).levels + edits::edited(save, game, &blank.levels).len());
    let longer = |save: &Save| blank.levels.len().max(save.levels.len());
    // The saves that have all of another's progress, as one does whose game has moved there.
    let heirs = |(id, save): &'a (String, Save)| {
        others.iter().map(|(_, other)| other).filter(move |other| other.copied.get(id) == Some(&save.played))
    };
    if let Some((own_id, own)) = own {
        // The game has been moved over this one, or moved back, or given its old title again.
        let has_arrived = |&entry: &&'a (String, Save)| {
            let (id, save) = entry;
            let is_back = || {
                save.copied.contains_key(own_id) && heirs(entry).next().is_none() && (is_here(save) || is_gone(save))
            };
            own.copied.get(id).is_none_or(|&played| played < save.played)
                && (has_come(save)
                    || is_back() && (is_here(save) || Likeness::of(blank, save) >= Likeness::of(blank, own)))
                && alike(save) > longer(save)
        };
        return others.iter().filter(has_arrived).collect();
    }
    let is_same_game = |&entry: &&'a (String, Save)| {
        let save = &entry.1;
        let Likeness { name, most_levels, rules, .. } = Likeness::of(blank, save);
        let is_signed = name && !blank.title.is_empty() && !blank.author.is_empty();
        // An heir under another title may have been a guess, which must not keep the game itself from its save.
        let has_moved_on = || heirs(entry).any(|heir| !name || heir.title == save.title);
        // A file of another title that was there beside it is not the same game renamed.
        let is_sibling =
            || storage.file_info(&blank.location).is_some_and(|it| it.created.as_millis() < save.played.into());
        if is_here(save) || has_come(save) {
            name || alike(save) > longer(save)
        } else if save.location.is_empty() {
            name && most_levels
        } else if (name || rules && !is_sibling()) && is_gone(save) && !has_moved_on() {
            alike(save) > if is_signed { blank.levels.len().min(save.levels.len()) } else { longer(save) }
        } else {
            is_signed && most_levels
        }
    };
    let rank = |&entry: &&'a (String, Save)| {
        let (save, likeness) = (&entry.1, Likeness::of(blank, &entry.1));
        let is_free = heirs(entry).next().is_none();
        (
            likeness.name,
            has_come(save) && is_free,
            is_here(save),
            has_come(save),
            is_gone(save) && is_free,
            likeness,
            save.played,
        )
    };
    others.iter().filter(is_same_game).max_by_key(rank).into_iter().collect()
}
