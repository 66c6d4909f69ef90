//! The board, and where to put words so that they do not hide it.

use std::rc::Rc;

use super::classic;
use super::ui::{Align, Spot, Ui};
use crate::engine::Engine;
use crate::render::{Picture, Rect};

/// The author's part of the screen: the board, with the game's own status line under it.
pub(super) fn board(ui: &mut Ui, mut area: Rect, engine: &Engine, picture: Picture) {
    let (paper, ink) = classic::colors(ui, engine.game());
    ui.scene.background = paper;
    let status = engine.status();
    let line_height = if status.is_some() { ui.bar_height(1) } else { 0 };
    let whole = area;
    area.cut_bottom(line_height);
    let mut placement = ui.fit(&picture, area);
    let button = menu_button_area(ui);
    if engine.game().facts().takes_mouse && !button.within(placement.clip).is_empty() {
        area.cut_top(button.bottom());
        placement = ui.fit(&picture, area);
    }
    ui.draw_board(Rc::new(picture), placement);
    ui.board = Some(placement);
    ui.spot(placement.clip, Spot::Board);
    if let Some(status) = status {
        let y = (placement.clip.bottom() + i32::from(ui.is_terminal)).min(whole.bottom() - line_height);
        ui.text(ui.snap(Rect { y, height: line_height, ..whole }), Align::Center, ink, &status);
    }
}

/// A panel with room for `height`, at the bottom of `area`, or at the top if it would hide one of `cells`.
pub(super) fn banner(ui: &Ui, area: Rect, height: i32, cells: &[(usize, usize)]) -> Rect {
    let panel = ui.dialog_area(BANNER_COLUMNS, height);
    let low = Rect { y: (area.bottom() - panel.height - 2 * ui.gap()).max(0), ..panel };
    let hides = |&(x, y): &(usize, usize)| ui.board.is_some_and(|board| !board.area_of(x, y).within(low).is_empty());
    if cells.iter().any(hides) { Rect { y: area.y + 2 * ui.gap(), ..panel } } else { low }
}

const BANNER_COLUMNS: i32 = 46;

/// How many rows the words take in a banner.
pub(super) fn banner_rows(ui: &Ui, words: &str) -> i32 {
    ui.rows_of(ui.dialog_area(BANNER_COLUMNS, 0).width - 2 * ui.padding().0, words)
}

pub(super) fn menu_button_area(ui: &Ui) -> Rect {
    let (width, height) = if ui.is_terminal { (3, ui.row) } else { (ui.row * 3 / 2, ui.row * 3 / 2) };
    ui.area().inset(2 * ui.line(), 2 * ui.line()).cut_top(height).cut_right(width)
}
