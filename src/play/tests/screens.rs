//! Menus, galleries and layout.

use super::*;

#[test]
fn levels_unlock_in_order_unless_the_setting_opens_them() {
    let mut rig = Rig::in_level(CRATES);
    rig.wait(2000).win(">>>").keys("l").assert_shows("1 of 3 solved").assert_shows("0:02 3 moves");
    rig.keys(">x").assert_shows("Solve level 2 to open this one.");
    assert_eq!(rig.set(|settings| settings.unlock_all = true).keys("x").round().level(), 2);
}

#[test]
fn a_game_can_be_started_and_steered_by_pointer_alone() {
    let mut rig = Rig::at_title(CRATES, &Disk::default());
    rig.click("# start").wait(300).click("Welcome").wait(151).keys("^");
    rig.send(Event::Pointer(Pointer::Moved, 5, 5)).click_at(Button::Left, (930, 30)).click("Undo");
    assert_eq!(rig.at(), (1, 2));
    rig.click_at(Button::Left, (930, 30)).assert_shows("Resume").click_at(Button::Left, (5, 5)).assert_hides("Resume");
    assert!(rig.wait(3100).player.scene().items.len() == 1, "the button goes, and leaves the board alone");
}

#[test]
fn help_lists_only_the_keys_that_work() {
    Rig::in_level(CRATES)
        .keys("?")
        .assert_shows("Move Arrows, WASD Action X, Space, Enter")
        .keys("?")
        .assert_hides("Move");
    Rig::in_level(&crates("noaction\nnoundo", "")).keys("?").assert_hides("Action").assert_hides("Redo");
}

#[test]
fn the_chooser_offers_built_in_games_and_recent_ones() {
    let mut rig = Rig::in_level(CRATES);
    rig.win(">>>");
    let other = with_levels(&CRATES.replace("title Crates", "title Other"), "P*O");
    let games = vec![(Opened { location: "builtin:other".into(), ..opened(&other) }, "Pushing".to_owned())];
    let mut rig = Rig::with(Start::Chooser(games), &rig.storage, WINDOW, Seed::Clock);
    assert!(rig.assert_shows("Crates 3 1 of 3").keys("x").has_asked(&Effect::Open("/games/crates.pzl".into())));
    rig.send(Event::Opened(Err("It has gone".into()))).assert_shows("It has gone");
    rig.keys(">").assert_shows("Pushing").keys("x").assert_shows("start game");
    rig.keys("~").click("Other games").send(Event::Opened(Ok(opened(CRATES)))).assert_shows("# continue #");
}

#[test]
fn the_board_takes_the_largest_whole_scale_and_is_centred() {
    let mut rig = Rig::in_level(CRATES);
    let mut board =
        |width, height| rig.send(Event::Resize(Surface::Pixels { width, height })).player.compose().board.unwrap();
    assert_eq!(board(960, 720).clip, Rect::new(7, 97, 945, 525));
    assert_eq!(board(100, 49).clip, Rect::new(27, 12, 45, 25));
    assert_eq!(board(20, 20).cell, (5, 5));
}

#[test]
fn every_row_of_a_long_list_is_reached_in_a_small_terminal() {
    let mut rig = Rig::in_level(CRATES);
    rig.send(Event::Resize(Surface::Cells { columns: 40, rows: 9 })).keys("~").assert_hides("Quit");
    assert!(rig.keys("^").assert_shows("Quit").keys("x").has_asked(&Effect::Quit));
}

#[test]
fn pointing_selects_a_row_of_the_menu_but_not_of_the_title_screen() {
    let mut rig = Rig::at_title(&crates("level_select", ""), &Disk::default());
    rig.point_at("level select").assert_shows("# start game #");
    rig.keys("~").point_at("Settings").keys("x").assert_shows("Status bar");
    rig.keys("~~").click("level select").assert_shows("0 of 3 solved");
}

#[test]
fn a_terminal_leaves_the_windows_fullscreen_setting_alone() {
    let mut rig = Rig::in_level(CRATES);
    rig.send(Event::Resize(Surface::Cells { columns: 80, rows: 30 })).keys("f?").assert_hides("Fullscreen");
    assert!(!rig.player.context.settings.fullscreen);
}
