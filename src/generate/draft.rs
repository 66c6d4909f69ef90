//! A level as a grid of the game's own glyphs, so that whatever is proposed can be written down.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::engine::{Engine, Input, Options};
use crate::game::{CounterId, Game, Level, ObjectId, Objects};

/// For each cell, a place in `Palette::tiles`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Draft {
    pub(super) width: usize,
    pub(super) cells: Vec<u16>,
}

impl Draft {
    pub(super) fn height(&self) -> usize {
        self.cells.len() / self.width
    }
}

pub(super) struct Palette {
    pub(super) game: Arc<Game>,
    /// Each glyph with its objects. One that has no floor gets the level's.
    tiles: Vec<(char, Objects)>,
    by_objects: FxHashMap<Objects, u16>,
    /// The varied level's floor, if no glyph has to name it.
    floor: Option<ObjectId>,
    /// The varied level's counters, less those that rate or limit its own solution.
    pub(super) counters: Vec<(CounterId, i32)>,
    /// The player's objects, and whatever the varied level has in their place for a rule to turn into the player.
    pub(super) players: Objects,
}

impl Palette {
    pub(super) fn new(game: &Arc<Game>, level: &Level, script: &str) -> Self {
        // Glyphs are written as the level writes them, and its own are preferred.
        let written: Vec<char> = level.rows.iter().flat_map(|row| script[row.range()].chars()).collect();
        let folds = !game.prelude.case_sensitive;
        let as_written =
            |glyph: char| written.iter().copied().find(|&c| c == glyph || folds && c.to_lowercase().eq([glyph]));
        let capitals = folds && written.iter().any(char::is_ascii_uppercase);
        let mut glyphs: Vec<_> =
            game.glyphs.iter().filter(|(glyph, objects)| !objects.is_empty() && !"()=".contains(*glyph)).collect();
        glyphs.sort_by_key(|(glyph, _)| as_written(*glyph).is_none());
        let spelt =
            |glyph: char| as_written(glyph).unwrap_or(if capitals { glyph.to_ascii_uppercase() } else { glyph });
        let tiles: Vec<_> = glyphs.into_iter().map(|(glyph, objects)| (spelt(*glyph), objects.clone())).collect();
        let own = [CounterId::PAR, CounterId::MOVE_LIMIT];
        let counters = level.counters.iter().copied().filter(|(counter, _)| !own.contains(counter)).collect();
        let mut palette = Self {
            game: Arc::clone(game),
            tiles,
            by_objects: FxHashMap::default(),
            floor: None,
            counters,
            players: players(game, level),
        };
        palette.floor = palette.floor_of(level.width, level.height, |cell| level.objects_at(cell));
        for index in (0..palette.tiles.len()).rev() {
            palette.by_objects.insert(palette.game.on_floor(&palette.tiles[index].1, palette.floor), index as u16);
        }
        palette
    }

    /// The floor that the compiler puts under glyphs that have none: the first that is drawn, in column order.
    fn floor_of<'a>(&self, width: usize, height: usize, drawn: impl Fn(usize) -> &'a [ObjectId]) -> Option<ObjectId> {
        let cells = (0..width).flat_map(|x| (0..height).map(move |y| y * width + x));
        cells.flat_map(drawn).copied().find(|&object| self.game.is_background(object)).or(self.game.background)
    }

    pub(super) fn all_tiles(&self) -> impl Iterator<Item = u16> {
        (0..self.tiles.len()).map(|tile| tile as u16)
    }

    /// A tile's objects, with the usual floor.
    pub(super) fn objects(&self, tile: u16) -> Objects {
        self.game.on_floor(&self.tiles[usize::from(tile)].1, self.floor)
    }

    pub(super) fn has(&self, tile: u16, object: ObjectId) -> bool {
        self.tiles[usize::from(tile)].1.contains(&object)
    }

    /// The tile with just these objects, in any order, if the legend has one.
    pub(super) fn tile(&self, objects: &[ObjectId]) -> Option<u16> {
        self.by_objects.get(&self.game.on_floor(objects, self.floor)).copied()
    }

    pub(super) fn draft(&self, level: &Level) -> Option<Draft> {
        let cells = (0..level.cells.len()).map(|cell| self.tile(level.objects_at(cell))).collect::<Option<_>>()?;
        Some(Draft { width: level.width, cells })
    }

    /// The level that the compiler would make of the draft's rows.
    pub(super) fn level(&self, draft: &Draft) -> Level {
        let (width, height) = (draft.width, draft.height());
        let floor = self.floor_of(width, height, |cell| &self.tiles[usize::from(draft.cells[cell])].1);
        let mut level = Level { width, height, counters: self.counters.clone(), ..Level::default() };
        let mut numbers = vec![None; self.tiles.len()];
        for tile in draft.cells.iter().map(|&tile| usize::from(tile)) {
            level.cells.push(*numbers[tile].get_or_insert_with(|| {
                level.tiles.push(self.game.on_floor(&self.tiles[tile].1, floor));
                (level.tiles.len() - 1) as u16
            }));
        }
        level
    }

    pub(super) fn rows(&self, draft: &Draft) -> Vec<String> {
        draft
            .cells
            .chunks(draft.width)
            .map(|row| row.iter().map(|&tile| self.tiles[usize::from(tile)].0).collect())
            .collect()
    }
}

/// In a level that is drawn with no player, the rarest thing in a cell where one appears is taken to stand for it.
fn players(game: &Arc<Game>, level: &Level) -> Objects {
    let mut players = game.player.objects.clone();
    if level.tiles.iter().flatten().any(|object| players.contains(object)) {
        return players;
    }
    let mut counts = vec![0; game.objects.len()];
    (0..level.cells.len()).flat_map(|cell| level.objects_at(cell)).for_each(|object| counts[object.index()] += 1);
    let mut engine = Engine::new(game, level, super::PLAY_SEED, Options::default());
    // Without `run_rules_on_level_start`, it takes a turn.
    let _ = engine.start().and_then(|()| engine.play(Input::Tick));
    for cell in game.player.objects.iter().flat_map(|&player| engine.board().cells_with(player)) {
        let drawn = level.objects_at(cell).iter().copied().filter(|&object| Some(object) != game.background);
        players.extend(drawn.min_by_key(|object| counts[object.index()]));
    }
    players.sort_unstable();
    players.dedup();
    players
}
