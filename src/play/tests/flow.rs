//! From the title screen to the end.

use super::*;
use crate::engine::Cause;

#[test]
fn a_game_runs_from_its_title_to_its_end_with_its_sounds() {
    let mut rig = Rig::at_title(CRATES, &Disk::default());
    rig.assert_shows("Crates by the pzl project # start game # arrow keys to move X to action Z to undo, R to restart");
    rig.keys("x").wait(299).assert_shows("start game").wait(2).assert_shows("Welcome X to continue");
    rig.keys("x").assert_hides("continue").wait(151);
    assert_eq!((rig.sounds(), rig.words()), ("1 2 6 7 3".into(), String::new()));
    rig.keys(">z>r").win(">>>").win(">").assert_shows("Last one").keys("x").wait(151).win("v");
    assert_eq!(rig.sounds(), "8 9 4 3 4 6 7 3 4 5");
    rig.assert_shows("# start game #");
}

#[test]
fn the_waits_ignore_every_key_but_mute() {
    let mut rig = Rig::in_level(CRATES);
    rig.set(|settings| settings.victory_panel = false).keys(">>>").keys("zr~xm").wait(499);
    assert!(rig.player.context.settings.muted && rig.player.screens.panels.is_empty());
    assert_eq!((rig.round().level(), rig.at()), (0, (4, 2)));
    assert_eq!(rig.wait(2).round().level(), 1);
}

#[test]
fn the_title_screen_follows_the_prelude() {
    let rows = |prelude: &str| {
        let script = format!("{prelude}\n{}", CRATES.replace("title Crates", "").replace("author the pzl project", ""));
        let surface = Surface::Cells { columns: 34, rows: 13 };
        let rig = Rig::with(Start::Title(opened(&script)), &Disk::default(), surface, Seed::Clock);
        rig.texts().into_iter().map(|(text, (x, y))| format!("{},{x} {text}", y / 2)).collect::<Vec<_>>()
    };
    let usual = ["1,11 Crate Pusher", "3,23 by Ann Lee", "6,10 # start game #", "9,1 arrow keys to move"];
    assert_eq!(rows("title Crate Pusher\nauthor Ann Lee")[..4], usual);
    assert_eq!(rows("noaction\nnoundo")[0], "2,8 PuzzleScript Game");
    assert_eq!(rows("noaction\nnoundo")[3], "10,1 R to restart");
    let crowded = rows(&format!("title {}\nauthor {}", "word ".repeat(60), "name ".repeat(20)));
    assert!(crowded[4].starts_with("4,") && crowded[4].contains("by name") && crowded[5].starts_with("6,"));
}

#[test]
fn a_rules_message_holds_up_the_win() {
    let mut rig = Rig::in_level(&crates("", "late [ Crate Target ] -> message Home"));
    rig.keys(">>>").wait(2000).assert_shows("Home X to continue").keys("z<");
    assert!(rig.round().victory.is_none());
    rig.keys("x").wait(700).assert_shows("Solved!");
    assert_eq!(rig.sounds(), "3 6 7 4");
}

#[test]
fn again_turns_come_at_their_interval_and_drop_moves() {
    let mut rig = Rig::in_level(&dash(""));
    let start = rig.keys("x").at().0;
    assert_eq!(rig.keys("v").wait(149).at(), (start, 1));
    assert_eq!(rig.wait(2).at(), (start + 1, 1));
    assert_eq!(rig.keys("~").wait(5000).keys("~").at(), (start + 1, 1));
    assert_eq!(rig.keys("z").wait(1000).at(), (1, 1));
    assert_eq!(rig.keys("x").wait(3000).at(), (8, 1));
}

#[test]
fn the_input_buffer_keeps_two_presses() {
    let mut rig = Rig::in_level(&dash(""));
    rig.set(|settings| settings.input_buffer = true).keys("xv<<").wait(3000);
    assert_eq!(rig.at(), (7, 2));
}

#[test]
fn ticks_come_at_their_interval() {
    let falling = crates("realtime_interval 0.5", "[ stationary Player ] -> [ right Player ]");
    let mut rig = Rig::in_level(&with_levels(&falling, CORRIDOR).replace("all Target on Crate", ""));
    assert_eq!(rig.wait(400).keys("v").wait(90).at(), (1, 2));
    assert_eq!(rig.wait(20).at(), (2, 2));
    assert_eq!((rig.wait(60_000).at(), rig.moves()), ((8, 2), 1));
    assert!(rig.round().session.log.len() < 12, "ticks that do nothing stay out of the log");
}

#[test]
fn an_idle_player_asks_for_no_wake_and_no_redraw() {
    let mut rig = Rig::in_level(CRATES);
    rig.keys(">").wait(5000).player.take_redraw();
    assert_eq!(rig.player.wake_at(), None);
    assert!(!rig.wait(5000).player.take_redraw());
}

#[test]
fn the_seed_comes_from_the_clock_the_flag_or_the_date() {
    let seed = |seed| {
        let rig = Rig::with(Start::Level(opened(CRATES), 1), &Disk::default(), WINDOW, seed);
        rig.round().session.beginning.seed.clone()
    };
    assert_eq!(seed(Seed::Daily), "2028-02-29");
    assert_eq!(seed(Seed::Fixed("moon".into())), "moon");
    assert_eq!(seed(Seed::Clock), DATE.as_micros().to_string());
}

#[test]
fn sliding_moves_the_picture_and_not_the_board() {
    let mut rig = Rig::in_level(CRATES);
    rig.set(|settings| settings.sliding = true).think().keys(">>").wait(60);
    let across: Vec<f32> = rig.picture().posed.iter().map(|stamp| place(stamp).0).collect();
    assert!(matches!(across[..], [2.7..2.8, 3.7..3.8]), "{across:?}");
    assert_eq!(rig.at(), (3, 2));
    assert!(rig.wait(70).picture().posed.is_empty());
    assert!(rig.set(|settings| settings.reduced_motion = true).keys("<").picture().posed.is_empty());
}

#[test]
fn what_a_rule_carries_slides_too() {
    let mut rig = Rig::in_level(&crates("tween_length 0.2\nextensions", "down [ action Player | ] -> [ | Player ]"));
    assert_eq!(place(&rig.keys("x").picture().posed[0]), (1.0, 2.0));
}

#[test]
fn a_reload_stays_on_the_level_and_plays_the_moves_under_the_new_rules() {
    let mut rig = Rig::in_level(CRATES);
    rig.keys(">>").player.reload(opened(&CRATES.replace(PUSH, "")), false);
    assert_eq!(rig.at(), (2, 2));
    rig.player.reload(opened(&CRATES.replace("#P.*.O..#", "#P.*O...#")), false);
    assert_eq!((rig.at(), rig.round().victory.is_none()), ((2, 2), true));
}

#[test]
fn a_debugger_sees_each_turn_and_can_hold_the_level_still() {
    let mut rig = Rig::in_level(&dash(""));
    rig.player.take_turns();
    rig.keys("x").wait(151).player.set_paused(true);
    let causes: Vec<Cause> = rig.wait(1000).player.take_turns().iter().map(|turn| turn.cause).collect();
    assert_eq!(causes, [Cause::Input(crate::engine::Input::Action), Cause::Again]);
}
