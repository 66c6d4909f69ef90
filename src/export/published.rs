//! A game as an export has it.

use std::sync::Arc;

use crate::compile::{compile, solutions_removed};
use crate::game::{Attachments, Game};
use crate::source::Source;

/// Made plain if that is asked, and with no solution in it if it gives no hints.
pub(crate) fn published(game: Arc<Game>, source: Source, is_plain: bool) -> (Arc<Game>, Source) {
    if game.extras.hints && !is_plain {
        return (game, source);
    }
    let script = compile(&source).script;
    // It comes first, so it must be in the style of the comment that did.
    let order = if script.style.slashes { "// pzl: plain\n" } else { "(pzl: plain)\n" };
    let text = if is_plain { order } else { "" }.to_owned() + &solutions_removed(&script);
    let edited = source.edited(text);
    let Some(mut new) = compile(&edited).game else { return (game, source) };
    Attachments { wins: Vec::new(), ..Attachments::of(&game) }.attach_to(&mut new);
    (new, edited)
}
