//! What the level select offers.

use crate::game::{Entry, Game};
use crate::journey::{Journey, Lock};
use crate::play::wording;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Card {
    /// A place in `Game::levels`.
    Level(usize),
    /// A place in `Game::sections`, of one that has no level.
    Section(usize),
}

pub(super) fn cards(game: &Game) -> Vec<Card> {
    let mut is_bare = vec![game.dialect.solves_sections && game.prelude.level_select; game.sections.len()];
    game.levels.iter().filter_map(|level| level.section).for_each(|section| is_bare[section] = false);
    let card = |(place, entry): (usize, &Entry)| match entry {
        &Entry::Level(level) => Some(Card::Level(level)),
        _ => {
            let starts_here = |&it: &usize| game.sections[it].first_entry == place && !game.sections[it].is_ending();
            game.section_of(place).filter(|it| is_bare[*it] && starts_here(it)).map(Card::Section)
        }
    };
    game.entries.iter().enumerate().filter_map(card).collect()
}

impl Card {
    pub(crate) fn section(self, game: &Game) -> Option<usize> {
        match self {
            Self::Level(level) => game.levels[level].section,
            Self::Section(section) => Some(section),
        }
    }

    pub(crate) fn lock(self, journey: &Journey) -> Option<Lock> {
        match self {
            Self::Level(level) => journey.lock(level),
            Self::Section(section) => journey.is_barred(section).then_some(Lock::Section),
        }
    }

    /// The section that choosing it enters, in a game that is played by sections.
    pub(super) fn opens_section(self, game: &Game) -> Option<usize> {
        let is_first = |&section: &usize| !matches!(self, Self::Level(level @ 1..) if game.levels[level - 1].section == Some(section));
        self.section(game).filter(|section| game.dialect.solves_sections && is_first(section))
    }

    /// In a game that is played by sections, the name of its own with any mark of being solved, unless that is hidden.
    pub(crate) fn section_name(self, game: &Game, journey: &Journey) -> Option<String> {
        let section = self.section(game).filter(|&it| game.dialect.solves_sections && !journey.is_barred(it))?;
        let section = &game.sections[section];
        Some(match (section.is_ending(), journey.solved_sections().contains(&section.name)) {
            (true, _) => "Ending".to_owned(),
            (_, true) => format!("{} {}", game.presentation.solve_symbol.as_deref().unwrap_or("X"), section.name),
            _ => section.name.clone(),
        })
    }

    /// All that may be said of what it is.
    pub(crate) fn title(self, game: &Game, journey: &Journey) -> String {
        let level = match (self, self.lock(journey)) {
            (Self::Level(level), Some(Lock::Section)) => Some(format!("Level {}", level + 1)),
            (Self::Level(level), _) => Some(wording::level_title(game, level)),
            (Self::Section(_), lock) => lock.map(|_| "A section".to_owned()),
        };
        self.section_name(game, journey).into_iter().chain(level).collect::<Vec<_>>().join(" · ")
    }
}
