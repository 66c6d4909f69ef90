//! The text round the boards of a Sokoban collection, and which board it is about.
//!
//! Some files put a level's title before its board and some after. Text that touches only one board is about that
//! board. For the rest, the file's two ends give its habit away: what stands before the first board comes before
//! every board, and what stands after the last comes after.

use std::ops::Range;

use rustc_hash::FxHashSet;

use crate::levels::collection::{Details, given};
use crate::levels::grid::folded;

/// The longest bare line that is taken for a title when it does not stand just before a board.
pub(super) const LONGEST_TITLE: usize = 60;
/// Letters in a row, all of them moves, that are too many to be a word such as `Dull`.
const LONGEST_WORD: usize = 7;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Note {
    Blank,
    /// `Key: value`.
    Field(String, String),
    Text(String),
}

#[derive(Debug, PartialEq, Eq, Hash)]
enum Shape {
    Blank,
    Field(String),
    /// `7`, `Level 7`, `#7: Cellar`.
    Numbered,
    Plain,
}

impl Note {
    fn shape(&self) -> Shape {
        match self {
            Self::Blank => Shape::Blank,
            Self::Field(key, _) if folded(key) == "name" => Shape::Field("title".into()),
            Self::Field(key, _) => Shape::Field(folded(key)),
            Self::Text(text) if is_numbered(text) => Shape::Numbered,
            Self::Text(_) => Shape::Plain,
        }
    }

    fn is_field(&self, key: &str) -> bool {
        matches!(self.shape(), Shape::Field(own) if own == key)
    }

    fn may_be_title(&self) -> bool {
        self.is_heading() || matches!(self, Self::Text(text) if text.chars().count() <= LONGEST_TITLE)
    }

    fn is_heading(&self) -> bool {
        self.is_field("title") || self.shape() == Shape::Numbered
    }
}

/// Whether notes open with running text, whose first line is no title.
pub(super) fn is_prose(notes: &[Note]) -> bool {
    const MOST_WORDS: usize = 7;
    let is_long = |line: &str| line.chars().count() > LONGEST_TITLE;
    match notes {
        [Note::Text(line), Note::Text(next), ..] => {
            is_long(line) || line.split(' ').count() > MOST_WORDS && next.starts_with(char::is_lowercase)
        }
        [Note::Text(line), ..] => is_long(line) && line.ends_with('.'),
        _ => false,
    }
}

