use super::*;
use crate::render::Colors;

#[test]
fn steps_are_read_as_they_are_written() {
    let text = "ud[again 3]z[left 1,2].[goto 7][clock 60]@[jump][stay][ stay ]";
    assert_eq!(text.parse::<Steps>().unwrap().to_string(), text);
    assert!("u[again -1]".parse::<Steps>().unwrap_err().contains("[again -1]"));
}

#[test]
fn the_samples_are_written_back_as_they_were_read() {
    let save = include_bytes!("../../tests/samples/save-v1.json");
    assert_eq!(parse_save(&parse_save(save).unwrap().to_bytes()), parse_save(save));
    let replay = include_bytes!("../../tests/samples/replay-v1.json");
    assert_eq!(Replay::parse(&Replay::parse(replay).unwrap().to_bytes()), Replay::parse(replay));
}

#[test]
fn a_file_of_another_kind_or_a_later_version_is_refused() {
    let refusal = |bytes: &[u8]| Replay::parse(bytes).unwrap_err();
    assert!(refusal(include_bytes!("../../tests/samples/save-v1.json")).contains("not `pzl replay`"));
    assert!(refusal(br#"{"version": 3}"#).contains("newer pzl"));
    assert_eq!(parse_save(br#"{"format": "pzl save", "version": 4, "levels": 7}"#), Err(Unreadable::Newer));
    assert!(refusal(br#"{"version": 1, "level": 1, "seed": "1", "moves": "uq"}"#).contains("`q`"));
}

#[test]
#[cfg(feature = "toml")]
fn the_sample_settings_open() {
    let (settings, problems) = Settings::parse(&Toml, include_bytes!("../../tests/samples/settings-v1.toml"));
    assert_eq!((problems, settings.colors, settings.volume), (Vec::new(), Colors::ColorBlind, 70));
    assert_eq!(settings.keys["undo"], ["backspace", "ctrl+z", "pad-b"]);
}

#[test]
#[cfg(feature = "toml")]
fn settings_of_a_later_version_apply_as_far_as_they_can_and_lose_nothing() {
    let file = "version = 2\nghost = true\nvolume = \"loud\"\nrumble = true\n";
    let (settings, problems) = Settings::parse(&Toml, file.as_bytes());
    assert!(settings.ghost && settings.volume == 100 && problems[0].contains("newer pzl"), "{problems:?}");
    let patched = Settings { ghost: false, ..settings.clone() }.patch(&Toml, &settings, file.as_bytes());
    assert_eq!(patched, Some(file.replace("ghost = true", "ghost = false")));
}

#[test]
fn a_new_settings_file_holds_the_settings() {
    let settings = Settings { colors: Colors::HighContrast, ghost: true, ..Settings::default() };
    assert_eq!(
        Settings::parse(&Json, settings.new_file(&Json, &[("up", vec!["w"])]).as_bytes()),
        (settings, Vec::new())
    );
}

#[test]
fn a_wrong_value_is_answered_with_the_right_ones() {
    let refusal = |name, value: serde_json::Value| Settings::default().set(name, value).unwrap_err();
    assert_eq!(refusal("volume", "loud".into()), "`volume` goes from 0 to 100");
    assert_eq!(refusal("volume", 101.into()), "`volume` goes from 0 to 100");
    assert!(refusal("colors", true.into()).contains("high-contrast"));
    assert!(refusal("keys", "z".into()).contains("a list for each command"));
}
