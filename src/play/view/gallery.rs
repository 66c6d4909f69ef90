//! Pages of cards: the levels of a game, and the games to choose from.

use std::ops::Range;
use std::rc::Rc;
use std::time::Duration;

use super::list;
use super::ui::{Align, Prompt, Spot, Ui, prompt};
use crate::journey::Lock;
use crate::play::keys::Command;
use crate::play::screens::{Card, Chooser, Context, Listing, Playing};
use crate::play::wording;
use crate::render::{Colors, Icon, Item, Picture, Rect};
use crate::stored::Record;

/// The least size of a card, in columns and rows.
const LEVEL_CARD: (i32, i32) = (14, 5);
const SECTION_CARD: (i32, i32) = (18, 8);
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
    pub(crate) fn of_levels(playing: &Playing, ui: &mut Ui) -> Self {
        ui.set_scale(((ui.scale + 1) / 2).max(ui.scale.min(2)));
        // A game that is played by sections mostly has one level in each, so their names go on the cards.
        let game = playing.game();
        let has_headings = !game.sections.is_empty() && !game.dialect.solves_sections;
        let groups: Vec<_> = playing.cards.iter().map(|card| card.section(game).filter(|_| has_headings)).collect();
        Self::new(
            &groups,
            if has_headings || game.sections.is_empty() { LEVEL_CARD } else { SECTION_CARD },
            has_headings,
            ui,
        )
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
    ui.fill(area, if ui.colors == Colors::HighContrast { ui.theme.back } else { picture.paper });
    let placement = picture.place(area, picture.cell(cell));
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
    let (game, gallery) = (playing.game(), Gallery::of_levels(playing, ui));
    let prompts = [prompt(context, Command::Action, "play"), prompt(context, Command::Menu, "back")];
    let (mut header, mut details) = gallery.frame(ui, wording::title(game), selected, &prompts);
    let (solved, stars) = playing.journey.totals();
    if game.extras.stars {
        star_count(ui, &mut header, &stars.to_string());
    }
    let sections: Vec<bool> = playing.journey.sections().map(|(_, is_solved)| is_solved).collect();
    let (solved, all) = match game.dialect.solves_sections && game.prelude.level_select && !sections.is_empty() {
        true => (sections.iter().filter(|&&is_solved| is_solved).count(), sections.len()),
        false => (solved, game.levels.len()),
    };
    ui.text(header, Align::Right, ui.theme.dim, &format!("{solved} of {all} solved"));
    let Some(&chosen) = playing.cards.get(selected) else { return };
    let about = match (chosen.lock(&playing.journey), chosen) {
        (Some(Lock::Order), Card::Level(level)) => format!("opens after level {level}"),
        (Some(Lock::Stars(stars)), _) => format!("opens at {}", wording::count(stars, "star")),
        (Some(_), _) => "locked".to_owned(),
        (None, Card::Section(_)) => String::new(),
        (None, _) if !game.extras.stars => String::new(),
        (None, Card::Level(level)) => {
            let par = playing.progress.par(level, &playing.progress.entered(level)).map(|par| format!("par {par}"));
            let score = playing.progress.record(level).score.map(|score| format!("best score {score}"));
            par.into_iter().chain(score).collect::<Vec<_>>().join(" · ")
        }
    };
    details.cut_right(ui.text(details, Align::Right, ui.theme.dim, &about) + ui.column);
    ui.text(details, Align::Left, ui.theme.ink, &chosen.title(game, &playing.journey));

    let mut section_named = None;
    for (item, area, heading) in gallery.page(ui, selected) {
        let section = playing.cards[item].section(game).filter(|_| gallery.heading > 0);
        if let Some((mut line, section)) = heading.zip(section).filter(|_| section != section_named) {
            if let Some(Lock::Stars(stars)) = playing.cards[item].lock(&playing.journey) {
                star_count(ui, &mut line, &format!("opens at {stars}"));
            }
            ui.text(line, Align::Left, ui.theme.ink, &game.sections[section].name);
        }
        section_named = section;
        level_card(ui, area, playing, item, item == selected);
    }
}

fn level_card(ui: &mut Ui, area: Rect, playing: &Playing, item: usize, is_selected: bool) {
    let (mut picture, mut first, mut second) = card(ui, area, item, is_selected);
    let (theme, shown) = (ui.theme, playing.cards[item]);
    let (is_locked, ink) = (shown.lock(&playing.journey).is_some(), if is_selected { theme.accent } else { theme.ink });
    if let Some(name) = shown.section_name(playing.game(), &playing.journey) {
        let line = picture.cut_top(ui.row + 2 * ui.line()).cut_top(ui.row);
        ui.text(
            Rect { x: first.x, width: first.width, ..line },
            Align::Left,
            if is_locked { theme.dim } else { ink },
            &name,
        );
    }
    let level = if let Card::Level(level) = shown { Some(level) } else { None };
    let number = level.map(|level| (level + 1).to_string()).unwrap_or_default();
    if is_locked {
        emblem(ui, picture, Icon::Lock);
        ui.text(first, Align::Left, theme.dim, &number);
        ui.text(second, Align::Left, theme.dim, "locked");
        return;
    }
    let Some(level) = level else { return emblem(ui, picture, Icon::Play) };
    thumbnail(ui, picture, playing.thumbnail(level));
    ui.text(first, Align::Left, ink, &number);
    let &Record { solved, stars, millis, ref best, .. } = playing.progress.record(level);
    let is_rated = playing.game().extras.stars;
    match (solved, stars) {
        (false, _) if !is_rated => {}
        (true, stars) if stars == 0 || !is_rated => ui.icon(first.cut_right(ui.icon_width()), Icon::Check, theme.good),
        _ => ui.stars(first.cut_right(3 * ui.icon_width()), stars),
    }
    if let Some((best, millis)) = best.as_ref().zip(millis).filter(|_| is_rated) {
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
