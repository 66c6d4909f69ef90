//! Adds lines to a script, in its own indentation and line ends.

use crate::source::{Fix, Span};
use crate::syntax::{Keyword, LineKind, Script};

/// They go after the section's last line of that kind, or under its heading if it has none.
pub(crate) fn added_to_section(script: &Script, section: Keyword, kind: LineKind, lines: &[String]) -> Option<Fix> {
    let find =
        |keyword| script.headings.iter().find(|heading| heading.keyword == keyword).filter(|_| !lines.is_empty());
    let Some(heading) = find(section) else {
        // The extended language lets a script do without the section.
        let line = script.source.line_of(find(Keyword::Levels)?.span.start) as usize;
        let rulers = script.lines[..line - 1].iter().rev().take_while(|&&kind| kind == LineKind::Ruler).count();
        let (blank, heading) = (String::new(), section.text().to_uppercase());
        let above = script.source.line_span((line - 1 - rulers).max(1) as u32);
        return Some(lines_after(script, above, [&heading].into_iter().chain(lines).chain([&blank])));
    };
    let below_heading = script.source.line_of(heading.span.start) as usize;
    let rulers = script.lines[below_heading..].iter().take_while(|&&kind| kind == LineKind::Ruler).count();
    let last = script.lines.iter().rposition(|&other| other == kind).map_or(below_heading + rulers, |at| at + 1);
    Some(lines_after(script, script.source.line_span(last as u32), lines))
}

/// Adds lines below the one that holds `place`, indented as it is, and past any comment that runs on from it.
pub(crate) fn lines_after<'a>(script: &Script, place: Span, lines: impl IntoIterator<Item = &'a String>) -> Fix {
    let source = &script.source;
    let line = source.line_span(source.line_of(place.start));
    let mut end = line.end;
    let open_at =
        |at: u32| script.comments.get(script.comments.partition_point(|it| it.end <= at)).filter(|it| it.start < at);
    while let Some(open) = open_at(end) {
        end = source.line_span(source.line_of(open.end)).end;
    }
    let written = source.slice(line);
    let indent = &written[..written.len() - written.trim_start_matches([' ', '\t']).len()];
    let ending = line_ending(source.text(), end as usize);
    let replacement =
        lines.into_iter().flat_map(|line| [ending, if line.is_empty() { "" } else { indent }, line]).collect();
    Fix { span: Span { start: end, end }, replacement }
}

/// The line end at `at`, or if the text ends there, the one before.
fn line_ending(text: &str, at: usize) -> &'static str {
    let found = if at < text.len() { Some(at) } else { text.rfind(['\r', '\n']) };
    match found.map(|at| (&text[..at], &text[at..])) {
        Some((before, after)) if after.starts_with("\r\n") || at == text.len() && before.ends_with('\r') => "\r\n",
        Some((_, after)) if after.starts_with('\r') => "\r",
        _ => "\n",
    }
}
