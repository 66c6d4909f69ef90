//! Mutates our own scripts, pages and moves, and takes each as far as it goes: decoded, compiled, drawn and played.

use std::path::Path;

use fastrand::Rng;

use crate::cli::report::Drawing;
use crate::compile::tests::{CLASSIC, EXTENDED, FORK, wrong_example};
use crate::compile::{compile, compile_with_listing};
use crate::engine::{Engine, Input, Options};
use crate::fuzzing::fuzz;
use crate::source::{Decoded, Source, explanation, page};
use crate::syntax::Keyword;

const ROUNDS: u64 = 300;
const MOVES: &str = "rrd lux.z@ [left 1,0] [right 2,1] R";
#[rustfmt::skip]
const ODDITIES: &[&str] = &[
    "(", ")", "{", "}", "=", "===", "\n", "\n\n", "\r", " ", "\t", "\\", "\"", "\\u", "\\ud83d",
    "İ", "Σ", "\u{212a}", "ẞ", "😀", "\u{301}", "\u{a0}", "\u{85}", "\u{feff}", "\u{2028}", "\0", "\x1b",
    "0", "9", "00000", "#fff", "-1", "2147483648", "99999999999999999999", "1e999", "//", "tags", "a:b", "goto",
    ";", ":", ":>", ":directions", ":perpendicular", "$", "--", "copy:", "rot:", "text:", "canvas:", "afx:", "sfx011",
    "\ncase_sensitive\n", "\u{fe0f}", "\u{200d}", "{\"!include\":\"pond\"}",
];

fn word<'a>(rng: &mut Rng, corpus: &'a str) -> &'a str {
    match rng.u8(..4) {
        0 => Keyword::ALL[rng.usize(..Keyword::ALL.len())].text(),
        1 => ODDITIES[rng.usize(..ODDITIES.len())],
        _ => rng.choice(corpus.split_whitespace().collect::<Vec<_>>()).unwrap_or_default(),
    }
}

fn mutate_line(rng: &mut Rng, line: &str, whole: &str) -> String {
    let mut words: Vec<&str> = line.split(' ').collect();
    let at = rng.usize(..words.len());
    match rng.u8(..7) {
        0 => drop(words.remove(at)),
        1 => words.insert(at, word(rng, whole)),
        2 => words.push(word(rng, whole)),
        3 => words.insert(at, words[rng.usize(..words.len())]),
        4 => {
            let cut = line.floor_char_boundary(rng.usize(..=line.len()));
            return [&line[..cut], word(rng, whole), &line[line.ceil_char_boundary(cut + rng.usize(..3))..]].concat();
        }
        5 => return line.replace(words[at], word(rng, whole)),
        _ => words[at] = word(rng, whole),
    }
    words.join(" ")
}

fn mutate(rng: &mut Rng, text: &str, donor: &str) -> String {
    let mut lines: Vec<String> = text.split('\n').map(str::to_owned).collect();
    let most = if rng.u8(..8) == 0 { 30 } else { 4 };
    for _ in 0..rng.usize(1..=most) {
        let (at, other) = (rng.usize(..lines.len()), rng.usize(..lines.len()));
        match rng.u8(..12) {
            0 => lines[at].clear(),
            1 => lines.swap(at, other),
            2 => lines.insert(at, lines[at].clone()),
            3 => lines.insert(at, rng.choice(donor.lines().collect::<Vec<_>>()).unwrap_or_default().to_owned()),
            4 => {
                let [name, first, second] = [(); 3].map(|()| word(rng, text));
                let definition = format!(
                    "{name} = {first}{}",
                    [String::new(), format!(" or {second}"), format!(" and {second}")][rng.usize(..3)]
                );
                let legend = lines.iter().position(|line| line == "SOUNDS").unwrap_or(at);
                lines.insert(legend.saturating_sub(rng.usize(..8)), definition);
            }
            _ => {
                // Longer lines have more grammar in them.
                let at = if lines[at].len() > lines[other].len() { at } else { other };
                lines[at] = mutate_line(rng, &lines[at], text);
            }
        }
    }
    lines.join("\n")
}

fn as_file(rng: &mut Rng, script: &str) -> Vec<u8> {
    let mut text = script.to_owned();
    if rng.u8(..6) == 0 {
        text = format!("<!DOCTYPE html>\n<script>\nvar sourceCode={};\n</script>", serde_json::json!(script));
        if rng.bool() {
            text = mutate(rng, &text, script);
        }
    }
    let mut bytes = match rng.u8(..20) {
        0 => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        1 => text.replace('\n', "\r\n").into_bytes(),
        _ => text.into_bytes(),
    };
    if rng.u8(..10) == 0 && !bytes.is_empty() {
        let at = rng.usize(..bytes.len());
        if rng.bool() { bytes[at] = rng.u8(..) } else { bytes.truncate(at) }
    }
    bytes
}

/// Returns whether the game was played.
fn exercise(bytes: Vec<u8>, moves: &str, with_listing: bool) -> bool {
    let inputs = Input::parse_all(moves).map_err(|bad| bad.to_string()).or_else(|_| Input::parse_all(MOVES)).unwrap();
    let Ok(Decoded { text, .. }) = Decoded::new(&bytes) else { return false };
    let Ok(script) = (if page::is_page(&text) { page::script(&text) } else { Ok(text) }) else { return false };
    let source = Source::new(script);
    let compilation = compile(&source);
    let drawing = Drawing::new(Path::new("fuzz"), &source, false);
    for diagnostic in &compilation.diagnostics {
        let labels = diagnostic.labels.iter().map(|&(span, _)| span);
        for span in labels.chain(diagnostic.span).chain(diagnostic.fix.as_ref().map(|fix| fix.span)) {
            assert!(source.text().get(span.range()).is_some(), "{diagnostic:?} points at no text");
        }
        assert!(!drawing.draw(diagnostic).contains('\x1b'));
    }
    let Some(game) = &compilation.game else {
        assert!(!compilation.diagnostics.is_empty(), "refused for no reason");
        return false;
    };
    if with_listing {
        let (_, listing) = compile_with_listing(&source);
        assert_eq!(listing.rules().filter(|rule| rule.id.is_some()).count(), game.rules.concrete.len());
        assert!(listing.to_string().starts_with("Rule Assembly"));
    }
    let mut engine = Engine::new(game, &game.levels[0], "1", Options::default());
    let _ = engine.start().and_then(|()| inputs.into_iter().try_for_each(|input| engine.play(input)));
    true
}

#[test]
fn fuzz_scripts_pages_and_moves() {
    let mistakes: Vec<String> = explanation::all().map(|explanation| wrong_example(&explanation)).collect();
    let mut any_played = false;
    fuzz(ROUNDS, |rng| {
        let [text, donor] =
            [(); 2].map(|()| [CLASSIC, EXTENDED, FORK, FORK, &mistakes[rng.usize(..mistakes.len())]][rng.usize(..5)]);
        let script = mutate(rng, text, donor);
        let (bytes, moves) = (as_file(rng, &script), mutate_line(rng, MOVES, MOVES));
        any_played |= exercise(bytes, &moves, rng.u8(..4) == 0);
    });
    assert!(any_played, "no mutant could be played");
}
