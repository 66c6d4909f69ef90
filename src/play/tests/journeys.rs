//! Play that goes from level to level: by sections, `goto`, links, undo and `quit`.

use super::*;
use crate::fuzzing::fuzz;

const LINKS: &str = "[ Player Door ] -> [ Player Mark ]\nlate [ Player Door ] -> link";
const HUB: &str = "section Hub\nlink Door Room\nP.D.E\n\nsection Rooms\nlevel Room\nP..E";

fn hub(prelude: &str) -> String {
    fork(prelude, "", LINKS, HUB)
}

fn sections(prelude: &str) -> String {
    fork(prelude, "", "", "section Attic\nmessage Hello\nPE\n\nsection Barn\nP.E\n\nsection Cellar\nP..E")
}

fn started(script: &str) -> Rig {
    let mut rig = Rig::at_title(script, &Disk::default());
    rig.keys("x").wait(300);
    rig
}

fn position(rig: &Rig) -> (usize, usize) {
    (rig.round().level(), rig.at().0)
}

#[test]
fn a_win_in_a_linked_level_returns_at_once_and_is_saved_with_the_hub() {
    let mut rig = started(&hub(""));
    assert_eq!(position(rig.keys(">>")), (1, 0));
    assert_eq!((position(rig.keys(">>>")), rig.cells_of("mark")), ((0, 2), vec![2]));
    assert!(rig.record(1).solved && !rig.record(0).solved);

    // Without a chance to save as it ends.
    let mut rig = Rig::at_title(&hub(""), &rig.storage);
    rig.keys("x").wait(300);
    assert_eq!((position(&rig), rig.cells_of("mark"), rig.steps()), ((0, 2), vec![2], "rr[return 0]".into()));
    rig.keys(">>").wait(600);
    let (game, replays) = (opened(&hub("")).game, best_replays(&rig.storage, &opened(&hub(""))));
    assert_eq!(replays.iter().map(|(_, replay)| check_replay(&game, replay)).collect::<Vec<_>>(), [Ok(()), Ok(())]);
}

#[test]
fn quitting_in_a_linked_level_keeps_both_attempts_and_gives_nothing_away() {
    let mut rig = started(&hub(""));
    rig.keys(">>>>");
    let mut rig = rig.reopen(&hub(""));
    assert_eq!((position(&rig), rig.cells_of("mark")), ((0, 1), vec![]));
    assert_eq!(position(rig.keys(">")), (1, 2));
    assert_eq!(position(rig.keys("~").click("Leave this level")), (0, 1));
    assert_eq!((position(rig.keys(">>")), rig.cells_of("mark")), ((0, 2), vec![2]));
}

#[test]
fn the_level_select_forgets_the_link() {
    let mut rig = started(&hub("level_select"));
    rig.keys(">>l<x");
    assert_eq!(position(&rig), (0, 1));
    rig.keys("l>x").win(">>>");
    assert!(rig.player.screens.round().is_none());
}

#[test]
fn goto_passes_messages_ends_the_attempt_and_moves_the_place() {
    let script =
        fork("", "", "late [ Player Door ] -> goto Far", "section Near\nP.D\n\nsection Far\nmessage Far away\nP.E");
    let mut rig = started(&script);
    rig.keys(">").wait(4000).keys(">").assert_shows("Far away");
    let mut rig = rig.reopen(&script);
    assert_eq!(position(rig.assert_shows("Far away").keys("x").wait(200)), (1, 0));
    assert!(!rig.record(0).solved);
    assert_eq!(position(rig.keys("l<x")), (0, 0));
}

