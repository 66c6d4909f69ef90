//! From text to a tree. Each line is lexed and parsed by itself, and a fault never ends the reading.

mod folded;
mod formula;
#[cfg(test)]
mod grammar_tests;
mod keyword;
mod language;
mod layers;
mod legend;
mod levels;
mod lexer;
mod names;
mod objects;
mod parser;
mod prelude;
mod reader;
mod rule;
mod rule_line;
mod sections;
mod shown;
mod sounds;
mod state;
mod symbol;
mod token;
mod tree;
mod wins;

pub(crate) use folded::Folded;
pub(crate) use formula::needs_extensions;
pub(crate) use keyword::Keyword;
pub(crate) use language::Language;
pub(crate) use lexer::{COLOUR_NAMES, is_colour};
pub(crate) use objects::CLASSIC_SPRITE_SIZE;
use reader::Reader;
pub(crate) use symbol::{Symbol, Symbols};
pub(crate) use tree::*;

use crate::source::{Report, Source, limits};

/// Reads a script. There is always a tree, though it ends early if `report` has stopped.
pub(crate) fn parse(source: &Source, report: &mut Report) -> Script {
    let mut script = Script { source: source.clone(), ..Script::default() };
    if source.text().len() > limits::SCRIPT_BYTES {
        report.refuse(None, "the script is too long", format_args!("{} bytes", limits::SCRIPT_BYTES));
        return script;
    }
    let folded = Folded::new(source);
    Reader::new(&folded, &mut script, report).read_script();
    script.folded = folded;
    script
}
