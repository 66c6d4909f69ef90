//! A list of moves, with the other things that can decide how a level goes.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::engine::{Input, Undo};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Input(Input),
    /// `[again 3]`: just so many `again` turns followed. Without it a chain runs to its end.
    Again(u32),
    /// `[goto 7]`: a redo or a jump, to the position with this number in the history.
    Goto(u32),
    /// `[clock 60]`: the clock reached the time limit, at this second.
    Clock(u32),
    /// `[return 12]`: the last move followed a link, and that level was won after so many random draws.
    Return(u32),
    /// `[stay]`: the last move followed a link, and is taken back.
    Stay,
    /// `[back 12]`: the last move won or left the level, and an undo came back to it after so many random draws.
    Back(Undo, u32),
}

const BACKS: [(&str, Undo); 3] = [("back", Undo::Input), ("rule-back", Undo::Command), ("trial-back", Undo::Trial)];

impl Step {
    /// The generator has to make them all again.
    pub(crate) const MOST_DRAWS: u32 = 10_000_000;

    /// Whether it is something that the player did.
    pub(crate) fn is_move(self) -> bool {
        !matches!(self, Self::Again(_) | Self::Clock(_))
    }

    fn parse_bracket(word: &str) -> Option<Self> {
        if word == "[stay]" {
            return Some(Self::Stay);
        }
        let (name, number) = word.strip_prefix('[')?.strip_suffix(']')?.split_once(' ')?;
        let number = number.parse().ok()?;
        match name {
            "again" => Some(Self::Again(number)),
            "goto" => Some(Self::Goto(number)),
            "clock" => Some(Self::Clock(number)),
            _ if number > Self::MOST_DRAWS => None,
            "return" => Some(Self::Return(number)),
            _ => BACKS.iter().find(|(known, _)| *known == name).map(|&(_, undo)| Self::Back(undo, number)),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Steps(pub(crate) Vec<Step>);

impl FromStr for Steps {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut steps = Vec::new();
        for piece in text.split_inclusive(']') {
            let (letters, bracket) = piece.split_at(piece.rfind('[').unwrap_or(piece.len()));
            let own = Step::parse_bracket(bracket);
            let inputs = Input::parse_all(if own.is_some() { letters } else { piece });
            steps.extend(inputs.map_err(|bad| bad.to_string())?.into_iter().map(Step::Input));
            steps.extend(own);
        }
        Ok(Self(steps))
    }
}

impl fmt::Display for Steps {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|step| match step {
            // A game may have a key of that name.
            Step::Input(Input::Key(name)) if name.as_str() == "stay" => write!(out, "[ stay ]"),
            Step::Input(input) => write!(out, "{input}"),
            Step::Again(turns) => write!(out, "[again {turns}]"),
            Step::Goto(position) => write!(out, "[goto {position}]"),
            Step::Clock(seconds) => write!(out, "[clock {seconds}]"),
            Step::Return(draws) => write!(out, "[return {draws}]"),
            Step::Stay => write!(out, "[stay]"),
            Step::Back(undo, draws) => {
                BACKS.iter().filter(|(_, it)| it == undo).try_for_each(|(name, _)| write!(out, "[{name} {draws}]"))
            }
        })
    }
}

impl TryFrom<String> for Steps {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Steps> for String {
    fn from(steps: Steps) -> Self {
        steps.to_string()
    }
}
