//! The coarse map for one width of agent. A region is a connected piece of a sector, of about one cost.
//!
//! It follows from the walls alone, and a sector is read when a search first comes to it. So it is no part of the
//! state, and no result may depend on the numbers of regions.

use std::ops::Range;

use glam::Vec2;

use super::sector::{CELLS, SIDE, Spot, across, first_piece, grown, mean_and_extent, middle};
use crate::index::cells::{pack_flags, set_bits};
use crate::nav::lattice::{Cell, Lattice};
use crate::tiles::Walls;

const UNREAD: u32 = u32::MAX;
/// The least cost of each class of ground.
const CLASSES: [u8; 5] = [1, 2, 8, 32, 128];
/// The share of the way round that a diagonal pays where it does not pass through the sectors' common corner.
const BEND: f32 = 0.3;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Region {
    pub(super) cells: u64,
    /// In cells.
    pub(super) center: Vec2,
    /// The mean of its cells' costs.
    cost: f32,
    /// About how many cells are crossed to get through it.
    thickness: f32,
    pub(super) sector: u32,
    /// The search that last came to it, to which the fields below belong.
    pub(super) visit: u32,
    pub(super) length: f32,
    pub(super) parent: u32,
    pub(super) is_closed: bool,
    pub(super) depth: u8,
}

#[derive(Clone, Copy, Debug)]
struct Sector {
    first: u32,
    count: u8,
    is_even: bool,
}

#[derive(Debug)]
pub(super) struct Regions {
    pub(super) lattice: Lattice,
    /// That of the walls which it describes.
    revision: u64,
    sectors: Vec<Sector>,
    pub(super) all: Vec<Region>,
    /// How many of `all` belong to sectors that have since been edited.
    dropped: usize,
    visits: u32,
}

heap_bytes!(Regions { lattice, revision, sectors, all, dropped, visits });

impl Regions {
    pub(super) fn new(lattice: Lattice, walls: &Walls) -> Self {
        let sectors = vec![Sector { first: UNREAD, count: 0, is_even: true }; lattice.sector_count()];
        Self { lattice, revision: walls.revision(), sectors, all: Vec::new(), dropped: 0, visits: 0 }
    }

    /// Forgets the sectors that have been edited. `walls` must have the lattice's frame.
    pub(super) fn follow(&mut self, walls: &Walls) {
        let revision = std::mem::replace(&mut self.revision, walls.revision());
        if revision == walls.revision() && self.visits < u32::MAX / 2 {
            return;
        }
        let is_worn = self.dropped > self.sectors.len() || self.visits >= u32::MAX / 2;
        let Some(edits) = walls.edits_since(revision).filter(|_| !is_worn) else {
            self.sectors.iter_mut().for_each(|sector| (sector.first, sector.count) = (UNREAD, 0));
            self.all.clear();
            return (self.dropped, self.visits) = (0, 0);
        };
        for sector in edits.flat_map(|tiles| self.lattice.sectors_round(tiles)) {
            let sector = &mut self.sectors[sector as usize];
            self.dropped += usize::from(std::mem::take(&mut sector.count));
            sector.first = UNREAD;
        }
    }

    /// A number that no region has as its `visit`.
    pub(super) fn begin_visit(&mut self) -> u32 {
        self.visits += 1;
        self.visits
    }

    #[inline]
    pub(super) fn of(&mut self, walls: &Walls, sector: u32) -> Range<u32> {
        if self.sectors[sector as usize].first == UNREAD {
            self.read(walls, sector);
        }
        let Sector { first, count, .. } = self.sectors[sector as usize];
        first..first + u32::from(count)
    }

    pub(super) fn at(&mut self, walls: &Walls, spot: Spot) -> Option<u32> {
        self.of(walls, spot.sector).find(|&region| self.all[region as usize].cells & spot.bit() != 0)
    }

    /// A number for a region that is the same whenever it was read, to break ties by.
    #[inline]
    pub(super) fn key(&self, region: u32) -> u32 {
        let sector = self.all[region as usize].sector;
        sector * CELLS as u32 + region - self.sectors[sector as usize].first
    }

    #[inline]
    pub(super) fn by_key(&self, key: u32) -> u32 {
        self.sectors[key as usize / CELLS].first + key % CELLS as u32
    }

    /// What it costs to cross each of `cells`, which are open, and 0 for the rest of a sector that has been read.
    pub(super) fn costs(&self, walls: &Walls, sector: u32, cells: u64) -> [u8; CELLS] {
        let is_even = self.sectors[sector as usize].is_even;
        let costs = if is_even { [1; CELLS] } else { self.lattice.sector_costs(walls, sector) };
        std::array::from_fn(|place| costs[place] * (cells >> place & 1) as u8)
    }

