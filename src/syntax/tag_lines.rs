//! TAGS: `hue = red gold`. MAPPINGS: `hue => rival`, and below it `red gold -> gold red`.

use chumsky::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::parser::{Kind, Strict, Token, Tokens, Unexpected, keyword, pick, strictly};
use super::reader::Reader;
use super::{Keyword, LineKind, Mapping, Name, Symbol, Tag};
use crate::source::prose::count;
use crate::source::{Code, Diagnostic, Span, code, limits, nearest};

const TAG_FORM: &str = "write a tag and its values with only spaces between them, as in `Hue = red gold`";
const MAPPING_FORM: &str = "a mapping takes two lines, such as `Hue => Rival` and then `red gold -> gold red`";

fn word<'t, 's: 't>() -> impl Parser<'t, Tokens<'t>, Name, Strict<'t, 's>> + Copy {
    pick(|reader, token| {
        (token.kind == Kind::Word && !reader.script.text(token.symbol).contains(':')).then(|| token.name())
    })
    .labelled("a word")
}

fn words<'t, 's: 't>() -> impl Parser<'t, Tokens<'t>, Vec<Name>, Strict<'t, 's>> {
    word().repeated().at_least(1).collect()
}

fn sign<'t, 's: 't>(wanted: Keyword, label: &'static str) -> impl Parser<'t, Tokens<'t>, (), Strict<'t, 's>> {
    keyword(move |found| found == wanted).labelled(label).ignored()
}

