//! The exact test of each shape against a body's whole extent.

use super::bounds::RoundedBox;
use super::form::{Corners, Form, is_full_turn};
use super::segment::Segment;
use super::{Body, Bounds, ENDLESS, ROUNDING, Shape, widen};
use glam::DVec2;

impl Shape {
    /// Whether any part of `body` is inside or on the edge, whatever its layers.
    #[inline]
    pub fn overlaps(&self, body: Body) -> bool {
        self.overlaps_extent(&body.extent()) && body.has_meaning()
    }

    /// Whether `point` is inside or on the edge.
    #[inline]
    pub fn contains(&self, point: impl Into<[f32; 2]>) -> bool {
        let point = point.into();
        point.iter().all(|value| value.is_finite()) && self.overlaps(Body::circle(point, 0.0))
    }

    /// False only if no body enclosed by `bounds`, which must be finite, can overlap the shape.
    #[inline]
    pub(crate) fn may_overlap(&self, bounds: &Bounds) -> bool {
        let area = RoundedBox::new(bounds.min, bounds.max, 0.0);
        let size = area.min.abs().max(area.max.abs()).max_element() + self.origin_size();
        self.overlaps_extent(&area.grown(size * ROUNDING))
    }

    #[inline]
    fn overlaps_extent(&self, body: &RoundedBox) -> bool {
        self.has_meaning
            && match self.form {
                Form::Circle { center, radius } => body.grown(radius.into()).contains(widen(center)),
                Form::Rect { min, max } => body.overlaps(&RoundedBox::new(min, max, 0.0)),
                _ => self.overlaps_rarer_form(body),
            }
    }

    /// Kept out of line, so that the loops round the two common forms stay small.
    fn overlaps_rarer_form(&self, body: &RoundedBox) -> bool {
        match self.form {
            Form::Circle { .. } | Form::Rect { .. } => self.overlaps_extent(body),
            Form::TurnedRect { center, half_size, direction } => {
                overlaps_turned_rect(body, widen(center), widen(half_size), widen(direction))
            }
            Form::Ring { center, inner, outer } => {
                body.grown(outer.into()).contains(widen(center)) && reaches_out_to(body, widen(center), inner.into())
            }
            Form::Cone { apex, direction, half_angle, range } => {
                body.grown(range.into()).contains(widen(apex))
                    && (is_full_turn(half_angle)
                        || overlaps_wedge(body, widen(apex), widen(direction), self.spread, range.into()))
            }
            Form::Capsule { a, b, radius } => Segment::new(widen(a), widen(b)).overlaps(&body.grown(radius.into())),
            Form::Polygon(ref corners) => overlaps_polygon(body, corners),
        }
    }
}

/// Whether some point of `body` is at least `distance` from `center`.
fn reaches_out_to(body: &RoundedBox, center: DVec2, distance: f64) -> bool {
    let farthest = (body.max - center).max(center - body.min);
    let needed = distance - body.radius;
    needed <= 0.0 || farthest.length_squared() >= needed * needed
}

/// For a body within `range` of `apex`. Its part within range is convex, so unless that crosses one of the straight
/// edges it is all inside or all outside, and its nearest point tells which.
fn overlaps_wedge(body: &RoundedBox, apex: DVec2, direction: DVec2, spread: DVec2, range: f64) -> bool {
    let nearest = body.clamp(apex) - apex;
    let (ahead, aside) = (direction.dot(nearest), direction.perp_dot(nearest).abs());
    let is_inside = aside * spread.x <= ahead * spread.y && (ahead >= 0.0 || spread.x < 0.0);
    is_inside || wedge_edges(direction, spread).into_iter().any(|edge| Segment::ray(apex, edge, range).overlaps(body))
}

/// The headings of a cone's two straight edges, the one at the lower angle first.
pub(super) fn wedge_edges(direction: DVec2, spread: DVec2) -> [DVec2; 2] {
    [DVec2::new(spread.x, -spread.y).rotate(direction), spread.rotate(direction)]
}

fn overlaps_turned_rect(body: &RoundedBox, center: DVec2, half_size: DVec2, direction: DVec2) -> bool {
    let length = direction.length();
    let half_size = half_size.min(DVec2::splat(ENDLESS));
    let to_local =
        |point: DVec2| DVec2::new(direction.dot(point - center), direction.perp_dot(point - center)) / length;
    let local = RoundedBox { min: -half_size, max: half_size, radius: body.radius };
    if body.is_circle() {
        return local.contains(to_local(body.min));
    }
    // Two boxes are apart only if they are so along a side of one. A box's radius is never more than a margin.
    let reach = turned_reach(half_size, direction);
    local.overlaps(&RoundedBox::around(body.corners().map(to_local)))
        && body.overlaps(&RoundedBox { min: center - reach, max: center + reach, radius: 0.0 })
}

/// How far a turned box reaches from its centre along x and y. `half_size` must be finite.
pub(super) fn turned_reach(half_size: DVec2, direction: DVec2) -> DVec2 {
    (direction.abs() * half_size.x + direction.perp().abs() * half_size.y) / direction.length()
}

/// A body that touches no side is all inside or all outside, and the count of sides beyond one of its points tells which.
fn overlaps_polygon(body: &RoundedBox, corners: &Corners) -> bool {
    let mut is_inside = false;
    for (from, to) in corners.sides() {
        let side = Segment::new(widen(from), widen(to));
        if side.overlaps(body) {
            return true;
        }
        let rises = side.to.y > body.min.y;
        is_inside ^= (side.from.y > body.min.y) != rises && (side.side(body.min) > 0.0) == rises;
    }
    is_inside
}
