//! The outline of a script, and the stretches that fold.

use super::document::Document;
use super::item::ItemKind;
use crate::source::{Span, chars};
use crate::syntax::{DefinitionKind, LevelItem, LineKind, RuleItem, Script};

/// Something with a place in the outline.
pub(crate) struct Item {
    pub(crate) name: String,
    pub(crate) detail: Option<String>,
    pub(crate) kind: ItemKind,
    /// What to select on going there.
    pub(crate) label: Span,
    pub(crate) whole: Span,
}

/// Each item of the top level, with those inside it.
pub(crate) fn tree(document: &Document) -> Vec<(Item, Vec<Item>)> {
    let mut items = items(document).into_iter().peekable();
    let mut outline = Vec::new();
    for section in sections(document) {
        while let Some(item) = items.next_if(|item| item.whole.start < section.whole.start) {
            outline.push((item, Vec::new()));
        }
        let inside = std::iter::from_fn(|| items.next_if(|item| item.whole.end <= section.whole.end)).collect();
        outline.push((section, inside));
    }
    outline.extend(items.map(|item| (item, Vec::new())));
    outline
}

/// Each stretch of several lines, and whether it is a comment.
pub(crate) fn folds(document: &Document) -> impl Iterator<Item = (Span, bool)> {
    let parts = sections(document).into_iter().chain(items(document)).map(|item| (item.whole, false));
    let all = parts.chain(document.script().comments.iter().map(|&span| (span, true)));
    all.filter(|(span, _)| document.source.line_of(span.start) < document.source.line_of(span.end))
}

fn sections(document: &Document) -> Vec<Item> {
    let script = document.script();
    let section = |(index, heading): (usize, &crate::syntax::Word)| Item {
        name: heading.keyword.text().to_uppercase(),
        detail: None,
        kind: ItemKind::Heading,
        label: heading.span,
        whole: up_to(script, heading.span, script.headings.get(index + 1).map(|next| next.span)),
    };
    script.headings.iter().enumerate().map(section).collect()
}

/// From `first` to the last line with anything on it before `next`, or before the end.
fn up_to(script: &Script, first: Span, next: Option<Span>) -> Span {
    let before = next.map_or(script.lines.len(), |next| script.source.line_of(next.start) as usize - 1);
    let last = script.lines.iter().take(before).rposition(|kind| !matches!(kind, LineKind::Blank | LineKind::Ruler));
    Span { start: first.start, end: last.map_or(0, |last| script.source.line_span(last as u32 + 1).end).max(first.end) }
}

/// In the order of the script.
fn items(document: &Document) -> Vec<Item> {
    let (script, source) = (document.script(), &document.source);
    let named = |label: Span, kind, whole| Item { name: source.slice(label).into(), detail: None, kind, label, whole };
    let mut items = Vec::new();
    items.extend(script.counters.iter().map(|counter| named(counter.name.span, ItemKind::Counter, counter.name.span)));
    for tag in script.tags.all() {
        let detail = Some(if tag.mapping.is_some() { "mapping" } else { "tag" }.into());
        items.push(Item { detail, ..named(tag.name.span, ItemKind::Tag, tag.name.span) });
    }
    for object in &script.objects {
        let art =
            object.art.iter().flat_map(|art| art.text.iter().map(|text| &text.span).chain(art.instructions.last()));
        let last = art.chain(&object.sprite).chain(object.colours.last()).max().copied().unwrap_or(object.name.span);
        items.push(named(object.name.span, ItemKind::Object, object.name.span.to(last)));
    }
    for entry in &script.legend {
        let Some(last) = entry.operands.last().filter(|last| last.span.start > entry.name.span.end) else { continue };
        let kind = match entry.kind {
            DefinitionKind::Synonym => ItemKind::Synonym,
            DefinitionKind::Aggregate => ItemKind::Aggregate,
            DefinitionKind::Property => ItemKind::Property,
        };
        let detail = Some(source.slice(entry.operands[0].span.to(last.span)).into());
        items.push(Item { detail, ..named(entry.name.span, kind, entry.name.span.to(last.span)) });
    }
    let subroutines: Vec<Span> = script
        .rules
        .iter()
        .filter_map(|item| if let RuleItem::Subroutine(name) = item { Some(name.span) } else { None })
        .collect();
    for (index, &name) in subroutines.iter().enumerate() {
        let heading = script.headings.iter().map(|heading| heading.span).find(|heading| *heading > name);
        let next = subroutines.get(index + 1).copied().into_iter().chain(heading).min();
        items.push(named(name, ItemKind::Subroutine, up_to(script, name, next)));
    }
    items.extend(levels(script));
    items.retain(|item| !chars::trim(&item.name).trim().is_empty());
    items.sort_by_key(|item| item.whole);
    items
}

fn levels(script: &Script) -> Vec<Item> {
    let (mut items, mut title, mut number) = (Vec::new(), None, 0);
    for item in &script.levels {
        match item {
            LevelItem::Title(phrase) => title = Some(phrase.text.clone()),
            LevelItem::Section(phrase) => {
                let (name, label) = (phrase.text.clone(), phrase.span);
                items.push(Item { name, detail: None, kind: ItemKind::Section, label, whole: label });
            }
            LevelItem::Grid(rows) => {
                number += 1;
                let (name, whole) = (format!("Level {number}"), rows[0].to(rows[rows.len() - 1]));
                items.push(Item { name, detail: title.take(), kind: ItemKind::Level, label: rows[0], whole });
            }
            _ => {}
        }
    }
    items
}
