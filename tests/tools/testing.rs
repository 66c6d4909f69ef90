use super::*;

#[test]
fn every_game_and_example_passes_its_tests() {
    for folder in ["games", "examples"].map(|folder| Path::new(ROOT).join(folder)) {
        assert_says(Desk::new().run(&["test", "--timeout", "600", folder.to_str().unwrap()]), 0, " passed");
    }
}

#[test]
fn the_examples_have_no_lints() {
    let paths = std::fs::read_dir(Path::new(ROOT).join("examples")).unwrap().map(|entry| entry.unwrap().path());
    for path in paths.filter(|path| path.extension().is_some_and(|ending| ending == "pzl")) {
        assert_says(Desk::new().run(&["check", "--lint", path.to_str().unwrap()]), 0, "no errors, no warnings");
    }
}

#[test]
fn a_new_game_is_clean_by_every_tool() {
    let desk = Desk::new();
    assert_says(desk.run(&["new", "deep/my-(first)_game.pzl"]), 0, "Wrote");
    assert!(desk.read("deep/my-(first)_game.pzl").starts_with("title My First Game\n"));
    assert_says(desk.run(&["test", "--strict", "deep"]), 0, "5 passed; 1 of 1 rules fired");
    assert_says(desk.run(&["check", "--lint", "deep/my-(first)_game.pzl"]), 0, "no errors, no warnings");
    assert_eq!(desk.run(&["fmt", "--check", "deep"]), (0, String::new()));
}

#[test]
fn new_overwrites_nothing_and_leaves_no_half_game() {
    for taken in ["maze.pzl", "maze.tests"] {
        let desk = Desk::new();
        desk.write(taken, "mine");
        assert_says(desk.run(&["new", "maze"]), 1, &format!("{taken} already exists"));
        assert_eq!((&*desk.read(taken), std::fs::read_dir(desk.path()).unwrap().count()), ("mine", 1));
    }
    assert_says(Desk::new().run(&["new", "folder/"]), 2, "not a name for a game");
}

#[test]
fn new_copies_a_game_with_its_tests() {
    let desk = Desk::with_maze();
    assert_says(desk.run(&["new", "sequel", "--from", "maze.pzl"]), 0, "Wrote");
    assert_eq!([desk.read("sequel.pzl"), desk.read("sequel.tests")], [desk.read("maze.pzl"), desk.read("maze.tests")]);
    assert_says(desk.run(&["new", "lake", "--from", "lantern-lake"]), 0, "Wrote");
    assert!(desk.read("lake.tests").contains("moves "));
    desk.write("bare.txt", desk.read("maze.pzl"));
    assert_says(desk.run(&["new", "dressed", "--from", "bare.txt"]), 0, "Wrote");
    assert_says(desk.run(&["test", "dressed.tests"]), 0, "2 passed");
    assert_says(desk.run(&["new", "x", "--from", "nowhere"]), 1, "lantern-lake");
}

#[test]
fn a_failure_names_its_line_and_later_games_still_run() {
    let desk = Desk::with_maze();
    desk.run(&["new", "other"]);
    desk.edit("maze.pzl", "| > Crate ]", "| Crate ]");
    let ran = desk.run(&["test", "gone.pzl", "maze.pzl", "other.pzl"]);
    assert_says(ran.clone(), 1, "maze.tests:14: failed: a crate can be pushed\n    the board is wrong in 3 cells");
    assert_says(ran.clone(), 1, "but not at once (level 2)");
    assert_says(ran, 1, "other.pzl: 5 passed");
    assert_says(desk.run(&["test", "maze.pzl", "--only", "ANOTHER"]), 0, "1 passed\n");
    assert_says(desk.run(&["test", "maze.pzl", "--only", "nothing"]), 1, "no test has");
}

#[test]
fn a_rule_that_no_test_fires_is_listed_and_fails_only_when_strict() {
    let desk = Desk::with_maze();
    desk.edit("maze.pzl", "> Crate ]\n", "> Crate ]\n[ Wall Target ] -> win\n");
    assert_says(desk.run(&["test", "maze.pzl"]), 0, ": no test fires [ Wall Target ] -> win\n");
    assert_says(desk.run(&["test", "maze.pzl", "--strict"]), 1, "1 of 2 rules fired");
}

