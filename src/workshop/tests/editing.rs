use super::*;

const AS_DRAWN: &str = "######## #p.*..o# #......# ########";

#[test]
fn a_stroke_leaves_no_gaps_and_is_one_step_of_undo() {
    for in_terminal in [false, true] {
        let mut rig = Rig::new(script(), Flags { in_terminal, ..EDIT });
        rig.point(Pointer::Down(Button::Right), (0, 0));
        rig.point(Pointer::Down(Button::Left), (2, 2));
        rig.point(Pointer::Moved, (5, 2));
        rig.point(Pointer::Up(Button::Left), (5, 2));
        rig.point(Pointer::Moved, (6, 2));
        assert_eq!(rig.board(), "######## #p.*..o# #.####.# ########");
        rig.chord(CONTROL, Key::Char('z'));
        assert_eq!(rig.board(), AS_DRAWN);
        assert!(!rig.words().contains("not saved"));
        rig.chord(CONTROL, Key::Char('y'));
        rig.shows("not saved");
    }
}

#[test]
fn the_keyboard_alone_can_paint_fill_and_erase() {
    let mut rig = Rig::new(script(), EDIT);
    rig.keys(&[Key::Char('#'), Key::Right, Key::Char(' '), Key::Right, Key::Delete]);
    assert_eq!(rig.board(), "######## #p#...o# #......# ########");
    rig.keys(&[Key::Char('*'), Key::Tab, Key::Tab, Key::Char(' ')]);
    assert_eq!(rig.board(), "######## #p#***o# #******# ########");
}

#[test]
fn each_edge_moves_out_and_in_but_a_cell_stays() {
    let mut rig = Rig::new(script(), EDIT);
    rig.chord(CONTROL, Key::Right);
    rig.chord(ALT, Key::Right);
    rig.chord(ALT, Key::Down);
    rig.chord(CONTROL, Key::Down);
    assert_eq!(rig.board(), "p.*..o## ......## ######## ########");
    rig.click_on("+");
    rig.shows("8×5");
    (0..9).for_each(|_| [Key::Left, Key::Up].into_iter().for_each(|key| rig.chord(CONTROL, key)));
    assert_eq!(rig.board(), "p");
}

#[test]
fn the_verdict_follows_the_paint() {
    let mut rig = Rig::new(script(), EDIT);
    for (glyph, cell, verdict) in [
        ('.', (2, 1), "Solvable, par 4 rrrr"),
        ('#', (2, 1), "Unsolvable"),
        ('.', (1, 1), "No player"),
        ('p', (2, 1), "Solvable, par 3 rrr"),
        ('.', (6, 1), "Won at the start"),
    ] {
        rig.paint(glyph, cell);
        rig.wait(500);
        rig.shows(verdict);
    }
    rig.wait(3000);
    assert_eq!(rig.workshop.wake_at(), None);
}

#[test]
fn a_level_that_the_rules_mark_as_unsolved_is_not_won_at_the_start() {
    let marking = format!("{PUSH}\nlate [ Mark ] -> [ ]\nlate [ Target no Crate ] -> [ Target Mark ]");
    let text = script()
        .replace("LEGEND", "Mark\nred\n\nLEGEND")
        .replace("Player, Crate, Wall", "Player, Crate, Wall\nMark")
        .replace(PUSH, &marking)
        .replace("all Target on Crate", "no Mark");
    let mut rig = Rig::new(text, EDIT);
    rig.wait(500);
    rig.shows("Solvable, par 4");
}

#[test]
fn a_draft_is_played_without_touching_the_file_or_the_progress() {
    let mut rig = Rig::new(script(), EDIT);
    rig.paint('*', (5, 1));
    rig.point(Pointer::Moved, (4, 1));
    rig.key(Key::F(5));
    assert_eq!(rig.board(), "######## #..*p*o# #......# ########");
    rig.key(Key::Right);
    rig.wait(1000);
    rig.key(Key::Enter);
    rig.wait(500);
    rig.shows("not saved");
    assert_eq!(rig.board(), "######## #p.*.*o# #......# ########");
    assert_eq!(rig.storage.list("replays").unwrap(), [""; 0]);
    assert_eq!(rig.text(), script());
}

