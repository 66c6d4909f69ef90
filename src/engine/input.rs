//! What a player can do, and the letters that spell it.

use std::fmt;

use crate::game::{Game, Label, Mouse, Moves};
use crate::source::{chars, prose};

/// One thing that a player does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Input {
    /// `u`
    Up,
    /// `d`
    Down,
    /// `l`
    Left,
    /// `r`
    Right,
    /// `x`
    Action,
    /// `.`: a turn with no input, as in a realtime game.
    Tick,
    /// `z`
    Undo,
    /// `@`
    Restart,
    /// `[left 3,4]`: a mouse event in the cell at x and y, from 0.
    Mouse(Mouse, u16, u16),
    /// `[jump]`: one of the game's own keys. A game that has no such key ignores it.
    Key(Label),
}

/// What makes an engine play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    Start,
    Input(Input),
    Again,
    /// Play has come back from a linked level.
    Return,
}

const LETTERS: [(char, Input); 8] = [
    ('u', Input::Up),
    ('d', Input::Down),
    ('l', Input::Left),
    ('r', Input::Right),
    ('x', Input::Action),
    ('.', Input::Tick),
    ('z', Input::Undo),
    ('@', Input::Restart),
];

impl Input {
    pub(crate) const DIRECTIONS: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// Reads a list of moves such as `rrdx [left 3,4] z`, in either case, with white space ignored.
    pub fn parse_all(text: &str) -> Result<Vec<Self>, BadMove> {
        // A table, because the letters of a long list would defeat the branch predictor.
        let mut by_byte = [None; 256];
        for (letter, input) in LETTERS {
            by_byte[letter as usize] = Some(input);
            by_byte[letter.to_ascii_uppercase() as usize] = Some(input);
        }
        let mut inputs = Vec::with_capacity(text.len());
        let mut at = 0;
        while let Some(&byte) = text.as_bytes().get(at) {
            if let Some(input) = by_byte[usize::from(byte)] {
                inputs.push(input);
                at += 1;
                continue;
            }
            let word = first_word(&text[at..]);
            if !word.starts_with(|c: char| c.is_whitespace() || c == '\u{feff}') {
                inputs.push(Self::parse_bracketed(word).ok_or_else(|| BadMove::at(text, at, word))?);
            }
            at += word.len();
        }
        Ok(inputs)
    }

    fn parse_bracketed(word: &str) -> Option<Self> {
        let inside = word.strip_prefix('[')?.strip_suffix(']')?.trim();
        let Some((name, place)) = inside.split_once(char::is_whitespace) else {
            return (!inside.is_empty() && inside.chars().all(chars::is_word)).then(|| Self::Key(Label::new(inside)));
        };
        let event = Mouse::ALL.into_iter().find(|event| event.name().eq_ignore_ascii_case(name))?;
        let (x, y) = place.split_once(',')?;
        Some(Self::Mouse(event, x.trim().parse().ok()?, y.trim().parse().ok()?))
    }

    /// Fails, with a sentence, at the first key that the game does not have.
    pub(crate) fn check_keys(inputs: &[Self], game: &Game) -> Result<(), String> {
        let is_foreign =
            |input: &&Self| matches!(input, Self::Key(name) if game.keys.iter().all(|key| key.name != *name));
        let Some(input) = inputs.iter().find(is_foreign) else { return Ok(()) };
        Err(match &game.keys[..] {
            [] => format!(
                "`{input}` is not a move: the game declares no `key`, and a mouse event needs a cell, as in [left 3,4]"
            ),
            keys => format!(
                "`{input}` is not a move: the game has {}",
                prose::listed(keys.iter().map(|key| Self::Key(key.name).to_string()))
            ),
        })
    }

    /// Whether it counts as a move, and can be undone, if it changes anything.
    #[inline(always)]
    pub(crate) fn is_move(self) -> bool {
        !matches!(self, Self::Tick | Self::Mouse(Mouse::Hover, ..))
    }

    /// Spells `inputs` as `parse_all` reads them.
    pub fn spell(inputs: &[Self]) -> String {
        inputs.iter().map(Self::to_string).collect()
    }

    /// The movement that it gives the player.
    pub(crate) fn movement(self) -> Moves {
        self.movement_index().map_or(Moves::NONE, |index| Moves(1 << index))
    }

    /// That movement's place in `Moves::NAMES`.
    #[inline(always)]
    pub(crate) fn movement_index(self) -> Option<usize> {
        match self {
            Self::Up => Some(0),
            Self::Down => Some(1),
            Self::Left => Some(2),
            Self::Right => Some(3),
            Self::Action => Some(4),
            _ => None,
        }
    }
}

/// One character, or a mouse event or a key in its brackets.
fn first_word(text: &str) -> &str {
    const LONGEST_EVENT: usize = 256;
    let closing =
        text.starts_with('[').then(|| text.bytes().take(LONGEST_EVENT).position(|byte| byte == b']')).flatten();
    &text[..closing.map_or_else(|| text.ceil_char_boundary(1), |at| at + 1)]
}

impl fmt::Display for Input {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Self::Mouse(event, x, y) = self {
            return write!(out, "[{} {x},{y}]", event.name());
        }
        if let Self::Key(name) = self {
            return write!(out, "[{}]", name.as_str());
        }
        LETTERS.iter().filter(|(_, input)| input == self).try_for_each(|(letter, _)| write!(out, "{letter}"))
    }
}

/// Something in a list of moves that is no move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadMove {
    word: String,
    line: usize,
    column: usize,
}

impl BadMove {
    fn at(text: &str, at: usize, word: &str) -> Self {
        let before = text[..at].replace("\r\n", "\n");
        let last_line = before.rsplit(['\n', '\r']).next().unwrap_or_default();
        Self {
            word: word.into(),
            line: before.matches(['\n', '\r']).count() + 1,
            column: last_line.chars().count() + 1,
        }
    }
}

impl fmt::Display for BadMove {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "`{}` at ", self.word.escape_debug())?;
        if self.line > 1 {
            write!(out, "line {}, ", self.line)?;
        }
        write!(
            out,
            "character {} is not a move. Moves are u d l r, x (action), . (tick), z (undo), @ (restart), \
             and mouse events such as [left 3,4]",
            self.column
        )
    }
}

impl std::error::Error for BadMove {}
