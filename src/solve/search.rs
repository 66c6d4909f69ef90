//! A search from start to verdict: find a solution, replay it, shorten it, or prove that there is none.

use std::sync::Arc;

use super::finder::Finder;
use super::graph::{Failure, Graph};
use super::halt::Halt;
use super::model::{Fidelity, Model, Unmade};
use super::root::{Root, root};
use super::shard::Gait;
use super::shorten::Shortener;
use super::sweep::{Ending, Sweep};
use super::{Goal, Obstacle, Verdict};
use crate::engine::{Engine, Input};

/// A pass of shortening plays this many turns, and this share of what finding the solution took.
const SHORTENING_TURNS: u64 = 30_000;
const SHORTENING_SHARE: u64 = 8;
const BETTERING_TURNS: u64 = 150_000;

/// A search that works in slices. On one thread, its course does not depend on how it is sliced.
pub(crate) struct Search {
    root: Root,
    memory: usize,
    most_states: u64,
    threads: usize,
    shortens: bool,
    may_better: bool,
    stage: Stage,
    /// The shortest solution that has been replayed.
    best: Option<Vec<Input>>,
    obstacle: Option<Obstacle>,
    /// Of the stages that are over.
    spent: Progress,
}

enum Stage {
    /// For finding a solution, or if there is one, for shortening it.
    Modelling {
        fidelity: Fidelity,
        gait: Gait,
    },
    Finding(Box<Finder>),
    Shortening(Box<Shortener>),
    /// Looking for another solution by single inputs, until so many turns. Deeds take little heed of how long the walks are.
    Bettering(Box<Sweep>, u64),
    Done(Verdict),
}

/// How far a search has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Progress {
    /// The different states kept while looking for a solution.
    pub(crate) states: u64,
    /// The inputs played, and other work as the inputs that would take as long.
    pub(crate) turns: u64,
    /// The most memory that the states have taken.
    pub(crate) bytes: usize,
    /// It is proved that no solution has fewer moves.
    pub(crate) at_least: u32,
}

impl Search {
    /// Searches from the engine's present position, whatever its options, within `memory` bytes.
    pub(crate) fn new(from: &Engine, goal: Goal, memory: usize) -> Self {
        Self::on_threads(from, goal, memory, 1)
    }

    /// Like `new`, but each call of `advance` shares its turns among `threads` threads, which sleep between calls.
    pub(crate) fn on_threads(from: &Engine, goal: Goal, memory: usize, threads: usize) -> Self {
        let root = root(from);
        let stage = Stage::Done(Verdict::Unsolvable);
        let (shortens, spent) = (goal == Goal::Any, Progress::default());
        let mut search = Self {
            root,
            memory,
            most_states: u64::MAX,
            threads,
            shortens,
            may_better: false,
            stage,
            best: None,
            obstacle: None,
            spent,
        };
        match goal {
            Goal::Shortest => search.find(Some(Fidelity::Exact), Gait::Depth),
            Goal::Any | Goal::First => search.find(Some(Fidelity::Sketch), Gait::Deeds { may_guess: true }),
        }
        search
    }

    /// Plays about `turns` more turns, after any set-up. Returns the verdict once there is one.
    pub(crate) fn advance(&mut self, turns: u64) -> Option<Verdict> {
        self.advance_until(turns, &|| false)
    }

