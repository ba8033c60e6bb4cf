//! Things that are kept for the next use, so that a warm tick allocates nothing.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Spare things, which any thread may take and give back. A clone has none.
#[derive(Debug)]
pub(super) struct Pool<T>(Mutex<Vec<T>>);

impl<T> Pool<T> {
    pub(super) fn take(&self) -> Option<T> {
        self.spares().pop()
    }

    pub(super) fn give(&self, spare: T) {
        self.spares().push(spare);
    }

    pub(super) fn len(&self) -> usize {
        self.spares().len()
    }

    /// Has `make` add spares until there are at least `count`.
    pub(super) fn stock(&self, count: usize, make: impl FnMut() -> T) {
        let mut spares = self.spares();
        let count = count.max(spares.len());
        spares.resize_with(count, make);
    }

    fn spares(&self) -> MutexGuard<'_, Vec<T>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> Clone for Pool<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}
