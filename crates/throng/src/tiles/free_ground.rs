//! Where a disc has room.

use glam::DVec2;

use super::Walls;
use super::frame::{Tile, corner_of, tile_of};
use super::pyramid::TileSearch;
use crate::Shape;
use crate::geometry::{Bounds, widen};

/// No point of a tile is further than this from its middle.
const HALF_DIAGONAL: f64 = std::f64::consts::FRAC_1_SQRT_2;

impl Walls {
    /// Whether a disc is on free ground. It may touch a wall, as one does that has just slid along it.
    #[inline]
    pub fn fits(&self, point: impl Into<[f32; 2]>, radius: f32) -> bool {
        let point = point.into();
        self.is_surely_clear(point, point, radius) || {
            let position = self.frame.in_tiles(point);
            let reach = (self.frame.radius_in_tiles(radius) - self.tolerance()).max(0.0);
            position.is_finite()
                && !radius.is_nan()
                && !self.is_solid_at(position)
                && self.nearest_wall(position, reach).is_none()
        }
    }

    /// The place nearest to `point` where a disc [`fits`](Self::fits), or `None` if there is none.
    ///
    /// It is `point` itself if the disc fits there, and may be across a wall if not. For a disc wider than a tile,
    /// or among obstacles, it can be up to a tile or so further off than the very nearest.
    pub fn nearest_free(&self, point: impl Into<[f32; 2]>, radius: f32) -> Option<[f32; 2]> {
        let point = point.into();
        if self.fits(point, radius) {
            return Some(point);
        }
        let position = self.frame.in_tiles(point);
        if !position.is_finite() || radius.is_nan() {
            return None;
        }
        self.nearest_place(position, self.frame.radius_in_tiles(radius)).map(|place| self.round_onto_ground(place))
    }

    pub(super) fn nearest_place(&self, position: DVec2, radius: f64) -> Option<DVec2> {
        if !self.frame.open_outside && 2.0 * radius > self.frame.size().min_element() + self.tolerance() {
            return None;
        }
        let radius = radius + f64::from(self.frame.skin);
        let outside = self.frame.open_outside.then(|| self.nearest_outside(position, radius));
        let best = if self.has_obstacles() {
            let places = outside.into_iter().chain([position]).filter_map(|from| self.place_by_obstacle(from, radius));
            places.min_by(|a, b| a.distance_squared(position).total_cmp(&b.distance_squared(position)))
        } else {
            outside
        };
        let mut search = Nearest { walls: self, position, radius, best, last_wall: DVec2::INFINITY };
        self.search_free(self.room_for(radius), &mut search);
        search.best
    }

    /// A part of `bounds`, quickly found, that has all of their free ground.
    pub(crate) fn trim_to_free_ground(&self, bounds: [[f32; 2]; 2]) -> [[f32; 2]; 2] {
        let corners = bounds.map(|corner| tile_of(self.frame.in_tiles(corner)));
        let on_map = corners.map(|corner| self.frame.clamp(corner));
        let extent = self.free_extent(on_map).filter(|_| on_map == corners || !self.frame.open_outside);
        extent.map_or(bounds, |[low, high]| {
            let within = |point: [f32; 2]| [0, 1].map(|axis| point[axis].max(bounds[0][axis]).min(bounds[1][axis]));
            [corner_of(low), corner_of(high) + 1.0].map(|corner| within(self.frame.in_world(corner)))
        })
    }

    /// The tiles that touch `area` and have a place for a disc.
    pub(crate) fn tiles_with_room(&self, area: &Shape, radius: f32) -> Vec<Tile> {
        let radius = self.frame.radius_in_tiles(radius) + f64::from(self.frame.skin);
        let mut search = WithRoom { walls: self, area, radius, tiles: Vec::new(), last_wall: DVec2::INFINITY };
        self.search_free(self.room_for(radius), &mut search);
        search.tiles
    }

    /// The point that is these shares of the way across a free tile; given a radius, the nearest place to it in or by
    /// that tile.
    pub(crate) fn point_in(&self, tile: Tile, shares: [f32; 2], radius: Option<f32>) -> Option<[f32; 2]> {
        let (position, mut last_wall) = (corner_of(tile) + widen(shares), DVec2::INFINITY);
        let Some(radius) = radius else { return Some(self.frame.in_world(position)) };
        let radius = self.frame.radius_in_tiles(radius) + f64::from(self.frame.skin);
        self.place_in(tile, position, radius, &mut last_wall).map(|place| self.round_onto_ground(place))
    }

