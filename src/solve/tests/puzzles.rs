//! Seeded puzzles that mix mechanics with decoration, to give the analysis of rules every chance to be wrong.

use fastrand::Rng;

const PRELUDES: [&str; 6] = [
    "noaction",
    "run_rules_on_level_start",
    "run_rules_on_level_start",
    "require_player_movement",
    "norestart",
    "realtime_interval 1",
];

const MECHANICS: [&str; 50] = [
    "[ Mark ] -> [ ]\n[ Ball | no Solid ] -> [ Ball | Mark ]\nlate [ Player Mark ] -> [ Mark ]",
    "[ Ball ] -> [ Crate Smoke ]\nlate [ Crate Smoke ] -> [ Ball ]",
    "[ Hole no Solid ] -> [ Hole Ball Smoke ]\nlate [ Ball Smoke ] -> [ ]",
    "[ Hole ] -> [ Hole Smoke ]\n[ Smoke | Crate ] -> cancel\nlate [ Smoke ] -> [ ]",
    "late [ Mark no Solid ] [ Ball ] -> [ Mark ] [ Crate ]",
    "right [ Ball ] -> [ right Ball ]\n[ > Ball | Player ] -> [ > Ball | > Player ]",
    "[ > Player | Thing ] -> [ > Player | > Thing ]",
    "[ > Thing | Thing ] -> [ > Thing | > Thing ]",
    "[ < Player | Crate ] -> [ < Player | < Crate ]",
    "[ > Player | Crate | no Solid ] -> [ | Player | Crate ]",
    "[ > Player | Crate | no Wall ] -> [ | Player | Crate ]",
    "[ > Player | Thing ] -> [ Thing | Player ]",
    "[ > Player | ... | Ball ] -> [ Ball | ... | Player ]",
    "[ > Player ] [ Ball ] -> [ > Player ] [ > Ball ]",
    "[ > Player ] [ Crate ] -> [ > Player ] [ < Crate ]",
    "[ action Player ] [ Ball ] -> [ Ball ] [ Player ]",
    "[ action Player | Ball ] -> [ Player | Crate ]",
    "[ action Player | Wall ] -> [ Player | ]",
    "[ action West | no Solid ] -> [ West | Crate ]",
    "[ action Player no Mark ] -> [ Player Mark ]",
    "[ > Crate | Ball ] -> [ | ]",
    "[ > Crate | Wall ] -> [ Ball | Wall ]",
    "[ > Crate ] -> [ Ball ]",
    "[ Hole ] [ Mark ] -> [ Hole ] [ Mark no Crate ]",
    "[ Mark ] -> [ Mark no Player ]",
    "[ > Player | no Solid ] -> [ > Player | > Mark ]",
    "[ Crate ] [ Crate Hole ] -> [ ] [ Ball Hole ]",
    "[ Crate Mark ] [ Crate ] -> [ Mark ] [ Crate ]",
    "down [ stationary Crate | no Solid ] -> [ | Crate ] again",
    "down [ stationary Ball ] -> [ down Ball ]",
    "right [ Ball | no Solid ] -> [ | Ball ]",
    "rigid [ > Player | Crate ] -> [ > Player | > Crate ]\n+ rigid [ moving Crate | Crate ] -> [ moving Crate | moving Crate ]",
    "late [ Thing Hole ] -> [ ]",
    "late [ Player Hole ] -> [ Hole ]",
    "late [ Player Hole ] -> restart",
    "late [ Crate Hole ] -> cancel",
    "late [ Player Mark ] -> checkpoint",
    "late [ Player Mark ] -> [ Player ] checkpoint",
    "late [ Player Mark ] -> [ Player ]",
    "late [ Ball Target ] -> [ Crate Target ]",
    "late [ Ball | Ball ] -> win",
    "late [ Crate Hole ] [ Mark no Solid ] -> [ Hole ] [ Mark Crate ]",
    "late [ Crate Shadow ] -> [ Ball ]",
    "late [ Crate | Crate ] -> [ Crate | Wall ]",
    "[ > West | Hole ] -> cancel",
    "[ > Player | Mark ] -> [ > Player | randomdir Mark ]",
    "[ action Player ] [ Ball ] -> [ Player ] [ random Thing ]",
    "random [ Ball | no Solid ] -> [ | Ball ]",
    "startloop\n[ > Player | Mark ] -> [ > Player Mark | ]\n[ Smoke ] -> [ Shadow ]\nendloop",
    "startloop\n[ Shadow ] -> [ Smoke ]\n[ Smoke ] -> [ Shadow ]\nendloop",
];

