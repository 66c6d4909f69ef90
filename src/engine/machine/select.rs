//! Finds the cells that have a name: the player's, and those of win conditions and counts.

use super::Machine;
use crate::bits::{Block, Lanes, ones};
use crate::game::{Condition, Quantifier, Query, Selector, Test};

impl<L: Lanes, const WIDE: bool> Machine<'_, '_, L, WIDE> {
    /// The cells of one block that `selector` holds in.
    #[inline(always)]
    pub(super) fn selected(&self, selector: &Selector, block: usize) -> L::Block {
        let Some((&first, others)) = selector.objects.split_first() else { return self.lanes.empty() };
        let mut cells = self.block(self.layout.plane_of(first), block);
        for &object in others {
            let plane = self.block(self.layout.plane_of(object), block);
            cells = if selector.all { cells & plane } else { cells | plane };
        }
        cells
    }

    /// Among 64 blocks, those where `selector` may hold.
    #[inline(always)]
    fn candidate_blocks(&self, selector: &Selector, word: usize) -> u64 {
        if !WIDE {
            return 1;
        }
        let summaries = &self.core.board.summaries;
        let each = selector.objects.iter().map(|&object| summaries.word(self.layout.plane_of(object), word));
        each.reduce(|a, b| if selector.all { a & b } else { a | b }).unwrap_or(0)
    }

    #[inline(always)]
    fn summary_words(&self) -> usize {
        if WIDE { self.core.board.summaries.words_per_plane } else { 1 }
    }

    /// The cells of one block that have the query's subject, and have or lack what it is `on`.
    #[inline(always)]
    fn answers(&self, query: &Query, lacking: bool, block: usize) -> L::Block {
        let subject = self.selected(&query.subject, block);
        match &query.on {
            None if lacking => self.lanes.empty(),
            None => subject,
            Some(on) if lacking => subject.without(self.selected(on, block)),
            Some(on) => subject & self.selected(on, block),
        }
    }

    #[inline(always)]
    fn answering_blocks(&self, query: &Query, lacking: bool, word: usize) -> u64 {
        let on = query.on.as_ref().filter(|_| !lacking).map_or(u64::MAX, |on| self.candidate_blocks(on, word));
        self.candidate_blocks(&query.subject, word) & on
    }

    /// `hint` is a block to try first, and is left at the one that settled the matter.
    #[inline(always)]
    pub(super) fn condition_holds(&self, condition: &Condition, hint: &mut usize) -> bool {
        let (query, lacking) = (&condition.query, condition.quantifier == Quantifier::All);
        let if_found = condition.quantifier == Quantifier::Some;
        if !self.answers(query, lacking, if WIDE { *hint } else { 0 }).is_empty() {
            return if_found;
        }
        for word in 0..if WIDE { self.summary_words() } else { 0 } {
            for block in ones(self.answering_blocks(query, lacking, word), word * 64) {
                if !self.answers(query, lacking, block).is_empty() {
                    *hint = block;
                    return if_found;
                }
            }
        }
        !if_found
    }

    #[inline(always)]
    pub(super) fn count(&mut self, query: &Query) -> i32 {
        let mut count = 0;
        for word in 0..self.summary_words() {
            for block in ones(self.answering_blocks(query, false, word), word * 64) {
                self.core.work += 1;
                count += self.answers(query, false, block).chunk().count();
            }
        }
        count as i32
    }

    #[inline(always)]
    pub(in crate::engine) fn conditions_hold(&mut self) -> bool {
        for (index, condition) in self.game.win_conditions.iter().enumerate() {
            let holds = match &condition.test {
                Test::Board(condition) => {
                    let mut hint = self.core.win_hints[index];
                    let holds = self.condition_holds(condition, &mut hint);
                    self.core.win_hints[index] = hint;
                    holds
                }
                test => self.holds(test),
            };
            if !holds {
                return false;
            }
        }
        !self.game.win_conditions.is_empty()
    }
}
