//! Hints in games that are played with a cursor or the mouse.

use super::gesture::{self, Hand};
use super::lesson::Lesson;
use crate::engine::{Engine, Input, Options, Pace};
use crate::game::{CounterId, Mouse};
use crate::{catalog, compile};

/// Steps 2 and 3 of the hint at the start of a built-in game, and the cells that the last marks.
/// With no plan, it is of the first drag to the right that counts as a move.
fn hint(name: &str, plan: Option<&str>, hand: Hand, is_spoken: bool) -> (String, Vec<(usize, usize)>) {
    let game = compile::game_of(catalog::named(name).unwrap().script);
    let mut engine = Engine::new(&game, &game.levels[0], "1", Options::default());
    engine.start().unwrap();
    let plan = plan.map(|plan| Input::parse_all(plan).unwrap()).unwrap_or_else(|| {
        let swap = |cell: u16| {
            [(Mouse::Left, 0), (Mouse::Drag, 1)].map(|(event, by)| Input::Mouse(event, cell % 6 + by, cell / 6))
        };
        let is_a_move = |swap: &[Input; 2]| {
            let mut future = engine.clone();
            swap.iter().all(|&input| future.play(input).is_ok()) && future.counter(CounterId::MOVES) == 1
        };
        (0..36).map(swap).find(is_a_move).unwrap().to_vec()
    });
    let engine = engine.with_options(Options { pace: Pace::Stepwise, ..Options::default() });
    let plan = gesture::by_hand(&engine, &plan, hand).unwrap_or(plan);
    let [second, third] = [2, 3].map(|step| Lesson::new(&engine, &plan, hand, is_spoken).advice(step, 0));
    assert!(is_spoken || second.marks.first() == third.marks.first());
    (format!("{} {}", second.words, third.words), third.marks)
}

#[test]
fn a_sliding_tile_is_marked_and_not_named_after_its_digit() {
    let expected = [
        (Hand::Mouse, "Start with the marked piece. Next: click the marked piece."),
        (Hand::Finger, "Start with the marked piece. Next: tap the marked piece."),
        (Hand::Keys, "Start with the marked piece. Next: down."),
    ];
    for plan in ["d", "[left 1,0]"] {
        for (hand, words) in expected {
            assert_eq!(hint("sliding", Some(plan), hand, false), (words.into(), vec![(1, 0)]));
        }
    }
    assert!(hint("sliding", Some("d"), Hand::Mouse, true).0.ends_with("Next: click column 2, row 1."));
}

#[test]
fn a_nonogram_cell_is_marked_and_not_numbered() {
    let filling = |hand| hint("nonogram", Some("[left 3,2]"), hand, false);
    assert_eq!(filling(Hand::Mouse), ("Start with the marked cell. Next: click the marked cell.".into(), vec![(3, 2)]));
    let (words, marks) = filling(Hand::Keys);
    assert_eq!((&*words, marks), ("Start with the marked cell. Next: down, right, action.", vec![(3, 2)]));
}

#[test]
fn a_swap_marks_its_own_gems_whatever_the_cascade_clears() {
    let ((by_mouse, swapped), (by_keys, held)) =
        (hint("match3", None, Hand::Mouse, false), hint("match3", None, Hand::Keys, false));
    let [(x, y), (other_x, other_y)] = swapped[..] else { panic!("{swapped:?}: {by_mouse}") };
    assert_eq!(x.abs_diff(other_x) + y.abs_diff(other_y), 1);
    assert!(swapped.contains(&held[0]) && by_keys.contains("action") && !by_keys.contains("click"), "{by_keys}");
    assert!(
        by_mouse.contains("Next: click the marked") && by_mouse.ends_with(", then drag to the one to its right."),
        "{by_mouse}"
    );
}
