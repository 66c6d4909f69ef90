//! Importing and exporting levels, and what the built-in games promise beyond their own tests.
#![cfg(feature = "cli")]

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const BOARD: &str = "#####\n#@$.#\n#####\n";

/// A classic Sokoban with other glyphs and names than the built-in one, and no glyph for a player on a goal.
const CLASSIC: &str = "title Old\nauthor Someone\n\nOBJECTS\nBackground\nblack\n\nGoal\nred\n\nWall\ngrey\n\n\
    Player\nblue\n\nBox\nbrown\n\n=======\nLEGEND\n=======\n. = Background\n# = Wall\nP = Player\n* = Box\n\
    @ = Box and Goal\nO = Goal\n=======\nSOUNDS\n=======\nCOLLISIONLAYERS\nBackground\nGoal\nPlayer, Wall, Box\n\
    RULES\n[ > Player | Box ] -> [ > Player | > Box ]\nWINCONDITIONS\nall Goal on Box\nLEVELS\nP*.O\n";

/// A scratch folder that starts with a copy of the samples.
struct Folder(TempDir);

struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        fs::create_dir(folder.0.path().join("set")).unwrap();
        for sub in ["", "set"] {
            for entry in fs::read_dir(Path::new(ROOT).join("tests/samples/levels").join(sub)).unwrap().flatten() {
                if entry.path().is_file() {
                    fs::copy(entry.path(), folder.0.path().join(sub).join(entry.file_name())).unwrap();
                }
            }
        }
        folder
    }

    fn write(&self, name: &str, text: impl ToString) {
        fs::write(self.0.path().join(name), text.to_string()).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// `GAMES` in the line stands for the folder of the built-in games.
    fn run(&self, line: &str) -> Ran {
        let args = line.split(' ').map(|arg| arg.replace("GAMES", &format!("{ROOT}/games")));
        let output = Command::new(env!("CARGO_BIN_EXE_pzl")).args(args).current_dir(self.0.path()).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }

    fn ok(&self, line: &str) -> Ran {
        let ran = self.run(line);
        assert_eq!(ran.status, 0, "{line}: {}", ran.err);
        ran
    }

    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.ok(line).out).unwrap()
    }

    fn wins(&self, game: &str, level: usize, moves: &str) -> bool {
        self.json(&format!("run {game} --level {level} --moves {moves} --json"))["won"] == true
    }

    fn is_clean(&self, game: &str, levels: usize) {
        let report = self.json(&format!("check {game} --json"));
        assert_eq!((&report["levels"], &report["diagnostics"]), (&json!(levels), &json!([])), "{game}");
    }
}

#[test]
fn each_sample_imports_without_a_warning_and_plays_directly() {
    let folder = Folder::new();
    for (file, levels, last_solution) in [
        ("yard.sok", 3, None),
        ("yard.slc", 2, Some("rRdrU")),
        ("level.json", 1, Some("rdru")),
        ("set/manifest.json", 3, Some("rr")),
    ] {
        assert!(!folder.ok(&format!("import {file} -o game.pzl")).err.contains("warning"), "{file}");
        folder.is_clean("game.pzl", levels);
        for moves in last_solution.iter() {
            assert!(folder.wins("game.pzl", levels, moves) && folder.wins(file, levels, moves), "{file}");
        }
    }
    assert!(folder.read("game.pzl").contains("section Further On\nunlock 4\n"));
}

#[test]
fn each_puzzle_type_has_rules_and_comes_back_the_same() {
    let folder = Folder::new();
    let pack: Value = serde_json::from_str(&folder.read("pack.json")).unwrap();
    for level in pack["levels"].as_array().unwrap() {
        let kind = level["puzzleType"].as_str().unwrap();
        assert!(!folder.ok(&format!("import pack.json --type {kind} -o game.pzl")).err.contains("warning"), "{kind}");
        folder.is_clean("game.pzl", 1);
        let back = folder.json("export game.pzl --level 1 --format json -o -");
        for key in ["id", "puzzleType", "width", "height", "cells"] {
            assert_eq!(back[key], level[key], "{kind}");
        }
    }
    assert!(folder.ok("import pack.json").err.contains("its logic levels (1) are left out"));
}

