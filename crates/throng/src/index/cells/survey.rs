//! The first pass over the input: how many discs there are, how big, and where.

use super::extent::{Extent, NO_BOUNDS, greater, include, lesser};
use super::source::{Source, is_live, live_within};
use super::{LANES, Uniform};
use crate::exec::Workers;
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i32x8};
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

/// Radii are tallied in bins of a quarter of an octave. The first also takes everything under 2^-31.
const BINS: usize = 256;
/// Leaves the exponent of a float and the top two bits of its fraction.
const BIN_SHIFT: u32 = 21;
const FIRST_BIN: u32 = 96 << 2;
/// Discs whose radii are tallied together.
const BATCH: usize = 1024;
/// Discs of further sizes in a batch are tallied one at a time.
const BINS_IN_LANES: usize = 8;
/// Above the bits of every radius.
const NOT_LIVE: i32 = i32::MAX;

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
    /// Places with one radius and one set of layers, which every other live disc of that radius has too.
    pub(super) uniform: Uniform,
}

impl Survey {
    const EMPTY: Self =
        Self { count: 0, bounds: NO_BOUNDS, bins: [Bin::EMPTY; BINS], layers: [!0, 0], uniform: Uniform::NONE };

    /// Reads the input once and keeps nothing, so that a caller may still refuse it.
    pub(crate) fn of(source: &impl Source, workers: Workers<'_>) -> Self {
        Self::knowing(source, Uniform::NONE, workers)
    }

    /// As `of`, where the caller vouches for the field `uniform`.
    pub(crate) fn knowing(source: &impl Source, uniform: Uniform, workers: Workers<'_>) -> Self {
        let (len, task_rows) = (source.len(), workers.task_rows(source.len()));
        let (total, level) = (Mutex::new(Self { uniform, ..Self::EMPTY }), workers.simd.level());
        workers.for_each((0..len).step_by(task_rows), |first| {
            let mut part = Self { uniform, ..Self::EMPTY };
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

    #[inline(always)]
    fn tally<S: Simd>(&mut self, simd: S, source: &impl Source, places: Range<usize>) {
        // One of the uniform places speaks for them all.
        let repeats = Uniform::new(self.uniform.rows().start + 1..self.uniform.rows().end).within(places.clone());
        for others in repeats.others(places.len()) {
            let layers = source.layers_in(places.start + others.start..places.start + others.end);
            // Folded as an array, the two would share a register, and the loop would stay scalar.
            let (all, any) = layers.fold((!0, 0), |(all, any), own| (all & own, any | own));
            self.layers = [self.layers[0] & all, self.layers[1] | any];
        }
        let (mut extents, mut radii) = ([Extent::empty(simd); 2], [[0; LANES]; BATCH / LANES]);
        let whole = places.start..places.end - places.len() % LANES;
        for first in whole.clone().step_by(BATCH) {
            let part = source.part_knowing(first..whole.end.min(first + BATCH), self.uniform);
            if self.uniform.covers(&(first..first + part.len())) {
                self.tally_uniform(simd, &part, &mut extents);
                continue;
            }
            let radii = &mut radii[..part.len() / LANES];
            for (number, radii) in radii.iter_mut().enumerate() {
                if number % 2 == 0 {
                    part.prefetch(BATCH / 2 + number * LANES, 2 * LANES);
                }
                let block = part.block(simd, number * LANES);
                let live = live_within(block, [0.0, f32::INFINITY]);
                extents[0].take_in(block[0], live);
                extents[1].take_in(block[1], live);
                live.select(block[2].abs().bitcast(), i32x8::splat(simd, NOT_LIVE)).store_array(radii);
            }
            self.tally_radii(radii.as_flattened());
        }
        let [[left, right], [top, bottom]] = [extents[0].ends(), extents[1].ends()];
        include(&mut self.bounds, [[left, top], [right, bottom]]);
        for [x, y, radius] in (whole.end..places.end).map(|place| source.disc(place)).filter(|&disc| is_live(disc)) {
            include(&mut self.bounds, [[x, y]; 2]);
            self.add_to_bin(1, [radius.abs().to_bits() as i32; 2]);
        }
    }

    /// For whole blocks of one radius.
    #[inline(always)]
    fn tally_uniform<S: Simd>(&mut self, simd: S, part: &impl Source, extents: &mut [Extent<S>; 2]) {
        let (radius, mut counts) = (part.radii()[0], i32x8::splat(simd, 0));
        for number in 0..part.len() / LANES {
            if number % 2 == 0 {
                part.prefetch(BATCH / 2 + number * LANES, 2 * LANES);
            }
            let [x, y, _] = part.block(simd, number * LANES);
            let live = live_within([x, y, radius.simd_into(simd)], [0.0, f32::INFINITY]);
            extents[0].take_in(x, live);
            extents[1].take_in(y, live);
            counts += live.select(i32x8::splat(simd, 1), i32x8::splat(simd, 0));
        }
        let count = counts.to_array().iter().sum::<i32>() as u32;
        if count > 0 {
            self.add_to_bin(count, [radius.abs().to_bits() as i32; 2]);
        }
    }

    /// Takes the bits of radii, which order as the radii do. Each of the lowest few bins gets a pass in the lanes.
    #[inline(always)]
    fn tally_radii(&mut self, radii: &[i32]) {
        let mut least = radii.iter().fold(NOT_LIVE, |least, &radius| least.min(radius));
        for _ in 0..BINS_IN_LANES {
            if least == NOT_LIVE {
                return;
            }
            let end = ((bin_of(least) as u32 + FIRST_BIN + 1) << BIN_SHIFT) as i32;
            let (mut count, mut most, mut next) = (0, 0, NOT_LIVE);
            for &radius in radii {
                count += u32::from((radius >= least) & (radius < end));
                most = most.max(if radius < end { radius } else { 0 });
                next = next.min(if radius < end { NOT_LIVE } else { radius });
            }
            self.add_to_bin(count, [least, most]);
            least = next;
        }
        radii
            .iter()
            .filter(|&&radius| (least..NOT_LIVE).contains(&radius))
            .for_each(|&own| self.add_to_bin(1, [own; 2]));
    }

    /// `radii` are the bits of the least and the greatest.
    #[inline(always)]
    fn add_to_bin(&mut self, count: u32, radii: [i32; 2]) {
        let [min_radius, max_radius] = radii.map(|bits| f32::from_bits(bits as u32));
        self.bins[bin_of(radii[0])].absorb(Bin { count, min_radius, max_radius });
        self.count += count as usize;
    }

    fn absorb(&mut self, other: &Self) {
        self.count += other.count;
        self.layers = [self.layers[0] & other.layers[0], self.layers[1] | other.layers[1]];
        include(&mut self.bounds, other.bounds);
        self.bins.iter_mut().zip(other.bins).for_each(|(bin, other)| bin.absorb(other));
    }
}

#[inline(always)]
fn bin_of(radius_bits: i32) -> usize {
    ((radius_bits as u32 >> BIN_SHIFT).saturating_sub(FIRST_BIN) as usize).min(BINS - 1)
}
