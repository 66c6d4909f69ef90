//! The settings that rules can change.

use serde::{Deserialize, Serialize};

use super::{Color, Palette, Rgb};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    pub(crate) noundo: bool,
    pub(crate) norestart: bool,
    /// In seconds, like the other intervals.
    pub(crate) realtime_interval: Option<f64>,
    pub(crate) again_interval: f64,
    pub(crate) key_repeat_interval: f64,
    pub(crate) background_color: Color,
    pub(crate) text_color: Color,
    pub(crate) palette: Palette,
    /// A width and a height in cells, each at least 1.
    pub(crate) flickscreen: Option<(usize, usize)>,
    pub(crate) zoomscreen: Option<(usize, usize)>,
    pub(crate) smoothscreen: Option<Smooth>,
    pub(crate) message_align: Align,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            noundo: false,
            norestart: false,
            realtime_interval: None,
            again_interval: 0.15,
            key_repeat_interval: 0.15,
            background_color: Color::BLACK,
            text_color: Color::WHITE,
            palette: Palette::default(),
            flickscreen: None,
            zoomscreen: None,
            smoothscreen: None,
            message_align: Align::Centre,
        }
    }
}

impl Settings {
    /// The background's colour as it is seen.
    pub(crate) fn paper(&self) -> Rgb {
        self.palette.over(self.background_color, [0; 3])
    }

    /// The text's, likewise.
    pub(crate) fn ink(&self) -> Rgb {
        self.palette.over(self.text_color, self.paper())
    }

    #[inline]
    pub(crate) fn camera(&self) -> Camera {
        match (self.flickscreen, self.zoomscreen, self.smoothscreen) {
            (Some((width, height)), ..) => Camera::Flick { width, height },
            (_, Some((width, height)), _) => Camera::Zoom { width, height },
            (.., Some(smooth)) => Camera::Smooth(smooth),
            (None, None, None) => Camera::Whole,
        }
    }

    pub(super) fn take(&mut self, setting: Setting, from: &Self) {
        match setting {
            Setting::Noundo => self.noundo = from.noundo,
            Setting::Norestart => self.norestart = from.norestart,
            Setting::RealtimeInterval => self.realtime_interval = from.realtime_interval,
            Setting::AgainInterval => self.again_interval = from.again_interval,
            Setting::KeyRepeatInterval => self.key_repeat_interval = from.key_repeat_interval,
            Setting::BackgroundColor => self.background_color = from.background_color,
            Setting::TextColor => self.text_color = from.text_color,
            Setting::ColorPalette => self.palette = from.palette,
            Setting::Flickscreen => self.flickscreen = from.flickscreen,
            Setting::Zoomscreen => self.zoomscreen = from.zoomscreen,
            Setting::Smoothscreen => self.smoothscreen = from.smoothscreen,
            Setting::MessageTextAlign => self.message_align = from.message_align,
        }
    }
}

/// Names one field of `Settings`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Setting {
    Noundo,
    Norestart,
    RealtimeInterval,
    AgainInterval,
    KeyRepeatInterval,
    BackgroundColor,
    TextColor,
    ColorPalette,
    Flickscreen,
    Zoomscreen,
    Smoothscreen,
    MessageTextAlign,
}

impl Setting {
    /// In order, each with its word in a script.
    pub(crate) const ALL: [(Self, &str); 12] = [
        (Self::Noundo, "noundo"),
        (Self::Norestart, "norestart"),
        (Self::RealtimeInterval, "realtime_interval"),
        (Self::AgainInterval, "again_interval"),
        (Self::KeyRepeatInterval, "key_repeat_interval"),
        (Self::BackgroundColor, "background_color"),
        (Self::TextColor, "text_color"),
        (Self::ColorPalette, "color_palette"),
        (Self::Flickscreen, "flickscreen"),
        (Self::Zoomscreen, "zoomscreen"),
        (Self::Smoothscreen, "smoothscreen"),
        (Self::MessageTextAlign, "message_text_align"),
    ];

    pub(crate) fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    /// Whether a change of it centres the camera on the player.
    pub(crate) fn centres_camera(self) -> bool {
        matches!(self, Self::ColorPalette | Self::Flickscreen | Self::Zoomscreen | Self::Smoothscreen)
    }
}

/// Where a setting's value comes from: the prelude, or one of `Rules::settings`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct ValueId(u16);

impl ValueId {
    pub(crate) const PRELUDE: Self = Self(0);

    /// `None` past the most that a game can have.
    pub(crate) fn new(index: usize) -> Option<Self> {
        u16::try_from(index + 1).ok().map(Self)
    }

    /// Its place in `Rules::settings`.
    pub(crate) fn index(self) -> Option<usize> {
        usize::from(self.0).checked_sub(1)
    }
}

/// The value in force of each `Setting`.
pub(crate) type Values = [ValueId; Setting::ALL.len()];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Align {
    Left,
    Centre,
    Right,
}

/// How much of a level is on show. Sizes are in cells, and at least 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Camera {
    Whole,
    Flick { width: usize, height: usize },
    Zoom { width: usize, height: usize },
    Smooth(Smooth),
}

/// A camera that glides after the player.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Smooth {
    pub(crate) width: usize,
    pub(crate) height: usize,
    /// The width and height of the box that the player can walk in without moving the camera. Each is at least 1.
    pub(crate) free: (usize, usize),
    /// It moves by whole boxes.
    pub(crate) flicks: bool,
    /// The share of the remaining way that it goes in a sixtieth of a second.
    pub(crate) rate: f64,
}

impl Camera {
    /// The width and height of the viewport, unless that is the whole level.
    pub(crate) fn size(self) -> Option<(usize, usize)> {
        match self {
            Self::Whole => None,
            Self::Flick { width, height } | Self::Zoom { width, height } => Some((width, height)),
            Self::Smooth(Smooth { width, height, .. }) => Some((width, height)),
        }
    }
}
