//! Turns of a fork script whose right result is known. The plain engine shares `Flow`, so these hold it.

use super::*;

const FORK: &str = "(pzl: fork)\nruntime_metadata_twiddling\nstatus_line";

fn after(prelude: &str, rules: &str, level: &str, moves: &str) -> String {
    board(&played(&format!("{FORK}\n{prelude}"), rules, level, moves))
}

#[test]
fn once_asks_for_no_further_pass_or_round() {
    let grow = "right [ a | no a no player ] -> [ a | a ]";
    assert_eq!(after("", grow, "pa...", "x"), "paaaa");
    assert_eq!(after("", &format!("once {grow}"), "pa...", "x"), "paa..");
    assert_eq!(after("", &format!("startloop\nonce {grow}\nendloop"), "pa...", "xx"), "paaa.");
}

#[test]
fn the_radius_follows_the_player_into_the_late_phase_and_spares_global_rules() {
    assert_eq!(after("local_radius 2", "[ a ] -> [ b ]", "p.aaa", "r"), ".pbaa");
    assert_eq!(after("local_radius 2", "late [ a ] -> [ b ]", "p.aaa", "r"), ".pbba");
    assert_eq!(after("local_radius 2", "right [ a | a ] -> [ b | b ]", "p.aaa", "x"), "p.aaa");
    assert_eq!(after("local_radius 2", "global [ a ] -> [ b ]", "p.aaa", "x"), "p.bbb");
    assert_eq!(after("local_radius 2", "right [ player | ... | a ] -> [ player | ... | b ]", "p.aaa", "x"), "p.bbb");
}

#[test]
fn a_group_calls_once_and_a_call_may_run_another_subroutine() {
    let subroutines =
        "subroutine one\n[ a ] -> [ b ]\nsubroutine none\nlate [ m ] -> [ m ]\nsubroutine two\n[ a ] -> [ ]";
    let call = |main: &str| after("", &format!("{main}\n{subroutines}"), "pa", "x");
    assert_eq!(call("[ player ] -> gosub one"), "pb");
    assert_eq!(call("[ player ] -> gosub one\n+ [ a ] -> gosub two"), "p.");
    assert_eq!(call("[ player ] -> gosub none"), "p.");
    assert_eq!(call(""), "pb");
}

#[test]
fn a_subroutine_may_call_itself_but_not_for_ever() {
    let rules = "[ player ] -> gosub grow\nsubroutine grow\nonce right [ a | no a no player ] -> [ a | a ] gosub grow";
    assert_eq!(after("", rules, "pa....", "x"), "paaaaa");
    let (engine, fault) = fault_of(FORK, "[ player ] -> gosub ring\nsubroutine ring\n[ a ] -> gosub ring", "p.a");
    assert_eq!(
        (fault.kind, rules_blamed(&engine, &fault), board(&engine).as_str()),
        (FaultKind::TooManyCalls, vec![1], "p.a")
    );
}

#[test]
fn an_empty_loop_undoes_a_late_loop_that_ends_just_there() {
    let late_loop = "startloop\nlate right [ a | no a no b no player ] -> [ b | a ]\nlate [ b ] -> [ ]\nendloop";
    let chase = "late once right [ a | no a no player ] -> [ | a ]\n+ late [ m ] -> [ m ]";
    assert_eq!(after("", late_loop, "pa...", "x"), "p...a");
    let rules =
        |between: &str| format!("startloop\n{chase}\nlate [ n ] -> [ ]\nendloop\n{between}\nlate [ m ] -> [ m ]");
    assert_eq!(after("", &rules(""), "pa..n", "x"), "p..a.");
    assert_eq!(after("", &rules("startloop\n[ m ] -> [ m ]\nendloop"), "pa..n", "x"), "p.a..");
}

#[test]
fn the_undo_command_takes_back_two_turns_and_with_nothing_to_undo_none() {
    let rules = "[ action player | a ] -> [ player | b ] undo";
    assert_eq!(after("noundo", rules, "p..a", "rrx"), ".p.a");
    assert_eq!(after("", rules, "pa", "x"), "pb");
}

#[test]
fn a_click_is_a_movement_of_all_in_its_cell() {
    let rules = "[ stationary a ] -> [ a m ]\n[ moving a ] -> [ a n ]\n[ lclick a ] -> [ b ]\n[ rclick background ] -> [ background a ]";
    assert_eq!(after("mouse_clicks", rules, "pa.", "[left 1,0][right 2,0]"), "pba");
    assert_eq!(after("mouse_clicks", rules, "pa.", "[drag 1,0][left 3,0]"), "pa.");
}

#[test]
fn settings_go_back_with_the_board_and_outlast_a_turn_that_changes_nothing() {
    let rules = "[ action player ] -> norestart set\n[ right player ] -> realtime_interval 2";
    let mut engine = played(FORK, rules, "p..", "r");
    assert_eq!(engine.settings().realtime_interval, Some(2.0));
    play(&mut engine, "x@");
    assert_eq!((board(&engine).as_str(), engine.settings().norestart), (".p.", true));
    play(&mut engine, "z");
    assert_eq!((engine.settings().realtime_interval, engine.settings().norestart), (None, false));
}

#[test]
fn a_status_shows_at_once_and_is_wiped_by_a_restored_board() {
    let status = |rules: &str, moves: &str| played(FORK, rules, "pa..", moves).status().unwrap();
    assert_eq!(status("[ action player ] -> status Hello", "x."), "Hello");
    assert_eq!(status("[ action player ] -> cancel status Hello", "x"), "");
    assert_eq!(status("[ action player ] -> status Hello\nright [ a ] -> [ > a ] again", "x"), "");
}

#[test]
fn a_smooth_camera_moves_only_once_the_player_leaves_its_box() {
    let origin = |camera: &str, moves: &str| {
        played(&format!("{FORK}\nsmoothscreen {camera}"), "", "....p......", moves).origin().0
    };
    assert_eq!(["", "r", "rr", "rrl", "rrz"].map(|moves| origin("5x1 3x1", moves)), [2, 2, 3, 3, 3]);
    assert_eq!(["", "r", "rrrrrr"].map(|moves| origin("flick 5x1", moves)), [0, 5, 5]);
}

#[test]
fn a_sound_plays_for_each_listing_of_each_object_that_went() {
    let script = small::script(FORK, "gone destroy 7 afx:fade", "[ gone ] -> [ ]", "pab")
        .replace("LEGEND", "LEGEND\ngone = a or b or a");
    let game = crate::compile::game_of(&script);
    let mut engine = Engine::new(&game, &game.levels[0], "1", Options::default());
    play(&mut engine, "x");
    assert_eq!(engine.events().iter().filter_map(Event::sound).count(), 3);
}
