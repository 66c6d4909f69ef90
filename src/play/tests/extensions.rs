//! What the language's extensions put on screen.

use super::*;

fn extended(prelude: &str, rules: &str, settings: &str) -> String {
    crates(&format!("extensions\n{prelude}"), rules).replace("message Welcome", settings)
}

#[test]
fn the_status_line_follows_counters_and_the_clock() {
    let mut rig =
        Rig::in_level(&extended("status_line {moves} moves in {seconds} s", "[ action Player ] -> status Hello", ""));
    rig.keys("^").wait(2100).assert_shows("1 moves in 2 s").keys("x").assert_shows("Hello");
}

#[test]
fn a_lost_level_shows_why_and_takes_only_undo_and_restart() {
    let mut rig = Rig::in_level(&extended("", "late [ Player | Crate ] -> lose Too close", ""));
    assert_eq!(rig.keys("><").assert_shows("Too close").at(), (2, 2));
    assert_eq!(rig.click("undo").assert_hides("Too close").at(), (1, 2));
}

#[test]
fn a_move_limit_is_on_show_and_ends_the_level() {
    let mut rig = Rig::in_level(&extended("", "", "set move_limit 3"));
    rig.keys("^").assert_shows("Moves 1/3").keys(">>").assert_shows("Out of moves").keys("r").win(">>>");
}

#[test]
fn the_clock_warns_and_runs_out_and_only_restart_zeroes_it() {
    let script = extended("", "", "set time_limit 40");
    let mut rig = Rig::in_level(&script);
    rig.keys("^")
        .wait(10_100)
        .assert_shows("30 seconds left")
        .keys("~")
        .wait(99_000)
        .keys("~")
        .assert_shows("Left 0:30");
    rig.wait(25_000)
        .assert_shows("5 seconds left")
        .wait(5000)
        .assert_shows("Out of time")
        .keys("z")
        .assert_shows("Out of time");
    let mut rig = rig.reopen(&script);
    rig.assert_shows("Out of time").keys("r").assert_shows("Left 0:40").win(">>>");
    assert_eq!(check_replay(&game_of(&script), &best_replays(&rig.storage, &opened(&script))[0].1), Ok(()));
}

#[test]
fn undos_and_hints_can_be_limited() {
    let mut rig =
        Rig::in_level(&extended("", "", "set undo_limit 2\nset hint_limit 1\nhint Push it home after {Moves}"));
    assert_eq!(rig.keys("^>>>t<<<<x").moves(), 2);
    assert_eq!(rig.keys("z").assert_shows("Not enough undos").moves(), 2);
    rig.keys("h").think().assert_shows("Push it home after 2").keys("h").think().assert_shows("No hints are left");
}

#[test]
fn the_author_s_pars_stars_and_score_come_first() {
    let outcome = |rules: &str, settings: &str, millis| {
        let mut rig = Rig::in_level(&extended("", rules, settings));
        let record = rig.wait(millis).win("^v>>>").record(0);
        (record.stars, record.score)
    };
    assert_eq!(outcome("", "set par 6", 0), (3, Some(1050)));
    assert_eq!(outcome("", "set par 6\nset par_time 10", 15_000).0, 2);
    assert_eq!(outcome("[ > Player ] -> {score += 7, stars = 2}", "", 0), (2, Some(35)));
}

#[test]
fn sections_open_by_stars() {
    let levels = "section Easy\nlevel Warm up\nP*O.\n....\n\nsection Hard\nunlock 3\nP.*O";
    let mut rig = Rig::in_level(&with_levels(&crates("level_select", ""), levels));
    rig.assert_shows("Level 1: Warm up").win("v^>").assert_shows("opens at 3 stars. You have 1.").assert_shows("Hard");
    rig.keys("x~").click("level select").keys("^x");
    assert_eq!(rig.win(">").round().level(), 1);
}

