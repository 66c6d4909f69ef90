//! Levels whose answer is known, and positions that the rules alone prove lost on levels far too large to exhaust.

#[path = "../../src/solve/tests/world.rs"]
mod world;

use pzl::{Answer, Game, Input, Play, Solver};
use world::*;

use super::Desk;

const MEMORY: usize = 64 << 20;

fn start(prelude: &str, rules: &str, win: &str, level: &str) -> Play {
    Game::compile(&script(prelude, rules, win, level)).unwrap().start(1, "1").unwrap()
}

fn after(mut play: Play, moves: &str) -> Play {
    Input::parse_all(moves).unwrap().into_iter().for_each(|input| play.step(input).unwrap());
    play
}

/// `shortest` is `None` if it must be proved that nothing wins.
#[track_caller]
fn assert_both_goals_give(play: &Play, shortest: Option<&str>) {
    for mut solver in [Solver::shortest(play, MEMORY), Solver::any(play, MEMORY)] {
        match solver.advance(u64::MAX) {
            Some(Answer::Solved { moves, optimal: true, .. }) => assert_eq!(Some(&*Input::spell(&moves)), shortest),
            other => assert_eq!((other, shortest), (Some(Answer::Unsolvable), None)),
        }
    }
}

#[test]
fn a_level_that_starts_solved_takes_a_turn_to_win() {
    assert_both_goals_give(&start("", PUSH, "some Crate on Target\nsome Player", "..... ..*.. .@P.. ....."), Some("u"));
    let hemmed_in = "..... ..@.. .@P@. ..@.. .....";
    assert_both_goals_give(&start("", PUSH, COVER, hemmed_in), Some("x"));
    assert_both_goals_give(&after(start("", PUSH, COVER, "P*O"), "r"), Some(""));
}

#[test]
fn only_the_keys_that_the_game_offers_are_used() {
    let rules = "[ action Player | Crate ] -> [ Player | ]";
    assert_both_goals_give(&start("", rules, "no Crate", "P.*"), Some("rx"));
    assert_both_goals_give(&start("noaction", rules, "no Crate", "P.*"), None);

    let rules = "[ moving Player ] -> cancel\nright [ Crate ] -> [ > Crate ]";
    assert_both_goals_give(&start("noaction\nrealtime_interval 1", rules, COVER, "P*.O"), Some(".."));
    assert_both_goals_give(&start("noaction", rules, COVER, "P*.O"), None);
}

#[test]
fn decoration_that_buys_an_again_turn_is_heeded() {
    // Bumping the wall only makes smoke, but that lets `again` run, and only then does the crate slide.
    let rules = "[ > Player | Wall ] -> [ > Player | Wall Smoke ]\n[ ] -> again\n\
                 right [ stationary Player ] [ Crate | no Solid ] -> [ Player ] [ | Crate ]";
    let engine = start("noaction", rules, COVER, "P#*O");
    assert_both_goals_give(&engine, Some("r"));
}

#[test]
fn the_restart_key_is_used_when_a_checkpoint_gives_it_an_effect() {
    let rules = "late [ Player Mark ] -> checkpoint\n[ moving Player ] -> [ moving Player Click ]\n\
                 [ Player Mark no Click ] [ Wall ] -> [ Player Mark ] [ ]\n[ Click ] -> [ ]";
    let prelude = "noaction\nrun_rules_on_level_start";
    assert_both_goals_give(&start(prelude, rules, "some Player on Target", "PM#O"), Some("r@rr"));
}

#[test]
fn a_loss_is_a_dead_end() {
    let with_limit = |limit| start("extensions", PUSH, COVER, &format!("set~move_limit~{limit} P.*.O"));
    assert_both_goals_give(&with_limit(3), Some("rrr"));
    assert_both_goals_give(&with_limit(2), None);
    assert_both_goals_give(&after(with_limit(4), "rl"), None);
    let pit = start("extensions", "late [ Player Hole ] -> lose", "some Player on Target", "PHO ...");
    assert_both_goals_give(&pit, Some("drru"));
    assert_both_goals_give(&after(pit, "r"), None);
}

#[test]
fn each_mouse_button_is_tried_on_each_cell() {
    let rules = "[ Click Ball ] -> [ Crate ]\n[ Smoke Crate ] -> [ ]\n[ Click ] -> [ ]\n[ Smoke ] -> [ ]";
    let engine = start("nokeyboard\nmouse_left Click\nmouse_right Smoke", rules, "no Thing", "... ..B");
    assert_both_goals_give(&engine, Some("[left 2,1][right 2,1]"));
}