impl Reader<'_> {
    pub(super) fn tag_line(&mut self) -> LineKind {
        self.with_word_tokens(|reader, tokens| {
            match strictly(word().then_ignore(sign(Keyword::Equal, "`=`")).then(words()), tokens, reader) {
                Err(fault) => reader.say(reader.malformed(code::BAD_TAG, &fault, tokens).hint(TAG_FORM)),
                Ok((name, values)) if reader.is_free(name, code::BAD_TAG) => reader.add_tag(name, &values, None),
                Ok(_) => {}
            }
        });
        LineKind::Tag
    }

    pub(super) fn mapping_line(&mut self) -> LineKind {
        self.with_word_tokens(|reader, tokens| match reader.mapping.take() {
            None => match strictly(word().then_ignore(sign(Keyword::MapsTo, "`=>`")).then(word()), tokens, reader) {
                Ok((source, name)) => reader.start_mapping(source, name),
                Err(fault) => {
                    // The second line of a mapping whose first line was refused.
                    let has_arrow = tokens.iter().any(|token| token.keyword == Some(Keyword::Arrow));
                    let error = reader.malformed(code::BAD_MAPPING, &fault, tokens).hint(MAPPING_FORM);
                    reader.say(error.echo_if(has_arrow && reader.report.has_shown(code::BAD_MAPPING)));
                }
            },
            Some((source, name)) => {
                match strictly(words().then_ignore(sign(Keyword::Arrow, "`->`")).then(words()), tokens, reader) {
                    Ok((values, images)) => reader.finish_mapping(source, name, &values, &images),
                    Err(fault) => reader.say(reader.malformed(code::BAD_MAPPING, &fault, tokens).hint(MAPPING_FORM)),
                }
            }
        });
        LineKind::Mapping
    }

    /// Called where a section ends.
    pub(super) fn end_mappings(&mut self) {
        if let Some((source, name)) = self.mapping.take() {
            self.say(
                code::BAD_MAPPING.at(source.span.to(name.span), "this mapping has no second line").hint(MAPPING_FORM),
            );
        }
    }

    fn malformed(&self, code: Code, fault: &Unexpected, tokens: &[Token]) -> Diagnostic {
        match (fault.found, tokens.last()) {
            (Some(found), _) => {
                code.at(found.span, format!("{} should come here, not `{}`", fault.expected, self.written(found.span)))
            }
            (None, last) => {
                let span = last.map_or(self.span(self.line.clone()), |last| last.span);
                code.at(span, format!("{} should follow this", fault.expected))
            }
        }
    }

    /// Tags, mappings and names share one namespace.
    fn is_free(&mut self, name: Name, code: Code) -> bool {
        let tags = &self.script.tags;
        let first = tags.get(name.symbol).map(|tag| tag.name.span).or(self.known.definition(name.symbol));
        let is_reserved = matches!(self.folded.slice(name.span), "player" | "background");
        if first.is_none() && !is_reserved && tags.values(name.symbol).is_none() {
            return true;
        }
        let error = code.at(name.span, format!("the name `{}` is taken", self.written(name.span)));
        self.say(match first {
            Some(first) => error.label(first, "it is defined here").hint("choose another"),
            None if is_reserved => error.hint("every game has an object of that name: choose another"),
            None => error.hint("that tag is built in: choose another name"),
        });
        false
    }

    fn add_tag(&mut self, name: Name, written: &[Name], mapping: Option<Mapping>) {
        let tags = &self.script.tags;
        let lists =
            || written.iter().map(|word| tags.values(word.symbol).unwrap_or(std::slice::from_ref(&word.symbol)));
        self.tag_values += lists().map(<[Symbol]>::len).sum::<usize>();
        if self.tag_values > limits::TAG_VALUES {
            return self.report.refuse(name.span, "tags and mappings have too many values in all", limits::TAG_VALUES);
        }
        let tag = Tag { name, values: lists().flatten().copied().collect(), mapping };
        self.script.tags.add(tag);
        self.script.tag_words.extend(written);
    }

    fn start_mapping(&mut self, source: Name, name: Name) {
        self.script.tag_words.push(source);
        if self.script.tags.values(source.symbol).is_none() {
            self.say(self.not_a_tag(source, code::BAD_MAPPING));
        } else if self.is_free(name, code::BAD_MAPPING) {
            self.mapping = Some((source, name));
        }
    }

    pub(super) fn not_a_tag(&self, word: Name, code: Code) -> Diagnostic {
        let tags = if self.report.wants_suggestions() { self.script.tags.all() } else { Vec::new() };
        let tags = tags.iter().filter(|tag| tag.mapping.is_none()).map(|tag| self.script.text(tag.name.symbol));
        let meant = nearest(self.script.text(word.symbol), tags.chain([Keyword::Directions.text()]));
        code.at(word.span, format!("`{}` is not a tag", self.written(word.span)))
            .suggest(meant, "define it in TAGS, above")
    }

    fn finish_mapping(&mut self, source: Name, name: Name, values: &[Name], images: &[Name]) {
        let whole = |words: &[Name]| -> Span { words[0].span.to(words[words.len() - 1].span) };
        let allowed: FxHashSet<Symbol> =
            self.script.tags.values(source.symbol).into_iter().flatten().copied().collect();
        let mut pairs = FxHashMap::default();
        for (value, image) in values.iter().zip(images.iter().cycle()) {
            let fault = match () {
                () if !allowed.contains(&value.symbol) => format!("is not a value of `{}`", self.written(source.span)),
                () if pairs.insert(value.symbol, image.symbol).is_some() => "is mapped twice".to_owned(),
                () => continue,
            };
            let error = code::BAD_MAPPING.at(value.span, format!("`{}` {fault}", self.written(value.span)));
            return self.say(error.hint("before the arrow, list values of the tag, each at most once"));
        }
        if values.len() != images.len() {
            let error = code::BAD_MAPPING.at(whole(images), "each value before the arrow needs one word after it");
            return self
                .say(error.caption(count(images.len(), "word")).label(whole(values), count(values.len(), "value")));
        }
        self.tag_values += allowed.len();
        self.script.tag_words.extend(values);
        self.add_tag(name, images, Some(Mapping { source: source.symbol, images: pairs }));
    }
}
