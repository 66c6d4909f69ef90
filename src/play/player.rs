//! The state machine: it takes each event to the screen that is on top, and runs the timers.

use std::time::Duration;

use super::chooser::Chooser;
use super::flow::Playing;
use super::held::Repetition;
use super::menu::Page;
use super::pointer::PointerState;
use super::round::Round;
use super::shell::Shell;
use super::speech::Narrator;
use super::view::Gallery;
use super::viewer::Viewer;
use super::{
    Clock, Command, Effect, Event, Key, Machine, Modifiers, Opened, Scene, Setup, Start, Storage, keys, nature,
    seconds, settings,
};
use crate::game::Cue;

pub(super) enum Stage {
    Chooser(Chooser),
    Game(Box<Playing>),
    Replay(Box<Viewer>),
}

impl Default for Stage {
    fn default() -> Self {
        Self::Chooser(Chooser { listings: Vec::new(), selected: 0 })
    }
}

pub(crate) struct Player {
    pub(super) shell: Shell,
    pub(super) stage: Stage,
    /// The built-in games, if the player began by choosing one.
    pub(super) games: Vec<(Opened, String)>,
    pub(super) pointer: PointerState,
    pub(super) narrator: Narrator,
    /// Whether a debugger holds the level still.
    pub(super) is_paused: bool,
    /// A wrapping layer's keys, and what they do.
    pub(super) more_keys: Vec<(&'static str, &'static str)>,
}

impl Player {
    /// The clock starts at zero now. There may be effects to take at once, but nothing is narrated before the first
    /// `advance`, so that a wrapping layer can begin the level again without its being told twice.
    pub(crate) fn new(setup: Setup, storage: Box<dyn Storage>) -> Self {
        let mut player = Self {
            shell: Shell::new(&setup, storage),
            stage: Stage::default(),
            games: Vec::new(),
            pointer: PointerState::default(),
            narrator: Narrator::default(),
            is_paused: false,
            more_keys: Vec::new(),
        };
        match setup.start {
            Start::Chooser(games) => {
                player.games = games;
                player.show_chooser();
            }
            Start::Title(opened) => player.open(opened),
            Start::Level(opened, level) => {
                player.stage = Stage::Game(Box::new(Playing::new(opened, &mut player.shell)));
                player.start_level(level);
            }
            Start::Replay(opened, replay) => match Viewer::new(&opened, &replay, &player.shell) {
                Ok(viewer) => {
                    player.shell.name_window(&format!("{} (replay)", nature::title(&opened.game)));
                    player.stage = Stage::Replay(Box::new(viewer));
                }
                Err(cause) => player.shell.effects.extend([Effect::Warn(cause), Effect::Quit]),
            },
        }
        player
    }

    pub(super) fn playing(&self) -> Option<&Playing> {
        if let Stage::Game(playing) = &self.stage { Some(playing) } else { None }
    }

    pub(super) fn round(&self) -> Option<&Round> {
        self.playing()?.round()
    }

    fn open(&mut self, opened: Opened) {
        self.save();
        self.shell.cue(&opened.game, Cue::TitleScreen);
        self.shell.panels.clear();
        self.shell.held.clear();
        self.stage = Stage::Game(Box::new(Playing::new(opened, &mut self.shell)));
    }

    pub(super) fn show_chooser(&mut self) {
        self.save();
        self.shell.name_window("pzl");
        self.stage = Stage::Chooser(Chooser::new(&self.games, &*self.shell.storage));
    }

    pub(super) fn watch_best(&mut self) {
        let Some(playing) = self.playing() else { return };
        let replay = playing.progress.best_replay(&*self.shell.storage, playing.present_level());
        let replay = replay.ok_or_else(|| "There is no recording of your best run.".to_owned());
        match replay.and_then(|replay| Viewer::new(&playing.opened, &replay, &self.shell)) {
            Ok(mut viewer) => {
                self.save();
                if let Stage::Game(playing) = std::mem::take(&mut self.stage) {
                    viewer.behind = Some(playing);
                }
                self.stage = Stage::Replay(Box::new(viewer));
            }
            Err(cause) => self.shell.notify(cause),
        }
    }

    pub(super) fn save(&mut self) {
        if let Stage::Game(playing) = &mut self.stage {
            playing.save(&mut self.shell);
        }
    }

