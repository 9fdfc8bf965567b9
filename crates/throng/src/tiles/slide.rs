//! Moving a disc against walls.
//!
//! A move is cut into short strides, and after each the disc is pushed out of what it overlaps. Whatever those pushes
//! do, the centre only ever goes from a free tile to a free tile that shares an edge with it, and by a line that
//! meets no obstacle.

use glam::{BVec2, DVec2};

use super::Walls;
use super::frame::{corner_of, nearest_in_tile, tile_of};
use super::mover::Mover;

/// The longest stride beside a wall, in tiles.
const STRIDE: f64 = 0.25;
/// The longest single push out of a wall, in tiles. Under 1, so that it cannot skip a tile.
const MAX_PUSH: f64 = 0.9;
const MAX_PUSHES: usize = 8;

/// Where a disc came to rest, and how deep it still is in a wall, both in tiles.
#[derive(Clone, Copy)]
pub(super) struct Rest {
    pub(super) position: DVec2,
    pub(super) overlap: f64,
}

impl Walls {
    /// Where a disc ends that tries to go from `from` to `to`, sliding along the walls and round their corners.
    ///
    /// However long the move, the centre never enters or crosses a wall, and never passes between two tiles that meet
    /// at a corner. A disc does not enter a gap narrower than itself, but can leave one. A centre that starts in a
    /// wall is put on the nearest free ground instead of moving. With a NaN in either point the answer is `from`.
    #[inline]
    pub fn slide(&self, from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>, radius: f32) -> [f32; 2] {
        let (from, to) = (from.into(), to.into());
        if self.is_surely_clear(from, to, radius) { to } else { self.slide_near_walls(from, to, radius) }
    }

    #[inline(never)]
    fn slide_near_walls(&self, from: [f32; 2], to: [f32; 2], radius: f32) -> [f32; 2] {
        let short_cut =
            if self.has_obstacles() { self.brush_or_graze(from, to, radius) } else { self.brush(from, to, radius) };
        short_cut.unwrap_or_else(|| self.slide_by_strides(from, to, radius))
    }

    #[inline(never)]
    fn brush_or_graze(&self, from: [f32; 2], to: [f32; 2], radius: f32) -> Option<[f32; 2]> {
        let (start, end) = (self.frame.in_tiles(from), self.frame.in_tiles(to));
        let (travel, grown) = (start.distance(end), self.frame.radius_in_tiles(radius) + f64::from(self.frame.skin));
        // A push off a wall moves the disc by up to its radius.
        let reach = travel + 2.0 * grown;
        let rest = if travel.is_nan() || travel > STRIDE {
            None
        } else if self.may_meet_obstacle([end - reach, end + reach]) {
            self.graze(start, end, grown).map(|rest| if rest == end { to } else { self.frame.in_world(rest) })
        } else {
            self.brush(from, to, radius)
        };
        // Strides would halve such a move.
        rest.filter(|&rest| rest == to || !self.is_flung(start, self.frame.in_tiles(rest) - start, end - start, grown))
    }

    /// The usual way to meet a wall: a disc narrower than a tile makes one stride, and its centre stays on free ground.
    /// Then only the three tiles round the nearest corner can touch it.
    #[inline]
    fn brush(&self, from: [f32; 2], to: [f32; 2], radius: f32) -> Option<[f32; 2]> {
        let (start, end) = (self.frame.in_tiles(from), self.frame.in_tiles(to));
        let radius = self.frame.radius_in_tiles(radius) + f64::from(self.frame.skin);
        let (first, tile) = (tile_of(start), tile_of(end));
        let is_usual = radius < 0.5 && start.distance_squared(end) <= STRIDE * STRIDE;
        let crosses_corner = first[0] != tile[0] && first[1] != tile[1];
        if !is_usual || crosses_corner || self.frame.index(tile).is_none() || self.blocks(first) || self.blocks(tile) {
            return None;
        }
        let is_high = (end - corner_of(tile)).cmpgt(DVec2::splat(0.5));
        let outward = DVec2::select(is_high, DVec2::ONE, DVec2::NEG_ONE);
        let corner = corner_of(tile) + 0.5 + 0.5 * outward;
        let beyond = [tile[0] + if is_high.x { 1 } else { -1 }, tile[1] + if is_high.y { 1 } else { -1 }];
        let sides = BVec2::new(self.blocks([beyond[0], tile[1]]), self.blocks([tile[0], beyond[1]]));
        let offset = end - corner;
        if sides.any() {
            let touching = sides & offset.abs().cmplt(DVec2::splat(radius));
            let [x, y] = self.frame.in_world(corner - outward * radius);
            Some([if touching.x { x } else { to[0] }, if touching.y { y } else { to[1] }])
        } else if offset.length_squared() < radius * radius && self.blocks(beyond) {
            Some(self.round_onto_ground(corner + offset.try_normalize()? * radius))
        } else {
            Some(to)
        }
    }

