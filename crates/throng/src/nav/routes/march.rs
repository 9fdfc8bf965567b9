//! The fine search: fast marching (Sethian) over the cells of a corridor. A front spreads from the goal as a wave does, so
//! lengths are true at any angle, and the way on is down their slope.

use super::regions::Regions;
use super::sector::{CELLS, Spot};
use super::seeds::{Seed, seeds_in};
use super::sheet::{DEAD_END, Sheet, TO_GOAL, Way};
use crate::index::cells::{pack_flags, set_bits};
use crate::nav::queue::BucketQueue;
use crate::tiles::Walls;

/// Cells are settled in buckets of half a tile. The dearest cell then spans fewer than the queue's ring holds.
const BUCKETS_PER_TILE: f32 = 2.0;
const RING: u32 = 511;
const UNREACHED: f32 = f32::INFINITY;

/// One sector of the corridor.
#[derive(Clone, Copy, Debug, Default)]
struct Patch {
    sector: u32,
    /// The cells to be searched, and those that the route has already.
    wanted: u64,
    given: u64,
    /// The patches beside it, in the order of `STRAIGHT_MOVES`. Patch 0 is all closed, and stands for any that is missing.
    beside: [u32; 4],
}

#[derive(Debug, Default)]
pub(super) struct March {
    /// By sector. It is all 0 between searches.
    patch_of: Vec<u32>,
    patches: Vec<Patch>,
    /// By cell, 64 to a patch, like the two below. It is 0 for a cell that is closed, given or settled.
    costs: Vec<u8>,
    lengths: Vec<f32>,
    ways: Vec<Way>,
    /// The cells that it starts from, each below its bucket, with the first last.
    starts: Vec<u64>,
    queue: BucketQueue,
}

heap_bytes!(March { patch_of, patches, costs, lengths, ways, starts, queue });

impl March {
    /// Adds a corridor's regions to `sheet`, and returns the number of cells settled. `jams` are in the order of spots.
    pub(super) fn run(
        &mut self,
        (map, walls): (&Regions, &Walls),
        corridor: &[u32],
        (seeds, jams): (&[Seed], &[(Spot, u8)]),
        sheet: &mut Sheet,
    ) -> usize {
        self.lay_out(map, walls, corridor, sheet);
        for &(spot, delay) in jams {
            let cost = &mut self.costs[self.patch_of[spot.sector as usize] as usize * CELLS + usize::from(spot.place)];
            *cost = if *cost == 0 { 0 } else { cost.saturating_add(delay) };
        }
        self.find_starts(seeds);
        let settled = self.spread();
        self.write(sheet, map.lattice.sector_count());
        self.patches.iter().for_each(|patch| self.patch_of[patch.sector as usize] = 0);
        settled
    }

    fn lay_out(&mut self, map: &Regions, walls: &Walls, corridor: &[u32], sheet: &Sheet) {
        let Self { patch_of, patches, costs, lengths, ways, .. } = self;
        patch_of.resize(patch_of.len().max(map.lattice.sector_count()), 0);
        patches.clear();
        patches.push(Patch::default());
        for region in corridor.iter().map(|&region| &map.all[region as usize]) {
            let number = &mut patch_of[region.sector as usize];
            if *number == 0 {
                *number = patches.len() as u32;
                patches.push(Patch { sector: region.sector, ..Patch::default() });
            }
            patches[*number as usize].wanted |= region.cells;
        }
        costs.clear();
        costs.resize(CELLS, 0);
        lengths.clear();
        lengths.resize(patches.len() * CELLS, UNREACHED);
        ways.clear();
        ways.resize(patches.len() * CELLS, TO_GOAL);
        for (patch, lengths) in patches.iter_mut().zip(lengths.as_chunks_mut::<CELLS>().0).skip(1) {
            if let Some(block) = sheet.block(patch.sector) {
                (patch.given, patch.wanted) = (block.fresh & patch.wanted, patch.wanted & !block.fresh);
                set_bits(patch.given).for_each(|place| lengths[place] = sheet.lengths_of(block)[place]);
            }
            // Nothing crosses the lattice's border, so it does not matter that rows of sectors wrap round.
            let patch_at = |sector: u32| patch_of.get(sector as usize).copied().unwrap_or(0);
            patch.beside = [0, 1, 2, 3].map(|side| patch_at(map.lattice.beside(patch.sector, side)));
            costs.extend(map.costs(walls, patch.sector, patch.wanted));
        }
    }

