//! The settings that say how a game is shown, and its groups of layers.

use super::Context;
use super::layers::LayerOrder;
use crate::game::{CellOrder, Color, Divider, Easing, Presentation, Resource};
use crate::source::{chars, code, limits};
use crate::syntax::{self, Keyword, cell_size};

impl Context<'_> {
    pub(super) fn presentation(&mut self, layout: &LayerOrder) -> Presentation {
        let (script, defaults) = (self.script, Presentation::default());
        if !script.language.is_extended() {
            return defaults;
        }
        if let Some(size) = self.value(Keyword::SpriteSize).filter(|size| cell_size(&size.text).is_none()) {
            let message =
                format!("`sprite_size` takes a number from 1 to {}, or two as in `8x12`", limits::SPRITE_SIZE);
            self.report.add(code::BAD_VALUE.at(size.span, message));
        }
        let flag = |key| script.setting(key).is_some();
        let text = |key| script.setting(key).map(|setting| setting.value.text.clone());
        let divider = |divider: &syntax::Divider| Divider {
            first_layer: layout.line_starts[divider.next_line],
            order: CellOrder::parse(&divider.arrows.map(Keyword::text).concat()).unwrap_or_default(),
        };
        Presentation {
            cell: script.cell_size(),
            dividers: script.dividers.iter().map(divider).collect(),
            tween_length: self.interval(Keyword::TweenLength),
            tween_snap: self.amount(Keyword::TweenSnap).map(|steps| (steps as u32).max(1)),
            tween_easing: self.easing(),
            animate_interval: self.interval(Keyword::AnimateInterval).unwrap_or(defaults.animate_interval),
            title_color: self.own_colour(Keyword::TitleColor),
            author_color: self.own_colour(Keyword::AuthorColor),
            keyhint_color: self.own_colour(Keyword::KeyhintColor),
            text_controls: text(Keyword::TextControls),
            text_message_continue: text(Keyword::TextMessageContinue),
            solve_symbol: text(Keyword::LevelSelectSolveSymbol),
            custom_font: text(Keyword::CustomFont).filter(|url| !url.is_empty()).map(|url| Resource::from_url(&url)),
            font_size: self.amount(Keyword::FontSize).map_or(defaults.font_size, |size| size as f32),
            images: self.images(),
            skip_title_screen: flag(Keyword::SkipTitleScreen),
            enable_pause: flag(Keyword::EnablePause),
            continue_is_level_select: flag(Keyword::ContinueIsLevelSelect),
            is_for_mouse: flag(Keyword::Nokeyboard),
        }
    }

    fn interval(&mut self, key: Keyword) -> Option<f64> {
        self.seconds(key, self.value(key)?).map_err(|fault| self.report.add(*fault)).ok()
    }

    fn own_colour(&mut self, key: Keyword) -> Option<Color> {
        self.colour(self.value(key)?).map_err(|fault| self.report.add(*fault)).ok()
    }

    fn easing(&mut self) -> Easing {
        let Some(value) = self.value(Keyword::TweenEasing) else { return Easing::default() };
        Easing::parse(&value.text).unwrap_or_else(|| {
            let error = code::BAD_VALUE.at(value.span, format!("there is no easing called `{}`", value.text));
            let hint =
                "write `linear`, or `easeIn`, `easeOut` or `easeInOut` joined to `Quad`, `Cubic`, `Quart` or `Quint`";
            self.report.add(error.hint(hint));
            Easing::default()
        })
    }

    fn images(&mut self) -> Vec<(String, Resource)> {
        let Some(value) = self.value(Keyword::LoadImages) else { return Vec::new() };
        let image = |piece: &str| {
            let image = piece.split_once('=').filter(|(name, url)| !name.is_empty() && !url.is_empty());
            if image.is_none() {
                let error = code::BAD_VALUE.at(value.span, "each image is written as `NAME=ADDRESS`, with no spaces");
                self.report.add(error.caption("one of these is not, and is left out"));
            }
            image.map(|(name, url)| (name.to_owned(), Resource::from_url(url)))
        };
        value.text.split(chars::is_space).filter(|piece| !piece.is_empty()).filter_map(image).collect()
    }
}