#[test]
fn leaving_asks_before_a_draft_is_lost() {
    let mut rig = Rig::new(script(), EDIT);
    rig.paint('#', (2, 2));
    rig.key(Key::PageUp);
    rig.shows("Level 2 is not saved.");
    rig.keys(&[Key::Escape, Key::Enter, EDIT_KEY, Key::Escape, Key::Char('d')]);
    assert_eq!((rig.board().as_str(), rig.text()), (AS_DRAWN, script()));
    rig.key(EDIT_KEY);
    rig.paint('#', (2, 2));
    rig.keys(&[Key::PageUp, Key::Char('s')]);
    assert_eq!(rig.board(), "##### #p*o# #####");
    assert!(rig.text().contains("#.#....#"));
}

#[test]
fn closing_the_window_asks_once_and_prints_the_draft() {
    let mut rig = Rig::new(script(), EDIT);
    rig.paint('#', (2, 2));
    rig.send(Event::Quit);
    let effects = rig.workshop.take_effects();
    assert!(!effects.contains(&Effect::Quit));
    assert!(effects.iter().any(|effect| matches!(effect, Effect::Warn(rows) if rows.contains("#.#....#"))));
    rig.send(Event::Quit);
    assert!(rig.workshop.take_effects().contains(&Effect::Quit));
}

#[test]
fn the_editor_opens_at_the_player() {
    let mut rig = Rig::new(script(), Flags::default());
    rig.keys(&[Key::Down, Key::Right, Key::Right, EDIT_KEY, Key::Char('#'), Key::Char(' ')]);
    assert_eq!(rig.board(), "######## #p.*..o# #..#...# ########");
}

#[test]
fn play_from_here_moves_what_the_player_is_made_from() {
    let spawning = script().replace(PUSH, "[ Crate ] -> [ Player ]").replace("#P.*..O#", "#..*..O#");
    let mut rig = Rig::new(format!("run_rules_on_level_start\n{spawning}"), EDIT);
    rig.point(Pointer::Moved, (5, 2));
    rig.key(Key::F(5));
    assert_eq!(rig.board(), "######## #.....o# #....p.# ########");
}

#[test]
fn a_level_that_is_unsolvable_under_a_limit_names_the_limit() {
    let mut rig = Rig::new(script().replace("title Shed", "counter move_limit 2"), EDIT);
    rig.wait(1000);
    rig.shows("Unsolvable no moves win it within move_limit 2");
}

#[test]
fn a_fork_s_glyphs_keep_their_case_and_may_be_emoji() {
    let script = "// Huts\ncase_sensitive\nsprite_size 4x2\n\nOBJECTS\nBackground .; black\n\nPlayer p; white\n\n\
                  Post P; red\n\nFlag 🏳️‍🌈; blue\n\nCOLLISIONLAYERS\nBackground\nFlag\nPlayer, Post\n\nLEVELS\np\n\np.🏳️‍🌈P.\n";
    let mut rig = Rig::new(script, EDIT);
    rig.chord(Modifiers { shift: true, ..Modifiers::default() }, Key::Char('p'));
    rig.keys(&[Key::Right, Key::Char(' ')]);
    rig.point(Pointer::Down(Button::Right), (2, 0));
    rig.point(Pointer::Down(Button::Left), (4, 0));
    rig.point(Pointer::Up(Button::Left), (4, 0));
    rig.keys(&[Key::Tab, Key::Left, Key::Char(' ')]);
    rig.chord(CONTROL, Key::Char('s'));
    let saved = String::from_utf8(rig.file.bytes().unwrap()).unwrap();
    assert!(saved.ends_with("LEGEND\nA = Flag and Post\n\nLEVELS\np\n\npP🏳️‍🌈A🏳️‍🌈\n"), "{saved}");
}
