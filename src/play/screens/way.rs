//! What play remembers of the levels that it has passed through.

use std::collections::BTreeSet;

use crate::journey::Trail;
use crate::play::session::Session;
use crate::source::limits;
use crate::stored::{Attempt, Link};

/// A level as it was left, for a return or an undo to come back to.
#[derive(Clone)]
pub(super) struct Kept {
    pub(super) session: Session,
    /// The time, undos and hints that it had taken.
    pub(super) costs: Attempt,
    /// The attempt in the save that it carries on.
    pub(super) saved: Option<Attempt>,
    /// As `Way::hubs` was then.
    pub(super) hubs: BTreeSet<usize>,
}

#[derive(Default)]
pub(super) struct Way {
    pub(super) trail: Trail<Kept>,
    /// The levels that wait for a return. Their attempts in the save are spoken for.
    pub(super) hubs: BTreeSet<usize>,
    /// The levels that have been begun, and so have played their own `input`.
    pub(super) entered: BTreeSet<usize>,
}

impl Way {
    /// The levels that wait for a return, as a save holds them.
    pub(super) fn links(&self) -> Vec<Link> {
        let link = |Kept { session, costs, .. }: &Kept| Link {
            level: session.game().level_keys()[session.beginning.level].clone(),
            attempt: costs.clone(),
        };
        let mut links: Vec<Link> = self.trail.links().take(limits::SAVED_LINKS).map(link).collect();
        links.reverse();
        links
    }

    /// For the title screen and the level select.
    pub(super) fn forget_trail(&mut self) {
        (self.trail, self.hubs) = Default::default();
    }
}
