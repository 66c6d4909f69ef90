//! Play by lines of text.

use super::*;

fn listening(start: Start) -> Rig {
    let mut rig = Rig::with(start, &Disk::default(), Surface::Lines, Seed::Clock);
    rig.player.advance(&|| Duration::ZERO);
    rig
}

impl Rig {
    fn said(&mut self) -> String {
        assert_eq!(self.think().player.wake_at(), None);
        self.take(|effect| if let Effect::Say(line) = effect { Some(line.clone()) } else { None }).join("\n")
    }

    fn tell(&mut self, line: &str) -> String {
        self.send(Event::Line(line.into())).said()
    }
}

#[test]
fn a_whole_game_is_told_in_words() {
    let mut rig = listening(Start::Title(opened(CRATES)));
    let mut transcript = rig.said();
    let lines = [
        "",
        "left",
        "r r",
        "around",
        "row 3",
        "column 4",
        "cell 6, 3",
        "where crates",
        "where cat",
        "hint",
        "hint",
        "undo",
        "y",
        "status",
        "dance",
        "R",
        "levels",
        "level 3",
        "r",
        "lz",
        "branches",
        "d",
    ];
    for line in lines {
        transcript += &format!("\n> {line}\n{}", rig.tell(line));
    }
    insta::assert_snapshot!(transcript);
}

#[test]
fn chains_settle_and_control_characters_are_never_said() {
    let mut rig = listening(Start::Level(opened(&dash("").replace(PUSH, "[ down Player ] -> message a\u{1b}[2Jb")), 0));
    assert!(rig.tell("x").contains("player moved 7 right to column 9, row 2, on target."));
    assert!(rig.tell("d").starts_with("a [2Jb\n"));
}

#[test]
fn scenery_is_only_named_until_it_is_asked_for_and_is_never_the_piece_to_move() {
    let rules = "late [ Glow ] -> [ ]\nlate [ Shade ] -> [ ]\nlate right [ | Player | ] -> [ Shade | Player | Glow ]";
    let script = crates("run_rules_on_level_start", rules)
        .replace("Wall\nbrown", "Wall\nbrown\n\nGlow\nred\n\nShade\nblue")
        .replace("Player, Wall, Crate", "Player, Wall, Crate\nGlow, Shade");
    let mut rig = listening(Start::Level(opened(&script), 0));
    assert!(rig.said().ends_with("Also here: glow, shade."));
    rig.tell("hint");
    assert!(rig.tell("hint").contains("Start with the crate"));
    assert_eq!(rig.tell("r"), "player moved right to column 3, row 3.\nAlso changed: glow, shade.");
    assert!(rig.tell("changes").contains("glow moved right"));
}

#[test]
fn settings_and_the_warning_work_by_ear() {
    let mut rig = listening(Start::Level(opened(CRATES), 0));
    assert!(rig.tell("set ghost sideways").ends_with("`ghost` is true or false"));
    assert_eq!(rig.tell("set keys {}"), "Keys are rebound in the settings file.");
    rig.tell("set dead_end_warning on");
    assert!(rig.tell("drru").ends_with("The level can no longer be won from here. Type hint for \"find a way back\"."));
}

#[test]
fn a_replay_is_told_move_by_move() {
    let replay = crate::stored::Replay::parse(include_bytes!("../../../tests/samples/replay-v1.json")).unwrap();
    let mut rig = listening(Start::Replay(opened(CRATES), replay));
    assert!(rig.said().starts_with("Replay of Level 1, in 5 moves."));
    assert_eq!(rig.tell(""), "Move 1 of 5.\nplayer moved up to column 2, row 2.");
    assert!(rig.tell("end").ends_with("Solved!"));
}

#[test]
fn waiting_is_a_tick_only_in_a_realtime_game() {
    let rule = "[ stationary Player ] -> win";
    assert_eq!(
        listening(Start::Level(opened(&crates("", rule)), 0)).tell("wait").lines().last(),
        Some("Nothing changed.")
    );
    assert!(listening(Start::Level(opened(&crates("realtime_interval 1", rule)), 0)).tell("wait").contains("Solved"));
}

#[test]
fn a_board_that_never_rests_is_told_once() {
    let rules = "[ Crate Target ] -> [ action Crate ] again\n[ stationary Crate ] -> [ Crate Target ] again";
    let script = crates("", rules).replace("all Target on Crate", "no Crate");
    let mut rig = listening(Start::Level(opened(&script), 0));
    assert_eq!(["u", "look"].map(|line| rig.tell(line).matches("never comes to rest").count()), [1, 0]);
}
