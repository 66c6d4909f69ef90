//! Rectangles of pixels, and where a board lies among them.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rect {
    pub(crate) x: i32,
    pub(crate) y: i32,
    pub(crate) width: i32,
    pub(crate) height: i32,
}

impl Rect {
    pub(crate) fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width: width.max(0), height: height.max(0) }
    }

    pub(crate) fn right(self) -> i32 {
        self.x + self.width
    }

    pub(crate) fn bottom(self) -> i32 {
        self.y + self.height
    }

    pub(crate) fn is_empty(self) -> bool {
        self.width == 0 || self.height == 0
    }

    pub(crate) fn pixels(self) -> u64 {
        self.width as u64 * self.height as u64
    }

    pub(crate) fn contains(self, x: i32, y: i32) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    pub(crate) fn within(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        Self::new(x, y, self.right().min(other.right()) - x, self.bottom().min(other.bottom()) - y)
    }

    /// The least that holds both.
    pub(crate) fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        Self::new(x, y, self.right().max(other.right()) - x, self.bottom().max(other.bottom()) - y)
    }

    pub(crate) fn inset(self, x: i32, y: i32) -> Self {
        Self::new(self.x + x, self.y + y, self.width - 2 * x, self.height - 2 * y)
    }

    pub(crate) fn centered(self, width: i32, height: i32) -> Self {
        Self::new(self.x + (self.width - width) / 2, self.y + (self.height - height) / 2, width, height)
    }

    /// Takes a strip off the top, and returns it.
    pub(crate) fn cut_top(&mut self, height: i32) -> Self {
        let strip = Self { height: height.clamp(0, self.height), ..*self };
        (self.y, self.height) = (strip.bottom(), self.height - strip.height);
        strip
    }

    pub(crate) fn cut_bottom(&mut self, height: i32) -> Self {
        let height = height.clamp(0, self.height);
        self.height -= height;
        Self { y: self.bottom(), height, ..*self }
    }

    pub(crate) fn cut_left(&mut self, width: i32) -> Self {
        let strip = Self { width: width.clamp(0, self.width), ..*self };
        (self.x, self.width) = (strip.right(), self.width - strip.width);
        strip
    }

    pub(crate) fn cut_right(&mut self, width: i32) -> Self {
        let width = width.clamp(0, self.width);
        self.width -= width;
        Self { x: self.right(), width, ..*self }
    }
}

/// Where a level's cells fall on the surface.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Placement {
    /// The part of the surface that shows the board.
    pub(crate) clip: Rect,
    /// Where the level's top left corner is, which may be outside `clip`.
    pub(crate) corner: (i32, i32),
    /// A cell's width and height.
    pub(crate) cell: (i32, i32),
    /// Whether each cell is a character, because a terminal has no room for its sprites.
    pub(crate) lettered: bool,
}

impl Placement {
    /// The cell under a pixel, as x and y.
    pub(crate) fn cell_at(&self, x: i32, y: i32) -> Option<(usize, usize)> {
        let index = |pixel: i32, corner: i32, size: i32| ((pixel - corner) / size) as usize;
        (self.clip.contains(x, y)).then(|| (index(x, self.corner.0, self.cell.0), index(y, self.corner.1, self.cell.1)))
    }

    pub(crate) fn area_of(&self, x: usize, y: usize) -> Rect {
        let (width, height) = self.cell;
        Rect::new(self.corner.0 + x as i32 * width, self.corner.1 + y as i32 * height, width, height)
    }
}
