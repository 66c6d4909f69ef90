//! Exported pages, played in a real browser. `probe.js` reads the board off the canvas.

use std::collections::BTreeMap;
use std::fs;

use serde_json::{Value, json};

use crate::browser::Browser;
use crate::{CORRIDOR, Folder, HOSTILE, hostile_game};

const FIRST_LEVEL: &str = "#P.C.T#";
const SECOND_LEVEL: &str = "#T.C.P#";

fn browser() -> Option<Browser> {
    let mut browser = Browser::start()?;
    browser.call("Page.addScriptToEvaluateOnNewDocument", json!({"source": include_str!("probe.js")}));
    Some(browser)
}

fn visit(browser: &mut Browser, folder: &Folder) {
    browser.open(&folder.path("game.html"));
    browser.expect("document.body.dataset.state", "playing");
}

fn middle(browser: &mut Browser, selector: &str) -> (f64, f64) {
    serde_json::from_value(browser.eval(&format!("middle('{selector}')"))).unwrap()
}

fn tap(browser: &mut Browser, selector: &str) {
    let point = middle(browser, selector);
    browser.touch(&[point]);
}

/// Opens the corridor in a browser that holds the sample of a page's storage, with each file's version changed.
fn visit_with_sample(browser: &mut Browser, folder: &Folder, version: u64) -> BTreeMap<String, String> {
    let mut files: BTreeMap<String, String> =
        serde_json::from_str(include_str!("../samples/page-storage-v1.json")).unwrap();
    for text in files.values_mut() {
        let mut file: Value = serde_json::from_str(text).unwrap();
        file["version"] = version.into();
        *text = file.to_string();
    }
    let source = format!("Object.assign(localStorage, {})", json!(files));
    browser.call("Page.addScriptToEvaluateOnNewDocument", json!({"source": source}));
    visit(browser, folder);
    files
}

#[test]
fn the_sample_of_a_pages_storage_opens_where_it_was_left() {
    let (Some(mut browser), folder) = (browser(), Folder::with_game(CORRIDOR)) else { return };
    visit_with_sample(&mut browser, &folder, 1);
    browser.until("row()", "#T.CP.#", |browser| browser.key("x"));
    browser.key("ArrowLeft");
    browser.expect("row()", "#TCP..#");
    assert_eq!(browser.eval("[solved(), asked.sounds, asked.warnings]"), json!([1, 0, 0]), "the sample is muted");
}

#[test]
fn what_a_newer_page_has_stored_is_kept_and_the_game_starts_afresh() {
    let (Some(mut browser), folder) = (browser(), Folder::with_game(CORRIDOR)) else { return };
    let files = visit_with_sample(&mut browser, &folder, 2);
    browser.until("row()", FIRST_LEVEL, |browser| browser.key("x"));
    assert_eq!(browser.eval("asked.warnings"), 2, "one for the save, and one for the settings");
    for (name, text) in files {
        let kept = if name.starts_with("pzl/saves/") { format!("{name}.kept-1") } else { name };
        assert_eq!(browser.eval(&format!("localStorage.getItem('{kept}')")), text);
    }
}

#[test]
fn keys_win_the_game_and_a_reload_finds_the_progress() {
    let (Some(mut browser), folder) = (browser(), Folder::with_game(CORRIDOR)) else { return };
    visit(&mut browser, &folder);
    browser.until("row()", FIRST_LEVEL, |browser| browser.key("x"));
    for (key, row) in [("ArrowRight", "#.PC.T#"), ("d", "#..PCT#"), ("Z", "#.PC.T#"), ("y", "#..PCT#")] {
        browser.key(key);
        browser.expect("row()", row);
    }
    browser.expect("asked.sounds > 0", true);
    browser.expect("rests()", true);
    browser.key("ArrowRight");
    browser.expect("solved()", 1);
    browser.until("row()", SECOND_LEVEL, |browser| browser.key("x"));
    browser.key("ArrowLeft");
    browser.expect("row()", "#T.CP.#");

    visit(&mut browser, &folder);
    browser.until("row()", "#T.CP.#", |browser| browser.key("Enter"));
    // The mouse, on the page's own button. The history has come back with the position.
    let undo = middle(&mut browser, "[data-command=undo]");
    browser.click(undo, "left");
    browser.expect("row()", SECOND_LEVEL);
    (0..3).for_each(|_| browser.key("ArrowLeft"));
    browser.expect("solved()", 2);
    assert_eq!(browser.eval("performance.getEntriesByType('resource').length"), 0);
    assert!(browser.errors.is_empty(), "{:?}", browser.errors);
}

