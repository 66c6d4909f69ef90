//! What the text editor asks about a place.

use super::edit::{Edit, Range, edits, range};
use super::project::Project;
use crate::game::Rgba;
use crate::ide::completion::{self, Completion};
use crate::ide::hover::{self, Style};
use crate::ide::{colours, navigation};
use crate::tools::format;

impl Project {
    pub(super) fn complete(&self, at: u32) -> Vec<Completion> {
        completion::at(&self.document, self.document.offset_after(at))
    }

    pub(super) fn hover(&self, at: u32) -> Option<(String, Option<Range>)> {
        let (text, word) = hover::at(&self.document, self.document.offset_after(at), Style::Images)?;
        Some((text, word.map(|word| range(&self.document, word))))
    }

    pub(super) fn definition(&self, at: u32) -> Option<Range> {
        let found = navigation::definitions(&self.document, self.document.offset_after(at));
        found.first().map(|found| range(&self.document, found.span))
    }

    pub(super) fn occurrences(&self, at: u32) -> Vec<Range> {
        const MOST: usize = 2000;
        let found = navigation::occurrences(&self.document, self.document.offset_after(at));
        found.take(MOST).map(|found| range(&self.document, found.span)).collect()
    }

    pub(super) fn renamable(&self, at: u32) -> Result<Range, String> {
        Ok(range(&self.document, navigation::renamable(&self.document, self.document.offset_after(at))?.span))
    }

    pub(super) fn rename(&self, at: u32, name: String) -> Result<Vec<Edit>, String> {
        Ok(edits(&self.document, &navigation::rename(&self.document, self.document.offset_after(at), &name)?))
    }

    pub(super) fn format(&self) -> Result<Vec<Edit>, String> {
        self.game()?;
        Ok(edits(&self.document, format::edits(self.document.compilation()).iter().flatten()))
    }

    /// Its name in the game's palette, if it has one.
    pub(super) fn spell_colour(&self, colour: Rgba) -> String {
        colours::spellings(&self.document, colour).swap_remove(0)
    }

    pub(super) fn assembly(&self) -> String {
        self.document.listing().to_string()
    }
}
