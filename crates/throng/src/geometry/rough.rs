//! A quick test in `f32` that rules out most discs that miss a circle, a ring or a cone.

use super::Shape;
use super::form::{Form, is_full_turn};
use glam::Vec2;

/// Far over the rounding error, as a share of the distances in a test.
const SLACK: f32 = 1e-4;

/// A sector of a ring that holds a shape.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RoughShape {
    center: Vec2,
    inner: f32,
    outer: f32,
    /// Of length 1, or zero for a whole turn.
    direction: Vec2,
    /// The cosine and sine of the half angle.
    spread: Vec2,
}

impl Shape {
    /// For any other form it rules out nothing.
    #[inline]
    pub(crate) fn rough(&self) -> RoughShape {
        let (center, inner, outer, direction) = match self.form {
            Form::Circle { center, radius } => (center, 0.0, radius, [0.0; 2]),
            Form::Ring { center, inner, outer } => (center, inner, outer, [0.0; 2]),
            Form::Cone { apex, half_angle, range, .. } if is_full_turn(half_angle) => (apex, 0.0, range, [0.0; 2]),
            Form::Cone { apex, direction, range, .. } => {
                (apex, 0.0, range, super::narrow(super::widen(direction).normalize()))
            }
            _ => ([0.0; 2], 0.0, f32::INFINITY, [0.0; 2]),
        };
        RoughShape {
            center: center.into(),
            inner,
            outer,
            direction: direction.into(),
            spread: super::narrow(self.spread).into(),
        }
    }
}

impl RoughShape {
    /// False only if the disc misses the shape. It has no branch, so a loop over it is vectorised.
    #[inline(always)]
    pub(crate) fn may_touch(&self, center: Vec2, radius: f32) -> bool {
        let offset = center - self.center;
        let distance = offset.length();
        let reach = radius + (distance + radius) * SLACK + 1e-15;
        let past_the_edge =
            offset.perp_dot(self.direction).abs() * self.spread.x - offset.dot(self.direction) * self.spread.y;
        (distance - reach <= self.outer) & (distance + reach >= self.inner) & (past_the_edge <= reach)
    }

    /// A circle that holds the shape, if it has an end.
    #[inline]
    pub(crate) fn circle(&self) -> Option<Shape> {
        self.outer.is_finite().then(|| Shape::circle(self.center, self.outer * (1.0 + SLACK)))
    }
}
