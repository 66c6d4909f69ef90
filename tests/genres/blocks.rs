use std::collections::HashSet;

use pzl::{Game, Input};

use crate::blocks_bot::{SCRIPT, Shapes, board, cleared, drag, game, hand, level, lines, scattered};
use crate::script::{counter, is_over};

/// The first hand on each of some scattered boards.
fn deals(stones: impl IntoIterator<Item = u32>, settings: &[(&str, i32)]) -> Vec<(u64, [usize; 3])> {
    let boards: Vec<_> = stones.into_iter().zip(0..).map(|(stones, seed)| scattered(stones, seed)).collect();
    let game = game(boards.iter().map(|&board| level(board, settings)));
    let deal = |level: usize| hand(&game.start(level, &level.to_string()).unwrap());
    boards.into_iter().zip((1..).map(deal)).collect()
}

fn size(shapes: &Shapes, shape: usize) -> u32 {
    shapes.fits(shape, 0).next().unwrap().cells.count_ones()
}

/// The fewest gaps that the shape can leave in a line that it touches.
fn gaps(shapes: &Shapes, shape: usize, board: u64) -> Option<u32> {
    let left = |cells: u64| {
        lines().filter(move |line| line & cells != 0).map(move |line| (line & !board & !cells).count_ones())
    };
    shapes.fits(shape, board).flat_map(|placement| left(placement.cells)).min()
}

fn can_place(shapes: &Shapes, wanted: usize, hand: &[usize], board: u64) -> bool {
    wanted == 0
        || (0..hand.len()).any(|slot| {
            let rest = [&hand[..slot], &hand[slot + 1..]].concat();
            shapes.fits(hand[slot], board).any(|put| can_place(shapes, wanted - 1, &rest, cleared(board | put.cells)))
        })
}

#[test]
fn there_are_37_different_shapes() {
    let shapes = Shapes::learn();
    let different: HashSet<_> = shapes.all().map(|shape| shapes.fits(shape, 0).next().unwrap().cells).collect();
    assert_eq!(different.len(), 37);
}

#[test]
fn play_agrees_with_the_model_and_ends_only_when_nothing_fits() {
    let (shapes, game) = (Shapes::learn(), game([level(0, &[("dealer", 0), ("goal", i32::MAX)])]));
    for seed in 0..10 {
        let mut play = game.start(1, &seed.to_string()).unwrap();
        while !is_over(&play) {
            let (before, (slot, placement)) = (board(&play), shapes.choose(&play));
            drag(slot, placement).into_iter().for_each(|input| play.step(input).unwrap());
            let after = board(&play);
            assert_eq!(after, cleared(before | placement.cells), "seed {seed}");
            let fits = hand(&play).into_iter().any(|shape| shapes.fits(shape, after).next().is_some());
            assert_eq!(play.lost(), !fits, "seed {seed}");
        }
    }
}

#[test]
fn as_many_shapes_fit_in_turn_as_are_promised() {
    let shapes = Shapes::learn();
    for promised in 1..=3 {
        for (board, hand) in deals((0..64).chain([61; 20]), &[("must_fit", promised), ("help", 0)]) {
            assert!(!shapes.is_dead(hand, board), "{hand:?} on {board:#x}");
            assert!(can_place(&shapes, promised as usize, &hand, board), "{promised} of {hand:?} on {board:#x}");
        }
    }
}

#[test]
fn the_safe_hand_is_dealt_when_the_tries_run_out() {
    let shapes = Shapes::learn();
    for (board, hand) in deals(30..64, &[("max_tries", 0)]) {
        assert!(hand.iter().filter(|&&shape| size(&shapes, shape) == 1).count() >= 2, "{hand:?}");
        assert!(can_place(&shapes, 3, &hand, board), "{hand:?} on {board:#x}");
    }
}

#[test]
fn a_helpful_hand_completes_a_line_or_else_nearly_does() {
    let shapes = Shapes::learn();
    for width in [1, 2, 3] {
        let mut near_misses = 0;
        let settings = [("help", 100), ("must_fit", 1), ("near_miss", width as i32)];
        for (board, hand) in deals((0..20).chain(0..20).chain(20..60), &settings) {
            let possible = shapes.all().filter_map(|shape| gaps(&shapes, shape, board)).min().unwrap();
            let dealt = hand.into_iter().filter_map(|shape| gaps(&shapes, shape, board)).min().unwrap();
            if possible <= width {
                assert!(dealt <= if possible == 0 { 0 } else { width }, "{hand:?} on {board:#x}");
                near_misses += u32::from(possible > 0);
            }
        }
        assert!(near_misses > 0);
    }
}

#[test]
fn shapes_shrink_as_the_board_fills() {
    let shapes = Shapes::learn();
    let cells_in_100_hands = |stones: u32| -> u32 {
        let board = (1 << stones) - 1;
        let game = game([level(board, &[("help", 0), ("crowded_help", 0), ("must_fit", 1)])]);
        (0..100)
            .flat_map(|seed| hand(&game.start(1, &seed.to_string()).unwrap()))
            .map(|shape| size(&shapes, shape))
            .sum()
    };
    // 31 cells are under 50%, and 49 are over 76%.
    let [roomy, mixed, still_mixed, crowded] = [31, 32, 48, 49].map(cells_in_100_hands);
    assert!(roomy > mixed + 100 && still_mixed > crowded + 100, "{roomy} {mixed} {still_mixed} {crowded}");
}

#[test]
fn help_falls_on_a_streak_and_rises_in_a_drought() {
    let shapes = Shapes::learn();
    // Only the bar of five completes a line here.
    let board = 0b111;
    let helped = |setting| {
        let game = game([level(board, &[setting])]);
        let helps = |hand: [usize; 3]| hand.into_iter().any(|shape| gaps(&shapes, shape, board) == Some(0));
        (0..100).filter(|seed| helps(hand(&game.start(1, &seed.to_string()).unwrap()))).count()
    };
    let [on_a_streak, usual, struggling] = [("streak", 3), ("streak", 0), ("drought", 6)].map(helped);
    assert!(on_a_streak + 15 < usual && usual < struggling && struggling == 100, "{on_a_streak} {usual} {struggling}");
}

#[test]
fn pure_chance_deals_every_shape_whatever_the_board() {
    let shapes = Shapes::learn();
    let deals = deals([61; 100], &[("dealer", 0)]);
    let seen: HashSet<_> = deals.iter().flat_map(|&(_, hand)| hand).collect();
    assert_eq!(seen, shapes.all().collect());
    assert!(deals.into_iter().any(|(board, hand)| shapes.is_dead(hand, board)));
}

#[test]
fn undo_cannot_be_used_to_get_another_hand() {
    let (shapes, game) = (Shapes::learn(), Game::compile(SCRIPT).unwrap());
    let mut play = game.start(game.levels(), "1").unwrap();
    for _ in 0..12 {
        let (slot, placement) = shapes.choose(&play);
        let (score, inputs) = (counter(&play, "score"), drag(slot, placement));
        inputs.into_iter().for_each(|input| play.step(input).unwrap());
        let outcome = (board(&play), hand(&play), counter(&play, "score"));
        play.step(Input::Undo).unwrap();
        assert_eq!(counter(&play, "score"), score);
        inputs.into_iter().for_each(|input| play.step(input).unwrap());
        assert_eq!((board(&play), hand(&play), counter(&play, "score")), outcome);
    }
}
