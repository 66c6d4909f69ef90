//! OBJECTS: a name line, a colour line and perhaps a sprite for each.

use std::ops::Range;

use chumsky::prelude::*;

use super::lexer::{Alias, AlphaColour, COLOUR_NAMES, Colour, Pixels};
use super::parser::{Forgiving, Kind, Token, Tokens, on, skipped};
use super::reader::Reader;
use super::state::State;
use super::{Definition, DefinitionKind, Keyword, LineKind, Name, ObjectDefinition};
use crate::source::{Span, chars, code, limits, nearest};

pub(crate) const CLASSIC_SPRITE_SIZE: usize = 5;

impl super::Script {
    /// The width and height of a cell in pixels: a usable `sprite_size`, or else the classic one.
    pub(crate) fn cell_size(&self) -> (usize, usize) {
        let size = self.setting(Keyword::SpriteSize).and_then(|setting| cell_size(&setting.value.text));
        size.unwrap_or((CLASSIC_SPRITE_SIZE, CLASSIC_SPRITE_SIZE))
    }
}

/// `N`, or `WxH`.
pub(crate) fn cell_size(text: &str) -> Option<(usize, usize)> {
    let side = |text: &str| text.parse().ok().filter(|side| (1..=limits::SPRITE_SIZE).contains(side));
    let (width, height) = text.split_once('x').unwrap_or((text, text));
    side(width).zip(side(height))
}

/// The number of the colour that a pixel of a row has. A dot has none.
pub(crate) fn colour_number(pixel: u8) -> Option<usize> {
    char::from(pixel).to_digit(36).map(|number| number as usize)
}

