//! Makes a level harder by one small change.

use super::draft::Draft;
use super::prover::Proved;
use super::recipe::Halt;
use super::setup::Setup;
use super::threads::for_each;

/// How the search for a change went.
pub(crate) struct Tightening {
    /// The level after the change that most raises par, if any does.
    pub(crate) level: Option<Proved>,
    pub(crate) changes: usize,
    /// The changes whose par was not settled, for want of time or states.
    pub(crate) unsettled: usize,
}

/// Proves par after each change. Of equals it takes the most difficult, and then the first.
pub(super) fn tightened(setup: &Setup, level: &Proved, pool: Option<&rayon::ThreadPool>, halt: Halt<'_>) -> Tightening {
    let Setup { palette, prover, variations, standard, .. } = setup;
    let most_states = standard.level_states.max(level.states).saturating_mul(4);
    let changes = variations.small_changes(palette, &level.draft).into_iter();
    let mut trials: Vec<_> = changes.map(|change| (change, None, true)).collect();
    for_each(pool, &mut trials, |(change, raised, is_unsettled)| {
        if halt() {
            return;
        }
        let mut draft = Draft::clone(&level.draft);
        change.iter().for_each(|&(cell, tile)| draft.cells[cell] = tile);
        let mut states = 0;
        let proved = prover.prove(palette, &draft, most_states, &mut states, halt).ok();
        *is_unsettled = proved.is_none() && (states >= most_states || halt());
        *raised = proved.filter(|proved| {
            proved.solution.len() > level.solution.len()
                && prover.breaches(palette, proved, most_states, &mut 0, halt) == 0
        });
    });
    let (changes, unsettled) = (trials.len(), trials.iter().filter(|trial| trial.2).count());
    let by_merit =
        |a: &Proved, b: &Proved| a.solution.len().cmp(&b.solution.len()).then(a.difficulty.total_cmp(&b.difficulty));
    Tightening { level: trials.into_iter().rev().filter_map(|trial| trial.1).max_by(by_merit), changes, unsettled }
}
