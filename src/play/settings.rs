//! The settings as the menu lists them.

use serde_json::Value;

use crate::render::Colors;
use crate::stored::Settings;

pub(super) struct Setting {
    /// As in the settings file.
    pub(super) name: &'static str,
    pub(super) label: &'static str,
    pub(super) about: &'static str,
}

const fn setting(name: &'static str, label: &'static str, about: &'static str) -> Setting {
    Setting { name, label, about }
}

pub(super) const SETTINGS: [Setting; 12] = [
    setting("status_bar", "Status bar", "Moves, par, time and goals in a level."),
    setting("victory_panel", "Victory panel", "Your stars and score after each win."),
    setting("dead_end_warning", "Dead-end warning", "Tells you when a level cannot be won."),
    setting("ghost", "Ghost", "Your best run moves each time you do."),
    setting("unlock_all", "Open all levels", "Choose any level, solved or not."),
    setting("sliding", "Sliding", "What moves slides from cell to cell."),
    setting("input_buffer", "Input buffer", "Keeps keys pressed during an animation."),
    setting("reduced_motion", "Reduced motion", "Nothing slides, whatever a game asks."),
    setting("colors", "Colours", "Outlines and marks tell objects apart."),
    setting("fullscreen", "Fullscreen", "Fills the display."),
    setting("muted", "Mute", "Plays no sound."),
    setting("volume", "Volume", "Left and right change it."),
];

const COLORS: [(Colors, &str); 3] =
    [(Colors::Normal, "normal"), (Colors::ColorBlind, "colour-blind"), (Colors::HighContrast, "high contrast")];
const VOLUME_STEP: u8 = 10;

impl Setting {
    pub(super) fn value(&self, settings: &Settings) -> String {
        match settings.table().get(self.name) {
            Some(&Value::Bool(is_on)) => if is_on { "on" } else { "off" }.to_owned(),
            Some(Value::Number(percent)) => format!("{percent}%"),
            _ => COLORS[settings.colors as usize].1.to_owned(),
        }
    }

    /// Goes to the next value or the one before. With no direction, it goes round them all.
    pub(super) fn adjust(&self, settings: &mut Settings, upwards: Option<bool>) {
        match settings.table().get(self.name) {
            Some(&Value::Bool(is_on)) => drop(settings.set(self.name, (!is_on).into())),
            Some(Value::Number(_)) if upwards.is_none() && settings.volume == 100 => settings.volume = 0,
            Some(Value::Number(_)) => turn_volume(settings, upwards.unwrap_or(true)),
            _ => {
                let step = if upwards == Some(false) { COLORS.len() - 1 } else { 1 };
                settings.colors = COLORS[(settings.colors as usize + step) % COLORS.len()].0;
            }
        }
    }
}

pub(super) fn turn_volume(settings: &mut Settings, upwards: bool) {
    let volume = settings.volume;
    settings.volume = if upwards { (volume + VOLUME_STEP).min(100) } else { volume.saturating_sub(VOLUME_STEP) };
}
