//! OBJECTS in the extended language: families, sprites of any size, texts and canvases.

use std::ops::Range;

use super::lexer::{self, Alias};
use super::parser::{Kind, Token};
use super::reader::Reader;
use super::state::State;
use super::{Art, Definition, DefinitionKind, Keyword, LineKind, Member, Name, ObjectDefinition, Symbol};
use crate::source::{Span, chars, code, limits};

/// With more, a row may start with a letter.
const DIGIT_COLOURS: usize = 10;

impl Reader<'_> {
    /// In a script with `//` comments, a `;` ends one line of an object and starts its next.
    pub(super) fn art_line(&mut self) -> LineKind {
        let kind = self.art_part(true);
        while self.at_semicolon() {
            self.at += 1;
            if self.reach_item() && !self.at_semicolon() {
                self.art_part(false);
            }
        }
        kind
    }

    pub(super) fn at_semicolon(&self) -> bool {
        self.script.style.slashes && self.peek() == Some(b';')
    }

    fn art_part(&mut self, starts_line: bool) -> LineKind {
        let state = self.object.state;
        let first = self.peek().unwrap_or_default();
        let transform = self.transform_ahead().filter(|_| state != State::Between);
        let (kind, next) = match state {
            State::Names | State::Colours if transform == Some(Keyword::Text) => {
                self.sprite_text();
                (LineKind::SpriteText, State::Between)
            }
            _ if transform.is_some() || state == State::Transforms && matches!(first, b'-' | b'|') => {
                self.transforms(false);
                (LineKind::Transforms, State::Transforms)
            }
            State::Names if first.is_ascii_alphanumeric() || matches!(first, b'#' | b'_') => {
                self.colour_line();
                (LineKind::Colours, State::Colours)
            }
            State::Names | State::Colours | State::Sprite if self.object.is_canvas => {
                self.instructions();
                (LineKind::Instructions, State::Sprite)
            }
            State::Names | State::Colours | State::Sprite if self.is_row(first) => {
                self.art_row();
                (LineKind::Pixels, State::Sprite)
            }
            _ => {
                self.name_line(starts_line);
                return LineKind::ObjectName;
            }
        };
        self.object.state = next;
        kind
    }

    pub(super) fn art(&mut self) -> Option<&mut Art> {
        Some(self.script.objects.last_mut()?.art.get_or_insert_default())
    }

    fn is_row(&self, first: u8) -> bool {
        let Some(object) = self.script.objects.last() else { return false };
        let has_letters = object.colours.len() > DIGIT_COLOURS;
        let (width, height) = self.object.cell;
        if first.is_ascii_digit() && self.object.rows == height && self.object.is_regular {
            let text = &self.rest()[..self.until_comment()];
            let is_pixel = |c: char| c == '.' || c.is_ascii_digit() || has_letters && c.is_ascii_alphabetic();
            let mut pixels = text.chars().filter(|&c| !chars::is_space(c));
            return pixels.clone().count() >= width && pixels.all(is_pixel);
        }
        has_letters || first.is_ascii_digit() || matches!(first, b'.' | b'{')
    }

    fn name_line(&mut self, starts_line: bool) {
        if !starts_line {
            let junk = self.take_until_comment();
            let error = code::BAD_PIXEL.at(self.span(junk), "a `;` cannot start another object");
            self.say(error.hint("give each object a line of its own"));
        } else {
            self.art_name();
        }
        self.art_aliases();
    }

    fn art_name(&mut self) {
        let Some(name) = self.object_name_token() else { return };
        let members = match self.spread(name, true) {
            Some(results) => self.add_family(name, &results),
            None => {
                let redrawn = self.known.settle(name);
                let new = || self.accepts(name, true).then(|| self.add_object(name, false));
                let Some(object) = redrawn.or_else(new) else { return };
                vec![Member { object, result: None }]
            }
        };
        let art = Some(Box::new(Art { members, ..Art::default() }));
        self.script.objects.push(ObjectDefinition {
            name,
            colours: Vec::new(),
            pixels: String::new(),
            sprite: None,
            art,
        });
        let object = &mut self.object;
        (object.state, object.rows, object.is_regular) = (State::Names, 0, true);
        object.is_canvas = self.known.is_canvas(name.symbol);
    }

    fn add_object(&mut self, name: Name, is_provisional: bool) -> usize {
        let place = self.script.object_names.len();
        if place >= limits::OBJECTS {
            self.report.refuse(name.span, "there are too many objects", limits::OBJECTS);
        }
        if is_provisional {
            self.known.define_provisionally(name, place);
        }
        self.script.object_names.push(name);
        place
    }

    /// A result that has been defined by its own name stays as it is. Any other is drawn, or drawn again.
    fn add_family(&mut self, family: Name, results: &[Symbol]) -> Vec<Member> {
        let mut members = Vec::with_capacity(results.len());
        for (result, &symbol) in results.iter().enumerate() {
            let name = Name { symbol, span: family.span };
            let object = match self.known.provisional(symbol) {
                Some(object) => object,
                None if self.known.is_object(symbol) => continue,
                None => {
                    self.check_new_name(name);
                    self.script.references.remove(&symbol);
                    self.add_object(name, true)
                }
            };
            self.known.set_canvas(symbol, false);
            members.push(Member { object, result: Some(result) });
        }
        // A later repeat replaces an earlier one.
        let mut seen = rustc_hash::FxHashSet::default();
        members.reverse();
        members.retain(|member| seen.insert(member.object));
        members.reverse();
        if self.known.definition(family.symbol).is_none() {
            let span = Span { start: family.span.end, end: family.span.end };
            let operands = results.iter().map(|&symbol| Name { symbol, span }).collect();
            self.script.legend.push(Definition { name: family, kind: DefinitionKind::Property, operands });
            self.define_name(family, false);
        }
        members
    }

    fn art_aliases(&mut self) {
        while self.reach_item() && !self.at_semicolon() {
            if self.transform_ahead().is_some() {
                return self.transforms(true);
            }
            let Some(alias) = self.alias_token() else { return };
            self.add_alias(alias.name());
        }
    }

    pub(super) fn alias_token(&mut self) -> Option<Token> {
        let (Alias::Alias, mut range) = self.lex_word()?;
        if let Some(at) = self.slice(range.clone()).find(';').filter(|_| self.script.style.slashes) {
            (range.end, self.at) = (range.start + at, range.start + at);
        }
        Some(self.spelt_token(Kind::Word, range))
    }

    pub(super) fn sprite_text(&mut self) {
        self.at += "text:".len();
        let text = self.take_rest();
        let text = self.phrase(text, true);
        if let Some(art) = self.art() {
            art.text = Some(text);
        }
    }

    fn art_row(&mut self) {
        let mut columns = 0;
        while self.reach_item() {
            let length = self.rest().bytes().take_while(|&byte| byte == b'.' || byte.is_ascii_alphanumeric()).count();
            if length == 0 {
                self.not_a_pixel();
                continue;
            }
            let run = self.at..self.at + length;
            self.at = run.end;
            self.add_run(run, columns == 0);
            columns += length;
        }
        self.object.rows += usize::from(columns > 0);
        self.object.is_regular &= columns == 0 || columns == self.object.cell.0;
        if self.object.rows.max(columns) > limits::SPRITE_SIDE {
            let line = self.span(self.line.clone());
            self.report.refuse(
                line,
                "this sprite is too large",
                format_args!("{} pixels on a side", limits::SPRITE_SIDE),
            );
        }
    }

    fn add_run(&mut self, run: Range<usize>, starts_row: bool) {
        let (text, span) = (self.slice(run.clone()), self.span(run.clone()));
        let Some(object) = self.script.objects.last_mut() else { return };
        if starts_row && !object.pixels.is_empty() {
            object.pixels.push('\n');
        }
        object.pixels.push_str(text);
        object.sprite = Some(object.sprite.map_or(span, |sprite| sprite.to(span)));
        self.check_pixels(run);
    }

    fn not_a_pixel(&mut self) {
        let is_instruction = self.peek() == Some(b'{');
        let junk = if is_instruction { self.take_rest() } else { self.take_until_comment() };
        let junk = self.span(junk);
        self.say(match is_instruction {
            true => code::BAD_CANVAS
                .at(junk, "only a canvas takes instructions in braces")
                .hint("write `canvas:` after the object's name, and remove its pixels"),
            false => code::BAD_PIXEL
                .at(junk, "a sprite is made of dots, digits and letters only")
                .hint("if a new object starts here, put a blank line above it"),
        });
    }

    /// Each runs from a `{` to the first `}`, and is a JSON object.
    fn instructions(&mut self) {
        let mut found = Vec::new();
        while self.reach_item() {
            let end = self.rest().find('}').filter(|_| self.peek() == Some(b'{'));
            let range = end.map_or_else(|| self.trimmed(self.at..self.line.end), |end| self.at..self.at + end + 1);
            let span = self.span(range.clone());
            if end.is_none() || serde_json::from_str::<serde::de::IgnoredAny>(self.written(span)).is_err() {
                self.at = self.line.end;
                let error =
                    code::BAD_CANVAS.at(span, "this is not an instruction for a canvas, so its line is ignored");
                let hint = "write JSON such as `{\"fillStyle\":\"teal\"} {\"fillRect\":[0,0,1,0.5]}`; a blank line ends the object";
                return self.say(error.hint(hint));
            }
            self.at = range.end;
            found.push(span);
        }
        if let Some(art) = self.art() {
            art.instructions.extend(found);
        }
    }

    /// The transform word here, if its `:` follows.
    pub(super) fn transform_ahead(&self) -> Option<Keyword> {
        let (word, after) = self.rest().split_at(lexer::word_length(self.rest()));
        self.script.symbols.keyword(word).filter(|word| word.is_transform() && after.starts_with(':'))
    }
}
