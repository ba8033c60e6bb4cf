//! Asking for memory before it is needed. It changes how long work takes, and nothing else.

/// Has the line of the cache that holds the start of `value` fetched in the background.
#[inline(always)]
pub(crate) fn prefetch<T: Copy>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch neither reads nor writes.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    // Elsewhere, stable Rust has no such hint. A read that nothing waits for does much the same.
    #[cfg(not(target_arch = "x86_64"))]
    std::hint::black_box(*value);
}
