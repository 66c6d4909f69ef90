//! A phase of a fork script, a group at a time.

use super::{Feature, PlainEngine, TooLong};
use crate::game::*;
use crate::source::limits;

impl PlainEngine<'_> {
    pub(super) fn run_main_phase(&mut self, late: bool) -> Result<bool, TooLong> {
        self.players = self.cells_with(&self.game.player);
        if self.game.rules.flows.is_some() { self.run_flow(late, 0) } else { self.run_phase(0, late) }
    }

    /// What `repeat` does in each round, and an extended script's `gosub` once.
    pub(super) fn run_routine(&mut self, routine: usize, late: bool) -> Result<bool, TooLong> {
        let Some(flows) = &self.game.rules.flows else { return self.run_phase(routine, late) };
        let (groups, pending) = (flows[usize::from(late)].of_routine(routine), self.pending_call);
        // Enough that recursion runs out of patience before it runs out of stack.
        self.spend(10_000)?;
        let changed = !groups.is_empty() && self.run_flow(late, groups.start)?;
        self.pending_call = pending;
        Ok(changed)
    }

    fn run_flow(&mut self, late: bool, start: usize) -> Result<bool, TooLong> {
        let rules = &self.game.rules;
        let (flow, groups): (_, Vec<&Group>) =
            (&rules.flows.as_ref().unwrap()[usize::from(late)], rules.list(late).collect());
        let (mut at, mut end, mut stack) = (start, flow.end(start), Vec::new());
        let (mut jumps, mut dirty, mut changed) = (0, false, false);
        self.pending_call = None;
        while at < end {
            self.spend(10)?;
            if !self.banned.contains(&groups[at].rigid) && self.run_group(groups[at], late)? {
                (dirty, changed) = (true, true);
            }
            let mut jump = |at: &mut usize| {
                let back = flow.back_link(*at).filter(|_| dirty)?;
                (*at, dirty, jumps) = (back, false, jumps + 1);
                Some(jumps > limits::LOOP_JUMPS)
            };
            let mut is_capped = jump(&mut at);
            if is_capped.is_none() {
                if let Some(target) = self.pending_call.take() {
                    self.features.insert(Feature::Call);
                    stack.push(at);
                    (at, end) = (target, flow.end(target));
                    continue;
                }
                at += 1;
                is_capped = if at == end { jump(&mut at) } else { None };
                while at == end && !stack.is_empty() {
                    let caller = stack.pop().unwrap();
                    (at, end) = (caller + 1, flow.end(caller));
                }
            }
            if is_capped == Some(true) {
                break;
            }
        }
        Ok(changed)
    }
}