impl Reader<'_> {
    pub(super) fn object_line(&mut self, at_start: bool) -> LineKind {
        if at_start {
            match self.object.state {
                State::Names => self.object.state = State::Colours,
                State::Colours => (self.object.state, self.object.rows) = (State::Sprite, 0),
                State::Between | State::Sprite | State::Transforms => {}
            }
        }
        let starts_with_pixel = at_start && matches!(self.peek(), Some(b'.' | b'0'..=b'9'));
        match self.object.state {
            State::Colours => {
                self.colour_line();
                LineKind::Colours
            }
            State::Sprite if (self.object.rows > 0 || starts_with_pixel) && !self.script.language.is_extended() => {
                self.pixel_line(at_start);
                LineKind::Pixels
            }
            _ => {
                if at_start {
                    self.object_name();
                }
                self.aliases();
                LineKind::ObjectName
            }
        }
    }

    pub(super) fn object_name_token(&mut self) -> Option<Name> {
        let start = self.at;
        let Some(first) = self.word_token().filter(|token| token.kind == Kind::Word) else {
            self.at = start;
            let junk = self.take_until_comment();
            let hint = match self.slice(junk.clone()).starts_with('.') {
                true => "if this is a row of a sprite, remove the blank line above it, or the rows that are too many",
                false => "name the object with letters and digits; a sign can follow as an alias, as in `Wall #`",
            };
            let warning = code::BAD_OBJECT_NAME.at(self.span(junk), "an object's name should be here");
            self.say(warning.caption("this line is ignored").hint(hint));
            return None;
        };
        if self.rest().starts_with(chars::is_mark) {
            let message = format!(
                "this object is called `{}`: an accent that is a character of its own ends the name",
                self.written(first.span)
            );
            self.say(code::BAD_OBJECT_NAME.at(first.span, message).hint(chars::COMPOSE));
        }
        Some(first.name())
    }

    fn object_name(&mut self) {
        let Some(name) = self.object_name_token() else { return };
        if self.script.objects.len() >= limits::OBJECTS {
            return self.report.refuse(name.span, "there are too many objects", limits::OBJECTS);
        }
        if self.accepts(name, true) {
            let object = ObjectDefinition { name, colours: Vec::new(), pixels: String::new(), sprite: None, art: None };
            self.script.objects.push(object);
            self.script.object_names.push(name);
        }
    }

    fn aliases(&mut self) {
        while self.reach_item() {
            let Some((Alias::Alias, range)) = self.lex() else { return };
            let name = self.name(range);
            self.add_alias(name);
        }
    }

    pub(super) fn add_alias(&mut self, name: Name) {
        if let Some(object) = self.script.objects.last().map(|object| object.name)
            && self.accepts(name, false)
        {
            self.script.legend.push(Definition { name, kind: DefinitionKind::Synonym, operands: vec![object] });
        }
    }

    /// A name that is already an object's is skipped, and what follows goes to the object before.
    pub(super) fn accepts(&mut self, name: Name, is_object: bool) -> bool {
        self.check_new_name(name);
        if self.known.is_object(name.symbol) {
            return false;
        }
        self.define_name(name, is_object);
        self.object.state = State::Names;
        true
    }

    pub(super) fn colour_line(&mut self) {
        self.with_tokens(|reader, tokens| {
            while reader.reach_item() && !reader.at_semicolon() {
                let hex = reader.script.language.is_extended().then(|| reader.lex()).flatten();
                let hex = hex.map(|(AlphaColour::Hex, range)| range);
                tokens.extend(match hex.or_else(|| Some(reader.lex::<Colour>()?.1)) {
                    // A colour is known by its place, so it needs no symbol of its own.
                    Some(range) => Some(reader.token(Kind::Colour, Keyword::Comma.into(), range)),
                    None => reader.plain_token(),
                });
            }
            colours().parse_with_state(tokens, reader);
        });
    }

    fn add_colour(&mut self, colour: Token) {
        if let Some(object) = self.script.objects.last_mut() {
            object.colours.push(colour.span);
        }
    }

    fn not_a_colour(&mut self, span: Span) {
        let text = self.folded.slice(span);
        let before = self.script.objects.last().and_then(|object| object.colours.last().copied());
        if let Some(hex) = before.filter(|&before| {
            before.end == span.start && self.written(before).starts_with('#') && text.starts_with(chars::is_word)
        }) {
            let error = code::BAD_COLOUR.at(hex.to(span), format!("`{}` is not a colour", self.written(hex.to(span))));
            let hint = match self.script.language.is_extended() {
                true => "write three or six hex digits, or four or eight with an opacity",
                false => "write three or six hex digits; an opacity after them needs the line `extensions`",
            };
            return self.say(error.hint(hint).per(text));
        }
        let error = code::BAD_COLOUR.at(span, format!("`{}` is not a colour", self.written(span)));
        let hint = match text.as_bytes().first() {
            Some(b',') => "separate colours with spaces only",
            Some(b'.' | b'0'..=b'9') if text.len() >= CLASSIC_SPRITE_SIZE => {
                "the line under an object's name lists its colours"
            }
            _ => "write a name such as `red` or `darkblue`, or `#` and three or six hex digits",
        };
        self.say(error.suggest(nearest(text, COLOUR_NAMES), hint).per(text));
    }

    fn pixel_line(&mut self, mut starts_row: bool) {
        while self.object.state == State::Sprite && self.reach_item() {
            match self.lex() {
                Some((Pixels::Run, run)) => self.add_pixels(run, starts_row),
                None => {
                    let junk = self.take_until_comment();
                    let error = code::BAD_PIXEL.at(self.span(junk), "a sprite is made of digits and dots only");
                    self.say(error.hint("if a new object starts here, the sprite above it has too few rows or pixels"));
                }
            }
            starts_row = false;
        }
        // The last pixel ends a sprite at once, so the reference takes whatever follows it for aliases.
        if self.reach_item() {
            let rest = self.span(self.trimmed(self.at..self.line.end));
            let warning = code::SPRITE_SIZE.at(rest, "the sprite is complete before this");
            self.say(warning.caption("read as another name for the object").hint("remove it"));
            self.aliases();
        }
    }

    fn add_pixels(&mut self, run: Range<usize>, starts_row: bool) {
        let size = CLASSIC_SPRITE_SIZE;
        let (folded, progress) = (self.folded, &mut self.object);
        let Some(object) = self.script.objects.last_mut() else { return };
        if starts_row {
            if progress.rows == 0 {
                (object.pixels, object.sprite) = (String::with_capacity(size * (size + 1)), None);
            } else {
                object.pixels.push('\n');
            }
            (progress.rows, progress.columns) = (progress.rows + 1, 0);
        }
        let room = size.saturating_sub(progress.columns);
        let fitting = run.start..run.end.min(run.start + room);
        let is_complete = progress.rows == size && room > 0 && fitting.len() == room;
        // The first pixel too many is kept, unchecked.
        let kept = if is_complete { fitting.clone() } else { run.start..run.end.min(fitting.end + 1) };
        object.pixels.push_str(&folded.text()[kept.clone()]);
        progress.columns += kept.len();
        let span = folded.span(kept.clone());
        object.sprite = Some(object.sprite.map_or(span, |sprite| sprite.to(span)));
        self.check_pixels(fitting.clone());
        self.at = fitting.end;
        if is_complete {
            self.object.end();
        } else if kept != fitting {
            let extra = self.take_until_comment();
            let warning = code::SPRITE_SIZE.at(self.span(extra), format!("this row has more than {size} pixels"));
            self.say(warning.hint(format!(
                "a sprite is {size} rows of {size} pixels, unless the script has the line `extensions`"
            )));
        }
    }

    pub(super) fn check_pixels(&mut self, run: Range<usize>) {
        let Some(object) = self.script.objects.last() else { return };
        let count = object.colours.len();
        let mut missing = 0_u64;
        for (at, pixel) in run.clone().zip(self.slice(run).bytes()) {
            if let Some(number) = colour_number(pixel).filter(|&number| number >= count && missing >> number & 1 == 0) {
                missing |= 1 << number;
                let message = format!("`{}` has no colour number {number}", self.script.written(object.name));
                let mut error = code::PIXEL_WITHOUT_COLOUR.at(self.folded.span(at..at + 1), message);
                if let (Some(first), Some(&last)) = (object.colours.first(), object.colours.last()) {
                    let numbers =
                        if count == 1 { "colour 0 only".into() } else { format!("colours 0 to {}", count - 1) };
                    error = error.label(first.to(last), format!("it has {numbers}"));
                }
                // One missing colour shows in every row that uses it.
                let rows_above = &object.pixels[..object.pixels.rfind('\n').unwrap_or(0)];
                let is_known = object.colours.first().is_none_or(|&first| self.report.has_error_on_line_of(first))
                    || rows_above.split('\n').any(|row| row.bytes().take(self.object.cell.0).any(|p| p == pixel));
                self.report.add(error.hint("add a colour, or use another digit: they count from 0").echo_if(is_known));
            }
        }
    }
}

fn colours<'t, 's: 't>() -> impl Parser<'t, Tokens<'t>, (), Forgiving<'s>> {
    let colour = on(Kind::Colour, Reader::add_colour);
    let other_word = on(Kind::Word, |reader, word| reader.not_a_colour(word.span));
    choice((colour, other_word, skipped(|reader, _, span| reader.not_a_colour(span)))).repeated()
}
