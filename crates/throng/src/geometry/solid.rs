//! The outline of an obstacle, and the exact tests against it. All is in world units.

use super::area::{Area, meet};
use super::bounds::RoundedBox;
use super::form::Form;
use super::side::{Side, Touch};
use super::{Bounds, Shape, narrow, widen};
use crate::error::Error;
use glam::DVec2;

/// Sides that share a box, so that a test passes over most of a long outline.
const RUN: usize = 16;
/// A point this near the outline, as a share of its coordinates, is on it. No normal could be told from so near.
const ON_OUTLINE: f64 = 1e-11;

state! {
    /// A polygon, or all that is within a radius of one side.
    #[derive(Debug, Default)]
    pub(crate) struct Solid {
        /// Two, or a polygon's, turning from +x towards +y.
        corners: Vec<DVec2>,
        radius: f64,
        /// The box round each `RUN` sides, radius and all.
        runs: Vec<Area>,
        area: Area,
    }
}

impl Solid {
    /// Becomes a shape, or the polygon through `corners` if there are any. It must then be [placed](Self::place).
    pub(crate) fn shape(&mut self, shape: &Shape, corners: &[[f32; 2]]) -> Result<(), Error> {
        self.corners.clear();
        self.radius = 0.0;
        match shape.form {
            _ if !corners.is_empty() => self.corners.extend(corners.iter().copied().map(widen)),
            Form::Circle { center, radius } => return self.shape(&Shape::capsule(center, center, radius), &[]),
            Form::Capsule { a, b, radius } => {
                self.corners.extend([a, b].map(widen));
                self.radius = radius.into();
                return Ok(());
            }
            Form::Rect { min, max } => self.corners.extend(RoundedBox::new(min, max, 0.0).corners()),
            Form::TurnedRect { center, half_size, direction } => {
                let corners = RoundedBox::around([-widen(half_size), widen(half_size)]).corners();
                self.corners.extend(corners.map(|corner| widen(center) + widen(direction).normalize().rotate(corner)));
            }
            Form::Polygon(corners) => self.corners.extend(corners.iter().map(widen)),
            Form::Ring { .. } | Form::Cone { .. } => {
                return Err(Error::Invalid("an obstacle must be a circle, a box, a capsule or a polygon".into()));
            }
        }
        self.corners.dedup();
        self.corners.truncate(self.corners.len() - usize::from(self.corners.first() == self.corners.last()));
        if self.corners.len() < 3 {
            return Err(no_area());
        }
        let first = self.corners[0];
        if self.sides().map(|side| (side.from - first).perp_dot(side.to - first)).sum::<f64>() < 0.0 {
            self.corners.reverse();
        }
        Ok(())
    }

    /// Turns it about the origin, and then moves it.
    pub(crate) fn place(&mut self, position: [f32; 2], angle: f32) {
        let (sin, cos) = libm::sincos(angle.into());
        self.corners.iter_mut().for_each(|corner| *corner = DVec2::new(cos, sin).rotate(*corner) + widen(position));
        self.runs.clear();
        for first in (0..self.side_count()).step_by(RUN) {
            let around = RoundedBox::around(self.run_from(first).flat_map(|side| [side.from, side.to]));
            self.runs.push([around.min - self.radius, around.max + self.radius]);
        }
        let around = RoundedBox::around(self.runs.iter().flatten().copied());
        self.area = [around.min, around.max];
    }