    /// The seeds, and the cells beside those that are given.
    fn find_starts(&mut self, seeds: &[Seed]) {
        self.starts.clear();
        for (number, patch) in self.patches.iter().enumerate().skip(1) {
            let borders = patch.given != 0 || patch.beside.iter().any(|&next| self.patches[next as usize].given != 0);
            for cell in set_bits(if borders { patch.wanted } else { 0 }).map(|place| number * CELLS + place) {
                let [east, south, west, north] = self.round(cell).map(|next| self.lengths[next]);
                let length = arrival(least(east, west), least(south, north), self.costs[cell].into());
                if length < UNREACHED {
                    self.starts.push(u64::from(length.to_bits()) << 32 | cell as u64);
                }
            }
        }
        for start in &mut self.starts {
            let (cell, length) = (*start as u32 as usize, f32::from_bits((*start >> 32) as u32));
            (self.lengths[cell], self.ways[cell]) = (length, UNSET);
            *start = u64::from(bucket(length)) << 32 | cell as u64;
        }
        for (number, patch) in self.patches.iter().enumerate().skip(1) {
            for seed in seeds_in(seeds, patch.sector).filter(|seed| seed.spot.bit() & patch.wanted != 0) {
                let cell = number * CELLS + usize::from(seed.spot.place);
                if self.lengths[cell] == UNREACHED || self.ways[cell] == UNSET {
                    (self.lengths[cell], self.ways[cell], self.costs[cell]) = (seed.length, seed.way, 0);
                    self.starts.push(u64::from(bucket(seed.length)) << 32 | cell as u64 | IS_SEED);
                }
            }
        }
        self.starts.sort_unstable_by(|a, b| b.cmp(a));
    }

    fn spread(&mut self) -> usize {
        let (mut settled, mut batch) = (0, [0; 64]);
        self.queue.reset(0);
        loop {
            if let Some(&start) = self.starts.last().filter(|_| self.queue.is_empty()) {
                self.queue.current = (start >> 32) as u32;
            }
            let end = self.queue.current().saturating_add(RING);
            while let Some(start) = self.starts.pop_if(|start| (*start >> 32) as u32 <= end) {
                self.queue.push((start >> 32) as u32, start as u32);
            }
            if !self.queue.seek() {
                return settled;
            }
            let count = self.queue.pop_current(&mut batch);
            for &item in &batch[..count] {
                let cell = (item & !(IS_SEED as u32)) as usize;
                if self.costs[cell] != 0 || item as usize != cell {
                    self.settle(cell);
                    settled += 1;
                }
            }
        }
    }

    #[inline(always)]
    fn settle(&mut self, cell: usize) {
        let round = self.round(cell);
        let cost = std::mem::take(&mut self.costs[cell]);
        if cost != 0 {
            // Those that are not settled count too. They can only come nearer, so the slope stays downhill.
            let [east, south, west, north] = round.map(|next| self.lengths[next]);
            let (level, upright) = (least(east, west), least(south, north));
            let length = arrival(level, upright, cost.into());
            let (mut x, mut y) = (positive(length - level), positive(length - upright));
            let corner = self.next(if east < west { round[0] } else { round[2] }, if south < north { 1 } else { 3 });
            if self.lengths[corner] == UNREACHED && x > 0.0 && y > 0.0 {
                (x, y) = if x > y { (x, 0.0) } else { (0.0, y) };
            }
            let scale = 127.0 / if x > y { x } else { y };
            let (x, y) = ((x * scale) as i8, (y * scale) as i8);
            self.ways[cell] = [if east < west { x } else { -x }, if south < north { y } else { -y }];
            self.lengths[cell] = length;
        }
        let length = self.lengths[cell];
        self.offer::<0>(round[0], length);
        self.offer::<1>(round[1], length);
        self.offer::<2>(round[2], length);
        self.offer::<3>(round[3], length);
    }

