//! Names a level by its contents, so that stored files find it wherever it has moved to.

use std::collections::HashMap;

use super::{Game, Level, Objects, PREDEFINED_COUNTERS};

/// FNV-1a over the parts, with a mark after each. Stored files depend on it, so it can never change.
pub(crate) fn fingerprint<Part: AsRef<[u8]>>(parts: impl IntoIterator<Item = Part>) -> u64 {
    let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    parts.into_iter().fold(0xcbf2_9ce4_8422_2325, |hash, part| part.as_ref().iter().chain(&[0xff]).fold(hash, mix))
}

impl Game {
    /// A key for each level, from its contents. Copies of a level are numbered.
    pub(crate) fn level_keys(&self) -> &[String] {
        self.cache.level_keys.get_or_init(|| level_keys(self))
    }
}

fn level_keys(game: &Game) -> Vec<String> {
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
