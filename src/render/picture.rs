//! A board as it is to be seen: the cells in view, and whatever is between cells.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Placement, Rect};
use crate::engine::{Board, Engine};
use crate::game::{Camera, Game, Level, ObjectId, Objects, Palette, Pose, Rgb};

/// Keeps the sums of a layout within `i32`, however large a viewport a script asks for.
const WIDEST_VIEWPORT: usize = 1 << 20;

#[derive(Clone)]
pub(crate) struct Picture {
    pub(crate) game: Arc<Game>,
    /// The viewport's top left, in cells. It has a fraction while the camera glides.
    pub(crate) origin: (f32, f32),
    /// The viewport's size, which may reach past the level.
    pub(crate) size: (usize, usize),
    /// The columns and rows of the level that `cells` holds.
    pub(crate) columns: Range<usize>,
    pub(crate) rows: Range<usize>,
    /// The different contents of cells.
    pub(crate) tiles: Vec<Objects>,
    /// Places in `tiles`, in reading order.
    pub(crate) cells: Vec<u32>,
    /// Objects in motion, which are painted where their cells' own would be.
    pub(crate) posed: Vec<Stamp>,
    /// Painted over all else, in order.
    pub(crate) floating: Vec<Stamp>,
    pub(crate) palette: Palette,
    /// The background colour.
    pub(crate) paper: Rgb,
    /// The cell to keep in sight if the viewport does not fit.
    pub(crate) focus: Option<(usize, usize)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stamp {
    pub(crate) object: ObjectId,
    pub(crate) cell: (usize, usize),
    pub(crate) pose: Pose,
}

/// The cells that hold the player, in reading order.
pub(crate) fn player_cells(game: &Game, board: &Board) -> Vec<usize> {
    let mut cells: Vec<usize> = game.player.objects.iter().flat_map(|&object| board.cells_with(object)).collect();
    cells.sort_unstable();
    cells.dedup();
    cells.retain(|&cell| game.player.holds(|object| board.has(object, cell)));
    cells
}

impl Picture {
    /// The whole of a level as drawn.
    pub(crate) fn of_level(game: &Arc<Game>, level: &Level) -> Self {
        Self {
            game: game.clone(),
            origin: (0.0, 0.0),
            size: (level.width, level.height),
            columns: 0..level.width,
            rows: 0..level.height,
            tiles: level.tiles.clone(),
            cells: level.cells.iter().map(|&tile| tile.into()).collect(),
            posed: Vec::new(),
            floating: Vec::new(),
            palette: game.prelude.settings.palette,
            paper: game.prelude.settings.paper(),
            focus: None,
        }
    }

    /// What the player sees.
    pub(crate) fn of_engine(engine: &Engine) -> Self {
        let (x, y) = engine.origin();
        Self::without(engine, (x as f32, y as f32), &FxHashSet::default())
    }

    /// The viewport whose top left is at `origin`, less the `lifted` objects, each given with its cell.
    pub(crate) fn without(engine: &Engine, origin: (f32, f32), lifted: &FxHashSet<(ObjectId, usize)>) -> Self {
        let (game, board, settings) = (engine.game(), engine.board(), engine.settings());
        let (width, height, camera) = (board.width(), board.height(), settings.camera());
        let size = camera.size().map_or((width, height), |it| (it.0.min(WIDEST_VIEWPORT), it.1.min(WIDEST_VIEWPORT)));
        let margin = usize::from(matches!(camera, Camera::Smooth(_)));
        let span = |from: f32, size: usize, end: usize| {
            (from as usize).saturating_sub(margin).min(end)..(from.ceil() as usize + size + margin).min(end)
        };
        let (columns, rows) = (span(origin.0, size.0, width), span(origin.1, size.1, height));
        let mut picture = Self {
            game: game.clone(),
            origin,
            size,
            cells: vec![0; columns.len() * rows.len()],
            columns,
            rows,
            tiles: vec![Objects::new()],
            posed: Vec::new(),
            floating: Vec::new(),
            palette: settings.palette,
            paper: settings.paper(),
            focus: player_cells(game, board).first().map(|cell| (cell % width, cell / width)),
        };
        for object in board.present() {
            let cells = board.cells_with(object).filter(|&cell| lifted.is_empty() || !lifted.contains(&(object, cell)));
            picture.add(object, cells, width);
        }
        picture
    }

