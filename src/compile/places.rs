//! The sections of LEVELS, and the names by which they and the levels can be reached.

use rustc_hash::FxHashMap;

use crate::game::Section;
use crate::source::{Report, Span, code};
use crate::syntax::{LevelItem, Phrase, Script};

/// Known before any level is painted, since rules name sections too.
#[derive(Default)]
pub(super) struct Places {
    /// Only those that have an entry. Neighbours of one name are one.
    pub(super) sections: Vec<Section>,
    /// By name in lower case: the places in `sections`, each with its name in the script.
    pub(super) by_folded_name: FxHashMap<String, Vec<(usize, Span)>>,
    /// By exact name, a place in `Game::entries`.
    pub(super) link_targets: FxHashMap<String, usize>,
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
                LevelItem::Remember(_) | LevelItem::Play(_) => continue,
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
