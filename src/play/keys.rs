//! What the player can ask for, and which keys ask for it.

use std::collections::BTreeMap;

use crate::engine::Input;
use crate::keyboard::latin_twin;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    /// What the key types, in lower case. Space is `' '`.
    Char(char),
    Up,
    Down,
    Left,
    Right,
    Enter,
    Escape,
    Tab,
    Backspace,
    Delete,
    Home,
    End,
    PageUp,
    PageDown,
    F(u8),
    Pad(Pad),
}

/// A gamepad's button. The left stick counts as the direction pad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pad {
    Up,
    Down,
    Left,
    Right,
    South,
    East,
    West,
    North,
    LeftShoulder,
    RightShoulder,
    Select,
    Start,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Modifiers {
    pub(crate) control: bool,
    pub(crate) alt: bool,
    pub(crate) shift: bool,
    /// The Windows or Command key.
    pub(crate) system: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Up,
    Down,
    Left,
    Right,
    Action,
    Undo,
    Redo,
    Restart,
    Menu,
    Help,
    Hint,
    Timeline,
    Levels,
    StatusBar,
    Ghost,
    Mute,
    Quieter,
    Louder,
    Fullscreen,
    Screenshot,
    Quit,
}

/// Each command's name in the settings file, and its usual keys.
const USUAL: [(Command, &str, &str); 21] = [
    (Command::Up, "up", "up w pad-up"),
    (Command::Down, "down", "down s pad-down"),
    (Command::Left, "left", "left a pad-left"),
    (Command::Right, "right", "right d pad-right"),
    (Command::Action, "action", "x space enter c pad-a"),
    (Command::Undo, "undo", "z u ctrl+z pad-b"),
    (Command::Redo, "redo", "y ctrl+y ctrl+shift+z pad-rb"),
    (Command::Restart, "restart", "r pad-y"),
    (Command::Menu, "menu", "esc pad-start"),
    (Command::Help, "help", "f1 ?"),
    (Command::Hint, "hint", "h pad-x"),
    (Command::Timeline, "timeline", "t pad-lb"),
    (Command::Levels, "levels", "l"),
    (Command::StatusBar, "status_bar", "tab pad-select"),
    (Command::Ghost, "ghost", "g"),
    (Command::Mute, "mute", "m"),
    (Command::Quieter, "quieter", "-"),
    (Command::Louder, "louder", "+ ="),
    (Command::Fullscreen, "fullscreen", "f11 f"),
    (Command::Screenshot, "screenshot", "f12 p"),
    (Command::Quit, "quit", "ctrl+q"),
];

const NAMED_KEYS: [(&str, Key); 26] = [
    ("Up", Key::Up),
    ("Down", Key::Down),
    ("Left", Key::Left),
    ("Right", Key::Right),
    ("Space", Key::Char(' ')),
    ("Enter", Key::Enter),
    ("Esc", Key::Escape),
    ("Tab", Key::Tab),
    ("Backspace", Key::Backspace),
    ("Delete", Key::Delete),
    ("Home", Key::Home),
    ("End", Key::End),
    ("PageUp", Key::PageUp),
    ("PageDown", Key::PageDown),
    ("pad-Up", Key::Pad(Pad::Up)),
    ("pad-Down", Key::Pad(Pad::Down)),
    ("pad-Left", Key::Pad(Pad::Left)),
    ("pad-Right", Key::Pad(Pad::Right)),
    ("pad-A", Key::Pad(Pad::South)),
    ("pad-B", Key::Pad(Pad::East)),
    ("pad-X", Key::Pad(Pad::West)),
    ("pad-Y", Key::Pad(Pad::North)),
    ("pad-LB", Key::Pad(Pad::LeftShoulder)),
    ("pad-RB", Key::Pad(Pad::RightShoulder)),
    ("pad-Select", Key::Pad(Pad::Select)),
    ("pad-Start", Key::Pad(Pad::Start)),
];

impl Command {
    /// The turn that it plays in a level.
    pub(crate) fn input(self) -> Option<Input> {
        match self {
            Self::Up => Some(Input::Up),
            Self::Down => Some(Input::Down),
            Self::Left => Some(Input::Left),
            Self::Right => Some(Input::Right),
            Self::Action => Some(Input::Action),
            _ => None,
        }
    }

