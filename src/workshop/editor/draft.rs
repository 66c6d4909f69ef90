//! A level as it is being drawn, in terms that outlive a change to the script.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::grid::{Area, Cell, Grid};
use crate::compile::size_limit_passed;
use crate::debug::Subject;
use crate::engine::{Engine, Input, Options};
use crate::game::{Direction, Game, Level, ObjectId, Objects};
use crate::render::player_cells;
use crate::source::chars::{cells, fold};
use crate::syntax::Name;

/// An emoji is the same glyph with or without this sign.
const IN_COLOUR: char = '\u{fe0f}';

/// Where a draft goes, by places in `Game::levels`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::workshop) enum Site {
    Over(usize),
    /// It is a new level.
    After(usize),
}

impl Site {
    /// The place that the draft has once it is saved.
    pub(in crate::workshop) fn level(self) -> usize {
        match self {
            Self::Over(level) => level,
            Self::After(level) => level + 1,
        }
    }

    /// The level that it is over or after.
    pub(in crate::workshop) fn anchor(self) -> usize {
        let (Self::Over(level) | Self::After(level)) = self;
        level
    }
}

/// What a cell is drawn with.
#[derive(Clone, Debug)]
pub(in crate::workshop) enum Mark {
    Glyph {
        /// As the script spells it. An emoji may take several characters.
        written: String,
        /// What tells it from other glyphs.
        name: String,
    },
    /// The names of objects that have no glyph together.
    Mix(Vec<String>),
}

impl PartialEq for Mark {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Glyph { name: a, .. }, Self::Glyph { name: b, .. }) => a == b,
            (Self::Mix(a), Self::Mix(b)) => a == b,
            _ => false,
        }
    }
}

impl Mark {
    /// A glyph of the game, spelt as its definition spells it.
    pub(super) fn glyph(subject: &Subject, glyph: char) -> Self {
        let script = &subject.compilation().script;
        let is_it = |name: &Name| script.text(name.symbol).chars().filter(|&c| c != IN_COLOUR).eq([glyph]);
        let written = script.definitions().find(is_it).map(|name| script.written(name));
        Self::of_cell(subject, written.filter(|it| cells(it).count() == 1).unwrap_or(&glyph.to_string()))
    }

    /// What a cell of a row is drawn with.
    pub(super) fn of_cell(subject: &Subject, written: &str) -> Self {
        let folded = |c| if subject.game.prelude.case_sensitive { c } else { fold(c) };
        Self::Glyph { written: written.into(), name: written.chars().filter(|&c| c != IN_COLOUR).map(folded).collect() }
    }

    pub(super) fn mix(game: &Game, objects: &[ObjectId]) -> Self {
        Self::Mix(objects.iter().map(|&object| game.object(object).name.clone()).collect())
    }

    /// What it places, before the background is filled in.
    pub(in crate::workshop) fn objects(&self, subject: &Subject) -> Objects {
        let game = &subject.game;
        match self {
            Self::Glyph { written, name } => {
                let known = game.glyphs.iter().find(|&&(glyph, _)| name.chars().eq([glyph]));
                known.map(|(_, objects)| objects.clone()).or_else(|| long_emoji(subject, written)).unwrap_or_default()
            }
            Self::Mix(names) => {
                (0..game.objects.len()).map(ObjectId::new).filter(|&id| names.contains(&game.object(id).name)).collect()
            }
        }
    }

    /// The same, as a glyph if the legend has one for it by now.
    pub(in crate::workshop) fn settled(&self, subject: &Subject) -> Self {
        let Self::Mix(_) = self else { return self.clone() };
        let objects = self.objects(subject);
        let known = subject.game.glyphs.iter().find(|(_, placed)| *placed == objects);
        known.map_or_else(|| self.clone(), |&(glyph, _)| Self::glyph(subject, glyph))
    }
}

/// What an emoji of several characters places, which `Game::glyphs` does not list.
fn long_emoji(subject: &Subject, written: &str) -> Option<Objects> {
    written.chars().nth(1)?;
    let compilation = subject.compilation();
    let mut objects = compilation.names.selector(compilation.script.glyph_name(written)?)?.objects;
    objects.sort_unstable();
    Some(objects)
}

