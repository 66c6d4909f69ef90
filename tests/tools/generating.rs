//! What `pzl generate` promises of its levels.

use pzl::{Answer, Game, Play, Solver};

use super::Desk;

const PUSH: &str = include_str!("../../examples/generate/push.pzl");

/// What comes of a small budget.
fn generate(script: &str, options: &str) -> String {
    let desk = Desk::new();
    desk.write("g.pzl", script);
    desk.write("pull.pzl", include_str!("../../examples/generate/pull.pzl"));
    let arguments = format!("generate g.pzl -o more.pzl --states 150000 --level-states 2000 {options}");
    let (status, said) = desk.run(&arguments.split(' ').collect::<Vec<_>>());
    assert_eq!(status, 0, "{said}");
    desk.read("more.pzl")
}

fn levels(script: &str) -> Vec<Play> {
    let game = Game::compile(script).unwrap();
    (1..=game.levels()).map(|level| game.start(level, "1").unwrap()).collect()
}

/// `None` if it is proved that nothing wins.
fn par(level: &Play) -> Option<usize> {
    match Solver::shortest(level, 1 << 30).advance(u64::MAX) {
        Some(Answer::Solved { moves, optimal: true, .. }) => Some(moves.len()),
        Some(Answer::Unsolvable) => None,
        other => panic!("{other:?}"),
    }
}

fn cells_with(level: &Play, name: &str) -> Vec<(usize, usize)> {
    let cells = (0..level.height()).flat_map(|y| (0..level.width()).map(move |x| (x, y)));
    cells.filter(|&(x, y)| level.objects_at(x, y).any(|object| object == name)).collect()
}

#[test]
fn levels_are_distinct_walled_and_as_long_as_stated_at_any_thread_count() {
    let script = generate(PUSH, "-n 4 --min-moves 12 --threads 1");
    assert_eq!(script, generate(PUSH, "-n 4 --min-moves 12 --threads 3"));
    assert_ne!(script, generate(PUSH, "-n 4 --min-moves 12 --seed 2"));
    let levels = levels(&script);
    assert!(levels.len() == 4 && !script.contains("set par"));
    let stated = script.split("(par ").skip(1).map(|rest| rest.split(',').next().unwrap().parse().ok());
    assert_eq!(stated.collect::<Vec<_>>(), levels.iter().map(par).collect::<Vec<_>>());
    for (index, level) in levels.iter().enumerate() {
        assert!(par(level) >= Some(12) && levels[..index].iter().all(|other| other.to_string() != level.to_string()));
        let (right, bottom) = (level.width() - 1, level.height() - 1);
        let is_on_edge = |(x, y): &(usize, usize)| [0, right].contains(x) || [0, bottom].contains(y);
        assert_eq!(cells_with(level, "wall").into_iter().filter(is_on_edge).count(), 2 * (right + bottom));
    }
}

#[test]
fn only_what_is_allowed_changes() {
    let original = &levels(PUSH)[0];
    for level in levels(&generate(PUSH, "-n 4 --min-moves 1 --move crate,player --add none --remove none --lock 2,4")) {
        for fixed in ["wall", "target"] {
            assert_eq!(cells_with(&level, fixed), cells_with(original, fixed));
        }
        let crates = cells_with(&level, "crate");
        assert!(crates.len() == 2 && crates.contains(&(2, 4)));
    }
}

#[test]
fn a_level_can_be_resized() {
    let levels = levels(&generate(PUSH, "-n 4 --min-moves 1 --size 6x8"));
    assert!(levels.iter().all(|level| (level.width(), level.height()) == (6, 8)));
}

#[test]
fn solutions_use_or_avoid_the_rules_named() {
    let train = "[ > Crate | Crate ] -> [ > Crate | > Crate ]";
    let script = PUSH.replace("> Crate ]\n", &format!("> Crate ]\n{train}\n"));
    let line = script.lines().position(|line| line == train).unwrap() + 1;
    let pars = |script: &str| levels(script).iter().map(par).collect::<Vec<_>>();
    let needing = generate(&script, &format!("-n 4 --min-moves 1 --use-rule {line}"));
    assert!(pars(&needing.replace(train, "")).iter().all(Option::is_none));
    let avoiding = generate(&script, &format!("-n 4 --min-moves 1 --avoid-rule {line}"));
    assert!(pars(&avoiding) == pars(&avoiding.replace(train, "")) && !pars(&avoiding).contains(&None));
}

#[test]
fn pulling_makes_levels_that_pushing_solves() {
    let levels = levels(&generate(PUSH, "-n 4 --min-moves 12 --reverse pull.pzl"));
    assert!(levels.len() == 4 && levels.iter().all(|level| par(level) >= Some(12)));
}

#[test]
fn simplifying_keeps_par_and_drops_the_rest() {
    let script = format!("{}\n########\n#P*.O#@#\n#..#...#\n########\n", PUSH.split("#######").next().unwrap());
    assert!(generate(&script, "--simplify").ends_with("(solution rr)\n########\n#P*.O..#\n#......#\n########\n"));
}

#[test]
fn appended_levels_follow_the_last_and_leave_the_rest_as_it_was() {
    let own = format!("{}\nmessage The end\n", PUSH.trim_end());
    let script = generate(&own, "-n 2 --min-moves 8 --append");
    let (before, after) = (levels(&own), levels(&script));
    assert!(script.starts_with(PUSH.trim_end()) && script.ends_with("\nmessage The end\n"));
    assert_eq!(after.len(), before.len() + 2);
    assert!(after[before.len()..].iter().all(|level| par(level) >= Some(8)));
}

#[test]
fn tightening_makes_the_one_change_that_most_raises_par() {
    let with = |rows: &str| format!("{}\n#######\n{rows}\n#######\n", PUSH.split("#######").next().unwrap());
    let rows = "#.....#\n#P..*O#\n#.....#";
    let tightened = &levels(&generate(&with(rows), "--tighten --move none --add wall --remove none"))[0];
    let walled = rows.match_indices('.').map(|(at, _)| with(&format!("{}#{}", &rows[..at], &rows[at + 1..])));
    let best = walled.filter_map(|script| par(&levels(&script)[0])).max();
    let original = &levels(&with(rows))[0];
    assert!(best > par(original) && par(tightened) == best);
    assert_eq!(cells_with(tightened, "wall").len(), cells_with(original, "wall").len() + 1);
}

#[test]
fn a_fork_script_keeps_its_comments_and_its_case() {
    let own = "// A fork.\ncase_sensitive\n\nOBJECTS\n\nBackground .\nblack\n\nWall #\ngrey\n\nPlayer p\nwhite\n\nCrate C\nred\n\n\
               Target c\nblue\n\nCOLLISIONLAYERS\nBackground\nTarget\nPlayer, Wall, Crate\n\nRULES\n\
               [ > Player | Crate ] -> [ > Player | > Crate ]\n\nWINCONDITIONS\nall Target on Crate\n\n\
               LEVELS\nsection One\n#######\n#p....#\n#.C.c.#\n#.....#\n#######\n";
    let script = generate(own, "-n 2 --min-moves 6 --append");
    assert_eq!(script.matches("// solution ").count(), 2);
    assert!(levels(&script)[1..].iter().all(|level| par(level) >= Some(6)));
}