#[test]
fn other_rules_stay_classic_and_get_the_glyphs_that_they_lack() {
    let folder = Folder::new();
    folder.write("old.pzl", CLASSIC);
    assert!(!folder.ok("import yard.sok --rules old.pzl -o game.pzl").err.contains("warning"));
    folder.is_clean("game.pzl", 3);
    let script = folder.read("game.pzl");
    assert!(script.starts_with("title The Yard [a sampler]\nauthor the pzl project\n") && !script.contains("Someone"));
    assert!(script.contains("+ = background and goal and player\n") && !script.contains("\nlevel "));
    assert!(folder.wins("game.pzl", 2, "llrrrr"));
    assert!(
        folder
            .ok("export game.pzl --format sok -o -")
            .out
            .contains("#+  ##\n# $* #\n#    #\n######\nTitle: Run Length\n")
    );

    let ran = folder.run("import yard.sok --rules GAMES/sliding.pzl");
    assert!(ran.status == 1 && ran.err.contains("no object called wall"), "{}", ran.err);
}

#[test]
fn a_fork_script_lends_its_rules_and_gives_its_levels() {
    const RULES: &str = "title Old (one)\n// A fork.\ncase_sensitive\n\nOBJECTS\nBackground .; black\n\nGoal o; red\n\n\
        Wall 🧱; grey\n\nPlayer O; blue\n\nBox 📦; brown\n\nLEVELS\nsection Old\n// Author: Ann\n🧱🧱🧱🧱🧱\n🧱O📦o🧱\n🧱🧱🧱🧱🧱\n\n\
        COLLISIONLAYERS\nBackground\nGoal\nPlayer, Wall, Box\nRULES\n[ > O | 📦 ] -> [ > O | > 📦 ] // push\n\
        WINCONDITIONS\nall o on 📦";
    let folder = Folder::new();
    folder.write("old.pzl", RULES);
    let exported = folder.ok("export old.pzl --format sok -o -").out;
    assert!(exported.contains(BOARD) && exported.contains("Ann"), "{exported}");
    for line in ["import yard.sok", "import pack.json --type sokoban"] {
        folder.ok(&format!("{line} --rules old.pzl -o game.pzl"));
        let checked = folder.json("check game.pzl --json");
        assert_eq!((&checked["language"], &checked["diagnostics"]), (&json!("fork"), &json!([])));
        assert_eq!(folder.read("game.pzl").contains("\nlevel Run Length\n"), line.ends_with(".sok"));
        fs::remove_file(folder.0.path().join("game.pzl")).unwrap();
    }
    // Only its own section made this one a fork script.
    folder.write("old.pzl", CLASSIC.replace("LEVELS\n", "LEVELS\nsection Old\n"));
    folder.write("plain.xsb", BOARD);
    folder.ok("import plain.xsb --rules old.pzl -o game.pzl");
    assert_eq!(folder.json("check game.pzl --json")["language"], "fork");
    assert!(folder.wins("game.pzl", 1, "r"));
}

#[test]
fn text_from_a_level_file_stays_text() {
    let folder = Folder::new();
    let text = ") (a\nmessage {moves}\r\n\n@$.";
    let level = json!({"id": text, "name": text, "author": text, "tags": [text], "width": 3, "height": 1, "cells": [5, 2, 3],
        "metadata": {"hint": text, "comment": text}});
    folder.write(
        "odd.json",
        json!({"name": "((", "description": text, "packs": [{"name": text, "description": text, "levels": [level]}]}),
    );
    folder.write("old.pzl", CLASSIC);
    // In an extended script, `check` points out that the braces in the pack's message are shown as they are.
    for (rules, warnings) in [("", &["ignored-value"][..]), (" --rules old.pzl", &[])] {
        folder.ok(&format!("import odd.json -o game.pzl{rules}"));
        let check = folder.json("check game.pzl --json");
        let codes: Vec<_> =
            check["diagnostics"].as_array().unwrap().iter().map(|found| found["code"].as_str().unwrap()).collect();
        assert_eq!((&check["levels"], &codes[..]), (&json!(1), warnings));
        assert!(folder.wins("game.pzl", 1, "r"));
        let back = folder.json("export game.pzl --level 1 --format json -o -");
        assert!(back["metadata"]["hint"].as_str().unwrap().ends_with("a message {moves} @$."));
    }
}

