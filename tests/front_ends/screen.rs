//! What the window and the terminal must both do, and the means to watch a process do it.

use std::fmt::Debug;
use std::fs::File;
use std::io::BufReader;
use std::process::{Child, ExitStatus};
use std::thread;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};

use crate::Home;

/// Reached only by a test that fails.
const PATIENCE: Duration = Duration::from_secs(60);
const WALL: u32 = 0x0000ff;
const GLYPHS: [(u32, char); 5] = [(0x404040, '.'), (WALL, '#'), (0xff0000, 'P'), (0xffff00, 'C'), (0x00ff00, 'T')];

/// Tries until `attempt` succeeds. If it never does, its last error is shown.
#[track_caller]
pub fn eventually<T, E: Debug>(wanted: &str, mut attempt: impl FnMut() -> Result<T, E>) -> T {
    let started = Instant::now();
    loop {
        match attempt() {
            Ok(value) => return value,
            Err(found) => assert!(started.elapsed() < PATIENCE, "waited for {wanted}, but found {found:#?}"),
        }
        thread::sleep(Duration::from_millis(20));
    }
}

/// A child that does not outlive its test.
pub struct Process(pub Child);

impl Process {
    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.0), signal).unwrap();
    }

    #[track_caller]
    pub fn ended(&mut self) -> ExitStatus {
        eventually("the process to end", || self.0.try_wait().unwrap().ok_or("it running"))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Pixels in reading order, each `0xRRGGBB`.
pub struct Picture {
    pub width: usize,
    pub pixels: Vec<u32>,
}

impl Picture {
    /// The left, top, width and height of the walls.
    pub fn board_area(&self) -> Option<[usize; 4]> {
        let first = self.pixels.iter().position(|&pixel| pixel == WALL)?;
        let last = self.pixels.iter().rposition(|&pixel| pixel == WALL)?;
        let (left, top) = (first % self.width, first / self.width);
        Some([left, top, (last % self.width + 1).checked_sub(left)?, last / self.width + 1 - top])
    }

    /// The inside of a level of `corridor.pzl`, as two rows with a space between.
    fn board(&self) -> Option<String> {
        let [left, top, width, height] = self.board_area()?;
        let glyph = |x: usize, y: usize| {
            let pixel = self.pixels[(top + (2 * y + 1) * height / 8) * self.width + left + (2 * x + 1) * width / 14];
            GLYPHS.iter().find(|(color, _)| *color == pixel).map_or('?', |&(_, glyph)| glyph)
        };
        Some([1, 2].map(|y| (1..6).map(|x| glyph(x, y)).collect::<String>()).join(" "))
    }
}

impl Home {
    pub fn first_screenshot(&self) -> Picture {
        let file = eventually("a screenshot", || File::open(self.path("data/screenshots/pzl-0001.png")));
        let mut reader = png::Decoder::new(BufReader::new(file)).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let width = reader.next_frame(&mut bytes).unwrap().width as usize;
        let pixels = bytes.as_chunks().0.iter().map(|&[r, g, b]| u32::from_be_bytes([0, r, g, b])).collect();
        Picture { width, pixels }
    }
}

pub trait Screen {
    /// Presses and releases a key, named as X11 names it.
    fn press(&mut self, key: &str);
    /// Clicks the left button on a pixel.
    fn click(&mut self, x: usize, y: usize);
    fn picture(&mut self) -> Picture;
    /// The pixel where the text starts, or else a clue to what is shown.
    fn find(&mut self, text: &str) -> Result<(usize, usize), Vec<String>>;

    #[track_caller]
    fn expect_text(&mut self, text: &str) -> (usize, usize) {
        eventually(&format!("`{text}`"), || self.find(text))
    }

    #[track_caller]
    fn expect_board(&mut self, wanted: &str) {
        eventually(wanted, || match self.picture().board() {
            Some(board) if board == wanted => Ok(()),
            other => Err(other),
        });
    }

    #[track_caller]
    fn step(&mut self, key: &str, board: &str) {
        self.press(key);
        self.expect_board(board);
    }

    #[track_caller]
    fn click_text(&mut self, text: &str) {
        let (x, y) = self.expect_text(text);
        self.click(x, y);
    }
}

pub const FIRST_LEVEL: &str = "P.C.T .####";
pub const SECOND_LEVEL: &str = "T.C.P ####.";

pub fn play_from_the_title_to_the_second_level(screen: &mut impl Screen) {
    screen.expect_text("Corridor");
    screen.expect_text("# start game #");
    screen.press("x");
    screen.expect_text("Push it home");
    screen.step("Return", FIRST_LEVEL);
    screen.step("Right", ".PC.T .####");
    screen.step("d", "..PCT .####");
    screen.step("z", ".PC.T .####");
    screen.step("r", FIRST_LEVEL);
    screen.step("Right", ".PC.T .####");
    screen.step("Right", "..PCT .####");
    screen.press("Right");
    screen.expect_text("Solved!");
    screen.step("x", SECOND_LEVEL);
}

/// Leaves the player a step down, with two steps to the right on another branch.
pub fn take_a_hint_and_branch(screen: &mut impl Screen) {
    screen.expect_board(FIRST_LEVEL);
    screen.step("Right", ".PC.T .####");
    screen.step("Right", "..PCT .####");
    screen.press("h");
    screen.expect_text("1 move from");
    screen.step("z", ".PC.T .####");
    screen.step("z", FIRST_LEVEL);
    screen.step("Down", "..C.T P####");
}

pub fn resume_and_take_the_other_branch(screen: &mut impl Screen) {
    screen.expect_text("# continue #");
    screen.step("x", "..C.T P####");
    screen.press("t");
    screen.step("Up", ".PC.T .####");
    screen.step("Right", "..PCT .####");
    screen.press("x");
    screen.step("z", ".PC.T .####");
    screen.step("y", "..PCT .####");
}

pub fn start_with_the_mouse(screen: &mut impl Screen) {
    screen.click_text("start game");
    screen.click_text("Push it home");
    screen.expect_board(FIRST_LEVEL);
}
