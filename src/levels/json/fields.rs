//! The fields of a JSON object, found in any letter case and read as leniently as is safe.

use serde_json::{Map, Value};

use crate::levels::collection::given;
use crate::levels::grid::folded;

#[derive(Clone, Copy)]
pub(super) struct Fields<'a>(&'a Map<String, Value>);

impl<'a> Fields<'a> {
    pub fn of(value: &'a Value, what: &str) -> Result<Self, String> {
        value.as_object().map(Self).ok_or_else(|| format!("{what} must be an object in {{ }}, not {}", brief(value)))
    }

    /// `null` counts as absent.
    pub fn get(self, key: &str) -> Result<Option<&'a Value>, String> {
        let wanted = folded(key);
        let mut found = self.0.iter().filter(|(key, value)| folded(key) == wanted && !value.is_null());
        let Some((first, value)) = found.next() else { return Ok(None) };
        match found.find(|(_, other)| *other != value) {
            Some((second, _)) => Err(format!("`{first}` and `{second}` are the same key, with different values")),
            None => Ok(Some(value)),
        }
    }

    pub fn text(self, key: &str) -> Result<Option<String>, String> {
        self.get(key)?.map_or(Ok(None), |value| text(value, key))
    }

    pub fn number(self, key: &str) -> Result<Option<u32>, String> {
        let value = self.get(key)?.filter(|value| value.as_str() != Some(""));
        value
            .map(|value| {
                number(value).ok_or_else(|| format!("`{key}` must be a whole number from 0, not {}", brief(value)))
            })
            .transpose()
    }

    pub fn list(self, key: &str) -> Result<Option<&'a [Value]>, String> {
        let as_list = |value: &'a Value| {
            value
                .as_array()
                .map(Vec::as_slice)
                .ok_or_else(|| format!("`{key}` must be a list in [ ], not {}", brief(value)))
        };
        self.get(key)?.map(as_list).transpose()
    }

    /// A list of texts, or one by itself.
    pub fn texts(self, key: &str) -> Result<Vec<String>, String> {
        let Some(value) = self.get(key)? else { return Ok(Vec::new()) };
        let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        items.iter().filter_map(|item| text(item, key).transpose()).collect()
    }
}

fn text(value: &Value, key: &str) -> Result<Option<String>, String> {
    match value {
        Value::String(text) => Ok(given(text)),
        Value::Number(_) => Ok(Some(number(value).map_or_else(|| value.to_string(), |whole| whole.to_string()))),
        _ => Err(format!("`{key}` must be text, not {}", brief(value))),
    }
}

/// `7`, `7.0` or `"7"`, if a counter can hold it.
pub(super) fn number(value: &Value) -> Option<u32> {
    let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())?;
    (number.fract() == 0.0 && (0.0..=f64::from(i32::MAX)).contains(&number)).then_some(number as u32)
}

/// Enough of a value to find it by.
pub(super) fn brief(value: &Value) -> String {
    const LONGEST: usize = 40;
    let text = value.to_string();
    if text.len() > LONGEST { format!("{}…", &text[..text.floor_char_boundary(LONGEST)]) } else { text }
}
