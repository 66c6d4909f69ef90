//! Proves a draft's par, and that its solutions use the rules that they must.

use std::sync::Arc;

use super::draft::{Draft, Palette};
use super::{Halt, PLAY_SEED, Recipe};
use crate::analyze::difficulty;
use crate::engine::{Engine, History, Input, Options, Outcome};
use crate::game::{Assignment, Comparison, Counter, CounterId, Effect, Expr, Game, Level, LineId, Test, WinCondition};
use crate::solve::{Goal, Progress, Search, Verdict};

/// For one search. Those of drafts are small, but that of `--simplify` may not be.
const MEMORY: usize = 1 << 30;
const TURNS_BETWEEN_HALT_CHECKS: u64 = 32;

/// A level with a shortest solution.
#[derive(Clone)]
pub(crate) struct Proved {
    pub(super) draft: Draft,
    /// What the proof took.
    pub(super) states: u64,
    pub(crate) solution: Vec<Input>,
    pub(crate) difficulty: f64,
    /// False if the game draws random numbers, so that the solution is the shortest only for one seed.
    pub(crate) is_certain: bool,
}

pub(super) enum Unproved {
    /// It takes more states than it may.
    TooLarge { moves_at_least: usize },
    /// It is unsolvable or won by any move at all, or the search was halted.
    Useless,
}

pub(super) struct Prover {
    game: Arc<Game>,
    /// Games in which a level is solvable only if it has a solution that breaks the recipe.
    cheats: Vec<Arc<Game>>,
}

impl Prover {
    pub(super) fn new(game: &Arc<Game>, recipe: &Recipe) -> Self {
        let without = recipe.needed.iter().map(|&line| without_line(game, line));
        let only_with = recipe.avoided.iter().map(|&line| won_only_after(game, line));
        Self { game: Arc::clone(game), cheats: without.chain(only_with).map(Arc::new).collect() }
    }

    /// Adds the states that it searches to `states`, as the other methods do.
    pub(super) fn prove(
        &self,
        palette: &Palette,
        draft: &Draft,
        most_states: u64,
        states: &mut u64,
        halt: Halt<'_>,
    ) -> Result<Proved, Unproved> {
        let mut start = started(&self.game, &palette.level(draft)).ok_or(Unproved::Useless)?;
        if start.conditions_hold() {
            return Err(Unproved::Useless);
        }
        let (verdict, progress) = search(&start, Goal::Shortest, most_states, halt);
        *states += progress.states;
        match verdict {
            Verdict::Solved { moves, optimal } if !moves.is_empty() => Ok(Proved {
                draft: draft.clone(),
                states: progress.states,
                difficulty: difficulty(&start, &moves, progress.states),
                solution: moves,
                is_certain: optimal,
            }),
            Verdict::Unknown if progress.states >= most_states => {
                Err(Unproved::TooLarge { moves_at_least: progress.at_least as usize })
            }
            _ => Err(Unproved::Useless),
        }
    }

    pub(super) fn is_solvable(&self, level: &Level, most_states: u64, states: &mut u64, halt: Halt<'_>) -> bool {
        let verdict = started(&self.game, level).map(|start| first_verdict(&start, most_states, states, halt));
        matches!(verdict, Some(Verdict::Solved { .. }))
    }

    /// How far a level is from meeting the recipe's demands on rules: 2 for each that its own solution breaks, and 1
    /// for each that another may. So a climb can close in on a demand.
    pub(super) fn breaches(
        &self,
        palette: &Palette,
        proved: &Proved,
        most_states: u64,
        states: &mut u64,
        halt: Halt<'_>,
    ) -> usize {
        let level = palette.level(&proved.draft);
        let breach = |cheat| match (!halt()).then(|| started(cheat, &level)).flatten() {
            Some(start) if !start.clone().win_with(&proved.solution) => {
                usize::from(first_verdict(&start, most_states, states, halt) != Verdict::Unsolvable)
            }
            _ => 2,
        };
        self.cheats.iter().map(breach).sum()
    }
}

fn first_verdict(start: &Engine, most_states: u64, states: &mut u64, halt: Halt<'_>) -> Verdict {
    let (verdict, progress) = search(start, Goal::First, most_states, halt);
    *states += progress.states;
    verdict
}

pub(super) fn started(game: &Arc<Game>, level: &Level) -> Option<Engine> {
    let mut engine =
        Engine::new(game, level, PLAY_SEED, Options { quiet: true, history: History::Off, ..Options::default() });
    (engine.start().is_ok() && !matches!(engine.outcome(), Outcome::Left(_))).then_some(engine)
}

pub(super) fn search(start: &Engine, goal: Goal, most_states: u64, halt: Halt<'_>) -> (Verdict, Progress) {
    let mut search = Search::new(start, goal, MEMORY);
    search.limit_states(most_states);
    loop {
        if let Some(verdict) =
            search.advance_until(TURNS_BETWEEN_HALT_CHECKS, halt).or_else(|| halt().then_some(Verdict::Unknown))
        {
            return (verdict, search.progress());
        }
    }
}

/// A solution that never uses the line is still one here.
fn without_line(game: &Game, line: LineId) -> Game {
    let mut game = game.clone();
    game.dialect.has_counters = true;
    game.rules.lines[line.index()].guard = Some(Test::Compare(Expr::Number(0), Comparison::NotEqual, Expr::Number(0)));
    game
}

/// A solution that uses the line is still one here, and no other is.
fn won_only_after(game: &Game, line: LineId) -> Game {
    let mut game = game.clone();
    game.dialect.has_counters = true;
    let mut flag = |name: &str| {
        game.counters.push(Counter { name: name.into(), start: 0, kind: crate::game::CounterKind::Ordinary });
        let counter = CounterId::new(game.counters.len() - 1);
        let raise = Assignment { counter, operator: None, value: Expr::Number(1) };
        (raise, Test::Compare(Expr::Counter(counter), Comparison::Equal, Expr::Number(1)))
    };
    let ((note_use, is_used), (note_win, is_commanded)) = (flag("(used)"), flag("(win)"));
    game.rules.lines[line.index()].assignments.push(note_use);
    for line in game.rules.lines.iter_mut().filter(|line| line.has(Effect::Win)) {
        line.commands.retain(|command| command.effect() != Effect::Win);
        line.assignments.push(note_win.clone());
    }
    let conditions: Vec<_> = game.win_conditions.drain(..).map(|condition| condition.test).collect();
    let ways = [is_commanded].into_iter().chain((!conditions.is_empty()).then_some(Test::All(conditions)));
    let test = Test::All(vec![is_used, Test::Any(ways.collect())]);
    game.win_conditions.push(WinCondition { line: 0, span: Default::default(), test });
    game
}
