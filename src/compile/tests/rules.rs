//! Reading and expanding rules.

use super::*;
use crate::game::{CellEffect, LayerId, Moves, ObjectId, Slot};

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