    /// How far from every wall the middle of a tile must be, for a disc to fit anywhere in it.
    fn room_for(&self, radius: f64) -> f64 {
        radius - HALF_DIAGONAL - self.tolerance()
    }

    /// A place for a disc in or by a free tile. `last_wall` is a wall that ruled out an earlier tile: for a wide disc
    /// it rules out many more, with no search.
    pub(super) fn place_in(&self, tile: Tile, position: DVec2, radius: f64, last_wall: &mut DVec2) -> Option<DVec2> {
        let (middle, too_near) = (corner_of(tile) + 0.5, self.room_for(radius));
        if too_near > 0.0 {
            if last_wall.distance(middle) < too_near {
                return None;
            }
            if let Some(wall) = self.nearest_wall(middle, too_near) {
                *last_wall = wall;
                return None;
            }
        }
        let inset = 0.5 - f64::from(self.frame.skin);
        let rest = self.push_out(position.clamp(middle - inset, middle + inset), radius);
        (rest.overlap <= self.tolerance()).then_some(rest.position)
    }

    /// The nearest place at which a disc is wholly off the map.
    fn nearest_outside(&self, position: DVec2, radius: f64) -> DVec2 {
        // The excess covers rounding at a distance from the map that `skin` does not allow for.
        let radius = radius * (1.0 + 1e-6);
        let (DVec2 { x, y }, far) = (position, self.frame.size() + radius);
        let sides = [[-radius, y], [far.x, y], [x, -radius], [x, far.y]].map(DVec2::from);
        sides.into_iter().min_by(|a, b| a.distance(position).total_cmp(&b.distance(position))).unwrap_or(position)
    }
}

struct Nearest<'a> {
    walls: &'a Walls,
    position: DVec2,
    radius: f64,
    best: Option<DVec2>,
    last_wall: DVec2,
}

impl TileSearch for Nearest<'_> {
    fn cost(&self, low: DVec2, high: DVec2) -> f64 {
        self.position.distance_squared(self.position.clamp(low, high))
    }

    fn limit(&self) -> f64 {
        let distance = self.best.map_or(f64::INFINITY, |best| best.distance(self.position));
        // A disc that fits in any free tile is found from the tile that holds its near side.
        let near_side = if self.radius <= 0.5 && distance > 2.0 { distance - self.radius + 1e-4 } else { distance };
        near_side * near_side
    }

    fn visit(&mut self, tile: Tile) {
        let place = self.walls.place_in(tile, self.position, self.radius, &mut self.last_wall);
        let distance = |place: &DVec2| place.distance_squared(self.position);
        self.best = self.best.into_iter().chain(place).min_by(|a, b| distance(a).total_cmp(&distance(b)));
    }
}

struct WithRoom<'a> {
    walls: &'a Walls,
    area: &'a Shape,
    radius: f64,
    tiles: Vec<Tile>,
    last_wall: DVec2,
}

impl TileSearch for WithRoom<'_> {
    fn cost(&self, low: DVec2, high: DVec2) -> f64 {
        let [min, max] = [low, high].map(|corner| self.walls.frame.in_world(corner));
        if self.area.may_overlap(&Bounds { min, max }) { 0.0 } else { f64::INFINITY }
    }

    fn limit(&self) -> f64 {
        f64::INFINITY
    }

    fn visit(&mut self, tile: Tile) {
        let has_room = self.radius + 0.5 <= self.walls.clearance(tile).into()
            || self.walls.place_in(tile, corner_of(tile) + 0.5, self.radius, &mut self.last_wall).is_some();
        self.tiles.extend(has_room.then_some(tile));
    }
}

/// The tiles that are exactly `ring` king's moves from `center`.
pub(crate) fn ring_of(center: Tile, ring: i32) -> impl Iterator<Item = Tile> {
    (-ring..=ring).flat_map(move |y| {
        let gap = if y.abs() == ring { 1 } else { 2 * ring as usize };
        (-ring..=ring).step_by(gap).map(move |x| [center[0] + x, center[1] + y])
    })
}
