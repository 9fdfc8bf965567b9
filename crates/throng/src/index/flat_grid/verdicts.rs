//! The quick test of discs in `f32`, and the way from its bits to exact lists of ids.

use super::rows::BodyRows;
use crate::index::cells::{LANES, append, set_bits};
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, mask32x8, u32x8};

/// The lanes that may be hits, and those whose discs surely are.
pub(super) type Verdict<S> = [mask32x8<S>; 2];

/// The lanes in which two centres are within the first of their `limits`, and those within the second.
#[inline(always)]
pub(super) fn touching<S: Simd>(a: [f32x8<S>; 2], b: [f32x8<S>; 2], [maybe, sure]: [f32x8<S>; 2]) -> Verdict<S> {
    let squared = (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]);
    [squared.simd_le(maybe), squared.simd_lt(sure)]
}

/// The lanes that are hits. `exact` settles the doubtful ones.
#[inline(always)]
pub(super) fn settled<S: Simd>(
    simd: S,
    rows: &BodyRows<'_>,
    [maybe, sure]: Verdict<S>,
    exact: impl Fn(usize) -> bool,
) -> mask32x8<S> {
    let doubtful = if rows.are_circles() { maybe & !sure } else { maybe }.to_bitmask();
    if doubtful == 0 { maybe } else { maybe & mask32x8::from_bitmask(simd, !failures(doubtful, exact)) }
}

#[cold]
#[inline(never)]
fn failures(lanes: u64, exact: impl Fn(usize) -> bool) -> u64 {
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
    pub(super) fn add<S: Simd>(&mut self, len: usize, ids: [u32x8<S>; SIDES], lanes: mask32x8<S>) -> usize {
        let mut end = len;
        for (list, ids) in self.ids.iter_mut().zip(ids) {
            end = append(list, len, ids, lanes);
        }
        end
    }

    #[inline(always)]
    pub(super) fn first(&self, len: usize) -> [&[u32]; SIDES] {
        self.ids.each_ref().map(|list| &list[..len])
    }
}
