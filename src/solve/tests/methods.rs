//! Each way of finding a solution, on levels that need it.

use std::time::Duration;

use super::*;
use crate::solve::model::{self, Fidelity, Model};
use crate::solve::pieces::Pieces;
use crate::solve::shard::Gait;
use crate::solve::sweep::{Ending, Sweep};

/// Twelve crates, which must be packed from the back of a room with one door.
const DEPOT: &str = "################## #.....#....####### #.*.*.#.*..#..OOO# #..*....*.....OOO# #.*.*.#..*.#..OOO# \
                     ###.###.*..#..OOO# #.....#....####### #.*.*...*..####### #..P..#....####### ##################";

/// Pushing, written in other ways.
const PUSHES: [&str; 5] = [
    PUSH,
    "[ > Player | Crate | no Solid ] -> [ | Player | Crate ]",
    // The player takes a turn to face left or right, and leaves footprints.
    "[ left East ] -> [ stationary West ]\n[ right West ] -> [ stationary East ]\n[ > Player | Crate ] -> [ > Player | > Crate ]\n\
     late [ Player no Mark ] -> [ Player Mark ]",
    // The crate goes on ahead.
    "[ > Player | Crate ] -> [ stationary Player | > Crate ]",
    // A crate is another object while it is on a target.
    "[ > Player | Thing ] -> [ > Player | > Thing ]\nlate [ Crate Target ] -> [ Ball Target ]\nlate [ Ball no Target ] -> [ Crate ]",
];

fn model_of(engine: &Engine, fidelity: Fidelity) -> std::sync::Arc<Model> {
    Model::new(&engine.with_options(model::OPTIONS), fidelity, MEMORY, &|| false).ok().unwrap()
}

#[test]
fn a_large_level_of_pieces_is_solved_however_its_rules_push() {
    for (rules, win) in PUSHES.into_iter().zip([COVER, "all Crate on Target", COVER, COVER, "no Crate"]) {
        let engine = start("", rules, win, DEPOT);
        for threads in [1, 2] {
            let mut search = Search::on_threads(&engine, Goal::First, MEMORY, threads);
            search.limit_states(20_000);
            let Verdict::Solved { moves, optimal: false } = finish(&mut search) else { panic!("{rules}") };
            assert!(engine.clone().win_with(&moves));
        }
    }
}

#[test]
fn a_level_whose_pieces_behave_otherwise_is_left_to_the_other_searches() {
    let is_taken = |rules: &str| {
        Pieces::new(&model_of(&start("", rules, COVER, DEPOT), Fidelity::Whole), MEMORY, 1, &|| false).is_some()
    };
    assert!(is_taken(PUSH));
    assert!(!is_taken("[ < Player | Crate ] -> [ < Player | < Crate ]"));
    assert!(!is_taken(&format!("{PUSH}\n[ moving Crate | Crate ] -> [ moving Crate | moving Crate ]")));
}

/// The search for pieces proves nothing, but if its dead ends were wrong it would miss solutions.
#[test]
fn fuzz_pieces_solve_just_what_can_be_solved() {
    let mut tally = [0; 2];
    crate::fuzzing::fuzz(60, |random| {
        let (width, crates) = (random.usize(5..=6), random.usize(2..=3));
        let inner = |cell: &usize| (1..width - 1).contains(&(cell % width)) && (1..4).contains(&(cell / width));
        let (mut cells, mut places) = (vec!['.'; 5 * width], (0..5 * width).filter(inner).collect::<Vec<_>>());
        random.shuffle(&mut places);
        places.iter().take(crates).for_each(|&cell| cells[cell] = '*');
        let mut free: Vec<usize> = (0..cells.len()).filter(|&cell| cells[cell] == '.').collect();
        random.shuffle(&mut free);
        let glyphs = format!("P{}{}", "O".repeat(crates), "#".repeat(random.usize(1..6)));
        free.into_iter().zip(glyphs.chars()).for_each(|(cell, glyph)| cells[cell] = glyph);
        let level = cells.chunks(width).map(String::from_iter).collect::<Vec<_>>().join(" ");
        let engine = start("", PUSH, COVER, &level);
        let can_win = solve(&engine, Goal::Shortest) != Verdict::Unsolvable;
        let pieces = Pieces::new(&model_of(&engine, Fidelity::Whole), MEMORY, 1, &|| false);
        match pieces.and_then(|mut pieces| pieces.advance(u64::MAX, u64::MAX)) {
            Some(Ending::Won(moves)) => assert!(engine.clone().win_with(&moves), "{level}"),
            _ => assert!(!can_win, "{level}"),
        }
        tally[usize::from(can_win)] += 1;
    });
    assert!(tally.iter().all(|&count| count >= 5), "{tally:?}");
}

