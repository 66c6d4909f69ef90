use super::grid::{Grid, logic};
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

/// Reads `layout`, in which `B` on a line of its own is a board, and gives `title|name|name…`.
fn names(layout: &str) -> String {
    let text: String =
        layout.lines().map(|line| if line == "B" { BOARD.into() } else { format!("{line}\n") }).collect();
    let collection = read_alone(&text).unwrap();
    assert_eq!(collection.faults, [""; 0]);
    let names = collection.puzzles.into_iter().map(|puzzle| puzzle.details.name);
    [collection.title].into_iter().chain(names).map(Option::unwrap_or_default).collect::<Vec<_>>().join("|")
}

fn rows(text: &str) -> String {
    let collection = read_alone(text).unwrap();
    assert_eq!((collection.len(), &collection.faults[..]), (1, &[][..]), "{text}");
    sok::board::write(&collection.puzzles[0].grid).join("/")
}

fn fault(text: &str) -> String {
    read_alone(text).map_or_else(|cause| cause, |collection| collection.faults.join("; "))
}

#[test]
fn titles_go_to_the_right_board() {
    for (layout, wanted) in [
        ("B\n\nB", "||"),
        ("; Set\n\n; 1\n\nB\n\n; 2\n\nB", "Set|1|2"),
        ("; Set\n; 1\nB\n; 2\nB\n; 3\nB", "Set|1|2|3"),
        ("; 1\n\nB\n\n; 2\n'Duh!'\n\nB\n", "|1|Duh!"),
        ("Set\n\nB\n\n; 1\n\nB\n\n; 2", "Set|1|2"),
        ("B\n; 1\n\nB\n; 2", "|1|2"),
        ("Title: Set\n\nB\nTitle: A\n\nB\nTitle: Z", "Set|A|Z"),
        ("Title: Set\nB\nTitle: A\nB\nTitle: Z", "Set|A|Z"),
        ("Title: Set\n\nB\n\nTitle: A\n\nB\n\nTitle: Z", "Set|A|Z"),
        ("Title: Set\n\nTitle: A\nAuthor: me\nB\n\nTitle: Z\nB", "Set|A|Z"),
        ("Title: A\nB\nTitle: Z\nB", "|A|Z"),
        ("Collection: Set\n\nFirst\n\nB\n\nAuthor: me\n\nDull\n\nB\n\nAuthor: me", "Set|First|Dull"),
        ("Level 1\n\nAuthor: me\n\nB\n\nLevel 2\n\nAuthor: you\n\nB", "|Level 1|Level 2"),
        ("; 1\n\nB\nTitle: A\n\n; 2\n\nB\nTitle: Z", "|A|Z"),
        ("# 1\nB\n-----\n# 2\nB\n-----", "|1|2"),
        ("##########\n# My set #\n##########\n\nOne\nB\n\nTwo\nB", "My set|One|Two"),
        (":: # is a wall\n\nTitle: Only\n\nB", "|Only"),
    ] {
        assert_eq!(names(layout), wanted, "{layout}");
    }
}

#[test]
fn every_way_of_writing_a_board_gives_the_same_one() {
    for text in [
        " ####\n##  #\n#@$.#\n#####",
        "-####\r\n##--#\r\n#@$.#\r\n#####\r\n",
        "_####\r##__#\r#@$.#\r#####",
        "     ####  \n    ##  #\n    #@$.# ; go\n    #####",
        "\t ####\n\t##  #\n        #@$.#\n\t#####",
        "-4#|2#2-#|#@$.#|5#",
        "  -4#|2(#)2-#|\n  #pb.#|5#|",
        " 4#\n2#2 #\n#@$.#\n5#",
    ] {
        assert_eq!(rows(text), " ####/##  #/#@$.#/#####", "{text}");
    }
}

#[test]
fn solutions_are_found_in_each_place() {
    for after in [
        "Solution: rR",
        "Solution\nr\nR",
        "\nSolution (2/1):\n\nrR",
        "rR",
        "; Best solution: rR\nSolution: l",
        "Solution: 2 moves\nrR",
    ] {
        let collection = read_alone(&format!("; 1\n{BOARD}{after}\n\n; 2\n{BOARD}")).unwrap();
        let solutions: Vec<_> = collection.puzzles.iter().map(|puzzle| puzzle.details.solution.as_deref()).collect();
        assert_eq!(solutions, [Some("rR"), None], "{after}");
    }
}

