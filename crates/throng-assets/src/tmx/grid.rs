//! Rectangles of tiles, which in an infinite map need not start at the origin.

use throng::draw::Tile;

use crate::MAX_MAP_SIDE;
use crate::error::{Error, Place};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Area {
    pub(crate) first: [i32; 2],
    pub(crate) size: [u32; 2],
}

impl Area {
    /// The smallest area that holds every one of `parts` that is not empty.
    pub(crate) fn around(parts: impl Iterator<Item = Self>) -> Option<Self> {
        parts.filter(|part| part.cells() > 0).reduce(|a, b| {
            let first = [0, 1].map(|axis| a.first[axis].min(b.first[axis]));
            let end = |area: Self, axis: usize| area.first[axis] + area.size[axis] as i32;
            Self { first, size: [0, 1].map(|axis| end(a, axis).max(end(b, axis)).abs_diff(first[axis])) }
        })
    }

    pub(crate) fn check(self, place: Place) -> Result<(), Error> {
        let [columns, rows] = self.size;
        if columns.max(rows) <= MAX_MAP_SIDE {
            return Ok(());
        }
        let cause = format_args!("the chunks span {columns} by {rows} tiles, but the limit is {MAX_MAP_SIDE} a side");
        Err(place.too_large(cause))
    }

    pub(crate) fn cells(self) -> usize {
        (self.size[0] as usize).saturating_mul(self.size[1] as usize)
    }

    /// Counts row by row. `None` outside the area.
    pub(crate) fn index(self, column: i32, row: i32) -> Option<usize> {
        let along = |axis: usize, at: i32| {
            u32::try_from(at.checked_sub(self.first[axis])?).ok().filter(|&steps| steps < self.size[axis])
        };
        Some((along(1, row)? * self.size[0] + along(0, column)?) as usize)
    }
}

/// The tiles of one layer, numbered as in the file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TileGrid {
    pub(crate) area: Area,
    pub(crate) tiles: Vec<Tile>,
}

impl TileGrid {
    /// The column and the row of its top left tile: 0 and 0, except in an infinite map.
    pub fn first(&self) -> [i32; 2] {
        self.area.first
    }

    /// Its columns and rows.
    pub fn size(&self) -> [u32; 2] {
        self.area.size
    }

    /// The tile at a column and a row of the map, which is empty outside the layer.
    pub fn tile(&self, column: i32, row: i32) -> Tile {
        self.area.index(column, row).map_or(Tile::EMPTY, |index| self.tiles[index])
    }

    /// Every tile, row by row, with the empty ones.
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }
}