#[test]
fn deeds_and_waves_keep_far_fewer_states_than_steps_and_play_fewer_turns() {
    let rules = format!("{PUSH}\nlate [ Crate | Crate | Crate ] -> win");
    let model = model_of(&start("", &rules, "", "P...... ..*.... ....... ....*.. ....... ......."), Fidelity::Whole);
    let cost = |gait| {
        let mut sweep = Sweep::new(std::sync::Arc::clone(&model), gait, MEMORY, 1);
        assert!(matches!(sweep.advance(u64::MAX, u64::MAX), Some(Ending::Exhausted | Ending::CutShort)));
        (sweep.states(), sweep.turns())
    };
    let steps = cost(Gait::Steps);
    for cheaper in [cost(Gait::Deeds { may_guess: true }), cost(Gait::Depth)] {
        assert!(4 * cheaper.0 < steps.0 && 3 * cheaper.1 < steps.1, "{cheaper:?} against {steps:?}");
    }
}

#[test]
fn a_step_that_does_otherwise_for_a_distant_cause_gives_no_false_answer() {
    // The hole is safe to cross but for one place of the crate, and the mark wins only for another.
    let rules = format!("{PUSH}\nlate [ Player Hole ] [ Crate Target ] -> cancel");
    let level = "P......#. .......H. ..*....#M .......## ......O##";
    let lost = start("", &rules, "some Crate on Target\nsome Player on Mark", level);
    assert_eq!(solve(&lost, Goal::Any), Verdict::Unsolvable);
    let won = start("", &format!("{PUSH}\nlate [ Player Mark ] [ Crate Target ] -> win"), "", level);
    assert!(matches!(solve(&won, Goal::Any), Verdict::Solved { .. }));
}

#[test]
fn a_lower_bound_takes_the_shortest_search_straight_across_a_hall() {
    let level = format!("P{0} {1}{0}O", ".*..".repeat(5), format!("{}. ", "....".repeat(5)).repeat(10));
    let mut search = Search::new(&start("", PUSH, "some Player on Target", &level), Goal::Shortest, MEMORY);
    assert!(matches!(finish(&mut search), Verdict::Solved { moves, optimal: true } if moves.len() == 31));
    assert!(search.progress().states < 2000, "{:?}", search.progress());
}

#[test]
fn an_exit_may_be_the_goal_and_an_undo_leaves_no_par() {
    let fork = |rules: &str, level: &str| {
        start("(pzl: fork)", rules, "some Player on Target", &format!("section~A {level}  section~B P."))
    };
    let outcome = |engine: &Engine| {
        let mut search = Search::new(engine, Goal::Shortest, MEMORY);
        (finish(&mut search), search.obstacle())
    };
    assert_eq!(outcome(&fork("late [ Player Hole ] -> goto B", "PHO")), (Verdict::Unknown, Some(Obstacle::Exit)));
    assert_eq!(outcome(&fork("late [ Player Hole ] -> goto B", "P#HO")), (Verdict::Unsolvable, None));
    assert_eq!(outcome(&fork("late [ Player Hole ] -> quit", "PHO")), (Verdict::Unsolvable, None));
    let moves = Input::parse_all("r").unwrap();
    assert_eq!(
        outcome(&fork("late [ Player Hole ] -> undo", "HPO")),
        (Verdict::Solved { moves, optimal: false }, Some(Obstacle::Exit))
    );
}

#[test]
fn a_drag_starts_with_a_press_and_goes_cell_by_cell() {
    let engine =
        start("(pzl: fork)\nmouse_drag Click", "[ Click Crate ] -> [ ]\n[ Click ] -> [ ]", "no Crate", "*.* #P#");
    let Verdict::Solved { moves, optimal: true } = solve(&engine, Goal::Shortest) else { panic!() };
    assert!(
        moves.len() == 4 && matches!(moves[0], Input::Mouse(crate::game::Mouse::Left, ..)),
        "{}",
        Input::spell(&moves)
    );
}

#[test]
fn an_errand_on_a_thread_ends_with_its_budget_and_keeps_what_it_has_found() {
    let engine = start("", PUSH, COVER, DEPOT);
    let mut errand = Errand::new(&engine, Goal::Any, Duration::from_secs(1), true);
    let mut verdict = None;
    while verdict.is_none() && errand.best().is_empty() {
        verdict = errand.work(&|| Duration::ZERO);
        std::thread::yield_now();
    }
    assert!(engine.clone().win_with(&errand.best()));
    let verdict =
        verdict.or_else(|| std::iter::repeat_with(|| errand.work_or_give_up(&|| Duration::MAX)).flatten().next());
    assert!(matches!(verdict, Some(Verdict::Solved { moves, .. }) if moves.len() <= errand.best().len()));
}
