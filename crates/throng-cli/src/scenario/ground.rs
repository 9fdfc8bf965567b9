//! Points spread evenly over the free ground of an area.

use super::area::{Area, Rect};
use throng::random::Random;
use throng::tiles::Walls;

/// After this many points where the whole disc does not fit, one with its centre on free ground will do.
const ATTEMPTS: usize = 32;
/// A tile that an obstacle reaches into is cut into this many parts each way.
const PARTS: u32 = 4;

/// The free ground of an area, as patches. Drawing from these takes no longer where nearly all is wall.
pub(super) struct Ground {
    area: Area,
    /// Each with the sum of the weights up to its own.
    patches: Vec<(Rect, f64)>,
}

impl Ground {
    pub(super) fn new(area: Area, walls: Option<&Walls>) -> Result<Self, &'static str> {
        let mut ground = Self { area, patches: Vec::new() };
        match (walls, area) {
            (None, Area::Map) => return Err("area is \"map\", but the scenario has no [map]"),
            (None, _) => ground.add(None, Rect { min: [f64::NEG_INFINITY; 2], max: [f64::INFINITY; 2] }),
            (Some(walls), _) => (0..walls.rows()).for_each(|row| ground.add_row(walls, row)),
        }
        if ground.patches.is_empty() {
            return Err("the area has no free ground: all of it is inside walls or off the map");
        }
        Ok(ground)
    }

    /// Adds each run of free tiles, and the parts of each tile that an obstacle reaches into.
    fn add_row(&mut self, walls: &Walls, row: u32) {
        let corner = |column: u32, row: u32| {
            let along = |tiles: u32, origin: f32| f64::from(origin) + f64::from(tiles) * f64::from(walls.tile_size());
            [along(column, walls.origin()[0]), along(row, walls.origin()[1])]
        };
        let span = |first, end| Rect { min: corner(first, row), max: corner(end, row + 1) };
        if self.area.clip(span(0, walls.columns())).is_none() {
            return;
        }
        let mut first = 0;
        let has_obstacles = walls.obstacles().len() > 0;
        let is_shared = |column| has_obstacles && !walls.fits(walls.tile_center(column, row), 0.5 * walls.tile_size());
        for end in (0..walls.columns())
            .filter(|&column| walls.is_solid_tile(column, row) || is_shared(column))
            .chain([walls.columns()])
        {
            if first < end {
                self.add(Some(walls), span(first, end));
            }
            if !walls.is_solid_tile(end, row) {
                let Rect { min, max } = span(end, end + 1);
                let at =
                    |axis: usize, part: u32| min[axis] + (max[axis] - min[axis]) * f64::from(part) / f64::from(PARTS);
                for (x, y) in (0..PARTS * PARTS).map(|part| (part % PARTS, part / PARTS)) {
                    self.add(Some(walls), Rect { min: [at(0, x), at(1, y)], max: [at(0, x + 1), at(1, y + 1)] });
                }
            }
            first = end + 1;
        }
    }

    fn add(&mut self, walls: Option<&Walls>, free: Rect) {
        let area = self.area;
        area.cover(free, &mut |patch| {
            if is_free(walls, area.nearest(patch.middle())) {
                self.patches.push((patch, self.total_weight() + patch.weight()));
            }
        });
    }

    fn total_weight(&self) -> f64 {
        self.patches.last().map_or(0.0, |patch| patch.1)
    }

    /// A place for a disc: never with its centre in a wall, and clear of the walls where there is room.
    pub(super) fn draw(&self, walls: Option<&Walls>, radius: f32, random: &mut Random) -> [f32; 2] {
        let mut fallback = None;
        for _ in 0..ATTEMPTS {
            let weight = self.total_weight() * (random.bits() as f64 / u64::MAX as f64);
            let (patch, _) = self.patches[self.patches.partition_point(|patch| patch.1 < weight)];
            let point = patch.point_at([random.unit(), random.unit()]);
            let nearest = self.area.nearest(point);
            if nearest != point || !is_free(walls, point) {
                fallback.get_or_insert(if is_free(walls, nearest) {
                    nearest
                } else {
                    self.area.nearest(patch.middle())
                });
            } else if walls.is_none_or(|walls| walls.fits(point, radius)) {
                return point;
            } else {
                fallback = Some(point);
            }
        }
        fallback.expect("every attempt that fails leaves one")
    }
}

