//! The list of games to choose from.

use std::cell::OnceCell;
use std::path::Path;
use std::rc::Rc;

use super::context::Context;
use crate::journey;
use crate::play::event::Opened;
use crate::play::progress::{self, Progress};
use crate::play::wording;
use crate::render::Picture;

const MOST_RECENT: usize = 6;

pub(crate) struct Listing {
    pub(crate) title: String,
    pub(crate) about: String,
    /// `None` for a game played lately, which the front end must load.
    pub(crate) opened: Option<Opened>,
    pub(crate) location: String,
    pub(crate) levels: usize,
    pub(crate) solved: usize,
    pub(crate) stars: u32,
    thumbnail: OnceCell<Rc<Picture>>,
}

impl Listing {
    fn new(title: &str, about: &str, location: &str, levels: usize, (solved, stars): (usize, u32)) -> Self {
        let (title, about, location) = (title.to_owned(), about.to_owned(), location.to_owned());
        Self { title, about, opened: None, location, levels, solved, stars, thumbnail: OnceCell::new() }
    }

    pub(crate) fn thumbnail(&self) -> Option<Rc<Picture>> {
        let game = &self.opened.as_ref().filter(|opened| !opened.game.levels.is_empty())?.game;
        Some(
            self.thumbnail
                .get_or_init(|| Rc::new(Picture::of_engine(&journey::preview(game, game.levels.len() / 2))))
                .clone(),
        )
    }
}

#[derive(Default)]
pub(crate) struct Chooser {
    /// The games played lately, then the built-in ones.
    pub(crate) listings: Vec<Listing>,
    pub(crate) selected: usize,
}

impl Chooser {
    pub(super) fn new(games: &[(Opened, String)], context: &Context) -> Self {
        let saves = progress::recent(&*context.storage);
        let mut listings: Vec<Listing> = Vec::new();
        for save in &saves {
            let (location, path) = (&save.location, Path::new(&save.location));
            let is_new = listings.len() < MOST_RECENT && listings.iter().all(|listing| listing.location != *location);
            if is_new && path.has_root() && context.storage.has_file(location) {
                let file = path.file_name().unwrap_or_default().to_string_lossy();
                let title = if save.title.is_empty() { &*file } else { &save.title };
                listings.push(Listing::new(title, location, location, save.levels.len(), progress::totals(save)));
            }
        }
        for (opened, about) in games {
            let (game, totals) = (&opened.game, Progress::open(context.storage.clone(), opened).totals());
            let listing = Listing::new(wording::title(game), about, &opened.location, game.levels.len(), totals);
            listings.push(Listing { opened: Some(opened.clone()), ..listing });
        }
        let latest = saves.first().and_then(|save| listings.iter().position(|game| game.location == save.location));
        Self { listings, selected: latest.unwrap_or(0) }
    }
}
