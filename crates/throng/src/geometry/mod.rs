//! Bodies, shapes and the exact tests between them.
//!
//! Every test widens its `f32` inputs to `f64`, where their differences and products are exact or nearly so. That
//! keeps touching shapes touching, and a small body beside a huge one right, out to the largest coordinates. Faster
//! `f32` code may settle the clear cases, but must leave the close ones to these tests.

mod area;
mod body;
mod bounds;
mod form;
mod layers;
mod outline;
mod overlap;
mod placement;
mod probe;
mod rough;
mod sampling;
mod segment;
mod shape;
mod side;
mod solid;
mod sweep;

pub(crate) use area::Area;
pub use body::Body;
pub(crate) use bounds::Bounds;
pub use layers::Layers;
pub(crate) use probe::{Contact, PointProbe, Probe};
pub use shape::Shape;
pub(crate) use side::{Side, Touch};
pub(crate) use solid::Solid;
pub(crate) use sweep::Sweep;

use crate::error::MAX_COORDINATE;
use glam::{DVec2, Vec2};

/// Stands in for an infinite length: past every `f32`, yet its fourth power fits an `f64`.
const ENDLESS: f64 = 1e40;
/// Well over the rounding error of a test, as a share of the size of the numbers in it.
const ROUNDING: f64 = 1e-13;

/// The unit vector `angle` radians from +x towards +y, for `Vec2::rotate`.
#[inline]
pub(crate) fn turn(angle: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(angle);
    Vec2::new(cos, sin)
}

#[inline]
pub(crate) fn widen(point: [f32; 2]) -> DVec2 {
    DVec2::new(point[0].into(), point[1].into())
}

#[inline]
pub(crate) fn narrow(point: DVec2) -> [f32; 2] {
    [point.x as f32, point.y as f32]
}

/// The lowest and the highest corner of the box that has these opposite corners. A NaN stays where it is.
#[inline]
pub(crate) fn ordered_corners([mut min, mut max]: [[f32; 2]; 2]) -> [[f32; 2]; 2] {
    for (low, high) in min.iter_mut().zip(&mut max).filter(|(low, high)| low > high) {
        std::mem::swap(low, high);
    }
    [min, max]
}

/// The nearest point within ±1e9.
#[inline]
pub(crate) fn within_limits(point: Vec2) -> Vec2 {
    let limit = |value: f32| {
        let value = if value < MAX_COORDINATE { value } else { MAX_COORDINATE };
        if value > -MAX_COORDINATE { value } else { -MAX_COORDINATE }
    };
    Vec2::new(limit(point.x), limit(point.y))
}
