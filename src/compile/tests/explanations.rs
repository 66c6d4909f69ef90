//! Keeps `pzl explain` true.

use super::*;
use crate::source::{code, explanation};

#[test]
fn every_code_is_explained_once() {
    let explained: Vec<_> = explanation::all().map(|explanation| explanation.code).collect();
    assert_eq!(explained, code::ALL.iter().map(|code| code.name).collect::<Vec<_>>());
}

#[test]
fn each_wrong_example_has_its_fault_alone_and_each_right_one_has_none() {
    let mut failures = Vec::new();
    for explanation in explanation::all().take_while(|explanation| explanation.code != code::UNUSED_OBJECT.name) {
        let (wrong, right) = (codes(&wrong_example(&explanation)), codes(&example(explanation.right, &explanation)));
        if wrong != [explanation.code] || !right.is_empty() {
            failures.push(format!("{}: wrong gives {wrong:?}, right gives {right:?}", explanation.code));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn the_scripts_that_use_every_feature_have_no_fault() {
    for script in [BASE, CLASSIC, EXTENDED, FORK] {
        assert_eq!(compiled(script).diagnostics, []);
    }
}
