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

const MECHANICS: [&str; 44] = [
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

fn level(random: &mut Rng) -> String {
    let (width, height) = (random.usize(3..=5), random.usize(3..=4));
    let mut cells = vec!['.'; width * height];
    let extras = (0..random.usize(..5)).map(|_| b"###*BBOHM@P"[random.usize(..11)] as char).collect::<Vec<_>>();
    cells.iter_mut().zip(['P', '*', 'O'].into_iter().chain(extras)).for_each(|(cell, glyph)| *cell = glyph);
    random.shuffle(&mut cells);
    cells.chunks(width).map(String::from_iter).collect::<Vec<_>>().join(" ")
}