#[test]
fn undo_goes_back_into_a_level_that_was_won_or_left() {
    let script =
        fork("allow_undo_level", "", "late [ Player Door ] -> goto C", "section A\nP.E\n\nP..D\n\nsection C\nP.E");
    let mut rig = started(&script);
    assert_eq!(position(rig.win(">>").keys(">>>")), (2, 0));
    // The turn that left pushed nothing.
    assert_eq!(position(rig.keys("z")), (1, 1));
    assert_eq!(position(rig.keys("zz")), (0, 1));
    assert_eq!(position(rig.keys("zzz")), (0, 0));
    let mut rig = rig.reopen(&script);
    assert_eq!((position(&rig), rig.steps()), ((0, 0), "rr[back 0]z".into()));
    assert_eq!(position(rig.win(">>")), (1, 0));
}

#[test]
fn a_rule_s_undo_takes_back_the_move_before() {
    let script = fork("noundo", "", "[ action Player ] -> undo", "P...E");
    let mut rig = started(&script);
    assert_eq!(position(rig.keys(">>zx")), (0, 1));
    assert_eq!(position(rig.reopen(&script).keys("xx")), (0, 0));
}

#[test]
fn quit_leads_back_to_the_checkpoint_and_loses_no_moves() {
    let script = |prelude| fork(prelude, "", "[ action Player ] -> quit\nlate [ Player Door ] -> checkpoint", "PD...E");
    let mut rig = started(&script(""));
    rig.keys(">>>x").assert_shows("continue");
    let mut rig = rig.reopen(&script(""));
    assert_eq!(position(&rig), (0, 1));
    assert_eq!(position(rig.keys("~").click("Another attempt")), (0, 3));
    assert_eq!(position(started(&script("enable_pause")).keys(">>x").assert_shows("Resume").keys("x>")), (0, 3));
    started(&script("level_select")).keys("x").assert_shows("0 of 1 solved");
}

#[test]
fn solved_sections_are_saved_by_name_and_lift_locks() {
    let script = sections("level_select\nlevel_select_lock\nlevel_select_solve_symbol +");
    let mut rig = started(&script);
    rig.keys("l").assert_shows("Attic").assert_hides("Barn").keys("~x").wait(200).win(">");
    let edited = script.replace("PE", "WWWW\nWPEW").replace("section Attic", "section Porch\nP...E\n\nsection Attic");
    let mut rig = rig.reopen(&edited);
    rig.keys("l").assert_shows("+ Attic").assert_shows("Barn").assert_hides("Cellar").assert_shows("1 of 4 solved");
    rig.click("+ Attic").assert_shows("Hello");
}

#[test]
fn the_game_ends_only_once_every_section_is_solved() {
    let mut rig = Rig::at_title(&sections("level_select").replace("SOUNDS", "SOUNDS\nendgame 5"), &Disk::default());
    rig.keys("l").click("Cellar").win(">>>").assert_shows("1 of 3 solved");
    assert_eq!(rig.sounds(), "");
    rig.wait(600).click("Attic").keys("x").wait(200).win(">").win(">>").win(">>>").assert_shows("continue");
    assert_eq!(rig.sounds(), "5");
}

#[test]
fn a_new_game_clears_the_sections_unless_there_is_a_level_select() {
    for (prelude, solved) in [("", 0), ("level_select", 1)] {
        let mut rig = started(&sections(prelude));
        rig.keys("x")
            .wait(200)
            .win(">")
            .keys("~")
            .click("Title screen")
            .keys("^x")
            .wait(300)
            .keys("x")
            .wait(200)
            .keys("<");
        let rig = rig.reopen(&sections(prelude));
        assert_eq!(rig.player.screens.playing().unwrap().journey.solved_sections().len(), solved, "{prelude}");
    }
}

#[test]
fn a_section_with_no_level_can_be_chosen() {
    let script = fork("level_select", "", "", "section Play\nPE\n\nsection Credits\nmessage By nobody");
    Rig::at_title(&script, &Disk::default()).keys("l").click("Credits").assert_shows("By nobody");
}

