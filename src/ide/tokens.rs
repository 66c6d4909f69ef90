//! Semantic tokens: highlighting from the compiler's own reading of the script.

use super::colours;
use super::document::Document;
use crate::source::{Span, chars, line_ranges};
use crate::syntax::{Keyword, LineKind, RuleItem, Script, Symbol};
use crate::tools::index::{Kind, Role};

/// Named for the standard types of semantic token, which every colour scheme knows.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Class {
    Comment,
    Namespace,
    Keyword,
    Modifier,
    Operator,
    Number,
    String,
    Type,
    Enum,
    Struct,
    Variable,
    Function,
    EnumMember,
}

/// In the order of `Class`.
pub(crate) const CLASS_NAMES: &str =
    "comment namespace keyword modifier operator number string type enum struct variable function enumMember";

/// A stretch, its class, and whether it is a definition.
pub(crate) type Token = (Span, Class, bool);

/// The keyword that has its meaning at `offset`, rather than being a name or part of some text.
pub(crate) fn keyword_at(document: &Document, offset: u32) -> Option<(Span, Keyword)> {
    let is_word = |class| matches!(class, Class::Namespace | Class::Keyword | Class::Modifier | Class::Operator);
    let tokens = classified(document);
    let &(span, ..) =
        tokens.iter().rfind(|(span, class, _)| is_word(*class) && span.start <= offset && offset <= span.end)?;
    Some((span, symbol(document.script(), span)?.keyword()?))
}

fn symbol(script: &Script, span: Span) -> Option<Symbol> {
    script.symbols.find(&script.source.slice(span).to_ascii_lowercase())
}

/// In order, and without overlaps. Each layer fills only what those before it have left.
pub(crate) fn classified(document: &Document) -> Vec<Token> {
    let script = document.script();
    let plain = |class| move |span| (span, class, false);
    let comments = script.comments.iter().copied().map(plain(Class::Comment)).collect();
    let colours = colours::spans(script).map(plain(Class::EnumMember)).collect();
    let names_of_things =
        [Keyword::Homepage, Keyword::Youtube, Keyword::ColorPalette, Keyword::CustomFont, Keyword::LoadImages];
    let values = script
        .settings
        .iter()
        .filter(|setting| names_of_things.contains(&setting.key.keyword) || setting.key.keyword.is_ignored_setting())
        .map(|setting| &setting.value);
    let logs = script.rules.iter().filter_map(|item| match item {
        RuleItem::Rule(rule) if rule.commands.last()?.keyword == Keyword::Log => rule.text.as_ref(),
        _ => None,
    });
    let instructions = script.objects.iter().flat_map(|object| &object.art).flat_map(|art| &art.instructions).copied();
    let texts = script.shown_texts().chain(values).chain(logs).map(|text| text.span).chain(instructions);
    let texts = texts.map(plain(Class::String)).collect();
    let layers: [Vec<Token>; 5] = [comments, names(document), colours, texts, words(script)];
    let mut taken = vec![false; script.source.text().len()];
    let mut tokens = Vec::new();
    for (span, class, defines) in layers.into_iter().flatten() {
        let mut start = span.start as usize;
        for run in taken[span.range()].chunk_by(|one, other| one == other) {
            if !run[0] {
                tokens.push((Span::new(start..start + run.len()), class, defines));
            }
            start += run.len();
        }
        taken[span.range()].fill(true);
    }
    tokens.sort_by_key(|(span, ..)| *span);
    tokens
}

fn names(document: &Document) -> Vec<Token> {
    let names = &document.compilation().names;
    let outside_levels = document.index().all().iter().filter(|found| found.role != Role::Glyph);
    let token = outside_levels.filter_map(|found| {
        let meaning = names.meaning(found.name);
        let class = match found.kind {
            Kind::Counter => Class::Variable,
            Kind::Subroutine | Kind::Sound => Class::Function,
            Kind::Tag => Class::Variable,
            Kind::Value => Class::EnumMember,
            Kind::Place => Class::String,
            Kind::Stem if meaning.object.is_some() => Class::Type,
            Kind::Stem => Class::Enum,
            Kind::Object if meaning.aggregate.is_some() => Class::Struct,
            Kind::Object if meaning.property.is_some() => Class::Enum,
            Kind::Object if meaning.object.is_some() || meaning.synonym.is_some() => Class::Type,
            Kind::Object => return None,
        };
        Some((found.span, class, found.role == Role::Definition))
    });
    token.collect()
}

/// Keywords, signs and numbers, found by their spelling.
fn words(script: &Script) -> Vec<Token> {
    let (text, mut tokens) = (script.source.text(), Vec::new());
    for (line, kind) in line_ranges(text).zip(&script.lines) {
        let whole = match kind {
            LineKind::Ruler => Class::Comment,
            LineKind::Pixels => Class::Number,
            LineKind::Divider => Class::Operator,
            LineKind::Colours | LineKind::ObjectName if !script.language.is_extended() => continue,
            LineKind::Row | LineKind::Blank | LineKind::Invisible => continue,
            _ => {
                tokens.extend(pieces(text, line).filter_map(|span| Some((span, class_of(script, span)?, false))));
                continue;
            }
        };
        tokens.push((Span::new(line), whole, false));
    }
    tokens
}

/// Cuts a line into words, brackets and runs of other signs.
fn pieces(text: &str, line: std::ops::Range<usize>) -> impl Iterator<Item = Span> {
    let mut at = line.start;
    std::iter::from_fn(move || {
        let rest = text[at..line.end].trim_start_matches(chars::is_space);
        let first = rest.chars().next()?;
        let is_sign = |c: char| !chars::is_word(c) && !chars::is_space(c) && !"[]|{}(),:".contains(c);
        let length = match first {
            _ if first.is_ascii_digit() => rest.find(|c| !chars::is_word(c) && c != '.'),
            _ if chars::is_word(first) => rest.find(|c| !chars::is_word(c)),
            _ if is_sign(first) => rest.find(|c| !is_sign(c)),
            _ => Some(first.len_utf8()),
        };
        let start = line.end - rest.len();
        at = start + length.unwrap_or(rest.len());
        Some(Span::new(start..at))
    })
}

fn class_of(script: &Script, span: Span) -> Option<Class> {
    let text = script.source.slice(span);
    Some(match symbol(script, span).and_then(Symbol::keyword) {
        Some(keyword) if keyword.is_heading() || keyword.is_tag_heading() => Class::Namespace,
        Some(keyword) if keyword.is_modifier() || keyword.is_click() => Class::Modifier,
        Some(_) if text.starts_with(chars::is_word) => Class::Keyword,
        Some(_) => Class::Operator,
        None if matches!(text, "{" | "}") => Class::Operator,
        None => text.starts_with(|c: char| c.is_ascii_digit()).then_some(Class::Number)?,
    })
}
