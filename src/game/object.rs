//! Objects, and the layers that they live on.

use std::ops::Range;

use smallvec::SmallVec;

use super::Art;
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

#[derive(Clone, Debug)]
pub(crate) struct Object {
    /// In lower case.
    pub(crate) name: String,
    /// The name where it is defined.
    pub(crate) span: Span,
    pub(crate) layer: LayerId,
    pub(crate) art: Art,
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
