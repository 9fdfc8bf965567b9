/// Asks for a value to be brought into the cache, so that the wait overlaps other work. It changes no result, and does
/// nothing where stable Rust has no safe way to ask.
#[inline(always)]
pub(crate) fn prefetch<T>(value: Option<&T>) {
    #[cfg(target_arch = "x86_64")]
    if let (Some(value), Some(sse2)) = (value, fearless_simd::Level::baseline().as_sse2()) {
        fetch(sse2, std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn fetch(sse2: Sse2, address: *const i8) {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address);
    }
);
