//! The stage, the panels over it, and which of them each action goes to.

use std::time::Duration;

use super::action::{Action, Page, Request, Requests};
use super::cards::Card;
use super::chooser::Chooser;
use super::context::{Context, Device};
use super::game::{Playing, Screen};
use super::menu::{self, Row};
use super::round::Round;
use super::viewer::Viewer;
use super::{history, settings};
use crate::game::Cue;
use crate::journey::Lock;
use crate::play::event::{Clock, Effect, Opened, Start};
use crate::play::keys::Command;
use crate::play::session::{Playback, misfit, winning_line};
use crate::play::wording;
use crate::stored::Replay;

pub(crate) enum Stage {
    Chooser(Chooser),
    Game(Box<Playing>),
    Replay(Box<Viewer>),
}

#[derive(Clone, Copy)]
pub(crate) struct Panel {
    pub(crate) page: Page,
    pub(crate) selected: usize,
}

pub(crate) struct Screens {
    pub(crate) stage: Stage,
    /// The last is on top.
    pub(crate) panels: Vec<Panel>,
    /// The game to go back to, while its best run is on the stage.
    pub(crate) behind: Option<Box<Playing>>,
    /// The built-in games, if the player began by choosing one.
    pub(crate) games: Vec<(Opened, String)>,
    /// Whether a debugger holds the level still.
    pub(crate) is_paused: bool,
}

impl Screens {
    pub(crate) fn new(start: Start, context: &Context, out: &mut Requests) -> Self {
        let stage = Stage::Chooser(Chooser::default());
        let mut screens = Self { stage, panels: Vec::new(), behind: None, games: Vec::new(), is_paused: false };
        match start {
            Start::Chooser(games) => {
                screens.games = games;
                screens.act(Action::Chooser, context, out);
            }
            Start::Title(opened) => screens.open(opened, context, out),
            Start::Level(opened, level) => {
                screens.stage = Stage::Game(Box::new(Playing::new(opened, context, out)));
                screens.start_level(level, context, out);
            }
            Start::Replay(opened, replay) => match Playback::of_replay(&opened.game, &replay) {
                Ok(playback) => {
                    out.effect(Effect::Title(format!("{} (replay)", wording::title(&opened.game))));
                    screens.stage = Stage::Replay(Box::new(Viewer::new(misfit(&playback, &replay), playback, context)));
                }
                Err(cause) => out.0.extend([Effect::Warn(cause), Effect::Quit].map(Request::Effect)),
            },
        }
        screens
    }

    pub(crate) fn playing(&self) -> Option<&Playing> {
        if let Stage::Game(playing) = &self.stage { Some(playing) } else { None }
    }

    pub(crate) fn playing_mut(&mut self) -> Option<&mut Playing> {
        if let Stage::Game(playing) = &mut self.stage { Some(playing) } else { None }
    }

    pub(crate) fn round(&self) -> Option<&Round> {
        self.playing()?.round()
    }

    pub(crate) fn round_mut(&mut self) -> Option<&mut Round> {
        self.playing_mut()?.round_mut()
    }

    /// The round, if keys go to its board.
    pub(crate) fn round_in_play(&self) -> Option<&Round> {
        let is_bare =
            |round: &&Round| round.timeline.is_none() && round.victory.is_none() && round.session.message.is_none();
        self.round().filter(|round| self.panels.is_empty() && self.is_ready() && is_bare(round))
    }

    fn is_ready(&self) -> bool {
        self.playing().is_none_or(|playing| !playing.is_waiting())
    }

    pub(crate) fn music(&self) -> Option<&std::sync::Arc<[u8]>> {
        self.playing().or(self.behind.as_deref())?.music()
    }

    pub(crate) fn rows(&self, page: Page, context: &Context) -> Vec<Row> {
        menu::rows(page, self.playing(), !self.games.is_empty(), context)
    }

    pub(crate) fn open(&mut self, opened: Opened, context: &Context, out: &mut Requests) {
        self.save(context, out);
        self.close_panels(out);
        let mut playing = Box::new(Playing::new(opened, context, out));
        playing.open(context, out);
        self.stage = Stage::Game(playing);
    }

    /// Swaps in a new version of the game. Nothing that is played in a draft is saved.
    pub(crate) fn reload(&mut self, opened: Opened, is_draft: bool, context: &Context, out: &mut Requests) {
        self.stop_watching();
        self.save(context, out);
        self.close_panels(out);
        let mut playing = Box::new(Playing::new(opened, context, out));
        playing.progress.is_discarded = is_draft;
        self.playing().into_iter().for_each(|old| playing.take_over(old, context, out));
        self.stage = Stage::Game(playing);
    }

