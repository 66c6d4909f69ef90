//! All that a script says, apart from where it says it.

use std::fmt::{self, Write};
use std::hash::{DefaultHasher, Hasher};

use crate::compile::Compilation;
use crate::game::{Entry, Game};
use crate::source::{Span, chars};

#[derive(PartialEq)]
pub(super) struct Meaning {
    /// A digest of the compiled game.
    game: u64,
    faults: Vec<&'static str>,
    comments: Vec<String>,
    /// Every character but white space and commas, in lower case, so that not even ignored text can be lost.
    ink: String,
}

impl Meaning {
    pub(super) fn of(compilation: &Compilation) -> Option<Self> {
        let source = &compilation.script.source;
        let mut digest = Digest(DefaultHasher::new());
        // Going through `Debug` takes in every field, those that a later version adds too.
        write!(digest, "{:?}", without_places(compilation.game.as_deref()?)).ok()?;
        let is_ink = |c: &char| !chars::is_space(*c) && !"\r\n,".contains(*c);
        Some(Self {
            game: digest.0.finish(),
            faults: compilation.diagnostics.iter().map(|fault| fault.code.name).collect(),
            comments: compilation.script.comments.iter().map(|&span| source.slice(span).trim_end().into()).collect(),
            ink: source.text().chars().filter(is_ink).map(|c| c.to_ascii_lowercase()).collect(),
        })
    }
}

fn without_places(game: &Game) -> Game {
    let (mut game, nowhere) = (game.clone(), Span::default());
    game.objects.iter_mut().for_each(|object| object.span = nowhere);
    game.layers.iter_mut().for_each(|layer| layer.span = nowhere);
    game.rules.lines.iter_mut().for_each(|line| (line.number, line.span) = (0, nowhere));
    game.win_conditions.iter_mut().for_each(|condition| (condition.line, condition.span) = (0, nowhere));
    game.levels.iter_mut().for_each(|level| level.rows.clear());
    for entry in &mut game.entries {
        if let Entry::Goto { line, .. } = entry {
            *line = 0;
        }
    }
    game
}

struct Digest(DefaultHasher);

impl Write for Digest {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.write(text.as_bytes());
        Ok(())
    }
}
