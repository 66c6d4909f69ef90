//! The pieces that screens are made of, sized for a window or for a terminal.

use std::rc::Rc;
use std::sync::Arc;

use super::text;
use crate::game::{Game, Rgb};
use crate::play::event::Surface;
use crate::play::keys::Command;
use crate::play::screens::{Context, Device};
use crate::render::{self, Colors, GLYPH, Icon, Item, Picture, Placement, Rect, Scene};

/// Text is as large as leaves room for so many columns and rows.
const ROOM: (i32, i32) = (52, 17);
const ROOM_UNDER_A_FINGER: (i32, i32) = (43, 14);
const ROOM_FOR_SMALL_TEXT: (i32, i32) = (78, 22);
/// Text is never narrower than in its font, in CSS pixels, while there is room for so many columns.
const FEWEST_COLUMNS: i32 = 34;
const ROW_HEIGHT: i32 = GLYPH.1 + 1;
/// Large sprites that do not fit are drawn smaller than they are, down to a cell so wide.
const SMALLEST_REDUCED: i32 = 5;
const LARGEST_SURFACE: u32 = 1 << 14;

#[derive(Clone, Copy)]
pub(crate) struct Theme {
    pub(crate) back: Rgb,
    pub(crate) panel: Rgb,
    pub(crate) selected: Rgb,
    pub(crate) edge: Rgb,
    pub(crate) ink: Rgb,
    pub(crate) dim: Rgb,
    pub(crate) accent: Rgb,
    pub(crate) good: Rgb,
    pub(crate) bad: Rgb,
}

const NIGHT: Theme = Theme {
    back: [15, 17, 26],
    panel: [27, 31, 47],
    selected: [50, 58, 90],
    edge: [72, 81, 116],
    ink: [234, 236, 244],
    dim: [146, 154, 182],
    accent: [255, 203, 92],
    good: [120, 222, 170],
    bad: [255, 128, 128],
};

const STARK: Theme = Theme {
    back: [0; 3],
    panel: [0; 3],
    selected: [0, 0, 170],
    edge: [150; 3],
    ink: [255; 3],
    dim: [225; 3],
    accent: [255, 255, 0],
    good: [0, 255, 255],
    bad: [255, 160, 160],
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Align {
    Left,
    Center,
    Right,
}

/// What a part of the screen does under the pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spot {
    /// A row or a card: pointing selects it, except on a title screen, and a click chooses it.
    Item(usize),
    /// Turns to the page that has this item.
    Turn(usize),
    Command(Command),
    OpenMenu,
    Board,
    /// A line to drag along, `length` moves long.
    Track {
        branch: usize,
        length: usize,
    },
    /// Hides the spots behind it.
    Inert,
}

/// A key's name, what it does, and what a click on the two does.
pub(super) type Prompt<'a> = (String, &'a str, Spot);

pub(super) fn prompt<'a>(context: &Context, command: Command, what: &'a str) -> Prompt<'a> {
    (context.key_for(command), what, Spot::Command(command))
}

/// How the board in play lies on the screen.
#[derive(Clone, Copy)]
pub(crate) struct BoardView {
    /// What it and its status line were given.
    pub(crate) room: Rect,
    /// All of it, which when it is zoomed reaches past the screen.
    pub(crate) whole: Rect,
    pub(super) placement: Placement,
    /// A cell's width, and what that is with no zoom.
    pub(crate) cell: i32,
    pub(crate) fitted: i32,
}

impl BoardView {
    /// The cell under a pixel, or the nearest to it.
    pub(crate) fn cell_near(self, (x, y): (i32, i32)) -> (usize, usize) {
        let (x, y) =
            (x.min(self.whole.right() - 1).max(self.whole.x), y.min(self.whole.bottom() - 1).max(self.whole.y));
        Placement { clip: self.whole, ..self.placement }.cell_at(x, y).unwrap_or_default()
    }

    /// The middle of a pixel, or of the nearest on the board, in cells.
    pub(crate) fn point_near(self, (x, y): (i32, i32)) -> (f64, f64) {
        let Placement { corner, cell, .. } = self.placement;
        let along = |at: i32, from: i32, to: i32, corner: i32, size: i32| {
            (f64::from((at.min(to - 1).max(from) - corner).max(0)) + 0.5) / f64::from(size)
        };
        let whole = self.whole;
        (along(x, whole.x, whole.right(), corner.0, cell.0), along(y, whole.y, whole.bottom(), corner.1, cell.1))
    }
}

