//! What became of a line in one turn.

use super::Suspect;
use crate::debug::miss::{Miss, Near};
use crate::debug::sheet::Sheet;
use crate::debug::trace::{Step, What};
use crate::debug::words::Teller;
use crate::game::LineId;

/// How many terms one inquiry judges. A line in a subroutine may have its turn a hundred thousand times.
pub(super) const PATIENCE: usize = 100_000_000;

pub(super) enum Finding {
    /// With its first few matches in words, and the step that undid it all, if one did.
    Fired {
        times: usize,
        matches: Vec<String>,
        undone: Option<String>,
    },
    /// With the ban in words.
    Banned(String),
    /// It matches at these places, to no effect.
    Idle(String),
    /// Its random group chose a match of this line, or one that changed nothing.
    PassedOver(Option<LineId>),
    /// With the board as it then was, and whether the rule matches once things have moved.
    Missed {
        miss: Miss,
        sheet: Sheet,
        matches_late: bool,
    },
    /// With the guard in words.
    Guarded(String),
    Unreached,
}

/// How far a `Finding` is from firing. The nearest comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Distance {
    Fired,
    Banned,
    Idle,
    PassedOver,
    /// With the cost of the miss.
    Missed(u32),
    Guarded,
    Unreached,
}

impl Finding {
    pub(super) fn distance(&self) -> Distance {
        match self {
            Self::Fired { .. } => Distance::Fired,
            Self::Banned(_) => Distance::Banned,
            Self::Idle(_) => Distance::Idle,
            Self::PassedOver(_) => Distance::PassedOver,
            Self::Missed { miss, .. } => Distance::Missed(miss.cost),
            Self::Guarded(_) => Distance::Guarded,
            Self::Unreached => Distance::Unreached,
        }
    }

    fn improve(&mut self, other: Self) {
        if other.distance() < self.distance() {
            *self = other;
        }
    }
}

impl Suspect<'_> {
    /// Winds `sheet` through the turn. Each search for a miss uses up some `patience`.
    pub(super) fn examine(&self, steps: &[Step], sheet: &mut Sheet, patience: &mut usize) -> Finding {
        let (mut best, mut is_judged) = (Finding::Unreached, false);
        for (index, step) in steps.iter().enumerate() {
            sheet.apply(step);
            is_judged &= step.changes.is_empty();
            let teller = Teller { subject: self.subject, sheet };
            match &step.what {
                What::Fired { .. } if step.fires(&self.subject.game, self.line) => {
                    count_firing(&mut best, teller, step)
                }
                What::Idle { cells } => best.improve(Finding::Idle(teller.places(cells))),
                What::Offered => best.improve(Finding::PassedOver(self.chosen(&steps[index..]))),
                What::Guard { line, holds: false, counters } if *line == self.line => {
                    if matches!(best, Finding::Unreached) {
                        best = Finding::Guarded(teller.guard(*line, false, counters));
                    }
                }
                &What::Tried(centre) if !is_judged && best.distance() > Distance::PassedOver => {
                    is_judged = true;
                    if let Some(miss) =
                        self.nearest(sheet, self.radius().map(|radius| Near { centre, radius }), patience)
                        && Distance::Missed(miss.cost) < best.distance()
                    {
                        best = Finding::Missed { miss, sheet: sheet.clone(), matches_late: false };
                    }
                }
                What::Movement { .. } if !self.subject.game.rules.line(self.line).late => {
                    if let Finding::Missed { matches_late, .. } = &mut best {
                        *matches_late = self.nearest(sheet, None, patience).is_some_and(|miss| miss.cost == 0);
                    }
                }
                What::Retry(bans) if !matches!(best, Finding::Banned(_)) => {
                    let own = bans.iter().find(|ban| self.home.is_some_and(|(_, group)| group.rigid == ban.rigid));
                    best = own.map_or(Finding::Unreached, |&ban| Finding::Banned(teller.ban(ban)));
                }
                What::TakenBack(_) | What::Restarted | What::Undone | What::Failed(_) => {
                    if let Finding::Fired { undone, .. } = &mut best {
                        *undone = teller.entries(step).pop().map(|(_, words)| words);
                    }
                }
                _ => {}
            }
        }
        best
    }

    fn radius(&self) -> Option<i32> {
        let game = &self.subject.game;
        game.prelude.local_radius.filter(|_| !game.rules.line(self.line).global)
    }

    fn nearest(&self, sheet: &Sheet, near: Option<Near>, patience: &mut usize) -> Option<Miss> {
        let game = &self.subject.game;
        let misses = self.patterns.iter().map_while(|pattern| {
            *patience = patience.checked_sub(1)?.saturating_sub(pattern.work(sheet));
            Some(pattern.nearest(game, sheet, near))
        });
        misses.flatten().min_by_key(Miss::score)
    }

    /// The line of this one's random group that fires next.
    fn chosen(&self, steps: &[Step]) -> Option<LineId> {
        let (_, group) = self.home?;
        match steps.iter().find(|step| !matches!(step.what, What::Offered | What::Tried(_)))?.what {
            What::Fired { rule, .. } if group.rules.contains(&rule.index()) => {
                Some(self.subject.game.rules.rule(rule).line)
            }
            _ => None,
        }
    }
}

fn count_firing(best: &mut Finding, teller: Teller, step: &Step) {
    const MOST_SHOWN: usize = 3;
    best.improve(Finding::Fired { times: 0, matches: Vec::new(), undone: None });
    if let (Finding::Fired { times, matches, undone }, What::Fired { rule, cells }) = (best, &step.what) {
        (*times, *undone) = (*times + 1, None);
        if matches.len() < MOST_SHOWN && !cells.is_empty() {
            matches.push(teller.match_as_rule(step, *rule, cells));
        }
    }
}
