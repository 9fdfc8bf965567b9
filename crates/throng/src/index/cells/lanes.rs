//! Loads of eight rows. The width is eight at every SIMD level, so sums across lanes have the same bits.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, mask32x8, u32x8};

pub(crate) const LANES: usize = 8;
/// Rows that are tested together: one for each bit of a word.
pub(crate) const GROUP: usize = 64;

/// `first`, `first + 1` and so on.
#[inline(always)]
pub(crate) fn lane_numbers<S: Simd>(simd: S, first: usize) -> u32x8<S> {
    u32x8::simd_from(simd, [0, 1, 2, 3, 4, 5, 6, 7]) + first as u32
}

/// The first `count` lanes. `count` is under 2^31.
#[inline(always)]
pub(crate) fn first_lanes<S: Simd>(simd: S, count: usize) -> mask32x8<S> {
    lane_numbers(simd, 0).bitcast::<i32x8<S>>().simd_lt(count as i32)
}

/// Writes the `wanted` lanes in order from `len` on, and returns the new length. Eight places must be free there.
#[inline(always)]
pub(crate) fn append<S: Simd>(list: &mut [u32], len: usize, values: u32x8<S>, wanted: mask32x8<S>) -> usize {
    let (simd, out) = (values.simd, &mut list[len..len + LANES]);
    if size_of::<S::u32s>() >= size_of::<u32x8<S>>() {
        values.compress(wanted).store_slice(out);
        return len + wanted.to_bitmask().count_ones() as usize;
    }
    // Where a register holds four lanes, compressing eight at once goes byte by byte.
    let ((low, high), (front, back)) = (values.split(), simd.split_mask32x8(wanted));
    let middle = (front.to_bitmask() & 0xf).count_ones() as usize;
    low.compress(front).store_slice(&mut out[..4]);
    high.compress(back).store_slice(&mut out[middle..middle + 4]);
    len + middle + back.to_bitmask().count_ones() as usize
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

/// From a vector for each of four fields to eight records.
#[inline(always)]
pub(crate) fn store_records<S: Simd>([a, b, c, d]: [f32x8<S>; 4], records: &mut [[f32; LANES]; 4]) {
    let (evens, odds) = (a.interleave(c), b.interleave(d));
    let (front, back) = (evens.0.interleave(odds.0), evens.1.interleave(odds.1));
    *records = [front.0.into(), front.1.into(), back.0.into(), back.1.into()];
}

/// The reverse of `store_records`.
#[inline(always)]
pub(crate) fn load_records<S: Simd>(simd: S, [a, b, c, d]: &[[f32; LANES]; 4]) -> [f32x8<S>; 4] {
    let (front, back) = (f32x8::simd_from(simd, *a).deinterleave(*b), f32x8::simd_from(simd, *c).deinterleave(*d));
    let (evens, odds) = (front.0.deinterleave(back.0), front.1.deinterleave(back.1));
    [evens.0, odds.0, evens.1, odds.1]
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

/// Makes a bit of each byte, which is 0 or 1. Tests that fill such bytes vectorise at every level.
#[inline(always)]
pub(crate) fn pack_flags(flags: &[u8; GROUP]) -> u64 {
    let byte = |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks().0.iter().rfold(0, |bits, eight| bits << 8 | byte(eight))
}

/// A bit for each of up to `GROUP` rows that is on any of `layers`.
#[inline]
pub(crate) fn members_on(group: &[u32], layers: u32) -> u64 {
    if group.iter().fold(0, |any, own| any | own) & layers == 0 {
        return 0;
    }
    let mut flags = [0_u8; GROUP];
    flags.iter_mut().zip(group).for_each(|(flag, own)| *flag = u8::from(own & layers != 0));
    pack_flags(&flags)
}

/// Marks the branch that calls it as rare.
#[cold]
pub(crate) fn rarely() {}
