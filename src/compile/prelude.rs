//! The values of the prelude's settings.

use super::{Context, palette};
use crate::game::{Color, Mouse, ObjectId, Palette, Prelude, Presentation, Settings};
use crate::source::{chars, code, limits, nearest, wrap};
use crate::syntax::{CLASSIC_SPRITE_SIZE, COLOUR_NAMES, Keyword, Name, Phrase, Setting, is_colour};

impl<'a> Context<'a> {
    pub(super) fn prelude(&mut self) -> Prelude {
        self.check_settings();
        let script = self.script;
        let flag = |key| script.settings.iter().any(|setting| setting.key.keyword == key);
        let defaults = Settings::default();
        let (flickscreen, zoomscreen) = (self.screen(Keyword::Flickscreen), self.screen(Keyword::Zoomscreen));
        let mouse_keys = [Keyword::MouseLeft, Keyword::MouseRight, Keyword::MouseDrag, Keyword::MouseUp];
        let prelude = Prelude {
            title: self.value(Keyword::Title).map(|title| title.text.clone()),
            author: self.value(Keyword::Author).map(|author| author.text.clone()),
            homepage: self
                .value(Keyword::Homepage)
                .map(|url| url.text.replacen("http://", "", 1).replacen("https://", "", 1)),
            settings: Settings {
                background_color: self.colour(Keyword::BackgroundColor).unwrap_or(defaults.background_color),
                palette: palette(script),
                text_color: self.colour(Keyword::TextColor).unwrap_or(defaults.text_color),
                key_repeat_interval: self.seconds(Keyword::KeyRepeatInterval).unwrap_or(defaults.key_repeat_interval),
                again_interval: self.seconds(Keyword::AgainInterval).unwrap_or(defaults.again_interval),
                realtime_interval: self.seconds(Keyword::RealtimeInterval),
                flickscreen,
                zoomscreen,
                noundo: flag(Keyword::Noundo),
                norestart: flag(Keyword::Norestart),
                ..defaults
            },
            changes_settings: false,
            run_rules_on_level_start: flag(Keyword::RunRulesOnLevelStart),
            require_player_movement: flag(Keyword::RequirePlayerMovement),
            norepeat_action: flag(Keyword::NorepeatAction),
            throttle_movement: flag(Keyword::ThrottleMovement),
            noaction: flag(Keyword::Noaction),
            scanline: flag(Keyword::Scanline),
            debug: flag(Keyword::Debug),
            verbose_logging: flag(Keyword::VerboseLogging),
            undo_random: flag(Keyword::UndoRandom),
            status_line: self.value(Keyword::StatusLine).map(|text| self.text(text)),
            mouse: Mouse::ALL.map(|event| self.mouse_object(*mouse_keys.get(event as usize)?)),
            mouse_clicks: false,
            local_radius: None,
            allow_undo_level: false,
            section_lock: None,
            nokeyboard: flag(Keyword::Nokeyboard),
            straight_drag: flag(Keyword::StraightDrag),
            level_select: flag(Keyword::LevelSelect),
        };
        self.check_heading(&prelude);
        prelude
    }

    pub(super) fn presentation(&mut self) -> Presentation {
        let side = self.script.sprite_size();
        Presentation { cell: (side, side), tween_length: self.seconds(Keyword::TweenLength), ..Presentation::default() }
    }

