//! What can be done in the editor.

use serde::{Deserialize, Serialize};

use crate::game::Direction;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum Tool {
    /// Replaces what a cell has.
    Paint,
    /// Adds to it.
    Add,
    Fill,
    /// Takes off its topmost object.
    Erase,
    Rectangle,
    /// Marks an area, or moves the one that is marked.
    Select,
    Pan,
}

impl Tool {
    pub(super) const ALL: [(Self, &str); 7] = [
        (Self::Paint, "Paint"),
        (Self::Add, "Add"),
        (Self::Fill, "Fill"),
        (Self::Erase, "Erase"),
        (Self::Rectangle, "Rect"),
        (Self::Select, "Select"),
        (Self::Pan, "Pan"),
    ];

    pub(super) fn has_brush(self) -> bool {
        !matches!(self, Self::Erase | Self::Select | Self::Pan)
    }
}

/// What a button does, whether the editor draws it or a page does.
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum Control {
    Tool(Tool),
    Brush(usize),
    SelectAll,
    Copy,
    Cut,
    Paste,
    /// These three change the selection, or else the whole level.
    Mirror,
    UpsideDown,
    Turn,
    ZoomIn,
    ZoomOut,
    ZoomToFit,
    /// Hides or shows the layer at this place in `Game::layers`.
    Layer(usize),
    /// Marks for invisible objects, on or off.
    Marks,
    Rooms,
    PlayHere,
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
    /// With the row that the keys are on.
    Layers(usize),
    /// Asks what is to become of the changes.
    Unsaved(Exit),
}

#[derive(Clone, Copy)]
pub(in crate::workshop) enum Action {
    Control(Control),
    /// With whether the selection stretches after the cursor.
    Move(Direction, bool),
    Use(Tool),
    Pick,
    Deselect,
    Search,
    Layers(usize),
    /// Whether the level grows at that edge, or shrinks.
    Resize(Direction, bool),
    Undo,
    Redo,
    Play,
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