    pub(crate) fn stop_watching(&mut self) {
        if let Some(playing) = self.behind.take() {
            self.stage = Stage::Game(playing);
        }
    }

    /// Starts a level afresh, whether or not it is unlocked.
    pub(crate) fn start_level(&mut self, level: usize, context: &Context, out: &mut Requests) {
        if let Some(playing) = self.playing_mut().filter(|playing| level < playing.game().levels.len()) {
            playing.save(context, out);
            playing.forget_trail();
            playing.way.entered.remove(&level);
            playing.journey.world = playing.progress.entered(level).with_given(playing.game());
            playing.start_level(level, None, context, out);
            self.panels.clear();
        }
    }

    pub(crate) fn save(&mut self, context: &Context, out: &mut Requests) {
        match (&mut self.stage, &mut self.behind) {
            (Stage::Game(playing), _) | (_, Some(playing)) => playing.save(context, out),
            _ => {}
        }
    }

    pub(crate) fn catch_up(&mut self, context: &Context, out: &mut Requests) {
        self.playing_mut().into_iter().for_each(|playing| playing.catch_up(context, out));
    }

    /// Adds a file of progress to the game's own.
    pub(crate) fn restore(&mut self, file: &[u8], context: &Context, out: &mut Requests) {
        let Some(playing) = self.playing_mut() else { return };
        let result = playing.progress.restore(file);
        if result.is_ok() {
            playing.show_title(Cue::TitleScreen, context, out);
        }
        out.push(Request::Announcement(result.err().unwrap_or_else(|| "Your progress is loaded.".to_owned())));
    }

    /// Whether the stage's own timers run.
    fn is_live(&self) -> bool {
        self.panels.is_empty() && !self.is_paused && !self.playing().is_some_and(Playing::is_resuming)
    }

    /// Lets time go by.
    pub(crate) fn pass(&mut self, time: Duration, context: &Context, out: &mut Requests) {
        if self.is_live() {
            self.round_mut().into_iter().for_each(|round| round.pass(time, context, out));
        }
    }

    /// Runs the timers that are due, and then any search.
    pub(crate) fn advance(&mut self, clock: Clock<'_>, context: &Context, out: &mut Requests) {
        let is_live = self.is_live() && !context.is_spoken();
        match &mut self.stage {
            Stage::Game(playing) => {
                if is_live && playing.wait.is_some_and(|(end, _)| end <= context.now) {
                    playing.end_wait(context, out);
                } else if let Some(round) = playing.round_mut().filter(|_| is_live) {
                    round.advance(context, out);
                }
                playing.think(clock, context, out);
            }
            Stage::Replay(viewer) if is_live => viewer.advance(context, out),
            _ => {}
        }
    }

    pub(crate) fn wake_at(&self, context: &Context) -> Option<Duration> {
        let thinking = match &self.stage {
            Stage::Game(playing) if playing.is_thinking() => Some(context.now + playing.thinking_pause(context)),
            _ => None,
        };
        let timers = match &self.stage {
            // A level may leave as it opens, before any event has come.
            Stage::Game(playing)
                if playing.round().is_some_and(|round| round.session.exit.is_some()) && !playing.is_waiting() =>
            {
                return Some(context.now);
            }
            _ if !self.is_live() || context.is_spoken() => [None, None],
            Stage::Game(playing) => {
                let round = playing.round().and_then(|round| round.next_due(context));
                [playing.wait.map(|(end, _)| end), round.map(|wait| context.now + wait)]
            }
            Stage::Replay(viewer) => [viewer.wake_at(context.now), None],
            Stage::Chooser(_) => [None, None],
        };
        timers.into_iter().chain([thinking, self.playing().and_then(|playing| playing.save_at)]).flatten().min()
    }

    fn close_panels(&mut self, out: &mut Requests) {
        self.panels.clear();
        out.0.extend([Request::ReleaseKeys, Request::Redraw]);
    }

