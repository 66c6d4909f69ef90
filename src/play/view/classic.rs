//! The title and message screens: 34 columns by 13 rows, in the game's own colours.

use std::sync::Arc;

use super::text::{classic_columns, uncolumned, wrap};
use super::ui::{Align, Spot, Ui};
use crate::game::{self, Color, Game, Mouse, Rgb, Settings};
use crate::play::keys::Command;
use crate::play::screens::{Context, Playing, TitleItem};
use crate::play::wording;
use crate::render::{Colors, GLYPH, Item, Rect};

const COLUMNS: usize = 34;
const ROWS: usize = 13;
const HINT_ROWS: usize = 3;

/// The game's background and text colours.
pub(super) fn colors(ui: &Ui, settings: &Settings) -> (Rgb, Rgb) {
    match ui.colors {
        Colors::HighContrast => (ui.theme.back, ui.theme.ink),
        _ => (settings.paper(), settings.ink()),
    }
}

struct Sheet<'a> {
    game: &'a Arc<Game>,
    settings: Settings,
    area: Rect,
    scale: i32,
    cell: (i32, i32),
    paper: Rgb,
    ink: Rgb,
}

/// Where a line lies across the sheet. At a side, it keeps so many columns of margin if there is room.
#[derive(Clone, Copy)]
enum Set {
    Left(usize),
    Centered,
    Right(usize),
}

impl<'a> Sheet<'a> {
    fn new(ui: &mut Ui, playing: &'a Playing) -> Self {
        let (width, height) = (COLUMNS as i32, ROWS as i32);
        let scale = (ui.scene.width / (width * GLYPH.0)).min(ui.scene.height / (height * GLYPH.1)).max(1);
        let cell = if ui.is_terminal { (1, 2) } else { (GLYPH.0 * scale, GLYPH.1 * scale) };
        let (game, settings) = (playing.game(), playing.settings());
        let (paper, ink) = colors(ui, &settings);
        ui.scene.background = paper;
        let area = ui.snap(ui.area().centered(width * cell.0, height * cell.1));
        Self { game, settings, area, scale, cell, paper, ink }
    }

    fn row(&self, row: usize) -> Rect {
        Rect { y: self.area.y + row as i32 * self.cell.1, height: self.cell.1, ..self.area }
    }

    /// A colour that the author may have chosen in place of the text's.
    fn chosen(&self, ui: &Ui, color: Option<Color>) -> Rgb {
        color
            .filter(|_| ui.colors != Colors::HighContrast)
            .map_or(self.ink, |it| self.settings.palette.over(it, self.paper))
    }

    fn put(&self, ui: &mut Ui, (set, row): (Set, usize), color: Rgb, line: &[char]) {
        self.put_in(ui, set, self.row(row), color, line);
    }

    fn put_in(&self, ui: &mut Ui, set: Set, row: Rect, color: Rgb, line: &[char]) {
        let (column, align, margin) = match set {
            Set::Left(margin) => (margin, Align::Left, margin),
            Set::Centered => (COLUMNS.saturating_sub(line.len()) / 2, Align::Center, 0),
            Set::Right(margin) => ((COLUMNS - margin).saturating_sub(line.len()), Align::Right, margin),
        };
        if !ui.lettering(
            self.game,
            row.inset(margin as i32 * self.cell.0, 0),
            align,
            self.cell,
            color,
            uncolumned(line).trim_end(),
        ) {
            let (x, y) = (self.area.x + column as i32 * self.cell.0, row.y + (row.height - self.cell.1) / 2);
            ui.scene.items.push(Item::Text { x, y, scale: self.scale, color, text: line.iter().collect() });
        }
    }
}

/// Each piece is wrapped, and an empty one is a blank line.
fn lines<'a>(pieces: impl IntoIterator<Item = &'a str>) -> Vec<Vec<char>> {
    let wrapped = |piece| match &*classic_columns(piece) {
        [] => vec![Vec::new()],
        columns => wrap(columns, COLUMNS).into_iter().map(<[char]>::to_vec).collect(),
    };
    pieces.into_iter().take(4 * ROWS).flat_map(wrapped).collect()
}

