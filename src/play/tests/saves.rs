//! Progress, and all that can happen to it.

use super::*;

fn save_name(storage: &Disk) -> String {
    storage.list("saves").unwrap().into_iter().find(|name| name.ends_with(".json")).unwrap()
}

/// Storage in which the first level is solved, and the second is next.
fn after_one_win() -> Disk {
    let mut rig = Rig::in_level(CRATES);
    rig.win(">>>").storage.clone()
}

#[test]
fn quitting_keeps_the_position_and_its_whole_history() {
    let mut rig = Rig::in_level(CRATES);
    rig.keys("^>>zzzv>").wait(7000).send(Event::Quit);
    assert!(rig.has_asked(&Effect::Quit));
    Rig::at_title(CRATES, &rig.storage).assert_shows("new game # continue #");
    let mut rig = rig.reopen(CRATES);
    assert_eq!((rig.at(), rig.round().undos, rig.round().clock.elapsed.as_secs()), ((2, 3), 3, 7));
    assert_eq!(rig.keys("t^>x").at(), (3, 1));
    assert_eq!(rig.keys("~").click("Title screen").keys("^x").wait(300).keys("x").wait(151).at(), (1, 2));
}

#[test]
fn a_chain_that_was_left_half_way_goes_on() {
    let mut rig = Rig::in_level(&dash(""));
    let left_at = rig.keys("x").wait(320).at();
    let mut rig = rig.reopen(&dash(""));
    assert_eq!((rig.at(), rig.wait(2000).at()), (left_at, (8, 1)));
}

#[test]
fn wins_and_checkpoints_are_saved_at_once() {
    let script = crates("", "late [ Player | Crate ] -> checkpoint");
    let mut rig = Rig::in_level(&script);
    rig.keys(">^");
    assert_eq!(Rig::at_title(&script, &rig.storage).keys("x").wait(300).at(), (2, 2));
    rig.keys("v>>");
    assert_eq!(Rig::at_title(&script, &rig.storage).keys("x").wait(300).round().level(), 1);
}

#[test]
fn moves_are_saved_after_a_pause_in_case_the_process_is_killed() {
    let mut rig = Rig::in_level(CRATES);
    rig.keys("^>").wait(3000);
    assert_eq!(Rig::at_title(CRATES, &rig.storage).keys("x").wait(300).at(), (2, 1));
}

#[test]
fn a_page_that_is_hidden_saves_its_swipes() {
    let mut rig = Rig::in_level(CRATES);
    rig.send(Event::Command(Command::Down)).send(Event::Suspend);
    assert_eq!(Rig::at_title(CRATES, &rig.storage).keys("x").wait(300).at(), (1, 3));
}

fn at(location: &str, script: &str, storage: &Disk) -> Rig {
    Rig::with(Start::Title(Opened { location: location.into(), ..opened(script) }), storage, WINDOW, Seed::Clock)
}

impl Rig {
    fn solved(&self) -> Vec<bool> {
        (0..self.player.screens.playing().unwrap().game().levels.len()).map(|it| self.record(it).solved).collect()
    }

    fn resume(&mut self) -> &mut Self {
        self.keys("x").wait(300)
    }
}

const HERE: &str = "/games/crates.pzl";
const THERE: &str = "/elsewhere/boxes.txt";

#[test]
fn progress_follows_a_game_that_is_moved_or_edited() {
    let next_level = |script: &str, location: &str| {
        let storage = after_one_win();
        storage.gone.borrow_mut().extend((location != HERE).then(|| HERE.to_owned()));
        at(location, script, &storage).resume().player.screens.round().map(|round| round.level())
    };
    assert_eq!(next_level(CRATES, THERE), Some(1));
    assert_eq!(next_level(&CRATES.replace("title Crates", "title Boxes"), THERE), Some(1));
    assert_eq!(next_level(&CRATES.replace("title Crates", "title Boxes"), HERE), Some(1));
    assert_eq!(next_level(&crates("", "[ action Player ] -> win"), THERE), Some(1));
    assert_eq!(next_level(&CRATES.replace("message Welcome", "P*O\n\nmessage Welcome"), HERE), Some(2));
    assert_eq!(next_level(&CRATES.replace("#P*O.#", "#P.*O#"), HERE), Some(1));
    let other = with_levels(CRATES, "message Other\n\nP*O\n\nO*P");
    assert_eq!(next_level(&other, THERE), None, "a title alone does not make it the same game");
    assert_eq!(next_level(&other.replace("title Crates", "title Other"), HERE), None, "nor does a file name");
}

