//! What an object looks like.

use super::{Canvas, Color, Offset};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Art {
    Sprite(Sprite),
    Text(TextSprite),
    Canvas(Canvas),
}

impl Art {
    pub(crate) fn sprite(&self) -> Option<&Sprite> {
        if let Self::Sprite(sprite) = self { Some(sprite) } else { None }
    }

    pub(crate) fn is_visible(&self) -> bool {
        match self {
            Self::Sprite(sprite) => sprite.dots.iter().any(Option::is_some),
            Self::Text(text) => !text.text.is_empty() && text.color != Color::TRANSPARENT,
            Self::Canvas(canvas) => !canvas.instructions.is_empty(),
        }
    }

    pub(super) fn stays_in_cell(&self, (width, height): (usize, usize)) -> bool {
        match self {
            Self::Sprite(sprite) => {
                let fits = |offset: f32, size: usize, cell: usize| offset >= 0.0 && offset + size as f32 <= cell as f32;
                fits(sprite.offset.0, sprite.width, sprite.cell.0)
                    && fits(sprite.offset.1, sprite.height, sprite.cell.1)
            }
            Self::Text(text) => text.offset == (0.0, 0.0),
            Self::Canvas(canvas) => {
                let is_square = width == height && canvas.size.0 == canvas.size.1;
                let keeps_shape = is_square || canvas.quarter_turns.is_multiple_of(2);
                canvas.offset == (0.0, 0.0) && canvas.size.0.max(canvas.size.1) <= 1.0 && keeps_shape
            }
        }
    }
}

/// A grid of dots, with its colours kept apart from its shape.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sprite {
    pub(crate) width: usize,
    pub(crate) height: usize,
    /// From the cell's top left corner to the sprite's.
    pub(crate) offset: Offset,
    /// How many dots span a cell, across and down. It is the game's own cell, except in a faulty classic sprite.
    pub(crate) cell: (usize, usize),
    /// Places in `colors`, in reading order. `None` paints nothing.
    pub(crate) dots: Vec<Option<u8>>,
    pub(crate) colors: Vec<Color>,
}

impl Sprite {
    /// Rows of any lengths, whose bottom left corner lies on the cell's before `offset` moves them.
    /// A dot with no such colour paints nothing.
    pub(crate) fn of_rows(rows: &[Vec<Option<u8>>], colors: Vec<Color>, offset: Offset, cell: (usize, usize)) -> Self {
        let (width, height) = (rows.iter().map(Vec::len).max().unwrap_or(0), rows.len());
        let shows = |&dot: &u8| colors.get(usize::from(dot)).is_some_and(|&color| color != Color::TRANSPARENT);
        let dots = rows.iter().flat_map(|row| (0..width).map(move |x| row.get(x)?.filter(shows))).collect();
        Self { width, height, offset: (offset.0, offset.1 + cell.1 as f32 - height as f32), cell, dots, colors }
    }

    /// `None` where it paints nothing, as outside its grid.
    pub(crate) fn color_at(&self, x: usize, y: usize) -> Option<Color> {
        let dot = (x < self.width && y < self.height).then(|| self.dots[y * self.width + x])??;
        Some(self.colors[usize::from(dot)])
    }

    /// Each dot's colour, in reading order.
    pub(crate) fn pixels(&self) -> impl Iterator<Item = Option<Color>> {
        self.dots.iter().map(|&dot| Some(self.colors[usize::from(dot?)]))
    }
}

/// One line of text, centred in its cell and clipped to it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TextSprite {
    pub(crate) text: String,
    pub(crate) color: Color,
    /// The em, as a share of the cell's height. Without it the text is made to fit.
    pub(crate) scale: Option<f32>,
    pub(crate) offset: Offset,
}