fn is_numbered(text: &str) -> bool {
    let text = folded(text);
    let prefixes = ["level", "puzzle", "maze", "screen", "no", ""];
    prefixes
        .iter()
        .filter_map(|prefix| text.strip_prefix(prefix))
        .any(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}

fn is_moves(text: &str) -> bool {
    let is_move = |c: char| "lurdLURD".contains(c);
    text.contains(is_move) && text.chars().all(|c| is_move(c) || c.is_ascii_digit() || "() *[]{}".contains(c))
}

/// Moves such as `1-1r2`, in some program's own notation.
fn is_other_notation(text: &str) -> bool {
    !text.contains([' ', ':'])
        && text.contains(|c| "lurdLURD".contains(c))
        && text.contains(|c: char| !c.is_alphabetic())
}

fn uncommented(line: &str) -> &str {
    let line = line.trim();
    let line = if line.starts_with('#') { line.trim_end_matches('#') } else { line };
    line.trim_start_matches([';', '%', '#', '/']).trim()
}

/// For each line, whether it lies within `Comment:` and `Comment-End:`, where a board is only a picture.
pub(super) fn comment_blocks(lines: &[&str]) -> Vec<bool> {
    let mut inside = vec![false; lines.len()];
    let mut opening = None;
    for (at, line) in lines.iter().enumerate() {
        match line.split(':').next().map(folded).as_deref() {
            Some("comment") => opening = Some(at),
            Some("commentend") => inside[opening.take().map_or(at, |opening| opening + 1)..=at].fill(true),
            _ => {}
        }
    }
    inside
}

/// Reads the lines between two boards.
pub(super) fn read(lines: &[&str], in_comment: &[bool]) -> Vec<Note> {
    let mut notes = Vec::new();
    let mut at = 0;
    while let Some(&line) = lines.get(at) {
        let text = uncommented(line);
        at += 1;
        if in_comment[at - 1] {
            notes.extend((folded(line) != "commentend").then(|| Note::Field("Comment".into(), line.into())));
        } else if line.trim_start().starts_with("::") {
            // The format's own remarks, such as its legend.
        } else if !text.contains(char::is_alphanumeric) {
            notes.push(Note::Blank);
        } else if let Some((key, first)) = moves_heading(text, at == 1, &lines[at..]) {
            let (mut moves, heading_end) = (first.to_owned(), at);
            at += lines[at..].iter().take_while(|line| first.is_empty() && line.trim().is_empty()).count();
            while let Some(more) = lines
                .get(at)
                .map(|line| uncommented(line))
                .filter(|line| is_moves(line) || at == heading_end && first.is_empty() && is_other_notation(line))
            {
                moves += more;
                at += 1;
            }
            notes.push(Note::Field(key.into(), moves));
        } else {
            let field = text.split_once(':').filter(|(key, value)| is_key(key) && !value.starts_with("//"));
            notes.push(
                field.map_or(Note::Text(text.into()), |(key, value)| {
                    Note::Field(key.trim().into(), value.trim().into())
                }),
            );
        }
    }
    notes
}

fn is_key(key: &str) -> bool {
    const KEYS: &str = "title name id author authors par bestknownmoves movelimit difficulty hint tags comment \
                        collection set copyright email url homepage date datecreated dateoflastchange description \
                        game variant";
    KEYS.split(' ').any(|known| known == folded(key))
}

/// If a list of moves starts here: what kind of list, and those of its moves that are on this line.
fn moves_heading<'a>(text: &'a str, follows_board: bool, rest: &[&str]) -> Option<(&'static str, &'a str)> {
    let (head, value) = text.split_once(':').map_or((text, None), |(head, value)| (head, Some(value.trim())));
    let head = folded(head);
    let next = rest.iter().map(|line| uncommented(line)).find(|line| !line.is_empty());
    let has_moves = value.is_some()
        || next.is_some_and(is_moves)
        || rest.first().is_some_and(|line| is_other_notation(line.trim()));
    if has_moves && ["solution", "bestsolution", "lurd"].iter().any(|key| head.starts_with(key)) {
        // A remark such as `Solution: 65 moves` may stand over the moves themselves.
        let is_remark = |value: &str| !is_moves(value) && next.is_some_and(is_moves);
        return Some(("Solution", value.filter(|value| !is_remark(value)).unwrap_or_default()));
    }
    if has_moves && ["savegame", "snapshot"].iter().any(|key| head.starts_with(key)) {
        return Some(("Snapshot", value.unwrap_or_default()));
    }
    (is_moves(text) && !text.starts_with(['*', '[']) && (follows_board || text.len() > LONGEST_WORD))
        .then_some(("Solution", text))
}

fn paragraphs(notes: &[Note]) -> Vec<Range<usize>> {
    let mut next = 0;
    let runs = notes.split(|note| *note == Note::Blank).map(|run| {
        next += run.len() + 1;
        next - 1 - run.len()..next - 1
    });
    runs.filter(|run| !run.is_empty()).collect()
}

/// For each gap before a board, the place from which its notes are about that board.
/// `gaps` has one more at its end, for what follows the last board.
pub(super) fn divide(gaps: &[Vec<Note>]) -> Vec<usize> {
    let shapes = |notes: &[Note]| FxHashSet::from_iter(notes.iter().map(Note::shape));
    let (head, tail) = (shapes(&gaps[0]), shapes(&gaps[gaps.len() - 1]));
    let has_headings = gaps[0].iter().any(Note::is_heading);
    let ends_with_text = tail.contains(&Shape::Plain) || tail.contains(&Shape::Numbered);
    let comes_before = |note: &Note| match note.shape() {
        Shape::Plain if head.contains(&Shape::Plain) => !(has_headings && tail.contains(&Shape::Plain)),
        // One file may number some levels and name others.
        Shape::Plain => head.contains(&Shape::Numbered) && !ends_with_text,
        Shape::Numbered if head.contains(&Shape::Plain) && !ends_with_text => true,
        shape => head.contains(&shape) && !tail.contains(&shape),
    };
    // The shape of the title that stood before the last board, which needs no second one after it.
    let mut titled = paragraphs(&gaps[0]).pop().and_then(|last| {
        let shape = gaps[0][last.start].shape();
        (shape == Shape::Numbered || gaps[0][..last.start].iter().any(|note| note.shape() == shape)).then_some(shape)
    });
    let mut cuts = Vec::new();
    for gap in &gaps[1..gaps.len() - 1] {
        let mut cut = divide_gap(gap, has_headings, comes_before);
        let is_habit =
            |note: &Note| Some(note.shape()) == titled && note.may_be_title() && !tail.contains(&note.shape());
        let is_after = |note: &Note| {
            note.is_heading() && tail.contains(&note.shape()) && head.iter().all(|shape| *shape == Shape::Blank)
        };
        if cut == gap.len() {
            cut = gap.iter().rposition(is_habit).unwrap_or(cut);
        } else if gap[..cut].iter().all(|note| *note == Note::Blank) && is_after(&gap[cut]) {
            cut = gap.len();
        }
        titled = gap.get(cut).map(Note::shape);
        cuts.push(cut);
    }
    let second = cuts.first().map(|&cut| &gaps[1][cut..]);
    let first_is_titled =
        gaps[1][..cuts.first().copied().unwrap_or(gaps[1].len())].iter().any(|note| note.is_field("title"));
    cuts.insert(0, divide_head(&gaps[0], second, first_is_titled));
    cuts
}

