//! Recording wins, watching them, and the ghost.

use super::*;
use crate::play::screens::Stage;
use crate::stored::Replay;

fn recorded(script: &str, play: impl FnOnce(&mut Rig)) -> Replay {
    let mut rig = Rig::in_level(script);
    play(&mut rig);
    let names = rig.storage.list("replays").unwrap();
    assert_eq!(names.len(), 1);
    Replay::parse(&rig.storage.read(&names[0]).unwrap().unwrap()).unwrap()
}

fn watching(script: &str, replay: Replay) -> Rig {
    Rig::with(Start::Replay(opened(script), replay), &Disk::default(), WINDOW, Seed::Clock)
}

#[test]
fn a_replay_holds_undos_restarts_redos_and_chains_cut_short() {
    let script = dash("").replace("some Crate", "no Crate").replace(PUSH, "[ > Player | Crate ] -> [ Player | ]");
    let script = script.replace("#........#", "#.*......#");
    let replay = recorded(&script, |rig| {
        rig.keys("x").wait(320).keys("zrvzy>");
    });
    assert_eq!(replay.moves.to_string(), "x[again 2]z@dz[goto 3]r");
    assert_eq!(check_replay(&game_of(&script), &replay), Ok(()));
}

#[test]
fn a_random_realtime_win_replays_to_the_same_board() {
    let script = crates("realtime_interval 0.1", "[ stationary Crate ] -> [ randomdir Crate ]");
    let replay = recorded(&script, |rig| {
        while rig.round().victory.is_none() {
            rig.keys("^").wait(250).keys("z").wait(100);
        }
    });
    assert!(replay.moves.to_string().contains('.'));
    assert_eq!(check_replay(&game_of(&script), &replay), Ok(()));
}

#[test]
fn a_replay_that_no_longer_fits_says_at_which_move() {
    let replay = Replay::parse(include_bytes!("../../../tests/samples/replay-v1.json")).unwrap();
    let verdict = |script: &str| check_replay(&game_of(script), &replay);
    assert_eq!(verdict(CRATES), Ok(()));
    assert_eq!(verdict(&CRATES.replace("message Welcome", "P*O\n\nmessage Welcome")), Ok(()));
    assert!(verdict(&CRATES.replace(PUSH, "")).unwrap_err().contains("at move 4 of 5"));
    assert!(
        verdict(&CRATES.replace("#P.*.O..#", "#P.*..O.#")).unwrap_err().contains("at move 5 of 5, which does not win")
    );
    watching(&CRATES.replace(PUSH, ""), replay).wait(5000).assert_shows("4 of 5").assert_shows("Stopped");
}

#[test]
fn the_viewer_pauses_steps_and_changes_speed() {
    let mut rig = watching(CRATES, recorded(CRATES, |rig| _ = rig.keys("^v>>>")));
    rig.assert_shows("Move 0 of 5").wait(1000).assert_shows("Move 2 of 5");
    rig.keys("x")
        .wait(5000)
        .assert_shows("Move 2 of 5")
        .keys(">")
        .assert_shows("Move 3")
        .keys("<<")
        .assert_shows("Move 1");
    rig.keys("^^x").wait(130).assert_shows("Move 4 of 5 · 4×").wait(1000).assert_shows("Move 5");
    assert_eq!(rig.player.wake_at(), None);
}

#[test]
fn the_best_run_can_be_watched_and_raced() {
    let mut rig = Rig::in_level(CRATES);
    rig.keys("vz^v>>>").wait(600).keys("rv~").click("Watch your best run").assert_shows("Replay").keys("~");
    assert!(rig.picture().floating.is_empty());
    let ghost = rig.keys("g").picture().floating[0];
    assert_eq!((ghost.cell, ghost.pose.opacity < 1.0, rig.at()), ((1, 1), true, (1, 3)));
    assert_eq!(rig.keys(">>").picture().floating[0].cell, (2, 2));
}

#[test]
fn the_best_run_is_shown_without_its_detours() {
    let drawing =
        crates("", "[ stationary Target ] -> [ randomdir Target ] sfx0\n[ moving Target ] -> [ stationary Target ]");
    for script in [CRATES, &drawing] {
        let mut rig = Rig::in_level(script);
        rig.keys("^>>rv>zz>^z>zy>").wait(600).keys("~").click("Watch").assert_shows("Move 0 of 3");
        rig.keys(">>").assert_shows("Move 2 of 3");
        let Stage::Replay(viewer) = &rig.keys(">").player.screens.stage else { panic!("no replay") };
        assert!(viewer.playback.session.engine.won());
    }
}
