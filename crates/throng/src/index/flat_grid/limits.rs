//! The distances within which `f32` can tell whether two discs touch.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

/// How far a squared distance in `f32` must be from a squared reach, as a share of it, to settle a test.
const DOUBT: f32 = 2e-6;

/// The squared distances within which two discs may touch, and surely do. A removed one touches nothing.
#[inline(always)]
pub(super) fn limits<S: Simd>(a: f32x8<S>, b: f32x8<S>) -> [f32x8<S>; 2] {
    let reach = (a + b) * (a + b).abs();
    [reach * (1.0 + DOUBT) + f32::MIN_POSITIVE, reach * (1.0 - DOUBT) - f32::MIN_POSITIVE]
}
