//! Turns a collection into a script, by putting its levels in the place of another game's.

use std::sync::Arc;

use super::collection::{Collection, Details, Pack, Puzzle, one_line};
use super::glyphs::Spelling;
use super::grid::{Grid, Kind, sokoban};
use super::solution;
use crate::catalog;
use crate::compile::compile;
use crate::game::{Game, LEFT_OUT};
use crate::source::{Report, Source};
use crate::syntax::{self, Keyword, Script};

/// Characters of a text that is shown. A script's line has a limit, and the screen a far lower one.
const LONGEST_SHOWN: usize = 300;
/// Characters of one line of a comment.
const COMMENT_WIDTH: usize = 10_000;
const STARS_PER_LEVEL: usize = 3;
/// The part of the built-in games' status lines that gives par.
const SHOWN_PAR: &str = ", par {par}";

impl Collection {
    /// Puts a trivial level in the place of each that cannot be played, so that the others keep their numbers.
    pub(crate) fn hold_places(&mut self) {
        let Some(&Puzzle { kind, mut pack, .. }) = self.puzzles.first() else { return };
        let grid = match kind {
            Kind::Sokoban => Grid { width: 3, height: 1, cells: vec![sokoban::PLAYER, sokoban::BOX, sokoban::GOAL] },
            Kind::Sliding => Grid { width: 2, height: 1, cells: vec![0, 1] },
            Kind::Logic => Grid { width: 1, height: 1, cells: vec![1] },
            Kind::Match3 => Grid { width: 6, height: 6, cells: vec![0; 36] },
        };
        let (count, mut sound) = (self.len_with_faults(), std::mem::take(&mut self.puzzles).into_iter().peekable());
        let mut faults = self.faults.drain(..);
        for number in 1..=count {
            let puzzle = sound.next_if(|puzzle| puzzle.number == number).unwrap_or_else(|| {
                let label = faults.next().unwrap_or_default();
                let cause = label.split_once("): ").or(label.split_once(": ")).unwrap_or_default().1;
                let details = Details { name: Some(format!("{LEFT_OUT}{cause}")), ..Details::default() };
                Puzzle { kind, grid: grid.clone(), details, pack, number, label }
            });
            pack = puzzle.pack;
            self.puzzles.push(puzzle);
        }
    }
}

/// The built-in game that plays a kind, and what a player needs to be told of it.
fn built_in(kind: Kind) -> (&'static str, &'static str) {
    match kind {
        Kind::Sokoban => ("sokoban", ""),
        Kind::Match3 => ("match3", "Swap two neighbours to line up three or more of a colour."),
        Kind::Sliding => ("sliding", "Slide the tiles into order, with the gap last."),
        Kind::Logic => (
            "nonogram",
            "The numbers give the runs of filled cells. Choose a cell to fill it. Strike, the second button, crosses out.",
        ),
    }
}

pub(super) fn compiled(script: &str) -> Result<Arc<Game>, String> {
    let compilation = compile(&Source::new(script));
    let cause = compilation.errors().last().map(|error| error.message.clone()).unwrap_or_default();
    compilation.game.ok_or_else(|| format!("the game made from it cannot be played: {cause}"))
}

pub(super) fn parsed(source: &Source) -> Script {
    syntax::parse(source, &mut Report::new(source))
}

