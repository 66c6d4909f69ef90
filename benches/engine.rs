//! The engine's speed and memory: `cargo bench --no-default-features --bench engine`.
//!
//! Each figure is for `INPUTS` inputs on a warm engine, so microseconds read as nanoseconds an input.

use divan::{AllocProfiler, Bencher};
use pzl::{Game, Input, Play};

#[global_allocator]
static ALLOCATOR: AllocProfiler = AllocProfiler::system();

const INPUTS: usize = 1000;

fn main() {
    divan::main();
}

fn game_names() -> Vec<String> {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/games")).expect("the games folder");
    let mut names: Vec<_> =
        files.flatten().filter_map(|file| Some(file.file_name().to_str()?.strip_suffix(".pzl")?.to_owned())).collect();
    names.sort();
    names
}

fn script_of(name: &str) -> String {
    std::fs::read_to_string(format!("{}/games/{name}.pzl", env!("CARGO_MANIFEST_DIR"))).expect("a game")
}

fn random_inputs(count: usize, among: &[Input]) -> Vec<Input> {
    let mut random = fastrand::Rng::with_seed(1);
    (0..count).map(|_| among[random.usize(..among.len())]).collect()
}

const KEYS: [Input; 5] = [Input::Up, Input::Down, Input::Left, Input::Right, Input::Action];

/// Random play, going back to the start every 200 inputs.
fn bench_play(bencher: Bencher, mut play: Play) {
    let (inputs, start, first) = (random_inputs(INPUTS, &KEYS), play.state(), play.clone());
    let mut round = move || {
        for stretch in inputs.chunks(200) {
            // In a world, play may have gone to another level.
            if play.load(&start).is_err() {
                play = first.clone();
            }
            stretch.iter().for_each(|&input| play.step(input).expect("a turn"));
        }
    };
    round();
    bencher.bench_local(round);
}

/// The last level of each of our games.
#[divan::bench(args = game_names())]
fn play(bencher: Bencher, name: &str) {
    let game = Game::compile(&script_of(name)).expect("a playable game");
    bench_play(bencher, game.start(game.levels(), "1").expect("a level"));
}

/// Compiling each of our games and starting its last level, once.
#[divan::bench(args = game_names())]
fn load(bencher: Bencher, name: &str) {
    let script = script_of(name);
    bencher.bench_local(|| Game::compile(&script).and_then(|game| game.start(game.levels(), "1")));
}

/// One picture of the last level of each of our games, at the largest scale that fits 1920 × 1080.
#[divan::bench(args = game_names())]
fn draw(bencher: Bencher, name: &str) {
    let game = Game::compile(&script_of(name)).expect("a playable game");
    let play = game.start(game.levels(), "1").expect("a level");
    let smallest = play.render(1).expect("a picture");
    let scale = (1920 / smallest.width).min(1080 / smallest.height).max(1);
    bencher.bench_local(|| play.render(scale));
}

/// A world full of crates, targets and lamps, in which only the player's neighbourhood changes. Each `spell` adds
/// nine lines that cannot fire until the player has it. The first `scrolls` of them also add a line that looks for
/// the player on its scroll, which lies walled in; the first scroll gives all the spells.
fn world(side: usize, spells: usize, scrolls: usize) -> Play {
    let each = |line: &dyn Fn(usize) -> String| (0..spells).map(line).collect::<String>();
    let objects = each(&|n| format!("Scroll{n}\nwhite\n\nSpell{n}\nred\n\n"));
    let layers = each(&|n| format!("Scroll{n}\nSpell{n}\n"));
    let hoard = each(&|n| format!(" and Scroll{n}"));
    let rules = each(&|n| {
        let pushes = (1..=9).map(|reach| {
            format!("[ > Player Spell{n} {} Crate ] -> [ > Player Spell{n} {0} > Crate ]\n", "| ".repeat(reach))
        });
        let given = if n == 0 { each(&|n| format!(" Spell{n}")) } else { format!(" Spell{n}") };
        let watch =
            if n < scrolls { format!("late [ Player Scroll{n} ] -> [ Player{given} ]\n") } else { String::new() };
        watch + &pushes.collect::<String>()
    });
    let mut random = fastrand::Rng::with_seed(1);
    let mut glyph = |x: usize, y: usize| match (x, y) {
        (0, 0) => 's',
        (10, 10) => 'p',
        _ if x < 2 && y < 2 => '#',
        _ => char::from(b"#**oo..............."[random.usize(..20)]),
    };
    let rows: Vec<String> = (0..side).map(|y| (0..side).map(|x| glyph(x, y)).collect()).collect();
    let script = format!(
        "run_rules_on_level_start\nOBJECTS\nBackground .\nblack\n\nWall #\ngrey\n\nPlayer p\nblue\n\nCrate *\norange\n\n\
         Target o\ngreen\n\nLamp\nyellow\n\n{objects}LEGEND\ns = Background{hoard}\nSOUNDS\nCOLLISIONLAYERS\nBackground\n\
         Target\nPlayer, Wall, Crate\nLamp\n{layers}RULES\n[ > Player | Crate ] -> [ > Player | > Crate ]\n{rules}\
         late [ Crate | Target ] -> [ Crate Lamp | Target ]\nlate [ Lamp no Crate ] -> [ ]\n\
         WINCONDITIONS\nall Target on Crate\nLEVELS\n{}",
        rows.join("\n")
    );
    Game::compile(&script).and_then(|game| game.start(1, "1")).expect("a playable world")
}

/// 1×, 10×, 100× and 1000× the cells.
#[divan::bench(args = [20, 63, 200, 632])]
fn world_side(bencher: Bencher, side: usize) {
    bench_play(bencher, world(side, 1, 1));
}

/// 1×, 10× and 100× the rules that cannot fire.
#[divan::bench(args = [1, 10, 100])]
fn world_spells(bencher: Bencher, spells: usize) {
    bench_play(bencher, world(20, spells, 1));
}

/// The same, with a line for each spell that has to be tried whenever the player moves.
#[divan::bench(args = [1, 10, 100])]
fn world_scrolls(bencher: Bencher, spells: usize) {
    bench_play(bencher, world(20, spells, spells));
}

/// A million inputs on 20 × 20 cells, every one of which can be undone. `max alloc` is the figure.
#[divan::bench(sample_count = 1)]
fn million_inputs(bencher: Bencher) {
    let inputs = random_inputs(1_000_000, &KEYS[..4]);
    bencher.bench_local(|| {
        let mut play = world(20, 1, 1);
        inputs.iter().for_each(|&input| play.step(input).expect("a turn"));
        assert!(!play.won());
        play
    });
}
