//! Par, stars, scores, hints and warnings.

use super::*;
use crate::play::session::{Rating, Tally};

#[test]
fn stars_and_scores_follow_par_hints_and_undos() {
    let rate = |moves, undos, hints| {
        let Rating { stars, score } = Tally { moves, undos, hints, ..Tally::default() }.against(Some(40));
        (stars.unwrap(), score.unwrap())
    };
    assert_eq!([rate(40, 0, 0), rate(38, 0, 0), rate(1, 0, 0)], [(3, 1000), (3, 1100), (3, 2000)]);
    assert_eq!(
        [rate(41, 0, 0), rate(60, 0, 0), rate(61, 0, 0), rate(999, 0, 0)],
        [(2, 975), (2, 500), (1, 475), (1, 100)]
    );
    assert_eq!(
        [rate(40, 3, 1), rate(60, 0, 1), rate(40, 0, 2), rate(1, 0, 50)],
        [(2, 870), (2, 400), (1, 800), (1, 100)]
    );
    assert_eq!(Tally::default().against(None), Rating { stars: None, score: None });
}

#[test]
fn the_status_bar_shows_moves_par_time_and_goals() {
    let mut rig = Rig::in_level(CRATES);
    rig.keys("\t>").wait(65_500).assert_shows("Moves 1 Par 3 Time 1:05 0 of 1 target");
    rig.keys("r").assert_shows("Moves 0 Par 3 Time 0:00").keys("\t").assert_hides("Moves");
}

#[test]
fn the_victory_panel_rates_a_win_and_notes_records() {
    let mut rig = Rig::in_level(CRATES);
    rig.keys("^z^v>>").wait(3000).keys(">").wait(600);
    rig.assert_shows("Moves 5 Par 3 Time 0:03 Undos 1 Hints 0 Score 940").assert_hides("record");
    assert_eq!(rig.record(0).stars, 1);
    rig.keys("r>>>").wait(600).assert_shows("Score 1000 New record: moves, time, score");
    assert_eq!(rig.record(0).stars, 3);
}

#[test]
fn a_win_before_par_is_proved_gets_its_stars_when_it_is() {
    let mut rig = Rig::in_level(CRATES);
    assert_eq!(rig.keys(">>>").record(0).stars, 0);
    rig.think();
    assert_eq!(Rig::at_title(CRATES, &rig.storage).record(0).stars, 3);
}

#[test]
fn without_a_proved_par_there_are_no_stars() {
    let mut rig = Rig::in_level(&crates("realtime_interval 1", ""));
    rig.keys(">>>").wait(600).assert_shows("Par unknown").assert_hides("Score");
    assert!(rig.record(0).solved && rig.record(0).stars == 0);
}

#[test]
fn a_hint_comes_in_three_steps_from_the_present_position() {
    let mut rig = Rig::in_level(CRATES);
    rig.keys("^>h").assert_shows("Thinking").think();
    rig.assert_shows("There is a win 3 moves from here. Look to the middle of the level. Hint 1 of 3");
    rig.keys("h").assert_shows("Start with the marked crate.");
    rig.keys("h").assert_shows("Next: down, right.").keys("hv").assert_shows("Next: right.");
    rig.keys(">").assert_hides("Hint").keys(">").wait(600).assert_shows("Hints 3");
}

#[test]
fn a_lost_position_offers_the_last_winnable_one() {
    let mut rig = Rig::in_level(CRATES);
    rig.keys("v>>^>>>v<<h").think();
    rig.assert_shows("This position cannot be won. The last that can is 7 moves back.");
    assert_eq!((rig.keys("h").at(), rig.moves()), ((3, 3), 3));

    let mut rig = Rig::in_level(&crates("noundo", ""));
    rig.keys("v>>^h").think().assert_shows("cannot be won. H restart");
    assert_eq!(rig.keys("h").at(), (1, 2));
}

#[test]
fn the_warning_comes_at_the_move_that_loses() {
    let mut rig = Rig::in_level(CRATES);
    rig.keys("v>>^").think().assert_hides("no longer").keys("z");
    rig.set(|settings| settings.dead_end_warning = true).keys("<>").think().assert_hides("no longer");
    rig.keys("^").think().assert_shows("can no longer be won").keys("h").think().assert_shows("1 move back");
    rig.keys("~").assert_hides("back");
}

