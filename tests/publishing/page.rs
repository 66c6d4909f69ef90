//! Exported pages, played in Chromium. `probe.js` reads the board off the canvas.

use std::collections::BTreeMap;
use std::fs;

use serde_json::{Value, json};

use crate::browser::Browser;
use crate::chromium::Chromium;
use crate::engines::{FIRST_LEVEL, SECOND_LEVEL, resume, step};
use crate::site::{PROBE, Site};
use crate::{CORRIDOR, Folder, HOSTILE, hostile_game};

/// Gives the site the sample of a page's storage, with each file's version changed.
fn store_sample(browser: &mut Chromium, site: &Site, version: u64) -> BTreeMap<String, String> {
    let mut files: BTreeMap<String, String> =
        serde_json::from_str(include_str!("../samples/page-storage-v1.json")).unwrap();
    for text in files.values_mut() {
        let mut file: Value = serde_json::from_str(text).unwrap();
        file["version"] = version.into();
        *text = file.to_string();
    }
    browser.open(&site.address("blank.html"));
    browser.eval(&format!("void Object.assign(localStorage, {})", json!(files)));
    files
}

#[test]
fn the_sample_of_a_pages_storage_opens_where_it_was_left() {
    let (Some(mut browser), site) = (Chromium::start(), Site::with_game(CORRIDOR)) else { return };
    store_sample(&mut browser, &site, 1);
    resume(&mut browser, &site.game(), "#T.CP.#");
    step(&mut browser, "ArrowLeft", "#TCP..#");
    assert_eq!(browser.eval("[solved() > 0, asked.sounds, asked.warnings]"), json!([true, 0, 0]), "it is muted");
    let mute = "document.querySelector('[data-command=mute]').innerText";
    browser.eval("document.body.classList.add('touch')");
    browser.expect(mute, "Muted");
    browser.key("m");
    browser.expect(mute, "Sound");
}

#[test]
fn what_a_newer_page_has_stored_is_kept_and_the_game_starts_afresh() {
    let (Some(mut browser), site) = (Chromium::start(), Site::with_game(CORRIDOR)) else { return };
    let files = store_sample(&mut browser, &site, 99);
    resume(&mut browser, &site.game(), FIRST_LEVEL);
    (0..3).for_each(|_| browser.key("d"));
    browser.until("row()", SECOND_LEVEL, |browser| browser.key("x"));
    assert_eq!(browser.eval("asked.warnings"), 2, "one for the save, and one for the settings");
    for (name, text) in files {
        assert_eq!(browser.eval(&format!("Object.values(localStorage).includes({})", json!(text))), true, "{name}");
    }
}

#[test]
fn two_pages_on_one_site_keep_their_own_progress() {
    let (Some(mut browser), site) = (Chromium::start(), Site::with_game(CORRIDOR)) else { return };
    fs::write(site.folder.path("other.pzl"), CORRIDOR.replace("title Corridor", "title Other")).unwrap();
    site.folder.pzl("export other.pzl -o other.html").assert().success();
    resume(&mut browser, &site.game(), FIRST_LEVEL);
    step(&mut browser, "d", "#.PC.T#");
    resume(&mut browser, &site.address("other.html"), FIRST_LEVEL);
    (0..3).for_each(|_| browser.key("d"));
    browser.expect("solved()", 1);
    resume(&mut browser, &site.game(), "#.PC.T#");
}

#[test]
fn a_win_in_full_storage_is_saved_once_there_is_room() {
    let (Some(mut browser), site) = (Chromium::start(), Site::with_game(CORRIDOR)) else { return };
    resume(&mut browser, &site.game(), FIRST_LEVEL);
    let fill = "try { localStorage.filler = (localStorage.filler ?? '') + 'x'.repeat(n) } catch {}";
    browser.eval(&format!("for (let n = 1 << 23; n > 0; n >>= 1) {fill}"));
    (0..3).for_each(|_| browser.key("d"));
    browser.until("row()", SECOND_LEVEL, |browser| browser.key("x"));
    assert_eq!(browser.eval("[solved(), asked.warnings > 0]"), json!([0, true]));
    browser.eval("delete localStorage.filler");
    step(&mut browser, "a", "#T.CP.#");
    resume(&mut browser, &site.game(), "#T.CP.#");
    assert_eq!(browser.eval("[solved(), /rrr/.test(Object.values(localStorage))]"), json!([1, true]));
}

#[test]
fn progress_is_downloaded_on_one_site_and_loaded_on_another() {
    /// Counted from the menu's end.
    fn choose(browser: &mut Chromium, row: usize) {
        browser.key("Escape");
        (0..row).for_each(|_| browser.key("ArrowUp"));
        browser.key("Enter");
    }
    let (Some(mut browser), site) = (Chromium::start(), Site::with_game(CORRIDOR)) else { return };
    let downloads = site.folder.path("downloads");
    let saving = json!({"behavior": "allow", "downloadPath": downloads, "eventsEnabled": true});
    browser.call("Browser.setDownloadBehavior", saving);
    resume(&mut browser, &site.game(), FIRST_LEVEL);
    (0..3).for_each(|_| browser.key("d"));
    browser.until("row()", SECOND_LEVEL, |browser| browser.key("x"));
    step(&mut browser, "a", "#T.CP.#");
    choose(&mut browser, DOWNLOAD_ROW);
    browser.receive(|message| message["params"]["state"] == "completed");
    let file = fs::read_dir(downloads).unwrap().next().unwrap().unwrap().path();

    let other = Site::with_game(CORRIDOR);
    resume(&mut browser, &other.game(), FIRST_LEVEL);
    browser.call("Page.setInterceptFileChooserDialog", json!({"enabled": true}));
    browser.eval("document.getElementById('picker').onclick = () => asked.picker = true");
    choose(&mut browser, DOWNLOAD_ROW - 1);
    browser.expect("asked.picker", true);
    let picker = browser.call("Runtime.evaluate", json!({"expression": "document.getElementById('picker')"}));
    browser.call("DOM.setFileInputFiles", json!({"files": [file], "objectId": picker["result"]["objectId"]}));
    browser.expect("solved()", 1);
    resume(&mut browser, &other.game(), "#T.CP.#");
}
const DOWNLOAD_ROW: usize = 3;

