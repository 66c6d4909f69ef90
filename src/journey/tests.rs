use std::sync::Arc;

use super::*;
use crate::compile::game_of;
use crate::engine::tests::small;
use crate::engine::{Input, Options, testing};
use crate::game::{Game, sketch};

#[test]
fn wins_lead_through_messages_and_stars_open_sections() {
    let game = game_of(
        "extensions\nOBJECTS\nBackground .\nblack\n\nPlayer p\nred\n\nLEGEND\nSOUNDS\nCOLLISIONLAYERS\nBackground\nPlayer\n\
         RULES\n[ right Player ] -> win\n[ left Player ] -> [ left Player ] lose\nWINCONDITIONS\nLEVELS\nmessage Hello\n\n.p.\n\n\
         message Next\n\np..\n\nsection Far\nunlock 2\np...\n",
    );
    let mut journey = Journey::new(&game);
    assert_eq!((journey.here(), journey.place()), (Stop::Message("Hello"), Some((0, 1))));
    assert_eq!([0, 1, 2].map(|level| journey.lock(level)), [None, Some(Lock::Order), Some(Lock::Stars(2))]);
    journey.advance();
    assert_eq!(journey.here(), Stop::Level(0));

    let mut run = Playthrough::new(&game, 0, "1", Options::default());
    assert_eq!(run.start(), Ok(Outcome::On));
    let outcomes = [Input::Left, Input::Undo, Input::Right, Input::Right].map(|input| run.play(input).unwrap());
    assert_eq!(outcomes[2..], [Outcome::Won; 2]);
    assert_eq!(outcomes[..2], [Outcome::Lost, Outcome::On]);
    let mut journey = run.journey;
    assert_eq!((journey.here(), journey.lock(1), journey.totals()), (Stop::Message("Next"), None, (1, 0)));

    journey.go_to_place(2, 5);
    assert_eq!(journey.here(), Stop::Locked(2));
    journey.improve(0, Standing { stars: 2, ..Standing::default() });
    assert_eq!((journey.here(), journey.lock(2)), (Stop::Level(2), None));
    journey.advance();
    assert_eq!((journey.here(), journey.place()), (Stop::End, None));
}

fn fork(prelude: &str, rules: &str, levels: &str) -> Arc<Game> {
    let rules = format!("[ action player m ] -> win\n{rules}");
    game_of(&small::script(&format!("(pzl: fork)\n{prelude}"), "startlevel 1\nendlevel 2\nundo 3", &rules, levels))
}

fn played(game: &Arc<Game>, moves: &str) -> Playthrough {
    let mut run = Playthrough::new(game, 0, "1", Options::default());
    run.start().unwrap();
    for input in Input::parse_all(moves).unwrap() {
        if run.play(input).unwrap() == Outcome::Won {
            run.go_on().unwrap();
        }
    }
    run
}

/// The level from 1, its board, and the sounds and messages of the last call.
fn seen(run: &Playthrough) -> String {
    let game = run.engine.game();
    let told = run.events().filter_map(|event| event.message().or(event.sound().map(|seed| game.sounds.seed(seed))));
    let board = sketch(game, &run.engine.board().to_level());
    let level = if run.has_ended() {
        "ended".into()
    } else {
        format!("{} {}", run.level().unwrap() + 1, board.lines().next().unwrap())
    };
    told.fold(level, |seen, words| format!("{seen} {words}"))
}

#[test]
fn goto_passes_messages_and_goto_lines_and_solves_only_by_those() {
    let levels = "section Hall\np.a\n\nsection Stairs\nmessage Down\ngoto Cellar\n\nsection Cellar\n.p";
    let run = played(&fork("", "[ right player | a ] -> goto stairs", levels), "rr");
    assert_eq!(seen(&run), "2 .p Down 1 1");
    assert!(run.journey.solved_sections().iter().eq(["Stairs"]));
}

#[test]
fn a_link_returns_to_the_board_the_undo_stack_and_an_opening_turn() {
    let rules = "[ player n ] -> [ player ] message Back\nlate [ player n ] -> link";
    let game = fork("", rules, "link n Room\np.n\n\nlevel Room\nq.");
    assert_eq!(seen(&played(&game, "rr")), "2 q. 1");
    assert_eq!(seen(&played(&game, "rrz")), "2 q.");
    let back = played(&game, "rrx");
    assert_eq!((seen(&back).as_str(), back.won(), back.journey.standing(1).solved), ("1 ..p 2 Back", false, true));
    assert_eq!(seen(&played(&game, "rrxz")), "1 p.n 3");
}

