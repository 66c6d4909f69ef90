//! The editor's tools for a large level.

use super::*;

const SHIFT: Modifiers = Modifiers { shift: true, control: false, ..CONTROL };

impl Rig {
    fn drag(&mut self, tool: &str, path: &[(usize, usize)]) {
        self.click_on(tool);
        self.point(Pointer::Down(Button::Left), path[0]);
        path[1..].iter().for_each(|&cell| self.point(Pointer::Moved, cell));
        self.point(Pointer::Up(Button::Left), path[path.len() - 1]);
    }
}

#[test]
fn a_rectangle_that_shrinks_gives_back_what_it_covered() {
    for in_terminal in [false, true] {
        let mut rig = Rig::new(script(), Flags { in_terminal, ..EDIT });
        rig.key(Key::Char('#'));
        rig.drag("Rect", &[(5, 2), (1, 1), (4, 1)]);
        assert_eq!(rig.board(), "######## #p.*##o# #...##.# ########");
    }
}

#[test]
fn a_selection_passes_over_things_and_leaves_floor() {
    let mut rig = Rig::new(script(), EDIT);
    rig.drag("Select", &[(1, 1), (2, 1)]);
    rig.drag("Select", &[(1, 1), (3, 1)]);
    assert_eq!(rig.board(), "######## #..p..o# #......# ########");
    rig.key(Key::Down);
    assert_eq!(rig.board(), "######## #..*..o# #..p...# ########");
    (0..2).for_each(|_| rig.chord(CONTROL, Key::Char('z')));
    assert!(!rig.words().contains("not saved"));
}

#[test]
fn a_selection_or_else_the_level_is_flipped_and_turned() {
    let mut rig = Rig::new(script(), EDIT);
    (0..2).for_each(|_| rig.chord(SHIFT, Key::Right));
    rig.chord(ALT, Key::Char('m'));
    assert_eq!(rig.board(), "######## #*.p..o# #......# ########");
    rig.chord(ALT, Key::Char('t'));
    assert_eq!(rig.board(), "######## #*....o# #......# #p######");
    rig.key(Key::Escape);
    rig.chord(ALT, Key::Char('u'));
    rig.chord(ALT, Key::Char('t'));
    assert_eq!(rig.board(), "#### #*.p #..# #..# #..# #..# #o.# ####");
}

#[test]
fn what_is_cut_is_pasted_in_another_level_and_kept_inside_it() {
    let mut rig = Rig::new(script(), EDIT);
    rig.drag("Select", &[(3, 1), (6, 1)]);
    rig.chord(CONTROL, Key::Char('x'));
    assert_eq!(rig.board(), "######## #p.....# #......# ########");
    rig.keys(&[Key::PageUp, Key::Char('d'), Key::Right, Key::Down]);
    rig.chord(CONTROL, Key::Char('v'));
    assert_eq!(rig.board(), "##### #p*o# #*..o");
}

#[test]
fn a_hidden_layer_is_out_of_sight_and_out_of_reach() {
    let mut rig = Rig::new(script(), EDIT);
    rig.keys(&[Key::F(6), Key::Down, Key::Char(' '), Key::Escape]);
    assert_eq!(rig.board(), "######## #p.*...# #......# ########");
    rig.key(Key::Char('.'));
    rig.drag("Rect", &[(2, 1), (6, 1)]);
    rig.drag("Erase", &[(6, 1)]);
    rig.save();
    assert!(rig.text().contains("#P....O#"));

    rig.paint('o', (2, 2));
    assert_eq!(rig.board(), "######## #p....o# #.o....# ########");
}

#[test]
fn a_search_chooses_among_the_brushes() {
    let mut rig = Rig::new(script(), EDIT);
    rig.chord(CONTROL, Key::Char('f'));
    rig.keys(&[Key::Char('c'), Key::Char('r'), Key::Enter, Key::Right, Key::Char(' ')]);
    rig.shows("1 to 1 of 1");
    assert_eq!(rig.board(), "######## #p**..o# #......# ########");
}

fn world() -> String {
    let rows = format!("P{}\n", ".".repeat(59)) + &format!("{}\n", ".".repeat(60)).repeat(39);
    script().replace("title Shed", "flickscreen 20x20").replace("########\n#P.*..O#\n#......#\n########\n", &rows)
}

#[test]
fn zoom_keeps_the_cell_under_the_pointer_and_the_view_is_dragged_and_follows_the_keys() {
    let mut rig = Rig::new(world(), EDIT);
    rig.chord(CONTROL, Key::Char('0'));
    let whole = rig.board_item().1;
    assert_eq!(whole.cell_at(whole.clip.right() - 1, whole.clip.bottom() - 1), Some((59, 39)));

    let at = whole.area_of(30, 20).centered(0, 0);
    rig.point(Pointer::Moved, (30, 20));
    (0..4).for_each(|_| rig.send(Event::Wheel(-1)));
    let near = rig.board_item().1;
    assert!(near.cell.0 > 2 * whole.cell.0);
    assert_eq!(near.cell_at(at.x, at.y), Some((30, 20)));

    rig.send(Event::Pointer(Pointer::Down(Button::Middle), at.x, at.y));
    rig.send(Event::Pointer(Pointer::Moved, at.x + 2 * near.cell.0, at.y));
    rig.send(Event::Pointer(Pointer::Up(Button::Middle), at.x + 2 * near.cell.0, at.y));
    assert_eq!(rig.board_item().1.cell_at(at.x, at.y), Some((28, 20)));

    rig.keys(&[Key::Down; 30]);
    let low = rig.board_item().1;
    assert_eq!(low.cell_at(at.x, low.clip.bottom() - 1).unwrap().1, 39);
}

#[test]
fn rooms_and_invisible_objects_are_marked_until_they_are_switched_off() {
    let mut rig = Rig::new(world().replace("white", "transparent"), EDIT);
    rig.chord(CONTROL, Key::Char('0'));
    let board = rig.board_item().1;
    let is_painted = |rig: &Rig, x: i32, y: i32, least: u8| {
        let covers = |item: &Item| matches!(item, Item::Fill { area, opacity, .. } if *opacity >= least && area.contains(x, y) && area.width < board.cell.0);
        rig.workshop.scene().items.iter().any(covers)
    };
    let (player, room) = (board.area_of(0, 0), board.area_of(20, 5));
    for is_on in [true, false] {
        assert_eq!(is_painted(&rig, player.x + player.width / 4, player.y + player.height / 4, 200), is_on);
        assert_eq!(is_painted(&rig, room.x, room.y, 200), is_on);
        rig.keys(&[Key::F(7), Key::F(8)]);
    }
}
