//! Fingers, and the screens of a phone.

use super::*;
use crate::catalog;
use crate::play::view::Spot;

const UPRIGHT: (u32, u32) = (780, 1352);
const ON_ITS_SIDE: (u32, u32) = (1584, 680);
/// Two pixels to a CSS pixel.
const FINGER: i32 = 88;

fn on_a_phone(mut rig: Rig, (width, height): (u32, u32)) -> Rig {
    rig.send(Event::Resize(Surface::Pixels { width, height }));
    rig.send(Event::Display(Display { density: 2.0, is_touch: true })).wait(600);
    rig
}

fn phone(name: &str) -> Rig {
    on_a_phone(Rig::in_level(catalog::named(name).unwrap().script), UPRIGHT)
}

impl Rig {
    fn finger(&mut self, id: u64, phase: Phase, at: (i32, i32)) -> &mut Self {
        self.send(Event::Touch(Touch { id, phase, at, button: Button::Left }))
    }

    /// Puts a finger down at the first point, and takes it through the others, each after so many milliseconds.
    fn stroke(&mut self, points: &[(i32, i32)], millis: u64, end: Phase) -> &mut Self {
        self.finger(0, Phase::Down, points[0]);
        points.iter().skip(1).for_each(|&at| _ = self.wait(millis).finger(0, Phase::Moved, at));
        self.finger(0, end, points[points.len() - 1])
    }

    fn log(&self) -> String {
        serde_json::json!(crate::stored::Steps(self.round().session.log.clone())).as_str().unwrap().replace(' ', "")
    }

    fn boards(&self) -> Vec<Rect> {
        let clip = |item| if let Item::Board { placement, .. } = item { Some(placement.clip) } else { None };
        self.player.scene().items.into_iter().filter_map(clip).collect()
    }
}

#[test]
fn a_flick_is_one_move_a_slow_drag_walks_and_a_shaky_tap_is_action() {
    let mut rig = on_a_phone(Rig::in_level(&dash("")), UPRIGHT);
    rig.stroke(&[(20, 400), (120, 410), (500, 420), (770, 440)], 60, Phase::Up);
    rig.stroke(&[(200, 200), (200, 260), (200, 120), (340, 120)], 400, Phase::Up);
    assert_eq!(rig.log(), "rdur");
    rig.stroke(&[(200, 200), (200, 260), (340, 260)], 400, Phase::Cancelled);
    assert!(rig.stroke(&[(200, 200), (230, 208)], 50, Phase::Up).log().starts_with("rdurx"));
}

#[test]
fn a_swipe_is_a_direction_and_a_tap_a_click_in_a_game_that_takes_both() {
    let mut rig = phone("sliding");
    let (beside_the_gap, far) = (rig.pixel_of(2, 1), rig.pixel_of(2, 0));
    assert_eq!(rig.stroke(&[beside_the_gap, far], 50, Phase::Up).log(), "u");
    assert_eq!(rig.stroke(&[far], 0, Phase::Up).log(), "u[left2,0]");
}

#[test]
fn a_shape_is_placed_only_where_a_finger_lets_go_of_it_on_the_board() {
    let mut rig = phone("blocks");
    let (slot, cell) = (rig.pixel_of(11, 2), rig.pixel_of(4, 3));
    assert_eq!(rig.stroke(&[slot, cell], 200, Phase::Cancelled).log(), "");
    assert_eq!(rig.stroke(&[slot, cell, (cell.0, -400)], 200, Phase::Up).moves(), 0);
    // A finger that rests on the board neither blocks the other nor plays when it is lifted.
    let rest = rig.pixel_of(6, 4);
    rig.finger(7, Phase::Down, rest).wait(700).finger(0, Phase::Down, slot).wait(200);
    let [_, loupe] = rig.finger(0, Phase::Moved, cell).boards()[..] else { panic!("no loupe") };
    assert!(loupe.bottom() <= cell.1 - FINGER && rig.moves() == 0);
    assert_eq!(rig.finger(0, Phase::Up, cell).wait(700).finger(7, Phase::Up, rest).moves(), 1);
}

#[test]
fn the_second_tap_on_a_message_does_not_reach_the_board() {
    let script = catalog::named("blocks").unwrap().script;
    let mut rig = on_a_phone(Rig::at_title(script, &Disk::default()), UPRIGHT);
    (0..2).for_each(|_| _ = rig.send(Event::Command(Command::Action)).wait(600));
    rig.assert_shows("tap to continue");
    rig.stroke(&[(250, 550)], 0, Phase::Up).wait(250).stroke(&[(255, 550)], 0, Phase::Up);
    assert_eq!(rig.log(), "");
    assert_eq!(rig.wait(600).stroke(&[(250, 550)], 0, Phase::Up).moves(), 1);
}

#[test]
fn a_shape_that_has_been_clicked_follows_the_mouse_and_nothing_is_played() {
    let mut rig = Rig::in_level(catalog::named("blocks").unwrap().script);
    let (slot, (x, y)) = (rig.pixel_of(11, 2), rig.pixel_of(4, 3));
    let held = |rig: &mut Rig| {
        let picture = rig.send(Event::Pointer(Pointer::Moved, x, y)).picture();
        let tiles = picture.cells.iter().flat_map(|&tile| &picture.tiles[tile as usize]);
        tiles.filter(|&&object| picture.game.object(object).name.ends_with("held")).count()
    };
    assert!(held(&mut rig) == 0 && held(rig.click_at(Button::Left, slot)) > 0);
    assert_eq!(rig.log(), "[left11,2][up11,2]");
}

