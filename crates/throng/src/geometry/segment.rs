use super::ENDLESS;
use super::bounds::RoundedBox;
use crate::error::MAX_COORDINATE;
use glam::DVec2;

/// A closed piece of a straight line.
#[derive(Clone, Copy, Debug)]
pub(super) struct Segment {
    pub(super) from: DVec2,
    pub(super) to: DVec2,
    /// Points along the line. It is not made a unit vector, because that would round and lose exact touches.
    pub(super) heading: DVec2,
    /// A point of the line with small coordinates. Offsets from an end far outside the world would lose the body.
    pub(super) anchor: DVec2,
}

impl Segment {
    /// Both ends must have come from `f32`s.
    #[inline]
    pub(super) fn new(from: DVec2, to: DVec2) -> Self {
        let heading = to - from;
        let size = |point: DVec2| point.abs().max_element();
        let near_end = if size(from) <= size(to) { from } else { to };
        let anchor = if size(near_end) <= 4.0 * f64::from(MAX_COORDINATE) {
            near_end
        } else if heading.y == 0.0 {
            DVec2::new(0.0, from.y)
        } else if heading.x == 0.0 {
            DVec2::new(from.x, 0.0)
        } else {
            heading.perp() * (to.perp_dot(from) / heading.length_squared())
        };
        Self { from, to, heading, anchor }
    }

    /// `heading` must have some length, and `length` may be infinite.
    #[inline]
    pub(super) fn ray(from: DVec2, heading: DVec2, length: f64) -> Self {
        Self { from, to: from + heading * (length.min(ENDLESS) / heading.length()), heading, anchor: from }
    }

    /// How far `point` is to the left of the line, times the length of `heading`.
    #[inline]
    pub(super) fn side(&self, point: DVec2) -> f64 {
        self.heading.perp_dot(point - self.anchor)
    }

    #[inline]
    pub(super) fn overlaps(&self, other: &RoundedBox) -> bool {
        if other.is_circle() { self.is_within(other.radius, other.min) } else { self.overlaps_box(other) }
    }

    #[inline]
    fn is_within(&self, reach: f64, point: DVec2) -> bool {
        let (from_start, from_end) = (point - self.from, point - self.to);
        if from_start.dot(self.heading) <= 0.0 {
            from_start.length_squared() <= reach * reach
        } else if from_end.dot(self.heading) >= 0.0 {
            from_end.length_squared() <= reach * reach
        } else {
            let side = self.side(point);
            side * side <= reach * reach * self.heading.length_squared()
        }
    }

    /// Unless the two cross, their nearest points are at an end of one or a corner of the other.
    fn overlaps_box(&self, other: &RoundedBox) -> bool {
        let span = RoundedBox { min: self.from.min(self.to), max: self.from.max(self.to), radius: 0.0 };
        if !span.overlaps(other) {
            return false;
        }
        let corners = other.corners();
        let sides = corners.map(|corner| self.side(corner));
        let straddles = sides.iter().any(|&side| side <= 0.0) && sides.iter().any(|&side| side >= 0.0);
        (straddles && span.overlaps(&RoundedBox { radius: 0.0, ..*other }))
            || other.contains(self.from)
            || other.contains(self.to)
            || (other.radius > 0.0 && corners.iter().any(|&corner| self.is_within(other.radius, corner)))
    }
}