#[test]
fn the_mouse_plays_turns_in_cells() {
    let rules = "[ Click ] -> [ Crate ]\n[ Drag ] -> [ Target ]";
    let script = extended("mouse_left Click\nmouse_drag Drag\nnokeyboard", rules, "")
        .replace("Wall\nbrown", "Wall\nbrown\n\nClick\nred\n\nDrag\nblue")
        .replace("Player, Wall, Crate", "Player, Wall, Crate\nClick, Drag");
    let mut rig = Rig::in_level(&script);
    let (from, to) = (rig.pixel_of(2, 1), rig.pixel_of(5, 1));
    rig.keys("^").send(Event::Pointer(Pointer::Down(Button::Left), from.0, from.1));
    rig.send(Event::Pointer(Pointer::Moved, to.0, to.1)).send(Event::Pointer(Pointer::Up(Button::Left), to.0, to.1));
    rig.send(Event::Pointer(Pointer::Moved, from.0, from.1)).click_at(Button::Right, from);
    assert_eq!(rig.round().attempt(String::new()).moves.to_string(), "[left 2,1][drag 3,1][drag 4,1][drag 5,1]");
}

#[test]
fn when_time_runs_out_a_hint_gives_way_and_offers_only_a_restart() {
    let mut rig = Rig::in_level(&extended("", "", "set time_limit 4"));
    rig.keys("^h").think().assert_shows("Hint 1 of 3").wait(4000).assert_shows("Out of time").assert_hides("undo");
    rig.keys("h").think().assert_shows("cannot be won. H restart").keys("h").win(">>>");
}

#[test]
fn the_clock_comes_back_with_the_board() {
    let script = extended("", "", "set par_time 10");
    for (away, back) in [("r", "z"), ("r", "t<x"), ("~vvvvxvx", "yy")] {
        let mut rig = Rig::in_level(&script);
        assert_eq!(rig.keys(">>").wait(30_000).keys(away).round().clock.elapsed.as_secs(), 0, "{away}");
        let mut rig = rig.reopen(&script);
        rig.keys(back).keys(">").wait(600).assert_shows("Time 0:30 Par time 0:10").assert_hides("unknown");
        assert_eq!(rig.record(0).stars, 1);
    }
}

#[test]
fn a_limit_stays_on_show_when_undo_clears_the_status_that_gave_it() {
    let mut rig = Rig::in_level(&extended("status_line Hi", "-> status {moves} of {move_limit}", "set move_limit 9"));
    rig.keys("^>").assert_shows("2 of 9").assert_hides("2/9").keys("z").assert_shows("1/9");
}

#[test]
fn a_restart_at_a_checkpoint_takes_no_time_off_a_win() {
    let mut rig = Rig::in_level(&extended("", "late [ Player | Crate ] -> checkpoint", "set par_time 10"));
    assert_eq!(rig.keys(">").wait(15_000).keys("^r").round().clock.elapsed.as_secs(), 0);
    let record = rig.win(">>").record(0);
    assert_eq!((record.stars, record.millis.map(|millis| millis / 1000)), (2, Some(15)));
}

#[test]
fn a_stroke_of_a_nonogram_keeps_to_its_line() {
    let start = Start::Level(opened(crate::catalog::named("nonogram").unwrap().script), 0);
    let mut rig = Rig::with(start, &Disk::default(), WINDOW, Seed::Clock);
    let pointers = [Pointer::Down(Button::Left), Pointer::Moved, Pointer::Moved, Pointer::Moved];
    for (pointer, (x, y)) in pointers.into_iter().zip([(2, 2), (3, 2), (3, 3), (5, 4)]) {
        let (x, y) = rig.pixel_of(x, y);
        rig.send(Event::Pointer(pointer, x, y));
    }
    assert_eq!(rig.round().attempt(String::new()).moves.to_string(), "[left 2,2][drag 3,2][drag 4,2][drag 5,2]");
}
