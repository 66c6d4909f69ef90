//! What a script says about how it is shown, and no rule can change.

use std::sync::Arc;

use super::{Color, Easing};

/// How far `translate` has moved something, in dots, to the right and down.
pub(crate) type Offset = (f32, f32);

#[derive(Clone, Debug)]
pub(crate) struct Presentation {
    /// A cell's width and height in dots.
    pub(crate) cell: (usize, usize),
    /// In source order.
    pub(crate) dividers: Vec<Divider>,
    /// In seconds, like `animate_interval`.
    pub(crate) tween_length: Option<f64>,
    /// The steps of a slide, at least 1. Without it there is one to a dot.
    pub(crate) tween_snap: Option<u32>,
    pub(crate) tween_easing: Easing,
    pub(crate) animate_interval: f64,
    pub(crate) title_color: Option<Color>,
    pub(crate) author_color: Option<Color>,
    pub(crate) keyhint_color: Option<Color>,
    /// As written, with any `\n`.
    pub(crate) text_controls: Option<String>,
    pub(crate) text_message_continue: Option<String>,
    pub(crate) solve_symbol: Option<String>,
    pub(crate) custom_font: Option<Resource>,
    pub(crate) font_size: f32,
    /// Each with its name.
    pub(crate) images: Vec<(String, Resource)>,
    pub(crate) skip_title_screen: bool,
    pub(crate) enable_pause: bool,
    pub(crate) continue_is_level_select: bool,
    /// The script says `nokeyboard`, whether or not keys still play.
    pub(crate) is_for_mouse: bool,
}

impl Default for Presentation {
    fn default() -> Self {
        Self {
            cell: (5, 5),
            dividers: Vec::new(),
            tween_length: None,
            tween_snap: None,
            tween_easing: Easing::default(),
            animate_interval: 0.25,
            title_color: None,
            author_color: None,
            keyhint_color: None,
            text_controls: None,
            text_message_continue: None,
            solve_symbol: None,
            custom_font: None,
            font_size: 1.0,
            images: Vec::new(),
            skip_title_screen: false,
            enable_pause: false,
            continue_is_level_select: false,
            is_for_mouse: false,
        }
    }
}

/// Starts a layer group. The layers above the first divider are a group in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Divider {
    /// How many of `Game::layers` are above it.
    pub(crate) first_layer: usize,
    pub(crate) order: CellOrder,
}

/// The order in which a layer group's cells are drawn. The default is reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct CellOrder {
    pub(crate) by_columns: bool,
    pub(crate) from_right: bool,
    pub(crate) from_bottom: bool,
}

impl CellOrder {
    /// What follows a divider's `--`, in lower case. `None` if its first two characters give no order.
    pub(crate) fn parse(arrows: &str) -> Option<Self> {
        let mut arrows = arrows.chars().map(|arrow| match arrow {
            '-' => '>',
            '|' => 'v',
            arrow => arrow,
        });
        let (by_columns, from_right, from_bottom) = match (arrows.next().unwrap_or('>'), arrows.next().unwrap_or('v')) {
            // In rows, Next lets each arrow reverse the other's axis.
            (first @ ('>' | '<'), second @ ('v' | '^')) => (false, second == '^', first == '<'),
            (first @ ('v' | '^'), second @ ('>' | '<')) => (true, second == '<', first == '^'),
            _ => return None,
        };
        Some(Self { by_columns, from_right, from_bottom })
    }
}

/// A font or an image that a script names by a URL.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Resource {
    Data(Arc<[u8]>),
    /// A `data:` URL that cannot be decoded.
    Unreadable,
    /// Any other URL. It is never fetched.
    Remote,
}

impl Resource {
    pub(crate) fn from_url(url: &str) -> Self {
        match data_url::DataUrl::process(url) {
            Ok(url) => url.decode_to_vec().map_or(Self::Unreadable, |(bytes, _)| Self::Data(bytes.into())),
            Err(data_url::DataUrlError::NotADataUrl) => Self::Remote,
            Err(_) => Self::Unreadable,
        }
    }
}