fn divide_gap(gap: &[Note], has_headings: bool, comes_before: impl Fn(&Note) -> bool) -> usize {
    let mut cut = gap.len();
    for paragraph in paragraphs(gap).into_iter().rev() {
        let notes = &gap[paragraph.clone()];
        match (paragraph.start == 0, paragraph.end == gap.len()) {
            (true, true) => {
                let heading = notes.iter().position(|note| note.is_heading() && comes_before(note));
                return heading.or_else(|| notes.iter().position(&comes_before)).unwrap_or(cut);
            }
            (false, true) => cut = paragraph.start,
            (false, false) if comes_before(&notes[0]) => cut = paragraph.start,
            _ => break,
        }
        if !has_headings || notes.iter().any(Note::is_heading) {
            break;
        }
    }
    cut
}

/// The start of the file is about the collection, but for what matches the notes before the `second` board.
fn divide_head(head: &[Note], second: Option<&[Note]>, first_is_titled: bool) -> usize {
    let Some(last) = paragraphs(head).pop() else { return head.len() };
    let heading = head[last.clone()].iter().rposition(Note::is_heading).map(|at| last.start + at);
    // Whether the head ends with a line of text that stands as the second board's heading does.
    let is_in_title_place = |second: &[Note]| {
        let touches = (last.end == head.len(), second.last() != Some(&Note::Blank));
        let is_text = matches!(head[last.end - 1], Note::Text(_));
        second[0].is_heading() && is_text && !first_is_titled && (touches.0 || !touches.1 && last.len() == 1)
    };
    match second {
        _ if heading.is_none()
            && last.end < head.len()
            && is_prose(&head[last.clone()])
            && second.is_none_or(|second| !second.iter().any(Note::is_heading)) =>
        {
            head.len()
        }
        Some(rest @ [opening, ..]) if opening.shape() != Shape::Plain => {
            let earliest = if opening.is_heading() { 0 } else { last.start };
            head[earliest..]
                .iter()
                .rposition(|note| note.shape() == opening.shape())
                .map_or(if is_in_title_place(rest) { last.end - 1 } else { head.len() }, |at| earliest + at)
        }
        Some(second @ [_, ..]) => {
            let lines = second.iter().filter(|&note| *note != Note::Blank).count();
            last.end.saturating_sub(lines).max(last.start)
        }
        _ if first_is_titled => head.len(),
        Some([]) if last.end < head.len() => head.len(),
        _ => heading.filter(|&at| head[..at].iter().any(Note::is_heading)).unwrap_or(last.start),
    }
}

/// What the notes before and after a board say.
pub(super) fn details(before: &[Note], after: &[Note]) -> Details {
    let mut details = Details::default();
    let mut texts = Vec::new();
    for (at, note) in before.iter().chain(after).enumerate() {
        match note {
            Note::Field(key, _) if key == "Snapshot" => {}
            Note::Field(key, value) if details.set_field(key, value) || value.is_empty() || key == "Solution" => {}
            Note::Field(key, value) => details.comments.push(format!("{key}: {value}")),
            Note::Text(text) => {
                let from =
                    before.get(at..).filter(|rest| !rest.is_empty()).unwrap_or_else(|| &after[at - before.len()..]);
                texts.push((text.as_str(), !is_prose(from) && (at < before.len() || note.may_be_title())));
            }
            Note::Blank => {}
        }
    }
    if details.name.is_none() {
        let quoted = texts.iter().position(|(text, _)| unquoted(text).is_some());
        let numbered = || texts.iter().position(|(text, _)| is_numbered(text) && text.len() <= LONGEST_TITLE);
        let first = || texts.first().filter(|(_, fits)| *fits).map(|_| 0);
        let title = quoted.or_else(numbered).or_else(first).map(|at| texts.remove(at).0);
        details.name = title.and_then(|title| given(unquoted(title).unwrap_or(title)));
    }
    details.comments.splice(0..0, texts.into_iter().map(|(text, _)| text.to_owned()));
    details
}

fn unquoted(text: &str) -> Option<&str> {
    ['\'', '"'].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote))
}
