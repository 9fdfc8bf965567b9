//! The angle of a heading, for one sprite or for eight, with the same bits.

use std::f32::consts::{FRAC_PI_2, PI};
use std::ops::{Add, Mul};

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use glam::Vec2;

/// The arctangent of `t` from 0 to 1, over `t`, as a polynomial in `t²`, highest power first. Abramowitz and Stegun,
/// 4.4.49.
const TERMS: [f32; 9] = [
    0.002_866_225_7,
    -0.016_165_737,
    0.042_909_615,
    -0.075_289_64,
    0.106_562_64,
    -0.142_089,
    0.199_935_51,
    -0.333_331_47,
    1.0,
];

/// For a slope from 0 to 1. The terms are summed in pairs, since in one chain each would wait for the last.
#[inline(always)]
fn arctangent<T>(slope: T) -> T
where
    T: Copy + Add<Output = T> + Mul<Output = T> + Add<f32, Output = T> + Mul<f32, Output = T>,
{
    let square = slope * slope;
    let (fourth, a, b) = (square * square, square * TERMS[1] + TERMS[2], square * TERMS[3] + TERMS[4]);
    let (c, d) = (square * TERMS[5] + TERMS[6], square * TERMS[7] + TERMS[8]);
    slope * (((fourth * TERMS[0] + a) * fourth + b) * (fourth * fourth) + (c * fourth + d))
}

/// Radians from +x towards +y, to within 1e-6. It is exact along the axes, and 0 for no heading.
#[inline(always)]
pub(super) fn angle_of(heading: Vec2) -> f32 {
    let Vec2 { x, y } = heading.abs();
    let (short, long) = if y > x { (x, y) } else { (y, x) };
    let slope = if long > 0.0 { short / long } else { 0.0 };
    let angle = arctangent(slope);
    let angle = if y > x { FRAC_PI_2 - angle } else { angle };
    (if heading.x < 0.0 { PI - angle } else { angle }).copysign(heading.y)
}

#[inline(always)]
pub(super) fn angles_of<S: Simd>(heading_x: f32x8<S>, heading_y: f32x8<S>) -> f32x8<S> {
    let (simd, x, y) = (heading_x.simd, heading_x.abs(), heading_y.abs());
    let (short, long) = (x.min(y), x.max(y));
    let slope = long.simd_gt(0.0).select(short / long, f32x8::splat(simd, 0.0));
    let angle = arctangent(slope);
    let angle = y.simd_gt(x).select(f32x8::splat(simd, FRAC_PI_2) - angle, angle);
    heading_x.simd_lt(0.0).select(f32x8::splat(simd, PI) - angle, angle).copysign(heading_y)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_the_arctangent_all_round() {
        for step in -5000..=5000 {
            let (sin, cos) = libm::sincosf(step as f32 * (PI / 5000.0));
            for length in [1e-30, 1.0, 1e9] {
                let heading = Vec2::new(cos, sin) * length;
                assert!((angle_of(heading) - libm::atan2f(heading.y, heading.x)).abs() < 1e-6, "{heading}");
            }
        }
        let axes = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
        assert_eq!(axes.map(angle_of), [0.0, 0.0, FRAC_PI_2, PI, -FRAC_PI_2]);
    }
}
