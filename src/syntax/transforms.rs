//! What follows an object's name or its sprite: `copy:Fin rot:up:left translate:down:2`.

use chumsky::prelude::*;

use super::lexer;
use super::parser::{Forgiving, Kind, Token, Tokens, on};
use super::reader::Reader;
use super::{Keyword, Name, Symbol, Transform};
use crate::source::{Diagnostic, Span, chars, code, limits, nearest};

/// One piece of a line, before its arguments are checked.
#[derive(Clone, Copy)]
enum Piece<'t> {
    Transform(Token, Tokens<'t>),
    /// `-` or `|`.
    Flip(Token),
    Other(Token),
}

fn pieces<'t, 's: 't>() -> impl Parser<'t, Tokens<'t>, Vec<Piece<'t>>, Forgiving<'s>> {
    let arguments = on(Kind::Argument, |_, _| ()).repeated().to_slice();
    let transform = on(Kind::Command, |_, word| word).then(arguments).map(|(word, rest)| Piece::Transform(word, rest));
    let flip = on(Kind::Sign, |_, sign| Piece::Flip(sign));
    choice((transform, flip, on(Kind::Word, |_, word| Piece::Other(word)))).repeated().collect()
}

/// What one line adds to an object.
#[derive(Default)]
struct Line {
    copy: Option<Name>,
    scale: Option<f64>,
    canvas: Option<(u32, u32)>,
    transforms: Vec<Transform>,
}

/// A decimal number with no sign.
pub(crate) fn amount(text: &str) -> Option<f64> {
    text.parse().ok().filter(|_| text.bytes().all(|byte| byte == b'.' || byte.is_ascii_digit()))
}

fn is_direction(word: Keyword) -> bool {
    use Keyword::{Caret, Down, Greater, Left, Less, Right, Up, V};
    matches!(word, Up | Down | Left | Right | Greater | Less | Caret | V)
}

