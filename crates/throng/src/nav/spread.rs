//! Dijkstra's search outward from the goals, which gives each cell its aim as it is settled.
//!
//! Buckets are one straight move wide, so no cell can affect another of its own bucket. They are therefore settled in
//! batches, one short loop to a stage, which lets the processor overlap their cache misses.

use fearless_simd::{Level, dispatch};

use super::build::Build;
use super::chart::{Aim, CLOSED, DIAGONAL, STRAIGHT};
use super::lattice::{MOVES, step};
use super::sight::{Sight, aims_ahead, sides_towards};

const BATCH: usize = 64;

/// Cells being settled, in columns so that the compiler can use vectors. Sets of moves have a bit for each of `MOVES`.
struct Batch {
    len: usize,
    /// Packed as in an `Aim`.
    cells: [u32; BATCH],
    indexes: [u32; BATCH],
    distances: [u32; BATCH],
    /// The moves to a neighbour that the cell would improve, if that neighbour's cost were 1.
    promising: [u8; BATCH],
    /// The moves that begin a shortest way to a goal.
    onward: [u8; BATCH],
}

impl Build {
    /// Settles cells until `work` is used up, and returns whether the search is over.
    pub(super) fn spread(&mut self, work: &mut i64) -> bool {
        let offsets = MOVES.map(|[x, y]| x as isize + y as isize * self.chart.lattice.width as isize);
        let level = Level::new();
        while *work > 0 {
            if !self.queue.seek() {
                return true;
            }
            let mut batch = self.take_batch((*work).min(BATCH as i64) as usize);
            // All in integers, so the widest vectors are used whatever the host chose for its steps.
            dispatch!(level, _ => self.sort_moves(&mut batch));
            dispatch!(level, _ => self.choose_aims(&batch, &offsets, work));
            dispatch!(level, _ => self.improve_neighbours(&batch, &offsets));
            *work -= batch.len as i64;
        }
        false
    }

    /// Up to `limit` cells of the current bucket.
    #[inline(never)]
    fn take_batch(&mut self, limit: usize) -> Batch {
        let (mut cells, mut indexes, mut distances) = ([0; BATCH], [0; BATCH], [0; BATCH]);
        let (bucket, mut len) = (self.queue.current(), 0);
        for taken in 0..self.queue.pop_current(&mut cells[..limit]) {
            let cell = cells[taken];
            let index = self.chart.lattice.index(Aim(cell).cell());
            let distance = self.chart.distances[index];
            (cells[len], indexes[len], distances[len]) = (cell, index as u32, distance);
            // A cell that has moved to an earlier bucket has left an entry behind.
            len += usize::from(distance / STRAIGHT == bucket);
        }
        Batch { len, cells, indexes, distances, promising: [0; BATCH], onward: [0; BATCH] }
    }

    #[inline(always)]
    fn sort_moves(&self, batch: &mut Batch) {
        let (width, len) = (self.chart.lattice.width as usize, batch.len.min(BATCH));
        let (mut around, mut costs) = ([[0; BATCH]; 8], [0; BATCH]);
        for place in 0..len {
            let index = batch.indexes[place] as usize;
            let distances = neighbours(&self.chart.distances[index - width - 1..=index + width + 1], width);
            around.iter_mut().zip(distances).for_each(|(side, distance)| side[place] = distance);
            costs[place] = self.costs[index];
        }
        // Whole vectors, with the spare lanes ignored afterwards.
        for place in 0..len.next_multiple_of(16).min(BATCH) {
            let (distance, cost) = (batch.distances[place], u32::from(costs[place]));
            let (mut open, mut promising, mut onward) = (0_u32, 0_u32, 0_u32);
            for (side, neighbours) in around.iter().enumerate() {
                let bit_if = |holds: bool| if holds { 1 << side } else { 0 };
                open |= bit_if(neighbours[place] != CLOSED);
                promising |= bit_if(distance.wrapping_add(length_of(side)) < neighbours[place]);
                onward |= bit_if(distance.wrapping_sub(cost * length_of(side)) == neighbours[place]);
            }
            let cuts_no_corner = open & (0b0101_0101 | open << 1 & (open >> 1 | open << 7));
            batch.promising[place] = (promising & cuts_no_corner) as u8;
            batch.onward[place] = (onward & cuts_no_corner) as u8;
        }
        batch.promising[len..].fill(0);
    }

