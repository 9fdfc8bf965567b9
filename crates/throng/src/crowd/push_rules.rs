//! The pair rules of `Separator`.

use super::contact_rule::{Inertia, likeness_of};
use super::pair::{Likeness, PairRule, Touch};
use crate::index::cells::Fetch;
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, mask32x8, u32x8};
use std::ops::Range;

/// Every disc takes half of each overlap.
#[derive(Clone, Copy)]
pub(super) struct Halves;

impl PairRule<2> for Halves {
    type Own<S: Simd> = ();

    #[inline(always)]
    fn own<S: Simd>(&self, _: S, _: impl Fetch) {}

    #[inline(always)]
    fn is_numb<S: Simd>(&self, (): ()) -> bool {
        false
    }

    #[inline(always)]
    fn ignores<S: Simd>(&self, _: S, (): (), _: impl Fetch) -> Option<mask32x8<S>> {
        None
    }

    #[inline(always)]
    fn apply<S: Simd>(&self, _: S, (): (), _: impl Fetch, touch: Touch<S>) -> [f32x8<S>; 2] {
        touch.push(touch.half())
    }

    #[inline(always)]
    fn first(self, _: usize) -> Self {
        self
    }

    fn likeness(&self, _: [Range<usize>; 2]) -> Likeness {
        Likeness::Alike
    }

    #[inline(always)]
    fn apply_alike<S: Simd>(&self, _: S, _: impl Fetch, touch: Touch<S>, half: f32x8<S>) -> [f32x8<S>; 2] {
        touch.push(half)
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
    type Own<S: Simd> = (Inertia<S>, u32x8<S>);

    #[inline(always)]
    fn own<S: Simd>(&self, simd: S, rows: impl Fetch) -> Self::Own<S> {
        (Inertia::new(simd, rows.floats(simd, self.mass)), rows.bits(simd, self.collides))
    }

    #[inline(always)]
    fn is_numb<S: Simd>(&self, (_, collides): Self::Own<S>) -> bool {
        collides.simd_eq(0).all_true()
    }

    #[inline(always)]
    fn ignores<S: Simd>(&self, simd: S, (_, collides): Self::Own<S>, others: impl Fetch) -> Option<mask32x8<S>> {
        Some((collides & others.bits(simd, self.layers)).simd_eq(0))
    }

    #[inline(always)]
    fn apply<S: Simd>(
        &self,
        simd: S,
        (inertia, _): Self::Own<S>,
        others: impl Fetch,
        touch: Touch<S>,
    ) -> [f32x8<S>; 2] {
        let (share, _) = inertia.share(others.floats(simd, self.mass), touch);
        touch.push(share)
    }

    #[inline(always)]
    fn first(self, len: usize) -> Self {
        Self { mass: &self.mass[..len], layers: &self.layers[..len], collides: &self.collides[..len] }
    }

    fn likeness(&self, rows: [Range<usize>; 2]) -> Likeness {
        likeness_of(self.mass, self.layers, self.collides, rows)
    }

    #[inline(always)]
    fn apply_alike<S: Simd>(&self, _: S, _: impl Fetch, touch: Touch<S>, half: f32x8<S>) -> [f32x8<S>; 2] {
        touch.push(half)
    }
}
