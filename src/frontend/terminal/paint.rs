//! Turns rows of characters into the bytes that bring the terminal up to date.

use std::{env, io};

use crossterm::cursor::MoveTo;
use crossterm::queue;
use crossterm::style::{self, Color, Print, SetBackgroundColor, SetForegroundColor};
use crossterm::terminal::{BeginSynchronizedUpdate, EndSynchronizedUpdate, SetTitle};

use crate::game::Rgb;
use crate::render::TextCell;
use crate::source::chars;

/// How many colours the terminal has.
#[derive(Clone, Copy)]
pub(super) enum Depth {
    Full,
    Indexed,
}

impl Depth {
    /// SSH passes `TERM` on but seldom `COLORTERM`, so terminals are known by name too.
    pub(super) fn of_terminal() -> Self {
        let has = |variable, words: &[&str]| {
            env::var(variable).is_ok_and(|value| words.iter().any(|word| value.contains(word)))
        };
        let full = cfg!(windows)
            || has("COLORTERM", &["truecolor", "24bit"])
            || has("TERM", &["direct", "alacritty", "foot", "ghostty", "kitty", "tmux", "wezterm"]);
        if full { Self::Full } else { Self::Indexed }
    }

    fn color(self, [r, g, b]: Rgb) -> Color {
        match self {
            Self::Full => Color::Rgb { r, g, b },
            Self::Indexed => Color::AnsiValue(nearest_index([r, g, b])),
        }
    }
}

/// The nearest of the colour cube and the greys. The first 16 colours are left out, as each theme has its own.
fn nearest_index(color: Rgb) -> u8 {
    // The cube has few dark colours, so most would turn grey unless they were first made more vivid.
    let grey = color.map(i32::from).iter().sum::<i32>() / 3;
    let vividness = if grey < 96 { 7 } else { 4 };
    let color = color.map(|value| (grey + (i32::from(value) - grey) * vividness / 4).clamp(0, 255) as u8);
    const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
    let steps = color.map(|value| (0..6).min_by_key(|&step| LEVELS[usize::from(step)].abs_diff(value)).unwrap_or(0u8));
    let in_cube = (16 + 36 * steps[0] + 6 * steps[1] + steps[2], steps.map(|step| LEVELS[usize::from(step)]));
    let greys = (0..24).map(|step| (232 + step, [8 + 10 * step; 3]));
    let distance =
        |other: Rgb| (0..3).map(|channel| u32::from(color[channel].abs_diff(other[channel])).pow(2)).sum::<u32>();
    greys.chain([in_cube]).min_by_key(|&(_, other)| distance(other)).unwrap_or(in_cube).0
}

pub(super) struct Painter {
    depth: Depth,
    /// Empty when what the terminal shows is not known.
    shown: Vec<Vec<TextCell>>,
    title: String,
}

impl Painter {
    pub(super) fn new(depth: Depth) -> Self {
        // NO_COLOR is meant for text. Here the colours are the picture.
        style::force_color_output(true);
        Self { depth, shown: Vec::new(), title: String::new() }
    }

    pub(super) fn forget(&mut self) {
        self.shown.clear();
    }

    pub(super) fn is_stale(&self) -> bool {
        self.shown.is_empty()
    }

    pub(super) fn retitle(&mut self, title: &str) {
        self.title = title.chars().map(harmless).collect();
        self.forget();
    }

    /// The bytes that turn what is shown into `rows`.
    pub(super) fn update(&mut self, rows: Vec<Vec<TextCell>>) -> io::Result<Vec<u8>> {
        let mut out = Vec::new();
        if rows == self.shown {
            return Ok(out);
        }
        queue!(out, BeginSynchronizedUpdate)?;
        if self.is_stale() {
            queue!(out, SetTitle(&self.title))?;
        }
        let mut pen = Pen::default();
        for (y, row) in rows.iter().enumerate() {
            for (x, cell) in row.iter().enumerate() {
                if self.shown.get(y).and_then(|shown| shown.get(x)) != Some(cell) {
                    pen.put(&mut out, (x as u16, y as u16), cell, self.depth)?;
                }
            }
        }
        queue!(out, EndSynchronizedUpdate)?;
        self.shown = rows;
        Ok(out)
    }
}

fn harmless(glyph: char) -> char {
    if chars::is_unprintable(glyph) { ' ' } else { glyph }
}

/// The terminal's cursor and colours, as far as they are known, so that none is sent twice.
#[derive(Default)]
struct Pen {
    place: Option<(u16, u16)>,
    color: Option<Rgb>,
    background: Option<Rgb>,
}

impl Pen {
    fn put(&mut self, out: &mut Vec<u8>, (x, y): (u16, u16), cell: &TextCell, depth: Depth) -> io::Result<()> {
        let Some(glyph) = cell.glyph else { return Ok(()) };
        if self.place != Some((x, y)) {
            queue!(out, MoveTo(x, y))?;
        }
        if glyph != ' ' && self.color.replace(cell.color) != Some(cell.color) {
            queue!(out, SetForegroundColor(depth.color(cell.color)))?;
        }
        if self.background.replace(cell.background) != Some(cell.background) {
            queue!(out, SetBackgroundColor(depth.color(cell.background)))?;
        }
        // Terminals disagree about the width of other characters, and one wrong guess would shift the whole row.
        self.place = matches!(glyph, ' '..='~' | '─'..='▟').then_some((x + 1, y));
        queue!(out, Print(harmless(glyph)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn update(painter: &mut Painter, text: &str) -> String {
        let cell = |glyph| TextCell { glyph: Some(glyph), color: [255, 0, 0], background: [0; 3] };
        String::from_utf8(painter.update(vec![text.chars().map(cell).collect()]).unwrap()).unwrap()
    }

    #[test]
    fn only_changes_are_sent() {
        let mut painter = Painter::new(Depth::Full);
        assert!(update(&mut painter, "abcd").contains("abcd"));
        assert_eq!(update(&mut painter, "abcd"), "");
        assert_eq!(update(&mut painter, "aXYd"), "\x1b[?2026h\x1b[1;2H\x1b[38;2;255;0;0m\x1b[48;2;0;0;0mXY\x1b[?2026l");
        painter.forget();
        assert!(update(&mut painter, "aXYd").contains("aXYd"));
    }

    #[test]
    fn a_title_cannot_end_its_own_escape_sequence() {
        let mut painter = Painter::new(Depth::Full);
        painter.retitle("a\x07\x1b[2J\u{9c}b");
        assert!(update(&mut painter, "x").contains("\x1b]0;a  [2J b\x07"));
    }

    #[test]
    fn colours_fall_to_the_nearest_of_256() {
        let colors = [[0, 0, 0], [255, 255, 255], [250, 5, 5], [90, 140, 170], [126, 128, 130]];
        assert_eq!(colors.map(nearest_index), [16, 231, 196, 67, 244]);
        assert_eq!(nearest_index([0x1d, 0x4a, 0x44]), 23, "a dark teal keeps its hue");
    }
}
