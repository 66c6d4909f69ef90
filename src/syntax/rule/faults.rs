//! What is said of a token that is out of place in a rule.

use std::ops::Range;

use crate::source::prose::count;
use crate::source::{Span, code};
use crate::syntax::parser::{Kind, Token};
use crate::syntax::reader::Reader;
use crate::syntax::{Keyword, Row, Rule, Term, Word};

fn span_of(rows: &[Row]) -> Option<Span> {
    Some(rows.first()?.span.to(rows.last()?.span))
}

impl Reader<'_> {
    pub(super) fn bad_prefix(&mut self, token: Token) {
        let written = self.written(token.span);
        let error = if token.symbol.is(Keyword::is_relative) {
            let error = code::BAD_PREFIX.at(token.span, format!("`{written}` cannot be a rule's direction"));
            error.hint("use `up`, `down`, `left`, `right`, `horizontal` or `vertical`").per(())
        } else if self.script.tags.mapping(token.symbol).is_some() {
            let error = code::BAD_PREFIX.at(token.span, format!("`{written}` is a mapping, so it cannot be a prefix"));
            error.hint("write the tag that it maps here, and the mapping inside the brackets").per(token.symbol)
        } else if !self.rule.keeps_case && !self.script.language.is_extended() {
            let error = code::BAD_PREFIX.at(token.span, "a comment cannot come before a rule on its line");
            error.hint("move the comment to the end of the line").per(token.symbol)
        } else {
            let error = code::BAD_PREFIX.at(token.span, format!("`{written}` cannot come before a rule's first `[`"));
            let hint = match self.script.language.is_extended() {
                true => "only directions, tags, `late`, `rigid`, `random`, `once`, `global` and `+` can",
                false => "only directions, `late`, `rigid`, `random` and `+` can",
            };
            error.hint(hint).per(token.symbol)
        };
        self.fault(error.aftermath());
    }

    pub(super) fn check_random(&mut self, random: Token) {
        if self.rule.node.joins {
            let error = code::RANDOM_IN_GROUP.at(random.span, "`random` belongs on the first rule of a group");
            self.fault(error.hint("there it makes the whole group random; remove it here"));
        }
    }

    pub(super) fn check_plus(&mut self, plus: Token) {
        let error = |message: &str| code::MISPLACED_PLUS.at(plus.span, message);
        if self.rule.node.joins {
            return self.fault(error("this rule already has a `+`").hint("remove this one").fix(plus.span, ""));
        }
        if self.rule.previous.is_none() {
            let cause_is_shown =
                self.report.has_shown(code::MISSING_ARROW) || self.report.has_shown(code::SECOND_ARROW);
            let error = error("there is no rule above for this `+` to join").hint("remove it").fix(plus.span, "");
            self.fault(error.echo_if(cause_is_shown));
        }
        if plus.span.start != self.rule.node.span.start {
            self.fault(error("`+` must be the first thing on its line").hint("move it to the front").aftermath());
        }
    }

    pub(super) fn check_phase(&mut self, arrow: Token) {
        if let Some((previous, late)) = self.rule.previous
            && self.rule.node.joins
            && late != self.rule.node.late
        {
            let warning =
                code::MIXED_GROUP.at(self.rule.node.span.to(arrow.span), "this group mixes late and ordinary rules");
            let label = if late { "this rule is late" } else { "this rule is not late" };
            self.fault(warning.label(previous, label).hint("write `late` on every rule of the group, or on none"));
        }
    }

    pub(super) fn unknown_token(&mut self, token: Token) {
        let error = code::MISPLACED_WORD.at(token.span, format!("`{}` cannot stand here", self.written(token.span)));
        let error = match token.symbol.is(|word| word.is_prefix() || word == Keyword::Plus) {
            true => error.hint("it goes before the rule's first `[`"),
            false => error,
        };
        self.fault(error.per(("built", token.symbol)).aftermath());
    }

    pub(super) fn outside_brackets(&mut self, token: Token) {
        if token.kind == Kind::Modifier && self.rule.dangling.is_some() {
            return self.second_modifier(token);
        }
        let hint = match token.kind {
            Kind::Modifier => "a rule has one direction, before its first `[`; other words go before an object, inside",
            Kind::Ellipsis => {
                "for any gap within a line, write `[ A | ... | B ]`; separate patterns need nothing between"
            }
            Kind::Name if token.symbol.is(Keyword::is_command) => "an object has this name, which hides the command",
            _ => "move it inside a pattern, or remove it",
        };
        let message = format!("`{}` is outside the square brackets, so it is ignored", self.written(token.span));
        self.fault(code::OUTSIDE_BRACKETS.at(token.span, message).hint(hint).aftermath());
    }

    pub(super) fn nested_open(&mut self, open: Token, content: Option<Span>) {
        self.forget_cell(open, content);
        let warning = code::UNBALANCED_BRACKETS.at(open.span, "the `[` before this one is still open");
        self.fault(warning.hint("patterns do not nest: close each with `]`").aftermath());
    }

    pub(super) fn forget_cell(&mut self, open: Token, content: Option<Span>) {
        if let Some(content) = content {
            let error = code::UNCLOSED_CELL.at(open.span, "a new pattern starts in the middle of a cell");
            self.fault(error.label(content, "this is lost").hint("close the pattern before it with `]`").aftermath());
        }
    }

    pub(super) fn second_modifier(&mut self, modifier: Token) {
        let error = code::DANGLING_MODIFIER.at(modifier.span, "an object can have only one word before it");
        let hint = match self.known.is_declared(modifier.symbol) {
            true => "an object has this name, but in a rule the language's meaning comes first: rename the object",
            false => "to say two things of an object, write two rules",
        };
        self.fault(error.caption("this is the second").hint(hint).aftermath());
    }

    pub(super) fn nameless(&mut self, end: Token) {
        let error = code::DANGLING_MODIFIER.at(end.span, "an object's name should come before this");
        self.fault(error.hint("a word such as `>`, `up` or `no` needs an object after it").aftermath());
    }

    pub(super) fn movement_in_late_rule(&mut self, modifier: Token) {
        let error = code::LATE_MOVEMENT.at(modifier.span, "a late rule cannot mention movement");
        self.fault(error.hint("late rules run after everything has moved: remove this word, or `late`"));
    }

    pub(super) fn arrow_in_row(&mut self, arrow: Token) {
        self.check_phase(arrow);
        let warning = code::UNBALANCED_BRACKETS.at(arrow.span, "the arrow is inside square brackets");
        self.fault(warning.hint("close the pattern with `]` before it"));
    }

    pub(super) fn second_arrow(&mut self, arrow: Token) {
        self.drop_rule(
            code::SECOND_ARROW.at(arrow.span, "a rule has only one `->`").hint("put each rule on its own line"),
        );
    }

    pub(super) fn name_twice(&mut self, earlier_terms: &[Term], term: Term, name: Token) {
        for is_harmless in [true, false] {
            let both_exclude =
                |earlier: &Term| earlier.modifier == Some(Keyword::No) && term.modifier == earlier.modifier;
            let mut same = earlier_terms.iter().filter(|earlier| earlier.name == term.name);
            let Some(earlier) = same.find(|earlier| both_exclude(earlier) == is_harmless) else { continue };
            let code = if is_harmless { code::REPEATED_NAME } else { code::NAME_TWICE };
            let fault = code.at(term.span, format!("`{}` is in this cell twice", self.written(name.span)));
            let fault = fault.warning_if(self.script.language.is_extended());
            self.fault(
                fault.label(earlier.span, "first here").hint("remove one, or put a `|` between them").per(name.symbol),
            );
            if !is_harmless && !self.script.language.is_extended() && !self.rule.node.repeated.contains(&name.symbol) {
                self.rule.node.repeated.push(name.symbol);
            }
        }
    }

    pub(super) fn check_command_place(&mut self, command: Token) {
        let hint = "commands go at the end of the rule, after the last `]`";
        if !self.rule.on_right {
            self.fault(
                code::COMMAND_ON_LEFT.at(command.span, "a command cannot come before the arrow").hint(hint).aftermath(),
            );
        } else if self.rule.depth > 0 || self.rule.last_close.is_some_and(|close| close > command.span) {
            self.fault(
                code::MISPLACED_COMMAND
                    .at(command.span, "this command comes before the end of the rule")
                    .hint(hint)
                    .aftermath(),
            );
        }
    }

    pub(super) fn bad_setting_command(&mut self, setting: Word, lacks_value: bool) {
        let name = setting.keyword.text();
        self.rule.lost_command = true;
        self.fault(match lacks_value {
            true => code::BAD_SETTING_COMMAND
                .at(setting.span, format!("`{name}` needs a value here"))
                .hint("write it as in the prelude, or `default`, or `wipe`; for a flag, `set`"),
            false => code::BAD_SETTING_COMMAND
                .at(setting.span, format!("this script does not let its rules change `{name}`"))
                .hint("add the line `runtime_metadata_twiddling` at the top of the script")
                .fix(Span::default(), "runtime_metadata_twiddling\n"),
        });
    }

    pub(super) fn check_text(&mut self, text: Range<usize>) {
        let words = self.slice(text.clone());
        if self.rule.on_right && words.split('(').next().is_some_and(|words| words.contains(']')) {
            let warning = code::MISPLACED_COMMAND.at(self.span(text), "all this is text to show, brackets included");
            self.fault(
                warning.hint("if it was meant as a pattern, move the command to the end of the rule").aftermath(),
            );
        }
    }

    /// Returns whether the rule is kept.
    pub(super) fn check_whole(&mut self, rule: &Rule, tokens: &[Token]) -> bool {
        if let Some(rigid) = tokens.iter().find(|token| rule.late && rule.rigid && token.symbol == Keyword::Rigid) {
            let error = code::LATE_RIGID.at(rigid.span, "a rule cannot be both `late` and `rigid`");
            self.fault(error.hint("`rigid` is about movement, which is over when late rules run"));
        }
        let does_more =
            !rule.commands.is_empty() || !rule.assignments.is_empty() || rule.call.is_some() || self.rule.lost_command;
        let is_command_only = does_more && rule.right.is_empty();
        if !is_command_only && !self.check_sides(rule) {
            return false;
        }
        let needs_no_pattern =
            self.script.language.is_extended() && does_more && !tokens.iter().any(|token| token.kind == Kind::Open);
        if rule.left.is_empty() && !needs_no_pattern {
            let error = code::NO_PATTERN.at(rule.span, "this rule has no pattern to look for");
            self.fault(error.hint("a rule looks like `[ A | B ] -> [ B | A ]`").aftermath());
            // In an extended script it would match every time.
            return !self.script.language.is_extended();
        }
        true
    }

    fn check_sides(&mut self, rule: &Rule) -> bool {
        if rule.left.len() != rule.right.len() {
            let (left, right) = (count(rule.left.len(), "pattern"), rule.right.len());
            let message = format!("this rule is ignored: it has {left} on the left and {right} on the right");
            let warning = code::UNEQUAL_ROWS.at(span_of(&rule.right).unwrap_or(rule.span), message);
            self.fault(
                warning
                    .hint("each `[ ]` on the left needs one on the right; `[ ]` removes what it matched")
                    .aftermath(),
            );
            return false;
        }
        for (left, right) in rule.left.iter().zip(&rule.right) {
            if left.cells.len() != right.cells.len() {
                let error =
                    code::UNEQUAL_CELLS.at(right.span, "a pattern must have as many cells on both sides of the arrow");
                let error =
                    error.caption(count(right.cells.len(), "cell")).label(left.span, count(left.cells.len(), "cell"));
                self.fault(error.hint("add or remove a `|`; a cell may be empty").fatal().aftermath());
            } else if left.cells.is_empty() {
                self.fault(code::NO_PATTERN.nowhere("a pattern has no cells").echo());
            }
        }
        true
    }
}
