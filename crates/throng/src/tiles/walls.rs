//! The map itself: making it, reading it and editing it.

use super::claim::{Claim, ObstacleClaim};
use super::edit_log::EditLog;
use super::frame::{Frame, Tile, corner_of, tile_of};
use super::obstacle::ObstacleSet;
use crate::error::{Error, check, check_at_most, check_saved};

/// Clearances stop here, in tiles, so that an edit changes only the tiles round it.
pub(crate) const MAX_CLEARANCE: u8 = 16;

checked_state! {
    /// A map of square tiles, each solid or free, and each with a cost for flow fields. It also holds
    /// [obstacles](super::Obstacle), which every test of walls respects.
    ///
    /// Tile (0, 0) has its lowest corner at the origin, and columns and rows grow with x and y. Outside the map is
    /// solid unless [`with_open_outside`](Self::with_open_outside) says otherwise.
    #[derive(Debug)]
    pub struct Walls {
        pub(super) frame: Frame,
        /// For each tile, the king's moves to the nearest closed one, up to `MAX_CLEARANCE`. So 0 is closed.
        pub(super) clearances: Vec<u8>,
        pub(super) costs: Vec<u8>,
        /// For each tile, its pace in hundredths. Empty until one is slow.
        pub(super) paces: Vec<u8>,
        pub(super) revision: u64,
        pub(super) claims: Vec<Claim>,
        pub(super) obstacle_claims: Vec<ObstacleClaim>,
        /// For each tile, as `cover` gives them. Empty until there is water or an obstacle.
        pub(super) marks: Vec<u8>,
        pub(super) obstacles: ObstacleSet,
        /// How many obstacles reach off the map.
        #[serde(skip)]
        pub(super) overhanging: usize,
        /// The greatest clearance in each block of tiles, smallest blocks first.
        #[serde(skip)]
        pub(super) pyramid: Vec<Vec<u8>>,
        #[serde(skip)]
        pub(super) log: EditLog,
    }
}

impl Walls {
    /// A map whose tile at each column and row is solid where `is_solid` says so. Every cost starts at 1.
    ///
    /// # Errors
    /// A side is 0 or over 8,192, the tile size is not positive, or the map reaches beyond ±1e9.
    pub fn from_fn(
        columns: u32,
        rows: u32,
        tile_size: f32,
        mut is_solid: impl FnMut(u32, u32) -> bool,
    ) -> Result<Self, Error> {
        let frame = Frame::new(columns, rows, tile_size, [0.0; 2])?;
        let mut clearances = Vec::with_capacity(frame.tile_count());
        for row in 0..rows {
            clearances.extend((0..columns).map(|column| if is_solid(column, row) { 0 } else { MAX_CLEARANCE }));
        }
        Ok(Self::from_solids(frame, clearances))
    }

    fn from_solids(frame: Frame, clearances: Vec<u8>) -> Self {
        let revision = xxhash_rust::xxh3::xxh3_64(&clearances);
        let mut walls = Self {
            frame,
            costs: vec![1; clearances.len()],
            paces: Vec::new(),
            clearances,
            revision,
            claims: Vec::new(),
            obstacle_claims: Vec::new(),
            marks: Vec::new(),
            obstacles: ObstacleSet::default(),
            overhanging: 0,
            pyramid: Vec::new(),
            log: EditLog::default(),
        };
        walls.revise(&[frame.columns.into(), frame.tile_size.to_bits().into()]);
        walls.measure_clearances([0, 0], frame.last_tile());
        walls
    }

    /// Moves the map, with its obstacles, so that the lowest corner of tile (0, 0) is at `origin`.
    ///
    /// # Errors
    /// The map would reach beyond ±1e9, or lie so far out that an `f32` cannot resolve its tiles.
    pub fn with_origin(mut self, origin: impl Into<[f32; 2]>) -> Result<Self, Error> {
        let Frame { columns, rows, tile_size, open_outside, .. } = self.frame;
        let frame = Frame { open_outside, ..Frame::new(columns, rows, tile_size, origin.into())? };
        if frame.origin != self.frame.origin {
            let shift = [0, 1].map(|axis| frame.origin[axis] - self.frame.origin[axis]);
            self.frame = frame;
            self.shift_obstacles(shift)?;
            self.revise(&frame.origin.map(|value| value.to_bits().into()));
        }
        Ok(self)
    }

    /// Says whether everything outside the map is free ground.
    #[must_use]
    pub fn with_open_outside(mut self, open: bool) -> Self {
        if open != self.frame.open_outside {
            self.frame.open_outside = open;
            self.measure_clearances([0, 0], self.frame.last_tile());
            self.revise(&[open.into()]);
        }
        self
    }

    /// The map's width in tiles.
    pub fn columns(&self) -> u32 {
        self.frame.columns
    }

    /// The map's height in tiles.
    pub fn rows(&self) -> u32 {
        self.frame.rows
    }

    /// A tile's edge in world units.
    pub fn tile_size(&self) -> f32 {
        self.frame.tile_size
    }