    fn value(&self, key: Keyword) -> Option<&'a Phrase> {
        self.script.settings.iter().rfind(|setting| setting.key.keyword == key).map(|setting| &setting.value)
    }

    fn check_settings(&mut self) {
        let sprite_size = self.script.sprite_size();
        for Setting { key, value } in &self.script.settings {
            self.report.add(match key.keyword {
                Keyword::Youtube => {
                    code::IGNORED_VALUE.at(key.span, "`youtube` no longer does anything").hint("remove the line")
                }
                Keyword::ColorPalette if Palette::named(&value.text).is_none() => {
                    let error =
                        code::UNKNOWN_PALETTE.at(value.span, format!("there is no palette called `{}`", value.text));
                    let all = format!("the palettes are {}", Palette::names().collect::<Vec<_>>().join(", "));
                    error.suggest(nearest(&value.text, Palette::names()), all)
                }
                Keyword::SpriteSize
                    if sprite_size == CLASSIC_SPRITE_SIZE
                        && !value.text.parse().is_ok_and(|size| (1..=limits::SPRITE_SIZE).contains(&size)) =>
                {
                    code::BAD_VALUE
                        .at(value.span, format!("`sprite_size` takes a number from 1 to {}", limits::SPRITE_SIZE))
                }
                _ => continue,
            });
        }
    }

    fn colour(&mut self, key: Keyword) -> Option<Color> {
        let value = self.value(key)?;
        if !is_colour(&value.text) {
            let error = code::BAD_COLOUR.at(value.span, format!("`{}` is not a colour", value.text));
            let hint = "write one name such as `darkblue`, or `#` and three or six hex digits";
            self.report.add(error.suggest(nearest(&value.text, COLOUR_NAMES), hint));
            return None;
        }
        Color::parse(&value.text)
    }

    fn seconds(&mut self, key: Keyword) -> Option<f64> {
        let value = self.value(key)?;
        let seconds = value.text.parse::<f64>().ok().filter(|seconds| seconds.is_finite());
        if seconds.is_none() {
            let warning = code::IGNORED_VALUE.at(value.span, "this is not a number of seconds, so it is ignored");
            self.report.add(warning.hint(format!("write it as in `{} 0.1`", key.text())));
        }
        seconds.map(|seconds| seconds.clamp(0.0, limits::INTERVAL_SECONDS))
    }

    fn screen(&mut self, key: Keyword) -> Option<(usize, usize)> {
        let value = self.value(key)?;
        let side = |text: &str| {
            let number = chars::trim(text).parse::<f64>().ok().filter(|number| number.fract() == 0.0)?;
            (1.0..=limits::SCREEN_SIDE as f64).contains(&number).then_some(number as usize)
        };
        let size = value.text.split_once('x').and_then(|(width, height)| side(width).zip(side(height)));
        if size.is_none() {
            let warning = code::BAD_SCREEN_SIZE.at(value.span, "this is not a screen's size, so it is ignored");
            let hint =
                format!("write a width and a height from 1 to {}, as in `{} 12x9`", limits::SCREEN_SIDE, key.text());
            self.report.add(warning.hint(hint));
        }
        size
    }

    fn mouse_object(&mut self, key: Keyword) -> Option<ObjectId> {
        let value = self.value(key)?;
        let name = Name { symbol: self.script.symbols.find(&value.text)?, span: value.span };
        let error = match self.names.meaning(name.symbol).set.as_deref() {
            Some(&[object]) => return Some(object),
            None => self.script.unknown_name(name, self.report),
            Some(_) => code::BAD_VALUE
                .at(value.span, format!("`{}` takes a single object", key.text()))
                .hint("this name stands for several"),
        };
        self.report.add(error);
        None
    }

    /// The author is cut first, down to one line, and then the title.
    fn check_heading(&mut self, prelude: &Prelude) {
        let room = if prelude.noaction || prelude.settings.noundo && prelude.settings.norestart { 6 } else { 5 };
        let title = prelude.title.as_ref().map_or(1, |title| wrap::line_count(title, true));
        let author = prelude.author.as_ref().map_or(0, |author| wrap::line_count(&format!("by {author}"), true));
        let cuts =
            [(Keyword::Author, author > 1 && title + author > room), (Keyword::Title, title + author.min(1) > room)];
        for (key, _) in cuts.into_iter().filter(|&(_, is_cut)| is_cut) {
            let Some(value) = self.value(key) else { continue };
            let warning =
                code::TEXT_TOO_LONG.at(value.span, format!("the {} is cut short on the title screen", key.text()));
            self.report.add(warning.hint(format!(
                "the title and the author have {room} lines of {} characters between them",
                wrap::COLUMNS
            )));
        }
    }
}
