//! Squares of 8 by 8 cells, in which a set of cells is one word: a bit for each, row by row.

use glam::Vec2;

use crate::nav::lattice::{Cell, Lattice};

pub(super) const SIDE: i32 = 8;
pub(super) const CELLS: usize = 64;
const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
const LAST_COLUMN: u64 = FIRST_COLUMN << 7;

/// One cell of a lattice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Spot {
    pub(super) sector: u32,
    pub(super) place: u8,
}

impl Spot {
    #[inline]
    pub(super) fn bit(self) -> u64 {
        1 << self.place
    }
}

/// The sectors of a lattice, numbered row by row.
impl Lattice {
    #[inline]
    pub(super) fn sector_columns(&self) -> u32 {
        self.width.div_ceil(SIDE as u32)
    }

    pub(super) fn sector_count(&self) -> usize {
        self.sector_columns() as usize * self.height.div_ceil(SIDE as u32) as usize
    }

    #[inline]
    pub(super) fn spot(&self, cell: Cell) -> Spot {
        let [x, y] = cell.map(|value| value as u32);
        Spot { sector: y / 8 * self.sector_columns() + x / 8, place: (y % 8 * 8 + x % 8) as u8 }
    }

    #[inline]
    pub(super) fn cell_in(&self, sector: u32, place: usize) -> Cell {
        let (x, y) = (sector % self.sector_columns(), sector / self.sector_columns());
        [x as i32 * SIDE + place as i32 % SIDE, y as i32 * SIDE + place as i32 / SIDE]
    }

    /// The sector beside another, in the order of `STRAIGHT_MOVES`. The closed border keeps searches from those that
    /// do not exist.
    #[inline]
    pub(super) fn beside(&self, sector: u32, side: usize) -> u32 {
        let columns = self.sector_columns();
        sector.wrapping_add([1, columns, u32::MAX, columns.wrapping_neg()][side])
    }

    /// A point in cells, with the middle of each cell at whole numbers.
    #[inline]
    pub(super) fn in_cells(&self, point: [f32; 2]) -> Vec2 {
        (Vec2::from(point) - Vec2::from(self.first_center)) * self.frame.tiles_per_unit
    }
}

#[inline]
pub(super) fn middle(cell: Cell) -> Vec2 {
    Vec2::new(cell[0] as f32, cell[1] as f32)
}

/// The cells of the next sector that `cells` touch, for each of `STRAIGHT_MOVES`.
#[inline]
pub(super) fn across(cells: u64, side: usize) -> u64 {
    [(cells & LAST_COLUMN) >> 7, cells >> 56, (cells & FIRST_COLUMN) << 7, cells << 56][side]
}

/// With their four neighbours in the sector.
#[inline]
pub(super) fn grown(cells: u64) -> u64 {
    cells | (cells & !LAST_COLUMN) << 1 | (cells & !FIRST_COLUMN) >> 1 | cells << 8 | cells >> 8
}

/// The cells of `within` that can be walked to from its first.
#[inline]
pub(super) fn first_piece(within: u64) -> u64 {
    let mut piece = if within == u64::MAX { within } else { within & within.wrapping_neg() };
    loop {
        let more = grown(piece) & within;
        if more == piece {
            return piece;
        }
        piece = more;
    }
}

/// The mean of the cells' columns and rows, and the larger of the numbers of columns and of rows that they span.
#[inline]
pub(super) fn mean_and_extent(cells: u64) -> (Vec2, u32) {
    if cells == u64::MAX {
        return (Vec2::splat(3.5), SIDE as u32);
    }
    let sum = |[ones, twos, fours]: [u64; 3]| {
        (cells & ones).count_ones() + 2 * (cells & twos).count_ones() + 4 * (cells & fours).count_ones()
    };
    let x = sum([0xaa, 0xcc, 0xf0].map(|columns| columns * FIRST_COLUMN));
    let y = sum([0xff00_ff00_ff00_ff00, 0xffff_0000_ffff_0000, 0xffff_ffff_0000_0000]);
    let columns = cells.to_le_bytes().into_iter().fold(0, |all, row| all | row).count_ones();
    let rows = (63 - cells.leading_zeros()) / 8 - cells.trailing_zeros() / 8 + 1;
    (Vec2::new(x as f32, y as f32) / cells.count_ones() as f32, columns.max(rows))
}
