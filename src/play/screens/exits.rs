//! The ways out of a level that rules can take, and the ways back in: `goto`, `link`, `quit`, returns and undo.

use super::action::{Page, Request, Requests};
use super::context::Context;
use super::game::{Playing, Screen};
use super::resume::Resuming;
use super::round::Change;
use super::victory;
use super::way::Kept;
use crate::engine::{Exit, Fault, Input, Undo};
use crate::game::Cue;
use crate::play::event::Effect;
use crate::play::session::{Beginning, Session};
use crate::play::wording;
use crate::source::limits;
use crate::stored::{Attempt, Link, Place, Record, Step, Steps};

impl Playing {
    /// Goes wherever the last turn has asked to, until play waits for the player or for time to pass.
    pub(super) fn follow_exits(&mut self, context: &Context, out: &mut Requests) {
        let mut line = None;
        for _ in 0..limits::ENTRIES_PER_INPUT {
            let Some(round) = self.round().filter(|round| round.victory.is_none() && !self.is_waiting()) else {
                return;
            };
            let engine = &round.session.engine;
            line = engine.exit_line().map(|line| self.game().rules.line(line).number).or(line);
            match round.session.exit {
                _ if engine.won() && self.way.trail.has_link() => self.come_back(context, out),
                Some(Exit::Goto(section)) => self.go_to_section(section, context, out),
                Some(Exit::Link(entry)) => self.follow_link(entry, context, out),
                Some(Exit::Undo(undo)) => self.undo_into_earlier_level(undo, context, out),
                Some(Exit::Quit) => self.quit_level(context, out),
                None => return,
            }
        }
        self.give_up_journey(line, context, out);
    }

    /// For a game that goes from entry to entry without end.
    pub(crate) fn give_up_journey(&mut self, line: Option<u32>, context: &Context, out: &mut Requests) {
        let fault = Fault::endless_journey(line);
        self.show_title(Cue::TitleScreen, context, out);
        out.push(Request::Announcement(format!("The game's rules failed: {fault}")));
        out.effect(Effect::Fault { location: self.opened.location.clone(), fault });
    }

    fn kept(&self) -> Option<Kept> {
        let round = self.round()?;
        let (session, saved) = (round.session.clone(), round.saved.clone());
        Some(Kept { session, costs: round.attempt(String::new()), saved, hubs: self.way.hubs.clone() })
    }

    /// Before the next entry takes the level's place.
    pub(super) fn keep_for_undo(&mut self) {
        let has_undos =
            self.game().prelude.allow_undo_level && self.round().is_some_and(|it| it.session.tree.depth() > 0);
        if let Some(kept) = has_undos.then(|| self.kept()).flatten() {
            self.way.trail.leave(kept);
        }
    }

    /// Like a win, it ends the attempt.
    fn go_to_section(&mut self, section: usize, context: &Context, out: &mut Requests) {
        let time = self.progress.stamp(context.date());
        let Screen::Level(round) = &mut self.screen else { return };
        (round.change, round.has_input) = (Change::None, false);
        self.progress.replace_attempt(round.level(), round.saved.take().as_ref(), None);
        self.progress.improve(round.level(), Record { won: time, ..Record::default() });
        self.journey.world = round.session.world_left();
        self.keep_for_undo();
        self.journey.go_to_section(section);
        self.move_place(Some(time));
        self.go_on(context, out);
    }

    fn follow_link(&mut self, entry: usize, context: &Context, out: &mut Requests) {
        self.save(context, out);
        let Some(kept) = self.kept() else { return };
        self.journey.world = kept.session.world_left();
        self.wait_for_return(kept);
        self.journey.go_to(entry);
        if self.game().facts().is_world {
            // Or saving the level that is still on show would move the place back to it.
            self.round_mut().into_iter().for_each(|round| round.change = Change::None);
            let time = self.progress.stamp(context.date());
            self.move_place(Some(time));
        }
        self.go_on(context, out);
    }

    fn wait_for_return(&mut self, kept: Kept) {
        self.way.hubs.insert(kept.session.beginning.level);
        self.way.trail.link(kept, self.game().prelude.allow_undo_level);
    }

    /// Plays the levels of a save's links again. If one no longer leads to its link, play goes on from its start.
    pub(super) fn wait_for_returns(&mut self, links: Vec<Link>, context: &Context) {
        self.way.forget_trail();
        for Link { level, attempt } in links {
            let Some(level) = self.progress.keys().iter().position(|key| *key == level) else { continue };
            let mut whole = attempt.clone();
            whole.moves.0.pop_if(|step| *step == Step::Stay);
            let mut playback = Resuming::new(whole, self.beginning(level, None, context), None, context).playback;
            playback.skip(usize::MAX);
            if !matches!(playback.session.exit, Some(Exit::Link(_))) {
                self.is_new_game = false;
                return self.journey.go_to_place(level, 0);
            }
            let saved = self.progress.attempts(level).into_iter().find(|it| it.played == attempt.played).cloned();
            self.wait_for_return(Kept {
                session: playback.session,
                costs: attempt,
                saved,
                hubs: self.way.hubs.clone(),
            });
        }
    }

