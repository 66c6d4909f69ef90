//! The ways to an entry of the game: from the title screen, from the level select, and from the entry before.

use std::time::Duration;

use super::action::{Page, Request, Requests, TitleItem};
use super::cards::Card;
use super::context::Context;
use super::game::{Playing, Screen, Then};
use super::round::{Change, Round};
use crate::game::Cue;
use crate::journey::{Journey, Standing, Stop, World};
use crate::play::session::MOST_STARS;
use crate::play::wording;
use crate::source::limits;
use crate::stored::{Carried, Place, Record};

const AFTER_TITLE: Duration = Duration::from_millis(300);

impl Playing {
    /// Tells the journey what the save holds.
    pub(super) fn update_journey(&mut self) {
        for level in 0..self.game().levels.len() {
            let &Record { reached, solved, stars, .. } = self.progress.record(level);
            self.journey.improve(level, Standing { reached, solved, stars: stars.min(MOST_STARS) });
        }
        for section in &self.opened.game.sections {
            if self.progress.has_solved_section(&section.name)
                && !self.journey.solved_sections().contains(&section.name)
            {
                self.journey.solve_section(&section.name);
            }
        }
    }

    /// Where the journey has got to, as a save holds it.
    fn place(&self) -> Option<Place> {
        self.journey.place().map(|(level, messages)| Place { level, messages })
    }

    /// Has `continue` lead to where the journey has got to.
    pub(super) fn move_place(&mut self, time: Option<u64>) {
        let stays_at_end = self.game().dialect.solves_sections && self.game().prelude.level_select;
        if self.place().is_some() || !stays_at_end {
            self.set_place(self.place(), self.journey.world.clone(), time);
        }
    }

    /// A place in a linked level is saved only in a world, where to go back to the link could lose what has been found.
    pub(super) fn set_place(&mut self, place: Option<Place>, world: World, time: Option<u64>) {
        if !self.way.trail.has_link() || self.game().facts().is_world {
            let carried = place.map(|_| Carried { world, links: self.way.links() });
            self.progress.set_place(place, carried.unwrap_or_default(), time);
        }
    }

    /// Passes a message or a `goto` line.
    pub(super) fn pass_entry(&mut self) {
        let is_on_course = self.progress.place() == self.place();
        self.journey.advance();
        if is_on_course {
            self.move_place(None);
        }
    }

    pub(crate) fn title_items(&self) -> Vec<TitleItem> {
        let has_progress = self.progress.place().is_some();
        let mut items = if has_progress { vec![TitleItem::New, TitleItem::Continue] } else { vec![TitleItem::Start] };
        items
            .extend((self.game().prelude.level_select && self.game().extras.level_select).then_some(TitleItem::Levels));
        items
    }

    /// The level in play, or the next to come.
    pub(super) fn present_level(&self) -> usize {
        let place = if let Screen::Message = self.screen { self.place() } else { self.progress.place() };
        let next = place.map(|place| place.level).filter(|&level| level < self.game().levels.len());
        self.round().map(Round::level).or(next).unwrap_or(0)
    }

