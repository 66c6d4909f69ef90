//! Draws diagnostics.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use ariadne::{Color, Config, IndexType, Label, Report, ReportKind};

use super::loaded::Loaded;
use super::output::{self, printable};
use crate::engine::{Fault, FaultKind};
use crate::source::{Code, Diagnostic, Severity, Source, Span, chars};

/// More than this scroll out of sight. `pzl check --json` has them all.
const MOST_DRAWN: usize = 100;
/// A line longer than this would fill the screen, so it is not quoted.
const LONGEST_QUOTE: u32 = 500;
/// Bytes between two places that are quoted together. A place farther off is given by its line.
const FARTHEST_QUOTE: u32 = 200_000;
/// Quoting a line costs time for each line above it.
const LAST_QUOTED_LINE: u32 = 50_000;

/// Prints diagnostics on standard error.
pub(super) fn diagnostics<'a>(path: &Path, source: &Source, diagnostics: impl IntoIterator<Item = &'a Diagnostic>) {
    let mut diagnostics: Vec<_> = diagnostics.into_iter().collect();
    if diagnostics.is_empty() {
        return;
    }
    let left_out = diagnostics.len().saturating_sub(MOST_DRAWN);
    if left_out > 0 {
        diagnostics.sort_by_key(|diagnostic| !diagnostic.is_error());
    }
    let drawing = Drawing::new(path, source, wants_colour());
    let mut text: String = diagnostics.iter().take(MOST_DRAWN).map(|diagnostic| drawing.draw(diagnostic)).collect();
    if left_out > 0 {
        text += &format!("and {left_out} more, which `pzl check --json` lists\n");
    }
    let _ = io::stderr().write_all(text.as_bytes());
}

/// Prints a fault of play on standard error, with the rule lines that it blames.
pub(super) fn fault(loaded: &Loaded, fault: &Fault) {
    const MOST_LINES: usize = 8;
    let plays_on = matches!(fault.kind, FaultKind::GroupCap | FaultKind::LoopCap);
    let code = Code { name: "", severity: if plays_on { Severity::Warning } else { Severity::Error } };
    let (caption, hint) = match fault.kind {
        FaultKind::GroupCap | FaultKind::LoopCap => (
            "this keeps changing the board",
            "look for a rule that undoes what another does, or still matches after its own change",
        ),
        FaultKind::EndlessAgain => ("this asks for `again`", "make the rule stop matching once its work is done"),
        FaultKind::TooManyMatches => {
            ("this rule", "every match of one `[ ]` is paired with every match of the others: narrow them down")
        }
        FaultKind::TooMuchWork => ("play had got here", "look for a rule or a loop that never settles"),
        FaultKind::TooManyCalls => {
            ("this makes the call", "lower the count of a `repeat`, or see that a subroutine stops calling itself")
        }
        FaultKind::TooDeep => ("this makes the call", "give it a test that ends it"),
        FaultKind::EndlessJourney => ("this leads on", "somewhere on the ring, let a level wait for the player"),
        FaultKind::BadEllipses => ("this rule", "a pattern can have two `...` at most, with a cell between them"),
    };
    let mut spans = fault.lines.iter().take(MOST_LINES).map(|&line| loaded.game.rules.line(line).span);
    let mut diagnostic = code.nowhere(fault.to_string()).caption(caption).hint(hint);
    diagnostic.span = spans.next();
    diagnostic.labels.extend(spans.map(|span| (span, "this keeps changing the board".to_owned())));
    diagnostics(&loaded.path, &loaded.source, [&diagnostic]);
}

/// Follows the `NO_COLOR` and `CLICOLOR_FORCE` conventions.
fn wants_colour() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let is_forced = std::env::var_os("CLICOLOR_FORCE").is_some_and(|value| !value.is_empty() && value != "0");
    let can_show = || io::stderr().is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb");
    !is_set("NO_COLOR") && (is_forced || can_show())
}

pub(super) struct Drawing<'a> {
    source: &'a Source,
    name: String,
    colour: bool,
}

impl<'a> Drawing<'a> {
    pub(super) fn new(path: &Path, source: &'a Source, colour: bool) -> Self {
        Self { source, name: printable(&output::name(path)).replace('\n', " "), colour }
    }

