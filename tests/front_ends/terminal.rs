//! The terminal player, on a pseudo-terminal whose output goes to an emulator.

use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::ffi::OsStrExt;
use std::sync::{Arc, Mutex, MutexGuard};
use std::{ffi::OsStr, thread};

use rustix::fs::{Mode, OFlags};
use rustix::io::{FdFlags, fcntl_setfd};
use rustix::process::Signal;
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, LocalModes, Winsize};

use crate::screen::*;
use crate::{CORRIDOR, Home};

struct Seen {
    emulator: vt100::Parser,
    bytes: Vec<u8>,
}

struct Terminal {
    game: Process,
    master: File,
    slave: File,
    seen: Arc<Mutex<Seen>>,
}

impl Terminal {
    fn play(home: &Home, args: &[&str]) -> Self {
        let master = File::from(pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap());
        fcntl_setfd(&master, FdFlags::CLOEXEC).unwrap();
        pty::grantpt(&master).and_then(|()| pty::unlockpt(&master)).unwrap();
        let name = pty::ptsname(&master, Vec::new()).unwrap();
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let slave = File::from(rustix::fs::open(OsStr::from_bytes(name.as_bytes()), flags, Mode::empty()).unwrap());
        set_size(&master, 80, 24);

        // In a session of its own, the game cannot see the terminal that runs the tests.
        let mut command = home.command("setsid", &["--ctty", env!("CARGO_BIN_EXE_pzl"), "play", "game.pzl"]);
        command.args(args).env("TERM", "xterm-256color").env("COLORTERM", "truecolor");
        let end = || slave.try_clone().unwrap();
        let game = Process(command.stdin(end()).stdout(end()).stderr(end()).spawn().unwrap());

        let seen = Arc::new(Mutex::new(Seen { emulator: vt100::Parser::new(24, 80, 0), bytes: Vec::new() }));
        let (mut output, shared) = (master.try_clone().unwrap(), seen.clone());
        thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(count @ 1..) = output.read(&mut buffer) {
                let mut seen = shared.lock().unwrap();
                seen.emulator.process(&buffer[..count]);
                seen.bytes.extend(&buffer[..count]);
            }
        });
        Self { game, master, slave, seen }
    }

    fn seen(&self) -> MutexGuard<'_, Seen> {
        self.seen.lock().unwrap()
    }

    fn resize(&mut self, columns: u16, rows: u16) {
        self.seen().emulator.screen_mut().set_size(rows, columns);
        set_size(&self.master, columns, rows);
    }

    #[track_caller]
    fn expect_restored(&self) {
        eventually("the terminal as it was", || {
            let seen = self.seen();
            let screen = seen.emulator.screen();
            let modes = termios::tcgetattr(&self.slave).unwrap().local_modes;
            let raw = !modes.contains(LocalModes::ECHO | LocalModes::ICANON | LocalModes::ISIG);
            let mouse = screen.mouse_protocol_mode() != vt100::MouseProtocolMode::None;
            let left = [raw, mouse, screen.alternate_screen(), screen.hide_cursor()];
            if left.contains(&true) { Err(left) } else { Ok(()) }
        });
    }
}

fn set_size(master: &File, columns: u16, rows: u16) {
    termios::tcsetwinsize(master, Winsize { ws_col: columns, ws_row: rows, ws_xpixel: 0, ws_ypixel: 0 }).unwrap();
}

impl Screen for Terminal {
    fn press(&mut self, key: &str) {
        let bytes = match key {
            "Up" => "\x1b[A",
            "Down" => "\x1b[B",
            "Right" => "\x1b[C",
            "Left" => "\x1b[D",
            "Return" => "\r",
            "Escape" => "\x1b",
            "ctrl+c" => "\x03",
            letter => letter,
        };
        self.master.write_all(bytes.as_bytes()).unwrap();
    }

    fn click(&mut self, x: usize, y: usize) {
        let place = format!("{};{}", x + 1, y / 2 + 1);
        self.press(&format!("\x1b[<0;{place}M\x1b[<0;{place}m"));
    }

    fn picture(&mut self) -> Picture {
        let seen = self.seen();
        let (rows, columns) = seen.emulator.screen().size();
        let pixel = |x, y: u16| {
            let cell = seen.emulator.screen().cell(y / 2, x).unwrap();
            match if y.is_multiple_of(2) && cell.contents() == "▀" { cell.fgcolor() } else { cell.bgcolor() } {
                vt100::Color::Rgb(r, g, b) => u32::from_be_bytes([0, r, g, b]),
                _ => 0,
            }
        };
        let pixels = (0..2 * rows).flat_map(|y| (0..columns).map(move |x| pixel(x, y))).collect();
        Picture { width: columns.into(), pixels }
    }

    fn find(&mut self, text: &str) -> Result<(usize, usize), Vec<String>> {
        let rows: Vec<String> = self.seen().emulator.screen().rows(0, u16::MAX).collect();
        let place = |(y, row): (usize, &String)| Some((row[..row.find(text)?].chars().count(), 2 * y));
        rows.iter().enumerate().find_map(place).ok_or(rows)
    }
}