#[test]
fn while_the_old_file_is_there_only_a_signed_game_with_most_of_its_levels_gets_a_copy() {
    let unsigned = CRATES.replace("author the pzl project", "");
    let one_level = format!("{}\n", &CRATES[..CRATES.find("\n\n######\n").unwrap()]);
    for (played, opened, is_copied) in [
        (CRATES, CRATES, true),
        (CRATES, &*CRATES.replace("title Crates", "title Boxes"), false),
        (CRATES, &*one_level, false),
        (&*unsigned, &*unsigned, false),
    ] {
        let mut rig = Rig::in_level(played);
        let before = rig.win(">>>").keys("<").send(Event::Quit).storage.files();
        let mut second = at(THERE, opened, &rig.storage);
        assert_eq!(second.solved()[0], is_copied, "{opened}");
        second.player.start_level(0);
        second.win(">>>").send(Event::Quit);
        assert!(
            before.iter().all(|file| second.storage.files().contains(file)),
            "the first game's files are as they were"
        );
    }
}

#[test]
fn a_game_that_moves_away_and_back_brings_all_its_wins() {
    let (script, storage) = (CRATES.replace("author the pzl project", ""), Disk::default());
    for (level, (from, to)) in [(THERE, HERE), (HERE, THERE), (THERE, HERE)].into_iter().enumerate() {
        storage.gone.replace([from.to_owned()].into());
        let mut rig = at(to, &script, &storage);
        assert_eq!(rig.solved(), [level > 0, level > 1, false]);
        rig.player.start_level(level);
        rig.keys([">>>", ">", "v"][level]);
    }
}

#[test]
fn an_edited_level_stays_solved_only_if_it_plainly_resembles_the_old_one() {
    let record = |script: &str| Rig::at_title(script, &after_one_win()).record(0);
    let edited = record(&CRATES.replace("#P.*.O..#", "#P.*..O.#"));
    assert!(edited.solved && edited.stars == 3 && edited.best.is_none() && edited.par.is_none());
    assert!(record(&CRATES.replace("Crate", "Box").replace("title Boxs", "title Crates")).solved, "a name changed");
    for row in ["#.O.*..P#", "#P..*.O.#", "#P**OO.##"] {
        assert!(!record(&CRATES.replace("#P.*.O..#", row)).solved, "{row}");
    }
}

#[test]
fn what_does_not_fit_todays_script_comes_back_when_it_fits_again() {
    let cut = CRATES.replace("#P.*.O..#", "#O*P..#.#");
    let mut rig = Rig::in_level(CRATES);
    rig.keys("^>>");
    let mut rig = rig.reopen(&cut);
    rig.player.start_level(0);
    rig.keys("v");
    assert_eq!(rig.reopen(CRATES).at(), (3, 1));

    let (stuck, mut rig) =
        (crates("", "[ up Player ] -> cancel\n[ down Player ] -> [ right Player ]"), Rig::in_level(CRATES));
    rig.keys("^>>");
    let mut rig = rig.reopen(&stuck);
    rig.assert_shows("back at the start").keys("v");
    assert_eq!(rig.reopen(CRATES).at(), (3, 1));
}

#[test]
fn a_copy_that_has_played_nothing_writes_nothing() {
    let mut rig = Rig::at_title(CRATES, &Disk::default());
    assert!(rig.resume().resume().think().send(Event::Quit).storage.files().is_empty());
    let mut rig = Rig::at_title(CRATES, &after_one_win());
    let before = rig.storage.files();
    rig.keys("l<x").think().keys("~").click("Watch").keys("~~").click("Title").keys("^").resume().resume().think();
    assert_eq!(rig.send(Event::Quit).storage.files(), before);
    assert_eq!(rig.reopen(CRATES).round().level(), 1, "neither watching nor `new game` moves `continue`");
}