    pub(super) fn draw(&self, diagnostic: &Diagnostic) -> String {
        let Code { name: code, severity } = diagnostic.code;
        let title = if code.is_empty() { severity.name().to_owned() } else { format!("{}[{code}]", severity.name()) };
        let colour = if severity == Severity::Error { Color::Red } else { Color::Yellow };
        let Some(span) = diagnostic.span.filter(|&span| self.can_quote(span)) else {
            return self.draw_plain(diagnostic, &title, colour);
        };
        let is_near = |other: Span| other.end.max(span.end) - other.start.min(span.start) <= FARTHEST_QUOTE;
        let (near, far): (Vec<_>, Vec<_>) =
            diagnostic.labels.iter().partition(|&&(other, _)| is_near(other) && self.can_quote(other));
        let (shift, excerpt) = self.excerpt(
            near.iter()
                .fold(span, |all, (other, _)| Span { start: all.start.min(other.start), end: all.end.max(other.end) }),
        );
        let place = |span: Span| (self.name.as_str(), (span.start - shift) as usize..(span.end - shift) as usize);
        let label = |span: Span, text: &str, colour| {
            let label = Label::new(place(span)).with_color(colour).with_message(printable(text));
            label.with_order(self.source.line_of(span.end) as i32)
        };
        let mut report = Report::build(ReportKind::Custom(&title, colour), place(span))
            .with_config(Config::new().with_color(self.colour).with_index_type(IndexType::Byte))
            .with_message(printable(&diagnostic.message))
            .with_label(label(span, diagnostic.caption.as_deref().unwrap_or("here"), colour))
            .with_labels(near.iter().map(|(span, text)| label(*span, text, Color::Cyan)));
        report.with_helps(diagnostic.hints.iter().map(|hint| printable(hint)));
        report.with_notes(far.into_iter().map(|label| self.unquoted(label)));
        let mut drawn = Vec::new();
        let _ = report.finish().write((self.name.as_str(), excerpt), &mut drawn);
        let drawn = String::from_utf8_lossy(&drawn);
        // ariadne colours a title of our own whatever its settings say.
        let drawn = if self.colour { drawn.into_owned() } else { without_colour(&drawn) };
        drawn.lines().flat_map(|line| [line.trim_end(), "\n"]).chain(["\n"]).collect()
    }

    fn draw_plain(&self, diagnostic: &Diagnostic, title: &str, colour: Color) -> String {
        use ariadne::Fmt;
        let line = diagnostic.span.map(|span| format!(":{}", self.source.line_of(span.start))).unwrap_or_default();
        let title = format!("{title}:").fg(self.colour.then_some(colour));
        let mut text = format!("{title} {}\n   in {}{line}\n", printable(&diagnostic.message), self.name);
        text.extend(diagnostic.labels.iter().map(|label| format!("   Note: {}\n", self.unquoted(label))));
        text.extend(diagnostic.hints.iter().map(|hint| format!("   Help: {}\n", printable(hint))));
        text + "\n"
    }

    fn unquoted(&self, (span, text): &(Span, String)) -> String {
        format!("line {}: {}", self.source.line_of(span.start), printable(text))
    }

    /// The lines that a span touches, and how far they have moved. ariadne indexes all that it is given, so it gets
    /// no more, but for blank lines above them that keep their numbers right.
    fn excerpt(&self, span: Span) -> (u32, ariadne::Source) {
        let [first, last] = [span.start, span.end].map(|offset| self.source.line_of(offset));
        let lines = self.source.line_span(first).to(self.source.line_span(last));
        let excerpt = "\n".repeat(first as usize - 1) + &quotable(self.source.slice(lines));
        (lines.start - (first - 1), ariadne::Source::from(excerpt))
    }

    fn can_quote(&self, span: Span) -> bool {
        let [first, last] = [span.start, span.end].map(|offset| self.source.line_span(self.source.line_of(offset)));
        let is_cheap = self.source.line_of(span.end) <= LAST_QUOTED_LINE;
        is_cheap && span.start < span.end && [first, last].iter().all(|line| line.end - line.start <= LONGEST_QUOTE)
    }
}

/// A text with each byte in its place, but with nothing that drives a terminal, or that ariadne alone takes
/// for the end of a line.
fn quotable(text: &str) -> String {
    let is_unfit = |c: char| chars::is_unprintable(c) && !matches!(c, '\n' | '\r' | '\t');
    if !text.contains(is_unfit) {
        return text.to_owned();
    }
    text.chars().map(|c| if is_unfit(c) { ['?', '¿', '\u{fffd}'][c.len_utf8() - 1] } else { c }).collect()
}

fn without_colour(text: &str) -> String {
    let mut pieces = text.split('\x1b');
    let first = pieces.next();
    first.into_iter().chain(pieces.map(|piece| piece.split_once('m').map_or(piece, |(_, rest)| rest))).collect()
}
