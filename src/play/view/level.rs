//! A level in play: the board, and whatever the player has asked to see with it.

use std::rc::Rc;
use std::time::Duration;

use super::ui::{Align, Spot, Ui, prompt};
use super::{classic, results, timeline};
use crate::engine::Engine;
use crate::game::CounterId;
use crate::play::advice::{Advice, Lesson};
use crate::play::round::Round;
use crate::play::shell::Shell;
use crate::play::{Command, Icon, Picture, Rect, nature, wording};

pub(super) fn round(ui: &mut Ui, round: &Round, shell: &Shell) {
    let (engine, mut area) = (&round.session.engine, ui.area());
    // A limit must be on show somewhere.
    let has_bar = shell.settings.status_bar || round.has_limits() && engine.game().prelude.status_line.is_none();
    let bar = area.cut_bottom(if has_bar { ui.bar_height(1) } else { 0 });
    let history = area.cut_bottom(if round.timeline.is_some() { timeline::height(ui, round) } else { 0 });
    board(ui, area, engine, round.picture(shell));
    if has_bar {
        status_bar(ui, bar, round);
    }
    match (&round.victory, engine.lost(), &round.coach.shown) {
        _ if round.timeline.is_some() => timeline::history(ui, history, round, shell),
        (Some(victory), ..) if victory.is_shown => results::victory(ui, round, victory, shell),
        (.., Some(advice)) => hint(ui, area, advice, shell),
        (_, Some(words), _) => results::defeat(ui, area, round, &words, shell),
        _ => {}
    }
}

/// The author's part of the screen: the board, with the game's own status line under it.
pub(super) fn board(ui: &mut Ui, mut area: Rect, engine: &Engine, picture: Picture) {
    let (paper, ink) = classic::colors(ui, engine.game());
    ui.scene.background = paper;
    let status = engine.status();
    let line_height = if status.is_some() { ui.bar_height(1) } else { 0 };
    let whole = area;
    area.cut_bottom(line_height);
    let mut placement = ui.fit(&picture, area);
    let button = super::menu_button_area(ui);
    if nature::takes_mouse(engine.game()) && !button.within(placement.clip).is_empty() {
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

fn status_bar(ui: &mut Ui, area: Rect, round: &Round) {
    let mut line = ui.bar(area);
    let (session, theme) = (&round.session, ui.theme);
    let (moves, limit) = (session.count(CounterId::MOVES), session.count(CounterId::MOVE_LIMIT));
    let left = round.time_limit().map(|limit| limit.saturating_sub(Duration::from_secs(round.elapsed.as_secs())));
    let fields = [
        Some(match limit {
            0 => ("Moves ", moves.to_string(), false),
            _ => ("Moves ", format!("{moves}/{limit}"), limit.saturating_sub(moves) <= 3),
        }),
        round.par.moves(session).map(|par| ("Par ", par.to_string(), false)),
        Some(match left {
            Some(left) => ("Left ", wording::time(left), left.as_secs() <= 10),
            None => ("Time ", wording::time(round.elapsed), false),
        }),
    ];
    for (name, value, is_urgent) in fields.into_iter().flatten() {
        ui.append(&mut line, theme.dim, name);
        ui.append(&mut line, if is_urgent { theme.bad } else { theme.ink }, &value);
        line.cut_left(2 * ui.column);
    }
    let mut goals = wording::goals(&session.engine);
    while goals.len() > 1 && ui.width_of(&goals.join(" · ")) > line.width {
        goals.pop();
    }
    let width = ui.text(line, Align::Right, theme.good, &goals.join(" · "));
    line.cut_right(width + 2 * ui.column);
    let name = nature::level_title(session.game(), round.level());
    if ui.width_of(&name) <= line.width {
        ui.text(line, Align::Center, theme.dim, &name);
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

fn hint(ui: &mut Ui, area: Rect, advice: &Advice, shell: &Shell) {
    let color = if advice.is_bad_news { ui.theme.bad } else { ui.theme.accent };
    let mut cells: Vec<_> = advice.piece.into_iter().collect();
    if let Some(piece) = advice.piece {
        ui.mark_cell(piece, color);
    }
    if let Some(((x, y), direction)) = advice.arrow {
        let next = x.checked_add_signed(direction.delta().0).zip(y.checked_add_signed(direction.delta().1));
        ui.badge_cell(next.unwrap_or((x, y)), Icon::Arrow(direction), color);
        cells.extend(next.into_iter().chain([(x, y)]));
    }
    let height = (banner_rows(ui, &advice.words) + 1) * ui.row + ui.gap();
    let mut inside = ui.dialog(banner(ui, area, height, &cells), color);
    let mut footer = inside.cut_bottom(ui.row);
    ui.paragraph(&mut inside, Align::Left, ui.theme.ink, &advice.words);
    if advice.step > 0 {
        ui.append(&mut footer, ui.theme.dim, &format!("Hint {} of {}", advice.step, Lesson::STEPS));
    }
    let offer = advice.offer.map(|offer| prompt(shell, Command::Hint, offer.label()));
    let prompts: Vec<_> = offer.into_iter().chain([prompt(shell, Command::Menu, "close")]).collect();
    ui.prompts(footer, Align::Right, &prompts);
}
