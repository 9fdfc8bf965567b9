//! The first wall in the way of a ray or a moving disc.

use glam::DVec2;

use super::frame::{Tile, corner_of, nearest_in_tile, tile_of};
use super::mover::Mover;
use super::{ObstacleId, Walls};
use crate::geometry::{self, narrow};

/// Where a cast met a wall.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WallHit {
    /// How far the centre went before the touch, in world units. It is 0 for a cast that starts on or in a wall.
    pub distance: f32,
    /// The point of the wall that was touched.
    pub point: [f32; 2],
    /// The unit vector out of the wall at that point. From inside a wall it points back along the cast.
    pub normal: [f32; 2],
    /// The column and row that were hit, or `None` for an obstacle or a solid outside.
    pub tile: Option<[u32; 2]>,
    /// The obstacle that was hit, if it was one.
    pub obstacle: Option<ObstacleId>,
}

/// A disc on its way, in tile units.
struct Sweep {
    start: DVec2,
    /// Of length 1.
    direction: DVec2,
    length: f64,
    radius: f64,
    mover: Mover,
}

#[derive(Clone, Copy)]
struct Touch {
    distance: f64,
    normal: DVec2,
    tile: Tile,
}

impl Walls {
    /// The first wall, water or obstacle that a disc touches on its way from `from` to `to`. A radius of 0 casts a ray.
    ///
    /// Touching counts, so nothing slips between two tiles that meet at a corner. A cast with a NaN finds nothing.
    #[inline]
    pub fn cast(&self, from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>, radius: f32) -> Option<WallHit> {
        self.cast_for(Mover::Walker, from.into(), to.into(), radius)
    }

    /// Whether the straight line between two points touches nothing that stops shots. It passes over water.
    #[inline]
    pub fn line_of_sight(&self, from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>) -> bool {
        self.cast_shot(from.into(), to.into(), 0.0).is_none()
    }

    /// Whether the straight line between two points touches nothing that stops walkers.
    #[inline]
    pub(crate) fn is_walkable(&self, from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>) -> bool {
        self.cast(from, to, 0.0).is_none()
    }

    /// As [`cast`](Self::cast), but it passes over what stops only walkers.
    #[inline]
    pub(crate) fn cast_shot(&self, from: [f32; 2], to: [f32; 2], radius: f32) -> Option<WallHit> {
        self.cast_for(Mover::Shot, from, to, radius)
    }

    #[inline]
    pub(super) fn cast_for(&self, mover: Mover, from: [f32; 2], to: [f32; 2], radius: f32) -> Option<WallHit> {
        if self.is_surely_clear(from, to, radius) { None } else { self.cast_by_stretches(mover, from, to, radius) }
    }

    #[inline(never)]
    fn cast_by_stretches(&self, mover: Mover, from: [f32; 2], to: [f32; 2], radius: f32) -> Option<WallHit> {
        let start = self.frame.in_tiles(from);
        let travel = self.frame.travel(start, to);
        if !travel.is_finite() || radius.is_nan() {
            return None;
        }
        let length = travel.length();
        let direction = if length > 0.0 { travel / length } else { DVec2::X };
        if self.stops(mover, tile_of(start)) {
            return Some(self.hit_of(Touch { distance: 0.0, normal: -direction, tile: tile_of(start) }, from));
        }
        if self.has_obstacles()
            && let Some((id, _)) = self.obstacle_holding(mover, start)
        {
            let normal = narrow(-direction);
            return Some(WallHit { distance: 0.0, point: from, normal, tile: None, obstacle: Some(id) });
        }
        self.cast_in_tiles(mover, (start, direction, length), self.frame.radius_in_tiles(radius))
    }

    /// From free ground, along a direction of length 1. The answer is in world units.
    pub(super) fn cast_in_tiles(&self, mover: Mover, way: (DVec2, DVec2, f64), radius: f64) -> Option<WallHit> {
        let sweep = Sweep { start: way.0, direction: way.1, length: way.2, radius, mover };
        let (touch, on_obstacle) = self.first_touch(&sweep);
        if let Some((id, met)) = on_obstacle.filter(|(_, met)| touch.is_none_or(|touch| met.distance < touch.distance))
        {
            let (distance, point) = (met.distance * f64::from(self.frame.tile_size), self.frame.in_world(met.point));
            let normal = narrow(met.normal);
            return Some(WallHit { distance: distance as f32, point, normal, tile: None, obstacle: Some(id) });
        }
        let touch = touch?;
        Some(self.hit_of(touch, self.frame.in_world(nearest_in_tile(touch.tile, sweep.at(touch.distance)))))
    }

    fn hit_of(&self, touch: Touch, point: [f32; 2]) -> WallHit {
        WallHit {
            distance: (touch.distance * f64::from(self.frame.tile_size)) as f32,
            point,
            normal: [touch.normal.x as f32, touch.normal.y as f32],
            tile: self.frame.index(touch.tile).map(|_| touch.tile.map(|value| value as u32)),
            obstacle: None,
        }
    }

