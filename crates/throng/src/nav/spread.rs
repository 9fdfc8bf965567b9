//! Dijkstra's search outward from the goals, which gives each cell its aim as it is settled.
//!
//! Buckets are one straight move wide, so no cell can affect another of its own bucket. They are therefore settled in
//! batches, one short loop to a stage, which lets the processor overlap their cache misses.

use fearless_simd::{Level, dispatch};

use super::batch::{BATCH, Batch};
use super::build::Build;
use super::chart::{Aim, DIAGONAL, STRAIGHT, UNREACHED};
use super::inherit::Heirs;
use super::lattice::MOVES;
use crate::Layers;
use crate::exec::prefetch;
use crate::index::cells::{LANES, set_bits};

/// A move from a cell of a batch to a neighbour that it may improve.
#[derive(Clone, Copy)]
struct Offer {
    /// The neighbour, packed as in an `Aim`.
    cell: u32,
    index: usize,
    /// The distance of the cell that offers.
    distance: u32,
    length: u32,
}

impl Build {
    /// Settles cells until `work` is used up, and returns whether the search is over.
    pub(super) fn spread(&mut self, work: &mut i64) -> bool {
        let lattice = self.chart.lattice;
        let offsets = lattice.offsets();
        let (mut batch, mut heirs) = (Batch::new(&lattice), Heirs::new());
        // Lists of neighbours, which are filled without a branch and queued afterwards.
        let (mut found, mut moved) = ([0; _], [(0, 0); _]);
        // All in integers, so the widest vectors are used whatever the host chose for its steps.
        let level = Level::new();
        while *work > 0 {
            let limit = (*work).min(BATCH as i64) as usize;
            if !self.front.is_between_rounds() {
                self.take_from_front(&mut batch, limit);
            } else if self.front.begin_round() {
                continue;
            } else if self.queue.seek() {
                self.take_from_queue(&mut batch, limit);
            } else {
                return true;
            }
            dispatch!(level, simd => batch.sort_moves(simd, &self.chart.distances, lattice.width));
            if lattice.breaks != Layers::NONE && !self.is_even {
                batch.bar_dear_corners(&self.costs, &offsets);
            }
            dispatch!(level, _ => heirs.choose_aims(&mut self.chart, &self.costs, &batch, &offsets, work));
            if self.is_even {
                dispatch!(level, _ => self.improve_on_even_ground(&batch, &offsets, &mut found));
            } else {
                dispatch!(level, _ => self.improve_by_cost(&batch, &offsets, &mut moved));
            }
            *work -= batch.len as i64;
        }
        false
    }

    /// Looks at up to `limit` cells of this round, takes those of its bucket and keeps the rest for the next.
    #[inline(never)]
    fn take_from_front(&mut self, batch: &mut Batch, limit: usize) {
        let (lattice, distances, aims) = (self.chart.lattice, &self.chart.distances[..], &self.chart.aims[..]);
        let (bucket_end, mut later, mut len) = (self.front.bucket_end(), [0; BATCH], 0);
        let cells = self.front.last(limit);
        for (seen, &cell) in cells.iter().enumerate() {
            let index = lattice.index(Aim(cell).cell());
            prefetch(aims.get(index));
            (batch.cells[len % BATCH], batch.indexes[len % BATCH]) = (cell, index as u32);
            later[(seen - len) % BATCH] = cell;
            len += usize::from(distances[index] < bucket_end);
        }
        let seen = cells.len();
        self.front.drop_last(seen);
        self.front.push_all(&later[..seen - len]);
        batch.len = len;
    }

    /// Up to `limit` cells of the queue's current bucket.
    #[inline(never)]
    fn take_from_queue(&mut self, batch: &mut Batch, limit: usize) {
        let (bucket, mut len) = (self.queue.current(), 0);
        for taken in 0..self.queue.pop_current(&mut batch.cells[..limit]) {
            let cell = batch.cells[taken];
            let index = self.chart.lattice.index(Aim(cell).cell());
            (batch.cells[len], batch.indexes[len], batch.costs[len]) = (cell, index as u32, self.costs[index].into());
            // A cell that has moved to an earlier bucket has left an entry behind.
            len += usize::from(self.chart.distances[index] / STRAIGHT == bucket);
        }
        batch.len = len;
    }

    #[inline(always)]
    fn improve_on_even_ground(&mut self, batch: &Batch, offsets: &[isize; 8], found: &mut [u32; 8 * BATCH]) {
        let (distances, mut count) = (&mut self.chart.distances[..], 0);
        each_offer(batch, offsets, |offer| {
            let known = distances[offer.index];
            distances[offer.index] = known.min(offer.distance + offer.length);
            found[count % (8 * BATCH)] = offer.cell;
            count += usize::from(known == UNREACHED);
        });
        self.front.push_all(&found[..count]);
    }

    #[inline(always)]
    fn improve_by_cost(&mut self, batch: &Batch, offsets: &[isize; 8], moved: &mut [(u32, u32); 8 * BATCH]) {
        let (costs, distances, mut count) = (&self.costs[..], &mut self.chart.distances[..], 0);
        each_offer(batch, offsets, |offer| {
            // A way too long to count saturates, and is no way.
            let distance = offer.distance.saturating_add(u32::from(costs[offer.index]) * offer.length);
            let known = distances[offer.index];
            distances[offer.index] = known.min(distance);
            moved[count % (8 * BATCH)] = (distance / STRAIGHT, offer.cell);
            count += usize::from(distance / STRAIGHT < known / STRAIGHT);
        });
        self.queue.push_all(&moved[..count]);
    }
}

#[inline(always)]
fn each_offer(batch: &Batch, offsets: &[isize; 8], mut visit: impl FnMut(Offer)) {
    const LENGTHS: [u32; 8] = [STRAIGHT, DIAGONAL, STRAIGHT, DIAGONAL, STRAIGHT, DIAGONAL, STRAIGHT, DIAGONAL];
    let cell_offsets = MOVES.map(|offset| Aim(0).moved(offset).0);
    // The moves of eight cells make one word, so that the inner loop's end is seldom guessed wrong.
    for (word, &moves) in batch.promising.as_chunks::<LANES>().0.iter().enumerate().take(batch.len.div_ceil(LANES)) {
        for bit in set_bits(u64::from_le_bytes(moves)) {
            let (place, side) = (LANES * word + bit / 8, bit % 8);
            visit(Offer {
                cell: batch.cells[place].wrapping_add(cell_offsets[side]),
                index: (batch.indexes[place] as usize).wrapping_add_signed(offsets[side]),
                distance: batch.distances[place],
                length: LENGTHS[side],
            });
        }
    }
}
