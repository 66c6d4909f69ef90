//! Progress, and all that can happen to it.

use std::any::Any;
use std::io;
use std::rc::Rc;

use super::*;

fn save_name(storage: &Memory) -> String {
    storage.list("saves").unwrap().into_iter().find(|name| name.ends_with(".json")).unwrap()
}

/// Storage in which the first level is solved, and the second is next.
fn after_one_win() -> Memory {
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
    assert_eq!((rig.at(), rig.round().undos, rig.round().elapsed.as_secs()), ((2, 3), 3, 7));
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

#[test]
fn progress_follows_a_game_that_is_moved_or_edited() {
    let next_level = |script: &str, location: &str| {
        let start = Start::Title(Opened { location: location.into(), ..opened(script) });
        let mut rig = Rig::with(start, &after_one_win(), WINDOW, Seed::Clock);
        rig.keys("x").wait(300).player.round().map(|round| round.level())
    };
    let (here, there) = ("/games/crates.pzl", "/elsewhere/boxes.txt");
    assert_eq!(next_level(CRATES, there), Some(1));
    assert_eq!(next_level(&CRATES.replace("title Crates", "title Boxes"), there), Some(1));
    assert_eq!(next_level(&crates("", "[ action Player ] -> win"), there), Some(1));
    assert_eq!(next_level(&CRATES.replace("message Welcome", "P*O\n\nmessage Welcome"), here), Some(2));
    assert_eq!(next_level(&CRATES.replace("#P*O.#", "#P.*O#"), here), Some(1));
    let other = with_levels(CRATES, "message Other\n\nP*O\n\nO*P");
    assert_eq!(next_level(&other, there), None, "a title alone does not make it the same game");
    assert_eq!(next_level(&other.replace("title Crates", "title Other"), here), None, "nor does a file name");
}

#[test]
fn an_edited_level_stays_solved_but_loses_its_bests() {
    let rig = Rig::at_title(&CRATES.replace("#P.*.O..#", "#P.*..O.#"), &after_one_win());
    assert!(rig.record(0).solved && rig.record(0).best.is_none() && rig.record(0).par.is_none());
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
fn a_damaged_or_newer_save_is_kept_aside() {
    for (bytes, cause) in [("{\"vers", "is damaged"), ("{\"version\": 2, \"new\": []}", "newer pzl")] {
        let storage = after_one_win();
        let name = save_name(&storage);
        for copy in 1..=2 {
            storage.write(&name, bytes.as_bytes()).unwrap();
            let mut rig = Rig::at_title(CRATES, &storage);
            assert!(rig.assert_shows("start game").warnings()[0].contains(cause));
            rig.keys("x").wait(300);
            assert_eq!(storage.read(&format!("{name}.kept-{copy}")).unwrap().unwrap(), bytes.as_bytes());
        }
    }
}

#[test]
fn two_copies_lose_none_of_each_others_wins() {
    let storage = Memory::default();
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

struct Disk {
    files: Memory,
    is_full: Rc<Cell<bool>>,
}

impl Storage for Disk {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        self.files.read(name)
    }
    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        if self.is_full.get() { Err(io::ErrorKind::StorageFull.into()) } else { self.files.write(name, bytes) }
    }
    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        self.files.rename(from, to)
    }
    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        self.files.list(folder)
    }
    fn lock(&self) -> io::Result<Box<dyn Any>> {
        self.files.lock()
    }
    fn place(&self, name: &str) -> String {
        self.files.place(name)
    }
}

#[test]
fn a_full_disk_is_told_once_and_its_wins_are_saved_when_there_is_room() {
    let (mut rig, is_full) = (Rig::in_level(CRATES), Rc::new(Cell::new(true)));
    rig.player.shell.storage = Box::new(Disk { files: rig.storage.clone(), is_full: is_full.clone() });
    rig.win(">>>").win(">");
    assert_eq!(rig.warnings().iter().filter(|warning| warning.starts_with("Cannot save")).count(), 1);
    is_full.set(false);
    assert_eq!(rig.reopen(CRATES).player.playing().unwrap().progress.totals(), (2, 6));
}

#[test]
fn the_sample_save_opens_where_it_was_left() {
    let storage = Memory::default();
    storage.write("saves/sample.json", include_bytes!("../../../tests/samples/save-v1.json")).unwrap();
    let mut rig = Rig::at_title(CRATES, &storage);
    assert_eq!((rig.keys("x").wait(300).round().level(), rig.at(), rig.record(0).stars), (2, (1, 2), 3));
    assert_eq!(rig.keys("t^").at(), (3, 1));
}
