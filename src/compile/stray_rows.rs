//! Recognises rows of pixels that have come loose from their sprite.
//!
//! A blank line or a sixth row ends an object, and the rows after it are read as objects of their own: each with a
//! name that is taken, colours that are none, and no layer. One error that says so takes the place of all those.

use std::ops::RangeInclusive;

use crate::source::{Diagnostic, Span, chars, code};
use crate::syntax::{LineKind, Script};

pub(super) fn explain_errors(diagnostics: Vec<Diagnostic>, script: &Script) -> Vec<Diagnostic> {
    let mut kept = Vec::with_capacity(diagnostics.len());
    let line_of = |diagnostic: &Diagnostic| diagnostic.span.map_or(0, |span| script.source.line_of(span.start));
    let mut diagnostics = diagnostics.into_iter().peekable();
    while let Some(first) = diagnostics.next() {
        let Some(rows) = stray_rows(line_of(&first), script) else {
            kept.push(first);
            continue;
        };
        let mut group = vec![first];
        group.extend(std::iter::from_fn(|| diagnostics.next_if(|next| rows.contains(&line_of(next)))));
        // The line that PuzzleScript blames first is kept: it looks at layers and colours only after reading all.
        let errors = group.iter().filter(|diagnostic| diagnostic.is_error());
        match errors.min_by_key(|error| matches!(error.code, code::NO_LAYER | code::NO_COLOUR)) {
            Some(blamed) => kept.push(error(line_of(blamed), *rows.start(), script)),
            None => kept.append(&mut group),
        }
    }
    kept
}

fn text(line: u32, script: &Script) -> &str {
    chars::trim(script.source.slice(script.source.line_span(line)))
}

fn kind(line: u32, script: &Script) -> Option<LineKind> {
    script.lines.get(line.checked_sub(1)? as usize).copied()
}

/// The lines around one that look like pixels, but were read as names and colours.
fn stray_rows(line: u32, script: &Script) -> Option<RangeInclusive<u32>> {
    let looks_like_pixels = |line: u32| {
        let text = text(line, script);
        text.len() >= 4 && text.bytes().all(|byte| byte == b'.' || byte.is_ascii_digit())
    };
    let is_stray =
        |line| matches!(kind(line, script), Some(LineKind::ObjectName | LineKind::Colours)) && looks_like_pixels(line);
    let start = (1..=line).rev().take_while(|&line| is_stray(line)).last()?;
    let goes_on =
        |&line: &u32| is_stray(line) || kind(line, script) == Some(LineKind::Pixels) && looks_like_pixels(line);
    // Where the first is a colour line, it is the colours that are missing.
    (kind(start, script) == Some(LineKind::ObjectName))
        .then(|| start..=(line..).take_while(goes_on).last().unwrap_or(line))
}

fn error(blamed: u32, first: u32, script: &Script) -> Diagnostic {
    let row = |line| -> Span { script.source.line_span(line) };
    let hint = match kind(first - 1, script) {
        Some(LineKind::Pixels) if !script.language.is_extended() => {
            "the sprite above is complete; with the line `extensions`, a sprite may have any size".to_owned()
        }
        Some(LineKind::Blank) => "a blank line ends an object: remove the one above these rows".to_owned(),
        _ => "a sprite goes right below its object's name and colours".to_owned(),
    };
    let error = code::STRAY_PIXELS.at(row(blamed), "these pixels belong to no sprite").hint(hint);
    if blamed == first {
        error.caption("read as a new object")
    } else {
        error.label(row(first), "read as a new object from here")
    }
}