    /// Whether the stage's own timers run.
    fn is_live(&self) -> bool {
        self.shell.panels.is_empty() && !self.is_paused
    }

    fn set_time(&mut self, now: Duration) {
        let passed = now.saturating_sub(self.shell.now);
        self.shell.now += passed;
        if self.is_live()
            && let Stage::Game(playing) = &mut self.stage
            && let Some(round) = playing.round_mut()
        {
            round.pass(passed, &mut self.shell);
        }
    }

    /// Follows up whatever an event or a timer has led to.
    fn conclude(&mut self) {
        if let Stage::Game(playing) = &mut self.stage {
            playing.follow_round(&mut self.shell);
        }
        if self.shell.is_spoken() {
            self.narrate();
        }
    }

    /// The round, if keys go to its board.
    pub(super) fn round_in_play(&self) -> Option<&Round> {
        let is_bare =
            |round: &&Round| round.timeline.is_none() && round.victory.is_none() && round.session.message.is_none();
        self.round().filter(|round| self.shell.panels.is_empty() && is_bare(round))
    }

    fn repetition(&self) -> Repetition {
        self.round_in_play().map_or(Repetition::List, |round| {
            let prelude = &round.session.game().prelude;
            Repetition::Game { interval: seconds(prelude.key_repeat_interval), throttled: prelude.throttle_movement }
        })
    }

    fn key_down(&mut self, key: Key, modifiers: Modifiers, is_repeat: bool) {
        self.shell.pad_in_use = matches!(key, Key::Pad(_));
        let has_fallback = modifiers == Modifiers::default() && (key == Key::Escape || self.round_in_play().is_none());
        let fallback = keys::fallback(key).filter(|_| has_fallback);
        let Some(command) = self.shell.bindings.command(key, modifiers).or(fallback) else { return };
        let is_held = command.input().is_some() || matches!(command, Command::Undo | Command::Redo | Command::Restart);
        if is_held {
            self.shell.held.add(key, command, self.shell.now);
        }
        if !is_repeat {
            self.shell.held.action_armed |= command == Command::Action;
            self.command(command, false);
        } else if is_held || matches!(command, Command::Louder | Command::Quieter) {
            self.command(command, true);
        }
    }

    pub(super) fn command(&mut self, command: Command, is_repeat: bool) {
        let never_repeats = matches!(command, Command::Action | Command::Restart) && self.round_in_play().is_none();
        let leaves_panel = !self.shell.panels.is_empty() && !command.is_direction();
        if self.global_command(command) || is_repeat && (never_repeats || leaves_panel) {
            return;
        }
        self.shell.redraw = true;
        if let Some(&panel) = self.shell.panels.last() {
            return self.panel_command(panel, command);
        }
        match &mut self.stage {
            Stage::Game(playing) if playing.wait.is_some() => {}
            _ if command == Command::Help => self.shell.open(Page::Help, 0),
            Stage::Game(playing) => playing.command(command, is_repeat, &mut self.shell),
            Stage::Replay(viewer) if command == Command::Menu && viewer.behind.is_some() => {
                self.stage = viewer.behind.take().map(Stage::Game).unwrap_or_default();
            }
            _ if command == Command::Menu => self.shell.open(Page::Menu, 0),
            Stage::Replay(viewer) => viewer.command(command, &mut self.shell),
            Stage::Chooser(_) => self.chooser_command(command),
        }
    }

    fn chooser_command(&mut self, command: Command) {
        let Stage::Chooser(chooser) = &self.stage else { return };
        match (command, chooser.listings.get(chooser.selected)) {
            (Command::Action, Some(listing)) => match listing.opened.clone() {
                Some(opened) => self.open(opened),
                None => self.shell.effects.push(Effect::Open(listing.location.clone())),
            },
            _ => self.select(Gallery::of_games(chooser, &self.blank_ui()).step(chooser.selected, command)),
        }
    }

