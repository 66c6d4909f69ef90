//! Reads a file of tests.

use rustc_hash::FxHashSet;

use super::case::*;
use crate::compile::{Compilation, board_of_tiles};
use crate::engine::Input;
use crate::game::{Comparison, CounterId, Game, Objects};
use crate::source::chars::fold;

const SET_UP: [&str; 6] = ["level", "board", "seed", "set", "key", "ignore"];
const STEPS: [&str; 18] = [
    "moves",
    "continue",
    "wins",
    "loses",
    "goes",
    "gives",
    "cell",
    "count",
    "counter",
    "message",
    "sound",
    "no",
    "status",
    "solvable",
    "unsolvable",
    "ends",
    "in",
    "takes",
];

pub(crate) fn keywords() -> impl Iterator<Item = &'static str> {
    ["test"].into_iter().chain(SET_UP).chain(STEPS)
}

/// A line that starts with a keyword, and the `|` rows under it.
struct Entry<'a> {
    line: usize,
    keyword: String,
    rest: &'a str,
    rows: Vec<(usize, &'a str)>,
}

impl Entry<'_> {
    fn problem(&self, message: impl Into<String>) -> Problem {
        Problem { line: self.line, message: message.into() }
    }

    fn expected(&self, example: &str) -> Problem {
        self.problem(format!("`{}` is written like this: {example}", self.keyword))
    }
}

/// Reads the tests of `game`, or gives every mistake in them.
pub(crate) fn read(text: &str, game: &Game, compilation: &Compilation) -> Result<Vec<Test>, Vec<Problem>> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let mut lines = (1..)
        .zip(text.split(['\n', '\r']).map(str::trim))
        .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    check_header(lines.next()).map_err(|problem| vec![problem])?;

    let marks = game.levels.iter().map(|level| level_mark(game, level)).collect();
    let mut reader = Reader { game, compilation, problems: Vec::new(), marks, claimed: FxHashSet::default(), shift: 0 };
    let entries = reader.entries(lines);
    reader
        .claimed
        .extend(entries.iter().filter(|entry| entry.keyword == "level").filter_map(|entry| split_mark(entry.rest).1));
    let (mut shared, mut tests) = (Settings::default(), Vec::new());
    for group in entries.chunk_by(|_, next| next.keyword != "test") {
        if group[0].keyword == "test" {
            tests.extend(reader.test(&group[0], &group[1..], shared.clone()));
        } else {
            shared = reader.shared_settings(group);
        }
    }
    reader.problems.sort_by_key(|problem| problem.line);
    if reader.problems.is_empty() { Ok(tests) } else { Err(reader.problems) }
}

fn check_header(first: Option<(usize, &str)>) -> Result<(), Problem> {
    let (line, text) = first.unwrap_or((1, ""));
    let message = match text.to_lowercase().strip_prefix(HEADER).and_then(|rest| rest.trim().parse::<u32>().ok()) {
        Some(1..=VERSION) => return Ok(()),
        Some(newer) if newer > VERSION => {
            format!(
                "these tests are in version {newer} of the format, and this pzl reads up to version {VERSION}: update it"
            )
        }
        _ => format!("a file of tests starts with the line `{HEADER} {VERSION}`"),
    };
    Err(Problem { line, message })
}

struct Reader<'a> {
    game: &'a Game,
    compilation: &'a Compilation,
    problems: Vec<Problem>,
    /// By level, and those that the file has.
    marks: Vec<String>,
    claimed: FxHashSet<String>,
    /// How far the level of the last mark had moved.
    shift: isize,
}

