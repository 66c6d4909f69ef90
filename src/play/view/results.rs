//! The panels for a level won and a level lost.

use super::level::{banner, banner_rows};
use super::ui::{Align, Spot, Ui};
use crate::play::round::Round;
use crate::play::shell::Shell;
use crate::play::victory::Victory;
use crate::play::{Command, Icon, Rect, nature};

pub(super) fn victory(ui: &mut Ui, round: &Round, victory: &Victory, shell: &Shell) {
    const COLUMNS: i32 = 32;
    let (figures, theme, row) = (round.figures(victory), ui.theme, ui.row);
    let (tall, space) = if ui.is_terminal { (row, row) } else { (2 * row, row / 2) };
    let height = 2 * tall + (2 + figures.len() as i32) * row + 3 * space;
    ui.shade(Spot::Command(Command::Action));
    let area = ui.dialog_area(COLUMNS, height);
    let mut inside = ui.dialog(area, theme.accent);
    ui.spot(area, Spot::Command(Command::Action));
    let footer = inside.cut_bottom(row);

    ui.heading(inside.cut_top(tall), Align::Center, theme.ink, "Solved!");
    ui.text(inside.cut_top(row), Align::Center, theme.dim, &nature::level_title(round.session.game(), round.level()));
    inside.cut_top(space);
    let stars = inside.cut_top(tall).centered(if ui.is_terminal { 6 } else { 4 * tall }, tall);
    match round.rating().stars {
        Some(won) => ui.stars(stars, won),
        None if round.par.is_thinking() => ui.stars(stars, 0),
        None => ui.icon(stars, Icon::Check, theme.good),
    }
    inside.cut_top(space);
    for figure in figures {
        let mut line = inside.cut_top(row).inset(3 * ui.column, 0);
        ui.text(line, Align::Left, theme.dim, figure.name);
        line.cut_right(ui.text(line, Align::Right, theme.ink, &figure.value) + 2 * ui.column);
        if figure.is_record {
            ui.text(line, Align::Right, theme.good, "new record");
        }
    }
    let prompt = |command, what| (shell.key_for(command), what, Spot::Command(command));
    ui.prompts(footer, Align::Center, &[prompt(Command::Action, "go on"), prompt(Command::Restart, "play again")]);
}

pub(super) fn defeat(ui: &mut Ui, area: Rect, round: &Round, words: &str, shell: &Shell) {
    let words = if words.trim().is_empty() { "You lost." } else { words };
    ui.tint(area, ui.theme.back, 90);
    let height = (banner_rows(ui, words) + 1) * ui.row + ui.gap();
    let mut inside = ui.dialog(banner(ui, area, height, &[]), ui.theme.bad);
    let footer = inside.cut_bottom(ui.row);
    ui.paragraph(&mut inside, Align::Center, ui.theme.bad, words);
    let ways = [
        (Command::Undo, "undo", round.may_go_back(1) && round.session.tree.depth() > 0),
        (Command::Restart, "restart", !round.session.game().prelude.norestart),
        (Command::Menu, "menu", true),
    ];
    let prompt = |&(command, what, _): &(_, &'static str, _)| (shell.key_for(command), what, Spot::Command(command));
    ui.prompts(footer, Align::Center, &ways.iter().filter(|way| way.2).map(prompt).collect::<Vec<_>>());
}
