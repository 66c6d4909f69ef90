//! Pages of cards: the levels of a game, and the games to choose from.

use std::ops::Range;
use std::rc::Rc;
use std::time::Duration;

use super::ui::{Align, Prompt, Spot, Ui, prompt};
use super::{classic, list};
use crate::game::Game;
use crate::journey::Lock;
use crate::play::keys::Command;
use crate::play::screens::{Chooser, Context, Listing, Playing};
use crate::play::wording;
use crate::render::{Icon, Item, Picture, Rect};
use crate::stored::Record;

/// The least size of a card, in columns and rows.
const LEVEL_CARD: (i32, i32) = (14, 5);
const GAME_CARD: (i32, i32) = (20, 6);

/// Items in rows. A new group starts a new row.
pub(crate) struct Gallery {
    rows: Vec<Range<usize>>,
    across: i32,
    rows_per_page: usize,
    /// The room over each row for the name of its group.
    heading: i32,
}

/// The header, the room for cards, and the footer.
fn regions(ui: &Ui) -> (Rect, Rect, Rect) {
    let mut area = ui.area();
    let (header, footer) = (area.cut_top(ui.bar_height(1)), area.cut_bottom(ui.bar_height(1) + ui.pressable()));
    (header, area.inset(ui.column, ui.gap()), footer)
}

impl Gallery {
    fn new<Group: PartialEq>(groups: &[Group], card: (i32, i32), has_headings: bool, ui: &Ui) -> Self {
        let (_, area, _) = regions(ui);
        let (heading, across) = (if has_headings { ui.row } else { 0 }, (area.width / (card.0 * ui.column)).max(1));
        let mut rows: Vec<Range<usize>> = Vec::new();
        for row in groups.chunk_by(|a, b| a == b).flat_map(|group| group.chunks(across as usize)) {
            let start = rows.last().map_or(0, |last| last.end);
            rows.push(start..start + row.len());
        }
        let least = (if ui.is_terminal { 7 } else { card.1 }) * ui.row + heading;
        Self { rows, across, rows_per_page: (area.height / least).max(1) as usize, heading }
    }

    /// It makes the text smaller, so that a larger screen shows more levels.
    pub(crate) fn of_levels(game: &Game, ui: &mut Ui) -> Self {
        ui.set_scale(((ui.scale + 1) / 2).max(ui.scale.min(2)));
        let sections: Vec<_> = game.levels.iter().map(|level| level.section).collect();
        Self::new(&sections, LEVEL_CARD, !game.sections.is_empty(), ui)
    }

    pub(crate) fn of_games(chooser: &Chooser, ui: &Ui) -> Self {
        Self::new(&vec![(); chooser.listings.len()], GAME_CARD, false, ui)
    }

    fn row_of(&self, item: usize) -> usize {
        self.rows.iter().position(|row| row.contains(&item)).unwrap_or(0)
    }

    /// The item that a key leads to from `item`.
    pub(crate) fn step(&self, item: usize, command: Command) -> usize {
        let row = self.row_of(item);
        let in_row = |other: Option<usize>| {
            let other = self.rows.get(other?)?;
            Some((other.start + item - self.rows[row].start).min(other.end - 1))
        };
        let next = match command {
            Command::Left => item.checked_sub(1),
            Command::Right => Some(item + 1).filter(|&next| self.rows.last().is_some_and(|last| next < last.end)),
            Command::Up => in_row(row.checked_sub(1)),
            Command::Down => in_row(Some(row + 1)),
            _ => None,
        };
        next.unwrap_or(item)
    }

    /// Each item on the page of `selected`, with its card's area, and for the first of a row the area of a heading.
    fn page(&self, ui: &Ui, selected: usize) -> Vec<(usize, Rect, Option<Rect>)> {
        let (_, mut area, _) = regions(ui);
        let (width, height) = (area.width / self.across, area.height / self.rows_per_page as i32);
        let height = ui.snap(Rect { height: height.min(width + self.heading + ui.row), ..area }).height;
        let first = self.row_of(selected) / self.rows_per_page * self.rows_per_page;
        let mut cards = Vec::new();
        for row in self.rows.iter().skip(first).take(self.rows_per_page) {
            let mut line = area.cut_top(height);
            let mut heading = Some(line.cut_top(self.heading).inset(ui.gap(), 0));
            cards
                .extend(row.clone().map(|item| (item, line.cut_left(width).inset(ui.gap(), ui.gap()), heading.take())));
        }
        cards
    }

