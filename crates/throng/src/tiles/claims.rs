//! The solid tiles that lie under structures: whose they are, and what it costs a route to break through them.

use super::claim::Claim;
use super::cover::{COVERED, WATER};
use super::frame::{Tile, tile_of};
use super::{MAX_CLEARANCE, Walls};
use crate::error::check_saved;
use crate::saving::saved_columns;
use crate::{Error, Layers};

saved_columns!(Claim { tile, first, owner, cost });

pub(super) fn tiles_of([low, high]: [Tile; 2]) -> impl Iterator<Item = Tile> {
    (low[1]..=high[1]).flat_map(move |row| (low[0]..=high[0]).map(move |column| [column, row]))
}

impl Walls {
    pub(crate) fn has_claims(&self) -> bool {
        !(self.claims.is_empty() && self.obstacle_claims.is_empty())
    }

    #[inline]
    fn first_claim_from(&self, index: usize) -> usize {
        self.claims.partition_point(|claim| (claim.tile as usize) < index)
    }

    #[inline]
    pub(super) fn claim_on(&self, tile: Tile) -> Option<&Claim> {
        let index = self.frame.index(tile)?;
        self.claims.get(self.first_claim_from(index)).filter(|claim| claim.tile as usize == index)
    }

    /// What it costs to cross a tile for one who breaks the structures on `breaks`, or 0 if there is no way through.
    #[inline]
    pub(crate) fn cost_breaking(&self, tile: Tile, breaks: Layers) -> u8 {
        if self.clearance(tile) > 0 {
            return self.cost_of(tile);
        }
        let of_tile = if self.is_shared(tile) { 1 } else { self.claim_on(tile).map_or(0, |it| it.cost_for(breaks)) };
        let is_covered = self.frame.index(tile).is_some_and(|index| self.mark(index) & COVERED != 0);
        if of_tile > 0 && is_covered { self.cost_of_obstacles(tile, breaks, of_tile) } else { of_tile }
    }

    /// Writes the cost of each tile under a structure into `costs`, which are those of one row of the map.
    pub(crate) fn open_row(&self, row: usize, breaks: Layers, costs: &mut [u8]) {
        let first = row * costs.len();
        for claim in &self.claims[self.first_claim_from(first)..self.first_claim_from(first + costs.len())] {
            costs[claim.tile as usize - first] = claim.cost_for(breaks);
        }
        for ((cost, &mark), column) in costs.iter_mut().zip(self.marks.iter().skip(first)).zip(0..) {
            if mark & COVERED != 0 {
                *cost =
                    if self.obstacle_claims.is_empty() { 0 } else { self.cost_breaking([column, row as i32], breaks) };
            }
        }
    }

    /// Visits the tiles of the structure that stands on `point`, if one does.
    pub(crate) fn each_tile_of_structure(&self, point: [f32; 2], mut visit: impl FnMut([u32; 2])) {
        let (claim, columns) = (self.claim_on(tile_of(self.frame.in_tiles(point))), self.frame.columns);
        let Some(&Claim { first, .. }) = claim else { return self.each_tile_of_obstacle(point, visit) };
        let mut last = first;
        for claim in &self.claims[self.first_claim_from(first as usize)..] {
            if claim.tile > last + columns {
                break;
            } else if claim.first == first {
                last = claim.tile;
                visit([last % columns, last / columns]);
            }
        }
    }

    /// The first of a box of tiles, given by its lowest and its highest, that is not free ground.
    pub(crate) fn first_taken(&self, tiles: [Tile; 2]) -> Option<Tile> {
        tiles_of(tiles).find(|&tile| self.frame.index(tile).is_none() || self.clearance(tile) == 0)
    }

    /// Puts a structure on a box of tiles of the map, or changes the one that is there.
    pub(crate) fn claim(&mut self, [low, high]: [Tile; 2], owner: Layers, cost: u8) {
        let Some(first) = self.frame.index(low) else { return };
        let (width, mut is_new) = ((high[0] - low[0] + 1) as usize, false);
        for start in self.row_starts(first, [low, high]) {
            let claim = |tile: usize| Claim { tile: tile as u32, first: first as u32, owner: owner.0, cost };
            let old = self.first_claim_from(start)..self.first_claim_from(start + width);
            is_new |= old.len() < width;
            self.claims.splice(old, (start..start + width).map(claim));
            for index in start..start + width {
                if self.mark(index) != 0 && (!self.is_filled(index) || self.mark(index) & WATER != 0) {
                    self.fill_tile(index, true, false);
                }
                self.clearances[index] = 0;
            }
        }
        if is_new {
            self.measure_clearances_about([low, high]);
        }
        self.note_edit(low, high, u64::from(owner.0) << 16 | 1 << 8 | u64::from(cost));
    }

    /// Makes free ground of the box of tiles that a structure stood on.
    pub(crate) fn release(&mut self, [low, high]: [Tile; 2]) {
        let Some(first) = self.frame.index(low) else { return };
        let width = (high[0] - low[0] + 1) as usize;
        for start in self.row_starts(first, [low, high]) {
            self.claims.drain(self.first_claim_from(start)..self.first_claim_from(start + width));
            self.clearances[start..start + width].fill(1);
        }
        self.measure_clearances_about([low, high]);
        self.cover([low, high]);
        self.note_edit(low, high, 0);
    }

    /// Makes free ground of every tile that a structure stands on, and plain obstacles of the rest.
    pub(crate) fn release_all(&mut self) {
        if self.has_claims() {
            self.obstacle_claims.clear();
            self.claims.drain(..).for_each(|claim| self.clearances[claim.tile as usize] = 1);
            self.measure_clearances([0, 0], self.frame.last_tile());
            self.cover_all();
            self.revise(&[0]);
        }
    }

    /// The index of the first tile in each row of a box, which begins at the index `first`.
    fn row_starts(&self, first: usize, [low, high]: [Tile; 2]) -> impl Iterator<Item = usize> + use<> {
        (first..).step_by(self.frame.columns as usize).take((high[1] - low[1] + 1) as usize)
    }

    fn measure_clearances_about(&mut self, [low, high]: [Tile; 2]) {
        let reach = i32::from(MAX_CLEARANCE);
        let (low, high) = (low.map(|value| value - reach), high.map(|value| value + reach));
        self.measure_clearances(self.frame.clamp(low), self.frame.clamp(high));
    }

    pub(super) fn check_claims(&self) -> Result<(), Error> {
        let is_sound =
            |claim: &Claim| self.clearances.get(claim.tile as usize) == Some(&0) && claim.first <= claim.tile;
        let are_in_order = self.claims.is_sorted_by(|a, b| a.tile < b.tile);
        check_saved(are_in_order && self.claims.iter().all(is_sound), "tiles under structures")?;
        self.check_obstacle_claims()
    }
}