#[test]
fn a_search_that_runs_out_of_time_says_so_and_stops() {
    let warehouse = format!("P{}\n{}", ".".repeat(13), ".*.O..*..O.*O.\n..............\n".repeat(5));
    let script = with_levels(&crates("extensions\ncounter odd", "[ > Player ] -> {odd += 2}"), &warehouse);
    let mut rig = Rig::in_level(&script.replace("all Target on Crate", "all Target on Crate\n{odd = 1}"));
    rig.keys("h");
    let clock = Cell::new(Duration::ZERO);
    while rig.player.wake_at().is_some() {
        let before = clock.get();
        rig.player.advance(&|| clock.replace(clock.get() + Duration::from_millis(1)));
        assert!(clock.get() - before < Duration::from_millis(10));
    }
    assert_eq!(rig.assert_shows("does not know").round().coach.used, 0);
}

/// Leaves the first level at a checkpoint with the crate one push from home, and comes back to an edited game.
fn at_an_old_checkpoint(prelude: &str, edit: impl FnOnce(String) -> String) -> Rig {
    let script = crates(prelude, "late [ Player | Crate ] -> checkpoint");
    let mut rig = Rig::in_level(&script);
    rig.keys(">>");
    let mut rig = rig.reopen(&edit(script));
    rig.assert_shows("back at your last checkpoint").wait(5000);
    rig
}

#[test]
fn hints_at_an_old_checkpoint_are_for_its_board_and_not_the_edited_level() {
    // As now drawn, the level has no target, and a wall where the old board has its crate.
    let mut rig = at_an_old_checkpoint("", |script| script.replace("#P.*.O..#", "#P.*#...#"));
    rig.keys("h").think().assert_shows("There is a win 1 move from here.").keys("hh").assert_shows("Next: right.");
    rig.keys("v>^h").think().assert_shows("The last that can is 1 move back.").keys("h");
    rig.win("<^>");
}

#[test]
fn an_old_checkpoint_that_cannot_be_won_leads_to_a_clean_start() {
    for prelude in ["", "noundo\nnorestart"] {
        let edit = |script: String| script.replace(PUSH, &format!("left {PUSH}")).replace("#P.*.O..#", "#PO*....#");
        let mut rig = at_an_old_checkpoint(prelude, edit);
        rig.keys("~").assert_shows("Start over").keys("~h").think();
        rig.assert_shows("The game has changed since your checkpoint. H start clean").keys("h").win("^>>>v<");
    }
}

#[test]
fn an_opening_turn_does_not_replace_an_old_checkpoint() {
    let opens_by_the_crate = |script: String| script.replace("#P.*.O..#", "#P*..O..#");
    let rig = at_an_old_checkpoint("run_rules_on_level_start", opens_by_the_crate);
    assert_eq!(rig.round().session.checkpoint, rig.round().session.beginning.from);
}

#[test]
fn a_par_holds_only_while_all_that_decides_it_does() {
    let script = crates("", "[ action Player ] [ Target ] -> [ Player ] [ Target Crate ]");
    let mut rig = Rig::in_level(&script);
    rig.think().keys("x").wait(600).assert_shows("Par 1");
    let mut rig = Rig::with(Start::Level(opened(&format!("noaction\n{script}")), 0), &rig.storage, WINDOW, Seed::Clock);
    rig.think().keys(">>>").wait(600).assert_shows("Moves 3 Par 3");
    assert_eq!(rig.record(0).best.unwrap().moves, 3, "the old best wins no more");
}

fn with_authors_hint() -> String {
    crates("extensions", "").replace("message Welcome", "hint Go east")
}

#[test]
fn a_lost_position_says_so_first_and_for_nothing() {
    let mut rig = Rig::in_level(&with_authors_hint());
    rig.keys("v>>^h").think().assert_shows("cannot be won").assert_hides("Go east");
    assert_eq!(rig.round().coach.used, 0);
}

#[test]
fn the_authors_hint_is_for_the_start_and_no_hint_is_counted_twice() {
    let mut rig = Rig::in_level(&with_authors_hint());
    rig.keys("h").assert_shows("Go east").keys(">h").think().assert_shows("Go east");
    rig.keys(">h").think().assert_shows("There is a win 1 move").keys("h");
    let mut rig = rig.reopen(&with_authors_hint());
    rig.keys("h").think().keys("h").assert_shows("Hint 2 of 3").keys("zzh").assert_shows("Go east");
    assert_eq!(rig.round().coach.used, 3);
}
