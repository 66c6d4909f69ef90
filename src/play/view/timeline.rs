//! The tree of a level's history, and the progress of a replay.

use super::banner::Banner;
use super::board::{Overlay, board};
use super::ui::{Align, Spot, Ui, prompt};
use crate::game::{CounterId, Rgb};
use crate::play::keys::Command;
use crate::play::screens::{Context, Round, Viewer};
use crate::play::wording;
use crate::render::{Icon, Item, Rect};

/// On a screen with so many columns, the prompts stand beside the caption.
const WIDE: i32 = 80;

/// A row along which moves are spread evenly.
#[derive(Clone, Copy)]
struct Track {
    area: Rect,
    length: usize,
}

impl Track {
    fn x(self, moves: usize) -> i32 {
        self.area.x + (moves as i64 * i64::from((self.area.width - 1).max(0)) / self.length.max(1) as i64) as i32
    }

    fn middle(self) -> i32 {
        self.area.y + self.area.height / 2
    }

    fn stretch(self, ui: &mut Ui, from: usize, to: usize, color: Rgb) {
        let (x, width, line) = (self.x(from), self.x(to) - self.x(from), ui.line());
        if ui.is_terminal {
            let mut text = vec!['─'; width as usize + 1];
            if self.area.width as usize >= 3 * self.length {
                (from + 1..=to).for_each(|moves| text[(self.x(moves) - x) as usize] = '•');
            }
            return ui.scene.items.push(Item::Text {
                x,
                y: self.area.y,
                scale: 1,
                color,
                text: text.into_iter().collect(),
            });
        }
        ui.fill(Rect::new(x - line, self.middle() - line, width + 2 * line, 2 * line), color);
        if self.area.width as usize >= self.length * 8 * line as usize {
            for moves in from + 1..=to {
                ui.fill(Rect::new(self.x(moves) - 2 * line, self.middle() - 2 * line, 4 * line, 4 * line), color);
            }
        }
    }

    /// The line down to this track from the height `top`.
    fn fork(self, ui: &mut Ui, moves: usize, top: i32, color: Rgb) {
        let (x, line) = (self.x(moves), ui.line());
        if !ui.is_terminal {
            return ui.fill(Rect::new(x - line, top, 2 * line, self.middle() - top), color);
        }
        for y in (((top + 1) & !1)..=self.area.y).step_by(2) {
            ui.scene.items.push(Item::Text {
                x,
                y,
                scale: 1,
                color,
                text: if y == self.area.y { "╰" } else { "│" }.into(),
            });
        }
    }

    fn knob(self, ui: &mut Ui, moves: usize) {
        let side = if ui.is_terminal { 1 } else { 18 * ui.line() };
        let height = side.max(2);
        ui.icon(
            Rect::new(self.x(moves) - side / 2, self.middle() - height / 2, side, height),
            Icon::Dot,
            ui.theme.accent,
        );
    }
}

/// The height of a track, and how many are shown: all of them, if they take under a third of the screen.
fn tracks(ui: &Ui, round: &Round) -> (i32, usize) {
    let (branches, room) = (round.session.tree.branches.len(), ui.scene.height / 3);
    let least = if ui.is_terminal { ui.row } else { ui.finger.max(ui.row / 2) };
    let height = (room / branches.max(1) as i32).clamp(least, ui.pressable());
    (height, branches.min((room / height).max(1) as usize))
}

fn footer_height(ui: &Ui) -> i32 {
    ui.pressable() + if ui.scene.width < WIDE * ui.column { ui.row } else { 0 }
}

pub(super) fn height(ui: &Ui, round: &Round) -> i32 {
    let (height, count) = tracks(ui, round);
    height * count as i32 + footer_height(ui) + 3 * ui.gap()
}

