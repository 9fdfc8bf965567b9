//! How far each tile is from a wall, which lets most moves and casts skip the walls altogether.

use glam::DVec2;

use super::Walls;
use super::frame::{Tile, rough_floor, tile_of};
use super::mover::Mover;
use super::walls::MAX_CLEARANCE;
use crate::index::cells::{GROUP, pack_flags};

impl Walls {
    pub(super) fn measure_clearances_round(&mut self, tile: Tile) {
        let reach = i32::from(MAX_CLEARANCE);
        let [low, high] = [-reach, reach].map(|offset| self.frame.clamp(tile.map(|value| value + offset)));
        self.measure_clearances(low, high);
    }

    /// A two-pass distance transform of the tiles from `low` to `high`. Those round them must be right already.
    pub(super) fn measure_clearances(&mut self, low: Tile, high: Tile) {
        let (rows, columns, width) = (low[1]..high[1] + 1, low[0]..high[0] + 1, self.frame.columns as usize);
        let index_of = |tile: Tile| tile[1] as usize * width + tile[0] as usize;
        for row in rows.clone() {
            for index in columns.clone().map(|column| index_of([column, row])) {
                self.clearances[index] = if self.clearances[index] == 0 { 0 } else { MAX_CLEARANCE };
            }
        }
        let outside = if self.frame.open_outside { MAX_CLEARANCE } else { 0 };
        let mut lower_from_neighbours = |tile: Tile| {
            let at =
                |x, y| self.frame.index([tile[0] + x, tile[1] + y]).map_or(outside, |index| self.clearances[index]);
            let least_in_row = |y| at(-1, y).min(at(0, y)).min(at(1, y));
            let least = least_in_row(-1).min(least_in_row(0)).min(least_in_row(1));
            self.clearances[index_of(tile)] = at(0, 0).min(least + 1);
        };
        // Plain loops: valgrind takes the optimised form of a flattened iterator for a read of unset memory.
        rows.clone().for_each(|row| columns.clone().for_each(|column| lower_from_neighbours([column, row])));
        rows.rev().for_each(|row| columns.clone().rev().for_each(|column| lower_from_neighbours([column, row])));
        self.update_pyramid(low, high);
    }

    /// At most the king's moves from `tile` to a closed one, and 0 only if it is closed itself.
    #[inline]
    pub(crate) fn clearance(&self, tile: Tile) -> i32 {
        match self.frame.index(tile) {
            Some(index) => self.clearances[index].into(),
            None if self.frame.open_outside => {
                let edge = self.frame.clamp(tile);
                let at_edge = self.frame.index(edge).map_or(0, |index| self.clearances[index].into());
                (tile[0] - edge[0]).abs().max((tile[1] - edge[1]).abs()).max(at_edge)
            }
            None => 0,
        }
    }

    /// How many tiles a disc can surely go in any direction without touching a wall, or any part of an obstacle
    /// that is on the map. It may be negative.
    #[inline]
    pub(super) fn free_run(&self, position: DVec2, radius: f64) -> f64 {
        let by_clearance = f64::from(self.clearance(tile_of(position)) - 1);
        let off_map = (-position).max(position - self.frame.size()).max_element();
        (if self.frame.open_outside && off_map > by_clearance { off_map } else { by_clearance }) - radius
    }

    /// Whether a moving disc surely touches no wall. `false` says nothing.
    #[inline(always)]
    pub(super) fn is_surely_clear(&self, from: [f32; 2], to: [f32; 2], radius: f32) -> bool {
        let frame = &self.frame;
        let [x, y] = frame.roughly_in_tiles(from);
        // A sum, because `max` would lose a NaN.
        let travel = (to[0] - from[0]).abs() + (to[1] - from[1]).abs();
        let reach = (travel + radius.abs()) * frame.tiles_per_unit + 2.0 * frame.skin;
        (reach + 1.0 < f32::from(self.rough_clearance(x, y))) & !self.has_strays()
            || self.is_box_surely_clear(x, y, reach)
    }

