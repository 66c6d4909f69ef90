//! Traces and misses, checked against the engine. The wording is tested through the command line.

use super::miss::Near;
use super::pattern::Pattern;
use super::*;
use crate::catalog;
use crate::compile::compile;
use crate::engine::{Cause, Engine, Input, testing};
use crate::source::Source;
use crate::syntax::RuleItem;

const TRICKY: &str = include_str!("../../tests/debugging/yard.pzl");

fn subjects() -> impl Iterator<Item = Subject> {
    let scripts = catalog::GAMES.iter().map(|game| game.script).chain([TRICKY]);
    scripts.map(|script| Subject::of(compile(&Source::new(script))).expect("a playable game"))
}

fn random_causes(subject: &Subject, level: usize, seed: u64, moves: usize) -> Vec<Cause> {
    let (mut random, level) = (fastrand::Rng::with_seed(seed), &subject.game.levels[level]);
    let mut inputs = Input::parse_all("udlrudlrudlrx.z@").unwrap();
    if subject.game.prelude.mouse[0].is_some() {
        let mut below = |end: usize| random.u16(..end as u16);
        inputs.extend((0..30).map(|_| Input::Mouse(crate::game::Mouse::Left, below(level.width), below(level.height))));
    }
    [Cause::Start].into_iter().chain((0..moves).map(|_| Cause::Input(inputs[random.usize(..inputs.len())]))).collect()
}

#[test]
fn steps_wind_from_the_board_before_to_the_board_after_and_back() {
    for subject in subjects() {
        let game = &subject.game;
        for level in 0..game.levels.len().min(4) {
            let mut engine = Engine::new(game, &game.levels[level], "1", OPTIONS);
            let mut unwatched = Engine::new(game, &game.levels[level], "1", Default::default());
            for cause in random_causes(&subject, level, level as u64, 8) {
                let trace = record(&mut engine, cause, None);
                let played = if let Cause::Input(input) = cause { unwatched.play(input) } else { unwatched.start() };
                assert_eq!(played.err().as_ref(), trace.failure());
                let mut sheet = trace.start.clone();
                trace.steps.iter().for_each(|step| sheet.apply(step));
                assert_eq!(sheet, Sheet::read(game, unwatched.board()), "level {level}, {cause:?}");
                trace.steps.iter().rev().for_each(|step| sheet.take_off(step));
                assert_eq!(sheet, trace.start);
            }
        }
    }
}

#[test]
fn steps_wind_through_fuzzed_fork_scripts_and_concrete_misses_are_true() {
    let mut verdicts = [0, 0];
    for seed in crate::fuzzing::seeds(120) {
        let script = testing::fork_script(seed, testing::Recipe { side: 5, extended: seed % 4 == 0 });
        let Some(subject) = Subject::of(compile(&Source::new(script.as_str()))) else { continue };
        let (game, mut random) = (&subject.game, fastrand::Rng::with_seed(seed));
        let inputs = testing::fork_inputs(&mut random, &game.levels[0], 12);
        let Some(line) = random.choice(&game.rules.concrete).map(|rule| rule.line) else { continue };
        if !testing::plays_briskly(game, &inputs) {
            continue;
        }
        let rules = game.rules.concrete.iter().filter(|rule| rule.line == line);
        let patterns: Vec<_> = rules.map(|rule| Pattern::concrete(rule, &subject)).collect();
        let radius = game.prelude.local_radius.filter(|_| !game.rules.line(line).global);
        let mut engine = Engine::new(game, &game.levels[0], "seed", OPTIONS);
        for cause in [Cause::Start].into_iter().chain(inputs.into_iter().map(Cause::Input)) {
            let trace = record(&mut engine, cause, Some(line));
            let (mut sheet, mut is_judged) = (trace.start.clone(), false);
            for (step, next) in trace.steps.iter().zip(trace.steps.iter().skip(1).map(Some).chain([None])) {
                sheet.apply(step);
                if let (What::Tried(centre), false) = (&step.what, is_judged) {
                    let near = radius.map(|radius| Near { centre: *centre, radius });
                    let fits =
                        patterns.iter().any(|it| it.nearest(game, &sheet, near).is_some_and(|miss| miss.cost == 0));
                    let matched = next.is_some_and(|next| {
                        next.fires(game, line) || matches!(next.what, What::Idle { .. } | What::Offered)
                    });
                    assert_eq!(fits, matched, "{script}\nseed {seed}, line {}, {cause:?}", subject.number(line));
                    (is_judged, verdicts[usize::from(matched)]) = (true, verdicts[usize::from(matched)] + 1);
                }
            }
            assert_eq!(sheet, Sheet::read(game, engine.board()), "{script}\nseed {seed}, {cause:?}");
            assert!(tell(&subject, &trace, "Move", Detail::Brief).starts_with("Move\n"));
        }
    }
    assert!(verdicts.iter().all(|&times| times > 30), "{verdicts:?}");
}

#[test]
fn a_miss_costs_nothing_exactly_where_the_engine_matches() {
    let subject = Subject::of(compile(&Source::new(TRICKY))).unwrap();
    let (game, compilation, mut verdicts) = (&subject.game, subject.compilation(), [0, 0]);
    for item in &compilation.script.rules {
        let RuleItem::Rule(rule) = item else { continue };
        let (line, pattern) =
            (rule_on_line(game, rule.line).unwrap(), Pattern::written(rule, compilation, &subject).unwrap());
        for level in 0..game.levels.len() {
            let mut engine = Engine::new(game, &game.levels[level], "1", OPTIONS);
            for cause in random_causes(&subject, level, rule.line.into(), 60) {
                let trace = record(&mut engine, cause, Some(line));
                let Some(tried) = trace.steps.iter().position(|step| matches!(step.what, What::Tried(_))) else {
                    continue;
                };
                let mut sheet = trace.start.clone();
                trace.steps[..tried].iter().for_each(|step| sheet.apply(step));
                let matched = trace.steps.get(tried + 1).is_some_and(|next| {
                    next.fires(game, line) || matches!(next.what, What::Idle { .. } | What::Offered)
                });
                let cost = pattern.nearest(game, &sheet, None).unwrap().cost;
                assert_eq!(cost == 0, matched, "line {}, level {level}, {cause:?}", rule.line);
                verdicts[usize::from(matched)] += 1;
            }
        }
    }
    assert!(verdicts.iter().all(|&times| times > 50), "{verdicts:?}");
}
