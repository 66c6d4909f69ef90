use std::time::Duration;

use super::record::{self, Win};
use super::*;
use crate::engine::Input;
use crate::fuzzing::fuzz;
use crate::tools::fixtures::{EVERYTHING, compiled, damaged};

const SAMPLE: &str = include_str!("../../../tests/samples/tests-1.tests");
const PATIENT: Solver = Solver { clock: &|| Duration::ZERO, timeout: Duration::MAX };

/// Every problem, as `line: message`.
fn run_with(tests: &str, solver: &Solver) -> Vec<String> {
    let compilation = compiled(EVERYTHING);
    let game = compilation.game.as_ref().unwrap();
    let mut runner = Runner::new(game, solver);
    let problems = read(tests, game, &compilation).map_or_else(
        |problems| problems,
        |tests| {
            let cases = tests.iter().flat_map(|test| test.cases().into_iter().map(move |case| (test, case)));
            cases.filter_map(|(test, case)| runner.run(test, case).err()).collect()
        },
    );
    problems.iter().map(|problem| format!("{}: {}", problem.line, problem.message)).collect()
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
        file.starts_with("pzl tests 2\r\n# mine\r\n\r\ntest level First")
            && file.ends_with("l\r\nmoves rr\r\nwins\r\n")
    );
    assert!(run_with(&file, &PATIENT).is_empty());
}

#[test]
fn fuzz_damaged_tests_are_read_and_run_without_a_panic() {
    let hasty = Solver { timeout: Duration::ZERO, ..PATIENT };
    fuzz(300, |rng| {
        let tests = damaged(SAMPLE, rng);
        for problem in run_with(&tests, &hasty) {
            let line: usize = problem.split(':').next().unwrap().parse().unwrap();
            assert!((1..=tests.split(['\n', '\r']).count()).contains(&line), "{problem}");
        }
    });
}
