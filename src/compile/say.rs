//! The author's say, which is in comments so that a classic script stays classic.

use super::Context;
use crate::game::{Extras, Level, Solution};
use crate::source::{Language, Span, chars, code, nearest};
use crate::syntax::{Keyword, Script};

const ORDERS: [&str; 5] = ["no hints", "no stars", "no level select", "no timeline", "plain"];

impl Context<'_> {
    pub(super) fn extras(&mut self) -> Extras {
        let (script, mut extras) = (self.script, Extras::ALL);
        for &comment in &script.comments {
            let Some(orders) = after_word(script.comment_text(comment), "pzl:") else { continue };
            for order in orders.to_lowercase().split(',') {
                let order = order.split(|c| chars::is_space(c) || c == '_' || c == '-').filter(|it| !it.is_empty());
                self.obey(&order.collect::<Vec<_>>().join(" "), comment, &mut extras);
            }
        }
        extras
    }

    fn obey(&mut self, order: &str, comment: Span, extras: &mut Extras) {
        let is_in_prelude = self.script.headings.first().is_none_or(|heading| comment.start < heading.span.start);
        let ignored = |why: String| code::IGNORED_VALUE.at(comment, why);
        match order {
            _ if Language::named(order).is_some() => {}
            _ if !ORDERS.contains(&order) => {
                let hint = nearest(order, ORDERS)
                    .map_or(format!("it knows {}", ORDERS.join(", ")), |it| format!("did you mean `{it}`?"));
                self.report.add(ignored("pzl does not know what this comment asks".into()).hint(hint));
            }
            _ if !is_in_prelude => {
                self.report.add(ignored(format!("`{order}` counts only in the prelude")).hint("move it above OBJECTS"));
            }
            "no hints" => extras.hints = false,
            "no stars" => extras.stars = false,
            "no level select" => extras.level_select = false,
            "no timeline" => extras.timeline = false,
            _ => {
                // A level select that the script asks for is the author's own.
                let level_select = extras.level_select && self.script.setting(Keyword::LevelSelect).is_some();
                *extras = Extras { hints: false, stars: false, level_select, timeline: false };
            }
        }
    }
}

/// Each `(solution MOVES)` of LEVELS, for the level below it.
pub(super) fn solutions(script: &Script, levels: &[Level]) -> Vec<Solution> {
    let solution = |(comment, moves): (Span, &str)| {
        let level = levels.partition_point(|level| level.rows[0].start < comment.start);
        (level < levels.len()).then(|| Solution { level, moves: moves.to_owned(), comment: Some(comment) })
    };
    solution_comments(script).filter_map(solution).collect()
}

/// Each with what follows its word. Prose that only starts with that word is left out.
fn solution_comments(script: &Script) -> impl Iterator<Item = (Span, &str)> {
    let heading = script.headings.iter().find(|heading| heading.keyword == Keyword::Levels);
    let first =
        heading.map_or(script.comments.len(), |it| script.comments.partition_point(|at| at.start < it.span.start));
    script.comments[first..].iter().filter_map(|&comment| {
        let rest = after_word(script.comment_text(comment), "solution")?;
        let moves = chars::trim(rest.strip_prefix(|c: char| c == ':' || c.is_whitespace())?);
        let letters = || {
            moves.split('[').flat_map(|it| it.rsplit(']').next()).flat_map(str::chars).filter(|c| !c.is_whitespace())
        };
        let strays = letters().filter(|c| !"udlrx.z@".contains(c.to_ascii_lowercase())).count();
        (!moves.is_empty() && 4 * strays <= letters().count()).then_some((comment, moves))
    })
}

fn after_word<'t>(text: &'t str, word: &str) -> Option<&'t str> {
    text.split_at_checked(word.len()).filter(|(start, _)| start.eq_ignore_ascii_case(word)).map(|(_, rest)| rest)
}

/// The script without those comments. All else is read as before.
pub(crate) fn solutions_removed(script: &Script) -> String {
    let (text, mut kept, mut from) = (script.source.text(), String::new(), 0);
    for (comment, _) in solution_comments(script) {
        let (start, end) = (comment.start as usize, comment.end as usize);
        let is_line_end = |c| c == '\n' || c == '\r';
        let is_blank = |c| chars::is_space(c) && !is_line_end(c);
        let (before, after) = (text[from..start].trim_end_matches(is_blank), text[end..].trim_start_matches(is_blank));
        // A blank line in its place would end a level.
        if text[..from + before.len()].ends_with(is_line_end) && after.starts_with(is_line_end) {
            kept += before;
            from = text.len() - after.len() + if after.starts_with("\r\n") { 2 } else { 1 };
        } else {
            kept = kept + &text[from..start] + if text[start..].starts_with('(') { "()" } else { "" };
            from = end;
        }
    }
    kept + &text[from..]
}
