//! The panels for a level won and a level lost.

use super::banner::Banner;
use super::ui::{Align, Spot, Ui, prompt};
use crate::play::keys::Command;
use crate::play::screens::{Context, Round, figures};
use crate::play::wording;
use crate::render::Icon;

pub(super) fn victory(ui: &mut Ui, round: &Round, context: &Context) {
    const COLUMNS: i32 = 34;
    let (figures, theme, row) = (figures(round), ui.theme, ui.row);
    let records: Vec<_> = figures.iter().filter(|it| it.is_record).map(|it| it.name.to_lowercase()).collect();
    let lines = figures.len().div_ceil(2).max(3) as i32;
    let (tall, space) = if ui.is_terminal { (row, row) } else { (2 * row, row / 3) };
    let height = tall + (1 + lines + i32::from(!records.is_empty())) * row + ui.pressable() + 2 * space;
    ui.tint(ui.area(), theme.back, 110);
    let mut inside = ui.dialog(ui.dialog_area(COLUMNS, height), theme.accent);
    ui.spot(ui.area(), Spot::Command(Command::Action));
    let prompts = [prompt(context, Command::Action, "go on"), prompt(context, Command::Restart, "play again")];
    ui.prompts(inside.cut_bottom(ui.pressable()), Align::Center, &prompts);

    let mut top = inside.cut_top(tall);
    let mut stars = top.cut_right(if ui.is_terminal { 6 } else { 3 * tall + ui.column });
    ui.heading(top, Align::Left, theme.ink, "Solved!");
    match round.rating().stars {
        Some(won) => ui.stars(stars, won),
        None if round.par.is_thinking() => ui.stars(stars, 0),
        None => ui.icon(stars.cut_right(tall), Icon::Check, theme.good),
    }
    ui.text(inside.cut_top(row), Align::Left, theme.dim, &wording::level_title(round.session.game(), round.level()));
    inside.cut_top(space);
    let mut table = inside.cut_top(lines * row);
    let width = (table.width - 4 * ui.column) / 2;
    for (mut column, figures) in
        [table.cut_left(width), table.cut_right(width)].into_iter().zip(figures.chunks(lines as usize))
    {
        for figure in figures {
            let mut line = column.cut_top(row);
            ui.append(&mut line, theme.dim, figure.name);
            ui.text(line, Align::Right, if figure.is_record { theme.good } else { theme.ink }, &figure.value);
        }
    }
    if !records.is_empty() {
        ui.text(inside.cut_top(row), Align::Center, theme.good, &format!("New record: {}", records.join(", ")));
    }
}

pub(super) fn defeat(ui: &Ui, round: &Round, words: String, context: &Context) -> Banner<'static> {
    let ways = [
        (Command::Undo, "undo", round.may_undo_a_loss() && round.session.tree.depth() > 0),
        (Command::Restart, "restart", !round.session.engine.settings().norestart),
        (Command::Menu, "menu", true),
    ];
    let prompts =
        ways.into_iter().filter(|way| way.2).map(|(command, what, _)| prompt(context, command, what)).collect();
    let words = if words.trim().is_empty() { "You lost.".into() } else { words };
    Banner { words, ink: ui.theme.bad, border: ui.theme.bad, note: String::new(), prompts }
}