    #[inline(never)]
    fn read(&mut self, walls: &Walls, sector: u32) {
        let (costs, first) = (self.lattice.sector_costs(walls, sector), self.all.len());
        let at_least = |least: u8| pack_flags(&costs.map(|cost| u8::from(cost >= least)));
        let (corner, is_even) = (middle(self.lattice.cell_in(sector, 0)), at_least(2) == 0);
        let mut dearer = 0;
        for &least in CLASSES[..if is_even { 1 } else { CLASSES.len() }].iter().rev() {
            let mut left = at_least(least) & !dearer;
            dearer |= left;
            while left != 0 {
                let cells = first_piece(left);
                left &= !cells;
                let ((mean, extent), count) = (mean_and_extent(cells), cells.count_ones() as f32);
                let total = if is_even { count } else { set_bits(cells).map(|place| f32::from(costs[place])).sum() };
                let (center, cost, thickness) = (corner + mean, total / count, count / extent as f32);
                self.all.push(Region { cells, center, cost, thickness, sector, ..Region::default() });
            }
        }
        self.sectors[sector as usize] = Sector { first: first as u32, count: (self.all.len() - first) as u8, is_even };
    }

    /// Replaces `out` with the regions next to one, at its corners too if `CORNERS`, and what it costs to go to each.
    #[inline]
    pub(super) fn neighbours<const CORNERS: bool>(&mut self, walls: &Walls, region: u32, out: &mut Vec<(u32, f32)>) {
        let own = self.all[region as usize];
        out.clear();
        if !self.sectors[own.sector as usize].is_even {
            for other in self.of(walls, own.sector).filter(|&other| other != region) {
                let theirs = &self.all[other as usize];
                if theirs.cells & grown(own.cells) != 0 {
                    out.push((other, own.cost_to(theirs, own.center.distance(theirs.center))));
                }
            }
        }
        for side in 0..4 {
            let touched = across(own.cells, side);
            for next in if touched == 0 { 0..0 } else { self.of(walls, self.lattice.beside(own.sector, side)) } {
                let via = self.all[next as usize];
                if via.cells & touched != 0 {
                    let length = own.center.distance(via.center);
                    out.push((next, own.cost_to(&via, length)));
                    for turn in [(side + 1) % 4, (side + 3) % 4].into_iter().filter(|_| CORNERS) {
                        self.turn_corner(walls, (&own, side), (&via, turn), length, out);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn turn_corner(
        &mut self,
        walls: &Walls,
        (own, side): (&Region, usize),
        (via, turn): (&Region, usize),
        first_leg: f32,
        out: &mut Vec<(u32, f32)>,
    ) {
        let touched = across(via.cells, turn);
        for last in if touched == 0 { 0..0 } else { self.of(walls, self.lattice.beside(via.sector, turn)) } {
            let end = &self.all[last as usize];
            if end.cells & touched != 0 && via.cost <= own.cost.max(end.cost) {
                let straight = own.center.distance(end.center);
                let is_open = across(across(own.cells, side) & via.cells, turn) & end.cells != 0;
                let extra = if is_open { 0.0 } else { BEND * (first_leg + via.center.distance(end.center) - straight) };
                out.push((last, own.cost_to(end, straight + extra)));
            }
        }
    }
}

impl Region {
    /// Dearer ground is paid for as it is entered, by its thickness, so that a thin wall is not taken for a sector of it.
    #[inline]
    fn cost_to(&self, other: &Self, length: f32) -> f32 {
        if other.cost > self.cost {
            length * self.cost + (other.cost - self.cost) * other.thickness
        } else {
            length * other.cost
        }
    }
}

impl Lattice {
    fn sector_costs(&self, walls: &Walls, sector: u32) -> [u8; CELLS] {
        let ([left, top], mut costs) = (self.cell_in(sector, 0), [0; CELLS]);
        for (row, y) in costs.as_chunks_mut::<{ SIDE as usize }>().0.iter_mut().zip(top..) {
            self.read_costs(walls, [left, y], row);
        }
        costs
    }

    /// The lowest and highest cell whose cost may follow from a box of tiles.
    pub(super) fn cells_round(&self, [low, high]: [Cell; 2]) -> [Cell; 2] {
        let reach = self.span as i32 / 2;
        [(low, -reach), (high, reach)]
            .map(|(tile, reach)| self.clamp(self.cell_over(tile).map(|at| at.saturating_add(reach))))
    }

    pub(super) fn sectors_round(&self, tiles: [Cell; 2]) -> impl Iterator<Item = u32> + use<> {
        let ([low, high], columns) =
            (self.cells_round(tiles).map(|cell| cell.map(|at| (at / SIDE) as u32)), self.sector_columns());
        (low[1]..=high[1]).flat_map(move |y| (low[0]..=high[0]).map(move |x| y * columns + x))
    }
}