#[test]
fn a_pinch_zooms_about_the_fingers_and_plays_nothing() {
    let mut rig = phone("nonogram");
    let (x, y) = rig.pixel_of(4, 3);
    rig.finger(0, Phase::Down, (x - 50, y)).wait(300).finger(1, Phase::Down, (x + 50, y));
    rig.finger(0, Phase::Moved, (x - 80, y)).finger(1, Phase::Moved, (x + 80, y));
    rig.finger(0, Phase::Up, (x - 80, y)).finger(1, Phase::Up, (x + 80, y));
    let board = rig.player.compose().board.unwrap();
    assert_eq!((board.cell.0, board.cell_at(x, y), rig.log()), (177, Some((4, 3)), String::new()));
}

#[test]
fn a_swipe_in_the_settings_turns_the_page_and_changes_nothing() {
    let mut rig = on_a_phone(Rig::in_level(CRATES), (640, 900));
    rig.send(Event::Command(Command::Menu)).stroke(&[(300, 400), (100, 400)], 50, Phase::Up);
    rig.stroke(&[rig.find("Settings")], 0, Phase::Up).assert_hides("Volume");
    rig.stroke(&[(300, 400), (100, 400)], 50, Phase::Up).assert_shows("Volume");
    assert!(rig.player.context.settings == Settings::default());
}

#[test]
fn on_a_phone_all_that_can_be_touched_fits_a_finger_and_the_words_are_legible_and_name_no_key() {
    let script = crates("level_select", "");
    let screens = [&[][..], &[Command::Menu], &[Command::Levels], &[Command::Hint], &[Command::Timeline]];
    for (size, commands) in [UPRIGHT, ON_ITS_SIDE, (1000, 440)].into_iter().flat_map(|it| screens.map(|to| (it, to))) {
        let rig = if commands.is_empty() { Rig::at_title(&script, &Disk::default()) } else { Rig::in_level(&script) };
        let mut rig = on_a_phone(rig, size);
        commands.iter().for_each(|&command| _ = rig.send(Event::Command(command)).think());
        let (ui, words) = (rig.player.compose(), rig.words());
        let pixels = (0..size.0 as i32).step_by(9).flat_map(|x| (0..size.1 as i32).step_by(9).map(move |y| (x, y)));
        for (area, spot) in pixels.filter_map(|(x, y)| ui.spot_at(x, y)).filter(|it| it.1 != Spot::Inert) {
            assert!(area.width.min(area.height) >= FINGER, "{spot:?} is {area:?} in {words}");
        }
        assert!(ui.scene.items.iter().all(|item| !matches!(item, Item::Text { scale: 1, .. })), "{words}");
        assert!(!words.split(' ').any(|word| ["X", "Z", "H", "Esc", "keys", "Keys"].contains(&word)), "{words}");
    }
}

#[test]
fn a_hint_or_a_loss_hides_neither_the_board_nor_its_status_line() {
    let script =
        with_levels(&crates("status_line Score {score}", ""), "set move_limit 1\n######\n#P*.O#\n#....#\n######");
    for ((width, height), keys) in [UPRIGHT, ON_ITS_SIDE, (960, 640)].into_iter().flat_map(|it| [(it, "h"), (it, "v")])
    {
        let mut rig = Rig::in_level(&script);
        rig.send(Event::Resize(Surface::Pixels { width, height })).keys(keys).think();
        let panel = |item| if let Item::Panel { area, .. } = item { Some(area) } else { None };
        let (banner, (x, y)) = (rig.player.scene().items.into_iter().rev().find_map(panel).unwrap(), rig.find("Score"));
        assert!(banner.within(rig.boards()[0]).is_empty() && !banner.contains(x, y), "{width} {keys}");
    }
}

#[test]
fn a_larger_screen_shows_more_levels_and_the_timeline_every_branch() {
    let script = with_levels(CRATES, &"#P*O#\n\n".repeat(200));
    let cards = [(640, 480), (960, 720), (1920, 1080)].map(|(width, height)| {
        let mut rig = Rig::in_level(&script);
        rig.send(Event::Resize(Surface::Pixels { width, height })).keys("l").words().matches("locked").count() + 1
    });
    assert!(cards[0] >= 6 && cards[1] >= 2 * cards[0] && cards[2] >= 2 * cards[1], "{cards:?}");
    let mut rig = Rig::in_level(&dash(""));
    let ui = rig.keys(&"vz>".repeat(6)).keys("t").assert_hides("more").player.compose();
    let is_shown = |wanted| {
        (0..720).any(|y| matches!(ui.spot_at(480, y), Some((_, Spot::Track { branch, .. })) if branch == wanted))
    };
    assert!((0..7).all(is_shown));
}

#[test]
fn any_fingers_on_any_screen_leave_nothing_behind_once_they_are_lifted() {
    let mut random = fastrand::Rng::with_seed(1);
    for name in ["nonogram", "sliding", "sokoban"].repeat(4) {
        let (mut rig, size) = (phone(name), (random.u32(..900), random.u32(..900)));
        rig.send(Event::Resize(Surface::Pixels { width: size.0, height: size.1 }));
        for _ in 0..300 {
            let phase = [Phase::Down, Phase::Moved, Phase::Moved, Phase::Up, Phase::Cancelled][random.usize(..5)];
            let at = (random.i32(-50..size.0 as i32 + 50), random.i32(-50..size.1 as i32 + 50));
            rig.finger(random.u64(..3), phase, at).wait(random.u64(..150));
            let commands = [Command::Menu, Command::Timeline, Command::Levels];
            commands.get(random.usize(..60)).into_iter().for_each(|&command| _ = rig.send(Event::Command(command)));
        }
        (0..3).for_each(|id| _ = rig.finger(id, Phase::Cancelled, (0, 0)));
        rig.player.start_level(0);
        assert!(rig.wait(600).log().is_empty() && rig.boards().len() == 1, "{name} at {size:?}");
    }
}
