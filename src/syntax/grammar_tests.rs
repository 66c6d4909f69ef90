//! Keeps the published grammar in step with the lexers.

use std::collections::{BTreeMap, BTreeSet};

use super::*;

const GRAMMAR: &str = include_str!("../../grammar/puzzlescript.ebnf");

/// Each production's keywords, which are in double quotes, and the productions that it names.
fn productions() -> BTreeMap<String, (Vec<String>, Vec<String>)> {
    let outside = |text: &str, open: &str, close: &str| -> String {
        let mut pieces = text.split(open);
        let first = pieces.next();
        first.into_iter().chain(pieces.map(|piece| piece.split_once(close).expect(open).1)).collect()
    };
    let alternate = |text: &str, mark: char, skip: usize| {
        text.split(mark).skip(skip).step_by(2).map(str::to_owned).collect::<Vec<_>>()
    };
    let text = alternate(&alternate(&outside(GRAMMAR, "(*", "*)"), '?', 0).concat(), '\'', 0).concat();
    let productions = text.split(';').filter_map(|production| production.split_once('='));
    productions
        .map(|(name, body)| {
            let unquoted = alternate(body, '"', 0).join(" ");
            let names = unquoted.split(|c: char| !c.is_ascii_lowercase() && c != '_').filter(|name| !name.is_empty());
            (name.trim().to_owned(), (alternate(body, '"', 1), names.map(str::to_owned).collect()))
        })
        .collect()
}

/// The keywords of some productions.
fn keywords(names: &[&str]) -> BTreeSet<String> {
    let productions = productions();
    names.iter().flat_map(|&name| productions[name].0.clone()).collect()
}

fn class(class: impl Fn(Keyword) -> bool) -> BTreeSet<String> {
    Keyword::texts(class).map(str::to_owned).collect()
}

#[test]
fn every_production_that_is_named_is_defined() {
    let productions = productions();
    for name in productions.values().flat_map(|(_, names)| names) {
        assert!(productions.contains_key(name), "{name}");
    }
}

#[test]
fn the_grammar_and_the_lexers_have_the_same_keywords() {
    let productions = productions();
    let others: Vec<&str> = productions.keys().map(String::as_str).filter(|&name| name != "colour_name").collect();
    assert_eq!(
        keywords(&others),
        class(|keyword| !matches!(keyword, Keyword::Player | Keyword::Background | Keyword::AnySfx | Keyword::AnyAfx))
    );
    assert_eq!(keywords(&["colour_name"]), COLOUR_NAMES.map(str::to_owned).into());
    assert!(COLOUR_NAMES.into_iter().all(is_colour) && !is_colour("darkpink"));
}

#[test]
fn each_class_of_keywords_is_a_production() {
    assert_eq!(keywords(&["script"]), class(Keyword::is_heading));
    assert_eq!(keywords(&["setting", "flag", "extended_setting"]), class(Keyword::is_setting));
    assert_eq!(keywords(&["extended_setting"]), class(Keyword::opens_extensions));
    assert_eq!(keywords(&["flag"]), class(|keyword| keyword.is_flag() && !keyword.opens_extensions()));
    assert_eq!(keywords(&["sound_event", "sfx"]), class(Keyword::is_sound_event));
    assert_eq!(keywords(&["sound_verb"]), class(Keyword::is_sound_verb));
    assert_eq!(keywords(&["prefix", "direction"]), class(Keyword::is_prefix));
    assert_eq!(keywords(&["modifier", "direction"]), class(Keyword::is_modifier));
    assert_eq!(
        keywords(&["command", "last_command", "changed_setting", "sfx"]),
        class(|keyword| keyword.is_command() || keyword.is_extended_command())
    );
    assert_eq!(keywords(&["changed_setting"]), class(Keyword::is_setting_command));
    assert_eq!(keywords(&["extended_prefix"]), class(Keyword::is_extended_prefix));
    assert_eq!(keywords(&["tag_section"]), class(Keyword::is_tag_heading));
    assert_eq!(keywords(&["quantifier"]), class(Keyword::is_quantifier));
    assert_eq!(keywords(&["level_setting"]), class(|word| word.is_level_setting() || word == Keyword::Comma));
}
