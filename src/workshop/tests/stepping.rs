use super::*;
use crate::game::Direction;
use crate::play::Icon;

fn arrows(rig: &Rig) -> usize {
    let is_arrow = |item: &&Item| matches!(item, Item::Icon { icon: Icon::Arrow(Direction::Right), .. });
    rig.workshop.scene().items.iter().filter(is_arrow).count()
}

#[test]
fn a_turn_is_stepped_forwards_and_backwards() {
    for in_terminal in [false, true] {
        let mut rig = Rig::new(script(), Flags { in_terminal, ..Flags::default() });
        rig.keys(&[Key::Right, Key::Right, STEP_KEY]);
        rig.shows("right Player at (2,1)");
        assert_eq!((rig.board().as_str(), arrows(&rig)), ("######## #.p*..o# #......# ########", 1));
        rig.key(Key::Right);
        rig.shows(PUSH);
        rig.shows("(3,1) Crate -> right Crate");
        assert_eq!(arrows(&rig), 2);
        rig.keys(&[Key::Right, Key::Right]);
        assert_eq!((rig.board().as_str(), arrows(&rig)), ("######## #..p*.o# #......# ########", 0));
        rig.keys(&[Key::Left, Key::Left, Key::Left]);
        rig.shows("Player from (1,1) to (2,1)");
        rig.keys(&[Key::Escape, Key::Down]);
        assert_eq!(rig.board(), "######## #...*.o# #..p...# ########");
    }
}

#[test]
fn pointing_at_a_cell_lists_its_objects() {
    let mut rig = Rig::new(script(), Flags::default());
    rig.keys(&[Key::Up, STEP_KEY]);
    rig.point(Pointer::Moved, (6, 1));
    rig.shows("(6,1) Target Background");
    rig.click_on("blocked");
    rig.shows("cannot go up: Wall is at (1,0)");
}

#[test]
fn a_breakpoint_stops_at_its_rule_and_follows_it_through_a_reload() {
    let mut rig = Rig::new(script(), Flags { break_at: Some(PUSH_LINE), ..WATCH });
    rig.key(Key::Right);
    assert!(!rig.words().contains("Step"));
    rig.key(Key::Right);
    rig.shows("Step 2 of 3");
    rig.key(Key::Enter);
    rig.write(Some(&script().replace(PUSH, &format!("[ Player Target ] -> win\n{PUSH}"))));
    assert!(!rig.words().contains("Step"));
    rig.key(Key::Right);
    rig.shows(&format!("line {} {PUSH}", PUSH_LINE + 1));
    rig.keys(&[Key::Char('b'), Key::Enter, Key::Right]);
    assert!(!rig.words().contains("Step"));
}

#[test]
fn a_reload_shows_the_same_turn_under_the_new_rules() {
    let mut rig = Rig::new(script(), WATCH);
    rig.keys(&[Key::Right, Key::Right, STEP_KEY, Key::Right]);
    rig.write(Some(&script().replace(PUSH, "")));
    rig.shows("cannot go right: Crate is at (3,1)");
}

#[test]
fn ticks_do_not_hide_the_last_move_and_time_stands_still() {
    let script =
        script().replace("title Shed", "realtime_interval 0.01").replace(PUSH, "[ Crate ] -> [ randomdir Crate ]");
    let mut rig = Rig::new(script.replace("all Target on Crate", ""), Flags::default());
    rig.key(Key::Right);
    rig.wait(8000);
    rig.key(STEP_KEY);
    rig.shows("Turn: right");
    assert_eq!(rig.workshop.wake_at(), None);
}

#[test]
fn before_any_turn_there_is_nothing_to_step_through() {
    let mut rig = Rig::new(script(), Flags::default());
    rig.key(STEP_KEY);
    rig.shows("Make a move");
}

#[test]
fn the_turn_of_a_return_can_be_stepped() {
    let rules = "[ Player Target ] -> [ Player ]\nlate [ Player Target ] -> link\n";
    let levels = "WINCONDITIONS\nno Crate\nLEVELS\nlink Target Room\nlevel Room\nP*\n\nPO.*\n";
    let mut rig = Rig::new(
        ["// Links\n", SCRIPT, rules, "[ > Player | Crate ] -> [ | Player ]\n", levels].concat(),
        Flags::default(),
    );
    rig.keys(&[Key::Right, Key::Right, STEP_KEY]);
    rig.shows("link");
    rig.keys(&[Key::PageDown, Key::Right]);
    rig.shows("[ Player Target ] -> [ Player ]");
    rig.key(Key::Escape);
    assert_eq!(rig.board(), ".p.*");
}
