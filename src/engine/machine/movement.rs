//! Resolves movement, and finds the rigid groups that were stuck.

use super::Machine;
use super::movers::Mover;
use super::write::BusyBlocks;
use crate::bits::{BLOCK_BITS, Block, Lanes, Part};
use crate::bytecode::{Meaning, Shortcut};
use crate::engine::queue::push_new;
use crate::game::{Direction, Moves};

impl<L: Lanes, const WIDE: bool> Machine<'_, '_, L, WIDE> {
    #[inline(always)]
    pub(super) fn hears_moves(&self) -> bool {
        let sounds = &self.game.sounds;
        !(self.core.options.quiet || sounds.moved.is_empty() && sounds.blocked.is_empty())
    }

    /// Returns whether a rigid group was newly banned.
    #[inline(always)]
    pub(super) fn resolve_movement(&mut self) -> bool {
        let heard = self.hears_moves();
        let marked = !self.core.marks.marked.is_empty();
        if !WIDE && !heard && !marked && self.observer.is_none() && self.allows(Shortcut::WholeMoves) {
            self.move_whole_layers();
        }
        let banned = self.core.board.any_present(self.layout.moves.parts()) && self.sweep(heard || marked);
        self.core.marks.clear();
        self.observe(|observer, board| observer.movement_resolved(board));
        banned
    }

    /// Settles each layer on which everything that moves goes one way. The order of the sweeps cannot matter there.
    #[inline(always)]
    fn move_whole_layers(&mut self) {
        let layout = self.layout;
        if self.game.sounds.moved.len() >= 3 && self.two_layers_move_in_one_cell() {
            return;
        }
        for &part in layout.moves.parts() {
            for plane in self.present(part).members() {
                let Meaning::Movement(layer, index) = layout.meanings[plane] else { continue };
                let planes = layout.layer(layer);
                let alone =
                    planes.moves.parts().iter().all(|&part| self.present(part).mask & !Part::of(plane).mask == 0);
                if alone
                    && (index >= Direction::ALL.len()
                        || self.slide(planes.objects.parts(), self.block(plane, 0), index))
                {
                    Shortcut::WholeMoves.taken();
                    self.empty_planes(&[Part::of(plane)]);
                }
            }
        }
    }

    #[inline(always)]
    fn two_layers_move_in_one_cell(&self) -> bool {
        let (mut once, mut twice) = (self.lanes.empty(), self.lanes.empty());
        for &part in self.layout.moves.parts() {
            for plane in self.present(part).members() {
                twice = twice | once & self.block(plane, 0);
                once = once | self.block(plane, 0);
            }
        }
        !twice.is_empty()
    }

    /// Moves the objects in `cells` one way, where there is room. Declines if a movement has no object to carry.
    #[inline(always)]
    fn slide(&mut self, objects: &[Part], cells: L::Block, direction: usize) -> bool {
        let occupied = self.union(objects, 0);
        if !cells.without(occupied).is_empty() {
            return false;
        }
        let (room, forth) = &self.layout.steps[direction];
        let (forth, back) = (*forth, (BLOCK_BITS - forth) % BLOCK_BITS);
        // Those in the way of the others are dropped until all that are left can go.
        let mut going = cells & self.lanes.load(room);
        loop {
            let blocked = going & occupied.without(going).rotate(back);
            if blocked.is_empty() {
                break;
            }
            going = going.without(blocked);
        }
        if going.is_empty() {
            return true;
        }
        for &part in objects {
            for plane in self.present(part).members() {
                let old = self.block(plane, 0);
                if old.meets(going) {
                    self.replace(plane, 0, old.without(going) | (old & going).rotate(forth));
                }
            }
        }
        true
    }

    #[inline(never)]
    fn sweep(&mut self, stuck_matters: bool) -> bool {
        outlined!(self, {
            let mut movers = std::mem::take(&mut self.core.scratch.movers);
            self.list_movers(&mut movers);
            self.core.work += 8 * movers.len() as u64;
            while !movers.is_empty() && self.core.work <= self.core.work_limit {
                let mut succeeded = false;
                self.core.work += movers.len() as u64;
                for in_cell in movers.chunk_by_mut(|a, b| (a.x, a.y) == (b.x, b.y)) {
                    succeeded |= self.visit(in_cell);
                }
                movers.retain(|mover| !mover.spent);
                if !succeeded {
                    break;
                }
            }
            let bans = self.core.banned.len();
            if stuck_matters || self.observer.is_some() {
                movers.chunk_by(|a, b| (a.x, a.y) == (b.x, b.y)).for_each(|stuck| self.note_stuck(stuck));
            }
            self.core.scratch.movers = movers;
            self.empty_planes(self.layout.moves.parts());
            self.core.banned.len() > bans
        })
    }

