//! Collects diagnostics, and keeps the count that decides whether a game can be played.

use std::fmt::Display;

use rustc_hash::FxHashSet;

use super::diagnostic::Role;
use super::{Code, Diagnostic, Severity, Source, Span, code, limits};

/// Wording an error takes time even when it turns out to be a repeat, so repeats are limited too.
const ATTEMPTS: usize = 100 * limits::DIAGNOSTICS;
/// Errors for which near names are looked for. Each search goes through every name.
const SUGGESTIONS: usize = 100;

#[derive(Default)]
pub(crate) struct Report {
    source: Source,
    shown: Vec<Diagnostic>,
    counted: FxHashSet<(Code, u32, u64)>,
    blamed: FxHashSet<(u32, Severity)>,
    codes: FxHashSet<Code>,
    errors: usize,
    /// Errors that were added, counting those that had been before.
    attempts: usize,
    warnings: usize,
    is_lenient: bool,
    fatal: bool,
    stopped: bool,
}

impl Report {
    pub(crate) fn new(source: &Source) -> Self {
        Self { source: source.clone(), ..Self::default() }
    }

    /// A report that keeps nothing, for a trial run.
    pub(crate) fn muted(source: &Source) -> Self {
        Self { stopped: true, ..Self::new(source) }
    }

    /// Whether one more error, or warning, would be kept. A costly one need not be worded otherwise.
    pub(crate) fn has_room_for(&self, severity: Severity) -> bool {
        !self.stopped && (severity == Severity::Error || self.warnings < limits::DIAGNOSTICS)
    }

    pub(crate) fn add(&mut self, diagnostic: Diagnostic) {
        let is_error = diagnostic.is_error();
        if !self.has_room_for(diagnostic.code.severity) {
            return;
        }
        self.fatal |= diagnostic.fatal;
        let line = self.line(diagnostic.span);
        self.attempts += usize::from(is_error);
        if self.counted.insert((diagnostic.code, line, diagnostic.key())) {
            self.count(diagnostic, line);
        }
        if self.errors >= limits::DIAGNOSTICS || !self.is_playable() && self.attempts >= ATTEMPTS {
            self.shown.push(code::LIMIT.nowhere("there are too many errors to read the rest of the script"));
            self.stopped = true;
        }
    }

    fn count(&mut self, diagnostic: Diagnostic, line: u32) {
        let is_error = diagnostic.is_error();
        *(if is_error { &mut self.errors } else { &mut self.warnings }) += 1;
        let severity = diagnostic.code.severity;
        let is_hidden = match diagnostic.role {
            Role::Cause => false,
            Role::Aftermath => [Severity::Error, severity].iter().any(|&grave| self.blamed.contains(&(line, grave))),
            Role::Echo => true,
        };
        if is_error || !is_hidden {
            self.blamed.insert((line, severity));
        }
        if !is_hidden {
            self.codes.insert(diagnostic.code);
            self.shown.push(diagnostic);
        }
    }

    /// Refuses a script that passes a limit. Nothing is reported after it, and the phases give up.
    pub(crate) fn refuse(&mut self, span: impl Into<Option<Span>>, what: &str, limit: impl Display) {
        let mut refusal = code::LIMIT.nowhere(format!("{what}: the limit is {limit}"));
        refusal.span = span.into();
        self.stop(refusal);
    }

    /// Adds an error after which there is no sense in going on.
    pub(crate) fn stop(&mut self, diagnostic: Diagnostic) {
        self.add(diagnostic.fatal());
        self.stopped = true;
    }

    pub(crate) fn has_stopped(&self) -> bool {
        self.stopped
    }

    pub(crate) fn has_errors(&self) -> bool {
        self.errors > 0
    }

    pub(crate) fn has_shown(&self, code: Code) -> bool {
        self.codes.contains(&code)
    }

    pub(crate) fn wants_suggestions(&self) -> bool {
        self.attempts < SUGGESTIONS && !self.stopped
    }

    /// Whether a slip has been taken for this name. The name then seems to be missing where the slip is.
    pub(crate) fn has_suggested(&self, name: &str) -> bool {
        self.shown.iter().any(|diagnostic| diagnostic.fix.as_ref().is_some_and(|fix| fix.replacement == name))
    }

    pub(crate) fn has_error_on_line_of(&self, span: Span) -> bool {
        self.has_errors() && self.blamed.contains(&(self.line(Some(span)), Severity::Error))
    }

    pub(crate) fn is_playable(&self) -> bool {
        !self.fatal && self.errors <= self.survivable_errors()
    }

    /// The extended language survives more errors.
    pub(crate) fn be_lenient(&mut self) {
        self.is_lenient = true;
    }

    pub(crate) fn is_lenient(&self) -> bool {
        self.is_lenient
    }

    pub(crate) fn survivable_errors(&self) -> usize {
        if self.is_lenient { limits::SURVIVABLE_EXTENDED_ERRORS } else { limits::SURVIVABLE_ERRORS }
    }

    /// The diagnostics to show, in order.
    pub(crate) fn finish(mut self) -> Vec<Diagnostic> {
        self.shown.sort_by_cached_key(Diagnostic::order);
        self.shown
    }

    fn line(&self, span: Option<Span>) -> u32 {
        span.map_or(0, |span| self.source.line_of(span.start))
    }
}