#[derive(Clone)]
pub(in crate::workshop) struct Draft {
    /// It only grows, so that old grids stay good for undo.
    marks: Vec<Mark>,
    pub(super) grid: Grid,
}

impl Draft {
    /// Rows of another length are cut or padded, as the compiler does it.
    pub(super) fn of_level(subject: &Subject, level: &Level) -> Self {
        let grid = Grid { width: level.width, height: level.height, cells: Vec::new() };
        let mut draft = Self { marks: Vec::new(), grid };
        for &row in &level.rows {
            let row = subject.compilation().script.cells(row);
            for (_, glyph) in row.iter().chain(row.last().into_iter().cycle()).take(level.width) {
                let number = draft.number(&Mark::of_cell(subject, glyph));
                draft.grid.cells.push(number);
            }
        }
        draft
    }

    fn number(&mut self, mark: &Mark) -> u16 {
        let known = self.marks.iter().position(|known| known == mark);
        known.unwrap_or_else(|| {
            self.marks.push(mark.clone());
            self.marks.len() - 1
        }) as u16
    }

    pub(in crate::workshop) fn marks(&self) -> &[Mark] {
        &self.marks
    }

    pub(in crate::workshop) fn rows(&self) -> impl Iterator<Item = &[u16]> {
        self.grid.cells.chunks(self.grid.width)
    }

    pub(super) fn mark_at(&self, at: Cell) -> &Mark {
        &self.marks[usize::from(self.grid.at(at))]
    }

    fn put(&mut self, at: Cell, mark: &Mark) {
        let number = self.number(mark);
        self.grid.put(at, number);
    }

    pub(super) fn part(&self, area: Area) -> Self {
        Self { marks: self.marks.clone(), grid: self.grid.part(area) }
    }

    /// Replaces all that a cell has, but for the `hidden` objects.
    pub(super) fn paint(&mut self, subject: &Subject, at: Cell, mark: &Mark, hidden: &[ObjectId]) {
        if hidden.is_empty() {
            return self.put(at, mark);
        }
        let mut objects = self.mark_at(at).objects(subject);
        objects.retain(|object| hidden.contains(object));
        objects.extend(mark.objects(subject).into_iter().filter(|object| !hidden.contains(object)));
        self.set(subject, at, &objects);
    }

    /// Changes each cell of an area. `change` is asked once for all that are drawn alike and have the same `key`.
    fn change_each(&mut self, area: Area, key: impl Fn(Cell) -> u16, change: impl Fn(&mut Self, Cell)) {
        let mut known = FxHashMap::default();
        for at in area.cells() {
            let new = *known.entry((self.grid.at(at), key(at))).or_insert_with(|| {
                change(self, at);
                self.grid.at(at)
            });
            self.grid.put(at, new);
        }
    }

    pub(super) fn paint_area(&mut self, subject: &Subject, area: Area, mark: &Mark, hidden: &[ObjectId]) {
        self.change_each(area, |_| 0, |draft, at| draft.paint(subject, at, mark, hidden));
    }

    /// Paints as much of `part` as fits. Returns where that is.
    pub(super) fn lay(&mut self, subject: &Subject, part: &Self, corner: Cell, hidden: &[ObjectId]) -> Area {
        let area = Area::between(corner, self.grid.nearest(Area { corner, ..part.grid.area() }.last()));
        let source = |(x, y): Cell| (x - corner.0, y - corner.1);
        self.change_each(
            area,
            |at| part.grid.at(source(at)),
            |draft, at| draft.paint(subject, at, part.mark_at(source(at)), hidden),
        );
        area
    }

    /// Leaves only the background and the `kept` objects.
    pub(super) fn clear(&mut self, subject: &Subject, area: Area, kept: &[ObjectId]) {
        self.change_each(
            area,
            |_| 0,
            |draft, at| {
                let mut objects = draft.mark_at(at).objects(subject);
                objects.retain(|object| subject.game.is_background(*object) || kept.contains(object));
                draft.set(subject, at, &objects);
            },
        );
    }