/// The script that plays `collection` on `rules`, or else on the built-in rules of its kind. It is classic if the rules
/// are. `name` is its title if it has none. What is left out, and each solution that fails, is added to its warnings.
pub(crate) fn to_script(collection: &mut Collection, rules: Option<&str>, name: &str) -> Result<String, String> {
    let kind = keep_first_kind(collection)?;
    let (rules, instructions) = match (rules, built_in(kind)) {
        (Some(rules), _) => (rules.to_owned(), ""),
        (None, (name, instructions)) => {
            let game = catalog::named(name);
            let rules = game.ok_or_else(|| format!("there are no built-in rules for {kind} levels"))?.script;
            let has_par = |puzzle: &Puzzle| puzzle.details.par.or(puzzle.details.best_known_moves).is_some();
            // The status line would otherwise say `par 0`.
            let par = if collection.puzzles.iter().any(has_par) { SHOWN_PAR } else { "" };
            (rules.replace(SHOWN_PAR, par), instructions)
        }
    };
    let unfit = |cause| format!("the rules cannot play {kind} levels: {cause}");
    let spelling = Spelling::of(&*compiled(&rules)?, kind).map_err(unfit)?;
    let rules = parsed(&Source::new(rules));
    let mut writer =
        Writer { text: String::new(), has_names: rules.language.is_extended(), has_counters: rules.shows_counters() };
    if rules.style.slashes {
        // The first comment sets the style, so it cannot be one of the notes in parentheses.
        writer.text += "// Imported levels\n";
    }
    writer.prelude(collection, name);
    writer.rules(&rules, &spelling.additions)?;
    writer.message(instructions);
    let mut warnings = Vec::new();
    let mut levels_before = 0;
    for (pack, puzzles) in collection.by_pack() {
        warnings.extend(pack.and_then(|pack| writer.section(pack, levels_before * STARS_PER_LEVEL)));
        for puzzle in puzzles {
            writer.level(&puzzle.details, &spelling.rows(kind, &puzzle.grid).map_err(unfit)?);
        }
        levels_before += puzzles.len();
    }
    writer.text.pop();
    // What showed the rules' language may have been among their own levels.
    writer.text = syntax::self_describing(&Source::in_language(writer.text, Some(rules.language)));
    let game = compiled(&writer.text)?;
    let mut unread = Vec::new();
    for (puzzle, level) in collection.puzzles.iter().zip(&game.levels) {
        let (list, why) = match solution::check(&game, level, puzzle) {
            Ok(()) => continue,
            Err(solution::Fault::Unread(why)) => (&mut unread, why),
            Err(solution::Fault::Fails(why)) => (&mut warnings, why),
        };
        list.push(format!("{}: its solution {why}", puzzle.label));
    }
    warnings.extend(match &unread[..] {
        [first, _, ..] => {
            Some(format!("{} solutions are in a notation other than LURD, and were not checked. {first}", unread.len()))
        }
        _ => unread.pop(),
    });
    collection.warnings.append(&mut warnings);
    Ok(writer.text)
}

fn keep_first_kind(collection: &mut Collection) -> Result<Kind, String> {
    let kind = collection.puzzles.first().ok_or("no level is left to play")?.kind;
    for other in Kind::ALL.into_iter().filter(|&other| other != kind) {
        let count = collection.puzzles.iter().filter(|puzzle| puzzle.kind == other).count();
        collection.warnings.extend((count > 0).then(|| {
            format!("a game has one set of rules, so its {other} levels ({count}) are left out: `pzl import --type {other}` takes them")
        }));
    }
    collection.keep_kind(kind).map(|()| kind)
}

/// Text for the rest of a line on which parentheses are only text, unless `)` comes first.
fn shown(text: &str) -> String {
    let text: String = one_line(text).chars().take(LONGEST_SHOWN).collect();
    text.strip_prefix(')').map_or(text.clone(), |rest| format!("]{rest}"))
}

/// Text for a place where a parenthesis would open or close a comment.
fn bracketed(text: &str) -> String {
    text.replace('(', "[").replace(')', "]")
}

struct Writer {
    text: String,
    /// Levels and sections can be named.
    has_names: bool,
    /// They can also have hints, pars and locks.
    has_counters: bool,
}

impl Writer {
    fn line(&mut self, keyword: &str, value: impl std::fmt::Display) {
        let value = value.to_string();
        if !value.is_empty() {
            self.text += &format!("{keyword} {value}\n");
        }
    }

    /// A comment that `from_game` can read back.
    fn note(&mut self, key: &str, value: &str) {
        let value = one_line(value);
        let depth = value.chars().try_fold(0_usize, |depth, c| match c {
            '(' => Some(depth + 1),
            ')' => depth.checked_sub(1),
            _ => Some(depth),
        });
        let value: Vec<char> = if depth == Some(0) { value } else { bracketed(&value) }.chars().collect();
        let lines: Vec<String> = value.chunks(COMMENT_WIDTH).map(String::from_iter).collect();
        self.text += &format!("({key}: {})\n", lines.join("\n"));
    }

    fn message(&mut self, text: &str) {
        if !shown(text).is_empty() {
            self.text += &format!("message {}\n\n", shown(text));
        }
    }

