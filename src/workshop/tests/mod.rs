//! The workshop as a designer sees it: events in, scenes and files out.

mod arranging;
mod editing;
mod reloading;
mod saving;
mod selecting;
mod stepping;

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use super::*;
use crate::compile::compile;
use crate::debug::rule_on_line;
use crate::fuzzing::fuzz;
use crate::game::{Level, sketch};
use crate::play::{Button, Memory, Modifiers, Opened, Placement, Pointer, Seed, Start};
use crate::render::Item;
use crate::source::{Decoded, Source};

const PUSH: &str = "[ > Player | Crate ] -> [ > Player | > Crate ]";
const PUSH_LINE: u32 = 31;

const SCRIPT: &str = "\
title Shed

OBJECTS
Background
black

Target
blue

Player
white

Crate
orange

Wall
gray

LEGEND
. = Background
# = Wall
P = Player
* = Crate
O = Target
SOUNDS
COLLISIONLAYERS
Background
Target
Player, Crate, Wall
RULES
";

const LEVELS: &str = "
WINCONDITIONS
all Target on Crate
LEVELS
#####
#P*O#
#####

########
#P.*..O#
#......#
########
";

fn script() -> String {
    [SCRIPT, PUSH, LEVELS].concat()
}

/// A file in memory. Clones share it.
#[derive(Clone, Default)]
struct File {
    bytes: Rc<RefCell<Option<Vec<u8>>>>,
    touched: Rc<Cell<bool>>,
}

impl ScriptFile for File {
    fn name(&self) -> &str {
        "shed.pzl"
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        self.bytes.borrow().clone().ok_or_else(|| "the file is gone".to_owned())
    }

    fn script(&self) -> Result<Source, String> {
        Ok(Source::new(Decoded::new(&self.bytes()?)?.text))
    }

    fn replace(&mut self, old: &[u8], new: &[u8]) -> Result<(), String> {
        assert_eq!(self.bytes()?, old);
        self.bytes.replace(Some(new.to_vec()));
        self.touched.set(true);
        Ok(())
    }

    fn take_touch(&mut self) -> Option<Duration> {
        self.touched.take().then_some(Duration::from_millis(5))
    }
}

struct Rig {
    workshop: Workshop,
    file: File,
    storage: Memory,
    now: Duration,
}

#[derive(Clone, Copy, Default)]
struct Flags {
    watch: bool,
    edit: bool,
    break_at: Option<u32>,
    in_terminal: bool,
}

const WATCH: Flags = Flags { watch: true, edit: false, break_at: None, in_terminal: false };
const EDIT: Flags = Flags { watch: false, edit: true, ..WATCH };
const CONTROL: Modifiers = Modifiers { control: true, alt: false, shift: false, system: false };
const ALT: Modifiers = Modifiers { control: false, alt: true, shift: false, system: false };

impl Rig {
    /// On the second level.
    fn new(bytes: impl Into<Vec<u8>>, flags: Flags) -> Self {
        let (file, storage) = (File::default(), Memory::default());
        file.bytes.replace(Some(bytes.into()));
        let subject = Subject::of(compile(&file.script().unwrap())).unwrap();
        let opened = Opened { game: subject.game.clone(), location: "shed.pzl".into() };
        let surface = match flags.in_terminal {
            true => Surface::Cells { columns: 80, rows: 24 },
            false => Surface::Pixels { width: 960, height: 720 },
        };
        let (start, seed) = (Start::Level(opened, 1), Seed::Fixed("1".into()));
        let setup = Setup { start, seed, surface, date: Duration::ZERO, can_quit: true, has_threads: false };
        let breaks = flags.break_at.iter().map(|&line| rule_on_line(&subject.game, line).unwrap()).collect();
        let options = Options {
            subject,
            location: "shed.pzl".into(),
            watch: flags.watch,
            edit: flags.edit,
            breaks,
            is_embedded: false,
        };
        let workshop = Workshop::new(setup, Box::new(storage.clone()), Box::new(file.clone()), options);
        Self { workshop, file, storage, now: Duration::ZERO }
    }

    fn send(&mut self, event: Event) {
        self.workshop.handle(event, self.now);
    }

    fn wait(&mut self, millis: u64) {
        for _ in 0..millis.div_ceil(10) {
            self.now += Duration::from_millis(10);
            let now = self.now;
            self.workshop.advance(&|| now);
        }
    }

    fn key(&mut self, key: Key) {
        self.chord(Modifiers::default(), key);
    }

    fn keys(&mut self, keys: &[Key]) {
        keys.iter().for_each(|&key| self.key(key));
    }

    fn chord(&mut self, held: Modifiers, key: Key) {
        self.send(Event::Tap(key, held));
    }

    /// The main board, which is the largest.
    fn board_item(&self) -> (Rc<crate::play::Picture>, Placement) {
        let boards = self.workshop.scene().items.into_iter().filter_map(|item| match item {
            Item::Board { picture, placement, .. } => Some((picture, placement)),
            _ => None,
        });
        boards.max_by_key(|(_, placement)| placement.clip.width).expect("a board on show")
    }