    /// To the cell on that side of one that has been settled at `length`.
    #[inline(always)]
    fn offer<const SIDE: usize>(&mut self, cell: usize, length: f32) {
        if self.costs[cell] == 0 {
            return;
        }
        let flank = least(self.lengths[self.next(cell, (SIDE + 1) % 4)], self.lengths[self.next(cell, (SIDE + 3) % 4)]);
        let (offered, known) = (arrival(length, flank, self.costs[cell].into()), self.lengths[cell]);
        self.lengths[cell] = least(offered, known);
        if bucket(offered) < bucket(known) {
            self.queue.push(bucket(offered).max(self.queue.current()), cell as u32);
        }
    }

    #[inline(always)]
    fn round(&self, cell: usize) -> [usize; 4] {
        [self.next(cell, 0), self.next(cell, 1), self.next(cell, 2), self.next(cell, 3)]
    }

    #[inline(always)]
    fn next(&self, cell: usize, side: usize) -> usize {
        let (mask, stride) = if side.is_multiple_of(2) { (0o07, 1) } else { (0o70, 8) };
        let (edge, inside) = if side < 2 { (mask, cell + stride) } else { (0, cell.wrapping_sub(stride)) };
        let outside = self.patches[cell / CELLS].beside[side] as usize * CELLS + ((cell % CELLS) ^ mask);
        std::hint::select_unpredictable(cell & mask == edge, outside, inside)
    }

    fn write(&self, sheet: &mut Sheet, sectors: usize) {
        let patches = || self.patches.iter().enumerate().filter(|(_, patch)| patch.wanted != 0);
        sheet.cover(patches().map(|(_, patch)| patch.sector), sectors);
        for (number, patch) in patches() {
            let Some(block) = sheet.place_of(patch.sector).map(|place| &mut sheet.blocks[place]) else { continue };
            let (lengths, ways) =
                (&self.lengths.as_chunks::<CELLS>().0[number], &self.ways.as_chunks::<CELLS>().0[number]);
            let reached = patch.wanted & pack_flags(&lengths.map(|length| u8::from(length < UNREACHED)));
            for place in set_bits(reached) {
                (sheet.lengths[block.index(place)], sheet.ways[block.index(place)]) = (lengths[place], ways[place]);
            }
            sheet.has_dead_end |= ways.contains(&DEAD_END);
            // Cells that it has from before, and has not searched, would pass for as new as these.
            let kept = if block.odometer == sheet.odometer { block.trusted } else { block.fresh };
            (block.known, block.trusted, block.fresh) = (block.known | reached, kept | reached, block.fresh | reached);
            block.odometer = sheet.odometer;
        }
    }
}

/// Marks a queued seed, which keeps the length and the way that it was given.
const IS_SEED: u64 = 1 << 31;
/// The way of a start that is no seed, until it is settled.
const UNSET: Way = [i8::MIN, i8::MIN];

#[inline(always)]
fn bucket(length: f32) -> u32 {
    (length * BUCKETS_PER_TILE) as u32
}

#[inline(always)]
fn least(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
fn positive(value: f32) -> f32 {
    if value > 0.0 { value } else { 0.0 }
}

/// When a straight front comes to a cell, which it came to the nearer neighbour on each axis at `a` and at `b`.
#[inline(always)]
fn arrival(a: f32, b: f32, cost: f32) -> f32 {
    let lag = least((a - b).abs(), cost);
    least(a, b) + 0.5 * (lag + (2.0 * cost * cost - lag * lag).sqrt())
}
