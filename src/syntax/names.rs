//! What is said of a name that is not defined, or not yet.

use rustc_hash::FxHashSet;

use super::reader::Reader;
use super::{Keyword, Name};
use crate::source::{Diagnostic, Report, code, limits, nearest};

impl Reader<'_> {
    /// Reports a name that is taken, or is a keyword. Returns whether it is taken.
    pub(super) fn check_new_name(&mut self, name: Name) -> bool {
        if self.script.style.case_sensitive && self.known.forget_implicit(name.symbol) {
            self.script.legend.retain(|entry| entry.name.symbol != name.symbol);
        }
        let first = self.known.definition(name.symbol).or(self.script.tags.get(name.symbol).map(|tag| tag.name.span));
        if let Some(first) = first {
            let (now, before) = (self.script.written(name), self.script.written(Name { span: first, ..name }));
            let hint = match now == before {
                true => "rename or remove one of them".to_owned(),
                false => format!("letter case makes no difference, so `{now}` and `{before}` are one name: rename one"),
            };
            let error = code::DUPLICATE_NAME.at(name.span, format!("`{now}` is defined twice"));
            self.say(
                error.caption("defined again here").label(first, "first defined here").hint(hint).per(name.symbol),
            );
        }
        if name.symbol.is(Keyword::clashes_with_names) {
            let message = format!("`{}` is also a word of the language", self.written(name.span));
            let hint = "it works in levels, but a rule may read it as that word; another name is safer";
            self.say(code::KEYWORD_AS_NAME.at(name.span, message).hint(hint));
        }
        first.is_some()
    }

    pub(super) fn define_name(&mut self, name: Name, is_object: bool) {
        self.known.define(name, is_object);
        if self.script.language.is_extended() {
            self.script.references.remove(&name.symbol);
        }
        if self.script.style.case_sensitive {
            self.imply_lower_case(name);
        }
    }

    /// Notes a use that the name's definition must come before.
    pub(super) fn require_defined(&mut self, name: Name) {
        if self.known.definition(name.symbol).is_none() && self.known.premature.len() < limits::DIAGNOSTICS {
            self.known.premature.push(name);
        }
    }

    pub(super) fn report_premature_names(&mut self) {
        for name in std::mem::take(&mut self.known.premature) {
            let error = match self.known.definition(name.symbol) {
                Some(later) => code::UNKNOWN_NAME
                    .at(name.span, format!("`{}` is used before it is defined", self.written(name.span)))
                    .label(later, "it is defined here")
                    .hint("move this line below that one")
                    .per(name.symbol),
                None => self.script.unknown_name(name, self.report),
            };
            self.say(error);
        }
    }

    /// The error for a name that a rule or a win condition may not use. `keywords` are what else could stand there.
    pub(super) fn undeclared(&self, name: Name, keywords: impl Fn(Keyword) -> bool) -> Diagnostic {
        if self.known.definition(name.symbol).is_some() {
            // Only a heading that is missing or out of place hides a name, and that has been reported.
            return code::UNKNOWN_NAME
                .at(name.span, "this name is defined after the SOUNDS heading")
                .per(name.symbol)
                .echo();
        }
        let mut error = self.script.unknown_name(name, self.report);
        if error.fix.is_none()
            && self.report.wants_suggestions()
            && let Some(meant) = nearest(self.script.text(name.symbol), Keyword::texts(keywords))
        {
            error.hints.clear();
            error = error.suggest(Some(meant), "");
        }
        error
    }
}

impl super::Script {
    /// The error for a name that nothing defines.
    pub(crate) fn unknown_name(&self, name: Name, report: &Report) -> Diagnostic {
        let error = code::UNKNOWN_NAME.at(name.span, format!("nothing is called `{}`", self.written(name)));
        if self.lost_names.contains(&name.symbol) {
            return error.per(name.symbol).echo();
        }
        let error = error.per(name.symbol);
        if !report.wants_suggestions() {
            return error.hint("define it in OBJECTS or LEGEND");
        }
        if let Some(missing) = self.missing_result(name) {
            return error.hint(format!("it stands for `{missing}` among others, and that is not defined above"));
        }
        if self.tags.get(name.symbol).is_some() {
            return error.hint(format!("a tag goes after an object's name, as in `Gem:{}`", self.written(name)));
        }
        let text = self.text(name.symbol);
        let in_other_case = self.definitions().filter(|_| self.style.case_sensitive).map(|name| self.text(name.symbol));
        let meant = in_other_case.into_iter().find(|other| other.to_lowercase() == text.to_lowercase());
        error.suggest(meant.or_else(|| self.nearest_name(text)), "define it in OBJECTS or LEGEND")
    }

    /// What keeps a name with tags from being a reference.
    fn missing_result(&self, name: Name) -> Option<String> {
        let spread = self.has_parts(name.symbol).then(|| self.tags.spread(self.text(name.symbol), &self.symbols))?;
        let defined: FxHashSet<_> =
            self.definitions().filter(|other| other.span < name.span).map(|other| other.symbol).collect();
        let mut text = String::new();
        (0..spread.count().min(limits::OBJECTS)).filter(|_| spread.has_axes()).find(|&result| {
            spread.write(result, &self.symbols, &mut text);
            self.symbols.find(&text).is_none_or(|result| !defined.contains(&result))
        })?;
        Some(text)
    }
}