    #[inline(always)]
    fn list_movers(&self, movers: &mut Vec<Mover>) {
        let width = self.layout.width as u32;
        movers.clear();
        for &part in self.layout.moves.parts() {
            for plane in self.present(part).members() {
                let Meaning::Movement(layer, index) = self.layout.meanings[plane] else { continue };
                let mut walk = BusyBlocks::default();
                while let Some(block) = self.next_busy(&[Part::of(plane)], &mut walk) {
                    for bit in self.block(plane, block).ones() {
                        let cell = (block * BLOCK_BITS + bit) as u32;
                        let (x, y) = ((cell % width) as u16, (cell / width) as u16);
                        movers.push(Mover { x, y, layer, moves: Moves(1 << index), spent: false });
                    }
                }
            }
        }
        if movers.len() > 1 {
            let place = |mover: &Mover| u64::from(mover.x) << 32 | u64::from(mover.y) << 16 | u64::from(mover.layer.0);
            movers.sort_unstable_by_key(place);
            movers.dedup_by(|later, kept| {
                let same = place(later) == place(kept);
                kept.moves = if same { kept.moves | later.moves } else { kept.moves };
                same
            });
        }
    }

    #[inline(always)]
    fn cell_of(&self, mover: Mover) -> usize {
        usize::from(mover.y) * self.layout.width + usize::from(mover.x)
    }

    #[inline(always)]
    pub(super) fn holds_any(&self, planes: &[Part], cell: usize) -> bool {
        planes.iter().any(|&part| self.present(part).members().any(|plane| self.bit(plane, cell)))
    }

    /// Tries each movement of one cell. Returns whether any succeeded.
    #[inline(always)]
    fn visit(&mut self, movers: &mut [Mover]) -> bool {
        let (mut succeeded, mut sound_count) = (false, 0);
        for index in 0..movers.len() {
            let mover = movers[index];
            let (from, objects) = (self.cell_of(mover), self.layout.layer(mover.layer).objects.parts());
            let Some(to) = self.destination(mover, objects) else { continue };
            if !self.core.options.quiet || movers.len() > 1 {
                let pairs = self.hear_move(mover);
                // The reference reuses a loop counter here, so that every third sound revives the spent movements.
                if (sound_count + pairs) / 3 > sound_count / 3 {
                    movers[..index].iter_mut().for_each(|earlier| earlier.spent = false);
                }
                sound_count += pairs;
            }
            (movers[index].spent, succeeded) = (true, true);
            if to == from {
                self.observe(|observer, board| observer.acted(mover.layer, from, mover.moves, board));
                continue;
            }
            self.observe(|observer, board| observer.moving(mover.layer, from, to, board));
            for &part in objects {
                for plane in self.present(part).members() {
                    if self.bit(plane, from) {
                        self.add_cell(plane, to);
                        self.remove_cell(plane, from);
                    }
                }
            }
        }
        succeeded
    }

    /// Where the movement takes its objects, if it succeeds.
    #[inline(always)]
    fn destination(&self, mover: Mover, objects: &[Part]) -> Option<usize> {
        const UP_AND_DOWN: Moves = Moves(0b11);
        let from = self.cell_of(mover);
        match mover.moves {
            Moves::ACTION | Moves::LEFT_CLICK | Moves::RIGHT_CLICK => return Some(from),
            UP_AND_DOWN => return (!self.holds_any(objects, from)).then_some(from),
            several if !several.0.is_power_of_two() => return None,
            _ => {}
        }
        let (dx, dy) = Direction::ALL[mover.moves.0.trailing_zeros() as usize].delta();
        let (x, y) = (usize::from(mover.x).wrapping_add_signed(dx), usize::from(mover.y).wrapping_add_signed(dy));
        let to = (x < self.layout.width && y < self.layout.height).then(|| y * self.layout.width + x)?;
        (!self.holds_any(objects, to)).then_some(to)
    }

    /// Notes the sounds of a success. Returns how many declarations name an object that it carries.
    fn hear_move(&mut self, mover: Mover) -> u32 {
        let (game, cell, mut pairs) = (self.game, self.cell_of(mover), 0);
        for sound in game.sounds.moved.iter().filter(|sound| game.object(sound.object).layer == mover.layer) {
            if self.core.board.has(sound.object, cell) {
                pairs += 1;
                if sound.moves.meets(mover.moves) && !self.core.options.quiet {
                    push_new(&mut self.core.sounds.moved, sound.seed);
                }
            }
        }
        pairs
    }

    /// Bans a rigid group and notes `cantmove` sounds, for the stuck movements of one cell.
    fn note_stuck(&mut self, stuck: &[Mover]) {
        let (game, cell) = (self.game, self.cell_of(stuck[0]));
        for mover in stuck {
            self.observe(|observer, board| observer.stuck(mover.layer, cell, mover.moves, board));
        }
        let core = &mut *self.core;
        let marks = core.marks.at(self.layout, cell);
        // In a cell with any mark, the reference overlooks the unmarked layers, for sounds as well.
        let noticed = || stuck.iter().filter(|mover| marks.is_none_or(|marks| marks[mover.layer.index()] != 0));
        if let (Some(marks), Some(mover)) = (marks, noticed().next()) {
            // Mixed numbers that no group has all count as one ban.
            let number = marks[mover.layer.index()].min(self.program.code.rigid_groups + 1);
            if !core.banned.contains(&number) {
                core.banned.push(number);
                self.observer.iter_mut().for_each(|observer| observer.banned(number, cell));
            }
        }
        for sound in game.sounds.blocked.iter().filter(|_| !core.options.quiet) {
            let layer = game.object(sound.object).layer;
            if core.board.has(sound.object, cell) && noticed().any(|m| m.layer == layer && m.moves.meets(sound.moves)) {
                push_new(&mut core.sounds.blocked, sound.seed);
            }
        }
    }
}
