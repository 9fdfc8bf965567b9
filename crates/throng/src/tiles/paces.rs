//! Ground that slows those who walk on it.

use super::Walls;
use super::frame::{Frame, rough_floor};
use crate::error::{Error, check, check_saved};
use crate::index::cells::GROUP;

/// Paces are kept in hundredths.
pub(super) const FULL: u8 = 100;
/// A slower walk could not be told from being stuck.
const LEAST: u8 = 10;

impl Walls {
    /// The share of its speed that a walker keeps on this tile. Off the map it is 1.
    pub fn pace(&self, column: u32, row: u32) -> f32 {
        let index = self.checked_index(column, row).ok();
        share(index.and_then(|index| self.paces.get(index)).copied().unwrap_or(FULL))
    }

    /// Sets the share of its speed that a walker keeps on a tile, from 0.1 to 1, to the nearest hundredth.
    ///
    /// It also sets the tile's cost to the whole number nearest to `1 / pace`, so that ways weigh the time that the
    /// tile takes. For another cost, call [`set_cost`](Self::set_cost) afterwards.
    ///
    /// # Errors
    /// The tile is off the map, or the pace is out of range.
    pub fn set_pace(&mut self, column: u32, row: u32, pace: f32) -> Result<(), Error> {
        let index = self.checked_index(column, row)?;
        check((share(LEAST)..=1.0).contains(&pace), "a tile's pace", pace, "between 0.1 and 1")?;
        let hundredths = (pace * f32::from(FULL)).round() as u8;
        self.set_cost(column, row, (FULL + hundredths / 2) / hundredths)?;
        if hundredths != FULL {
            self.paces.resize(self.frame.tile_count(), FULL);
        }
        self.paces.get_mut(index).into_iter().for_each(|kept| *kept = hundredths);
        Ok(())
    }

    /// Whether any tile has ever been slow.
    #[inline]
    pub(crate) fn has_paces(&self) -> bool {
        !self.paces.is_empty()
    }

    #[inline]
    pub(crate) fn pace_at(&self, point: [f32; 2]) -> f32 {
        share(self.paces.get(place_of(&self.frame, point) as usize).copied().unwrap_or(FULL))
    }

    /// `pace_at` for a group, in passes without branches.
    #[inline(always)]
    pub(crate) fn paces_at(&self, x: &[f32; GROUP], y: &[f32; GROUP]) -> [f32; GROUP] {
        let (frame, mut tiles, mut paces) = (self.frame, [0; GROUP], [0.0; GROUP]);
        (0..GROUP).for_each(|row| tiles[row] = place_of(&frame, [x[row], y[row]]));
        tiles.iter_mut().for_each(|tile| *tile = self.paces.get(*tile as usize).copied().unwrap_or(FULL).into());
        (0..GROUP).for_each(|row| paces[row] = share(tiles[row] as u8));
        paces
    }

    pub(super) fn check_paces(&self) -> Result<(), Error> {
        let fits = self.paces.is_empty() || self.paces.len() == self.frame.tile_count();
        check_saved(fits && self.paces.iter().all(|pace| (LEAST..=FULL).contains(pace)), "tile paces")
    }
}

#[inline(always)]
fn share(hundredths: u8) -> f32 {
    f32::from(hundredths) / f32::from(FULL)
}

/// The place in row order of the tile under a point, or one beyond every map. An edge may go to either tile.
#[inline(always)]
fn place_of(frame: &Frame, point: [f32; 2]) -> u32 {
    let [x, y] = frame.roughly_in_tiles(point);
    let (column, row) = (rough_floor(x), rough_floor(y));
    let is_on_map = (column < frame.columns) & (row < frame.rows);
    if is_on_map { row.wrapping_mul(frame.columns).wrapping_add(column) } else { u32::MAX }
}
