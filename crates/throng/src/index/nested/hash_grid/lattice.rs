//! Which cell a point is in, and what ground a cell covers.

use super::super::block::Entry;
use crate::error::MAX_COORDINATE;
use crate::geometry::Bounds;

/// A cell of one level is 2³ cells of the level below across, so its children fit the bits of a `u64`.
pub(super) const LEVEL_BITS: u32 = 3;
/// The level whose one cell holds everything.
pub(super) const TOP_LEVEL: u32 = 10;
pub(super) const LEVELS: usize = TOP_LEVEL as usize + 1;
const COORDINATE_BITS: u32 = LEVEL_BITS * TOP_LEVEL;
const LAST_COLUMN: u32 = (1 << COORDINATE_BITS) - 1;
/// The column and row of the origin. It is well inside a cell of every level, so that a small world round the
/// origin has a low common ancestor.
const ORIGIN: f64 = 0o3333333333 as f64;
/// Over the rounding error of a column, in cells.
const BORDER_SLACK: f64 = 1e-5;

/// Names a cell by its level and the column and row of its lowest corner, counted in the finest cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Key(pub(super) u64);

impl Key {
    /// The cell of `level` that holds a finest cell.
    #[inline]
    pub(super) fn new(level: u32, place: [u32; 2]) -> Self {
        let [column, row] = place.map(|value| u64::from(value >> (level * LEVEL_BITS) << (level * LEVEL_BITS)));
        Self((u64::from(level) << COORDINATE_BITS | row) << COORDINATE_BITS | column)
    }

    #[inline]
    pub(super) fn level(self) -> u32 {
        (self.0 >> (2 * COORDINATE_BITS)) as u32
    }

    #[inline]
    pub(super) fn corner(self) -> [u32; 2] {
        [self.0 as u32 & LAST_COLUMN, (self.0 >> COORDINATE_BITS) as u32 & LAST_COLUMN]
    }

    pub(super) fn parent(self) -> Option<Self> {
        (self.level() < TOP_LEVEL).then(|| Self::new(self.level() + 1, self.corner()))
    }

    /// Its bit among its parent's children. They are in Z order, so each quarter of the parent is a run of bits.
    pub(super) fn bit(self) -> u64 {
        let spread = |value: u32| (value & 1) | (value & 2) << 1 | (value & 4) << 2;
        let [column, row] = self.corner().map(|value| spread(value >> (self.level() * LEVEL_BITS)));
        1 << (column | row << 1)
    }

    /// The child that has this place in Z order.
    #[inline]
    pub(super) fn child(self, place: u32) -> Self {
        let (level, [column, row]) = (self.level() - 1, self.corner());
        let gather = |bits: u32| ((bits & 1) | (bits >> 1 & 2) | (bits >> 2 & 4)) << (level * LEVEL_BITS);
        Self::new(level, [column + gather(place), row + gather(place >> 1)])
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Lattice {
    /// The side of the finest cells, in world units.
    pub(super) cell_size: f32,
    cells_per_unit: f64,
}

impl Lattice {
    pub(super) fn new(cell_size: f32) -> Self {
        Self { cell_size, cells_per_unit: 1.0 / f64::from(cell_size) }
    }

    /// The column or row of the finest cells that holds a coordinate. The outermost ones hold all beyond them too.
    #[inline]
    pub(super) fn column(&self, coordinate: f64) -> u32 {
        (coordinate * self.cells_per_unit + ORIGIN).clamp(0.0, LAST_COLUMN.into()) as u32
    }

    /// A body lives in the cell that holds its centre, at the finest level whose cells are as wide as its reach.
    #[inline]
    pub(super) fn home(&self, entry: &Entry) -> Key {
        let (mut level, mut side) = (0, self.cell_size);
        while entry.reach() > side && level < TOP_LEVEL {
            (level, side) = (level + 1, side * (1 << LEVEL_BITS) as f32);
        }
        Key::new(level, entry.center.map(|value| self.column(value.into())))
    }

    /// Holds every centre that is filed in a square of `side` finest cells.
    #[inline]
    pub(super) fn ground(&self, corner: [u32; 2], side: u32) -> Bounds {
        let border =
            |column: u32, slack: f64| ((f64::from(column) - ORIGIN + slack) * f64::from(self.cell_size)) as f32;
        let low = |first: u32| if first == 0 { -MAX_COORDINATE } else { border(first, -BORDER_SLACK) };
        let high = |end: u32| if end > LAST_COLUMN { MAX_COORDINATE } else { border(end, BORDER_SLACK) };
        Bounds { min: corner.map(low), max: corner.map(|first| high(first + side)) }
    }
}

impl Default for Lattice {
    fn default() -> Self {
        Self::new(64.0)
    }
}
