//! Turns whose right result is known: a window's pace, and the faults of play.

mod forks;
pub(crate) mod small;

use super::*;
use crate::source::limits;

fn engine(prelude: &str, rules: &str, level: &str, options: Options) -> Engine {
    let game = crate::compile::game_of(&small::script(prelude, "", rules, level));
    let mut engine = Engine::new(&game, &game.levels[0], "1", options);
    engine.start().unwrap();
    engine
}

fn played(prelude: &str, rules: &str, level: &str, moves: &str) -> Engine {
    let mut engine = engine(prelude, rules, level, Options::default());
    play(&mut engine, moves);
    engine
}

fn play(engine: &mut Engine, moves: &str) {
    Input::parse_all(moves).unwrap().into_iter().for_each(|input| engine.play(input).unwrap());
}

fn board(engine: &Engine) -> String {
    crate::game::sketch(engine.game(), &engine.board().to_level()).trim().replace('\n', "/")
}

fn counter(engine: &Engine, name: &str) -> i32 {
    engine.counter(CounterId::new(engine.game().counters.iter().position(|counter| counter.name == name).unwrap()))
}

fn rules_blamed(engine: &Engine, fault: &Fault) -> Vec<usize> {
    assert!(fault.to_string().contains(&engine.game().rules.line(fault.lines[0]).number.to_string()));
    fault.lines.iter().map(|line| line.index()).collect()
}

#[test]
fn a_window_sees_each_again_turn_and_wins_when_the_message_closes() {
    let rules = "right [ stationary a ] -> [ > a ] again\n[ action player ] -> win message Done";
    let mut engine = engine("", rules, "pa..", Options { pace: Pace::Stepwise, ..Options::default() });
    play(&mut engine, ".");
    assert_eq!((board(&engine).as_str(), engine.again_pending()), ("p.a.", true));
    engine.again().unwrap();
    assert_eq!((board(&engine).as_str(), engine.again_pending()), ("p..a", false));
    play(&mut engine, "x");
    assert_eq!((engine.events(), engine.won()), (&[Event::Message("Done".into())][..], false));
    engine.close_message();
    assert!(engine.won());
}

#[test]
fn a_lost_level_takes_only_undo_and_restart() {
    let mut engine = played("extensions", "", "set move_limit 2\np...", "rrr");
    assert_eq!((board(&engine).as_str(), engine.lost().as_deref()), ("..p.", Some("Out of moves")));
    play(&mut engine, "z");
    assert_eq!((counter(&engine, "moves"), engine.lost()), (1, None));
}

#[test]
fn a_capped_group_names_its_lines_and_cells_once() {
    let mut engine = played("", "[ m ] -> [ m ]\n[ a ] -> [ b ]\n+ [ b ] -> [ a ]", "p.a", "x");
    let [Event::Warning(fault)] = engine.events() else { panic!("{:?}", engine.events()) };
    assert_eq!(
        (fault.kind, rules_blamed(&engine, fault), &fault.cells[..]),
        (FaultKind::GroupCap, vec![1, 2], &[(2, 0)][..])
    );
    play(&mut engine, "x");
    assert_eq!(engine.events(), []);
}

#[test]
fn a_capped_loop_ends_the_whole_phase() {
    let engine = played("", "startloop\n[ a ] -> [ b ]\n[ b ] -> [ a ]\nendloop\n[ player ] -> [ ]", "pa", "x");
    let [Event::Warning(fault)] = engine.events() else { panic!("{:?}", engine.events()) };
    assert_eq!(
        (fault.kind, rules_blamed(&engine, fault), board(&engine).as_str()),
        (FaultKind::LoopCap, vec![0, 1], "pa")
    );
}

fn fault_of(prelude: &str, rules: &str, level: &str) -> (Engine, Fault) {
    let mut engine = engine(prelude, rules, level, Options::default());
    let fault = engine.play(Input::Right).unwrap_err();
    (engine, fault)
}

#[test]
fn an_endless_again_names_the_line_that_asks_first() {
    let (engine, fault) = fault_of("", "[ a m ] -> [ b ]\n[ a ] -> [ a m ]\n[ b ] -> [ a ]\n[ player ] -> again", "ap");
    assert_eq!(
        (fault.kind, rules_blamed(&engine, &fault), fault.cells),
        (FaultKind::EndlessAgain, vec![3, 0, 1, 2], vec![(0, 0)])
    );
}

#[test]
fn again_may_run_up_to_its_limit_and_no_further() {
    let rules = |turns: u32| format!("{{k < {turns}}} -> {{k += 1}} again");
    assert_eq!(counter(&played("counter k", &rules(limits::AGAIN_TURNS + 1), "p", "x"), "k"), 10_001);
    assert_eq!(fault_of("counter k", &rules(limits::AGAIN_TURNS + 2), "p").1.kind, FaultKind::EndlessAgain);
}

#[test]
fn runaway_rules_are_stopped_and_the_turn_taken_back() {
    let field = format!("p{}{}", ".".repeat(39), format!("\n{}", "a".repeat(40)).repeat(40));
    let cases = [
        ("", "[ a ] [ a ] [ a ] -> [ a m ] [ a no m ] [ a n ]", FaultKind::TooManyMatches),
        (
            "",
            "startloop\n[ a | ... | a | ... | a ] -> [ a m | ... | a no m | ... | a ]\nendloop",
            FaultKind::TooMuchWork,
        ),
        ("extensions", "-> repeat 2000000 idle\nsubroutine idle\n[ b ] -> [ ]", FaultKind::TooManyCalls),
        ("", "[ a | ... | ... | a ] -> [ b | ... | ... | a ]", FaultKind::BadEllipses),
    ];
    for (prelude, rules, kind) in cases {
        let (engine, fault) = fault_of(prelude, rules, &field);
        assert_eq!((fault.kind, rules_blamed(&engine, &fault)), (kind, vec![0]), "{rules}");
        assert_eq!(board(&engine), field.replace('\n', "/"));
    }
}

#[test]
fn the_optimiser_drops_what_cannot_fire_and_folds_what_cannot_change() {
    let rules = "[ > player | a | no b ] -> [ > player | > a | ]\n[ m ] -> [ n ]";
    let listing = played("", rules, "pa.ab", "").bytecode("");
    assert!(listing.contains("2 of 5 concrete rules"), "{listing}");
    assert!(listing.contains("fits  3 (2 places)") && !listing.contains("none"), "{listing}");
}
