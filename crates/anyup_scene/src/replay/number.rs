//! Floats in JSON, which has no NaN or infinity.

use serde::{Deserialize, Serialize};

/// A finite float. Two are equal if their bits are.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(from = "Option<f32>")]
pub(super) struct Number(f32);

impl Number {
    /// A world refuses a control that is not finite. From any other source, it is stored as zero.
    pub(super) fn new(number: f32) -> Self {
        Self(if number.is_finite() { number } else { 0.0 })
    }

    pub(super) fn get(self) -> f32 {
        self.0
    }
}

/// Version 1 has `null` for one that was not finite.
impl From<Option<f32>> for Number {
    fn from(number: Option<f32>) -> Self {
        Self::new(number.unwrap_or_default())
    }
}

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        self.0.to_bits() == other.0.to_bits()
    }
}
