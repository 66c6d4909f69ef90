//! Turns whose right result is known: the reference's quirks, and the extensions.

#[path = "../../src/engine/tests/small.rs"]
mod small;

use pzl::{Game, Input, Play};

const PUSH: &str = "[ > player | a ] -> [ > player | > a ]";

fn after(script: &str, moves: &str) -> Play {
    let mut play = Game::compile(script).unwrap().start(1, "1").unwrap();
    Input::parse_all(moves).unwrap().into_iter().for_each(|input| play.step(input).unwrap());
    play
}

fn played(prelude: &str, rules: &str, level: &str, moves: &str) -> Play {
    after(&small::script(prelude, "", rules, level), moves)
}

fn board(play: &Play) -> String {
    play.to_string().trim().replace('\n', "/")
}

fn counter(play: &Play, name: &str) -> i32 {
    play.counter(name).unwrap()
}

#[test]
fn undo_skips_turns_that_changed_nothing_and_takes_back_a_restart() {
    assert_eq!(board(&played("", PUSH, "pa..", "rrrrz")), ".pa.");
    assert_eq!(board(&played("", PUSH, "pa..", "rr@")), "pa..");
    assert_eq!(board(&played("", PUSH, "pa..", "rr@z")), "..pa");
    assert_eq!(board(&played("noundo", PUSH, "pa..", "rz")), ".pa.");
}

#[test]
fn a_stuck_rigid_group_is_left_out_of_the_retry() {
    let rules = "rigid [ > player ] [ a ] -> [ > player ] [ > a ]";
    assert_eq!(board(&played("", rules, "p..\na..\na..", "r")), ".p./.a./.a.");
    assert_eq!(board(&played("", rules, "p..\na..\nab.", "r")), ".p./a../ab.");
}

#[test]
fn the_first_in_column_order_gets_a_contested_cell() {
    assert_eq!(board(&played("", "[ a ] -> [ down a ]\n[ b ] -> [ right b ]", ".a\nb.", ".")), ".a/.b");
}

#[test]
fn every_third_movement_sound_revives_a_spent_movement() {
    // The player leaves downwards, and `a` steps into its place. A revived movement then finds `a` blocked.
    let rules = "[ > player m ] -> [ > player > m ]\n[ a ] -> [ right a ]";
    let heard = |more: &str| {
        let sounds = format!("a cantmove down 9\nplayer move 1\nm move 2\n{more}");
        after(&small::script("", &sounds, rules, "aq\n.."), "d").sounds().collect::<String>()
    };
    assert_eq!(heard(""), "12");
    assert_eq!(heard("m move 3"), "9123");
}

#[test]
fn a_line_counts_once_however_many_cells_match() {
    let engine = played("counter hits", "[ a ] -> [ b ] {hits += 1, score += count b}", "paaa", "xx");
    assert_eq!((counter(&engine, "hits"), counter(&engine, "score"), counter(&engine, "moves")), (1, 3, 1));
}

#[test]
fn repeat_tests_its_guard_before_each_further_call() {
    let engine = played("counter k", "{k < 3} -> repeat 10 step\nsubroutine step\n-> {k += 1}", "p", "x");
    assert_eq!(counter(&engine, "k"), 3);
}

#[test]
fn undo_random_deals_the_same_again() {
    let rules = "[ action player ] -> {score = 1 + random 1000000}";
    let score = |prelude, moves| counter(&played(prelude, rules, "p", moves), "score");
    assert_eq!(score("undo_random", "x"), score("undo_random", "xzx"));
    assert_eq!(score("undo_random", "x"), score("undo_random", "xx@x"));
    assert_ne!(score("extensions", "x"), score("extensions", "xzx"));
}