    fn point(&mut self, pointer: Pointer, (x, y): (usize, usize)) {
        let middle = self.board_item().1.area_of(x, y).centered(0, 0);
        self.send(Event::Pointer(pointer, middle.x, middle.y));
    }

    fn paint(&mut self, glyph: char, cell: (usize, usize)) {
        self.key(Key::Char(glyph));
        self.point(Pointer::Down(Button::Left), cell);
        self.point(Pointer::Up(Button::Left), cell);
    }

    fn click_on(&mut self, words: &str) {
        let place = self.workshop.scene().items.into_iter().find_map(|item| match item {
            Item::Text { x, y, text, .. } if text == words => Some((x + 1, y + 1)),
            _ => None,
        });
        let (x, y) = place.unwrap_or_else(|| panic!("no `{words}` in {}", self.words()));
        self.send(Event::Pointer(Pointer::Down(Button::Left), x, y));
        self.send(Event::Pointer(Pointer::Up(Button::Left), x, y));
    }

    /// The board on show, with its rows joined by spaces.
    fn board(&self) -> String {
        let picture = self.board_item().0;
        let (tiles, cells) = (picture.tiles.clone(), picture.cells.iter().map(|&tile| tile as u16).collect());
        let level =
            Level { width: picture.columns.len(), height: picture.rows.len(), tiles, cells, ..Level::default() };
        sketch(&picture.game, &level).lines().take(level.height).collect::<Vec<_>>().join(" ")
    }

    /// All the text on show.
    fn words(&self) -> String {
        let texts = self.workshop.scene().items.into_iter().filter_map(|item| match item {
            Item::Text { text, .. } => Some(text),
            _ => None,
        });
        texts.collect::<Vec<_>>().join(" ").split_whitespace().collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    fn shows(&self, words: &str) {
        assert!(self.words().contains(words), "no `{words}` in: {}", self.words());
    }

    /// What has gone to standard error since this was last asked.
    fn warnings(&mut self) -> String {
        let line = |effect| if let Effect::Warn(line) = effect { Some(line + "\n") } else { None };
        self.workshop.take_effects().into_iter().filter_map(line).collect()
    }

    /// Another program saves the file, or deletes it.
    fn write(&mut self, text: Option<&str>) {
        self.file.bytes.replace(text.map(Into::into));
        self.file.touched.set(true);
        self.wait(20);
    }

    fn text(&self) -> String {
        Decoded::new(&self.file.bytes().unwrap()).unwrap().text
    }

    fn save(&mut self) {
        self.chord(CONTROL, Key::Char('s'));
    }
}

#[test]
fn fuzz_no_events_panic_or_leave_the_file_unplayable() {
    fuzz(12, |random| {
        let (watch, edit, in_terminal) = (random.bool(), random.bool(), random.bool());
        let mut rig =
            Rig::new(script(), Flags { watch, edit, break_at: random.bool().then_some(PUSH_LINE), in_terminal });
        for _ in 0..300 {
            random_event(&mut rig, random);
            rig.workshop.scene();
        }
        assert!(compile(&Source::new(rig.text())).errors().next().is_none(), "{}", rig.text());
    });
}

fn random_event(rig: &mut Rig, random: &mut fastrand::Rng) {
    use Key::*;
    let named = [Up, Down, Left, Right, Right, Enter, Escape, Tab, Delete, Home, End, PageUp, PageDown];
    let keys: Vec<Key> =
        named.into_iter().chain((1..=8).map(F)).chain(" #p*.ozysndbacxvmutf+-0".chars().map(Char)).collect();
    let (width, height) = (rig.workshop.scene().width, rig.workshop.scene().height);
    let pointers = [
        Pointer::Moved,
        Pointer::Down(Button::Left),
        Pointer::Up(Button::Left),
        Pointer::Down(Button::Right),
        Pointer::Down(Button::Middle),
    ];
    match random.u8(..40) {
        0 => rig.send(Event::Resize(Surface::Pixels { width: random.u32(..1200), height: random.u32(..900) })),
        1 => rig.send(Event::Resize(Surface::Cells { columns: random.u16(..120), rows: random.u16(..50) })),
        2 => {
            let versions = [script(), script().replace("#P*O#", "#P*.O"), script().replace("\n\n####", "\n####")];
            rig.write(Some(&versions[random.usize(..3)]));
        }
        3 => rig.send(Event::Wheel(random.i32(-2..=2))),
        4..8 => rig.wait(random.u64(..300)),
        8..18 => rig.send(Event::Pointer(
            pointers[random.usize(..pointers.len())],
            random.i32(-5..=width),
            random.i32(-5..=height),
        )),
        18..24 => rig.chord(if random.bool() { CONTROL } else { ALT }, keys[random.usize(..keys.len())]),
        24..27 => rig.chord(Modifiers { shift: true, ..Modifiers::default() }, keys[random.usize(..5)]),
        _ => rig.key(keys[random.usize(..keys.len())]),
    }
}
