use pzl::{Game, Input, Play};

use crate::match3_bot::{Board, drag};
use crate::script::{counter, is_over, with_levels};

const SCRIPT: &str = include_str!("../../games/match3.pzl");

fn play_all(play: &mut Play, inputs: [Input; 2]) {
    inputs.into_iter().for_each(|input| play.step(input).unwrap());
}

fn assert_playable(play: &Play) {
    let board = Board::of(play);
    assert_eq!((board.gaps, board.lined().len()), (0, 0), "gaps or lines in\n{play}");
    assert!(board.best_swap().is_some(), "no swap in\n{play}");
}

/// A level that cannot be won or lost soon.
fn endless(width: usize, height: usize) -> Game {
    let (frame, row) = ("#".repeat(width + 2), format!("#{}#\n", "0".repeat(width)));
    with_levels(SCRIPT, &format!("set goal 999999\nset move_limit 999\n{frame}\n{}{frame}\n", row.repeat(height)))
}

#[test]
fn a_fresh_board_has_no_line_and_some_swap() {
    let game = Game::compile(SCRIPT).unwrap();
    for (level, seed) in (1..=game.levels()).flat_map(|level| (0..15).map(move |seed| (level, seed))) {
        let play = game.start(level, &seed.to_string()).unwrap();
        assert_playable(&play);
        assert_eq!(counter(&play, "score"), 0);
    }
}

#[test]
fn small_boards_are_reshuffled_and_never_left_without_a_swap() {
    let reshuffle_sound = SCRIPT.lines().find_map(|line| line.strip_prefix("sfx8 ")?.split(' ').next()).unwrap();
    for (width, height) in [(3, 3), (4, 4), (2, 5), (6, 1)] {
        let (mut play, mut reshuffles) = (endless(width, height).start(1, "1").unwrap(), 0);
        for _ in 0..100 {
            let swap = Board::of(&play).best_swap().unwrap();
            play_all(&mut play, drag(swap));
            reshuffles += play.sounds().filter(|&seed| seed == reshuffle_sound).count();
            assert_playable(&play);
        }
        assert!(reshuffles > 0, "{width} by {height}");
    }
}

#[test]
fn a_swap_stands_if_the_model_allows_it_and_otherwise_costs_nothing() {
    let mut play = endless(6, 6).start(1, "1").unwrap();
    for moves in 0..20 {
        let board = Board::of(&play);
        for swap in board.swaps() {
            let mut trial = play.clone();
            play_all(&mut trial, drag(swap));
            let stands = board.merit(swap).is_some();
            assert_eq!(counter(&trial, "moves"), moves + i32::from(stands), "{swap:?} in\n{play}");
            assert_eq!(counter(&trial, "score") > counter(&play, "score"), stands);
            assert!(stands || Board::of(&trial) == board);
        }
        play_all(&mut play, drag(board.best_swap().unwrap()));
    }
}

#[test]
fn every_move_settles_and_undo_restores_the_score_and_the_generator() {
    let game = Game::compile(SCRIPT).unwrap();
    for level in 1..=game.levels() {
        let mut play = game.start(level, "undo").unwrap();
        let position = |play: &Play| (Board::of(play), counter(play, "score"), counter(play, "moves"));
        while !is_over(&play) {
            assert_playable(&play);
            let before = position(&play);
            let inputs = drag(before.0.best_swap().unwrap());
            play_all(&mut play, inputs);
            let after = position(&play);
            if !play.won() {
                play.step(Input::Undo).unwrap();
                assert_eq!(position(&play), before);
                play_all(&mut play, inputs);
                assert_eq!(position(&play), after);
            }
        }
    }
}
