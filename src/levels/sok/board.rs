//! The rows of a Sokoban board.

use std::ops::Range;

use crate::levels::grid::{Grid, LONGEST_SIDE, MOST_CELLS, sokoban::*};
use crate::levels::run_length::{self, Fault};

/// The usual character of each cell, by its number.
const GLYPHS: [char; 7] = [' ', '#', '$', '.', '*', '@', '+'];
const TAB_STOP: usize = 8;
/// Lines between two parts of what may be one board.
const WIDEST_BREAK: usize = 3;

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
    Damaged,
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
        let is_walled = !numbered && first.starts_with(is_wall) && last.ends_with(is_wall);
        if is_walled && line.contains(['#', '@', '+']) || !numbered && line.contains('#') && line.contains('|') {
            return Look::Row;
        }
        if is_walled && line.contains('*') {
            return Look::Loose;
        }
        if !line.is_empty() && !line.contains(|c: char| c.is_alphanumeric() || "|()".contains(c)) {
            return Look::Loose;
        }
    }
    let has_word = inner.split(|c: char| !c.is_alphabetic()).any(|word| word.chars().count() > 2);
    let is_number = inner.trim_matches(|c: char| c == '#' || c == ' ').parse::<u32>().is_ok();
    if inner.starts_with('#') && !has_word && !is_number { Look::Damaged } else { Look::Text }
}

/// The runs of lines that are boards. A line for which `is_text` holds is never part of one.
pub(super) fn find(lines: &[&str], is_text: &[bool]) -> Vec<Range<usize>> {
    let looks: Vec<Look> =
        lines.iter().zip(is_text).map(|(line, &text)| if text { Look::Text } else { look(line) }).collect();
    let is_trimming = |at: usize| match looks[at] {
        Look::Damaged => !drawing(lines[at]).ends_with('#'),
        _ => drawing(lines[at]).chars().all(is_floor),
    };
    let mut parts = Vec::new();
    let mut next = 0;
    for run in looks.chunk_by(|one, other| (*one == Look::Text) == (*other == Look::Text)) {
        let all = next..next + run.len();
        next = all.end;
        let mut kept = all.filter(|&at| !is_trimming(at));
        let Some(first) = kept.next().filter(|_| run.contains(&Look::Row)) else { continue };
        parts.push(first..kept.next_back().unwrap_or(first) + 1);
    }
    let mut boards = joined(lines, parts);
    // One or two lines of walls alone are an ornament.
    boards.retain(|rows| rows.len() > 2 || has_any(&lines[rows.clone()], "@+pP$.|"));
    boards
}

fn has_any(lines: &[&str], glyphs: &str) -> bool {
    lines.iter().any(|line| drawing(line).contains(|c| glyphs.contains(c)))
}

/// Where the player could walk off the top or the bottom of a board, what lies just beyond and looks like more of it
/// is taken in. If that cannot be read the level is refused, where it would have been cut short.
fn joined(lines: &[&str], parts: Vec<Range<usize>>) -> Vec<Range<usize>> {
    let has_player = |rows: &Range<usize>| has_any(&lines[rows.clone()], "@+pP");
    let is_rowlike = |at: usize| {
        let line = drawing(lines[at]).trim_start();
        let is_remark = line.contains(':') || line.strip_prefix("# ").is_some_and(|rest| !rest.contains('#'));
        let is_cells = line.chars().all(|c| cell(c).is_some() || c.is_ascii_digit()) && line.len() > 1;
        !is_remark
            && (line.contains('#') && line.matches(char::is_alphabetic).count() * 2 < line.len()
                || is_cells && line.contains(['*', 'B', '$']))
    };
    let (mut boards, mut parts, mut cells) = (Vec::<Range<usize>>::new(), parts.into_iter().peekable(), 0);
    while let Some(mut rows) = parts.next() {
        let grid = (cells <= MOST_CELLS && has_player(&rows)).then(|| grid(&lines[rows.clone()]).ok()).flatten();
        let (reached, width) = grid.map_or((Vec::new(), 0), |grid| (grid.walkable(), grid.width));
        cells += reached.len();
        if reached[..width].contains(&true) {
            while let Some(above) = boards.pop_if(|above| rows.start - above.end <= WIDEST_BREAK && !has_player(above))
            {
                rows.start = above.start;
            }
            let free = boards.last().map_or(0, |above| above.end)..rows.start;
            rows.start -= free.rev().take_while(|&at| is_rowlike(at)).count();
        }
        if reached[reached.len() - width..].contains(&true) {
            while let Some(below) = parts.next_if(|below| below.start - rows.end <= WIDEST_BREAK && !has_player(below))
            {
                rows.end = below.end;
            }
            let free = rows.end..parts.peek().map_or(lines.len(), |below| below.start);
            rows.end += free.take_while(|&at| is_rowlike(at)).count();
        }
        boards.push(rows);
    }
    boards
}

/// Reads a board of square Sokoban, and names what else it may be.
pub(in crate::levels) fn read(lines: &[&str]) -> Result<Grid, String> {
    let number = |line: &str| line.trim_start().split(|c: char| !c.is_ascii_digit()).next()?.parse::<u32>().ok();
    // As a count, 1 is never written.
    if lines.array_windows().any(|[row, next]| (number(row), number(next)) == (Some(1), Some(2))) {
        return Err("its rows are numbered: take away the ruler of coordinates round the board".into());
    }
    let narrow_tabs = lines.iter().any(|line| line.contains('\t')).then(|| {
        let lines: Vec<String> = lines.iter().map(|line| line.replace('\t', "    ")).collect();
        grid(&lines.iter().map(String::as_str).collect::<Vec<_>>()).ok()
    });
    let grid = grid(lines)?;
    if narrow_tabs.flatten().is_some_and(|other| other != grid) && is_open(&grid) {
        return Err("its walls do not close with tabs of eight columns: write them as spaces".into());
    }
    let mut drawn =
        (0..grid.cells.len()).filter(|&at| grid.cells[at] != FLOOR).map(|at| (at % grid.width + at / grid.width) % 2);
    let first = drawn.next();
    if grid.height > 2 && grid.count(&[WALL]) >= 6 && drawn.all(|parity| Some(parity) == first) && is_open(&grid) {
        return Err("it is drawn on hexagons, as in Hexoban, and only Sokoban on squares can be played".into());
    }
    Ok(grid)
}

fn is_open(grid: &Grid) -> bool {
    grid.walkable().iter().enumerate().any(|(cell, &walkable)| walkable && grid.is_edge(cell))
}

/// The line of a board, from 0, that has nothing drawn on it.
pub(super) fn blank_row(lines: &[&str]) -> Option<usize> {
    lines.iter().position(|line| drawing(line).is_empty())
}

/// The cells, without the floor that only indents them.
fn grid(lines: &[&str]) -> Result<Grid, String> {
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
    let grid = grid.padded(WALL, [usize::from(is_open(grid)); 4]);
    let spell =
        |row: &[u8]| row.iter().map(|&cell| GLYPHS[usize::from(cell)]).collect::<String>().trim_end().to_owned();
    let rows = grid.rows().map(spell).collect::<Vec<_>>().join("\n");
    // An empty line would end the board.
    rows.trim_matches('\n').split('\n').map(|row| if row.is_empty() { "-" } else { row }.to_owned()).collect()
}
