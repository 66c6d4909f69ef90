use super::*;

const ROOM: &str =
    "########## #........# #.*..*.O.# #........# #..O.#.*.# #.*..#...# #....P.O.# #.O......# #........# ##########";

fn assert_both_goals_give(engine: &Engine, verdict: &Verdict) {
    assert_eq!(&solve(engine, Goal::Shortest), verdict);
    assert_eq!(&solve(engine, Goal::Any), verdict);
}

#[test]
fn decoration_is_no_part_of_a_state() {
    let level = "P.... .*... ....O";
    let plain = explore(&start("", PUSH, COVER, level), 10_000);
    let trail = "[ left East ] -> [ left West ]\n[ right West ] -> [ right East ]\n[ Player ] -> [ Player Smoke ]\n\
                 [ Smoke ] -> [ randomdir Smoke ]";
    assert_eq!(explore(&start("", &format!("{trail}\n{PUSH}"), COVER, level), 10_000), plain);
}

#[test]
fn draws_that_undo_could_repeat_prove_nothing() {
    let rules = "[ action Player ] [ Mark ] -> [ Player ] [ random Thing ]";
    let win =
        ["some Crate", "some Ball"].into_iter().find(|win| !after(start("", rules, win, "P#M"), "x").won()).unwrap();
    let mut search = Search::new(&start("", rules, win, "P#M"), Goal::Shortest, MEMORY);
    assert_eq!((finish(&mut search), search.obstacle()), (Verdict::Unknown, Some(Obstacle::Chance)));
    assert_both_goals_give(&start("undo_random", rules, win, "P#M"), &Verdict::Unsolvable);
    assert_both_goals_give(&start("noundo\nnorestart", rules, win, "P#M"), &Verdict::Unsolvable);
}

#[test]
fn counters_are_part_of_a_state_only_if_they_matter() {
    let rules = "[ action Player ] -> {charge += 1}\n{charge = 3} [ Crate ] -> [ ]";
    assert_both_goals_give(&start("counter charge", rules, "no Crate", "P#*"), &shortest("xxx"));
    let scoring =
        start("extensions", &format!("{PUSH}\n[ moving Player ] -> {{score += 1}}"), COVER, "P.... .*... ....O");
    assert_eq!(explore(&scoring, 10_000), explore(&start("", PUSH, COVER, "P.... .*... ....O"), 10_000));
}

#[test]
fn figures_count_states_dead_ends_and_shortest_solutions() {
    let figures = explore(&start("", "", "some Player on Target", "P.. ... ..O"), 100);
    assert_eq!((figures.states, figures.dead_ends, figures.shortest_solutions), (8, Some(0), Some(6)));
    // Once the crate has passed the first target, it is in the way for ever.
    let figures = explore(&start("", PUSH, "some Crate on Target\nsome Player on Mark", "M..P*O."), 100);
    assert_eq!((figures.states, figures.dead_ends, figures.shortest_solutions), (14, Some(6), Some(1)));
    assert_eq!(explore(&start("", PUSH, COVER, ROOM), 100).dead_ends, None);
}

#[test]
fn slices_do_not_change_the_course_of_a_search() {
    let engine = start("", PUSH, COVER, ROOM);
    let course = |turns| {
        let mut search = Search::new(&engine, Goal::Any, MEMORY);
        let verdict = std::iter::repeat_with(|| search.advance(turns)).flatten().next();
        (verdict, search.progress())
    };
    assert!(matches!(course(1), (Some(Verdict::Solved { .. }), _)));
    assert_eq!(course(1), course(u64::MAX));
}

#[test]
fn threads_agree_on_the_shortest_solution() {
    let engine = start("", PUSH, COVER, "P...... .*..*.. ...#... O.....O");
    let par = |threads| match finish(&mut Search::on_threads(&engine, Goal::Shortest, MEMORY, threads)) {
        Verdict::Solved { moves, optimal: true } => moves.len(),
        other => panic!("{other:?}"),
    };
    assert_eq!([par(2), par(5)], [par(1); 2]);
}

#[test]
fn threads_lose_no_state_and_keep_none_twice() {
    // Two crates never make three in a row, and a rule that wins turns pruning off, so every state is visited.
    let rules = format!("{PUSH}\nlate [ Crate | Crate | Crate ] -> win");
    let level = "P...... ..*.... ....... ....*.. ....... .......";
    let states = |prelude, goal, threads| {
        let mut search = Search::on_threads(&start(prelude, &rules, "", level), goal, MEMORY, threads);
        assert_eq!(finish(&mut search), Verdict::Unsolvable);
        search.progress().states
    };
    // Walks are not proved in a game with counters, so there each step is a state.
    for (prelude, least) in [("counter idle", 20_000), ("", 4000)] {
        let all = states(prelude, Goal::Shortest, 1);
        assert!(all > least, "{all} states are too few to be shared out");
        assert_eq!([states(prelude, Goal::Shortest, 2), states(prelude, Goal::Shortest, 5)], [all; 2]);
        // What guesses proves nothing, so another search follows it.
        assert!([1, 3].iter().all(|&threads| (all + 1..100_000).contains(&states(prelude, Goal::Any, threads))));
    }
}

#[test]
fn a_search_keeps_within_its_memory_at_48_bytes_a_step_and_needs_less_for_waves() {
    let run_out = |prelude, memory| {
        let mut search = Search::new(&start(prelude, PUSH, COVER, ROOM), Goal::Shortest, memory);
        assert_eq!((finish(&mut search), search.obstacle()), (Verdict::Unknown, Some(Obstacle::Memory)));
        assert!(search.progress().bytes <= memory && search.progress().at_least > 5, "{:?}", search.progress());
        search.progress().states
    };
    assert!(run_out("counter idle", 2 << 20) >= (2 << 20) / 48);
    run_out("", 1 << 19);
    let mut search = Search::new(&start("", PUSH, COVER, ROOM), Goal::Shortest, 2 << 20);
    assert!(matches!(finish(&mut search), Verdict::Solved { optimal: true, .. }));
}

#[test]
fn a_score_to_reach_leads_the_search() {
    let rules = format!("{PUSH}\n[ action Player ] -> {{score += 10}}");
    let mut search = Search::new(&start("extensions", &rules, "{score >= 500}", ROOM), Goal::First, MEMORY);
    search.limit_states(20_000);
    assert!(matches!(finish(&mut search), Verdict::Solved { .. }));
}

#[test]
fn set_up_ends_when_it_is_told_to_and_a_slice_is_a_few_clicks() {
    let hall = format!("P*O{}\n", ".".repeat(197)) + &format!("{}\n", ".".repeat(200)).repeat(200);
    let mut search = Search::new(&start("", PUSH, COVER, &hall), Goal::First, MEMORY);
    assert_eq!((search.advance_until(u64::MAX, &|| true), search.progress().turns), (None, 0));
    assert!(matches!(finish(&mut search), Verdict::Solved { .. }));

    let mut search = Search::new(
        &start("mouse_left Wall", PUSH, "no Player\nno Target\nno Crate\nsome Wall", &hall.replace('O', ".")),
        Goal::First,
        MEMORY,
    );
    assert_eq!(search.advance(1), None);
    assert!((1..100).contains(&search.progress().turns));
}
