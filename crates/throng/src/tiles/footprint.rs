//! The outline of a structure, and the exact tests against it.

use super::Walls;
use super::frame::{Tile, corner_of};
use crate::Shape;
use crate::geometry::Body;
use glam::Vec2;
use std::marker::PhantomData;

/// An outline lies this far outside its wall, in tiles, besides what covers rounding. So an agent that leans on the
/// wall touches it, and a shot or a line of sight reaches it before the wall.
const MARGIN: f64 = 1.0 / 128.0;

/// The ground that a structure covers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Footprint<'a>(Body, PhantomData<&'a ()>);

impl Walls {
    /// That of a box of tiles, given by its lowest and its highest.
    #[inline]
    pub(crate) fn footprint(&self, [low, high]: [Tile; 2]) -> Footprint<'_> {
        let margin = MARGIN + 4.0 * f64::from(self.frame.skin);
        let [min, max] = [corner_of(low) - margin, corner_of(high) + 1.0 + margin].map(|at| self.frame.in_world(at));
        Footprint(Body::rect(min, max), PhantomData)
    }

    /// Whether these are the lowest and the highest of a box of tiles on the map.
    pub(crate) fn holds(&self, [low, high]: [Tile; 2]) -> bool {
        self.frame.index(low).and(self.frame.index(high)).is_some() && low[0] <= high[0] && low[1] <= high[1]
    }
}

impl Footprint<'_> {
    /// The centre and the radius of a disc that holds it. The centre is inside it.
    pub(crate) fn disc(&self) -> (Vec2, f32) {
        let (min, center, max) = (Vec2::from(self.0.min), Vec2::from(self.0.center()), Vec2::from(self.0.max));
        (center, (max - center).max(center - min).length() * 1.0001)
    }

    /// `point` itself if that is inside.
    #[inline]
    pub(crate) fn nearest(&self, point: Vec2) -> Vec2 {
        point.max(self.0.min.into()).min(self.0.max.into())
    }

    /// A part of it that is as near to `point` as the whole is.
    #[inline]
    pub(crate) fn part_near(&self, _point: Vec2) -> Body {
        self.0
    }

    /// A part of it that a disc on its way touches as soon as it touches the whole, if it may touch any.
    #[inline]
    pub(crate) fn part_along(&self, _from: Vec2, _to: Vec2, _radius: f32) -> Option<Body> {
        Some(self.0)
    }

    #[inline]
    pub(crate) fn distance(&self, point: Vec2) -> f32 {
        self.part_near(point).distance(point)
    }

    #[inline]
    pub(crate) fn overlaps(&self, shape: &Shape) -> bool {
        self.any_part(|part| shape.overlaps(part))
    }

    /// Whether a test holds for any part of it. If it holds for a body, it must for any that holds that one.
    #[inline]
    pub(crate) fn any_part(&self, test: impl Fn(Body) -> bool) -> bool {
        test(self.0)
    }

    /// The gap to another structure's.
    pub(crate) fn gap_to(&self, other: &Footprint<'_>) -> f32 {
        self.distance(other.nearest(self.nearest(other.disc().0)))
    }
}