    /// Puts `object` on top of these cells, which are in reading order in a level `width` wide.
    fn add(&mut self, object: ObjectId, cells: impl Iterator<Item = usize>, width: usize) {
        let mut with_object = vec![0; self.tiles.len()];
        let mut y = self.rows.start;
        let (start, end) = (y * width, self.rows.end * width);
        for cell in cells.filter(|&cell| cell >= start).take_while(|&cell| cell < end) {
            while cell >= (y + 1) * width {
                y += 1;
            }
            let x = cell - y * width;
            if !self.columns.contains(&x) {
                continue;
            }
            let cell = &mut self.cells[(y - self.rows.start) * self.columns.len() + x - self.columns.start];
            let tile = &mut with_object[*cell as usize];
            if *tile == 0 {
                *tile = self.tiles.len() as u32;
                self.tiles.push(self.tiles[*cell as usize].iter().copied().chain([object]).collect());
            }
            *cell = *tile;
        }
    }

    /// Of a cell among `columns` and `rows`.
    pub(super) fn objects_at(&self, x: usize, y: usize) -> &[ObjectId] {
        &self.tiles[self.cells[(y - self.rows.start) * self.columns.len() + x - self.columns.start] as usize]
    }

    /// Each cell's x and y, and its place in `tiles`.
    #[cfg(feature = "text-cells")]
    pub(super) fn each_cell(&self) -> impl Iterator<Item = (usize, usize, usize)> {
        let places = self.rows.clone().flat_map(|y| self.columns.clone().map(move |x| (x, y)));
        places.zip(&self.cells).map(|((x, y), &tile)| (x, y, tile as usize))
    }

    /// The width of the largest cell at which the viewport fits `area`. It may be 0.
    pub(crate) fn largest_cell(&self, area: Rect) -> i32 {
        let (across, down) = self.game.presentation.cell;
        (area.width / self.size.0.max(1) as i32)
            .min(area.height / self.size.1.max(1) as i32 * across as i32 / down as i32)
    }

    /// The width and height of a cell that is so wide.
    pub(crate) fn cell(&self, width: i32) -> (i32, i32) {
        let (across, down) = self.game.presentation.cell;
        (width, (width * down as i32 / across as i32).max(1))
    }

    /// Centres the viewport in `area`, or if it is too large, as near to that as keeps the player in sight.
    pub(crate) fn place(&self, area: Rect, cell: (i32, i32)) -> Placement {
        let start = |room: i32, cell: i32, cells: usize, focus: Option<f32>| match (cell * cells as i32, focus) {
            (size, Some(focus)) if size > room => (room / cell / 2 * cell - focus as i32 * cell).clamp(room - size, 0),
            (size, _) => (room - size) / 2,
        };
        let x = area.x + start(area.width, cell.0, self.size.0, self.focus.map(|at| at.0 as f32 - self.origin.0));
        let y = area.y + start(area.height, cell.1, self.size.1, self.focus.map(|at| at.1 as f32 - self.origin.1));
        let viewport = Rect::new(x, y, cell.0 * self.size.0 as i32, cell.1 * self.size.1 as i32);
        let corner = (x - (self.origin.0 * cell.0 as f32) as i32, y - (self.origin.1 * cell.1 as f32) as i32);
        let level = Rect::new(corner.0, corner.1, cell.0 * self.columns.end as i32, cell.1 * self.rows.end as i32);
        let shown = if self.game.stays_in_cells() { viewport.within(level) } else { viewport };
        Placement { clip: shown.within(area), corner, cell, lettered: false }
    }
}
