//! The keys of 32 bits that the radix sort goes by.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u32x8};

/// The bits of a coarse key below its layer.
pub(super) const STEP_BITS: u32 = 24;
/// The coarse key of a place that holds no item.
pub(in crate::draw) const GAP: u32 = u32::MAX;
/// One short of the greatest, which would make `GAP` in the top layer.
const LAST_STEP: f32 = ((1 << STEP_BITS) - 2) as f32;

/// Makes coarse keys: a layer, and a depth rounded to even steps down the view. They never fall as the rank rises.
#[derive(Clone, Copy, Debug)]
pub(in crate::draw) struct DepthScale {
    top: f32,
    steps_per_unit: f32,
}

impl DepthScale {
    /// For a view that reaches `half` either way from the depth `middle`.
    pub(in crate::draw) fn new(middle: f32, half: f32) -> Self {
        // The margin is for sprites that reach into view from outside. Any farther out share the first or last step.
        let half = (half * 1.25).clamp(1e-20, 1e20);
        Self { top: middle - half, steps_per_unit: LAST_STEP / (2.0 * half) }
    }

    #[inline(always)]
    pub(in crate::draw) fn key(&self, layer: u8, depth: f32) -> u32 {
        u32::from(layer) << STEP_BITS | ((depth - self.top) * self.steps_per_unit).clamp(0.0, LAST_STEP) as u32
    }

    #[inline(always)]
    pub(in crate::draw) fn keys<S: Simd>(&self, layers: u32x8<S>, depths: f32x8<S>) -> u32x8<S> {
        let steps: i32x8<S> = ((depths - self.top) * self.steps_per_unit).max(0.0).min(LAST_STEP).to_int();
        layers << STEP_BITS | steps.bitcast::<u32x8<S>>()
    }
}
