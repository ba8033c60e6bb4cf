//! Running the narrow phase with the best instructions that the processor has.

use fearless_simd::{Level, dispatch};

/// Does `work`, with all that is inlined into it compiled for AVX2 or AVX-512 where there is that.
/// Operations are neither fused nor reordered, so the bits are the same.
#[inline(always)]
pub(crate) fn with_best_simd<T>(work: impl FnOnce() -> T) -> T {
    dispatch!(Level::new(), _simd => work())
}