    /// Returns whether the command is one that works on every screen.
    fn global_command(&mut self, command: Command) -> bool {
        let shell = &mut self.shell;
        match command {
            Command::Mute => {
                shell.change_settings(|settings| settings.muted ^= true);
                shell.notify(if shell.settings.muted { "Sound off" } else { "Sound on" });
            }
            Command::Quieter | Command::Louder => {
                shell.change_settings(|settings| {
                    settings::turn_volume(settings, command == Command::Louder);
                    settings.muted = false;
                });
                shell.notify(format!("Volume {}%", shell.settings.volume));
            }
            Command::Fullscreen if shell.has_window() => shell.change_settings(|settings| settings.fullscreen ^= true),
            Command::StatusBar => shell.change_settings(|settings| settings.status_bar ^= true),
            Command::Ghost => {
                shell.change_settings(|settings| settings.ghost ^= true);
                let has_ghost =
                    if let Stage::Game(playing) = &mut self.stage { playing.summon_ghost(shell) } else { false };
                shell.notify(match (shell.settings.ghost, has_ghost) {
                    (false, _) => "Ghost off",
                    (true, true) => "Ghost on",
                    (true, false) => "Ghost on, in levels that you have won before",
                });
            }
            Command::Screenshot => shell.effects.push(Effect::Screenshot),
            Command::Quit if shell.can_quit => self.quit(),
            _ => return false,
        }
        self.shell.redraw = true;
        true
    }

    pub(super) fn quit(&mut self) {
        self.save();
        self.shell.effects.push(Effect::Quit);
    }
}

impl Machine for Player {
    fn handle(&mut self, event: Event, now: Duration) {
        self.set_time(now);
        match event {
            Event::Press(key, modifiers) => self.key_down(key, modifiers, false),
            Event::Repeat(key, _) if self.shell.held.contains(key) => {}
            Event::Repeat(key, modifiers) => self.key_down(key, modifiers, true),
            Event::Release(key) => self.shell.held.release(key),
            Event::Tap(key, modifiers) => {
                self.key_down(key, modifiers, false);
                self.shell.held.release(key);
            }
            Event::Command(command) => self.command(command, false),
            Event::Pointer(pointer, x, y) => self.point(pointer, x, y),
            Event::Wheel(notches) => self.scroll(notches),
            Event::Focus(true) => {}
            Event::Focus(false) => self.shell.held.clear(),
            Event::Resize(surface) => (self.shell.surface, self.shell.redraw) = (surface, true),
            Event::Line(line) => self.hear(&line),
            Event::Notice(text) | Event::Opened(Err(text)) => self.shell.notify(text),
            Event::Opened(Ok(opened)) => {
                self.open(opened);
                self.shell.redraw = true;
            }
            Event::Quit => return self.quit(),
            Event::Suspend => self.save(),
        }
        self.conclude();
    }

    fn advance(&mut self, clock: Clock<'_>) {
        self.set_time(clock());
        self.shell.expire_notice();
        self.expire_pointer();
        if let Some(command) = self.shell.held.repeat(self.repetition(), self.shell.now) {
            self.command(command, true);
        }
        let is_live = self.is_live() && !self.shell.is_spoken();
        match &mut self.stage {
            Stage::Game(playing) => {
                if is_live && playing.wait.is_some_and(|(end, _)| end <= self.shell.now) {
                    playing.end_wait(&mut self.shell);
                } else if let Some(round) = playing.round_mut().filter(|_| is_live) {
                    round.advance(&mut self.shell);
                }
                playing.think(clock, &mut self.shell);
            }
            Stage::Replay(viewer) if is_live => viewer.advance(&mut self.shell),
            _ => {}
        }
        self.conclude();
    }

    fn wake_at(&self) -> Option<Duration> {
        let now = self.shell.now;
        if self.playing().is_some_and(Playing::is_thinking) {
            return Some(now);
        }
        let stage = match &self.stage {
            _ if !self.is_live() || self.shell.is_spoken() => [None, None],
            Stage::Game(playing) => {
                let round = playing.round().and_then(|round| round.next_due(&self.shell));
                [playing.wait.map(|(end, _)| end), round.map(|wait| now + wait)]
            }
            Stage::Replay(viewer) => [viewer.wake_at(now), None],
            Stage::Chooser(_) => [None, None],
        };
        let save = self.playing().and_then(|playing| playing.save_at);
        let shell = [self.shell.notice_ends(), self.pointer.fades_at, self.shell.held.due(self.repetition()), save];
        stage.into_iter().chain(shell).flatten().min()
    }

    fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.shell.effects)
    }

    fn take_redraw(&mut self) -> bool {
        std::mem::take(&mut self.shell.redraw)
    }

    fn scene(&self) -> Scene {
        self.compose().scene
    }
}
