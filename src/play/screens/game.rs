//! One game from its title screen to its end. `entries` and `exits` hold its ways from one screen to another.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use super::action::{Action, Page, Request, Requests, StartOver};
use super::cards::{Card, cards};
use super::context::Context;
use super::resume::Resuming;
use super::round::{Change, Round};
use super::way::Way;
use super::{history, victory};
use crate::game::{Cue, Game, Settings};
use crate::journey::{Journey, Outcome, Stop, Visit, preview};
use crate::play::coach::{Offer, Par};
use crate::play::event::{Clock, Effect, Opened};
use crate::play::keys::Command;
use crate::play::progress::{Progress, successors};
use crate::play::session::{Beginning, Ghost, Playback, Session, winning_line};
use crate::play::wording;
use crate::render::{self, Picture};
use crate::stored::{Attempt, Place, Record};

const AFTER_MESSAGE: Duration = Duration::from_millis(150);
const AFTER_WIN: Duration = Duration::from_millis(500);
/// A move is saved within this time, in case the process is killed, and a save that fails is tried again after it.
const BEFORE_SAVING: Duration = Duration::from_secs(3);
/// Each typed line is saved before it is answered, until the log is so long that this would take most of the time.
const LONGEST_SAVED_AT_ONCE: usize = 500;

pub(crate) enum Screen {
    /// With the place of the selected item.
    Title(usize),
    /// The one that the journey has come to.
    Message,
    Level(Box<Round>),
}

/// What follows a wait.
#[derive(Clone, Copy)]
pub(crate) enum Then {
    Onward,
    PassMessage,
    CloseMessage,
    Victory,
}

pub(crate) struct Playing {
    pub(crate) opened: Opened,
    pub(crate) progress: Progress,
    pub(crate) journey: Journey,
    pub(crate) screen: Screen,
    /// Keys are ignored until it is over.
    pub(crate) wait: Option<(Duration, Then)>,
    /// The attempt that is to come on show. Keys wait for it too, but for the one that gives it up.
    resuming: Option<Box<Resuming>>,
    /// When to save what has not been.
    pub(crate) save_at: Option<Duration>,
    /// Counts the rounds begun, so that a narrator can tell a new one.
    pub(crate) rounds: u64,
    /// After `new game`, each level that comes in its turn starts afresh. Its attempts stay in the save.
    pub(super) is_new_game: bool,
    pub(super) way: Way,
    /// What the level select offers.
    pub(crate) cards: Vec<Card>,
    thumbnails: Vec<OnceCell<Rc<Picture>>>,
}

impl Playing {
    /// At its title screen, in silence.
    pub(super) fn new(opened: Opened, context: &Context, out: &mut Requests) -> Self {
        out.effect(Effect::Title(wording::title(&opened.game).to_owned()));
        out.push(Request::Keys(opened.game.keys.clone()));
        let mut progress = Progress::open(context.storage.clone(), &opened);
        out.0.extend(progress.warnings.drain(..).map(Request::Warning));
        let (screen, thumbnails) = (title(&progress), vec![OnceCell::new(); opened.game.levels.len()]);
        let (journey, wait, resuming, save_at) = (Journey::new(&opened.game), None, None, None);
        out.0.extend(render::missing_resources(&opened.game).into_iter().map(Request::Warning));
        let mut playing = Self {
            way: Way::default(),
            cards: cards(&opened.game),
            opened,
            progress,
            journey,
            screen,
            wait,
            resuming,
            save_at,
            rounds: 0,
            is_new_game: false,
            thumbnails,
        };
        playing.journey.ignores_locks = context.unlocks_all();
        playing.update_journey();
        playing
    }

    /// Those in force in the level on show, or else the prelude's.
    pub(crate) fn settings(&self) -> Settings {
        self.round().map_or(self.game().prelude.settings, |round| *round.session.engine.settings())
    }

    pub(crate) fn game(&self) -> &Arc<Game> {
        &self.opened.game
    }

    pub(crate) fn round(&self) -> Option<&Round> {
        if let Screen::Level(round) = &self.screen { Some(round) } else { None }
    }

    pub(crate) fn round_mut(&mut self) -> Option<&mut Round> {
        if let Screen::Level(round) = &mut self.screen { Some(round) } else { None }
    }

