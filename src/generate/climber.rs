//! One climb from the template towards a hard level that is unlike any other.

use std::hash::BuildHasher;
use std::ops::Range;

use fastrand::Rng;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::draft::Draft;
use super::likeness::NEAR_COPY;
use super::prover::{Proved, Unproved};
use super::selection::Selection;
use super::{Halt, Setup};

/// A round is this many drafts, or fewer if they take this many states.
const DRAFTS_PER_ROUND: usize = 16;
const STATES_PER_ROUND: u64 = 20_000;
/// Until the solution has changed this often, a climber takes easier drafts too, so that climbs start far apart.
const WANDERING_STEPS: u32 = 8;
/// The share of the original's difficulty below which it does not wander. Each climber draws its own: some games are
/// best built up from almost nothing, and in others a level that has lost its point never gets another.
const WANDERING_FLOORS: Range<f64> = 0.3..0.95;
/// A climb ends after this many drafts, or this many times `Standard::level_states` states, with no new best.
const PATIENCE: u32 = 400;
const PATIENCE_IN_LEVELS: u64 = 10;
/// A draft may take this many times the states of the last, or `FEWEST_STATES`. Most changes ruin a level, and one
/// that takes much more search is seldom anything else.
const MOST_GROWTH: u64 = 4;
const FEWEST_STATES: u64 = 2000;
const THINNING_STEPS: u64 = 8;
const MOST_FINDS: usize = 8;
/// How much easier than the present draft the next may be.
const MOST_DESCENT: f64 = 1.5;
/// What a missing move costs a draft that is too short.
const SHORTNESS_PENALTY: f64 = 0.5;
/// What it costs a draft to be the twin of a level that the game or the selection has.
const LIKENESS_PENALTY: f64 = 4.0;
/// The score for each of `Prover::breaches`. Difficulty does not count among such drafts, since climbing would only
/// spend states: the climber wanders until it comes closer to the demands.
const BREACH_SCORE: f64 = -1e6;

pub(super) struct Climber {
    random: Rng,
    /// The draft that is varied. When scrambling backwards, it is a solved board.
    base: Draft,
    /// Whether `base` is too large to prove, but has been solved.
    is_base_solved: bool,
    /// The level that `base` gave, and its score.
    current: Option<(Proved, f64)>,
    /// The hashes of drafts that were of no use. In a small room the same ones come up again and again.
    useless: FxHashSet<u64>,
    wandering_steps_left: u32,
    wandering_floor: f64,
    top_score: f64,
    idle_drafts: u32,
    idle_states: u64,
    /// The hardest levels so far that meet the recipe and are unlike each other, the hardest first.
    pub(super) finds: Vec<Proved>,
    /// Searched since this was last taken.
    pub(super) states: u64,
}

impl Climber {
    pub(super) fn new(setup: &Setup, number: u64) -> Self {
        let mut random = Rng::with_seed(FxBuildHasher.hash_one((&setup.recipe.seed, number)));
        let Range { start, end } = WANDERING_FLOORS;
        Self {
            wandering_floor: setup.standard.difficulty * (start + (end - start) * random.f64()),
            random,
            base: setup.template.clone(),
            is_base_solved: false,
            current: None,
            useless: FxHashSet::default(),
            wandering_steps_left: WANDERING_STEPS,
            top_score: f64::MIN,
            idle_drafts: 0,
            idle_states: 0,
            finds: Vec::new(),
            states: 0,
        }
    }

    pub(super) fn is_finished(&self, setup: &Setup) -> bool {
        self.idle_drafts >= PATIENCE || self.idle_states / PATIENCE_IN_LEVELS >= setup.standard.level_states
    }

    pub(super) fn climb(&mut self, setup: &Setup, selection: &Selection, halt: Halt<'_>) {
        // If the selection has got a level like this one since the last round, the climb goes on to somewhere else.
        if let Some((level, score)) = &mut self.current {
            let now = promise(setup, level) - LIKENESS_PENALTY * selection.closeness(setup, level);
            if now < *score {
                (*score, self.top_score) = (now, now);
            }
        }
        for _ in 0..DRAFTS_PER_ROUND {
            if self.is_finished(setup) || self.states >= STATES_PER_ROUND || halt() {
                return;
            }
            let states = self.states;
            if self.try_draft(setup, selection, halt) {
                (self.idle_drafts, self.idle_states) = (0, 0);
            } else {
                self.idle_drafts += 1;
                self.idle_states += self.states - states;
            }
        }
    }

    /// Returns whether the climb has got further.
    fn try_draft(&mut self, setup: &Setup, selection: &Selection, halt: Halt<'_>) -> bool {
        // So that a budget in states runs out even if nothing is ever searched.
        self.states += 1;
        let Some((base, draft)) = self.propose(setup) else { return false };
        let hash = FxBuildHasher.hash_one(&draft.cells);
        if self.useless.contains(&hash) {
            return false;
        }
        let level_states = setup.standard.level_states;
        let grown = |last: &Proved| last.states.saturating_mul(MOST_GROWTH).max(FEWEST_STATES).min(level_states);
        let most_states = self.last(setup).map_or(level_states, grown);
        match setup.prover.prove(&setup.palette, &draft, most_states, &mut self.states, halt) {
            Ok(level) => self.consider(setup, selection, base, level, halt),
            Err(Unproved::TooLarge { .. }) if self.last(setup).is_none() => self.thin(setup, base, draft, halt),
            Err(Unproved::TooLarge { .. }) => false,
            Err(Unproved::Useless) => {
                self.useless.insert(hash);
                false
            }
        }
    }

