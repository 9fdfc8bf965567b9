//! One straight piece of an obstacle's outline.

use super::area::{Area, meet};
use super::bounds::RoundedBox;
use super::segment::Segment;
use glam::DVec2;

/// All that is within `radius` of a line, which may have no length.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Side {
    pub(super) from: DVec2,
    pub(super) to: DVec2,
    pub(super) radius: f64,
}

/// A point of an outline.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Touch {
    /// From the point that was asked about, and negative inside. For a cast, how far it went.
    pub(crate) distance: f64,
    pub(crate) point: DVec2,
    /// Of length 1, and out of the outline.
    pub(crate) normal: DVec2,
}

impl Side {
    #[inline]
    pub(super) fn heading(&self) -> DVec2 {
        self.to - self.from
    }

    #[inline]
    pub(super) fn area(&self) -> Area {
        [self.from.min(self.to) - self.radius, self.from.max(self.to) + self.radius]
    }

    #[inline]
    pub(crate) fn nearest(&self, point: DVec2) -> Touch {
        let heading = self.heading();
        let along = heading.dot(point - self.from);
        let core = match along {
            ..=0.0 => self.from,
            _ if along >= heading.length_squared() => self.to,
            _ => self.from + heading * (along / heading.length_squared()),
        };
        let distance = core.distance(point);
        let normal = if distance > 0.0 { (point - core) / distance } else { -heading.perp().normalize_or(DVec2::X) };
        Touch { distance: distance - self.radius, point: core + normal * self.radius, normal }
    }

    /// How far along a whole line this side crosses it. Two sides judge the corner that they share alike, so no line
    /// slips between them.
    #[inline]
    pub(super) fn crossing(&self, start: DVec2, direction: DVec2) -> Option<f64> {
        let [before, after] = [self.from, self.to].map(|end| direction.perp_dot(end - start));
        let is_spanned = before != after && before.min(after) <= 0.0 && before.max(after) >= 0.0;
        is_spanned.then(|| direction.dot(self.from - start + self.heading() * (before / (before - after))))
    }

    /// Where a disc first touches it, however far on. `direction` has length 1.
    pub(crate) fn cast(&self, start: DVec2, direction: DVec2, radius: f64) -> Option<Touch> {
        let (nearest, reach) = (self.nearest(start), self.radius + radius);
        if nearest.distance <= radius {
            return Some(Touch { distance: 0.0, ..nearest });
        }
        let across = self.heading().perp().normalize_or_zero();
        let facing = if across.dot(direction) > 0.0 { -across } else { across };
        let face = Self { from: self.from + facing * reach, to: self.to + facing * reach, ..*self };
        let on_face = face.crossing(start, direction).map(|distance| (distance, facing));
        let on_end = |end: DVec2| {
            let miss = direction.perp_dot(end - start);
            let half_chord_squared = reach * reach - miss * miss;
            let distance =
                (half_chord_squared >= 0.0).then(|| direction.dot(end - start) - half_chord_squared.sqrt())?;
            Some((distance, if reach > 0.0 { (start + direction * distance - end) / reach } else { -direction }))
        };
        let touches = [on_face, on_end(self.from), on_end(self.to)].into_iter().flatten();
        let (distance, normal) = touches.filter(|touch| touch.0 >= 0.0).min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(Touch { distance, point: start + direction * distance - normal * radius, normal })
    }

    /// Whether the two lines cross or touch.
    pub(super) fn meets(&self, other: Self) -> bool {
        let spans = |line: &Self, ends: &Self| {
            let [before, after] = [ends.from, ends.to].map(|end| line.heading().perp_dot(end - line.from));
            before.min(after) <= 0.0 && before.max(after) >= 0.0
        };
        meet(self.area(), other.area()) && spans(self, &other) && spans(&other, self)
    }

    pub(super) fn overlaps(&self, [min, max]: Area) -> bool {
        Segment::new(self.from, self.to).overlaps(&RoundedBox { min, max, radius: self.radius })
    }
}
