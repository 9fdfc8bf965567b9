//! A global allocator that counts bytes. It needs `unsafe`, so it lives outside the library and a program opts in.
//!
//! ```
//! #[global_allocator]
//! static ALLOCATOR: throng_alloc::Counting = throng_alloc::Counting;
//!
//! let mut scratch = Vec::<u8>::new();
//! assert_eq!(throng_alloc::allocated_by(|| scratch.reserve_exact(100)), 100);
//! assert_eq!(throng_alloc::allocated_by(|| scratch.push(1)), 0);
//! ```
//!
//! Give [`allocated`] to Throng's profiler, with `set_allocation_counter`, and it reports the bytes allocated a step.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

static ALLOCATED: AtomicU64 = AtomicU64::new(0);
static IN_USE: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    // Constant and without a destructor, so that using it never allocates.
    static THREAD_ALLOCATED: Cell<u64> = const { Cell::new(0) };
}

/// The system's allocator, counted. Install it with `#[global_allocator]`; until then every count is 0.
#[derive(Clone, Copy, Debug, Default)]
pub struct Counting;

// SAFETY: every call goes to `System` with its arguments unchanged, and counting neither allocates nor unwinds.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are the ones that `System` needs.
        counted(unsafe { System.alloc(layout) }, 0, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as for `alloc`.
        counted(unsafe { System.alloc_zeroed(layout) }, 0, layout.size())
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        // SAFETY: as for `alloc`, and `block` came from `System`.
        counted(unsafe { System.realloc(block, layout, new_size) }, layout.size(), new_size)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        IN_USE.fetch_sub(layout.size(), Relaxed);
        // SAFETY: as for `realloc`.
        unsafe { System.dealloc(block, layout) }
    }
}

/// Counts a block that replaces one of `old_size` bytes, unless the system refused it.
fn counted(block: *mut u8, old_size: usize, new_size: usize) -> *mut u8 {
    if !block.is_null() {
        ALLOCATED.fetch_add(new_size as u64, Relaxed);
        THREAD_ALLOCATED.set(THREAD_ALLOCATED.get().wrapping_add(new_size as u64));
        // Wraps round to a subtraction when a block shrinks.
        let growth = new_size.wrapping_sub(old_size);
        PEAK.fetch_max(IN_USE.fetch_add(growth, Relaxed).wrapping_add(growth), Relaxed);
    }
    block
}

/// Bytes that all threads have ever allocated. A block that is resized counts again, at its new size.
pub fn allocated() -> u64 {
    ALLOCATED.load(Relaxed)
}

/// Bytes that the calling thread has ever allocated.
pub fn thread_allocated() -> u64 {
    THREAD_ALLOCATED.get()
}

/// Bytes allocated and not yet freed.
pub fn in_use() -> usize {
    IN_USE.load(Relaxed)
}

/// The most that [`in_use`] has been since the program began, or since [`reset_peak`].
pub fn peak() -> usize {
    PEAK.load(Relaxed)
}

/// Lowers [`peak`] to what is in use now.
pub fn reset_peak() {
    PEAK.store(in_use(), Relaxed);
}

/// Bytes that `work` allocates on the calling thread, so tests that run side by side do not disturb each other.
///
/// # Panics
/// If [`Counting`] is not the global allocator, since an answer of 0 would then prove nothing.
pub fn allocated_by(work: impl FnOnce()) -> u64 {
    let before_probe = thread_allocated();
    drop(std::hint::black_box(Box::new(0_u8)));
    let before = thread_allocated();
    assert_ne!(before, before_probe, "throng_alloc::Counting is not the #[global_allocator]");
    work();
    thread_allocated() - before
}