pub(super) fn message(ui: &mut Ui, playing: &Playing, words: &str, context: &Context) {
    let (sheet, game) = (Sheet::new(ui, playing), playing.game());
    let lines = lines(wording::pieces(game, words));
    for (row, line) in (5usize.saturating_sub(lines.len() / 2)..).zip(lines.iter().take(ROWS - 1)) {
        let (set, line) = match sheet.settings.message_align {
            game::Align::Left => (Set::Left(0), &line[..]),
            game::Align::Centre => (Set::Centered, &line[..]),
            game::Align::Right => (Set::Right(0), line.strip_suffix(&[' ']).unwrap_or(line)),
        };
        sheet.put(ui, (set, row), sheet.ink, line);
    }
    if playing.wait.is_none() {
        let key = match is_for_mouse(game) {
            _ if ui.finger > 0 => "tap".into(),
            true => "click".into(),
            false => context.key_for(Command::Action),
        };
        let prompt = game.presentation.text_message_continue.clone().unwrap_or_else(|| format!("{key} to continue"));
        let (prompt, color) = (classic_columns(&prompt), sheet.chosen(ui, game.presentation.keyhint_color));
        let row = (lines.len() + 1).clamp(10, ROWS - 1);
        sheet.put(ui, (Set::Centered, row), color, &prompt[..prompt.len().min(COLUMNS)]);
    }
    ui.spot(ui.area(), Spot::Command(Command::Action));
}

fn is_for_mouse(game: &Game) -> bool {
    game.prelude.nokeyboard || game.presentation.is_for_mouse && game.facts().takes_mouse
}

pub(super) fn title(ui: &mut Ui, playing: &Playing, selected: usize, context: &Context) {
    let sheet = Sheet::new(ui, playing);
    let menu_row = heading(ui, &sheet, playing.game());
    let items = playing.title_items();
    let rows: &[usize] = [&[1][..], &[0, 2], &[0, 1, 2]][items.len() - 1];
    if items.len() == 1 {
        ui.spot(ui.area(), Spot::Item(0));
    }
    // Under a finger the rows are taller, and follow each other.
    let tall = ui.finger.max(sheet.cell.1);
    let top = sheet.row(menu_row).y.min(ui.scene.height - items.len() as i32 * tall);
    let mut rest = Rect::new(sheet.area.x, top, sheet.area.width, ui.scene.height - top);
    for (place, (item, row)) in items.iter().zip(rows.iter().map(|row| menu_row + row)).enumerate() {
        let row = if ui.finger > 0 { rest.cut_top(tall) } else { sheet.row(row) };
        let name = match item {
            TitleItem::Start => "start game",
            TitleItem::New => "new game",
            TitleItem::Continue => "continue",
            TitleItem::Levels => "level select",
        };
        let is_selected = place == selected.min(items.len() - 1);
        let line = classic_columns(&if is_selected { format!("# {name} #") } else { name.to_owned() });
        let is_chosen = is_selected && playing.wait.is_some();
        if is_chosen {
            ui.fill(row, sheet.ink);
        }
        sheet.put_in(ui, Set::Centered, row, if is_chosen { sheet.paper } else { sheet.ink }, &line);
        ui.spot(row, Spot::Item(place));
    }
    let (presentation, game) = (&playing.game().presentation, playing.game());
    let ink = sheet.chosen(ui, presentation.keyhint_color);
    let own_hints = presentation.text_controls.as_ref().map(|words| lines(words.split("\\n")));
    let faint = std::array::from_fn(|channel| ink[channel].midpoint(sheet.paper[channel]));
    let faint = if ui.colors == Colors::HighContrast { sheet.ink } else { faint };
    if ui.finger > 0 {
        let hints = own_hints.unwrap_or_else(|| touch_hints(game).map(classic_columns).collect());
        for hint in hints.into_iter().take(HINT_ROWS.min((rest.height / sheet.cell.1) as usize)) {
            sheet.put_in(ui, Set::Centered, rest.cut_top(sheet.cell.1), faint, &hint);
        }
        return;
    }
    let hints =
        own_hints.unwrap_or_else(|| key_hints(game, context).iter().map(|hint| classic_columns(hint)).collect());
    for (row, hint) in (menu_row + 4..).zip(hints).take(HINT_ROWS) {
        sheet.put(ui, (Set::Left(usize::from(hint.len() < COLUMNS)), row), ink, &hint);
    }
    if game.extras.is_plain() {
        return;
    }
    let more = format!("{} for menu, {} for all keys", context.key_for(Command::Menu), context.key_for(Command::Help));
    sheet.put(ui, (Set::Left(1), ROWS - 1), faint, &classic_columns(&more));
    ui.spot(sheet.row(ROWS - 1), Spot::OpenMenu);
}

