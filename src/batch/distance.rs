//! How far a board is from its win conditions, in steps along rows and columns.

use smallvec::SmallVec;

use crate::bits::ones;
use crate::engine::Engine;
use crate::game::{Condition, ObjectId, Quantifier, Test};

pub(super) struct Distance {
    goals: Vec<Goal>,
    /// By object: whether a condition names it.
    named: Vec<bool>,
}

struct Goal {
    condition: Condition,
    /// The cells that have B as the level starts. In most games they never change.
    first_targets: Vec<u64>,
    /// By cell, the steps to the nearest of those.
    first_steps: Vec<u32>,
}

/// Up to this many pairs of an A and a B to a cell, it is quicker to try each than to map the board.
const PAIRS_PER_CELL: usize = 4;

impl Distance {
    pub(super) fn new(start: &Engine) -> Self {
        let (game, mut goals) = (start.game(), Vec::new());
        let mut named = vec![false; game.objects.len()];
        for condition in
            game.win_conditions.iter().filter_map(|it| if let Test::Board(it) = &it.test { Some(it) } else { None })
        {
            let query = &condition.query;
            query.on.iter().chain([&query.subject]).flat_map(|it| &it.objects).for_each(|it| named[it.index()] = true);
            let first_targets: Vec<_> = (0..words(start)).map(|word| targets(condition, start, word)).collect();
            let first_steps = steps_to(start, first_targets.iter().copied());
            goals.push(Goal { condition: Condition::clone(condition), first_targets, first_steps });
        }
        Self { goals, named }
    }

    #[inline(always)]
    pub(super) fn depends_on(&self, object: ObjectId) -> bool {
        self.named[object.index()]
    }

    pub(super) fn of(&self, engine: &Engine) -> i64 {
        self.goals.iter().map(|goal| goal.distance(engine) as i64).sum()
    }
}

impl Goal {
    fn distance(&self, engine: &Engine) -> u64 {
        let (condition, board) = (&self.condition, engine.board());
        let (mut apart, mut together, mut has_moved) = (SmallVec::<[u64; 8]>::new(), 0, false);
        for (word, &first) in self.first_targets.iter().enumerate() {
            let (a, b) = (board.selected(&condition.query.subject, word), targets(condition, engine, word));
            apart.push(a & !b);
            (together, has_moved) = (together + u64::from((a & b).count_ones()), has_moved | (b != first));
        }
        let (mut sum, mut least) = (0, far(engine));
        let note = |steps: u32| (sum, least) = (sum + u64::from(steps), least.min(steps));
        match condition.quantifier {
            Quantifier::No => return together,
            Quantifier::Some if together > 0 => return 0,
            _ if has_moved => self.measure(engine, &apart, note),
            _ => cells(apart.iter().copied()).map(|cell| self.first_steps[cell]).for_each(note),
        }
        if condition.quantifier == Quantifier::All { sum } else { least.into() }
    }

    /// Tells `note` the steps from each of `from` to the nearest B.
    fn measure(&self, engine: &Engine, from: &[u64], note: impl FnMut(u32)) {
        let (width, to) =
            (engine.board().width() as u32, (0..from.len()).map(|word| targets(&self.condition, engine, word)));
        let place = |cell: usize| (cell as u32 % width, cell as u32 / width);
        let places: SmallVec<[_; 32]> = cells(to.clone()).map(place).collect();
        let from = cells(from.iter().copied());
        if from.clone().count() * places.len() > PAIRS_PER_CELL * self.first_steps.len() {
            let steps = steps_to(engine, to);
            return from.map(|cell| steps[cell]).for_each(note);
        }
        let nearest = |(x, y): (u32, u32)| {
            places.iter().fold(far(engine), |least, to| least.min(to.0.abs_diff(x) + to.1.abs_diff(y)))
        };
        from.map(place).map(nearest).for_each(note);
    }
}

fn words(engine: &Engine) -> usize {
    engine.level().cells.len().div_ceil(64)
}

/// What counts where there is no A or no B.
fn far(engine: &Engine) -> u32 {
    (engine.board().width() + engine.board().height()) as u32
}

/// With no `on`, any cell will do.
#[inline(always)]
fn targets(condition: &Condition, engine: &Engine, word: usize) -> u64 {
    condition.query.on.as_ref().map_or(u64::MAX, |on| engine.board().selected(on, word))
}

fn cells(words: impl Iterator<Item = u64> + Clone) -> impl Iterator<Item = usize> + Clone {
    words.enumerate().flat_map(|(index, word)| ones(word, index * 64))
}

/// By cell. One sweep from each of two opposite corners is enough.
fn steps_to(engine: &Engine, targets: impl Iterator<Item = u64> + Clone) -> Vec<u32> {
    let (width, count) = (engine.board().width(), engine.level().cells.len());
    let mut steps = vec![far(engine); count];
    cells(targets).take_while(|&cell| cell < count).for_each(|cell| steps[cell] = 0);
    for _ in 0..2 {
        for first in (0..count).step_by(width) {
            for cell in first..first + width {
                let before = [(cell > first).then(|| steps[cell - 1]), (first > 0).then(|| steps[cell - width])];
                steps[cell] = before.into_iter().flatten().fold(steps[cell], |least, steps| least.min(steps + 1));
            }
        }
        steps.reverse();
    }
    steps
}
