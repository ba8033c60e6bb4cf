//! The part of a navigator that is state.

#[cfg(feature = "serde")]
mod stored;

use super::budget::Ledger;
use super::level::Chart;

/// How far a [`Navigator`](super::Navigator) has got with its work, and where it has placed the
/// bodies that move. It holds no geometry.
///
/// A game that is restored without it plays on well, but its agents may set off a few ticks later
/// than they did, so it is no longer the same game.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Progress {
    pub(super) chart: Chart,
    pub(super) ledger: Option<Ledger>,
}
