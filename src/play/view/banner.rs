//! Words about the position, such as a hint. They stand under the board or beside it, and never hide it.

use super::board::extent;
use super::ui::{Align, Prompt, Ui};
use crate::engine::Engine;
use crate::game::Rgb;
use crate::render::{Picture, Rect};

/// With its padding.
const COLUMNS: (i32, i32) = (26, 50);

pub(super) struct Banner<'a> {
    pub(super) words: String,
    pub(super) ink: Rgb,
    pub(super) border: Rgb,
    /// A few more words, such as `Hint 1 of 3`.
    pub(super) note: String,
    pub(super) prompts: Vec<Prompt<'a>>,
}

impl Banner<'_> {
    /// The prompts, a line at a time, and whether the note needs a line of its own.
    fn footer(&self, ui: &Ui, width: i32) -> (Vec<&[Prompt<'_>]>, bool) {
        let (mut lines, mut rest) = (Vec::new(), &self.prompts[..]);
        let beside_note = ui.prompts_that_fit(width - ui.width_of(&self.note) - ui.column, rest);
        while !rest.is_empty() {
            let (line, after) = rest.split_at(ui.prompts_that_fit(width, rest).max(1));
            lines.push(line);
            rest = after;
        }
        (lines, !self.note.is_empty() && beside_note < self.prompts.len())
    }

    fn height(&self, ui: &Ui, width: i32) -> i32 {
        let (x, y) = ui.padding();
        let (lines, has_note_line) = self.footer(ui, width - 2 * x);
        let rows = ui.rows_of(width - 2 * x, &self.words) + i32::from(has_note_line);
        rows * ui.row + lines.len() as i32 * (ui.pressable() + ui.gap()) + 2 * y
    }

    /// Returns its area. The board stays where it is if it can, and else `room` loses what leaves its cells largest.
    pub(super) fn place(&self, ui: &Ui, room: &mut Rect, engine: &Engine, picture: &Picture, is_zoomed: bool) -> Rect {
        let (margin, (taken, _)) = (ui.gap(), extent(ui, *room, engine, picture));
        let (narrowest, widest) = (COLUMNS.0 * ui.column, (COLUMNS.1 * ui.column).min(room.width - 2 * margin));
        let (mut above, mut left) = (*room, *room);
        let height = self.height(ui, widest);
        let under = above.cut_bottom(height + 2 * margin).centered(widest, height);
        let width = (room.right() - taken.right() - 2 * margin).min(widest).max(narrowest);
        let beside = left.cut_right(width + 2 * margin).centered(width, self.height(ui, width));
        let places = [(ui.snap(under), above), (ui.snap(beside), left)];
        let places = places.into_iter().filter(|(area, _)| area.within(*room) == *area).map(|(area, rest)| {
            let is_clear = !is_zoomed && area.within(taken).is_empty();
            ((is_clear, picture.largest_cell(rest)), area, if is_clear { *room } else { rest })
        });
        let (_, area, rest) = places.rev().max_by_key(|place| place.0).unwrap_or(((false, 0), ui.snap(under), *room));
        *room = rest;
        area
    }

    pub(super) fn draw(&self, ui: &mut Ui, area: Rect) {
        let mut inside = ui.dialog(area, self.border);
        let (lines, has_note_line) = self.footer(ui, inside.width);
        let align = |with_note| if self.note.is_empty() { Align::Center } else { with_note };
        ui.paragraph(&mut inside, align(Align::Left), self.ink, &self.words);
        let note = if has_note_line { inside.cut_top(ui.row) } else { { inside }.cut_bottom(ui.pressable()) };
        ui.text(note, Align::Left, ui.theme.dim, &self.note);
        for line in lines {
            let area = inside.cut_top(ui.pressable() + ui.gap()).cut_bottom(ui.pressable());
            ui.prompts(area, align(Align::Right), line);
        }
    }
}