pub(crate) struct Ui {
    pub(crate) scene: Scene,
    /// Where the level in play is drawn, if it is.
    pub(crate) board: Option<Placement>,
    pub(crate) view: Option<BoardView>,
    /// An item on the page before this one, and on the next.
    pub(crate) pages: (Option<usize>, Option<usize>),
    pub(crate) theme: Theme,
    /// The pixels to a column and to a row of text.
    pub(crate) column: i32,
    pub(crate) row: i32,
    pub(crate) is_terminal: bool,
    /// The pixels that a finger needs, or 0 if none is in use.
    pub(super) finger: i32,
    pub(super) has_toolbar: bool,
    pub(super) scale: i32,
    least_scale: i32,
    pub(super) colors: Colors,
    spots: Vec<(Rect, Spot)>,
}

impl Ui {
    pub(super) fn new(context: &Context) -> Self {
        let (surface, colors) = (context.surface, context.settings.colors);
        let (width, height) = match surface {
            Surface::Pixels { width, height } => (width, height),
            Surface::Cells { columns, rows } => (columns.into(), 2 * u32::from(rows)),
            Surface::Lines => (0, 0),
        };
        let (width, height) = (width.min(LARGEST_SURFACE) as i32, height.min(LARGEST_SURFACE) as i32);
        let is_terminal = !matches!(surface, Surface::Pixels { .. });
        let theme = if colors == Colors::HighContrast { STARK } else { NIGHT };
        let scene = Scene { width, height, background: theme.back, items: Vec::new() };
        let is_touch = context.device == Device::Touch && !is_terminal;
        let mut ui = Self {
            scene,
            board: None,
            view: None,
            pages: (None, None),
            theme,
            column: 1,
            row: 2,
            is_terminal,
            finger: if is_touch { context.finger() } else { 0 },
            has_toolbar: is_touch && !context.can_quit,
            scale: 1,
            least_scale: ((context.density - 0.1).ceil() as i32).min(width / (FEWEST_COLUMNS * GLYPH.0)).max(1),
            colors,
            spots: Vec::new(),
        };
        // A phone or a tablet is held close, so its text need not grow with it.
        let held_close = ui.scale_for(ROOM_UNDER_A_FINGER).min((1.7 * context.density) as i32);
        ui.set_scale(if is_touch { held_close } else { ui.scale_for(ROOM) });
        ui
    }

    /// For screens with more to say: what is drawn from now on leaves room for a terminal's worth of text.
    pub(crate) fn with_small_text(mut self) -> Self {
        self.set_scale(self.scale_for(ROOM_FOR_SMALL_TEXT));
        self
    }

    fn scale_for(&self, (columns, rows): (i32, i32)) -> i32 {
        (self.scene.width / (columns * GLYPH.0)).min(self.scene.height / (rows * ROW_HEIGHT))
    }

    pub(super) fn set_scale(&mut self, scale: i32) {
        if !self.is_terminal {
            self.scale = scale.max(self.least_scale);
            (self.column, self.row) = (GLYPH.0 * self.scale, ROW_HEIGHT * self.scale);
        }
    }

    /// The height of a row that can be chosen.
    pub(crate) fn pressable(&self) -> i32 {
        self.row.max(self.finger)
    }

    pub(crate) fn area(&self) -> Rect {
        Rect::new(0, 0, self.scene.width, self.scene.height)
    }

    /// The thickness of a line, which in a terminal takes no room of its own.
    pub(crate) fn line(&self) -> i32 {
        if self.is_terminal { 0 } else { self.scale }
    }

    /// Space between things, which a terminal cannot spare.
    pub(crate) fn gap(&self) -> i32 {
        4 * self.line()
    }

    pub(super) fn icon_width(&self) -> i32 {
        if self.is_terminal { 1 } else { 11 * self.scale }
    }

    /// Moves an area up to the start of a terminal's row.
    pub(super) fn snap(&self, area: Rect) -> Rect {
        if self.is_terminal { Rect { y: area.y & !1, height: area.height & !1, ..area } } else { area }
    }

