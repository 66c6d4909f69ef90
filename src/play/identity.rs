//! Recognises a game and its levels after the script has been moved or edited.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use super::Opened;
use crate::game::{Game, Level, Objects, PREDEFINED_COUNTERS};
use crate::stored::Save;

/// FNV-1a over the parts, with a mark after each. Stored files depend on it, so it can never change.
pub(super) fn fingerprint<Part: AsRef<[u8]>>(parts: impl IntoIterator<Item = Part>) -> u64 {
    let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    parts.into_iter().fold(0xcbf2_9ce4_8422_2325, |hash, part| part.as_ref().iter().chain(&[0xff]).fold(hash, mix))
}

/// A key for each level, from its contents. Copies of a level are numbered.
pub(super) fn level_keys(game: &Game) -> Vec<String> {
    let mut copies: HashMap<u64, usize> = HashMap::new();
    let key = |level| {
        let print = level_fingerprint(game, level);
        match *copies.entry(print).and_modify(|copies| *copies += 1).or_insert(1) {
            1 => format!("{print:016x}"),
            copy => format!("{print:016x}-{copy}"),
        }
    };
    game.levels.iter().map(key).collect()
}

fn level_fingerprint(game: &Game, level: &Level) -> u64 {
    let tile = |objects: &Objects| {
        let mut names: Vec<&str> = objects.iter().map(|&object| game.object(object).name.as_str()).collect();
        names.sort_unstable();
        fingerprint(names)
    };
    let tiles: Vec<u64> = level.tiles.iter().map(tile).collect();
    let cells = level.cells.iter().map(|&tile| tiles[usize::from(tile)]);
    // Levels that rules fill may differ only in their own counters. Pars and limits do not make another puzzle.
    let own = level.counters.iter().filter(|(counter, _)| counter.index() >= PREDEFINED_COUNTERS.len());
    let counters = own.map(|(counter, value)| fingerprint([&game.counters[counter.index()].name, &value.to_string()]));
    fingerprint(cells.chain([level.width as u64]).chain(counters).map(u64::to_le_bytes))
}

/// Changes when the rules do. It may also change between versions of `pzl`, which costs only a new search for par.
fn rules_fingerprint(game: &Game) -> String {
    let mut hasher = FxHasher::default();
    game.objects.iter().for_each(|object| (&object.name, object.layer).hash(&mut hasher));
    (&game.player, &game.rules.cells).hash(&mut hasher);
    game.rules.concrete.iter().for_each(|rule| (rule.direction, &rule.rows).hash(&mut hasher));
    for line in &game.rules.lines {
        (line.late, line.rigid, &line.commands, &line.guard).hash(&mut hasher);
        line.assignments.iter().for_each(|set| (set.counter, set.operator, &set.value).hash(&mut hasher));
        line.call.as_ref().map(|call| (call.routine, &call.times)).hash(&mut hasher);
    }
    for phase in game.rules.routines.iter().flat_map(|routine| [&routine.early, &routine.late]) {
        phase.loops.hash(&mut hasher);
        phase.groups.iter().for_each(|group| (&group.rules, group.random).hash(&mut hasher));
    }
    game.win_conditions.iter().for_each(|condition| condition.test.hash(&mut hasher));
    game.counters.iter().for_each(|counter| counter.start.hash(&mut hasher));
    game.levels.iter().flat_map(|level| &level.counters).for_each(|set| set.hash(&mut hasher));
    (game.prelude.run_rules_on_level_start, game.prelude.require_player_movement).hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

/// A save with no progress, which says only what game it is for.
pub(super) fn blank_save(opened: &Opened) -> Save {
    let game = &opened.game;
    Save {
        title: game.prelude.title.clone().unwrap_or_default(),
        author: game.prelude.author.clone().unwrap_or_default(),
        location: opened.location.clone(),
        rules: rules_fingerprint(game),
        levels: level_keys(game),
        ..Save::default()
    }
}

/// How well `save` fits the game that `blank` is for, or `None` if it belongs to another game.
/// No one sign is enough: many games keep the title of the example that they grew from, and files are reused.
pub(super) fn likeness(blank: &Save, save: &Save) -> Option<impl Ord + use<>> {
    let shared = blank.levels.iter().filter(|key| save.levels.contains(key)).count();
    let most_levels = shared > 0 && 2 * shared >= blank.levels.len().min(save.levels.len());
    let name = blank.title == save.title && blank.author == save.author;
    let place = !blank.location.is_empty() && blank.location == save.location;
    let rules = blank.rules == save.rules;
    let same = match place {
        true => most_levels || name && (shared > 0 || rules || !blank.title.is_empty()),
        false => most_levels && (name || rules),
    };
    same.then_some((place, name, shared, rules, save.played))
}

/// For each of the `old` levels, which of the `new` it has become. A level that has no equal, and lies where
/// another has gone, is taken for an edited copy of it.
pub(super) fn successors(old: &[String], new: &[String]) -> Vec<Option<usize>> {
    let places: HashMap<&String, usize> = new.iter().zip(0..).collect();
    let mut found: Vec<Option<usize>> = old.iter().map(|key| places.get(key).copied()).collect();
    let mut taken = vec![false; new.len()];
    found.iter().flatten().for_each(|&place| taken[place] = true);
    let mut next = 0;
    for successor in &mut found {
        if successor.is_none() && taken.get(next) == Some(&false) {
            taken[next] = true;
            *successor = Some(next);
        }
        next = successor.map_or(next, |place| place + 1);
    }
    found
}