#[test]
fn a_new_game_and_a_clean_start_erase_no_attempt() {
    let mut rig = Rig::in_level(CRATES);
    rig.keys("^>>").player.start_level(2);
    let third = rig.keys("<").at();
    rig.keys("~").click("Title").keys("^").resume().resume();
    assert_eq!(rig.keys("v").at(), (1, 3));
    assert_eq!(rig.keys("~").click("Start over").click("Clean start").at(), (1, 2));
    let mut rig = rig.reopen(CRATES);
    assert_eq!(
        [rig.at(), rig.keys("~").click("Another").at(), rig.keys("~").click("Another").at()],
        [(1, 2), (1, 3), (3, 1)]
    );
    assert_eq!(rig.keys("l>>x").at(), third);
}

#[test]
fn an_old_tab_replaces_nothing_and_catches_up() {
    let mut old = Rig::in_level(CRATES);
    old.keys("^").send(Event::Suspend);
    let mut new = Rig::at_title(CRATES, &old.storage);
    new.resume().keys(">>>").send(Event::Quit);
    old.send(Event::Suspend);
    assert_eq!(Rig::at_title(CRATES, &old.storage).resume().at(), (4, 1));
    assert_eq!(old.send(Event::Focus(true)).at(), (4, 1));
}

#[test]
fn replays_outlast_a_full_disk_and_are_pruned_to_the_best_and_the_latest() {
    let mut rig = Rig::in_level(CRATES);
    let best = |rig: &Rig| best_replays(&rig.storage, &opened(CRATES))[0].1.moves.to_string();
    rig.storage.room.set(Some(1));
    rig.keys(">>>");
    assert!(Rig::at_title(CRATES, &rig.storage).record(0).solved, "the save goes first");
    rig.storage.room.set(None);
    assert_eq!(best(rig.wait(3000)), "rrr");
    (0..15).for_each(|_| _ = rig.keys("r^v>>>").wait(600));
    let replays = rig.storage.list("replays").unwrap();
    assert_eq!((replays.len(), &*best(&rig)), (11, "rrr"));
    rig.storage.remove(&format!("replays/{}", rig.record(0).best.unwrap().replay)).unwrap();
    assert_eq!(best(&rig), "udrrr");
}

#[test]
fn a_long_attempt_resumes_without_playing_it_again_and_still_has_its_history() {
    let script = crates("realtime_interval 0.01", "[ stationary Crate ] -> [ randomdir Crate ]");
    let script = script
        .replace("all Target on Crate", "no Crate")
        .replace("#P.*.O..#", "#P..#*..#")
        .replace("#.......#", "#...#...#");
    let mut rig = Rig::in_level(&script);
    (0..15).for_each(|_| _ = rig.keys("^").wait(2000).keys("v").wait(2000));
    let state = rig.round().session.engine.state();
    let mut next = Rig::at_title(&script, &rig.send(Event::Quit).storage);
    next.keys("x").wait(299).player.advance(&|| Duration::from_millis(300));
    assert!(next.round().session.length < 10 && next.round().session.engine.state() == state);
    for rig in [&mut rig, &mut next] {
        rig.player.set_paused(true);
        (0..28).for_each(|_| _ = rig.keys("z").think());
        rig.keys("y");
    }
    assert_eq!((next.moves(), next.round().session.engine.state()), (3, rig.round().session.engine.state()));
}

#[test]
fn a_page_mends_its_settings_and_carries_its_progress_in_a_file() {
    let page = || {
        let storage = Disk { is_page: true, ..Disk::default() };
        storage.write("settings.json", b"{\"ghost\": tr").unwrap();
        storage
    };
    let visit = |script: &str, storage: &Disk| Rig::with(Start::Level(opened(script), 0), storage, WINDOW, Seed::Clock);
    let mut rig = visit(CRATES, &page());
    assert_eq!(rig.keys("m").warnings().len(), 1);
    let mut rig = visit(CRATES, &rig.storage);
    assert!(rig.warnings().is_empty() && rig.player.context.settings.muted);

    rig.win(">>>").keys("~").click("Download");
    let file =
        rig.take(|it| if let Effect::SaveFile { bytes, .. } = it { Some(bytes.clone()) } else { None }).remove(0);
    for file in [file, include_bytes!("../../../tests/samples/progress-v1.json").to_vec()] {
        let mut elsewhere = visit(CRATES, &page());
        assert!(elsewhere.keys("~").click("Load").has_asked(&Effect::PickFile));
        assert_eq!(elsewhere.send(Event::FilePicked(file.clone())).resume().round().level(), 1);
        assert_eq!(best_replays(&elsewhere.storage, &opened(CRATES)).len(), 1);
        visit(&with_levels(CRATES, "P*O"), &Disk::default()).send(Event::FilePicked(file)).assert_shows("another game");
    }
}

