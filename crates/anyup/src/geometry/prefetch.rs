//! Asking for memory before it is needed. It changes how long work takes, and nothing else.

/// Has all of `value` fetched in the background, where the processor can be asked to.
#[inline(always)]
pub(crate) fn prefetch_all<T>(value: &T) {
    /// The bytes in a line of the cache.
    const LINE: usize = 64;
    for line in 0..size_of::<T>().div_ceil(LINE) {
        prefetch_at(std::ptr::from_ref(value).cast::<i8>().wrapping_add(line * LINE));
    }
}

/// The same for the start of one of `items`. A wrong `index` does no harm, and so is not checked.
#[inline(always)]
pub(crate) fn prefetch_item<T>(items: &[T], index: usize) {
    prefetch_at(items.as_ptr().wrapping_add(index).cast());
}

/// Has the line of the cache that holds the start of `value` fetched in the background.
#[inline(always)]
pub(crate) fn prefetch<T: Copy>(value: &T) {
    prefetch_at(std::ptr::from_ref(value).cast());
    // Elsewhere, stable Rust has no such hint. A read that nothing waits for does much the same.
    #[cfg(not(target_arch = "x86_64"))]
    std::hint::black_box(*value);
}

#[inline(always)]
fn prefetch_at(_address: *const i8) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch neither reads nor writes.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(_address);
    }
}