/// A walled room of 40 × 40 with a row of twenty crates, and of their targets, and with `extras` at their x and y.
fn hall(extras: &[(char, usize, usize)]) -> String {
    let glyph = |x: usize, y: usize| match extras.iter().find(|extra| (extra.1, extra.2) == (x, y)) {
        Some(extra) => extra.0,
        None if x.is_multiple_of(39) || y.is_multiple_of(39) => '#',
        None if (10..30).contains(&x) && y == 10 + x % 2 * 2 => '*',
        None if (10..30).contains(&x) && y == 30 => 'O',
        None => '.',
    };
    (0..40).map(|y| (0..40).map(|x| glyph(x, y)).collect::<String>()).collect::<Vec<_>>().join(" ")
}

fn is_lost_at_sight(engine: &Play) -> bool {
    Solver::any(engine, MEMORY).advance(1) == Some(Answer::Unsolvable)
}

fn sokoban(extras: &[(char, usize, usize)]) -> Play {
    start("", PUSH, COVER, &hall(extras))
}

#[test]
fn a_crate_pushed_into_a_corner_is_lost() {
    let engine = sokoban(&[('*', 2, 1), ('P', 3, 1), ('O', 20, 1)]);
    assert!(!is_lost_at_sight(&engine));
    assert!(is_lost_at_sight(&after(engine, "l")));
}

#[test]
fn a_crate_along_a_wall_is_lost_unless_a_target_is_there() {
    assert!(is_lost_at_sight(&sokoban(&[('*', 5, 1), ('P', 3, 3), ('O', 20, 20)])));
    assert!(!is_lost_at_sight(&sokoban(&[('*', 5, 1), ('P', 3, 3), ('O', 20, 1)])));
}

#[test]
fn two_crates_cannot_share_the_one_target_on_their_wall() {
    assert!(is_lost_at_sight(&sokoban(&[('*', 5, 1), ('*', 9, 1), ('P', 3, 3), ('O', 20, 1), ('O', 20, 20)])));
}

#[test]
fn crates_that_hold_each_other_are_lost() {
    let block = [('*', 5, 5), ('*', 6, 5), ('*', 5, 6), ('*', 6, 6), ('P', 3, 3)];
    let targets = [('O', 20, 20), ('O', 21, 20), ('O', 22, 20), ('O', 23, 20)];
    assert!(is_lost_at_sight(&sokoban(&[&block[..], &targets].concat())));
}

#[test]
fn a_spare_crate_may_be_wasted_unless_all_must_be_placed() {
    let level = hall(&[('*', 1, 1), ('P', 3, 3)]);
    assert!(!is_lost_at_sight(&start("", PUSH, COVER, &level)));
    assert!(is_lost_at_sight(&start("", PUSH, "all Crate on Target", &level)));
}

#[test]
fn what_is_lost_follows_from_the_rules() {
    let level = hall(&[('*', 1, 1), ('P', 3, 3), ('O', 20, 20)]);
    let is_lost_with = |rule| is_lost_at_sight(&start("", &format!("{PUSH}\n{rule}"), COVER, &level));
    assert!(is_lost_with(
        "[ left East ] -> [ left West ]\n[ Shadow ] -> [ ]\nlate down [ Crate | ] -> [ Crate | Shadow ]"
    ));
    assert!(is_lost_with("[ > Crate | Crate ] -> [ > Crate | > Crate ]"));
    assert!(!is_lost_with("[ < Player | Crate ] -> [ < Player | < Crate ]"));
    assert!(!is_lost_with("[ action Player | Crate ] -> [ Crate | Player ]"));
    assert!(!is_lost_with("[ action Player | no Solid ] -> [ Player | Crate ]"));
    assert!(!is_lost_with("[ action Player ] -> win"));
}

#[test]
fn a_crate_that_can_reach_no_hole_cannot_be_cleared() {
    let rules = format!("{PUSH}\nlate [ Crate Hole ] -> [ Hole ]");
    let with_crate_at = |x, y| start("", &rules, "no Crate", &hall(&[('*', x, y), ('P', 3, 3), ('H', 20, 20)]));
    assert!(is_lost_at_sight(&with_crate_at(1, 9)));
    assert!(!is_lost_at_sight(&with_crate_at(2, 9)));
}

#[test]
fn a_report_holds_a_frame_for_each_move_of_a_solution() {
    let desk = Desk::new();
    desk.write("g.pzl", include_str!("../../examples/generate/push.pzl"));
    let (status, said) = desk.run(&["analyze", "g.pzl", "--html", "r.html"]);
    assert_eq!(status, 0, "{said}");
    let page = desk.read("r.html");
    let frames = page.split("data-frames='").nth(1).and_then(|rest| rest.split('\'').next()).unwrap();
    let frames: serde_json::Value = serde_json::from_str(frames).unwrap();
    let changes: Vec<usize> =
        frames["frames"].as_array().unwrap().iter().map(|it| it.as_array().unwrap().len()).collect();
    // The whole board, and then for each of 11 moves the cells of a step or a push.
    assert_eq!((changes[0], changes.len()), (7 * 6, 12));
    assert!(changes[1..].iter().all(|cells| (2..=3).contains(cells)), "{changes:?}");
}
