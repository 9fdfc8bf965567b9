//! Choices with no branch, so that a loop of them stays in the vector lanes.

use glam::Vec2;

#[inline(always)]
pub(super) fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
pub(super) fn choose(is_first: bool, first: Vec2, second: Vec2) -> Vec2 {
    Vec2::new(if is_first { first.x } else { second.x }, if is_first { first.y } else { second.y })
}

#[inline(always)]
pub(super) fn unit_or(vector: Vec2, fallback: Vec2) -> Vec2 {
    let scale = 1.0 / vector.length();
    choose((scale > 0.0) & (scale < f32::INFINITY), vector * scale, fallback)
}