#[test]
fn plays_from_the_title_to_the_second_level() {
    let home = Home::new();
    let mut terminal = Terminal::play(&home, &["--terminal"]);
    play_from_the_title_to_the_second_level(&mut terminal);
    terminal.press("ctrl+c");
    assert!(terminal.game.ended().success());
    terminal.expect_restored();
    // The reason before it is longer on a machine without ALSA, and then the line wraps.
    eventually("a word about the sound", || {
        let text = terminal.seen().emulator.screen().contents();
        if text.contains("playing in silence") { Ok(()) } else { Err(text) }
    });
}

#[test]
fn a_hint_a_branch_a_quit_and_a_resume() {
    let home = Home::new();
    let mut terminal = Terminal::play(&home, &["--terminal", "--level", "1"]);
    take_a_hint_and_branch(&mut terminal);
    terminal.press("ctrl+c");
    assert!(terminal.game.ended().success());
    resume_and_take_the_other_branch(&mut Terminal::play(&home, &["--terminal"]));
}

#[test]
fn it_is_the_fallback_with_no_display_and_takes_the_mouse() {
    let home = Home::new();
    let mut terminal = Terminal::play(&home, &[]);
    start_with_the_mouse(&mut terminal);
    terminal.press("ctrl+c");
    terminal.expect_text("; playing in the terminal");
}

#[test]
fn a_level_that_does_not_fit_gets_a_glyph_to_a_cell() {
    let home = Home::new();
    let mut terminal = Terminal::play(&home, &["--terminal", "--level", "1"]);
    terminal.expect_board(FIRST_LEVEL);
    terminal.resize(30, 8);
    let (x, y) = terminal.expect_text("P");
    assert_eq!(terminal.expect_text("C").1, y);
    terminal.press("Down");
    eventually("the player a row down", || {
        terminal.find("P").ok().filter(|at| *at == (x, y + 2)).ok_or("it elsewhere")
    });
}

#[test]
fn a_screenshot_shows_the_game_as_a_window_would() {
    let home = Home::new();
    let mut terminal = Terminal::play(&home, &["--terminal", "--level", "1"]);
    terminal.expect_board(FIRST_LEVEL);
    terminal.press("p");
    assert_eq!(home.first_screenshot().board_area(), Some([7, 90, 945, 540]));
    terminal.step("Down", "..C.T P####");
}

#[test]
fn signals_save_the_game_and_restore_the_terminal() {
    for signal in [Signal::TERM, Signal::HUP, Signal::INT] {
        let home = Home::new();
        let mut terminal = Terminal::play(&home, &["--terminal", "--level", "1"]);
        terminal.expect_board(FIRST_LEVEL);
        terminal.step("Down", "..C.T P####");
        terminal.game.signal(signal);
        assert!(terminal.game.ended().success());
        terminal.expect_restored();

        let mut terminal = Terminal::play(&home, &["--terminal"]);
        terminal.expect_text("# continue #");
        terminal.step("x", "..C.T P####");
    }
}

#[test]
fn a_stop_and_an_abrupt_quit_restore_the_terminal() {
    let home = Home::new();
    let mut terminal = Terminal::play(&home, &["--terminal", "--level", "1"]);
    terminal.expect_board(FIRST_LEVEL);
    terminal.game.signal(Signal::TSTP);
    terminal.expect_restored();
    eventually("the game again", || {
        terminal.game.signal(Signal::CONT);
        terminal.picture().board_area().ok_or("no board")
    });
    terminal.step("Down", "..C.T P####");
    terminal.game.signal(Signal::QUIT);
    assert!(!terminal.game.ended().success());
    terminal.expect_restored();
}

#[test]
fn control_characters_in_a_game_never_reach_the_terminal() {
    let hostile = "A\x1b[9mB\x07C\u{9b}9mD\x1b]2;E";
    let home = Home::with_game(&CORRIDOR.replace("Corridor", hostile).replace("Push it", hostile));
    let mut terminal = Terminal::play(&home, &["--terminal"]);
    terminal.expect_text("# start game #");
    terminal.press("x");
    terminal.expect_text("X to continue");
    let sent = String::from_utf8_lossy(&terminal.seen().bytes).into_owned();
    assert!(sent.contains("[9mB"));
    for sequence in ["\x1b[9m", "B\x07", "\u{9b}", "\x1b]2;"] {
        assert!(!sent.contains(sequence), "{sequence:?} was sent");
    }
}

#[test]
fn cyrillic_letters_move_and_chords_with_cmd_and_shift_undo_and_redo() {
    let home = Home::new();
    let mut terminal = Terminal::play(&home, &["--terminal", "--level", "2"]);
    terminal.expect_board(SECOND_LEVEL);
    // The last two are Cmd+Z and Ctrl+Shift+Z, in kitty's keyboard protocol.
    for (key, has_moved) in [("ф", true), ("я", false), ("y", true), ("\x1b[122;9u", false), ("\x1b[122;6u", true)] {
        terminal.step(key, if has_moved { "T.CP. ####." } else { SECOND_LEVEL });
    }
}
