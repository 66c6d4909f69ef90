//! One climb from the template towards a hard level, and the paring down of a finished one.

use std::hash::BuildHasher;

use fastrand::Rng;
use rustc_hash::FxBuildHasher;

use super::draft::Draft;
use super::judge::Proved;
use super::{Bench, Halt, vary};

/// A round is this many drafts, or fewer if they take this many states.
const DRAFTS_PER_ROUND: usize = 16;
const STATES_PER_ROUND: u64 = 20_000;
/// The first solvable drafts are taken however easy, so that climbs start far apart.
const WANDERING_STEPS: u32 = 8;
/// A climb ends after this many drafts, or this many times `Bench::level_states` states, with no new best.
const PATIENCE: u32 = 400;
const PATIENCE_IN_LEVELS: u64 = 10;
const MOST_FINDS: usize = 24;
/// How much easier than the present draft the next may be.
const MOST_DESCENT: f64 = 1.5;
/// What a missing move costs a draft that is too short.
const SHORTNESS_PENALTY: f64 = 0.25;
/// The score for each demand on rules that is broken. Such drafts are all alike, since climbing among them would
/// only spend states: the climber wanders until it meets the demand.
const BREACH_SCORE: f64 = -1e6;

pub(super) struct Climber {
    random: Rng,
    /// The draft that is varied. When scrambling backwards, it is a solved board.
    base: Draft,
    /// The level that `base` gave, and its score.
    current: Option<(Draft, f64)>,
    steps: u32,
    top_score: f64,
    idle_drafts: u32,
    idle_levels: f64,
    /// The hardest levels so far that meet the recipe, the hardest first. Other climbs may end on the same one.
    pub(super) finds: Vec<Proved>,
    /// Searched since this was last taken.
    pub(super) states: u64,
}

impl Climber {
    pub(super) fn new(bench: &Bench, number: u64) -> Self {
        Self {
            random: Rng::with_seed(FxBuildHasher.hash_one((&bench.recipe.seed, number))),
            base: bench.template.clone(),
            current: None,
            steps: 0,
            top_score: f64::MIN,
            idle_drafts: 0,
            idle_levels: 0.0,
            finds: Vec::new(),
            states: 0,
        }
    }

    pub(super) fn is_finished(&self) -> bool {
        self.idle_drafts >= PATIENCE || self.idle_levels >= PATIENCE_IN_LEVELS as f64 && self.current.is_some()
    }

    pub(super) fn climb(&mut self, bench: &Bench, halt: Halt<'_>) {
        for _ in 0..DRAFTS_PER_ROUND {
            if self.is_finished() || self.states >= STATES_PER_ROUND || halt() {
                return;
            }
            let states = self.states;
            self.idle_drafts += 1;
            self.try_draft(bench, halt);
            self.idle_levels += (self.states - states) as f64 / bench.level_states as f64;
        }
    }

    fn try_draft(&mut self, bench: &Bench, halt: Halt<'_>) -> Option<()> {
        let Bench { recipe, palette, judge, .. } = bench;
        let (base, draft) = self.propose(bench)?;
        let states = self.states;
        let Some(proved) = judge.prove(palette, &draft, bench.level_states, &mut self.states, halt) else {
            // A template too large to prove is thinned out until it is not.
            if self.current.is_none() && self.states - states >= bench.level_states {
                self.base = base;
            }
            return None;
        };
        let shortness = recipe.min_moves.saturating_sub(proved.solution.len());
        let hopeful = proved.difficulty - SHORTNESS_PENALTY * shortness as f64;
        let floor = match &self.current {
            Some((_, score)) if self.steps >= WANDERING_STEPS => score - MOST_DESCENT * self.random.f64().powi(2),
            _ => f64::MIN,
        };
        (hopeful >= floor).then_some(())?;
        let breaches = judge.breaches(&palette.level(&draft), bench.level_states, &mut self.states, halt);
        let score = if breaches == 0 { hopeful } else { BREACH_SCORE * breaches as f64 };
        (score >= floor).then_some(())?;
        self.steps += 1;
        (self.base, self.current) = (base, Some((draft, score)));
        if score > self.top_score || self.steps <= WANDERING_STEPS {
            (self.top_score, self.idle_drafts, self.idle_levels) = (score, 0, 0.0);
        }
        if shortness == 0 && breaches == 0 && self.finds.iter().all(|find| find.draft != proved.draft) {
            self.finds.insert(self.finds.partition_point(|find| find.difficulty >= proved.difficulty), proved);
            self.finds.truncate(MOST_FINDS);
        }
        Some(())
    }

    /// A new base, and the level that it gives.
    fn propose(&mut self, bench: &Bench) -> Option<(Draft, Draft)> {
        let (random, mut base) = (&mut self.random, self.base.clone());
        if let (Some(reverser), Some((level, _)), true) = (&bench.reverser, &self.current, random.bool()) {
            return Some((base, reverser.scramble(bench, level, random)?));
        }
        let changes = 1 + random.u8(..8).saturating_sub(4);
        (0..changes).for_each(|_| bench.variations.vary(&bench.palette, &mut base, random, self.current.is_none()));
        let level =
            bench.reverser.as_ref().map_or(Some(base.clone()), |reverser| reverser.scramble(bench, &base, random))?;
        Some((base, level))
    }
}

/// Takes away objects, and cells' worth of them, for as long as par stays the same.
pub(super) fn simplified(bench: &Bench, mut level: Proved, halt: Halt<'_>) -> Proved {
    let Bench { palette, judge, variations, .. } = bench;
    // Fewer walls make more states, so the search needs some room to grow.
    let most_states = bench.level_states.saturating_mul(10);
    loop {
        let before = level.draft.clone();
        for &cell in variations.free.iter().take_while(|_| !halt()) {
            let mut objects = palette.objects(level.draft.cells[cell]);
            objects.retain(|object| variations.dispensable.contains(object));
            let together = (objects.len() > 1).then_some(&objects[..]);
            for taken in together.into_iter().chain(objects.chunks(1)) {
                let mut draft = level.draft.clone();
                let is_new = taken.iter().all(|&object| vary::take(palette, &mut draft, cell, object).is_some())
                    && draft != level.draft;
                let proved = is_new.then(|| judge.prove(palette, &draft, most_states, &mut 0, halt)).flatten();
                let keeps_par = |proved: &Proved| proved.solution.len() == level.solution.len();
                if let Some(proved) = proved.filter(keeps_par)
                    && judge.breaches(&palette.level(&draft), most_states, &mut 0, halt) == 0
                {
                    level = proved;
                }
            }
        }
        if level.draft == before {
            return level;
        }
    }
}
