//! Positions that the rules alone prove lost, on levels far too large to exhaust.

use super::*;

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

fn is_lost_at_sight(engine: &Engine) -> bool {
    Search::new(engine, Goal::First, MEMORY).advance(1) == Some(Verdict::Unsolvable)
}

fn sokoban(extras: &[(char, usize, usize)]) -> Engine {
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
