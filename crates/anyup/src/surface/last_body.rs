//! A memo of one entry. Pieces come body by body, so the last answer nearly always serves.

use std::cell::Cell;

use super::BodyId;

/// What was worked out for the body that was last asked about.
pub(super) struct LastBody<T>(Cell<Option<(BodyId, T)>>);

impl<T> Default for LastBody<T> {
    #[inline]
    fn default() -> Self {
        Self(Cell::new(None))
    }
}

impl<T: Copy> LastBody<T> {
    /// The answer for `body`, which `find` gives unless it is known.
    #[inline]
    pub(super) fn get_or(&self, body: BodyId, find: impl FnOnce() -> T) -> T {
        match self.0.get() {
            Some((known, answer)) if known == body => answer,
            _ => {
                let answer = find();
                self.0.set(Some((body, answer)));
                answer
            }
        }
    }
}
