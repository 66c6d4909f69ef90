//! Proves a draft's par, and that its solutions use the rules that they must.

use std::sync::Arc;

use super::draft::{Draft, Palette};
use super::{Halt, PLAY_SEED, Recipe};
use crate::analyze::difficulty;
use crate::engine::{Engine, History, Input, Options};
use crate::game::*;
use crate::solve::{Goal, Search, Verdict};

/// For one search. Those of drafts are small, but that of `--simplify` may not be.
const MEMORY: usize = 1 << 30;
const TURNS_BETWEEN_HALT_CHECKS: u64 = 2000;

/// A level with a shortest solution.
#[derive(Clone)]
pub(crate) struct Proved {
    pub(super) draft: Draft,
    pub(crate) solution: Vec<Input>,
    pub(crate) difficulty: f64,
    /// False if the game draws random numbers, so that the solution is the shortest only for one seed.
    pub(crate) is_certain: bool,
}

pub(super) struct Judge {
    game: Arc<Game>,
    /// Games in which a level is solvable only if it has a solution that breaks the recipe.
    cheats: Vec<Arc<Game>>,
}

impl Judge {
    pub(super) fn new(game: &Arc<Game>, recipe: &Recipe) -> Self {
        let without = recipe.needed.iter().map(|&line| without_line(game, line));
        let only_with = recipe.avoided.iter().map(|&line| won_only_after(game, line));
        Self { game: Arc::clone(game), cheats: without.chain(only_with).map(Arc::new).collect() }
    }

    /// `None` if the draft is unsolvable, won by any move at all, or takes more than `most_states`.
    pub(super) fn prove(
        &self,
        palette: &Palette,
        draft: &Draft,
        most_states: u64,
        states: &mut u64,
        halt: Halt<'_>,
    ) -> Option<Proved> {
        let mut start = started(&self.game, &palette.level(draft))?;
        *states += 1;
        if start.conditions_hold() {
            return None;
        }
        let (verdict, searched) = search(&start, Goal::Shortest, most_states, halt);
        *states += searched;
        let Verdict::Solved { moves, optimal } = verdict else { return None };
        let difficulty = difficulty(&start, &moves, searched);
        (!moves.is_empty()).then(|| Proved { draft: draft.clone(), solution: moves, difficulty, is_certain: optimal })
    }

    /// Enough for levels somewhat harder than `template`, unless that is out of reach itself.
    pub(super) fn states_to_allow(&self, palette: &Palette, template: &Draft, halt: Halt<'_>) -> u64 {
        const FEWEST: u64 = 30_000;
        const WITHIN_REACH: u64 = 200_000;
        let mut states = 0;
        self.prove(palette, template, WITHIN_REACH, &mut states, halt).map_or(FEWEST, |_| FEWEST.max(2 * states))
    }

    /// How many of the recipe's demands on rules are not proved to be met.
    pub(super) fn breaches(&self, level: &Level, most_states: u64, states: &mut u64, halt: Halt<'_>) -> usize {
        let is_met = |cheat: &&Arc<Game>| {
            let Some(start) = started(cheat, level) else { return false };
            let (verdict, searched) = search(&start, Goal::First, most_states, halt);
            *states += searched;
            verdict == Verdict::Unsolvable
        };
        self.cheats.len() - self.cheats.iter().filter(is_met).count()
    }
}

pub(super) fn started(game: &Arc<Game>, level: &Level) -> Option<Engine> {
    let mut engine =
        Engine::new(game, level, PLAY_SEED, Options { quiet: true, history: History::Off, ..Options::default() });
    engine.start().ok().map(|()| engine)
}

/// The verdict, and the states that it took.
pub(super) fn search(start: &Engine, goal: Goal, most_states: u64, halt: Halt<'_>) -> (Verdict, u64) {
    let mut search = Search::new(start, goal, MEMORY);
    search.limit_states(most_states);
    loop {
        if let Some(verdict) = search.advance(TURNS_BETWEEN_HALT_CHECKS).or_else(|| halt().then_some(Verdict::Unknown))
        {
            return (verdict, search.progress().states);
        }
    }
}

/// A solution that never uses the line is still one here.
fn without_line(game: &Game, line: LineId) -> Game {
    let mut game = game.clone();
    game.prelude.extended = true;
    game.rules.lines[line.index()].guard = Some(Test::Compare(Expr::Number(0), Comparison::NotEqual, Expr::Number(0)));
    game
}

/// A solution that uses the line is still one here, and no other is.
fn won_only_after(game: &Game, line: LineId) -> Game {
    let mut game = game.clone();
    game.prelude.extended = true;
    let mut flag = |name: &str| {
        game.counters.push(Counter { name: name.into(), start: 0 });
        let counter = CounterId::new(game.counters.len() - 1);
        let raise = Assignment { counter, operator: None, value: Expr::Number(1) };
        (raise, Test::Compare(Expr::Counter(counter), Comparison::Equal, Expr::Number(1)))
    };
    let ((note_use, is_used), (note_win, is_commanded)) = (flag("(used)"), flag("(win)"));
    game.rules.lines[line.index()].assignments.push(note_use);
    for line in game.rules.lines.iter_mut().filter(|line| line.commands.contains(&Command::Win)) {
        line.commands.retain(|&command| command != Command::Win);
        line.assignments.push(note_win.clone());
    }
    let conditions: Vec<_> = game.win_conditions.drain(..).map(|condition| condition.test).collect();
    let ways = [is_commanded].into_iter().chain((!conditions.is_empty()).then_some(Test::All(conditions)));
    let test = Test::All(vec![is_used, Test::Any(ways.collect())]);
    game.win_conditions.push(WinCondition { line: 0, span: Default::default(), test });
    game
}
