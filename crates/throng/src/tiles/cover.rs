//! Which tiles are water, and which an obstacle overlaps.
//!
//! Such a tile is *closed*, as a wall is: its clearance is 0, so routes go round it and no fast path passes over it.
//! Its mark tells the exact tests what is really there.

use glam::DVec2;

use super::frame::{Tile, corner_of, tile_of};
use super::mover::Mover;
use super::{MAX_CLEARANCE, Walls};
use crate::Error;
use crate::geometry::Area;

pub(super) const WATER: u8 = 1;
/// An obstacle overlaps it.
pub(super) const COVERED: u8 = 1 << 1;
/// One that stops shots does.
const SHADED: u8 = 1 << 2;
/// It is closed for that reason alone.
const BARE: u8 = 1 << 3;
/// While tiles are covered anew: the two marks that obstacles give, this much higher.
const PENDING: u32 = 4;

impl Walls {
    /// Whether a tile is water.
    pub fn is_water(&self, column: u32, row: u32) -> bool {
        self.checked_index(column, row).is_ok_and(|index| self.mark(index) & WATER != 0)
    }

    /// Makes a tile water, which is solid to walkers but lets shots and sight pass. With `false`, water becomes free
    /// ground and any other tile stays as it is.
    ///
    /// # Errors
    /// The tile is off the map, or a structure stands on it.
    pub fn set_water(&mut self, column: u32, row: u32, water: bool) -> Result<(), Error> {
        let index = self.checked_index(column, row)?;
        if water != self.is_water(column, row) {
            self.check_unclaimed(column, row)?;
            self.marks.resize(self.clearances.len(), 0);
            self.fill_tile(index, water, water);
        }
        Ok(())
    }

    pub(super) fn fill_tile(&mut self, index: usize, is_solid: bool, is_water: bool) {
        let (cover, was_closed) = (self.mark(index) & (COVERED | SHADED), self.clearances[index] == 0);
        let tile = [index % self.frame.columns as usize, index / self.frame.columns as usize].map(|value| value as i32);
        if let Some(mark) = self.marks.get_mut(index) {
            *mark = cover | if is_water { WATER } else { 0 } | if cover != 0 && !is_solid { BARE } else { 0 };
        }
        if was_closed != (is_solid || cover != 0) {
            self.clearances[index] = u8::from(was_closed);
            self.measure_clearances_round(tile);
        }
        self.log_edit([tile; 2], &[index as u64, u64::from(self.mark(index)) << 8]);
    }

    #[inline]
    pub(super) fn mark(&self, index: usize) -> u8 {
        self.marks.get(index).copied().unwrap_or(0)
    }

    /// Whether the tile at an index is a wall or water.
    pub(super) fn is_filled(&self, index: usize) -> bool {
        self.clearances[index] == 0 && self.mark(index) & BARE == 0
    }

    #[inline]
    fn is_closed_without(&self, tile: Tile, marks: u8) -> bool {
        let is_closed = |index: usize| self.clearances[index] == 0 && self.mark(index) & marks == 0;
        self.frame.index(tile).map_or(!self.frame.open_outside, is_closed)
    }

    /// Whether routes avoid a tile: it is a wall, or water, or an obstacle overlaps it.
    #[inline]
    pub(crate) fn is_closed(&self, tile: Tile) -> bool {
        self.is_closed_without(tile, 0)
    }

    /// Whether all of a tile is solid to walkers: a wall or water.
    #[inline]
    pub(crate) fn blocks(&self, tile: Tile) -> bool {
        self.is_closed_without(tile, BARE)
    }

    /// Whether all of a tile stops shots and sight.
    #[inline]
    pub(crate) fn hides(&self, tile: Tile) -> bool {
        self.is_closed_without(tile, BARE | WATER)
    }

    /// Whether any of a tile does, for sight that goes by whole tiles.
    #[inline]
    pub(crate) fn partly_hides(&self, tile: Tile) -> bool {
        self.hides(tile) || self.frame.index(tile).is_some_and(|index| self.mark(index) & SHADED != 0)
    }

    /// Whether a tile is closed only because an obstacle overlaps it, so that an agent may stand on the rest.
    #[inline]
    pub(crate) fn is_shared(&self, tile: Tile) -> bool {
        self.frame.index(tile).is_some_and(|index| self.mark(index) & BARE != 0)
    }

    #[inline]
    pub(super) fn stops(&self, mover: Mover, tile: Tile) -> bool {
        self.is_closed_without(tile, if mover == Mover::Walker { BARE } else { BARE | WATER })
            && !self.is_tile_cleared(mover, tile)
    }

