//! The numbers that define a shape, as a data file or a save holds them, and the rules they must keep.

use crate::error::{Error, check, check_at_most, check_point, check_range};
use serde::{Deserialize, Serialize};

const MAX_CORNERS: usize = 8;

/// Saves hold a variant's place in this list, so new ones go at the end.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Shape", rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Form {
    Circle {
        #[serde(default)]
        center: [f32; 2],
        radius: f32,
    },
    Rect {
        min: [f32; 2],
        max: [f32; 2],
    },
    TurnedRect {
        #[serde(default)]
        center: [f32; 2],
        half_size: [f32; 2],
        #[serde(default = "along_x")]
        direction: [f32; 2],
    },
    Ring {
        #[serde(default)]
        center: [f32; 2],
        inner: f32,
        outer: f32,
    },
    Cone {
        #[serde(default)]
        apex: [f32; 2],
        #[serde(default = "along_x")]
        direction: [f32; 2],
        half_angle: f32,
        range: f32,
    },
    Capsule {
        a: [f32; 2],
        b: [f32; 2],
        radius: f32,
    },
    Polygon(Corners),
}

fn along_x() -> [f32; 2] {
    [1.0, 0.0]
}

impl Form {
    /// Refuses a form that stands for no part of the plane. It may lie anywhere and be of any size.
    #[inline]
    pub(super) fn check_meaning(&self) -> Result<(), Error> {
        match *self {
            Self::Circle { center, radius } => {
                check_finite("circle center", center)?;
                check_range("circle radius", radius)
            }
            Self::Rect { min, max } => {
                check_range("rect width", max[0] - min[0])?;
                check_range("rect height", max[1] - min[1])
            }
            Self::TurnedRect { center, half_size, direction } => {
                check_finite("rect center", center)?;
                half_size.into_iter().try_for_each(|half| check_range("rect half size", half))?;
                check_direction("rect direction", direction)
            }
            Self::Ring { center, inner, outer } => {
                check_finite("ring center", center)?;
                check((0.0..f32::INFINITY).contains(&inner), "ring inner radius", inner, "finite and 0 or more")?;
                check(outer >= inner, "ring outer radius", outer, "at least the inner radius")
            }
            Self::Cone { apex, direction, half_angle, range } => {
                check_finite("cone apex", apex)?;
                check_range("cone half angle", half_angle)?;
                check_range("cone range", range)?;
                if is_full_turn(half_angle) {
                    check_finite("cone direction", direction)
                } else {
                    check_direction("cone direction", direction)
                }
            }
            Self::Capsule { a, b, radius } => {
                check_finite("capsule end", a)?;
                check_finite("capsule end", b)?;
                check_range("capsule radius", radius)
            }
            Self::Polygon(corners) => corners.iter().try_for_each(|corner| check_finite("polygon corner", corner)),
        }
    }

    /// Refuses a form that is placed beyond the largest coordinates. Its reach may still be endless.
    pub(super) fn check_place(&self) -> Result<(), Error> {
        let check = |point| check_point("shape position", point);
        match *self {
            Self::Circle { center, .. } | Self::TurnedRect { center, .. } | Self::Ring { center, .. } => check(center),
            Self::Cone { apex, .. } => check(apex),
            Self::Rect { min, max } => {
                let unless_endless = |edge: f32| if edge.is_infinite() { 0.0 } else { edge };
                check(min.map(unless_endless)).and(check(max.map(unless_endless)))
            }
            Self::Capsule { a, b, .. } => check(a).and(check(b)),
            Self::Polygon(corners) => corners.iter().try_for_each(check),
        }
    }
}

/// Whether a cone this wide is a whole circle.
#[inline]
pub(super) fn is_full_turn(half_angle: f32) -> bool {
    half_angle >= std::f32::consts::PI
}

#[inline]
fn check_finite(name: &'static str, point: [f32; 2]) -> Result<(), Error> {
    point.into_iter().try_for_each(|value| check(value.is_finite(), name, value, "finite"))
}

fn check_direction(name: &'static str, direction: [f32; 2]) -> Result<(), Error> {
    check_finite(name, direction)?;
    check(direction != [0.0; 2], name, 0.0, "a vector of some length")
}

/// A polygon's corners, held inline so that a shape is `Copy`.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "Vec<[f32; 2]>")]
pub(super) struct Corners {
    points: [[f32; 2]; MAX_CORNERS],
    len: u8,
}

impl Corners {
    pub(super) fn new(corners: impl IntoIterator<Item = [f32; 2]>) -> Result<Self, Error> {
        let mut points = [[0.0; 2]; MAX_CORNERS];
        let mut len = 0;
        for corner in corners {
            check_at_most("a polygon's count of corners", len + 1, MAX_CORNERS)?;
            points[len] = corner;
            len += 1;
        }
        if len < 3 {
            return Err(Error::Invalid(format!("a polygon has {len} corners, but must have at least 3")));
        }
        Ok(Self { points, len: len as u8 })
    }

    fn as_slice(&self) -> &[[f32; 2]] {
        &self.points[..self.len.into()]
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = [f32; 2]> + Clone {
        self.as_slice().iter().copied()
    }

    /// Each corner with the next.
    pub(super) fn sides(&self) -> impl Iterator<Item = ([f32; 2], [f32; 2])> {
        self.iter().zip(self.iter().cycle().skip(1))
    }

    pub(super) fn map(mut self, change: impl Fn([f32; 2]) -> [f32; 2]) -> Self {
        self.points[..self.len.into()].iter_mut().for_each(|point| *point = change(*point));
        self
    }
}

impl TryFrom<Vec<[f32; 2]>> for Corners {
    type Error = Error;

    fn try_from(corners: Vec<[f32; 2]>) -> Result<Self, Error> {
        Self::new(corners)
    }
}

impl Serialize for Corners {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.as_slice().serialize(serializer)
    }
}