    /// Set-up is not measured in turns, so `halt` can cut it short. The next call then begins it again.
    pub(crate) fn advance_until(&mut self, turns: u64, halt: Halt<'_>) -> Option<Verdict> {
        let end = self.progress().turns.saturating_add(turns);
        loop {
            let turns = end.saturating_sub(self.progress().turns);
            match &mut self.stage {
                Stage::Done(verdict) => return Some(verdict.clone()),
                _ if turns == 0 => return None,
                &mut Stage::Modelling { fidelity, gait } => {
                    let Root::Open(engine) = &self.root else { return None };
                    match (Model::new(engine, fidelity, self.memory, halt), &self.best) {
                        (Ok(model), None) => {
                            self.stage = Stage::Finding(Box::new(Finder::new(model, gait, self.memory, self.threads)));
                        }
                        (Ok(model), Some(_)) => self.shorten(model),
                        (Err(Unmade::Halted), _) => return None,
                        (Err(Unmade::TooLarge), _) => self.give_up(Obstacle::Memory),
                    }
                }
                Stage::Finding(finder) => {
                    let ending = finder.advance(turns, self.most_states.saturating_sub(self.spent.states), halt)?;
                    self.after_finding(ending);
                }
                Stage::Shortening(shortener) => match shortener.advance(turns) {
                    Ok(false) => return None,
                    Ok(true) | Err(Failure::Full) => self.after_shortening(true),
                    Err(Failure::Unfaithful) => self.after_shortening(false),
                },
                Stage::Bettering(sweep, limit) => {
                    let ending = sweep.advance(turns.min(limit.saturating_sub(sweep.turns())), u64::MAX);
                    if ending.is_none() && sweep.turns() < *limit {
                        return None;
                    }
                    self.after_bettering(ending);
                }
            }
        }
    }

    /// Gives up looking for a solution after about this many states. Shortening one is not counted.
    pub(crate) fn limit_states(&mut self, states: u64) {
        self.most_states = states;
    }

    /// Ends the search now, with the best that is known.
    pub(crate) fn stop(&mut self) -> Verdict {
        match self.stage {
            Stage::Modelling { .. } | Stage::Finding(_) | Stage::Bettering(..) => self.enter(self.best_so_far()),
            Stage::Shortening(_) => {
                self.may_better = false;
                self.after_shortening(true);
            }
            Stage::Done(_) => {}
        }
        self.advance(0).unwrap_or(Verdict::Unknown)
    }

    /// The shortest solution so far, which `Goal::Any` may still be shortening.
    pub(crate) fn best(&self) -> Option<&[Input]> {
        self.best.as_deref()
    }

    /// Why the search has ended with less than it was asked for.
    pub(crate) fn obstacle(&self) -> Option<Obstacle> {
        self.obstacle
    }

    pub(crate) fn progress(&self) -> Progress {
        let Progress { states, turns, bytes, at_least } = self.spent;
        match &self.stage {
            Stage::Finding(finder) => Progress {
                states: states + finder.states(),
                turns: turns + finder.turns(),
                bytes: bytes.max(finder.bytes()),
                at_least: if finder.sweep.gait == Gait::Depth && doubt_of_length(&finder.sweep).is_none() {
                    finder.sweep.at_least
                } else {
                    0
                },
            },
            Stage::Shortening(shortener) => Progress { turns: turns + shortener.graph.walker.turns, ..self.spent },
            Stage::Bettering(sweep, _) => Progress { turns: turns + sweep.turns(), ..self.spent },
            Stage::Modelling { .. } | Stage::Done(_) => Progress { states, turns, bytes, at_least },
        }
    }

    fn enter(&mut self, stage: Stage) {
        self.spent = self.progress();
        self.stage = stage;
    }

    fn find(&mut self, fidelity: Option<Fidelity>, gait: Gait) {
        // The old stage gives its memory back before the new one takes any.
        self.enter(match (&self.root, fidelity) {
            (Root::Won, _) => Stage::Done(Verdict::Solved { moves: Vec::new(), optimal: true }),
            (Root::Lost, _) => Stage::Done(Verdict::Unsolvable),
            (Root::Open(_), None) | (Root::Left, _) => Stage::Done(Verdict::Unknown),
            (Root::Open(_), Some(fidelity)) => Stage::Modelling { fidelity, gait },
        });
    }

    /// The verdict of a search that can do no more.
    fn best_so_far(&self) -> Stage {
        Stage::Done(self.best.clone().map_or(Verdict::Unknown, |moves| Verdict::Solved { moves, optimal: false }))
    }

