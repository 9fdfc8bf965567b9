//! The tiles that one viewer sees, as a row of bits for each row of the square round it.
//!
//! A free tile is seen if the line from the middle of the viewer's tile to its own middle touches no wall. A wall is
//! seen if it touches a free tile that is. All of it is worked out in whole numbers.

use crate::Layers;
use crate::tiles::{Tile, Vantage, Walls};

/// The furthest that anyone sees, in tiles, so that a row fits in its bits.
pub(super) const MAX_RANGE: i32 = 63;
pub(super) const MAX_ROWS: usize = 2 * MAX_RANGE as usize + 1;

/// Bit 0 is the leftmost column of a square.
pub(super) type Bits = u128;

/// Where a viewer looks from, and how far.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Eye {
    pub(super) tile: Tile,
    /// The square of its range in tiles, rounded down.
    pub(super) range_squared: u16,
    pub(super) is_over_walls: bool,
    /// The layers of the structures that it sees over.
    pub(super) friends: u32,
}

/// Whether a tile hides what is behind it.
#[inline]
pub(super) fn blocks_sight(walls: &Walls, tile: Tile) -> bool {
    walls.partly_hides(tile)
}

impl Eye {
    /// Whole tiles from the middle of its square to an edge.
    pub(super) fn range(self) -> i32 {
        self.range_squared.isqrt().into()
    }

    pub(super) fn rows(self) -> usize {
        2 * self.range() as usize + 1
    }

    /// The tile of the first bit of the first row.
    pub(super) fn corner(self) -> Tile {
        self.tile.map(|middle| middle - self.range())
    }

    /// Whether its square has any of the tiles from `low` to `high`.
    pub(super) fn reaches(self, [low, high]: [Tile; 2]) -> bool {
        (0..2).all(|axis| low[axis] <= self.tile[axis] + self.range() && high[axis] >= self.tile[axis] - self.range())
    }

    /// Marks the tiles of its square that block its sight. Its own never does.
    pub(super) fn find_walls(self, walls: &Walls, opaque: &mut [Bits]) {
        let ([left, top], side) = (self.corner(), self.rows() as i32);
        opaque.fill(0);
        if self.is_over_walls {
            return;
        }
        let vantage = Vantage::new(Layers(self.friends), Layers::NONE);
        let blocks = |tile: Tile| blocks_sight(walls, tile) && !walls.is_overlooked(tile, vantage);
        for (bits, row) in opaque.iter_mut().zip(top..) {
            let mut place = 0;
            while place < side {
                // Whatever hides is closed to walkers too, so open ground is passed over by its clearance.
                let (tile, clearance) = ([left + place, row], walls.clearance([left + place, row]));
                if clearance == 0 && blocks(tile) {
                    *bits |= 1 << place;
                }
                place += clearance.clamp(1, side);
            }
        }
        opaque[self.range() as usize] &= !(1 << self.range());
    }

    /// Marks what it sees, given what `find_walls` found.
    pub(super) fn look(self, opaque: &[Bits], seen: &mut [Bits]) {
        let range = self.range();
        let disc = |place: usize| {
            let half = i32::from((self.range_squared - (place as i32 - range).pow(2) as u16).isqrt());
            span(range, -half, half)
        };
        seen.iter_mut().enumerate().for_each(|(place, row)| *row = disc(place) & !opaque[place]);
        for (mut walls, down) in opaque.iter().copied().zip(-range..) {
            while walls != 0 {
                let first = walls.trailing_zeros() as i32;
                let last = first + (walls >> first).trailing_ones() as i32 - 1;
                walls &= Bits::MAX << last << 1;
                cast_shadow(range, down, [first - range, last - range], seen);
            }
        }
        let mut above = 0;
        for place in 0..seen.len() {
            let free = above | seen[place] | seen.get(place + 1).copied().unwrap_or(0);
            above = seen[place];
            if opaque[place] != 0 {
                seen[place] |= (free << 1 | free | free >> 1) & opaque[place] & disc(place);
            }
        }
    }
}

/// The bits of the columns from `first` to `last`, which count from the middle and may lie outside the square.
#[inline]
fn span(range: i32, first: i32, last: i32) -> Bits {
    let (first, last) = (first.max(-range) + range, last.min(range) + range);
    if first > last { 0 } else { Bits::MAX << first & !(Bits::MAX << last << 1) }
}

/// Unmarks what lies behind a run of walls, from column `first` to `last` of the row that is `down` from the middle.
fn cast_shadow(range: i32, down: i32, [first, last]: [i32; 2], seen: &mut [Bits]) {
    // The run's edges, in half tiles.
    let (left, right) = (2 * first - 1, 2 * last + 1);
    if down == 0 {
        for (row, down) in seen.iter_mut().zip(-range..) {
            let depth = i32::abs(down).max(1);
            *row &= !match (first > 0, down == 0) {
                (true, true) => span(range, first, range),
                (true, false) => span(range, left * depth, range),
                (false, true) => span(range, -range, last),
                (false, false) => span(range, -range, right * depth),
            };
        }
        return;
    }
    for depth in down.abs()..=range {
        // A line to the run's own row ends half way through it.
        let (near, far) = (2 * down.abs() - 1, (2 * down.abs() + 1).min(2 * depth));
        let from = -(-left * depth).div_euclid(if left < 0 { near } else { far });
        let to = (right * depth).div_euclid(if right > 0 { near } else { far });
        if from > range || to < -range {
            return;
        }
        seen[(range + depth * down.signum()) as usize] &= !span(range, from, to);
    }
}
