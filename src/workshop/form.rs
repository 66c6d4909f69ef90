//! What the stepper and the editor are both made of.

use std::rc::Rc;

use serde::Serialize;

use crate::game::Rgb;
use crate::play::view::{Align, Theme, Ui};
use crate::play::{Event, Key, Modifiers, Picture, Placement, Rect};

pub(super) const EDIT_KEY: Key = Key::F(2);
pub(super) const STEP_KEY: Key = Key::F(3);

/// A key's name, what it does, and what a click on the two does.
pub(super) type Prompt<'a, A> = (&'a str, &'a str, A);

/// What the colour of some words says of them.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Tone {
    Plain,
    Dim,
    Notable,
    Good,
    Bad,
}

impl Tone {
    pub(super) fn color(self, theme: &Theme) -> Rgb {
        [theme.ink, theme.dim, theme.accent, theme.good, theme.bad][self as usize]
    }
}

/// A screen, with the parts of it that can be clicked.
pub(super) struct Form<A> {
    pub(super) ui: Ui,
    spots: Vec<(Rect, A)>,
}

/// The key of an event, if it went down or repeats.
pub(super) fn key_of(event: &Event) -> Option<(Key, Modifiers)> {
    match *event {
        Event::Press(key, held) | Event::Repeat(key, held) | Event::Tap(key, held) => Some((key, held)),
        _ => None,
    }
}

/// The first of `count` rows to show so that `current` is in the middle of those that fit.
pub(super) fn first_in_view(current: usize, count: usize, room: usize) -> usize {
    current.saturating_sub(room / 2).min(count.saturating_sub(room))
}

impl<A: Copy> Form<A> {
    pub(super) fn new(ui: Ui) -> Self {
        Self { ui, spots: Vec::new() }
    }

    pub(super) fn spot(&mut self, area: Rect, action: A) {
        self.spots.push((area, action));
    }

    pub(super) fn action_at(&self, x: i32, y: i32) -> Option<A> {
        self.spots.iter().rfind(|(area, _)| area.contains(x, y)).map(|&(_, action)| action)
    }

    /// The board's cell under a pixel, as x and y.
    pub(super) fn cell_at(&self, x: i32, y: i32) -> Option<(usize, usize)> {
        self.ui.board?.cell_at(x, y)
    }

    /// Makes all that has been laid out deaf to clicks, and dims it.
    pub(super) fn shade(&mut self) {
        self.ui.tint(self.ui.area(), self.ui.theme.back, 175);
        self.spots.clear();
        self.ui.board = None;
    }

    /// A strip along the top. Returns the room for its contents.
    pub(super) fn top_bar(&mut self, area: &mut Rect) -> Rect {
        let ui = &mut self.ui;
        let mut bar = area.cut_top(ui.bar_height(1));
        let inside = bar.inset(ui.column, ui.gap());
        ui.fill(bar, ui.theme.panel);
        ui.fill(bar.cut_bottom(ui.line()), ui.theme.edge);
        inside
    }

    /// A strip along the bottom. Returns the room for its contents.
    pub(super) fn bottom_bar(&mut self, area: &mut Rect, rows: i32) -> Rect {
        self.ui.bar(area.cut_bottom(self.ui.bar_height(rows)))
    }

    /// A column at the left, of at most a third of the area. Returns the room inside it.
    pub(super) fn side_bar(&mut self, area: &mut Rect, columns: i32) -> Rect {
        let ui = &mut self.ui;
        let mut bar = area.cut_left((columns * ui.column).min(area.width / 3));
        ui.fill(bar, ui.theme.panel);
        ui.fill(bar.cut_right(ui.line()), ui.theme.edge);
        bar.inset(0, ui.gap())
    }

    /// As many of the prompts as fit.
    pub(super) fn prompts(&mut self, mut line: Rect, prompts: &[Prompt<'_, A>]) {
        for &(key, what, action) in prompts {
            let ui = &mut self.ui;
            let width = ui.width_of(key) + ui.column + ui.width_of(what);
            if width > line.width {
                continue;
            }
            self.spots.push((Rect { width, ..line }.inset(-ui.column, -ui.gap()), action));
            ui.append(&mut line, ui.theme.accent, key);
            line.cut_left(ui.column);
            ui.append(&mut line, ui.theme.dim, what);
            line.cut_left(2 * ui.column);
        }
    }

    /// A whole level if its cells can be told apart, and otherwise the part round `Picture::focus`.
    pub(super) fn usual_placement(&self, picture: &Picture, area: Rect) -> Placement {
        /// In rows of text.
        const LARGEST_CELL: i32 = 3;
        /// In pixels, where text is small.
        const LARGEST_SMALL_CELL: i32 = 80;
        let (ui, sprite) = (&self.ui, picture.game.presentation.cell.0.max(1) as i32);
        let fitted = ui.fit(picture, area);
        let (least, most) = (
            (ui.column / sprite).max(1) * sprite,
            ((LARGEST_CELL * ui.row).max(LARGEST_SMALL_CELL) / sprite).max(1) * sprite,
        );
        if ui.is_terminal {
            fitted
        } else {
            picture.place(area, picture.cell(fitted.cell.0.clamp(least, most.max(least))))
        }
    }

    pub(super) fn board_at(&mut self, picture: Picture, placement: Placement) {
        let ui = &mut self.ui;
        if !ui.is_terminal {
            ui.fill(placement.clip.inset(-ui.line(), -ui.line()), ui.theme.edge);
        }
        ui.draw_board(Rc::new(picture), placement);
        ui.board = Some(placement);
    }

    /// A few lines beside a cell of the board, the first of them a heading.
    pub(super) fn card(&mut self, (x, y): (usize, usize), lines: &[(Rgb, String)]) {
        let ui = &mut self.ui;
        let Some(board) = ui.board else { return };
        let (cell, whole) = (board.area_of(x, y), ui.area());
        let padding = if ui.is_terminal { (2, ui.row) } else { (ui.column, ui.gap()) };
        let width = lines.iter().map(|(_, words)| ui.width_of(words)).max().unwrap_or(0) + 2 * padding.0;
        let height = lines.len() as i32 * ui.row + 2 * padding.1;
        let beside = cell.right() + ui.column;
        let left = if beside + width <= whole.right() { beside } else { cell.x - ui.column - width };
        let top = cell.y.min(whole.bottom() - height).max(0) / 2 * 2;
        let area = Rect::new(left.max(0), top, width, height).within(whole);
        ui.panel(area, ui.theme.edge);
        let mut inside = area.inset(padding.0, padding.1);
        for (color, words) in lines {
            ui.text(inside.cut_top(ui.row), Align::Left, *color, words);
        }
    }
}
