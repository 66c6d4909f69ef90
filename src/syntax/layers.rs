//! COLLISIONLAYERS: a line of names to each layer.

use chumsky::prelude::*;

use super::parser::{Forgiving, Kind, Token, Tokens, keyword, on};
use super::reader::Reader;
use super::{Divider, Keyword, LayerLine, LineKind, Name, Symbol};
use crate::source::{chars, code, limits};

impl Reader<'_> {
    /// After a stray `)` the names join the layer before.
    pub(super) fn layer_line(&mut self, at_start: bool) -> LineKind {
        if self.script.language.is_extended() && self.rest().starts_with("--") {
            self.divider();
            return LineKind::Divider;
        }
        let start = self.span(self.at..self.at);
        let next = |reader: &mut Self| match reader.peek() {
            Some(b',') => reader.plain_token(),
            Some(b'-') => reader.arrow_token().or_else(|| reader.name_token()),
            _ => reader.name_token(),
        };
        let line = self.with_line(next, |reader, tokens| {
            let span = tokens.last().map_or(start, |last| start.to(last.span));
            let arrow = tokens.iter().position(|token| token.kind == Kind::Arrow);
            let (prefixes, items) = tokens.split_at(arrow.map_or(0, |arrow| arrow + 1));
            let prefixes = reader.layer_prefixes(prefixes, items)?;
            let names = names().parse_with_state(items, reader).into_output().unwrap_or_default();
            Some(LayerLine { span, prefixes, names })
        });
        let Some(LayerLine { span, prefixes, names }) = line else { return LineKind::Layer };
        self.script.mentions.extend(&names);
        names.iter().for_each(|&name| drop(self.reference(name)));
        self.warn_of_repeats(&names, "this layer");
        if self.script.layers.len() >= limits::LAYERS {
            self.report.refuse(span, "there are too many layers", limits::LAYERS);
        } else if at_start {
            self.script.layers.push(LayerLine { span, prefixes, names });
        } else if let Some(layer) = self.script.layers.last_mut() {
            layer.names.extend(names);
        } else if let Some(first) = names.first() {
            self.say(code::BAD_LAYER.at(first.span, "this name is on no layer, because of the `)` before it"));
        }
        LineKind::Layer
    }

    /// `before` is empty, or ends in the arrow. `None` drops the line.
    fn layer_prefixes(&mut self, before: &[Token], after: &[Token]) -> Option<Vec<Symbol>> {
        let Some((arrow, words)) = before.split_last() else { return Some(Vec::new()) };
        let words = || words.iter().filter(|word| word.keyword != Some(Keyword::Comma));
        let misplaced =
            after.iter().find(|token| token.kind == Kind::Arrow).or(words().next().is_none().then_some(arrow));
        let error = match (misplaced, words().find(|word| self.script.tags.values(word.symbol).is_none())) {
            (Some(arrow), _) => code::BAD_LAYER
                .at(arrow.span, "a layer has at most one `->`, with tags before it")
                .hint("`Hue -> Gem:Hue, Key:Hue` makes a layer for each value of `Hue`"),
            (None, Some(word)) => self.not_a_tag(word.name(), code::BAD_LAYER),
            (None, None) => {
                self.script.tag_words.extend(words().map(|word| word.name()));
                return Some(words().map(|word| word.symbol).collect());
            }
        };
        self.say(error);
        None
    }

    fn divider(&mut self) {
        let text = self.take_until_comment();
        let mut signs = self.slice(text.clone()).chars().skip(2).take_while(|&c| !chars::is_space(c));
        let arrows = ['>', 'v'].map(|default| match signs.next().unwrap_or(default) {
            '>' | '-' => Keyword::Greater,
            'v' | '|' => Keyword::V,
            '<' => Keyword::Less,
            '^' => Keyword::Caret,
            _ => Keyword::Comma,
        });
        let has = |pair: [Keyword; 2]| arrows.iter().any(|arrow| pair.contains(arrow));
        if has([Keyword::Less, Keyword::Greater]) && has([Keyword::Caret, Keyword::V]) {
            self.script.dividers.push(Divider { next_line: self.script.layers.len(), arrows });
        } else {
            let warning =
                code::BAD_DIVIDER.at(self.span(text), "this divider gives no order of drawing, so it is ignored");
            self.say(warning.hint("write `--` alone, or with one of `<` `>` and one of `^` `v`, as in `--v>`"));
        }
        while self.reach_item() {
            self.take_until_comment();
        }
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
