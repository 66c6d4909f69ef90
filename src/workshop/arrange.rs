//! Copies, deletes, reorders and adds levels, as changes to the script. Messages, sections and links stay where they are.

use super::editor::has_same_cells;
use super::lines::lines_after;
use super::problem;
use crate::compile::compile;
use crate::debug::Subject;
use crate::source::{Fix, Span, applied, chars};
use crate::syntax::{LevelItem, LineKind, Script};

/// Each level's whole lines: its rows, its name and settings, and the comments right above those.
fn blocks(script: &Script) -> Vec<Span> {
    let (mut blocks, mut first) = (Vec::<Span>::new(), None);
    for item in &script.levels {
        match item {
            LevelItem::Title(phrase) | LevelItem::Hint(phrase) => drop(first.get_or_insert(phrase.span)),
            LevelItem::Set(counter) => drop(first.get_or_insert(counter.name.span)),
            LevelItem::Remember(span) => drop(first.get_or_insert(*span)),
            LevelItem::Grid(rows) => {
                let start = with_comments(script, first.take().unwrap_or(rows[0]).start);
                let end = lines_after(script, rows[rows.len() - 1], []).span.end;
                blocks.push(Span { start: start.max(blocks.last().map_or(0, |last| last.end)), end });
            }
            LevelItem::Section(_) => first = None,
            _ => {}
        }
    }
    blocks
}

/// The start of the line, or of the comments that have the lines above it to themselves.
fn with_comments(script: &Script, offset: u32) -> u32 {
    let source = &script.source;
    let line_start = |offset| source.line_span(source.line_of(offset)).start;
    let mut start = line_start(offset);
    for comment in script.comments[..script.comments.partition_point(|comment| comment.start < offset)].iter().rev() {
        let before = source.slice(Span { start: line_start(comment.start), end: comment.start });
        if source.line_of(comment.end) + 1 < source.line_of(start) || !chars::trim(before).is_empty() {
            break;
        }
        start = start.min(line_start(comment.start));
    }
    start
}

/// Fails unless the edits leave just the levels of `order`, where `None` is any level.
fn checked(subject: &Subject, edits: Vec<Fix>, order: &[Option<usize>]) -> Result<Vec<Fix>, String> {
    let compilation = compile(&subject.source.edited(applied(subject.source.text(), &edits)));
    let edited = problem::accept("", compilation, subject).map_err(|problem| problem.message)?;
    let (old, new) = (&subject.game.levels, &edited.game.levels);
    let is_kept = |(from, new): (&Option<usize>, _)| from.is_none_or(|from| has_same_cells(&old[from], new));
    let is_faithful = new.len() == order.len() && order.iter().zip(new).all(is_kept);
    is_faithful
        .then_some(edits)
        .ok_or_else(|| "the levels would run into each other; put a blank line between them".into())
}

fn places(subject: &Subject) -> (Vec<Span>, Vec<Option<usize>>) {
    (blocks(&subject.compilation().script), (0..subject.game.levels.len()).map(Some).collect())
}

/// The lines become a new level after this one.
pub(crate) fn add(subject: &Subject, after: usize, lines: &[String]) -> Result<Vec<Fix>, String> {
    let (script, (blocks, mut order)) = (&subject.compilation().script, places(subject));
    let end = blocks[after].end;
    order.insert(after + 1, None);
    checked(
        subject,
        vec![lines_after(script, Span { start: end, end }, [&String::new()].into_iter().chain(lines))],
        &order,
    )
}

/// The copy has no name, since links go by names.
pub(crate) fn copy(subject: &Subject, level: usize) -> Result<Vec<Fix>, String> {
    let (script, source) = (&subject.compilation().script, &subject.source);
    let block = blocks(script)[level];
    let is_left_out = |&line: &u32| {
        let is_name =
            |item: &LevelItem| matches!(item, LevelItem::Title(name) if source.line_of(name.span.start) == line);
        script.lines[line as usize - 1] == LineKind::Message || script.levels.iter().any(is_name)
    };
    let lines = (source.line_of(block.start)..=source.line_of(block.end)).filter(|line| !is_left_out(line));
    let lines = lines.map(|line| chars::trim(source.slice(source.line_span(line))).to_owned());
    add(subject, level, &lines.skip_while(String::is_empty).collect::<Vec<_>>())
}

pub(crate) fn delete(subject: &Subject, level: usize) -> Result<Vec<Fix>, String> {
    let (blocks, mut order) = places(subject);
    if blocks.len() == 1 {
        return Err("a game needs at least one level".into());
    }
    let (text, mut span) = (subject.source.text(), blocks[level]);
    let (before, after) = (&text[..span.start as usize], &text[span.end as usize..]);
    let is_blank_line = |gap: &str| gap.matches('\n').count() > 1;
    let gap = &before[before.trim_end().len()..];
    if is_blank_line(gap)
        && (after.trim().is_empty() || is_blank_line(&after[..after.len() - after.trim_start().len()]))
    {
        span.start -= gap.len() as u32;
    }
    order.remove(level);
    checked(subject, vec![Fix { span, replacement: String::new() }], &order)
}

/// The levels between the two places close up.
pub(crate) fn reorder(subject: &Subject, from: usize, to: usize) -> Result<Vec<Fix>, String> {
    let (blocks, mut order) = places(subject);
    let moved = order.remove(from);
    order.insert(to, moved);
    let changed = order.iter().flatten().enumerate().filter(|&(place, &level)| place != level);
    let edits = changed
        .map(|(place, &level)| Fix { span: blocks[place], replacement: subject.source.slice(blocks[level]).into() });
    checked(subject, edits.collect(), &order)
}
