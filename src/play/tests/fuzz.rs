//! Random events and damaged files never panic, and never leave a save that fails to resume.

use fastrand::Rng;

use super::*;
use crate::fuzzing::fuzz;
use crate::render::Renderer;
use crate::stored::Replay;

fn scripts() -> [String; 8] {
    let limits = "level あ\nset time_limit 6\nset move_limit 9\nset undo_limit 5";
    let exits = "[ Player Door ] -> [ Player Mark ] checkpoint\nlate [ Player Door ] -> link\n[ up Player ] -> undo\n\
                 [ down Player Mark ] -> goto End\n[ down Player ] -> quit\n[ action Player ] -> [ Player Mark ] again\n\
                 [ stationary Player Mark | no Mark ] -> [ Player | Mark ] status Dropped";
    let settings = "[ up Player ] -> zoomscreen 2x2\n[ down Player ] -> realtime_interval 0.2\n[ action Player ] -> noundo set\n\
                    [ left Player ] -> color_palette ega\n[ lmb ] -> [ Mark ]\n[ drag ] -> []";
    let animations = "Player move afx:zoom:turn\nMark create afx:fade\nPlayer cantmove afx:slide";
    let levels =
        "section Hub\nlink Door Room\nPD.DE\n\nsection Rooms\nlevel Room\nDPE\n\ngoto Hub\nsection End\nmessage Bye";
    [
        crates("zoomscreen 4x3", "late [ Player | Crate ] -> checkpoint\n[ action Player ] -> message Hi"),
        dash("flickscreen 3x3\nrun_rules_on_level_start"),
        crates("realtime_interval 0.2", "[ stationary Crate ] -> [ randomdir Crate ]\n[ action Player ] -> restart"),
        crates("level_select\nstatus_line {seconds}\nmouse_left Target\ntween_length 0.1", "")
            .replace("message Welcome", limits)
            .replace("message Last one", "section End\nunlock 5"),
        crates("noundo\nnorestart", ""),
        fork("allow_undo_level\nlevel_select\nlevel_select_lock\nstatus_line", "", exits, levels),
        fork(
            "enable_pause\nskip_title_screen\nmouse_clicks\nmouse_rdrag\nsprite_size 9x4\nsmoothscreen 3x1",
            animations,
            exits,
            levels,
        ),
        fork("runtime_metadata_twiddling\ntween_length 0.1\nmouse_left\nmouse_drag", animations, settings, levels)
            .replace("Door D; brown", "Door D canvas:2,1 rot:right\n{\"arc\":[1,0.5,0.5,0,7]} {\"fill\":[]}")
            .replace("Exit E; green", "Exit E translate:up:2; green; text:Out"),
    ]
}

fn surface(rng: &mut Rng) -> Surface {
    match rng.bool() {
        true => Surface::Pixels { width: rng.u32(..400), height: rng.u32(..300) },
        false => Surface::Cells { columns: rng.u16(..100), rows: rng.u16(..40) },
    }
}

fn poke(rig: &mut Rig, rng: &mut Rng) {
    const WORDS: &str = "hint levels level watch stop rewind clean reseed branch branches title leave section new row cell click \
                         where board end back set volume 0 1 2 99999999999 18446744073709551615 r u z y . @ x é";
    let letter = rng.choice("^v<>>>>xxxxzzyrhhtl~~g?\t".chars().collect::<Vec<_>>()).unwrap();
    let button = [Button::Right, Button::Middle].get(rng.usize(..6)).copied().unwrap_or(Button::Left);
    let pointer = [Pointer::Moved, Pointer::Down(button), Pointer::Up(button)][rng.usize(..3)];
    let (words, area) = (WORDS.split(' ').collect::<Vec<_>>(), rig.player.blank_ui().area());
    let line: Vec<&str> = (0..rng.usize(..4)).map(|_| words[rng.usize(..words.len())]).collect();
    match rng.u8(..20) {
        _ if rig.player.context.is_spoken() => rig.send(Event::Line(line.join(" "))).think(),
        0 => rig.send(Event::Resize(surface(rng))),
        1 => rig.press(letter).wait(rng.u64(..500)).send(Event::Release(key(letter))),
        2 => rig.send(Event::Wheel(rng.i32(-3..3))),
        3..7 => rig.send(Event::Pointer(pointer, rng.i32(-5..area.width + 5), rng.i32(-5..area.height + 5))),
        7..10 => rig.wait(rng.u64(..900)),
        _ => rig.keys(&letter.to_string()),
    };
}

