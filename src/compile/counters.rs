//! The counters that a script has.

use rustc_hash::FxHashMap;

use crate::game::{Counter, CounterId, CounterKind, PREDEFINED_COUNTERS};
use crate::source::{Diagnostic, Report, Span, code, limits, nearest};
use crate::syntax::{CounterValue, Keyword, Name, Script};

pub(super) struct Counters {
    pub(super) all: Vec<Counter>,
    /// The script's declarations, which may give a predefined counter a starting value.
    declared: FxHashMap<String, (CounterId, Span)>,
}

impl Counters {
    pub(super) fn new(script: &Script, report: &mut Report) -> Self {
        let predefined = |(id, &name): (usize, &&str)| {
            let kind = if id < CounterId::SCORE.index() { CounterKind::ReadOnly } else { CounterKind::Ordinary };
            Counter { name: name.to_owned(), start: 0, kind }
        };
        let mut counters = Self {
            all: PREDEFINED_COUNTERS.iter().enumerate().map(predefined).collect(),
            declared: FxHashMap::default(),
        };
        // Those that undo brings back must stand together.
        let (keys, others): (Vec<_>, Vec<_>) = script.counters.iter().partition(|it| it.key == Keyword::Key);
        others.into_iter().chain(keys).for_each(|declaration| counters.declare(declaration, script, report));
        if script.shows_counters() && counters.find(Counter::LEVEL).is_none() {
            counters.declared.insert(Counter::LEVEL.into(), (CounterId::new(counters.all.len()), Span::default()));
            counters.all.push(Counter { name: Counter::LEVEL.into(), start: 0, kind: CounterKind::Level });
        }
        counters
    }

    fn declare(&mut self, declaration: &CounterValue, script: &Script, report: &mut Report) {
        let (name, span) = (script.text(declaration.name.symbol), declaration.name.span);
        let kind = match declaration.key {
            Keyword::Lasting => CounterKind::Lasting,
            Keyword::Key => CounterKind::ReadOnly,
            _ => CounterKind::Ordinary,
        };
        let (id, counter) = (self.find(name), Counter { name: name.to_owned(), start: declaration.value, kind });
        if let Some(&(_, first)) = self.declared.get(name) {
            let error = code::DUPLICATE_NAME.at(span, format!("the counter `{name}` is declared twice"));
            report.add(error.label(first, "first declared here").hint("rename or remove one of them"));
        } else if id.is_some_and(|id| !self.all[id.index()].is_writable()) {
            report.add(read_only(script, declaration.name).hint("choose another name"));
        } else if id.is_some() && !counter.is_writable() {
            let error = code::DUPLICATE_NAME.at(span, format!("every game has a counter called `{name}`"));
            report.add(error.hint("give the key another name").fatal());
        } else if self.declared.len() >= limits::COUNTERS {
            report.refuse(span, "there are too many counters", limits::COUNTERS);
        } else {
            self.declared.insert(name.to_owned(), (id.unwrap_or(CounterId::new(self.all.len())), span));
            match id {
                Some(predefined) => self.all[predefined.index()] = counter,
                None => self.all.push(counter),
            }
        }
    }

    pub(super) fn find(&self, name: &str) -> Option<CounterId> {
        let predefined = || PREDEFINED_COUNTERS.iter().position(|&known| known == name).map(CounterId::new);
        self.declared.get(name).map(|&(id, _)| id).or_else(predefined)
    }

    pub(super) fn nearest(&self, name: &str) -> Option<&str> {
        nearest(name, self.all.iter().map(|counter| counter.name.as_str()))
    }
}

pub(super) fn read_only(script: &Script, name: Name) -> Diagnostic {
    let message = format!("`{}` is kept by the game, and a script can only read it", script.written(name));
    code::MISUSED_COUNTER.at(name.span, message).fatal()
}
