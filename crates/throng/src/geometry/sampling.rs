//! Points at random in a shape, however thin.

use super::form::{Corners, Form};
use super::{Shape, narrow, widen};
use glam::DVec2;
use std::f64::consts::PI;

impl Shape {
    /// A point of a finite shape, evenly spread if the `numbers` are, from 0 to 1. Some draws miss, but few. One
    /// of a shape that has no width is as near to it as an `f32` allows.
    pub(crate) fn sample(&self, numbers: [f32; 2]) -> Option<[f32; 2]> {
        let [u, v] = numbers.map(f64::from);
        let signed = DVec2::new(u, v) * 2.0 - 1.0;
        let polar = |distance: f64, angle: f64| {
            let (sin, cos) = libm::sincos(angle);
            DVec2::new(cos, sin) * distance
        };
        let axis = |direction: DVec2| direction.normalize_or(DVec2::X);
        let point = match self.form {
            Form::Circle { center, radius } => widen(center) + polar(f64::from(radius) * u.sqrt(), PI * signed.y),
            Form::Rect { min, max } => widen(min) + (widen(max) - widen(min)) * DVec2::new(u, v),
            Form::TurnedRect { center, half_size, direction } => {
                widen(center) + axis(widen(direction)).rotate(widen(half_size) * signed)
            }
            Form::Ring { center, inner, outer } => {
                let [inner, outer] = [inner, outer].map(|radius| f64::from(radius) * f64::from(radius));
                widen(center) + polar((inner + (outer - inner) * u).sqrt(), PI * signed.y)
            }
            Form::Cone { apex, direction, half_angle, range } => {
                let distance = f64::from(range) * if half_angle == 0.0 { u } else { u.sqrt() };
                widen(apex) + axis(widen(direction)).rotate(polar(distance, f64::from(half_angle).min(PI) * signed.y))
            }
            Form::Capsule { a, b, radius } => {
                let (half, radius) = ((widen(b) - widen(a)) * 0.5, f64::from(radius));
                let local = DVec2::new(half.length() + radius, radius) * signed;
                let from_spine = DVec2::new((local.x.abs() - half.length()).max(0.0), local.y);
                (from_spine.length() <= radius).then(|| widen(a) + half + axis(half).rotate(local))?
            }
            Form::Polygon(ref corners) => {
                let (point, has_width) = in_box_round(corners, u, v);
                (!has_width || self.contains(narrow(point))).then_some(point)?
            }
        };
        Some(narrow(point))
    }
}

/// A point of the box that lies along a polygon's two furthest corners, and whether an `f32` can tell its width.
fn in_box_round(corners: &Corners, u: f64, v: f64) -> (DVec2, bool) {
    let pairs = corners.iter().flat_map(|a| corners.iter().map(move |b| (widen(a), widen(b) - widen(a))));
    let (start, length) =
        pairs.max_by(|a, b| a.1.length_squared().total_cmp(&b.1.length_squared())).unwrap_or_default();
    let across = length.normalize_or(DVec2::X).perp();
    let offsets = corners.iter().map(|corner| (widen(corner) - start).dot(across));
    let (low, high) = offsets.fold((0.0_f64, 0.0_f64), |(low, high), offset| (low.min(offset), high.max(offset)));
    let rounding = (start.length() + length.length()) * f64::from(f32::EPSILON);
    (start + length * u + across * (low + (high - low) * v), high - low > rounding)
}