    /// Whether the screen is about to change of its own accord, and takes no input meanwhile.
    pub(crate) fn is_waiting(&self) -> bool {
        self.wait.is_some() || self.resuming.is_some()
    }

    pub(super) fn is_resuming(&self) -> bool {
        self.resuming.is_some()
    }

    /// The words of the message on show, from the list of levels or from a rule.
    pub(crate) fn message(&self) -> Option<Cow<'_, str>> {
        match (&self.screen, self.journey.here()) {
            (Screen::Level(round), _) => round.session.message.as_deref().map(Cow::Borrowed),
            (Screen::Message, Stop::Message(words)) => Some(self.journey.filled(words).into()),
            _ => None,
        }
    }

    /// The file of the music that belongs to what is on show.
    pub(crate) fn music(&self) -> Option<&Arc<[u8]>> {
        let music = &self.game().music;
        let piece = match &self.screen {
            _ if music.pieces.is_empty() => return None,
            Screen::Title(_) => music.usual(0),
            Screen::Message => self.journey.piece(),
            Screen::Level(round) => {
                round.session.engine.registers().in_force.music.unwrap_or_else(|| self.journey.piece())
            }
        };
        music.pieces[piece.index()].data.as_ref()
    }

    /// Whether the author allows what a command is for.
    pub(crate) fn offers(&self, command: Command, context: &Context) -> bool {
        let extras = self.game().extras;
        match command {
            Command::Hint => extras.hints,
            Command::Redo | Command::Timeline | Command::Ghost => extras.timeline,
            Command::Levels => extras.level_select || context.is_designing,
            Command::StatusBar => !extras.is_plain(),
            _ => true,
        }
    }

    pub(crate) fn thumbnail(&self, level: usize) -> Rc<Picture> {
        self.thumbnails[level].get_or_init(|| Rc::new(Picture::of_engine(&preview(self.game(), level)))).clone()
    }

    /// Whether the level in play has a best run.
    pub(super) fn has_best(&self) -> bool {
        self.game().extras.timeline
            && self.round().is_some_and(|round| self.progress.record(round.level()).best.is_some())
    }

    /// Writes whatever has been played and not written.
    pub(super) fn save(&mut self, context: &Context, out: &mut Requests) {
        if let Screen::Level(round) = &mut self.screen
            && round.victory.is_none()
            && round.change != Change::None
        {
            self.progress.refresh();
            let (level, attempt) = (round.level(), round.attempt(self.progress.rules(round.level())));
            // Time alone does not bring back an attempt that another copy has played on from.
            let is_stale = |saved: &Attempt| *saved == attempt || !self.progress.attempts(level).contains(&saved);
            if round.change == Change::Unsaved || !round.saved.as_ref().is_some_and(is_stale) {
                self.progress.replace_attempt(level, round.saved.as_ref(), Some(&attempt));
                let (world, time) = (attempt.worlds.entered().clone(), attempt.played);
                (round.saved, round.change) = (Some(attempt), Change::Saved);
                self.set_place(Some(Place { level, messages: 0 }), world, Some(time));
            }
        }
        for name in self.journey.solved_sections().iter().filter(|_| self.opened.game.dialect.solves_sections) {
            self.progress.solve_section(name, context.date());
        }
        self.progress.write(context.date());
        self.update_journey();
        out.0.extend(self.progress.warnings.drain(..).map(Request::Warning));
        self.save_at = self.progress.is_unwritten().then_some(context.now + BEFORE_SAVING);
    }

    /// Follows what another copy has done meanwhile: if it has played on from this very position, play goes on there.
    pub(super) fn catch_up(&mut self, context: &Context, out: &mut Requests) {
        let could_continue = self.progress.place().is_some();
        self.progress.refresh();
        self.update_journey();
        match &self.screen {
            Screen::Title(_) if self.progress.place().is_some() != could_continue => {
                self.show(title(&self.progress), out);
            }
            Screen::Level(round)
                if round.change != Change::Unsaved && round.victory.is_none() && !self.is_waiting() =>
            {
                let level = round.level();
                let is_stale = match &round.saved {
                    Some(saved) => !self.progress.attempts(level).contains(&saved),
                    None => true,
                };
                let newer = self.progress.open_attempts(level).next().filter(|newer| newer.played > round.played);
                if let Some(attempt) = newer.filter(|_| is_stale).cloned() {
                    self.resume(level, attempt, context, out);
                }
            }
            _ => {}
        }
    }

    pub(super) fn show(&mut self, screen: Screen, out: &mut Requests) {
        (self.screen, self.wait) = (screen, None);
        out.0.extend([Request::ReleaseKeys, Request::Redraw]);
    }

    pub(super) fn show_title(&mut self, cue: Cue, context: &Context, out: &mut Requests) {
        self.save(context, out);
        self.way.forget_trail();
        out.cue(self.game(), cue);
        self.show(title(&self.progress), out);
    }

    /// Takes the level up where it was left, if it was left unfinished.
    pub(super) fn enter_level(&mut self, level: usize, context: &Context, out: &mut Requests) {
        self.save(context, out);
        self.progress.refresh();
        self.update_journey();
        let seed = context.chosen_seed().filter(|_| self.game().facts().is_random);
        let fits = |it: &&Attempt| {
            seed.as_ref().is_none_or(|seed| *seed == it.seed) && *it.worlds.entered() == self.journey.world
        };
        let latest = self.progress.open_attempts(level).find(fits).cloned();
        match latest {
            Some(attempt) => self.resume(level, attempt, context, out),
            None => self.start_level(level, None, context, out),
        }
    }

    pub(super) fn beginning(&self, level: usize, seed: Option<String>, context: &Context) -> Beginning {
        let seed = seed.or_else(|| context.chosen_seed()).unwrap_or_else(|| context.clock_seed());
        let is_revisit = self.way.entered.contains(&level) && self.game().levels[level].inputs.is_some();
        Beginning {
            game: self.game().clone(),
            level,
            seed,
            from: None,
            is_revisit,
            worlds: Visit::new(&self.journey.world),
        }
    }

    pub(super) fn start_level(&mut self, level: usize, seed: Option<String>, context: &Context, out: &mut Requests) {
        self.begin(Session::new(self.beginning(level, seed, context)), None, context, out);
    }

    fn resume(&mut self, level: usize, attempt: Attempt, context: &Context, out: &mut Requests) {
        let beginning = self.beginning(level, None, context);
        self.resuming = Some(Box::new(Resuming::new(attempt, beginning, None, context)));
        self.finish_resuming(context, out);
    }

    /// Returns whether the round has only a part of its history. If so, it rebuilds the rest, and `then` follows.
    pub(crate) fn rebuild_history(&mut self, then: Action, context: &Context, out: &mut Requests) -> bool {
        let Some(round) = self.round().filter(|round| round.session.is_partial) else { return false };
        let (attempt, beginning) = (round.attempt(String::new()), round.session.beginning.clone());
        self.resuming = Some(Box::new(Resuming::new(attempt, beginning, Some(then), context)));
        self.finish_resuming(context, out);
        true
    }

    fn finish_resuming(&mut self, context: &Context, out: &mut Requests) {
        let Some(resuming) = self.resuming.take_if(|resuming| resuming.is_done) else { return };
        if let (Some(then), Some(round)) = (resuming.then, self.round_mut()) {
            if !resuming.fits() {
                return out.notify("The earlier history no longer fits the game.");
            }
            round.session = resuming.playback.session;
            return match then {
                Action::Do(command) => self.command(command, false, context, out),
                Action::StartOver(way) => self.start_over(way, context, out),
                _ => {}
            };
        }
        let level = resuming.playback.session.beginning.level;
        let rules = self.progress.rules(level);
        // An edit may have been taken back, and an earlier attempt fit again.
        let own = self
            .progress
            .open_attempts(level)
            .find(|it| it.rules == rules && it.worlds.entered() == resuming.attempt.worlds.entered())
            .cloned();
        if let Some(own) = own.filter(|_| !resuming.fits() && resuming.attempt.rules != rules) {
            return self.resume(level, own, context, out);
        }
        let costs = resuming.attempt.clone();
        let (session, carried_on) = resuming.finish(out);
        if carried_on.is_some() {
            out.cue(self.game(), Cue::StartLevel);
        }
        let keeps_costs = carried_on.is_some() || session.beginning.from.is_some();
        self.begin(session, Some(&costs).filter(|_| keeps_costs), context, out);
        self.round_mut().into_iter().for_each(|round| round.saved.clone_from(&carried_on));
    }

    /// The attempts at the level in play that are not the one on show, the latest first.
    pub(crate) fn other_attempts(&self) -> Vec<&Attempt> {
        let Some(round) = self.round().filter(|_| self.game().extras.timeline) else { return Vec::new() };
        let is_other = |it: &&Attempt| Some(*it) != round.saved.as_ref() && !it.moves.0.is_empty();
        self.progress.attempts(round.level()).into_iter().filter(is_other).collect()
    }

    /// Goes to the next older attempt, and from the oldest to the latest.
    pub(super) fn switch_attempt(&mut self, context: &Context, out: &mut Requests) {
        self.save(context, out);
        let (Some(round), others) = (self.round(), self.other_attempts()) else { return };
        let place = others.iter().position(|other| other.played < round.played).unwrap_or(0);
        if let Some(&attempt) = others.get(place) {
            out.notify(format!(
                "One of your {} attempts at this level",
                others.len() + usize::from(round.saved.is_some())
            ));
            self.resume(round.level(), attempt.clone(), context, out);
        }
    }

    /// `costs` are the time, undos and hints that the session has taken so far.
    fn begin(&mut self, session: Session, costs: Option<&Attempt>, context: &Context, out: &mut Requests) {
        self.save(context, out);
        self.put_on_show(session, costs, context, out);
    }

    pub(super) fn put_on_show(
        &mut self,
        session: Session,
        costs: Option<&Attempt>,
        context: &Context,
        out: &mut Requests,
    ) {
        let (game, level) = (self.game().clone(), session.beginning.level);
        self.way.entered.insert(level);
        self.journey.world = session.beginning.worlds.entered().clone();
        let mut par = Par::new(&session, self.progress.par(level, &self.journey.world));
        if !context.is_spoken() {
            par.allow(Par::AT_START);
            // In a world, or where play goes by sections, a name may be only for links to find it by.
            if game.levels[level].name.is_some()
                && !game.dialect.solves_sections
                && !game.facts().is_world
                && !game.extras.is_plain()
            {
                out.notify(wording::level_title(&game, level));
            }
        }
        let mut round = Round::new(session, self.opened.location.clone(), costs, par, context, out);
        round.played = costs.map_or_else(|| self.progress.stamp(context.date()), |attempt| attempt.played);
        self.show(Screen::Level(Box::new(round)), out);
        self.rounds += 1;
        self.journey.enter(level);
        self.progress.improve(level, Record { reached: true, ..Record::default() });
    }

    /// Takes the place of another version of the game: on its level, with its moves so far short of any that would win.
    pub(super) fn take_over(&mut self, old: &Self, context: &Context, out: &mut Requests) {
        let game = self.game().clone();
        match &old.screen {
            Screen::Level(round) if !game.levels.is_empty() => {
                let successor = successors(old.progress.keys(), self.progress.keys())[round.level()];
                let level = successor.unwrap_or(round.level().min(game.levels.len() - 1));
                let beginning = Beginning { game, level, ..round.session.beginning.clone() };
                let session = Playback::short_of_winning(&beginning, round.session.log.clone());
                let is_whole = session.log == round.session.log;
                self.begin(session, Some(&round.attempt(String::new())), context, out);
                self.round_mut().into_iter().for_each(|new| new.saved = round.saved.clone().filter(|_| is_whole));
            }
            Screen::Message => {
                self.journey.world = old.journey.world.clone();
                old.journey.place().into_iter().for_each(|(level, messages)| self.journey.go_to_place(level, messages));
                if let Stop::Message(_) = self.journey.here() {
                    self.screen = Screen::Message;
                }
            }
            _ => {}
        }
    }

    pub(crate) fn ways_to_start_over(&self) -> Vec<StartOver> {
        let Some(round) = self.round() else { return Vec::new() };
        let may_be_trapped = round.session.is_over() || round.session.beginning.from.is_some();
        let is_allowed = !self.settings().norestart || may_be_trapped;
        let may_rewind = round.may_go_back(round.session.tree.depth() as u32)
            && round.victory.is_none()
            && self.game().extras.timeline;
        let ways = [
            (StartOver::KeepingHistory, !self.settings().norestart && may_rewind),
            (StartOver::Clean, is_allowed),
            (StartOver::NewSeed, is_allowed && self.game().facts().is_random),
        ];
        ways.into_iter().filter_map(|(way, is_open)| is_open.then_some(way)).collect()
    }

    pub(super) fn start_over(&mut self, way: StartOver, context: &Context, out: &mut Requests) {
        if way == StartOver::KeepingHistory && self.rebuild_history(Action::StartOver(way), context, out) {
            return;
        }
        let Some(round) = self.round_mut() else { return };
        let (level, has_won) = (round.level(), round.victory.is_some());
        let seed = match way {
            StartOver::KeepingHistory => return history::rewind(round, context, out),
            StartOver::Clean => round.session.beginning.seed.clone(),
            StartOver::NewSeed => context.clock_seed(),
        };
        self.journey.world = round.session.beginning.worlds.entered().clone();
        self.start_level(level, Some(seed), context, out);
        // Or `continue` would lead back to the attempt that has just been given up.
        self.round_mut().into_iter().for_each(|round| round.has_input = !has_won);
    }

    /// Acts on what the round has come to: a win, a checkpoint, or a move that is not saved.
    pub(crate) fn follow_round(&mut self, context: &Context, out: &mut Requests) {
        self.journey.ignores_locks = context.unlocks_all();
        if let Screen::Level(round) = &mut self.screen {
            if context.settings.ghost && round.ghost.is_none() {
                round.ghost = Some(ghost(&self.progress, round));
            }
            if std::mem::take(&mut round.has_input) {
                (round.played, round.change) = (self.progress.stamp(context.date()), Change::Unsaved);
                let is_urgent = context.is_spoken() && round.session.log.len() < LONGEST_SAVED_AT_ONCE;
                let due = context.now + if is_urgent { Duration::ZERO } else { BEFORE_SAVING };
                self.save_at = Some(self.save_at.map_or(due, |earlier| earlier.min(due)));
            }
        }
        self.follow_exits(context, out);
        if let (Screen::Level(round), None) = (&mut self.screen, &self.resuming) {
            if self.journey.follow(&round.session.engine) == Outcome::Won && round.victory.is_none() {
                let time = self.progress.stamp(context.date());
                victory::record_win(round, &mut self.progress, time);
                self.journey.world = round.session.world_left();
                round.par.allow(if context.is_spoken() { Par::AT_START } else { Par::AT_WIN });
                self.move_place(Some(time));
                (self.wait, self.save_at) = (Some((context.now + AFTER_WIN, Then::Victory)), Some(context.now));
            } else if std::mem::take(&mut round.has_checkpoint) {
                self.save_at = Some(context.now);
            }
        }
        if self.save_at.is_some_and(|due| due <= context.now) {
            self.save(context, out);
        }
    }

    pub(crate) fn end_wait(&mut self, context: &Context, out: &mut Requests) {
        let Some((_, then)) = self.wait.take() else { return };
        out.0.extend([Request::ReleaseKeys, Request::Redraw]);
        match (then, self.round_mut()) {
            (Then::PassMessage, _) => {
                self.pass_entry();
                self.go_on(context, out);
            }
            (Then::CloseMessage, Some(round)) => round.close_message(context, out),
            (Then::Victory, Some(round)) if context.settings.victory_panel && round.session.game().extras.stars => {
                round.victory.iter_mut().for_each(|victory| victory.is_shown = true);
            }
            _ => self.go_on(context, out),
        }
    }

    pub(crate) fn is_thinking(&self) -> bool {
        self.resuming.is_some()
            || self.round().is_some_and(|round| round.coach.is_thinking() || round.par.is_thinking())
    }

    /// How soon `think` is due again. A search on its own thread need only be looked at now and then.
    pub(super) fn thinking_pause(&self, context: &Context) -> Duration {
        if context.has_threads && self.resuming.is_none() { crate::solve::Errand::POLL } else { Duration::ZERO }
    }

    pub(super) fn think(&mut self, clock: Clock<'_>, context: &Context, out: &mut Requests) {
        if let Some(resuming) = &mut self.resuming {
            resuming.work(clock, out);
            return self.finish_resuming(context, out);
        }
        let Screen::Level(round) = &mut self.screen else { return };
        if round.coach.is_thinking() {
            round.think(clock, context, out);
        } else if round.par.is_thinking() {
            let par = round.par.think(&round.session, context.has_threads, clock);
            out.redraw_if(!round.par.is_thinking());
            if let Some(par) = par {
                victory::record_par(round, par, &mut self.progress);
                self.save_at = self.save_at.or(round.victory.is_some().then_some(context.now));
            }
        }
    }

    pub(super) fn command(&mut self, command: Command, is_repeat: bool, context: &Context, out: &mut Requests) {
        if self.is_waiting() {
            let is_given_up = self.resuming.take_if(|_| command == Command::Menu).is_some();
            // The journey has gone on, so only a level still in play is anywhere to stay.
            if is_given_up && (self.round().is_some_and(|round| round.session.has_left()) || self.way.trail.has_link())
            {
                self.show_title(Cue::TitleScreen, context, out);
            }
            return;
        }
        let in_play = self.round().filter(|round| round.victory.is_none() && round.session.message.is_none());
        let needs_history = in_play.is_some_and(|round| history::is_needed_whole(round, command));
        if needs_history && self.rebuild_history(Action::Do(command), context, out) {
            return;
        }
        if let (Command::Hint, Screen::Level(round)) = (command, &mut self.screen)
            && !round.coach.has_known_wins()
        {
            let best = self
                .progress
                .best_replay(round.level())
                .and_then(|it| Playback::of_replay(&self.opened.game, &it).ok());
            round.coach.learn_wins(&round.session, best.map(|best| winning_line(&best).inputs()));
        }
        let is_chosen = command == Command::Action && !is_repeat;
        let (items, has_message) = (self.title_items(), self.message().is_some());
        match &mut self.screen {
            _ if command == Command::Help => out.push(Request::Open(Page::Help)),
            Screen::Level(round) if round.timeline.is_some() => history::timeline_command(round, command, context, out),
            Screen::Level(round) if command == Command::Menu && round.coach.shown.is_some() => round.coach.dismiss(),
            Screen::Level(round) if command == Command::Hint && round.coach.offer() == Some(Offer::CleanStart) => {
                self.start_over(StartOver::Clean, context, out);
            }
            _ if command == Command::Menu => out.push(Request::Open(Page::Menu)),
            _ if command == Command::Levels => out.push(Request::Open(Page::Levels)),
            &mut Screen::Title(at) if is_chosen => self.choose(items[at.min(items.len() - 1)], context, out),
            Screen::Title(selected) if command == Command::Up => *selected = selected.saturating_sub(1),
            Screen::Title(selected) if command == Command::Down => *selected = (*selected + 1).min(items.len() - 1),
            screen if has_message && is_chosen => {
                let then = if let Screen::Message = screen { Then::PassMessage } else { Then::CloseMessage };
                self.wait = Some((context.now + AFTER_MESSAGE, then));
                out.cue(self.game(), Cue::CloseMessage);
            }
            Screen::Level(round) if round.victory.is_some() => match command {
                Command::Action if is_chosen => self.go_on(context, out),
                Command::Restart if !is_repeat => self.start_over(StartOver::Clean, context, out),
                _ => {}
            },
            Screen::Level(round) if !has_message => match command.input(round.session.game()) {
                Some(input) => round.press(input, is_repeat, context, out),
                None if command == Command::Restart && is_repeat => {}
                None => history::command(round, command, context, out),
            },
            _ => {}
        }
    }
}

/// With `continue` selected if there is progress, and otherwise `start game`.
fn title(progress: &Progress) -> Screen {
    Screen::Title(usize::from(progress.place().is_some()))
}

/// The best run of a random level is of use only with the same seed.
fn ghost(progress: &Progress, round: &Round) -> Ghost {
    let Beginning { game, level, seed, .. } = &round.session.beginning;
    let replay = progress.best_replay(*level).filter(|replay| replay.seed == *seed || !game.facts().is_random);
    replay.and_then(|replay| Playback::of_replay(game, &replay).ok()).as_ref().map(Ghost::new).unwrap_or_default()
}
