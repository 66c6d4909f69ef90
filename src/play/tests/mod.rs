//! Drives the state machine as a front end does, on a clock of its own.

mod extensions;
mod flow;
mod forks;
mod fuzz;
mod hints;
mod history;
mod journeys;
mod keys;
mod progress_model;
mod replays;
mod saves;
mod say;
mod screens;
mod speech;
mod touch;
mod worlds;

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::io;
use std::rc::Rc;
use std::time::Duration;

use super::*;
use crate::compile::game_of;
use crate::game::CounterId;
use crate::render::{Item, Stamp, player_cells};
use crate::stored::{self, Settings};

const CRATES: &str = include_str!("../../../tests/samples/stored-game.pzl");
const PUSH: &str = "[ > Player | Crate ] -> [ > Player | > Crate ]";
const WINDOW: Surface = Surface::Pixels { width: 960, height: 720 };
/// Noon on 29 February 2028.
const DATE: Duration = Duration::from_secs(1_835_438_400);

/// The game of crates, with more prelude and more rules.
fn crates(prelude: &str, rules: &str) -> String {
    format!("{prelude}\n{}", CRATES.replace(PUSH, &format!("{PUSH}\n{rules}")))
}

fn with_levels(script: &str, levels: &str) -> String {
    format!("{}{levels}\n", &script[..script.find("message Welcome").unwrap()])
}

fn opened(script: &str) -> Opened {
    Opened { game: game_of(script), location: "/games/crates.pzl".into() }
}

/// Storage as a data directory is, or as a browser's. Clones share everything.
#[derive(Clone, Default)]
struct Disk {
    files: Memory,
    is_page: bool,
    /// How many more writes will work, if there is an end to them.
    room: Rc<Cell<Option<usize>>>,
    /// The locations that hold nothing any more.
    gone: Rc<RefCell<BTreeSet<String>>>,
}

impl Disk {
    fn files(&self) -> Vec<Option<Vec<u8>>> {
        let names = ["saves", "replays"].into_iter().flat_map(|folder| self.list(folder).unwrap());
        names.map(|name| self.read(&name).unwrap()).collect()
    }
}

impl Storage for Disk {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        self.files.read(name)
    }
    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let room = self.room.replace(self.room.get().map(|room| room.saturating_sub(1)));
        if room == Some(0) { Err(io::ErrorKind::StorageFull.into()) } else { self.files.write(name, bytes) }
    }
    fn remove(&self, name: &str) -> io::Result<()> {
        self.files.remove(name)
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
    fn has_file(&self, location: &str) -> bool {
        self.is_page || !self.gone.borrow().contains(location)
    }
    #[cfg(feature = "toml")]
    fn settings_syntax(&self) -> &'static dyn stored::Syntax {
        if self.is_page { &stored::Json } else { &stored::Toml }
    }
}

struct Rig {
    player: Player,
    storage: Disk,
    now: Duration,
    effects: Vec<Effect>,
    /// How long a look at the clock takes. A search doubles its slices for as long as they seem quick.
    moment: Duration,
}

impl Rig {
    fn with(start: Start, storage: &Disk, surface: Surface, seed: Seed) -> Self {
        let player = Player::new(
            Setup { start, seed, surface, date: DATE, can_quit: !storage.is_page, has_threads: false },
            Box::new(storage.clone()),
        );
        Self {
            player,
            storage: storage.clone(),
            now: Duration::ZERO,
            effects: Vec::new(),
            moment: Duration::from_micros(20),
        }
    }

    fn at_title(script: &str, storage: &Disk) -> Self {
        Self::with(Start::Title(opened(script)), storage, WINDOW, Seed::Clock)
    }

    fn in_level(script: &str) -> Self {
        Self::with(Start::Level(opened(script), 0), &Disk::default(), WINDOW, Seed::Clock)
    }

