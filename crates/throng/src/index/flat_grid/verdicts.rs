//! The quick test of discs in `f32`, and the way from its bits to exact lists of ids.

use super::rows::Rows;
use crate::index::cells::{LANES, set_bits};
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, u32x8};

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

/// The outcome of the quick test of eight lanes.
#[derive(Clone, Copy)]
pub(super) struct Verdict<const SIDES: usize> {
    /// The row of the first lane, for each body in the test.
    firsts: [u32; SIDES],
    /// The lanes that may be hits, and above them those that surely are.
    lanes: u32,
}

impl<const SIDES: usize> Verdict<SIDES> {
    #[inline(always)]
    pub(super) fn new(firsts: [usize; SIDES], [maybe, sure]: [Lanes; 2]) -> Self {
        Self { firsts: firsts.map(|first| first as u32), lanes: maybe | sure << LANES }
    }
}

/// Verdicts wait here, and become lists of rows in a loop of their own. Then no load of the quick test waits for a
/// store whose address depends on the test before, and nothing branches on what was found.
pub(super) struct Verdicts<const SIDES: usize, const ROOM: usize> {
    pub(super) list: [Verdict<SIDES>; ROOM],
    rows: [[[u32; LANES]; ROOM]; SIDES],
}

impl<const SIDES: usize, const ROOM: usize> Verdicts<SIDES, ROOM> {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self { list: [Verdict { firsts: [0; SIDES], lanes: 0 }; _], rows: [[[0; _]; _]; _] }
    }

    /// The ids found by the first `count` verdicts. `exact` settles the doubtful lanes, given their rows. The rows of
    /// a side go up by its `steps` from lane to lane, which are 1 or 0.
    #[inline(always)]
    pub(super) fn take<S: Simd>(
        &mut self,
        (simd, rows): (S, &Rows<'_>),
        count: usize,
        steps: [u32; SIDES],
        exact: impl Fn([usize; SIDES]) -> bool,
    ) -> [&[u32]; SIDES] {
        let (trusted, mut len) = (if rows.are_circles() { !0 } else { 0 }, 0);
        for &Verdict { firsts, lanes } in &self.list[..count] {
            let (mut maybe, sure) = (lanes & first_lanes(LANES), lanes >> LANES);
            if maybe & !(sure & trusted) != 0 {
                maybe &= !failures(maybe & !(sure & trusted), firsts, steps, &exact);
            }
            let lanes = u32x8::simd_from(simd, LANE_NUMBERS[maybe as u8 as usize]);
            for side in 0..SIDES {
                ((lanes & steps[side].wrapping_neg()) + firsts[side])
                    .store_slice(&mut self.rows[side].as_flattened_mut()[len..len + LANES]);
            }
            len += maybe.count_ones() as usize;
        }
        if let Some(ids) = rows.ids {
            for side in &mut self.rows {
                side.as_flattened_mut()[..len].iter_mut().for_each(|row| *row = ids[*row as usize]);
            }
        }
        self.rows.each_ref().map(|side| &side.as_flattened()[..len])
    }
}

#[cold]
#[inline(never)]
fn failures<const SIDES: usize>(
    lanes: Lanes,
    firsts: [u32; SIDES],
    steps: [u32; SIDES],
    exact: &impl Fn([usize; SIDES]) -> bool,
) -> Lanes {
    let fails = |&lane: &usize| !exact(std::array::from_fn(|side| firsts[side] as usize + lane * steps[side] as usize));
    set_bits(lanes).filter(fails).fold(0, |bits, lane| bits | 1 << lane)
}

/// For each set of lanes, their numbers. Adding a row to these is quicker than a shuffle on most CPUs.
static LANE_NUMBERS: [[u32; LANES]; 1 << LANES] = {
    let (mut table, mut entry) = ([[0; LANES]; 1 << LANES], 0_usize);
    while entry < LANES << LANES {
        let (lanes, lane) = (entry / LANES, entry % LANES);
        if lanes >> lane & 1 != 0 {
            table[lanes][(lanes & ((1 << lane) - 1)).count_ones() as usize] = lane as u32;
        }
        entry += 1;
    }
    table
};
