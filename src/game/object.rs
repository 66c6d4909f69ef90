//! Objects, their sprites, and the layers that they live on.

use std::ops::Range;

use smallvec::SmallVec;

use crate::source::Span;

super::id::id!(
    /// An object's place in object order. The numbers have no gaps.
    #[derive(serde::Serialize, serde::Deserialize)]
    ObjectId(u16)
);
super::id::id!(
    /// A collision layer, from 0.
    LayerId(u16)
);

/// A set of objects: ascending, without repeats.
pub(crate) type Objects = SmallVec<[ObjectId; 8]>;

/// An opaque colour: red, green, blue.
pub(crate) type Rgb = [u8; 3];
/// A colour and its opacity.
pub(crate) type Rgba = [u8; 4];

#[derive(Clone, Debug)]
pub(crate) struct Object {
    /// In lower case.
    pub(crate) name: String,
    /// The name where it is defined.
    pub(crate) span: Span,
    pub(crate) layer: LayerId,
    pub(crate) sprite: Sprite,
}

/// A grid of dots, with its colours kept apart from its shape.
#[derive(Clone, Debug)]
pub(crate) struct Sprite {
    pub(crate) width: usize,
    pub(crate) height: usize,
    /// In dots, from the cell's top left corner to the sprite's.
    pub(crate) offset: (i32, i32),
    /// How many dots span the side of a cell.
    pub(crate) dots_per_cell: usize,
    /// Places in `colors`, in reading order. `None` paints nothing.
    pub(crate) dots: Vec<Option<u8>>,
    pub(crate) colors: Vec<Rgba>,
}

impl Sprite {
    /// `None` where it paints nothing, as outside its grid.
    pub(crate) fn color_at(&self, x: usize, y: usize) -> Option<Rgba> {
        let dot = (x < self.width && y < self.height).then(|| self.dots[y * self.width + x])??;
        Some(self.colors[usize::from(dot)])
    }

    /// Each dot's colour, in reading order.
    pub(crate) fn pixels(&self) -> impl Iterator<Item = Option<Rgba>> {
        self.dots.iter().map(|&dot| Some(self.colors[usize::from(dot?)]))
    }

    pub(crate) fn is_visible(&self) -> bool {
        self.dots.iter().any(Option::is_some)
    }

    pub(crate) fn stays_in_cell(&self) -> bool {
        let fits = |offset: i32, size: usize| offset >= 0 && offset as usize + size <= self.dots_per_cell;
        fits(self.offset.0, self.width) && fits(self.offset.1, self.height)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Layer {
    /// Its objects' numbers, which are consecutive.
    pub(crate) objects: Range<u16>,
    pub(crate) span: Span,
}

impl Layer {
    pub(crate) fn members(&self) -> impl Iterator<Item = ObjectId> + use<> {
        self.objects.clone().map(ObjectId)
    }
}

/// What a name asks of a cell: any one of its objects, or all of them if it is an aggregate.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Selector {
    pub(crate) objects: Objects,
    pub(crate) all: bool,
}

impl Selector {
    pub(crate) fn holds(&self, has: impl Fn(ObjectId) -> bool) -> bool {
        if self.all { self.objects.iter().all(|&o| has(o)) } else { self.objects.iter().any(|&o| has(o)) }
    }
}
