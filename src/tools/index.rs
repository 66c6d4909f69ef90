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
    /// `sfx0` to `sfx10`.
    Sound,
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
    pub(crate) kind: Kind,
    pub(crate) role: Role,
}

/// In the order of the script, with one entry to a place.
pub(crate) struct Index(Vec<Occurrence>);

impl Index {
    pub(crate) fn of(script: &Script) -> Self {
        let mut index = Self(Vec::new());
        script.definitions().for_each(|name| index.add(name, Kind::Object, Role::Definition));
        script.mentions.iter().for_each(|&name| index.add(name, Kind::Object, Role::Use));
        script.counters.iter().for_each(|counter| index.add(counter.name, Kind::Counter, Role::Definition));
        for setting in script.settings.iter().filter(|setting| setting.key.keyword == Keyword::StatusLine) {
            index.add_text(script, &setting.value);
        }
        for sound in &script.sounds {
            if let Sound::Event { event, .. } = sound {
                index.add_sound(*event, Role::Definition);
            }
        }
        for item in &script.rules {
            match item {
                RuleItem::Rule(rule) => index.add_rule(script, rule),
                RuleItem::Subroutine(name) => index.add(*name, Kind::Subroutine, Role::Definition),
                RuleItem::LoopMarker(_) => {}
            }
        }
        script.wins.iter().for_each(|win| index.add_test(&win.test));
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
        self.0.push(Occurrence { span, symbol, kind, role });
    }

    fn add_sound(&mut self, word: Word, role: Role) {
        if word.keyword.sfx().is_some() {
            self.add(Name { symbol: word.keyword.into(), span: word.span }, Kind::Sound, role);
        }
    }

    fn add_rule(&mut self, script: &Script, rule: &Rule) {
        rule.commands.iter().for_each(|&command| self.add_sound(command, Role::Use));
        rule.guard.iter().for_each(|guard| self.add_test(guard));
        rule.text.iter().for_each(|text| self.add_text(script, text));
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
            Test::Board(_, query) => self.add_query(query),
            Test::All(tests) | Test::Any(tests) => tests.iter().for_each(|test| self.add_test(test)),
        }
    }

    fn add_expr(&mut self, expr: &Expr) {
        match expr {
            Expr::Number(_) => {}
            Expr::Counter(name) => self.add(*name, Kind::Counter, Role::Use),
            Expr::Count(query) => self.add_query(query),
            Expr::Random(_, bound) => self.add_expr(bound),
            Expr::Binary(left, _, right) => [left, right].into_iter().for_each(|side| self.add_expr(side)),
        }
    }

    fn add_query(&mut self, query: &Query) {
        [query.subject].into_iter().chain(query.on).for_each(|name| self.add(name, Kind::Object, Role::Use));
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
                LevelItem::Hint(text) => self.add_text(script, text),
                LevelItem::Set(counter) => self.add(counter.name, Kind::Counter, Role::Use),
                LevelItem::Grid(rows) => {
                    for row in rows {
                        for (at, glyph) in script.source.slice(*row).char_indices() {
                            let find = || script.symbols.find(&glyph.to_lowercase().to_string());
                            let Some(symbol) = *glyphs.entry(glyph).or_insert_with(find) else { continue };
                            let start = row.start as usize + at;
                            let span = Span::new(start..start + glyph.len_utf8());
                            self.add(Name { symbol, span }, Kind::Object, Role::Glyph);
                        }
                    }
                }
                _ => {}
            }
        }
    }
}
