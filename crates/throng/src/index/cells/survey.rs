//! The first pass over the input: how many discs there are, how big, and where.

use super::source::{GROUP, Source, is_live, live_within};
use super::{LANES, set_bits};
use crate::exec::Workers;
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x8};
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

/// Radii are tallied in bins of half an octave. The first also takes everything under 2^-31.
const BINS: usize = 128;
/// Leaves the exponent of a float and the top bit of its fraction.
const BIN_SHIFT: u32 = 22;
const FIRST_BIN: u32 = 96 << 1;

/// Discs of like size.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bin {
    pub(super) count: u32,
    pub(super) min_radius: f32,
    pub(super) max_radius: f32,
}

impl Bin {
    const EMPTY: Self = Self { count: 0, min_radius: f32::INFINITY, max_radius: 0.0 };

    #[inline(always)]
    pub(super) fn absorb(&mut self, other: Self) {
        self.count += other.count;
        self.min_radius = lesser(self.min_radius, other.min_radius);
        self.max_radius = greater(self.max_radius, other.max_radius);
    }
}

/// What the live discs of an input are like. Nothing here depends on their order.
#[derive(Debug)]
pub(crate) struct Survey {
    pub(crate) count: usize,
    /// The lowest and highest centre on each axis.
    pub(super) bounds: [[f32; 2]; 2],
    bins: [Bin; BINS],
    /// The layers that all of the input is on, and those that any is on. These count vacant rows too, so they may
    /// only save work.
    pub(super) layers: [u32; 2],
}

impl Survey {
    const EMPTY: Self = Self {
        count: 0,
        bounds: [[f32::INFINITY; 2], [f32::NEG_INFINITY; 2]],
        bins: [Bin::EMPTY; BINS],
        layers: [!0, 0],
    };

    /// Reads the input once and keeps nothing, so that a caller may still refuse it.
    pub(crate) fn of(source: &impl Source, workers: Workers<'_>) -> Self {
        let (len, task_rows) = (source.len(), workers.task_rows(source.len()));
        let (total, level) = (Mutex::new(Self::EMPTY), workers.simd.level());
        workers.for_each((0..len).step_by(task_rows), |first| {
            let mut part = Self::EMPTY;
            dispatch!(level, simd => part.tally(simd, source, first..len.min(first + task_rows)));
            total.lock().unwrap_or_else(PoisonError::into_inner).absorb(&part);
        });
        total.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether all `len` discs were live, with no number larger than `limit`.
    pub(crate) fn all_within(&self, len: usize, limit: f32) -> bool {
        let in_bounds =
            self.bounds[0].iter().all(|&low| low >= -limit) && self.bounds[1].iter().all(|&high| high <= limit);
        self.count == len && in_bounds && self.bins().all(|bin| bin.max_radius <= limit)
    }

    /// The bins in use, smallest first.
    pub(super) fn bins(&self) -> impl Iterator<Item = Bin> {
        self.bins.iter().copied().filter(|bin| bin.count > 0)
    }

    /// Discs of the commonest size are tallied in the lanes, and the rest one at a time.
    #[inline(always)]
    fn tally<S: Simd>(&mut self, simd: S, source: &impl Source, places: Range<usize>) {
        // Folded as an array, the two would share a register, and the loop would stay scalar.
        let (all, any) = source.layers_in(places.clone()).fold((!0, 0), |(all, any), own| (all & own, any | own));
        self.layers = [self.layers[0] & all, self.layers[1] | any];
        let common = common_bin(source, places.clone());
        let (usual_radii, mut count) = (radii_of(common), 0);
        let (highest, lowest) = (f32x8::splat(simd, f32::INFINITY), f32x8::splat(simd, f32::NEG_INFINITY));
        let (mut lows, mut highs) = ([highest; 3], [lowest; 3]);
        for first in places.clone().step_by(GROUP) {
            let (group, mut usual_bits) = (first..places.end.min(first + GROUP), [0; GROUP / LANES]);
            let part = source.part(group.clone());
            for (number, usual_bits) in usual_bits.iter_mut().enumerate().take(part.len() / LANES) {
                let block = part.block(simd, number * LANES);
                let usual = live_within(block, usual_radii);
                *usual_bits = usual.to_bitmask() as u8;
                for field in 0..3 {
                    if *usual_bits == u8::MAX {
                        (lows[field], highs[field]) = (lows[field].min(block[field]), highs[field].max(block[field]));
                    } else {
                        lows[field] = lows[field].min(usual.select(block[field], highest));
                        highs[field] = highs[field].max(usual.select(block[field], lowest));
                    }
                }
            }
            let usual_bits = u64::from_le_bytes(usual_bits);
            count += usual_bits.count_ones();
            if usual_bits != u64::MAX {
                self.tally_each(source, first, !usual_bits & u64::MAX >> (GROUP - group.len()));
            }
        }
        let low = [lows[0].reduce_min(), lows[1].reduce_min(), lows[2].reduce_min()];
        let high = [highs[0].reduce_max(), highs[1].reduce_max(), highs[2].reduce_max()];
        self.include([low[0], low[1]], [high[0], high[1]]);
        self.bins[common].absorb(Bin { count, min_radius: low[2], max_radius: high[2] });
        self.count += count as usize;
    }

    /// Tallies the members of a group that have a bit.
    #[inline(always)]
    fn tally_each(&mut self, source: &impl Source, first: usize, members: u64) {
        for [x, y, radius] in set_bits(members).map(|member| source.disc(first + member)).filter(|&disc| is_live(disc))
        {
            self.include([x, y], [x, y]);
            self.bins[bin_of(radius)].absorb(Bin { count: 1, min_radius: radius, max_radius: radius });
            self.count += 1;
        }
    }

    #[inline(always)]
    fn include(&mut self, low: [f32; 2], high: [f32; 2]) {
        for axis in 0..2 {
            self.bounds[0][axis] = lesser(self.bounds[0][axis], low[axis]);
            self.bounds[1][axis] = greater(self.bounds[1][axis], high[axis]);
        }
    }

    fn absorb(&mut self, other: &Self) {
        self.count += other.count;
        self.layers = [self.layers[0] & other.layers[0], self.layers[1] | other.layers[1]];
        self.include(other.bounds[0], other.bounds[1]);
        self.bins.iter_mut().zip(other.bins).for_each(|(bin, other)| bin.absorb(other));
    }
}

// Which zero these keep depends on the order of the input, but nothing reads the sign of a zero in a survey.
#[inline(always)]
fn lesser(a: f32, b: f32) -> f32 {
    if b < a { b } else { a }
}

#[inline(always)]
fn greater(a: f32, b: f32) -> f32 {
    if b > a { b } else { a }
}

#[inline(always)]
fn bin_of(radius: f32) -> usize {
    ((radius.abs().to_bits() >> BIN_SHIFT).saturating_sub(FIRST_BIN) as usize).min(BINS - 1)
}

/// The least and greatest radius that a bin takes.
#[inline(always)]
fn radii_of(bin: usize) -> [f32; 2] {
    let first = (bin as u32 + FIRST_BIN) << BIN_SHIFT;
    [if bin == 0 { 0.0 } else { f32::from_bits(first) }, f32::from_bits(first + (1 << BIN_SHIFT) - 1)]
}

/// A guess at the fullest bin. A wrong one costs only time.
fn common_bin(source: &impl Source, places: Range<usize>) -> usize {
    let mut bins: [usize; 5] =
        std::array::from_fn(|probe| bin_of(source.disc(places.start + places.len() * probe / 5)[2]));
    bins.sort_unstable();
    bins[2]
}
