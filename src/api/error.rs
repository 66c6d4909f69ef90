use std::fmt;

use super::Fault;

/// An error or a warning in a script.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// False for a warning.
    pub is_error: bool,
    /// The kind of problem, such as `unknown-name`, which `pzl explain` describes.
    pub code: &'static str,
    /// From 1. `None` if no line is to blame.
    pub line: Option<u32>,
    /// What is wrong, in words that may change between releases.
    pub message: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(out, "line {line}: {}", self.message),
            None => out.write_str(&self.message),
        }
    }
}

/// Why a call failed.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// The script is not playable, for these reasons.
    Unplayable(Vec<Problem>),
    /// The game has no level of this number.
    NoSuchLevel(usize),
    /// A [`State`](super::State) belongs to another game, level or seed.
    ForeignState,
    /// The picture would be empty, or too large to hold.
    BadScale(usize),
    /// The game's rules ran away.
    Fault(Fault),
    /// A file gives no script. This names it, and says why.
    Unreadable(String),
    /// A level cannot be used, for this reason.
    BadLevel(String),
    /// A batch cannot be made or stepped as asked, for this reason.
    BadBatch(String),
    /// A list of moves cannot be played, for this reason.
    BadMoves(String),
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unplayable(problems) => {
                out.write_str("the script is not playable")?;
                problems.iter().filter(|problem| problem.is_error).try_for_each(|problem| write!(out, "\n  {problem}"))
            }
            Self::NoSuchLevel(number) => write!(out, "the game has no level {number}"),
            Self::ForeignState => out.write_str("the state belongs to another game, level or seed"),
            Self::BadScale(scale) => write!(out, "the board cannot be drawn at scale {scale}"),
            Self::Fault(fault) => fault.fmt(out),
            Self::Unreadable(why) | Self::BadLevel(why) | Self::BadBatch(why) | Self::BadMoves(why) => {
                out.write_str(why)
            }
        }
    }
}

impl std::error::Error for Error {}
