//! The settings at the top of a script.

use super::{Moves, ObjectId, Rgb, Text};

#[derive(Clone, Debug)]
pub(crate) struct Prelude {
    pub(crate) title: Option<String>,
    pub(crate) author: Option<String>,
    pub(crate) homepage: Option<String>,
    pub(crate) background_color: Rgb,
    pub(crate) text_color: Rgb,
    /// In seconds, like the other intervals.
    pub(crate) key_repeat_interval: f64,
    pub(crate) again_interval: f64,
    pub(crate) realtime_interval: Option<f64>,
    pub(crate) camera: Camera,
    pub(crate) run_rules_on_level_start: bool,
    pub(crate) require_player_movement: bool,
    pub(crate) norepeat_action: bool,
    pub(crate) throttle_movement: bool,
    pub(crate) noaction: bool,
    pub(crate) noundo: bool,
    pub(crate) norestart: bool,
    pub(crate) scanline: bool,
    pub(crate) debug: bool,
    pub(crate) verbose_logging: bool,
    pub(crate) undo_random: bool,
    /// Present if a line is reserved under the board.
    pub(crate) status_line: Option<Text>,
    /// The object that each `Mouse` event places, in the order of `Mouse::ALL`.
    pub(crate) mouse: [Option<ObjectId>; 4],
    pub(crate) nokeyboard: bool,
    pub(crate) straight_drag: bool,
    pub(crate) level_select: bool,
    pub(crate) palette: super::Palette,
}

impl Prelude {
    /// The movements that the keys can give the player.
    pub(crate) fn keys(&self) -> Moves {
        match (self.nokeyboard, self.noaction) {
            (true, _) => Moves::NONE,
            (_, true) => Moves::DIRECTIONS,
            _ => Moves::ALL,
        }
    }
}

impl Default for Prelude {
    fn default() -> Self {
        Self {
            title: None,
            author: None,
            homepage: None,
            background_color: [0; 3],
            text_color: [255; 3],
            key_repeat_interval: 0.15,
            again_interval: 0.15,
            realtime_interval: None,
            camera: Camera::Whole,
            run_rules_on_level_start: false,
            require_player_movement: false,
            norepeat_action: false,
            throttle_movement: false,
            noaction: false,
            noundo: false,
            norestart: false,
            scanline: false,
            debug: false,
            verbose_logging: false,
            undo_random: false,
            status_line: None,
            mouse: [None; 4],
            nokeyboard: false,
            straight_drag: false,
            level_select: false,
            palette: Default::default(),
        }
    }
}

/// How much of a level is on show. Sizes are in cells, and at least 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Camera {
    Whole,
    Flick { width: usize, height: usize },
    Zoom { width: usize, height: usize },
}

/// What the mouse did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mouse {
    /// The left button went down.
    Left,
    /// The right button went down.
    Right,
    /// The pointer entered a cell with a button down.
    Drag,
    /// The button came up.
    Up,
}

impl Mouse {
    pub(crate) const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Drag, Self::Up];

    pub(crate) fn name(self) -> &'static str {
        ["left", "right", "drag", "up"][self as usize]
    }
}
