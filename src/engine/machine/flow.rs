//! Runs a phase of a fork script, in which loops and calls are jumps along one list of groups.

use smallvec::SmallVec;

use super::{Machine, Stop};
use crate::bits::Lanes;
use crate::bytecode::PhaseOp;
use crate::engine::FaultKind;
use crate::game::{Flow, LineId};
use crate::source::limits;

impl<L: Lanes, const WIDE: bool> Machine<'_, '_, L, WIDE> {
    /// A phase of the main rules, for a program that `is_elaborate`.
    #[inline(never)]
    pub(super) fn run_elaborate_phase(&mut self, late: bool) -> Result<bool, Stop> {
        self.lay_radius();
        if late {
            self.core.link = self.find_link();
        }
        self.core.depth = 0;
        match &self.game.rules.flows {
            Some(flows) => self.run_flow(&flows[usize::from(late)], late, 0),
            None => self.run_phase(0, late),
        }
    }

    /// One round of a `repeat`, which has a phase of its own and leaves the caller's pending call alone.
    pub(super) fn repeat_flow(&mut self, flow: &Flow, late: bool, routine: usize, line: LineId) -> Result<bool, Stop> {
        if self.core.depth == limits::CALL_DEPTH {
            return Err(self.stop(FaultKind::TooDeep, line));
        }
        let pending = self.core.pending_call;
        self.core.depth += 1;
        let groups = flow.of_routine(routine);
        let changed = !groups.is_empty() && self.run_flow(flow, late, groups.start)?;
        (self.core.depth, self.core.pending_call) = (self.core.depth - 1, pending);
        Ok(changed)
    }

    /// Returns whether any group made a change.
    #[inline(never)]
    fn run_flow(&mut self, flow: &Flow, late: bool, start: usize) -> Result<bool, Stop> {
        let code = &self.program.code;
        let steps = &code.flows[usize::from(late)];
        let rules = |position: usize| code.groups[steps[position].group].rules.clone();
        let mut callers = SmallVec::<[(usize, LineId); 8]>::new();
        let (mut at, mut end, mut jumps) = (start, flow.end(start), 0);
        let (mut dirty, mut is_blaming) = (false, false);
        self.core.pending_call = None;
        self.wake(false);
        while at < end {
            // A pending call is made after one group, so then they go one by one.
            let first = at;
            at = if self.core.pending_call.is_none() { steps[at].straight_to } else { at };
            let (step, straight) = (&steps[at], rules(first).start..rules(at).end);
            let straight = straight.start..if step.script.is_empty() { straight.end } else { rules(at).start };
            dirty |= !straight.is_empty() && self.run_steps(&[PhaseOp::Groups(straight)], late)?;
            if !step.script.is_empty() {
                self.wake(false);
                dirty |= self.run_script(step.group, &step.script, late)?;
            }

            let mut back = flow.back_link(at).filter(|_| dirty);
            let mut may_return = false;
            if back.is_none() {
                if let Some((target, line)) = self.core.pending_call.take() {
                    self.count_call(line)?;
                    callers.push((at, line));
                    (at, end) = (target, flow.end(target));
                    continue;
                }
                (at, may_return) = (at + 1, true);
                back = flow.back_link(at).filter(|_| dirty && at == end);
            }
            if let Some(back) = back {
                if jumps == limits::LOOP_JUMPS {
                    break;
                }
                (at, jumps, dirty) = (back, jumps + 1, false);
                if jumps == limits::LOOP_JUMPS {
                    is_blaming = self.watch_last_round(FaultKind::LoopCap, steps.as_ptr().addr() + back);
                }
            }
            while may_return && at == end {
                let Some((caller, line)) = callers.pop() else { break };
                self.observe(|observer, _| observer.returned(line));
                (at, end) = (caller + 1, flow.end(caller));
            }
        }
        callers.into_iter().rev().for_each(|(_, line)| self.observe(|observer, _| observer.returned(line)));
        if is_blaming {
            self.report_cap(FaultKind::LoopCap, dirty && flow.back_link(at).is_some());
        }
        Ok(dirty || jumps > 0)
    }
}