    /// Refuses a point, and a polygon that has no area or that meets itself.
    pub(crate) fn check(&self) -> Result<(), Error> {
        let first = self.side(0);
        let is_on_line = |&corner: &DVec2| first.heading().perp_dot(corner - first.from) == 0.0;
        if !self.is_polygon() {
            return if self.radius == 0.0 && first.from == first.to { Err(no_area()) } else { Ok(()) };
        } else if self.corners.iter().all(is_on_line) {
            return Err(no_area());
        }
        let count = self.side_count();
        for (place, side) in self.sides().enumerate() {
            let next = self.side((place + 1) % count).heading();
            let mut meets = side.heading().perp_dot(next) == 0.0 && side.heading().dot(next) < 0.0;
            for (run, _) in self.runs.iter().enumerate().filter(|(_, run)| meet(**run, side.area())) {
                let others = (run * RUN).max(place + 2)..((run + 1) * RUN).min(count - usize::from(place == 0));
                meets |= others.into_iter().any(|other| side.meets(self.side(other)));
            }
            if meets {
                let ([a, b], [c, d]) = (narrow(side.from), narrow(side.to));
                let place = format!("on its side from ({a}, {b}) to ({c}, {d})");
                return Err(Error::Invalid(format!("an obstacle's polygon crosses or touches itself, {place}")));
            }
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn area(&self) -> Area {
        self.area
    }

    /// A box that holds it, with a margin that rounding cannot eat.
    pub(crate) fn bounds(&self) -> Bounds {
        Bounds { min: narrow(self.area[0]), max: narrow(self.area[1]) }.grown(0.0)
    }

    #[inline]
    fn is_polygon(&self) -> bool {
        self.corners.len() > 2
    }

    #[inline]
    fn side_count(&self) -> usize {
        if self.is_polygon() { self.corners.len() } else { 1 }
    }

    #[inline]
    fn side(&self, place: usize) -> Side {
        let to = *self.corners.get(place + 1).unwrap_or(&self.corners[0]);
        Side { from: self.corners[place], to, radius: self.radius }
    }

    fn sides(&self) -> impl Iterator<Item = Side> {
        (0..self.side_count()).map(|place| self.side(place))
    }

    #[inline]
    fn run_from(&self, first: usize) -> impl Iterator<Item = Side> {
        (first..self.side_count().min(first + RUN)).map(|place| self.side(place))
    }

    /// The sides whose boxes meet `area`, in order.
    #[inline]
    pub(crate) fn sides_in(&self, area: Area) -> impl Iterator<Item = Side> {
        let runs = self.runs.iter().enumerate().filter(move |(_, run)| meet(**run, area));
        runs.flat_map(|(run, _)| self.run_from(run * RUN)).filter(move |side| meet(side.area(), area))
    }

    fn tolerance(&self) -> f64 {
        ON_OUTLINE * self.area[0].abs().max(self.area[1].abs()).max_element()
    }

    /// Whether a point is in it or on its outline.
    pub(crate) fn contains(&self, point: DVec2) -> bool {
        let (margin, mut is_inside) = (self.tolerance(), false);
        if !meet(self.area, [point - margin, point + margin]) {
            return false;
        }
        for side in self.sides_in([point - margin, DVec2::new(f64::INFINITY, point.y + margin)]) {
            if side.area()[0].x <= point.x + margin && side.nearest(point).distance <= margin {
                return true;
            }
            let is_spanned = (side.from.y <= point.y) != (side.to.y <= point.y);
            is_inside ^= is_spanned && (side.heading().perp_dot(point - side.from) > 0.0) == (side.to.y > side.from.y);
        }
        is_inside && self.is_polygon()
    }

    /// The nearest point of the outline, from inside or out, with the normal that points out.
    pub(crate) fn nearest(&self, point: DVec2) -> Touch {
        let touches = self.sides().map(|side| (side.nearest(point), side));
        let nearest = touches.min_by(|a, b| a.0.distance.total_cmp(&b.0.distance));
        let (touch, side) = nearest.expect("a solid has a side");
        if !self.is_polygon() || !self.contains(point) {
            return touch;
        }
        let is_on_outline = touch.distance <= self.tolerance();
        let normal = if is_on_outline { -side.heading().perp().normalize_or(DVec2::X) } else { -touch.normal };
        Touch { distance: -touch.distance, normal, ..touch }
    }

    /// How far a ray from a point inside goes before it is out. `direction` has length 1.
    pub(crate) fn exit(&self, start: DVec2, direction: DVec2) -> f64 {
        let beyond = 2.0 * self.area[0].distance(self.area[1]);
        if !self.is_polygon() {
            let back = self.side(0).cast(start + direction * beyond, -direction, 0.0);
            return back.map_or(0.0, |touch| (beyond - touch.distance).max(0.0));
        }
        let outward = self.sides().filter(|side| side.heading().perp_dot(direction) < 0.0);
        let crossings = outward.filter_map(|side| side.crossing(start, direction));
        crossings.filter(|&at| at >= -self.tolerance()).reduce(f64::min).map_or(0.0, |at| at.max(0.0))
    }

    /// Whether it reaches more than `depth` into a box. One too thin to have such a depth need only touch the box.
    pub(crate) fn overlaps(&self, area: Area, depth: f64) -> bool {
        let sunk = |side: Side| {
            if !self.is_polygon() {
                return Side { radius: (side.radius - depth).max(0.0), ..side };
            }
            let along = side.heading().normalize_or_zero() * depth;
            Side { from: side.from + along + along.perp(), to: side.to - along + along.perp(), ..side }
        };
        self.sides_in([area[0] - 2.0 * depth, area[1] + 2.0 * depth]).any(|side| sunk(side).overlaps(area))
            || self.contains((area[0] + area[1]) * 0.5)
    }

    /// Gives the two ends of each straight piece of the outline. A circle has `sides` of them.
    pub(crate) fn outline(&self, sides: u32, mut line: impl FnMut([f32; 2], [f32; 2])) {
        if self.radius > 0.0 {
            Shape::capsule(narrow(self.corners[0]), narrow(self.corners[1]), self.radius as f32).outline(sides, line);
        } else {
            self.sides().for_each(|side| line(narrow(side.from), narrow(side.to)));
        }
    }
}

fn no_area() -> Error {
    Error::Invalid("an obstacle has no area".into())
}
