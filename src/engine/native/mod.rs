//! A narrow level's rules as x86-64 machine code, written once the level has been played enough to repay it.
//!
//! The code works on the interpreter's own board, journal and sleep flags, so the two can take turns at any rule. It
//! calls nothing. Whatever it cannot do it hands back as a `Request`, and it is then resumed.
// dynasm converts each register's number, whatever its type.
#![allow(clippy::useless_conversion)]

mod assembler;
mod call;
mod groups;
mod movement;
mod rules;
mod turn;

use std::ops::Range;

pub(super) use call::{Entry, Frame, Memory, Request};

use crate::bytecode::{PhaseOp, Program};
use crate::game::Game;

pub(super) struct Native {
    code: call::Code,
    /// By rule: the span that starts with it.
    spans: Vec<Option<Span>>,
    /// Each with the place to go on from.
    requests: Vec<(Request, Entry)>,
    /// For each key, in the order of `Moves::NAMES`, and then for no movement.
    turns: [Entry; 6],
    /// One bit to a rule: those that have no code, and so may be parked.
    interpreted: Vec<u64>,
}

/// Groups that always run one after another.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub(super) entry: Entry,
    /// The rule after its last.
    pub(super) end: usize,
}

impl Native {
    /// `None` if the system gives no executable memory.
    pub(super) fn new(game: &Game, program: &Program) -> Option<Self> {
        let (code, spans) = (&program.code, spans(game, program));
        let mut interpreted = vec![u64::MAX; code.rules.len() / 64 + 1];
        spans.iter().cloned().flatten().for_each(|index| interpreted[index / 64] ^= 1 << (index % 64));
        let mut out = assembler::Assembler::new(program, &interpreted);
        let mut by_rule = vec![None; code.rules.len()];
        let in_turn = [false, true].map(|late| turn::straight_phase(code, late));
        for rules in spans.into_iter().filter(|rules| !in_turn.contains(&Some(rules.clone()))) {
            by_rule[rules.start] = Some(Span { entry: out.here(), end: rules.end });
            out.span(rules);
            out.end();
        }
        let turns = out.turn(game);
        let (code, requests) = out.finish()?;
        Some(Self { code, spans: by_rule, requests, turns, interpreted })
    }

    pub(super) fn interpreted(&self) -> &[u64] {
        &self.interpreted
    }

    /// The span that `rules` begin with, if they hold all of it.
    #[inline(always)]
    pub(super) fn span(&self, rules: &Range<usize>) -> Option<Span> {
        self.spans.get(rules.start)?.filter(|span| span.end <= rules.end)
    }

    /// The rules of a turn that gives the player this movement, if any.
    #[inline(always)]
    pub(super) fn turn(&self, movement: Option<usize>) -> Entry {
        self.turns[movement.unwrap_or(5)]
    }

    /// Runs until the code ends or asks for something.
    #[inline(always)]
    pub(super) fn run(&self, from: Entry, memory: Memory<'_>, frame: &mut Frame) -> Option<(Request, Entry)> {
        self.requests.get(self.code.run(from, memory, frame)).copied()
    }
}

/// The rules of each stretch of unscripted groups that no jump leads into.
fn spans(game: &Game, program: &Program) -> Vec<Range<usize>> {
    let (code, mut spans) = (&program.code, Vec::<Range<usize>>::new());
    for step in code.routines.iter().flatten().flatten() {
        if let PhaseOp::Groups(rules) = step {
            spans.push(rules.clone());
        }
    }
    for (flow, steps) in game.rules.flows.iter().flatten().zip(&code.flows) {
        let targets: std::collections::BTreeSet<_> = (0..=steps.len()).filter_map(|at| flow.back_link(at)).collect();
        for (at, step) in steps.iter().enumerate().filter(|(_, step)| step.script.is_empty()) {
            let rules = code.groups[step.group].rules.clone();
            match spans.last_mut() {
                Some(span) if at > 0 && steps[at - 1].straight_to >= at && !targets.contains(&at) => {
                    span.end = rules.end
                }
                _ => spans.push(rules),
            }
        }
    }
    spans.retain(|rules| !rules.is_empty());
    spans
}
