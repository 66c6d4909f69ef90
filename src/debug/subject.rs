//! A game together with its script.

use std::cell::OnceCell;
use std::sync::Arc;

use crate::compile::{Compilation, compile};
use crate::game::{Game, LineId, ObjectId};
use crate::source::{Source, Span};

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

    /// In the letter case of its definition, if it has one of its own.
    pub(crate) fn name(&self, object: ObjectId) -> &str {
        let object = self.game.object(object);
        let written = self.source.slice(object.span);
        if object.name.contains(':') && written.to_lowercase() != object.name { &object.name } else { written }
    }

    pub(crate) fn number(&self, line: LineId) -> u32 {
        self.game.rules.line(line).number
    }

    pub(crate) fn rule_text(&self, line: LineId) -> String {
        self.quote(self.game.rules.line(line).span)
    }

    /// A stretch of the script, with each run of white space as one space.
    pub(super) fn quote(&self, span: Span) -> String {
        self.source.slice(span).split_whitespace().collect::<Vec<_>>().join(" ")
    }
}
