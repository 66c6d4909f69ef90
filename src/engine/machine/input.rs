//! Puts an input on the board: movements for the player, or what the mouse does to a cell.

use super::Machine;
use super::write::BusyBlocks;
use crate::bits::{Block, Lanes};
use crate::engine::Input;
use crate::game::Mouse;

impl<L: Lanes, const WIDE: bool> Machine<'_, '_, L, WIDE> {
    #[inline(always)]
    pub(super) fn give_input(&mut self, input: Input) {
        let (game, layout) = (self.game, self.layout);
        self.core.scratch.players.clear();
        if let Input::Mouse(event, x, y) = input {
            return self.point(event, usize::from(y) * layout.width + usize::from(x));
        }
        let Some(movement) = input.movement_index() else { return };

        let mut walk = BusyBlocks::default();
        while let Some(block) = self.next_busy(layout.player.parts(), &mut walk) {
            for &part in layout.player.parts() {
                for plane in self.present(part).members() {
                    let moved =
                        if game.player.all { self.selected(&game.player, block) } else { self.block(plane, block) };
                    let layer = layout.layer(game.object(layout.object_of(plane)).layer);
                    self.add(layer.by_move[movement] as usize, block, moved);
                }
            }
        }
        self.note_players();
    }

    #[inline(never)]
    fn point(&mut self, event: Mouse, cell: usize) {
        let (game, layout) = (self.game, self.layout);
        outlined!(self, {
            if let Some(object) = game.prelude.mouse[event as usize] {
                let rivals = layout.layer(game.object(object).layer).objects.parts();
                for &rivals in rivals.iter().filter(|_| !game.dialect.mouse_joins_layer) {
                    self.clear_cell(rivals, cell);
                }
                self.add_cell(layout.plane_of(object), cell);
            }
            for click in game.prelude.click(event).indices() {
                for layer in &layout.layers {
                    if self.holds_any(layer.objects.parts(), cell) {
                        self.add_cell(layer.by_move[click] as usize, cell);
                    }
                }
            }
            if game.dialect.mouse_needs_movement {
                self.note_players();
            }
        });
    }

    /// For `require_player_movement`.
    #[inline(always)]
    pub(super) fn note_players(&mut self) {
        let mut walk = BusyBlocks::default();
        while self.game.prelude.require_player_movement
            && let Some(block) = self.next_busy(self.layout.player.parts(), &mut walk)
        {
            let cells = self.selected(&self.game.player, block);
            if !cells.is_empty() {
                self.core.scratch.players.push((block, cells.chunk()));
            }
        }
    }
}