    fn after_finding(&mut self, ending: Ending) {
        let Stage::Finding(finder) = &self.stage else { return };
        let (sweep, model) = (&finder.sweep, Arc::clone(&finder.sweep.model));
        let (gait, by_depth, doubt) = (sweep.gait, sweep.gait == Gait::Depth, doubt_of_length(sweep));
        match ending {
            Ending::Won(moves) if self.root.is_won_by(&moves) => {
                (self.best, self.may_better) = (Some(moves.clone()), matches!(gait, Gait::Deeds { .. }));
                if by_depth || !self.shortens {
                    self.obstacle = doubt.filter(|_| by_depth);
                    self.enter(Stage::Done(Verdict::Solved { moves, optimal: by_depth && self.obstacle.is_none() }));
                } else if model.can_prove() {
                    self.shorten(model);
                } else {
                    self.find(Some(Fidelity::Exact), gait);
                }
            }
            Ending::Exhausted if model.can_prove() => match sweep.left().then_some(Obstacle::Exit).or(chance(sweep)) {
                Some(obstacle) => self.give_up(obstacle),
                None => self.enter(Stage::Done(Verdict::Unsolvable)),
            },
            Ending::Exhausted | Ending::CutShort | Ending::Misled => {
                let surer = if matches!(gait, Gait::Deeds { .. }) { Gait::Steps } else { Gait::Depth };
                self.find(Some(model.fidelity.max(Fidelity::Exact)), surer);
            }
            Ending::Won(_) | Ending::Unfaithful => self.find(model.fidelity.next(), gait),
            Ending::OutOfStates => self.give_up(Obstacle::States),
            Ending::Full => self.give_up(Obstacle::Memory),
        }
    }

    fn give_up(&mut self, obstacle: Obstacle) {
        self.obstacle = Some(obstacle);
        self.enter(self.best_so_far());
    }

    fn shorten(&mut self, model: Arc<Model>) {
        self.enter(self.best_so_far());
        if let (Ok(graph), Some(moves)) = (Graph::new(model, self.memory), self.best.clone()) {
            let turns = SHORTENING_TURNS + self.spent.turns / SHORTENING_SHARE;
            self.stage = Stage::Shortening(Box::new(Shortener::new(graph, moves, turns)));
        }
    }

    fn after_shortening(&mut self, was_faithful: bool) {
        let Stage::Shortening(shortener) = &mut self.stage else { return };
        shortener.take_shortest();
        let model = &shortener.graph.model;
        let holds = self.root.is_won_by(&shortener.moves);
        if holds {
            self.best = Some(shortener.moves.clone());
        }
        match model.fidelity.next() {
            Some(fidelity) if !was_faithful => self.find(Some(fidelity), Gait::Steps),
            _ => {
                let is_chancy = shortener.graph.walker.drew && model.can_redraw;
                let optimal = holds && was_faithful && shortener.is_shortest && !is_chancy && !model.can_undo;
                let (model, is_settled) = (Arc::clone(model), shortener.is_shortest);
                self.enter(Stage::Done(Verdict::Solved { moves: self.best.clone().unwrap_or_default(), optimal }));
                if std::mem::take(&mut self.may_better) && !is_settled {
                    let sweep = Sweep::new(model, Gait::Steps, self.memory, 1);
                    self.stage = Stage::Bettering(Box::new(sweep), BETTERING_TURNS);
                }
            }
        }
    }

    fn after_bettering(&mut self, ending: Option<Ending>) {
        let is_better =
            |moves: &[Input]| self.best().is_some_and(|best| moves.len() < best.len()) && self.root.is_won_by(moves);
        match (&self.stage, ending) {
            (Stage::Bettering(sweep, _), Some(Ending::Won(moves))) if is_better(&moves) => {
                self.best = Some(moves);
                self.shorten(Arc::clone(&sweep.model));
            }
            _ => self.enter(self.best_so_far()),
        }
    }
}

/// Whether undo or restart could give a player other draws than the search has seen, and so other outcomes.
fn chance(sweep: &Sweep) -> Option<Obstacle> {
    (sweep.drew() && sweep.model.can_redraw).then_some(Obstacle::Chance)
}

/// Why a player might need fewer moves than the sweep does.
fn doubt_of_length(sweep: &Sweep) -> Option<Obstacle> {
    chance(sweep).or(sweep.model.can_undo.then_some(Obstacle::Exit))
}
