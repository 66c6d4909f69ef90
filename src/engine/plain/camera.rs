//! Where the viewport is.

use super::{Feature, PlainEngine};
use crate::game::*;

impl PlainEngine<'_> {
    pub(super) fn aim(&mut self) {
        self.move_camera(false);
    }

    pub(super) fn centre(&mut self) {
        self.move_camera(true);
    }

    pub(super) fn centre_if_smooth(&mut self) {
        if let Camera::Smooth(_) = self.game.settings(&self.settings).camera() {
            self.centre();
        }
    }

    fn move_camera(&mut self, centres: bool) {
        let Some(&cell) = self.cells_with(&self.game.player).first() else { return };
        let (x, y) = (cell % self.width, cell / self.width);
        let zoom = |at: usize, view: usize, level: usize| {
            (at as i64 - view as i64 / 2).min(level as i64 - view as i64).max(0) as usize
        };
        let (camera, old) = (self.game.settings(&self.settings).camera(), self.origin);
        self.origin = match camera {
            Camera::Whole => (0, 0),
            Camera::Flick { width, height } => (x - x % width, y - y % height),
            Camera::Zoom { width, height } => (zoom(x, width, self.width), zoom(y, height, self.height)),
            Camera::Smooth(Smooth { width, height, free, flicks, .. }) => (
                smooth([x, self.origin.0, width, free.0, self.width], flicks, centres),
                smooth([y, self.origin.1, height, free.1, self.height], flicks, centres),
            ),
        };
        self.features
            .extend((matches!(camera, Camera::Smooth(_)) && !centres && self.origin != old).then_some(Feature::Smooth));
    }
}

/// Works with the cell that the camera looks at, and gives the viewport's edge.
fn smooth(lengths: [usize; 5], flicks: bool, centres: bool) -> usize {
    let [player, edge, view, free, level] = lengths.map(|length| length as i64);
    let (below, above) = (|n: i64| n / 2, |n: i64| (n + 1) / 2);
    let hold = |cell: i64| cell.max(below(view)).min(level - above(view));
    let pages = (player - below(view) + below(free)).div_euclid(free).max(0).min((level - view).div_euclid(free));
    let choose = |cell: i64| if flicks { below(view) + free * pages } else { hold(cell) };
    let target = match edge + below(view) {
        _ if centres => choose(player),
        old if player - old >= above(free) => choose(player - above(free) + 1),
        old if old - player > below(free) => choose(player + below(free)),
        _ => return edge as usize,
    };
    (target - below(view)).min(level - view).max(0) as usize
}
