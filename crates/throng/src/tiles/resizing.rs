//! A map with other bounds and the same ground.

use super::cover::WATER;
use super::{Tile, Walls};
use crate::Error;

impl Walls {
    /// A copy whose first tile is this map's tile `first`. New tiles are free, and so are those under structures.
    pub(crate) fn resized(&self, first: Tile, [columns, rows]: [u32; 2]) -> Result<Self, Error> {
        let old = |column: u32, row: u32| {
            let tile = [first[0].saturating_add_unsigned(column), first[1].saturating_add_unsigned(row)];
            Some((tile, self.frame.index(tile)?))
        };
        let is_filled = |(tile, index)| self.is_filled(index) && self.claim_on(tile).is_none();
        let walls = Self::from_fn(columns, rows, self.tile_size(), |x, y| old(x, y).is_some_and(is_filled))?;
        let origin = [0, 1].map(|axis| self.origin()[axis] + first[axis] as f32 * self.tile_size());
        let mut walls = walls.with_origin(origin)?.with_open_outside(self.is_open_outside());

        let places = || (0..rows).flat_map(|row| (0..columns).map(move |column| Some(old(column, row)?.1)));
        let copy = |values: &[u8], new| places().map(|place| place.map_or(new, |place| values[place])).collect();
        walls.costs = copy(&self.costs, 1);
        if self.has_paces() {
            walls.paces = copy(&self.paces, super::paces::FULL);
        }
        if !self.marks.is_empty() {
            walls.marks = places().map(|place| place.map_or(0, |place| self.mark(place) & WATER)).collect();
        }
        (walls.obstacles, walls.obstacle_claims) = (self.obstacles.clone(), self.obstacle_claims.clone());
        walls.cover_all();
        walls.revise(&[self.revision]);
        Ok(walls)
    }
}