const DECORATION: [&str; 10] = [
    "[ left East ] -> [ left West ]\n[ right West ] -> [ right East ]",
    "[ left East ] -> [ left West ]\n[ right West ] -> [ right East ]",
    "[ Shadow ] -> [ ]\nlate down [ Solid | ] -> [ Solid | Shadow ]",
    "[ Smoke ] -> [ ] again\n[ > Player | Wall ] -> [ > Player | Wall Smoke ] again",
    "[ moving Player ] -> [ moving Player Smoke ]",
    "[ action Player no Shadow ] -> [ action Player Shadow ]",
    "[ Smoke ] -> [ randomdir Smoke ]",
    "[ > Crate | Target ] -> [ > Crate | Target ] sfx0",
    "[ ] -> again",
    "[ Player ] -> again",
];

const COUNTING: [&str; 9] = [
    "[ > Crate ] -> {score += 1}",
    "[ action Player ] -> {fuel = 2}",
    "[ > Crate ] -> {fuel -= 1}\n{fuel < 0} -> lose",
    "{fuel > 0} [ action Player | Wall ] -> [ Player | ] {fuel -= 1}",
    "{moves = 3} [ Ball ] -> [ Crate ]",
    "late [ Player Hole ] -> lose",
    "[ up Player ] -> nosave",
    "[ Click Thing ] -> [ ]",
    "[ action Player ] -> {score = random 2}\n{score = 1} [ Ball ] -> [ ]",
];

/// Ways to get somewhere in more or fewer inputs than steps, for the lower bound to be wrong about.
const TRAVEL: [&str; 20] = [
    "[ > Player | no Solid ] -> [ | Player ]",
    "[ > Player | no Solid | no Solid ] -> [ | | Player ]",
    "[ > Player Mark | no Solid ] -> [ Mark | > Player ]",
    "[ > Player | Ball ] -> [ Ball | Player ]",
    "[ > Player | Ball ] -> [ > Ball | Player ]",
    "[ > Player | Ball ] -> [ > Player | ]",
    "[ > Ball | Player ] -> [ > Ball | > Player ]",
    "right [ stationary Player Mark ] -> [ right Player Mark ] again\n[ moving Player ] -> again",
    "late right [ Player Hole | no Solid ] -> [ Hole | Player ]",
    "late [ Player Mark ] [ Hole no Solid ] -> [ Mark ] [ Hole Player ]",
    "[ > Player | Crate | Crate ] -> [ > Player | > Crate | > Crate ]",
    "[ Crate | > Player ] -> [ > Crate | > Player ]",
    "[ Crate | perpendicular Player ] -> [ perpendicular Crate | perpendicular Player ]",
    "[ > Player | ... | Crate ] -> [ > Player | ... | > Crate ]",
    "[ action Player | Crate ] -> [ Player | > Crate ]",
    "down [ stationary Crate Mark ] -> [ down Crate Mark ] again\n[ moving Crate ] -> again",
    "[ > Player | no Solid ] -> [ > Player | > Ball ]\n[ Ball ] -> [ ]",
    "[ > Player | Hole ] -> [ > Player | > Target ]",
    "late [ Player Hole ] -> restart",
    "[ moving Player ] -> again",
];

const FORK_PRELUDES: [&str; 6] =
    ["local_radius 1", "local_radius 2", "norestart", "noaction", "run_rules_on_level_start", "nokeyboard"];

/// Each with what it needs in the prelude.
const FORK_MECHANICS: [(&str, &str); 20] = [
    ("", "late [ Player Hole ] -> goto Next"),
    ("", "late [ Crate Mark ] -> goto Next"),
    ("", "[ action Player Target ] -> goto Next"),
    ("", "late [ Player Hole ] -> quit"),
    ("", "late [ Player Mark ] -> undo"),
    ("", "late [ Player Target ] -> link"),
    ("", "once right [ Ball | no Solid ] -> [ | Ball ]\n+ [ Smoke ] -> [ ]"),
    ("", "once [ > Player | Crate | no Solid ] -> [ > Player | | Crate ]"),
    ("", "global [ Crate Hole ] -> [ Ball Hole ]"),
    ("", "down [ Ball | no Solid ] -> [ | Ball ]"),
    ("", "[ action Player ] -> gosub Aside"),
    ("", "[ > Crate ] -> gosub Aside"),
    (
        "runtime_metadata_twiddling",
        "[ action Player ] -> realtime_interval 1\n[ up Player ] -> realtime_interval wipe\ndown [ stationary Player ] [ stationary Crate ] -> [ Player ] [ down Crate ]",
    ),
    (
        "runtime_metadata_twiddling",
        "late [ Player Mark ] -> [ Player ] checkpoint\n[ left Player ] -> norestart set\n[ Smoke ] -> [ ] again",
    ),
    ("runtime_metadata_twiddling", "[ > Crate ] -> background_color blue"),
    ("mouse_clicks", "right [ lclick Crate ] -> [ right Crate ]"),
    ("mouse_clicks", "[ lclick Ball ] -> [ ]"),
    ("mouse_left Ball", "[ Ball Target ] -> [ Crate Target ]\nlate [ Ball ] -> [ ]"),
    ("mouse_left Click\nmouse_drag Click", "[ Click no Solid | Crate ] -> [ Crate | ]\n[ Click ] -> [ ]"),
    (
        "mouse_drag Smoke\nmouse_up Click",
        "[ Smoke Crate ] -> [ Ball ]\n[ Click Target no Solid ] [ Ball ] -> [ Target Crate ] [ ]\n[ Click ] -> [ ]\n[ Smoke ] -> [ ]",
    ),
];

