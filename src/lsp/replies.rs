//! The answers of `ide`, in the protocol's shapes. A list that can be as long as a level has cells is made of plain
//! structs, since a tree of JSON values takes fifty times the memory of its text.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Value, json};

use super::file::{OpenFile, Position, Range};
use crate::ide::completion::Completion;
use crate::ide::outline::{self, Item};
use crate::ide::{ItemKind, colours, diagnostics, tokens};
use crate::source::{Diagnostic, Fix, Span, line_ranges};
use crate::tools::index::{Occurrence, Role};

#[derive(Serialize)]
pub(super) struct Location<'a> {
    uri: &'a str,
    range: Range,
}

#[derive(Serialize)]
pub(super) struct Highlight {
    range: Range,
    kind: u8,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct TextEdit<'a> {
    range: Range,
    new_text: &'a str,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Symbol {
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    detail: Option<String>,
    kind: u8,
    range: Range,
    selection_range: Range,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    children: Vec<Symbol>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Fold {
    start_line: u32,
    end_line: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<&'static str>,
}

/// Its number as a `CompletionItemKind`, and as a `SymbolKind`.
fn numbers(kind: ItemKind) -> (u8, u8) {
    match kind {
        ItemKind::Keyword => (14, 20),
        ItemKind::Object => (7, 5),
        ItemKind::Synonym => (21, 14),
        ItemKind::Aggregate => (22, 23),
        ItemKind::Property => (13, 10),
        ItemKind::Tag => (25, 26),
        ItemKind::Value => (20, 22),
        ItemKind::Counter => (6, 13),
        ItemKind::Subroutine => (3, 12),
        ItemKind::Colour => (16, 14),
        ItemKind::Palette => (12, 14),
        ItemKind::Heading => (14, 3),
        ItemKind::Section => (9, 2),
        ItemKind::Level => (12, 18),
    }
}

/// Some clients do not take `null` for a field that is absent.
pub(super) fn without_nulls(mut object: Value) -> Value {
    object.as_object_mut().into_iter().for_each(|fields| fields.retain(|_, value| !value.is_null()));
    object
}

pub(super) fn completion(item: Completion) -> Value {
    let kind = numbers(item.kind).0;
    without_nulls(json!({"label": item.label, "kind": kind, "detail": item.detail, "documentation": item.meaning}))
}

impl OpenFile {
    pub(super) fn location(&self, span: Span) -> Location<'_> {
        Location { uri: &self.uri, range: self.range(span) }
    }

    pub(super) fn highlight(&self, found: Occurrence) -> Highlight {
        let (read, write) = (2, 3);
        Highlight { range: self.range(found.span), kind: if found.role == Role::Definition { write } else { read } }
    }

    pub(super) fn edits<'a>(&self, fixes: &'a [Fix]) -> Vec<TextEdit<'a>> {
        fixes.iter().map(|fix| TextEdit { range: self.range(fix.span), new_text: &fix.replacement }).collect()
    }

    pub(super) fn workspace_edit(&self, fixes: &[Fix]) -> impl Serialize {
        BTreeMap::from([("changes", BTreeMap::from([(&self.uri, self.edits(fixes))]))])
    }

    pub(super) fn diagnostic(&self, found: &Diagnostic) -> Value {
        let (error, warning, hint, unnecessary) = (1, 2, 4, 1);
        let is_needless = diagnostics::is_needless(found);
        let related =
            found.labels.iter().map(|(span, text)| json!({"location": self.location(*span), "message": text}));
        without_nulls(json!({
            "range": self.range(found.span.unwrap_or(self.document.line_at(0))),
            "severity": if found.is_error() { error } else if is_needless { hint } else { warning },
            "code": found.code.name,
            "source": "pzl",
            "message": diagnostics::message(found),
            "relatedInformation": (!found.labels.is_empty()).then(|| related.collect::<Value>()),
            "tags": is_needless.then_some([unnecessary]),
        }))
    }

    pub(super) fn quick_fix(&self, found: &Diagnostic, fix: &Fix) -> Value {
        json!({
            "title": diagnostics::title(&self.document, fix),
            "kind": "quickfix",
            "diagnostics": [self.diagnostic(found)],
            "edit": self.workspace_edit(std::slice::from_ref(fix)),
            "isPreferred": true,
        })
    }

    pub(super) fn swatches(&self) -> Value {
        let swatches = colours::swatches(&self.document).into_iter().map(|(span, colour)| {
            let [red, green, blue, alpha] = colour.map(|part| f64::from(part) / 255.0);
            json!({"range": self.range(span), "color": {"red": red, "green": green, "blue": blue, "alpha": alpha}})
        });
        swatches.collect()
    }

    pub(super) fn symbol(&self, Item { name, detail, kind, label, whole }: Item, inside: Vec<Item>) -> Symbol {
        let children = inside.into_iter().map(|item| self.symbol(item, Vec::new())).collect();
        Symbol {
            name,
            detail,
            kind: numbers(kind).1,
            range: self.range(whole),
            selection_range: self.range(label),
            children,
        }
    }

    pub(super) fn folds(&self) -> impl Iterator<Item = Fold> {
        outline::folds(&self.document).map(|(span, is_comment)| {
            let Range { start, end } = self.range(span);
            Fold { start_line: start.line, end_line: end.line, kind: is_comment.then_some("comment") }
        })
    }

    pub(super) fn tokens(&self) -> impl Serialize {
        let (mut previous, mut data) = (Position::default(), Vec::new());
        for (span, class, defines) in tokens::classified(&self.document) {
            // Few clients take a token that spans lines.
            for line in line_ranges(self.document.source.slice(span)).filter(|line| !line.is_empty()) {
                let from = span.start as usize;
                let Range { start, end } = self.range(Span::new(from + line.start..from + line.end));
                let origin = if start.line == previous.line { previous.character } else { 0 };
                data.extend([start.line - previous.line, start.character - origin, end.character - start.character]);
                data.extend([class as u32, defines.into()]);
                previous = start;
            }
        }
        BTreeMap::from([("data", data)])
    }
}
