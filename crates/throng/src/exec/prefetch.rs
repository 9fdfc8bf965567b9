use std::hint::black_box;

const CACHE_LINE: usize = 64;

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

/// As `prefetch_at`, for a value that may straddle two lines of the cache.
#[inline(always)]
pub(crate) fn prefetch_record<T>(values: &[T], place: usize) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = fearless_simd::Level::baseline().as_sse2() {
        let first = values.as_ptr().wrapping_add(place).cast::<i8>();
        fetch(sse2, first);
        fetch(sse2, first.wrapping_add(size_of::<T>() - 1));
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
        let start = values.as_ptr().wrapping_add(first).cast::<i8>();
        for line in 0..(count * size_of::<T>()).div_ceil(CACHE_LINE) {
            fetch_far(sse2, start.wrapping_add(line * CACHE_LINE));
        }
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = (values, first, count);
}

/// For wasm, which has no prefetch: reads `count` values from `first` on in one burst, which the CPU sees as a stream. A
/// pass that jumps about in them would wait for each line in turn. It must be long, since it waits for the first line.
#[inline(always)]
pub(crate) fn read_ahead<T: Copy>(values: &[T], first: usize, count: usize) {
    if cfg!(target_family = "wasm") {
        let values = values.get(first..values.len().min(first.saturating_add(count))).unwrap_or_default();
        values.chunks_exact(CACHE_LINE / size_of::<T>()).for_each(|line| _ = black_box(line[0]));
    }
}

/// Asks for values all over a column at once. With no prefetch they are read, in a loop so short that the waits overlap.
#[inline(always)]
pub(crate) fn prefetch_each<T: Copy>(values: &[T], places: impl Iterator<Item = usize>) {
    for place in places {
        if cfg!(target_arch = "x86_64") {
            prefetch_at(values, place);
        } else if let Some(&value) = values.get(place) {
            black_box(value);
        }
    }
}

/// Reads a word of each line of a column that `reads` reads in no order will follow, if they would meet most lines and
/// those would stay in the last cache. In order they come from memory several times as fast.
pub(crate) fn warm<T>(values: &[T], reads: usize, word: impl Fn(&T) -> u32) {
    const MOST_BYTES: usize = 4 << 20;
    if size_of_val(values) <= MOST_BYTES.min(reads * CACHE_LINE / 2) {
        let lines = values.iter().step_by((CACHE_LINE / size_of::<T>()).max(1));
        black_box(lines.fold(0, |all, value| all ^ word(value)));
    }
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
