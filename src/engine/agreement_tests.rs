//! The property test: generated games play alike on the plain engine and the fast one, turn by turn.
//!
//! `PZL_FUZZ_SECONDS=1800 cargo test --lib engines_agree` runs it for half an hour, from `PZL_FUZZ_SEED`.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use fastrand::Rng;

use super::plain::{Feature, PlainEngine};
use super::testing::{self, PATIENCE, Recipe, plays_briskly};
use super::*;
use crate::game::LayerId;

const GAMES: u64 = 1200;
const INPUTS: usize = 40;

struct Everything(bool);

impl Observer for Everything {
    fn wants_matches(&self) -> bool {
        self.0
    }
}

/// A fast engine, set up in one of the ways that must make no difference.
struct Subject {
    engine: Engine,
    how: String,
    quiet: bool,
    /// One input in this many is observed.
    observed: usize,
}

impl Subject {
    fn new(game: &Arc<Game>, shortcuts: Shortcuts, quiet: bool, observed: usize, how: String) -> Self {
        let engine =
            Engine::with_shortcuts(game, &game.levels[0], "seed", Options { quiet, ..Options::default() }, shortcuts);
        Self { engine, how, quiet, observed }
    }

    fn play(&mut self, cause: Cause, random: &mut Rng) -> Result<(), Fault> {
        match random.usize(..self.observed) {
            0 => self.engine.observe(cause, &mut Everything(random.bool())),
            _ => self.engine.cause(cause, None),
        }
    }

    /// Names the first thing in which the two engines differ.
    fn difference(&self, plain: &PlainEngine) -> Option<String> {
        let (engine, registers) = (&self.engine, self.engine.registers());
        let (board, cells) = (engine.board(), 0..engine.level().cells.len());
        let objects: Vec<Vec<_>> = cells.clone().map(|cell| board.objects_at(cell).collect()).collect();
        let layers = (0..engine.game().layers.len()).map(LayerId::new);
        let mut places = layers.flat_map(|layer| cells.clone().map(move |cell| (layer, cell)));
        let events = engine.events().iter().filter(|event| matches!(event, Event::Sound(_) | Event::Message(_)));
        let checks = [
            ("the board", objects == plain.board()),
            ("the movements", places.all(|(layer, cell)| board.moves_at(layer, cell) == plain.moves_at(layer, cell))),
            ("sounds and messages", self.quiet || events.eq(&plain.events)),
            ("the counters", registers.counters[..] == plain.counters[..]),
            ("the ending", (registers.won, registers.in_force.lost.is_some()) == (plain.won, plain.lost)),
            ("the exits", engine.core.exit == plain.exit),
            ("the settings", registers.in_force.settings == plain.settings),
            ("the status", registers.status == plain.status),
            ("the music", registers.in_force.music == plain.music),
            ("the origin", registers.in_force.origin == (plain.origin.0 as u16, plain.origin.1 as u16)),
        ];
        checks.into_iter().find(|(_, same)| !same).map(|(what, _)| format!("{what} differ, {}", self.how))
    }
}

fn subjects(game: &Arc<Game>, random: &mut Rng) -> [Subject; 3] {
    let off: Vec<_> = Shortcut::ALL.into_iter().filter(|_| random.u8(..4) == 0).collect();
    let some = off.iter().fold(Shortcuts::ALL, |shortcuts, &shortcut| shortcuts.without(shortcut));
    [
        Subject::new(game, Shortcuts::ALL, true, usize::MAX, "when quiet".into()),
        Subject::new(game, Shortcuts::ALL, false, 5, "when sometimes observed".into()),
        Subject::new(game, some, random.bool(), usize::MAX, format!("without {off:?}")),
    ]
}

fn has_forks(seed: u64) -> bool {
    seed.is_multiple_of(3)
}

