use super::{narrow, widen};
use glam::DVec2;

/// A closed upright box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    pub(crate) min: [f32; 2],
    pub(crate) max: [f32; 2],
}

impl Bounds {
    /// Holds nothing, and leaves whatever it is joined with unchanged.
    pub(crate) const EMPTY: Self = Self { min: [f32::INFINITY; 2], max: [f32::NEG_INFINITY; 2] };

    #[inline]
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        (self.min[0] <= other.max[0])
            & (self.min[1] <= other.max[1])
            & (other.min[0] <= self.max[0])
            & (other.min[1] <= self.max[1])
    }

    /// Holds every point within `reach` of the box, with a margin that rounding cannot eat.
    #[inline]
    pub(crate) fn grown(&self, reach: f32) -> Self {
        let step = |edge: f32| reach + (edge.abs() + reach) * (1.5 * f32::EPSILON);
        Self { min: self.min.map(|edge| edge - step(edge)), max: self.max.map(|edge| edge + step(edge)) }
    }

    #[inline]
    pub(crate) fn joined(&self, other: &Self) -> Self {
        let lower = |axis: usize| if other.min[axis] < self.min[axis] { other.min[axis] } else { self.min[axis] };
        let upper = |axis: usize| if other.max[axis] > self.max[axis] { other.max[axis] } else { self.max[axis] };
        Self { min: [lower(0), lower(1)], max: [upper(0), upper(1)] }
    }
}

/// The points within `radius` of a box. A circle is one with no box, and a box is one with no radius, so each test
/// is written once for both.
#[derive(Clone, Copy, Debug)]
pub(super) struct RoundedBox {
    pub(super) min: DVec2,
    pub(super) max: DVec2,
    pub(super) radius: f64,
}

impl RoundedBox {
    #[inline]
    pub(super) fn new(min: [f32; 2], max: [f32; 2], radius: f64) -> Self {
        Self { min: widen(min), max: widen(max), radius }
    }

    /// The smallest one with no radius that holds all of `points`.
    pub(super) fn around(points: impl IntoIterator<Item = DVec2>) -> Self {
        let empty = Self { min: DVec2::INFINITY, max: DVec2::NEG_INFINITY, radius: 0.0 };
        points.into_iter().fold(empty, |all, point| Self { min: all.min.min(point), max: all.max.max(point), ..all })
    }

    #[inline]
    pub(super) fn grown(&self, by: f64) -> Self {
        Self { radius: self.radius + by, ..*self }
    }

    #[inline]
    pub(super) fn is_circle(&self) -> bool {
        self.min == self.max
    }

    /// The point of the inner box that is nearest to `point`.
    #[inline]
    pub(super) fn clamp(&self, point: DVec2) -> DVec2 {
        point.max(self.min).min(self.max)
    }

    #[inline]
    pub(super) fn contains(&self, point: DVec2) -> bool {
        (point - self.clamp(point)).length_squared() <= self.radius * self.radius
    }

    #[inline]
    pub(super) fn overlaps(&self, other: &Self) -> bool {
        let gap = (self.min - other.max).max(other.min - self.max).max(DVec2::ZERO);
        let reach = self.radius + other.radius;
        gap.length_squared() <= reach * reach
    }

    /// The corners of the inner box, in order round it.
    #[inline]
    pub(super) fn corners(&self) -> [DVec2; 4] {
        [self.min, DVec2::new(self.max.x, self.min.y), self.max, DVec2::new(self.min.x, self.max.y)]
    }

    #[inline]
    pub(super) fn bounds(&self) -> Bounds {
        Bounds { min: narrow(self.min - self.radius), max: narrow(self.max + self.radius) }
    }
}
