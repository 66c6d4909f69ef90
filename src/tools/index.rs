//! Every place where a script names something.

use rustc_hash::FxHashMap;

use crate::source::Span;
use crate::syntax::*;

/// Each kind has names of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    /// An object or a name from the legend.
    Object,
    Counter,
    Subroutine,
    /// `sfx` and a number.
    Sound,
    /// A tag or a mapping.
    Tag,
    /// What comes before the first `:` of a name with parts.
    Stem,
    /// A value of a tag, or any other part of a name.
    Value,
    /// A section or a level.
    Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    Definition,
    Use,
    /// A cell of a level.
    Glyph,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Occurrence {
    pub(crate) span: Span,
    pub(crate) symbol: Symbol,
    /// The whole name, of which `symbol` may be the stem or a part.
    pub(crate) name: Symbol,
    pub(crate) kind: Kind,
    pub(crate) role: Role,
}

/// In the order of the script, with one entry to a place.
pub(crate) struct Index(Vec<Occurrence>);

impl Index {
    pub(crate) fn of(script: &Script) -> Self {
        let mut index = Self(Vec::new());
        let defined =
            script.objects.iter().map(|object| object.name).chain(script.legend.iter().map(|entry| entry.name));
        defined.filter(|&name| script.is_written(name)).for_each(|name| index.add_name(script, name, Role::Definition));
        script.mentions.iter().for_each(|&name| index.add_name(script, name, Role::Use));
        index.add_tags(script);
        for (Phrase { span, .. }, defines) in script.places() {
            let name = script.symbols.find(script.folded.slice(*span)).map(|symbol| Name { symbol, span: *span });
            name.into_iter()
                .for_each(|name| index.add(name, Kind::Place, if defines { Role::Definition } else { Role::Use }));
        }
        script.counters.iter().for_each(|counter| index.add(counter.name, Kind::Counter, Role::Definition));
        for setting in script.settings.iter().filter(|setting| setting.key.keyword == Keyword::StatusLine) {
            index.add_text(script, &setting.value);
        }
        for sound in &script.sounds {
            if let Sound::Event { event, .. } = sound {
                index.add_sound(script, *event, Role::Definition);
            }
        }
        for item in &script.rules {
            match item {
                RuleItem::Rule(rule) => index.add_rule(script, rule),
                RuleItem::Subroutine(name) => index.add(*name, Kind::Subroutine, Role::Definition),
                RuleItem::LoopMarker(_) => {}
            }
        }
        for win in &script.wins {
            index.add_test(&win.test);
            // A condition is built from its raw text, which may hold a name that its words do not.
            if let Test::Board(_, query) = win.test {
                [query.subject].into_iter().chain(query.on).for_each(|name| index.add_name(script, name, Role::Use));
            }
        }
        index.add_levels(script);
        index.0.retain(|found| found.span.start < found.span.end);
        index.0.sort_by_key(|found| (found.span.start, found.role));
        index.0.dedup_by(|later, earlier| later.span.start < earlier.span.end);
        index
    }

    pub(crate) fn all(&self) -> &[Occurrence] {
        &self.0
    }

    /// What a cursor at `offset` is on, or else just after.
    pub(crate) fn at(&self, offset: u32) -> Option<Occurrence> {
        let before = self.0.partition_point(|found| found.span.start <= offset).checked_sub(1)?;
        Some(self.0[before]).filter(|found| offset <= found.span.end)
    }

    /// Every occurrence of the same thing as `of`.
    pub(crate) fn like(&self, of: Occurrence) -> impl Iterator<Item = Occurrence> {
        self.0.iter().copied().filter(move |found| (found.kind, found.symbol) == (of.kind, of.symbol))
    }

    fn add(&mut self, Name { symbol, span }: Name, kind: Kind, role: Role) {
        self.0.push(Occurrence { span, symbol, name: symbol, kind, role });
    }