#[test]
fn undo_goes_into_earlier_levels_only_where_it_is_allowed() {
    let levels = "pm\n\n.q.\n\n..p";
    let rules = "[ left player ] -> undo";
    assert_eq!(seen(&played(&fork("", rules, levels), "rxxz")), "3 ..p");
    let game = fork("allow_undo_level", rules, levels);
    assert_eq!(seen(&played(&game, "rxrz")), "2 .q. 3");
    for moves in ["rxrzz", "rxl", "rxxz"] {
        assert_eq!(seen(&played(&game, moves)), "1 pm 3", "{moves}");
    }
    assert_eq!(seen(&played(&game, "rxzrx")), "2 .q. 1");
}

#[test]
fn a_levels_own_input_is_played_only_the_first_time() {
    let game = fork("", "[ up player ] -> goto start", "section Start\ninput right,right,undo\np...");
    assert_eq!(seen(&played(&game, "")), "1 .p.. 1 3");
    assert_eq!(seen(&played(&game, "z")), "1 p... 3");
    assert_eq!(seen(&played(&game, "u")), "1 p... 1");
}

#[test]
fn a_ring_is_an_error_that_names_its_line() {
    let by_lines =
        fork("", "[ up player ] -> goto one", "p\n\nsection One\ngoto Two\nsection Two\nmessage Dizzy\ngoto One");
    let by_rules =
        fork("run_rules_on_level_start", "[ up player ] -> goto one\n[ a ] -> goto one", "p\n\nsection One\npa");
    for game in [by_lines, by_rules] {
        let mut run = played(&game, "");
        let fault = run.play(Input::Up).unwrap_err().to_string();
        assert!(fault.contains("in a ring") && fault.contains("by line") && run.has_ended(), "{fault}");
    }
}

#[test]
fn the_ending_waits_for_every_section() {
    let levels = "section A\nq\n\nsection B\nq.\n\nsection __WIN__\nq..";
    assert_eq!(seen(&played(&fork("", "", levels), "xx")), "3 q.. 1");
    assert_eq!(played(&fork("", "", levels), "xxx").journey.here(), Stop::End);
    let skipped = played(&fork("", "[ up player ] -> goto b", levels), "ux");
    assert_eq!((seen(&skipped).as_str(), skipped.journey.here()), ("ended", Stop::Menu));
}

#[test]
fn the_level_select_opens_sections_as_their_locks_say() {
    let levels = "section A\np\n\np\n\nsection B\np\n\nsection C\np\n\nsection D\np";
    let open = |prelude: &str, solved: &[&str]| {
        let mut journey = Journey::new(&fork(prelude, "", levels));
        solved.iter().for_each(|name| journey.solve_section(name));
        (0..5).map(|level| if journey.lock(level).is_none() { 'o' } else { '-' }).collect::<String>()
    };
    assert_eq!(open("", &[]), "o----");
    assert_eq!(open("level_select", &[]), "o-ooo");
    let locked = "level_select\nlevel_select_lock\n";
    assert_eq!([open(locked, &[]), open(locked, &["B"])], ["o----", "o-oo-"]);
    assert_eq!(open(&format!("{locked}level_select_unlocked_ahead 2"), &["A"]), "o-oo-");
    assert_eq!(open(&format!("{locked}level_select_unlocked_rollover 2"), &["D"]), "o-oo-");
    assert_eq!(open(&format!("{locked}level_select_unlocked_rollover 0"), &[]), "o-ooo");
}

#[test]
fn a_long_trail_is_dropped_without_recursion() {
    let (mut trail, kept) = (Trail::default(), Arc::new(()));
    for step in 0..300_000 {
        if step % 3 == 0 { trail.link(Arc::clone(&kept), true) } else { trail.leave(Arc::clone(&kept)) }
    }
    drop(trail);
    assert_eq!(Arc::strong_count(&kept), 1);
}

/// A clone shares the trail, so it must play on alike whatever the original does.
#[test]
fn fuzzed_journeys_play_alike_in_a_clone() {
    let mut changes_of_level = 0;
    for seed in crate::fuzzing::seeds(150) {
        let script = testing::fork_script(seed, testing::Recipe { side: 4, extended: seed % 4 == 0 });
        let Some(game) = crate::compile::compile(&crate::source::Source::new(script.as_str())).game else { continue };
        let inputs = testing::fork_inputs(&mut fastrand::Rng::with_seed(seed), &game.levels[0], 30);
        if !game.facts().can_leave || !testing::plays_briskly(&game, &inputs) {
            continue;
        }
        let mut run = Playthrough::new(&game, 0, "1", Options::default());
        let mut played = run.start();
        for input in inputs {
            if played.is_err() {
                break;
            }
            let (mut clone, level) = (run.clone(), run.level());
            played = run.play(input);
            assert_eq!((clone.play(input), seen(&clone)), (played.clone(), seen(&run)), "{script}\nseed {seed}");
            changes_of_level += usize::from(level != run.level());
        }
    }
    assert!(changes_of_level > 20, "{changes_of_level}");
}