impl Reader<'_> {
    fn keep<T>(&mut self, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.problems.push(problem)).ok()
    }

    fn entries<'t>(&mut self, lines: impl Iterator<Item = (usize, &'t str)>) -> Vec<Entry<'t>> {
        let mut entries: Vec<Entry> = Vec::new();
        for (line, text) in lines {
            if let Some(row) = text.strip_prefix('|') {
                match entries.last_mut().filter(|entry| matches!(&*entry.keyword, "board" | "gives")) {
                    Some(entry) => entry.rows.push((line, row.trim())),
                    None => {
                        self.problems.push(Problem { line, message: "a row belongs under `board` or `gives`".into() })
                    }
                }
                continue;
            }
            let (keyword, rest) = first_word(text);
            let entry = Entry { line, keyword: keyword.to_lowercase(), rest, rows: Vec::new() };
            if keywords().any(|known| known == entry.keyword) {
                entries.push(entry);
                continue;
            }
            let hint = match entries.last() {
                Some(last) if matches!(&*last.keyword, "board" | "gives") && rest.is_empty() => {
                    nearest(&entry.keyword, keywords()).unwrap_or("; each row of a board starts with `|`".into())
                }
                _ => nearest(&entry.keyword, keywords()).unwrap_or_default(),
            };
            self.problems.push(entry.problem(format!("`{keyword}` is not a step of a test{hint}")));
        }
        entries
    }

    fn shared_settings(&mut self, entries: &[Entry]) -> Settings {
        let mut settings = Settings::default();
        for entry in entries {
            let result = match &*entry.keyword {
                "seed" | "key" | "ignore" => self.setting(entry, &mut settings),
                other => {
                    Err(entry.problem(format!("`{other}` belongs to a test: start one above it with `test NAME`")))
                }
            };
            self.keep(result);
        }
        settings
    }

    fn test(&mut self, heading: &Entry, body: &[Entry], mut settings: Settings) -> Option<Test> {
        let set_up = body.iter().take_while(|entry| SET_UP.contains(&&*entry.keyword)).count();
        let (starts, others): (Vec<_>, Vec<_>) =
            body[..set_up].iter().partition(|entry| matches!(&*entry.keyword, "level" | "board"));
        for entry in others {
            let result = self.setting(entry, &mut settings);
            self.keep(result);
        }
        let start = match starts[..] {
            [] => Err(heading.problem("this test needs a `level` or a `board` to start from")),
            [entry] if entry.keyword == "level" => self.levels(entry),
            [entry] => self.board(entry, &settings).map(|board| (board, false)),
            [_, second, ..] => Err(second.problem("a test has only one `level` or `board`")),
        };
        let start = self.keep(start);
        let mut steps = Vec::new();
        for entry in &body[set_up..] {
            let action = self.action(entry, &settings);
            steps.extend(self.keep(action).map(|action| TestLine { line: entry.line, action }));
        }
        // A line that could not be read may have been the missing check.
        if self.problems.is_empty() && !steps.iter().any(|step| matches!(step.action, Action::Check(_))) {
            self.problems.push(heading.problem("this test checks nothing: end it with a check such as `wins`"));
        }
        if heading.rest.is_empty() {
            self.problems.push(heading.expected("test a crate can be pushed"));
        }
        let (start, has_moved) = start?;
        Some(Test { name: heading.rest.into(), line: heading.line, start, has_moved, settings, steps })
    }

    fn setting(&self, entry: &Entry, settings: &mut Settings) -> Result<(), Problem> {
        match &*entry.keyword {
            "seed" if entry.rest.is_empty() => return Err(entry.expected("seed 42")),
            "seed" => settings.seed = Some(entry.rest.into()),
            "set" => {
                let (name, value) = first_word(entry.rest);
                let value = value.parse().map_err(|_| entry.expected("set lives 3"))?;
                let counter = self.counter(entry, name)?;
                if !self.game.counters[counter.index()].is_writable() {
                    return Err(entry.problem(format!("the counter `{name}` cannot be set")));
                }
                settings.counters.push((counter, value));
            }
            "key" => settings.keys.push(self.key(entry)?),
            _ if entry.rest.is_empty() => return Err(entry.expected("ignore shadow")),
            _ => {
                for name in entry.rest.split_whitespace() {
                    settings.ignored.extend(self.named(entry, name)?.selector.objects);
                }
            }
        }
        Ok(())
    }

    fn key(&self, entry: &Entry) -> Result<(char, Tile), Problem> {
        let mut rest = entry.rest.chars();
        let (glyph, names) = (rest.next(), rest.as_str().trim_start().strip_prefix('=').map(str::trim));
        let (Some(glyph), Some(names)) = (glyph.map(|glyph| self.fold(glyph)), names) else {
            return Err(entry.expected("key g = crate target"));
        };
        if names.eq_ignore_ascii_case("anything") {
            return Ok((glyph, None));
        }
        let mut objects = Objects::new();
        for name in names.split_whitespace().filter(|word| !word.eq_ignore_ascii_case("and")) {
            let selector = self.named(entry, name)?.selector;
            if !selector.all && selector.objects.len() > 1 {
                return Err(entry.problem(format!("`{name}` is a property: name the one object that the cell has")));
            }
            objects.extend(selector.objects);
        }
        objects.sort_unstable();
        objects.dedup();
        Ok((glyph, Some(objects)))
    }

    /// Also says whether the level has moved.
    fn levels(&mut self, entry: &Entry) -> Result<(Start, bool), Problem> {
        let (wanted, mark) = split_mark(entry.rest);
        let find = |wanted| self.game.find_level(wanted);
        if let Some(mark) = mark {
            let level = self.marked_level(wanted, &mark).map_err(|why| entry.problem(why))?;
            return Ok((Start::Levels(level..level + 1), self.game.find_level(wanted) != Ok(level)));
        }
        // A name may have a dash of its own.
        let ranges = wanted.match_indices('-').map(|(at, _)| Ok(find(&wanted[..at])?..find(&wanted[at + 1..])? + 1));
        let ranges: Vec<Result<_, String>> = ranges.collect();
        let levels = match (find(wanted), ranges.iter().find(|range| range.is_ok()).or(ranges.first())) {
            _ if wanted.eq_ignore_ascii_case("all") => 0..self.game.levels.len(),
            (Ok(level), _) => level..level + 1,
            (_, Some(Ok(range))) if !range.is_empty() => range.clone(),
            (_, Some(Err(why))) if wanted.starts_with(|c: char| c.is_ascii_digit()) => return Err(entry.problem(why)),
            (Err(why), None | Some(Err(_))) if !wanted.is_empty() => return Err(entry.problem(why)),
            _ => return Err(entry.expected("level 3, level The Hall, level 2-5 or level all")),
        };
        Ok((Start::Levels(levels), false))
    }

    /// The level that has this mark. If none has, it has been edited: then it is the one with its name, or else the
    /// nearest to its old place that no other mark in the file fits.
    fn marked_level(&mut self, wanted: &str, mark: &str) -> Result<usize, String> {
        let (named, number) = (self.game.find_level(wanted), wanted.parse::<usize>().ok());
        let old = number.map_or(named.clone().unwrap_or(0), |number| number.saturating_sub(1));
        let expected = if number.is_some() { old.saturating_add_signed(self.shift) } else { old };
        let nearest = |fits: &dyn Fn(&str) -> bool| {
            (0..self.marks.len()).filter(|&level| fits(&self.marks[level])).min_by_key(|level| level.abs_diff(expected))
        };
        let level = match (nearest(&|own| own == mark), number) {
            (Some(level), _) => level,
            (None, None) => return named,
            (None, Some(_)) => nearest(&|own| !self.claimed.contains(own))
                .ok_or("the level of this test is no longer in the game: remove the test, or the `@` and its digits")?,
        };
        self.shift = number.map_or(self.shift, |_| (level as isize).wrapping_sub_unsigned(old));
        Ok(level)
    }

    fn board(&self, entry: &Entry, settings: &Settings) -> Result<Start, Problem> {
        let Drawing { width, cells } = self.picture(entry, settings)?;
        let tile = |(glyph, tile): (char, Option<Objects>)| {
            tile.ok_or_else(|| format!("`{glyph}` stands for anything, so only `gives` can use it"))
        };
        let tiles = cells.into_iter().map(tile).collect::<Result<_, _>>();
        let board =
            tiles.and_then(|tiles| board_of_tiles(self.game, width, tiles)).map_err(|why| entry.problem(why))?;
        Ok(Start::Board(Box::new(board)))
    }

    fn fold(&self, glyph: char) -> char {
        if self.game.prelude.case_sensitive { glyph } else { fold(glyph) }
    }

    fn picture(&self, entry: &Entry, settings: &Settings) -> Result<Drawing, Problem> {
        // Editors add and drop the sign that asks for an emoji in colour as they please.
        let glyphs = |row: &str| row.chars().filter(|&glyph| glyph != '\u{fe0f}').collect::<Vec<_>>();
        let width = entry.rows.first().map_or(0, |(_, row)| glyphs(row).len());
        if width == 0 || !entry.rest.is_empty() {
            return Err(entry.problem(format!("`{}` stands alone, above rows that start with `|`", entry.keyword)));
        }
        let mut cells = Vec::new();
        for &(line, row) in &entry.rows {
            let length = glyphs(row).len();
            if length != width {
                return Err(Problem { line, message: format!("this row is {length} wide, but the first is {width}") });
            }
            for glyph in glyphs(row) {
                let key = settings.keys.iter().rfind(|(key, _)| *key == self.fold(glyph)).map(|(_, tile)| tile.clone());
                let own = || self.game.glyphs.iter().find(|(own, _)| *own == self.fold(glyph));
                let tile = key.or_else(|| own().map(|(_, objects)| Some(objects.clone()))).ok_or_else(|| Problem {
                    line,
                    message: format!("`{glyph}` is not a glyph of the game: define it with `key {glyph} = NAME`"),
                })?;
                cells.push((glyph, tile));
            }
        }
        Ok(Drawing { width, cells })
    }

    fn action(&self, entry: &Entry, settings: &Settings) -> Result<Action, Problem> {
        let rest = entry.rest;
        let words = rest.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ");
        Ok(Action::Check(match (&*entry.keyword, &*words) {
            ("moves", "") => return Err(entry.expected("moves rrdl")),
            ("moves", _) => {
                let inputs = Input::parse_all(rest).map_err(|bad| entry.problem(bad.to_string()))?;
                Input::check_keys(&inputs, self.game).map_err(|why| entry.problem(why))?;
                return Ok(Action::Moves(inputs));
            }
            ("continue", "") => return Ok(Action::Continue),
            ("wins", "") => Check::Wins,
            ("solvable", "") => Check::Solvable,
            ("unsolvable", "") => Check::Unsolvable,
            ("ends", "") => Check::Ends,
            ("wins" | "solvable" | "unsolvable" | "ends" | "continue", _) => return Err(entry.expected(&entry.keyword)),
            ("loses", _) => Check::Loses((!rest.is_empty()).then(|| rest.into())),
            ("goes", "on") => Check::GoesOn,
            ("goes", _) => return Err(entry.expected("goes on")),
            ("in", _) => match rest.split_once(char::is_whitespace).filter(|_| words.starts_with("level ")) {
                Some((_, level)) => Check::InLevel(self.game.find_level(level).map_err(|why| entry.problem(why))?),
                None => return Err(entry.expected("in level 3")),
            },
            ("gives", _) => Check::Gives(self.picture(entry, settings)?),
            ("cell", _) => self.cell(entry)?,
            ("count", _) => {
                let (name, comparison, value) = compared(rest).ok_or_else(|| entry.expected("count crate = 3"))?;
                Check::Count(self.named(entry, name)?, comparison, value)
            }
            ("counter", _) => {
                let (name, comparison, value) = compared(rest).ok_or_else(|| entry.expected("counter score >= 10"))?;
                Check::Counter(self.counter(entry, name)?, comparison, value)
            }
            ("message", _) => Check::Message(Some(rest.into())),
            ("sound", _) if rest.parse::<u128>().is_ok() => Check::Sound(Some(rest.into())),
            ("sound", _) => return Err(entry.expected("sound 36772507")),
            ("no", "message") => Check::Message(None),
            ("no", "sound") => Check::Sound(None),
            ("no", _) => return Err(entry.expected("no message, or no sound")),
            ("status", _) => Check::Status(rest.into()),
            ("takes", _) => {
                takes(&words).ok_or_else(|| entry.expected("takes 12, takes at least 12 or takes at most 12"))?
            }
            (other, _) => return Err(entry.problem(format!("`{other}` must come before the test's moves and checks"))),
        }))
    }

    fn cell(&self, entry: &Entry) -> Result<Check, Problem> {
        let words: Vec<&str> = entry.rest.split_whitespace().collect();
        let has = words.iter().position(|word| word.eq_ignore_ascii_case("has")).filter(|at| at + 1 < words.len());
        let parts = has.and_then(|at| {
            let (place, names) = (words[..at].join(" "), &words[at + 1..]);
            let (x, y) = place.split_once(',')?;
            Some((x.trim().parse().ok()?, y.trim().parse().ok()?, names))
        });
        let (x, y, names) = parts.ok_or_else(|| entry.expected("cell 3,4 has crate no target"))?;
        let (mut terms, mut names) = (Vec::new(), names.iter());
        while let Some(word) = names.next() {
            terms.push(match if word.eq_ignore_ascii_case("no") { names.next() } else { None } {
                Some(name) => (false, self.named(entry, name)?),
                None => (true, self.named(entry, word)?),
            });
        }
        Ok(Check::Cell { x, y, terms })
    }

    fn named(&self, entry: &Entry, written: &str) -> Result<Named, Problem> {
        let Compilation { script, names, .. } = self.compilation;
        let name = script.fold(written);
        let selector = script.symbols.find(&name).and_then(|symbol| names.selector(symbol)).ok_or_else(|| {
            let hint = nearest(&name, script.definitions().map(|name| script.text(name.symbol))).unwrap_or_default();
            entry.problem(format!("the game has nothing called `{written}`{hint}"))
        })?;
        Ok(Named { name, selector })
    }

    fn counter(&self, entry: &Entry, written: &str) -> Result<CounterId, Problem> {
        if !self.game.dialect.has_counters {
            return Err(entry.problem("the game has no counters, since it does not use the extensions"));
        }
        let (name, names) = (written.to_lowercase(), self.game.counters.iter().map(|counter| &*counter.name));
        names.clone().position(|known| known == name).map(CounterId::new).ok_or_else(|| {
            entry.problem(format!("the game has no counter `{written}`{}", nearest(&name, names).unwrap_or_default()))
        })
    }
}

