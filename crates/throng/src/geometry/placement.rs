//! Where a shape lies: moving it, turning it and boxing it.

use super::bounds::RoundedBox;
use super::form::{Form, is_full_turn};
use super::overlap::{turned_reach, wedge_edges};
use super::segment::Segment;
use super::{Bounds, ENDLESS, ROUNDING, Shape, narrow, widen};
use glam::DVec2;

/// Over the rounding error of a test against the largest body, in world units.
const LARGEST_BODY_ROUNDING: f64 = 2e-6;

impl Shape {
    /// The shape shifted by `offset`.
    #[must_use]
    pub fn moved(&self, offset: impl Into<[f32; 2]>) -> Self {
        let offset = offset.into();
        self.mapped(|point| [point[0] + offset[0], point[1] + offset[1]], |direction| direction)
    }

    /// The shape turned about the origin by `angle` radians, from +x towards +y. Turn first, then move.
    #[must_use]
    pub fn turned(&self, angle: f32) -> Self {
        let (sin, cos) = libm::sincos(angle.into());
        self.rotated(DVec2::new(cos, sin))
    }

    /// The shape turned about the origin, so that what pointed along +x points along `direction`. A direction of no
    /// length leaves it as it is.
    #[must_use]
    pub fn turned_to(&self, direction: impl Into<[f32; 2]>) -> Self {
        let direction = widen(direction.into());
        if direction == DVec2::ZERO { *self } else { self.rotated(direction / direction.length()) }
    }

    /// The lowest and highest corners of the smallest upright box round the shape, or `None` if it overlaps nothing.
    pub fn bounds(&self) -> Option<[[f32; 2]; 2]> {
        let Bounds { min, max } = self.extent()?.bounds();
        Some([min, max])
    }

    /// A box that meets the bounds of every body that overlaps the shape. It may be infinite, and is never NaN.
    #[inline]
    pub(crate) fn search_bounds(&self) -> Option<Bounds> {
        let RoundedBox { min, max, radius } = self.extent()?;
        let size = self.origin_size() + radius;
        let reach = |corner: DVec2| (corner.abs() + size) * ROUNDING + LARGEST_BODY_ROUNDING + radius;
        Some(Bounds { min: narrow(min - reach(min)), max: narrow(max + reach(max)) })
    }

    /// The largest coordinate of the points that the tests measure from, which sets their rounding error.
    #[inline]
    pub(super) fn origin_size(&self) -> f64 {
        let size = |point: [f32; 2]| widen(point).abs().max_element();
        match self.form {
            Form::Rect { .. } => 0.0,
            Form::Circle { center, .. } | Form::TurnedRect { center, .. } | Form::Ring { center, .. } => size(center),
            Form::Cone { apex, .. } => size(apex),
            Form::Capsule { a, b, .. } => size(a).min(size(b)),
            Form::Polygon(ref corners) => corners.iter().map(size).fold(0.0, f64::max),
        }
    }

    #[inline]
    fn extent(&self) -> Option<RoundedBox> {
        self.has_meaning.then(|| match self.form {
            Form::Circle { center, radius } | Form::Ring { center, outer: radius, .. } => {
                RoundedBox::new(center, center, radius.into())
            }
            Form::Rect { min, max } => RoundedBox::new(min, max, 0.0),
            Form::TurnedRect { center, half_size, direction } => {
                let reach = turned_reach(widen(half_size).min(DVec2::splat(ENDLESS)), widen(direction));
                RoundedBox::around([widen(center) - reach, widen(center) + reach])
            }
            Form::Cone { apex, half_angle, range, .. } if is_full_turn(half_angle) => {
                RoundedBox::new(apex, apex, range.into())
            }
            Form::Cone { apex, direction, range, .. } => cone_extent(widen(apex), widen(direction), self.spread, range),
            Form::Capsule { a, b, radius } => RoundedBox::around([widen(a), widen(b)]).grown(radius.into()),
            Form::Polygon(ref corners) => RoundedBox::around(corners.iter().map(widen)),
        })
    }

    fn rotated(&self, turn: DVec2) -> Self {
        if turn == DVec2::X {
            return *self;
        }
        let rotate = |point| narrow(turn.rotate(widen(point)));
        match self.form {
            Form::Rect { min, max } if self.has_meaning => {
                // Endless sides are cut off outside any world, so that the box has a centre.
                let limit = DVec2::splat(f64::from(u32::MAX));
                let [min, max] = [min, max].map(|corner| widen(corner).max(-limit).min(limit));
                Self::turned_rect(rotate(narrow((min + max) * 0.5)), narrow((max - min) * 0.5), narrow(turn))
            }
            Form::Rect { .. } => *self,
            _ => self.mapped(rotate, rotate),
        }
    }

    fn mapped(&self, place: impl Fn([f32; 2]) -> [f32; 2], aim: impl Fn([f32; 2]) -> [f32; 2]) -> Self {
        let mut form = self.form;
        match &mut form {
            Form::Circle { center, .. } | Form::Ring { center, .. } => *center = place(*center),
            Form::Rect { min: a, max: b } | Form::Capsule { a, b, .. } => (*a, *b) = (place(*a), place(*b)),
            Form::TurnedRect { center: point, direction, .. } | Form::Cone { apex: point, direction, .. } => {
                (*point, *direction) = (place(*point), aim(*direction));
            }
            Form::Polygon(corners) => *corners = corners.map(place),
        }
        Self { form, spread: self.spread, has_meaning: self.has_meaning && form.check_meaning().is_ok() }
    }
}

/// The box round the apex, the ends of the arc, and the places where the arc crosses an axis.
fn cone_extent(apex: DVec2, direction: DVec2, spread: DVec2, range: f32) -> RoundedBox {
    let least_ahead = spread.x * direction.length();
    let axes = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y].into_iter();
    let headings = axes.filter(|axis| axis.dot(direction) >= least_ahead).chain(wedge_edges(direction, spread));
    RoundedBox::around(headings.map(|heading| Segment::ray(apex, heading, range.into()).to).chain([apex]))
}
