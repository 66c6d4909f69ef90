//! Each line that a file of tests can have, when it is right and when it is wrong.

use super::Desk;

const EVERYTHING: &str = include_str!("../samples/tests-1.pzl");
const SAMPLE: &str = include_str!("../samples/tests-1.tests");
const PUSH: &str = "[ > Player | Crate ] -> [ > Player | > Crate ]";

fn script(rules: &str, wins: &str, level: &str) -> String {
    format!(
        "OBJECTS\n\nBackground .\nblack\n\nWall #\ngrey\n\nPlayer P\nwhite\n\nCrate *\norange\n\nTarget O\nblue\n\nLEGEND\nSOUNDS\n\
         COLLISIONLAYERS\nBackground\nTarget\nPlayer, Wall, Crate\nRULES\n{rules}\nWINCONDITIONS\n{wins}\nLEVELS\n{level}\n"
    )
}

/// Every problem, as `line: message`, and how many rules were not fired.
fn run_with(script: &str, tests: &str, timeout: &str) -> (Vec<String>, usize) {
    let desk = Desk::new();
    desk.write("g.pzl", script);
    desk.write("g.tests", tests);
    let (status, said) = desk.run(&["test", "g.pzl", "--timeout", timeout]);
    let problem = |text: &str| {
        let text = text.split("\n\n").next().unwrap().trim_end();
        let (line, rest) = text.split_once(": ").unwrap();
        let message = rest.strip_prefix("error: ").unwrap_or_else(|| rest.split_once("\n    ").unwrap().1);
        format!("{line}: {}", message.replace("\n    ", "\n"))
    };
    let problems: Vec<String> = said.split("g.tests:").skip(1).map(problem).collect();
    assert_eq!(status, i32::from(!problems.is_empty()), "{said}");
    (problems, said.matches("no test fires").count())
}

/// The problems of one test, whose first step is on line 3.
fn problems(steps: &str) -> String {
    run_with(EVERYTHING, &format!("pzl tests 1\ntest it\n{steps}"), "inf").0.join("\n")
}

#[test]
fn the_sample_of_version_1_passes_and_fires_every_rule() {
    for line_end in ["\n", "\r\n", "\r"] {
        assert_eq!(run_with(EVERYTHING, &SAMPLE.replace('\n', line_end), "inf"), (vec![], 0));
    }
}

#[test]
fn every_check_can_fail() {
    for (steps, said) in [
        ("moves r\nwins", "5: wanted a win, but after 1 move the level goes on\n| #.p*o#"),
        ("moves rr\ngoes on", "5: wanted play to go on, but after 2 moves the level is won"),
        ("moves rrr\nwins", "4: the level is already won after 2 moves, and more follow"),
        ("loses", "4: wanted a loss, but after 0 moves the level goes on"),
        (
            "moves [left 3,0]..\nloses Bang",
            "5: wanted a loss that says \"Bang\", but after 3 moves the level is lost (\"Boom\")",
        ),
        ("cell 0,0 has no solid", "4: wanted no solid in cell 0,0, found background wall"),
        ("cell 6,0 has wall", "4: there is no cell 6,0: the board is 6 by 1"),
        ("moves [left 0,1]\nwins", "4: there is no cell 0,1"),
        ("moves [right 0,0]\nwins", "4: `[right 0,0]` needs a `mouse_right` line"),
        ("count wall > 2", "4: wanted the count of wall to be over 2, but it is 2"),
        ("counter fuse < 3", "4: wanted fuse to be under 3, but it is 3"),
        ("moves x\nno message", "5: wanted no message, found \"Hello (there)\""),
        ("moves x\ngoes on\nmoves l\nmessage Hello (there)", "7: wanted the message \"Hello (there)\", found none"),
        ("moves r\nmoves l\nsound 1", "6: wanted the sound \"1\", found \"12345\""),
        ("status Fine", "4: wanted the status \"Fine\", found \"Fuse 3, moves 0\""),
        ("gives\n| P", "4: the board is 6 by 1, not 1 by 1"),
        ("unsolvable", "4: wanted no solution, but this wins: "),
        ("takes at least 3", "4: wanted the length of the shortest win to be at least 3, but it is 2: rr"),
        ("takes at most 1", "4: wanted the length of the shortest win to be at most 1, but it is 2"),
        ("takes 3", "4: wanted the length of the shortest win to be 3, but it is 2"),
    ] {
        let found = problems(&format!("level 1\n{steps}"));
        assert!(found.starts_with(said), "{steps:?} gave {found:?}");
    }
    for check in ["solvable", "takes 900"] {
        assert_eq!(problems(&format!("board\n| OP*\n{check}")), "5: the solver proved that nothing wins from here");
    }
}

