//! A test binary that forgets to install the allocator.

#[test]
#[should_panic(expected = "is not the #[global_allocator]")]
fn a_count_that_would_prove_nothing_is_refused() {
    throng_alloc::allocated_by(|| ());
}