    /// Follows the win of a linked level.
    fn come_back(&mut self, context: &Context, out: &mut Requests) {
        let time = self.progress.stamp(context.date());
        let Screen::Level(round) = &mut self.screen else { return };
        victory::record_win(round, &mut self.progress, time);
        if round.session.game().extras.stars {
            out.notify(format!("Solved in {}", wording::count(round.tally().moves, "move")));
        }
        let (draws, world) = (round.session.draws(), round.session.world_left());
        self.journey.win_linked_level();
        if let Some(mut kept) = self.way.trail.come_back() {
            kept.session.expect_return(&world);
            kept.session.come_back(draws);
            self.take_up(kept, context, out);
        }
    }

    /// Whether a win would return to another level.
    pub(crate) fn is_linked(&self) -> bool {
        self.way.trail.has_link()
    }

    /// Gives a linked level up for now, and takes back the move that led to it.
    pub(super) fn leave_linked_level(&mut self, context: &Context, out: &mut Requests) {
        self.save(context, out);
        if let Some(mut kept) = self.way.trail.come_back() {
            self.round_mut().into_iter().for_each(|round| round.change = Change::None);
            kept.session.stay();
            self.take_up(kept, context, out);
        }
    }

    fn undo_into_earlier_level(&mut self, undo: Undo, context: &Context, out: &mut Requests) {
        let Some(round) = self.round_mut() else { return };
        round.session.exit = None;
        let (draws, present, mut trail) = (round.session.draws(), round.session.digest(), self.way.trail.clone());
        let go_back = |mut kept: Kept| {
            kept.session.undo_back(undo, draws);
            // The key passes over any board that is the same as the present one.
            if undo == Undo::Input && kept.session.digest() == present {
                kept.session.news.clear();
                kept.session.play(Input::Undo);
            }
            kept.session.exit.is_none().then_some(kept)
        };
        let found = std::iter::from_fn(|| trail.undo()).filter(|kept| kept.session.tree.depth() > 0).find_map(go_back);
        let Some(mut kept) = found else { return self.way.trail.forget_earlier() };
        self.save(context, out);
        self.round_mut().into_iter().for_each(|round| round.change = Change::None);
        self.way.trail = trail;
        kept.costs.undos = kept.costs.undos.saturating_add(u32::from(undo == Undo::Input));
        self.take_up(kept, context, out);
    }

    /// Saves it at once, since what has been done elsewhere is saved already.
    fn take_up(&mut self, Kept { session, costs, saved, hubs }: Kept, context: &Context, out: &mut Requests) {
        self.way.hubs = hubs;
        self.put_on_show(session, Some(&costs), context, out);
        let time = self.progress.stamp(context.date());
        let Some(round) = self.round_mut() else { return };
        (round.saved, round.played, round.change) = (saved, time, Change::Unsaved);
        self.save(context, out);
    }

    /// Unless the game only pauses, `continue` then leads to the last checkpoint. The attempt stays among the others.
    fn quit_level(&mut self, context: &Context, out: &mut Requests) {
        self.round_mut().into_iter().for_each(|round| round.session.exit = None);
        if self.game().presentation.enable_pause {
            return out.push(Request::Open(Page::Menu));
        }
        self.save(context, out);
        let [ended, played] = [(); 2].map(|()| self.progress.stamp(context.date()));
        let Screen::Level(round) = &mut self.screen else { return };
        let (level, from) = (round.level(), round.session.checkpoint.clone());
        (round.change, round.has_input) = (Change::None, false);
        self.progress.improve(level, Record { won: ended, ..Record::default() });
        if from.is_some() {
            let board =
                Session::new(Beginning { from: from.clone(), ..round.session.beginning.clone() }).board_fingerprint();
            let costs = round.attempt(self.progress.rules(level));
            let attempt = Attempt { from, board, played, moves: Steps::default(), resets: Vec::new(), ..costs };
            self.progress.replace_attempt(level, None, Some(&attempt));
        }
        let world = round.session.beginning.worlds.entered().clone();
        self.set_place(Some(Place { level, messages: 0 }), world, Some(played));
        self.show_menu(context, out);
    }

    /// The level select if the game has one, over the title screen.
    pub(super) fn show_menu(&mut self, context: &Context, out: &mut Requests) {
        self.show_title(Cue::TitleScreen, context, out);
        out.0.extend(self.game().prelude.level_select.then_some(Request::Open(Page::Levels)));
    }
}
