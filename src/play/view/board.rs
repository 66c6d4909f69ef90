//! The board: as large as fits or as it has been zoomed, with what a pointer carries over it.

use std::rc::Rc;
use std::time::Duration;

use super::classic;
use super::ui::{Align, BoardView, Spot, Ui};
use crate::engine::{Engine, Input};
use crate::game::{CounterId, Mouse};
use crate::play::wording;
use crate::render::{GLYPH, Picture, Placement, Rect};

/// The cells each way that a loupe shows round the finger's.
const LOUPE_REACH: i32 = 2;

/// What the devices add to the picture.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Overlay {
    pub(crate) has_menu_button: bool,
    pub(crate) zoom: Option<Zoom>,
    /// Where the board must stay, so that it does not move from under a drag.
    pub(crate) room: Option<Rect>,
    pub(crate) under_finger: Option<Carried>,
    /// After a click, with the button up.
    pub(crate) under_mouse: Option<Carried>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Zoom {
    /// It ends with this level.
    pub(crate) level: usize,
    pub(crate) factor: f32,
    /// A point of the board in widths of a cell, and the pixel that it lies at. With none, the player is kept in sight.
    pub(crate) anchor: Option<((f32, f32), (i32, i32))>,
}

/// Until a press on the board has made a move, it may have picked something up.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Carried {
    pub(crate) at: (i32, i32),
    /// How far it has been dragged.
    pub(crate) cells: usize,
    /// The count at the press.
    pub(crate) moves: u32,
}

impl Carried {
    fn is_in_hand(self, engine: &Engine) -> bool {
        let takes = |event: Mouse| engine.game().prelude.mouse[event as usize].is_some();
        let is_at_rest = !engine.again_pending() && !engine.won() && engine.lost().is_none();
        takes(Mouse::Drag) && takes(Mouse::Up) && is_at_rest && engine.counter(CounterId::MOVES) as u32 == self.moves
    }
}

/// The game's own status line, and any limit that it leaves out.
fn status(engine: &Engine) -> Option<String> {
    let (mut line, count) = (engine.status()?, |counter| engine.counter(counter).max(0));
    if wording::hides_limit(engine) {
        let (moves, time) = (count(CounterId::MOVE_LIMIT), count(CounterId::TIME_LIMIT));
        let left = Duration::from_secs((time - count(CounterId::SECONDS)).max(0) as u64);
        line.extend((moves > 0).then(|| format!("  Moves {}/{moves}", count(CounterId::MOVES))));
        line.extend((time > 0).then(|| format!("  Left {}", wording::time(left))));
    }
    Some(line)
}

/// Whether the status has a strip of its own, whose size no text changes.
fn has_strip(engine: &Engine) -> bool {
    engine.game().dialect.status_at_once
}

/// What the board and its status line would take of `room`, and the size of a cell then.
pub(super) fn extent(ui: &Ui, mut room: Rect, engine: &Engine, picture: &Picture) -> (Rect, Placement) {
    let (width, height) = match status(engine) {
        Some(_) if has_strip(engine) => {
            (room.width, if ui.is_terminal { ui.row } else { (ui.scene.height / 13).max(GLYPH.1) })
        }
        Some(it) => (ui.width_of(&it).min(room.width), ui.bar_height(ui.rows_of(room.width, &it).clamp(1, 2))),
        None => (0, 0),
    };
    room.cut_bottom(height);
    let (mut placement, button) = (ui.fit(picture, room), menu_button_area(ui));
    if engine.game().facts().takes_mouse && !button.within(placement.clip).is_empty() {
        room.cut_top(button.bottom() - room.y);
        placement = ui.fit(picture, room);
    }
    let clip = placement.clip;
    (Rect { y: clip.y, ..room.centered(clip.width.max(width), clip.height + height) }, placement)
}

