use super::form::{Corners, Form};
use crate::error::Error;
use glam::DVec2;
use serde::{Deserialize, Serialize};

/// A part of the plane to search, hit or select. It is solid and closed: what touches it overlaps it.
///
/// A radius, a range or a side of a [`rect`](Self::rect) may be infinite. A shape with a NaN, a negative size or an
/// infinite position overlaps nothing.
///
/// ```
/// use throng::{Shape, index::Body};
///
/// let swing = Shape::cone([0.0, 0.0], [1.0, 0.0], 0.5, 40.0);
/// let placed = swing.turned_to([0.0, 1.0]).moved([100.0, 100.0]);
/// assert!(placed.contains([100.0, 130.0]));
/// assert!(placed.overlaps(Body::circle([100.0, 148.0], 8.0)));
/// ```
///
/// In a data file it is one of these. `center` and `apex` default to the origin, and `direction` to `[1, 0]`.
///
/// ```toml
/// a = { circle = { center = [0, 0], radius = 50 } }
/// b = { rect = { min = [0, 0], max = [64, 32] } }
/// c = { turned_rect = { center = [0, 0], half_size = [32, 16], direction = [1, 1] } }
/// d = { ring = { center = [0, 0], inner = 20, outer = 90 } }
/// e = { cone = { apex = [0, 0], direction = [1, 0], half_angle = 0.5, range = 40 } }
/// f = { capsule = { a = [0, 0], b = [80, 0], radius = 4 } }
/// g = { polygon = [[0, 0], [40, -10], [40, 10]] }
/// ```
#[derive(Clone, Copy, PartialEq)]
pub struct Shape {
    pub(super) form: Form,
    /// The cosine and sine of a cone's half angle, which are too dear to work out for each body.
    pub(super) spread: DVec2,
    /// Whether the form stands for any part of the plane.
    pub(super) has_meaning: bool,
}

impl Shape {
    /// A circle. A radius of 0 makes a point.
    #[inline]
    pub fn circle(center: impl Into<[f32; 2]>, radius: f32) -> Self {
        Self::new(Form::Circle { center: center.into(), radius })
    }

    /// An upright box between two opposite corners, in any order.
    #[inline]
    pub fn rect(min: impl Into<[f32; 2]>, max: impl Into<[f32; 2]>) -> Self {
        let [min, max] = super::ordered_corners([min.into(), max.into()]);
        Self::new(Form::Rect { min, max })
    }

    /// A box that reaches `half_size[0]` each way along `direction`, and `half_size[1]` each way across it.
    /// `direction` may have any length but 0.
    pub fn turned_rect(
        center: impl Into<[f32; 2]>,
        half_size: impl Into<[f32; 2]>,
        direction: impl Into<[f32; 2]>,
    ) -> Self {
        Self::new(Form::TurnedRect { center: center.into(), half_size: half_size.into(), direction: direction.into() })
    }

    /// Every point from `inner` to `outer` away from `center`: a range with a dead zone.
    pub fn ring(center: impl Into<[f32; 2]>, inner: f32, outer: f32) -> Self {
        Self::new(Form::Ring { center: center.into(), inner, outer })
    }

    /// A slice of a circle of radius `range`, reaching `half_angle` radians to each side of `direction`, which may
    /// have any length but 0. A half angle of 0 makes a line, and one of π or more the whole circle.
    pub fn cone(apex: impl Into<[f32; 2]>, direction: impl Into<[f32; 2]>, half_angle: f32, range: f32) -> Self {
        Self::new(Form::Cone { apex: apex.into(), direction: direction.into(), half_angle, range })
    }

    /// Every point within `radius` of the line from `a` to `b`.
    pub fn capsule(a: impl Into<[f32; 2]>, b: impl Into<[f32; 2]>, radius: f32) -> Self {
        Self::new(Form::Capsule { a: a.into(), b: b.into(), radius })
    }

    /// A polygon of 3 to 8 finite corners, listed either way round. It may be convex or not.
    ///
    /// # Errors
    /// There are too few or too many corners, or one is not finite.
    pub fn polygon(corners: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Result<Self, Error> {
        Self::checked(Form::Polygon(Corners::new(corners.into_iter().map(Into::into))?))
    }

    #[inline]
    pub(super) fn new(form: Form) -> Self {
        let spread = match form {
            Form::Cone { half_angle, .. } if half_angle.is_finite() => {
                let (sin, cos) = libm::sincos(half_angle.into());
                DVec2::new(cos, sin)
            }
            _ => DVec2::X,
        };
        Self { form, spread, has_meaning: form.check_meaning().is_ok() }
    }

    fn checked(form: Form) -> Result<Self, Error> {
        form.check_meaning().map(|()| Self::new(form))
    }

    /// Refuses a shape that overlaps nothing or lies beyond the largest coordinates. An endless reach passes.
    pub(crate) fn check(&self) -> Result<(), Error> {
        self.form.check_meaning()?;
        self.form.check_place()
    }

    /// False where a query has nothing to look for.
    #[inline]
    pub(crate) fn has_meaning(&self) -> bool {
        self.has_meaning
    }

    /// The centre and radius of a circle, for fast paths.
    #[inline]
    pub(crate) fn as_circle(&self) -> Option<([f32; 2], f32)> {
        match self.form {
            Form::Circle { center, radius } if self.has_meaning => Some((center, radius)),
            _ => None,
        }
    }

    /// The radius of a circle round the origin, which turning leaves as it is.
    #[inline]
    pub(crate) fn centered_radius(&self) -> Option<f32> {
        self.as_circle().filter(|&(center, _)| center == [0.0; 2]).map(|(_, radius)| radius)
    }
}

impl std::fmt::Debug for Shape {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.form.fmt(formatter)
    }
}

impl Serialize for Shape {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.form.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Shape {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let form = match Form::deserialize(deserializer)? {
            Form::Rect { min, max } => Self::rect(min, max).form,
            other => other,
        };
        Self::checked(form).map_err(serde::de::Error::custom)
    }
}