    /// The background of cells that have none: the first that is drawn, in column order.
    pub(super) fn floor(&self, subject: &Subject) -> Option<ObjectId> {
        let (game, Grid { width, height, cells }) = (&subject.game, &self.grid);
        let own = |mark: &Mark| mark.objects(subject).into_iter().find(|&object| game.is_background(object));
        let floors: Vec<_> = self.marks.iter().map(own).collect();
        let mut in_column_order = (0..*width).flat_map(|x| (0..*height).map(move |y| cells[y * width + x]));
        in_column_order.find_map(|mark| floors[usize::from(mark)]).or(game.background)
    }

    /// The level that its rows would compile to.
    pub(in crate::workshop) fn level(&self, subject: &Subject) -> Level {
        let (floor, Grid { width, height, cells }) = (self.floor(subject), self.grid.clone());
        let mut level = Level { width, height, ..Level::default() };
        let mut tile_of = vec![None; self.marks.len()];
        for mark in cells.into_iter().map(usize::from) {
            level.cells.push(*tile_of[mark].get_or_insert_with(|| {
                let tile = subject.game.on_floor(&self.marks[mark].objects(subject), floor);
                let known = level.tiles.iter().position(|known| *known == tile);
                known.unwrap_or_else(|| {
                    level.tiles.push(tile);
                    level.tiles.len() - 1
                }) as u16
            }));
        }
        level
    }

    /// Makes a cell hold just these objects, with a glyph that gives them if there is one.
    fn set(&mut self, subject: &Subject, at: Cell, objects: &[ObjectId]) {
        let (game, floor) = (&subject.game, self.floor(subject));
        let mut wanted = game.on_floor(objects, floor);
        if game.on_floor(&self.mark_at(at).objects(subject), floor) == wanted {
            return;
        }
        let exact = game.glyphs.iter().find(|(_, placed)| *placed == wanted);
        let known = exact.or_else(|| game.glyphs.iter().find(|(_, placed)| game.on_floor(placed, floor) == wanted));
        let is_only_floor =
            |object| game.is_background(object) && game.layer(game.object(object).layer).objects.len() == 1;
        if wanted.len() > 1 {
            wanted.retain(|object| !is_only_floor(*object));
        }
        self.put(at, &known.map_or_else(|| Mark::mix(game, &wanted), |&(glyph, _)| Mark::glyph(subject, glyph)));
    }

    /// Adds objects to a cell, each in place of any other on its layer.
    pub(super) fn stack(&mut self, subject: &Subject, at: Cell, added: &[ObjectId]) {
        let game = &subject.game;
        // A glyph such as `Grass and Crate` adds its crate, and leaves the ground as it is.
        let added: Objects = added.iter().copied().filter(|&id| added.len() == 1 || !game.is_background(id)).collect();
        let mut objects = self.mark_at(at).objects(subject);
        objects.retain(|old| added.iter().all(|&new| game.object(new).layer != game.object(*old).layer));
        objects.extend(added);
        self.set(subject, at, &objects);
    }

    /// Takes the topmost object off a cell, unless it is the background or `hidden`.
    pub(super) fn peel(&mut self, subject: &Subject, at: Cell, hidden: &[ObjectId]) {
        let mut objects = self.mark_at(at).objects(subject);
        if let Some(top) = objects.iter().rposition(|it| !subject.game.is_background(*it) && !hidden.contains(it)) {
            objects.remove(top);
            self.set(subject, at, &objects);
        }
    }

    /// Paints the cell and all that are joined to it and drawn alike.
    pub(super) fn flood(&mut self, subject: &Subject, at: Cell, mark: &Mark, hidden: &[ObjectId]) {
        let old = self.grid.at(at);
        self.paint(subject, at, mark, hidden);
        let new = self.grid.at(at);
        self.grid.put(at, old);
        let Grid { width, height, cells } = &mut self.grid;
        let mut open = vec![at];
        while let Some((x, y)) = open.pop() {
            if x < *width && y < *height && old != new && cells[y * *width + x] == old {
                cells[y * *width + x] = new;
                open.extend([(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)]);
            }
        }
    }