/// The author's part of the screen: the board, with the game's own status line under it.
pub(super) fn board(ui: &mut Ui, room: Rect, engine: &Engine, picture: Picture, overlay: Overlay) {
    let ((paper, ink), room) = (classic::colors(ui, &engine.settings()), overlay.room.unwrap_or(room));
    ui.scene.background = paper;
    let (taken, fitted) = extent(ui, room, engine, &picture);
    let mut area = room;
    let status_line = area.cut_bottom(taken.height - fitted.clip.height);
    let placement = overlay.zoom.map_or(fitted, |zoom| zoomed(ui, &picture, area, fitted, zoom));
    let (cell, (x, y)) = (placement.cell, placement.corner);
    let (x, y) = (x + (picture.origin.0 * cell.0 as f32) as i32, y + (picture.origin.1 * cell.1 as f32) as i32);
    let whole =
        picture.place(Rect::new(x, y, cell.0 * picture.size.0 as i32, cell.1 * picture.size.1 as i32), cell).clip;
    let view = BoardView { room, whole, placement, cell: cell.0, fitted: fitted.cell.0 };

    let hover = overlay.under_mouse.filter(|it| placement.clip.contains(it.at.0, it.at.1) && it.is_in_hand(engine));
    let picture = Rc::new(hover.and_then(|it| dragged(engine, view.cell_near(it.at), it)).unwrap_or(picture));
    ui.draw_board(picture.clone(), placement);
    (ui.board, ui.view) = (Some(placement), Some(view));
    ui.spot(placement.clip, Spot::Board);
    if let Some(status) = status(engine) {
        let y = (placement.clip.bottom() + i32::from(ui.is_terminal)).min(status_line.y);
        let (game, strip) = (engine.game(), ui.snap(Rect { y, ..status_line }));
        let height = if has_strip(engine) { strip.height * 3 / 4 } else { ui.row };
        match ui.lettering(game, strip, Align::Center, (height, height), ink, &status) {
            true => {}
            false if has_strip(engine) => ui.fill_strip(strip, 0.8 * game.presentation.font_size, ink, &status),
            false => ui.paragraph(&mut strip.inset(0, ui.gap()), Align::Center, ink, &status),
        }
    }
    // Over one cell, a drag is more likely a swap than something carried.
    if let Some(carried) = overlay.under_finger.filter(|it| it.cells != 1 && it.is_in_hand(engine)) {
        loupe(ui, picture, view, carried.at);
    }
}

fn zoomed(ui: &Ui, picture: &Picture, area: Rect, fitted: Placement, zoom: Zoom) -> Placement {
    let cell = picture.cell(ui.crisp(picture, (fitted.cell.0 as f32 * zoom.factor) as i32).max(fitted.cell.0));
    let Some((held, at)) = zoom.anchor else { return picture.place(area, cell) };
    let start = |from: i32, room: i32, size: i32, held: f32, at: i32| match size > room {
        true => at.saturating_sub((held * cell.0 as f32) as i32).clamp(from + room - size, from),
        false => from + (room - size) / 2,
    };
    let (width, height) = (cell.0 * picture.size.0 as i32, cell.1 * picture.size.1 as i32);
    let (x, y) = (start(area.x, area.width, width, held.0, at.0), start(area.y, area.height, height, held.1, at.1));
    let placement = picture.place(Rect::new(x, y, width, height), cell);
    Placement { clip: placement.clip.within(area), ..placement }
}

/// What a drag to the cell would show, if that would only move what is in hand.
fn dragged(engine: &Engine, (x, y): (usize, usize), carried: Carried) -> Option<Picture> {
    let mut trial = engine.clone();
    trial.play(Input::Mouse(Mouse::Drag, x.try_into().ok()?, y.try_into().ok()?)).ok()?;
    carried.is_in_hand(&trial).then(|| Picture::of_engine(&trial))
}

/// Shows the cells that a finger hides, above it or else beside it.
fn loupe(ui: &mut Ui, picture: Rc<Picture>, BoardView { whole, placement, cell, .. }: BoardView, at: (i32, i32)) {
    if cell > 2 * ui.finger || !placement.clip.contains(at.0, at.1) {
        return;
    }
    let side = ((2 * LOUPE_REACH + 1) * cell).min(ui.scene.width / 2).min(ui.scene.height / 2);
    let away = (side / 2 + ui.finger).max(side);
    let (x, y) = match at {
        (x, y) if y - away >= side / 2 => (x, y - away),
        (x, y) => (if x - away >= side / 2 { x - away } else { x + away }, y),
    };
    let corner = |middle: i32, room: i32| (middle - side / 2).clamp(0, room - side);
    let area = Rect::new(corner(x, ui.scene.width), corner(y, ui.scene.height), side, side);
    let (right, down) = (area.x + side / 2 - at.0, area.y + side / 2 - at.1);
    let clip = Rect { x: whole.x + right, y: whole.y + down, ..whole }.within(area);
    ui.tint(area.inset(-2 * ui.gap(), -2 * ui.gap()), ui.theme.back, 200);
    ui.fill(area.inset(-2 * ui.line(), -2 * ui.line()), ui.theme.accent);
    ui.fill(area, ui.scene.background);
    let corner = (placement.corner.0 + right, placement.corner.1 + down);
    ui.draw_board(picture, Placement { clip, corner, ..placement });
}

/// Empty under a finger on a page, whose own buttons are always on show.
pub(super) fn menu_button_area(ui: &Ui) -> Rect {
    let side = if ui.has_toolbar { 0 } else { (ui.row * 3 / 2).max(ui.finger) };
    let (width, height) = if ui.is_terminal { (3, ui.row) } else { (side, side) };
    ui.area().inset(2 * ui.line(), 2 * ui.line()).cut_top(height).cut_right(width)
}
