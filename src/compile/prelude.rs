//! The values of the prelude's settings.

use super::Context;
use super::layers::LayerOrder;
use crate::game::{Layer, Mouse, ObjectId, Prelude, SectionLock};
use crate::source::{code, wrap};
use crate::syntax::{Keyword, Language, Name, Phrase, Setting};

/// In the order of `Mouse::ALL`: each event's setting, and the object that it places if the setting names none.
const MOUSE: [(Keyword, &str); Mouse::ALL.len()] = [
    (Keyword::MouseLeft, "lmb"),
    (Keyword::MouseRight, "rmb"),
    (Keyword::MouseDrag, "drag"),
    (Keyword::MouseUp, "lmbup"),
    (Keyword::MouseRdrag, "rdrag"),
    (Keyword::MouseRup, "rmbup"),
    (Keyword::MouseHover, "hover"),
];

/// Of a mouse setting.
pub(crate) fn mouse_object_name(setting: &Setting) -> &str {
    let default = MOUSE.iter().find(|&&(key, _)| key == setting.key.keyword && setting.value.text.is_empty());
    default.map_or(&setting.value.text, |&(_, name)| name)
}

impl<'a> Context<'a> {
    pub(super) fn prelude(&mut self, layout: &LayerOrder) -> Prelude {
        self.check_settings();
        let script = self.script;
        let flag = |key| script.setting(key).is_some();
        let prelude = Prelude {
            title: self.value(Keyword::Title).map(|title| title.text.clone()).filter(|title| !title.is_empty()),
            author: self.value(Keyword::Author).map(|author| author.text.clone()).filter(|author| !author.is_empty()),
            homepage: self
                .value(Keyword::Homepage)
                .map(|url| url.text.replacen("http://", "", 1).replacen("https://", "", 1))
                .filter(|url| !url.is_empty() || !script.language.is_extended()),
            settings: self.settings(),
            changes_settings: flag(Keyword::RuntimeMetadataTwiddling),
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
            mouse: MOUSE.map(|(key, _)| self.mouse_object(key, layout)),
            mouse_clicks: flag(Keyword::MouseClicks),
            local_radius: self.amount(Keyword::LocalRadius).map(|radius| radius.floor() as i32),
            allow_undo_level: flag(Keyword::AllowUndoLevel),
            section_lock: self.section_lock(),
            // In a fork it only lets the script do without a player.
            nokeyboard: flag(Keyword::Nokeyboard) && script.language != Language::Fork,
            straight_drag: flag(Keyword::StraightDrag),
            level_select: flag(Keyword::LevelSelect),
            case_sensitive: script.style.case_sensitive,
        };
        self.check_heading(&prelude);
        prelude
    }

    pub(super) fn value(&self, key: Keyword) -> Option<&'a Phrase> {
        self.script.setting(key).map(|setting| &setting.value)
    }

    /// A setting's number.
    pub(super) fn amount(&mut self, key: Keyword) -> Option<f64> {
        let value = self.value(key)?;
        let number = self.number(&value.text);
        if number.is_none() {
            self.report.add(code::IGNORED_VALUE.at(value.span, "this is not a number, so it is ignored"));
        }
        number
    }

    fn check_settings(&mut self) {
        use Keyword::{
            ContinueIsLevelSelect, GameUri, LevelSelect, LevelSelectLock, LevelSelectSolveSymbol,
            LevelSelectUnlockedAhead, LevelSelectUnlockedRollover, LevelTitleStyle, ShowLevelTitleInMenu, Youtube,
        };
        let script = self.script;
        let [selects, locks, looks_ahead] =
            [LevelSelect, LevelSelectLock, LevelSelectUnlockedAhead].map(|key| script.setting(key).is_some());
        for Setting { key, .. } in &script.settings {
            let why = match key.keyword {
                Youtube => "no longer does anything",
                GameUri | LevelTitleStyle | ShowLevelTitleInMenu => "does nothing in pzl",
                LevelSelectLock | LevelSelectSolveSymbol | ContinueIsLevelSelect if !selects => {
                    "does nothing without `level_select`"
                }
                LevelSelectUnlockedAhead | LevelSelectUnlockedRollover if !locks => {
                    "does nothing without `level_select_lock`"
                }
                LevelSelectUnlockedRollover if looks_ahead => "does nothing beside `level_select_unlocked_ahead`",
                _ => continue,
            };
            self.report.add(
                code::IGNORED_VALUE.at(key.span, format!("`{}` {why}", key.keyword.text())).hint("remove the line"),
            );
        }
    }

    fn section_lock(&mut self) -> Option<SectionLock> {
        let (ahead, rollover) =
            (self.amount(Keyword::LevelSelectUnlockedAhead), self.amount(Keyword::LevelSelectUnlockedRollover));
        let lock =
            ahead.map(SectionLock::Ahead).or(rollover.map(SectionLock::Rollover)).unwrap_or(SectionLock::Ahead(1.0));
        self.script.setting(Keyword::LevelSelectLock).map(|_| lock)
    }

    fn mouse_object(&mut self, key: Keyword, layout: &LayerOrder) -> Option<ObjectId> {
        let script = self.script;
        let setting = script.setting(key)?;
        let (text, span) = (mouse_object_name(setting), setting.value.span);
        let symbol = script.symbols.find(text);
        let error = match symbol.map(|symbol| (symbol, self.names.meaning(symbol).set.as_deref())) {
            Some((_, Some(&[object]))) => {
                let layer = layout.layers.get(self.names.layer(object).index());
                if let Some(layer) = layer.filter(|layer| layer.objects.len() > 1 && self.dialect.mouse_joins_layer) {
                    self.warn_of_mouse_layer(setting, layer);
                }
                return Some(object);
            }
            _ if setting.value.text.is_empty() => code::UNKNOWN_NAME
                .at(
                    setting.key.span,
                    format!("with no name after it, `{}` places an object called `{text}`", key.text()),
                )
                .hint("define that object, or name another here"),
            Some((symbol, None)) => script.unknown_name(Name { symbol, span }, self.report),
            _ => code::BAD_VALUE
                .at(span, format!("`{}` takes a single object", key.text()))
                .hint("this name stands for several"),
        };
        self.report.add(error);
        None
    }

    /// The mouse's objects may share a layer with one another, since a turn has only one event.
    fn warn_of_mouse_layer(&mut self, setting: &Setting, layer: &Layer) {
        let script = self.script;
        let names = MOUSE.iter().filter_map(|&(key, _)| script.symbols.find(mouse_object_name(script.setting(key)?)));
        let placed: Vec<ObjectId> = names.filter_map(|name| self.names.single_object(name)).collect();
        if layer.members().any(|object| !placed.contains(&object)) {
            let warning =
                code::MOUSE_LAYER.at(setting.key.span, "the mouse's object may land in a cell whose layer is taken");
            self.report.add(warning.label(layer.span, "it shares this layer").hint("give it a layer of its own"));
        }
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
