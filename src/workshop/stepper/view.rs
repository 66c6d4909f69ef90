//! The stepper's screen: the list of steps, the board, and the step in words.

use super::words::Entry;
use super::{Action, Stepper};
use crate::debug::{What, cause_name};
use crate::game::{Direction, Moves, Rgb};
use crate::play::view::{Align, Theme, Ui};
use crate::play::{Icon, Picture, Rect};
use crate::source::prose::count;
use crate::workshop::form::{Form, first_in_view};
use crate::workshop::turns::Turns;

const LIST_COLUMNS: i32 = 22;
const TEXT_ROWS: i32 = 5;

const PROMPTS: [(&str, &str, Action); 5] = [
    ("Esc", "play on", Action::Close),
    ("Left/Right", "step", Action::Step(1)),
    ("Up/Down", "rule", Action::Rule(1)),
    ("PgUp/PgDn", "turn", Action::Turn(-1)),
    ("B", "breakpoint", Action::Break),
];

impl Stepper {
    pub(in crate::workshop) fn lay_out(&self, ui: Ui, turns: &Turns) -> Form<Action> {
        let mut form = Form::new(ui);
        let mut area = form.ui.area();
        if self.is_embedded {
            let margin = 3 * form.ui.gap();
            self.board(&mut form, area.inset(margin, margin));
            return form;
        }
        let heading = form.top_bar(&mut area);
        self.heading(&mut form.ui, heading, turns.len());
        let footer = form.bottom_bar(&mut area, 1);
        form.prompts(footer, &PROMPTS);
        let rows = TEXT_ROWS.min(area.height / form.ui.row / 3);
        let words = form.bottom_bar(&mut area, rows);
        self.words(&mut form.ui, words);
        let list = form.side_bar(&mut area, LIST_COLUMNS);
        self.list(&mut form, list, turns);
        let margin = 3 * form.ui.gap();
        self.board(&mut form, area.inset(margin, margin));
        form
    }

    fn heading(&self, ui: &mut Ui, mut line: Rect, turns: usize) {
        let theme = ui.theme;
        ui.append(&mut line, theme.accent, "Turn: ");
        ui.append(&mut line, theme.ink, &cause_name(self.trace.cause));
        let age = match turns.saturating_sub(self.turn + 1) {
            0 => "  the latest".to_owned(),
            later => format!("  {} back", count(later, "turn")),
        };
        ui.append(&mut line, theme.dim, &age);
        ui.text(line, Align::Right, theme.dim, &format!("Step {} of {}", self.done, self.trace.steps.len()));
    }

    fn list(&self, form: &mut Form<Action>, mut area: Rect, turns: &Turns) {
        let (theme, row, column) = (form.ui.theme, form.ui.row, form.ui.column);
        let (room, current) = ((area.height / row) as usize, self.position().1);
        let first = first_in_view(current, self.trace.steps.len(), room);
        for (index, step) in self.trace.steps.iter().enumerate().skip(first).take(room) {
            let mut line = area.cut_top(row);
            form.spot(line, Action::GoTo(index));
            let ui = &mut form.ui;
            if index == current {
                ui.fill(line, theme.selected);
                ui.fill(Rect { width: 2 * ui.line(), ..line }, theme.accent);
            }
            let gutter = line.cut_left(2 * column);
            if turns.breaks.iter().any(|&line| step.fires(&self.subject.game, line)) {
                ui.icon(gutter, Icon::Dot, theme.bad);
            }
            line.cut_left(step.depth.min(4) as i32 * column);
            let (tone, words) = self.summary(step);
            ui.text(line, Align::Left, tone.color(&theme), &words);
        }
    }

    fn words(&self, ui: &mut Ui, mut area: Rect) {
        const LABEL_COLUMNS: i32 = 10;
        let (theme, rows) = (ui.theme, self.account());
        if rows.is_empty() {
            return ui.paragraph(&mut area, Align::Left, theme.dim, "No rule ran.");
        }
        let mut labels = area.cut_left(LABEL_COLUMNS * ui.column);
        for (index, Entry { label, tone, words, is_aside }) in rows.iter().enumerate() {
            let left = rows.len() - index;
            if left > 1 && index > 0 && area.height < 2 * ui.row {
                ui.text(area, Align::Left, theme.dim, &format!("and {left} more: point at the cells"));
                break;
            }
            let height = (ui.rows_of(area.width, words) * ui.row).min(area.height);
            ui.text(labels.cut_top(height).cut_top(ui.row), Align::Left, tone.color(&theme), label);
            ui.paragraph(&mut area.cut_top(height), Align::Left, if *is_aside { theme.dim } else { theme.ink }, words);
        }
    }

