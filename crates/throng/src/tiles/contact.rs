//! The exact tests against obstacles, for the code that works in tile units. Ties go to the earliest added.

use glam::DVec2;

use super::Walls;
use super::frame::{Tile, tile_of};
use super::mover::Mover;
use super::obstacle::{ObstacleId, Placed};
use crate::geometry::{Area, Side, Touch};

/// How many obstacles a point is led out of, one after another, before a search of the tiles takes over.
const MAX_EXITS: usize = 4;
/// How far from an agent that shares its tile with an obstacle an open tile is looked for, in tiles.
pub(crate) const MAX_WAY_OUT: i32 = 4;

impl Walls {
    /// Visits the sides near a box in tile units. Those of one obstacle come in order.
    #[inline]
    fn each_side_in(&self, mover: Mover, area: Area, mut visit: impl FnMut(ObstacleId, Side)) {
        if self.may_meet_obstacle(area) {
            let area = [self.frame.to_world(area[0] - 1e-9), self.frame.to_world(area[1] + 1e-9)];
            self.obstacles.each_in(area, |id, placed| {
                if mover.is_stopped_by(placed) && !self.is_obstacle_cleared(mover, id) {
                    placed.solid.sides_in(area).for_each(|side| visit(id, side));
                }
            });
        }
    }

    fn touch_in_tiles(&self, touch: Touch) -> Touch {
        let distance = touch.distance / f64::from(self.frame.tile_size);
        Touch { distance, point: self.frame.to_tiles(touch.point), ..touch }
    }

    pub(super) fn obstacle_holding(&self, mover: Mover, position: DVec2) -> Option<(ObstacleId, &Placed)> {
        let (point, mut first) = (self.frame.to_world(position), None);
        if self.may_meet_obstacle([position; 2]) {
            self.obstacles.each_in([point; 2], |id, placed| {
                let is_earlier = first.is_none_or(|(first, _)| id < first);
                if is_earlier
                    && mover.is_stopped_by(placed)
                    && !self.is_obstacle_cleared(mover, id)
                    && placed.solid.contains(point)
                {
                    first = Some((id, placed));
                }
            });
        }
        first
    }

    /// Whether a walker's centre cannot be at `position`.
    #[inline]
    pub(super) fn is_solid_at(&self, position: DVec2) -> bool {
        self.blocks(tile_of(position))
            || self.has_obstacles() && self.obstacle_holding(Mover::Walker, position).is_some()
    }

    /// From outside them all, the nearest point of any obstacle that is less than `reach` away.
    pub(super) fn nearest_obstacle(&self, position: DVec2, reach: f64) -> Option<Touch> {
        let (point, mut nearest) = (self.frame.to_world(position), None::<(ObstacleId, Touch)>);
        self.each_side_in(Mover::Walker, [position - reach, position + reach], |id, side| {
            let touch = side.nearest(point);
            if nearest.is_none_or(|(other, known)| (touch.distance, id) < (known.distance, other)) {
                nearest = Some((id, touch));
            }
        });
        nearest.map(|(_, touch)| self.touch_in_tiles(touch)).filter(|touch| touch.distance < reach)
    }

    /// The first that a disc touches of the sides near `area`, however far on. It starts outside every obstacle.
    pub(super) fn first_obstacle(
        &self,
        mover: Mover,
        (start, direction, radius): (DVec2, DVec2, f64),
        area: Area,
    ) -> Option<(ObstacleId, Touch)> {
        let (start, radius) = (self.frame.to_world(start), radius * f64::from(self.frame.tile_size));
        let order = |(id, touch): (ObstacleId, Touch)| (touch.distance, touch.normal.dot(direction), id);
        let mut first = None;
        self.each_side_in(mover, area, |id, side| {
            if let Some(touch) = side.cast(start, direction, radius)
                && first.is_none_or(|first| order((id, touch)) < order(first))
            {
                first = Some((id, touch));
            }
        });
        first.map(|(id, touch)| (id, self.touch_in_tiles(touch)))
    }

    /// The obstacle that a walker's centre would meet on a short move, or come within half a skin of.
    fn obstacle_between(&self, from: DVec2, to: DVec2) -> Option<Touch> {
        let (direction, margin) = ((to - from).try_normalize()?, 0.5 * f64::from(self.frame.skin));
        let area = [from.min(to) - margin, from.max(to) + margin];
        let (_, touch) = self.first_obstacle(Mover::Walker, (from, direction, 0.0), area)?;
        let spare = touch.distance - from.distance(to);
        (spare <= 0.0 || spare * -touch.normal.dot(direction) < margin).then_some(touch)
    }