    /// A bit for each of a group of moving discs that may touch a wall, found in passes without branches.
    #[inline(always)]
    pub(crate) fn may_touch(&self, [from_x, from_y, to_x, to_y, radius]: [&[f32; GROUP]; 5]) -> u64 {
        let (frame, clearances) = (self.frame, &self.clearances[..]);
        let Some(last) = clearances.len().checked_sub(2) else { return u64::MAX };
        // Of the box round each move: its upper and lower left tiles, and how many more it spans, across and at most.
        let (mut tiles, mut across, mut spans) = ([[0; GROUP]; 2], [0; GROUP], [0; GROUP]);
        for row in 0..GROUP {
            let [x, y] = frame.roughly_in_tiles([from_x[row], from_y[row]]);
            let travel = (to_x[row] - from_x[row]).abs() + (to_y[row] - from_y[row]).abs();
            let reach = (travel + radius[row].abs()) * frame.tiles_per_unit + 2.0 * frame.skin;
            let (left, right) = (rough_floor(x - reach), rough_floor(x + reach));
            let (top, bottom) = (rough_floor(y - reach), rough_floor(y + reach));
            let is_on_map = (left.max(right) < frame.columns) & (top.max(bottom) < frame.rows);
            let index = |line: u32| if is_on_map { line.wrapping_mul(frame.columns).wrapping_add(left) } else { 0 };
            (tiles[0][row], tiles[1][row], across[row]) = (index(top), index(bottom), right.wrapping_sub(left));
            spans[row] = if is_on_map { across[row].max(bottom.wrapping_sub(top)) } else { u32::MAX };
        }
        // Each becomes its clearance, and in the next byte that of the tile on its right.
        for tile in tiles.as_flattened_mut() {
            let first = *tile as usize;
            *tile =
                if first <= last { u16::from_le_bytes([clearances[first], clearances[first + 1]]).into() } else { 0 };
        }
        let mut near = [0; GROUP];
        for row in 0..GROUP {
            let (upper, lower) = (tiles[0][row], tiles[1][row]);
            let are_lefts_free = (upper & 0xff != 0) & (lower & 0xff != 0);
            let are_rights_free = (across[row] == 0) | (upper > 0xff) & (lower > 0xff);
            near[row] = u8::from(!((upper & 0xff > spans[row]) | (spans[row] <= 1) & are_lefts_free & are_rights_free));
        }
        if frame.open_outside && !self.has_strays() && spans.contains(&u32::MAX) {
            for row in 0..GROUP {
                let [x, y] = frame.roughly_in_tiles([from_x[row], from_y[row]]);
                let travel = (to_x[row] - from_x[row]).abs() + (to_y[row] - from_y[row]).abs();
                let reach = (travel + radius[row].abs()) * frame.tiles_per_unit + 2.0 * frame.skin;
                near[row] &= u8::from(!self.is_wholly_off_map(x, y, reach));
            }
        }
        pack_flags(&near)
    }

    /// Beside a wall or off the map. All three numbers are in tiles.
    #[inline(never)]
    fn is_box_surely_clear(&self, x: f32, y: f32, reach: f32) -> bool {
        // A small box covers at most the four tiles under its corners.
        let least_in_row = |y| self.rough_clearance(x - reach, y).min(self.rough_clearance(x + reach, y));
        if reach < 0.49 && least_in_row(y - reach).min(least_in_row(y + reach)) > 0 {
            return true;
        }
        if self.has_strays() {
            let is_on_map =
                self.rough_clearance(x - reach, y - reach).min(self.rough_clearance(x + reach, y + reach)) > 0;
            return is_on_map && reach + 1.0 < f32::from(self.rough_clearance(x, y));
        }
        self.frame.open_outside && self.is_wholly_off_map(x, y, reach)
    }

    #[inline(always)]
    fn is_wholly_off_map(&self, x: f32, y: f32, reach: f32) -> bool {
        let (columns, rows) = (self.frame.columns as f32, self.frame.rows as f32);
        ((x < -reach) | (y < -reach) | (x > columns + reach) | (y > rows + reach)) & (x + y).is_finite()
    }

    /// The clearance at a position in tiles, and 0 off the map.
    #[inline(always)]
    fn rough_clearance(&self, x: f32, y: f32) -> u8 {
        self.frame.index([rough_floor(x) as i32, rough_floor(y) as i32]).map_or(0, |index| self.clearances[index])
    }

    /// Visits those of the tiles that [`closed_in`](Self::closed_in) does which stop a mover.
    #[inline]
    pub(super) fn solids_in(&self, mover: Mover, low: DVec2, high: DVec2, mut visit: impl FnMut(Tile)) {
        self.closed_in(low, high, |tile| {
            if self.marks.is_empty() && !matches!(mover, Mover::Over(_)) || self.stops(mover, tile) {
                visit(tile);
            }
        });
    }

    /// Visits the closed tiles that touch a box, counting one ring of tiles of a solid outside.
    #[inline]
    pub(super) fn closed_in(&self, low: DVec2, high: DVec2, mut visit: impl FnMut(Tile)) {
        // The margin takes in a tile whose high edge the box only touches.
        let (low, high, last) = (tile_of(low - 1e-9), tile_of(high), self.frame.last_tile());
        for row in low[1].max(-1)..=high[1].min(last[1] + 1) {
            let mut column = low[0].max(-1);
            while column <= high[0].min(last[0] + 1) {
                let clearance = self.clearance([column, row]);
                if clearance == 0 {
                    visit([column, row]);
                }
                column += clearance.max(1);
            }
        }
    }
}

impl Walls {
    /// Whether a wall is less than `reach` from a point on free ground.
    #[inline]
    pub(crate) fn is_within(&self, point: [f32; 2], reach: f32) -> bool {
        let (position, reach) = (self.frame.in_tiles(point), self.frame.radius_in_tiles(reach));
        (f64::from(self.clearance(tile_of(position)) - 1) < reach || self.has_strays())
            && self.nearest_wall(position, reach).is_some()
    }
}
