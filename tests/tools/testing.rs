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
    assert!(after.strip_prefix(&before).unwrap().starts_with("\ntest level 2 can be won\nlevel 2\nmoves "));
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
    assert!(
        desk.read("maze.tests").starts_with("pzl tests 1\n\ntest level 1 can be won\nlevel 1\nmoves udrrr\nwins\n")
    );
}

#[test]
fn lint_warns_without_failing() {
    let desk = Desk::with_maze();
    desk.edit("maze.pzl", "#P.*.O#", "#P.*OO#");
    assert_says(desk.run(&["check", "maze.pzl"]), 0, "no warnings");
    assert_says(desk.run(&["check", "--lint", "maze.pzl"]), 0, "can never hold in level 1");
}
