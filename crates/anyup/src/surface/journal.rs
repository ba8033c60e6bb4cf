//! Which bodies have changed lately, for those who keep something in step with them.

use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};

use super::BodyId;

/// The ids of the latest edits. It records nothing until it has given out a [`Bookmark`].
#[derive(Debug, Default)]
pub(super) struct Journal {
    /// Its bookmarks share this allocation, which tells them from those of any other journal.
    identity: OnceLock<Arc<()>>,
    /// How many edits it has recorded in all.
    count: u64,
    latest: VecDeque<BodyId>,
}

/// A moment in the history of one [`Bodies`](super::Bodies).
#[derive(Clone, Debug)]
pub(crate) struct Bookmark {
    journal: Arc<()>,
    count: u64,
}

impl Clone for Journal {
    /// A copy of the bodies has a history of its own, in which no earlier bookmark holds.
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Journal {
    /// Notes an edit of `id`, which is one of so many `bodies`. It keeps about as many edits as
    /// there are bodies: a reader that is further behind does better to look at them all.
    #[inline]
    pub(super) fn record(&mut self, id: BodyId, bodies: usize) {
        const LEAST_KEPT: usize = 64;
        if self.identity.get().is_none() {
            return;
        }
        let kept = bodies + LEAST_KEPT;
        self.latest.drain(..self.latest.len().saturating_sub(kept - 1));
        self.latest.reserve(kept - self.latest.len());
        self.latest.push_back(id);
        self.count += 1;
    }

    pub(super) fn bookmark(&self) -> Bookmark {
        Bookmark { journal: self.identity.get_or_init(Arc::default).clone(), count: self.count }
    }

    pub(super) fn since(&self, bookmark: &Bookmark) -> Option<impl Iterator<Item = BodyId>> {
        self.identity.get().filter(|own| Arc::ptr_eq(own, &bookmark.journal))?;
        let missed = usize::try_from(self.count - bookmark.count).ok()?;
        Some(self.latest.range(self.latest.len().checked_sub(missed)?..).copied())
    }
}
