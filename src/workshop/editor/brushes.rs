//! What can be painted with, and the search among that.

use super::Editor;
use super::draft::Mark;

use crate::game::{Level, ObjectId};
use crate::play::Picture;

impl Editor {
    pub(super) fn choose(&mut self, mark: &Mark) {
        let mark = mark.settled(&self.subject);
        self.brush = self.brushes.iter().position(|known| *known == mark).unwrap_or_else(|| {
            self.brushes.push(mark);
            self.brushes.len() - 1
        });
    }

    /// From the topmost.
    pub(super) fn names(&self, objects: &[ObjectId]) -> String {
        objects.iter().rev().map(|&object| self.subject.name(object)).collect::<Vec<_>>().join(", ")
    }

    /// Its glyph, which may be empty, and the names of what it places.
    pub(crate) fn brush_words(&self, brush: usize) -> (&str, String) {
        let mark = &self.brushes[brush];
        (if let Mark::Glyph { written, .. } = mark { written } else { "" }, self.names(&mark.objects(&self.subject)))
    }

    /// One cell for each of these brushes, on the level's floor.
    pub(crate) fn brush_pictures(&self, brushes: impl Iterator<Item = usize>) -> impl Iterator<Item = Picture> {
        let (game, floor) = (&self.subject.game, self.draft.floor(&self.subject));
        brushes.filter(|&brush| brush < self.brushes.len()).map(move |brush| {
            Picture::of_level(game, &Level::of_cell(game.on_floor(&self.brushes[brush].objects(&self.subject), floor)))
        })
    }

    /// The places in `brushes` of those that have each word of the search as their glyph or in their names.
    pub(crate) fn found_brushes(&self) -> Vec<usize> {
        let search = self.search.to_lowercase();
        let is_found = |&brush: &usize| {
            search.split_whitespace().all(|word| {
                let (glyph, names) = self.brush_words(brush);
                glyph.to_lowercase() == word || names.to_lowercase().contains(word)
            })
        };
        (0..self.brushes.len()).filter(is_found).collect()
    }

    /// The brush stays if it is among those found.
    pub(crate) fn search_for(&mut self, words: String) {
        self.search = words;
        let found = self.found_brushes();
        self.brush = found.first().copied().filter(|_| !found.contains(&self.brush)).unwrap_or(self.brush);
    }

    pub(super) fn next_brush(&self, step: isize) -> usize {
        let found = self.found_brushes();
        let at = found.iter().position(|&brush| brush == self.brush).map_or(0, |at| at.saturating_add_signed(step));
        found.get(at).or(found.last()).copied().unwrap_or(self.brush)
    }
}