    /// Moves a point less than a tile. It stops short of walls and obstacles, and goes on along them.
    #[inline(never)]
    pub(super) fn move_center_among_obstacles(&self, mut position: DVec2, mut offset: DVec2) -> DVec2 {
        for _ in 0..3 {
            let goal = self.move_center_among_tiles(position, offset);
            let Some(touch) = self.obstacle_between(position, goal) else { return goal };
            let height = touch.normal.dot(goal - touch.point);
            offset = goal + touch.normal * (f64::from(self.frame.skin) - height) - position;
            if offset.length_squared() >= 1.0 {
                break;
            }
        }
        // In a corner, a part of the way may still be free.
        let goal = self.move_center_among_tiles(position, offset.clamp_length_max(0.5) * 0.25);
        if self.obstacle_between(position, goal).is_none() {
            position = goal;
        }
        position
    }

    /// The usual way to meet an obstacle: a short move by one side of it, with nothing else near. Then the disc need
    /// only be put back off that side.
    pub(super) fn graze(&self, start: DVec2, end: DVec2, radius: f64) -> Option<DVec2> {
        let (travel, skin) = (start.distance(end), f64::from(self.frame.skin));
        let reach = radius + travel + 4.0 * skin;
        let mut is_by_wall = false;
        self.solids_in(Mover::Walker, end - reach, end + reach, |_| is_by_wall = true);
        if is_by_wall || 2.0 * travel >= radius {
            return None;
        }
        let (size, [from, to]) = (f64::from(self.frame.tile_size), [start, end].map(|at| self.frame.to_world(at)));
        let (area, mut near, mut count) = ([to - reach * size, to + reach * size], None, 0);
        self.obstacles.each_in(area, |_, placed| {
            count += 2 * usize::from(placed.solid.contains(from));
            for touch in placed.solid.sides_in(area).map(|side| side.nearest(to)) {
                if touch.distance < reach * size {
                    (near, count) = (Some(touch), count + 1);
                }
            }
        });
        let (overlap, normal) = near.map_or((0.0, DVec2::ZERO), |near| (radius - near.distance / size, near.normal));
        (count <= 1 && overlap <= travel + 2.0 * skin)
            .then(|| if overlap > 1e-7 { end + normal * overlap } else { end })
    }

    /// A place for a disc that is found from the outlines of the obstacles that it is in or against.
    pub(super) fn place_by_obstacle(&self, mut position: DVec2, radius: f64) -> Option<DVec2> {
        for _ in 0..MAX_EXITS {
            if self.blocks(tile_of(position)) {
                break;
            }
            let Some((_, placed)) = self.obstacle_holding(Mover::Walker, position) else {
                let rest = self.push_out(position, radius);
                return (rest.overlap <= self.tolerance()).then_some(rest.position);
            };
            let touch = self.touch_in_tiles(placed.solid.nearest(self.frame.to_world(position)));
            position = touch.point + touch.normal * f64::from(self.frame.skin);
        }
        None
    }

    /// For an agent that has no room on its own tile: the best place round it that it can walk straight to,
    /// from the nearest ring that has one. `place` gives the point and the cost of the one at an offset, if it is open.
    pub(crate) fn way_out(
        &self,
        (from, radius): ([f32; 2], f32),
        rings: i32,
        place: impl Fn(Tile) -> Option<([f32; 2], f64)>,
    ) -> Option<Tile> {
        // A little less than the radius, so that one which rests against an outline can leave it.
        [0.9 * radius, 0.0].into_iter().take(1 + usize::from(radius > 0.0)).find_map(|radius| {
            (0..=rings).find_map(|ring| {
                let places = || super::ring_of([0, 0], ring).filter_map(|offset| Some((place(offset)?, offset)));
                // The cheapest is seldom blocked, and then one cast serves.
                let ((point, _), cheapest) = places().min_by(|a, b| a.0.1.total_cmp(&b.0.1))?;
                if self.cast(from, point, radius).is_none() {
                    return Some(cheapest);
                }
                let mut best: Option<(f64, Tile)> = None;
                for ((point, cost), offset) in places().filter(|&(_, offset)| offset != cheapest) {
                    if best.is_none_or(|best| cost < best.0) && self.cast(from, point, radius).is_none() {
                        best = Some((cost, offset));
                    }
                }
                Some(best?.1)
            })
        })
    }
}
