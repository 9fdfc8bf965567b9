//! The counts are global, so one test checks them in turn.

use std::hint::black_box;
use throng_alloc::{Counting, allocated, allocated_by, in_use, peak, reset_peak};

#[global_allocator]
static ALLOCATOR: Counting = Counting;

const MEGABYTE: usize = 1 << 20;

#[test]
fn counts_follow_growing_shrinking_freeing_and_other_threads() {
    let before = in_use();
    let megabytes_over_before = |bytes: usize| (bytes + MEGABYTE / 2 - before) / MEGABYTE;

    let mut block = black_box(vec![0_u8; 2 * MEGABYTE]);
    assert_eq!(allocated_by(|| block.reserve_exact(3 * MEGABYTE)), 5 * MEGABYTE as u64);
    assert_eq!(megabytes_over_before(in_use()), 5);
    block.shrink_to_fit();
    assert_eq!([in_use(), peak()].map(megabytes_over_before), [2, 5]);
    drop(block);
    reset_peak();
    assert_eq!([in_use(), peak()].map(megabytes_over_before), [0, 0]);

    let total_before = allocated();
    let on_this_thread = allocated_by(|| drop(std::thread::spawn(|| black_box(vec![1_u8; MEGABYTE])).join()));
    assert!(on_this_thread < MEGABYTE as u64);
    assert!(allocated() - total_before >= MEGABYTE as u64);
}