    fn prelude(&mut self, collection: &Collection, name: &str) {
        let only = collection.puzzles.first().filter(|_| collection.len() == 1).map(|puzzle| &puzzle.details);
        let title = collection.title.as_deref().or(only.and_then(|details| details.name.as_deref())).unwrap_or(name);
        let mut authors = collection.puzzles.iter().map(|puzzle| puzzle.details.author.as_deref());
        let common = authors.next().flatten().filter(|&first| authors.all(|author| author == Some(first)));
        self.line("title", bracketed(&shown(title)));
        self.line("author", bracketed(&shown(collection.author.as_deref().or(common).unwrap_or_default())));
        collection.comments.iter().for_each(|comment| self.note("Comment", comment));
    }

    /// All of a script but its levels, its title and its author, with more lines in its legend.
    fn rules(&mut self, rules: &Script, legend: &[String]) -> Result<(), String> {
        let text = rules.source.text();
        let is_credit = |keyword| matches!(keyword, Keyword::Title | Keyword::Author | Keyword::Homepage);
        let mut from = 0;
        for credit in rules.settings.iter().filter(|setting| is_credit(setting.key.keyword)) {
            self.text += &text[from..credit.key.span.start as usize];
            from = credit.value.span.end as usize;
            from += ["\r\n", "\n"].iter().find(|end| text[from..].starts_with(**end)).map_or(0, |end| end.len());
        }
        let is_extended = rules.language.is_extended();
        let mut levels = None;
        let mut is_added = legend.is_empty();
        for (index, heading) in rules.headings.iter().enumerate() {
            let end = rules.headings.get(index + 1).map_or(text.len(), |next| next.span.start as usize);
            let start = from.max(heading.span.start as usize);
            self.text += &text[std::mem::replace(&mut from, end)..start];
            if heading.keyword == Keyword::Levels {
                levels = Some(heading.span);
                continue;
            }
            // In the extended language an object may be defined below the legend.
            let section = &text[start..end];
            let last = if heading.keyword == Keyword::Legend && !is_extended && !std::mem::replace(&mut is_added, true)
            {
                let last = section.trim_end_matches(|c: char| c.is_whitespace() || c == '=').len();
                self.text += &section[..last];
                self.text.extend(legend.iter().map(|line| format!("\n{line}")));
                last
            } else {
                0
            };
            self.text += &section[last..];
        }
        if !is_added {
            self.text += &format!("\nLEGEND\n\n{}\n\n", legend.join("\n"));
        }
        if !self.text.ends_with(['\n', '\r', ' ', ')']) {
            self.text.push('\n');
        }
        self.text += rules.source.slice(levels.ok_or("the rules lack a LEVELS heading")?);
        self.text += "\n=======\n\n";
        Ok(())
    }

    /// Returns a warning if the levels before cannot give the stars that the pack asks for.
    fn section(&mut self, pack: &Pack, stars_before: usize) -> Option<String> {
        let unlock = stars_before.min(pack.unlock as usize);
        if self.has_names {
            self.line("section", shown(&pack.name));
            if unlock > 0 && self.has_counters {
                self.line("unlock", unlock);
            }
            self.text.push('\n');
        } else {
            self.message(&pack.name);
        }
        self.message(pack.description.as_deref().unwrap_or_default());
        (self.has_counters && unlock < pack.unlock as usize).then(|| {
            format!(
                "pack \"{}\" asks for {} stars, but only {unlock} come before it, so it opens at {unlock}",
                one_line(&pack.name),
                pack.unlock
            )
        })
    }

    fn level(&mut self, details: &Details, rows: &[String]) {
        let mut noted = details.clone();
        let name = details.name.as_deref().unwrap_or_default();
        if self.has_names {
            self.line("level", shown(name));
        } else {
            self.message(name);
            details.name.iter().for_each(|name| self.note("Title", name));
        }
        if self.has_counters {
            self.line("hint", shown(&noted.hint.take().unwrap_or_default()));
            for (counter, value) in [
                ("set par", noted.par.take().or(details.best_known_moves)),
                ("set move_limit", noted.move_limit.take()),
            ] {
                value.iter().for_each(|value| self.line(counter, value));
            }
        }
        noted.fields().iter().for_each(|(key, value)| self.note(key, value));
        self.text += &(rows.join("\n") + "\n\n");
    }
}
