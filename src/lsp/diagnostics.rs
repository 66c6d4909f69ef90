//! Diagnostics and their quick fixes.

use lsp_types::{
    CodeAction, CodeActionKind, DiagnosticRelatedInformation, DiagnosticSeverity, DiagnosticTag, NumberOrString, Range,
    TextEdit, WorkspaceEdit,
};

use super::document::Document;
use crate::source::{Code, Diagnostic, Fix, code};

/// Lints of things that could be left out, which an editor dims.
const NEEDLESS: [Code; 4] = [code::UNUSED_OBJECT, code::UNUSED_NAME, code::UNUSED_SOUND, code::NEVER_FIRES];

fn found(document: &Document, lint: bool) -> impl Iterator<Item = &Diagnostic> {
    document.compilation().diagnostics.iter().chain(if lint { document.lints() } else { &[] })
}

pub(super) fn all(document: &Document, lint: bool) -> Vec<lsp_types::Diagnostic> {
    found(document, lint).map(|diagnostic| converted(document, diagnostic)).collect()
}

/// The fixes of the diagnostics on the lines of `range`.
pub(super) fn fixes(document: &Document, range: Range, lint: bool) -> Vec<CodeAction> {
    let asked = document.span(range);
    let lines = document.line_at(asked.start).to(document.line_at(asked.end));
    let action = |diagnostic: &Diagnostic| {
        diagnostic.span.filter(|span| span.start <= lines.end && lines.start <= span.end)?;
        let fix = diagnostic.fix.as_ref()?;
        Some(CodeAction {
            title: title(document, fix),
            kind: Some(CodeActionKind::QUICKFIX),
            diagnostics: Some(vec![converted(document, diagnostic)]),
            edit: Some(workspace_edit(document, std::slice::from_ref(fix))),
            is_preferred: Some(true),
            ..CodeAction::default()
        })
    };
    found(document, lint).filter_map(action).collect()
}

pub(super) fn workspace_edit(document: &Document, fixes: &[Fix]) -> WorkspaceEdit {
    let edits = fixes.iter().map(|fix| TextEdit::new(document.range(fix.span), fix.replacement.clone()));
    WorkspaceEdit::new([(document.uri.clone(), edits.collect())].into())
}

fn title(document: &Document, fix: &Fix) -> String {
    match (document.source.slice(fix.span).trim(), fix.replacement.trim()) {
        ("", "") if fix.replacement.is_empty() => "Remove the space".into(),
        ("", "") => "Add a space".into(),
        ("", new) => format!("Add `{new}`"),
        (old, "") => format!("Remove `{old}`"),
        (old, new) => format!("Change `{old}` to `{new}`"),
    }
}

fn converted(document: &Document, diagnostic: &Diagnostic) -> lsp_types::Diagnostic {
    let is_needless = NEEDLESS.contains(&diagnostic.code);
    let headline = [&diagnostic.message].into_iter().chain(&diagnostic.caption).map(String::as_str);
    let headline = headline.collect::<Vec<_>>().join(": ");
    let related = diagnostic
        .labels
        .iter()
        .map(|(span, text)| DiagnosticRelatedInformation { location: document.location(*span), message: text.clone() });
    lsp_types::Diagnostic {
        range: document.range(diagnostic.span.unwrap_or(document.line_at(0))),
        severity: Some(match diagnostic.is_error() {
            true => DiagnosticSeverity::ERROR,
            false if is_needless => DiagnosticSeverity::HINT,
            false => DiagnosticSeverity::WARNING,
        }),
        code: Some(NumberOrString::String(diagnostic.code.name.into())),
        source: Some("pzl".into()),
        message: diagnostic.hints.iter().fold(headline, |message, hint| message + "\n" + hint),
        related_information: (!diagnostic.labels.is_empty()).then(|| related.collect()),
        tags: is_needless.then(|| vec![DiagnosticTag::UNNECESSARY]),
        ..lsp_types::Diagnostic::default()
    }
}
