//! Draws every screen, for the manual and for a person to look at, and times a frame.

use std::path::{Path, PathBuf};
use std::time::Instant;

use super::*;
use crate::catalog::{self, GAMES};
use crate::export::picture::png;
use crate::render::{Colors, Renderer};

fn built_in(name: &str) -> Opened {
    let game = catalog::named(name).unwrap();
    Opened { game: game_of(game.script), location: format!("builtin:{name}") }
}

impl Rig {
    /// A PNG of a window, or the characters and colours of a terminal.
    fn shoot(&mut self, folder: &Path, name: &str) -> &mut Self {
        let (scene, mut renderer) = (self.player.scene(), Renderer::default());
        if let Surface::Cells { .. } = self.player.context.surface {
            let cell = |cell: &crate::render::TextCell| {
                let ([r, g, b], [red, green, blue]) = (cell.color, cell.background);
                format!("\x1b[38;2;{r};{g};{b};48;2;{red};{green};{blue}m{}", String::from_iter(cell.glyph))
            };
            let rows =
                renderer.cells(&scene).into_iter().map(|row| row.iter().map(cell).collect::<String>() + "\x1b[m\n");
            std::fs::write(folder.join(format!("play-{name}.ansi")), rows.collect::<String>()).unwrap();
        } else {
            std::fs::write(folder.join(format!("play-{name}.png")), png(renderer.draw(&scene)).unwrap()).unwrap();
        }
        self
    }

    /// Plays the level as the hints would.
    fn solve(&mut self) -> &mut Self {
        let mut search = crate::solve::Search::new(&self.round().session.engine, crate::solve::Goal::Shortest, 1 << 28);
        let Some(crate::solve::Verdict::Solved { moves, .. }) = search.advance(u64::MAX) else { panic!("no solution") };
        for letter in crate::engine::Input::spell(&moves).chars() {
            self.keys(&"^v<>x"["udlrx".find(letter).unwrap()..][..1]).wait(900);
        }
        self.think()
    }
}

#[test]
#[ignore = "writes pictures into the folder that PZL_PICTURES names"]
fn draw_every_screen() {
    let folder = &PathBuf::from(std::env::var_os("PZL_PICTURES").unwrap());
    for surface in [Surface::Pixels { width: 800, height: 600 }, Surface::Cells { columns: 80, rows: 24 }] {
        let games: Vec<_> = GAMES.iter().map(|game| (built_in(game.name), game.blurb.to_owned())).collect();
        let mut rig = Rig::with(Start::Chooser(games.clone()), &Disk::default(), surface, Seed::Clock);
        rig.send(Event::Opened(Ok(built_in("lantern-lake")))).shoot(folder, "title");
        rig.keys("x").wait(300).shoot(folder, "message");
        for detour in ["", "^v^v", "", "^v", ""] {
            while rig.player.screens.round().is_none() {
                rig.keys("x").wait(200);
            }
            rig.keys(detour).wait(2000).solve().shoot(folder, "victory").keys("x");
        }
        rig.player.start_level(4);
        rig.think().keys("\t").wait(12_000).keys("hh").think().keys("hh").shoot(folder, "hint").keys("~\t");
        for keys in [">><<>^v>>>^", "zzzzzz<>><<", "zzzzzzz>>>^^<"] {
            keys.chars().for_each(|letter| _ = rig.keys(&letter.to_string()).wait(900));
        }
        rig.keys("t<").shoot(folder, "timeline").keys("xg").wait(3000).shoot(folder, "ghost").keys("g").wait(3000);
        rig.keys("~v").shoot(folder, "menu").click("Settings").keys("vv").shoot(folder, "settings");
        rig.keys("~").click("Start over").shoot(folder, "start-over").keys("~~?").shoot(folder, "keys");
        rig.keys("~l").shoot(folder, "levels").keys("~~").click("Watch").wait(2000).shoot(folder, "replay").keys("~");
        rig.wait(3000).set(|settings| settings.colors = Colors::HighContrast).keys("\t").shoot(folder, "high-contrast");
        rig.set(|settings| settings.colors = Colors::Normal)
            .wait(3000)
            .keys("~")
            .click("Other games")
            .shoot(folder, "games");

        let mut rig = Rig::with(Start::Level(built_in("sokoban"), 0), &Disk::default(), surface, Seed::Clock);
        rig.wait(2500).shoot(folder, "status-line").solve().keys("xl").wait(3000).shoot(folder, "sections");

        let mut rig = Rig::with(Start::Level(built_in("match3"), 0), &Disk::default(), surface, Seed::Daily);
        rig.wait(4000).set(|settings| settings.colors = Colors::ColorBlind).shoot(folder, "colour-blind");

        let timed = crates("extensions", "").replace("message Welcome", "set move_limit 2");
        let mut rig = Rig::with(Start::Level(opened(&timed), 0), &Disk::default(), surface, Seed::Clock);
        rig.keys("^>").send(Event::Pointer(Pointer::Moved, 0, 0)).shoot(folder, "lost");
    }
    for (name, width, height) in [("upright", 780, 960), ("sideways", 1000, 684)] {
        let phone = Surface::Pixels { width, height };
        let mut rig = Rig::with(Start::Level(built_in("sokoban"), 0), &Disk::default(), phone, Seed::Clock);
        rig.player.fit_finger(72);
        rig.wait(2500).keys(">~").shoot(folder, &format!("phone-{name}"));
    }
}

#[test]
#[ignore = "measures, with the scripts in the folder that PZL_GAMES names"]
fn time_a_frame_of_the_largest_levels() {
    const FRAMES: usize = 101;
    let mut levels = Vec::new();
    for file in std::fs::read_dir(std::env::var_os("PZL_GAMES").unwrap()).unwrap().map(|file| file.unwrap().path()) {
        let bytes = std::fs::read(&file).unwrap();
        let source = crate::source::Decoded::new(&bytes).map(|it| crate::source::Source::new(it.text));
        let Some(game) = source.ok().and_then(|source| crate::compile::compile(&source).game) else { continue };
        let Some((cells, level)) = game.levels.iter().map(|level| level.cells.len()).zip(0..).max() else { continue };
        levels.push((cells, level, file, Opened { game, location: String::new() }));
    }
    levels.sort_by_key(|&(cells, ..)| std::cmp::Reverse(cells));
    let is_whole = |opened: &Opened| opened.game.prelude.camera == crate::game::Camera::Whole;
    let whole = levels.iter().filter(|(.., opened)| is_whole(opened)).take(3);
    for (cells, level, file, opened) in levels.iter().take(3).chain(whole) {
        for (width, height) in [(960, 720), (1920, 1080)] {
            let start = Start::Level(opened.clone(), *level);
            let rig = Rig::with(start, &Disk::default(), Surface::Pixels { width, height }, Seed::Clock);
            let mut renderer = Renderer::default();
            let mut times = [(); FRAMES].map(|()| {
                let start = Instant::now();
                std::hint::black_box(renderer.draw(&rig.player.scene()));
                start.elapsed()
            });
            times.sort();
            let (least, median) = (times[0], times[FRAMES / 2]);
            println!(
                "{}, {cells} cells, at {width} × {height}: median {median:.2?}, least {least:.2?}",
                file.display()
            );
        }
    }
}