#[test]
fn bad_levels_fail_the_import_and_bad_solutions_do_not() {
    let folder = Folder::new();
    folder.write("bad.sok", "#####\n#@$.#\n#####\nSolution: l\n\nEmpty\n#####\n# $.#\n#####\n");
    let ran = folder.run("import bad.sok -o game.pzl");
    assert!(
        ran.status == 1 && ran.err.contains("bad.sok: level 2 \"Empty\" (line 7): it has no player"),
        "{}",
        ran.err
    );
    assert!(!folder.0.path().join("game.pzl").exists());
    assert!(
        folder
            .ok("import bad.sok -o game.pzl --skip-bad")
            .err
            .contains("warning: bad.sok: level 1 (line 1): its solution does not win")
    );
    let report = folder.json("check game.pzl --json");
    assert_eq!((&report["levels"], report["diagnostics"].as_array().unwrap().len()), (&json!(1), 1));
    assert_eq!(report["diagnostics"][0]["code"], "wrong-solution");
    assert_eq!(folder.run("import bad.sok -o bad.sok --skip-bad").status, 2);
}

#[test]
fn a_manifest_reads_nothing_outside_its_folder() {
    let folder = Folder::new();
    let outside = folder.0.path().join("level").display().to_string();
    for id in ["../level", "..\\level", &outside] {
        folder.write("set/manifest.json", json!({"version": 1, "packs": [{"levelIds": [id]}]}));
        let ran = folder.run("import set/manifest.json");
        assert!(ran.status == 1 && ran.err.contains("with no folder"), "{}", ran.err);
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../level.json", folder.0.path().join("set/link.json")).unwrap();
        folder.write("set/manifest.json", json!({"version": 1, "packs": [{"levelIds": ["link"]}]}));
        assert!(folder.run("import set/manifest.json").err.contains("leads out of the manifest's folder"));
    }
}

#[test]
fn a_manifest_keeps_sections_and_replaces_only_its_own_files() {
    let folder = Folder::new();
    for _ in 0..2 {
        folder.ok("export GAMES/sokoban.pzl --format manifest -o out/manifest.json");
    }
    let manifest: Value = serde_json::from_str(&folder.read("out/manifest.json")).unwrap();
    assert_eq!(
        (&manifest["packs"][1]["name"], &manifest["packs"][1]["unlockRequirement"]),
        (&json!("Stockroom"), &json!(8))
    );
    let levels = |script: String| {
        script.lines().filter(|line| line.starts_with(['#', '_']) || line.starts_with("set ")).collect::<String>()
    };
    assert_eq!(
        levels(folder.ok("import out/manifest.json").out),
        levels(folder.read(&format!("{ROOT}/games/sokoban.pzl")))
    );

    // A level of the set is the input, so none of the set may change.
    let before = folder.read("out/manifest.json");
    assert_eq!(folder.run("export out/level-1.json --format manifest -o out/manifest.json").status, 2);
    assert_eq!(folder.read("out/manifest.json"), before);

    folder.write("corner.json", "mine");
    assert!(
        folder.run("export level.json --format manifest -o manifest.json").err.contains("corner.json is in the way")
    );
    assert_eq!(folder.read("corner.json"), "mine");
}