    /// Repeats the row or column at an edge, or removes it.
    pub(super) fn resize(&mut self, game: &Game, edge: Direction, grows: bool) {
        let (old, step) = (&self.grid, if grows { 1 } else { -1 });
        let (dx, dy) = if edge.is_vertical() { (0, step) } else { (step, 0) };
        let (width, height) = (old.width.wrapping_add_signed(dx), old.height.wrapping_add_signed(dy));
        if width == 0 || height == 0 || size_limit_passed(game, width, height).is_some() {
            return;
        }
        let (left, top) = if matches!(edge, Direction::Left | Direction::Up) { (dx, dy) } else { (0, 0) };
        let source = |at: usize, shift: isize, end: usize| at.saturating_add_signed(-shift).min(end - 1);
        self.grid = Grid::of(width, height, |(x, y)| old.at((source(x, left, old.width), source(y, top, old.height))));
    }

    /// Moves the first player to a cell; or what the rules make it from; or else puts one there.
    pub(super) fn move_player(&mut self, subject: &Subject, to: Cell) {
        let (player, level) = (&subject.game.player, self.level(subject));
        let is_player = |object: &ObjectId| player.objects.contains(object);
        let drawn =
            (0..level.cells.len()).find(|&cell| player.holds(|object| level.objects_at(cell).contains(&object)));
        let drawn = drawn.map(|cell| (cell, level.objects_at(cell).iter().copied().filter(is_player).collect()));
        let Some((from, carried)) = drawn.or_else(|| spawner(&subject.game, &level)) else {
            return self.stack(
                subject,
                to,
                &player.objects[..if player.all { player.objects.len() } else { player.objects.len().min(1) }],
            );
        };
        let left: Objects = level.objects_at(from).iter().copied().filter(|it| !carried.contains(it)).collect();
        self.set(subject, (from % level.width, from / level.width), &left);
        self.stack(subject, to, &carried);
    }
}

/// The cell and the object that the first turns make a player from: of those without which none appears, the nearest.
fn spawner(game: &Arc<Game>, level: &Level) -> Option<(usize, Objects)> {
    const MOST_TRIED: usize = 64;
    let players = |level: &Level| {
        let mut engine = Engine::new(game, level, "1", Options::default());
        if engine.start().is_ok() && player_cells(game, engine.board()).is_empty() {
            engine.play(Input::Tick).ok();
        }
        player_cells(game, engine.board())
    };
    let (first, width) = (*players(level).first()?, level.width);
    let mut cells: Vec<usize> = (0..level.cells.len()).collect();
    cells.sort_by_key(|cell| (cell % width).abs_diff(first % width) + (cell / width).abs_diff(first / width));
    let drawn =
        cells.into_iter().flat_map(|cell| level.objects_at(cell).iter().rev().map(move |&object| (cell, object)));
    let is_needed = |&(cell, object): &(usize, ObjectId)| {
        let mut without = level.clone();
        without.tiles.push(level.objects_at(cell).iter().copied().filter(|&other| other != object).collect());
        without.cells[cell] = level.tiles.len() as u16;
        !players(&without).contains(&first)
    };
    let (cell, object) = drawn.filter(|&(_, object)| !game.is_background(object)).take(MOST_TRIED).find(is_needed)?;
    Some((cell, [object].into_iter().collect()))
}

/// The glyphs, and then each object that none of them places alone.
pub(super) fn all_brushes(subject: &Subject) -> Vec<Mark> {
    let game = &subject.game;
    let glyphs = game.glyphs.iter().filter(|(_, placed)| !placed.is_empty());
    let is_bare = |object: &ObjectId| !game.glyphs.iter().any(|(_, placed)| placed[..] == [*object]);
    let others = (0..game.objects.len()).map(ObjectId::new).filter(is_bare).map(|object| Mark::mix(game, &[object]));
    let script = &subject.compilation().script;
    let is_long_emoji = |name: &&str| name.chars().filter(|&c| c != IN_COLOUR).count() > 1 && cells(name).count() == 1;
    let emoji = script.definitions().map(|name| script.written(name)).filter(is_long_emoji);
    let emoji = emoji.map(|name| Mark::of_cell(subject, name)).filter(|mark| !mark.objects(subject).is_empty());
    glyphs.map(|&(glyph, _)| Mark::glyph(subject, glyph)).chain(emoji).chain(others).collect()
}
