//! The player's settings: a table of values, in a syntax that the storage chooses.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::render::Colors;

pub(super) const VERSION: u64 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Settings {
    pub(crate) status_bar: bool,
    pub(crate) victory_panel: bool,
    pub(crate) dead_end_warning: bool,
    pub(crate) ghost: bool,
    pub(crate) unlock_all: bool,
    pub(crate) sliding: bool,
    pub(crate) input_buffer: bool,
    pub(crate) reduced_motion: bool,
    pub(crate) colors: Colors,
    pub(crate) fullscreen: bool,
    pub(crate) muted: bool,
    /// Out of 100.
    pub(crate) volume: u8,
    /// Out of 100, of `volume`.
    pub(crate) music_volume: u8,
    /// The names of keys, by command. A command that is left out keeps its usual keys.
    pub(crate) keys: BTreeMap<String, Vec<String>>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            status_bar: false,
            victory_panel: true,
            dead_end_warning: false,
            ghost: false,
            unlock_all: false,
            sliding: false,
            input_buffer: false,
            reduced_motion: false,
            colors: Colors::Normal,
            fullscreen: false,
            muted: false,
            volume: 100,
            music_volume: 70,
            keys: BTreeMap::new(),
        }
    }
}

impl Settings {
    /// Takes every setting that makes sense, and says what is wrong with the others.
    pub(crate) fn parse(syntax: &dyn Syntax, bytes: &[u8]) -> (Self, Vec<String>) {
        let text = String::from_utf8_lossy(bytes);
        let mut settings = Self::default();
        let mut table = match syntax.table(text.trim_start_matches('\u{feff}')) {
            Ok(table) => table,
            Err(problem) => return (settings, vec![problem]),
        };
        let mut problems = Vec::new();
        if table.remove("version").is_some() && Self::is_newer(syntax, bytes) {
            problems.push("it comes from a newer pzl, so some settings may be ignored".to_owned());
        }
        problems.extend(table.into_iter().filter_map(|(name, value)| settings.set(&name, value).err()));
        (settings, problems)
    }

    pub(crate) fn is_newer(syntax: &dyn Syntax, bytes: &[u8]) -> bool {
        let table = syntax.table(String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}'));
        table.is_ok_and(|table| table.get("version").and_then(Value::as_u64) > Some(VERSION))
    }

    pub(crate) fn set(&mut self, name: &str, value: Value) -> Result<(), String> {
        let mut table = self.table();
        let Some(slot) = table.get_mut(name) else {
            let nearest = table.keys().min_by_key(|known| strsim::levenshtein(known, name));
            return Err(format!("`{name}` is not a setting; did you mean `{}`?", nearest.map_or("", String::as_str)));
        };
        let wanted = match std::mem::replace(slot, value) {
            Value::Bool(_) => "is true or false",
            Value::Number(_) => "goes from 0 to 100",
            Value::String(_) => r#"is "normal", "color-blind" or "high-contrast""#,
            _ => r#"has a list for each command, as in undo = ["z", "u"]"#,
        };
        let changed = serde_json::from_value(table.into())
            .ok()
            .filter(|changed: &Self| changed.volume.max(changed.music_volume) <= 100);
        *self = changed.ok_or_else(|| format!("`{name}` {wanted}"))?;
        Ok(())
    }

    pub(crate) fn table(&self) -> Map<String, Value> {
        match serde_json::to_value(self) {
            Ok(Value::Object(table)) => table,
            _ => unreachable!("a struct is an object"),
        }
    }

    /// A new file with these settings. `usual_keys` is listed for a person to copy from.
    pub(crate) fn new_file(&self, syntax: &dyn Syntax, usual_keys: &[(&str, Vec<&str>)]) -> String {
        let mut table = self.table();
        table.remove("keys");
        syntax.new_file(table, usual_keys)
    }

    /// `file` with the settings that differ from `old` changed, and all else as it was. `None` if it cannot be read.
    pub(crate) fn patch(&self, syntax: &dyn Syntax, old: &Self, file: &[u8]) -> Option<String> {
        let old = old.table();
        let mut text = std::str::from_utf8(file).ok()?.trim_start_matches('\u{feff}').to_owned();
        for (name, value) in self.table().into_iter().filter(|(name, value)| old.get(name) != Some(value)) {
            text = syntax.assign(&text, &name, &value)?;
        }
        Some(text)
    }
}

/// How a settings file is written.
pub(crate) trait Syntax {
    fn file(&self) -> &'static str;
    /// Whether a person writes in the file, and would want to mend it rather than start again.
    fn is_edited_by_hand(&self) -> bool;
    fn table(&self, text: &str) -> Result<Map<String, Value>, String>;
    fn new_file(&self, table: Map<String, Value>, usual_keys: &[(&str, Vec<&str>)]) -> String;
    /// The text with one setting changed.
    fn assign(&self, text: &str, name: &str, value: &Value) -> Option<String>;
}

pub(crate) struct Json;

impl Syntax for Json {
    fn file(&self) -> &'static str {
        "settings.json"
    }

    fn is_edited_by_hand(&self) -> bool {
        false
    }

    fn table(&self, text: &str) -> Result<Map<String, Value>, String> {
        serde_json::from_str(text).map_err(|error| error.to_string())
    }

    fn new_file(&self, mut table: Map<String, Value>, _usual_keys: &[(&str, Vec<&str>)]) -> String {
        table.insert("version".into(), VERSION.into());
        Value::from(table).to_string()
    }

    fn assign(&self, text: &str, name: &str, value: &Value) -> Option<String> {
        let mut table = self.table(text).ok()?;
        table.insert(name.into(), value.clone());
        Some(Value::from(table).to_string())
    }
}
