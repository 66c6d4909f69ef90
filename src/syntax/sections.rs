//! Headings, and which section's grammar reads each line.

use std::ops::Range;

use super::lexer::heading_at;
use super::reader::Reader;
use super::skim::line_after_lone_word;
use super::{Keyword, LineKind, Word};
use crate::source::{Span, chars, code, limits, line_ranges};

impl Reader<'_> {
    pub(super) fn read_script(&mut self) {
        if self.script.language.is_extended() {
            self.known.declared_before = u32::MAX;
        }
        for line in line_ranges(self.folded.text()) {
            if line.len() > limits::LINE_BYTES && !self.holds_data(line.clone()) {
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
        self.end_mappings();
        self.script.implied.retain(|reference| self.known.definition(reference.name.symbol).is_none());
        self.intern_pieces();
        self.report_premature_names();
        self.check_shown_texts();
        if let Some(open) = self.finish_comment() {
            let warning = code::UNCLOSED_COMMENT.at(open, "this comment is never closed");
            self.say(warning.caption("all the rest of the script is a comment").hint("end it with `)`; comments nest"));
        }
    }

    /// A font or an image may be written out on a line of the prelude.
    fn holds_data(&self, line: Range<usize>) -> bool {
        let key = chars::trim(self.slice(line)).split(chars::is_space).next().unwrap_or_default();
        let is_in_prelude = self.script.headings.is_empty() && self.script.language.is_extended() && !self.in_comment();
        is_in_prelude
            && matches!(
                self.script.symbols.keyword(key),
                Some(Keyword::CustomFont | Keyword::LoadImages | Keyword::Music)
            )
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
        if let Some(heading) = self.line_heading(in_levels) {
            self.heading(heading);
            return LineKind::Heading;
        }
        // After a stray `)` the reference no longer takes the line to be at its start.
        let at_start = first != b')';
        let kind = match section {
            None => self.setting_line(at_start),
            Some(Keyword::Tags) => self.tag_line(),
            Some(Keyword::Mappings) => self.mapping_line(),
            Some(Keyword::Objects) if at_start && self.script.language.is_extended() => self.art_line(),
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

    #[inline]
    fn line_heading(&self, in_levels: bool) -> Option<Keyword> {
        if !self.script.language.is_extended() {
            return self.heading_ahead().filter(|_| !in_levels);
        }
        let is_alone = |heading: &Keyword| chars::trim(&self.rest()[..self.until_comment()]) == heading.text();
        self.heading_ahead().filter(|heading| !in_levels || is_alone(heading)).or_else(|| self.tag_heading())
    }

    /// Older scripts have objects of these names, so what follows must look like the section.
    fn tag_heading(&self) -> Option<Keyword> {
        let heading =
            [Keyword::Tags, Keyword::Mappings].into_iter().find(|word| self.rest().starts_with(word.text()))?;
        let end = self.at + heading.text().len();
        let next = line_after_lone_word(&self.folded.text()[end..], self.script.style.slashes)?;
        let is_heading = heading_at(next).is_some()
            || self.script.symbols.keyword(chars::trim(next)).is_some_and(Keyword::is_tag_heading);
        let name = self.script.symbols.find(&self.script.fold(self.written(self.span(self.at..end))));
        let is_name = name.is_some_and(|name| self.known.definition(name).is_some());
        (!is_name && (is_heading || next.contains('='))).then_some(heading)
    }

    /// A line of comments is blank only if it ends in white space.
    fn empty_line(&mut self) -> LineKind {
        let line = self.slice(self.line.clone());
        if self.in_comment() || self.ends_in_slashes || !(line.is_empty() || line.ends_with(chars::is_space)) {
            return LineKind::Invisible;
        }
        self.object.end();
        self.in_grid = false;
        LineKind::Blank
    }

    fn heading(&mut self, keyword: Keyword) {
        let span = self.span(self.at..self.at + keyword.text().len());
        self.at += keyword.text().len();
        if self.script.language.is_extended() {
            self.end_mappings();
        } else {
            self.check_order(keyword, span);
        }
        if self.script.headings.is_empty() {
            self.end_prelude();
        }
        self.script.headings.push(Word { keyword, span });
        self.object.end();
        self.in_grid = false;
        self.expect_nothing_after("a section's heading", false);
    }

    fn check_order(&mut self, keyword: Keyword, span: Span) {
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
            self.report.add(
                code::SECTION_ORDER
                    .at(span, message)
                    .hint(hint)
                    .hint("with the line `extensions`, sections may be left out or come in any order")
                    .aftermath(),
            );
        }
        if keyword == Keyword::Sounds {
            self.known.declared_before = span.start;
        }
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
