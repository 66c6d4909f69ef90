//! References: names such as `gem:hue` that are not defined, though all that they spread to is.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::reader::Reader;
use super::{Definition, DefinitionKind, Keyword, Name, Symbol, absolute};
use crate::source::{Span, limits};

impl Reader<'_> {
    /// The names that `name` spreads to, if it has an axis. With `new` they may be new ones, and otherwise they must
    /// all be defined. They are counted before any is built.
    pub(super) fn spread(&mut self, name: Name, new: bool) -> Option<Vec<Symbol>> {
        let script = &mut *self.script;
        let spread = script.tags.spread(script.symbols.text(name.symbol), &script.symbols);
        if !spread.has_axes() || self.report.has_stopped() {
            return None;
        }
        if spread.count() > limits::OBJECTS {
            self.report.refuse(name.span, "this name stands for too many objects", limits::OBJECTS);
            return None;
        }
        self.spread_bytes = self.spread_bytes.saturating_add(spread.bytes(&script.symbols));
        if self.spread_bytes > limits::SPREAD_BYTES {
            self.refuse_spreading(name.span);
            return None;
        }
        let mut text = String::new();
        let results = (0..spread.count()).map(|result| {
            spread.write(result, &script.symbols, &mut text);
            match new {
                true => Some(script.symbols.intern(&text)),
                false => script.symbols.find(&text).filter(|&result| self.known.definition(result).is_some()),
            }
        });
        results.collect()
    }

    pub(super) fn refuse_spreading(&mut self, span: Span) {
        let limit = format_args!("{} bytes of names", limits::SPREAD_BYTES);
        self.report.refuse(span, "names with tags stand for too many names in all", limit);
    }

    /// The results of a name, if it is a reference.
    pub(super) fn reference(&mut self, name: Name) -> Option<Arc<[Symbol]>> {
        if !self.script.has_parts(name.symbol) || self.known.definition(name.symbol).is_some() {
            return None;
        }
        if !self.script.references.contains_key(&name.symbol) {
            let results = self.spread(name, false)?;
            self.script.references.insert(name.symbol, results.into());
        }
        self.script.references.get(&name.symbol).cloned()
    }

    /// Whether a rule or a win condition may use the name.
    #[inline]
    pub(super) fn is_usable(&mut self, name: Name) -> bool {
        self.known.is_declared(name.symbol) || self.reference(name).is_some()
    }

    /// A reference in a rule or a win condition becomes a defined name. So does what a rule's direction makes of it.
    pub(super) fn imply(&mut self, name: Name) {
        if !self.script.has_parts(name.symbol) || !self.implied.insert(name.symbol) {
            return;
        }
        if let Some(results) = self.reference(name) {
            let kind = if results.len() == 1 { DefinitionKind::Synonym } else { DefinitionKind::Property };
            let operands = results.iter().map(|&symbol| Name { symbol, span: name.span }).collect();
            self.script.implied.push(Definition { name, kind, operands });
        }
        for forward in [Keyword::Up, Keyword::Down, Keyword::Left, Keyword::Right] {
            let symbols = &mut self.script.symbols;
            let symbol = symbols.with_parts(name.symbol, 1, |part| Some(absolute(part.keyword()?, forward)?.into()));
            self.imply(Name { symbol, span: name.span });
        }
    }

    /// Gives a symbol to each stem and part, and to each name of a section or a level, so that tools can find them.
    pub(super) fn intern_pieces(&mut self) {
        let script = &mut *self.script;
        if !script.language.is_extended() {
            return;
        }
        let defined =
            script.objects.iter().map(|object| object.name).chain(script.legend.iter().map(|entry| entry.name));
        let names = defined.chain(script.mentions.iter().copied()).map(|name| name.symbol);
        let names: FxHashSet<Symbol> = names.filter(|&name| script.has_parts(name)).collect();
        let pieces = names.iter().flat_map(|&name| script.text(name).split(':'));
        let places = script.places().map(|(place, _)| self.folded.slice(place.span));
        let texts: Vec<String> =
            pieces.chain(places).filter(|text| script.symbols.find(text).is_none()).map(str::to_owned).collect();
        for text in texts {
            script.symbols.intern(&text);
        }
    }

    /// Under `case_sensitive`, an object called `Player` is still the player.
    pub(super) fn imply_lower_case(&mut self, name: Name) {
        let is_spelt = |word: &Keyword| self.script.text(name.symbol).eq_ignore_ascii_case(word.text());
        if let Some(word) = [Keyword::Player, Keyword::Background].into_iter().find(is_spelt)
            && self.known.definition(word.into()).is_none()
        {
            let synonym = Name { symbol: word.into(), span: name.span };
            self.known.define_implicitly(synonym);
            self.script.legend.push(Definition { name: synonym, kind: DefinitionKind::Synonym, operands: vec![name] });
        }
    }
}
