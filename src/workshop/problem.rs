//! What is wrong with a version of the script, in a form that a panel can show.

use crate::compile::Compilation;
use crate::debug::Subject;
use crate::engine::Fault;
use crate::source::{Diagnostic, Source, Span};

#[derive(PartialEq)]
pub(super) struct Problem {
    /// The file, and the line if one is to blame.
    pub(super) place: String,
    pub(super) line: Option<u32>,
    pub(super) message: String,
    /// The line to blame: before the words at fault, those words, and after them.
    pub(super) quote: Option<Box<[String; 3]>>,
    pub(super) hint: Option<String>,
    /// How many more of its kind there are.
    pub(super) others: usize,
}

impl Problem {
    pub(super) fn plain(file: &str, message: String) -> Self {
        Self { place: file.to_owned(), message, line: None, quote: None, hint: None, others: 0 }
    }

    fn of(file: &str, source: &Source, error: &Diagnostic, others: usize) -> Self {
        Self { hint: error.hints.first().cloned(), others, ..Self::at(file, source, error.span, error.message.clone()) }
    }

    pub(super) fn of_fault(file: &str, subject: &Subject, fault: &Fault) -> Self {
        let span = fault.lines.first().map(|&line| subject.source.line_span(subject.number(line)));
        Self::at(file, &subject.source, span, fault.to_string())
    }

    fn at(file: &str, source: &Source, span: Option<Span>, message: String) -> Self {
        let mut problem = Self::plain(file, message);
        if let Some(span) = span {
            let number = source.line_of(span.start);
            let line = source.line_span(number).range();
            let cuts = [line.start, (span.start as usize).min(line.end), (span.end as usize).min(line.end), line.end];
            (problem.place, problem.line) = (format!("{file}:{number}"), Some(number));
            let parts = [0, 1, 2].map(|part| source.text()[cuts[part]..cuts[part + 1]].replace('\t', " "));
            problem.quote = Some(Box::new(parts));
        }
        problem
    }
}

/// The game of a compilation, unless it has an error that `known` did not have.
pub(super) fn accept(file: &str, compilation: Compilation, known: &Subject) -> Result<Subject, Problem> {
    // Many published games have a few errors, and must still reload.
    let errors = unlike(compilation.errors(), || known.compilation().errors());
    if let Some(first) = errors.first() {
        return Err(Problem::of(file, &compilation.script.source, first, errors.len() - 1));
    }
    Subject::of(compilation).ok_or_else(|| Problem::plain(file, "the game has no level that can be played".to_owned()))
}

pub(super) fn warnings(subject: &Subject) -> impl Iterator<Item = &Diagnostic> {
    subject.compilation().diagnostics.iter().filter(|it| !it.is_error())
}

/// The first warning that `known` did not have.
pub(super) fn new_warning(file: &str, subject: &Subject, known: Option<&Subject>) -> Option<Problem> {
    let new = unlike(warnings(subject), || known.into_iter().flat_map(warnings));
    Some(Problem::of(file, &subject.source, new.first()?, new.len() - 1))
}

/// Those of `new` that `old` does not have. It asks for `old`, which may take a compilation, only if it must.
fn unlike<'a, 'b, Old: Iterator<Item = &'b Diagnostic>>(
    new: impl Iterator<Item = &'a Diagnostic>,
    old: impl FnOnce() -> Old,
) -> Vec<&'a Diagnostic> {
    let mut new: Vec<&Diagnostic> = new.collect();
    for known in (!new.is_empty()).then(old).into_iter().flatten() {
        if let Some(place) = new.iter().position(|it| it.message == known.message) {
            new.remove(place);
        }
    }
    new
}