    pub(super) fn spot(&mut self, area: Rect, spot: Spot) {
        self.spots.push((area, spot));
    }

    pub(crate) fn spot_at(&self, x: i32, y: i32) -> Option<(Rect, Spot)> {
        self.spots.iter().rfind(|(area, _)| area.contains(x, y)).copied()
    }

    pub(crate) fn fill(&mut self, area: Rect, color: Rgb) {
        self.tint(area, color, u8::MAX);
    }

    pub(crate) fn tint(&mut self, area: Rect, color: Rgb, opacity: u8) {
        self.scene.items.push(Item::Fill { area, color, opacity });
    }

    pub(crate) fn icon(&mut self, area: Rect, icon: Icon, color: Rgb) {
        self.scene.items.push(Item::Icon { area, color, icon });
    }

    pub(crate) fn panel(&mut self, area: Rect, border: Rgb) {
        self.scene.items.push(Item::Panel { area, color: self.theme.panel, border, thickness: self.scale });
        self.spot(area, Spot::Inert);
    }

    /// A strip across the screen, with a line along its top. Returns the room for its contents.
    pub(crate) fn bar(&mut self, area: Rect) -> Rect {
        self.fill(area, self.theme.panel);
        self.fill(Rect { height: self.line(), ..area }, self.theme.edge);
        self.spot(area, Spot::Inert);
        area.inset(self.column, self.gap())
    }

    /// The height of a bar with so many rows.
    pub(crate) fn bar_height(&self, rows: i32) -> i32 {
        rows * self.row + 2 * self.gap()
    }

    /// How far a panel's contents are from its sides, and from its top and bottom.
    pub(crate) fn padding(&self) -> (i32, i32) {
        (2 * self.column, if self.is_terminal { self.row } else { self.row / 2 })
    }

    /// The area of a panel in the middle of the screen, with as much as fits of so much room inside.
    pub(crate) fn dialog_area(&self, columns: i32, height: i32) -> Rect {
        let (x, y) = self.padding();
        let (width, height) = (columns * self.column + 2 * x, height + 2 * y);
        self.snap(self.area().centered(width.min(self.scene.width), height.min(self.scene.height)))
    }

    /// Draws a panel, and returns the room inside it.
    pub(crate) fn dialog(&mut self, area: Rect, border: Rgb) -> Rect {
        self.panel(area, border);
        let (x, y) = self.padding();
        area.inset(x, y)
    }

    /// Dims all that has been drawn. A click on it does what `spot` says.
    pub(super) fn shade(&mut self, spot: Spot) {
        self.tint(self.area(), self.theme.back, 175);
        self.spot(self.area(), spot);
    }

    pub(crate) fn width_of(&self, words: &str) -> i32 {
        text::columns(words).len() as i32 * self.column
    }

    /// One line in the middle of `area`'s height, cut short if it must be. Returns its width.
    pub(crate) fn text(&mut self, area: Rect, align: Align, color: Rgb, words: &str) -> i32 {
        self.write(area, align, color, &text::columns(words), self.scale)
    }

    /// Like `text`, twice as large if there is room.
    pub(super) fn heading(&mut self, area: Rect, align: Align, color: Rgb, words: &str) -> i32 {
        let has_room = !self.is_terminal && 2 * self.width_of(words) <= area.width && area.height >= 2 * self.row;
        self.write(area, align, color, &text::columns(words), self.scale * (1 + i32::from(has_room)))
    }

    fn write(&mut self, area: Rect, align: Align, color: Rgb, columns: &[char], scale: i32) -> i32 {
        let (column, height) = if self.is_terminal { (1, 2) } else { (GLYPH.0 * scale, GLYPH.1 * scale) };
        let room = if area.height < height { 0 } else { (area.width / column) as usize };
        let text: String = match columns.len() <= room {
            true => columns.iter().collect(),
            false => columns[..room.saturating_sub(1)].iter().chain((room > 0).then_some(&'…')).collect(),
        };
        let width = columns.len().min(room) as i32 * column;
        let x = area.x + (area.width - width) * align as i32 / 2;
        self.scene.items.push(Item::Text { x, y: area.y + (area.height - height) / 2, scale, color, text });
        width
    }

    /// Writes at the left of `line`, and takes that much off it.
    pub(crate) fn append(&mut self, line: &mut Rect, color: Rgb, words: &str) {
        line.cut_left(self.text(*line, Align::Left, color, words));
    }

