//! The title and message screens: 34 columns by 13 rows, in the game's own colours.

use super::text::{classic_columns, wrap};
use super::ui::{Spot, Ui};
use crate::game::{Game, Mouse, Rgb};
use crate::play::keys::Command;
use crate::play::screens::{Context, Playing, TitleItem};
use crate::play::wording;
use crate::render::{Colors, GLYPH, Item, Rect};

const COLUMNS: usize = 34;
const ROWS: usize = 13;

/// The game's background and text colours.
pub(super) fn colors(ui: &Ui, game: &Game) -> (Rgb, Rgb) {
    match ui.colors {
        Colors::HighContrast => (ui.theme.back, ui.theme.ink),
        _ => (game.prelude.settings.paper(), game.prelude.settings.ink()),
    }
}

struct Sheet {
    area: Rect,
    scale: i32,
    cell: (i32, i32),
    paper: Rgb,
    ink: Rgb,
}

impl Sheet {
    fn new(ui: &mut Ui, game: &Game) -> Self {
        let (width, height) = (COLUMNS as i32, ROWS as i32);
        let scale = (ui.scene.width / (width * GLYPH.0)).min(ui.scene.height / (height * GLYPH.1)).max(1);
        let cell = if ui.is_terminal { (1, 2) } else { (GLYPH.0 * scale, GLYPH.1 * scale) };
        let (paper, ink) = colors(ui, game);
        ui.scene.background = paper;
        Self { area: ui.snap(ui.area().centered(width * cell.0, height * cell.1)), scale, cell, paper, ink }
    }

    fn row(&self, row: usize) -> Rect {
        Rect { y: self.area.y + row as i32 * self.cell.1, height: self.cell.1, ..self.area }
    }

    fn put(&self, ui: &mut Ui, (column, row): (usize, usize), color: Rgb, line: &[char]) {
        self.put_in(ui, column, self.row(row), color, line);
    }

    fn put_in(&self, ui: &mut Ui, column: usize, row: Rect, color: Rgb, line: &[char]) {
        let (x, y) = (self.area.x + column as i32 * self.cell.0, row.y + (row.height - self.cell.1) / 2);
        ui.scene.items.push(Item::Text { x, y, scale: self.scale, color, text: line.iter().collect() });
    }
}

fn centered(line: &[char]) -> usize {
    COLUMNS.saturating_sub(line.len()) / 2
}

pub(super) fn message(ui: &mut Ui, playing: &Playing, words: &str, context: &Context) {
    let sheet = Sheet::new(ui, playing.game());
    let columns = classic_columns(words);
    let lines = wrap(&columns, COLUMNS);
    for (row, line) in (5usize.saturating_sub(lines.len() / 2)..).zip(lines.iter().take(ROWS - 1)) {
        sheet.put(ui, (centered(line), row), sheet.ink, line);
    }
    if playing.wait.is_none() {
        let key = match playing.game().prelude.nokeyboard {
            _ if ui.finger > 0 => "tap".into(),
            true => "click".into(),
            false => context.key_for(Command::Action),
        };
        let prompt = classic_columns(&format!("{key} to continue"));
        sheet.put(ui, (centered(&prompt), (lines.len() + 1).clamp(10, ROWS - 1)), sheet.ink, &prompt);
    }
    ui.spot(ui.area(), Spot::Command(Command::Action));
}

pub(super) fn title(ui: &mut Ui, playing: &Playing, selected: usize, context: &Context) {
    let sheet = Sheet::new(ui, playing.game());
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
        sheet.put_in(ui, centered(&line), row, if is_chosen { sheet.paper } else { sheet.ink }, &line);
        ui.spot(row, Spot::Item(place));
    }
    let faint = std::array::from_fn(|channel| sheet.ink[channel].midpoint(sheet.paper[channel]));
    let faint = if ui.colors == Colors::HighContrast { sheet.ink } else { faint };
    if ui.finger > 0 {
        for hint in touch_hints(playing.game()).take((rest.height / sheet.cell.1) as usize).map(classic_columns) {
            sheet.put_in(ui, centered(&hint), rest.cut_top(sheet.cell.1), faint, &hint);
        }
        return;
    }
    for (row, hint) in (menu_row + 4..).zip(key_hints(playing.game(), context)) {
        sheet.put(ui, (1, row), sheet.ink, &classic_columns(&hint));
    }
    let more = format!("{} for menu, {} for all keys", context.key_for(Command::Menu), context.key_for(Command::Help));
    sheet.put(ui, (1, ROWS - 1), faint, &classic_columns(&more));
    ui.spot(sheet.row(ROWS - 1), Spot::OpenMenu);
}

/// Returns the row at which the menu starts.
fn heading(ui: &mut Ui, sheet: &Sheet, game: &Game) -> usize {
    let prelude = &game.prelude;
    let room = if prelude.noaction || prelude.settings.noundo && prelude.settings.norestart { 6 } else { 5 };
    let title = classic_columns(wording::title(game));
    let author = prelude.author.as_ref().map(|author| classic_columns(&format!("by {author}"))).unwrap_or_default();
    let (mut title, mut author) = (wrap(&title, COLUMNS), wrap(&author, COLUMNS));
    author.truncate(usize::saturating_sub(room, title.len()).max(1));
    title.truncate(room - author.len());
    let spare = (room - title.len() - author.len()).min(4);
    let top = spare.saturating_sub(2);
    for (row, line) in (top..).zip(&title) {
        sheet.put(ui, (centered(line), row), sheet.ink, line);
    }
    for (row, line) in (top + title.len() + usize::from(spare >= 2)..).zip(&author) {
        sheet.put(ui, ((COLUMNS - 1).saturating_sub(line.len()), row), sheet.ink, line);
    }
    title.len() + author.len() + spare
}

fn touch_hints(game: &Game) -> impl Iterator<Item = &'static str> {
    let takes = |event: Mouse| game.prelude.mouse[event as usize].is_some();
    let playing = match (game.prelude.nokeyboard, takes(Mouse::Left)) {
        _ if takes(Mouse::Drag) => "tap or drag to play",
        (true, _) => "tap to play",
        (_, true) => "swipe or tap to play",
        _ if game.prelude.noaction => "swipe to move",
        _ => "swipe to move, tap to action",
    };
    [playing, "pinch to zoom"].into_iter()
}

fn key_hints(game: &Game, context: &Context) -> Vec<String> {
    let prelude = &game.prelude;
    let to = |command, what| format!("{} to {what}", context.key_for(command));
    let ways = [Command::Up, Command::Left, Command::Down, Command::Right].map(|way| context.key_for(way)).join(" ");
    let moving = match &*ways {
        _ if prelude.nokeyboard => "mouse to play".to_owned(),
        "Up Left Down Right" if game.facts().takes_mouse => "arrow keys or mouse to play".to_owned(),
        "Up Left Down Right" => "arrow keys to move".to_owned(),
        keys => format!("{keys} to move"),
    };
    let action = (!prelude.noaction && !prelude.nokeyboard).then(|| to(Command::Action, "action"));
    let undo = (!prelude.settings.noundo).then(|| to(Command::Undo, "undo"));
    let back: Vec<String> =
        undo.into_iter().chain((!prelude.settings.norestart).then(|| to(Command::Restart, "restart"))).collect();
    [Some(moving), action, (!back.is_empty()).then(|| back.join(", "))].into_iter().flatten().collect()
}
