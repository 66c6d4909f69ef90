//! The extended language.

use super::*;
use crate::game::{Command, Comparison, CounterId, Expr, Operator, Test, TextPart};

fn guard(test: &str) -> Test {
    game_of(&with(&format!("counter a\ncounter count\nRULES\n{{{test}}} -> win"))).rules.lines[0].guard.clone().unwrap()
}

/// The value of a formula of numbers.
fn value(formula: &str) -> i32 {
    fn work_out(expression: &Expr) -> i32 {
        match expression {
            Expr::Number(number) => *number,
            Expr::Binary(left, operator, right) => operator.apply(work_out(left), work_out(right)),
            other => panic!("{other:?}"),
        }
    }
    let Test::Compare(expression, Comparison::NotEqual, Expr::Number(0)) = guard(formula) else { panic!("{formula}") };
    work_out(&expression)
}

#[test]
fn the_assembly_of_every_extension_is_as_recorded() {
    insta::assert_snapshot!("extended", compile_with_listing(&Source::new(EXTENDED)).1);
}

#[test]
fn a_classic_script_may_use_the_extensions_words_as_names() {
    let game = survivor("OBJECTS\nLose { }\nred\nRULES\n[ { ] -> [ } ] lose message {score}");
    let line = &game.rules.lines[0];
    assert_eq!(
        (&line.commands[..], &game.rules.texts[0].0[..]),
        (&[Command::Message(crate::game::TextId(0))][..], &[TextPart::Literal("{score}".into())][..])
    );
    assert!(!game.dialect.has_counters);
}

#[test]
fn operators_bind_as_usual_and_numbers_saturate() {
    assert_eq!(
        ["2+3*4", "10 - 3 - 2", "7 % 4 * 2", "2 * -3", "99999999999", "-2147483648"].map(value),
        [14, 5, 6, -6, i32::MAX, i32::MIN]
    );
    let Test::Compare(Expr::Binary(left, Operator::Add, _), ..) = guard("random a + 1") else { panic!("not a sum") };
    assert!(matches!(*left, Expr::Random(_)));
}

#[test]
fn and_binds_tighter_than_or() {
    let Test::Any(options) = guard("a = 0 and some Crate on Target or no Goal") else { panic!("not a choice") };
    assert!(matches!(&options[..], [Test::All(both), Test::Board(_)] if both.len() == 2));
}

#[test]
fn a_counter_may_be_called_count() {
    assert!(matches!(
        guard("count > count Crate"),
        Test::Compare(Expr::Counter(_), Comparison::Greater, Expr::Count(_))
    ));
    assert!(matches!(guard("count and a"), Test::All(_)));
}

#[test]
fn settings_reach_the_game() {
    let game = game_of(EXTENDED);
    let own: Vec<_> = game.counters[13..].iter().map(|counter| (counter.name.as_str(), counter.start)).collect();
    assert_eq!(own, [("chain", 0), ("fuse", 30), ("count", -2), ("level", 0)]);
    assert_eq!(game.prelude.status_line.as_ref().unwrap().filled(|counter| counter.0.into()), "Score 4, 3 s");
    assert_eq!(game.prelude.mouse.map(|object| object.is_some()), [true, true, false, false, false, false, false]);
    assert_eq!(game.objects.iter().map(|object| object.art.sprite().unwrap().width).max(), Some(2));
    let (first, second) = (&game.levels[0], &game.levels[1]);
    assert_eq!(
        (first.name.as_deref(), first.hint.as_deref()),
        (Some("Three (of a kind)"), Some("Swap the middle two"))
    );
    assert_eq!(first.counters, [(CounterId::PAR, 3), (CounterId(14), 9)]);
    assert_eq!(
        (second.name.as_ref(), second.section, game.sections[1].unlock, game.sections[1].first_entry),
        (None, Some(1), 2, 1)
    );
}

#[test]
fn a_game_for_the_mouse_needs_no_player() {
    let script = with("nokeyboard\nmouse_left Target").replace("Player", "Cat");
    assert!(game_of(&script).player.objects.is_empty());
}
