//! Work that is done again only when what it depends on changes.

use crate::problem::Result;

/// How some work went, and what it was done for. With it, neither a success nor a failure is
/// repeated until something changes.
pub(crate) struct Memo<K> {
    key: Option<K>,
    pub(crate) outcome: Result,
}

impl<K> Default for Memo<K> {
    fn default() -> Self {
        Self { key: None, outcome: Ok(()) }
    }
}

impl<K: PartialEq> Memo<K> {
    /// Does `work` unless it was last done for this `key`, and gives how it went.
    pub(crate) fn run(&mut self, key: K, work: impl FnOnce() -> Result) -> Result {
        if self.is_due(key) {
            self.outcome = work();
        }
        self.outcome.clone()
    }

    /// Takes note of `key`, and says whether the work must be done for it. This is for work that
    /// needs all of the memo's owner.
    pub(crate) fn is_due(&mut self, key: K) -> bool {
        let is_due = self.key.as_ref() != Some(&key);
        self.key = Some(key);
        is_due
    }
}