/// Returns the row at which the menu starts.
fn heading(ui: &mut Ui, sheet: &Sheet<'_>, game: &Game) -> usize {
    let prelude = &game.prelude;
    let has_few_hints = prelude.noaction || prelude.settings.noundo && prelude.settings.norestart;
    let room = if has_few_hints && game.presentation.text_controls.is_none() { 6 } else { 5 };
    let title = classic_columns(wording::title(game));
    let author = prelude.author.as_ref().map(|author| classic_columns(&format!("by {author}"))).unwrap_or_default();
    let (mut title, mut author) = (wrap(&title, COLUMNS), wrap(&author, COLUMNS));
    author.truncate(usize::saturating_sub(room, title.len()).max(1));
    title.truncate(room - author.len());
    let spare = (room - title.len() - author.len()).min(4);
    let top = spare.saturating_sub(2);
    for (row, line) in (top..).zip(&title) {
        sheet.put(ui, (Set::Centered, row), sheet.chosen(ui, game.presentation.title_color), line);
    }
    for (row, line) in (top + title.len() + usize::from(spare >= 2)..).zip(&author) {
        sheet.put(ui, (Set::Right(1), row), sheet.chosen(ui, game.presentation.author_color), line);
    }
    title.len() + author.len() + spare
}

fn touch_hints(game: &Game) -> impl Iterator<Item = &'static str> {
    let takes = |event: Mouse| game.prelude.takes(event);
    let playing = match (is_for_mouse(game), takes(Mouse::Left)) {
        _ if takes(Mouse::Drag) => "tap or drag to play",
        (true, _) => "tap to play",
        (_, true) => "swipe or tap to play",
        _ if game.prelude.noaction => "swipe to move",
        _ => "swipe to move, tap to action",
    };
    [playing].into_iter().chain((!game.extras.is_plain()).then_some("pinch to zoom"))
}

fn key_hints(game: &Game, context: &Context) -> Vec<String> {
    let prelude = &game.prelude;
    let to = |command, what| format!("{} to {what}", context.key_for(command));
    let ways = [Command::Up, Command::Left, Command::Down, Command::Right].map(|way| context.key_for(way)).join(" ");
    let moving = match &*ways {
        _ if is_for_mouse(game) => "mouse to play".to_owned(),
        "Up Left Down Right" if game.facts().takes_mouse => "arrow keys or mouse to play".to_owned(),
        "Up Left Down Right" => "arrow keys to move".to_owned(),
        keys => format!("{keys} to move"),
    };
    let action = (!prelude.noaction && !is_for_mouse(game)).then(|| to(Command::Action, "action"));
    let own = game.keys.iter().zip(0..).map(|(key, place)| to(Command::Own(place), key.name.as_str()));
    // Any that do not fit the line are in the list of keys.
    let action = action
        .into_iter()
        .chain(own)
        .reduce(|line, more| if line.len() + 2 + more.len() < COLUMNS { format!("{line}, {more}") } else { line });
    let undo = (!prelude.settings.noundo).then(|| to(Command::Undo, "undo"));
    let back: Vec<String> =
        undo.into_iter().chain((!prelude.settings.norestart).then(|| to(Command::Restart, "restart"))).collect();
    [Some(moving), action, (!back.is_empty()).then(|| back.join(", "))].into_iter().flatten().collect()
}