    fn slide_by_strides(&self, from: [f32; 2], to: [f32; 2], radius: f32) -> [f32; 2] {
        let start = self.frame.in_tiles(from);
        let travel = self.frame.travel(start, to);
        if !travel.is_finite() {
            return from;
        }
        let radius = self.frame.radius_in_tiles(radius) + f64::from(self.frame.skin);
        if self.is_solid_at(start) {
            let ground = self.nearest_place(start, 0.0);
            return ground.map_or(from, |ground| self.round_onto_ground(self.push_out(ground, radius).position));
        }
        let end = self.stride(start, travel, radius);
        let is_unhindered = (end - start - travel).length_squared() < 1e-18 * (1.0 + travel.length_squared());
        let is_in_place = || tile_of(self.frame.in_tiles(to)) == tile_of(end) && (to[0] + to[1]).is_finite();
        if is_unhindered && is_in_place() { to } else { self.round_onto_ground(end) }
    }

    fn stride(&self, start: DVec2, travel: DVec2, radius: f64) -> DVec2 {
        let mut left = travel.length();
        let direction = if left > 0.0 { travel / left } else { DVec2::ZERO };
        let (mut position, mut longest) = (start, STRIDE);
        // Enough to slide along two whole sides of the map, or to come from the limit of coordinates.
        for _ in 0..8 * (self.frame.columns + self.frame.rows) + 256 {
            let free_run = if left > longest { self.free_run_within(position, radius, left) } else { 0.0 };
            let length = left.min(longest.max(free_run));
            if free_run >= length && length > 0.0 {
                position += direction * length;
            } else {
                let rest = self.push_out(self.move_center(position, direction * length), radius);
                let is_flung = || self.is_flung(position, rest.position - position, direction * length, radius);
                if self.is_squeezed(position, rest, radius) || self.has_obstacles() && is_flung() {
                    longest = length / 2.0;
                    if longest < STRIDE / 64.0 {
                        break;
                    }
                    continue;
                }
                let is_stopped = rest.position.distance_squared(position) < 1e-12 * length * length;
                position = rest.position;
                if is_stopped {
                    break;
                }
            }
            left -= length;
            if left <= 0.0 {
                break;
            }
        }
        position
    }

    /// As `free_run`, for one that wants to go no more than `left` tiles, and with obstacles off the map.
    fn free_run_within(&self, position: DVec2, radius: f64, left: f64) -> f64 {
        let run = self.free_run(position, radius).min(left);
        let stray = (self.has_strays() && run > 0.0).then(|| self.nearest_obstacle(position, run + radius)).flatten();
        stray.map_or(run, |touch| touch.distance - radius)
    }

    /// Whether a stride from `before` has wedged the disc into a tighter place than it was in.
    fn is_squeezed(&self, before: DVec2, after: Rest, radius: f64) -> bool {
        after.overlap > self.tolerance() && {
            let overlap_before = self.nearest_wall(before, radius).map_or(0.0, |wall| radius - wall.distance(before));
            after.overlap > overlap_before + 1e-9
        }
    }

    /// Whether a disc that had room was thrown back or ahead by a stride, as it can be from a narrow wedge.
    fn is_flung(&self, before: DVec2, moved: DVec2, wanted: DVec2, radius: f64) -> bool {
        // A true slide ends within the circle that has the stride as its diameter. Round ends bend it a little further.
        moved.distance(0.5 * wanted) > 0.6 * wanted.length() + 2.0 * self.tolerance()
            && self.nearest_wall(before, radius - self.tolerance()).is_none()
    }

