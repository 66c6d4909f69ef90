//! The layout of one line's code, without its comments.

use crate::source::chars::{self, is_space};
use crate::syntax::{Keyword, LineKind, Script};

pub(super) struct LineFormatter<'a> {
    script: &'a Script,
    /// By symbol: whether the script defines that name, which then keeps its letter case.
    defined: Vec<bool>,
}

impl<'a> LineFormatter<'a> {
    pub(super) fn new(script: &'a Script) -> Self {
        let mut defined = vec![false; script.symbols.count()];
        for name in script.definitions().chain(script.tags.all().iter().map(|tag| tag.name)) {
            defined[name.symbol.index()] = true;
        }
        Self { script, defined }
    }

    /// `code` is trimmed, and from `verbatim` on it is the author's own words.
    pub(super) fn lay_out(&self, kind: LineKind, code: &str, verbatim: usize) -> String {
        match kind {
            LineKind::Heading => code.to_ascii_uppercase(),
            LineKind::Setting | LineKind::Message | LineKind::LevelSetting | LineKind::Subroutine => keyed(code),
            // After a `;`, the line may go on to a text or to a canvas's instructions.
            LineKind::ObjectName | LineKind::Colours if self.script.language.is_extended() && has_free_text(code) => {
                code.into()
            }
            LineKind::ObjectName | LineKind::Colours | LineKind::Transforms => {
                words(code).collect::<Vec<_>>().join(" ")
            }
            LineKind::Tag | LineKind::Mapping => {
                let halves = ["=>", "->", "="].into_iter().find_map(|sign| Some((sign, code.split_once(sign)?)));
                let Some((sign, (left, right))) = halves else { return code.into() };
                words(left).chain([sign]).chain(words(right)).collect::<Vec<_>>().join(" ")
            }
            LineKind::Legend => match code.split_once('=') {
                Some((name, meaning)) => format!("{} = {}", chars::trim(name), self.spaced(words(meaning))),
                None => code.into(),
            },
            LineKind::Layer if code.contains(chars::is_word) => {
                let names = |text| str::split(text, |c| c == ',' || is_space(c)).filter(|name| !name.is_empty());
                let listed = |text, separator| names(text).collect::<Vec<_>>().join(separator);
                match code.split_once("->") {
                    Some((tags, items)) => format!("{} -> {}", listed(tags, " "), listed(items, ", ")),
                    None => listed(code, ", "),
                }
            }
            LineKind::Win if code.starts_with('{') => self.word(code),
            LineKind::Sound | LineKind::Win | LineKind::LoopMarker => self.spaced(words(code)),
            LineKind::Rule => {
                let (rule, text) = code.split_at(verbatim);
                let rule = self.spaced(self.rule_tokens(rule).into_iter());
                if text.is_empty() { rule } else { format!("{rule} {text}") }
            }
            _ => code.into(),
        }
    }

    fn spaced<'w>(&self, words: impl Iterator<Item = &'w str>) -> String {
        words.map(|word| self.word(word)).collect::<Vec<_>>().join(" ")
    }

    fn word(&self, word: &str) -> String {
        if let Some(formula) = word.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')) {
            return format!("{{{}}}", words(formula).collect::<Vec<_>>().join(" "));
        }
        let lower = word.to_ascii_lowercase();
        let is_keyword = self.script.symbols.find(&lower).is_some_and(|symbol| {
            !self.defined[symbol.index()] && symbol.is(|word| !matches!(word, Keyword::Player | Keyword::Background))
        });
        let is_name = self.script.style.case_sensitive
            && self.script.symbols.find(word).is_some_and(|name| self.defined[name.index()]);
        if is_keyword && !is_name { lower } else { word.into() }
    }

    fn rule_tokens<'t>(&self, rule: &'t str) -> Vec<&'t str> {
        let (mut tokens, mut rest, mut in_row) = (Vec::new(), chars::trim(rule), false);
        while let Some(first) = rest.chars().next() {
            let has_formulas = self.script.language.is_extended() && !in_row;
            let ends_word = |&(at, c): &(usize, char)| {
                is_space(c) || "[]|".contains(c) || rest[at..].starts_with("->") || has_formulas && c == '{'
            };
            let length = match first {
                '[' | ']' | '|' => 1,
                '+' if tokens.is_empty() => 1,
                '-' if rest.starts_with("->") => 2,
                '{' if has_formulas => rest.find('}').map_or(rest.len(), |at| at + 1),
                _ => rest.char_indices().find(ends_word).map_or(rest.len(), |(at, _)| at),
            };
            in_row = first == '[' || in_row && first != ']';
            tokens.push(&rest[..length]);
            rest = chars::trim(&rest[length..]);
        }
        tokens
    }
}

fn has_free_text(code: &str) -> bool {
    code.contains('{') || code.to_ascii_lowercase().contains("text:")
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_space).filter(|word| !word.is_empty())
}

/// A keyword in lower case, then its value as it stands.
fn keyed(code: &str) -> String {
    let (key, value) = code.split_at(code.find(|c: char| !c.is_ascii_alphabetic() && c != '_').unwrap_or(code.len()));
    let gap = if value.starts_with(is_space) { " " } else { "" };
    format!("{}{gap}{}", key.to_ascii_lowercase(), chars::trim(value))
}