    /// The cells that the step is about, each with its colour.
    fn marks(&self, theme: &Theme) -> Vec<(usize, Rgb)> {
        let Some(step) = self.current() else { return Vec::new() };
        match &step.what {
            What::Fired { cells, .. } => {
                let is_changed = |cell: &usize| step.changes.iter().any(|change| change.cell == *cell);
                let (changed, kept): (Vec<usize>, Vec<usize>) = cells.iter().copied().partition(is_changed);
                let kept = kept.into_iter().map(|cell| (cell, theme.ink));
                kept.chain(changed.into_iter().map(|cell| (cell, theme.accent))).collect()
            }
            What::Movement { moved, blocked } => {
                let arrived = moved.iter().map(|moved| (moved.to, theme.good));
                arrived.chain(blocked.iter().map(|blocked| (blocked.cell, theme.bad))).collect()
            }
            What::Retry(bans) => bans.iter().map(|ban| (ban.cell, theme.bad)).collect(),
            _ => step.changes.iter().map(|change| (change.cell, theme.accent)).collect(),
        }
    }

    fn board(&self, form: &mut Form<Action>, area: Rect) {
        let (theme, sheet, game) = (form.ui.theme, &self.sheet, &self.subject.game);
        let marks = self.marks(&theme);
        let player = || sheet.cells.iter().position(|cell| cell.fits(&game.player));
        let focus = marks.first().map(|&(cell, _)| cell).or_else(player).map(|cell| sheet.place(cell));
        let picture = Picture { focus, ..Picture::of_level(game, &sheet.to_level()) };
        let placement = form.usual_placement(&picture, area);
        form.board_at(picture, placement);
        marks.iter().for_each(|&(cell, color)| form.ui.mark_cell(sheet.place(cell), color));
        for (cell, contents) in sheet.cells.iter().enumerate().filter(|(_, contents)| !contents.moves.is_empty()) {
            let moves = contents.moves.iter().fold(Moves::NONE, |all, &(_, moves)| all | moves);
            movement(&mut form.ui, sheet.place(cell), moves, theme.accent);
        }
        if let Some(What::Movement { blocked, .. }) = self.current().map(|step| &step.what) {
            blocked.iter().for_each(|stuck| movement(&mut form.ui, sheet.place(stuck.cell), stuck.moves, theme.bad));
        }
        if let Some((x, y)) = self.pointed.filter(|&(x, y)| x < sheet.width && y < sheet.height) {
            let terms = self.teller().terms(&sheet.cells[y * sheet.width + x], |_| true);
            let lines = terms.into_iter().rev().map(|term| (theme.ink, term));
            form.card((x, y), &[(theme.dim, format!("({x},{y})"))].into_iter().chain(lines).collect::<Vec<_>>());
        }
    }
}

/// An arrow on the side of the cell that each movement points to, and a dot in its middle for action.
fn movement(ui: &mut Ui, (x, y): (usize, usize), moves: Moves, color: Rgb) {
    let Some(board) = ui.board.filter(|board| !board.area_of(x, y).within(board.clip).is_empty()) else { return };
    let cell = board.area_of(x, y);
    for index in moves.indices() {
        let direction = Direction::ALL.get(index).copied();
        let icon = direction.map_or(Icon::Dot, Icon::Arrow);
        if ui.is_terminal {
            ui.badge_cell((x, y), icon, color);
            continue;
        }
        let ((dx, dy), side) = (direction.map_or((0, 0), Direction::delta), 11 * (cell.width / 22).max(1));
        let middle = cell.centered(side, side);
        let reach = cell.width / 2 - side / 6;
        let plate = Rect { x: middle.x + dx as i32 * reach, y: middle.y + dy as i32 * reach, ..middle };
        ui.fill(plate.inset(-1, -1), ui.theme.back);
        ui.fill(plate, color);
        ui.icon(plate, icon, ui.theme.back);
    }
}