    /// Skips over open ground, and near walls tests every solid tile and obstacle beside a short stretch of the way.
    /// Of the two touches, the nearer is the first.
    fn first_touch(&self, sweep: &Sweep) -> (Option<Touch>, Option<(ObstacleId, geometry::Touch)>) {
        let around = |a: DVec2, b: DVec2| [a.min(b) - sweep.radius, a.max(b) + sweep.radius];
        let obstacle_in = |area| {
            let found = self.first_obstacle(sweep.mover, (sweep.start, sweep.direction, sweep.radius), area);
            found.filter(|(_, touch)| touch.distance <= sweep.length)
        };
        // Off the map no tile tells where the obstacles are, so all along the way are tried at once.
        let whole = || around(sweep.start, sweep.at(sweep.length));
        let meets_strays = self.has_strays() && !self.is_on_map(whole());
        let mut on_obstacle = if meets_strays { obstacle_in(whole()) } else { None };
        let stretch = sweep.radius.max(2.0);
        let mut first: Option<Touch> = None;
        let mut covered = 0.0;
        loop {
            let here = sweep.at(covered);
            let free_run = self.free_run(here, sweep.radius);
            // From very far off, a run can be too short to add to what is covered.
            let least = covered * 1e-15;
            if free_run > 1.0 {
                covered += (free_run - 0.01).max(least);
            } else {
                covered += stretch.max(least);
                let area = around(here, sweep.at(covered.min(sweep.length)));
                if self.has_obstacles() && !meets_strays {
                    let both = on_obstacle.into_iter().chain(obstacle_in(area));
                    on_obstacle = both.min_by(|a, b| a.1.distance.total_cmp(&b.1.distance));
                }
                self.solids_in(sweep.mover, area[0], area[1], |tile| {
                    if let Some(touch) = sweep.touch(tile)
                        && first.is_none_or(|first| touch.is_before(&first, sweep.direction))
                    {
                        first = Some(touch);
                    }
                });
            }
            if covered >= first.map_or(sweep.length, |first| first.distance)
                || on_obstacle.is_some_and(|(_, touch)| covered >= touch.distance)
            {
                return (first, on_obstacle);
            }
        }
    }
}

impl Touch {
    /// At a seam two tiles are touched at once. The one with a flat face towards the cast has the wall's normal.
    fn is_before(&self, other: &Self, direction: DVec2) -> bool {
        (self.distance, self.normal.dot(direction)) < (other.distance, other.normal.dot(direction))
    }
}

impl Sweep {
    fn at(&self, distance: f64) -> DVec2 {
        self.start + self.direction * distance
    }

    /// The centre against the tile grown by the radius: a box with round corners.
    fn touch(&self, tile: Tile) -> Option<Touch> {
        let offset = self.start - nearest_in_tile(tile, self.start);
        if offset.length_squared() <= self.radius * self.radius {
            return Some(Touch { distance: 0.0, normal: offset.normalize_or(-self.direction), tile });
        }
        let (mut distance, mut normal) =
            enter_box(self.start, self.direction, corner_of(tile) - self.radius, corner_of(tile) + 1.0 + self.radius)?;
        let entry = self.at(distance);
        let corner = nearest_in_tile(tile, entry);
        if self.radius > 0.0 && corner.x != entry.x && corner.y != entry.y {
            let to_corner = corner - self.start;
            let miss = self.direction.perp_dot(to_corner);
            let half_chord_squared = self.radius * self.radius - miss * miss;
            if half_chord_squared < 0.0 {
                return None;
            }
            distance = self.direction.dot(to_corner) - half_chord_squared.sqrt();
            normal = (self.at(distance) - corner).normalize_or(-self.direction);
        }
        (0.0..=self.length).contains(&distance).then_some(Touch { distance, normal, tile })
    }
}

/// How far a ray goes before it is in a box, and the normal of the side that it comes in by.
#[inline]
pub(super) fn enter_box(from: DVec2, direction: DVec2, low: DVec2, high: DVec2) -> Option<(f64, DVec2)> {
    let (mut enter, mut leave, mut normal) = (0.0, f64::INFINITY, -direction);
    for axis in 0..2 {
        let (start, speed) = (from[axis], direction[axis]);
        if speed == 0.0 {
            if start < low[axis] || start > high[axis] {
                return None;
            }
            continue;
        }
        let (near, far) = if speed > 0.0 { (low[axis], high[axis]) } else { (high[axis], low[axis]) };
        if (near - start) / speed > enter {
            enter = (near - start) / speed;
            normal = DVec2::ZERO;
            normal[axis] = -speed.signum();
        }
        leave = leave.min((far - start) / speed);
    }
    // The margin keeps a ray through the very corner of two tiles from missing both by rounding.
    (enter <= leave + 1e-9).then_some((enter, normal))
}
