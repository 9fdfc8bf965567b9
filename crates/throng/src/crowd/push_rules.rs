//! The pair rules of `Separator`.

use super::contact_rule::likeness_of;
use super::pair::{Likeness, PairRule, Shares, Touch};
use crate::index::cells::Fetch;
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, mask32x8};
use std::ops::Range;

/// Every disc takes half of each overlap.
#[derive(Clone, Copy)]
pub(super) struct Halves;

impl PairRule<2> for Halves {
    #[inline(always)]
    fn is_numb(&self, _: usize) -> bool {
        false
    }

    #[inline(always)]
    fn ignores<S: Simd>(&self, _: S, _: impl Fetch, _: impl Fetch) -> Option<mask32x8<S>> {
        None
    }

    #[inline(always)]
    fn shares<S: Simd>(&self, _: S, _: impl Fetch, _: impl Fetch, touch: Touch<S>) -> Shares<S> {
        touch.halves()
    }

    #[inline(always)]
    fn terms<S: Simd>(&self, _: S, _: impl Fetch, touch: Touch<S>, [share, _]: [f32x8<S>; 2]) -> [f32x8<S>; 2] {
        touch.push(share)
    }

    #[inline(always)]
    fn first(self, _: usize) -> Self {
        self
    }

    fn likeness(&self, _: [Range<usize>; 2]) -> Likeness {
        Likeness::Alike
    }
}

/// Discs share an overlap by mass, and feel only the layers that they collide with. All slices are by row.
#[derive(Clone, Copy)]
pub(super) struct ByMass<'a> {
    pub(super) mass: &'a [f32],
    pub(super) layers: &'a [u32],
    pub(super) collides: &'a [u32],
}

impl PairRule<2> for ByMass<'_> {
    #[inline(always)]
    fn is_numb(&self, row: usize) -> bool {
        self.collides[row] == 0
    }

    #[inline(always)]
    fn ignores<S: Simd>(&self, simd: S, own: impl Fetch, others: impl Fetch) -> Option<mask32x8<S>> {
        Some((own.bits(simd, self.collides) & others.bits(simd, self.layers)).simd_eq(0))
    }

    #[inline(always)]
    fn shares<S: Simd>(&self, simd: S, own: impl Fetch, others: impl Fetch, touch: Touch<S>) -> Shares<S> {
        touch.shared_by_mass(own.floats(simd, self.mass), others.floats(simd, self.mass))
    }

    #[inline(always)]
    fn terms<S: Simd>(&self, _: S, _: impl Fetch, touch: Touch<S>, [share, _]: [f32x8<S>; 2]) -> [f32x8<S>; 2] {
        touch.push(share)
    }

    #[inline(always)]
    fn first(self, len: usize) -> Self {
        Self { mass: &self.mass[..len], layers: &self.layers[..len], collides: &self.collides[..len] }
    }

    fn likeness(&self, rows: [Range<usize>; 2]) -> Likeness {
        likeness_of(self.mass, self.layers, self.collides, rows)
    }
}
