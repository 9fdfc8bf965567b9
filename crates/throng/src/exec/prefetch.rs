/// Asks for a value to be brought into the cache, so that the wait overlaps other work. It changes no result, and does
/// nothing where stable Rust has no safe way to ask.
#[inline(always)]
pub(crate) fn prefetch<T>(value: Option<&T>) {
    if let Some(value) = value {
        prefetch_at(std::slice::from_ref(value), 0);
    }
}

/// As `prefetch`, with no check: asking for a place past the end does no harm.
#[inline(always)]
pub(crate) fn prefetch_at<T>(values: &[T], place: usize) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = fearless_simd::Level::baseline().as_sse2() {
        fetch(sse2, values.as_ptr().wrapping_add(place).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = (values, place);
}

/// Asks for `count` values from `first` on to be brought into the second cache, well before a pass reaches them. The CPU
/// sees a stream only within one page of memory, and so waits at the start of each.
#[inline(always)]
pub(crate) fn prefetch_stream<T>(values: &[T], first: usize, count: usize) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = fearless_simd::Level::baseline().as_sse2() {
        const CACHE_LINE: usize = 64;
        let start = values.as_ptr().wrapping_add(first).cast::<i8>();
        for line in 0..(count * size_of::<T>()).div_ceil(CACHE_LINE) {
            fetch_far(sse2, start.wrapping_add(line * CACHE_LINE));
        }
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = (values, first, count);
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn fetch_far(sse2: Sse2, address: *const i8) {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T1 }>(address);
    }
);

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn fetch(sse2: Sse2, address: *const i8) {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address);
    }
);
