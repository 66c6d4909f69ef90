//! What goes into the state machine and what comes out, in terms that fit every device.

use std::sync::Arc;
use std::time::Duration;

use super::keys::{Command, Key, Modifiers};
use crate::engine::Fault;
use crate::game::Game;
use crate::render::Scene;
pub(crate) use crate::solve::Clock;
use crate::stored::Replay;

/// What a front end drives. After any `handle` or `advance` it takes the effects, draws if asked to,
/// and sleeps until the next event or `wake_at`.
pub(crate) trait Machine {
    fn handle(&mut self, event: Event, now: Duration);
    /// Runs the timers that are due, then any search, for a few milliseconds at most. The clock started with the machine.
    fn advance(&mut self, clock: Clock<'_>);
    /// When `advance` is next due. It is in the past during a search, and `None` when only an event can change anything.
    fn wake_at(&self) -> Option<Duration>;
    fn take_effects(&mut self) -> Vec<Effect>;
    /// Whether the scene may have changed since this was last asked.
    fn take_redraw(&mut self) -> bool;
    fn scene(&self) -> Scene;

    #[cfg(feature = "page")]
    fn is_muted(&self) -> bool;
}

#[derive(Clone)]
pub(crate) enum Event {
    /// A key or pad button went down.
    Press(Key, Modifiers),
    /// The system's own repeat of a key that is still down.
    Repeat(Key, Modifiers),
    Release(Key),
    /// A press and its release, from a device that reports no releases.
    Tap(Key, Modifiers),
    /// A button on a page: what a tap of any key bound to the command would do.
    #[cfg_attr(not(feature = "page"), allow(dead_code, reason = "only the web player sends it"))]
    Command(Command),
    /// At a pixel of the `Surface`.
    Pointer(Pointer, i32, i32),
    /// A button on a page that is held like a key, as it goes down or up.
    #[cfg_attr(not(feature = "page"), allow(dead_code, reason = "only the web player sends it"))]
    Hold(Command, bool),
    Touch(Touch),
    Display(Display),
    /// Notches of the wheel, positive towards the end of a list.
    Wheel(i32),
    Focus(bool),
    Resize(Surface),
    /// A line typed on `Surface::Lines`.
    Line(String),
    /// Something for the player to read, such as where a screenshot went.
    Notice(String),
    /// The answer to `Effect::Open`.
    Opened(Result<Opened, String>),
    /// The answer to `Effect::PickFile`.
    #[cfg_attr(not(feature = "page"), allow(dead_code, reason = "only the web player sends it"))]
    FilePicked(Vec<u8>),
    /// The window closes or the process is told to end. The machine saves, and answers `Effect::Quit`.
    Quit,
    /// The process may end without further word, as when a page is hidden. The machine saves.
    #[cfg_attr(not(feature = "page"), allow(dead_code, reason = "only the web player sends it"))]
    Suspend,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Effect {
    /// `volume` is above 0 and at most 1.
    Sound {
        seed: String,
        volume: f32,
    },
    /// An Ogg Vorbis, MP3 or WAV file to loop, as any other fades out. It comes only when there is a change.
    Music(Option<Arc<[u8]>>),
    /// Above 0 and at most 1. It comes before the first `Music`.
    MusicVolume(f32),
    /// A name for the window.
    Title(String),
    Fullscreen(bool),
    /// Save a picture of the scene, and tell where with `Event::Notice`.
    Screenshot,
    /// Load the game at this `Opened::location`, and answer `Event::Opened`.
    Open(String),
    /// Hand the player a file to keep. Like the next, it is asked only of a front end that cannot quit.
    SaveFile {
        name: String,
        bytes: Vec<u8>,
    },
    /// Let the player choose a file, and answer `Event::FilePicked`.
    PickFile,
    /// A line to print on `Surface::Lines`.
    Say(String),
    /// Trouble that belongs on standard error. The scene shows it too.
    Warn(String),
    /// Something went wrong in the rules of the game at this `Opened::location`.
    Fault {
        location: String,
        fault: Fault,
    },
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pointer {
    Moved,
    Down(Button),
    Up(Button),
}

/// What a finger did, at a pixel of the `Surface`.
#[derive(Clone, Copy)]
pub(crate) struct Touch {
    pub(crate) id: u64,
    pub(crate) phase: Phase,
    pub(crate) at: (i32, i32),
    /// The button of the mouse that it stands for, where it stands for one.
    pub(crate) button: Button,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Phase {
    Down,
    Moved,
    Up,
    /// The system has taken the finger for itself.
    Cancelled,
}

#[derive(Clone, Copy)]
pub(crate) struct Display {
    /// Pixels of the `Surface` to a CSS pixel, or to a window's logical one.
    pub(crate) density: f32,
    /// Whether it is known to be played by touch.
    pub(crate) is_touch: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Button {
    Left,
    Right,
    Middle,
}

/// What the machine shows itself on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Surface {
    /// A window or a canvas, in physical pixels.
    Pixels { width: u32, height: u32 },
    /// A terminal. Its pixels are half blocks, so the character at `column` and `row` is the pixel `column`, `2 × row`.
    Cells { columns: u16, rows: u16 },
    /// Lines of text in and out, for a screen reader.
    Lines,
}

/// A game, and where it came from.
#[derive(Clone)]
pub(crate) struct Opened {
    pub(crate) game: Arc<Game>,
    /// Where it lives, which its progress goes by: an absolute path, or a page's address. Empty if it has no such place.
    pub(crate) location: String,
}

pub(crate) struct Setup {
    pub(crate) start: Start,
    pub(crate) seed: Seed,
    pub(crate) surface: Surface,
    /// The time since 1970 in UTC, as the machine is made.
    pub(crate) date: Duration,
    /// Whether the menu offers to quit. A page cannot, and has no data directory, so its menu offers progress as a file.
    pub(crate) can_quit: bool,
    /// Whether searches may run on threads of their own.
    pub(crate) has_threads: bool,
}

pub(crate) enum Start {
    /// These games, each with a few words about it, and those played lately.
    Chooser(Vec<(Opened, String)>),
    Title(Opened),
    /// A place in `Game::levels`.
    Level(Opened, usize),
    Replay(Opened, Replay),
}

/// What seeds each level's generator.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Seed {
    Clock,
    Fixed(String),
    /// The date in UTC, as `2026-12-25`.
    Daily,
}
