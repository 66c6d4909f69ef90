//! The counters that a script has.

use rustc_hash::FxHashMap;

use crate::game::{Counter, CounterId, PREDEFINED_COUNTERS};
use crate::source::{Diagnostic, Report, Span, code, limits, nearest};
use crate::syntax::{Name, Script};

pub(super) struct Counters {
    pub(super) all: Vec<Counter>,
    /// The script's declarations, which may give a predefined counter a starting value.
    declared: FxHashMap<String, (CounterId, Span)>,
}

impl Counters {
    pub(super) fn new(script: &Script, report: &mut Report) -> Self {
        let all = PREDEFINED_COUNTERS.iter().map(|&name| Counter { name: name.to_owned(), start: 0 }).collect();
        let mut counters = Self { all, declared: FxHashMap::default() };
        for declaration in &script.counters {
            let (name, span) = (script.text(declaration.name.symbol), declaration.name.span);
            let id = counters.find(name).unwrap_or(CounterId::new(counters.all.len()));
            if let Some(&(_, first)) = counters.declared.get(name) {
                let error = code::DUPLICATE_NAME.at(span, format!("the counter `{name}` is declared twice"));
                report.add(error.label(first, "first declared here").hint("rename or remove one of them"));
            } else if !id.is_writable() {
                report.add(read_only(script, declaration.name).hint("choose another name"));
            } else if counters.declared.len() >= limits::COUNTERS {
                report.refuse(span, "there are too many counters", limits::COUNTERS);
            } else {
                let counter = Counter { name: name.to_owned(), start: declaration.value };
                match counters.all.get_mut(id.index()) {
                    Some(predefined) => *predefined = counter,
                    None => counters.all.push(counter),
                }
                counters.declared.insert(name.to_owned(), (id, span));
            }
        }
        counters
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
