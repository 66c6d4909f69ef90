//! Each limit, from both sides where the near side is quick to build.

#[allow(dead_code)]
#[path = "../../src/source/limits.rs"]
mod constants;

use constants::*;

use super::compiling::{BASE, codes, problems, with};

fn is_refused(script: &str) -> bool {
    let (problems, is_playable) = problems(script);
    let is_limit = problems.iter().any(|problem| problem.is_error && matches!(problem.code, "limit" | "circular-name"));
    assert_eq!(is_limit, !is_playable, "{:?}", problems.first());
    is_limit
}

fn check_both_sides(limit: usize, additions: impl Fn(usize) -> String) {
    assert!(!is_refused(&with(&additions(limit))), "refused at {limit}");
    assert!(is_refused(&with(&additions(limit + 1))), "accepted past {limit}");
}

fn numbered(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect()
}

/// Objects `o0`, `o1` and so on, on a layer, and `Many` for any of them.
fn many(count: usize) -> String {
    let names: Vec<_> = (0..count).map(|n| format!("o{n}")).collect();
    let parts: Vec<_> = names.chunks(1000).map(|part| part.join(" or ")).collect();
    let legend = numbered(parts.len(), |n| format!("part{n} = {}\n", parts[n]));
    let all: Vec<_> = (0..parts.len()).map(|n| format!("part{n}")).collect();
    let objects = numbered(count, |n| format!("o{n}\nred\n"));
    format!(
        "OBJECTS\n{objects}LEGEND\n{legend}Many = {}\nCOLLISIONLAYERS\nBackground\nTarget\nMover Wall\nMany\n",
        all.join(" or ")
    )
}

#[test]
fn script_and_line_length() {
    check_both_sides(LINE_BYTES, |length| format!("({})", "x".repeat(length - 2)));
    assert!(is_refused(&format!("{BASE}{}", "\n".repeat(SCRIPT_BYTES))));
}

#[test]
fn objects_and_layers() {
    check_both_sides(OBJECTS, |count| many(count - 5));
    check_both_sides(LAYERS, |count| {
        format!("COLLISIONLAYERS\nBackground\nTarget\nMover Wall\n{}", ",\n".repeat(count - 3))
    });
}

#[test]
fn nested_names() {
    check_both_sides(NAME_DEPTH, |depth| {
        format!(
            "LEGEND\nn0 = Wall\n{}Both = n{} or Crate",
            numbered(depth - 1, |n| format!("n{} = n{n}\n", n + 1)),
            depth - 1
        )
    });
    assert!(is_refused(&with(&format!(
        "LEGEND\nn0 = Wall\n{}",
        numbered(40, |n| format!("n{} = n{n} or n{n}\n", n + 1))
    ))));
}

#[test]
fn level_size() {
    check_both_sides(LEVEL_SIDE, |width| format!("LEVELS\n{}", ".".repeat(width)));
    let square = |side: usize| format!("LEVELS\n{}\n{}", ".".repeat(side), ".\n".repeat(side - 1));
    check_both_sides(LEVEL_CELLS.isqrt(), square);
    assert!(is_refused(&with(&(many(1000) + &square(700)))), "too many bits");
}

#[test]
fn rule_expansion_is_counted_before_it_is_built() {
    assert!(!is_refused(&with(&(many(100) + "RULES\nright [ Many | ] [ part0 | ] -> [ | Many ] [ | part0 ]"))));
    let each =
        "right [ moving Crate | moving Crate | moving Crate | moving Crate | moving Crate | moving Crate ] -> win\n";
    assert!(is_refused(&with(&format!("RULES\n{}", each.repeat(CONCRETE_RULES as usize / 15_625 + 1)))));
    assert!(is_refused(&with(&format!("RULES\n[ {}Wall ] -> win", "moving Crate | ".repeat(40)))), "past 64 bits");
}

#[test]
fn terms_of_a_cell() {
    check_both_sides(CELL_TERMS, |count| {
        format!("{}RULES\n[ {}] -> win", many(count), numbered(count, |n| format!("no o{n} ")))
    });
}

#[test]
fn formulas_counters_and_calls() {
    check_both_sides(FORMULA_TOKENS, |count| format!("extensions\nRULES\n{{{}2}} -> win", "random ".repeat(count - 1)));
    check_both_sides(COUNTERS, |count| numbered(count, |n| format!("counter c{n}\n")));
    check_both_sides(CALL_DEPTH, |depth| {
        format!("extensions\nRULES\n{}-> win", numbered(depth, |n| format!("-> gosub s{n}\nsubroutine s{n}\n")))
    });
}

#[test]
fn reading_stops_after_too_many_errors() {
    assert_eq!(codes(&"what\n".repeat(10 * DIAGNOSTICS)).len(), DIAGNOSTICS + 1);
}

#[test]
fn the_manual_gives_every_limit() {
    let manual = include_str!("../../docs/limits.md").replace(',', "");
    let constants =
        include_str!("../../src/source/limits.rs").lines().filter_map(|line| line.strip_prefix("pub(crate) const "));
    for constant in constants {
        let (name, value) = (constant.split_once(':').unwrap().0, constant.split_once("= ").unwrap().1);
        let value = value.trim_end_matches(';').trim_end_matches(".0").replace('_', "");
        let row = manual.lines().find(|row| row.contains(&format!("`{name}`"))).unwrap_or_default();
        assert!(row.contains(&format!("| {value} |")), "{name} is {value}, but the manual has {row:?}");
    }
}

/// `T`, a tag with so many values.
fn tag(values: usize) -> String {
    format!("TAGS\nT ={}\n", numbered(values, |n| format!(" v{n}")))
}

#[test]
fn what_tags_multiply() {
    let doubling = numbered(60, |n| format!("T{} = T{n} T{n}\n", n + 1));
    let long = "x".repeat(2_000);
    let wide = "| Wall ".repeat(2_000);
    for additions in [
        format!("TAGS\nT0 = a b\n{doubling}"),
        format!("{}OBJECTS\nGem{}\nred", tag(10), ":T".repeat(40)),
        format!("{}OBJECTS\n{long}:T:T\nred", tag(140)),
        format!("{}LEGEND\nAny = Gem:T:T:T", tag(100)),
        format!("{}RULES\n{}[ Wall ] -> win", tag(10), "T ".repeat(40)),
        format!("{}RULES\nT T [ Wall {wide}] -> win", tag(100)),
        format!("{}OBJECTS\nGem:T\nred\n{}", tag(1_000), format!("{}\n", "0".repeat(1_000)).repeat(1_000)),
    ] {
        assert!(is_refused(&with(&additions)), "{}", &additions[..60]);
    }
    assert!(!is_refused(&with(&format!("{}RULES\nT T [ Wall ] -> win", tag(100)))));
    check_both_sides(SPRITE_SIDE, |side| format!("extensions\nOBJECTS\nPole\nred\n{}", "0\n".repeat(side)));
}