#[test]
fn export_says_what_it_cannot_write() {
    let folder = Folder::new();
    for (line, status, wanted) in [
        ("export yard.sok -o out.doc", 2, "give --format"),
        ("export yard.sok -o out.sok --level 4", 2, "there is no level 4"),
        ("export GAMES/nonogram.pzl -o out.sok", 1, "only JSON can hold"),
        ("export GAMES/lantern-lake.pzl -o out.json", 1, "it is not a Sokoban"),
    ] {
        let ran = folder.run(line);
        assert!(ran.status == status && ran.err.contains(wanted), "{line}: {}", ran.err);
    }
}

/// The tile in each cell of a level of the sliding game as it starts, with 0 for the gap.
fn shuffled(folder: &Folder, level: usize, seed: usize) -> Vec<usize> {
    let board = folder.json(&format!("run GAMES/sliding.pzl --level {level} --seed {seed} --json"));
    let digit = |name: &str| {
        let places = [("only", 1), ("unit", 1), ("ten", 10)];
        places.iter().find_map(|(prefix, worth)| Some(name.strip_prefix(prefix)?.parse::<usize>().ok()? * worth))
    };
    board["cells"]
        .as_array()
        .unwrap()
        .iter()
        .map(|cell| cell.as_str().unwrap().split(' ').filter_map(digit).sum())
        .collect()
}

#[test]
fn every_shuffle_is_solvable_and_not_solved() {
    let folder = Folder::new();
    for (level, side) in [(5, 3), (8, 4), (9, 4), (10, 4)] {
        let boards: std::collections::BTreeSet<_> = (21..=40).map(|seed| shuffled(&folder, level, seed)).collect();
        assert_eq!(boards.len(), 20);
        for cells in boards {
            let gap = cells.iter().position(|&tile| tile == 0).unwrap();
            let mut tiles: Vec<usize> = cells.iter().copied().filter(|&tile| tile != 0).collect();
            let inversions: usize =
                (0..tiles.len()).map(|at| tiles[..at].iter().filter(|&&tile| tile > tiles[at]).count()).sum();
            assert_eq!((inversions + (side - 1 - gap / side) * (side - 1)) % 2, 0, "{cells:?} cannot be solved");
            assert!(inversions > 0, "{cells:?}");
            tiles.sort();
            assert!(tiles.into_iter().eq(1..side * side), "{cells:?}");
        }
    }
}

/// A collection as JSON, from text in which `B` on a line of its own is a board.
fn exported(layout: &str) -> Ran {
    let folder = Folder::new();
    folder.write(
        "set.sok",
        String::from_iter(layout.lines().map(|line| if line == "B" { BOARD.into() } else { format!("{line}\n") })),
    );
    folder.run("export set.sok --format json -o -")
}

/// The same as `title|name|name…`.
fn names(layout: &str) -> String {
    let pack: Value = serde_json::from_str(&exported(layout).out).expect(layout);
    let named = [&pack].into_iter().chain(pack["levels"].as_array().unwrap());
    named.map(|it| it["name"].as_str().unwrap_or_default()).collect::<Vec<_>>().join("|")
}

#[test]
fn a_board_is_read_whole_or_refused_with_the_cause() {
    for (board, height) in [
        ("7#\n#@-$-.#\n*5-*\n#5-#\n7#", 5),
        ("7#\n#5-#\n*5-*\n#@-$-.#\n7#", 5),
        ("5#\n#@$.#\nB3-B\n5#", 4),
        ("#####\n#@$.#\nB   B\nBBBBB", 4),
        ("5*\n*@$.*\n5*", 3),
        ("  #\n # #\n#@$.#\n # #\n  #", 5),
    ] {
        let ran = exported(board);
        let pack: Value = serde_json::from_str(&ran.out).expect(&ran.err);
        assert_eq!(
            (pack["levels"].as_array().unwrap().len(), &pack["levels"][0]["height"]),
            (1, &json!(height)),
            "{board}"
        );
    }
    for (board, cause) in [
        ("#####\n#@$.#\n\n#   #\n#####", "line 3 breaks"),
        ("#####\n#   #\n; here\n#@$.#\n#####", "line 3 breaks"),
        ("#####\n#@$.#\nx   #\n#####", "row 3 has `x`"),
        ("#####\n#@$.#\n#####x", "row 3 has `x`"),
        ("  # # #\n #     #\n# @ $ . #\n #     #\n  # # #", "Hexoban"),
        ("######\n#@$. #\n#\t #\n######", "tabs"),
        ("Game: Trioban\n\nB", "Trioban"),
        ("   ABCDE\n  +-----\n 1|#####\n 2|#@$.#\n 3|#####", "ruler"),
        ("1 #####\n2 #@$.#\n3 #####", "ruler"),
    ] {
        let ran = exported(board);
        assert!(ran.status == 1 && ran.err.contains(cause), "{board}: {}", ran.err);
    }
}

