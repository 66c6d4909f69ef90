use crate::compile::game_of;
use crate::syntax::Keyword;

const SCRIPT: &str = "title T\n#\nOBJECTS\nBackground .\nblack\n\nPlayer p\nred\n\nLEGEND\nSOUNDS\nsfx0 1\n\
    COLLISIONLAYERS\nBackground\nPlayer\nRULES\n[ > Player ] -> again\nWINCONDITIONS\nLEVELS\np.\n";

fn fingerprint(prelude: &str, old: &str, new: &str) -> u64 {
    let game = game_of(&SCRIPT.replace('#', prelude).replace(old, new));
    game.fingerprint(&game.levels[0])
}

#[test]
fn a_fingerprint_follows_play_and_not_looks() {
    let plain = fingerprint("", "?", "");
    for (old, new) in
        [("red", "blue"), ("RULES", "RULES\n\n(note)"), ("again", "again sfx0 message Hi"), ("0 1", "0 2")]
    {
        assert_eq!(fingerprint("author A\nkey_repeat_interval 1", old, new), plain, "{new}");
    }
    let settings = "noaction,noundo,norestart,realtime_interval 1,realtime_interval 2,flickscreen 1x1,extensions,\
        (pzl: fork),local_radius 1,local_radius 2,mouse_clicks,allow_undo_level,smoothscreen 1x1,\
        nokeyboard,undo_random,mouse_left Player,counter move_limit 3,run_rules_on_level_start,require_player_movement";
    let mut all: Vec<u64> = settings.split(',').map(|setting| fingerprint(setting, "?", "")).chain([plain]).collect();
    let edits = [("again", "win"), ("> P", "< P"), ("p.", ".p"), ("LEVELS", "no Player\nLEVELS")];
    all.extend(edits.map(|(old, new)| fingerprint("", old, new)));
    assert!(all.iter().enumerate().all(|(at, print)| !all[..at].contains(print)), "{all:?}");
}

#[test]
fn every_word_of_a_command_compiles_to_that_command() {
    let is_call = |word| matches!(word, Keyword::Gosub | Keyword::Repeat);
    for word in Keyword::texts(|word| word.is_command() || word.is_extended_command() && !is_call(word)) {
        let is_setting = super::Setting::ALL.iter().any(|&(_, name)| name == word);
        let (written, word) = match word {
            "sfxN" => ("sfx12".into(), "sfx12"),
            "goto" => ("goto End".into(), word),
            "play" => ("play none".into(), word),
            _ if word.starts_with("afx") => ("afx:fade".into(), "afx"),
            _ => (format!("{word} {}", if is_setting { "wipe" } else { "" }), word),
        };
        let script = SCRIPT
            .replace('#', "extensions\nruntime_metadata_twiddling\nmusic a a.ogg")
            .replace("LEVELS", "LEVELS\nsection End");
        let game = game_of(&script.replace("again", &written));
        assert_eq!(game.rules.lines[0].commands.iter().map(ToString::to_string).collect::<Vec<_>>(), [word]);
    }
}

#[test]
fn a_level_is_found_by_number_or_name() {
    let find =
        |wanted| super::find_level(wanted, [Some("The Hall"), None, Some("1"), Some("Twin"), Some("twin")].into_iter());
    assert_eq!(["2", " the hall", "1"].map(find), [Ok(1), Ok(0), Ok(0)]);
    for (wanted, said) in [("6", "levels 1 to 5"), ("the hal", "did you mean `the hall`"), ("Twin", "levels 4 and 5")] {
        assert!(find(wanted).unwrap_err().contains(said), "{wanted}");
    }
}