    /// Draws the header and the footer. Returns the room left in the header, and the footer's line for details.
    fn frame(&self, ui: &mut Ui, title: &str, selected: usize, prompts: &[Prompt<'_>]) -> (Rect, Rect) {
        let (header, _, footer) = regions(ui);
        ui.fill(header, ui.theme.panel);
        ui.fill({ header }.cut_bottom(ui.line()), ui.theme.edge);
        let mut header = header.inset(ui.column + ui.gap(), ui.gap());
        let used = ui.text(Rect { width: header.width * 3 / 5, ..header }, Align::Left, ui.theme.accent, title);
        header.cut_left(used + ui.column);
        let mut footer = ui.bar(footer).inset(ui.gap(), 0);
        let details = footer.cut_top(ui.row);
        let (page, pages) = (self.row_of(selected) / self.rows_per_page, self.rows.len().div_ceil(self.rows_per_page));
        if pages > 1 {
            let start = |page: usize| self.rows.get(page * self.rows_per_page).map(|row| row.start);
            list::pager(ui, &mut footer, (page, pages), page.checked_sub(1).and_then(start), start(page + 1));
        }
        ui.prompts(footer, Align::Right, prompts);
        (header, details)
    }
}

/// Draws a card's box. Returns the room for its picture, and for its two lines of text.
fn card(ui: &mut Ui, area: Rect, item: usize, is_selected: bool) -> (Rect, Rect, Rect) {
    let theme = ui.theme;
    let (color, border) = if is_selected { (theme.selected, theme.accent) } else { (theme.panel, theme.edge) };
    // In a terminal the cards touch, so their own colour would run together.
    let color = if ui.is_terminal { theme.back } else { color };
    ui.scene.items.push(Item::Panel { area, color, border, thickness: ui.scale });
    ui.spot(area, Spot::Item(item));
    let mut inside = if ui.is_terminal { area.inset(1, ui.row) } else { area.inset(3 * ui.line(), 3 * ui.line()) };
    let (second, first) = (inside.cut_bottom(ui.row), inside.cut_bottom(ui.row));
    inside.cut_bottom(2 * ui.line());
    let margin = if ui.is_terminal { 1 } else { 2 * ui.line() };
    (inside, first.inset(margin, 0), second.inset(margin, 0))
}

fn thumbnail(ui: &mut Ui, area: Rect, picture: Rc<Picture>) {
    let (sprite, largest) = (picture.game.presentation.cell.0.max(1) as i32, picture.largest_cell(area).max(1));
    let cell = if largest >= 2 * sprite { largest / sprite * sprite } else { largest };
    ui.fill(area, classic::colors(ui, &picture.game).0);
    let placement = picture.place(area, (cell, cell));
    ui.draw_board(picture, placement);
}

fn emblem(ui: &mut Ui, area: Rect, icon: Icon) {
    ui.fill(area, ui.theme.back);
    let side = area.height.min(area.width) / 2;
    ui.icon(area.centered(side, side), icon, ui.theme.dim);
}

/// `12 ★` at the right of `line`, which loses that much.
fn star_count(ui: &mut Ui, line: &mut Rect, words: &str) {
    ui.icon(line.cut_right(ui.icon_width()), Icon::Star, ui.theme.accent);
    line.cut_right(if ui.is_terminal { 1 } else { 2 * ui.line() });
    line.cut_right(ui.text(*line, Align::Right, ui.theme.ink, words) + 2 * ui.column);
}

pub(super) fn levels(ui: &mut Ui, playing: &Playing, selected: usize, context: &Context) {
    let (game, gallery) = (playing.game(), Gallery::of_levels(playing.game(), ui));
    let prompts = [prompt(context, Command::Action, "play"), prompt(context, Command::Menu, "back")];
    let (mut header, mut details) = gallery.frame(ui, wording::title(game), selected, &prompts);
    let (solved, stars) = playing.journey.totals();
    star_count(ui, &mut header, &stars.to_string());
    ui.text(header, Align::Right, ui.theme.dim, &format!("{solved} of {} solved", game.levels.len()));
    let about = match (playing.journey.lock(selected), playing.progress.record(selected)) {
        (Some(Lock::Section | Lock::Unreached), _) => "locked".to_owned(),
        (Some(Lock::Order), _) => format!("opens after level {selected}"),
        (Some(Lock::Stars(stars)), _) => format!("opens at {}", wording::count(stars, "star")),
        (None, record) => {
            let par = playing.progress.par(selected).map(|par| format!("par {par}"));
            let score = record.score.map(|score| format!("best score {score}"));
            par.into_iter().chain(score).collect::<Vec<_>>().join(" · ")
        }
    };
    details.cut_right(ui.text(details, Align::Right, ui.theme.dim, &about) + ui.column);
    ui.text(details, Align::Left, ui.theme.ink, &wording::level_title(game, selected));

    let mut section_named = None;
    for (level, area, heading) in gallery.page(ui, selected) {
        let section = game.levels[level].section;
        if let Some((mut line, section)) = heading.zip(section).filter(|_| section != section_named) {
            if let Some(Lock::Stars(stars)) = playing.journey.lock(level) {
                star_count(ui, &mut line, &format!("opens at {stars}"));
            }
            ui.text(line, Align::Left, ui.theme.ink, &game.sections[section].name);
        }
        section_named = section;
        level_card(ui, area, playing, level, level == selected);
    }
}

fn level_card(ui: &mut Ui, area: Rect, playing: &Playing, level: usize, is_selected: bool) {
    let (picture, mut first, mut second) = card(ui, area, level, is_selected);
    let (theme, number) = (ui.theme, (level + 1).to_string());
    if playing.journey.lock(level).is_some() {
        emblem(ui, picture, Icon::Lock);
        ui.text(first, Align::Left, theme.dim, &number);
        ui.text(second, Align::Left, theme.dim, "locked");
        return;
    }
    thumbnail(ui, picture, playing.thumbnail(level));
    ui.text(first, Align::Left, if is_selected { theme.accent } else { theme.ink }, &number);
    let &Record { solved, stars, millis, ref best, .. } = playing.progress.record(level);
    match (solved, stars) {
        (true, 0) => ui.icon(first.cut_right(ui.icon_width()), Icon::Check, theme.good),
        _ => ui.stars(first.cut_right(3 * ui.icon_width()), stars),
    }
    if let Some((best, millis)) = best.as_ref().zip(millis) {
        second.cut_right(
            ui.text(second, Align::Right, theme.dim, &wording::time(Duration::from_millis(millis))) + ui.column,
        );
        let moves = Some(wording::count(best.moves, "move")).filter(|moves| ui.width_of(moves) <= second.width);
        ui.text(second, Align::Left, theme.dim, &moves.unwrap_or(format!("{} mv", best.moves)));
    } else if playing.progress.open_attempts(level).next().is_some()
        || playing.round().is_some_and(|round| round.level() == level)
    {
        ui.text(second, Align::Left, theme.dim, "in play");
    }
}

pub(super) fn games(ui: &mut Ui, chooser: &Chooser, context: &Context) {
    let gallery = Gallery::of_games(chooser, ui);
    let prompts = [prompt(context, Command::Action, "play"), prompt(context, Command::Menu, "menu")];
    let (header, details) = gallery.frame(ui, "pzl", chooser.selected, &prompts);
    ui.text(header, Align::Left, ui.theme.dim, "Choose a game");
    if let Some(listing) = chooser.listings.get(chooser.selected) {
        ui.text(details, Align::Left, ui.theme.ink, &listing.about);
    }
    for (place, area, _) in gallery.page(ui, chooser.selected) {
        game_card(ui, area, &chooser.listings[place], place, place == chooser.selected);
    }
}

fn game_card(ui: &mut Ui, area: Rect, listing: &Listing, place: usize, is_selected: bool) {
    let (picture, first, mut second) = card(ui, area, place, is_selected);
    match listing.thumbnail() {
        Some(board) => thumbnail(ui, picture, board),
        None => {
            ui.fill(picture, ui.theme.back);
            ui.text(ui.snap(picture), Align::Center, ui.theme.dim, "played lately");
        }
    }
    ui.text(first, Align::Left, if is_selected { ui.theme.accent } else { ui.theme.ink }, &listing.title);
    if listing.stars > 0 {
        star_count(ui, &mut second, &listing.stars.to_string());
    }
    let progress = match listing.solved {
        0 => wording::count(listing.levels, "level"),
        solved => format!("{solved} of {}", listing.levels),
    };
    ui.text(second, Align::Left, ui.theme.dim, &progress);
}
