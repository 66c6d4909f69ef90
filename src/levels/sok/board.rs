//! The rows of a Sokoban board.

use std::ops::Range;

use crate::levels::collection::{Grid, LONGEST_SIDE, sokoban::*};
use crate::levels::run_length::{self, Fault};

/// The usual character of each cell, by its number.
const GLYPHS: [char; 7] = [' ', '#', '$', '.', '*', '@', '+'];
const TAB_STOP: usize = 8;

fn cell(glyph: char) -> Option<u8> {
    match glyph {
        '-' | '_' | '\u{a0}' => Some(FLOOR),
        'b' => Some(BOX),
        'B' => Some(BOX_ON_GOAL),
        'p' => Some(PLAYER),
        'P' => Some(PLAYER_ON_GOAL),
        _ => GLYPHS.iter().position(|&usual| usual == glyph).map(|cell| cell as u8),
    }
}

fn is_floor(glyph: char) -> bool {
    glyph.is_whitespace() || cell(glyph) == Some(FLOOR)
}

/// The line up to any comment.
fn drawing(line: &str) -> &str {
    line.split(';').next().unwrap_or_default().trim_end()
}

/// How much a line looks like a row.
#[derive(Clone, Copy, PartialEq)]
enum Look {
    /// Walled at both ends.
    Row,
    /// Made of a board's characters, as a rule of dashes also is.
    Loose,
    /// Starts with a wall and holds no word, but has a character that no board has.
    Spoilt,
    Text,
}

fn look(line: &str) -> Look {
    let line = drawing(line);
    let inner = line.trim_matches(is_floor);
    if line.chars().all(|c| cell(c).is_some() || c.is_ascii_digit() || "|()\t".contains(c)) {
        let is_wall = |c| c == '#' || c == '*' || c == 'B';
        let first = inner.trim_start_matches(|c: char| c.is_ascii_digit() || c == '(' || is_floor(c));
        let last = inner.trim_end_matches(|c: char| c.is_ascii_digit() || "()|".contains(c) || is_floor(c));
        let numbered = line.ends_with(|c: char| c.is_ascii_digit());
        if line.contains('#')
            && !numbered
            && (line.contains('|') || first.starts_with(is_wall) && last.ends_with(is_wall))
        {
            return Look::Row;
        }
        if !line.is_empty() && !line.contains(|c: char| c.is_alphanumeric() || "|()".contains(c)) {
            return Look::Loose;
        }
    }
    let has_word = inner.split(|c: char| !c.is_alphabetic()).any(|word| word.chars().count() > 2);
    let is_number = inner.trim_matches(|c: char| c == '#' || c == ' ').parse::<u32>().is_ok();
    if inner.starts_with('#') && !has_word && !is_number { Look::Spoilt } else { Look::Text }
}

/// The runs of lines that are boards. A line for which `is_text` holds is never part of one.
pub(super) fn find(lines: &[&str], is_text: &[bool]) -> Vec<Range<usize>> {
    let looks: Vec<Look> =
        lines.iter().zip(is_text).map(|(line, &text)| if text { Look::Text } else { look(line) }).collect();
    let is_trimming = |at: usize| match looks[at] {
        Look::Spoilt => !drawing(lines[at]).ends_with('#'),
        _ => drawing(lines[at]).chars().all(is_floor),
    };
    let mut boards = Vec::new();
    let mut next = 0;
    for run in looks.chunk_by(|one, other| (*one == Look::Text) == (*other == Look::Text)) {
        let all = next..next + run.len();
        next = all.end;
        let mut kept = all.filter(|&at| !is_trimming(at));
        let Some(first) = kept.next().filter(|_| run.contains(&Look::Row)) else { continue };
        let rows = first..kept.next_back().unwrap_or(first) + 1;
        // One or two lines of walls alone are an ornament.
        if rows.len() > 2
            || lines[rows.clone()].iter().any(|line| drawing(line).contains(['@', '+', '$', '.', '|', 'p']))
        {
            boards.push(rows);
        }
    }
    boards
}

/// Reads a board, without the floor that only indents it.
pub(in crate::levels) fn read(lines: &[&str]) -> Result<Grid, String> {
    let too_large = || format!("it is more than {LONGEST_SIDE} cells wide or tall");
    // Where a line holds several rows and floor is not written as spaces, they indent the line and not its first row.
    let spaces_only_indent = lines.iter().any(|line| drawing(line).contains('|') && drawing(line).contains(['-', '_']));
    let mut rows = Vec::new();
    for line in lines {
        let line = if spaces_only_indent { drawing(line).trim_start() } else { drawing(line) };
        let expanded = run_length::expand(line, LONGEST_SIDE * (LONGEST_SIDE + 1)).map_err(|fault| match fault {
            Fault::TooLong => too_large(),
            Fault::Malformed => format!("row {} has a count or a bracket out of place", rows.len() + 1),
        })?;
        for row in expanded.strip_suffix('|').unwrap_or(&expanded).split('|') {
            rows.push(
                read_row(row).map_err(|c| format!("row {} has `{c}`, which is not a Sokoban cell", rows.len() + 1))?,
            );
            if rows.len() > LONGEST_SIDE {
                return Err(too_large());
            }
        }
    }
    let indent = rows.iter().filter_map(|row| row.iter().position(|&cell| cell != FLOOR)).min();
    let end = rows.iter().filter_map(|row| row.iter().rposition(|&cell| cell != FLOOR)).max();
    let (indent, end) = indent.zip(end).ok_or("it has no rows")?;
    if end - indent >= LONGEST_SIDE {
        return Err(too_large());
    }
    let cells = rows.iter().flat_map(|row| (indent..=end).map(|x| row.get(x).copied().unwrap_or(FLOOR))).collect();
    Ok(Grid { width: end + 1 - indent, height: rows.len(), cells })
}

fn read_row(row: &str) -> Result<Vec<u8>, char> {
    let mut cells = Vec::new();
    for glyph in row.chars() {
        match glyph {
            '\t' => cells.resize((cells.len() + 1).next_multiple_of(TAB_STOP), FLOOR),
            _ => cells.push(cell(glyph).ok_or(glyph)?),
        }
    }
    Ok(cells)
}

/// The rows of a board. Other programs need it walled in, so it is if the player could reach its edge.
pub(in crate::levels) fn write(grid: &Grid) -> Vec<String> {
    let is_open = grid.walkable().iter().enumerate().any(|(cell, &walkable)| walkable && grid.is_edge(cell));
    let grid = grid.padded(WALL, [usize::from(is_open); 4]);
    let spell =
        |row: &[u8]| row.iter().map(|&cell| GLYPHS[usize::from(cell)]).collect::<String>().trim_end().to_owned();
    let rows = grid.rows().map(spell).collect::<Vec<_>>().join("\n");
    // An empty line would end the board.
    rows.trim_matches('\n').split('\n').map(|row| if row.is_empty() { "-" } else { row }.to_owned()).collect()
}