fn is_free(walls: Option<&Walls>, point: [f32; 2]) -> bool {
    walls.is_none_or(|walls| !walls.is_solid(point))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rect([x0, y0, x1, y1]: [f64; 4]) -> Area {
        Area::Rect(Rect { min: [x0, y0], max: [x1, y1] })
    }

    fn ring(center: [f64; 2], inner: f64, outer: f64) -> Area {
        Area::Ring { center, inner, outer }
    }

    fn points(area: Area, walls: Option<&Walls>, radius: f32) -> Vec<[f32; 2]> {
        let (ground, mut random) = (Ground::new(area, walls).unwrap(), Random::new(1));
        (0..20_000).map(|_| ground.draw(walls, radius, &mut random)).collect()
    }

    #[test]
    fn points_are_spread_as_plain_rejection_spreads_them() {
        let walls = Walls::from_fn(8, 8, 10.0, |column, row| (column * 3 + row * row) % 4 == 0).unwrap();
        for inner in [0.0, 12.0, 30.0] {
            let drawn = points(ring([25.0, 42.0], inner.into(), 33.0), Some(&walls), 2.0);
            let belongs = |&[x, y]: &[f32; 2]| walls.fits([x, y], 2.0) && (x - 25.0).hypot(y - 42.0) >= inner - 1e-4;
            // In the thinnest ring a disc fits so seldom that the attempts can run out.
            let misfits = drawn.iter().filter(|point| !belongs(point)).count();
            assert!(misfits <= if inner < 30.0 { 0 } else { 10 }, "{misfits}");

            let mut random = Random::new(2);
            let candidates = std::iter::repeat_with(|| random.in_circle([25.0, 42.0], 33.0));
            let plain: Vec<_> = candidates.filter(belongs).take(drawn.len()).collect();
            for tile in (0..64).map(|index| Some([index % 8, index / 8])) {
                let [a, b] = [&drawn, &plain].map(|all| all.iter().filter(|&&at| walls.tile_at(at) == tile).count());
                assert!(a.abs_diff(b) as f32 <= 5.0 + 4.0 * ((a + b) as f32).sqrt(), "tile {tile:?}: {a} and {b}");
            }
        }
    }

    #[test]
    fn a_ring_of_no_width_is_a_circle_to_stand_on() {
        let drawn = points(ring([0.0; 2], 500.0, 500.0), None, 8.0);
        assert!(drawn.iter().all(|&[x, y]| (x.hypot(y) - 500.0).abs() < 0.01));
        let in_one_quarter = drawn.iter().filter(|&&[x, y]| x > 0.0 && y > 0.0).count();
        assert!((4700..5300).contains(&in_one_quarter), "{in_one_quarter}");
    }

    #[test]
    fn one_free_tile_among_a_million_is_found_even_for_a_disc_that_does_not_fit() {
        let walls = Walls::from_fn(1000, 1000, 10.0, |column, row| [column, row] != [700, 3]).unwrap();
        assert!(points(Area::Map, Some(&walls), 8.0).iter().all(|&point| walls.tile_at(point) == Some([700, 3])));
    }

    #[test]
    fn points_and_lines_are_areas_but_the_rim_of_a_wall_is_not_ground() {
        let walls = Walls::from_fn(3, 3, 10.0, |column, row| [column, row] == [1, 1]).unwrap();
        for walls in [None, Some(&walls)] {
            let spot = ring([10.0, 0.0], 0.0, 0.0);
            assert!(points(spot, walls, 8.0).iter().all(|&point| point == [10.0, 0.0]));
            assert!(points(rect([0.0, 5.0, 30.0, 5.0]), walls, 1.0).iter().all(|point| point[1] == 5.0));
        }
        let in_wall = |radius| ring([15.0; 2], 0.0, radius);
        for area in [rect([10.0, 10.0, 20.0, 20.0]), rect([40.0, 0.0, 50.0, 9.0]), in_wall(0.0), in_wall(5.0)] {
            assert!(Ground::new(area, Some(&walls)).is_err(), "{area:?}");
        }
    }
}
