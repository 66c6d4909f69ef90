//! The list of games to choose from.

use std::cell::OnceCell;
use std::rc::Rc;

use super::{Opened, Picture, Storage, identity, nature, progress};
use crate::stored::Save;

const MOST_RECENT: usize = 6;

pub(super) struct Listing {
    pub(super) title: String,
    pub(super) about: String,
    /// `None` for a game played lately, which the front end must load.
    pub(super) opened: Option<Opened>,
    pub(super) location: String,
    pub(super) levels: usize,
    pub(super) solved: usize,
    pub(super) stars: u32,
    thumbnail: OnceCell<Rc<Picture>>,
}

impl Listing {
    fn new(save: &Save, title: &str, about: &str, opened: Option<Opened>) -> Self {
        let (solved, stars) = progress::totals(save);
        let (location, levels) = (save.location.clone(), save.levels.len());
        let (title, about) = (title.to_owned(), about.to_owned());
        Self { title, about, opened, location, levels, solved, stars, thumbnail: OnceCell::new() }
    }

    pub(super) fn thumbnail(&self) -> Option<Rc<Picture>> {
        let game = &self.opened.as_ref().filter(|opened| !opened.game.levels.is_empty())?.game;
        Some(self.thumbnail.get_or_init(|| Rc::new(Picture::of_start(game, game.levels.len() / 2))).clone())
    }
}

pub(super) struct Chooser {
    /// The games played lately, then the built-in ones.
    pub(super) listings: Vec<Listing>,
    pub(super) selected: usize,
}

impl Chooser {
    pub(super) fn new(games: &[(Opened, String)], storage: &dyn Storage) -> Self {
        let saves = progress::recent(storage);
        let mut seen: Vec<&str> = games.iter().map(|(opened, _)| opened.location.as_str()).chain([""]).collect();
        let mut listings = Vec::new();
        for save in &saves {
            if !seen.contains(&save.location.as_str()) && listings.len() < MOST_RECENT {
                seen.push(&save.location);
                let file = save.location.rsplit(['/', '\\']).next().unwrap_or_default();
                let title = if save.title.is_empty() { file } else { &save.title };
                listings.push(Listing::new(save, title, &save.location, None));
            }
        }
        for (opened, about) in games {
            let blank = identity::blank_save(opened);
            let save = saves.iter().find(|save| identity::likeness(&blank, save).is_some()).unwrap_or(&blank);
            listings.push(Listing::new(save, nature::title(&opened.game), about, Some(opened.clone())));
        }
        let latest = saves.first().and_then(|save| listings.iter().position(|game| game.location == save.location));
        Self { listings, selected: latest.unwrap_or(0) }
    }
}