    /// Shows whatever the journey has come to.
    pub(crate) fn go_on(&mut self, context: &Context, out: &mut Requests) {
        if self.round().is_some_and(|round| round.victory.is_some()) {
            self.keep_for_undo();
        }
        for _ in 0..limits::ENTRIES_PER_INPUT {
            let Stop::Goto { .. } = self.journey.here() else { break };
            self.pass_entry();
            // One that leads to another would only play it over itself.
            if !matches!(self.journey.here(), Stop::Goto { .. }) {
                out.cue(self.game(), Cue::StartLevel);
            }
        }
        if let Stop::Level(level) = self.journey.here() {
            self.progress.set_entered(level, &self.journey.world, context.date());
        }
        match self.journey.here() {
            Stop::Level(level) if self.is_new_game || self.way.hubs.contains(&level) => {
                self.start_level(level, None, context, out)
            }
            Stop::Level(level) => self.enter_level(level, context, out),
            Stop::Message(_) => {
                self.save(context, out);
                self.show(Screen::Message, out);
                out.cue(self.game(), Cue::ShowMessage);
            }
            Stop::Locked(stars) => {
                self.show_title(Cue::TitleScreen, context, out);
                let (wanted, earned) = (wording::count(stars, "star"), self.journey.totals().1);
                out.push(Request::Announcement(format!("The next section opens at {wanted}. You have {earned}.")));
                out.push(Request::Open(Page::Levels));
            }
            Stop::Goto { line } => self.give_up_journey(Some(line), context, out),
            Stop::Menu => self.show_menu(context, out),
            Stop::End => self.show_title(Cue::EndGame, context, out),
        }
    }

    /// Follows a choice in the level select. A section is entered at its first entry, unless play is under way there.
    pub(super) fn enter(&mut self, card: Card, context: &Context, out: &mut Requests) {
        self.save(context, out);
        self.forget_trail();
        self.journey.world = match card {
            Card::Level(level) => self.progress.entered(level),
            Card::Section(_) if self.progress.place().is_some() => self.progress.carried().world.clone(),
            Card::Section(_) => World::new(self.game()),
        };
        match (card, card.opens_section(self.game())) {
            (Card::Level(level), section)
                if section.is_none() || self.progress.open_attempts(level).next().is_some() =>
            {
                self.enter_level(level, context, out);
            }
            (_, section) => {
                section.into_iter().for_each(|section| self.journey.go_to_section(section));
                self.is_new_game = false;
                self.show(Screen::Message, out);
                self.go_on(context, out);
            }
        }
    }

    /// The round must have been saved. If it is in a linked level, it must not now move the place.
    pub(super) fn forget_trail(&mut self) {
        if self.way.trail.has_link() {
            self.round_mut().into_iter().for_each(|round| round.change = Change::None);
        }
        self.way.forget_trail();
    }

    /// Comes to the title screen, or goes straight past it if the game says so.
    pub(super) fn open(&mut self, context: &Context, out: &mut Requests) {
        if !self.game().presentation.skip_title_screen {
            out.cue(self.game(), Cue::TitleScreen);
        } else if self.head_for(TitleItem::Continue, context, out) {
            self.go_on(context, out);
            self.follow_round(context, out);
        }
    }

    pub(super) fn choose(&mut self, item: TitleItem, context: &Context, out: &mut Requests) {
        if self.head_for(item, context, out) {
            out.cue(self.game(), Cue::StartGame);
            self.wait = Some((context.now + AFTER_TITLE, Then::Onward));
        }
    }

    /// Returns whether the item leads to an entry, and not to the level select.
    fn head_for(&mut self, item: TitleItem, context: &Context, out: &mut Requests) -> bool {
        self.progress.refresh();
        let game = self.game().clone();
        if item == TitleItem::New && game.dialect.solves_sections && !game.prelude.level_select {
            self.progress.clear_sections(context.date());
            self.journey = Journey::new(&game);
            self.journey.ignores_locks = context.unlocks_all();
        }
        self.update_journey();
        let place = self.progress.place().filter(|_| item == TitleItem::Continue);
        if item == TitleItem::Levels
            || place.is_some() && game.presentation.continue_is_level_select && game.extras.level_select
        {
            out.push(Request::Open(Page::Levels));
            return false;
        }
        let Place { level, messages } = place.unwrap_or(Place { level: 0, messages: usize::MAX });
        self.journey.go_to_place(level, messages);
        self.is_new_game = item == TitleItem::New;
        let Carried { world, links } =
            place.map_or(Carried { world: World::new(&game), links: Vec::new() }, |_| self.progress.carried().clone());
        self.journey.world = world;
        self.wait_for_returns(links, context);
        true
    }
}
