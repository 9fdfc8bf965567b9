//! Cells that are settled together, and which of their moves matter.

use fearless_simd::prelude::*;
use fearless_simd::{u32x4, u32x8};

use super::chart::{CLOSED, DIAGONAL, STRAIGHT, UNREACHED};
use super::lattice::{Lattice, cuts_dear_corner};
use crate::index::cells::{Fetch, LANES, Span, array_at};

pub(super) const BATCH: usize = 128;
/// A bit for each of `MOVES` that is diagonal.
pub(super) const DIAGONALS: u32 = 0b1010_1010;

/// In columns, for vectors. Places from `len` on hold earlier cells, so that a last vector can be read whole. Sets of
/// moves have a bit for each of `MOVES`.
pub(super) struct Batch {
    pub(super) len: usize,
    /// Packed as in an `Aim`.
    pub(super) cells: [u32; BATCH],
    pub(super) indexes: [u32; BATCH],
    pub(super) distances: [u32; BATCH],
    pub(super) costs: [u32; BATCH],
    /// The moves to a neighbour that the cell would improve, if that neighbour's cost were 1.
    pub(super) promising: [u8; BATCH],
    /// The moves that begin a shortest way to a goal.
    pub(super) onward: [u8; BATCH],
}

impl Batch {
    pub(super) fn new(lattice: &Lattice) -> Self {
        let (cells, distances, costs, promising, onward) = ([0; _], [0; _], [1; _], [0; _], [0; _]);
        Self { len: 0, cells, indexes: [lattice.index([1, 1]) as u32; _], distances, costs, promising, onward }
    }

    /// Fills in `distances`, `promising` and `onward` from the distances of a chart that is `width` wide.
    #[inline(always)]
    pub(super) fn sort_moves<S: Simd>(&mut self, simd: S, distances: &[u32], width: u32) {
        let len = self.len.min(BATCH);
        for first in (0..len).step_by(LANES) {
            let (distance, around) = surroundings(simd, distances, width, array_at(&self.indexes, first));
            let cost = Span(first).bits(simd, &self.costs);
            let (offers, sources) =
                ([distance + STRAIGHT, distance + DIAGONAL], [distance - cost * STRAIGHT, distance - cost * DIAGONAL]);
            let none = u32x8::splat(simd, 0);
            let (mut barred, mut promising, mut onward) = (none, none, none);
            for (side, &neighbour) in around.iter().enumerate() {
                promising |= bits_if(simd, offers[side % 2].simd_lt(neighbour), 1 << side);
                onward |= bits_if(simd, sources[side % 2].simd_eq(neighbour), 1 << side);
                if side % 2 == 0 {
                    // No corner is cut.
                    let with_flanks = 0b1000_0011_u8.rotate_left(side as u32);
                    barred |= bits_if(simd, neighbour.simd_eq(CLOSED), with_flanks.into());
                }
            }
            // A way too long to count is no way.
            promising &= !(barred | bits_if(simd, distance.simd_ge(UNREACHED - DIAGONAL), !0));
            onward &= !(barred | bits_if(simd, sources[1].simd_eq(CLOSED), DIAGONALS));
            distance.store_slice(&mut self.distances[first..][..LANES]);
            let (low, high) = promising.narrow(onward).split();
            let bytes = low.narrow(high).to_array();
            self.promising[first..][..LANES].copy_from_slice(&bytes[..LANES]);
            self.onward[first..][..LANES].copy_from_slice(&bytes[LANES..]);
        }
        self.promising[len..len.next_multiple_of(LANES)].fill(0);
    }

    /// Takes from `promising` and `onward` the diagonals that squeeze past structures. `costs` are the lattice's.
    pub(super) fn bar_dear_corners(&mut self, costs: &[u8], offsets: &[isize; 8]) {
        for place in 0..self.len {
            let index = self.indexes[place] as usize;
            let at = |side: usize| costs[index.wrapping_add_signed(offsets[side % 8])];
            for side in [1, 3, 5, 7] {
                let barred = u8::from(cuts_dear_corner([costs[index], at(side)], [at(side - 1), at(side + 1)])) << side;
                self.promising[place] &= !barred;
                self.onward[place] &= !barred;
            }
        }
    }
}

#[inline(always)]
fn bits_if<S: Simd>(simd: S, holds: fearless_simd::mask32x8<S>, bits: u32) -> u32x8<S> {
    holds.to_vector().bitcast::<u32x8<S>>() & u32x8::splat(simd, bits)
}

/// The distances of eight cells, and of their neighbours in the order of `MOVES`.
#[inline(always)]
fn surroundings<S: Simd>(simd: S, distances: &[u32], width: u32, indexes: [u32; LANES]) -> (u32x8<S>, [u32x8<S>; 8]) {
    let (width, mut rows) = (width as usize, [[[0; 4]; LANES]; 3]);
    for (lane, index) in indexes.into_iter().enumerate() {
        let square = &distances[(index - width as u32 - 1) as usize..][..2 * width + 3];
        // Rows are read four wide. The last starts one early, so as to end within the chart.
        for (row, start) in rows.iter_mut().zip([0, width, 2 * width - 1]) {
            row[lane].copy_from_slice(&square[start..start + 4]);
        }
    }
    let (above, beside, below) = (columns(simd, &rows[0]), columns(simd, &rows[1]), columns(simd, &rows[2]));
    (beside[1], [beside[2], below[3], below[2], below[1], beside[0], above[0], above[1], above[2]])
}

#[inline(always)]
fn columns<S: Simd>(simd: S, rows: &[[u32; 4]; LANES]) -> [u32x8<S>; 4] {
    let low = u32x4::load_four_interleaved(simd, rows[..4].as_flattened());
    let high = u32x4::load_four_interleaved(simd, rows[4..].as_flattened());
    [low[0].combine(high[0]), low[1].combine(high[1]), low[2].combine(high[2]), low[3].combine(high[3])]
}
