//! SOUNDS: an event or an object's doing, then a seed.

use chumsky::prelude::*;

use super::parser::{Kind, Strict, Token, Tokens, Unexpected, digits, keyword, pick, strictly};
use super::reader::Reader;
use super::{Keyword, LineKind, Sound};
use crate::source::{code, nearest};

const FORMS: &str = "write a sound as `sfx0 123456`, `Crate create 123456` or `Crate move left 123456`";

impl Reader<'_> {
    pub(super) fn sound_line(&mut self) -> LineKind {
        self.with_plain_tokens(|reader, tokens| {
            let Some(&first) = tokens.first() else { return };
            if !reader.starts_a_sound(first) {
                return;
            }
            match strictly(sound(), tokens, reader) {
                Err(Unexpected { found: Some(found), expected }) => reader.unexpected_in_sound(found, &expected),
                _ if reader.ends_in_stray() => {}
                Ok(sound) => reader.script.sounds.push(sound),
                Err(_) => reader.unfinished_sound(tokens),
            }
        });
        LineKind::Sound
    }

    fn starts_a_sound(&mut self, first: Token) -> bool {
        if first.kind == Kind::Sign {
            let warning = code::IGNORED_SOUND.at(first.span, "a sound starts with a word, so this line is ignored");
            self.say(warning.hint(FORMS));
            return false;
        }
        if first.symbol.is(Keyword::is_sound_event) {
            return true;
        }
        self.script.mentions.push(first.name());
        let is_defined = self.known.definition(first.symbol).is_some();
        if !is_defined {
            self.say(self.undeclared(first.name(), Keyword::is_sound_event));
        }
        is_defined
    }

    fn unexpected_in_sound(&mut self, found: Token, expected: &str) {
        let message = format!("{expected} should come here, not `{}`", self.written(found.span));
        let words = Keyword::texts(|keyword| keyword.is_sound_verb() || keyword.is_direction());
        let meant = nearest(self.script.text(found.symbol), words).filter(|_| found.symbol.keyword().is_none());
        self.say(code::BAD_SOUND.at(found.span, message).suggest(meant, FORMS));
    }

    fn unfinished_sound(&mut self, tokens: &[Token]) {
        let span = tokens[0].span.to(tokens[tokens.len() - 1].span);
        let code = if tokens.len() == 1 { code::IGNORED_SOUND } else { code::BAD_SOUND };
        self.say(code.at(span, "this sound has no seed").hint(FORMS));
        if let Some(event) = tokens[0].word().filter(|word| word.keyword.is_sound_event()) {
            self.script.sounds.push(Sound::Event { event, seed: None });
        }
    }
}

fn sound<'t, 's: 't>() -> impl Parser<'t, Tokens<'t>, Sound, Strict<'t, 's>> {
    use Keyword::{Action, CantMove, Create, Destroy, Move};
    let seed = pick(|reader, token| digits(reader.script.text(token.symbol)).map(|_| token.span)).labelled("a seed");
    let event =
        keyword(Keyword::is_sound_event).then(seed).map(|(event, seed)| Sound::Event { event, seed: Some(seed) });
    let name = pick(|_, token| (!token.symbol.is(Keyword::is_sound_event)).then(|| token.name()));
    let directions = keyword(Keyword::is_direction).labelled("a direction").repeated().collect();
    let movement = keyword(|verb| matches!(verb, Move | CantMove)).then(directions);
    let other = keyword(|verb| matches!(verb, Create | Destroy | Action)).map(|verb| (verb, Vec::new()));
    let doing = movement.or(other).labelled("`move`, `cantmove`, `action`, `create` or `destroy`");
    event.or(group((name, doing, seed)).map(|(name, (verb, directions), seed)| Sound::Object {
        name,
        verb,
        directions,
        seed,
    }))
}