#[test]
fn moves_that_no_longer_lead_there_fall_back_on_the_checkpoint() {
    let script = crates("", "late [ Player | Crate ] -> checkpoint");
    let mut rig = Rig::in_level(&script);
    rig.keys(">>^");
    let mut rig = rig.reopen(&script.replace(PUSH, ""));
    assert_eq!(rig.assert_shows("back at your last checkpoint").keys("vr").at(), (3, 2));
    let mut rig = rig.reopen(&script);
    rig.win(">");
    assert_eq!(check_replay(&game_of(&script), &best_replays(&rig.storage, &opened(&script))[0].1), Ok(()));
}

#[test]
fn a_damaged_save_is_kept_aside_and_a_newer_one_where_it_is() {
    let storage = after_one_win();
    let name = save_name(&storage);
    for (bytes, cause, kept) in
        [("{", "damaged", ".kept-1"), ("[", "damaged", ".kept-2"), ("{\"version\": 4}", "newer", "")]
    {
        storage.write(&name, bytes.as_bytes()).unwrap();
        let mut rig = Rig::at_title(CRATES, &storage);
        assert!(rig.assert_shows("start game").warnings()[0].contains(cause));
        rig.resume().resume().win(">>>");
        assert_eq!(storage.read(&format!("{name}{kept}")).unwrap().unwrap(), bytes.as_bytes());
        assert!(Rig::at_title(CRATES, &storage).record(0).solved);
    }
}

#[test]
fn two_copies_lose_none_of_each_others_wins() {
    let storage = Disk::default();
    let copy = |level| Rig::with(Start::Level(opened(CRATES), level), &storage, WINDOW, Seed::Clock);
    let (mut first, mut second, mut idle) = (copy(0), copy(1), copy(2));
    first.keys(">>>");
    second.keys(">");
    idle.keys("<").send(Event::Quit);
    first.send(Event::Quit);
    let mut rig = Rig::at_title(CRATES, &storage);
    assert_eq!([0, 1, 2].map(|level| rig.record(level).solved), [true, true, false]);
    assert_eq!(rig.keys("l>>x").at(), (1, 1));
}

#[test]
fn a_full_disk_is_told_once_and_its_wins_are_saved_when_there_is_room() {
    let mut rig = Rig::in_level(CRATES);
    rig.storage.room.set(Some(0));
    rig.win(">>>").win(">");
    assert_eq!(rig.warnings().iter().filter(|warning| warning.starts_with("Cannot save")).count(), 1);
    rig.storage.room.set(None);
    assert_eq!(rig.reopen(CRATES).player.screens.playing().unwrap().progress.totals(), (2, 6));
}

#[test]
fn the_sample_saves_open_where_they_were_left() {
    for sample in
        [include_str!("../../../tests/samples/save-v1.json"), include_str!("../../../tests/samples/save-v2.json")]
    {
        let storage = Disk::default();
        storage.write("saves/sample.json", sample.as_bytes()).unwrap();
        let mut rig = Rig::at_title(CRATES, &storage);
        assert_eq!((rig.resume().round().level(), rig.at(), rig.record(0).stars), (2, (1, 2), 3));
        assert_eq!(rig.keys("t^x").at(), (3, 1));
        let rig = rig.reopen(CRATES);
        assert_eq!((rig.at(), rig.record(1).best.unwrap().moves, rig.round().undos), ((3, 1), 1, 3));
    }
}

#[test]
fn a_level_of_an_old_save_is_known_after_an_edit_if_its_best_win_still_wins() {
    let storage = Disk::default();
    storage.write("saves/sample.json", include_bytes!("../../../tests/samples/save-v1.json")).unwrap();
    let replay = include_bytes!("../../../tests/samples/replay-v1.json");
    storage.write("replays/df93519e-ef21944b-level-1-1835438402000.json", replay).unwrap();
    let stars = |row| Rig::at_title(&CRATES.replace("#P.*.O..#", row), &storage).record(0).stars;
    assert_eq!([stars("#P.*.O.##"), stars("#O.*..P.#")], [3, 0]);
}
