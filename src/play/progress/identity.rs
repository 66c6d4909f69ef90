//! Which save is a game's own, and which others it may take a copy of.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::edits;
use super::storage::Storage;
use crate::game::{Game, Level};
use crate::play::event::Opened;
use crate::play::session::level_key::{fingerprint, level_keys};
use crate::stored::Save;

/// A save with no progress, which says only what game it is for.
pub(super) fn blank_save(opened: &Opened) -> Save {
    let game = &opened.game;
    Save {
        title: game.prelude.title.clone().unwrap_or_default(),
        author: game.prelude.author.clone().unwrap_or_default(),
        location: opened.location.clone(),
        rules: format!("{:016x}", game.fingerprint(&Level::default())),
        levels: level_keys(game),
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
    let is_gone = |save: &Save| !save.location.is_empty() && !storage.has_file(&save.location);
    // The saves that have all of another's progress, as one does whose game has moved there.
    let heirs = |(id, save): &'a (String, Save)| {
        others.iter().map(|(_, other)| other).filter(move |other| other.copied.get(id) == Some(&save.played))
    };
    if let Some((own_id, own)) = own {
        // The file that was there is now the one here: it has been moved back, or over this one, or given its old title.
        let has_arrived = |&entry: &&'a (String, Save)| {
            let (id, save) = entry;
            let likeness = Likeness::of(blank, save);
            let fits = likeness >= Likeness::of(blank, own) || is_here(save) && save.copied.contains_key(own_id);
            let is_new = own.copied.get(id).is_none_or(|&played| played < save.played);
            is_new && heirs(entry).next().is_none() && fits && likeness.most_levels && (is_here(save) || is_gone(save))
        };
        return others.iter().filter(has_arrived).collect();
    }
    let is_same_game = |&entry: &&'a (String, Save)| {
        let save = &entry.1;
        let Likeness { name, most_levels, levels, rules, .. } = Likeness::of(blank, save);
        let is_signed = name && !blank.title.is_empty() && !blank.author.is_empty();
        let alike = || 2 * (levels + edits::edited(save, game, &blank.levels).len());
        let (shorter, longer) = (blank.levels.len().min(save.levels.len()), blank.levels.len().max(save.levels.len()));
        // An heir under another title may have been a guess, which must not keep the game itself from its save.
        let has_moved_on = || heirs(entry).any(|heir| !name || heir.title == save.title);
        match () {
            () if is_here(save) => name || alike() > longer,
            () if save.location.is_empty() => name && most_levels,
            () if !(name || rules) || !is_gone(save) || has_moved_on() => is_signed && most_levels,
            () => alike() > if is_signed { shorter } else { longer },
        }
    };
    let rank = |&entry: &&'a (String, Save)| {
        let save = &entry.1;
        let likeness = Likeness::of(blank, save);
        (likeness.name, is_here(save), is_gone(save) && heirs(entry).next().is_none(), likeness, save.played)
    };
    others.iter().filter(is_same_game).max_by_key(rank).into_iter().collect()
}
