//! Where the discs to sort come from.

use super::{Fetch, Span, Uniform};
use crate::exec::prefetch_stream;
use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use std::ops::Range;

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

    #[inline(always)]
    fn prefetch(&self, _first: usize, _count: usize) {}

    /// Some of the discs, with columns that are plainly of one length.
    fn part(&self, places: Range<usize>) -> Self;

    /// As `part`, but it may take the radii and layers from other rows of `uniform`.
    #[inline(always)]
    fn part_knowing(&self, places: Range<usize>, _uniform: Uniform) -> Self
    where
        Self: Sized,
    {
        self.part(places)
    }

    /// The x, y and radius of eight discs, all of which exist.
    fn block<S: Simd>(&self, simd: S, first: usize) -> [f32x8<S>; 3];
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
    fn prefetch(&self, first: usize, count: usize) {
        [self.x, self.y, self.radius].into_iter().for_each(|column| prefetch_stream(column, first, count));
        prefetch_stream(self.layers, first, count);
    }

    #[inline(always)]
    fn part(&self, places: Range<usize>) -> Self {
        let (x, y, radius) = (&self.x[places.clone()], &self.y[places.clone()], &self.radius[places.clone()]);
        Self { x, y, radius, layers: &self.layers[places] }
    }

    #[inline(always)]
    fn part_knowing(&self, places: Range<usize>, uniform: Uniform) -> Self {
        let (len, first) = (places.len(), uniform.stand_in(places.clone()).start);
        Self { radius: &self.radius[first..][..len], layers: &self.layers[first..][..len], ..self.part(places) }
    }

    #[inline(always)]
    fn block<S: Simd>(&self, simd: S, first: usize) -> [f32x8<S>; 3] {
        let span = Span(first);
        [span.floats(simd, self.x), span.floats(simd, self.y), span.floats(simd, self.radius)]
    }
}
