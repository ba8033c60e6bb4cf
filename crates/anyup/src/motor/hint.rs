//! Notes in a motor's state that comparisons ignore.

use std::fmt;

/// A note that is no part of the state: two states that differ only in it are equal.
#[derive(Clone, Copy, Default)]
pub(super) struct Hint<T>(pub(super) T);

impl<T> PartialEq for Hint<T> {
    fn eq(&self, _other: &Self) -> bool {
        true
    }
}

impl<T> fmt::Debug for Hint<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("_")
    }
}
