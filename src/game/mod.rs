//! The compiled game: immutable, and shared between threads.

mod counter;
mod level;
mod object;
mod prelude;
mod rule;
mod sketch;
mod sound;
mod win;

pub(crate) use counter::*;
pub(crate) use level::*;
pub(crate) use object::*;
pub use prelude::Mouse;
pub(crate) use prelude::{Camera, Prelude};
pub(crate) use rule::*;
pub(crate) use sketch::sketch;
pub(crate) use sound::*;
pub(crate) use win::*;

/// A compiled script.
#[derive(Clone, Debug)]
pub(crate) struct Game {
    pub(crate) prelude: Prelude,
    /// In object order: by layer, then by place in the layer's line.
    pub(crate) objects: Vec<Object>,
    pub(crate) layers: Vec<Layer>,
    /// What input moves. It has no objects if the game has no player.
    pub(crate) player: Selector,
    /// The default background, if there is one.
    pub(crate) background: Option<ObjectId>,
    /// Each character that a level may use, with the objects that it places.
    pub(crate) glyphs: Vec<(char, Objects)>,
    pub(crate) sounds: Sounds,
    pub(crate) rules: Rules,
    pub(crate) win_conditions: Vec<WinCondition>,
    pub(crate) levels: Vec<Level>,
    /// The levels and the messages between them, in order.
    pub(crate) entries: Vec<Entry>,
    pub(crate) sections: Vec<Section>,
    /// The predefined counters, then the script's own. A classic script has the predefined ones too.
    pub(crate) counters: Vec<Counter>,
}

impl Game {
    pub(crate) fn object(&self, id: ObjectId) -> &Object {
        &self.objects[id.index()]
    }

    pub(crate) fn layer(&self, id: LayerId) -> &Layer {
        &self.layers[id.index()]
    }

    /// Whether the object is on the background's layer.
    pub(crate) fn is_background(&self, object: ObjectId) -> bool {
        self.background.is_some_and(|background| self.object(background).layer == self.object(object).layer)
    }

    /// The objects, with `floor` under them if they have no background of their own.
    pub(crate) fn on_floor(&self, objects: &[ObjectId], floor: Option<ObjectId>) -> Objects {
        let floor = floor.filter(|_| !objects.iter().any(|&object| self.is_background(object)));
        let mut all: Objects = objects.iter().copied().chain(floor).collect();
        all.sort_unstable();
        all
    }
}

/// Declares an index into one of the game's tables.
macro_rules! id {
    ($(#[$doc:meta])* $name:ident($raw:ty)) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub(crate) struct $name(pub(crate) $raw);

        impl $name {
            pub(crate) const fn new(index: usize) -> Self {
                Self(index as $raw)
            }

            pub(crate) const fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}
use id;
