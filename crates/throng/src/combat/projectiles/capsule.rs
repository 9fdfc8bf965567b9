//! The rough test of a short flight against the disc that holds an agent for a whole step. It never misses a touch.

use crate::Layers;
use crate::combat::stage::disc_round;
use crate::index::Body;
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, u32x4};
use glam::Vec2;

/// Far over the rounding error of a test, as a share of the distances in it.
pub(super) const SLACK: f32 = 1e-4;
/// Well over the rounding error of a position, as a share of its size.
const POSITION_SLACK: f32 = 1e-6;
/// A length whose square is still a normal number.
pub(super) const LEAST_LENGTH: f32 = 1e-15;

/// The bits of the x, y and radius of a disc that holds an agent throughout the step, and then its layers.
pub(super) type Proxy = [u32; 4];

#[inline(always)]
pub(super) fn proxy_of(body: &Body, motion: Vec2) -> Proxy {
    let ((end, radius), half) = (disc_round(body), motion * 0.5);
    let radius = (radius + half.length()) * (1.0 + SLACK) + end.abs().element_sum() * POSITION_SLACK + LEAST_LENGTH;
    [(end.x - half.x).to_bits(), (end.y - half.y).to_bits(), radius.to_bits(), body.layers.0]
}

/// A flight, widened to cover rounding.
#[derive(Clone, Copy)]
pub(super) struct Capsule {
    pub(super) middle: Vec2,
    /// Of length 1.
    pub(super) heading: Vec2,
    pub(super) half_length: f32,
    pub(super) radius: f32,
    pub(super) layers: Layers,
}

impl Capsule {
    #[inline(always)]
    pub(super) fn new(from: Vec2, to: Vec2, radius: f32, layers: Layers) -> Self {
        let half = (to - from) * 0.5;
        let half_length = half.length();
        // A flight too short to have a heading is a disc, and any heading serves.
        let (x, y, length) = if half_length > LEAST_LENGTH { (half.x, half.y, half_length) } else { (1.0, 0.0, 1.0) };
        let heading = Vec2::new(x, y) * (1.0 / length);
        let radius = radius + (radius + half_length) * SLACK + 2.0 * LEAST_LENGTH;
        Self { middle: from + half, heading, half_length, radius, layers }
    }

    /// A bit for each of eight agents that it may touch.
    #[inline(always)]
    pub(super) fn near<S: Simd>(&self, simd: S, [first, second]: [[Proxy; 4]; 2]) -> u8 {
        let low = u32x4::load_four_interleaved(simd, first.as_flattened());
        let high = u32x4::load_four_interleaved(simd, second.as_flattened());
        let x = low[0].combine(high[0]).bitcast::<f32x8<S>>() - self.middle.x;
        let y = low[1].combine(high[1]).bitcast::<f32x8<S>>() - self.middle.y;
        let reach = low[2].combine(high[2]).bitcast::<f32x8<S>>() + self.radius;
        let is_off_layers = (low[3].combine(high[3]) & self.layers.0).simd_eq(0);

        let beyond = ((x * self.heading.x + y * self.heading.y).abs() - self.half_length).max(0.0);
        let aside = x * self.heading.y - y * self.heading.x;
        ((beyond * beyond + aside * aside).simd_le(reach * reach) & !is_off_layers).to_bitmask() as u8
    }
}
