//! Points at random over the free ground of an area, however little of it there is.

use crate::random::Random;
use crate::tiles::{Tile, Walls};
use crate::{Error, Shape};

/// Draws in a row that may miss before the bounds are trimmed to the free ground.
const MISSES_BEFORE_TRIM: usize = 32;
/// Draws in a row that may miss before the next way is tried.
const PATIENCE: usize = 256;
/// Draws in a row that may miss before the area counts as having no free ground.
const MAX_MISSES: usize = 100_000;

/// How points are drawn. Each spreads them evenly; the later ones cost more and miss less.
#[derive(Clone, Copy, PartialEq)]
enum Way {
    InBounds,
    InShape,
    /// By turns with `InShape`, which alone finds a shape of no width.
    OnFreeTiles,
}

pub(super) struct Scatter {
    area: Shape,
    /// Of the area's part that is not in a solid outside.
    bounds: [[f32; 2]; 2],
    radius: f32,
    way: Way,
    free_tiles: Option<Vec<Tile>>,
}

impl Scatter {
    /// `bounds` are those of `area`. Every draw must be given these `walls`.
    pub(super) fn new(area: Shape, bounds: [[f32; 2]; 2], walls: Option<&Walls>, radius: f32) -> Self {
        let bounds = walls.filter(|walls| !walls.is_open_outside()).map_or(bounds, |walls| {
            let size = [walls.columns(), walls.rows()].map(|tiles| tiles as f32 * walls.tile_size());
            let on_map = |axis: usize, value: f32| value.clamp(walls.origin()[axis], walls.origin()[axis] + size[axis]);
            bounds.map(|[x, y]| [on_map(0, x), on_map(1, y)])
        });
        Self { area, bounds, radius, way: Way::InBounds, free_tiles: None }
    }

    pub(super) fn draw(&mut self, walls: Option<&Walls>, random: &mut Random) -> Result<[f32; 2], Error> {
        let mut in_walls = 0;
        for misses in 0..MAX_MISSES {
            if let (MISSES_BEFORE_TRIM, Way::InBounds, Some(walls)) = (misses, self.way, walls) {
                self.bounds = walls.trim_to_free_ground(self.bounds);
            }
            if misses > 0 && misses % PATIENCE == 0 {
                let is_thin = self.way == Way::InBounds && in_walls < PATIENCE / 2;
                self.way = if is_thin { Way::InShape } else { Way::OnFreeTiles };
            }
            let point = match (self.way, walls) {
                (Way::InBounds, _) => {
                    let point = [0, 1].map(|axis| random.between(self.bounds[0][axis], self.bounds[1][axis]));
                    self.area.contains(point).then_some(point)
                }
                (Way::OnFreeTiles, Some(walls)) if misses % 4 != 3 => {
                    self.on_free_tile(walls, random, misses >= PATIENCE).filter(|&point| self.area.contains(point))
                }
                _ => self.area.sample([random.unit(), random.unit()]),
            };
            match point {
                Some(point) if walls.is_none_or(|walls| walls.fits(point, self.radius)) => return Ok(point),
                Some(_) => in_walls += 1,
                None => {}
            }
        }
        Err(Error::Invalid(format!("the area has no free ground for an agent of radius {}", self.radius)))
    }

    /// In a corridor just as wide as the agent, only a point that `is_pushed` off the walls will ever fit.
    fn on_free_tile(&mut self, walls: &Walls, random: &mut Random, is_pushed: bool) -> Option<[f32; 2]> {
        let tiles = self.free_tiles.get_or_insert_with(|| walls.tiles_with_room(&self.area, self.radius));
        let tile = *tiles.get(random.below(tiles.len() as u32) as usize)?;
        walls.point_in(tile, [random.unit(), random.unit()], is_pushed.then_some(self.radius))
    }
}
