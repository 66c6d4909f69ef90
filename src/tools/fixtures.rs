//! Scripts and damage for the tests of the tools.

use fastrand::Rng;

use crate::compile::{Compilation, compile};
use crate::source::Source;

/// A classic script with these rules, win conditions and levels.
pub(crate) fn script(rules: &str, wins: &str, levels: &str) -> String {
    format!(
        "OBJECTS\n\nBackground .\nblack\n\nWall #\ngrey\n\nPlayer P\nwhite\n\nCrate *\norange\n\nTarget O\nblue\n\n\
         LEGEND\n\n@ = Crate and Target\nSolid = Wall or Crate\n\nSOUNDS\n\n\
         COLLISIONLAYERS\n\nBackground\nTarget\nPlayer, Solid\n\nRULES\n\n{rules}\n\nWINCONDITIONS\n\n{wins}\n\n\
         LEVELS\n\n{levels}\n"
    )
}

pub(crate) const PUSH: &str = "[ > Player | Crate ] -> [ > Player | > Crate ]";

/// An extended script with one of nearly everything.
pub(crate) const EVERYTHING: &str = include_str!("../../tests/samples/tests-1.pzl");

pub(crate) fn compiled(text: &str) -> Compilation {
    compile(&Source::new(text))
}

/// `text` after a few slips of the hand.
pub(crate) fn damaged(text: &str, rng: &mut Rng) -> String {
    const SLIPS: [&str; 29] = [
        " ",
        "  ",
        "\t",
        "\n",
        "\n\n",
        "\r",
        "\r\n",
        "(",
        ")",
        "(c)",
        "(c) ",
        "\n(c) \n",
        "(a\nb)",
        "[",
        "]",
        "|",
        "{",
        "}",
        "=",
        "-",
        ":",
        ";",
        "//",
        "99999999999",
        "é",
        "İ",
        "😀",
        "\u{a0}",
        "\u{feff}",
    ];
    let mut text = text.to_owned();
    for _ in 0..rng.usize(1..6) {
        let mut at = text.floor_char_boundary(rng.usize(..=text.len()));
        if rng.bool() {
            at += text[at..].find(if rng.bool() { ' ' } else { '\n' }).unwrap_or(0);
        }
        let end = text.floor_char_boundary(at + rng.usize(..12));
        match rng.u8(..6) {
            0 => text.replace_range(at..end, ""),
            1 => text.replace_range(at..end, &text[at..end].to_uppercase()),
            2 => {
                let from = text.floor_char_boundary(rng.usize(..=text.len()));
                let piece = text[from..text.floor_char_boundary(from + rng.usize(..40))].to_owned();
                text.insert_str(at, &piece);
            }
            _ => text.insert_str(at, SLIPS[rng.usize(..SLIPS.len())]),
        }
    }
    text
}
