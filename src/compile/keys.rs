//! The keys that a script adds.

use super::Context;
use crate::game::{Label, OwnKey};
use crate::keyboard::{Chord, Key, free_keys};
use crate::source::{code, limits};

impl Context<'_> {
    pub(super) fn keys(&mut self) -> Vec<OwnKey> {
        let (script, mut keys) = (self.script, Vec::<OwnKey>::new());
        let written = || script.keys.iter().filter_map(|(_, key)| Chord::parse(&key.text));
        for (name, key) in &script.keys {
            if keys.len() == limits::KEYS {
                self.report.refuse(name.span, "there are too many keys", limits::KEYS);
                break;
            }
            let chord = Chord::parse(&key.text).filter(|chord| !matches!(chord.key, Key::Pad(_)));
            let rival = keys.iter().find(|other| Some(other.chord) == chord).map(|other| other.name.as_str());
            let free = free_keys().find(|&free| written().all(|taken| taken != free)).unwrap_or(Chord::of(Key::End));
            let fault = match (chord, chord.and_then(Chord::owner), rival) {
                (None, ..) => Some("is not a key".to_owned()),
                (_, Some(command), _) => Some(format!("is the player's key for {}", command.replace('_', " "))),
                (.., Some(other)) => Some(format!("is already the key for `{other}`")),
                _ => None,
            };
            if let Some(fault) = &fault {
                let (error, free) =
                    (code::BAD_KEY.at(key.span, format!("`{}` {fault}", key.text)), free.label().to_lowercase());
                self.report.add(error.hint(format!("`{free}` is free")).fix(key.span, free));
            }
            let (name, chord) = (script.text(name.symbol), chord.filter(|_| fault.is_none()).unwrap_or(free));
            let counter = self.counters.find(name).filter(|id| !self.counters.all[id.index()].is_writable());
            keys.extend(counter.map(|counter| OwnKey { name: Label::new(name), chord, counter }));
        }
        keys
    }
}