    pub(crate) fn is_direction(self) -> bool {
        matches!(self, Self::Up | Self::Down | Self::Left | Self::Right)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Chord {
    key: Key,
    modifiers: Modifiers,
}

impl Chord {
    fn parse(name: &str) -> Option<Self> {
        let name = name.to_lowercase();
        let mut name = &*name;
        let mut has = |prefix: &str| name.strip_prefix(prefix).map(|rest| name = rest).is_some();
        let modifiers = Modifiers { control: has("ctrl+"), alt: has("alt+"), shift: has("shift+"), system: false };
        let named = NAMED_KEYS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, key)| key);
        let function = name.strip_prefix('f').and_then(|number| number.parse().ok()).filter(|n| (1..=24).contains(n));
        let key = named.or(function.map(Key::F)).or(name.parse().ok().map(Key::Char));
        let key = key.or((name == "escape").then_some(Key::Escape))?;
        Some(Self { key, modifiers })
    }

    fn label(self) -> String {
        let named = NAMED_KEYS.iter().find(|&&(_, key)| key == self.key);
        let key = match (named, self.key) {
            (None, Key::F(number)) => format!("F{number}"),
            (None, Key::Char(character)) => character.to_uppercase().collect(),
            _ => named.map_or("", |(name, _)| name.trim_start_matches("pad-")).to_owned(),
        };
        let prefix = |held: bool, name| if held { name } else { "" };
        let Modifiers { control, alt, shift, .. } = self.modifiers;
        format!("{}{}{}{key}", prefix(control, "Ctrl+"), prefix(alt, "Alt+"), prefix(shift, "Shift+"))
    }
}

pub(crate) struct Bindings(Vec<(Chord, Command)>);

impl Bindings {
    /// The usual keys, changed as the settings say, and what is wrong with the settings.
    /// A key that is given to one command is taken from any other.
    pub(crate) fn new(changes: &BTreeMap<String, Vec<String>>) -> (Self, Vec<String>) {
        let chords = |(command, _, keys): (_, _, &'static str)| {
            keys.split(' ').filter_map(Chord::parse).map(move |chord| (chord, command))
        };
        let mut bound: Vec<(Chord, Command)> = USUAL.into_iter().flat_map(chords).collect();
        let mut problems = Vec::new();
        for (name, keys) in changes {
            let Some(&(command, ..)) = USUAL.iter().find(|(_, known, _)| known == name) else {
                problems.push(format!("`{name}` under [keys] is not a command"));
                continue;
            };
            if let Some(bad) = keys.iter().find(|key| Chord::parse(key).is_none()) {
                problems.push(format!("`{bad}`, given for `{name}` under [keys], is not a key"));
                continue;
            }
            let chords: Vec<Chord> = keys.iter().filter_map(|key| Chord::parse(key)).collect();
            bound.retain(|(chord, old)| *old != command && !chords.contains(chord));
            bound.extend(chords.into_iter().map(|chord| (chord, command)));
        }
        (Self(bound), problems)
    }

    pub(crate) fn usual() -> Vec<(&'static str, Vec<&'static str>)> {
        USUAL.iter().map(|&(_, name, keys)| (name, keys.split(' ').collect())).collect()
    }

    /// Command counts as Ctrl, and Shift counts only where something is bound with it. A letter of another
    /// alphabet that is bound to nothing stands for the Latin one on the same key.
    pub(crate) fn command(&self, key: Key, held: Modifiers) -> Option<Command> {
        let bound = |key, shift| {
            let modifiers = Modifiers { control: held.control || held.system, system: false, shift, ..held };
            self.0.iter().find(|(chord, _)| *chord == Chord { key, modifiers }).map(|&(_, command)| command)
        };
        let twin = if let Key::Char(typed) = key { latin_twin(typed).map(Key::Char) } else { None };
        [key].into_iter().chain(twin).find_map(|key| bound(key, held.shift).or_else(|| bound(key, false)))
    }

    /// The names of a command's keys, or of its gamepad buttons.
    pub(crate) fn labels(&self, command: Command, pad: bool) -> impl Iterator<Item = String> {
        let fits = move |(chord, bound): &&(Chord, _)| *bound == command && matches!(chord.key, Key::Pad(_)) == pad;
        self.0.iter().filter(fits).map(|(chord, _)| chord.label())
    }
}

/// What a key that is bound to nothing does outside a level, so that no settings can lock a player out of the menu.
pub(crate) fn fallback(key: Key) -> Option<Command> {
    match key {
        Key::Up => Some(Command::Up),
        Key::Down => Some(Command::Down),
        Key::Left => Some(Command::Left),
        Key::Right => Some(Command::Right),
        Key::Enter => Some(Command::Action),
        Key::Escape => Some(Command::Menu),
        _ => None,
    }
}
