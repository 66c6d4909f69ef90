//! Settings as a file to edit by hand.

use std::fmt::Write;

use serde_json::{Map, Value};

use super::settings::{Syntax, VERSION};

pub(crate) struct Toml;

impl Syntax for Toml {
    fn file(&self) -> &'static str {
        "settings.toml"
    }

    fn is_edited_by_hand(&self) -> bool {
        true
    }

    fn table(&self, text: &str) -> Result<Map<String, Value>, String> {
        toml::from_str(text).map_err(|error| {
            let before = text.bytes().take(error.span().map_or(0, |span| span.start));
            format!("line {}: {}", before.filter(|&byte| byte == b'\n').count() + 1, error.message())
        })
    }

    fn new_file(&self, table: Map<String, Value>, usual_keys: &[(&str, Vec<&str>)]) -> String {
        let mut text = format!("# Settings for `pzl play`.\nversion = {VERSION}\n\n");
        for (name, value) in table {
            let choices = if name == "colors" { " # or \"color-blind\", or \"high-contrast\"" } else { "" };
            let _ = writeln!(text, "{name} = {value}{choices}");
        }
        text.push_str("\n# To rebind a command, remove the # from its line and change the keys.\n[keys]\n");
        for (command, keys) in usual_keys {
            let _ = writeln!(text, "# {command} = {keys:?}");
        }
        text
    }

    fn assign(&self, text: &str, name: &str, value: &Value) -> Option<String> {
        let document = toml::de::DeTable::parse(text).ok()?;
        let old = document.get_ref().iter().find(|(key, _)| key.get_ref() == name).map(|(_, old)| old.span());
        let patched = match old {
            Some(span) => format!("{}{value}{}", text.get(..span.start)?, text.get(span.end..)?),
            None => format!("{name} = {value}\n{text}"),
        };
        self.table(&patched).is_ok().then_some(patched)
    }
}