    /// A name with parts is listed piece by piece.
    fn add_name(&mut self, script: &Script, name: Name, role: Role) {
        let is_tag = |symbol| script.tags.get(symbol).is_some();
        if !script.has_parts(name.symbol) {
            return self.add(name, if is_tag(name.symbol) { Kind::Tag } else { Kind::Object }, role);
        }
        let mut start = name.span.start as usize;
        let pieces = script.source.slice(name.span).split(':').zip(script.text(name.symbol).split(':'));
        for (index, (written, piece)) in pieces.enumerate() {
            let span = Span::new(start..start + written.len());
            start += written.len() + 1;
            let Some(symbol) = script.symbols.find(piece) else { continue };
            let (kind, role) = match index {
                _ if is_tag(symbol) => (Kind::Tag, Role::Use),
                0 => (Kind::Stem, role),
                _ => (Kind::Value, Role::Use),
            };
            self.0.push(Occurrence { span, symbol, name: name.symbol, kind, role });
        }
    }

    fn add_tags(&mut self, script: &Script) {
        script.tags.all().into_iter().for_each(|tag| self.add(tag.name, Kind::Tag, Role::Definition));
        for &word in &script.tag_words {
            let line = script.lines.get(script.source.line_of(word.span.start) as usize - 1);
            match script.tags.get(word.symbol) {
                Some(_) => self.add(word, Kind::Tag, Role::Use),
                None if script.tags.values(word.symbol).is_some() => {}
                None => {
                    self.add(word, Kind::Value, if line == Some(&LineKind::Tag) { Role::Definition } else { Role::Use })
                }
            }
        }
    }

    fn add_sound(&mut self, script: &Script, word: Word, role: Role) {
        let symbol = script.symbols.find(script.folded.slice(word.span));
        if let Some(symbol) = symbol.filter(|_| script.sfx(word).is_some()) {
            self.add(Name { symbol, span: word.span }, Kind::Sound, role);
        }
    }

    fn add_rule(&mut self, script: &Script, rule: &Rule) {
        rule.commands.iter().for_each(|&command| self.add_sound(script, command, Role::Use));
        rule.guard.iter().for_each(|guard| self.add_test(guard));
        rule.shown_text().iter().for_each(|text| self.add_text(script, text));
        for assignment in &rule.assignments {
            self.add(assignment.counter, Kind::Counter, Role::Use);
            self.add_expr(&assignment.value);
        }
        if let Some(call) = &rule.call {
            self.add(call.routine, Kind::Subroutine, Role::Use);
            call.times.iter().for_each(|times| self.add_expr(times));
        }
    }

    fn add_test(&mut self, test: &Test) {
        match test {
            Test::Compare(left, _, right) => [left, right].into_iter().for_each(|side| self.add_expr(side)),
            Test::Board(..) => {}
            Test::All(tests) | Test::Any(tests) => tests.iter().for_each(|test| self.add_test(test)),
        }
    }

    fn add_expr(&mut self, expr: &Expr) {
        match expr {
            Expr::Number(_) | Expr::Count(_) => {}
            Expr::Counter(name) => self.add(*name, Kind::Counter, Role::Use),
            Expr::Random(_, bound) => self.add_expr(bound),
            Expr::Binary(left, _, right) => [left, right].into_iter().for_each(|side| self.add_expr(side)),
        }
    }

    /// Finds each `{name}` of a counter that the script declares.
    fn add_text(&mut self, script: &Script, phrase: &Phrase) {
        for (at, name) in script.placeholders(script.source.slice(phrase.span)) {
            if let Some(symbol) = script.symbols.find(&name.to_lowercase()) {
                let start = phrase.span.start as usize + at;
                self.add(Name { symbol, span: Span::new(start..start + name.len()) }, Kind::Counter, Role::Use);
            }
        }
    }

    fn add_levels(&mut self, script: &Script) {
        let mut glyphs = FxHashMap::default();
        for item in &script.levels {
            match item {
                LevelItem::Hint(text) | LevelItem::Message(text) => self.add_text(script, text),
                LevelItem::Set(counter) => self.add(counter.name, Kind::Counter, Role::Use),
                LevelItem::Grid(rows) => {
                    for (span, glyph) in rows.iter().flat_map(|&row| script.cells(row)) {
                        if let Some(symbol) = *glyphs.entry(glyph).or_insert_with(|| script.glyph_name(glyph)) {
                            self.add(Name { symbol, span }, Kind::Object, Role::Glyph);
                        }
                    }
                }
                _ => {}
            }
        }
    }
}
