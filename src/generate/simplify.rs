//! Pares a finished level down.

use super::prover::Proved;
use super::{Halt, Setup, vary};

/// Takes away objects, and cells' worth of them, for as long as par stays the same.
pub(super) fn simplified(setup: &Setup, mut level: Proved, halt: Halt<'_>) -> Proved {
    let Setup { palette, prover, variations, standard, .. } = setup;
    // Fewer walls make more states, so the search needs some room to grow.
    let most_states = standard.level_states.saturating_mul(10);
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
                let proved = is_new.then(|| prover.prove(palette, &draft, most_states, &mut 0, halt).ok()).flatten();
                let keeps_par = |proved: &Proved| proved.solution.len() == level.solution.len();
                if let Some(proved) = proved.filter(keeps_par)
                    && prover.breaches(palette, &proved, most_states, &mut 0, halt) == 0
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
