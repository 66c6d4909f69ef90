//! Puts the workshop's screen together.

use super::problem::Problem;
use super::{Screen, Workshop};
use crate::play::Rect;
use crate::play::view::{Align, Ui};
use crate::source::prose::count;

impl Workshop {
    pub(super) fn blank_ui(&self) -> Ui {
        self.player.blank_ui().with_small_text()
    }

    pub(super) fn compose(&self) -> Ui {
        let mut ui = match (&self.screen, &self.editor) {
            (Screen::Step(stepper), _) => stepper.lay_out(self.blank_ui(), &self.turns).ui,
            (Screen::Edit, Some(editor)) => editor.lay_out(self.blank_ui()).ui,
            _ => self.player.compose().with_small_text(),
        };
        if matches!(self.screen, Screen::Play) && self.editor.is_some() && !self.is_embedded {
            way_back(&mut ui);
        }
        match (&self.problem, &self.warning, &self.screen) {
            _ if self.is_embedded => {}
            (Some(problem), ..) => show_problem(&mut ui, problem, true),
            (_, Some(warning), Screen::Play) => show_problem(&mut ui, warning, false),
            _ => {}
        }
        if let Some((words, _)) = &self.notice {
            ui.toast(words);
        }
        ui
    }
}

/// A tab in the corner, while the editor's level is tried out.
fn way_back(ui: &mut Ui) {
    let (key, what) = ("F2", " back to the editor");
    let width = ui.width_of(key) + ui.width_of(what) + 2 * ui.column;
    let area = ui.area().cut_top(ui.bar_height(1)).cut_left(width);
    ui.tint(area, ui.theme.panel, if ui.is_terminal { u8::MAX } else { 225 });
    let mut line = area.inset(ui.column, ui.gap());
    ui.append(&mut line, ui.theme.accent, key);
    ui.append(&mut line, ui.theme.dim, what);
}

/// A panel along the bottom, so that most of the last good game stays in sight.
fn show_problem(ui: &mut Ui, problem: &Problem, is_error: bool) {
    const MOST_ROWS: i32 = 3;
    let (theme, padding) = (ui.theme, ui.padding());
    let (color, kind, aside) = match is_error {
        true => (theme.bad, "Error ", "  showing the last good version"),
        false => (theme.accent, "Warning ", "  Esc closes this"),
    };
    let mut room = ui.area().inset(2 * ui.gap(), 2 * ui.gap());
    let rows = |words: &str| ui.rows_of(room.width - 2 * padding.0, words).min(MOST_ROWS) * ui.row;
    let (message, hint) = (rows(&problem.message), problem.hint.as_deref().map_or(0, rows));
    let quote = if problem.quote.is_some() { ui.bar_height(1) + 2 * ui.gap() } else { 0 };
    let mut inside = ui.dialog(room.cut_bottom(ui.row + ui.gap() + message + quote + hint + 2 * padding.1), color);
    let mut heading = inside.cut_top(ui.row);
    ui.append(&mut heading, color, kind);
    ui.append(&mut heading, theme.ink, &problem.place);
    if problem.others > 0 {
        ui.append(&mut heading, theme.dim, &format!(" and {}", count(problem.others, "other")));
    }
    if ui.width_of(aside) <= heading.width {
        ui.text(heading, Align::Right, theme.dim, aside);
    }
    inside.cut_top(ui.gap());
    ui.paragraph(&mut inside.cut_top(message), Align::Left, theme.ink, &problem.message);
    if let Some(parts) = &problem.quote {
        show_quote(ui, inside.cut_top(quote).inset(0, ui.gap()), parts);
    }
    if let Some(hint) = &problem.hint {
        ui.paragraph(&mut inside, Align::Left, theme.good, hint);
    }
}

fn show_quote(ui: &mut Ui, area: Rect, [before, fault, after]: &[String; 3]) {
    ui.fill(area, ui.theme.back);
    let mut line = area.inset(ui.column, ui.gap());
    let before: Vec<char> = before.trim_start().chars().collect();
    let room = ((line.width - ui.width_of(fault)).max(line.width / 3) / ui.column).max(1) as usize - 1;
    let cut = before.len().saturating_sub(room);
    let shown: String = (cut > 0).then_some(&'…').into_iter().chain(&before[cut..]).collect();
    ui.append(&mut line, ui.theme.dim, &shown);
    let underline = Rect::new(line.x, line.bottom(), ui.width_of(fault).min(line.width), ui.line());
    ui.fill(underline, ui.theme.bad);
    ui.append(&mut line, ui.theme.bad, fault);
    ui.append(&mut line, ui.theme.dim, after);
}
