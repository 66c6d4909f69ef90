//! Typed indices.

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
pub(super) use id;
