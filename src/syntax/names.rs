//! What is said of a name that is not defined, or not yet.

use super::reader::Reader;
use super::{Keyword, Name};
use crate::source::{Diagnostic, Report, code, limits, nearest};

impl Reader<'_> {
    /// Reports a name that is taken, or is a keyword. Returns whether it is taken.
    pub(super) fn check_new_name(&mut self, name: Name) -> bool {
        let first = self.known.definition(name.symbol);
        if let Some(first) = first {
            let (now, before) = (self.written(name.span), self.written(first));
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
        let meant = report.wants_suggestions().then(|| self.nearest_name(self.text(name.symbol))).flatten();
        error.suggest(meant, "define it in OBJECTS or LEGEND").per(name.symbol)
    }
}
