//! What the player can ask for, and which keys ask for it.

use std::collections::BTreeMap;

use crate::engine::Input;
use crate::game::{Game, OwnKey};
use crate::keyboard::{Chord, SPARE_BUTTONS, USUAL, free_keys, latin_twin};
pub(crate) use crate::keyboard::{Command, Key, Modifiers, Pad};
use crate::source::nearest;

impl Command {
    /// The turn that it plays in a level.
    pub(crate) fn input(self, game: &Game) -> Option<Input> {
        match self {
            Self::Up => Some(Input::Up),
            Self::Down => Some(Input::Down),
            Self::Left => Some(Input::Left),
            Self::Right => Some(Input::Right),
            Self::Action => Some(Input::Action),
            Self::Own(key) => game.keys.get(usize::from(key)).map(|key| Input::Key(key.name)),
            _ => None,
        }
    }

    pub(crate) fn plays_a_turn(self) -> bool {
        self.is_direction() || matches!(self, Self::Action | Self::Own(_))
    }

    pub(crate) fn is_direction(self) -> bool {
        matches!(self, Self::Up | Self::Down | Self::Left | Self::Right)
    }
}

pub(crate) struct Bindings {
    bound: Vec<(Chord, Command)>,
    /// What the settings give to names that are no command, in case a game has such a key.
    of_games: BTreeMap<String, Vec<Chord>>,
    /// The keys of the game in play, which come before the others.
    own: Vec<(Chord, Command)>,
}

impl Bindings {
    /// The usual keys, changed as the settings say, and what is wrong with the settings.
    /// A key that is given to one command is taken from any other.
    pub(crate) fn new(changes: &BTreeMap<String, Vec<String>>) -> (Self, Vec<String>) {
        let chords = |(command, _, keys): (_, _, &'static str)| {
            keys.split(' ').filter_map(Chord::parse).map(move |chord| (chord, command))
        };
        let mut bound: Vec<(Chord, Command)> = USUAL.into_iter().flat_map(chords).collect();
        let (mut of_games, mut problems) = (BTreeMap::new(), Vec::new());
        for (name, keys) in changes {
            if let Some(bad) = keys.iter().find(|key| Chord::parse(key).is_none()) {
                problems.push(format!("`{bad}`, given for `{name}` under [keys], is not a key"));
                continue;
            }
            let chords: Vec<Chord> = keys.iter().filter_map(|key| Chord::parse(key)).collect();
            let Some(&(command, ..)) = USUAL.iter().find(|(_, known, _)| known == name) else {
                let meant = nearest(name, USUAL.iter().map(|&(_, name, _)| name));
                problems.extend(
                    meant.map(|meant| format!("`{name}` under [keys] is not a command; did you mean `{meant}`?")),
                );
                of_games.insert(name.to_lowercase(), chords);
                continue;
            };
            bound.retain(|(chord, old)| *old != command && !chords.contains(chord));
            bound.extend(chords.into_iter().map(|chord| (chord, command)));
        }
        (Self { bound, of_games, own: Vec::new() }, problems)
    }

    /// Binds a game's own keys. One that the player has given to a command moves to a free key.
    pub(crate) fn take_on(&mut self, keys: &[OwnKey]) {
        self.own.clear();
        for ((key, button), place) in keys.iter().zip(SPARE_BUTTONS).zip(0..) {
            let is_free = |chord: &Chord| self.all().all(|(taken, _)| taken != chord);
            let spare = || free_keys().filter(is_free).find(|&chord| keys.iter().all(|key| key.chord != chord));
            let usual =
                [Some(key.chord).filter(is_free).or_else(spare), Some(Chord::of(Key::Pad(button))).filter(is_free)];
            let chords = self.of_games.get(key.name.as_str()).cloned().unwrap_or(usual.into_iter().flatten().collect());
            self.own.extend(chords.into_iter().map(|chord| (chord, Command::Own(place))));
        }
    }

    fn all(&self) -> impl Iterator<Item = &(Chord, Command)> {
        self.own.iter().chain(&self.bound)
    }

    pub(crate) fn usual() -> Vec<(&'static str, Vec<&'static str>)> {
        USUAL.iter().map(|&(_, name, keys)| (name, keys.split(' ').collect())).collect()
    }

    /// Command counts as Ctrl, and Shift counts only where something is bound with it. A letter of another
    /// alphabet that is bound to nothing stands for the Latin one on the same key.
    pub(crate) fn command(&self, key: Key, held: Modifiers) -> Option<Command> {
        let bound = |key, shift| {
            let modifiers = Modifiers { control: held.control || held.system, system: false, shift, ..held };
            self.all().find(|(chord, _)| *chord == Chord { key, modifiers }).map(|&(_, command)| command)
        };
        let twin = if let Key::Char(typed) = key { latin_twin(typed).map(Key::Char) } else { None };
        [key].into_iter().chain(twin).find_map(|key| bound(key, held.shift).or_else(|| bound(key, false)))
    }

    /// The names of a command's keys, or of its gamepad buttons.
    pub(crate) fn labels(&self, command: Command, pad: bool) -> impl Iterator<Item = String> {
        let fits = move |(chord, bound): &&(Chord, _)| *bound == command && matches!(chord.key, Key::Pad(_)) == pad;
        self.all().filter(fits).map(|(chord, _)| chord.label())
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
