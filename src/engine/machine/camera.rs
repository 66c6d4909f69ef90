//! Aims the viewport at the player.

use super::Machine;
use super::write::BusyBlocks;
use crate::bits::{BLOCK_BITS, Block, Lanes};
use crate::bytecode::Layout;
use crate::game::Camera;

impl<L: Lanes, const WIDE: bool> Machine<'_, '_, L, WIDE> {
    #[inline(always)]
    pub(super) fn aim(&mut self) {
        let camera = self.game.prelude.camera;
        if camera != Camera::Whole
            && let Some(player) = self.first_player()
        {
            self.core.registers.in_force.origin = origin_for(camera, self.layout, player);
        }
    }

    /// The x and y of the first player cell in column order.
    #[inline(never)]
    fn first_player(&self) -> Option<(usize, usize)> {
        outlined!(self, {
            let (width, mut first) = (self.layout.width as u32, None::<(u32, u32)>);
            let mut walk = BusyBlocks::default();
            while let Some(block) = self.next_busy(self.layout.player.parts(), &mut walk) {
                for bit in self.selected(&self.game.player, block).ones() {
                    let cell = (block * BLOCK_BITS + bit) as u32;
                    let place = (cell % width, cell / width);
                    first = Some(first.map_or(place, |first| first.min(place)));
                }
            }
            first.map(|(x, y)| (x as usize, y as usize))
        })
    }
}

pub(in crate::engine) fn origin_for(camera: Camera, level: &Layout, (x, y): (usize, usize)) -> (u16, u16) {
    let zoom = |at: usize, view: usize, level: usize| at.saturating_sub(view / 2).min(level.saturating_sub(view));
    let (x, y) = match camera {
        Camera::Whole => (0, 0),
        Camera::Flick { width, height } => (x / width * width, y / height * height),
        Camera::Zoom { width, height } => (zoom(x, width, level.width), zoom(y, height, level.height)),
    };
    (x as u16, y as u16)
}
