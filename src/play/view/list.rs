//! A panel of rows: the menu, the settings and the keys.

use super::ui::{Align, Spot, Ui, prompt};
use crate::game::Direction;
use crate::play::keys::Command;
use crate::play::screens::{Action, Context, Page, Panel, Row};
use crate::render::{Icon, Rect};

pub(super) fn panel(ui: &mut Ui, panel: Panel, rows: &[Row], context: &Context) {
    let (title, columns) = match panel.page {
        Page::Settings => ("Settings", 41),
        Page::StartOver => ("Start over", 41),
        Page::Help => ("Keys", 32),
        Page::Menu | Page::Levels => ("Menu", 28),
    };
    let has_footer = rows.iter().any(|row| !row.about.is_empty());
    let pressable = ui.row.max(context.finger.into());
    let row_height = if panel.page == Page::Help { ui.row } else { pressable };
    let (top, bottom) = (pressable + ui.gap(), if has_footer { ui.row + ui.gap() } else { 0 });
    let chrome = top + bottom;
    ui.shade(Spot::Command(Command::Menu));
    let room = ((ui.scene.height - 2 * ui.padding().1 - chrome) / row_height).max(1) as usize;
    let per_page = rows.len().div_ceil(rows.len().div_ceil(room).max(1)).max(1);
    let area = ui.dialog_area(columns, chrome + per_page as i32 * row_height);
    let mut inside = ui.dialog(area, ui.theme.edge);
    let mut header = inside.cut_top(top).cut_top(pressable);
    if has_footer {
        let about = rows.get(panel.selected).map_or("", |row| row.about);
        ui.text(inside.cut_bottom(bottom).cut_bottom(ui.row), Align::Left, ui.theme.dim, about);
    }
    ui.fill(Rect { y: header.bottom() + ui.line(), height: ui.line(), ..header }, ui.theme.edge);
    ui.append(&mut header, ui.theme.accent, title);

    let first = panel.selected / per_page * per_page;
    if rows.len() > per_page {
        header.cut_left(ui.column);
        let next = Some(first + per_page).filter(|&next| next < rows.len());
        pager(ui, &mut header, (first / per_page, rows.len().div_ceil(per_page)), first.checked_sub(per_page), next);
    }
    ui.prompts(header, Align::Right, &[prompt(context, Command::Menu, "back")]);
    for (place, row) in rows.iter().enumerate().skip(first).take(per_page) {
        let line = inside.cut_top(row_height);
        let is_marked = place == panel.selected && (panel.page != Page::Help || rows.len() > per_page);
        list_row(ui, line, row, is_marked, panel.page);
        ui.spot(line.inset(-ui.column, 0), Spot::Item(place));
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
        // A line is tall where it is meant for a finger, which needs as much width.
        let area = line.cut_left(line.height.max(3 * ui.column));
        let color = if item.is_some() { ui.theme.accent } else { ui.theme.edge };
        ui.icon(area.centered(3 * ui.column, ui.row), Icon::Arrow(direction), color);
        if let Some(item) = item {
            ui.spot(area.inset(0, -ui.gap()), Spot::Turn(item));
        }
    };
    arrow(ui, line, Direction::Left, before);
    ui.append(line, ui.theme.dim, &format!("{}/{pages}", page + 1));
    arrow(ui, line, Direction::Right, after);
}
