//! A picture that is painted by the instructions of an HTML canvas.

use std::fmt;
use std::sync::Arc;

use serde::Deserializer;
use serde::de::{MapAccess, Visitor};
use serde_json::Value;

use super::Offset;
use crate::source::limits;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Canvas {
    /// In cells.
    pub(crate) size: (f32, f32),
    /// With every `!include` spread out.
    pub(crate) instructions: Arc<[Instruction]>,
    /// Left and right change places, and top and bottom, before the picture is turned.
    pub(crate) flips: (bool, bool),
    /// Clockwise.
    pub(crate) quarter_turns: u8,
    pub(crate) offset: Offset,
}

/// A method with its arguments, or a property with its value. Only drawing looks at what they mean.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Instruction(Arc<(String, Value)>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum IncludeFault {
    /// The canvas of this name includes itself, however indirectly.
    Ring(String),
    /// Past `limits::CANVAS_INSTRUCTIONS` or `limits::NAME_DEPTH`.
    TooLarge,
}

impl Instruction {
    /// The members of one JSON object, in order. `None` if the text is anything else.
    pub(crate) fn parse(json: &str) -> Option<Vec<Self>> {
        struct Members;
        impl<'de> Visitor<'de> for Members {
            type Value = Vec<Instruction>;

            fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                out.write_str("an object")
            }

            fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Self::Value, M::Error> {
                let members = std::iter::from_fn(|| map.next_entry().transpose());
                members.map(|member| Ok(Instruction(Arc::new(member?)))).collect()
            }
        }
        let mut reader = serde_json::Deserializer::from_slice(json.as_bytes());
        let members = reader.deserialize_map(Members).ok()?;
        reader.end().ok().map(|()| members)
    }

    pub(crate) fn name(&self) -> &str {
        &self.0.0
    }

    pub(crate) fn value(&self) -> &Value {
        &self.0.1
    }

    /// The name after `!include`.
    pub(crate) fn included(&self) -> Option<&str> {
        self.value().as_str().filter(|_| self.name() == "!include")
    }
}

/// Replaces each `!include` by the instructions that `find` gives for its name, if it gives any.
/// `spent` starts at 0 and is shared by all of a game's canvases.
pub(crate) fn spread_includes<'a>(
    own: &'a [Instruction],
    find: impl Fn(&str) -> Option<&'a [Instruction]>,
    spent: &mut usize,
) -> Result<Arc<[Instruction]>, IncludeFault> {
    let (mut spread, mut open) = (Vec::new(), vec![("", own.iter())]);
    while let Some((_, rest)) = open.last_mut() {
        let Some(instruction) = rest.next() else {
            open.pop();
            continue;
        };
        *spent += 1;
        if *spent > limits::CANVAS_INSTRUCTIONS || open.len() > limits::NAME_DEPTH {
            return Err(IncludeFault::TooLarge);
        }
        match instruction.included() {
            Some(name) if open[1..].iter().any(|&(other, _)| other == name) => {
                return Err(IncludeFault::Ring(name.to_owned()));
            }
            Some(name) => open.extend(find(name).map(|found| (name, found.iter()))),
            None => spread.push(instruction.clone()),
        }
    }
    Ok(spread.into())
}
