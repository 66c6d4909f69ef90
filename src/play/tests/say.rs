//! The author's say over what pzl adds, and hints from known wins.

use super::*;
use crate::catalog;
use crate::compile::compile;
use crate::game::Attachments;
use crate::source::Source;

const TWO_LEVELS: &str = "######\n#P*O.#\n#....#\n######\n\n#######\n#P.*O.#\n#######";

fn saying(order: &str) -> Rig {
    Rig::in_level(&with_levels(&crates(&format!("(pzl: {order})"), ""), TWO_LEVELS))
}

#[test]
fn no_hints() {
    let mut rig = saying("no hints");
    rig.set(|it| it.dead_end_warning = true).keys("h").think().assert_hides("Hint");
    rig.keys("v>^").think().keys("~").assert_hides("Hint").assert_hides("won").assert_shows("Timeline");
}

#[test]
fn no_stars() {
    let mut rig = saying("No Stars");
    rig.set(|it| it.status_bar = true).think().assert_hides("Par").keys(">").wait(600).assert_hides("Solved");
    assert_eq!((rig.round().level(), rig.record(0).solved, rig.record(0).stars), (1, true, 0));
}

#[test]
fn no_level_select_and_no_timeline() {
    let mut rig = saying("no level select, no timeline");
    assert_eq!(rig.keys("vzy").at(), (1, 1));
    rig.keys("lt");
    assert!(rig.player.screens.panels.is_empty() && rig.round().timeline.is_none());
    rig.keys("v~").assert_shows("Undo").assert_hides("Levels").assert_hides("Redo").assert_hides("Timeline");
}

#[test]
fn a_plain_game_shows_only_what_its_author_wrote() {
    let mut rig = saying("plain");
    assert_eq!(rig.set(|it| it.status_bar = true).keys("hlt").think().words(), "");
    assert_eq!(
        rig.keys("~").words().replace("Menu ", "").split(" Quit").next(),
        Some("Esc back Resume Restart R Settings")
    );
    Rig::at_title(&crates("(pzl: plain)", ""), &Disk::default()).assert_hides("menu");
}

/// Only one row of key presses opens the lock, and every wrong one leads somewhere new.
fn lock(solution: &str) -> String {
    let rules = "[ left Player ] -> [ Player ] {code = code * 3 + 1}\n\
        [ right Player ] -> [ Player ] {code = code * 3 + 2}\n\
        [ action Player ] -> [ Player ] {code = code * 2 + 5}\n{code = 581130733} -> win";
    with_levels(&crates("counter code", rules), &format!("{solution}\n####\n#P*#\n#.O#\n#.##\n####"))
}

const OPENS: &str = "(solution lllllllllllllllllll)";

#[test]
fn a_hint_follows_the_authors_solution_where_the_search_has_none() {
    let mut rig = Rig::in_level(&lock(OPENS));
    rig.moment = Duration::from_millis(2);
    rig.keys("<<h").wait(600).assert_shows("There is a win 17 moves from here");
    rig.keys("vvh").think().assert_shows("There is a win 19 moves from here");
    rig.keys("^^>>h").think().assert_shows("You left the way of a known one 2 moves back").keys("h");
    assert_eq!(rig.counter("code"), 4);
}

#[test]
fn a_hint_follows_the_players_own_best_run() {
    let mut rig = Rig::in_level(&lock(""));
    rig.moment = Duration::from_millis(2);
    rig.keys("h").think().assert_shows("found no win");
    rig.keys(">z").keys(&"<".repeat(19)).wait(600).keys("rh").think().assert_shows("There is a win 19 moves");
}

#[test]
fn a_hint_may_aim_at_a_checkpoint() {
    let mut rig = Rig::in_level(&lock("").replace("-> win", "-> win\n{code = 13} [ Crate ] -> [ ] checkpoint"));
    rig.moment = Duration::from_millis(2);
    rig.keys("h").think().assert_shows("but a checkpoint");
}

#[test]
fn every_built_in_level_that_chance_does_not_decide_gives_a_hint_at_once() {
    let mut missing = Vec::new();
    for built_in in catalog::GAMES {
        let compilation = compile(&Source::new(built_in.script));
        let mut game = compilation.game.clone().unwrap();
        let wins = crate::tools::testing::wins(built_in.tests, &compilation);
        Attachments { wins, ..Attachments::default() }.attach_to(&mut game);
        for (place, level) in game.levels.iter().enumerate() {
            if crate::game::facts::Reach::of_level(&game, level).draws(&game) {
                continue;
            }
            let start = Start::Level(Opened { game: game.clone(), location: String::new() }, place);
            let mut rig = Rig::with(start, &Disk::default(), WINDOW, Seed::Clock);
            rig.moment = Duration::from_millis(10);
            rig.wait(0).keys("h").wait(300);
            let has_win = game.facts().can_be_won || game.solutions.iter().any(|it| it.level == place);
            if level.hint.is_some() && has_win {
                rig.keys("h").wait(300);
            }
            missing.extend((!rig.words().contains("Hint ")).then(|| (built_in.name, place + 1, rig.words())));
        }
    }
    assert_eq!(missing, []);
}
