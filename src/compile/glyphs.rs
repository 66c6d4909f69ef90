//! The characters that levels are drawn with.

use rustc_hash::FxHashMap;

use super::Context;
use super::legend::{Entry, Legend};
use crate::game::{Object, ObjectId, Objects};
use crate::source::{code, limits};
use crate::syntax::{DefinitionKind, Symbol};

pub(super) struct Glyphs {
    all: Vec<(char, Objects)>,
    ascii: [u16; 128],
    others: FxHashMap<u16, u16>,
}

impl Glyphs {
    /// No glyph's number: there are fewer characters of one UTF-16 unit.
    pub(super) const NONE: u16 = u16::MAX;

    #[inline]
    pub(super) fn number(&self, unit: u16) -> u16 {
        *self.ascii.get(usize::from(unit)).or_else(|| self.others.get(&unit)).unwrap_or(&Self::NONE)
    }

    pub(super) fn objects(&self, number: u16) -> &[ObjectId] {
        self.all.get(usize::from(number)).map_or(&[], |(_, objects)| objects)
    }

    pub(super) fn listed(&self) -> Vec<(char, Objects)> {
        self.all.clone()
    }

    fn add(&mut self, name: &str, objects: &Objects) {
        let mut chars = name.chars();
        let (Some(glyph), None) = (chars.next(), chars.next()) else { return };
        let Ok(unit) = u16::try_from(glyph) else { return };
        if self.number(unit) != Self::NONE {
            return;
        }
        let number = self.all.len() as u16;
        match self.ascii.get_mut(usize::from(unit)) {
            Some(slot) => *slot = number,
            None => drop(self.others.insert(unit, number)),
        }
        self.all.push((glyph, objects.clone()));
    }
}

impl Context<'_> {
    /// A name keeps the first meaning that can be worked out: synonyms are tried before aggregates, round after round.
    pub(super) fn glyphs(&mut self, legend: &Legend, objects: &[Object]) -> Glyphs {
        let mut placed: Vec<Option<Objects>> = vec![None; self.script.symbols.count()];
        for name in self.script.objects.iter().map(|object| object.name.symbol) {
            let object = self.names.meaning(name).object.filter(|object| object.layer.is_some());
            placed[name.index()] = Some(object.iter().map(|object| object.id).collect());
        }
        let of_kind = |kind| legend.entries.iter().filter(move |entry| entry.kind == kind);
        let mut waiting: Vec<&Entry> =
            of_kind(DefinitionKind::Synonym).chain(of_kind(DefinitionKind::Aggregate)).collect();
        // Each round after the second is owed to a name that is used before its definition, which is an error.
        for _ in 0..limits::SURVIVABLE_ERRORS + 3 {
            waiting.retain(|entry| {
                let name = entry.name.symbol.index();
                if placed[name].is_none() && entry.members.iter().all(|member| placed[member.index()].is_some()) {
                    placed[name] = Some(self.stack(entry, &placed, objects));
                }
                placed[name].is_none()
            });
        }
        let mut glyphs = Glyphs { all: Vec::new(), ascii: [Glyphs::NONE; 128], others: FxHashMap::default() };
        for name in self.script.definitions() {
            if let Some(objects) = &placed[name.symbol.index()] {
                glyphs.add(self.script.text(name.symbol), objects);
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
        let [a, b] = [first, second].map(|object| self.script.source.slice(object.span));
        let error = code::SAME_LAYER.at(entry.name.span, format!("`{a}` and `{b}` cannot share a cell"));
        let error = error
            .caption("this puts them together")
            .label(self.script.layers[first.layer.index()].span, "both are on this layer");
        self.report
            .add(error.hint("move one to another layer; or, if either will do, write `or`").per(member).aftermath());
    }
}