fn draw(rig: &Rig, renderer: &mut Renderer) {
    #[cfg(feature = "text-cells")]
    if let Surface::Cells { columns, rows } = rig.player.context.surface {
        let cells = renderer.cells(&rig.player.scene());
        return assert!(cells.len() == usize::from(rows) && cells.iter().all(|row| row.len() == usize::from(columns)));
    }
    renderer.draw(&rig.player.scene());
}

#[test]
fn fuzz_events() {
    let (games, mut renderer) = (scripts().map(|script| opened(&script)), Renderer::default());
    fuzz(32, |rng| {
        let (game, storage) = (games[rng.usize(..games.len())].clone(), Disk::default());
        let surface = if rng.u8(..5) == 0 { Surface::Lines } else { surface(rng) };
        let mut rig = Rig::with(Start::Level(game.clone(), 0), &storage, surface, Seed::Clock);
        rig.moment = Duration::from_millis(1);
        for _ in 0..150 {
            poke(&mut rig, rng);
            draw(&rig, &mut renderer);
        }
        rig.send(Event::Quit);
        for (_, replay) in best_replays(&storage, &game) {
            assert_eq!(check_replay(&game.game, &replay), Ok(()));
        }
        // `continue` leads to the latest attempt that was played, which one that is only looked at is not.
        let is_latest = |round: &&crate::play::screens::Round| {
            let progress = &rig.player.screens.playing().unwrap().progress;
            let latest = progress.open_attempts(round.level()).next();
            progress.place().is_some_and(|it| it.level == round.level())
                && latest.is_some()
                && latest == round.saved.as_ref()
                && !rig.player.screens.playing().unwrap().is_linked()
        };
        if let Some(left) = rig.player.screens.round().filter(is_latest).map(|round| &round.session) {
            let mut next = Rig::with(Start::Title(game), &storage, WINDOW, Seed::Clock);
            if next.player.screens.round().is_none() {
                next.keys("x").wait(300);
            }
            let resumed = &next.assert_hides("has changed").round().session;
            assert_eq!(
                (resumed.board_fingerprint(), resumed.tree.current),
                (left.board_fingerprint(), left.tree.current)
            );
        }
    });
}

fn damage(file: &[u8], rng: &mut Rng) -> Vec<u8> {
    const PIECES: [&str; 12] = [
        "0",
        "7",
        "255",
        "4294967295",
        "18446744073709551615",
        "-1",
        "null",
        "\"",
        "[goto 99]",
        "[again 4000000000]",
        "[left 900,900]",
        "é",
    ];
    let mut file = file.to_vec();
    for _ in 0..rng.usize(1..3) {
        let (at, piece) = (rng.usize(..file.len()), PIECES[rng.usize(..PIECES.len())].bytes());
        let number = (at..file.len()).find(|&at| file[at].is_ascii_digit()).unwrap_or(at);
        let digits = file[number..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        match rng.u8(..8) {
            0 => file.truncate(at + 1),
            1 => file[at] = rng.u8(..),
            2 | 3 => drop(file.splice(at..at, piece)),
            _ => drop(file.splice(number..number + digits, piece)),
        }
    }
    file
}

#[test]
fn fuzz_saves_replays_and_settings() {
    let (game, mut renderer) = (opened(CRATES), Renderer::default());
    fuzz(60, |rng| {
        let storage = Disk::default();
        let settings = damage(include_bytes!("../../../tests/samples/settings-v1.toml"), rng);
        storage.write("settings.toml", &settings).unwrap();
        storage.write("saves/a.json", &damage(include_bytes!("../../../tests/samples/save-v1.json"), rng)).unwrap();
        storage.write("saves/b.json", &damage(include_bytes!("../../../tests/samples/save-v2.json"), rng)).unwrap();
        let replay = Replay::parse(&damage(include_bytes!("../../../tests/samples/replay-v1.json"), rng));
        let watching = replay.map(|replay| Start::Replay(game.clone(), replay));
        for start in [Start::Title(game.clone()), Start::Chooser(Vec::new())].into_iter().chain(watching) {
            let mut rig = Rig::with(start, &storage, Surface::Pixels { width: 320, height: 240 }, Seed::Clock);
            rig.send(Event::FilePicked(damage(include_bytes!("../../../tests/samples/progress-v1.json"), rng)));
            draw(rig.keys("x").wait(1000).keys("+zhl"), &mut renderer);
            draw(rig.keys("~~v").wait(1000), &mut renderer);
            rig.send(Event::Quit);
        }
    });
}
