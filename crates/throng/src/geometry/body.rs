use super::bounds::RoundedBox;
use super::{Bounds, Layers, Shape, ordered_corners, widen};
use crate::error::{Error, MAX_COORDINATE, check_point, check_size};

/// What an index holds: a solid circle or an upright box, on some layers.
///
/// ```
/// use throng::{Layers, index::Body};
///
/// let enemy = Body::circle([0.0, 0.0], 8.0).on(Layers(2));
/// assert!(enemy.overlaps(Body::rect([8.0, -4.0], [20.0, 4.0])));
/// assert_eq!(enemy.distance([0.0, 10.0]), 2.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    /// A box's lowest corner, or a circle's centre.
    pub(crate) min: [f32; 2],
    /// A box's highest corner, or a circle's centre again.
    pub(crate) max: [f32; 2],
    /// 0 for a box.
    pub(crate) radius: f32,
    pub(crate) layers: Layers,
}

impl Body {
    /// A circle on the first layer. A radius of 0 makes a point.
    #[inline]
    pub fn circle(center: impl Into<[f32; 2]>, radius: f32) -> Self {
        let center = center.into();
        Self { min: center, max: center, radius, layers: Layers::default() }
    }

    /// An upright box on the first layer, between any two opposite corners.
    #[inline]
    pub fn rect(a: impl Into<[f32; 2]>, b: impl Into<[f32; 2]>) -> Self {
        let [min, max] = ordered_corners([a.into(), b.into()]);
        Self { min, max, radius: 0.0, layers: Layers::default() }
    }

    /// The same body on other layers.
    #[inline]
    #[must_use]
    pub fn on(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }

    /// The layers it is on.
    #[inline]
    pub fn layers(&self) -> Layers {
        self.layers
    }

    /// Its middle.
    #[inline]
    pub fn center(&self) -> [f32; 2] {
        [(self.min[0] + self.max[0]) * 0.5, (self.min[1] + self.max[1]) * 0.5]
    }

    /// The ground it covers, to query with or to draw.
    #[inline]
    pub fn shape(&self) -> Shape {
        if self.is_circle() { Shape::circle(self.min, self.radius) } else { Shape::rect(self.min, self.max) }
    }

    /// Whether the two overlap or touch, whatever their layers.
    #[inline]
    pub fn overlaps(&self, other: Self) -> bool {
        self.extent().overlaps(&other.extent()) && self.has_meaning() & other.has_meaning()
    }

    /// How far `point` is from the rim, or 0 if it is inside.
    #[inline]
    pub fn distance(&self, point: impl Into<[f32; 2]>) -> f32 {
        let (point, extent) = (widen(point.into()), self.extent());
        let distance = (point - extent.clamp(point)).length() - extent.radius;
        if distance <= 0.0 { 0.0 } else { distance as f32 }
    }

    /// True of points too.
    #[inline]
    pub(crate) fn is_circle(&self) -> bool {
        self.min == self.max
    }

    /// A box that holds the whole body, with a margin that rounding cannot eat.
    #[inline]
    pub(crate) fn enclosure(&self) -> Bounds {
        Bounds { min: self.min, max: self.max }.grown(self.radius)
    }

    /// A box that holds it all the way through a `motion` that ended where it is.
    #[inline]
    pub(crate) fn swept_bounds(&self, motion: glam::Vec2) -> Bounds {
        let [min, max] = [self.min, self.max].map(|corner| (glam::Vec2::from(corner) - motion).into());
        Bounds { min, max }.joined(&Bounds { min: self.min, max: self.max }).grown(self.radius + 1e-6 * motion.length())
    }

    /// Whether [`check`](Self::check) passes. It does not branch, so a batch of these vectorises.
    #[inline]
    pub(crate) fn is_valid(&self) -> bool {
        let in_order = |low: f32, high: f32| (-MAX_COORDINATE <= low) & (low <= high) & (high <= MAX_COORDINATE);
        in_order(self.min[0], self.max[0]) & in_order(self.min[1], self.max[1]) & in_order(0.0, self.radius)
    }

    #[inline]
    pub(crate) fn check(&self) -> Result<(), Error> {
        if self.is_valid() { Ok(()) } else { self.find_fault() }
    }

    #[cold]
    fn find_fault(&self) -> Result<(), Error> {
        check_point("body position", self.min)?;
        check_point("body position", self.max)?;
        check_size("body radius", self.radius)
    }

    /// False with a NaN or a negative size.
    #[inline]
    pub(super) fn has_meaning(&self) -> bool {
        (self.min[0] <= self.max[0]) & (self.min[1] <= self.max[1]) & (self.radius >= 0.0)
    }

    #[inline]
    pub(super) fn extent(&self) -> RoundedBox {
        RoundedBox::new(self.min, self.max, self.radius.into())
    }
}