const WINS: [&str; 14] = [
    "all Target on Crate",
    "all Target on Crate",
    "all Crate on Target",
    "all Target on Thing",
    "all Thing on Target",
    "all Player on Target",
    "some Player on Target",
    "some Crate on Target",
    "no Crate",
    "no Ball",
    "no Mark",
    "no Crate on Target",
    "some Ball",
    "some West on Target",
];

fn pick<'t>(random: &mut Rng, table: &[&'t str], counts: std::ops::RangeInclusive<usize>) -> Vec<&'t str> {
    (0..random.usize(counts)).map(|_| table[random.usize(..table.len())]).collect()
}

pub(super) fn puzzle(seed: u64) -> String {
    let random = &mut Rng::with_seed(seed);
    let mut prelude = pick(random, &PRELUDES, 0..=2);
    let mut rules = [pick(random, &MECHANICS, 0..=3), pick(random, &DECORATION, 0..=3)].concat();
    let mut level = level(random);
    if random.u8(..5) == 0 {
        prelude.extend(["counter fuel 2", "undo_random"]);
        rules.extend(pick(random, &COUNTING, 0..=2));
        if random.bool() {
            level = format!("set~move_limit~{} {level}", random.u8(2..9));
        }
    }
    rules.extend((random.u8(..4) > 0).then_some(super::PUSH));
    random.shuffle(&mut rules);
    if rules.contains(&COUNTING[7]) {
        prelude.push("mouse_left Click");
        rules.push("[ Click ] -> [ ]");
    }
    prelude.sort_unstable();
    prelude.dedup();
    let wins = pick(random, &WINS, 1..=2);
    super::script(&prelude.join("\n"), &rules.join("\n"), &wins.join("\n"), &level)
}

/// A puzzle whose goals are mostly places to get to.
pub(super) fn journey(seed: u64) -> String {
    let random = &mut Rng::with_seed(seed);
    let mut rules =
        [pick(random, &TRAVEL, 0..=2), pick(random, &MECHANICS, 0..=1), pick(random, &DECORATION, 0..=1)].concat();
    rules.extend((random.u8(..4) > 0).then_some(super::PUSH));
    random.shuffle(&mut rules);
    rules.extend((random.u8(..8) == 0).then_some("late [ Crate Hole ] -> restart"));
    let (prelude, win) = (pick(random, &PRELUDES, 0..=1).concat(), pick(random, &WINS[..8], 1..=1).concat());
    super::script(&prelude, &rules.join("\n"), &win, &level(random))
}

pub(super) fn fork_puzzle(seed: u64) -> String {
    let random = &mut Rng::with_seed(seed);
    let mut prelude = [vec!["(pzl: fork)"], pick(random, &FORK_PRELUDES, 0..=1)].concat();
    let mut rules = [pick(random, &MECHANICS, 0..=2), pick(random, &DECORATION, 0..=2), vec![super::PUSH]].concat();
    for _ in 0..random.usize(1..=2) {
        let (needs, rule) = FORK_MECHANICS[random.usize(..FORK_MECHANICS.len())];
        if !prelude.iter().any(|line| line.starts_with("mouse") && needs.starts_with("mouse")) {
            prelude.extend((!prelude.contains(&needs)).then_some(needs));
            rules.push(rule);
        }
    }
    random.shuffle(&mut rules);
    if rules.iter().any(|rule| rule.contains("gosub")) {
        rules.extend([vec!["subroutine Aside"], pick(random, &MECHANICS[..25], 1..=2)].concat());
    }
    let (win, level) = (pick(random, &WINS, 1..=1).concat(), level(random));
    let levels = format!("link~Target~Next section~First {level}  section~Next P.");
    super::script(&prelude.join("\n"), &rules.join("\n"), &win, &levels)
}

fn level(random: &mut Rng) -> String {
    let (width, height) = (random.usize(3..=5), random.usize(3..=4));
    let mut cells = vec!['.'; width * height];
    let extras = (0..random.usize(..5)).map(|_| b"###*BBOHM@P"[random.usize(..11)] as char).collect::<Vec<_>>();
    cells.iter_mut().zip(['P', '*', 'O'].into_iter().chain(extras)).for_each(|(cell, glyph)| *cell = glyph);
    random.shuffle(&mut cells);
    cells.chunks(width).map(String::from_iter).collect::<Vec<_>>().join(" ")
}