    pub(crate) fn act(&mut self, action: Action, context: &Context, out: &mut Requests) {
        out.redraw_if(!matches!(action, Action::Select(_) | Action::Click(..)));
        let needs = match action {
            Action::Do(command) | Action::Repeat(command) => Some(command),
            Action::Open(Page::Levels) | Action::Level(_) | Action::Section(_) => Some(Command::Levels),
            Action::WatchBest | Action::OtherAttempt => Some(Command::Timeline),
            _ => None,
        };
        if needs.zip(self.playing()).is_some_and(|(command, playing)| !playing.offers(command, context)) {
            if context.is_spoken() {
                out.say("This game does not offer that.");
            }
            return;
        }
        let is_in_play = self.round_in_play().is_some();
        match (action, &mut self.stage) {
            (Action::Do(command), _) => self.command(command, false, context, out),
            (Action::Repeat(command), _) => self.command(command, true, context, out),
            (Action::Select(item), _) => self.select(item, out),
            (Action::Open(page), _) => self.open_panel(page, context, out),
            (Action::Close, _) => {
                self.panels.pop();
                out.push(Request::ReleaseKeys);
            }
            (Action::Adjust(setting), _) => out.push(settings::adjust(setting, None, context)),
            (Action::Tool(tool), _) => out.push(Request::Tool(tool)),
            (Action::Chooser, _) => {
                self.save(context, out);
                out.effect(Effect::Title("pzl".into()));
                self.stage = Stage::Chooser(Chooser::new(&self.games, context));
            }
            (Action::Scrub { moves, .. }, Stage::Replay(viewer)) => viewer.seek(moves),
            (_, Stage::Chooser(_) | Stage::Replay(_)) => {}
            (Action::Scrub { branch, moves }, Stage::Game(playing)) => {
                playing.round_mut().into_iter().for_each(|round| history::scrub(round, branch, moves, context, out));
            }
            (Action::Click(..) | Action::BeginStroke | Action::CancelStroke, Stage::Game(playing)) => {
                playing.round_mut().filter(|_| is_in_play).into_iter().for_each(|it| it.point(action, context, out));
            }
            (Action::Choose(item), Stage::Game(playing)) => playing.choose(item, context, out),
            (Action::Level(level), _) => self.choose_card(Card::Level(level), context, out),
            (Action::Section(section), _) => self.choose_card(Card::Section(section), context, out),
            (Action::Leave, Stage::Game(playing)) => playing.leave_linked_level(context, out),
            (Action::StartOver(way), Stage::Game(playing)) => playing.start_over(way, context, out),
            (Action::OtherAttempt, Stage::Game(playing)) => playing.switch_attempt(context, out),
            (Action::Title, Stage::Game(playing)) => playing.show_title(Cue::TitleScreen, context, out),
            (Action::WatchBest, _) => self.watch_best(context, out),
            (Action::Download, Stage::Game(playing)) => {
                playing.save(context, out);
                let title = wording::title(playing.game()).replace(|c: char| !c.is_alphanumeric(), "-");
                let name = format!("{}-progress.json", title.chars().take(40).collect::<String>().to_lowercase());
                out.effect(Effect::SaveFile { name, bytes: playing.progress.backup() });
            }
            (Action::Load, _) => out.effect(Effect::PickFile),
        }
    }

    fn command(&mut self, command: Command, is_repeat: bool, context: &Context, out: &mut Requests) {
        let never_repeats = matches!(command, Command::Action | Command::Restart) && self.round_in_play().is_none();
        let leaves_panel = !self.panels.is_empty() && !command.is_direction();
        if settings::command(command, self.playing(), context, out) || is_repeat && (never_repeats || leaves_panel) {
            return;
        }
        match (&mut self.stage, self.panels.last()) {
            _ if command == Command::Screenshot => out.effect(Effect::Screenshot),
            _ if command == Command::Quit && context.can_quit => self.quit(context, out),
            (_, Some(&panel)) => self.panel_command(panel, command, context, out),
            (Stage::Game(playing), _) => playing.command(command, is_repeat, context, out),
            _ if command == Command::Help => self.open_panel(Page::Help, context, out),
            _ if command == Command::Menu => match self.behind.take() {
                Some(playing) => self.stage = Stage::Game(playing),
                None => self.open_panel(Page::Menu, context, out),
            },
            (Stage::Replay(viewer), _) => viewer.command(command, context),
            (Stage::Chooser(chooser), _) => match chooser.listings.get(chooser.selected) {
                Some(listing) if command == Command::Action => match listing.opened.clone() {
                    Some(opened) => self.open(opened, context, out),
                    None => out.effect(Effect::Open(listing.location.clone())),
                },
                _ => {}
            },
        }
    }

    pub(crate) fn quit(&mut self, context: &Context, out: &mut Requests) {
        self.save(context, out);
        out.effect(Effect::Quit);
    }

    fn open_panel(&mut self, page: Page, context: &Context, out: &mut Requests) {
        let selected = match (page, self.playing()) {
            (Page::Levels, Some(playing)) if !playing.game().levels.is_empty() => {
                let present = Card::Level(playing.present_level());
                playing.cards.iter().position(|&card| card == present).unwrap_or(0)
            }
            (Page::Levels, _) => return,
            _ => 0,
        };
        if page == Page::Settings {
            // So that there is a file in which to rebind keys.
            out.push(context.change_settings(|_| {}));
        }
        self.panels.push(Panel { page, selected });
        out.push(Request::ReleaseKeys);
    }