#[test]
fn each_heading_goes_with_its_own_board() {
    let prose = "I drew this on a train one wet afternoon and never got round to naming\nit, nor to the rest.";
    for (layout, wanted) in [
        ("; Set\n\n; Porch\nB\n\n; Level 7\nB\n\n; Attic\nB", "Set|Porch|Level 7|Attic"),
        ("; Set\n\n; Porch\n\nB\n\n; Level 7\n\nB\n\n; Attic\n\nB", "Set|Porch|Level 7|Attic"),
        ("; Porch\nB\n\n; 7\nB", "|Porch|7"),
        ("; 1\n\nB\n\n; Attic\n\nB", "|1|Attic"),
        ("; 1\n\nB\n\n; 2\n\nB\n; 3\n\nB", "|1|2|3"),
        ("; 1\n\nB\n; 2\n\nB\n; 3\n\nB", "|1|2|3"),
        ("; Porch\n\nB\n\n; Shed\n\nB\n; Attic\n\nB", "|Porch|Shed|Attic"),
        ("B\n\n; 1\n\nB\n\n; 2\nB\n\n; 3", "|1|2|3"),
        (&format!("Date Created: 2001-02-03\n\n{prose}\n\nB"), "|"),
        (&format!("{prose}\nB"), "|"),
        ("B\nSolution\n1-1r1\n\nB\nSolution\nl*R\n\nB\nSolution\n[]L", "|||"),
    ] {
        assert_eq!(names(layout), wanted, "{layout}");
    }
}

#[test]
fn solutions_are_read_as_the_format_says_and_other_notations_get_one_warning() {
    let folder = Folder::new();
    let warnings = |solutions: &[&str]| {
        let levels = solutions.iter().map(|moves| format!("#######\n#@ $ .#\n#######\nSolution: {moves}\n\n"));
        folder.write("set.sok", String::from_iter(levels));
        folder.ok("import set.sok").err.lines().count()
    };
    assert_eq!(warnings(&["rR*R", "[rrr]LL", "[3r]LLl"]), 0);
    assert_eq!(warnings(&["r*R", "[]L"]), 2);
    assert_eq!(warnings(&["1-1r1", "1-1r2", "a3-b4"]), 1);
}

#[test]
fn a_bad_level_leaves_the_rest_their_numbers() {
    let folder = Folder::new();
    folder.write("bad.sok", "#####\n#@$.#\n#####\n\n#######\n#@$.$@#\n#######\n\n######\n#@ $.#\n######\n");
    assert!(folder.wins("bad.sok", 3, "rr") && !folder.wins("bad.sok", 3, "r"));
    let ran = folder.ok("solve bad.sok --json");
    assert!(ran.err.starts_with("warning: bad.sok: left out level 2 (line 5): it has 2 players"), "{}", ran.err);
    let solved: Vec<Value> =
        ran.out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["level"].take()).collect();
    assert_eq!(solved, [1, 3]);
    assert!(folder.run("run bad.sok --level 2").err.contains("level 2 cannot be played"));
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
        let folder = Folder::new();
        folder.write("one.txt", text);
        assert_eq!(
            folder.ok("export one.txt --format sok -o -").out,
            " ####\n##  #\n#@$.#\n#####\nTitle: Level 1\n",
            "{text}"
        );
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
        let pack: Value = serde_json::from_str(&exported(&format!("; 1\nB\n{after}\n\n; 2\nB")).out).unwrap();
        let solutions: Vec<_> =
            pack["levels"].as_array().unwrap().iter().map(|level| level["metadata"]["solution"].as_str()).collect();
        assert_eq!(solutions, [Some("rR"), None], "{after}");
    }
}

