//! What a rule can ask for besides changing the board.

use std::fmt;

use super::{PieceId, Setting, ValueId};

super::id::id!(
    /// A place in `Rules::texts`.
    #[derive(serde::Serialize, serde::Deserialize)]
    TextId(u32)
);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Command {
    Sfx(u32),
    Cancel,
    Checkpoint,
    Restart,
    Win,
    Again,
    Message(TextId),
    NoSave,
    Status(TextId),
    Lose(TextId),
    Undo,
    /// A place in `Game::sections`.
    Goto(u32),
    Link,
    Quit,
    Set(Setting, ValueId),
    Play(PieceId),
    /// For the debugger alone. It never joins the queue.
    Log(TextId),
    /// `afx…`, which does nothing but join the queue.
    Animation,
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
    /// The turn is taken back, with the one before.
    Undo,
    /// Play goes to a section.
    Goto,
    /// Play goes to a level that it can come back from.
    Link,
    /// Play leaves for a menu.
    Quit,
    /// A setting changes.
    Setting,
}

impl Command {
    #[inline(always)]
    pub(crate) fn effect(self) -> Effect {
        match self {
            Self::Sfx(_) | Self::Message(_) | Self::Status(_) | Self::Log(_) | Self::Animation => Effect::Output,
            Self::Play(_) => Effect::Output,
            Self::Cancel => Effect::Cancel,
            Self::Checkpoint => Effect::Checkpoint,
            Self::Restart => Effect::Restart,
            Self::Win => Effect::Win,
            Self::Lose(_) => Effect::Loss,
            Self::Again => Effect::Again,
            Self::NoSave => Effect::NoMove,
            Self::Undo => Effect::Undo,
            Self::Goto(_) => Effect::Goto,
            Self::Link => Effect::Link,
            Self::Quit => Effect::Quit,
            Self::Set(..) => Effect::Setting,
        }
    }

    /// A turn obeys only the first of two such commands. Different sounds all play, and different settings all change.
    #[inline(always)]
    pub(crate) fn repeats(self, other: Self) -> bool {
        match (self, other) {
            (Self::Sfx(one), Self::Sfx(other)) => one == other,
            (Self::Set(one, _), Self::Set(other, _)) => one == other,
            _ => std::mem::discriminant(&self) == std::mem::discriminant(&other),
        }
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
            Self::Undo => "undo",
            Self::Goto(_) => "goto",
            Self::Link => "link",
            Self::Quit => "quit",
            Self::Set(setting, _) => setting.name(),
            Self::Play(_) => "play",
            Self::Log(_) => "log",
            Self::Animation => "afx",
        })
    }
}

impl Effect {
    /// Whether it leaves a turn that changes nothing as if it had not been played.
    pub(crate) fn is_idle(self) -> bool {
        matches!(self, Self::Output | Self::Again)
    }
}