#[test]
fn record_adds_only_what_is_missing() {
    let desk = Desk::with_maze();
    let before = desk.read("maze.tests");
    assert_says(desk.run(&["test", "maze.pzl", "--record"]), 0, "level 2: recorded the solver's win");
    let after = desk.read("maze.tests");
    assert!(
        after
            .strip_prefix(&before.replace("pzl tests 1", "pzl tests 2"))
            .unwrap()
            .starts_with("\ntest level 2 can be won\nlevel 2 @")
    );
    assert_says(desk.run(&["test", "maze.pzl", "--record"]), 0, "6 passed");
    assert_eq!(desk.read("maze.tests"), after);

    desk.write("maze.tests", "pzl tests 1\nmy notes");
    assert_says(desk.run(&["test", "maze.pzl", "--record"]), 1, "maze.tests:2: error:");
    assert_eq!(desk.read("maze.tests"), "pzl tests 1\nmy notes");
}

#[test]
fn record_prefers_the_players_own_win() {
    let desk = Desk::with_maze();
    std::fs::remove_file(desk.path().join("maze.tests")).unwrap();
    assert_says(desk.run(&["test", "maze.pzl"]), 1, "has no tests");
    assert_says(desk.run_with(&["play", "maze.pzl", "--text", "--level", "1"], "udrrr\n"), 0, "Solved");
    assert_says(desk.run(&["test", "maze.pzl", "--record"]), 0, "level 1: recorded your own win");
    let recorded = desk.read("maze.tests");
    assert!(
        recorded.starts_with("pzl tests 2\n\ntest level 1 can be won\nlevel 1 @")
            && recorded.contains("\nmoves udrrr\nwins\n")
    );
}

#[test]
fn lint_warns_without_failing() {
    let desk = Desk::with_maze();
    desk.edit("maze.pzl", "#P.*.O#", "#P.*OO#");
    assert_says(desk.run(&["check", "maze.pzl"]), 0, "no warnings");
    assert_says(desk.run(&["check", "--lint", "maze.pzl"]), 0, "can never hold in level 1");
}

fn push_game(prelude: &str, rules: &str, levels: &str) -> String {
    format!(
        "{prelude}\nOBJECTS\n\nBackground .\nblack\n\nTarget O\nblue\n\nCrate *\norange\n\nPlayer P\nwhite\n\nStart s\ngreen\n\n\
         LEGEND\nSOUNDS\nCOLLISIONLAYERS\nBackground\nTarget\nPlayer, Crate\nStart\nRULES\n{rules}\n\
         [ > Player | Crate ] -> [ > Player | > Crate ]\nWINCONDITIONS\nall Target on Crate\nLEVELS\n\n{levels}\n"
    )
}

#[test]
fn recorded_tests_follow_their_levels() {
    let desk = Desk::new();
    let write = |levels: &str| desk.write("g.pzl", push_game("", "", &levels.replace(' ', "\n\n")));
    write("P*O O*.P P.*.O");
    assert_says(desk.run(&["test", "g.pzl", "--record"]), 0, "3 passed");
    for levels in ["P...*O P*O O*.P P.*.O", "P.*.O O*.P P*O", "P...*O P*O O*.P. P.*.O"] {
        write(levels);
        assert_says(desk.run(&["test", "g.pzl"]), 0, "3 passed");
    }
    write("P...*O P*O O*..P P.*.O");
    assert_says(desk.run(&["test", "g.pzl"]), 1, "failed: level 2 can be won (level 3)");
    write("P*O P.*.O");
    assert_says(desk.run(&["test", "g.pzl"]), 1, "no longer in the game");
    assert_says(desk.run(&["test", &format!("{ROOT}/tests/samples/tests-2.pzl")]), 0, "4 passed");
}