    /// How many rows `paragraph` takes at this width.
    pub(crate) fn rows_of(&self, width: i32, words: &str) -> i32 {
        text::wrap(&text::columns(words), (width / self.column) as usize).len() as i32
    }

    /// Wraps the words into the top of `area`, and takes those rows off it.
    pub(crate) fn paragraph(&mut self, area: &mut Rect, align: Align, color: Rgb, words: &str) {
        for line in text::wrap(&text::columns(words), (area.width / self.column) as usize) {
            let line = line.strip_suffix(&[' ']).unwrap_or(line);
            self.write(area.cut_top(self.row), align, color, line, self.scale);
        }
    }

    /// Under a finger a prompt is a button, and names no key.
    fn prompt_width(&self, (key, what, _): &Prompt<'_>) -> i32 {
        match self.finger {
            0 => self.width_of(key) + self.column + self.width_of(what),
            finger => (self.width_of(what) + 2 * self.column).max(finger),
        }
    }

    fn prompts_width(&self, prompts: &[Prompt<'_>]) -> i32 {
        prompts.iter().map(|prompt| self.prompt_width(prompt) + self.prompt_space()).sum::<i32>() - self.prompt_space()
    }

    fn prompt_space(&self) -> i32 {
        if self.finger > 0 { self.gap() } else { 3 * self.column }
    }

    pub(super) fn prompts_that_fit(&self, width: i32, prompts: &[Prompt<'_>]) -> usize {
        (1..=prompts.len()).rfind(|&count| self.prompts_width(&prompts[..count]) <= width).unwrap_or(0)
    }

    /// As many of the prompts as fit, on a line that is `pressable`.
    pub(super) fn prompts(&mut self, mut line: Rect, align: Align, prompts: &[Prompt<'_>]) {
        let prompts = &prompts[..self.prompts_that_fit(line.width, prompts)];
        line.cut_left((line.width - self.prompts_width(prompts)) * align as i32 / 2);
        for prompt @ (key, what, spot) in prompts {
            let mut area = line.cut_left(self.prompt_width(prompt));
            line.cut_left(self.prompt_space());
            if self.finger > 0 {
                let (color, border, thickness) = (self.theme.selected, self.theme.edge, self.scale);
                self.scene.items.push(Item::Panel { area: area.inset(0, self.line()), color, border, thickness });
                self.text(area, Align::Center, self.theme.ink, what);
                self.spot(area, *spot);
            } else {
                self.spot(area.inset(-self.column, -self.gap()), *spot);
                self.append(&mut area, self.theme.accent, key);
                self.text(area, Align::Right, self.theme.dim, what);
            }
        }
    }

    /// Three stars that share `area`'s width.
    pub(super) fn stars(&mut self, mut area: Rect, won: u8) {
        let width = area.width / 3;
        for star in 0..3 {
            let (icon, color) = if star < won {
                (Icon::Star, self.theme.accent)
            } else {
                (Icon::NoStar, if self.is_terminal { self.theme.dim } else { self.theme.edge })
            };
            self.icon(area.cut_left(width), icon, color);
        }
    }

    pub(crate) fn toast(&mut self, words: &str) {
        const WIDEST: i32 = 60;
        let (x, y) = if self.is_terminal { (1, 0) } else { (self.column * 3 / 2, self.gap()) };
        let width = self.width_of(words).min(WIDEST * self.column).min(self.scene.width - 4 * x);
        let height = self.rows_of(width, words) * self.row;
        let mut inside = Rect::new((self.scene.width - width) / 2, 2 * y, width, height);
        self.scene.items.push(match inside.inset(-x, -y) {
            area if self.is_terminal => Item::Fill { area, color: self.theme.selected, opacity: u8::MAX },
            area => Item::Panel { area, color: self.theme.panel, border: self.theme.edge, thickness: self.scale },
        });
        self.paragraph(&mut inside, Align::Center, self.theme.ink, words);
    }

    /// Where a board goes in `area`: at the largest whole scale, or in a terminal that is too small, as letters.
    pub(crate) fn fit(&self, picture: &Picture, area: Rect) -> Placement {
        let (sprite, largest) = (picture.game.presentation.cell.0.max(1) as i32, picture.largest_cell(area));
        if self.is_terminal && largest < sprite.min(SMALLEST_REDUCED) {
            let width = if 2 * picture.size.0 as i32 <= area.width { 2 } else { 1 };
            let height = (2 * picture.size.1 as i32).min(area.height);
            let area = self.snap(area.centered(area.width, height));
            return Placement { lettered: true, ..picture.place(area, (width, 2)) };
        }
        picture.place(area, picture.cell(self.crisp(picture, largest)))
    }

    /// The size of cell to use for at most `largest`. A phone has no room to waste, and is dense enough for uneven dots.
    pub(super) fn crisp(&self, picture: &Picture, largest: i32) -> i32 {
        let sprite = picture.game.presentation.cell.0.max(1) as i32;
        match largest {
            _ if largest < sprite => largest.max(sprite.min(SMALLEST_REDUCED)),
            _ if self.finger > 0 && largest >= 3 * sprite => largest,
            _ => largest / sprite * sprite,
        }
    }

    /// One line in the game's own font, if it has one that can be shown here. Returns whether it has.
    pub(super) fn lettering(
        &mut self,
        game: &Arc<Game>,
        area: Rect,
        align: Align,
        pitch: (i32, i32),
        color: Rgb,
        words: &str,
    ) -> bool {
        let has_font = !self.is_terminal && render::has_font(game);
        if has_font {
            let (align, text, game) = (align as u8 as f32 / 2.0, words.to_owned(), game.clone());
            self.scene.items.push(Item::Lettering { area, align, pitch, color, text, game });
        }
        has_font
    }

    /// One line in the middle of a strip, as large as `size` times the strip's height if there is room for that.
    pub(super) fn fill_strip(&mut self, strip: Rect, size: f32, color: Rgb, words: &str) {
        let columns = text::columns(words);
        let fitting = strip.width / (GLYPH.0 * columns.len().max(1) as i32);
        let scale = (((strip.height as f32 * size) as i32 / GLYPH.1).min(fitting)).max(1);
        let height = if self.is_terminal { self.row } else { GLYPH.1 * scale };
        self.write(strip.centered(strip.width, height), Align::Center, color, &columns, scale);
    }

    /// Words as large as fit a small area, or none if they do not.
    pub(crate) fn fill_tag(&mut self, area: Rect, color: Rgb, words: &str) {
        let scale = (area.height / GLYPH.1).min(self.scale);
        if scale > 0 {
            self.write(area, Align::Center, color, &text::columns(words), scale);
        }
    }

    pub(crate) fn draw_board(&mut self, picture: Rc<Picture>, placement: Placement) {
        self.scene.items.push(Item::Board { picture, placement, colors: self.colors });
    }

    /// Draws attention to a cell of the board.
    pub(crate) fn mark_cell(&mut self, (x, y): (usize, usize), color: Rgb) {
        let Some(board) = self.board else { return };
        let cell = board.area_of(x, y);
        if cell.within(board.clip).is_empty() {
            return;
        }
        if board.lettered {
            return self.tint(cell, color, 150);
        }
        let thickness = (cell.width / 14).max(1);
        if !self.is_terminal {
            let area = cell.inset(-thickness * 3 / 2, -thickness * 3 / 2);
            self.scene.items.push(Item::Frame { area, color: self.theme.back, thickness: 2 * thickness });
        }
        self.scene.items.push(Item::Frame { area: cell.inset(-thickness, -thickness), color, thickness });
    }

    /// An icon on a cell of the board, with a dark plate behind it.
    pub(crate) fn badge_cell(&mut self, (x, y): (usize, usize), icon: Icon, color: Rgb) {
        let Some(board) = self.board.filter(|board| !board.area_of(x, y).within(board.clip).is_empty()) else { return };
        let side = 11 * (board.cell.0 / 18).max(1);
        let (width, height) = if self.is_terminal { (board.cell.0.min(3), 2) } else { (side, side) };
        let plate = self.snap(board.area_of(x, y).centered(width, height));
        self.scene.items.push(Item::Panel {
            area: plate,
            color: self.theme.back,
            border: color,
            thickness: (side / 22).max(1),
        });
        self.icon(plate.inset(self.line().min(1), self.line().min(1)), icon, color);
    }
}
