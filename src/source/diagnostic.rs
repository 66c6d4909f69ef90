//! What is wrong with a script, as data.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use super::{Code, Fix, Severity, Span};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Diagnostic {
    pub(crate) code: Code,
    pub(crate) message: String,
    /// The words at fault, if any are.
    pub(crate) span: Option<Span>,
    /// What to write under `span`.
    pub(crate) caption: Option<String>,
    /// The other places involved.
    pub(crate) labels: Vec<(Span, String)>,
    /// What to try.
    pub(crate) hints: Vec<String>,
    /// What an editor can apply as it is.
    pub(crate) fix: Option<Fix>,
    pub(super) role: Role,
    pub(super) fatal: bool,
    key: Option<u64>,
}

/// The reference reports one mistake several times, and its count decides whether a game runs.
/// So every report is counted, but only those that tell something new are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Cause,
    Aftermath,
    Echo,
}

impl Code {
    pub(crate) fn at(self, span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic { span: Some(span), ..self.nowhere(message) }
    }

    /// A fault of the script as a whole.
    pub(crate) fn nowhere(self, message: impl Into<String>) -> Diagnostic {
        Diagnostic {
            code: self,
            message: message.into(),
            span: None,
            caption: None,
            labels: Vec::new(),
            hints: Vec::new(),
            fix: None,
            role: Role::Cause,
            fatal: false,
            key: None,
        }
    }
}

impl Diagnostic {
    pub(crate) fn is_error(&self) -> bool {
        self.code.severity == Severity::Error
    }

    /// Sorts diagnostics into the order of the script, with those that have no place last.
    pub(crate) fn order(&self) -> u64 {
        self.span.map_or(u64::MAX, |span| span.start.into())
    }

    pub(crate) fn caption(mut self, caption: impl Into<String>) -> Self {
        self.caption = Some(caption.into());
        self
    }

    pub(crate) fn label(mut self, span: Span, text: impl Into<String>) -> Self {
        self.labels.push((span, text.into()));
        self
    }

    pub(crate) fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hints.push(hint.into());
        self
    }

    pub(crate) fn fix(mut self, span: Span, replacement: impl Into<String>) -> Self {
        self.fix = Some(Fix { span, replacement: replacement.into() });
        self
    }

    /// Offers `meant` in place of the words at fault, or else gives the hint.
    pub(crate) fn suggest(self, meant: Option<&str>, otherwise: impl Into<String>) -> Self {
        match (meant, self.span) {
            (Some(meant), Some(span)) => self.hint(format!("did you mean `{meant}`?")).fix(span, meant),
            _ => self.hint(otherwise),
        }
    }

    /// A fault counts once on its line for each different message; with this, for each different key instead.
    pub(crate) fn per(mut self, key: impl Hash) -> Self {
        self.key = Some(FxBuildHasher.hash_one(key));
        self
    }

    /// Shown only if nothing as grave has been said about its line, since it usually follows from that.
    pub(crate) fn aftermath(self) -> Self {
        Self { role: if self.role == Role::Echo { Role::Echo } else { Role::Aftermath }, ..self }
    }

    /// Counted but not shown, because its cause has been.
    pub(crate) fn echo(self) -> Self {
        Self { role: Role::Echo, ..self }
    }

    pub(crate) fn echo_if(self, cause_is_shown: bool) -> Self {
        if cause_is_shown { self.echo() } else { self }
    }

    /// Some classic errors are only warnings in the extended language.
    pub(crate) fn warning_if(mut self, is_warning: bool) -> Self {
        if is_warning {
            self.code.severity = Severity::Warning;
        }
        self
    }

    /// The game cannot be played, however few its errors.
    pub(crate) fn fatal(self) -> Self {
        Self { fatal: true, ..self }
    }

    pub(super) fn key(&self) -> u64 {
        self.key.unwrap_or_else(|| FxBuildHasher.hash_one(&self.message))
    }
}
