//! Undo, redo, branches and the timeline.

use super::*;

#[test]
fn undo_and_redo_restore_the_move_count() {
    let mut rig = Rig::in_level(CRATES);
    assert_eq!((rig.keys("^>>zz").at(), rig.moves()), ((1, 1), 1));
    assert_eq!((rig.keys("yyy").at(), rig.moves()), ((3, 1), 3));
    assert_eq!((rig.keys("r").moves(), rig.keys("z").moves()), (0, 3));
}

#[test]
fn a_branch_survives_trying_something_else() {
    let mut rig = Rig::in_level(CRATES);
    rig.keys("^>>zzzv>t").assert_shows("Step 2 of 2 · branch 2 of 2");
    assert_eq!(rig.keys("^").at(), (2, 1));
    assert_eq!((rig.keys(">x").at(), rig.moves()), ((3, 1), 3));
    assert_eq!(rig.round().undos, 5);
}

#[test]
fn a_move_made_again_finds_its_old_branch() {
    let mut rig = Rig::in_level(CRATES);
    assert_eq!(rig.keys("^>>zzz^y").at(), (2, 1));
    assert_eq!(rig.round().session.tree.branches.len(), 1);
}

#[test]
fn the_timeline_is_scrubbed_by_pointer_and_looking_is_free() {
    let mut rig = Rig::in_level(CRATES);
    rig.keys("^>>>t");
    let knob = |item| if let Item::Icon { area, icon: Icon::Dot, .. } = item { Some(area) } else { None };
    let knob = rig.player.scene().items.into_iter().find_map(knob).unwrap();
    let y = knob.y + knob.height / 2;
    rig.send(Event::Pointer(Pointer::Down(Button::Left), 480, y));
    assert_eq!(rig.moves(), 2);
    assert_eq!(rig.send(Event::Pointer(Pointer::Moved, -50, 0)).moves(), 0);
    assert_eq!(rig.send(Event::Wheel(9)).click("play from here").moves(), 4);
    assert_eq!((rig.round().undos, rig.round().timeline), (0, None));
}

#[test]
fn the_menu_starts_over_with_or_without_the_history() {
    let mut rig = Rig::in_level(&crates("", "late [ Player | Crate ] -> checkpoint"));
    assert_eq!(rig.keys(">^r").at(), (2, 2));
    assert_eq!(rig.keys("~").click("Start over").assert_hides("New seed").click("Rewind").at(), (1, 2));
    assert_eq!(rig.keys("yy").at(), (2, 1));
    assert_eq!(rig.keys("~").click("Start over").click("Clean start").keys("yzr").at(), (1, 2));
}

#[test]
fn a_random_game_offers_a_new_seed() {
    let mut rig = Rig::in_level(&crates("", "[ action Player ] -> [ randomdir Player ]"));
    let seed = |rig: &Rig| rig.round().session.beginning.seed.clone();
    let first = seed(&rig);
    assert_eq!(seed(rig.wait(10).keys("~").click("Start over").click("Clean start")), first);
    assert_ne!(seed(rig.keys("~").click("Start over").click("New seed")), first);
}

#[test]
fn noundo_and_norestart_close_every_way_back() {
    let mut rig = Rig::in_level(&crates("noundo", ""));
    assert_eq!(rig.keys("^zyt<x").at(), (1, 1));
    rig.keys("~").assert_hides("Undo").assert_hides("Timeline").click("Start over").assert_hides("Rewind");

    let script = crates("norestart", "");
    let mut rig = Rig::in_level(&script);
    assert_eq!(rig.keys("^r~").assert_hides("Start over").click("Levels").keys("x").at(), (1, 1));
    assert_eq!(rig.reopen(&script).at(), (1, 1));
}

#[test]
fn restart_during_a_chain_undoes_first() {
    let mut rig = Rig::in_level(&dash(""));
    rig.keys("vx").wait(200).sounds();
    assert_eq!(rig.keys("r").sounds(), "8 9");
    assert_eq!(rig.keys("z").wait(1000).at(), (1, 2));
}

#[test]
fn escape_leaves_the_timeline_where_it_was_opened() {
    let mut rig = Rig::in_level(CRATES);
    assert_eq!((rig.keys("^>>t<<~").at(), rig.round().undos), ((3, 1), 0));
}

#[test]
fn the_toolbar_works_while_a_panel_is_open() {
    let mut rig = Rig::in_level(CRATES);
    assert_eq!(
        rig.keys("^>~").click("Settings").send(Event::Command(Command::Undo)).assert_hides("Ghost").at(),
        (1, 1)
    );
    assert_eq!(rig.keys("l").send(Event::Command(Command::Restart)).at(), (1, 2));
}