#[test]
fn a_bad_level_is_named_with_its_cause() {
    let folder = Folder::new();
    let slc = folder.read("yard.slc");
    let read = |text: &str| {
        folder.write("set.txt", text);
        folder.run("export set.txt --format json -o -")
    };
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
        (slc[..slc.len() - 20].into(), "XML"),
    ] {
        let ran = read(&text);
        assert!(ran.status == 1 && ran.err.contains(wanted), "{text}: {}", ran.err);
    }
    assert_eq!(read("500#|#@$.#").status, 0);
}

#[test]
fn a_sliding_puzzle_is_called_unsolvable_only_if_it_is() {
    let folder = Folder::new();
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
        // A file has only fifty of its warnings listed.
        for _ in 0..10 {
            let boards = [(); 50].map(|()| {
                random.shuffle(&mut cells);
                cells.clone()
            });
            let levels = boards.iter().map(|cells| json!({"width": width, "height": height, "cells": cells}));
            folder.write("tiles.json", json!({"puzzleType": "sliding", "levels": Value::from_iter(levels)}));
            let said = folder.ok("export tiles.json --format json -o -").err;
            for (number, cells) in (1..).zip(&boards) {
                assert_eq!(said.contains(&format!("level {number}: it cannot")), !reached.contains(cells), "{cells:?}");
            }
        }
    }
}

#[test]
fn boards_past_the_limit_of_a_file_are_not_even_expanded() {
    let said = exported(&format!("{}500#|#@$.#|501(#|)", "500#|#@$.#|498(#|)\n\n".repeat(41))).err;
    assert!(said.contains("2 of its 42 levels") && said.matches("cells between them").count() == 2, "{said}");
}

#[test]
fn a_title_chooses_no_file_name() {
    let folder = Folder::new();
    folder.write("set.sok", format!("Title: Cargo\n\n{BOARD}Title: A\n\n{BOARD}Id: {}", "x".repeat(300)));
    folder.ok("export set.sok --format manifest -o out/manifest.json");
    let mut names: Vec<_> =
        fs::read_dir(folder.0.path().join("out")).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    names.sort();
    assert_eq!(names, ["level-1.json", "level-2.json", "manifest.json"]);
    assert!(folder.read("out/manifest.json").contains(r#""name": "Cargo""#));
}

#[test]
fn scripts_and_pages_are_not_level_files() {
    let folder = Folder::new();
    let files = fs::read_dir(Path::new(ROOT).join("games")).unwrap().map(|entry| entry.unwrap().path());
    let games = files.filter(|path| path.extension().is_some_and(|ending| ending == "pzl"));
    let others = ["", "title A", "[ > Player ] -> [ ]", "<html>\n#####\n#@$.#\n#####"];
    for text in games.map(|path| fs::read_to_string(path).unwrap()).chain(others.map(String::from)) {
        folder.write("game.txt", &text);
        assert!(folder.run("import game.txt").err.contains("not a level file"), "{text}");
    }
}

#[test]
fn each_format_reads_back_what_it_wrote() {
    let folder = Folder::new();
    let content = |file: &str| folder.json(&format!("export {file} --format json -o -"));
    for (file, copy) in
        [("yard.sok", "a.sok"), ("yard.slc", "b.slc"), ("level.json", "c.sok"), ("level.json", "d.json")]
    {
        folder.ok(&format!("export {file} -o {copy}"));
        assert_eq!(content(file), content(copy));
    }
    folder.ok("import yard.sok -o game.pzl");
    assert_eq!(content("yard.sok")["levels"], content("game.pzl")["levels"]);
}