fn generated(seed: u64) -> Option<(String, Arc<Game>)> {
    let recipe = Recipe { side: [4, 6, 8, 16, 40][seed as usize % 5], extended: seed.is_multiple_of(4) };
    let script = if has_forks(seed) { testing::fork_script(seed, recipe) } else { testing::script(seed, recipe) };
    let game = crate::compile::compile(&crate::source::Source::new(script.as_str())).game?;
    Some((script, game))
}

/// Enters the level anew with another value of its lasting counter, and perhaps as it was left.
fn come_again<'a>(
    game: &'a Arc<Game>,
    old: &PlainEngine<'a>,
    subjects: &mut [Subject],
    random: &mut Rng,
) -> PlainEngine<'a> {
    let (is_remembered, lasting) = (random.u8(..4) > 0, (game.find_counter("b").unwrap(), random.i32(0..5)));
    let mut plain = PlainEngine::new(game, &game.levels[0], "seed", PATIENCE);
    plain.enter(is_remembered.then_some(old), &[lasting]);
    for Subject { engine: old, .. } in subjects {
        let mut engine = Engine::with_shortcuts(game, &game.levels[0], "seed", old.core.options, old.program.shortcuts);
        engine.start_with(lasting.0, lasting.1);
        if is_remembered {
            let (InForce { origin: (x, y), .. }, mut counters) =
                (old.registers().in_force, old.registers().counters.clone());
            (counters[lasting.0.index()], counters[CounterId::SECONDS.index()]) = (lasting.1, 0);
            engine.set_in_force(old.registers().in_force);
            engine.resume(&old.board().to_level(), &counters, (x.into(), y.into()));
            engine.revisit();
        }
        *old = engine;
    }
    plain
}

/// Returns the number of inputs compared, and the forks' features that made a difference in them.
fn compare(seed: u64) -> (usize, BTreeSet<Feature>) {
    let Some((script, game)) = generated(seed) else { return Default::default() };
    let mut random = Rng::with_seed(seed);
    let inputs =
        if has_forks(seed) { testing::fork_inputs } else { testing::inputs }(&mut random, &game.levels[0], INPUTS);
    let mut plain = PlainEngine::new(&game, &game.levels[0], "seed", PATIENCE);
    let mut subjects = subjects(&game, &mut random);
    let (mut cause, mut played, mut features) = (Cause::Start, 0, BTreeSet::new());
    let mut comes_again = game.dialect.has_counters && seed.is_multiple_of(8);
    while plain.cause(cause).is_ok() {
        for subject in &mut subjects {
            let fault = subject.play(cause, &mut random).err().map(|fault| fault.to_string());
            if let Some(difference) = fault.or_else(|| subject.difference(&plain)) {
                panic!(
                    "{script}\nseed {seed}, after `{}`, in {cause:?}: {difference}",
                    Input::spell(&inputs[..played])
                );
            }
        }
        features.append(&mut plain.features);
        if played == INPUTS / 2 && std::mem::take(&mut comes_again) {
            plain = come_again(&game, &plain, &mut subjects, &mut random);
            cause = Cause::Start;
            continue;
        }
        cause = match plain.exit {
            Some(Exit::Link(_)) if cause != Cause::Return => Cause::Return,
            _ if plain.won || played == INPUTS => break,
            _ => Cause::Input(inputs[played]),
        };
        played += usize::from(cause != Cause::Return);
    }
    (played, features)
}

#[test]
fn engines_agree_on_fuzzed_games() {
    let (mut games, mut inputs) = (0, 0);
    let mut shown = BTreeMap::from(Feature::ALL.map(|feature| (feature, 0)));
    let mut reached = [0; Shortcut::ALL.len()];
    for seed in crate::fuzzing::seeds(GAMES) {
        let (played, features) = compare(seed);
        features.into_iter().for_each(|feature| *shown.entry(feature).or_insert(0) += 1);
        inputs += played;
        games += 1;
        let taken = Shortcuts::taken();
        reached
            .iter_mut()
            .zip(Shortcut::ALL)
            .for_each(|(count, shortcut)| *count += usize::from(taken.allow(shortcut)));
    }
    let reached: Vec<_> = Shortcut::ALL.into_iter().zip(reached).collect();
    println!("{games} games, {inputs} inputs; games that took each shortcut: {reached:?}");
    println!("games in which each of the forks' features showed: {shown:?}");
    assert!(shown.values().all(|count| count * 100 >= games), "some feature is seldom reached");
    assert!(inputs > games * INPUTS / 2, "too many games ended early");
    for (shortcut, count) in reached {
        let has_vectors = !matches!(Variant::choose(false, Shortcuts::ALL), Variant::Narrow);
        let exists = match shortcut {
            Shortcut::Vectors | Shortcut::NativeCode => has_vectors,
            _ => true,
        };
        assert!(!exists || count * 100 >= games, "{shortcut:?} was taken in only {count} of {games} games");
    }
}

