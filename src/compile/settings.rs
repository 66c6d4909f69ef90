//! The values of the settings that rules can change, in the prelude and in a rule alike.

use super::{Context, palette};
use crate::game::{Align, Color, Palette, Settings, Smooth};
use crate::source::{Diagnostic, chars, code, limits, nearest};
use crate::syntax::{COLOUR_NAMES, Keyword, Language, Phrase, amount, is_alpha_colour, is_colour};

/// What Next takes for `key_repeat_interval`.
const FORK_KEY_REPEAT: f64 = 0.2;

impl Context<'_> {
    pub(super) fn settings(&mut self) -> Settings {
        let mut settings = self.default_settings();
        for (at, setting) in self.script.settings.iter().enumerate() {
            let key = setting.key.keyword;
            let is_last = || self.script.settings[at + 1..].iter().all(|later| later.key.keyword != key);
            // Every palette is checked, and the last known one counts.
            if key.is_setting_command() && (key == Keyword::ColorPalette || is_last()) {
                let faults = self.set(&mut settings, key, &setting.value);
                faults.into_iter().for_each(|fault| self.report.add(fault));
            }
        }
        Settings { palette: palette(self.script), ..settings }
    }

    /// The defaults, with one setting as a rule gives it. `None` wipes it.
    pub(super) fn changed_settings(&mut self, key: Keyword, value: Option<&Phrase>) -> Settings {
        let mut settings = self.default_settings();
        for fault in value.map(|value| self.set(&mut settings, key, value)).unwrap_or_default() {
            self.report.add(fault.warning_if(true));
        }
        settings
    }

    fn default_settings(&self) -> Settings {
        let defaults = Settings::default();
        if self.script.language == Language::Fork {
            Settings { key_repeat_interval: FORK_KEY_REPEAT, ..defaults }
        } else {
            defaults
        }
    }

    /// What is faulty is left as it was.
    fn set(&self, settings: &mut Settings, key: Keyword, value: &Phrase) -> Vec<Diagnostic> {
        let outcome = match key {
            Keyword::Noundo => {
                settings.noundo = true;
                Ok(())
            }
            Keyword::Norestart => {
                settings.norestart = true;
                Ok(())
            }
            Keyword::RealtimeInterval => {
                self.seconds(key, value).map(|seconds| settings.realtime_interval = Some(seconds))
            }
            Keyword::AgainInterval => self.seconds(key, value).map(|seconds| settings.again_interval = seconds),
            Keyword::KeyRepeatInterval => {
                self.seconds(key, value).map(|seconds| settings.key_repeat_interval = seconds)
            }
            Keyword::BackgroundColor => self.colour(value).map(|colour| settings.background_color = colour),
            Keyword::TextColor => self.colour(value).map(|colour| settings.text_color = colour),
            Keyword::Flickscreen => screen(key, value).map(|size| settings.flickscreen = Some(size)),
            Keyword::Zoomscreen => screen(key, value).map(|size| settings.zoomscreen = Some(size)),
            Keyword::Smoothscreen => smooth(value).map(|smooth| settings.smoothscreen = Some(smooth)),
            Keyword::MessageTextAlign => {
                settings.message_align = match value.text.as_str() {
                    "left" => Align::Left,
                    "right" => Align::Right,
                    _ => Align::Centre,
                };
                Ok(())
            }
            _ => {
                let (palette, faults) = palette::read(value, self.script);
                settings.palette = palette.unwrap_or_else(Palette::default);
                return faults;
            }
        };
        outcome.err().into_iter().map(|fault| *fault).collect()
    }

    pub(super) fn colour(&self, value: &Phrase) -> Result<Color, Box<Diagnostic>> {
        let is_valid = if self.script.language.is_extended() { is_alpha_colour } else { is_colour };
        Color::parse(&value.text).filter(|_| is_valid(&value.text)).ok_or_else(|| {
            let error = code::BAD_COLOUR.at(value.span, format!("`{}` is not a colour", value.text));
            let hint = "write one name such as `darkblue`, or `#` and three or six hex digits";
            error.suggest(nearest(&value.text, COLOUR_NAMES), hint).into()
        })
    }

    pub(super) fn seconds(&self, key: Keyword, value: &Phrase) -> Result<f64, Box<Diagnostic>> {
        let seconds = self.number(&value.text).map(|seconds| seconds.clamp(0.0, limits::INTERVAL_SECONDS));
        seconds.ok_or_else(|| {
            let warning = code::IGNORED_VALUE.at(value.span, "this is not a number of seconds, so it is ignored");
            warning.hint(format!("write it as in `{} 0.1`", key.text())).into()
        })
    }

    /// The extended language takes the longest start of the text that is a number, so `0.5s` is 0.5.
    pub(super) fn number(&self, text: &str) -> Option<f64> {
        /// Far more than a number's digits can mean.
        const LONGEST: usize = 64;
        let parse = |text: &str| text.parse::<f64>().ok().filter(|number| number.is_finite());
        let starts = (1..text.len().min(LONGEST)).rev().filter(|_| self.script.language.is_extended());
        parse(text).or_else(|| starts.filter_map(|length| text.get(..length)).find_map(parse))
    }
}

fn screen(key: Keyword, value: &Phrase) -> Result<(usize, usize), Box<Diagnostic>> {
    let side = |text: &str| {
        let number = chars::trim(text).parse::<f64>().ok().filter(|number| number.fract() == 0.0)?;
        (1.0..=limits::SCREEN_SIDE as f64).contains(&number).then_some(number as usize)
    };
    value.text.split_once('x').and_then(|(width, height)| side(width).zip(side(height))).ok_or_else(|| {
        let warning = code::BAD_SCREEN_SIZE.at(value.span, "this is not a screen's size, so it is ignored");
        let hint = format!("write a width and a height from 1 to {}, as in `{} 12x9`", limits::SCREEN_SIDE, key.text());
        warning.hint(hint).into()
    })
}

/// `[flick] WxH [IxJ [S]]`
fn smooth(value: &Phrase) -> Result<Smooth, Box<Diagnostic>> {
    const USUAL_RATE: f64 = 0.125;
    let side = |text: &str| {
        text.parse().ok().filter(|side| (1..=limits::SCREEN_SIDE).contains(side) && !text.starts_with('+'))
    };
    let size = |text: &str| text.split_once('x').and_then(|(width, height)| side(width).zip(side(height)));
    let read = || {
        let mut pieces = value.text.split(chars::is_space).filter(|piece| !piece.is_empty()).peekable();
        let flicks = pieces.next_if_eq(&"flick").is_some();
        let (width, height) = size(pieces.next()?)?;
        let free = pieces.next().map_or(Some(if flicks { (width, height) } else { (1, 1) }), size)?;
        let rate = pieces.next().map_or(Some(USUAL_RATE), amount)?.min(1.0);
        pieces.next().is_none().then_some(Smooth { width, height, free, flicks, rate })
    };
    read().ok_or_else(|| {
        let error = code::BAD_VALUE.at(value.span, "`smoothscreen` takes `[flick] WxH [IxJ [S]]`");
        let hint = format!("as in `smoothscreen 15x11 3x3 0.2`, with sizes from 1 to {}", limits::SCREEN_SIDE);
        error.caption("this is ignored").hint(hint).into()
    })
}
