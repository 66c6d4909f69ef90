//! Rewrites cells that get a random object or direction.

use smallvec::SmallVec;

use super::found::Anchors;
use super::rule::Ran;
use super::{Machine, Stop};
use crate::bits::{self, BLOCK_BITS, Block, Chunk, Lanes, Part};
use crate::bytecode::{Draw, RuleCode, Shortcut};
use crate::game::{Direction, LayerId};

const DIRECTIONS: usize = Direction::ALL.len();

impl<'a, L: Lanes, const WIDE: bool> Machine<'a, '_, L, WIDE> {
    #[inline(never)]
    pub(super) fn rewrite_at_random(&mut self, draw: &'a Draw, cell: usize) -> bool {
        outlined!(self, {
            self.core.work += 2;
            let mut set = SmallVec::<[usize; 16]>::new();
            draw.set.iter().for_each(|plane| set.push(plane));
            let layer = self.make_draws(draw, |plane| set.push(plane));
            let mut changed = false;
            for &part in self.cleared_by(draw, layer).into_iter().flatten() {
                for plane in self.present(part).members() {
                    changed |= self.bit(plane, cell) && !set.contains(&plane) && self.remove_cell(plane, cell);
                }
            }
            for &plane in &set {
                changed |= self.add_cell(plane, cell);
            }
            changed
        })
    }

    /// Draws for each match in the reference's order, and only then writes what was drawn.
    #[inline(never)]
    pub(super) fn run_draws_at_once(&mut self, rule: &RuleCode) -> Result<Ran, Stop> {
        if self.list_matches(rule)? == 0 {
            return Ok(Ran::Missed);
        }
        Shortcut::DrawsAtOnce.taken();
        self.sort_matches(rule);
        let (code, blocks) = (&self.program.code, self.blocks());
        let draw = &code.draw[code.segments[rule.segments][0].draw][0];
        let mut drawn = std::mem::take(&mut self.core.scratch.drawn);
        drawn.resize(self.layout.meanings.len() * blocks, Chunk::default());
        let mut layer = None;
        for at in 0..self.core.scratch.matches.placements.len() {
            let (cell, words) = (self.core.scratch.matches.placements[at][0] as usize, bits::words_mut(&mut drawn));
            layer = self.make_draws(draw, |plane| bits::set_bit(words, plane * blocks * BLOCK_BITS + cell));
            self.core.work += 1;
        }
        let mut changed = false;
        for at in 0..self.core.scratch.found.anchors.len() {
            changed |= self.write_drawn(draw, layer, self.core.scratch.found.anchors[at], &mut drawn);
        }
        self.core.scratch.drawn = drawn;
        Ok(Ran::matched(changed))
    }

    /// Moves one block of `drawn` to the board. The anchors of a single cell always lie in one block.
    #[inline(never)]
    fn write_drawn(&mut self, draw: &'a Draw, layer: Option<LayerId>, anchors: Anchors, drawn: &mut [Chunk]) -> bool {
        outlined!(self, {
            let (layout, blocks, block) = (self.layout, self.blocks(), anchors.base as usize / BLOCK_BITS);
            draw.set.iter().for_each(|plane| drawn[plane * blocks + block] = anchors.mask);
            let mut changed = false;
            for &part in self.cleared_by(draw, layer).into_iter().flatten() {
                for plane in self.present(part).members() {
                    changed |=
                        self.remove(plane, block, self.lanes.load(&(anchors.mask ^ drawn[plane * blocks + block])));
                }
            }
            let moves = draw.directions.iter().flat_map(|&layer| &layout.layer(layer).by_move[..DIRECTIONS]);
            let drawable = draw.objects.iter().map(|(plane, _)| plane).chain(moves).map(|&plane| plane as usize);
            for plane in draw.set.iter().chain(drawable) {
                changed |= self.add(plane, block, self.lanes.load(&std::mem::take(&mut drawn[plane * blocks + block])));
            }
            changed
        })
    }

    /// Makes one cell's draws, and tells `set` of each plane drawn. Returns the layer of the object, if there is one.
    #[inline(always)]
    fn make_draws(&mut self, draw: &Draw, mut set: impl FnMut(usize)) -> Option<LayerId> {
        let object = (!draw.objects.is_empty()).then(|| draw.objects[self.draw(draw.objects.len() as u64) as usize]);
        object.inspect(|&(plane, _)| set(plane as usize));
        for &layer in &draw.directions {
            set(self.layout.layer(layer).by_move[self.draw(DIRECTIONS as u64) as usize] as usize);
        }
        object.map(|(_, layer)| layer)
    }

    /// A drawn object takes the place of everything on its `layer`.
    #[inline(always)]
    fn cleared_by(&self, draw: &'a Draw, layer: Option<LayerId>) -> [&'a [Part]; 3] {
        match layer.map(|layer| self.layout.layer(layer)) {
            Some(layer) => [draw.clear.parts(), layer.objects.parts(), layer.moves.parts()],
            None => [draw.clear.parts(), &[], &[]],
        }
    }

    /// Rewrites the match of a rule of a random group that has this place in the reference's order.
    /// `is_found` says that `Found` still has its anchors.
    #[inline(always)]
    pub(super) fn rewrite_drawn_match(
        &mut self,
        rule: &RuleCode,
        mut place: u64,
        is_found: bool,
    ) -> Result<bool, Stop> {
        let is_one_mask = !WIDE && !self.core.detailed && self.allows(Shortcut::DrawsAtOnce);
        let ([segment], true) = (&self.program.code.segments[rule.segments], is_one_mask) else {
            self.list_matches(rule)?;
            self.sort_matches(rule);
            self.core.scratch.matches.choose(place);
            return Ok(self.rewrite_combination(rule));
        };
        Shortcut::DrawsAtOnce.taken();
        let mut anchors =
            if is_found { self.lanes.load(&self.core.scratch.found.anchors[0].mask) } else { self.test(segment, 0) };
        for x in 0..if rule.direction.is_vertical() { self.layout.width } else { 0 } {
            let column = anchors & self.lanes.load(&self.layout.first_column).rotate(x) & self.lanes.upwards(x);
            match place.checked_sub(column.chunk().count().into()) {
                Some(rest) => place = rest,
                None => {
                    anchors = column;
                    break;
                }
            }
        }
        let anchor = anchors.ones().nth(place as usize).expect("the matches have been counted");
        Ok(if rule.cell_by_cell {
            self.rewrite_one(segment, anchor)
        } else {
            self.rewrite(segment, 0, self.lanes.single(anchor))
        })
    }
}
