//! SOUNDS: an event or an object's doing, then a seed.

use chumsky::prelude::*;

use super::lexer::Effect;
use super::parser::{Kind, Strict, Token, Tokens, Unexpected, digits, keyword, pick, strictly};
use super::reader::Reader;
use super::{Keyword, LineKind, Name, Sound, Word};
use crate::source::{chars, code, limits, nearest};

const FORMS: &str = "write a sound as `sfx0 123456`, `Crate create 123456` or `Crate move left 123456`";

impl Reader<'_> {
    pub(super) fn sound_line(&mut self) -> LineKind {
        self.with_line(Self::sound_token, |reader, tokens| {
            let Some(&first) = tokens.first() else { return };
            if !reader.starts_a_sound(first) {
                return;
            }
            match strictly(sound(), tokens, reader) {
                Err(Unexpected { found: Some(found), expected }) => reader.unexpected_in_sound(found, &expected),
                _ if reader.ends_in_stray() => {}
                Ok((subject, effects)) => reader.add_sounds(subject, effects),
                Err(_) => reader.unfinished_sound(tokens),
            }
        });
        LineKind::Sound
    }

    fn sound_token(&mut self) -> Option<Token> {
        if !self.script.language.is_extended() {
            return self.plain_token();
        }
        let start = self.at;
        if let Some((_, range)) = self.lex::<Effect>().filter(|_| !self.rest().starts_with(chars::is_word)) {
            return Some(self.spelt_token(Kind::Argument, range));
        }
        self.at = start;
        let token = self.word_token()?;
        let is_sfx = token.keyword.is_none() && is_numbered_sfx(self.folded.slice(token.span));
        let is_sfx = is_sfx && self.known.definition(token.symbol).is_none();
        Some(if is_sfx { Token { keyword: Some(Keyword::AnySfx), ..token } } else { token })
    }

    fn is_event(&self, token: Token) -> bool {
        let is_new = token.is(|word| matches!(word, Keyword::AnySfx | Keyword::PauseScreen));
        token.is(Keyword::is_sound_event)
            || is_new && self.script.language.is_extended() && self.known.definition(token.symbol).is_none()
    }

    /// One declaration for each result of a reference, and for each effect.
    fn add_sounds(&mut self, subject: Subject, effects: &[Token]) {
        let seeds = || effects.iter().map(|effect| effect.span);
        let (name, verb, directions) = match subject {
            Subject::Event(event) => {
                return self.script.sounds.extend(seeds().map(|seed| Sound::Event { event, seed: Some(seed) }));
            }
            Subject::Object(name, verb, directions) => (name, verb, directions),
        };
        let results = self.reference(name);
        let symbols = results.as_deref().unwrap_or(std::slice::from_ref(&name.symbol));
        if (self.script.sounds.len() + symbols.len() * effects.len()) * (1 + directions.len()) > limits::LEGEND_MEMBERS
        {
            return self.report.refuse(
                name.span,
                "sounds are declared for too many objects in all",
                limits::LEGEND_MEMBERS,
            );
        }
        for name in symbols.iter().map(|&symbol| Name { symbol, ..name }) {
            let sound = |seed| Sound::Object { name, verb, directions: directions.clone(), seed };
            self.script.sounds.extend(seeds().map(sound));
        }
    }

    fn starts_a_sound(&mut self, first: Token) -> bool {
        if first.kind == Kind::Sign {
            let warning = code::IGNORED_SOUND.at(first.span, "a sound starts with a word, so this line is ignored");
            self.say(warning.hint(FORMS));
            return false;
        }
        if self.is_event(first) {
            return true;
        }
        self.script.mentions.push(first.name());
        let is_defined = self.known.definition(first.symbol).is_some() || self.reference(first.name()).is_some();
        if !is_defined {
            self.say(self.undeclared(first.name(), Keyword::is_sound_event));
        }
        is_defined
    }

    fn unexpected_in_sound(&mut self, found: Token, expected: &str) {
        let message = format!("{expected} should come here, not `{}`", self.written(found.span));
        if found.is(Keyword::is_click) {
            return self.say(code::BAD_SOUND.at(found.span, message).hint("clicks need the line `mouse_clicks`"));
        }
        let words = Keyword::texts(|keyword| keyword.is_sound_verb() || keyword.is_direction());
        let meant = nearest(self.script.text(found.symbol), words).filter(|_| found.keyword.is_none());
        self.say(code::BAD_SOUND.at(found.span, message).suggest(meant, FORMS));
    }

    fn unfinished_sound(&mut self, tokens: &[Token]) {
        let span = tokens[0].span.to(tokens[tokens.len() - 1].span);
        let code = if tokens.len() == 1 { code::IGNORED_SOUND } else { code::BAD_SOUND };
        self.say(code.at(span, "this sound has no seed").hint(FORMS));
        if let Some(event) = tokens[0].word().filter(|_| self.is_event(tokens[0])) {
            self.script.sounds.push(Sound::Event { event, seed: None });
        }
    }
}

/// `sfx` with any digits.
pub(super) fn is_numbered_sfx(word: &str) -> bool {
    word.strip_prefix("sfx").and_then(digits).is_some()
}

/// What a line gives sounds to.
enum Subject {
    Event(Word),
    Object(Name, Word, Vec<Word>),
}

fn sound<'t, 's: 't>() -> impl Parser<'t, Tokens<'t>, (Subject, Tokens<'t>), Strict<'t, 's>> {
    use Keyword::{Action, CantMove, Create, Destroy, Move};
    let is_effect = |reader: &Reader, token: Token| {
        token.kind == Kind::Argument || digits(reader.script.text(token.symbol)).is_some()
    };
    let first = pick(move |reader, token| is_effect(reader, token).then_some(())).labelled("a seed");
    let more =
        pick(move |reader, token| (reader.script.language.is_extended() && is_effect(reader, token)).then_some(()));
    let event = pick(|reader, token| token.word().filter(|_| reader.is_event(token))).map(Subject::Event);
    let name = pick(|reader, token| (!reader.is_event(token)).then(|| token.name()));
    let directions = keyword(Keyword::is_direction).labelled("a direction").repeated().collect();
    let movement = keyword(|verb| matches!(verb, Move | CantMove)).then(directions);
    let click = pick(|reader, token| token.word().filter(|verb| verb.keyword.is_click() && reader.script.style.clicks));
    let other = keyword(|verb| matches!(verb, Create | Destroy | Action)).or(click).map(|verb| (verb, Vec::new()));
    let doing = movement.or(other).labelled("`move`, `cantmove`, `action`, `create` or `destroy`");
    let object = name.then(doing).map(|(name, (verb, directions))| Subject::Object(name, verb, directions));
    event.or(object).then(first.then(more.repeated()).to_slice())
}
