//! A line's commands, with the texts and the values of settings that they carry.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::compile::Context;
use crate::game::{Command, Setting, Settings, Text, TextId, TextPart, ValueId};
use crate::source::code;
use crate::syntax::{self, Keyword, Phrase, Script, Sound, Word};

pub(super) struct Commands {
    pub(super) texts: Vec<Text>,
    pub(super) settings: Vec<Settings>,
    /// Lines that give a setting the same value share it, so that play cannot tell them apart.
    values: FxHashMap<(Keyword, String), ValueId>,
    /// Each `sfx` that SOUNDS declares.
    declared_sounds: FxHashSet<u32>,
}

impl Commands {
    pub(super) fn new(script: &Script) -> Self {
        let events = script.sounds.iter().filter_map(|sound| match *sound {
            Sound::Event { event, .. } => script.sfx(event),
            Sound::Object { .. } => None,
        });
        Self {
            texts: Vec::new(),
            settings: Vec::new(),
            values: FxHashMap::default(),
            declared_sounds: events.collect(),
        }
    }

    pub(super) fn of(&mut self, rule: &syntax::Rule, context: &mut Context<'_>) -> Vec<Command> {
        let command = |&word: &Word| match word.keyword {
            Keyword::Play => context.piece(rule.piece?).map(Command::Play),
            _ => self.command(word, rule.text.as_ref(), context),
        };
        rule.commands.iter().filter_map(command).collect()
    }

    /// `None` for one that a fault drops.
    fn command(&mut self, word: Word, argument: Option<&Phrase>, context: &mut Context<'_>) -> Option<Command> {
        let mut keep = |context: &mut Context<'_>| {
            let text = argument.map(|phrase| context.text(phrase)).unwrap_or_default();
            let is_blank = text.0.is_empty() && word.keyword == Keyword::Message;
            self.texts.push(if is_blank { Text(vec![TextPart::Literal(" ".into())]) } else { text });
            TextId::new(self.texts.len() - 1)
        };
        Some(match word.keyword {
            Keyword::Cancel => Command::Cancel,
            Keyword::Checkpoint => Command::Checkpoint,
            Keyword::Restart => Command::Restart,
            Keyword::Win => Command::Win,
            Keyword::Again => Command::Again,
            Keyword::NoSave => Command::NoSave,
            Keyword::Undo => Command::Undo,
            Keyword::Quit => Command::Quit,
            Keyword::Link => Command::Link,
            Keyword::AnyAfx => Command::Animation,
            Keyword::Message => Command::Message(keep(context)),
            Keyword::Status => Command::Status(keep(context)),
            Keyword::Lose => Command::Lose(keep(context)),
            Keyword::Log => Command::Log(keep(context)),
            Keyword::Goto => Command::Goto(context.goto_target(argument?)? as u32),
            key if key.is_setting_command() => {
                let (setting, _) = Setting::ALL.into_iter().find(|&(_, name)| name == key.text())?;
                Command::Set(setting, self.value(key, argument?, context)?)
            }
            _ => Command::Sfx(self.sound(word, context)?),
        })
    }

    fn sound(&self, word: Word, context: &mut Context<'_>) -> Option<u32> {
        let sfx = context.script.sfx(word)?;
        if !self.declared_sounds.contains(&sfx) {
            let name = context.script.folded.slice(word.span);
            let warning = code::UNDEFINED_SOUND.at(word.span, format!("`{name}` has no sound"));
            context.report.add(warning.hint(format!("add a line such as `{name} 36772507` to SOUNDS")));
        }
        Some(sfx)
    }

    fn value(&mut self, key: Keyword, value: &Phrase, context: &mut Context<'_>) -> Option<ValueId> {
        let written = context.script.source.slice(value.span);
        if written == "default" {
            return Some(ValueId::PRELUDE);
        }
        let settings = context.changed_settings(key, (written != "wipe").then_some(value));
        if let Some(&id) = self.values.get(&(key, written.to_owned())) {
            return Some(id);
        }
        let Some(id) = ValueId::new(self.settings.len()) else {
            context.report.refuse(value.span, "rules give settings too many different values", u16::MAX);
            return None;
        };
        self.settings.push(settings);
        Some(*self.values.entry((key, written.to_owned())).or_insert(id))
    }
}