    /// The overlap that counts as touching, in tiles. It lets a disc along a corridor of exactly its width.
    pub(super) fn tolerance(&self) -> f64 {
        2.5 * f64::from(self.frame.skin)
    }

    #[inline]
    fn move_center(&self, position: DVec2, offset: DVec2) -> DVec2 {
        if self.has_obstacles() {
            self.move_center_among_obstacles(position, offset)
        } else {
            self.move_center_among_tiles(position, offset)
        }
    }

    /// Moves a point less than a tile, one axis at a time, stopping short of solid tiles.
    pub(super) fn move_center_among_tiles(&self, mut position: DVec2, offset: DVec2) -> DVec2 {
        let skin = f64::from(self.frame.skin);
        // The other order may pass a corner that the true, slanting move passes too.
        let first = usize::from(self.blocks(tile_of(position.with_x(position.x + offset.x))));
        for axis in [first, 1 - first] {
            let mut moved = position;
            moved[axis] += offset[axis];
            if self.blocks(tile_of(moved)) {
                let edge = corner_of(tile_of(position))[axis];
                moved[axis] = if offset[axis] > 0.0 { edge + 1.0 - skin } else { edge + skin };
            }
            position = moved;
        }
        position
    }

    /// The nearest point of any wall that is less than `reach` away.
    #[inline]
    pub(super) fn nearest_wall(&self, position: DVec2, reach: f64) -> Option<DVec2> {
        let (mut nearest, mut least) = (None, reach * reach);
        self.solids_in(Mover::Walker, position - reach, position + reach, |tile| {
            let point = nearest_in_tile(tile, position);
            let squared = point.distance_squared(position);
            if squared < least {
                (nearest, least) = (Some(point), squared);
            }
        });
        if self.has_obstacles() {
            return self.nearest_obstacle(position, least.sqrt()).map(|touch| touch.point).or(nearest);
        }
        nearest
    }

    /// Pushes a disc, whose centre is on free ground, out of the walls as far as there is room.
    pub(super) fn push_out(&self, mut position: DVec2, radius: f64) -> Rest {
        let mut best = Rest { position, overlap: f64::INFINITY };
        let mut last_normal = DVec2::ZERO;
        for _ in 0..MAX_PUSHES {
            let Some(wall) = self.nearest_wall(position, radius - 1e-7) else {
                return Rest { position, overlap: 0.0 };
            };
            let distance = wall.distance(position);
            let overlap = radius - distance;
            if overlap < best.overlap {
                best = Rest { position, overlap };
            }
            let normal = if distance > 0.0 {
                (position - wall) / distance
            } else {
                (corner_of(tile_of(position)) + 0.5 - position).normalize()
            };
            let push = push_between(last_normal, normal, overlap).clamp_length_max(MAX_PUSH);
            position = self.move_center(position, push);
            last_normal = normal;
        }
        best
    }

    /// A position as a world point in the same tile, whichever way it rounds.
    pub(super) fn round_onto_ground(&self, position: DVec2) -> [f32; 2] {
        let (point, tile) = (self.frame.in_world(position), tile_of(position));
        if tile_of(self.frame.in_tiles(point)) == tile || self.clearance(tile) > 2 {
            return point;
        }
        let (corner, skin) = (corner_of(tile), f64::from(self.frame.skin));
        // On a tile's edge beside an obstacle, the next tile may be the freer.
        if self.has_obstacles() && !self.is_solid(point) && self.may_meet_obstacle([position - skin, position + skin]) {
            return point;
        }
        self.frame.in_world(position.clamp(corner + skin, corner + 1.0 - skin))
    }
}

/// The push that takes a disc `overlap` out along `normal` without undoing the push before it.
fn push_between(last_normal: DVec2, normal: DVec2, overlap: f64) -> DVec2 {
    let opposition = last_normal.dot(normal);
    if opposition >= 0.0 {
        return normal * overlap;
    }
    let along_last_wall = normal - last_normal * opposition;
    let gain = along_last_wall.length_squared();
    // Between facing walls there is no way out, and the middle is the best place.
    if gain < 1e-4 { normal * (overlap / 2.0) } else { along_last_wall * (overlap / gain) }
}

