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

/// Eight rows from this one on. With `MAY_OVERRUN`, lanes past the end of a column repeat its last value.
#[derive(Clone, Copy)]
pub(crate) struct Span<const MAY_OVERRUN: bool>(pub(crate) usize);

impl<const MAY_OVERRUN: bool> Fetch for Span<MAY_OVERRUN> {
    #[inline(always)]
    fn array<T: Copy>(self, column: &[T]) -> [T; LANES] {
        match column.get(self.0..self.0 + LANES).and_then(<[T]>::first_chunk) {
            Some(values) => *values,
            None if MAY_OVERRUN => padded(&column[self.0..]),
            None => unreachable!("a whole span lies inside its column"),
        }
    }

    #[inline(always)]
    fn rows<S: Simd>(self, simd: S) -> u32x8<S> {
        lane_numbers(simd, self.0)
    }
}

#[cold]
#[inline(never)]
fn padded<T: Copy>(tail: &[T]) -> [T; LANES] {
    std::array::from_fn(|lane| tail[lane.min(tail.len() - 1)])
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
