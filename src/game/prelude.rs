//! The settings at the top of a script.

use super::{CounterId, Label, Moves, ObjectId, Settings, Text};
use crate::keyboard::Chord;

#[derive(Clone, Debug, Default)]
pub(crate) struct Prelude {
    pub(crate) title: Option<String>,
    pub(crate) author: Option<String>,
    pub(crate) homepage: Option<String>,
    /// Those that rules can change. `Game::settings` gives the ones in force.
    pub(crate) settings: Settings,
    /// `runtime_metadata_twiddling`
    pub(crate) changes_settings: bool,
    pub(crate) run_rules_on_level_start: bool,
    pub(crate) require_player_movement: bool,
    pub(crate) norepeat_action: bool,
    pub(crate) throttle_movement: bool,
    pub(crate) noaction: bool,
    pub(crate) scanline: bool,
    pub(crate) debug: bool,
    pub(crate) verbose_logging: bool,
    pub(crate) undo_random: bool,
    /// Present if a line is reserved under the board.
    pub(crate) status_line: Option<Text>,
    /// The object that each `Mouse` event places, in the order of `Mouse::ALL`.
    pub(crate) mouse: [Option<ObjectId>; Mouse::ALL.len()],
    /// A press that has no object gives the cell the movement `lclick` or `rclick`.
    pub(crate) mouse_clicks: bool,
    /// How many columns and rows from the player a rule can match. If it is negative, none can.
    pub(crate) local_radius: Option<i32>,
    pub(crate) allow_undo_level: bool,
    pub(crate) section_lock: Option<SectionLock>,
    /// Keys play no turns.
    pub(crate) nokeyboard: bool,
    pub(crate) straight_drag: bool,
    pub(crate) level_select: bool,
    /// Names and glyphs keep their letter case, and differ by it.
    pub(crate) case_sensitive: bool,
}

impl Prelude {
    /// The movements that the keys can give the player.
    pub(crate) fn keys(&self) -> Moves {
        match (self.nokeyboard, self.noaction) {
            (true, _) => Moves::NONE,
            (_, true) => Moves::DIRECTIONS,
            _ => Moves::KEYS,
        }
    }

    /// The movement that a mouse event gives all that is in its cell.
    pub(crate) fn click(&self, event: Mouse) -> Moves {
        match event {
            _ if !self.mouse_clicks || self.mouse[event as usize].is_some() => Moves::NONE,
            Mouse::Left => Moves::LEFT_CLICK,
            Mouse::Right => Moves::RIGHT_CLICK,
            Mouse::Drag | Mouse::Up | Mouse::RightDrag | Mouse::RightUp | Mouse::Hover => Moves::NONE,
        }
    }

    /// Whether the event runs a turn.
    pub(crate) fn takes(&self, event: Mouse) -> bool {
        self.mouse[event as usize].is_some() || !self.click(event).is_empty()
    }
}

/// From `key NAME KEY`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OwnKey {
    pub(crate) name: Label,
    pub(crate) chord: Chord,
    /// It is 1 in the turn that the key starts.
    pub(crate) counter: CounterId,
}

/// Which sections the level select bars.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SectionLock {
    /// Those more than so many places after the last solved one.
    Ahead(f64),
    /// All but so many more than are solved.
    Rollover(f64),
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
    /// The pointer entered a cell with the right button down.
    RightDrag,
    /// The right button came up.
    RightUp,
    /// The pointer entered a cell with no button down. It is never a move, and leaves nothing to undo.
    Hover,
}

impl Mouse {
    pub(crate) const ALL: [Self; 7] =
        [Self::Left, Self::Right, Self::Drag, Self::Up, Self::RightDrag, Self::RightUp, Self::Hover];

    pub(crate) fn name(self) -> &'static str {
        ["left", "right", "drag", "up", "rdrag", "rup", "hover"][self as usize]
    }
}