#[test]
fn a_level_can_be_named_wherever_it_can_be_numbered() {
    let desk = Desk::new();
    desk.write("g.pzl", push_game("extensions", "", "level One\nP*O\n\nlevel Left-hand\nO*.P\n...."));
    desk.write(
        "g.tests",
        "pzl tests 1\ntest a\nlevel left-hand\nmoves ll\nwins\ntest b\nlevel one - Left-hand\nsolvable",
    );
    assert_says(desk.run(&["test", "g.pzl"]), 0, "3 passed");
    for (command, said) in [
        ("run --moves ll", "won after 2"),
        ("solve", "2  shortest"),
        ("analyze --json", "\"level\":2"),
        ("debug", "Level 2"),
        ("profile --moves l", "Crate"),
        ("render -o g.png", ""),
        ("generate --simplify -o -", "O*.P"),
    ] {
        let arguments: Vec<&str> = command.split(' ').chain(["g.pzl", "--level", "LEFT-HAND"]).collect();
        assert_says(desk.run(&arguments), 0, said);
    }
    assert_says(desk.run(&["run", "g.pzl", "--level", "left-hnad"]), 2, "did you mean `left-hand`");
}

#[test]
fn a_wrong_cell_says_what_is_missing_and_what_is_extra() {
    let desk = Desk::new();
    desk.write("g.pzl", push_game("", "", "P*O"));
    desk.write("g.tests", "pzl tests 1\ntest a\nboard\n| P..\nmoves r\ngives\n| .*P");
    assert_says(
        desk.run(&["test", "g.pzl"]),
        1,
        "cell 1,0: missing crate; extra player\n    cell 2,0: missing player\n",
    );
}

#[test]
fn analyze_quotes_the_rules_that_a_solution_never_uses() {
    let desk = Desk::new();
    desk.write("g.pzl", push_game("", "[ < Player | Crate ] -> [ < Player | < Crate ]", "P*O"));
    assert_says(desk.run(&["analyze", "g.pzl"]), 0, ": [ < Player | Crate ] -> [ < Player | < Crate ]\n");
}

#[test]
fn generate_varies_a_level_whose_player_a_rule_makes() {
    for prelude in ["run_rules_on_level_start", ""] {
        let desk = Desk::new();
        desk.write("g.pzl", push_game(prelude, "[ Start ] -> [ Player ]", ".....\n.s*O.\n....."));
        assert_says(desk.run(&["generate", "g.pzl", "-n", "3", "--states", "30000", "-o", "more.pzl"]), 0, "3 levels");
        let more = desk.read("more.pzl");
        let rows = more.split_once("LEVELS").unwrap().1.lines().filter(|line| !line.starts_with('('));
        assert_eq!(rows.flat_map(|row| row.matches('s')).count(), 3, "{more}");
    }
}

#[test]
fn generate_replaces_only_its_own_output_in_a_folder() {
    let desk = Desk::new();
    let game = push_game("", "", ".....\n.P*O.\n.....");
    desk.write("g.pzl", &game);
    let generate = || desk.run(&["generate", "g.pzl", "-n", "1", "--states", "3000", "-o", "out/"]);
    assert_eq!([generate().0, generate().0], [0, 0]);
    for mine in [desk.read("out/g.pzl") + "\nP*O\n", game, "notes".into()] {
        desk.write("out/g.pzl", &mine);
        assert_says(generate(), 1, "was not generated from this game");
        assert_eq!(desk.read("out/g.pzl"), mine);
    }
}

#[test]
fn analyze_claims_no_par_that_another_draw_could_beat() {
    let desk = Desk::new();
    // With this seed the first draw misses, so the shortest win that draws nothing is to walk.
    desk.write(
        "g.pzl",
        push_game(
            "extensions",
            "[ action Player ] -> {score = random 1000}\n{score = 7} -> win\n{score > 0} -> cancel",
            "P..*O",
        ),
    );
    assert_says(desk.run(&["analyze", "g.pzl", "--json", "--states", "2000"]), 0, "\"par\":null");
}
