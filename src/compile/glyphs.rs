//! The characters that levels are drawn with.

use rustc_hash::FxHashMap;

use super::Context;
use super::legend::{Entry, Legend};
use crate::game::{Object, ObjectId, Objects};
use crate::source::{chars, code};
use crate::syntax::{DefinitionKind, Symbol};

pub(super) struct Glyphs {
    /// With its character, unless it is an emoji that takes several.
    all: Vec<(Option<char>, Objects)>,
    ascii: [u16; 128],
    others: FxHashMap<u16, u16>,
    /// Those of more than one UTF-16 unit, which only the extended language has.
    emoji: FxHashMap<String, u16>,
}

/// Editors add and drop this sign, which asks for a character to be drawn in colour, as they please.
const IN_COLOUR: char = '\u{fe0f}';

impl Glyphs {
    /// No glyph's number.
    pub(super) const NONE: u16 = u16::MAX;

    #[inline]
    pub(super) fn number(&self, unit: u16) -> u16 {
        *self.ascii.get(usize::from(unit)).or_else(|| self.others.get(&unit)).unwrap_or(&Self::NONE)
    }

    /// Of one cell of a row in the extended language.
    pub(super) fn number_of_cell(&self, cell: &str) -> u16 {
        let mut units = cell.encode_utf16().filter(|&unit| u32::from(unit) != u32::from(IN_COLOUR));
        match (units.next(), units.next()) {
            (Some(unit), None) => self.number(unit),
            _ => *self.emoji.get(&cell.replace(IN_COLOUR, "")).unwrap_or(&Self::NONE),
        }
    }

    pub(super) fn count(&self) -> usize {
        self.all.len()
    }

    pub(super) fn objects(&self, number: u16) -> &[ObjectId] {
        self.all.get(usize::from(number)).map_or(&[], |(_, objects)| objects)
    }

    pub(super) fn listed(&self) -> Vec<(char, Objects)> {
        self.all.iter().filter_map(|(glyph, objects)| Some(((*glyph)?, objects.clone()))).collect()
    }

    fn add(&mut self, name: &str, objects: &Objects, has_emoji: bool) {
        let mut chars = name.chars().filter(|&c| c != IN_COLOUR || !has_emoji);
        let glyph = chars.next().filter(|_| chars.next().is_none());
        let number = self.all.len() as u16;
        match glyph.and_then(|glyph| u16::try_from(glyph).ok()) {
            _ if number == Self::NONE => return,
            Some(unit) if self.number(unit) != Self::NONE => return,
            Some(unit @ ..128) => self.ascii[usize::from(unit)] = number,
            Some(unit) => drop(self.others.insert(unit, number)),
            None if has_emoji && chars::cells(name).nth(1).is_none() && self.number_of_cell(name) == Self::NONE => {
                self.emoji.insert(name.replace(IN_COLOUR, ""), number);
            }
            None => return,
        }
        self.all.push((glyph, objects.clone()));
    }
}

impl Context<'_> {
    /// A name keeps the first meaning that can be worked out: synonyms are tried before aggregates, round after round.
    pub(super) fn glyphs(&mut self, legend: &Legend, objects: &[Object]) -> Glyphs {
        let mut placed: Vec<Option<Objects>> = vec![None; self.script.symbols.count()];
        for name in self.script.object_names.iter().map(|name| name.symbol) {
            let object = self.names.meaning(name).object.filter(|object| object.layer.is_some());
            placed[name.index()] = Some(object.iter().map(|object| object.id).collect());
        }
        let of_kind = |kind| legend.entries.iter().filter(move |entry| entry.kind == kind);
        let mut waiting: Vec<&Entry> =
            of_kind(DefinitionKind::Synonym).chain(of_kind(DefinitionKind::Aggregate)).collect();
        // Each round after the second is owed to a name that is used before its definition, which is an error.
        for _ in 0..self.report.survivable_errors() + 3 {
            let before = waiting.len();
            waiting.retain(|entry| {
                let name = entry.name.symbol.index();
                if placed[name].is_none() && entry.members.iter().all(|member| placed[member.index()].is_some()) {
                    placed[name] = Some(self.stack(entry, &placed, objects));
                }
                placed[name].is_none()
            });
            if waiting.len() == before {
                break;
            }
        }
        let mut glyphs = Glyphs {
            all: Vec::new(),
            ascii: [Glyphs::NONE; 128],
            others: FxHashMap::default(),
            emoji: FxHashMap::default(),
        };
        for name in self.script.definitions() {
            if let Some(objects) = &placed[name.symbol.index()] {
                glyphs.add(self.script.text(name.symbol), objects, self.script.language.is_extended());
            }
        }
        glyphs
    }

    /// Of two members on one layer, the first is placed.
    fn stack(&mut self, entry: &Entry, placed: &[Option<Objects>], objects: &[Object]) -> Objects {
        let mut stack = Objects::new();
        for &member in &entry.members {
            let members = placed[member.index()].as_deref().unwrap_or_default();
            if members.is_empty() && entry.kind == DefinitionKind::Aggregate {
                self.report.add(code::NO_LAYER.at(entry.name.span, "a member is on no layer").per(member).echo());
            }
            for &id in members {
                // Objects are numbered by layer, so the stack is in the order of both.
                match stack.binary_search_by_key(&objects[id.index()].layer, |other| objects[other.index()].layer) {
                    Err(at) => stack.insert(at, id),
                    Ok(at) => self.overlap(entry, member, &objects[stack[at].index()], &objects[id.index()]),
                }
            }
        }
        stack
    }

    fn overlap(&mut self, entry: &Entry, member: Symbol, first: &Object, second: &Object) {
        let [a, b] = [first, second].map(|object| match object.name.contains(':') {
            true => object.name.as_str(),
            false => self.script.source.slice(object.span),
        });
        let error = code::SAME_LAYER.at(entry.name.span, format!("`{a}` and `{b}` cannot share a cell"));
        let error = error
            .caption("this puts them together")
            .label(self.names.layer_line(first.layer), "both are on this layer");
        self.report
            .add(error.hint("move one to another layer; or, if either will do, write `or`").per(member).aftermath());
    }
}
