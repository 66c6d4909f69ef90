//! Keys and buttons by name, and the player's own commands with their usual keys.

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
    LeftTrigger,
    RightTrigger,
    /// A stick, pressed in.
    LeftStick,
    RightStick,
    /// The right stick, leant.
    AimUp,
    AimDown,
    AimLeft,
    AimRight,
}

/// Those that no command has, for a game's own keys in turn.
pub(crate) const SPARE_BUTTONS: [Pad; 8] = [
    Pad::RightTrigger,
    Pad::LeftTrigger,
    Pad::RightStick,
    Pad::LeftStick,
    Pad::AimUp,
    Pad::AimRight,
    Pad::AimDown,
    Pad::AimLeft,
];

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
    /// One of the game's own keys, by its place in `Game::keys`.
    Own(u8),
}

/// Each command's name in the settings file, and its usual keys.
pub(crate) const USUAL: [(Command, &str, &str); 21] = [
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

const NAMED_KEYS: [(&str, Key); 34] = [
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
    ("pad-LT", Key::Pad(Pad::LeftTrigger)),
    ("pad-RT", Key::Pad(Pad::RightTrigger)),
    ("pad-LS", Key::Pad(Pad::LeftStick)),
    ("pad-RS", Key::Pad(Pad::RightStick)),
    ("pad-RS-Up", Key::Pad(Pad::AimUp)),
    ("pad-RS-Down", Key::Pad(Pad::AimDown)),
    ("pad-RS-Left", Key::Pad(Pad::AimLeft)),
    ("pad-RS-Right", Key::Pad(Pad::AimRight)),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Chord {
    pub(crate) key: Key,
    pub(crate) modifiers: Modifiers,
}

impl Chord {
    pub(crate) fn of(key: Key) -> Self {
        Self { key, modifiers: Modifiers::default() }
    }

    /// The name of the player's command that usually has it. The function keys are the designer's tools, or a browser's.
    pub(crate) fn owner(self) -> Option<&'static str> {
        let has_it = |keys: &str| {
            keys.split(' ').filter_map(Self::parse).any(|usual| usual == self || usual == Self::of(self.key))
        };
        let usual = USUAL.iter().find(|(.., keys)| has_it(keys)).map(|&(_, name, _)| name);
        usual.or(matches!(self.key, Key::F(..=12)).then_some("tools"))
    }

    pub(crate) fn parse(name: &str) -> Option<Self> {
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

    pub(crate) fn label(self) -> String {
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

/// Keys that no command usually has, the handiest first.
pub(crate) fn free_keys() -> impl Iterator<Item = Chord> {
    "eqvbjkion1234567890".chars().map(|typed| Chord::of(Key::Char(typed)))
}
