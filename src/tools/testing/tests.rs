use std::time::Duration;

use super::record::{self, Win};
use super::*;
use crate::engine::Input;
use crate::fuzzing::fuzz;
use crate::source::limits;
use crate::tools::fixtures::{EVERYTHING, PUSH, compiled, damaged, script};

const SAMPLE: &str = include_str!("../../../tests/samples/tests-1.tests");
const PATIENT: Solver = Solver { clock: &|| Duration::ZERO, timeout: Duration::MAX };

/// Every problem, as `line: message`, and the line numbers of the rules that were not fired.
fn run_with(script: &str, tests: &str, solver: &Solver) -> (Vec<String>, Vec<u32>) {
    let compilation = compiled(script);
    let game = compilation.game.as_ref().unwrap();
    let mut runner = Runner::new(game, solver);
    let problems = read(tests, game, &compilation).map_or_else(
        |problems| problems,
        |tests| {
            let cases = tests.iter().flat_map(|test| test.cases().into_iter().map(move |case| (test, case)));
            cases.filter_map(|(test, case)| runner.run(test, case).err()).collect()
        },
    );
    let said = problems.iter().map(|problem| format!("{}: {}", problem.line, problem.message)).collect();
    (said, runner.unfired().map(|line| game.rules.line(line).number).collect())
}

/// The problems of one test, whose first step is on line 3.
fn problems(steps: &str) -> String {
    run_with(EVERYTHING, &format!("pzl tests 1\ntest it\n{steps}"), &PATIENT).0.join("\n")
}

#[test]
fn the_sample_of_version_1_passes_and_fires_every_rule() {
    for line_end in ["\n", "\r\n", "\r"] {
        assert_eq!(run_with(EVERYTHING, &SAMPLE.replace('\n', line_end), &PATIENT), (vec![], vec![]));
    }
}

#[test]
fn every_check_can_fail() {
    for (steps, said) in [
        ("moves r\nwins", "5: wanted a win, but after 1 move the level goes on\n| #.p*o#\n"),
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
| P*..     | .P*.     | XXX.
";
    assert!(problems("board\n| P*..\n\nmoves r\ngives\n| P*..").starts_with(wanted));
    let invented = problems("board\n| P.O\nmoves [left 1,0]\ngives\n| P.O");
    assert!(invented.ends_with("| P1O      | .X.\nkey 1 = background spark\ncell 1,0: extra spark\n"), "{invented}");
}

#[test]
fn mistakes_name_their_line_and_cause() {
    for (steps, said) in [
        ("level 1\nwinz", "4: `winz` is not a step of a test; did you mean `wins`?"),
        ("level 4\nwins", "3: there is no level 4: the last is level 3"),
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
    let too_wide = problems(&format!("board\n| {}P\nwins", ".".repeat(limits::LEVEL_SIDE)));
    assert_eq!(too_wide, "3: this board is too large: the limit is 65535 on a side");
    let header = |text| run_with(EVERYTHING, text, &PATIENT).0.concat();
    assert!(header("test it").starts_with("1: a file of tests starts with"));
    assert!(header("\npzl tests 2").starts_with("2: these tests are in version 2"));
}

#[test]
fn a_rule_counts_as_fired_only_if_a_real_turn_used_it() {
    let rules = format!("{PUSH}\n[ action Player ] -> again\nrandom [ Wall ] -> [ Wall ]\n+ [ Target ] -> [ Target ]");
    let game = script(&rules, "", "P*.#O");
    let unfired =
        |moves| run_with(&game, &format!("pzl tests 1\ntest it\nlevel 1\nmoves {moves}\ngoes on"), &PATIENT).1;
    assert_eq!(unfired("l").len(), 3);
    assert_eq!(unfired("rxll").len(), 0);
}

#[test]
fn a_search_ends_at_its_timeout() {
    let game = script(PUSH, "all Target on Crate", "P.......\n.*.*.*..\n..*.*.*.\n........\nOOO..OOO");
    let hasty = Solver { timeout: Duration::ZERO, ..PATIENT };
    let said = run_with(&game, "pzl tests 1\ntest it\nlevel 1\ntakes 30", &hasty).0;
    assert_eq!(said, ["4: the solver ran out of time; --timeout gives it more"]);
}

#[test]
fn a_recorded_win_is_cut_at_its_end_and_passes() {
    let game = compiled(EVERYTHING).game.unwrap();
    let win =
        |moves: &str| Win { level: 0, seed: "7".into(), inputs: Input::parse_all(moves).unwrap() }.confirmed(&game);
    assert!(win("r").is_none());
    let mut file = "pzl tests 1\r\n# mine".to_owned();
    record::append(&mut file, &game, &win(&("l".repeat(100) + "rrll")).unwrap());
    assert!(
        file.starts_with("pzl tests 2\r\n# mine\r\n\r\ntest level 1") && file.ends_with("l\r\nmoves rr\r\nwins\r\n")
    );
    assert!(run_with(EVERYTHING, &file, &PATIENT).0.is_empty());
}

#[test]
fn fuzz_damaged_tests_are_read_and_run_without_a_panic() {
    let hasty = Solver { timeout: Duration::ZERO, ..PATIENT };
    fuzz(300, |rng| {
        let tests = damaged(SAMPLE, rng);
        for problem in run_with(EVERYTHING, &tests, &hasty).0 {
            let line: usize = problem.split(':').next().unwrap().parse().unwrap();
            assert!((1..=tests.split(['\n', '\r']).count()).contains(&line), "{problem}");
        }
    });
}
