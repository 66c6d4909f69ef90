//! What can be done in the editor.

use crate::game::Direction;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::workshop) enum Tool {
    /// Replaces what a cell has.
    Paint,
    /// Adds to it.
    Add,
    Fill,
    /// Takes off its topmost object.
    Erase,
}

impl Tool {
    pub(super) const ALL: [(Self, &str); 4] =
        [(Self::Paint, "Paint"), (Self::Add, "Add"), (Self::Fill, "Fill"), (Self::Erase, "Erase")];
}

/// A way to leave the draft.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::workshop) enum Exit {
    Close,
    /// To a place in `Game::levels`.
    Level(usize),
    Quit,
}

#[derive(Clone, Copy)]
pub(super) enum Overlay {
    Keys,
    /// Asks what is to become of the changes.
    Unsaved(Exit),
}

#[derive(Clone, Copy)]
pub(in crate::workshop) enum Action {
    Move(Direction),
    Use(Tool),
    Pick,
    Tool(Tool),
    Brush(usize),
    /// Whether the level grows at that edge, or shrinks.
    Resize(Direction, bool),
    Undo,
    Redo,
    Play,
    PlayHere,
    Level(isize),
    Fork,
    Keys,
    Dismiss,
    Close,
    Request(Request),
}

/// What the editor cannot do by itself.
#[derive(Clone, Copy)]
pub(in crate::workshop) enum Request {
    /// And leave, if that works.
    Save(Option<Exit>),
    Leave(Exit),
    Play,
}
