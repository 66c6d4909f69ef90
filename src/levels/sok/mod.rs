//! Sokoban collections as text: `.sok`, `.xsb` and `.txt`.

pub(super) mod board;
mod notes;

use notes::Note;

use super::collection::{Collection, given, one_line};
use super::grid::{Kind, folded};

fn lines(text: &str) -> Vec<&str> {
    text.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r')).collect()
}

pub(super) fn has_board(text: &str) -> bool {
    let lines = lines(text);
    !board::find(&lines, &notes::comment_blocks(&lines)).is_empty()
}

pub(super) fn read(text: &str) -> Result<Collection, String> {
    let lines = lines(text);
    let in_comment = notes::comment_blocks(&lines);
    let boards = board::find(&lines, &in_comment);
    if boards.is_empty() {
        return Err(
            "there is no Sokoban board in it: rows of `#` for walls, `@` the player, `$` boxes and `.` goals".into()
        );
    }
    let starts = [0].into_iter().chain(boards.iter().map(|board| board.end));
    let ends = boards.iter().map(|board| board.start).chain([lines.len()]);
    let gaps: Vec<_> =
        starts.zip(ends).map(|(start, end)| notes::read(&lines[start..end], &in_comment[start..end])).collect();
    if let Some(game) = gaps[0].iter().find_map(other_game) {
        return Err(format!("it says that its levels are for {game}, and only Sokoban on squares can be played"));
    }
    let mut cuts = notes::divide(&gaps);
    cuts.push(gaps[boards.len()].len());

    let mut collection = about(&gaps[0][..cuts[0]]);
    for (at, rows) in boards.into_iter().enumerate() {
        let details = notes::details(&gaps[at][cuts[at]..], &gaps[at + 1][..cuts[at + 1]]);
        let place = format!("line {}", rows.start + 1);
        let grid = match board::blank_row(&lines[rows.clone()]) {
            Some(at) => Err(format!("line {} breaks its board in two; write an empty row as `-`", rows.start + at + 1)),
            None => collection.check_room().and_then(|()| board::read(&lines[rows])),
        };
        collection.add(Some(place), details, grid.map(|grid| (Kind::Sokoban, grid)));
    }
    Ok(collection)
}

/// From a line such as `Game: Hexoban`.
fn other_game(note: &Note) -> Option<&str> {
    let Note::Field(key, game) = note else { return None };
    let is_other = ["hexoban", "trioban", "octoban"].contains(&folded(game).as_str());
    (is_other && ["game", "variant"].contains(&folded(key).as_str())).then_some(game)
}

/// A collection with what the start of its file says.
fn about(head: &[Note]) -> Collection {
    let mut collection = Collection::default();
    for note in head {
        match note {
            Note::Field(key, value) => match folded(key).as_str() {
                "title" | "name" | "collection" | "set" if collection.title.is_none() => {
                    collection.title = given(value)
                }
                "author" | "authors" if collection.author.is_none() => collection.author = given(value),
                "comment" | "description" => collection.comments.extend(given(value)),
                _ => collection.comments.push(format!("{key}: {value}")),
            },
            Note::Text(text) => collection.comments.push(text.clone()),
            Note::Blank => {}
        }
    }
    let opening = head.iter().position(|note| *note != Note::Blank).map_or(head, |at| &head[at..]);
    let is_short = matches!(opening, [Note::Text(text), ..] if text.chars().count() <= notes::LONGEST_TITLE);
    if collection.title.is_none() && is_short && !notes::is_prose(opening) {
        collection.title = Some(collection.comments.remove(0));
    }
    collection
}

pub(super) fn write(collection: &Collection) -> String {
    let field = |key: &str, value: &str| format!("{key}: {}\n", one_line(value));
    let mut text = String::new();
    text.extend(collection.title.iter().map(|title| field("Title", title)));
    text.extend(collection.author.iter().map(|author| field("Author", author)));
    text.extend(collection.comments.iter().map(|comment| field("Comment", comment)));
    for (number, puzzle) in (1..).zip(&collection.puzzles) {
        if !text.is_empty() {
            text.push('\n');
        }
        text.extend(board::write(&puzzle.grid).into_iter().map(|row| row + "\n"));
        text += &field("Title", &puzzle.details.name.clone().unwrap_or_else(|| format!("Level {number}")));
        text.extend(puzzle.details.fields().iter().map(|(key, value)| field(key, value)));
    }
    text
}
