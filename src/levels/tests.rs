use super::grid::logic;
use super::nonogram::{Clues, Solutions};
use super::script::compiled;
use super::*;
use crate::catalog;
use crate::fuzzing::fuzz;

const BOARD: &str = "#####\n#@$.#\n#####\n";
const SOK: &str = include_str!("../../tests/samples/levels/yard.sok");
const SLC: &str = include_str!("../../tests/samples/levels/yard.slc");
const LEVEL: &str = include_str!("../../tests/samples/levels/level.json");
const PACK: &str = include_str!("../../tests/samples/levels/pack.json");
const MANIFEST: &str = include_str!("../../tests/samples/levels/set/manifest.json");

fn read_alone(text: &str) -> Result<Collection, String> {
    let format = Format::recognise("txt", text).ok_or("not recognised")?;
    read(format, text, &|name| {
        assert!(!name.contains(['/', '\\']) && !name.starts_with('.'), "asked for {name}");
        Ok(LEVEL.into())
    })
}

#[test]
fn each_built_in_nonogram_has_one_solution_and_needs_no_guess() {
    let script = catalog::named("nonogram").unwrap().script;
    let collection = from_game(&compiled(script).unwrap(), &crate::source::Source::new(script)).unwrap();
    assert_eq!(collection.len(), 12);
    for puzzle in collection.puzzles {
        assert_eq!(puzzle.grid.count(&[logic::CROSSED]), 0);
        assert_eq!(
            Clues::of(&puzzle.grid).solutions(&puzzle.grid),
            Solutions::One { needs_guessing: false },
            "{}",
            puzzle.label
        );
    }
}

/// Damages the samples. Whatever is still read must become a script that has those very levels, and be written.
fn damage(samples: &[&str], scraps: &[&str]) {
    let mut imported = 0;
    fuzz(400, |random| {
        let mut text = random.choice(samples).unwrap().to_string();
        for _ in 0..random.usize(1..4) {
            let start = text.floor_char_boundary(random.usize(..=text.len()));
            let end = text.floor_char_boundary(start + random.choice([0, 0, 0, 1, 1, 3, 40]).unwrap());
            text.replace_range(start..end, random.choice(scraps).unwrap());
        }
        let Some(mut collection) = read_alone(&text).ok().filter(|collection| collection.len() > 0) else { return };
        for format in [Format::Sok, Format::Slc, Format::Json] {
            if let Ok(written) = write(&collection, format, false) {
                assert_eq!(read_alone(&written).map(|again| again.len()), Ok(collection.len()), "{text}\n{written}");
            }
        }
        let script = to_script(&mut collection, None, "fuzz").unwrap_or_else(|cause| panic!("{cause}\n{text}"));
        let back = from_game(&compiled(&script).unwrap(), &crate::source::Source::new(&script)).unwrap();
        let grids =
            |collection: Collection| collection.puzzles.into_iter().map(|puzzle| puzzle.grid).collect::<Vec<_>>();
        assert_eq!(grids(back), grids(collection), "{text}");
        imported += 1;
    });
    assert!(imported > 0);
}

#[test]
fn fuzz_sokoban_text_and_xml() {
    #[rustfmt::skip]
    let scraps = [
        "", "\n", "\n\n", "\r", "\t", " ", "#", "@", "$", ".", "*", "|", "(", ")", "9", "999999", ";", ":", "é",
        "İ", "\u{2028}", "\0", "<", "&#41;", "</Level>", "Title:", "Comment:\n", "Solution\n", "\nLEVELS\n", BOARD,
    ];
    damage(&[SOK, SLC], &scraps);
}

#[test]
fn fuzz_json() {
    #[rustfmt::skip]
    let scraps = [
        "", "0", "1", "5", "-", ".5", "e9", ",", "[", "]", "{", "}", "\"", "(", ")", "\\n", "\\u0000",
        "\\nmessage ", "{moves}", "null", "../", "İ",
    ];
    damage(&[LEVEL, PACK, MANIFEST], &scraps);
}
