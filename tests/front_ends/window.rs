//! The window, under Xvfb, with keys and clicks from xdotool.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use embedded_graphics::mock_display::MockDisplay;
use embedded_graphics::mono_font::{MonoTextStyle, ascii::FONT_6X13};
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::*;
use embedded_graphics::text::{Baseline, Text};
use rustix::process::Signal;

use crate::screen::*;
use crate::{CORRIDOR, Home};

/// An X server of the test's own, which keeps its screen in a file.
struct Desktop {
    game: Option<Process>,
    server: Process,
    display: String,
    window: String,
    home: Home,
}

impl Desktop {
    /// `None` if the tools are not installed.
    fn start() -> Option<Self> {
        let home = Home::new();
        let options = ["-displayfd", "1", "-screen", "0", "640x480x24", "-fbdir", ".", "-nolisten", "tcp", "-noreset"];
        let mut xvfb = home.command("Xvfb", &options);
        xvfb.args(["-nocursor", "-r"]).stdout(Stdio::piped()).stderr(Stdio::null());
        let Ok(mut server) = Command::new("xdotool").arg("version").output().and_then(|_| xvfb.spawn()).map(Process)
        else {
            assert!(std::env::var_os("PZL_REQUIRE_TOOLS").is_none(), "Xvfb and xdotool are needed");
            eprintln!("skipped: Xvfb and xdotool are needed");
            return None;
        };
        let number = BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next().expect("Xvfb failed").unwrap();
        Some(Self { game: None, server, display: format!(":{number}"), window: String::new(), home })
    }

    fn xdotool(&self, args: &[&str]) -> Result<String, String> {
        let output = Command::new("xdotool").args(args).env("DISPLAY", &self.display).output().unwrap();
        let text = |bytes| String::from_utf8_lossy(bytes).trim().to_owned();
        if output.status.success() { Ok(text(&output.stdout)) } else { Err(text(&output.stderr) + &self.errors()) }
    }

    fn play(&mut self, args: &[&str]) {
        let mut command = self.home.pzl(&["play", "game.pzl"]);
        command.args(args).env("XDG_RUNTIME_DIR", self.home.path(""));
        self.open(command);
    }

    fn open(&mut self, mut command: Command) {
        command.env("DISPLAY", &self.display).stderr(File::create(self.home.path("stderr")).unwrap());
        self.game = Some(Process(command.spawn().unwrap()));
        self.window = eventually("a window", || self.xdotool(&["search", "--onlyvisible", "--name", "Corridor"]));
        // There is no window manager to do these.
        self.xdotool(&["windowmove", &self.window, "0", "0", "windowfocus", "--sync", &self.window]).unwrap();
    }

    fn errors(&self) -> String {
        fs::read_to_string(self.home.path("stderr")).unwrap()
    }

    fn end_by(&mut self, signal: Signal) {
        let mut game = self.game.take().unwrap();
        game.signal(signal);
        assert!(game.ended().success(), "{}", self.errors());
    }
}

impl Drop for Desktop {
    /// Ended in this way, the server removes its socket.
    fn drop(&mut self) {
        self.game = None;
        self.server.signal(Signal::TERM);
        let _ = self.server.0.wait();
    }
}

impl Screen for Desktop {
    fn press(&mut self, key: &str) {
        self.xdotool(&["key", key]).unwrap();
    }

    fn click(&mut self, x: usize, y: usize) {
        self.xdotool(&["mousemove", &x.to_string(), &y.to_string(), "click", "1"]).unwrap();
    }

    /// The file is in XWD format: a header of big-endian words, a colour map, and the pixels.
    fn picture(&mut self) -> Picture {
        let bytes = fs::read(self.home.path("Xvfb_screen0")).unwrap();
        let header = |word: usize| u32::from_be_bytes(bytes.as_chunks().0[word]) as usize;
        let (width, height) = (header(4), header(5));
        let pixels = bytes[header(0) + 12 * header(19)..].as_chunks().0.iter().take(width * height);
        Picture { width, pixels: pixels.map(|pixel| u32::from_ne_bytes(*pixel) & 0xff_ffff).collect() }
    }

    fn find(&mut self, text: &str) -> Result<(usize, usize), Vec<String>> {
        let (Picture { width, pixels }, [ink, paper]) = (self.picture(), dots(text));
        let reads = |corner: usize, scale: usize| {
            let color = |&(x, y): &(usize, usize)| pixels.get(corner + scale * (y * width + x));
            let first = color(&ink[0]);
            first != color(&paper[0])
                && ink.iter().all(|dot| color(dot) == first)
                && paper.iter().all(|dot| color(dot) != first)
        };
        let corner = (1..=3).find_map(|scale| (0..pixels.len()).rfind(|&corner| reads(corner, scale)));
        corner.map(|corner| (corner % width, corner / width)).ok_or_else(|| vec![self.errors()])
    }
}

