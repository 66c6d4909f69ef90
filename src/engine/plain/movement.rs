//! Sweeps, and what is stuck after them.

use super::PlainEngine;
use crate::game::*;

impl PlainEngine<'_> {
    /// Returns whether a group was newly banned.
    pub(super) fn resolve_movement(&mut self) -> bool {
        let order = self.column_order();
        while order.iter().filter(|&&cell| self.visit(cell)).count() > 0 {}
        let bans = self.banned.len();
        for &cell in &order {
            self.note_stuck(cell);
            self.squares[cell].moves.fill(Moves::NONE);
            self.squares[cell].marks.fill(0);
        }
        self.banned.len() > bans
    }

    fn on_layer(&self, cell: usize, layer: usize) -> Vec<ObjectId> {
        self.squares[cell].objects.iter().copied().filter(|&o| self.game.object(o).layer.index() == layer).collect()
    }

    /// Returns whether any movement succeeded.
    fn visit(&mut self, cell: usize) -> bool {
        let (mut spent, mut count) = (Vec::new(), 0);
        for layer in 0..self.game.layers.len() {
            let moves = self.squares[cell].moves[layer];
            if moves.is_empty() {
                continue;
            }
            let carried = self.on_layer(cell, layer);
            let to = match Direction::ALL.into_iter().find(|&direction| Moves::of(direction) == moves) {
                Some(direction) => self.step(cell, direction).filter(|&to| self.on_layer(to, layer).is_empty()),
                None if moves == Moves::of(Direction::Up) | Moves::of(Direction::Down) => {
                    carried.is_empty().then_some(cell)
                }
                None => [Moves::ACTION, Moves::LEFT_CLICK, Moves::RIGHT_CLICK].contains(&moves).then_some(cell),
            };
            let Some(to) = to else { continue };
            for sound in self.game.sounds.moved.iter().filter(|sound| carried.contains(&sound.object)) {
                count += 1;
                if count % 3 == 0 {
                    spent.iter().for_each(|&(layer, moves)| self.squares[cell].moves[layer] = moves);
                }
                if sound.moves.meets(moves) && !self.record.moved.contains(&sound.seed) {
                    self.record.moved.push(sound.seed);
                }
            }
            self.squares[cell].objects.retain(|object| !carried.contains(object));
            self.squares[to].objects.extend(carried);
            self.squares[cell].moves[layer] = Moves::NONE;
            spent.push((layer, moves));
        }
        !spent.is_empty()
    }

    fn note_stuck(&mut self, cell: usize) {
        let (game, square) = (self.game, &self.squares[cell]);
        let marked = square.marks.iter().any(|&mark| mark != 0);
        if let Some((_, &mark)) =
            square.moves.iter().zip(&square.marks).find(|(moves, mark)| !moves.is_empty() && **mark != 0)
        {
            let mut groups = game.rules.routines.iter().flat_map(|routine| &routine.early.groups);
            self.banned.insert(if groups.any(|group| group.rigid == mark) { mark } else { u32::MAX });
        }
        for sound in game.sounds.blocked.iter().filter(|sound| square.objects.contains(&sound.object)) {
            let layer = game.object(sound.object).layer.index();
            let noticed = !marked || square.marks[layer] != 0;
            if noticed && square.moves[layer].meets(sound.moves) && !self.record.blocked.contains(&sound.seed) {
                self.record.blocked.push(sound.seed);
            }
        }
    }
}
