//! Where a map lies in the world, and the change between world units and tile units.
//!
//! Exact work is done in tile units as `f64`, where tile (3, 4) is the square from (3, 4) to (4, 5).

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::error::{Error, MAX_COORDINATE, check, check_at_most, check_point, check_saved};
use crate::geometry::widen;

const MAX_SIDE: usize = 8192;
const MIN_TILE_SIZE: f32 = 1e-6;
/// Further than this many tiles from zero, an `f32` is too coarse to tell a wall from the ground beside it.
const MAX_TILES_FROM_ZERO: f32 = (1 << 18) as f32;

/// A column and a row, which may be off the map.
pub(crate) type Tile = [i32; 2];

/// The tile that holds a position in tile units.
#[inline]
pub(crate) fn tile_of(position: DVec2) -> Tile {
    // `f64::floor` is a library call on baseline x86-64.
    let floor = |value: f64| {
        let whole = value.clamp(-1e9, 1e9) as i32;
        whole - i32::from(f64::from(whole) > value)
    };
    [floor(position.x), floor(position.y)]
}

/// The floor of a number from 0 to 2^22, though a whole number may give one less. For any other number, NaN too, the
/// answer is beyond every map. It costs far less than a cast, which has to saturate.
#[inline]
pub(crate) fn rough_floor(value: f32) -> u32 {
    // Next to this number an `f32` steps by 1, so adding it rounds the rest into the low bits.
    const ROUNDER: f32 = (3 << 22) as f32;
    (value - 0.5 + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits())
}

/// The corner of a tile with the lowest coordinates, in tile units.
#[inline]
pub(super) fn corner_of(tile: Tile) -> DVec2 {
    DVec2::new(tile[0].into(), tile[1].into())
}

/// The point of a tile that is nearest to `position`.
#[inline]
pub(super) fn nearest_in_tile(tile: Tile, position: DVec2) -> DVec2 {
    let corner = corner_of(tile);
    DVec2::new(position.x.clamp(corner.x, corner.x + 1.0), position.y.clamp(corner.y, corner.y + 1.0))
}

/// The size and place of a map.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Frame {
    pub(crate) columns: u32,
    pub(crate) rows: u32,
    pub(crate) tile_size: f32,
    pub(crate) origin: [f32; 2],
    pub(crate) open_outside: bool,
    pub(crate) tiles_per_unit: f32,
    /// More than rounding to `f32` can move a point of the map, in tiles. Discs are kept this far off walls.
    pub(super) skin: f32,
}

impl Frame {
    pub(super) fn new(columns: u32, rows: u32, tile_size: f32, origin: [f32; 2]) -> Result<Self, Error> {
        for (name, side) in [("the number of columns", columns), ("the number of rows", rows)] {
            check_at_most(name, side as usize, MAX_SIDE)?;
            check(side > 0, name, 0.0, "at least 1")?;
        }
        check((MIN_TILE_SIZE..=MAX_COORDINATE).contains(&tile_size), "tile size", tile_size, "between 1e-6 and 1e9")?;
        check_point("the map's origin", origin)?;
        check_point(
            "the map's far corner",
            [origin[0] + columns as f32 * tile_size, origin[1] + rows as f32 * tile_size],
        )?;
        let offset = if origin[0].abs() > origin[1].abs() { origin[0] } else { origin[1] };
        let tiles_from_zero = offset.abs() / tile_size;
        check(tiles_from_zero <= MAX_TILES_FROM_ZERO, "the map's origin", offset, "within 262,144 tiles of zero")?;
        let skin = (tiles_from_zero + 2.0 * columns.max(rows) as f32 + 8.0) * 2.0 * f32::EPSILON;
        Ok(Self { columns, rows, tile_size, origin, open_outside: false, tiles_per_unit: 1.0 / tile_size, skin })
    }

    pub(crate) fn check_loaded(&self) -> Result<(), Error> {
        let rebuilt = Self::new(self.columns, self.rows, self.tile_size, self.origin);
        check_saved(rebuilt == Ok(Self { open_outside: false, ..*self }), "map size")
    }

    pub(super) fn tile_count(&self) -> usize {
        self.columns as usize * self.rows as usize
    }

    pub(super) fn size(&self) -> DVec2 {
        DVec2::new(self.columns.into(), self.rows.into())
    }

    pub(super) fn last_tile(&self) -> Tile {
        [self.columns as i32 - 1, self.rows as i32 - 1]
    }

    /// The tile of the map that is nearest to `tile`.
    #[inline]
    pub(super) fn clamp(&self, tile: Tile) -> Tile {
        let last = self.last_tile();
        [tile[0].clamp(0, last[0]), tile[1].clamp(0, last[1])]
    }

    /// A tile's place in row order, if it is on the map.
    #[inline]
    pub(crate) fn index(&self, tile: Tile) -> Option<usize> {
        let (column, row) = (tile[0] as u32, tile[1] as u32);
        (column < self.columns && row < self.rows).then(|| row as usize * self.columns as usize + column as usize)
    }

    #[inline]
    pub(crate) fn in_tiles(&self, point: [f32; 2]) -> DVec2 {
        self.to_tiles(widen(point))
    }

    #[inline]
    pub(super) fn to_tiles(self, point: DVec2) -> DVec2 {
        (point - widen(self.origin)) / f64::from(self.tile_size)
    }

    #[inline]
    pub(super) fn to_world(self, position: DVec2) -> DVec2 {
        position * f64::from(self.tile_size) + widen(self.origin)
    }

    /// Like `in_tiles`, but wrong by up to `skin`.
    #[inline]
    pub(crate) fn roughly_in_tiles(&self, point: [f32; 2]) -> [f32; 2] {
        [(point[0] - self.origin[0]) * self.tiles_per_unit, (point[1] - self.origin[1]) * self.tiles_per_unit]
    }

    #[inline]
    pub(crate) fn in_world(&self, position: DVec2) -> [f32; 2] {
        let point = self.to_world(position);
        [point.x as f32, point.y as f32]
    }

    /// A radius in tiles. One that is negative or NaN counts as 0.
    #[inline]
    pub(super) fn radius_in_tiles(&self, radius: f32) -> f64 {
        if radius > 0.0 { f64::from(radius.min(MAX_COORDINATE)) / f64::from(self.tile_size) } else { 0.0 }
    }

    /// The way from `from` to `to` in tiles. An infinite end is brought to the limit of coordinates.
    pub(super) fn travel(&self, from: DVec2, to: [f32; 2]) -> DVec2 {
        self.in_tiles(to.map(|value| if value.is_infinite() { MAX_COORDINATE.copysign(value) } else { value })) - from
    }
}