/// Reads `3 @1a2b3c4d`.
fn split_mark(text: &str) -> (&str, Option<String>) {
    let marked = text.rsplit_once(" @").filter(|(_, mark)| mark.len() == 8 && u32::from_str_radix(mark, 16).is_ok());
    marked.map_or((text, None), |(level, mark)| (level.trim(), Some(mark.to_lowercase())))
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

/// Reads `NAME >= 3`.
fn compared(text: &str) -> Option<(&str, Comparison, i32)> {
    let [name, sign, value] = text.split_whitespace().collect::<Vec<_>>()[..] else { return None };
    let (_, comparison) = COMPARISONS.into_iter().find(|(known, _)| *known == sign)?;
    Some((name, comparison, value.parse().ok()?))
}

fn takes(words: &str) -> Option<Check> {
    let words = words.trim_end_matches(" moves").trim_end_matches(" move");
    let bounds =
        [("at least ", Comparison::GreaterOrEqual), ("at most ", Comparison::LessOrEqual), ("", Comparison::Equal)];
    let (number, comparison) =
        bounds.into_iter().find_map(|(start, bound)| Some((words.strip_prefix(start)?, bound)))?;
    Some(Check::Takes(comparison, number.parse().ok().filter(|&moves| moves >= 0)?))
}

/// The end of a sentence that suggests the closest of `known`, if one is close.
fn nearest<'a>(word: &str, known: impl Iterator<Item = &'a str>) -> Option<String> {
    crate::source::nearest(word, known).map(|meant| format!("; did you mean `{meant}`?"))
}
