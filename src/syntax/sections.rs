//! Headings, and which section's grammar reads each line.

use super::reader::Reader;
use super::{Keyword, LineKind, Word};
use crate::source::{chars, code, limits, line_ranges};

impl Reader<'_> {
    pub(super) fn read_script(&mut self) {
        for line in line_ranges(self.folded.text()) {
            if line.len() > limits::LINE_BYTES {
                let start = self.span(line.start..line.start);
                self.report.refuse(start, "this line is too long", format_args!("{} bytes", limits::LINE_BYTES));
            }
            if self.report.has_stopped() {
                return;
            }
            self.start_line(line);
            let kind = self.read_line();
            self.script.lines.push(kind);
        }
        self.report_premature_names();
        self.check_shown_texts();
        if let Some(open) = self.finish_comment() {
            let warning = code::UNCLOSED_COMMENT.at(open, "this comment is never closed");
            self.say(warning.caption("all the rest of the script is a comment").hint("end it with `)`; comments nest"));
        }
    }

    fn section(&self) -> Option<Keyword> {
        self.script.headings.last().map(|heading| heading.keyword)
    }

    fn read_line(&mut self) -> LineKind {
        let section = self.section();
        let in_levels = section == Some(Keyword::Levels);
        let Some(first) = self.pass_gaps() else { return self.empty_line() };
        if first == b'=' && (!in_levels || self.rest().chars().all(|c| c == '=' || chars::is_space(c))) {
            self.at = self.line.end - self.rest().trim_start_matches('=').len();
            self.expect_nothing_after("a line of `=`", in_levels);
            return LineKind::Ruler;
        }
        if let Some(heading) = self.heading_ahead().filter(|_| !in_levels) {
            self.heading(heading);
            return LineKind::Heading;
        }
        // After a stray `)` the reference no longer takes the line to be at its start.
        let at_start = first != b')';
        let kind = match section {
            None => self.setting_line(at_start),
            Some(Keyword::Objects) => self.object_line(at_start),
            Some(Keyword::Legend) => self.legend_line(),
            Some(Keyword::Sounds) => self.sound_line(),
            Some(Keyword::CollisionLayers) => self.layer_line(at_start),
            Some(Keyword::Rules) => self.rule_line(at_start),
            Some(Keyword::WinConditions) => self.win_line(at_start),
            Some(_) => self.level_line(at_start),
        };
        if at_start { kind } else { LineKind::Stray }
    }

    /// A line of comments is blank only if it ends in white space.
    fn empty_line(&mut self) -> LineKind {
        let line = self.slice(self.line.clone());
        if self.in_comment() || !(line.is_empty() || line.ends_with(chars::is_space)) {
            return LineKind::Invisible;
        }
        self.object.end();
        self.in_grid = false;
        LineKind::Blank
    }

    fn heading(&mut self, keyword: Keyword) {
        let span = self.span(self.at..self.at + keyword.text().len());
        self.at += keyword.text().len();
        let title = |keyword: Keyword| keyword.text().to_uppercase();
        let headings = &self.script.headings;
        let seen = |keyword: Keyword| headings.iter().find(|heading| heading.keyword == keyword);
        if let Some(earlier) = seen(keyword) {
            let error = code::REPEATED_SECTION.at(span, format!("there are two {} sections", title(keyword)));
            self.report.add(error.label(earlier.span, "the first is here").hint("move these lines into the first"));
        }
        let misplaced = match (keyword as usize).checked_sub(1).map(|before| Keyword::ALL[before]) {
            None => (!headings.is_empty()).then(|| "OBJECTS must be the first section".to_owned()),
            Some(before) => {
                seen(before).is_none().then(|| format!("{} must come before {}", title(before), title(keyword)))
            }
        };
        if let Some(message) = misplaced {
            let hint = "a script has all of OBJECTS, LEGEND, SOUNDS, COLLISIONLAYERS, RULES, WINCONDITIONS and LEVELS, \
                        in that order, even if some are empty";
            self.report.add(code::SECTION_ORDER.at(span, message).hint(hint).aftermath());
        }
        if keyword == Keyword::Sounds {
            self.known.declared_before = span.start;
        }
        self.script.headings.push(Word { keyword, span });
        self.object.end();
        self.expect_nothing_after("a section's heading", false);
    }

    /// Text after a ruler or a heading is skipped unread, so a `(` in it opens no comment.
    fn expect_nothing_after(&mut self, what: &str, anything_goes: bool) {
        while self.pass_gaps() == Some(b')') {
            self.pass_stray();
        }
        let rest = self.take_rest();
        if !rest.is_empty() && !anything_goes {
            let error = code::TEXT_AFTER_HEADING.at(self.span(rest), format!("nothing may follow {what}"));
            self.say(error.caption("this is ignored").hint("move it to its own line, or put it in parentheses"));
        }
    }
}