pub(super) fn history(ui: &mut Ui, area: Rect, round: &Round, context: &Context) {
    let (tree, theme, (row, count)) = (&round.session.tree, ui.theme, tracks(ui, round));
    let mut inside = ui.bar(area);
    let (mut footer, line) = (inside.cut_bottom(footer_height(ui)), tree.path(tree.tip()));
    let followed = tree.nodes[tree.tip()].branch;
    let first = followed.saturating_sub(count / 2).min(tree.branches.len() - count);
    let (shown, hidden) = (first..first + count, tree.branches.len() - count);
    let (mut own_line, is_wide) = (footer.cut_top(footer.height - ui.pressable()), ui.scene.width >= WIDE * ui.column);
    let caption = if is_wide { &mut footer } else { &mut own_line };
    ui.append(caption, theme.ink, &format!("Step {} of {}", tree.depth(), line.len() - 1));
    if tree.branches.len() > 1 {
        ui.append(caption, theme.dim, &format!(" · branch {} of {}", followed + 1, tree.branches.len()));
    }
    if hidden > 0 {
        ui.append(caption, theme.accent, &format!(" · {hidden} more"));
    }
    let mut prompts =
        vec![prompt(context, Command::Action, "play from here"), prompt(context, Command::Menu, "cancel")];
    if ui.finger == 0 {
        prompts.push((if tree.branches.len() > 1 { "Arrows" } else { "Left Right" }.to_owned(), "look", Spot::Inert));
    } else if hidden > 0 {
        prompts.extend([prompt(context, Command::Up, "up"), prompt(context, Command::Down, "down")]);
    }
    ui.prompts(footer, Align::Right, &prompts);

    let length = tree.branches.iter().map(|branch| tree.nodes[branch.last].depth).max().unwrap_or(0);
    let rows = inside.inset(ui.column, 0);
    let track =
        |branch: usize| Track { area: Rect { y: rows.y + (branch - first) as i32 * row, height: row, ..rows }, length };
    // Every branch is drawn faintly, then the part of each that is on the way followed.
    for is_followed in [false, true] {
        for branch in shown.clone() {
            let (start, end) = (&tree.nodes[tree.branches[branch].first], &tree.nodes[tree.branches[branch].last]);
            let on_the_way = line.iter().rposition(|&node| tree.nodes[node].branch == branch);
            let Some(to) = (if is_followed { on_the_way } else { Some(end.depth) }) else { continue };
            let (from, color) = (start.depth.saturating_sub(1), if is_followed { theme.ink } else { theme.edge });
            track(branch).stretch(ui, from, to, color);
            if let Some(parent) = start.parent.map(|parent| tree.nodes[parent].branch) {
                let top = if shown.contains(&parent) { track(parent).middle() } else { rows.y };
                track(branch).fork(ui, from, top, color);
            }
            ui.spot(track(branch).area, Spot::Track { branch, length });
        }
    }
    track(tree.nodes[tree.current].branch.clamp(shown.start, shown.end - 1)).knob(ui, tree.depth());
}

pub(super) fn replay(ui: &mut Ui, viewer: &Viewer, can_go_back: bool, context: &Context) {
    let (session, theme, mut area) = (&viewer.playback.session, ui.theme, ui.area());
    let (bar, picture) = (area.cut_bottom(ui.bar_height(1) + 2 * ui.pressable()), viewer.picture(context.now));
    let trouble = viewer.trouble().map(|words| (format!("Stopped: {words}."), theme.bad));
    let banner = trouble.or(session.message.clone().map(|words| (words, theme.edge))).map(|(words, border)| {
        let banner = Banner { words, ink: theme.ink, border, note: String::new(), prompts: Vec::new() };
        (banner.place(ui, &mut area, &session.engine, &picture, false), banner)
    });
    board(ui, area, &session.engine, picture, Overlay::default());
    let mut inside = ui.bar(bar);
    let (mut caption, mut line) = (inside.cut_top(ui.row), inside.cut_top(ui.pressable()));
    let is_still = viewer.is_paused || viewer.is_at_end();

    let (at, total, moves) = (viewer.playback.moves, viewer.total, session.count(CounterId::MOVES));
    let progress = if moves as usize == at { format!("Move {at} of {total}") } else { format!("Step {at} of {total}") };
    caption
        .cut_right(ui.text(caption, Align::Right, theme.ink, &format!("{progress} · {}×", viewer.speed())) + ui.column);
    ui.append(&mut caption, theme.accent, "Replay ");
    ui.append(&mut caption, theme.dim, &wording::level_title(session.game(), session.beginning.level));

    let button = line.cut_left(ui.finger.max(3 * ui.column));
    ui.icon(button.centered(ui.icon_width(), ui.row), if is_still { Icon::Play } else { Icon::Pause }, theme.ink);
    ui.spot(button, Spot::Command(Command::Action));
    let track = Track { area: line.inset(ui.column, 0), length: total };
    track.stretch(ui, 0, total, theme.edge);
    track.stretch(ui, 0, at, theme.ink);
    track.knob(ui, at);
    ui.spot(track.area, Spot::Track { branch: 0, length: total });

    let prompts = [
        prompt(context, Command::Action, if is_still { "play" } else { "pause" }),
        prompt(context, Command::Menu, if can_go_back { "back" } else { "menu" }),
        prompt(context, Command::Right, "step"),
        prompt(context, Command::Up, "faster"),
        prompt(context, Command::Down, "slower"),
    ];
    ui.prompts(inside, Align::Left, &prompts);
    banner.into_iter().for_each(|(area, banner)| banner.draw(ui, area));
}