    /// Quits, starts again with this script, and chooses `continue`.
    fn reopen(mut self, script: &str) -> Self {
        self.send(Event::Quit);
        let mut rig = Self::at_title(script, &self.storage);
        rig.keys("x").wait(300);
        rig
    }

    fn set(&mut self, change: impl FnOnce(&mut Settings)) -> &mut Self {
        self.player.carry_out(super::screens::Requests(vec![self.player.context.change_settings(change)]));
        self.send(Event::Wheel(0))
    }

    fn send(&mut self, event: Event) -> &mut Self {
        self.player.handle(event, self.now);
        self
    }

    /// Taps keys. `^ v < >` are the arrows, and `~` is Esc.
    fn keys(&mut self, keys: &str) -> &mut Self {
        for letter in keys.chars() {
            self.send(Event::Tap(key(letter), Modifiers::default()));
        }
        self
    }

    fn press(&mut self, letter: char) -> &mut Self {
        self.send(Event::Press(key(letter), Modifiers::default()))
    }

    /// Lets time pass, waking the machine only when it asks. Each look at the clock takes a moment.
    fn wait(&mut self, millis: u64) -> &mut Self {
        let end = self.now + Duration::from_millis(millis);
        while let Some(due) = self.player.wake_at().filter(|&due| due <= end && self.now <= end) {
            let clock = Cell::new(self.now.max(due));
            self.player.advance(&|| clock.replace(clock.get() + self.moment));
            self.now = clock.get();
        }
        self.now = self.now.max(end);
        self.send(Event::Wheel(0))
    }

    fn think(&mut self) -> &mut Self {
        while self.player.screens.playing().is_some_and(super::screens::Playing::is_thinking) {
            self.wait(1);
        }
        self
    }

    /// Plays a winning line, and goes on past the victory panel.
    fn win(&mut self, keys: &str) -> &mut Self {
        self.keys(keys).wait(500).think().assert_shows("Solved!").keys("x")
    }

    fn texts(&self) -> Vec<(String, (i32, i32))> {
        let text = |item| if let Item::Text { text, x, y, .. } = item { Some((text, (x, y))) } else { None };
        self.player.scene().items.into_iter().filter_map(text).collect()
    }