impl Reader<'_> {
    /// On a name line, a piece that is no transform is an alias.
    pub(super) fn transforms(&mut self, on_name_line: bool) {
        let line = self.with_tokens(|reader, tokens| {
            reader.transform_tokens(tokens, on_name_line);
            let mut line = Some(Line::default());
            for piece in pieces().parse_with_state(&tokens[..], reader).into_output().unwrap_or_default() {
                let outcome = match (piece, &mut line) {
                    (Piece::Other(alias), _) if on_name_line => {
                        reader.add_alias(alias.name());
                        continue;
                    }
                    (_, None) => continue,
                    (piece, Some(line)) => reader.add_piece(piece, line),
                };
                if let Err(error) = outcome {
                    reader.say((*error).caption("the transforms of this line are ignored"));
                    line = None;
                }
            }
            line
        });
        let Some(line) = line else { return };
        self.script.mentions.extend(line.copy);
        self.object.is_canvas |= line.canvas.is_some();
        if let Some(art) = self.art() {
            (art.copy, art.scale, art.canvas) =
                (line.copy.or(art.copy), line.scale.or(art.scale), line.canvas.or(art.canvas));
            art.transforms.extend(line.transforms);
        }
        if line.canvas.is_some()
            && let Some(art) = self.script.objects.last().and_then(|object| object.art.as_ref())
        {
            art.members
                .iter()
                .for_each(|member| self.known.set_canvas(self.script.object_names[member.object].symbol, true));
        }
    }

    fn transform_tokens(&mut self, tokens: &mut Vec<Token>, on_name_line: bool) {
        while self.reach_item() && !self.at_semicolon() {
            if let Some(word) = self.transform_ahead() {
                if word == Keyword::Text && on_name_line {
                    return self.sprite_text();
                }
                let start = self.at;
                self.at += word.text().len() + 1;
                tokens.push(self.token(Kind::Command, word.into(), start..self.at));
                self.argument_tokens(word, tokens);
            } else if self.flips_ahead() {
                self.at += 1;
                tokens.push(self.spelt_token(Kind::Sign, self.at - 1..self.at));
            } else {
                let Some(other) = self.alias_token() else { return };
                tokens.push(other);
            }
        }
    }

    /// `-` and `|` need no white space round them, but `-1` is an alias.
    fn flips_ahead(&mut self) -> bool {
        let after = self.rest().trim_start_matches(['-', '|']);
        let is_transform = |reader: &mut Self| reader.transform_ahead().is_some();
        after.len() < self.rest().len()
            && (!after.starts_with(|c| !chars::is_space(c) && !"(;/".contains(c))
                || self.within(self.line.end - after.len()..self.line.end, is_transform))
    }

    fn argument_tokens(&mut self, word: Keyword, tokens: &mut Vec<Token>) {
        self.pass_space();
        let rest = self.rest();
        let is_part = |c| chars::is_word(c) || "$:.,<>^".contains(c);
        let length = match word {
            Keyword::Copy => lexer::name_length(rest),
            Keyword::Canvas if !rest.starts_with(|c: char| c.is_ascii_digit()) => 0,
            Keyword::Text => rest.len(),
            _ => rest.find(|c| !is_part(c)).unwrap_or(rest.len()),
        };
        let (mut at, end) = (self.at, self.at + length);
        let separator = if word == Keyword::Canvas { ',' } else { ':' };
        for argument in rest[..length].split(|c| c == separator && word != Keyword::Copy).filter(|_| length > 0) {
            tokens.push(self.spelt_token(Kind::Argument, at..at + argument.len()));
            at += argument.len() + 1;
        }
        self.at = end;
    }

    fn add_piece(&mut self, piece: Piece<'_>, line: &mut Line) -> Result<(), Box<Diagnostic>> {
        use Keyword::{Canvas, Copy, Flip, Rot, Scale, Shift, Translate};
        let (word, arguments) = match piece {
            Piece::Transform(word, arguments) => (word, arguments),
            Piece::Flip(sign) => {
                let towards = if sign.keyword == Some(Keyword::Minus) { Keyword::Down } else { Keyword::Right };
                line.transforms.push(Transform::Flip(towards.into()));
                return Ok(());
            }
            Piece::Other(other) => return Err(self.not_a_transform(other).into()),
        };
        let whole = word.span.to(arguments.last().unwrap_or(&word).span);
        let text = |argument: &Token| self.folded.slice(argument.span);
        let side = |side| text(side).parse().ok().filter(|cells| (1..=limits::CANVAS_CELLS).contains(cells));
        match (word.keyword, arguments) {
            (Some(Copy), [_]) if line.copy.is_some() => {
                let error = code::BAD_TRANSFORM.at(whole, "an object can copy only one other");
                return Err(error.hint("remove one `copy:`").into());
            }
            (Some(Copy), [source]) => line.copy = Some(source.name()),
            (Some(Scale), [scale]) if amount(text(scale)).is_some() => line.scale = amount(text(scale)),
            (Some(Canvas), []) => line.canvas = Some((1, 1)),
            (Some(Canvas), [width, ..])
                if arguments.len() <= 2 && arguments.iter().all(|size| side(size).is_some()) =>
            {
                line.canvas = side(width).zip(arguments.last().and_then(side));
            }
            (Some(Flip), &[towards]) => line.transforms.push(Transform::Flip(self.direction(towards)?)),
            (Some(Rot), &[to]) => line.transforms.push(Transform::Rotate(Keyword::Up.into(), self.direction(to)?)),
            (Some(Rot), &[from, to]) => {
                line.transforms.push(Transform::Rotate(self.direction(from)?, self.direction(to)?))
            }
            (Some(Shift), &[towards]) => line.transforms.push(Transform::Shift(self.direction(towards)?, None)),
            (Some(Shift), &[towards, by]) => {
                line.transforms.push(Transform::Shift(self.direction(towards)?, Some(self.amount(by)?)));
            }
            (Some(Translate), &[towards, by]) => {
                line.transforms.push(Transform::Translate(self.direction(towards)?, self.amount(by)?));
            }
            (keyword, _) => return Err(wrong_arguments(keyword, whole).into()),
        }
        Ok(())
    }

    fn not_a_transform(&self, other: Token) -> Diagnostic {
        let text = self.folded.slice(other.span);
        let word = text.split(':').next().unwrap_or(text);
        let error = code::BAD_TRANSFORM.at(other.span, format!("`{}` is not a transform", self.written(other.span)));
        error.hint(match nearest(word, Keyword::texts(Keyword::is_transform)) {
            Some(meant) => format!("did you mean `{meant}:`?"),
            None => "they are `copy:`, `flip:`, `rot:`, `shift:` and `translate:`".to_owned(),
        })
    }

    fn direction(&mut self, argument: Token) -> Result<Symbol, Box<Diagnostic>> {
        match argument.keyword.filter(|&word| is_direction(word)) {
            Some(word) if self.script.tags.get(argument.symbol).is_none() => Ok(word.into()),
            _ => self.axis(argument, "a direction", |_, value| value.is(is_direction)),
        }
    }

    fn amount(&mut self, argument: Token) -> Result<Symbol, Box<Diagnostic>> {
        match amount(self.script.text(argument.symbol)) {
            Some(_) => Ok(argument.symbol),
            None => self.axis(argument, "a number", |text, _| amount(text).is_some()),
        }
    }

    /// A tag or a mapping may stand for an argument, if each member of the family gives it a value that `fits`.
    fn axis(&mut self, argument: Token, what: &str, fits: fn(&str, Symbol) -> bool) -> Result<Symbol, Box<Diagnostic>> {
        let (script, word) = (&*self.script, argument.symbol);
        let error = |message: &str| {
            code::BAD_TRANSFORM.at(argument.span, format!("`{}` {message}", script.source.slice(argument.span)))
        };
        let Some(values) = script.tags.range(word) else {
            let hint = "write a direction as `up`, `down`, `left` or `right`, and a number with no sign";
            return Err(error(&format!("is not {what}")).hint(hint).into());
        };
        if let Some(&value) = values.iter().find(|&&value| !fits(script.text(value), value)) {
            return Err(error(&format!("can be `{}`, which is not {what}", script.text(value))).into());
        }
        let family = script.objects.last().map_or("", |object| script.text(object.name.symbol));
        let spread = script.tags.spread(family, &script.symbols);
        let is_mapped = script.tags.mapping(word).is_some_and(|mapping| {
            let has_image = |value| mapping.images.get(value).is_some_and(|&image| fits(script.text(image), image));
            spread.axis(mapping.source).is_some_and(|values| values.iter().all(has_image))
        });
        if spread.axis(word).is_none() && !is_mapped {
            let hint = "a tag must be a part of the object's name, and a mapping must cover such a tag";
            return Err(error("has no value here").hint(hint).into());
        }
        self.script.tag_words.push(argument.name());
        Ok(word)
    }
}

fn wrong_arguments(word: Option<Keyword>, span: Span) -> Diagnostic {
    let canvas =
        format!("write `canvas:`, or a size of up to {} cells a side as in `canvas:2,1`", limits::CANVAS_CELLS);
    let hint = match word {
        Some(Keyword::Copy) => "name an object, as in `copy:Crate`",
        Some(Keyword::Scale) => "give a number, as in `scale:0.6`",
        Some(Keyword::Canvas) => &canvas,
        Some(Keyword::Flip) => "give one direction, as in `flip:right`",
        Some(Keyword::Rot) => "give one or two directions, as in `rot:right` or `rot:up:left`",
        Some(Keyword::Shift) => "give a direction and perhaps a number, as in `shift:down:2`",
        Some(Keyword::Translate) => "give a direction and a number, as in `translate:up:2`",
        _ => "a text takes the place of a sprite: put it right below the colours",
    };
    code::BAD_TRANSFORM.at(span, "this transform is not written as it should be").hint(hint)
}
