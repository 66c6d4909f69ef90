//! The tokens of each kind of line. The text is in lower case, and the reader has passed any white space.

use logos::{Lexer, Logos};

use crate::source::chars;

/// The prelude, an object's name, the right of a legend line, sounds, layers and win conditions.
#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Plain {
    #[regex("[a-z0-9_]+", finish_word)]
    Word,
    #[regex("[^a-z0-9_]", sign_or_word)]
    Sign,
}

/// Letters beyond ASCII are taken here, since as a pattern they would make a table of many kilobytes.
fn finish_word(lexer: &mut Lexer<'_, Plain>) {
    let rest = lexer.remainder();
    if rest.as_bytes().first().is_some_and(|byte| !byte.is_ascii()) || !lexer.slice().is_ascii() {
        lexer.bump(rest.find(|c| !chars::is_word(c)).unwrap_or(rest.len()));
    }
}

fn sign_or_word(lexer: &mut Lexer<'_, Plain>) -> Plain {
    if !lexer.slice().starts_with(chars::is_word) {
        return Plain::Sign;
    }
    finish_word(lexer);
    Plain::Word
}

/// What follows an object's name on its line.
#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Alias {
    #[regex(r"[^\p{Zs}\t\x0b\x0c\u2028\u2029\ufeff()]+")]
    Alias,
}

/// The left of a legend line.
#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LegendName {
    #[regex(r"[^\p{Zs}\t\x0b\x0c\u2028\u2029\ufeff(=]+")]
    Name,
}

/// Colours match as prefixes, and need nothing between them.
#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Colour {
    #[regex("#[0-9a-f]{3}([0-9a-f]{3})?")]
    Hex,
    #[regex("black|white|orange|yellow|purple|pink|transparent|(dark|light)?(gr[ae]y|red|brown|green|blue)")]
    Named,
}

/// A row of a sprite.
#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pixels {
    #[regex("[.0-9]+")]
    Run,
}

/// The first reading of a rule, which finds its comments and unknown words. Only white space and brackets end a word.
#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(subpattern inner = r"[^\p{Zs}\t\x0b\x0c\u2028\u2029\ufeff\[\]|]")]
pub(super) enum Piece {
    #[token("[")]
    Open,
    #[token("]")]
    Close,
    #[token("|")]
    Bar,
    #[token("->")]
    Arrow,
    #[token("+")]
    Plus,
    #[regex(r"[^\p{Zs}\t\x0b\x0c\u2028\u2029\ufeff\[\]|+\-](?&inner)*")]
    #[regex(r"-([^\p{Zs}\t\x0b\x0c\u2028\u2029\ufeff\[\]|>](?&inner)*)?")]
    Word,
}

/// The signs of two characters between braces. The rest of a formula is `Plain`.
#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operator {
    #[regex(r"[!<>+\-]=")]
    Compound,
    /// Not in the language, but what a programmer's fingers type for `=`.
    #[token("==")]
    DoubleEqual,
}

/// The token that `text` starts with, and its length.
#[inline]
pub(super) fn first<'s, T: Logos<'s, Source = str, Extras = ()>>(text: &'s str) -> Option<(T, usize)> {
    let mut lexer = T::lexer(text);
    let token = lexer.next()?.ok()?;
    Some((token, lexer.span().end))
}

/// Whether `text`, in lower case, is exactly one colour.
pub(crate) fn is_colour(text: &str) -> bool {
    first::<Colour>(text).is_some_and(|(_, length)| length == text.len())
}

/// The names that a colour line takes.
pub(crate) const COLOUR_NAMES: [&str; 25] = [
    "black",
    "white",
    "grey",
    "darkgrey",
    "lightgrey",
    "red",
    "darkred",
    "lightred",
    "brown",
    "darkbrown",
    "lightbrown",
    "orange",
    "yellow",
    "green",
    "darkgreen",
    "lightgreen",
    "blue",
    "lightblue",
    "darkblue",
    "purple",
    "pink",
    "gray",
    "darkgray",
    "lightgray",
    "transparent",
];
