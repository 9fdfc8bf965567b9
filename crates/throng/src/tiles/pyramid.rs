//! The greatest clearance in ever larger blocks of tiles, so that a search for free ground skips thick rock.

use super::frame::{Tile, corner_of};
use super::{MAX_CLEARANCE, Walls};
use glam::DVec2;

/// A block is this many of the level below, each way.
const SIDE: i32 = 1 << SIDE_BITS;
const SIDE_BITS: usize = 2;
const MOST_BLOCKS_READ: i32 = 256;

/// What a search of the free tiles wants. All lengths are in tiles.
pub(super) trait TileSearch {
    /// The least that a tile between these corners could cost.
    fn cost(&self, low: DVec2, high: DVec2) -> f64;

    /// Only tiles that could cost less than this are visited.
    fn limit(&self) -> f64;

    fn visit(&mut self, tile: Tile);
}

impl Walls {
    /// The blocks each way. Level 0 is the tiles.
    fn blocks_across(&self, level: usize) -> [i32; 2] {
        self.frame.last_tile().map(|last| (last >> (SIDE_BITS * level)) + 1)
    }

    /// The blocks of `level` that make up one of the level above, each with its greatest clearance.
    fn blocks_under(&self, level: usize, [x, y]: Tile) -> impl Iterator<Item = (Tile, u8)> {
        let [columns, rows] = self.blocks_across(level);
        let greatest = level.checked_sub(1).map_or(&self.clearances, |level| &self.pyramid[level]);
        (y * SIDE..rows.min((y + 1) * SIDE)).flat_map(move |row| {
            let columns_under = x * SIDE..columns.min((x + 1) * SIDE);
            columns_under.map(move |column| ([column, row], greatest[(row * columns + column) as usize]))
        })
    }

    /// Follows a change to the clearances of the tiles from `low` to `high`.
    pub(super) fn update_pyramid(&mut self, mut low: Tile, mut high: Tile) {
        let mut level = 0;
        while self.blocks_across(level).iter().any(|&blocks| blocks > SIDE) {
            let [columns, rows] = self.blocks_across(level + 1);
            if self.pyramid.len() == level {
                self.pyramid.push(vec![0; (columns * rows) as usize]);
            }
            [low, high] = [low, high].map(|corner| corner.map(|value| value / SIDE));
            for row in low[1]..=high[1] {
                for column in low[0]..=high[0] {
                    let greatest = self.blocks_under(level, [column, row]).fold(0, |most, block| block.1.max(most));
                    self.pyramid[level][(row * columns + column) as usize] = greatest;
                }
            }
            level += 1;
        }
    }

    /// The first and the last tile of a box that holds every free tile from `low` to `high`, which are on the map. It
    /// reads only a few blocks of each level, so it is tight only where the free ground is small.
    pub(super) fn free_extent(&self, [mut low, mut high]: [Tile; 2]) -> Option<[Tile; 2]> {
        for (level, greatest) in self.pyramid.iter().enumerate().rev() {
            let (bits, columns) = (SIDE_BITS * (level + 1), self.blocks_across(level + 1)[0]);
            let [[left, top], [right, bottom]] = [low, high].map(|corner| corner.map(|value| value >> bits));
            if (right - left + 1) * (bottom - top + 1) > MOST_BLOCKS_READ {
                break;
            }
            let (mut first, mut last) = ([i32::MAX; 2], [-1; 2]);
            for (column, row) in (top..=bottom).flat_map(|row| (left..=right).map(move |column| (column, row))) {
                if greatest[(row * columns + column) as usize] > 0 {
                    (first, last) = ([first[0].min(column), first[1].min(row)], [last[0].max(column), row]);
                }
            }
            if last[0] < 0 {
                return None;
            }
            low = [0, 1].map(|axis| low[axis].max(first[axis] << bits));
            high = [0, 1].map(|axis| high[axis].min(((last[axis] + 1) << bits) - 1));
        }
        Some([low, high])
    }

    /// Visits free tiles, the cheaper first. It may leave out those whose middle has a wall within `room`.
    pub(super) fn search_free(&self, room: f64, search: &mut impl TileSearch) {
        // With a clearance of `c`, a wall is at most `c - 0.5` away along each axis.
        let least = (room * std::f64::consts::FRAC_1_SQRT_2 + 0.5).clamp(1.0, MAX_CLEARANCE.into()) as u8;
        self.search_under(self.pyramid.len(), [0, 0], least, search);
    }

    fn search_under(&self, level: usize, parent: Tile, least: u8, search: &mut impl TileSearch) {
        let (mut blocks, mut count) = ([(0.0, [0; 2]); (SIDE * SIDE) as usize], 0);
        let side = f64::from(1 << (SIDE_BITS * level));
        let limit = search.limit();
        self.blocks_under(level, parent).filter(|block| block.1 >= least).for_each(|(block, _)| {
            let cost = search.cost(corner_of(block) * side, (corner_of(block) + 1.0) * side);
            blocks[count] = (cost, block);
            count += usize::from(cost < limit);
        });
        // Most are never reached, so they are not sorted.
        while let Some(cheapest) = (0..count).min_by(|&a, &b| blocks[a].0.total_cmp(&blocks[b].0)) {
            let (cost, block) = blocks[cheapest];
            count -= 1;
            blocks[cheapest] = blocks[count];
            match level {
                _ if cost >= search.limit() => return,
                0 => search.visit(block),
                _ => self.search_under(level - 1, block, least, search),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn the_nearest_place_is_the_nearest_of_every_tiles() {
        let mut random = Random::new(5);
        for (columns, rows) in [(1, 1), (4, 5), (17, 64), (70, 33)] {
            let mut walls = Walls::from_fn(columns, rows, 1.0, |_, _| true).unwrap();
            for _ in 0..60 {
                let (x, y, is_solid) = (random.below(columns), random.below(rows), random.below(3) == 0);
                (0..9).for_each(|tile| _ = walls.set_solid(x + tile % 3, y + tile / 3, is_solid));
                let position = DVec2::new(random.between(-9.0, 80.0).into(), random.between(-9.0, 80.0).into());
                let tiles = (0..rows as i32).flat_map(|y| (0..columns as i32).map(move |x| [x, y]));
                let (radius, mut last_wall) = (f64::from(random.unit()) * 0.45, DVec2::INFINITY);
                let plain = tiles.filter(|&tile| !walls.blocks(tile)).filter_map(|tile| {
                    walls.place_in(tile, position, radius + f64::from(walls.frame.skin), &mut last_wall)
                });
                let plain = plain.map(|place| place.distance(position)).reduce(f64::min);
                let found = walls.nearest_place(position, radius).map(|place| place.distance(position));
                let part = [[0, random.below(rows) as i32], [random.below(columns) as i32, rows as i32 - 1]];
                let tiles_of = |[low, high]: [Tile; 2]| {
                    (low[1]..=high[1]).flat_map(move |y| (low[0]..=high[0]).map(move |x| [x, y]))
                };
                let is_free = |tile: &Tile| !walls.blocks(*tile);
                let kept = walls.free_extent(part).into_iter().flat_map(tiles_of).filter(is_free);
                assert!(kept.eq(tiles_of(part).filter(is_free)));
                assert!(plain.zip(found).map_or(plain == found, |(a, b)| (a - b).abs() < 1e-3), "{plain:?} {found:?}");
            }
        }
    }
}
