//! Keeps the TextMate grammars in step with the words that the readers know.

use std::collections::BTreeSet;

use serde_json::Value;

use super::testing;
use crate::source::chars;
use crate::syntax::{COLOUR_NAMES, Keyword};

/// The words that a pattern matches regardless of case, from its first list of them.
fn words(pattern: &Value) -> BTreeSet<String> {
    let regex = pattern["match"].as_str().or(pattern["begin"].as_str()).unwrap_or_default();
    let is_list = |group: &&str| group.starts_with(|c: char| c.is_ascii_lowercase() || c == '>');
    let list = regex.strip_prefix("(?i)").and_then(|regex| regex.split('(').find(is_list)?.split(')').next());
    list.into_iter().flat_map(|list| list.split('|')).map(|word| word.replace('\\', "")).collect()
}

fn set<'a>(words: impl IntoIterator<Item = &'a str>) -> BTreeSet<String> {
    words.into_iter().map(String::from).collect()
}

#[test]
fn the_script_grammar_knows_exactly_the_lexers_words() {
    let grammar: Value = serde_json::from_str(include_str!("../../grammar/puzzlescript.tmLanguage.json")).unwrap();
    let patterns = grammar["repository"].as_object().unwrap();
    let of = |names: &[&str]| names.iter().flat_map(|&name| words(&patterns[name])).collect::<BTreeSet<_>>();
    let class = |class: fn(Keyword) -> bool| set(Keyword::texts(class));

    assert_eq!(of(&["prelude-text", "prelude-line", "prelude-setting"]), class(Keyword::is_setting));
    assert_eq!(of(&["modifier"]), class(|word| word.is_modifier() || word.is_click() || word == Keyword::Ellipsis));
    assert_eq!(of(&["direction", "rule-prefix"]), class(|word| word.is_prefix() || word.is_extended_prefix()));
    assert_eq!(of(&["rule-text"]), class(Keyword::takes_text));
    assert_eq!(
        of(&["command", "rule-text", "rule-setting", "call"]),
        class(|word| word.is_command() || word.is_extended_command() || word == Keyword::Subroutine)
    );
    assert_eq!(of(&["sound-event"]), class(|word| word.is_sound_event() || word == Keyword::PauseScreen));
    assert_eq!(of(&["sound-verb"]), class(|word| word.is_sound_verb() || word.is_click()));
    assert_eq!(of(&["transform", "sprite-text"]), class(Keyword::is_transform));
    assert_eq!(of(&["level-setting"]), class(Keyword::is_level_setting));
    assert_eq!(of(&["colour-name"]), set(COLOUR_NAMES));

    let mut all =
        class(|word| !matches!(word, Keyword::Player | Keyword::Background | Keyword::AnySfx | Keyword::AnyAfx));
    all.extend(set(COLOUR_NAMES));
    let is_word = |word: &String| word.starts_with(chars::is_word);
    let coloured: BTreeSet<_> = patterns.values().flat_map(words).filter(is_word).collect();
    assert_eq!(coloured, all.into_iter().filter(is_word).collect());
}

#[test]
fn the_tests_grammar_knows_exactly_the_readers_steps() {
    let grammar: Value = serde_json::from_str(include_str!("../../grammar/pzl-tests.tmLanguage.json")).unwrap();
    let coloured: BTreeSet<_> = grammar["patterns"].as_array().unwrap().iter().flat_map(words).collect();
    assert_eq!(coloured, set(testing::keywords()));
}