    /// Every word on the screen, in the order drawn.
    fn words(&self) -> String {
        let texts: Vec<String> = self.texts().into_iter().map(|(text, _)| text).collect();
        texts.join(" ").split_whitespace().collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    fn assert_shows(&mut self, words: &str) -> &mut Self {
        assert!(self.words().contains(words), "no {words:?} in {:?}", self.words());
        self
    }

    #[track_caller]
    fn assert_hides(&mut self, words: &str) -> &mut Self {
        assert!(!self.words().contains(words), "{words:?} in {:?}", self.words());
        self
    }

    fn click_at(&mut self, button: Button, (x, y): (i32, i32)) -> &mut Self {
        self.send(Event::Pointer(Pointer::Down(button), x, y)).send(Event::Pointer(Pointer::Up(button), x, y))
    }

    /// A pixel of the topmost text that starts with these words.
    #[track_caller]
    fn find(&self, words: &str) -> (i32, i32) {
        let found = self.texts().into_iter().rfind(|(text, _)| text.starts_with(words));
        let Some((_, (x, y))) = found else { panic!("no {words:?} in {:?}", self.words()) };
        (x, y + 1)
    }

    #[track_caller]
    fn click(&mut self, words: &str) -> &mut Self {
        self.click_at(Button::Left, self.find(words))
    }

    #[track_caller]
    fn point_at(&mut self, words: &str) -> &mut Self {
        let (x, y) = self.find(words);
        self.send(Event::Pointer(Pointer::Moved, x, y))
    }

    fn pixel_of(&self, x: usize, y: usize) -> (i32, i32) {
        let area = self.player.compose().board.unwrap().area_of(x, y);
        (area.x + area.width / 2, area.y + area.height / 2)
    }

    fn picture(&self) -> std::rc::Rc<Picture> {
        let board = |item| if let Item::Board { picture, .. } = item { Some(picture) } else { None };
        self.player.scene().items.into_iter().find_map(board).unwrap()
    }

    fn round(&self) -> &super::screens::Round {
        self.player.screens.round().expect("a level is in play")
    }

    /// The player's cell.
    fn at(&self) -> (usize, usize) {
        let engine = &self.round().session.engine;
        let cell = player_cells(engine.game(), engine.board())[0];
        (cell % engine.board().width(), cell / engine.board().width())
    }

    /// The cells that hold an object.
    fn cells_of(&self, name: &str) -> Vec<usize> {
        let engine = &self.round().session.engine;
        let object = engine.game().objects.iter().position(|object| object.name == name).unwrap();
        engine.board().cells_with(crate::game::ObjectId::new(object)).collect()
    }

    fn steps(&self) -> String {
        stored::Steps(self.round().session.log.clone()).to_string()
    }

    fn moves(&self) -> u32 {
        self.round().session.count(CounterId::MOVES)
    }

    fn record(&self, level: usize) -> crate::stored::Record {
        self.player.screens.playing().unwrap().progress.record(level).clone()
    }

    fn take<T>(&mut self, pick: impl Fn(&Effect) -> Option<T>) -> Vec<T> {
        self.effects.extend(self.player.take_effects());
        let picked = self.effects.iter().filter_map(&pick).collect();
        self.effects.retain(|effect| pick(effect).is_none());
        picked
    }

    /// The seeds played since this was last asked.
    fn sounds(&mut self) -> String {
        self.take(|effect| if let Effect::Sound { seed, .. } = effect { Some(seed.clone()) } else { None }).join(" ")
    }

    fn warnings(&mut self) -> Vec<String> {
        self.take(|effect| if let Effect::Warn(text) = effect { Some(text.clone()) } else { None })
    }

    fn has_asked(&mut self, wanted: &Effect) -> bool {
        !self.take(|effect| (effect == wanted).then_some(())).is_empty()
    }
}

/// Where it is drawn, in cells.
fn place(stamp: &Stamp) -> (f32, f32) {
    (stamp.cell.0 as f32 + stamp.pose.offset.0, stamp.cell.1 as f32 + stamp.pose.offset.1)
}

/// A script in the language of the forks. `D` is a door, and `E` the exit that wins.
fn fork(prelude: &str, sounds: &str, rules: &str, levels: &str) -> String {
    format!(
        "// A test\ntitle Doors\n{prelude}\n\nOBJECTS\nBackground .; black\n\nDoor D; brown\n\nExit E; green\n\n\
         Mark M; red\n\nPlayer P; white\n\nWall W; grey\n\nlmb; transparent\n\ndrag; transparent\n\nrdrag; transparent\n\n\
         SOUNDS\n{sounds}\n\nCOLLISIONLAYERS\nBackground\nDoor, Exit\nMark\nPlayer, Wall\nlmb\ndrag\nrdrag\n\n\
         RULES\n{rules}\n\nWINCONDITIONS\nsome Player on Exit\n\nLEVELS\n{levels}\n"
    )
}

fn key(letter: char) -> Key {
    match letter {
        '^' => Key::Up,
        'v' => Key::Down,
        '<' => Key::Left,
        '>' => Key::Right,
        '~' => Key::Escape,
        '\t' => Key::Tab,
        _ => Key::Char(letter),
    }
}

/// Rules that carry the player on to the right, a cell to each `again` turn, once action is pressed.
const DASH: &str = "\
[ action Player ] -> [ Player Target ] again
right [ stationary Player Target | no Wall ] -> [ > Player | Target ] again";
const CORRIDOR: &str = "##########\n#P.......#\n#........#\n##########";

fn dash(prelude: &str) -> String {
    with_levels(&crates(prelude, DASH), CORRIDOR).replace("all Target on Crate", "some Crate")
}
