//! Casts that may leave the wall that they start in or touch, as shots and lines of sight do.

use glam::DVec2;

use super::frame::{corner_of, tile_of};
use super::mover::Mover;
use super::{WallHit, Walls};

/// How far inside its tile a ray starts, in tiles, so that it does not touch the wall that it leaves.
const INSET: f64 = 1e-6;
/// A disc that overlaps a wall by less than this share of its radius rests against it.
const RESTING: f32 = 1e-3;
/// A ray leaves at most so many obstacles that overlap each other.
const MAX_NESTED: usize = 64;

impl Walls {
    /// As [`cast_shot`](Self::cast_shot), but a disc that starts in a wall or overlaps one goes as a point, and a point meets
    /// nothing until it has been on free ground.
    #[inline]
    pub(crate) fn cast_leaving(&self, from: [f32; 2], to: [f32; 2], radius: f32) -> Option<WallHit> {
        self.cast_leaving_for(Mover::Shot, from, to, radius)
    }

    #[inline]
    pub(super) fn cast_leaving_for(&self, mover: Mover, from: [f32; 2], to: [f32; 2], radius: f32) -> Option<WallHit> {
        let hit = self.cast_for(mover, from, to, radius)?;
        if hit.distance > 0.0 { Some(hit) } else { self.leave(mover, hit, from, to, radius) }
    }

    /// Whether a point is in a wall or on its face.
    #[inline]
    pub(super) fn touches(&self, point: [f32; 2]) -> bool {
        self.cast_shot(point, point, 0.0).is_some()
    }

    #[inline(never)]
    fn leave(&self, mover: Mover, touch: WallHit, from: [f32; 2], to: [f32; 2], radius: f32) -> Option<WallHit> {
        let start = self.frame.in_tiles(from);
        let travel = self.frame.travel(start, to);
        let (length, direction) = (travel.length(), travel.try_normalize()?);
        let gap = glam::Vec2::from(from).distance(touch.point.into());
        let heads_inward = glam::Vec2::from(touch.normal).as_dvec2().dot(direction) < -INSET;
        if heads_inward && gap > radius * (1.0 - RESTING) {
            return Some(touch);
        }
        let (skipped, free) = self.first_in_the_open(mover, start, direction, length)?;
        let hit = self.cast_in_tiles(mover, (free, direction, length - skipped), 0.0)?;
        Some(WallHit { distance: hit.distance + (skipped * f64::from(self.frame.tile_size)) as f32, ..hit })
    }

    /// How far a ray goes before it is out of all that stops shots, and a point there.
    fn first_in_the_open(&self, mover: Mover, start: DVec2, direction: DVec2, length: f64) -> Option<(f64, DVec2)> {
        let (mut distance, mut point) = self.first_free(mover, start, direction, length)?;
        for _ in 0..MAX_NESTED {
            let Some((_, placed)) = self.obstacle_holding(mover, point) else { break };
            let exit = placed.solid.exit(self.frame.to_world(point), direction) / f64::from(self.frame.tile_size);
            let inside = exit + f64::from(self.frame.skin);
            let (walled, free) =
                self.first_free(mover, point + direction * inside, direction, length - distance - inside)?;
            (distance, point) = (distance + inside + walled, free);
        }
        Some((distance, point))
    }

    /// How far a ray goes before it is in a free tile, and a point there that touches no other tile.
    fn first_free(&self, mover: Mover, start: DVec2, direction: DVec2, length: f64) -> Option<(f64, DVec2)> {
        let (mut distance, mut tile) = (0.0, tile_of(start));
        if self.stops(mover, tile) && self.frame.index(tile).is_none() {
            distance = super::cast::enter_box(start, direction, DVec2::ZERO, self.frame.size())?.0;
            tile = self.frame.clamp(tile_of(start + direction * distance));
        }
        while self.stops(mover, tile) && distance <= length {
            self.frame.index(tile)?;
            let to_edge = |axis: usize| {
                let edge = f64::from(tile[axis] + i32::from(direction[axis] > 0.0));
                if direction[axis] == 0.0 { f64::INFINITY } else { (edge - start[axis]) / direction[axis] }
            };
            let axis = usize::from(to_edge(1) < to_edge(0));
            distance = to_edge(axis);
            tile[axis] += if direction[axis] > 0.0 { 1 } else { -1 };
        }
        let point = (start + direction * distance).clamp(corner_of(tile) + INSET, corner_of(tile) + 1.0 - INSET);
        (distance <= length).then_some((distance, point))
    }
}
