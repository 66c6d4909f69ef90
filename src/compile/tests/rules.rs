//! Reading and expanding rules.

use super::*;
use crate::game::{CellEffect, LayerId, Moves, ObjectId, Slot};

fn expanded(rules: &str) -> Vec<String> {
    assembly(&format!("RULES\n{rules}"))
}

fn effect(rule: &str) -> CellEffect {
    let game = survivor(&format!("RULES\n{rule}"));
    let Slot::Cell(cell) = game.rules.concrete[0].rows[0][0] else { panic!("an ellipsis") };
    game.rules.cell(cell).effect.clone()
}

#[test]
fn the_assembly_of_every_classic_feature_is_as_recorded() {
    insta::assert_snapshot!("classic", compile_with_listing(&Source::new(CLASSIC)).1);
}

#[test]
fn up_and_left_are_flipped_unless_there_is_an_ellipsis() {
    assert_eq!(expanded("up [ > Player | ^ Crate ] -> win"), ["DOWN [ left crate | up player ] -> win"]);
    assert_eq!(expanded("up [ Player | ... | Crate ] -> win"), ["UP [ player | ... | crate ] -> win"]);
}

#[test]
fn of_two_duplicates_the_last_stays() {
    let moves = ["up", "down", "left", "right"].map(|direction| format!("[ {direction} player ] -> win"));
    assert_eq!(expanded("[ parallel Player ] -> win"), moves);
}

#[test]
fn move_sets_vary_from_the_first_cell_and_properties_from_the_last() {
    let pairs = |rule: &str| expanded(rule).iter().map(|rule| rule[8..rule.len() - 9].to_owned()).collect::<Vec<_>>();
    let moves = ["up wall | up crate", "down wall | up crate", "up wall | down crate", "down wall | down crate"];
    assert_eq!(pairs("right [ vertical Wall | vertical Crate ] -> win"), moves);
    assert_eq!(
        pairs("right [ Thing | Thing ] -> win"),
        ["crate | crate", "crate | target", "target | crate", "target | target"]
    );
}

#[test]
fn a_property_on_one_layer_is_kept_unless_it_travels() {
    assert_eq!(expanded("[ Mover ] -> [ up Mover ]"), ["[ mover ] -> [ up mover ]"]);
    let travels = ["player", "crate"].map(|name| format!("RIGHT [ {name} | ] -> [ | stationary {name} ]"));
    assert_eq!(expanded("right [ Mover | ] -> [ | Mover ]"), travels);
}

#[test]
fn an_aggregates_other_members_go_to_the_end_of_the_cell() {
    assert_eq!(expanded("[ up Goal Background ] -> win"), ["[ up crate background up target ] -> win"]);
}

#[test]
fn needless_no_terms_are_removed_but_for_the_one_after_a_removal() {
    assert_eq!(expanded("[ no Wall no Target ] -> [ no Wall no Target ]"), ["[ no wall no target ] -> [ no target ]"]);
    assert_eq!(expanded("[ Player no Wall ] -> win"), ["[ player ] -> win"]);
}

#[test]
fn a_new_object_stands_still_unless_its_layer_is_mentioned() {
    assert_eq!(expanded("[ Target ] -> [ Crate ]"), ["[ target ] -> [ stationary crate ]"]);
    assert_eq!(expanded("[ no Wall ] -> [ Crate ]"), ["[ no wall ] -> [ crate ]"]);
    assert_eq!(expanded("late [ Target ] -> [ Crate ]"), ["[ target ] -> [ crate ]"]);
}

#[test]
fn impossible_combinations_are_dropped_in_silence() {
    let rule = "RULES\n[ Wall Thing ] -> win";
    assert_eq!((assembly(rule), codes(&with(rule))), (vec!["[ wall target ] -> win".to_owned()], vec![]));
}

#[test]
fn stray_tokens_are_recovered_from_as_in_the_reference() {
    for (sloppy, tidy) in [
        ("[ Wall ] [ [ Crate ] -> win", "[ Wall ] [ Crate ] -> win"),
        ("[ Wall ] ... up [ Crate ] -> win", "[ Wall ] [ Crate ] -> win"),
        ("[ Wall | ] -> [ Wall | again ]", "[ Wall | ] -> [ Wall | ] again"),
        ("[Wall|no up Crate]->win (why) again", "[ Wall | no Crate ] -> win"),
        ("[ Wall Crat ] -> win(why)", "[ Wall ] -> win"),
        ("late [ up Wall ] -> win", "late [ Wall ] -> win"),
        ("[ Wall ] ] -> win\n[ Wall ] -> [ ] -> [ ]\n[ Wall ] ->\n)[ Wall ] -> win", ""),
    ] {
        assert_eq!(expanded(sloppy), expanded(tidy), "{sloppy}");
    }
}

#[test]
fn a_message_takes_the_rest_of_the_line() {
    assert_eq!(expanded("[ Wall ] -> again message Hi  (there) win"), ["[ wall ] -> again(message, Hi  (there) win)"]);
}

#[test]
fn movements_belong_to_the_layer() {
    let (layer, up) = (LayerId(2), Moves(1));
    let stopped = effect("[ up Crate ] -> [ Crate ]");
    assert_eq!((&stopped.clear_moves[..], &stopped.layer_moves[..]), (&[(layer, up)][..], &[][..]));
    let removed = effect("[ Mover ] -> [ ]");
    assert_eq!((&removed.clear_layers[..], &removed.layer_moves[..]), (&[layer][..], &[layer][..]));
    let excluded = effect("[ Target ] -> [ Target no Crate ]");
    assert_eq!((&excluded.clear[..], &excluded.layer_moves[..]), (&[ObjectId(4)][..], &[][..]));
    assert_eq!(effect("[ Mover no Target ] -> [ Mover ]"), CellEffect::default());
}

#[test]
fn a_group_of_late_and_early_lines_splits_and_loops_pair_by_position() {
    let game = survivor(
        "RULES\n[ Wall ] -> win\nstartloop\nrigid [ Crate ] -> win\n+ late [ Target ] -> win\n+ [ Player ] -> win\nstartloop",
    );
    let (rules, main) = (&game.rules, &game.rules.routines[0]);
    let groups = |phase: &crate::game::Phase| {
        phase.groups.iter().map(|group| (group.rules.len(), group.rigid)).collect::<Vec<_>>()
    };
    assert_eq!((groups(&main.early), groups(&main.late)), (vec![(1, 0), (2, 1)], vec![(1, 0)]));
    assert_eq!((main.early.loops[0].clone(), main.late.loops[0].clone()), (1..2, 0..1));
    assert!(rules.line(rules.concrete[main.late.groups[0].rules.start].line).late);
}
