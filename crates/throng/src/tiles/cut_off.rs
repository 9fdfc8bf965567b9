//! Whether new walls would close the last way to a goal.

use super::frame::{Tile, corner_of, tile_of};
use super::{MAX_WAY_OUT, Walls};
use crate::error::{Error, check_points};
use crate::geometry::widen;

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Solid,
    Planned,
    Free,
    Reached,
}

/// The map with a ring of tiles that stands for its outside.
struct Flood {
    width: usize,
    marks: Vec<Mark>,
}

impl Walls {
    /// Whether making `tiles` (columns and rows) solid would leave a spawn that can reach a goal now with no way to
    /// any. Building on a spawn cuts it off, and a goal that is built on no longer counts. Nothing is changed.
    ///
    /// Ways are those of a flow field for agents no wider than a tile. The time taken follows the size of the map.
    ///
    /// # Errors
    /// A tile is off the map, or a point is NaN or beyond ±1e9.
    pub fn would_cut_off(&self, tiles: &[[u32; 2]], spawns: &[[f32; 2]], goals: &[[f32; 2]]) -> Result<bool, Error> {
        tiles.iter().try_for_each(|&[column, row]| self.checked_index(column, row).map(drop))?;
        check_points("spawn", spawns)?;
        check_points("goal", goals)?;
        let last = self.frame.last_tile();
        let width = self.frame.columns as usize + 2;
        let index_of =
            |[x, y]: Tile| (y.clamp(-1, last[1] + 1) + 1) as usize * width + (x.clamp(-1, last[0] + 1) + 1) as usize;
        let index_at = |&point: &[f32; 2]| index_of(self.tile_to_leave_by(point));

        let all = (-1..=last[1] + 1).flat_map(|row| (-1..=last[0] + 1).map(move |column| [column, row]));
        let marks = all.map(|tile| if self.is_closed(tile) { Mark::Solid } else { Mark::Free }).collect();
        let mut flood = Flood { width, marks };
        for &[column, row] in tiles.iter().filter(|&&[column, row]| !self.is_closed([column as i32, row as i32])) {
            flood.marks[index_of([column as i32, row as i32])] = Mark::Planned;
        }
        flood.fill(goals.iter().map(index_at).collect());
        let stranded: Vec<usize> =
            spawns.iter().map(index_at).filter(|&index| flood.marks[index] != Mark::Reached).collect();
        if stranded.is_empty() {
            return Ok(false);
        }

        // Those that are stranded without the new walls too were not cut off by them.
        for mark in flood.marks.iter_mut().filter(|mark| **mark != Mark::Solid) {
            *mark = Mark::Free;
        }
        flood.fill(goals.iter().map(index_at).collect());
        Ok(stranded.iter().any(|&index| flood.marks[index] == Mark::Reached))
    }

    /// The tile under a point, or an open one nearby if it shares that with an obstacle.
    fn tile_to_leave_by(&self, point: [f32; 2]) -> Tile {
        let tile = tile_of(self.frame.in_tiles(point));
        let moved = |offset: Tile| [tile[0] + offset[0], tile[1] + offset[1]];
        let place = |offset| {
            let center = self.frame.in_world(corner_of(moved(offset)) + 0.5);
            (!self.is_closed(moved(offset))).then(|| (center, widen(center).distance(widen(point))))
        };
        self.is_shared(tile).then(|| self.way_out((point, 0.0), MAX_WAY_OUT, place)).flatten().map_or(tile, moved)
    }
}

impl Flood {
    /// Diagonal moves cut no corner, so they reach nothing that straight ones do not.
    fn fill(&mut self, mut pending: Vec<usize>) {
        while let Some(index) = pending.pop() {
            if self.marks.get(index) == Some(&Mark::Free) {
                self.marks[index] = Mark::Reached;
                // Off the end of a row is the start of the next: the outside in both cases.
                pending.extend([index.wrapping_sub(1), index + 1, index.wrapping_sub(self.width), index + self.width]);
            }
        }
    }
}
