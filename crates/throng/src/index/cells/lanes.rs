//! Loads of eight rows. The width is eight at every SIMD level, so sums across lanes have the same bits.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, u32x8};

pub(crate) const LANES: usize = 8;

/// `first`, `first + 1` and so on.
#[inline(always)]
pub(crate) fn lane_numbers<S: Simd>(simd: S, first: usize) -> u32x8<S> {
    u32x8::simd_from(simd, [0, 1, 2, 3, 4, 5, 6, 7]) + first as u32
}

/// A choice of one row for each lane.
pub(crate) trait Fetch: Copy {
    fn array<T: Copy>(self, column: &[T]) -> [T; LANES];

    fn rows<S: Simd>(self, simd: S) -> u32x8<S>;

    #[inline(always)]
    fn floats<S: Simd>(self, simd: S, column: &[f32]) -> f32x8<S> {
        self.array(column).simd_into(simd)
    }

    #[inline(always)]
    fn bits<S: Simd>(self, simd: S, column: &[u32]) -> u32x8<S> {
        self.array(column).simd_into(simd)
    }
}

/// One row in every lane.
#[derive(Clone, Copy)]
pub(crate) struct One(pub(crate) usize);

impl Fetch for One {
    #[inline(always)]
    fn array<T: Copy>(self, column: &[T]) -> [T; LANES] {
        [column[self.0]; LANES]
    }

    #[inline(always)]
    fn rows<S: Simd>(self, simd: S) -> u32x8<S> {
        u32x8::splat(simd, self.0 as u32)
    }
}

/// Eight rows from this one on, all of which exist.
#[derive(Clone, Copy)]
pub(crate) struct Span(pub(crate) usize);

impl Fetch for Span {
    #[inline(always)]
    fn array<T: Copy>(self, column: &[T]) -> [T; LANES] {
        array_at(column, self.0)
    }

    #[inline(always)]
    fn rows<S: Simd>(self, simd: S) -> u32x8<S> {
        lane_numbers(simd, self.0)
    }
}

/// `N` values from `first` on.
#[inline(always)]
pub(crate) fn array_at<T: Copy, const N: usize>(column: &[T], first: usize) -> [T; N] {
    // Rows fit 32 bits. Saying so spares a check for overflow.
    let first = first as u32 as usize;
    *column[first..first + N].first_chunk().expect("the slice is that long")
}

/// The fewer than `N` values at the end of a column, and then zeros.
#[cold]
#[inline(never)]
pub(crate) fn padded<T: Copy + Default, const N: usize>(rest: &[T]) -> [T; N] {
    std::array::from_fn(|lane| rest.get(lane).copied().unwrap_or_default())
}

/// The places of the set bits, lowest first.
#[inline(always)]
pub(crate) fn set_bits(bits: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut bits = bits.into();
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        place
    })
}

/// Marks the branch that calls it as rare.
#[cold]
pub(crate) fn rarely() {}