    /// Directions in a gallery depend on its layout, so they come as `Action::Select`.
    fn panel_command(
        &mut self,
        Panel { page, selected }: Panel,
        command: Command,
        context: &Context,
        out: &mut Requests,
    ) {
        let rows = self.rows(page, context);
        let is_back = command == Command::Undo && context.device == Device::Pad;
        let action = match (command, page, rows.get(selected).map(|row| row.action)) {
            (Command::Menu, ..) | (Command::Help, Page::Help, _) | (Command::Levels, Page::Levels, _) => Action::Close,
            _ if is_back => Action::Close,
            (Command::Help, ..) => Action::Open(Page::Help),
            (Command::Levels, ..) => Action::Open(Page::Levels),
            (Command::Action, Page::Levels, _) => {
                let card = self.playing().and_then(|playing| playing.cards.get(selected).copied());
                return card.into_iter().for_each(|card| self.choose_card(card, context, out));
            }
            (Command::Up, _, Some(_)) => Action::Select(selected.checked_sub(1).unwrap_or(rows.len() - 1)),
            (Command::Down, _, Some(_)) => Action::Select((selected + 1) % rows.len()),
            (Command::Left | Command::Right, _, Some(Action::Adjust(setting))) if context.device != Device::Touch => {
                return out.push(settings::adjust(setting, Some(command == Command::Right), context));
            }
            (Command::Action, _, Some(action)) => action,
            // These are on a page's toolbar too, which stays within reach.
            (Command::Undo | Command::Redo | Command::Restart | Command::Hint | Command::Timeline, ..) => {
                if self.round().is_some_and(|round| round.victory.is_none()) {
                    Action::Do(command)
                } else {
                    Action::Close
                }
            }
            _ => return,
        };
        if !matches!(action, Action::Close | Action::Open(_) | Action::Adjust(_) | Action::Select(_)) {
            self.close_panels(out);
        }
        self.act(action, context, out);
    }

    fn select(&mut self, item: usize, out: &mut Requests) {
        let selected = match (self.panels.last_mut(), &mut self.stage) {
            (Some(panel), _) => &mut panel.selected,
            (_, Stage::Chooser(chooser)) => &mut chooser.selected,
            (_, Stage::Game(playing)) => match &mut playing.screen {
                Screen::Title(selected) if playing.wait.is_none() => selected,
                _ => return,
            },
            _ => return,
        };
        out.redraw_if(std::mem::replace(selected, item) != item);
    }

    fn choose_card(&mut self, card: Card, context: &Context, out: &mut Requests) {
        let Some(playing) = self.playing_mut() else { return };
        match (card, card.lock(&playing.journey)) {
            (Card::Level(level), _) if let Some(why) = playing.game().levels[level].left_out() => {
                out.notify(format!("It cannot be played: {why}."))
            }
            (Card::Level(level), Some(Lock::Order)) => out.notify(format!("Solve level {level} to open this one.")),
            (_, Some(Lock::Stars(stars))) => {
                out.notify(format!("This section opens at {}.", wording::count(stars, "star")))
            }
            (_, Some(Lock::Section)) => out.notify("Solve more sections to open this one."),
            (_, Some(_)) => out.notify("This level opens once you have come to it."),
            (_, None) => {
                if !playing.round().is_some_and(|round| Card::Level(round.level()) == card && round.victory.is_none()) {
                    playing.enter(card, context, out);
                }
                self.close_panels(out);
            }
        }
    }

    fn watch_best(&mut self, context: &Context, out: &mut Requests) {
        self.save(context, out);
        let Some(playing) = self.playing() else { return };
        let Some(replay) = playing.progress.best_replay(playing.present_level()) else {
            return out.notify("There is no recording of your best run.");
        };
        self.watch(&replay, context, out);
    }

    /// Puts the game behind a replay of one of its levels.
    pub(crate) fn watch(&mut self, replay: &Replay, context: &Context, out: &mut Requests) {
        let Some(playing) = self.playing() else { return };
        match Playback::of_replay(playing.game(), replay) {
            Ok(playback) => {
                let misfit = misfit(&playback, replay);
                let shown = if misfit.is_none() { winning_line(&playback) } else { playback };
                // Moves that were never recorded as a win are a solution, which may end at an exit.
                let misfit = misfit.filter(|it| !(it.leads_out && replay.checks.is_empty()));
                let viewer = Stage::Replay(Box::new(Viewer::new(misfit, shown, context)));
                if let Stage::Game(playing) = std::mem::replace(&mut self.stage, viewer) {
                    self.behind = Some(playing);
                }
            }
            Err(cause) => out.notify(cause),
        }
    }
}
