//! What a rule can ask for besides changing the board.

use std::fmt;

super::id::id!(
    /// A place in `Rules::texts`.
    #[derive(serde::Serialize, serde::Deserialize)]
    TextId(u32)
);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Command {
    Sfx(u8),
    Cancel,
    Checkpoint,
    Restart,
    Win,
    Again,
    Message(TextId),
    NoSave,
    Status(TextId),
    Lose(TextId),
}

/// What a command can affect. The turn and every analysis ask this, and name no command.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Effect {
    /// Only what is seen or heard.
    Output,
    /// The turn is taken back.
    Cancel,
    /// The restart point moves.
    Checkpoint,
    /// The board goes back to the restart point.
    Restart,
    Win,
    Loss,
    /// Another turn follows.
    Again,
    /// The input is not counted as a move.
    NoMove,
}

impl Command {
    #[inline(always)]
    pub(crate) fn effect(self) -> Effect {
        match self {
            Self::Sfx(_) | Self::Message(_) | Self::Status(_) => Effect::Output,
            Self::Cancel => Effect::Cancel,
            Self::Checkpoint => Effect::Checkpoint,
            Self::Restart => Effect::Restart,
            Self::Win => Effect::Win,
            Self::Lose(_) => Effect::Loss,
            Self::Again => Effect::Again,
            Self::NoSave => Effect::NoMove,
        }
    }

    /// A turn obeys only the first of two such commands. Different sounds all play.
    #[inline(always)]
    pub(crate) fn repeats(self, other: Self) -> bool {
        self == other
            || !matches!(self, Self::Sfx(_)) && std::mem::discriminant(&self) == std::mem::discriminant(&other)
    }
}

/// Its word in a script.
impl fmt::Display for Command {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Sfx(number) => return write!(out, "sfx{number}"),
            Self::Cancel => "cancel",
            Self::Checkpoint => "checkpoint",
            Self::Restart => "restart",
            Self::Win => "win",
            Self::Again => "again",
            Self::Message(_) => "message",
            Self::NoSave => "nosave",
            Self::Status(_) => "status",
            Self::Lose(_) => "lose",
        })
    }
}
