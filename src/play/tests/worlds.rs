//! Lasting counters, remembered levels, a game's own keys, hover and music.

use super::*;
use crate::game::Attachments;
use crate::play::progress::Progress;

pub(super) const VAULT: &str = include_str!("../../../tests/samples/stored-world.pzl");

impl Rig {
    pub(super) fn counter(&self, name: &str) -> i32 {
        let engine = &self.round().session.engine;
        engine.counter(engine.game().find_counter(name).unwrap())
    }

    /// The level from 1, the gems that the player has, and those still on the board.
    fn standing(&self) -> (usize, i32, usize) {
        (self.round().level() + 1, self.counter("gems"), self.cells_of("gem").len())
    }

    fn new_vault() -> Self {
        let mut rig = Self::at_title(VAULT, &Disk::default());
        rig.keys("x").wait(300);
        rig
    }

    /// Those asked for since this was last asked, each by its one byte.
    fn pieces(&mut self) -> Vec<Option<u8>> {
        self.take(|effect| if let Effect::Music(file) = effect { Some(file.as_ref().map(|it| it[0])) } else { None })
    }
}

#[test]
fn a_counter_travels_and_a_room_stays_as_it_was_left() {
    let mut rig = Rig::new_vault();
    assert_eq!(rig.keys("><<").standing(), (2, 1, 2));
    assert_eq!(rig.keys("><<").standing(), (1, 2, 1));
    assert_eq!(rig.keys(">>").standing(), (1, 3, 0));
    assert_eq!(rig.keys("z").standing(), (1, 2, 1));
    assert_eq!(rig.keys(">r").standing(), (1, 2, 1), "a restart goes back to the board that was entered");
    assert_eq!(rig.reopen(VAULT).keys("<").standing(), (2, 2, 1));
}

#[test]
fn a_message_between_levels_shows_it_and_playing_again_counts_nothing_twice() {
    let mut rig = Rig::new_vault();
    rig.keys(">>>>").wait(500).think().keys("r");
    assert_eq!(rig.standing(), (1, 0, 2));
    rig.win(">>>>").assert_shows("You have 2 gems.");
    let mut rig = rig.reopen(VAULT);
    rig.assert_shows("You have 2 gems.").keys("x").wait(200);
    assert_eq!(rig.keys("<").standing(), (1, 2, 2), "a win forgets the board");
}

#[test]
fn the_level_select_goes_back_to_how_a_level_was_last_entered() {
    let mut rig = Rig::new_vault();
    rig.keys("><<>>>");
    assert_eq!(rig.keys("l<x").standing(), (1, 0, 2));
    rig.keys("l>x");
    assert_eq!(rig.standing(), (2, 3, 0), "the attempt that was left there");
    assert_eq!(rig.keys("r").standing(), (2, 1, 2));
}

#[test]
fn a_return_keeps_what_was_found_even_across_a_kill_and_an_undo_gives_it_back() {
    let mut rig = Rig::new_vault();
    assert_eq!(rig.keys("^><<").standing(), (3, 1, 0));
    rig.wait(3100);
    let mut rig = Rig::at_title(VAULT, &rig.storage);
    assert_eq!(rig.keys("x").wait(300).standing(), (3, 1, 0));
    assert_eq!(rig.keys(">>>").standing(), (1, 1, 2));
    let mut rig = rig.reopen(VAULT);
    assert_eq!(rig.standing(), (1, 1, 2));
    assert_eq!(rig.keys("r^").standing(), (3, 0, 1));
}

#[test]
fn a_new_game_forgets_both() {
    let mut rig = Rig::new_vault();
    rig.keys("><<>").send(Event::Quit);
    let mut rig = Rig::at_title(VAULT, &rig.storage);
    assert_eq!(rig.keys("^x").wait(300).standing(), (1, 0, 2));
    assert_eq!(rig.keys("<").standing(), (2, 0, 2));
}

#[test]
fn a_replay_records_the_values_and_the_board() {
    let script = VAULT.replace("some Player on Exit", "some Player on Exit\n{gems >= 4}");
    let mut rig = Rig::at_title(&script, &Disk::default());
    rig.keys("x").wait(300).keys("><<>>><<<<>>>>").wait(600).send(Event::Quit);
    let [(0, replay)] = &best_replays(&rig.storage, &opened(&script))[..] else { panic!("no win of level 1") };
    assert_eq!((replay.lasting[0]["gems"], replay.room.is_some()), (3, true));
    assert_eq!(check_replay(&opened(&script).game, replay), Ok(()));
}

#[test]
fn a_par_holds_only_for_the_values_that_the_level_reads() {
    let game = opened(&VAULT.replace("some Player on Exit", "some Player on Exit\n{gems >= 2}"));
    let progress = Progress::open(Rc::new(Disk::default()), &game);
    let rules = |name: &str, value| {
        let mut world = crate::journey::World::new(&game.game);
        world.lasting.insert(name.into(), value);
        progress.rules_in(0, &world)
    };
    assert_ne!(rules("gems", 0), rules("gems", 1));
    assert_eq!(rules("score", 0), rules("score", 1));
}

