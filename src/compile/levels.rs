//! Levels, and the messages and sections among them.

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use smallvec::{SmallVec, smallvec};

use super::Context;
use super::glyphs::Glyphs;
use super::legend::Legend;
use crate::game::{Entry, Game, Level, Moves, ObjectId, Objects};
use crate::source::{Diagnostic, Span, chars, code, limits, wrap};
use crate::syntax::{DefinitionKind, Keyword, LevelItem, Phrase};

/// Lines of a message screen.
const MESSAGE_LINES: usize = 12;

/// Turns rows of glyphs into cells.
struct Painter<'a, 'b> {
    context: &'a mut Context<'b>,
    legend: &'a Legend,
    glyphs: &'a Glyphs,
    /// Unknown characters that have been shown. One line of the legend mends all their uses.
    shown: FxHashSet<u64>,
    /// By glyph number, the tile that it is in the current level.
    tile_of: Vec<u16>,
    cells_so_far: usize,
}

impl Context<'_> {
    pub(super) fn add_levels(&mut self, game: &mut Game, legend: &Legend, glyphs: &Glyphs) {
        let script = self.script;
        let tile_of = vec![Glyphs::NONE; glyphs.count() + 1];
        let mut painter =
            Painter { context: self, legend, glyphs, shown: FxHashSet::default(), tile_of, cells_so_far: 0 };
        let mut next = Level::default();
        let (mut unused, mut inputs) = (None, None);
        for item in &script.levels {
            let context = &mut *painter.context;
            match item {
                _ if context.report.has_stopped() => return,
                LevelItem::Message(message) => game.entries.push(context.message(message)),
                LevelItem::Section(_) | LevelItem::Unlock(..) => {}
                LevelItem::Goto(name) => {
                    let section = context.goto_target(name).unwrap_or(0);
                    let line = script.source.line_of(name.span.start);
                    game.entries.extend((!game.sections.is_empty()).then_some(Entry::Goto { section, line }));
                }
                LevelItem::Link(object, target) => game.links.extend(context.link(*object, target)),
                &LevelItem::Remember(span) => (next.is_remembered, unused) = (true, Some(span)),
                &LevelItem::Play(name) => {
                    game.music.changes.extend(context.piece(name).map(|piece| (game.entries.len(), piece)))
                }
                LevelItem::Input(list) => inputs = context.inputs(list),
                LevelItem::Title(name) => (next.name, unused) = (Some(name.text.clone()), Some(name.span)),
                LevelItem::Hint(hint) => (next.hint, unused) = (Some(hint.text.clone()), Some(hint.span)),
                LevelItem::Set(set) => {
                    next.counters.extend(context.level_counter(set.name).map(|counter| (counter, set.value)));
                    unused = Some(set.name.span);
                }
                LevelItem::Grid(rows) => {
                    let mut level = Level {
                        rows: rows.clone(),
                        section: game.section_of(game.entries.len()),
                        links: game.links.len(),
                        inputs: inputs.clone(),
                        number: game.levels.len() + 1,
                        ..std::mem::take(&mut next)
                    };
                    painter.paint(&mut level, game);
                    game.entries.push(Entry::Level(game.levels.len()));
                    game.levels.push(level);
                    unused = None;
                }
            }
        }
        for &lost in &script.lost_cells {
            painter.check_characters(lost);
        }
        self.check_ending(game, unused);
    }

    fn message(&mut self, message: &Phrase) -> Entry {
        if message.text.len() > 4 * MESSAGE_LINES && wrap::line_count(&message.text, false) > MESSAGE_LINES {
            let warning = code::TEXT_TOO_LONG.at(message.span, "this message is too long for the screen");
            self.report.add(
                warning
                    .hint(format!("{MESSAGE_LINES} lines of {} characters are shown: split it in two", wrap::COLUMNS)),
            );
        }
        self.check_message_shows_no_counter(message);
        Entry::Message(message.text.clone())
    }

    /// The letters of the moves. Any word that is no move is a tick.
    fn inputs(&mut self, list: &Phrase) -> Option<Arc<str>> {
        const WORDS: [(&str, char); 7] = [
            ("up", 'u'),
            ("down", 'd'),
            ("left", 'l'),
            ("right", 'r'),
            ("action", 'x'),
            ("undo", 'z'),
            ("restart", '@'),
        ];
        let letter = |word: &str| WORDS.iter().find(|(known, _)| *known == word).map(|&(_, letter)| letter);
        if let Some(word) = list.text.split(',').find(|word| letter(word).is_none() && !["tick", ""].contains(word)) {
            let warning = code::IGNORED_VALUE.at(list.span, format!("`{word}` is no move, so it is played as a tick"));
            self.report
                .add(warning.hint("write moves in lower case and with no spaces, as in `input up,up,action,tick`"));
        }
        (!list.text.is_empty())
            .then(|| list.text.split(',').map(|word| letter(word).unwrap_or('.')).collect::<String>().into())
    }

    fn check_ending(&mut self, game: &Game, unused: Option<Span>) {
        if let Some(span) = unused {
            let warning = code::UNUSED_LEVEL_SETTING.at(span, "no level follows this");
            self.report.add(warning.hint("`level`, `hint`, `set` and `remember` go above the level that they are for"));
        }
        let heading = self.script.headings.iter().rfind(|heading| heading.keyword == Keyword::Levels);
        if game.entries.is_empty() {
            let hint = if heading.is_some() {
                "draw one under LEVELS"
            } else {
                "end the script with the heading LEVELS, and draw one under it"
            };
            self.report.add(code::NO_LEVELS.nowhere("the game has no levels").hint(hint).fatal());
        } else if let Some(heading) = heading.filter(|_| game.levels.is_empty()) {
            let warning =
                code::ONLY_MESSAGES.at(heading.span, "the game has messages but no level, so it cannot be played");
            self.report.add(warning.hint("draw a level"));
        }
    }
}

