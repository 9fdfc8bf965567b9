//! The quick test of discs in `f32`, and the way from its bits to exact lists of ids.

use super::rows::Rows;
use crate::index::cells::{LANES, set_bits};
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, u8x16, u32x8};

/// A bit for each lane.
pub(super) type Lanes = u32;

/// The first `count` lanes.
#[inline(always)]
pub(super) fn first_lanes(count: usize) -> Lanes {
    (1 << count.min(LANES)) - 1
}

/// How far a squared distance in `f32` must be from a squared reach, as a share of it, to settle a test.
const DOUBT: f32 = 2e-6;

/// The squared distances within which two discs may touch, and surely do. A removed one touches nothing.
#[inline(always)]
pub(super) fn limits<S: Simd>(a: f32x8<S>, b: f32x8<S>) -> [f32x8<S>; 2] {
    let reach = (a + b) * (a + b).abs();
    [reach * (1.0 + DOUBT) + f32::MIN_POSITIVE, reach * (1.0 - DOUBT) - f32::MIN_POSITIVE]
}

/// The lanes in which two centres are within the first of their `limits`, and those within the second.
#[inline(always)]
pub(super) fn touching<S: Simd>(a: [f32x8<S>; 2], b: [f32x8<S>; 2], [maybe, sure]: [f32x8<S>; 2]) -> [Lanes; 2] {
    let squared = (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]);
    [squared.simd_le(maybe).to_bitmask() as Lanes, squared.simd_lt(sure).to_bitmask() as Lanes]
}

/// The lanes that are hits, given the two sets from `touching`. `exact` settles the doubtful ones.
#[inline(always)]
pub(super) fn settled(rows: &Rows<'_>, [maybe, sure]: [Lanes; 2], exact: impl Fn(usize) -> bool) -> Lanes {
    let doubtful = if rows.are_circles() { maybe & !sure } else { maybe };
    if doubtful == 0 { maybe } else { maybe & !failures(doubtful, exact) }
}

#[cold]
#[inline(never)]
fn failures(lanes: Lanes, exact: impl Fn(usize) -> bool) -> Lanes {
    set_bits(lanes).filter(|&lane| !exact(lane)).fold(0, |bits, lane| bits | 1 << lane)
}

/// Lists of ids on their way to a visitor, one for each body in a test. Nothing branches on what was found.
pub(super) struct Found<const SIDES: usize, const ROOM: usize> {
    ids: [[u32; ROOM]; SIDES],
}

impl<const SIDES: usize, const ROOM: usize> Found<SIDES, ROOM> {
    /// The longest that the lists may be before `add`.
    pub(super) const NEARLY_FULL: usize = ROOM - LANES;

    #[inline(always)]
    pub(super) fn new() -> Self {
        Self { ids: [[0; _]; _] }
    }

    /// Adds some lanes of `ids` to lists that are `len` long, and returns their new length.
    #[inline(always)]
    pub(super) fn add<S: Simd>(&mut self, len: usize, ids: [u32x8<S>; SIDES], lanes: Lanes) -> usize {
        let (simd, [front, back]) = (ids[0].simd, [lanes & 0xf, lanes >> 4 & 0xf]);
        let middle = len + front.count_ones() as usize;
        let [front, back] =
            [u8x16::simd_from(simd, PACKINGS[front as usize]), u8x16::simd_from(simd, PACKINGS[back as usize])];
        for (list, ids) in self.ids.iter_mut().zip(ids) {
            let (low, high) = ids.split();
            low.swizzle_dyn_within_blocks(front).store_slice(&mut list[len..len + 4]);
            high.swizzle_dyn_within_blocks(back).store_slice(&mut list[middle..middle + 4]);
        }
        len + lanes.count_ones() as usize
    }

    #[inline(always)]
    pub(super) fn first(&self, len: usize) -> [&[u32]; SIDES] {
        self.ids.each_ref().map(|list| &list[..len])
    }
}

/// For each set of four lanes, the shuffle of bytes that moves them to the front.
static PACKINGS: [[u8; 16]; 16] = {
    let (mut table, mut entry) = ([[0; 16]; 16], 0_usize);
    while entry < 16 * 16 {
        let (lanes, byte) = (entry / 16, entry % 16);
        if lanes >> (byte / 4) & 1 != 0 {
            table[lanes][4 * (lanes & ((1 << (byte / 4)) - 1)).count_ones() as usize + byte % 4] = byte as u8;
        }
        entry += 1;
    }
    table
};
