//! Cutting grass, and its growing back.

mod apply;
mod harvest;
mod log;
mod record;
#[cfg(feature = "serde")]
mod saved;
mod shape;
mod snapshot;
mod stubble;
#[cfg(feature = "serde")]
mod version1;

pub use harvest::{Clipping, Harvest};
pub(super) use log::{CutHistory, Log};
pub use shape::Cut;
pub use snapshot::{Cuts, RestoreError};
pub(super) use stubble::{CachedStubble, Stubble};

use record::CutRecord;

/// Stands for a blade's whole length.
pub(super) const WHOLE: u16 = u16::MAX;
/// Less than this share of a blade is no harvest, so that a sword that is held in the stubble does
/// not reap each tick's growth.
const WORTH_CUTTING: f32 = 0.05;
