//! What is on show, as a list of things to paint from back to front.

use std::rc::Rc;
use std::sync::Arc;

use super::{Colors, Picture, Placement, Rect};
use crate::game::{Direction, Game, Rgb};

/// Everything is placed in the pixels of the `Surface` that it was made for.
#[derive(Clone)]
pub(crate) struct Scene {
    pub(crate) width: i32,
    pub(crate) height: i32,
    pub(crate) background: Rgb,
    pub(crate) items: Vec<Item>,
}

#[derive(Clone)]
pub(crate) enum Item {
    Fill {
        area: Rect,
        color: Rgb,
        opacity: u8,
    },
    /// A border just inside the area.
    Frame {
        area: Rect,
        color: Rgb,
        thickness: i32,
    },
    /// A filled box with a border, which a terminal draws with line characters.
    Panel {
        area: Rect,
        color: Rgb,
        border: Rgb,
        thickness: i32,
    },
    /// Each character takes one column, so a wide one has a space after it. `x` and `y` are the top left.
    Text {
        x: i32,
        y: i32,
        scale: i32,
        color: Rgb,
        text: String,
    },
    /// One line in the game's own font, in the middle of the area's height. A terminal has no such lines.
    Lettering {
        area: Rect,
        /// The share of the spare width that lies to its left.
        align: f32,
        /// The width and height that a character of pzl's own font would have here.
        pitch: (i32, i32),
        color: Rgb,
        text: String,
        game: Arc<Game>,
    },
    /// As large as fits, in the middle of the area.
    Icon {
        area: Rect,
        color: Rgb,
        icon: Icon,
    },
    Board {
        picture: Rc<Picture>,
        placement: Placement,
        colors: Colors,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Icon {
    Star,
    NoStar,
    Check,
    Lock,
    Menu,
    Play,
    Pause,
    Arrow(Direction),
    Dot,
}
