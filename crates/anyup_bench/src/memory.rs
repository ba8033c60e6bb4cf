//! Measuring memory by counting what is allocated.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicIsize};

/// Counting is off while work is timed, because it would tax the peers that allocate.
static IS_COUNTING: AtomicBool = AtomicBool::new(false);
static HELD: AtomicIsize = AtomicIsize::new(0);
static PEAK: AtomicIsize = AtomicIsize::new(0);

/// The system's allocator, with a tally.
pub(crate) struct Counting;

fn count(change: isize) {
    if IS_COUNTING.load(Relaxed) {
        PEAK.fetch_max(HELD.fetch_add(change, Relaxed) + change, Relaxed);
    }
}

// SAFETY: every call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size as isize - layout.size() as isize);
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        unsafe { System.dealloc(block, layout) }
    }
}

/// A value, with the heap memory that making it took.
pub(crate) struct Weighed<T> {
    pub(crate) value: T,
    /// Bytes still held afterward.
    pub(crate) held: usize,
    /// The most bytes held at once.
    pub(crate) peak: usize,
}

pub(crate) fn weigh<T>(make: impl FnOnce() -> T) -> Weighed<T> {
    HELD.store(0, Relaxed);
    PEAK.store(0, Relaxed);
    IS_COUNTING.store(true, Relaxed);
    let value = make();
    IS_COUNTING.store(false, Relaxed);
    Weighed { value, held: HELD.load(Relaxed).max(0) as usize, peak: PEAK.load(Relaxed) as usize }
}