    /// The lowest corner of tile (0, 0).
    pub fn origin(&self) -> [f32; 2] {
        self.frame.origin
    }

    /// Whether everything outside the map is free ground.
    pub fn is_open_outside(&self) -> bool {
        self.frame.open_outside
    }

    /// A number that changes with every edit and differs between maps. Compare it only for equality. An
    /// obstacle that moves and still overlaps the same tiles leaves it as it is.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The column and row that hold `point`, or `None` off the map. An edge belongs to the higher tile.
    #[inline]
    pub fn tile_at(&self, point: impl Into<[f32; 2]>) -> Option<[u32; 2]> {
        let position = self.frame.in_tiles(point.into());
        let tile = tile_of(position);
        (!position.is_nan() && self.frame.index(tile).is_some()).then_some([tile[0] as u32, tile[1] as u32])
    }

    /// The middle of a tile.
    pub fn tile_center(&self, column: u32, row: u32) -> [f32; 2] {
        self.frame.in_world(corner_of(signed(column, row)) + 0.5)
    }

    /// Whether `point` is in a solid tile, an obstacle or a solid outside. A NaN point is in nothing.
    #[inline]
    pub fn is_solid(&self, point: impl Into<[f32; 2]>) -> bool {
        let position = self.frame.in_tiles(point.into());
        !position.is_nan() && self.is_solid_at(position)
    }

    /// Whether a tile is a wall or water. One off the map is like the outside.
    #[inline]
    pub fn is_solid_tile(&self, column: u32, row: u32) -> bool {
        self.blocks(signed(column, row))
    }

    /// Builds or removes a wall, in place of any water. Flow fields follow as they are advanced.
    ///
    /// # Errors
    /// The tile is off the map, or would be freed from under a structure.
    pub fn set_solid(&mut self, column: u32, row: u32, solid: bool) -> Result<(), Error> {
        let index = self.checked_index(column, row)?;
        if !solid {
            self.check_unclaimed(column, row)?;
        }
        if solid != self.is_solid_tile(column, row) || self.is_water(column, row) {
            self.fill_tile(index, solid, false);
        }
        Ok(())
    }

    pub(super) fn check_unclaimed(&self, column: u32, row: u32) -> Result<(), Error> {
        let refusal = || Error::Invalid(format!("a structure stands on tile ({column}, {row}): despawn that instead"));
        self.claim_on(signed(column, row)).map_or(Ok(()), |_| Err(refusal()))
    }

    /// How many tiles of plain ground a flow field would walk to avoid this one. Off the map it is 1.
    pub fn cost(&self, column: u32, row: u32) -> u8 {
        self.cost_of(signed(column, row))
    }

    /// Sets a tile's cost, from 1 to 255. It guides flow fields and slows nobody down.
    ///
    /// # Errors
    /// The tile is off the map, or the cost is 0.
    pub fn set_cost(&mut self, column: u32, row: u32, cost: u8) -> Result<(), Error> {
        let index = self.checked_index(column, row)?;
        check(cost > 0, "tile cost", 0.0, "between 1 and 255")?;
        if cost != self.costs[index] {
            self.costs[index] = cost;
            self.log_edit([signed(column, row); 2], &[index as u64, cost.into()]);
        }
        Ok(())
    }

    pub(super) fn checked_index(&self, column: u32, row: u32) -> Result<usize, Error> {
        check_at_most("the tile's column", column as usize, self.frame.columns as usize - 1)?;
        check_at_most("the tile's row", row as usize, self.frame.rows as usize - 1)?;
        Ok(row as usize * self.frame.columns as usize + column as usize)
    }

    pub(crate) fn frame(&self) -> &Frame {
        &self.frame
    }

    #[inline]
    pub(crate) fn cost_of(&self, tile: Tile) -> u8 {
        self.frame.index(tile).map_or(1, |index| self.costs[index])
    }

    /// The clearance and the cost of each tile in a row of the map.
    pub(crate) fn row(&self, row: usize) -> (&[u8], &[u8]) {
        let columns = self.frame.columns as usize;
        (&self.clearances[row * columns..][..columns], &self.costs[row * columns..][..columns])
    }

    /// Refuses a point that is not on free ground.
    pub(crate) fn check_free(&self, name: &'static str, point: [f32; 2]) -> Result<(), Error> {
        crate::error::check_point(name, point)?;
        if self.is_solid(point) { Err(Error::InWall { name, point }) } else { Ok(()) }
    }

    fn check_loaded(&self) -> Result<(), Error> {
        self.frame.check_loaded()?;
        let tiles = self.frame.tile_count();
        check_saved(self.costs.len() == tiles && !self.costs.contains(&0), "tile costs")?;
        check_saved(self.clearances.len() == tiles, "walls")?;
        self.check_paces()?;
        self.check_claims()
    }
}

fn signed(column: u32, row: u32) -> Tile {
    [column, row].map(|value| i32::try_from(value).unwrap_or(i32::MAX))
}