    #[inline(always)]
    fn choose_aims(&mut self, batch: &Batch, offsets: &[isize; 8], work: &mut i64) {
        let (chart, len) = (&self.chart, batch.len.min(BATCH));
        let (mut aims, mut others, mut anchors) = ([Aim::NONE; BATCH], [Aim::NONE; BATCH], [Aim(0); BATCH]);
        for place in 0..len {
            [aims[place], others[place]] =
                aims_ahead(&chart.aims, offsets, batch.indexes[place] as usize, batch.onward[place]);
            anchors[place] = if aims[place].is_cell() { aims[place] } else { Aim::at_cell(chart.cell_of(aims[place])) };
        }
        // Nearly everywhere, the line to an aim passes between two cells that share it, or straight through one that
        // has it. Then it is this cell's too.
        let mut is_unclear = [0_u8; BATCH];
        for place in 0..len.next_multiple_of(16).min(BATCH) {
            let (from, to) = (Aim(batch.cells[place]).cell(), anchors[place].cell());
            let is_on_line = sides_towards(to[0] - from[0], to[1] - from[1]) == u32::from(batch.onward[place]);
            is_unclear[place] = u8::from(!(is_on_line & (aims[place] == others[place]) & aims[place].is_some()));
        }
        let (mut unclear, mut count) = ([0; BATCH], 0);
        for (place, &flag) in is_unclear[..len].iter().enumerate() {
            unclear[count % BATCH] = place as u8;
            count += usize::from(flag);
        }
        for place in unclear[..count].iter().map(|&place| usize::from(place) % BATCH) {
            let (cell, index) = (Aim(batch.cells[place]).cell(), batch.indexes[place] as usize);
            let sight = Sight { chart, costs: &self.costs, offsets, cell, index, onward: batch.onward[place] };
            aims[place] = sight.look_round([aims[place], others[place]], work);
        }
        for (&index, &aim) in batch.indexes.iter().zip(&aims[..batch.len]) {
            self.chart.aims[index as usize] = aim;
        }
    }

    #[inline(always)]
    fn improve_neighbours(&mut self, batch: &Batch, offsets: &[isize; 8]) {
        let (costs, distances) = (&self.costs[..], &mut self.chart.distances[..]);
        let cell_offsets =
            MOVES.map(|offset| Aim::at_cell(step([1, 1], offset)).0.wrapping_sub(Aim::at_cell([1, 1]).0));
        // Those that change bucket are listed without a branch, and queued afterwards.
        let (mut moved, mut count) = ([(0, 0); 8 * BATCH], 0);
        // The moves of eight cells make one word, so that the inner loop's end is seldom guessed wrong.
        for (word, &moves) in batch.promising.as_chunks::<8>().0.iter().enumerate() {
            for bit in set_bits(u64::from_le_bytes(moves)) {
                let (place, side) = (8 * word + bit / 8, bit % 8);
                let neighbour = (batch.indexes[place] as usize).wrapping_add_signed(offsets[side]);
                // A way too long to count saturates, and is no way.
                let offer = batch.distances[place].saturating_add(u32::from(costs[neighbour]) * length_of(side));
                let known = distances[neighbour];
                distances[neighbour] = known.min(offer);
                moved[count % (8 * BATCH)] = (offer / STRAIGHT, batch.cells[place].wrapping_add(cell_offsets[side]));
                count += usize::from(offer / STRAIGHT < known / STRAIGHT);
            }
        }
        self.queue.push_all(&moved[..count]);
    }
}

#[inline]
fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then_some(word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(lowest)
    })
}

#[inline]
fn length_of(side: usize) -> u32 {
    if side.is_multiple_of(2) { STRAIGHT } else { DIAGONAL }
}

/// The values round a cell in the order of `MOVES`, from a slice that starts at its lowest neighbour.
#[inline]
fn neighbours(from_corner: &[u32], width: usize) -> [u32; 8] {
    let row = |start: usize| &from_corner[start..start + 3];
    let (above, beside, below) = (row(0), row(width), row(2 * width));
    [beside[2], below[2], below[1], below[0], beside[0], above[0], above[1], above[2]]
}
