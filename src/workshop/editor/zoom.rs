//! How large the board is drawn, and which part of it shows.

use super::grid::Cell;
use crate::play::{Picture, Placement, Rect};

/// In pixels.
const LARGEST_CELL: i32 = 192;

#[derive(Clone, Copy, Default)]
pub(super) enum Zoom {
    /// The whole level if its cells can be told apart, and otherwise the part round the cursor.
    #[default]
    Usual,
    Whole,
    /// A cell's width, and the pixel of the level's top left corner.
    At(i32, (i32, i32)),
}

impl Zoom {
    /// `None` for `Usual`.
    pub(super) fn place(self, picture: &Picture, area: Rect) -> Option<Placement> {
        let (width, corner) = match self {
            Self::Usual => return None,
            Self::Whole => (picture.largest_cell(area).clamp(1, LARGEST_CELL), (area.x, area.y)),
            Self::At(width, corner) => (width, corner),
        };
        let cell = picture.cell(width);
        let size = (cell.0 * picture.size.0 as i32, cell.1 * picture.size.1 as i32);
        let held = |corner: i32, start: i32, spare: i32| {
            if spare >= 0 { start + spare / 2 } else { corner.clamp(start + spare, start) }
        };
        let corner = (held(corner.0, area.x, area.width - size.0), held(corner.1, area.y, area.height - size.1));
        Some(Placement {
            clip: Rect::new(corner.0, corner.1, size.0, size.1).within(area),
            corner,
            cell,
            lettered: false,
        })
    }

    /// The next size up or down for sprites so many dots wide, with the pixel `anchor` staying where it is.
    pub(super) fn stepped(board: Placement, dots: i32, is_in: bool, anchor: (i32, i32)) -> Self {
        let now = board.cell.0;
        let reduced = [1, 2, 3, 5, 8, 12, 20, 32].into_iter().filter(|&width| width < dots);
        let enlarged = [1, 2, 3, 4, 6, 8, 12, 16, 24].into_iter().map(|scale| scale * dots);
        let mut widths = reduced.chain(enlarged).filter(|&width| width <= LARGEST_CELL);
        let width = if is_in { widths.find(|&it| it > now) } else { widths.rfind(|&it| it < now) }.unwrap_or(now);
        let scaled =
            |anchor: i32, corner: i32| anchor - (i64::from(anchor - corner) * i64::from(width) / i64::from(now)) as i32;
        Self::At(width, (scaled(anchor.0, board.corner.0), scaled(anchor.1, board.corner.1)))
    }

    pub(super) fn panned(board: Placement, (right, down): (i32, i32)) -> Self {
        Self::At(board.cell.0, (board.corner.0 + right, board.corner.1 + down))
    }

    /// Pans no further than brings a cell into sight.
    pub(super) fn follow(&mut self, board: Placement, (x, y): Cell) {
        let (cell, clip) = (board.area_of(x, y), board.clip);
        let short = |before: i32, after: i32| before.max(0) + after.min(0);
        if let Self::At(..) = self {
            let right = short(clip.x - cell.x, clip.right() - cell.right());
            *self = Self::panned(board, (right, short(clip.y - cell.y, clip.bottom() - cell.bottom())));
        }
    }
}
