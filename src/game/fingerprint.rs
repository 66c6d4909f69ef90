//! Sums up all that decides how a level plays, and nothing of how it looks or sounds.
//!
//! Each struct is taken apart with no `..`, so a new field does not compile until it is put on one side or the other.

use std::hash::{Hash, Hasher};

use super::facts::Reach;
use super::{Counter, Effect, Game, Layer, Level, Line, Object, Prelude, Routine, Rules, WinCondition};

/// Gives the same on 32- and 64-bit targets, which the usual hashers do not.
struct Digest(u64);

impl Hasher for Digest {
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            self.write_u64(chunk.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)));
        }
    }

    fn write_u64(&mut self, word: u64) {
        let mixed = (self.0 ^ word).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.0 = mixed ^ mixed >> 29;
    }

    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// A hash that can be stored. `value` must hold no slice of `usize`, which is hashed as its bytes.
pub(crate) fn digest(value: impl Hash) -> u64 {
    let mut digest = Digest(0);
    value.hash(&mut digest);
    digest.finish()
}

fn digest_each<T: Hash>(values: impl Iterator<Item = T>) -> u64 {
    values.fold(0, |sum, value| digest((sum, value)))
}

impl Game {
    /// Changes whenever the level's turns, its inputs or its par can. Another version of `pzl` may give another.
    pub(crate) fn fingerprint(&self, level: &Level) -> u64 {
        let Level { width, height, tiles, cells, counters, rows: _, name: _, hint: _, section: _ } = level;
        let tiles: Vec<u64> = tiles.iter().map(digest).collect();
        let cells = digest_each(cells.iter().map(|&tile| tiles[usize::from(tile)]));
        digest((self.cache.fingerprint.get_or_init(|| of_game(self)), width, height, cells, counters))
    }
}

fn of_game(game: &Game) -> u64 {
    #[rustfmt::skip]
    let Game {
        dialect, prelude, objects, layers, player, background, sounds, rules, win_conditions, counters,
        presentation: _, glyphs: _, levels: _, entries: _, sections: _, cache: _,
    } = game;
    digest((
        (dialect, of_prelude(prelude), player, background, of_rules(rules)),
        digest_each(objects.iter().map(|Object { name, layer, span: _, art: _ }| (name, layer))),
        digest_each(layers.iter().map(|Layer { objects, span: _ }| objects)),
        digest_each(win_conditions.iter().map(|WinCondition { test, line: _, span: _ }| test)),
        digest_each(counters.iter().map(|Counter { name, start }| (name, start))),
        Reach::of_anything(game).sounds_revive_movements(game).then_some(&sounds.moved),
    ))
}

fn of_prelude(prelude: &Prelude) -> u64 {
    #[rustfmt::skip]
    let Prelude {
        realtime_interval, camera, run_rules_on_level_start, require_player_movement, noaction, noundo, norestart,
        undo_random, mouse, nokeyboard,
        title: _, author: _, homepage: _, background_color: _, text_color: _, key_repeat_interval: _, again_interval: _,
        norepeat_action: _, throttle_movement: _, scanline: _, debug: _, verbose_logging: _, status_line: _,
        straight_drag: _, level_select: _, palette: _,
    } = prelude;
    let flags =
        [run_rules_on_level_start, require_player_movement, noaction, noundo, norestart, undo_random, nokeyboard];
    digest((realtime_interval.map(f64::to_bits), camera, mouse, flags))
}

fn of_rules(Rules { lines, cells, concrete, routines, texts: _ }: &Rules) -> u64 {
    let of_line = |line: &Line| {
        let Line { late, rigid, commands, guard, assignments, call, number: _, span: _ } = line;
        let effects = commands.iter().map(|command| command.effect()).filter(|&effect| effect != Effect::Output);
        // Even a sound beside `cancel` lets `again` play one more turn.
        let cancels_aloud = line.has(Effect::Cancel) && commands.len() > 1;
        digest((late, rigid, digest_each(effects), cancels_aloud, guard, assignments, call))
    };
    let routines = digest_each(routines.iter().map(|Routine { early, late, name: _ }| (early, late)));
    digest((digest_each(lines.iter().map(of_line)), cells, concrete, routines))
}