/// The dots of a text in the player's font: those that are set, and those that are not.
fn dots(text: &str) -> [Vec<(usize, usize)>; 2] {
    let mut dots = [Vec::new(), Vec::new()];
    for (column, letter) in text.chars().enumerate() {
        let (mut drawn, style) = (MockDisplay::new(), MonoTextStyle::new(&FONT_6X13, BinaryColor::On));
        Text::with_baseline(&letter.to_string(), Point::zero(), style, Baseline::Top).draw(&mut drawn).unwrap();
        for (x, y) in (0..6).flat_map(|x| (0..13).map(move |y| (x, y))) {
            let is_paper = drawn.get_pixel(Point::new(x as i32, y as i32)).is_none();
            dots[usize::from(is_paper)].push((6 * column + x, y));
        }
    }
    dots
}

#[test]
fn plays_from_the_title_to_the_second_level_and_says_once_that_there_is_no_sound() {
    let Some(mut desktop) = Desktop::start() else { return };
    desktop.play(&[]);
    play_from_the_title_to_the_second_level(&mut desktop);
    desktop.end_by(Signal::INT);
    assert_eq!(desktop.errors().matches("playing in silence").count(), 1, "{}", desktop.errors());
    assert!(!desktop.errors().contains("ALSA"));
}

#[test]
fn a_hint_a_branch_a_quit_and_a_resume() {
    let Some(mut desktop) = Desktop::start() else { return };
    desktop.play(&["--level", "1"]);
    take_a_hint_and_branch(&mut desktop);
    desktop.end_by(Signal::TERM);
    desktop.play(&[]);
    resume_and_take_the_other_branch(&mut desktop);
}

#[test]
fn a_window_that_is_closed_saves() {
    let Some(mut desktop) = Desktop::start() else { return };
    desktop.play(&["--level", "2"]);
    desktop.expect_board(SECOND_LEVEL);
    desktop.step("Left", "T.CP. ####.");
    desktop.xdotool(&["windowclose", &desktop.window]).unwrap();
    assert!(desktop.game.take().unwrap().ended().success(), "{}", desktop.errors());
    desktop.play(&[]);
    desktop.expect_text("# continue #");
    desktop.step("x", "T.CP. ####.");
}

#[test]
fn no_driver_complains_where_there_is_no_desktop_session() {
    let Some(mut desktop) = Desktop::start() else { return };
    let mut command = desktop.home.pzl(&["play", "game.pzl", "--level", "1"]);
    command.env_remove("XDG_RUNTIME_DIR");
    desktop.open(command);
    desktop.expect_board(FIRST_LEVEL);
    assert_eq!(desktop.errors(), "");
}

#[test]
fn a_display_that_goes_in_mid_frame_is_no_panic() {
    let Some(mut desktop) = Desktop::start() else { return };
    fs::write(desktop.home.path("game.pzl"), format!("realtime_interval 0.001\n{CORRIDOR}")).unwrap();
    let mut command = desktop.home.pzl(&["play", "game.pzl", "--level", "1"]);
    command.env("PZL_NO_GPU", "1");
    desktop.open(command);
    desktop.expect_board(FIRST_LEVEL);
    desktop.server.signal(Signal::TERM);
    assert_eq!(desktop.game.take().unwrap().ended().code(), Some(1), "{}", desktop.errors());
}

#[test]
fn the_mouse_works_and_a_resize_scales_by_whole_numbers() {
    let Some(mut desktop) = Desktop::start() else { return };
    desktop.play(&[]);
    start_with_the_mouse(&mut desktop);
    desktop.xdotool(&["windowsize", &desktop.window, "333", "400"]).unwrap();
    // 7 by 4 cells of 5 dots, at 9 pixels to a dot, centred.
    eventually("the board at scale 9", || match desktop.picture().board_area() {
        Some([9, 110, 315, 180]) => Ok(()),
        other => Err(other),
    });
}

#[test]
fn a_screenshot_is_a_picture_of_the_window() {
    let Some(mut desktop) = Desktop::start() else { return };
    desktop.play(&["--level", "1"]);
    desktop.expect_board(FIRST_LEVEL);
    let on_screen = desktop.picture().board_area();
    desktop.press("F12");
    assert_eq!(desktop.home.first_screenshot().board_area(), on_screen);
}

#[test]
fn a_missing_library_is_named_by_its_package() {
    let Some(desktop) = Desktop::start() else { return };
    // Empty files stand in front of the real library, so that it cannot be loaded.
    for name in ["libxkbcommon-x11.so.0", "libxkbcommon-x11.so"] {
        fs::write(desktop.home.path(name), "").unwrap();
    }
    let mut command = desktop.home.pzl(&["play", "game.pzl"]);
    let ended =
        command.env("DISPLAY", &desktop.display).env("LD_LIBRARY_PATH", desktop.home.path("")).output().unwrap();
    assert_eq!(ended.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&ended.stderr).contains("apt install libxkbcommon-x11-0"), "{ended:?}");
}

