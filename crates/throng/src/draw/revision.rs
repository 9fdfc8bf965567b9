//! Numbers by which a cache tells whether what it holds is current.

use std::sync::atomic::{AtomicU64, Ordering};

/// A number that no earlier call in this process returned, so that two maps or fonts never share one.
pub(super) fn next_revision() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