#[test]
fn a_finger_wins_the_game_and_a_reload_finds_the_progress() {
    let (Some(mut browser), folder) = (browser(), Folder::with_game(CORRIDOR)) else { return };
    browser.become_a_phone();
    visit(&mut browser, &folder);
    browser.until("row()", FIRST_LEVEL, |browser| tap(browser, "canvas"));
    let swipe_right = [(100.0, 200.0), (180.0, 210.0)];
    browser.touch(&swipe_right);
    browser.expect("row()", "#.PC.T#");
    tap(&mut browser, "[data-key=z]");
    browser.expect("row()", FIRST_LEVEL);
    (0..3).for_each(|_| browser.touch(&swipe_right));
    browser.expect("solved()", 1);

    visit(&mut browser, &folder);
    browser.until("row()", SECOND_LEVEL, |browser| tap(browser, "[data-key=x]"));
    (0..3).for_each(|_| tap(&mut browser, "[data-key=ArrowLeft]"));
    browser.expect("solved()", 2);
    assert!(browser.errors.is_empty(), "{:?}", browser.errors);
}

#[test]
fn a_game_that_takes_the_mouse_gets_both_buttons_from_a_mouse_or_a_finger() {
    let script = CORRIDOR
        .replace("key_repeat_interval 100", "mouse_left Put\nmouse_right Take")
        .replace("LEGEND", "Put\nwhite\n\nTake\nblack\n\nLEGEND")
        .replace("Player, Wall, Crate", "Player, Wall, Crate\nPut, Take")
        .replace("RULES", "RULES\n[ Put ] -> [ Crate ]\n[ Take ] -> [ no Crate ]");
    let (Some(mut browser), folder) = (browser(), Folder::with_game(&script)) else { return };
    browser.become_a_phone();
    visit(&mut browser, &folder);
    browser.until("row()", FIRST_LEVEL, |browser| browser.key("x"));
    let (x, y) = middle(&mut browser, "canvas");
    let cell = |column: f64| (x * (2.0 * column + 1.0) / 7.0, y - x / 7.0);
    browser.click(cell(3.0), "right");
    browser.expect("row()", "#P...T#");
    browser.click(cell(2.0), "left");
    browser.touch(&[cell(4.0)]);
    browser.expect("row()", "#PC.CT#");
    tap(&mut browser, ".right-click");
    browser.expect("document.querySelector('.right-click').ariaPressed", "true");
    browser.touch(&[cell(2.0)]);
    browser.expect("row()", "#P..CT#");
}

#[test]
fn a_long_script_plays_from_a_page_that_is_still_under_a_megabyte() {
    let script = CORRIDOR.to_owned() + &"(a note, with an é)\n".repeat(30_000);
    let folder = Folder::with_game(&script);
    assert!(std::fs::read(folder.path("game.html")).unwrap().len() < 1_000_000);
    assert!(crate::said(&mut folder.pzl("extract game.html"), 0) == script);
    let Some(mut browser) = browser() else { return };
    visit(&mut browser, &folder);
    browser.until("row()", FIRST_LEVEL, |browser| browser.key("x"));
}

#[test]
fn hostile_words_stay_words() {
    let (Some(mut browser), folder) = (browser(), Folder::with_game(&hostile_game())) else { return };
    visit(&mut browser, &folder);
    browser.until("row()", FIRST_LEVEL, |browser| browser.key("x"));
    assert_eq!(browser.eval("document.title"), HOSTILE);
    assert_eq!(browser.eval("document.querySelector('header').textContent"), format!("{HOSTILE} by {HOSTILE}"));
    assert_eq!(browser.eval("document.querySelectorAll('header *, script').length"), 5);
    assert_eq!(browser.eval("sourceCode"), hostile_game());
}

#[test]
fn it_plays_in_a_sandboxed_frame_where_storage_throws() {
    let (Some(mut browser), folder) = (browser(), Folder::with_game(CORRIDOR)) else { return };
    let host = r#"<iframe sandbox="allow-scripts" src="game.html" width="640" height="400"></iframe>"#;
    fs::write(folder.path("host.html"), host).unwrap();
    browser.open(&folder.path("host.html"));
    let frame = middle(&mut browser, "iframe");
    browser.until("rowInFrame()", FIRST_LEVEL, |browser| browser.click(frame, "left"));
    (0..3).for_each(|_| browser.key("ArrowRight"));
    browser.until("rowInFrame()", SECOND_LEVEL, |browser| browser.key("x"));
    assert_eq!(browser.eval("localStorage.length"), 0);
    assert!(browser.errors.is_empty(), "{:?}", browser.errors);
}
