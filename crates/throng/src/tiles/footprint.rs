//! The outline of a structure, and the exact tests against it.

use super::frame::{Tile, corner_of};
use super::{ObstacleId, Walls};
use crate::Shape;
use crate::geometry::{Area, Body, Bounds, Solid, narrow};
use glam::{DVec2, Vec2};

/// An outline lies this far outside its wall, in tiles, besides what covers rounding. So an agent that leans on the
/// wall touches it, and a shot or a line of sight reaches it before the wall.
const MARGIN: f64 = 1.0 / 128.0;
/// How many times the box round an obstacle is halved at most, to tell whether a shape touches it.
const MAX_DEPTH: u32 = 32;

/// The ground that a structure covers. Its tests are kept out of line, so that the loops over other agents stay small.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Footprint<'a> {
    /// Margin and all.
    Tiles(Body),
    /// With the margin, in world units.
    Obstacle(&'a Solid, f32),
}

impl Walls {
    /// In tiles.
    #[inline]
    fn margin(&self) -> f64 {
        MARGIN + 4.0 * f64::from(self.frame.skin)
    }

    /// That of a box of tiles, given by its lowest and its highest.
    #[inline]
    pub(crate) fn footprint(&self, [low, high]: [Tile; 2]) -> Footprint<'_> {
        let corners = [corner_of(low) - self.margin(), corner_of(high) + 1.0 + self.margin()];
        let [min, max] = corners.map(|corner| self.frame.in_world(corner));
        Footprint::Tiles(Body::rect(min, max))
    }

    #[inline]
    pub(crate) fn obstacle_footprint(&self, id: ObstacleId) -> Option<Footprint<'_>> {
        Some(Footprint::Obstacle(&self.obstacles.get(id)?.solid, self.margin() as f32 * self.frame.tile_size))
    }

    /// Whether these are the lowest and the highest of a box of tiles on the map.
    pub(crate) fn holds(&self, [low, high]: [Tile; 2]) -> bool {
        self.frame.index(low).and(self.frame.index(high)).is_some() && low[0] <= high[0] && low[1] <= high[1]
    }
}

impl Footprint<'_> {
    #[inline]
    pub(crate) fn bounds(&self) -> Bounds {
        match *self {
            Self::Tiles(Body { min, max, .. }) => Bounds { min, max },
            Self::Obstacle(solid, margin) => solid.bounds().grown(margin),
        }
    }

    /// The middle of its bounds, or the nearest point inside it.
    pub(crate) fn center(&self) -> Vec2 {
        let Bounds { min, max } = self.bounds();
        let middle = (Vec2::from(min) + Vec2::from(max)) * 0.5;
        let Self::Obstacle(solid, margin) = *self else { return middle };
        let touch = solid.nearest(middle.as_dvec2());
        let inside = touch.point - touch.normal * f64::from(0.5 * margin);
        if touch.distance < f64::from(-0.5 * margin) { middle } else { inside.as_vec2() }
    }

    /// The radius of a disc round `center` that holds it.
    #[inline]
    pub(crate) fn radius_from(&self, center: Vec2) -> f32 {
        let Bounds { min, max } = self.bounds();
        (Vec2::from(max) - center).max(center - Vec2::from(min)).length() * 1.0001
    }

    /// `point` itself if that is inside.
    #[inline(never)]
    pub(crate) fn nearest(&self, point: Vec2) -> Vec2 {
        let part = self.part_near(point);
        let core = point.max(part.min.into()).min(part.max.into());
        if part.radius > 0.0 { core + (point - core).clamp_length_max(part.radius) } else { core }
    }

    /// A part of it that is as near to `point` as the whole is.
    #[inline(never)]
    pub(crate) fn part_near(&self, point: Vec2) -> Body {
        match *self {
            Self::Tiles(body) => body,
            Self::Obstacle(solid, margin) => {
                let touch = solid.nearest(point.as_dvec2());
                Body::circle(if touch.distance > 0.0 { touch.point.as_vec2() } else { point }, margin)
            }
        }
    }

    /// A part of it that a disc on its way touches as soon as it touches the whole, if it may touch any.
    pub(crate) fn part_along(&self, from: Vec2, to: Vec2, radius: f32) -> Option<Body> {
        let (Self::Obstacle(solid, margin), near) = (*self, self.part_near(from)) else {
            return Some(self.part_near(from));
        };
        if near.distance(from) <= radius {
            return Some(near);
        }
        let (from, to, reach) = (from.as_dvec2(), to.as_dvec2(), f64::from(radius + margin));
        let direction = (to - from).try_normalize()?;
        let sides = solid.sides_in([from.min(to) - reach, from.max(to) + reach]);
        let touches = sides.filter_map(|side| side.cast(from, direction, reach));
        touches.min_by(|a, b| a.distance.total_cmp(&b.distance)).map(|touch| Body::circle(narrow(touch.point), margin))
    }

    #[inline(never)]
    pub(crate) fn distance(&self, point: Vec2) -> f32 {
        self.part_near(point).distance(point)
    }

    #[inline(never)]
    pub(crate) fn overlaps(&self, shape: &Shape) -> bool {
        match shape.as_circle() {
            Some((center, _)) => shape.overlaps(self.part_near(center.into())),
            None => self.any_part(&|part| shape.overlaps(part)),
        }
    }

    /// Whether a test holds for any part of it. If it holds for a body, it must for any that holds that one.
    pub(crate) fn any_part(&self, test: &dyn Fn(Body) -> bool) -> bool {
        match *self {
            Self::Tiles(body) => test(body),
            Self::Obstacle(solid, margin) => any_part_in(solid, margin.into(), solid.area(), MAX_DEPTH, test),
        }
    }

    /// The gap to another structure's. It may be too large for an outline that is concave.
    pub(crate) fn gap_to(&self, other: &Footprint<'_>) -> f32 {
        self.distance((0..4).fold(other.center(), |point, _| other.nearest(self.nearest(point))))
    }
}

/// Halves `area` down to half the margin, wherever both the obstacle and the test are met.
fn any_part_in(solid: &Solid, margin: f64, area: Area, depth: u32, test: &dyn Fn(Body) -> bool) -> bool {
    let ([low, high], size) = (area, area[1] - area[0]);
    let half = if size.x > size.y { DVec2::new(0.5 * size.x, 0.0) } else { DVec2::new(0.0, 0.5 * size.y) };
    let any_in = |area| any_part_in(solid, margin, area, depth - 1, test);
    test(Body { radius: margin as f32, ..Body::rect(narrow(low), narrow(high)) })
        && solid.overlaps(area, 0.0)
        && (depth == 0
            || size.max_element() <= 0.5 * margin
            || any_in([low, high - half])
            || any_in([low + half, high]))
}