#[test]
fn the_title_screen_can_be_skipped_and_continue_can_be_the_level_select() {
    let mut rig = Rig::at_title(
        &fork("skip_title_screen", "titlescreen 1\nstartgame 2\nstartlevel 3", "", "P.E"),
        &Disk::default(),
    );
    assert_eq!((rig.sounds(), position(&rig)), ("3".into(), (0, 0)));
    let script = sections("level_select\ncontinue_is_level_select");
    let mut rig = started(&script);
    rig.keys("x").wait(200).win(">");
    rig.reopen(&script).assert_shows("1 of 3 solved");
}

#[test]
fn a_level_s_own_inputs_play_only_the_first_time() {
    let script = fork("", "", "[ action Player ] -> goto A", "section A\ninput right,right\nP....E");
    let mut rig = started(&script);
    assert_eq!(position(&rig), (0, 2));
    assert_eq!(position(rig.keys("x>")), (0, 1));
    assert_eq!(position(&rig.reopen(&script)), (0, 1));
}

#[test]
fn a_journey_without_end_is_given_up() {
    let rings = [
        fork("", "", "", "section A\ngoto B\nsection B\ngoto A\nsection C\nPE"),
        fork("run_rules_on_level_start", "", "[ Player ] -> link", "link Background Self\nlevel Self\nP.E"),
    ];
    for script in rings {
        assert!(started(&script).has_fault(), "{script}");
    }
    let script = fork("", "", "", "section A\nmessage Round\ngoto A\nsection C\nPE");
    assert!(
        Rig::with(Start::Title(opened(&script)), &Disk::default(), Surface::Lines, Seed::Clock)
            .send(Event::Line("".into()))
            .has_fault()
    );
}

impl Rig {
    fn has_fault(&mut self) -> bool {
        !self.take(|effect| matches!(effect, Effect::Fault { .. }).then_some(())).is_empty()
    }
}

/// The player and `pzl run` follow exits by different code.
#[test]
fn fuzz_the_player_against_a_playthrough() {
    use crate::engine::{Input, Options};
    use crate::journey::Playthrough;
    let rules = format!(
        "{LINKS}\n[ action Player Mark ] -> goto Yard\n[ up Player ] -> undo\n[ down Player ] -> [ Player Mark ] checkpoint"
    );
    let levels = "section Hub\nlink Door Room\nPD.D.W\n\nsection Yard\nP.D.W\n\nsection Rooms\nlink Door Cell\nlevel Room\nDP.E\n\nlevel Cell\nPE";
    fuzz(40, |rng| {
        let script = fork(if rng.bool() { "allow_undo_level" } else { "" }, "", &rules, levels);
        let mut rig = Rig::with(Start::Level(opened(&script), 0), &Disk::default(), WINDOW, Seed::Fixed("1".into()));
        let mut run = Playthrough::new(&opened(&script).game, 0, "1", Options::default());
        run.start().unwrap();
        let mut story = String::new();
        for _ in 0..60 {
            let (key, letter) = rng
                .choice([
                    (">", "r"),
                    (">", "r"),
                    ("<", "l"),
                    ("x", "x"),
                    ("z", "z"),
                    ("^", "u"),
                    ("v", "d"),
                    ("r", "@"),
                ])
                .unwrap();
            let rounds = rig.player.screens.playing().unwrap().rounds;
            story += key;
            run.play(Input::parse_all(letter).unwrap()[0]).unwrap();
            let is_new = rig.keys(key).player.screens.playing().unwrap().rounds != rounds;
            let round = rig.round();
            // A level that has been left unfinished is taken up again, which `run` never does.
            if is_new
                && round.saved.is_some()
                && !matches!(round.session.log.last(), Some(stored::Step::Return(_) | stored::Step::Back(..)))
            {
                break;
            }
            assert_eq!(Some(round.level()), run.level(), "{story} in {script}");
            assert!(round.session.engine.board().to_level() == run.engine.board().to_level(), "{story} in {script}");
        }
    });
}
