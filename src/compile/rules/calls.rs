//! Subroutines: their names, and who calls whom.

use rustc_hash::FxHashMap;

use crate::compile::Context;
use crate::game::{Routine, RoutineId};
use crate::source::{Report, Span, code, limits, nearest};
use crate::syntax::{Keyword, Name, RuleItem, Script, Symbol};

pub(super) struct Routines {
    /// The subroutines, in order. The main rules are routine 0, and have no name.
    names: Vec<Name>,
    ids: FxHashMap<Symbol, RoutineId>,
    /// By routine, up to the one that is being read.
    calls: Vec<Vec<Site>>,
}

#[derive(Clone, Copy)]
struct Site {
    callee: usize,
    span: Span,
    late: bool,
}

#[derive(Clone, Copy)]
enum Visit {
    Unseen,
    Open,
    /// The longest chain of calls from here.
    Done(usize),
}

impl Routines {
    pub(super) fn new(script: &Script, report: &mut Report) -> Self {
        let mut routines = Self { names: Vec::new(), ids: FxHashMap::default(), calls: vec![Vec::new()] };
        for item in &script.rules {
            let &RuleItem::Subroutine(name) = item else { continue };
            routines.names.push(name);
            let first = *routines.ids.entry(name.symbol).or_insert(RoutineId::new(routines.names.len()));
            if first.index() != routines.names.len() {
                let error = code::DUPLICATE_NAME
                    .at(name.span, format!("two subroutines are called `{}`", script.written(name)));
                report.add(
                    error.label(routines.names[first.index() - 1].span, "the first is here").hint("rename one").fatal(),
                );
            }
        }
        routines
    }

    pub(super) fn advance(&mut self) {
        self.calls.push(Vec::new());
    }

    pub(super) fn call(
        &mut self,
        name: Name,
        late: bool,
        is_jump: bool,
        context: &mut Context<'_>,
    ) -> Option<RoutineId> {
        let script = context.script;
        if let Some(&id) = self.ids.get(&name.symbol) {
            // A jump needs no frame of its own, so it may lead anywhere.
            self.calls.last_mut()?.extend((!is_jump).then_some(Site { callee: id.index(), span: name.span, late }));
            return Some(id);
        }
        let text = script.text(name.symbol);
        let error =
            code::UNKNOWN_SUBROUTINE.at(name.span, format!("there is no subroutine called `{}`", script.written(name)));
        let is_command = |word: &str| {
            Keyword::texts(|word| word.is_command() || word.is_extended_command()).any(|known| known == word)
        };
        let hint = match text.split_whitespace().skip(1).any(|word| is_command(word) || word.starts_with('{')) {
            true => "a call takes the rest of its line: put assignments and other commands before it".to_owned(),
            false => format!("start it with the line `subroutine {}`, below the main rules", script.written(name)),
        };
        let meant = nearest(
            text,
            self.names.iter().take_while(|_| context.report.wants_suggestions()).map(|name| script.text(name.symbol)),
        );
        context.report.add(error.suggest(meant, hint).fatal());
        None
    }

    pub(super) fn check(&self, routines: &[Routine], context: &mut Context<'_>) {
        if context.report.has_stopped() {
            return;
        }
        let mut visits = vec![Visit::Unseen; routines.len()];
        for routine in 0..routines.len() {
            self.visit(routine, 0, &mut visits, context);
        }
        for site in self.calls.iter().flatten() {
            let Routine { early, late, name } = &routines[site.callee];
            let (run, other) = if site.late { (late, early) } else { (early, late) };
            if run.groups.is_empty() && !other.groups.is_empty() {
                let kind = if site.late { "late" } else { "ordinary" };
                let warning =
                    code::NEVER_MATCHES.at(site.span, format!("this call does nothing: `{name}` has no {kind} rules"));
                context
                    .report
                    .add(warning.hint("a late rule calls only late rules, and an ordinary rule only ordinary ones"));
            }
        }
    }

    fn visit(&self, routine: usize, depth: usize, visits: &mut [Visit], context: &mut Context<'_>) -> usize {
        if let Visit::Done(height) = visits[routine] {
            return height;
        }
        visits[routine] = Visit::Open;
        let mut height = 0;
        for site in &self.calls[routine] {
            if matches!(visits[site.callee], Visit::Open) {
                let callee = self.names[site.callee - 1];
                let error = code::RECURSION
                    .at(site.span, format!("`{}` ends up calling itself", context.script.written(callee)));
                let hint = "to do something several times, call it from outside with `repeat N NAME`";
                context.report.add(error.label(callee.span, "it starts here").hint(hint).fatal());
                continue;
            }
            let below =
                if depth < limits::CALL_DEPTH { self.visit(site.callee, depth + 1, visits, context) } else { 0 };
            height = height.max(below + 1);
            if depth + height > limits::CALL_DEPTH {
                context.report.refuse(site.span, "subroutines call one another too deeply", limits::CALL_DEPTH);
            }
        }
        visits[routine] = Visit::Done(height);
        height
    }
}
