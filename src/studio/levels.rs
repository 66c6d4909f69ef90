//! The strip of levels.

use serde::{Deserialize, Serialize};

use super::edit::{Edit, edits};
use super::picture::{self, thumbnail};
use super::project::Project;
use crate::game::{Game, digest};
use crate::render::{Picture, Renderer};
use crate::syntax::{Keyword, Script};
use crate::workshop::{arrange, emptied_after};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct LevelCard {
    name: Option<String>,
    width: usize,
    height: usize,
    /// Changes whenever its picture can.
    look: String,
}

/// Each is of places in `Game::levels`.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) enum Arrangement {
    AddAfter(usize),
    Copy(usize),
    Delete(usize),
    Move(usize, usize),
    /// A level of these lines.
    Insert(usize, Vec<String>),
}

pub(super) fn level_cards(script: &Script, game: &Game) -> Vec<LevelCard> {
    let rules = script.headings.iter().find(|heading| heading.keyword == Keyword::Rules);
    let art =
        digest(&script.source.text()[..rules.map_or(script.source.text().len(), |rules| rules.span.start as usize)]);
    let card = |(level, key): (&crate::game::Level, &String)| LevelCard {
        name: level.name.clone(),
        width: level.width,
        height: level.height,
        look: format!("{art:x} {key}"),
    };
    game.levels.iter().zip(game.level_keys()).map(card).collect()
}

impl Project {
    pub(super) fn thumbnail(&self, level: usize) -> Result<String, String> {
        let game = self.subject(&[level])?.game;
        Ok(thumbnail(&mut Renderer::default(), Picture::of_level(&game, &game.levels[level]), picture::LEVEL))
    }

    pub(super) fn arrange(&self, how: Arrangement) -> Result<Vec<Edit>, String> {
        let fixes = match how {
            Arrangement::AddAfter(level) => emptied_after(&self.subject(&[level])?, level),
            Arrangement::Copy(level) => arrange::copy(&self.subject(&[level])?, level),
            Arrangement::Delete(level) => arrange::delete(&self.subject(&[level])?, level),
            Arrangement::Move(from, to) => arrange::reorder(&self.subject(&[from, to])?, from, to),
            Arrangement::Insert(after, lines) => arrange::add(&self.subject(&[after])?, after, &lines),
        };
        Ok(edits(&self.document, &fixes?))
    }
}
