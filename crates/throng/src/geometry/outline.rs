//! A shape's edge as straight lines, for drawing a range.

use super::bounds::RoundedBox;
use super::form::{Form, is_full_turn};
use super::overlap::wedge_edges;
use super::{Shape, narrow, widen};
use crate::error::MAX_COORDINATE;
use glam::DVec2;
use std::f64::consts::{PI, TAU};

const MAX_SIDES: u32 = 4096;
/// Endless shapes are drawn this large, which is past every body.
const LARGEST: f64 = 4.0 * MAX_COORDINATE as f64;

impl Shape {
    /// Calls `line` with the two ends of each straight piece of the edge, in order round it. A ring has two loops.
    /// Curves are cut as finely as a circle of `sides` sides, from 3 to 4,096.
    ///
    /// ```
    /// let mut lines = Vec::new();
    /// throng::Shape::ring([0.0, 0.0], 20.0, 90.0).outline(32, |from, to| lines.push([from, to]));
    /// assert_eq!(lines.len(), 64);
    /// ```
    pub fn outline(&self, sides: u32, line: impl FnMut([f32; 2], [f32; 2])) {
        if !self.has_meaning {
            return;
        }
        let mut pen = Pen { line, sides: sides.clamp(3, MAX_SIDES).into(), ends: None };
        let limited = |point: [f32; 2]| widen(point).max(DVec2::splat(-LARGEST)).min(DVec2::splat(LARGEST));
        match self.form {
            Form::Circle { center, radius } => pen.circle(center, radius),
            Form::Rect { min, max } => pen.through(RoundedBox::around([limited(min), limited(max)]).corners()),
            Form::TurnedRect { center, half_size, direction } => {
                let corners = RoundedBox::around([-limited(half_size), limited(half_size)]).corners();
                pen.through(corners.map(|corner| widen(center) + widen(direction).normalize().rotate(corner)));
            }
            Form::Ring { center, inner, outer } => {
                pen.circle(center, outer);
                pen.circle(center, inner);
            }
            Form::Cone { apex, half_angle, range, .. } if is_full_turn(half_angle) => pen.circle(apex, range),
            Form::Cone { apex, direction, half_angle, range } => {
                let [first_edge, _] = wedge_edges(widen(direction).normalize(), self.spread);
                pen.through([widen(apex)]);
                pen.arc(apex, range, first_edge, 2.0 * f64::from(half_angle));
            }
            Form::Capsule { a, b, radius } => {
                let across = (widen(b) - widen(a)).normalize_or(DVec2::X).perp();
                pen.arc(a, radius, across, PI);
                pen.arc(b, radius, -across, PI);
            }
            Form::Polygon(corners) => pen.through(corners.iter().map(widen)),
        }
        pen.close();
    }
}

struct Pen<F> {
    line: F,
    sides: f64,
    /// The first and the latest point of the open loop.
    ends: Option<([f32; 2], [f32; 2])>,
}

impl<F: FnMut([f32; 2], [f32; 2])> Pen<F> {
    fn through(&mut self, points: impl IntoIterator<Item = DVec2>) {
        for point in points.into_iter().map(narrow) {
            let (first, latest) = self.ends.unwrap_or((point, point));
            if latest != point {
                (self.line)(latest, point);
            }
            self.ends = Some((first, point));
        }
    }

    fn close(&mut self) {
        self.through(self.ends.map(|(first, _)| widen(first)));
        self.ends = None;
    }

    /// From the unit vector `start`, through `angle` radians.
    fn arc(&mut self, center: [f32; 2], radius: f32, start: DVec2, angle: f64) {
        let pieces = (self.sides * (angle / TAU)).ceil().max(1.0);
        self.through((0..=pieces as u32).map(|piece| {
            let (sin, cos) = libm::sincos(angle * (f64::from(piece) / pieces) % TAU);
            widen(center) + DVec2::new(cos, sin).rotate(start) * f64::from(radius).min(LARGEST)
        }));
    }

    fn circle(&mut self, center: [f32; 2], radius: f32) {
        self.arc(center, radius, DVec2::X, TAU);
        self.close();
    }
}
