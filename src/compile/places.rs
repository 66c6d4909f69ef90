//! The sections of LEVELS, and where `goto` and `link` lead.

use rustc_hash::FxHashMap;

use super::Context;
use crate::game::{Link, Section};
use crate::source::{Diagnostic, Report, Span, code, nearest};
use crate::syntax::{LevelItem, Name, Phrase, Script};

/// Known before any level is painted, since rules name sections too.
#[derive(Default)]
pub(super) struct Places {
    /// Only those that have an entry. Neighbours of one name are one.
    pub(super) sections: Vec<Section>,
    /// By name in lower case: the places in `sections`, each with its name in the script.
    by_folded_name: FxHashMap<String, Vec<(usize, Span)>>,
    /// By exact name, a place in `Game::entries`.
    link_targets: FxHashMap<String, usize>,
}

impl Places {
    pub(super) fn new(script: &Script, report: &mut Report) -> Self {
        let mut places = Self::default();
        if !script.language.is_extended() {
            return places;
        }
        let has_links = script.levels.iter().any(|item| matches!(item, LevelItem::Link(..)));
        let is_entry =
            |item: &LevelItem| matches!(item, LevelItem::Grid(_) | LevelItem::Message(_) | LevelItem::Goto(_));
        let has_sections = script.levels.iter().skip_while(|item| !matches!(item, LevelItem::Section(_))).any(is_entry);
        let (mut opened, mut title, mut goto): (Option<(&Phrase, Option<u32>)>, _, Option<Span>) = (None, None, None);
        let (mut entries, mut levels) = (0, Vec::new());
        for item in &script.levels {
            let start = match item {
                LevelItem::Section(name) => {
                    opened = Some((name, None));
                    continue;
                }
                &LevelItem::Unlock(span, stars) => {
                    match (&mut opened, places.sections.last_mut()) {
                        (Some((_, unlock)), _) => *unlock = Some(stars),
                        (None, Some(section)) => section.unlock = stars,
                        (None, None) => report.add(
                            code::UNUSED_LEVEL_SETTING
                                .at(span, "there is no section to lock")
                                .hint("start one above it, with `section NAME`"),
                        ),
                    }
                    continue;
                }
                LevelItem::Title(name) => {
                    title = Some(name.text.clone());
                    continue;
                }
                LevelItem::Grid(rows) => {
                    levels.push((title.take().unwrap_or_else(|| format!("Level {}", levels.len() + 1)), entries));
                    rows[0]
                }
                // It leads nowhere, and is left out.
                LevelItem::Goto(_) if !has_sections => continue,
                LevelItem::Message(text) | LevelItem::Goto(text) => text.span,
                LevelItem::Hint(_) | LevelItem::Set(_) | LevelItem::Link(..) | LevelItem::Input(_) => continue,
            };
            if opened.take().is_some_and(|(name, unlock)| places.open(name, unlock, entries)) {
                goto = None;
            }
            if let Some(goto) = goto.take().filter(|_| !has_links) {
                let warning = code::UNREACHABLE_ENTRY.at(start, "play never gets here").label(goto, "it leaves here");
                report.add(warning.hint("move this above the `goto`, or start a section for it"));
            }
            goto = matches!(item, LevelItem::Goto(_)).then_some(start);
            entries += 1;
        }
        for (name, entry) in levels {
            places.link_targets.entry(name).or_insert(entry);
        }
        places
    }

    /// Returns whether the section is a new one.
    fn open(&mut self, name: &Phrase, unlock: Option<u32>, first_entry: usize) -> bool {
        if let Some(last) = self.sections.last_mut().filter(|last| last.name == name.text) {
            last.unlock = unlock.unwrap_or(last.unlock);
            return false;
        }
        let section = Section { name: name.text.clone(), unlock: unlock.unwrap_or(0), first_entry };
        if !section.is_ending() {
            self.by_folded_name.entry(name.text.to_lowercase()).or_default().push((self.sections.len(), name.span));
        }
        self.link_targets.entry(name.text.clone()).or_insert(first_entry);
        self.sections.push(section);
        true
    }
}

impl Context<'_> {
    /// The place in `Game::sections` that a `goto` names.
    pub(super) fn goto_target(&mut self, name: &Phrase) -> Option<usize> {
        let (places, folded) = (self.places, name.text.to_lowercase());
        let error = |message: String| code::UNKNOWN_SECTION.at(name.span, message);
        let error = match places.by_folded_name.get(&folded).map(Vec::as_slice) {
            Some(&[(section, _)]) => return Some(section),
            Some(&[(_, first), (_, second), ..]) => error(format!("several sections are called `{}`", name.text))
                .label(first, "this is one")
                .label(second, "and this is another")
                .hint("rename one: letter case makes no difference to `goto`"),
            _ => {
                let sections = places.sections.iter().filter(|section| !section.is_ending());
                let error = error(format!("there is no section called `{}` to go to", name.text));
                let hint = "a section starts at its `section NAME` line, and needs a level or a message below that";
                self.suggest_place(error, name, sections.map(|section| section.name.as_str()), hint)
            }
        };
        self.report.add(error);
        None
    }

    pub(super) fn link(&mut self, object: Name, target: &Phrase) -> Option<Link> {
        let (places, meaning) = (self.places, self.names.meaning(object.symbol));
        let error = match (self.names.single_object(object.symbol), places.link_targets.get(&target.text)) {
            (Some(object), Some(&entry)) => return Some(Link { object, entry }),
            (None, _) if meaning.definition.is_none() => self.script.unknown_name(object, self.report),
            (None, _) => code::BAD_LINK
                .at(object.span, "a link takes a single object")
                .hint("write a `link` line for each object that this name stands for"),
            (_, None) => {
                let error = code::BAD_LINK.at(target.span, format!("no section or level is called `{}`", target.text));
                let mut names: Vec<&str> = Vec::new();
                if self.report.wants_suggestions() {
                    names.extend(places.link_targets.keys().map(String::as_str));
                    names.sort_unstable();
                }
                self.suggest_place(error, target, names.into_iter(), "name it with `section NAME` or `level NAME`")
            }
        };
        self.report.add(error);
        None
    }

    fn suggest_place<'n>(
        &self,
        error: Diagnostic,
        name: &Phrase,
        names: impl Iterator<Item = &'n str>,
        hint: &str,
    ) -> Diagnostic {
        let names = names.take_while(|_| self.report.wants_suggestions());
        let names: Vec<(String, &str)> = names.map(|name| (name.to_lowercase(), name)).collect();
        let folded = name.text.to_lowercase();
        let near = nearest(&folded, names.iter().map(|(name, _)| name.as_str()));
        let spelt = |wanted: &str| names.iter().find(|(name, _)| name == wanted).map(|&(_, name)| name);
        error.suggest(spelt(&folded).or_else(|| spelt(near?)), hint)
    }
}