    /// The level that drafts are now variations of.
    fn last<'a>(&'a self, setup: &'a Setup) -> Option<&'a Proved> {
        self.current.as_ref().map(|(level, _)| level).or(setup.standard.original.as_ref().ok())
    }

    /// A template too large to prove is thinned out until it is not.
    fn is_thinning(&self, setup: &Setup) -> bool {
        let is_too_large = self.is_base_solved || matches!(setup.standard.original, Err(Unproved::TooLarge { .. }));
        self.current.is_none() && is_too_large
    }

    /// Any solution is far cheaper to find than the shortest, and it shows that thinning has not ruined the level. So
    /// several steps are taken before the next attempt at a proof. Returns whether any was solved.
    fn thin(&mut self, setup: &Setup, base: Draft, draft: Draft, halt: Halt<'_>) -> bool {
        let most_states = setup.standard.level_states / THINNING_STEPS + 1;
        let (mut proposal, mut any_solved) = (Some((base, draft)), false);
        for _ in 0..THINNING_STEPS {
            let Some((base, draft)) = proposal.filter(|_| !halt()) else { break };
            let is_solved = setup.prover.is_solvable(&setup.palette.level(&draft), most_states, &mut self.states, halt);
            if is_solved || !self.is_base_solved {
                (self.base, self.is_base_solved) = (base, is_solved);
            }
            any_solved |= is_solved;
            proposal = self.propose(setup);
        }
        any_solved
    }

    /// Moves on to `level` if it is good enough. Returns whether the climb has got further.
    fn consider(&mut self, setup: &Setup, selection: &Selection, base: Draft, level: Proved, halt: Halt<'_>) -> bool {
        let Setup { palette, prover, standard, .. } = setup;
        let same_solution = self.last(setup).filter(|last| last.solution == level.solution);
        // A change that the search never even meets is only litter.
        let is_litter = same_solution.is_some_and(|last| last.states == level.states);
        let (is_new_solution, is_wandering) = (same_solution.is_none(), self.wandering_steps_left > 0);
        if is_litter || is_wandering && level.difficulty < self.wandering_floor {
            return false;
        }
        let floor = match &self.current {
            Some((_, score)) if !is_wandering => score - MOST_DESCENT * self.random.f64().powi(2),
            _ => f64::MIN,
        };
        // From the cheapest part of the score to the dearest.
        let mut score = promise(setup, &level);
        if score >= floor {
            score -= LIKENESS_PENALTY * selection.closeness(setup, &level);
        }
        if score < floor {
            return false;
        }
        let breaches = prover.breaches(palette, &level, standard.level_states, &mut self.states, halt);
        if breaches > 0 {
            score = BREACH_SCORE * breaches as f64;
        } else if standard.is_met_by(&level) {
            self.note_find(setup, &level);
        }
        if score < floor {
            return false;
        }
        (self.base, self.current) = (base, Some((level, score)));
        let has_wandered = is_wandering && is_new_solution;
        self.wandering_steps_left -= u32::from(has_wandered);
        let is_further = has_wandered || score > self.top_score;
        if is_further {
            self.top_score = score;
        }
        is_further
    }

    /// Of near copies, only the hardest stays.
    fn note_find(&mut self, setup: &Setup, level: &Proved) {
        let is_near = |find: &Proved| setup.likeness.distance(find, level) < NEAR_COPY;
        let place = self.finds.partition_point(|find| find.difficulty >= level.difficulty);
        if !self.finds[..place].iter().any(is_near) {
            let easier = self.finds.split_off(place);
            self.finds.push(level.clone());
            self.finds.extend(easier.into_iter().filter(|find| !is_near(find)));
            self.finds.truncate(MOST_FINDS);
        }
    }

    /// A new base, and the level that it gives.
    fn propose(&mut self, setup: &Setup) -> Option<(Draft, Draft)> {
        let (is_thinning, mut base) = (self.is_thinning(setup), self.base.clone());
        let random = &mut self.random;
        if let (Some(reverser), Some((level, _)), true) = (&setup.reverser, &self.current, random.bool()) {
            return Some((base, reverser.scramble(&setup.palette, &setup.variations.free, &level.draft, random)?));
        }
        let changes = random.choice([1, 1, 1, 1, 1, 2, 3, 4])?;
        (0..changes).for_each(|_| setup.variations.vary(&setup.palette, &mut base, random, is_thinning));
        let level = setup.reverser.as_ref().map_or(Some(base.clone()), |reverser| {
            reverser.scramble(&setup.palette, &setup.variations.free, &base, random)
        })?;
        Some((base, level))
    }
}

/// A level's score, before it is compared with others.
fn promise(setup: &Setup, level: &Proved) -> f64 {
    level.difficulty - SHORTNESS_PENALTY * setup.standard.min_moves.saturating_sub(level.solution.len()) as f64
}
