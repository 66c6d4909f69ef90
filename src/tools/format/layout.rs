//! Proposes the changes that would give a script the standard layout.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::line::LineFormatter;
use crate::source::{Diagnostic, Fix, Span, chars, code, line_ranges};
use crate::syntax::{LineKind, RuleItem, Script};

const LOOP_INDENT: &str = "    ";

struct Formatter<'a> {
    script: &'a Script,
    code: LineFormatter<'a>,
    /// Lines with a fault, whose exact text may decide how it is recovered from.
    faulty: FxHashSet<u32>,
    /// By line: where a rule's message or the name that it calls begins.
    verbatim: FxHashMap<u32, usize>,
    in_loop: bool,
    /// The line before, if there is one, as it will be written.
    previous: Option<LineKind>,
    /// Whether an object or a level is open, which a blank line would end.
    is_open: bool,
}

/// Each edit replaces one line, its line end included.
pub(super) fn edits(script: &Script, diagnostics: &[Diagnostic]) -> Vec<Fix> {
    let (text, mut layout) = (script.source.text(), Formatter::new(script, diagnostics));
    let lines: Vec<_> = line_ranges(text).collect();
    let last_written = lines.iter().rposition(|line| !chars::trim(&text[line.clone()]).is_empty()).unwrap_or(0);
    let (mut edits, mut line_end) = (Vec::new(), "\n");
    for (index, (line, &kind)) in lines.iter().zip(&script.lines).enumerate() {
        let range = line.start..lines.get(index + 1).map_or(text.len(), |next| next.start);
        if range.end > line.end {
            line_end = &text[line.end..range.end];
        }
        let written = match index > last_written && kind == LineKind::Blank || range.is_empty() {
            true => Vec::new(),
            false => layout.lines_for(index as u32 + 1, line.clone(), kind, index == last_written),
        };
        let new: String = written.iter().flat_map(|line| [line.as_str(), line_end]).collect();
        if new != text[range.clone()] {
            edits.push(Fix { span: Span::new(range), replacement: new });
        }
    }
    edits
}

impl<'a> Formatter<'a> {
    fn new(script: &'a Script, diagnostics: &[Diagnostic]) -> Self {
        let harmless =
            [code::KEYWORD_AS_NAME, code::NEEDLESS_NO, code::UNDEFINED_SOUND, code::TWO_LAYERS, code::MIXED_LANGUAGES];
        let faults = diagnostics.iter().filter(|fault| !harmless.contains(&fault.code)).filter_map(|fault| fault.span);
        let verbatim = script.rules.iter().filter_map(|item| {
            let RuleItem::Rule(rule) = item else { return None };
            let text = rule.text.as_ref().map(|text| text.span).filter(|span| span.start < span.end);
            Some((rule.line, text.or(rule.call.as_ref().map(|call| call.routine.span))?.start as usize))
        });
        Self {
            script,
            code: LineFormatter::new(script),
            faulty: faults.map(|span| script.source.line_of(span.start)).collect(),
            verbatim: verbatim.collect(),
            in_loop: false,
            previous: None,
            is_open: false,
        }
    }

    /// What a line becomes: nothing, itself tidied, or that with a blank line.
    fn lines_for(&mut self, number: u32, line: Range<usize>, mut kind: LineKind, is_last: bool) -> Vec<String> {
        use LineKind::*;
        let mut lines = Vec::new();
        if self.wants_blank_before(number, kind, line.start) {
            lines.push(String::new());
        }
        self.in_loop = if kind == LoopMarker { !self.in_loop } else { self.in_loop && kind != Heading };
        let tidied = self.tidy(number, line, kind);
        if kind == Blank && !tidied.is_empty() {
            // A comment followed by a space counts as a blank line. A real one says so, and survives any editor.
            lines.push(tidied);
            if self.is_open && !is_last {
                lines.push(String::new());
            } else {
                kind = Invisible;
            }
        } else if kind != Blank || !matches!(self.previous, None | Some(Blank)) {
            lines.push(tidied);
        }
        if !matches!(kind, Invisible | Ruler) {
            self.is_open = matches!(kind, ObjectName | Colours | Pixels | Instructions | Transforms | Row | Stray);
        }
        self.previous = Some(kind);
        lines
    }

    fn wants_blank_before(&self, number: u32, kind: LineKind, start: usize) -> bool {
        use LineKind::*;
        let kind_of = |number: u32| self.script.lines.get((number as usize).wrapping_sub(1)).copied();
        let starts_heading = kind == Heading || kind == Ruler && kind_of(number + 1) == Some(Heading);
        let follows_heading = self.previous == Some(Heading)
            || self.previous == Some(Ruler) && kind_of(number.saturating_sub(2)) == Some(Heading);
        let wanted = match self.previous {
            None | Some(Blank) => false,
            _ if matches!(kind, Blank | Stray) || self.faulty.contains(&number) => false,
            Some(previous) if starts_heading => previous != Invisible && !(previous == Ruler && kind == Heading),
            Some(previous) => {
                kind == ObjectName && matches!(previous, Colours | Pixels | SpriteText | Transforms)
                    || follows_heading && kind != Ruler
            }
        };
        wanted && self.comments_on(start..start).is_empty()
    }

    /// The comments that have a part in `line`.
    fn comments_on(&self, line: Range<usize>) -> &'a [Span] {
        let comments = &self.script.comments;
        let from = comments.partition_point(|comment| comment.end as usize <= line.start);
        let to = comments.partition_point(|comment| (comment.start as usize) < line.end);
        &comments[from..to.max(from)]
    }

    fn tidy(&self, number: u32, line: Range<usize>, kind: LineKind) -> String {
        let text = self.script.source.text();
        let comments = self.comments_on(line.clone());
        let whole = &text[line.clone()];
        let ends_in_comment = comments.last().is_some_and(|comment| comment.end as usize >= line.end);
        let kept = if ends_in_comment { whole } else { whole.trim_end_matches(chars::is_space) };
        if matches!(kind, LineKind::Blank | LineKind::Invisible) {
            return kept.into();
        }
        let code_end = comments.first().map_or(line.end, |comment| (comment.start as usize).max(line.start));
        let mut gaps = comments.iter().zip(comments.iter().skip(1).map(|next| next.start as usize).chain([line.end]));
        let code_follows = gaps.any(|(comment, next)| {
            text.get(comment.end as usize..next).is_some_and(|between| !chars::trim(between).is_empty())
        });
        if code_follows || kind == LineKind::Stray || self.faulty.contains(&number) {
            return whole.into();
        }

        let before = &text[line.start..code_end];
        let code_start = code_end - before.trim_start_matches(chars::is_space).len();
        let code = chars::trim(before);
        let verbatim =
            self.verbatim.get(&number).map_or(code.len(), |&at| at.saturating_sub(code_start).min(code.len()));
        let indent = if kind == LineKind::Rule && self.in_loop { LOOP_INDENT } else { "" };
        let new = format!("{indent}{}", self.code.lay_out(kind, code, verbatim));
        match kept.get(before.len()..).filter(|comment| !comment.is_empty()) {
            None => new,
            // Comments that the author has lined up stay so, unless the code before them moves.
            Some(_) if before.strip_prefix(&new).is_some_and(|gap| !gap.is_empty() && chars::trim(gap).is_empty()) => {
                kept.into()
            }
            Some(comment) => format!("{new} {comment}"),
        }
    }
}