#[test]
fn a_bad_level_is_named_with_its_cause() {
    let json = |kind: &str, cells: &str| {
        format!(r#"{{"id":"a","puzzleType":"{kind}","width":3,"height":1,"cells":[{cells}]}}"#)
    };
    for (text, wanted) in [
        (format!("{BOARD}\nCellar\n#####\n# $.#\n#####"), "level 2 \"Cellar\" (line 6): it has no player"),
        ("#####\n#@..#\n# $ #\n#####".into(), "fewer boxes (1) than goals (2)"),
        ("######\n#@$.@#\n######".into(), "it has 2 players"),
        ("#####\n#@$X#\n#####".into(), "row 2 has `X`"),
        ("501#|#@$.#".into(), "more than 500 cells wide"),
        (json("sokoban", "5,2"), "level 1 \"a\": it has 2 cells, but 3 × 1 needs 3"),
        (json("sokoban", "5,2,7"), "row 1, column 3 is 7"),
        (json("sokoban", "5,2,true"), "row 1, column 3 is true"),
        (json("sliding", "1,1,0"), "more than one tile 1"),
        (json("logic", "0,2,0"), "no filled cell"),
        (json("chess", "0,0,0"), "`chess` is not a puzzle type"),
        (r#"{"width":1,"Width":2,"cells":[]}"#.into(), "are the same key"),
        (r#"{"levelIds":["../secret"]}"#.into(), "with no folder"),
        (r#"{"moves":"rr"}"#.into(), "not a level, a pack or a manifest"),
        ("{\"cells\":\n[1,]}".into(), "line 2"),
        (SLC[..SLC.len() - 20].into(), "XML"),
    ] {
        assert!(fault(&text).contains(wanted), "{text}: {}", fault(&text));
    }
    assert_eq!(fault("500#|#@$.#"), "");
}

#[test]
fn boards_past_the_limit_of_a_file_are_not_even_expanded() {
    let collection = read_alone(&format!("{}500#|#@$.#|501(#|)", "500#|#@$.#|498(#|)\n\n".repeat(41))).unwrap();
    assert_eq!((collection.len(), collection.faults.len()), (40, 2));
    assert!(collection.faults.iter().all(|fault| fault.contains("cells between them")), "{:?}", collection.faults);
}

#[test]
fn a_title_chooses_no_file_name() {
    let collection = read_alone(&format!("Title: Cargo\n\n{BOARD}Title: A\n\n{BOARD}Id: {}", "x".repeat(300))).unwrap();
    let names: Vec<_> = write_manifest(&collection, "manifest.json").1.into_iter().map(|(name, _)| name).collect();
    assert_eq!(
        (collection.title.as_deref(), &names[..]),
        (Some("Cargo"), &["level-1.json", "level-2.json"].map(String::from)[..])
    );
}

#[test]
fn a_sliding_puzzle_is_called_unsolvable_only_if_it_is() {
    for (width, height) in [(3, 2), (2, 3), (2, 2), (4, 1)] {
        let size: usize = width * height;
        let mut reached = vec![(1..size as u8).chain([0]).collect::<Vec<u8>>()];
        let mut next = 0;
        while let Some(cells) = reached.get(next).cloned() {
            let gap = cells.iter().position(|&cell| cell == 0).unwrap();
            for tile in (0..size)
                .filter(|tile| (tile % width).abs_diff(gap % width) + (tile / width).abs_diff(gap / width) == 1)
            {
                let mut slid = cells.clone();
                slid.swap(gap, tile);
                reached.extend((!reached.contains(&slid)).then_some(slid));
            }
            next += 1;
        }
        let mut random = fastrand::Rng::with_seed(1);
        let mut cells = reached[0].clone();
        for _ in 0..500 {
            random.shuffle(&mut cells);
            let warning = check::playable(Kind::Sliding, &Grid { width, height, cells: cells.clone() }).unwrap();
            assert_eq!(
                warning.is_some_and(|warning| warning.contains("cannot")),
                !reached.contains(&cells),
                "{cells:?}"
            );
        }
    }
}

#[test]
fn scripts_and_pages_are_not_level_files() {
    for game in catalog::GAMES {
        assert_eq!(Format::recognise("txt", game.script), None, "{}", game.name);
    }
    for text in ["", "title A", "[ > Player ] -> [ ]", "<html>\n#####\n#@$.#\n#####"] {
        assert_eq!(Format::recognise("txt", text), None, "{text}");
    }
}

#[test]
fn each_format_reads_back_what_it_wrote() {
    let content = |collection: &Collection| -> Vec<_> {
        collection.puzzles.iter().map(|puzzle| (puzzle.kind, puzzle.grid.clone(), puzzle.details.clone())).collect()
    };
    for (text, format) in [(SOK, Format::Sok), (SLC, Format::Slc), (LEVEL, Format::Sok), (LEVEL, Format::Json)] {
        let first = read_alone(text).unwrap();
        let second = read_alone(&write(&first, format, false).unwrap()).unwrap();
        assert_eq!(content(&first), content(&second));
        assert_eq!((first.title, first.author, first.comments), (second.title, second.author, second.comments));
    }
    let mut first = read_alone(SOK).unwrap();
    let script = to_script(&mut first, None, "").unwrap();
    assert_eq!(content(&first), content(&from_game(&compiled(&script).unwrap(), &script).unwrap()));
}

#[test]
fn each_built_in_nonogram_has_one_solution_and_needs_no_guess() {
    let script = catalog::named("nonogram").unwrap().script;
    let collection = from_game(&compiled(script).unwrap(), script).unwrap();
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
        let back = from_game(&compiled(&script).unwrap(), &script).unwrap();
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
