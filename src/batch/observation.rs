//! The viewport as one plane of bytes to an object.

use crate::bits::ones;
use crate::engine::{Engine, View};

#[derive(Clone, Copy, Default)]
pub(crate) struct Shape {
    pub(crate) objects: usize,
    pub(crate) height: usize,
    pub(crate) width: usize,
}

impl Shape {
    /// The least that holds both.
    pub(crate) fn or(self, other: Self) -> Self {
        let Self { objects, height, width } = self;
        Self { objects: objects.max(other.objects), height: height.max(other.height), width: width.max(other.width) }
    }

    pub(crate) fn bytes(self) -> usize {
        self.objects * self.height * self.width
    }

    pub(super) fn draw(self, engine: &Engine, view: View, out: &mut [u8]) {
        let board = engine.board();
        out.fill(0);
        for object in board.present() {
            let (plane, out) = (board.plane(object), &mut out[object.index() * self.height * self.width..]);
            for (y, row) in out.chunks_mut(self.width).take(view.height).enumerate() {
                let (first, mut x) = ((view.y + y) * board.width() + view.x, 0);
                while x < view.width {
                    let (word, shift) = ((first + x) / 64, (first + x) % 64);
                    let count = (64 - shift).min(view.width - x);
                    ones(plane[word] >> shift & u64::MAX >> (64 - count), x).for_each(|x| row[x] = 1);
                    x += count;
                }
            }
        }
    }

    /// Flips the bytes for some bits of one word of an object's plane.
    #[inline(always)]
    pub(super) fn flip(
        self,
        board_width: usize,
        view: View,
        (object, word, bits): (usize, usize, u64),
        out: &mut [u8],
    ) {
        for cell in ones(bits, word * 64) {
            let (x, y) = ((cell as u32 % board_width as u32) as usize, (cell as u32 / board_width as u32) as usize);
            let (x, y) = (x.wrapping_sub(view.x), y.wrapping_sub(view.y));
            if x < view.width && y < view.height {
                out[(object * self.height + y) * self.width + x] ^= 1;
            }
        }
    }
}
