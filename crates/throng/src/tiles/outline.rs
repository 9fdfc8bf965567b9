//! The part of a map that is in view, for debug drawing.

use super::Walls;
use super::frame::{Tile, corner_of, tile_of};

const CIRCLE_SIDES: u32 = 32;

impl Walls {
    /// The column and row of each of the map's tiles that holds a point of the box between two opposite corners,
    /// row by row. A box that has a NaN holds none.
    pub fn tiles_in(&self, min: impl Into<[f32; 2]>, max: impl Into<[f32; 2]>) -> impl Iterator<Item = [u32; 2]> {
        self.tiles_between(min.into(), max.into()).map(|tile| tile.map(i32::cast_unsigned))
    }

    /// Gives the two ends of each edge between solid and free ground that borders one of those
    /// [tiles](Self::tiles_in), once. Then it gives the outline of each obstacle whose bounds meet the box.
    pub fn outline(
        &self,
        min: impl Into<[f32; 2]>,
        max: impl Into<[f32; 2]>,
        mut line: impl FnMut([f32; 2], [f32; 2]),
    ) {
        let [min, max] = crate::geometry::ordered_corners([min.into(), max.into()]);
        self.outline_tiles(min, max, &mut line);
        let mut found = Vec::new();
        self.obstacles.each_in([min, max].map(crate::geometry::widen), |id, placed| found.push((id, placed)));
        found.sort_unstable_by_key(|found| found.0);
        found.iter().for_each(|(_, placed)| placed.solid.outline(CIRCLE_SIDES, &mut line));
    }

    fn outline_tiles(&self, min: [f32; 2], max: [f32; 2], mut line: impl FnMut([f32; 2], [f32; 2])) {
        let mut tiles = self.tiles_between(min, max).peekable();
        let Some(&first) = tiles.peek() else { return };
        let corner = |tile| self.frame.in_world(corner_of(tile));
        for tile in tiles {
            for axis in 0..2 {
                // A tile has its high edges, and its low ones only where no tile before it had them.
                for side in i32::from(tile[axis] != first[axis])..2 {
                    let after = moved(tile, axis, side);
                    if self.blocks(after) != self.blocks(moved(after, axis, -1)) {
                        line(corner(after), corner(moved(after, 1 - axis, 1)));
                    }
                }
            }
        }
    }

    fn tiles_between(&self, min: [f32; 2], max: [f32; 2]) -> impl Iterator<Item = Tile> + use<> {
        let [min, max] = crate::geometry::ordered_corners([min, max]);
        let is_box = min[0] <= max[0] && min[1] <= max[1];
        let ([low, high], last) = ([min, max].map(|point| tile_of(self.frame.in_tiles(point))), self.frame.last_tile());
        let [columns, rows] =
            [0, 1].map(|axis| low[axis].max(0)..if is_box { high[axis].min(last[axis]) + 1 } else { 0 });
        rows.flat_map(move |row| columns.clone().map(move |column| [column, row]))
    }
}

fn moved(mut tile: Tile, axis: usize, tiles: i32) -> Tile {
    tile[axis] += tiles;
    tile
}