    #[inline]
    pub(crate) fn has_obstacles(&self) -> bool {
        self.obstacles.len() > 0
    }

    /// Whether an obstacle reaches into an open outside, where no tile tells of it.
    #[inline]
    pub(super) fn has_strays(&self) -> bool {
        (self.overhanging > 0) & self.frame.open_outside
    }

    pub(super) fn overhangs(&self, area: Area) -> bool {
        !self.is_on_map(area.map(|corner| self.frame.to_tiles(corner)))
    }

    #[inline]
    pub(super) fn is_on_map(&self, [low, high]: Area) -> bool {
        low.cmpge(DVec2::ZERO).all() & high.cmple(self.frame.size()).all()
    }

    /// Whether an obstacle may touch a box in tile units. `false` is sure.
    #[inline]
    pub(super) fn may_meet_obstacle(&self, [low, high]: Area) -> bool {
        self.has_obstacles() && {
            let skin = f64::from(self.frame.skin);
            let mut is_near = self.has_strays() && !self.is_on_map([low, high]);
            self.closed_in(low - skin, high + skin, |tile| {
                is_near |= self.frame.index(tile).is_some_and(|index| self.mark(index) & COVERED != 0);
            });
            is_near
        }
    }

    /// The lowest and the highest tile of the map under an area of the world, or the nearest to it.
    pub(super) fn tiles_under(&self, [low, high]: Area) -> [Tile; 2] {
        let skin = f64::from(self.frame.skin);
        [self.frame.to_tiles(low) - skin, self.frame.to_tiles(high) + skin].map(|at| self.frame.clamp(tile_of(at)))
    }

    /// Marks the tiles from `low` to `high` by the obstacles that are there now. Returns the box of those that changed.
    pub(super) fn cover(&mut self, [low, high]: [Tile; 2]) -> Option<[Tile; 2]> {
        if self.marks.is_empty() {
            return None;
        }
        let (frame, mut marks) = (self.frame, std::mem::take(&mut self.marks));
        let area_of = |first: Tile, last: Tile| [corner_of(first), corner_of(last) + 1.0].map(|at| frame.to_world(at));
        let index_of = |[column, row]: Tile| row as usize * frame.columns as usize + column as usize;
        // An outline that lies along a tile's edge, but for rounding, leaves the tile beside it open.
        let depth = 0.5 * f64::from(frame.skin * frame.tile_size);
        let [min, max] = area_of(low, high);
        self.obstacles.each_in([min - 2.0 * depth, max + 2.0 * depth], |_, placed| {
            let given = (COVERED | if placed.obstacle.stops_shots { SHADED } else { 0 }) << PENDING;
            let [first, last] = self.tiles_under(placed.solid.area());
            for tile in tiles_of([0, 1].map(|at| first[at].max(low[at])), [0, 1].map(|at| last[at].min(high[at]))) {
                let mark = &mut marks[index_of(tile)];
                if *mark & given != given && placed.solid.overlaps(area_of(tile, tile), depth) {
                    *mark |= given;
                }
            }
        });

        let mut changed: Option<[Tile; 2]> = None;
        for tile in tiles_of(low, high) {
            let (mark, clearance) = (&mut marks[index_of(tile)], &mut self.clearances[index_of(tile)]);
            let (cover, is_solid) = (*mark >> PENDING, *clearance == 0 && *mark & BARE == 0);
            let new = *mark & WATER | cover | if cover != 0 && !is_solid { BARE } else { 0 };
            if std::mem::replace(mark, new) & !(u8::MAX << PENDING) != new {
                *clearance = u8::from(!is_solid && cover == 0);
                let [first, last] = changed.unwrap_or([tile; 2]);
                changed = Some([[first[0].min(tile[0]), first[1]], [last[0].max(tile[0]), tile[1]]]);
            }
        }
        self.marks = marks;
        let ([first, last], reach) = (changed?, i32::from(MAX_CLEARANCE));
        self.measure_clearances(frame.clamp(first.map(|at| at - reach)), frame.clamp(last.map(|at| at + reach)));
        changed
    }

    /// For when any number of obstacles have changed.
    pub(super) fn cover_all(&mut self) {
        if self.has_obstacles() {
            self.marks.resize(self.clearances.len(), 0);
        }
        self.overhanging = self.obstacles.iter().filter(|(_, placed)| self.overhangs(placed.solid.area())).count();
        self.cover([[0, 0], self.frame.last_tile()]);
    }
}

fn tiles_of(low: Tile, high: Tile) -> impl Iterator<Item = Tile> {
    (low[1]..high[1] + 1).flat_map(move |row| (low[0]..high[0] + 1).map(move |column| [column, row]))
}
