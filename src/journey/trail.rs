//! The levels that play can come back to: by winning a linked level, or by undo under `allow_undo_level`.

use std::sync::Arc;

/// `T` is all that is kept of a level as it was left. A clone is cheap, and shares what it has with the original.
pub(crate) struct Trail<T> {
    /// The level that followed the latest link.
    link: Option<Arc<Stay<T>>>,
    /// The level that an undo comes to once the present one has nothing to take back.
    earlier: Option<Arc<Stay<T>>>,
}

struct Stay<T> {
    kept: T,
    /// As it was while that level was played.
    trail: Trail<T>,
}

impl<T: Clone> Trail<T> {
    /// Play leaves a level that undo can come back to.
    pub(crate) fn leave(&mut self, kept: T) {
        self.earlier = Some(Arc::new(Stay { kept, trail: self.clone() }));
    }

    /// Play leaves a level by a link.
    pub(crate) fn link(&mut self, kept: T, undo_can_return: bool) {
        self.link = Some(Arc::new(Stay { kept, trail: self.clone() }));
        if undo_can_return {
            self.earlier.clone_from(&self.link);
        }
    }

    /// Whether a win returns.
    pub(crate) fn has_link(&self) -> bool {
        self.link.is_some()
    }

    /// The levels that wait for a return, the latest first.
    pub(crate) fn links(&self) -> impl Iterator<Item = &T> {
        std::iter::successors(self.link.as_deref(), |stay| stay.trail.link.as_deref()).map(|stay| &stay.kept)
    }

    /// Returns by the latest link.
    pub(crate) fn come_back(&mut self) -> Option<T> {
        self.link.clone().map(|stay| self.go_to(&stay))
    }

    /// Undoes into the level that was left last.
    pub(crate) fn undo(&mut self) -> Option<T> {
        self.earlier.clone().map(|stay| self.go_to(&stay))
    }

    /// Undo has used up the earlier levels.
    pub(crate) fn forget_earlier(&mut self) {
        self.earlier = None;
    }

    fn go_to(&mut self, stay: &Stay<T>) -> T {
        *self = stay.trail.clone();
        stay.kept.clone()
    }
}

impl<T> Default for Trail<T> {
    fn default() -> Self {
        Self { link: None, earlier: None }
    }
}

impl<T> Clone for Trail<T> {
    fn clone(&self) -> Self {
        Self { link: self.link.clone(), earlier: self.earlier.clone() }
    }
}

/// Without recursion, since a trail is as long as the play.
impl<T> Drop for Trail<T> {
    fn drop(&mut self) {
        let mut stays: Vec<_> = self.link.take().into_iter().chain(self.earlier.take()).collect();
        while let Some(stay) = stays.pop() {
            if let Some(Stay { mut trail, .. }) = Arc::into_inner(stay) {
                stays.extend(trail.link.take().into_iter().chain(trail.earlier.take()));
            }
        }
    }
}
