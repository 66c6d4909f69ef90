//! Tells what a turn did, and why a rule did not fire.
//!
//! `record` watches the engine and keeps a `Trace`: steps, each with the cells that it changed, so that a `Sheet` can be
//! wound forwards and backwards through them. `words` puts a step into words, `tell` a whole trace, and `why` explains
//! one line, with `miss` to find where it came nearest.

mod miss;
mod readings;
mod record;
mod sheet;
mod tell;
#[cfg(test)]
mod tests;
mod trace;
mod why;
mod words;

use std::cell::OnceCell;
use std::sync::Arc;

pub(crate) use record::{OPTIONS, record};
pub(crate) use sheet::Sheet;
pub(crate) use tell::{Detail, board_with_rulers, tell};
pub(crate) use trace::{Step, Trace, What};
pub(crate) use why::{Inquiry, rule_on_line};
pub(crate) use words::{Teller, cause_name};

use crate::compile::{Compilation, compile};
use crate::game::{Game, LineId, ObjectId};
use crate::source::{Source, Span};

/// A game together with its script.
pub(crate) struct Subject {
    pub(crate) game: Arc<Game>,
    pub(crate) source: Source,
    /// Plain play never needs it.
    compilation: OnceCell<Compilation>,
}

impl Subject {
    pub(crate) fn new(game: Arc<Game>, source: Source) -> Self {
        Self { game, source, compilation: OnceCell::new() }
    }

    /// `None` if the script cannot be played.
    pub(crate) fn of(compilation: Compilation) -> Option<Self> {
        let (game, source) = (compilation.game.clone()?, compilation.script.source.clone());
        Some(Self { game, source, compilation: compilation.into() })
    }

    pub(crate) fn compilation(&self) -> &Compilation {
        self.compilation.get_or_init(|| compile(&self.source))
    }

    /// In the letter case of its definition.
    pub(crate) fn name(&self, object: ObjectId) -> &str {
        self.source.slice(self.game.object(object).span)
    }

    pub(crate) fn number(&self, line: LineId) -> u32 {
        self.game.rules.line(line).number
    }

    pub(crate) fn rule_text(&self, line: LineId) -> String {
        self.quote(self.game.rules.line(line).span)
    }

    /// A stretch of the script, with each run of white space as one space.
    fn quote(&self, span: Span) -> String {
        self.source.slice(span).split_whitespace().collect::<Vec<_>>().join(" ")
    }
}
