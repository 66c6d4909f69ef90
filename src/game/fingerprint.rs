//! Sums up all that decides how a level plays, and nothing of how it looks or sounds.
//!
//! Each struct is taken apart with no `..`, so a new field does not compile until it is put on one side or the other.

use std::hash::{Hash, Hasher};

use super::facts::Reach;
use super::{
    Command, Counter, Effect, Game, Layer, Level, Line, Object, Prelude, Routine, Rules, Settings, WinCondition,
};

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
        #[rustfmt::skip]
        let Level {
            width, height, tiles, cells, counters, links, inputs, number,
            rows: _, name: _, hint: _, section: _, is_remembered: _,
        } = level;
        let tiles: Vec<u64> = tiles.iter().map(digest).collect();
        let cells = digest_each(cells.iter().map(|&tile| tiles[usize::from(tile)]));
        digest((
            self.cache.fingerprint.get_or_init(|| of_game(self)),
            width,
            height,
            cells,
            counters,
            inputs,
            &self.links[..*links],
            self.facts().reads_level.then_some(number),
        ))
    }
}

fn of_game(game: &Game) -> u64 {
    #[rustfmt::skip]
    let Game {
        dialect, prelude, objects, layers, player, background, sounds, rules, win_conditions, counters,
        presentation: _, glyphs: _, levels: _, entries: _, sections: _, links: _, cache: _,
        keys: _, music: _, extras: _, solutions: _,
    } = game;
    digest((
        (dialect, of_prelude(prelude), player, background, of_rules(rules)),
        digest_each(objects.iter().map(|Object { name, layer, span: _, art: _ }| (name, layer))),
        digest_each(layers.iter().map(|Layer { objects, span: _ }| objects)),
        digest_each(win_conditions.iter().map(|WinCondition { test, line: _, span: _ }| test)),
        digest_each(
            counters
                .iter()
                .map(|it @ Counter { name, start, kind: _ }| (name, it.is_writable(), (!it.lasts()).then_some(start))),
        ),
        Reach::of_anything(game).sounds_revive_movements(game).then_some(&sounds.moved),
    ))
}

fn of_prelude(prelude: &Prelude) -> u64 {
    #[rustfmt::skip]
    let Prelude {
        settings, run_rules_on_level_start, require_player_movement, noaction, undo_random, mouse, mouse_clicks,
        nokeyboard, local_radius, allow_undo_level,
        title: _, author: _, homepage: _, changes_settings: _, section_lock: _,
        norepeat_action: _, throttle_movement: _, scanline: _, debug: _, verbose_logging: _, status_line: _,
        straight_drag: _, level_select: _, case_sensitive: _,
    } = prelude;
    let flags = [
        run_rules_on_level_start,
        require_player_movement,
        noaction,
        undo_random,
        nokeyboard,
        mouse_clicks,
        allow_undo_level,
    ];
    digest((of_settings(settings), mouse, local_radius, flags))
}

fn of_settings(settings: &Settings) -> u64 {
    #[rustfmt::skip]
    let Settings {
        noundo, norestart, realtime_interval, flickscreen, zoomscreen, smoothscreen,
        again_interval: _, key_repeat_interval: _, background_color: _, text_color: _, palette: _, message_align: _,
    } = settings;
    let smoothscreen = smoothscreen.map(|smooth| (smooth.width, smooth.height, smooth.free, smooth.flicks));
    digest((noundo, norestart, realtime_interval.map(f64::to_bits), flickscreen, zoomscreen, smoothscreen))
}

fn of_rules(Rules { lines, cells, concrete, routines, settings, flows, texts: _ }: &Rules) -> u64 {
    let of_line = |line: &Line| {
        let Line { late, rigid, once, global, commands, guard, assignments, call, number: _, span: _ } = line;
        let effects =
            commands.iter().filter(|command| command.effect() != Effect::Output).map(|&command| match command {
                Command::Lose(_) => Err(command.effect()),
                _ => Ok(command),
            });
        // Even a sound beside `cancel` lets `again` play one more turn.
        let cancels_aloud = line.has(Effect::Cancel) && commands.len() > 1;
        digest((late, rigid, once, global, digest_each(effects), cancels_aloud, guard, assignments, call))
    };
    let routines = digest_each(routines.iter().map(|Routine { early, late, name: _ }| (early, late)));
    digest((
        digest_each(lines.iter().map(of_line)),
        cells,
        concrete,
        routines,
        flows,
        digest_each(settings.iter().map(of_settings)),
    ))
}