#[test]
fn keys_work_on_any_layout_and_with_a_macs_shortcuts() {
    let (Some(mut browser), site) = (Chromium::start(), Site::with_game(CORRIDOR)) else { return };
    browser.open(&site.address("blank.html"));
    browser.eval(r#"localStorage["pzl/settings.json"] = '{"version": 1, "keys": {"left": ["f24"]}}'"#);
    resume(&mut browser, &site.game(), FIRST_LEVEL);
    let (control, command, shift) = (2, 4, 8);
    for (key, code, modifiers, row) in [
        ("ד", "KeyS", 0, "#..C.T#"),
        ("'", "KeyW", 0, FIRST_LEVEL),
        ("в", "KeyD", 0, "#.PC.T#"),
        // On a Turkish F keyboard it is where R is on others.
        ("ı", "KeyR", 0, "#.PC.T#"),
        ("d", "KeyG", 0, "#..PCT#"),
        ("z", "KeyZ", command, "#.PC.T#"),
        ("Z", "KeyZ", control | shift, "#..PCT#"),
        ("F24", "F24", 0, "#.P.CT#"),
    ] {
        browser.chord(json!({"key": key, "code": code, "modifiers": modifiers}));
        browser.expect("row()", row);
    }
}

#[test]
fn a_page_carries_the_glyphs_of_its_script_and_no_others() {
    let titled = |title| CORRIDOR.replace("title Corridor", &format!("title {title}"));
    let size = |script: &str| fs::metadata(Folder::with_game(script).path("game.html")).unwrap().len();
    assert!((100..1000).contains(&(size(&titled("庭の散歩")) - size(CORRIDOR))));
    let Some(mut browser) = Chromium::start() else { return };
    // Boxes would all take the same ink.
    let [little, much] = ["一一一一", "鬱鬱鬱鬱"].map(|title| {
        let site = Site::with_game(&titled(title));
        browser.visit(&site.game());
        browser.expect("asked.paints > 0", true);
        browser.eval("countColor('255,255,255')").as_u64().unwrap()
    });
    assert!(much > little + 400, "{little} and {much} pixels");
}

#[test]
fn a_long_script_plays_from_a_disk_in_a_page_that_is_still_within_its_size() {
    let script = CORRIDOR.to_owned() + &"(a note, with an é)\n".repeat(30_000);
    let folder = Folder::with_game(&script);
    assert!(fs::read(folder.path("game.html")).unwrap().len() < 1_500_000);
    assert!(crate::said(&mut folder.pzl("extract game.html"), 0) == script);
    let Some(mut browser) = Chromium::start() else { return };
    browser.call("Page.addScriptToEvaluateOnNewDocument", json!({"source": PROBE}));
    let address = format!("file://{}", folder.path("game.html").display());
    resume(&mut browser, &address, FIRST_LEVEL);
    step(&mut browser, "d", "#.PC.T#");
    resume(&mut browser, &address, "#.PC.T#");
}

#[test]
fn hostile_words_stay_words() {
    let (Some(mut browser), site) = (Chromium::start(), Site::with_game(&hostile_game())) else { return };
    resume(&mut browser, &site.game(), FIRST_LEVEL);
    assert_eq!(browser.eval("document.title"), HOSTILE);
    assert_eq!(browser.eval("document.querySelector('header').textContent"), format!("{HOSTILE} by {HOSTILE}"));
    // The script, its glyphs, the player and its code.
    assert_eq!(browser.eval("document.querySelectorAll('header *, body script').length"), 2 + 4);
    assert_eq!(browser.eval("sourceCode"), hostile_game());
}

#[test]
fn it_warns_and_plays_on_in_a_sandboxed_frame_where_storage_throws() {
    let (Some(mut browser), site) = (Chromium::start(), Site::with_game(CORRIDOR)) else { return };
    let host = r#"<head></head><iframe sandbox="allow-scripts" src="game.html" width="640" height="400"></iframe>"#;
    fs::write(site.folder.path("host.html"), host).unwrap();
    browser.open(&site.address("host.html"));
    let frame = browser.middle("iframe");
    browser.until("inFrame().then(it => it.row)", FIRST_LEVEL, |browser| browser.click(frame));
    (0..3).for_each(|_| browser.key("ArrowRight"));
    browser.until("inFrame().then(it => it.row)", SECOND_LEVEL, |browser| browser.key("x"));
    assert_eq!(browser.eval("inFrame().then(it => [it.warnings, localStorage.length])"), json!([1, 0]));
}