#[cfg(test)]
mod tests {
    use glam::Vec2;

    use super::Walls;
    use crate::Shape;
    use crate::random::Random;
    use crate::tiles::Obstacle;

    #[test]
    fn the_short_cuts_end_where_strides_do() {
        let mut random = Random::new(1);
        let mut touches = 0;
        for open in [false, true] {
            let walls = Walls::from_fn(12, 12, 7.3, |_, _| random.unit() < 0.3).unwrap().with_open_outside(open);
            for _ in 0..20_000 {
                let (from, radius) = (random.in_circle([44.0; 2], 60.0), random.between(0.0, 4.0));
                let to = random.in_circle(from, 2.0);
                let (fast, plain) = (walls.slide(from, to, radius), walls.slide_by_strides(from, to, radius));
                assert!(Vec2::from(fast).distance(plain.into()) < 1e-3, "{from:?} to {to:?}, radius {radius}");
                touches += usize::from(walls.brush(from, to, radius).is_some_and(|end| end != to));
            }
        }
        assert!(touches > 1_000);
    }

    #[test]
    fn among_obstacles_the_short_cuts_end_where_strides_do() {
        let (mut random, mut grazes) = (Random::new(2), 0);
        for round in 0..20 {
            let mut walls = Walls::from_fn(12, 12, 7.3, |_, _| random.unit() < 0.05).unwrap();
            for size in [1.0, 3.0, 6.0, 9.0] {
                let shapes = [Shape::circle([0.0; 2], size), Shape::rect([0.0; 2], [2.0 * size, size])];
                for obstacle in shapes.map(|shape| Obstacle::new(shape).angle(size)) {
                    walls
                        .add_obstacle(obstacle.position(random.in_circle([44.0; 2], 20.0 + round as f32 * 2.0)))
                        .unwrap();
                }
            }
            let walls = walls.with_open_outside(round % 4 > 0);
            for _ in 0..2_000 {
                let radius = random.between(0.5, 5.0);
                let from = walls.nearest_free(random.in_circle([44.0; 2], 60.0), radius).unwrap();
                let to = random.in_circle(from, 1.0);
                let (fast, plain) = (walls.slide(from, to, radius), walls.slide_by_strides(from, to, radius));
                assert!(Vec2::from(fast).distance(plain.into()) < 1e-3, "{from:?} to {to:?}, radius {radius}");
                let columns = [from[0], from[1], to[0], to[1], radius].map(|value| [value; 64]);
                assert!(walls.may_touch(columns.each_ref()) != 0 || plain == to);
                let is_grazed = walls.brush_or_graze(from, to, radius).is_some_and(|end| end != to);
                grazes +=
                    usize::from(is_grazed && walls.cast(from, to, radius).is_some_and(|hit| hit.obstacle.is_some()));
            }
        }
        assert!(grazes > 500, "{grazes}");
    }

    #[test]
    fn no_disc_that_a_batch_passes_over_meets_a_wall() {
        let (mut random, mut passed) = (Random::new(1), 0);
        for open in (0..400).map(|round| round % 2 == 0) {
            let walls = Walls::from_fn(12, 12, 7.3, |_, _| random.unit() < 0.05).unwrap().with_open_outside(open);
            let [x, y, radius] = [(-9.0, 97.0), (-9.0, 97.0), (0.0, 6.0)]
                .map(|(low, high)| [(); 64].map(|()| random.between(low, high)));
            let [to_x, to_y] = [x, y].map(|from| from.map(|from| from + random.between(-1.0, 1.0)));
            let near = walls.may_touch([&x, &y, &to_x, &to_y, &radius]);
            for row in (0..64).filter(|row| near >> row & 1 == 0) {
                let to = [to_x[row], to_y[row]];
                assert_eq!(walls.slide_by_strides([x[row], y[row]], to, radius[row]), to);
                passed += 1;
            }
        }
        assert!(passed > 5_000, "{passed}");
    }
}