#[test]
fn the_samples_of_a_world_open_whole() {
    let (disk, game) = (Disk::default(), opened(VAULT));
    let save = stored::parse_save(include_bytes!("../../../tests/samples/save-v3.json")).unwrap();
    disk.write("saves/sample.json", &stored::Save { location: game.location.clone(), ..save }.to_bytes()).unwrap();
    let mut rig = Rig::at_title(VAULT, &disk);
    assert_eq!(rig.keys("x").wait(300).standing(), (3, 3, 0));
    assert_eq!(rig.keys(">>").standing(), (1, 3, 1));
    assert_eq!((rig.keys("<").standing(), rig.counter("score")), ((2, 3, 1), 14));
    let replay = stored::Replay::parse(include_bytes!("../../../tests/samples/replay-v2.json")).unwrap();
    assert_eq!(check_replay(&game.game, &replay), Ok(()));
}

#[test]
fn an_own_key_plays_is_listed_and_can_be_rebound() {
    let mut rig = Rig::at_title(VAULT, &Disk::default());
    rig.assert_shows("Q to dig").keys("x").wait(300).keys("q");
    assert_eq!((rig.counter("score"), rig.counter("dig"), rig.steps()), (14, 0, "[dig]".into()));
    rig.keys("z").send(Event::Tap(Key::Pad(Pad::RightTrigger), Modifiers::default()));
    assert_eq!(rig.counter("score"), 14);
    rig.keys("?").assert_shows("dig Q");

    let disk = Disk { is_page: true, ..Disk::default() };
    disk.write("settings.json", br#"{"keys": {"dig": ["k"]}}"#).unwrap();
    let mut rig = Rig::with(Start::Level(opened(VAULT), 0), &disk, WINDOW, Seed::Clock);
    assert_eq!((rig.keys("q").counter("score"), rig.keys("k").counter("score")), (10, 14));
    assert_eq!(rig.warnings(), Vec::<String>::new());

    disk.write("settings.json", br#"{"keys": {"undo": ["q"]}}"#).unwrap();
    Rig::at_title(VAULT, &disk).assert_shows("E to dig");
}

#[test]
fn hover_is_no_move() {
    let script = VAULT.replace("key dig q", "key dig q\nmouse_hover Hole");
    let mut rig = Rig::in_level(&script);
    rig.keys(">");
    for cell in [4, 4, 3, 4] {
        let (x, y) = rig.pixel_of(cell, 0);
        rig.send(Event::Pointer(Pointer::Moved, x, y));
    }
    assert_eq!((rig.cells_of("hole"), rig.moves(), rig.steps()), (vec![3, 4], 1, "r[hover 4,0][hover 3,0]".into()));
    assert_eq!(rig.keys("z").at(), (1, 0));
}

#[test]
fn music_follows_the_place_and_the_rules_and_is_not_started_twice() {
    let script = VAULT
        .replace("key dig q", "key dig q\nmusic calm a.ogg\nmusic deep b.ogg\nmusic alarm c.ogg")
        .replace("* 2}", "* 2} play alarm")
        .replace("section Mine", "play deep\nsection Mine")
        .replace("section Cellar", "section Cellar\nplay none");
    let (mut game, mut files) = (opened(&script), Attachments::default());
    ["a.ogg", "b.ogg", "c.ogg"].into_iter().zip(1..).for_each(|(path, byte)| files.add_file(path, [byte]));
    files.attach_to(&mut game.game);
    let mut rig = Rig::with(Start::Title(game), &Disk::default(), WINDOW, Seed::Clock);
    assert_eq!(rig.keys("x").wait(300).keys(">").pieces(), [Some(1)]);
    assert_eq!(rig.keys("qz<<").pieces(), [Some(3), Some(1), Some(2)]);
    assert_eq!(rig.keys("mm").pieces(), [None, Some(2)]);
    assert_eq!(rig.keys(">>>>").pieces(), [None]);
}

#[test]
fn tidekeeper_is_played_from_its_title_to_each_ending() {
    let game = crate::catalog::named("tidekeeper").unwrap();
    let first = game.tests.split("\ntest ").nth(1).unwrap();
    let mut rig = Rig::at_title(game.script, &Disk::default());
    rig.keys("x").wait(400);
    let mut read = String::new();
    let mut settle = |rig: &mut Rig| loop {
        rig.wait(2000);
        let Some(words) = rig.player.screens.playing().unwrap().message().map(String::from) else { break };
        read += &words;
        rig.keys("x");
    };
    for (number, moves) in first.lines().filter_map(|line| line.strip_prefix("moves ")).enumerate() {
        for letter in moves.replace("[tide]", "e").chars() {
            settle(&mut rig);
            rig.keys(&"udlr".find(letter).map_or(letter.to_string(), |way| "^v<>"[way..=way].into()));
        }
        settle(&mut rig);
        if number % 7 == 3 {
            rig = rig.reopen(game.script);
        }
    }
    assert!(["9 pearls make", "found 0 of her 3", "Welcome home"].iter().all(|ending| read.contains(ending)), "{read}");
    rig.assert_shows("start game");
}