#[test]
fn a_failing_board_stands_beside_the_wanted_one() {
    let wanted = "\
7: the board is wrong in 3 cells
  wanted     found      differs
| P*..     | .P*.     | XXX.";
    assert!(problems("board\n| P*..\n\nmoves r\ngives\n| P*..").starts_with(wanted));
    let invented = problems("board\n| P.O\nmoves [left 1,0]\ngives\n| P.O");
    assert!(invented.ends_with("| P1O      | .X.\nkey 1 = background spark\ncell 1,0: extra spark"), "{invented}");
}

#[test]
fn mistakes_name_their_line_and_cause() {
    for (steps, said) in [
        ("level 1\nwinz", "4: `winz` is not a step of a test; did you mean `wins`?"),
        ("level 4\nwins", "3: there is no level 4: the game has levels 1 to 3"),
        ("level 1\nmoves r", "2: this test checks nothing"),
        ("wins", "2: this test needs a `level` or a `board`"),
        ("level 1\nlevel 2\nwins", "4: a test has only one"),
        ("level 1\nwins\nseed 2", "5: `seed` must come before"),
        ("level 1\nmoves rq\nwins", "4: `q` at character 2 is not a move"),
        ("board\n| P.\n| .\nwins", "5: this row is 1 wide, but the first is 2"),
        ("board\n| P!\nwins", "4: `!` is not a glyph of the game"),
        ("board\n#P.#\nwins", "3: `board` stands alone, above rows that start with `|`"),
        ("key ? = anything\nboard\n| ?\nwins", "4: `?` stands for anything"),
        ("key s = solid\nlevel 1\nwins", "3: `solid` is a property"),
        ("level 1\ncount targit = 1", "4: the game has nothing called `targit`; did you mean `target`?"),
        ("set moves 1\nlevel 1\nwins", "3: the counter `moves` cannot be set"),
        ("level 1\nwins\n| P", "5: a row belongs under"),
    ] {
        let found = problems(steps);
        assert!(found.starts_with(said), "{steps:?} gave {found:?}");
    }
    let too_wide = problems(&format!("board\n| {}P\nwins", ".".repeat(65535)));
    assert_eq!(too_wide, "3: this board is too large: the limit is 65535 on a side");
    let header = |text| run_with(EVERYTHING, text, "inf").0.concat();
    assert!(header("test it").starts_with("1: a file of tests starts with"));
    assert!(header("\npzl tests 3").starts_with("2: these tests are in version 3"));
}

#[test]
fn a_rule_counts_as_fired_only_if_a_real_turn_used_it() {
    let rules = format!("{PUSH}\n[ action Player ] -> again\nrandom [ Wall ] -> [ Wall ]\n+ [ Target ] -> [ Target ]");
    let game = script(&rules, "", "P*.#O");
    let unfired = |moves| run_with(&game, &format!("pzl tests 1\ntest it\nlevel 1\nmoves {moves}\ngoes on"), "inf").1;
    assert_eq!(unfired("l"), 3);
    assert_eq!(unfired("rxll"), 0);
}

#[test]
fn a_search_ends_at_its_timeout() {
    let game = script(PUSH, "all Target on Crate", "P.......\n.*.*.*..\n..*.*.*.\n........\nOOO..OOO");
    let said = run_with(&game, "pzl tests 1\ntest it\nlevel 1\ntakes 30", "1e-9").0;
    assert_eq!(said, ["4: the solver ran out of time; --timeout gives it more"]);
}
