//! Compares a board with a test's picture, and draws both in the glyphs that the test could use.

use std::fmt::Write;

use rustc_hash::FxHashSet;

use super::case::{Drawing, Settings, Tile};
use crate::engine::Board;
use crate::game::{Game, ObjectId, Objects};
use crate::source::prose::count;

/// Differing cells that are spelt out under the boards.
const CELLS_LISTED: usize = 6;

/// The names of `objects`, as a phrase.
pub(super) fn names(game: &Game, objects: impl IntoIterator<Item = ObjectId>) -> String {
    let names: Vec<_> = objects.into_iter().map(|object| &*game.object(object).name).collect();
    if names.is_empty() { "nothing".into() } else { names.join(" ") }
}

pub(super) struct BoardPrinter<'a> {
    game: &'a Game,
    settings: &'a Settings,
    /// Each glyph once: the test's keys hide the game's own.
    known: Vec<(char, Tile)>,
    /// The lines that define the glyphs made up for cells that had none, ready to paste into a test.
    keys: String,
}

impl<'a> BoardPrinter<'a> {
    pub(super) fn new(game: &'a Game, settings: &'a Settings) -> Self {
        let own = game.glyphs.iter().map(|(glyph, objects)| (*glyph, Some(objects.clone())));
        let mut taken = FxHashSet::default();
        let known = settings.keys.iter().rev().cloned().chain(own).filter(|(glyph, _)| taken.insert(*glyph)).collect();
        Self { game, settings, known, keys: String::new() }
    }

    /// The board by itself.
    pub(super) fn draw(mut self, board: &Board) -> String {
        let rows = self.rows(board, None);
        rows.iter().map(|row| format!("| {row}\n")).collect::<String>() + &self.keys
    }

    /// How `board` differs from `wanted`, if it does.
    pub(super) fn compare(mut self, board: &Board, wanted: &Drawing) -> Option<String> {
        let (width, height) = (wanted.width, wanted.cells.len() / wanted.width);
        if (board.width(), board.height()) != (width, height) {
            let sizes = format!("the board is {} by {}, not {width} by {height}", board.width(), board.height());
            return Some(format!("{sizes}\n{}", self.draw(board)));
        }
        let wrong: Vec<_> =
            (0..wanted.cells.len()).filter(|&at| !self.fits(&wanted.cells[at].1, &self.seen(board, at))).collect();
        if wrong.is_empty() {
            return None;
        }
        let mut text = format!("the board is wrong in {}\n", count(wrong.len(), "cell"));
        let column = width.max("wanted".len());
        let _ = writeln!(text, "  {:column$}     {:column$}     differs", "wanted", "found");
        for (y, found) in self.rows(board, Some(wanted)).iter().enumerate() {
            let row = y * width..(y + 1) * width;
            let want: String = wanted.cells[row.clone()].iter().map(|(glyph, _)| glyph).collect();
            let marks: String = row.map(|at| if wrong.binary_search(&at).is_ok() { 'X' } else { '.' }).collect();
            let _ = writeln!(text, "| {want:column$}   | {found:column$}   | {marks}");
        }
        text += &self.keys;
        for &at in wrong.iter().take(CELLS_LISTED) {
            let (want, seen) = (wanted.cells[at].1.clone().unwrap_or_default(), self.seen(board, at));
            let is_missing = |object: &&ObjectId| !seen.contains(object) && !self.settings.ignored.contains(object);
            let is_counted = |object: &&ObjectId| !self.game.is_background(**object) || self.has_background(&want);
            let missing: Objects = want.iter().filter(is_missing).copied().collect();
            let extra: Objects =
                seen.iter().filter(|object| !want.contains(object)).filter(is_counted).copied().collect();
            let faults =
                [("missing", missing), ("extra", extra)].into_iter().filter(|(_, objects)| !objects.is_empty());
            let faults: Vec<_> = faults.map(|(how, objects)| format!("{how} {}", names(self.game, objects))).collect();
            let _ = writeln!(text, "cell {},{}: {}", at % width, at / width, faults.join("; "));
        }
        Some(text)
    }

    fn seen(&self, board: &Board, cell: usize) -> Objects {
        board.objects_at(cell).filter(|object| !self.settings.ignored.contains(object)).collect()
    }

    fn has_background(&self, objects: &[ObjectId]) -> bool {
        objects.iter().any(|&object| self.game.is_background(object))
    }

    fn fits(&self, tile: &Tile, seen: &[ObjectId]) -> bool {
        let Some(wanted) = tile else { return true };
        let any_background = !self.has_background(wanted);
        let counted = seen.iter().filter(|&&object| !(any_background && self.game.is_background(object)));
        counted.eq(wanted.iter().filter(|object| !self.settings.ignored.contains(object)))
    }

    /// Where a cell is as wanted it is written as the test wrote it, so that only real differences catch the eye.
    fn rows(&mut self, board: &Board, wanted: Option<&Drawing>) -> Vec<String> {
        let glyphs: Vec<char> = (0..board.width() * board.height())
            .map(|at| {
                let seen = self.seen(board, at);
                match wanted.map(|picture| &picture.cells[at]) {
                    Some((glyph, tile)) if self.fits(tile, &seen) => *glyph,
                    _ => self.glyph(seen, wanted),
                }
            })
            .collect();
        glyphs.chunks(board.width().max(1)).map(String::from_iter).collect()
    }

    fn glyph(&mut self, seen: Objects, wanted: Option<&Drawing>) -> char {
        let fitting = self.known.iter().filter(|(_, tile)| tile.is_some() && self.fits(tile, &seen));
        if let Some(&(glyph, _)) = fitting.min_by_key(|(_, tile)| tile.as_ref().map(|t| t.len().abs_diff(seen.len()))) {
            let mut written = wanted.iter().flat_map(|picture| &picture.cells).map(|(written, _)| *written);
            return written
                .find(|written| !self.game.prelude.case_sensitive && written.to_lowercase().eq([glyph]))
                .unwrap_or(glyph);
        }
        let mut spare = ('1'..='9').chain('a'..='z').chain('α'..='ω').chain('а'..='я').chain('一'..='龥');
        let glyph = spare.find(|spare| self.known.iter().all(|(taken, _)| taken != spare)).unwrap_or('?');
        let names: String = seen.iter().map(|&object| format!(" {}", self.game.object(object).name)).collect();
        let _ = writeln!(self.keys, "key {glyph} ={names}");
        self.known.push((glyph, Some(seen)));
        glyph
    }
}
