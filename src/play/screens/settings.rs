//! The settings as the menu lists them, and the commands that change them.

use serde_json::Value;

use super::action::{Request, Requests};
use super::context::Context;
use super::game::Playing;
use crate::play::keys::Command;
use crate::render::Colors;
use crate::stored::Settings;

pub(crate) struct Setting {
    /// As in the settings file.
    pub(crate) name: &'static str,
    pub(crate) label: &'static str,
    pub(crate) about: &'static str,
}

const fn setting(name: &'static str, label: &'static str, about: &'static str) -> Setting {
    Setting { name, label, about }
}

pub(crate) const SETTINGS: [Setting; 13] = [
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
    setting("music_volume", "Music", "Left and right change its volume."),
];

const COLORS: [(Colors, &str); 3] =
    [(Colors::Normal, "normal"), (Colors::ColorBlind, "colour-blind"), (Colors::HighContrast, "high contrast")];
const VOLUME_STEP: u8 = 10;

impl Setting {
    pub(crate) fn value(&self, settings: &Settings) -> String {
        match settings.table().get(self.name) {
            Some(&Value::Bool(is_on)) => if is_on { "on" } else { "off" }.to_owned(),
            Some(Value::Number(percent)) => format!("{percent}%"),
            _ => COLORS[settings.colors as usize].1.to_owned(),
        }
    }

    /// Whether it can make a difference in the game.
    pub(crate) fn applies_to(&self, playing: &Playing) -> bool {
        let extras = playing.game().extras;
        match self.name {
            "status_bar" => !extras.is_plain(),
            "victory_panel" => extras.stars,
            "dead_end_warning" => extras.hints,
            "ghost" => extras.timeline,
            "unlock_all" => extras.level_select,
            "music_volume" => !playing.game().music.pieces.is_empty(),
            _ => true,
        }
    }

    /// Goes to the next value or the one before. With no direction, it goes round them all.
    fn adjust(&self, settings: &mut Settings, upwards: Option<bool>) {
        match settings.table().get(self.name) {
            Some(&Value::Bool(is_on)) => drop(settings.set(self.name, (!is_on).into())),
            Some(Value::Number(old)) => {
                let old = old.as_u64().unwrap_or_default() as u8;
                let new = if upwards.is_none() && old == 100 { 0 } else { turned(old, upwards.unwrap_or(true)) };
                drop(settings.set(self.name, new.into()));
            }
            _ => {
                let step = if upwards == Some(false) { COLORS.len() - 1 } else { 1 };
                settings.colors = COLORS[(settings.colors as usize + step) % COLORS.len()].0;
            }
        }
    }
}

fn turned(volume: u8, upwards: bool) -> u8 {
    if upwards { (volume + VOLUME_STEP).min(100) } else { volume.saturating_sub(VOLUME_STEP) }
}

/// `setting` is a place in `SETTINGS`.
pub(super) fn adjust(setting: usize, upwards: Option<bool>, context: &Context) -> Request {
    context.change_settings(|settings| SETTINGS[setting].adjust(settings, upwards))
}

/// Returns whether the command is one that changes a setting, as it does on every screen.
pub(super) fn command(command: Command, playing: Option<&Playing>, context: &Context, out: &mut Requests) -> bool {
    let mut settings = context.settings.clone();
    match command {
        Command::Mute => {
            settings.muted ^= true;
            out.notify(if settings.muted { "Sound off" } else { "Sound on" });
        }
        Command::Quieter | Command::Louder => {
            settings.volume = turned(settings.volume, command == Command::Louder);
            settings.muted = false;
            out.notify(format!("Volume {}%", settings.volume));
        }
        Command::Fullscreen if context.has_window() => settings.fullscreen ^= true,
        Command::StatusBar => settings.status_bar ^= true,
        Command::Ghost => {
            settings.ghost ^= true;
            out.notify(match (settings.ghost, playing.is_some_and(Playing::has_best)) {
                (false, _) => "Ghost off",
                (true, true) => "Ghost on",
                (true, false) => "Ghost on, in levels that you have won before",
            });
        }
        _ => return false,
    }
    out.push(Request::Settings(settings));
    true
}
