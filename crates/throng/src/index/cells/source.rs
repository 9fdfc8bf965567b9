//! Where the discs to sort come from.

use super::LANES;
use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use std::ops::Range;

/// The input is read in groups of this many: one for each bit of a word.
pub(super) const GROUP: usize = 64;
/// Beyond every valid coordinate, and beyond the circle round every valid box.
const LIMIT: f32 = 4e9;

/// Discs in the caller's own order and layout.
pub(crate) trait Source: Sync {
    fn len(&self) -> usize;

    fn center(&self, place: usize) -> [f32; 2];

    fn radii(&self) -> &[f32];

    fn layers(&self, place: usize) -> u32;

    /// Each of the layers among some discs, at least once.
    fn layers_in(&self, places: Range<usize>) -> impl Iterator<Item = u32>;

    /// The x, y and radius of one disc.
    #[inline(always)]
    fn disc(&self, place: usize) -> [f32; 3] {
        let [x, y] = self.center(place);
        [x, y, self.radii()[place]]
    }

    /// The x, y and radius of each whole eight of `places`.
    fn blocks<S: Simd>(&self, simd: S, places: Range<usize>) -> impl Iterator<Item = [f32x8<S>; 3]>;
}

/// The whole blocks of lanes among some places of a column.
#[inline(always)]
pub(crate) fn blocks_of<T>(column: &[T], places: Range<usize>) -> std::slice::Iter<'_, [T; LANES]> {
    column[places].as_chunks().0.iter()
}

/// Whether a disc takes part: all its numbers are in range.
#[inline(always)]
pub(super) fn is_live([x, y, radius]: [f32; 3]) -> bool {
    x.abs() <= LIMIT && y.abs() <= LIMIT && (0.0..=LIMIT).contains(&radius)
}

/// The lanes that are live, with a radius from `radii[0]` to `radii[1]`.
#[inline(always)]
pub(super) fn live_within<S: Simd>([x, y, radius]: [f32x8<S>; 3], radii: [f32; 2]) -> fearless_simd::mask32x8<S> {
    x.abs().simd_le(LIMIT) & y.abs().simd_le(LIMIT) & radius.simd_ge(radii[0]) & radius.simd_le(radii[1].min(LIMIT))
}

/// Discs as equally long columns.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Discs<'a> {
    pub(crate) x: &'a [f32],
    pub(crate) y: &'a [f32],
    pub(crate) radius: &'a [f32],
    pub(crate) layers: &'a [u32],
}

impl Source for Discs<'_> {
    #[inline(always)]
    fn len(&self) -> usize {
        self.x.len()
    }

    #[inline(always)]
    fn center(&self, place: usize) -> [f32; 2] {
        [self.x[place], self.y[place]]
    }

    #[inline(always)]
    fn radii(&self) -> &[f32] {
        self.radius
    }

    #[inline(always)]
    fn layers(&self, place: usize) -> u32 {
        self.layers[place]
    }

    #[inline(always)]
    fn layers_in(&self, places: Range<usize>) -> impl Iterator<Item = u32> {
        self.layers[places].iter().copied()
    }

    #[inline(always)]
    fn blocks<S: Simd>(&self, simd: S, places: Range<usize>) -> impl Iterator<Item = [f32x8<S>; 3]> {
        let centers = blocks_of(self.x, places.clone()).zip(blocks_of(self.y, places.clone()));
        centers.zip(blocks_of(self.radius, places)).map(
            #[inline(always)]
            move |((&x, &y), &radius)| [x.simd_into(simd), y.simd_into(simd), radius.simd_into(simd)],
        )
    }
}
