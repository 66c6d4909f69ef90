//! Aims the viewport at the player.

use super::Machine;
use super::write::BusyBlocks;
use crate::bits::{BLOCK_BITS, Block, Lanes};
use crate::bytecode::Layout;
use crate::engine::Event;
use crate::game::{Camera, Smooth};

impl<L: Lanes, const WIDE: bool> Machine<'_, '_, L, WIDE> {
    /// Follows the player.
    #[inline(always)]
    pub(super) fn aim(&mut self) {
        if self.program.code.has_camera {
            self.move_camera(false);
        }
    }

    /// Like `aim`, but a camera that would follow from behind is put straight on the player.
    #[inline(always)]
    pub(super) fn centre(&mut self) {
        if self.program.code.has_camera {
            self.move_camera(true);
        }
    }

    /// For the moments at which the classic cameras stay where they are.
    #[inline(always)]
    pub(super) fn centre_if_smooth(&mut self) {
        if self.program.code.has_camera && matches!(self.settings().camera(), Camera::Smooth(_)) {
            self.move_camera(true);
        }
    }

    #[inline(never)]
    fn move_camera(&mut self, centres: bool) {
        let camera = self.settings().camera();
        let Some(player) = self.first_player() else { return };
        let origin = &mut self.core.registers.in_force.origin;
        *origin = origin_for(camera, self.layout, player, Some(*origin).filter(|_| !centres));
        if centres && matches!(camera, Camera::Smooth(_)) && !self.core.options.quiet {
            self.core.events.push(Event::Centred);
        }
    }

    /// The x and y of the first player cell in column order.
    #[inline(never)]
    pub(super) fn first_player(&self) -> Option<(usize, usize)> {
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

/// A smooth camera follows from its `old` origin, and with none is centred.
pub(in crate::engine) fn origin_for(
    camera: Camera,
    level: &Layout,
    (x, y): (usize, usize),
    old: Option<(u16, u16)>,
) -> (u16, u16) {
    let (x, y) = match camera {
        Camera::Whole => (0, 0),
        Camera::Flick { width, height } => (x / width * width, y / height * height),
        Camera::Zoom { width, height } => (zoom(x, width, level.width), zoom(y, height, level.height)),
        Camera::Smooth(Smooth { width, height, free, flicks, .. }) => (
            follow(x, old.map(|old| old.0.into()), width, free.0, level.width, flicks),
            follow(y, old.map(|old| old.1.into()), height, free.1, level.height, flicks),
        ),
    };
    (x as u16, y as u16)
}

/// Along one axis, the edge of a view that has `at` in its middle, as far as the level allows.
fn zoom(at: usize, view: usize, level: usize) -> usize {
    at.saturating_sub(view / 2).min(level.saturating_sub(view))
}

/// Along one axis, the edge of a view that keeps `at` within its `free` middle cells.
fn follow(at: usize, old: Option<usize>, view: usize, free: usize, level: usize, flicks: bool) -> usize {
    let middle = match old {
        None => at,
        Some(old) if at >= old + view / 2 + free.div_ceil(2) => at + 1 - free.div_ceil(2),
        Some(old) if old + view / 2 > at + free / 2 => at + free / 2,
        Some(old) => return old,
    };
    let page = ((at + free / 2).saturating_sub(view / 2) / free).min(level.saturating_sub(view) / free);
    if flicks { page * free } else { zoom(middle, view, level) }
}
