//! From text to a tree. Each line is lexed and parsed by itself, and a fault never ends the reading.

mod art_lines;
mod choice;
mod folded;
mod formula;
#[cfg(test)]
mod grammar_tests;
mod keyword;
mod layers;
mod legend;
mod levels;
mod lexer;
mod names;
mod objects;
mod parser;
mod prelude;
mod reader;
mod references;
mod rule;
mod rule_line;
mod sections;
mod shown;
mod skim;
mod sounds;
mod state;
mod symbol;
mod tag_lines;
mod tags;
mod token;
mod transforms;
mod tree;
mod wins;

pub(crate) use choice::Style;
pub(crate) use folded::Folded;
pub(crate) use formula::needs_extensions;
pub(crate) use keyword::Keyword;
pub(crate) use lexer::{COLOUR_NAMES, is_alpha_colour, is_colour};
pub(crate) use objects::{CLASSIC_SPRITE_SIZE, cell_size, colour_number};
pub(crate) use prelude::is_music_file;
use reader::Reader;
pub(crate) use symbol::{Name, Symbol, Symbols};
pub(crate) use tags::{Mapping, Spread, Tag, Tags, absolute};
pub(crate) use transforms::amount;
pub(crate) use tree::*;

pub(crate) use crate::source::Language;
use crate::source::{Report, Source, code, limits};

/// Reads a script. There is always a tree, though it ends early if `report` has stopped.
pub(crate) fn parse(source: &Source, report: &mut Report) -> Script {
    let mut script = Script { source: source.clone(), ..Script::default() };
    if source.text().len() > limits::SCRIPT_BYTES {
        report.refuse(None, "the script is too long", format_args!("{} bytes", limits::SCRIPT_BYTES));
        return script;
    }
    let folded = Folded::new(source);
    let choice = choice::choose(folded.text(), &script.symbols, source.language());
    (script.language, script.style) = (choice.language, choice.style);
    if script.language.is_extended() {
        report.be_lenient();
    }
    if let Some([own, fork]) = choice.doubt {
        let note =
            code::MIXED_LANGUAGES.at(folded.span(own), "this makes the script play in pzl's way, and not as a fork");
        let hint = "to play as PuzzleScript Next does, add the comment `(pzl: fork)` at the end of the prelude; to keep \
                    pzl's way, add the line `extensions`";
        report.add(note.label(folded.span(fork), "but this is from PuzzleScript Plus or Next").hint(hint));
    }
    Reader::new(&folded, &mut script, report).read_script();
    script.folded = folded;
    script
}

/// The text of a script, with a comment that names its language if it would otherwise be read in another.
#[cfg(feature = "authoring")]
pub(crate) fn self_describing(source: &Source) -> String {
    let (mut text, mut unheard) = (source.text().to_owned(), Report::new(source));
    let Some(language) = source.language() else { return text };
    let unaided = parse(&Source::new(source.text()), &mut unheard);
    if unaided.language == language {
        return text;
    }
    let said = unaided
        .comments
        .iter()
        .find(|&&comment| unaided.style.is_imposed && unaided.folded.slice(comment).contains("pzl:"));
    let end_of_prelude = unaided.lines.iter().position(|kind| matches!(kind, LineKind::Ruler | LineKind::Heading));
    let place = said.map_or_else(|| source.line_span(end_of_prelude.unwrap_or(0) as u32 + 1).start, |said| said.start);
    let word = language.name();
    // It must not change which style the first comment has.
    let comment = if source.text()[place as usize..].starts_with("//") {
        format!("// pzl: {word}\n")
    } else {
        format!("(pzl: {word})\n")
    };
    text.insert_str(place as usize, &comment);
    text
}