/// Whatever way a position is reached, it plays on alike.
#[test]
fn states_and_marks_carry_a_position_whole() {
    let mut compared = 0;
    for (seed, (script, game)) in (0..300).filter_map(|seed| Some((seed, generated(seed)?))) {
        let (level, mut random) = (&game.levels[0], Rng::with_seed(seed));
        let inputs = testing::inputs(&mut random, level, INPUTS);
        if !plays_briskly(&game, &inputs) {
            continue;
        }
        let options = Options { history: History::Off, ..Options::default() };
        let mut played = Engine::new(&game, level, "seed", options);
        let mut loaded = Engine::new(&game, level, "seed", Options { general: true, ..options });
        let mut packed = played.clone();
        played.start().unwrap();
        for input in inputs.into_iter().filter(|&input| input != Input::Undo) {
            loaded.load(&played.state());
            let mut resumed = Engine::new(&game, level, "seed", options);
            let state = resumed.state_from_text(&played.state_to_text(&played.state())).expect("its own text");
            resumed.load(&state);
            (0..game.objects.len())
                .map(ObjectId::new)
                .for_each(|object| packed.put_plane(object, played.board().plane(object)));
            packed.set_registers(played.registers());
            packed.mark();
            if packed.play(Input::Restart).and_then(|()| played.clone().play(input)).is_err() {
                break;
            }
            packed.rewind();
            let mut planes: Vec<_> =
                (0..game.objects.len()).map(|o| played.board().plane(ObjectId::new(o)).to_vec()).collect();
            [&mut played, &mut loaded, &mut packed, &mut resumed]
                .into_iter()
                .for_each(|engine| engine.play(input).unwrap());
            assert_eq!(loaded.state(), played.state(), "{script}\nseed {seed}: loaded");
            assert_eq!(resumed.state(), played.state(), "{script}\nseed {seed}: resumed");
            assert_eq!(packed.state(), played.state(), "{script}\nseed {seed}: packed");
            packed.for_each_change(|object, word, bits| planes[object.index()][word] ^= bits);
            assert!(
                planes.iter().enumerate().all(|(o, plane)| plane == played.board().plane(ObjectId::new(o))),
                "seed {seed}"
            );
            compared += 1;
        }
    }
    assert!(compared > 3000);
}

#[test]
fn a_damaged_or_foreign_state_is_refused() {
    for (seed, (_, game)) in (0..12).filter_map(|seed| Some((seed, generated(seed)?))) {
        let (level, inputs) = (&game.levels[0], testing::inputs(&mut Rng::with_seed(seed), &game.levels[0], 10));
        if plays_briskly(&game, &inputs) {
            let mut engine = Engine::new(&game, level, "seed", Options::default());
            engine.start().and_then(|()| inputs.iter().try_for_each(|&input| engine.play(input))).unwrap();
            let text = engine.state_to_text(&engine.state());
            assert_eq!(Engine::new(&game, level, "other", Options::default()).state_from_text(&text), None);
            for at in 0..text.len().min(600) {
                let (before, after) = text.split_at(at);
                for damaged in [before.to_owned(), format!("{before}7{after}"), format!("{before}é{}", &after[1..])] {
                    assert_eq!(engine.state_from_text(&damaged), None, "{damaged}");
                }
            }
        }
    }
}