#[test]
fn music_loops() {
    let Some(mut desktop) = Desktop::start() else { return };
    let device = r#"pcm.default { type file slave.pcm { type null } file "|head -c 7056000 | tail -c 176400 >heard.raw; cat >/dev/null" format raw }"#;
    fs::write(desktop.home.path("alsa.conf"), device).unwrap();
    fs::write(desktop.home.path("tune.ogg"), include_bytes!("../../games/tidekeeper.ogg")).unwrap();
    let script = fs::read_to_string(desktop.home.path("game.pzl")).unwrap();
    fs::write(desktop.home.path("game.pzl"), format!("music tune tune.ogg\n{script}")).unwrap();
    desktop.play(&[]);
    eventually("the fortieth second of a piece of thirty", || match fs::read(desktop.home.path("heard.raw")) {
        Ok(heard) if heard.len() == 176_400 && heard.iter().filter(|&&byte| byte != 0).count() > 50_000 => Ok(()),
        _ => Err(desktop.errors()),
    });
}

#[test]
fn a_push_is_heard() {
    let Some(mut desktop) = Desktop::start() else { return };
    let device = r#"pcm.default { type file slave.pcm { type null } file "heard.raw" format raw }"#;
    fs::write(desktop.home.path("alsa.conf"), device).unwrap();
    let wav = desktop.home.pzl(&["sound", "36772507", "-o", "-"]).output().unwrap().stdout;
    let samples = &wav[wav.len() - 2 * 328..];
    desktop.play(&["--level", "2"]);
    desktop.expect_board(SECOND_LEVEL);
    desktop.step("Left", "T.CP. ####.");
    desktop.step("Left", "TCP.. ####.");
    eventually("the sound of the push", || match fs::read(desktop.home.path("heard.raw")) {
        Ok(heard) if heard.starts_with(samples) => Ok(()),
        _ => Err(desktop.errors()),
    });
}

#[test]
fn a_sound_device_that_comes_late_is_used_and_one_that_is_slow_holds_nothing_up() {
    let Some(mut desktop) = Desktop::start() else { return };
    desktop.play(&["--level", "2"]);
    desktop.expect_board(SECOND_LEVEL);
    // ALSA cannot open a device until it has read this, which takes a writer.
    let config = desktop.home.path("alsa.conf");
    fs::remove_file(&config).unwrap();
    rustix::fs::mkfifoat(rustix::fs::CWD, &config, 0o600.into()).unwrap();
    desktop.step("Left", "T.CP. ####.");
    desktop.step("Left", "TCP.. ####.");
    assert!(!desktop.errors().contains("silence"), "play waited for the device: {}", desktop.errors());
    fs::write(&config, "").unwrap();
    eventually("the warning", || if desktop.errors().contains("silence") { Ok(()) } else { Err(desktop.errors()) });

    let device = r#"pcm.default { type file slave.pcm { type null } file "heard.raw" format raw }"#;
    fs::write(desktop.home.path("new.conf"), device).unwrap();
    fs::rename(desktop.home.path("new.conf"), &config).unwrap();
    eventually("a sound", || {
        desktop.step("z", "T.CP. ####.");
        desktop.step("Left", "TCP.. ####.");
        if desktop.home.path("heard.raw").exists() { Ok(()) } else { Err(desktop.errors()) }
    });
}

#[cfg(feature = "gpu")]
#[test]
fn the_window_survives_a_drag_of_its_corner_and_still_draws_through_the_gpu() {
    let Some(mut desktop) = Desktop::start() else { return };
    desktop.play(&["--level", "2"]);
    desktop.expect_board(SECOND_LEVEL);
    // The pauses vary, so that some resize falls in the middle of a frame.
    let resize = |step| {
        format!(
            "windowsize {} {} {} sleep 0.{:03}",
            desktop.window,
            300 + step % 40 * 7,
            250 + step % 30 * 6,
            step % 17
        )
    };
    let drag = (0..120).map(resize).collect::<Vec<_>>().join(" ");
    desktop.xdotool(&drag.split(' ').collect::<Vec<_>>()).unwrap();
    desktop.step("Left", "T.CP. ####.");
    // The GPU's subwindow goes if drawing falls back to softbuffer.
    let (server, _) = x11rb::connect(Some(&desktop.display)).unwrap();
    let tree = x11rb::protocol::xproto::query_tree(&server, desktop.window.parse().unwrap()).unwrap().reply().unwrap();
    assert!(tree.children.len() == 1 || std::env::var_os("PZL_REQUIRE_TOOLS").is_none(), "no GPU was used");
    desktop.end_by(Signal::TERM);
}

#[test]
fn chords_with_cmd_and_shift_undo_and_redo() {
    let Some(mut desktop) = Desktop::start() else { return };
    desktop.play(&["--level", "2"]);
    desktop.expect_board(SECOND_LEVEL);
    desktop.step("Left", "T.CP. ####.");
    desktop.step("super+z", SECOND_LEVEL);
    desktop.step("ctrl+shift+z", "T.CP. ####.");
}
