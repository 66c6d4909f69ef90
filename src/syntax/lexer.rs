//! The tokens of each kind of line. The text is in lower case, and the reader has passed any white space.

use logos::{Lexer, Logos};

use super::Keyword;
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

/// The hex colours of the extended language, which may end in an opacity.
#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum AlphaColour {
    #[regex("#[0-9a-f]{3}([0-9a-f]([0-9a-f]{2}){0,2})?")]
    Hex,
}

/// What a line of SOUNDS may end in, in the extended language.
#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effect {
    #[regex("[0-9]+:[0-9.]+")]
    SeedWithVolume,
    #[regex(r"afx:[a-z0-9_:=+,.\-]*[a-z0-9]")]
    Animation,
}

/// The arrows of TAGS, MAPPINGS and COLLISIONLAYERS.
#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Arrow {
    #[regex("[-=]>")]
    Arrow,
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

/// Likewise in the extended language.
pub(crate) fn is_alpha_colour(text: &str) -> bool {
    is_colour(text) || first::<AlphaColour>(text).is_some_and(|(_, length)| length == text.len())
}

/// How many hex digits follow the `#` that `text` starts with.
pub(super) fn hex_digits(text: &str) -> Option<usize> {
    Some(text.strip_prefix('#')?.bytes().take_while(u8::is_ascii_hexdigit).count())
}

/// Of the word of the extended language that `text` starts with. It may hold `$`.
pub(super) fn word_length(text: &str) -> usize {
    text.find(|c| !chars::is_word(c) && c != '$').unwrap_or(text.len())
}

/// Of the name that `text` starts with: words joined by single colons.
pub(super) fn name_length(text: &str) -> usize {
    let mut length = word_length(text);
    while let Some(part @ 1..) = text[length..].strip_prefix(':').filter(|_| length > 0).map(word_length) {
        length += 1 + part;
    }
    length
}

/// The classic heading that `text` starts with, as a whole word.
#[inline]
pub(super) fn heading_at(text: &str) -> Option<Keyword> {
    let heading = match text.as_bytes().get(..4)? {
        b"obje" => Keyword::Objects,
        b"lege" => Keyword::Legend,
        b"soun" => Keyword::Sounds,
        b"coll" => Keyword::CollisionLayers,
        b"rule" => Keyword::Rules,
        b"winc" => Keyword::WinConditions,
        b"leve" => Keyword::Levels,
        _ => return None,
    };
    text.strip_prefix(heading.text()).filter(|after| !after.starts_with(chars::is_word)).map(|_| heading)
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
