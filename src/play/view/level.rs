//! A level in play: the board, and whatever the player has asked to see with it.

use std::time::Duration;

use super::banner::Banner;
use super::board::{Overlay, board};
use super::ui::{Align, Ui, prompt};
use super::{results, timeline};
use crate::game::{CounterId, Rgb};
use crate::play::coach::Advice;
use crate::play::keys::Command;
use crate::play::screens::{Context, Round};
use crate::play::wording;
use crate::render::{Icon, Rect};

pub(super) fn round(ui: &mut Ui, round: &Round, context: &Context, mut overlay: Overlay) {
    let (engine, mut area) = (&round.session.engine, ui.area());
    // A limit must be on show somewhere.
    let has_bar = round.has_status_bar(context) || engine.status().is_none() && wording::hides_limit(engine);
    let bar = area.cut_bottom(if has_bar { ui.bar_height(1) } else { 0 });
    let history = area.cut_bottom(if round.timeline.is_some() { timeline::height(ui, round) } else { 0 });
    let picture = round.picture(context);
    let shown = round.coach.shown.as_ref().filter(|_| round.timeline.is_none() && round.victory.is_none());
    let defeat = engine.lost().filter(|_| round.timeline.is_none()).map(|it| results::defeat(ui, round, it, context));
    let banner = shown.map(|advice| hint(ui, advice, context)).or(defeat);
    overlay.zoom.take_if(|zoom| zoom.level != round.level() || zoom.factor == 1.0 && banner.is_some());
    let banner = banner.map(|banner| (banner.place(ui, &mut area, engine, &picture, overlay.zoom.is_some()), banner));
    board(ui, area, engine, picture, overlay);
    shown.into_iter().for_each(|advice| mark(ui, advice));
    if has_bar {
        status_bar(ui, bar, round);
    }
    if let Some((area, banner)) = banner {
        banner.draw(ui, area);
    } else if round.timeline.is_some() {
        timeline::history(ui, history, round, context);
    } else if round.victory.as_ref().is_some_and(|victory| victory.is_shown) {
        results::victory(ui, round, context);
    }
}

fn status_bar(ui: &mut Ui, area: Rect, round: &Round) {
    let mut line = ui.bar(area);
    let (session, theme) = (&round.session, ui.theme);
    let (moves, limit) = (session.count(CounterId::MOVES), session.count(CounterId::MOVE_LIMIT));
    let left = round.time_limit().map(|limit| limit.saturating_sub(Duration::from_secs(round.clock.elapsed.as_secs())));
    let fields = [
        Some(match limit {
            0 => ("Moves ", moves.to_string(), false),
            _ => ("Moves ", format!("{moves}/{limit}"), limit.saturating_sub(moves) <= 3),
        }),
        round.par.moves(session).map(|par| ("Par ", par.to_string(), false)),
        Some(match left {
            Some(left) => ("Left ", wording::time(left), left.as_secs() <= 10),
            None => ("Time ", wording::time(round.clock.elapsed), false),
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
    let name = wording::level_title(session.game(), round.level());
    if ui.width_of(&name) <= line.width {
        ui.text(line, Align::Center, theme.dim, &name);
    }
}

fn color(ui: &Ui, advice: &Advice) -> Rgb {
    if advice.is_bad_news { ui.theme.bad } else { ui.theme.accent }
}

fn mark(ui: &mut Ui, advice: &Advice) {
    advice.marks.iter().for_each(|&cell| ui.mark_cell(cell, color(ui, advice)));
    if let Some(((x, y), direction)) = advice.arrow {
        let next = x.checked_add_signed(direction.delta().0).zip(y.checked_add_signed(direction.delta().1));
        ui.badge_cell(next.unwrap_or((x, y)), Icon::Arrow(direction), color(ui, advice));
    }
}

fn hint(ui: &Ui, advice: &Advice, context: &Context) -> Banner<'static> {
    let offer = advice.offer.map(|offer| prompt(context, Command::Hint, offer.label()));
    Banner {
        words: advice.words.clone(),
        ink: ui.theme.ink,
        border: color(ui, advice),
        note: if advice.step > 0 { format!("Hint {} of {}", advice.step, Advice::STEPS) } else { String::new() },
        prompts: offer.into_iter().chain([prompt(context, Command::Menu, "close")]).collect(),
    }
}
