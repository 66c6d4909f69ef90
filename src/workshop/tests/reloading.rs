use super::*;

fn after_two_moves(text: &str) -> Rig {
    let mut rig = Rig::new(text, WATCH);
    rig.keys(&[Key::Right, Key::Right]);
    assert_eq!(rig.board(), "######## #..p*.o# #......# ########");
    rig
}

#[test]
fn a_save_plays_the_moves_again_under_the_new_rules() {
    let mut rig = after_two_moves(&script());
    rig.write(Some(&script().replace(PUSH, "[ > Player | Crate ] -> [ Crate | Player ]")));
    assert_eq!(rig.board(), "######## #.*p..o# #......# ########");
    rig.shows("Reloaded");
}

#[test]
fn the_level_is_followed_when_another_is_put_before_it() {
    let mut rig = after_two_moves(&script());
    rig.write(Some(&script().replace("LEVELS\n", "LEVELS\nP.*O\n\n")));
    assert_eq!(rig.board(), "######## #..p*.o# #......# ########");
}

#[test]
fn an_error_shows_over_the_last_good_game_until_it_is_mended() {
    let mut rig = after_two_moves(&script());
    rig.write(Some(&script().replace("| > Crate", "| > Crat")));
    rig.shows("Error shed.pzl:31");
    rig.shows("Crat ]");
    assert!(rig.warnings().starts_with("shed.pzl:31: error: "));
    rig.key(Key::Right);
    assert_eq!(rig.board(), "######## #...p*o# #......# ########");
    rig.wait(3000);
    assert_eq!(rig.warnings(), "");
    rig.write(Some(&script()));
    assert!(!rig.words().contains("Error"));
}

#[test]
fn errors_that_the_game_began_with_do_not_stop_a_reload() {
    let flawed = script().replace("O = Target", "O = Target\nO = Wall");
    let mut rig = after_two_moves(&flawed);
    rig.write(Some(&flawed.replace(PUSH, "")));
    assert_eq!(rig.board(), "######## #.p*..o# #......# ########");
}

#[test]
fn a_file_may_be_gone_for_a_moment() {
    let mut rig = after_two_moves(&script());
    rig.write(None);
    rig.wait(300);
    assert!(!rig.words().contains("Error"));
    rig.wait(300);
    rig.shows("the file is gone");
    rig.write(Some(&script()));
    assert!(!rig.words().contains("Error"));
}

#[test]
fn a_change_that_no_watcher_tells_of_is_found() {
    let mut rig = after_two_moves(&script());
    rig.wait(50);
    rig.file.bytes.replace(Some(script().replace(PUSH, "").into()));
    rig.wait(1000);
    assert_eq!(rig.board(), "######## #.p*..o# #......# ########");
}

#[test]
fn without_watch_the_file_is_left_alone_and_nothing_wakes() {
    let mut rig = Rig::new(script(), Flags::default());
    rig.write(Some("nonsense"));
    rig.wait(5000);
    assert!(!rig.words().contains("Error"));
    assert_eq!(rig.workshop.wake_at(), None);
}

#[test]
fn the_prelude_can_ask_for_the_assembly_and_for_each_turn() {
    let mut rig = Rig::new(script().replace("title Shed", "debug\nverbose_logging"), WATCH);
    assert!(rig.warnings().starts_with("Rule Assembly : (4 rules)"));
    rig.keys(&[Key::Right, Key::Right]);
    let log = rig.warnings();
    assert_eq!(log.matches("Turn: right").count(), 2);
    assert!(log.contains("line 32") && log.contains("Crate from (3,1) to (4,1)"), "{log}");
    rig.write(Some(&script()));
    rig.key(Key::Down);
    assert_eq!(rig.warnings(), "");
}

#[test]
fn warnings_and_runaway_rules_show_until_they_are_closed_or_mended() {
    let mut rig = Rig::new(script(), WATCH);
    rig.write(Some(&script().replace("title Shed", "title Shed\ntitle Hut")));
    rig.shows("Reloaded, with 1 warning Warning shed.pzl:2");
    rig.key(Key::Escape);
    assert!(!rig.words().contains("Warning") && !rig.words().contains("Resume"));
    rig.write(Some(&script().replace(PUSH, "[ Player | no Wall no Crate ] -> [ | Player ]")));
    rig.key(Key::Right);
    rig.shows(&format!("Warning shed.pzl:{PUSH_LINE} Esc closes this a rule group was stopped"));
    rig.write(Some(&script()));
    assert!(!rig.words().contains("Warning"));
}

#[test]
fn a_watched_game_has_every_level_open_and_its_tools_in_the_menu() {
    let mut rig = Rig::new(format!("{}\nP*O\n\nO*P\n", script()), WATCH);
    rig.keys(&[Key::Char('l'), Key::Right, Key::Right, Key::Enter, Key::Escape]);
    rig.shows("Step through turn F3");
    rig.click_on("Edit level");
    assert_eq!((rig.board().as_str(), rig.words().contains("Ctrl+S")), ("o*p", true));
}
