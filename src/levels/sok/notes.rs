//! The text round the boards of a Sokoban collection, and which board it is about.
//!
//! Some files put a level's title before its board and some after. Text that touches only one board is about that
//! board. For the rest, the file's two ends give its habit away: what stands before the first board comes before
//! every board, and what stands after the last comes after.

use std::ops::Range;

use crate::levels::collection::{Details, folded, given};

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

#[derive(Debug, PartialEq)]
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

    fn is_heading(&self) -> bool {
        self.is_field("title") || self.shape() == Shape::Numbered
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
    text.contains(is_move) && text.chars().all(|c| is_move(c) || c.is_ascii_digit() || "() ".contains(c))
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
            let mut moves = first.to_owned();
            at += lines[at..].iter().take_while(|line| first.is_empty() && line.trim().is_empty()).count();
            while let Some(more) = lines.get(at).map(|line| uncommented(line)).filter(|line| is_moves(line)) {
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
                        collection set copyright email url homepage date datecreated dateoflastchange description";
    KEYS.split(' ').any(|known| known == folded(key))
}

/// If a list of moves starts here: what kind of list, and those of its moves that are on this line.
fn moves_heading<'a>(text: &'a str, follows_board: bool, rest: &[&str]) -> Option<(&'static str, &'a str)> {
    let (head, value) = text.split_once(':').map_or((text, None), |(head, value)| (head, Some(value.trim())));
    let head = folded(head);
    let next = rest.iter().map(|line| uncommented(line)).find(|line| !line.is_empty());
    let has_moves = value.is_some() || next.is_some_and(is_moves);
    if has_moves && ["solution", "bestsolution", "lurd"].iter().any(|key| head.starts_with(key)) {
        // A remark such as `Solution: 65 moves` may stand over the moves themselves.
        let is_remark = |value: &str| !is_moves(value) && next.is_some_and(is_moves);
        return Some(("Solution", value.filter(|value| !is_remark(value)).unwrap_or_default()));
    }
    if has_moves && ["savegame", "snapshot"].iter().any(|key| head.starts_with(key)) {
        return Some(("Snapshot", value.unwrap_or_default()));
    }
    (is_moves(text) && (follows_board || text.len() > LONGEST_WORD)).then_some(("Solution", text))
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
    let shapes = |notes: &[Note]| {
        notes.iter().map(Note::shape).fold(Vec::new(), |mut seen, shape| {
            if !seen.contains(&shape) {
                seen.push(shape);
            }
            seen
        })
    };
    let (head, tail) = (shapes(&gaps[0]), shapes(&gaps[gaps.len() - 1]));
    let has_headings = gaps[0].iter().any(Note::is_heading);
    let comes_before = |note: &Note| match note.shape() {
        Shape::Plain => head.contains(&Shape::Plain) && !(has_headings && tail.contains(&Shape::Plain)),
        shape => head.contains(&shape) && !tail.contains(&shape),
    };
    let mut cuts: Vec<usize> =
        gaps[1..gaps.len() - 1].iter().map(|gap| divide_gap(gap, has_headings, comes_before)).collect();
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
            (true, true) => return notes.iter().position(&comes_before).unwrap_or(cut),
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
    match second {
        Some([opening, ..]) if opening.shape() != Shape::Plain => {
            let earliest = if opening.is_heading() { 0 } else { last.start };
            head[earliest..]
                .iter()
                .rposition(|note| note.shape() == opening.shape())
                .map_or(head.len(), |at| earliest + at)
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
            Note::Text(text) => texts.push((text.as_str(), at < before.len())),
            Note::Blank => {}
        }
    }
    if details.name.is_none() {
        let quoted = texts.iter().position(|(text, _)| unquoted(text).is_some());
        let numbered = || texts.iter().position(|(text, _)| is_numbered(text) && text.len() <= LONGEST_TITLE);
        let first = || texts.first().filter(|(text, before)| *before || text.len() <= LONGEST_TITLE).map(|_| 0);
        let title = quoted.or_else(numbered).or_else(first).map(|at| texts.remove(at).0);
        details.name = title.and_then(|title| given(unquoted(title).unwrap_or(title)));
    }
    details.comments.splice(0..0, texts.into_iter().map(|(text, _)| text.to_owned()));
    details
}

fn unquoted(text: &str) -> Option<&str> {
    ['\'', '"'].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote))
}
