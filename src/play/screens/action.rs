//! What goes into a screen, and what comes out.

use crate::game::{Cue, Game, Mouse, OwnKey, SeedId};
use crate::play::event::Effect;
use crate::play::keys::Command;
use crate::stored::Settings;

/// What the player wants, whatever the device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Do(Command),
    /// A command from a key that is held down.
    Repeat(Command),
    /// A row or a card of whatever is on top.
    Select(usize),
    /// At a cell of the board.
    Click(Mouse, (usize, usize)),
    /// The clicks from here on can be taken back, as if they had never been made.
    BeginStroke,
    CancelStroke,
    /// To so many moves along a branch of the timeline, or along a replay.
    Scrub {
        branch: usize,
        moves: usize,
    },
    Open(Page),
    Close,
    Choose(TitleItem),
    /// A place in `Game::levels`.
    Level(usize),
    /// A place in `Game::sections`.
    Section(usize),
    /// Back from a linked level, without winning it.
    Leave,
    StartOver(StartOver),
    OtherAttempt,
    WatchBest,
    Title,
    Chooser,
    Download,
    Load,
    /// A place in `SETTINGS`.
    Adjust(usize),
    /// A place in `Context::tools`.
    Tool(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Page {
    Menu,
    StartOver,
    Settings,
    Help,
    Levels,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TitleItem {
    Start,
    New,
    Continue,
    Levels,
}

/// The ways to begin a level again that only the menu offers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StartOver {
    KeepingHistory,
    Clean,
    NewSeed,
}

/// What a screen cannot do by itself.
pub(crate) enum Request {
    Effect(Effect),
    /// A seed to play, at the player's volume.
    Sound(String),
    /// A few words to show for a moment, in place of any others of the kind.
    Notice(String),
    /// Words that must have their time on show, however many others come.
    Announcement(String),
    /// Trouble, which is told only once.
    Warning(String),
    Settings(Settings),
    /// A game has opened, with these keys of its own.
    Keys(Vec<OwnKey>),
    Open(Page),
    /// The screen has changed, so the keys that are down count no more.
    ReleaseKeys,
    /// The keys that are down wait a whole interval before they repeat.
    DelayKeys,
    Redraw,
    /// A place in `Context::tools`.
    Tool(usize),
}

#[derive(Default)]
pub(crate) struct Requests(pub(crate) Vec<Request>);

impl Requests {
    pub(crate) fn push(&mut self, request: Request) {
        self.0.push(request);
    }

    pub(crate) fn effect(&mut self, effect: Effect) {
        self.push(Request::Effect(effect));
    }

    pub(crate) fn notify(&mut self, words: impl Into<String>) {
        self.push(Request::Notice(words.into()));
    }

    pub(crate) fn say(&mut self, line: impl Into<String>) {
        self.effect(Effect::Say(line.into()));
    }

    pub(crate) fn sound(&mut self, game: &Game, seed: SeedId) {
        self.0.extend(game.sounds.written(seed).map(|seed| Request::Sound(seed.to_owned())));
    }

    pub(crate) fn cue(&mut self, game: &Game, cue: Cue) {
        game.sounds.cue(cue).into_iter().for_each(|seed| self.sound(game, seed));
    }

    pub(crate) fn redraw_if(&mut self, has_changed: bool) {
        self.0.extend(has_changed.then_some(Request::Redraw));
    }
}