impl<'b> Painter<'_, 'b> {
    fn paint(&mut self, level: &mut Level, game: &Game) {
        let (script, first) = (self.context.script, level.rows[0]);
        let is_extended = script.language.is_extended();
        let width = if is_extended {
            chars::cells(script.spelt(first)).count()
        } else {
            script.spelt(first).encode_utf16().count()
        };
        (level.width, level.height) = (width, level.rows.len());
        if !self.has_room(level, game) {
            return;
        }
        level.cells.reserve_exact(level.width * level.height);
        let mut is_whole = true;
        for &row in &level.rows {
            let (start, text) = (level.cells.len(), script.spelt(row));
            match text.is_ascii() {
                is_ascii if is_extended && (!is_ascii || text.bytes().any(|byte| byte <= b' ')) => {
                    level.cells.extend(chars::cells(text).map(|(_, cell)| self.glyphs.number_of_cell(cell)));
                }
                true => level.cells.extend(text.bytes().map(|byte| self.glyphs.number(byte.into()))),
                false => level.cells.extend(text.encode_utf16().map(|unit| self.glyphs.number(unit))),
            }
            if level.cells[start..].contains(&Glyphs::NONE) {
                self.check_characters(row);
                is_whole &= !level.cells[start..].iter().take(level.width).any(|&cell| cell == Glyphs::NONE);
            }
            if level.cells.len() - start != level.width {
                self.context.report.add(ragged(row, level.cells.len() - start, level.rows[0], level.width));
                level.cells.resize(start + level.width, level.cells[level.cells.len() - 1]);
            }
        }
        let fill = if is_whole { self.background(level, game) } else { self.stop_at_first_fault(level) };
        self.make_tiles(level, fill, game);
    }

    fn has_room(&mut self, level: &Level, game: &Game) -> bool {
        self.cells_so_far = self.cells_so_far.saturating_add(level.width.saturating_mul(level.height));
        let report = &mut *self.context.report;
        if let Some(limit) = size_limit_passed(game, level.width, level.height) {
            let what = format!("this level is too large, at {} by {} cells", level.width, level.height);
            report.refuse(level.rows[0], &what, limit);
        } else if self.cells_so_far > limits::GAME_CELLS {
            report.refuse(
                level.rows[0],
                "the levels are too large in all",
                format_args!("{} cells", limits::GAME_CELLS),
            );
        }
        !report.has_stopped()
    }

    /// What fills the cells that have nothing on the background layer: the first such object, in column order.
    fn background(&self, level: &Level, game: &Game) -> Option<ObjectId> {
        let layer = game.object(game.background?).layer;
        let mut drawn = column_order(level).flat_map(|cell| self.glyphs.objects(level.cells[cell]));
        drawn.find(|&&object| game.object(object).layer == layer).copied().or(game.background)
    }

    /// The reference fills cells in column order, and gives up on a level at the first that is no glyph.
    fn stop_at_first_fault(&mut self, level: &mut Level) -> Option<ObjectId> {
        let lost: Vec<usize> = column_order(level).skip_while(|&cell| level.cells[cell] != Glyphs::NONE).collect();
        let (x, y) = (lost.first()? % level.width, lost[0] / level.width);
        lost.into_iter().for_each(|cell| level.cells[cell] = Glyphs::NONE);
        let (span, glyph) = self
            .characters(level.rows[y])
            .into_iter()
            .flat_map(|found| std::iter::repeat_n(found, self.units(found.1).len()))
            .take(x + 1)
            .last()?;
        let error = self.unusable(span, glyph).per("level");
        self.context.report.add(error.aftermath());
        None
    }

    fn make_tiles(&mut self, level: &mut Level, fill: Option<ObjectId>, game: &Game) {
        let empty = self.tile_of.len() - 1;
        let mut used = Vec::new();
        let mut tiles: FxHashMap<Objects, u16> = FxHashMap::default();
        for cell in &mut level.cells {
            let glyph = usize::from(*cell).min(empty);
            if self.tile_of[glyph] == Glyphs::NONE {
                let mut objects = Objects::from_slice(self.glyphs.objects(*cell));
                let layer = |&object: &ObjectId| game.object(object).layer;
                if let Some((fill, Err(at))) =
                    fill.map(|fill| (fill, objects.binary_search_by_key(&layer(&fill), layer)))
                {
                    objects.insert(at, fill);
                }
                self.tile_of[glyph] = *tiles.entry(objects).or_insert_with_key(|objects| {
                    level.tiles.push(objects.clone());
                    level.tiles.len() as u16 - 1
                });
                used.push(glyph);
            }
            *cell = self.tile_of[glyph];
        }
        used.into_iter().for_each(|glyph| self.tile_of[glyph] = Glyphs::NONE);
    }

    /// Each cell of a row, as the script knows it.
    fn characters(&self, row: Span) -> Vec<(Span, &'b str)> {
        let script = self.context.script;
        if script.style.case_sensitive {
            return script.cells(row);
        }
        let (start, text) = (script.folded.range(row).start, script.folded.slice(row));
        let placed = |(at, cell): (usize, &'b str)| (script.folded.span(start + at..start + at + cell.len()), cell);
        match script.language.is_extended() {
            true => chars::cells(text).map(placed).collect(),
            false => text.char_indices().map(|(at, c)| placed((at, &text[at..at + c.len_utf8()]))).collect(),
        }
    }

    /// What tells a cell from others. The reference counts a character of two UTF-16 units as two cells.
    fn units(&self, cell: &str) -> SmallVec<[u64; 2]> {
        match self.context.script.language.is_extended() {
            true => smallvec![FxBuildHasher.hash_one(cell)],
            false => cell.encode_utf16().map(u64::from).collect(),
        }
    }

    /// Reports each character that is the name of no object, synonym or aggregate.
    fn check_characters(&mut self, row: Span) {
        let (mut seen, mut unknown) = (FxHashSet::default(), self.characters(row));
        unknown.retain(|&(_, cell)| cell != ")" && !cell.starts_with(chars::is_space) && seen.insert(cell));
        unknown.retain(|&(_, cell)| {
            let symbol = self.context.script.glyph_name(cell).filter(|_| self.units(cell).len() == 1);
            !symbol.map(|symbol| self.legend.definitions(symbol)).is_some_and(|definitions| {
                let kinds = [DefinitionKind::Synonym, DefinitionKind::Aggregate];
                definitions.object.is_some() || kinds.into_iter().any(|kind| definitions.of_kind(kind).next().is_some())
            })
        });
        for (span, cell) in unknown {
            for (index, unit) in self.units(cell).into_iter().enumerate() {
                let is_shown = !self.shown.insert(unit) || index > 0;
                let error = self.unusable(span, cell).per(unit);
                self.context.report.add(error.echo_if(is_shown && self.context.report.has_errors()));
            }
        }
    }

    fn unusable(&self, span: Span, cell: &str) -> Diagnostic {
        let script = self.context.script;
        let (written, symbol) = (script.source.slice(span), script.glyph_name(cell));
        let error = |message: String| code::UNKNOWN_GLYPH.at(span, message);
        if cell.starts_with(chars::is_space) {
            return error("a level cannot have a space in it".into())
                .hint("draw an empty cell with the background's character");
        }
        if cell.starts_with(chars::is_mark) {
            return error("this accent is a character of its own, so it counts as a cell".into()).hint(chars::COMPOSE);
        }
        if self.units(cell).len() > 1 {
            return error(format!("`{written}` cannot be used in a level")).hint(
                "an emoji or the like counts as two cells: choose a simpler character, or add the line `extensions`",
            );
        }
        let meaning = symbol.map(|symbol| self.context.names.meaning(symbol));
        match meaning.and_then(|meaning| meaning.definition) {
            Some(definition) if meaning.is_some_and(|meaning| meaning.property.is_some()) => {
                let error = error(format!("`{written}` is a choice of objects, so a level cannot use it"));
                error.label(definition, "defined here").hint("define it with `and`, or as one object")
            }
            Some(definition) => {
                let error = error(format!("`{written}` stands for nothing that can be placed"));
                error.label(definition, "defined here").echo_if(self.context.report.has_errors())
            }
            None => {
                let is_lost = symbol.is_some_and(|symbol| script.lost_names.contains(&symbol));
                let error = error(format!("`{written}` is not in the legend"));
                let example = if cell == "=" {
                    "`Wall =` to OBJECTS".to_owned()
                } else {
                    format!("`{written} = Wall` to LEGEND")
                };
                error.hint(format!("add a line such as {example}")).echo_if(is_lost)
            }
        }
    }
}

/// The limit that a level of this size passes, if it does, in words.
pub(crate) fn size_limit_passed(game: &Game, width: usize, height: usize) -> Option<String> {
    if width.max(height) > limits::LEVEL_SIDE {
        return Some(format!("{} on a side", limits::LEVEL_SIDE));
    }
    let planes = (game.objects.len() + Moves::KEYS.indices().count() * game.layers.len()).max(1) as u64;
    let most = (limits::BOARD_BITS / planes).min(limits::LEVEL_CELLS as u64);
    (width as u64 * height as u64 > most).then(|| format!("{most} cells for a game with these objects and layers"))
}

fn column_order(level: &Level) -> impl Iterator<Item = usize> + use<> {
    let (width, height) = (level.width, level.height);
    (0..width).flat_map(move |x| (0..height).map(move |y| y * width + x))
}

fn ragged(row: Span, length: usize, first: Span, width: usize) -> Diagnostic {
    let outcome = if length < width { "its last cell is repeated" } else { "its end is cut off" };
    let warning = code::RAGGED_LEVEL.at(row, "this row is not as long as its level's first");
    warning.caption(format!("{length} long, so {outcome}")).label(first, format!("{width} long")).aftermath()
}
