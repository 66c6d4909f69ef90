//! A panel of rows: the menu, the settings and the keys.

use super::ui::{Align, Spot, Ui, prompt};
use crate::game::Direction;
use crate::play::keys::Command;
use crate::play::screens::{Action, Context, Page, Panel, Row};
use crate::render::{Icon, Rect};

/// The width of each column of rows, where a short screen has several.
const NARROW_COLUMNS: i32 = 26;

pub(super) fn panel(ui: &mut Ui, panel: Panel, rows: &[Row], context: &Context) {
    let (title, columns) = match panel.page {
        Page::Settings => ("Settings", 41),
        Page::StartOver => ("Start over", 42),
        Page::Help => (if ui.finger > 0 { "Gestures" } else { "Keys" }, 32),
        Page::Menu | Page::Levels => ("Menu", 28),
    };
    // A finger needs the width of a header with a pager.
    let columns = columns.max(6 * ui.finger / ui.column);
    let about_width = ui.dialog_area(columns, 0).width - 2 * ui.padding().0;
    let about_rows = rows.iter().map(|row| ui.rows_of(about_width, row.about)).max().unwrap_or(0);
    let row_height = if panel.page == Page::Help { ui.row } else { ui.pressable() };
    let (top, bottom) = (ui.pressable() + ui.gap(), about_rows * ui.row + about_rows.min(1) * ui.gap());
    ui.shade(Spot::Command(Command::Menu));
    let room = ((ui.scene.height - 2 * ui.padding().1 - top - bottom) / row_height).max(1) as usize;
    let most_across = if ui.finger > 0 { (ui.scene.width / ui.column - 1) / (NARROW_COLUMNS + 3) } else { 1 };
    let across = rows.len().div_ceil(room).clamp(1, most_across.max(1) as usize);
    let per_page = rows.len().div_ceil(rows.len().div_ceil(room * across).max(1)).max(1);
    let down = per_page.div_ceil(across);
    let columns = columns.max(across as i32 * (NARROW_COLUMNS + 3) - 3);
    let mut inside = ui.dialog(ui.dialog_area(columns, top + bottom + down as i32 * row_height), ui.theme.edge);
    let mut header = inside.cut_top(top).cut_top(ui.pressable());
    let about = rows.get(panel.selected).map_or("", |row| row.about);
    ui.paragraph(&mut inside.cut_bottom(about_rows * ui.row), Align::Left, ui.theme.dim, about);
    ui.fill(Rect { y: header.bottom() + ui.line(), height: ui.line(), ..header }, ui.theme.edge);
    ui.append(&mut header, ui.theme.accent, title);

    let first = panel.selected / per_page * per_page;
    if rows.len() > per_page {
        header.cut_left(ui.column);
        let next = Some(first + per_page).filter(|&next| next < rows.len());
        pager(ui, &mut header, (first / per_page, rows.len().div_ceil(per_page)), first.checked_sub(per_page), next);
    }
    ui.prompts(header, Align::Right, &[prompt(context, Command::Menu, "back")]);
    let pitch = (inside.width + 3 * ui.column) / across as i32;
    for (place, row) in rows.iter().enumerate().skip(first).take(per_page) {
        let (x, y) = (((place - first) / down) as i32 * pitch, ((place - first) % down) as i32 * row_height);
        let line = Rect::new(inside.x + x, inside.y + y, pitch - 3 * ui.column, row_height).within(inside);
        let is_marked = place == panel.selected && (panel.page != Page::Help || rows.len() > per_page);
        list_row(ui, line, row, is_marked, panel.page);
        ui.spot(
            line.inset(-ui.column, 0),
            if panel.page == Page::Help && ui.finger > 0 { Spot::Inert } else { Spot::Item(place) },
        );
    }
}

fn list_row(ui: &mut Ui, mut line: Rect, row: &Row, is_selected: bool, page: Page) {
    let theme = ui.theme;
    if is_selected {
        let mut bar = line.inset(-ui.column, 0);
        ui.fill(bar, theme.selected);
        ui.fill(bar.cut_left(2 * ui.line()), theme.accent);
    }
    ui.append(&mut line, if is_selected { theme.accent } else { theme.ink }, row.label);
    line.cut_left(ui.column);
    let color = match row.action {
        Action::Adjust(_) if row.value != "off" && row.value != "normal" => theme.good,
        _ if page == Page::Help => theme.accent,
        _ => theme.dim,
    };
    ui.text(line, Align::Right, color, &row.value);
}

/// `← 2/3 →` at the left of `line`. `before` and `after` are items on those pages.
pub(super) fn pager(
    ui: &mut Ui,
    line: &mut Rect,
    (page, pages): (usize, usize),
    before: Option<usize>,
    after: Option<usize>,
) {
    let arrow = |ui: &mut Ui, line: &mut Rect, direction, item: Option<usize>| {
        let area = line.cut_left(ui.finger.max(3 * ui.column));
        let color = if item.is_some() { ui.theme.accent } else { ui.theme.edge };
        ui.icon(area.centered(3 * ui.column, ui.row), Icon::Arrow(direction), color);
        if let Some(item) = item {
            ui.spot(area.inset(0, -ui.gap()), Spot::Turn(item));
        }
    };
    ui.pages = (before, after);
    arrow(ui, line, Direction::Left, before);
    ui.append(line, ui.theme.dim, &format!("{}/{pages}", page + 1));
    arrow(ui, line, Direction::Right, after);
}
