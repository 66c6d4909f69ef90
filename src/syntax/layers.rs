//! COLLISIONLAYERS: a line of names to each layer.

use chumsky::prelude::*;

use super::parser::{Forgiving, Kind, Token, Tokens, keyword, on};
use super::reader::Reader;
use super::{Keyword, LayerLine, LineKind, Name};
use crate::source::{code, limits};

impl Reader<'_> {
    /// After a stray `)` the names join the layer before.
    pub(super) fn layer_line(&mut self, at_start: bool) -> LineKind {
        let start = self.span(self.at..self.at);
        let (names, span) = self.with_plain_tokens(|reader, tokens| {
            let names = names().parse_with_state(tokens, reader).into_output().unwrap_or_default();
            (names, tokens.last().map_or(start, |last| start.to(last.span)))
        });
        self.script.mentions.extend(&names);
        self.warn_of_repeats(&names, "this layer");
        if self.script.layers.len() >= limits::LAYERS {
            self.report.refuse(span, "there are too many layers", limits::LAYERS);
        } else if at_start {
            self.script.layers.push(LayerLine { span, names });
        } else if let Some(layer) = self.script.layers.last_mut() {
            layer.names.extend(names);
        } else if let Some(first) = names.first() {
            self.say(code::BAD_LAYER.at(first.span, "this name is on no layer, because of the `)` before it"));
        }
        LineKind::Layer
    }

    fn sign_in_layer(&mut self, sign: Token) {
        let error = code::BAD_LAYER.at(sign.span, format!("a layer cannot list `{}`", self.written(sign.span)));
        self.say(error.hint("list objects by their names, with commas or spaces between them"));
    }
}

fn names<'t, 's: 't>() -> impl Parser<'t, Tokens<'t>, Vec<Name>, Forgiving<'s>> {
    let gap = keyword(|sign| sign == Keyword::Comma).ignored().or(on(Kind::Sign, Reader::sign_in_layer)).repeated();
    gap.ignore_then(on(Kind::Word, |_, word| word.name()).then_ignore(gap).repeated().collect())
}
