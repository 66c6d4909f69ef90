//! What differs from browser to browser: keys, storage, tabs, the Back button and frames.

use std::fs;

use crate::CORRIDOR;
use crate::browser::Browser;
use crate::chromium::Chromium;
use crate::site::Site;
use crate::webdriver::WebDriver;

pub const FIRST_LEVEL: &str = "#P.C.T#";
pub const SECOND_LEVEL: &str = "#T.C.P#";

#[test]
fn chromium_keeps_progress_through_reloads_tabs_back_and_frames() {
    Chromium::start().into_iter().for_each(|browser| keeps_progress(browser, false));
}

#[test]
fn firefox_keeps_progress_through_reloads_tabs_back_and_frames() {
    WebDriver::firefox().into_iter().for_each(|browser| keeps_progress(browser, false));
}

#[test]
fn webkit_keeps_progress_through_reloads_tabs_back_and_frames() {
    WebDriver::webkit().into_iter().for_each(|browser| keeps_progress(browser, true));
}

/// Each part has a site of its own, and so storage of its own.
fn keeps_progress(mut browser: impl Browser, forgets_in_frames: bool) {
    keys_win_the_game_and_a_reload_finds_the_progress(&mut browser);
    an_old_tab_catches_up_and_never_replaces_the_new_position(&mut browser);
    the_back_button_leads_to_the_new_position(&mut browser);
    it_plays_in_a_frame_from_another_site(&mut browser, forgets_in_frames);
}

#[track_caller]
pub fn resume(browser: &mut impl Browser, address: &str, row: &str) {
    browser.visit(address);
    browser.until("row() != ''", true, |browser| browser.key("Enter"));
    browser.expect("row()", row);
}

#[track_caller]
pub fn step(browser: &mut impl Browser, key: &str, row: &str) {
    browser.key(key);
    browser.expect("row()", row);
}

fn keys_win_the_game_and_a_reload_finds_the_progress(browser: &mut impl Browser) {
    let site = Site::with_game(CORRIDOR);
    resume(browser, &site.game(), FIRST_LEVEL);
    for (key, row) in [("ArrowRight", "#.PC.T#"), ("d", "#..PCT#"), ("Z", "#.PC.T#"), ("y", "#..PCT#")] {
        step(browser, key, row);
    }
    browser.expect("asked.sounds > 0", true);
    browser.expect("rests('callbacks', 1000)", true);
    browser.key("ArrowRight");
    browser.expect("solved()", 1);
    browser.until("row()", SECOND_LEVEL, |browser| browser.key("x"));
    step(browser, "ArrowLeft", "#T.CP.#");

    resume(browser, &site.game(), "#T.CP.#");
    // The mouse, on the page's own button. The history has come back with the position.
    let undo = browser.middle("[data-command=undo]");
    browser.click(undo);
    browser.expect("row()", SECOND_LEVEL);
    (0..3).for_each(|_| browser.key("ArrowLeft"));
    browser.expect("solved()", 2);
    assert_eq!(browser.eval("performance.getEntriesByType('resource').length + asked.warnings"), 0);
    assert_eq!(browser.eval("asked.errors.join()"), "");
}

fn an_old_tab_catches_up_and_never_replaces_the_new_position(browser: &mut impl Browser) {
    let site = Site::with_game(CORRIDOR);
    resume(browser, &site.game(), FIRST_LEVEL);
    step(browser, "d", "#.PC.T#");
    browser.expect("/\"x*r\"/.test(saves())", true);
    let old = browser.open_tab();
    resume(browser, &site.game(), "#.PC.T#");
    step(browser, "d", "#..PCT#");
    browser.close_tab_and_go_to(old);
    browser.expect("row()", "#..PCT#");
    resume(browser, &site.game(), "#..PCT#");
}

fn the_back_button_leads_to_the_new_position(browser: &mut impl Browser) {
    let site = Site::with_game(CORRIDOR);
    resume(browser, &site.game(), FIRST_LEVEL);
    step(browser, "d", "#.PC.T#");
    resume(browser, &site.address("game.html?again#here"), "#.PC.T#");
    step(browser, "d", "#..PCT#");
    browser.eval("void setTimeout(() => history.back())");
    browser.expect("location.search", "");
    // A browser that has not kept the page shows its title again.
    browser.until("row()", "#..PCT#", |browser| browser.key("Enter"));
    resume(browser, &site.game(), "#..PCT#");
}

fn it_plays_in_a_frame_from_another_site(browser: &mut impl Browser, forgets: bool) {
    let site = Site::with_game(CORRIDOR);
    let host = format!(r#"<head></head><iframe src="{}" width="640" height="400"></iframe>"#, site.game());
    fs::write(site.folder.path("host.html"), host).unwrap();
    for (start, end) in [(FIRST_LEVEL, "#.PC.T#"), ("#.PC.T#", "#..PCT#")] {
        browser.open(&format!("http://localhost:{}/host.html", site.port));
        browser.until("inFrame().then(it => it.row)", start, |browser| {
            browser.in_frame(|browser| {
                browser.click((20.0, 200.0));
                browser.key("Enter");
            });
        });
        browser.in_frame(|browser| browser.key("d"));
        browser.expect("inFrame().then(it => it.row)", end);
        browser.expect("inFrame().then(it => it.warnings)", u32::from(forgets));
    }
}
