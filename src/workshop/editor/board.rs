//! Draws the editor's board: its cells, rooms, invisible objects, selection and handles.

use super::Editor;
use super::action::Action;
use super::grid::Area;
use crate::game::{Camera, Direction, Level, ObjectId, Rgb};
use crate::play::view::{Align, Ui};
use crate::play::{Picture, Placement, Rect};
use crate::workshop::form::Form;

/// In pixels: the least cell that is worth a line round it.
const SMALLEST_RULED: i32 = 8;

const MARK_COLORS: [Rgb; 6] =
    [[255, 120, 200], [110, 220, 255], [255, 215, 90], [150, 240, 130], [255, 150, 90], [200, 170, 255]];

impl Editor {
    pub(super) fn board(&self, form: &mut Form<Action>, area: Rect, level: &Level) {
        let (theme, hidden) = (form.ui.theme, self.hidden_objects());
        let handle = if form.ui.is_terminal { (3, form.ui.row) } else { (form.ui.row, form.ui.row) };
        let area = area.inset(handle.0 + 2 * form.ui.gap(), handle.1 + 2 * form.ui.gap());
        let mut picture = Picture { focus: Some(self.focus), ..Picture::of_level(&self.subject.game, level) };
        picture.tiles.iter_mut().for_each(|tile| tile.retain(|object| !hidden.contains(object)));
        let placement = self.zoom.place(&picture, area).unwrap_or_else(|| form.usual_placement(&picture, area));
        form.board_at(picture, placement);

        let ui = &mut form.ui;
        if !ui.is_terminal && placement.cell.0 >= SMALLEST_RULED {
            lines(ui, &placement, (1, 1), 1, [128; 3], 48);
        }
        if let (true, Camera::Flick { width, height }) = (self.shows_rooms, self.subject.game.prelude.settings.camera())
        {
            let (room, thickness) = ((width.min(level.width), height.min(level.height)), ui.line().max(1));
            lines(ui, &placement, room, 2 * ui.line() + thickness, theme.back, 160);
            lines(ui, &placement, room, thickness, theme.good, u8::MAX);
        }
        if self.shows_marks {
            self.mark_invisible(ui, &placement, level, &hidden);
        }
        if let Some(selection) = self.selection {
            outline(ui, &placement, selection);
        }
        ui.mark_cell(self.cursor, theme.accent);
        handles(form, &placement, handle);
    }

    /// A tag with its initial for each object that draws nothing.
    fn mark_invisible(&self, ui: &mut Ui, placement: &Placement, level: &Level, hidden: &[ObjectId]) {
        const MOST_TO_A_CELL: usize = 4;
        let (game, clip) = (&self.subject.game, placement.clip);
        let is_marked =
            |it: &ObjectId| !game.object(*it).art.is_visible() && !game.is_background(*it) && !hidden.contains(it);
        let marked: Vec<Vec<ObjectId>> =
            level.tiles.iter().map(|tile| tile.iter().copied().filter(is_marked).collect()).collect();
        let corners = placement.cell_at(clip.x, clip.y).zip(placement.cell_at(clip.right() - 1, clip.bottom() - 1));
        let Some((first, last)) = corners else { return };
        for (x, y) in Area::between(self.draft.grid.nearest(first), self.draft.grid.nearest(last)).cells() {
            let (cell, objects) = (placement.area_of(x, y), &marked[usize::from(level.cells[y * level.width + x])]);
            let (width, height) = ((cell.width / 2).max(1), (cell.height / 2).max(1));
            for (place, &object) in (0..).zip(objects.iter().rev().take(MOST_TO_A_CELL)) {
                let quarter = Rect::new(cell.x + place % 2 * width, cell.y + place / 2 * height, width, height);
                let tag = quarter.inset(width / 8, height / 8).within(clip);
                ui.tint(tag, MARK_COLORS[object.index() % MARK_COLORS.len()], 215);
                if !ui.is_terminal {
                    ui.fill_tag(tag, ui.theme.back, &self.subject.name(object).chars().take(1).collect::<String>());
                }
            }
        }
    }
}

/// A line after each so many columns and rows.
fn lines(ui: &mut Ui, placement: &Placement, every: (usize, usize), thickness: i32, color: Rgb, opacity: u8) {
    let clip = placement.clip;
    let places = |corner: i32, step: i32, from: i32, to: i32| {
        (from + (corner - from).rem_euclid(step)..to).step_by(step as usize).filter(move |&at| at > from)
    };
    for x in places(placement.corner.0, placement.cell.0 * every.0 as i32, clip.x, clip.right()) {
        ui.tint(Rect { x: x - thickness / 2, width: thickness, ..clip }, color, opacity);
    }
    for y in places(placement.corner.1, placement.cell.1 * every.1 as i32, clip.y, clip.bottom()) {
        ui.tint(Rect { y: y - thickness / 2, height: thickness, ..clip }, color, opacity);
    }
}

fn outline(ui: &mut Ui, placement: &Placement, area: Area) {
    let [first, last] = [area.corner, area.last()].map(|(x, y)| placement.area_of(x, y));
    let mut inside = first.union(last);
    for cut in [Rect::cut_top, Rect::cut_bottom, Rect::cut_left, Rect::cut_right] {
        ui.fill(cut(&mut inside, ui.line()).within(placement.clip), ui.theme.ink);
    }
    ui.tint(inside.within(placement.clip), ui.theme.ink, 60);
}

/// The buttons at each edge, of this size, that make the level larger or smaller.
fn handles(form: &mut Form<Action>, placement: &Placement, size: (i32, i32)) {
    let (theme, gap) = (form.ui.theme, form.ui.gap());
    let frame = placement.clip.inset(-(size.0 / 2 + gap * 3 / 2), -(size.1 / 2 + gap * 3 / 2));
    for edge in Direction::ALL {
        let (dx, dy) = (edge.delta().0 as i32, edge.delta().1 as i32);
        let (x, y) = (frame.x + frame.width * (1 + dx) / 2, frame.y + frame.height * (1 + dy) / 2);
        for (grows, sign, side) in [(false, "-", -1), (true, "+", 1)] {
            let (along_x, along_y) = (dy.abs() * side * (size.0 + gap + 1) / 2, dx.abs() * side * (size.1 + gap) / 2);
            let top = y + along_y - size.1 / 2;
            let button = Rect::new(x + along_x - size.0 / 2, top - top.rem_euclid(2), size.0, size.1);
            form.ui.fill(button, theme.panel);
            form.ui.text(button, Align::Center, theme.dim, sign);
            form.spot(button, Action::Resize(edge, grows));
        }
    }
}
