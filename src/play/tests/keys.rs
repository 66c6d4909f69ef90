//! Key repeat, bindings and the settings file.

use super::*;

fn field(prelude: &str) -> Rig {
    let level = format!("{}P{}\n", "............\n".repeat(11), ".".repeat(11));
    Rig::in_level(
        &with_levels(&crates(prelude, "[ action Player ] -> [ up Player ]"), &level).replace("all Target on Crate", ""),
    )
}

#[test]
fn a_held_key_repeats_at_the_games_interval() {
    let mut rig = field("key_repeat_interval 0.1");
    assert_eq!(rig.press('>').wait(350).at(), (4, 11));
    rig.send(Event::Repeat(Key::Right, Modifiers::default())).send(Event::Release(Key::Right));
    assert_eq!(rig.wait(1000).at(), (4, 11));
}

#[test]
fn two_held_keys_walk_a_staircase_faster() {
    let mut rig = field("key_repeat_interval 0.1");
    assert_eq!(rig.press('>').press('^').wait(300).at(), (3, 8));
}

#[test]
fn losing_focus_lets_go_and_a_system_repeat_takes_hold_again() {
    let mut rig = field("");
    assert_eq!(rig.press('>').send(Event::Focus(false)).wait(1000).at(), (1, 11));
    assert_eq!(rig.send(Event::Repeat(Key::Right, Modifiers::default())).wait(160).at(), (3, 11));
}

#[test]
fn action_repeats_only_where_it_may() {
    assert_eq!(field("").press('x').wait(310).at(), (0, 8));
    assert_eq!(field("norepeat_action").press('x').wait(310).at(), (0, 10));
    assert_eq!(field("noaction").press('x').wait(310).at(), (0, 11));
    let mut rig = field("");
    rig.keys("~").press('x').send(Event::Repeat(Key::Char('x'), Modifiers::default())).wait(1000);
    assert_eq!(rig.at(), (0, 11), "the key that closed the menu is still down");
}

#[test]
fn throttling_drops_the_same_direction_but_not_a_turn() {
    let mut rig = field("throttle_movement");
    assert_eq!(rig.keys(">>>^>").at(), (2, 10));
    assert_eq!(rig.wait(150).keys(">").at(), (3, 10));
}

#[test]
fn control_keys_are_no_game_input_but_for_undo() {
    let (mut rig, control) = (field(""), Modifiers { control: true, ..Modifiers::default() });
    assert_eq!(rig.keys(">").send(Event::Tap(Key::Right, control)).at(), (1, 11));
    assert_eq!(rig.send(Event::Tap(Key::Char('z'), control)).at(), (0, 11));
    assert_eq!(rig.send(Event::Tap(Key::Char('z'), Modifiers { shift: true, ..control })).at(), (1, 11));
    assert_eq!(rig.send(Event::Tap(Key::Char('z'), Modifiers { system: true, ..Modifiers::default() })).at(), (0, 11));
    assert_eq!(rig.keys("цв").at(), (1, 10), "W and D on a Russian keyboard");
}

#[test]
fn a_gamepad_plays_and_is_named_in_prompts() {
    let mut rig = Rig::in_level(CRATES);
    for button in [Pad::Right, Pad::Right, Pad::East, Pad::Start] {
        rig.send(Event::Tap(Key::Pad(button), Modifiers::default()));
    }
    assert_eq!(rig.assert_shows("Undo B").at(), (2, 2));
}

#[test]
fn volume_mute_fullscreen_and_screenshot_have_keys() {
    let mut rig = Rig::in_level(CRATES);
    rig.keys("--r").assert_shows("Volume 80%");
    assert!(rig.has_asked(&Effect::Sound { seed: "9".into(), volume: 0.8 }));
    rig.sounds();
    assert_eq!(rig.keys("mrfp").sounds(), "");
    assert!(rig.has_asked(&Effect::Fullscreen(true)) && rig.has_asked(&Effect::Screenshot));
    let mut next = Rig::at_title(CRATES, &rig.storage);
    assert!(next.has_asked(&Effect::Fullscreen(true)) && next.sounds().is_empty());
}

#[cfg(feature = "toml")]
fn with_settings(file: &str) -> Rig {
    let storage = Disk::default();
    storage.write("settings.toml", file.as_bytes()).unwrap();
    Rig::with(Start::Level(opened(CRATES), 0), &storage, WINDOW, Seed::Clock)
}

#[test]
#[cfg(feature = "toml")]
fn keys_are_rebound_in_the_settings_file() {
    let mut rig = with_settings("[keys]\nright = [\"L\"]\nundo = [\"backspace\"]\nmenu = []");
    assert_eq!(rig.keys(">dlz").at(), (2, 2));
    assert_eq!(rig.send(Event::Tap(Key::Backspace, Modifiers::default())).at(), (1, 2));
    rig.keys("~").click("Keys").assert_shows("Undo Backspace");
}

#[test]
#[cfg(feature = "toml")]
fn mistakes_in_the_settings_are_named_and_the_file_is_kept() {
    let mut rig =
        with_settings("slidding = true\nvolume = 900\nghost = true\n[keys]\nundo = [\"hyper\"]\nretsart = []");
    let warnings = rig.warnings().join("\n");
    for cause in ["did you mean `sliding`", "`volume`", "`hyper`", "`retsart`"] {
        assert!(warnings.contains(cause), "{warnings}");
    }
    assert!(rig.player.context.settings.ghost);

    let mut rig = with_settings("ghost = true\nvolume 3");
    assert!(rig.warnings()[0].contains("line 2"));
    assert_eq!(rig.keys("m").storage.read("settings.toml").unwrap().unwrap(), b"ghost = true\nvolume 3");
}

#[test]
#[cfg(feature = "toml")]
fn a_change_in_the_menu_rewrites_only_its_own_value() {
    let mut rig = with_settings("# mine\nsliding   = false # why not\n[keys]\nghost = [\"b\"]\n");
    rig.keys("~").click("Settings").click("Sliding").click("Ghost");
    let file = String::from_utf8(rig.storage.read("settings.toml").unwrap().unwrap()).unwrap();
    assert_eq!(file, "ghost = true\n# mine\nsliding   = true # why not\n[keys]\nghost = [\"b\"]\n");
}
