//! Sorting from nothing. Items are dealt into bins, each a strip of one layer that fits the first cache. Each bin takes
//! two counting passes on the next two bytes of its keys, and then an exact sort of whatever rounded alike.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x8};

use super::keys::{GAP, Keys, LayerSet, STEP_BITS};
use crate::draw::buffer::fit;
use crate::exec::{Workers, prefetch_at};
use crate::macros::{Scratch, heap_bytes};

/// A bin is meant to hold from this many items to twice as many.
const BIN_ITEMS: usize = 256;
/// Over all layers.
const MAX_BINS: usize = 4096;
/// Up to this many items, clearing and summing the tables costs more than comparing.
const FEW: usize = 24;
const PAIRS_PER_LINE: usize = 8;

/// From the top: the place of an item, and its coarse key without the bits that its bin gives.
type Pair = u64;

#[derive(Clone, Debug, Default)]
pub(super) struct Radix {
    /// For each task and each bin: its count of items, and then where its next one goes.
    cursors: Vec<u32>,
    /// Pairs, by bin. Atomic only so that tasks can each write their own places.
    dealt: Scratch<Vec<AtomicU64>>,
}

impl Radix {
    /// Makes room for so many items.
    pub(super) fn fit(&mut self, items: usize) {
        fit(&mut self.dealt.0, items);
        fit(&mut self.cursors, MAX_BINS);
    }

    /// `order` has a value for each item, and `scratch` at least two.
    pub(super) fn sort(
        &mut self,
        keys: Keys<'_>,
        layers: &LayerSet,
        mut order: &mut [u32],
        mut scratch: &mut [[u32; 2]],
        workers: Workers<'_>,
    ) {
        if order.is_empty() {
            return;
        }
        let (bins, task_rows) = (Bins::new(layers, order.len()), workers.task_rows(order.len()));
        let mut dealt = &self.dealt.0[..order.len()];
        let mut ends = deal(keys.coarse, &bins, &mut self.cursors, dealt, workers);
        let mut start = 0;
        let jobs = std::iter::from_fn(|| {
            let count = ends.len().min(ends.partition_point(|&end| (end as usize) < start + task_rows) + 1);
            let ends = ends.split_off(..count)?;
            let first = std::mem::replace(&mut start, *ends.last()? as usize);
            let len = start - first;
            Some((first, ends, dealt.split_off(..len)?, order.split_off_mut(..len)?, scratch.split_off_mut(..2 * len)?))
        });
        workers.for_each(jobs, |(first, ends, dealt, order, scratch)| {
            let mut start = 0;
            for end in ends.iter().map(|&end| end as usize - first) {
                sort_bin(keys, &dealt[start..end], &mut order[start..end], scratch);
                start = end;
            }
        });
    }

    pub(super) fn heap_bytes(&self) -> usize {
        heap_bytes(&self.cursors) + heap_bytes(&self.dealt.0)
    }
}

/// Maps coarse keys to bins, which never fall as the key rises.
struct Bins {
    /// By layer, what is added to a shifted key. It wraps.
    offsets: [u32; 256],
    /// A key times this has the bits of its bin in the high half, and those that are left to sort at the top of the low.
    factor: u64,
    count: usize,
}

impl Bins {
    fn new(layers: &LayerSet, items: usize) -> Self {
        let used = layers.0.iter().filter(|&&is_used| is_used).count();
        let bits = (items / BIN_ITEMS).clamp(1, MAX_BINS / used).ilog2();
        let (mut offsets, mut count) = ([0; 256], 0u32);
        for (layer, _) in layers.0.iter().enumerate().filter(|&(_, &is_used)| is_used) {
            offsets[layer] = count.wrapping_sub((layer as u32) << bits);
            count += 1 << bits;
        }
        Self { offsets, factor: 1 << (u32::BITS - STEP_BITS + bits), count: count as usize }
    }

    /// The bin, and the rest of the key.
    #[inline(always)]
    fn split(&self, key: u32) -> (usize, u32) {
        let wide = u64::from(key).wrapping_mul(self.factor);
        (self.offsets[(key >> STEP_BITS) as usize].wrapping_add((wide >> 32) as u32) as usize, wide as u32)
    }

    #[inline(never)]
    fn count(&self, keys: &[u32], counts: &mut [u32]) {
        counts.fill(0);
        each_key(keys, |_, key| counts[self.split(key).0] += 1);
    }

    /// `first` is the place of the first key's item.
    #[inline(never)]
    fn scatter(&self, first: usize, keys: &[u32], cursors: &mut [u32], dealt: &[AtomicU64]) {
        each_key(keys, |place, key| {
            let (bin, rest) = self.split(key);
            let to = next(&mut cursors[bin]);
            // There are too many bins for the CPU to see that each is written in order.
            prefetch_at(dealt, to + PAIRS_PER_LINE);
            dealt[to].store(((first + place) as u64) << 32 | u64::from(rest), Relaxed);
        });
    }
}

/// Visits the keys that are no gaps, with their places, in a loop that is unrolled.
#[inline(always)]
fn each_key(keys: &[u32], mut visit: impl FnMut(usize, u32)) {
    unrolled(keys.len(), |place| {
        if keys[place] != GAP {
            visit(place, keys[place]);
        }
    });
}

/// The compiler does not unroll a loop that checks bounds, and in the short ones here the counting is a third of the work.
#[inline(always)]
fn unrolled(len: usize, mut visit: impl FnMut(usize)) {
    let mut first = 0;
    while first + 3 < len {
        visit(first);
        visit(first + 1);
        visit(first + 2);
        visit(first + 3);
        first += 4;
    }
    (first..len).for_each(visit);
}

#[inline(always)]
fn next(cursor: &mut u32) -> usize {
    std::mem::replace(cursor, *cursor + 1) as usize
}

/// Fills `dealt`, and returns where each bin ends.
fn deal<'a>(
    keys: &[u32],
    bins: &Bins,
    cursors: &'a mut Vec<u32>,
    dealt: &[AtomicU64],
    workers: Workers<'_>,
) -> &'a [u32] {
    // The tables are summed on one thread, so a task has many more keys than counters.
    let task_rows = workers.task_rows(keys.len()).max(16 * bins.count);
    let cursors = fit(cursors, keys.len().div_ceil(task_rows) * bins.count);
    workers.for_each(keys.chunks(task_rows).zip(cursors.chunks_mut(bins.count)), |(keys, counts)| {
        bins.count(keys, counts)
    });
    let mut start = 0;
    for bin in 0..bins.count {
        cursors[bin..].iter_mut().step_by(bins.count).for_each(|cursor| start += std::mem::replace(cursor, start));
    }
    let jobs = keys.chunks(task_rows).zip(cursors.chunks_mut(bins.count)).zip((0..).step_by(task_rows));
    workers.for_each(jobs, |((keys, cursors), first)| bins.scatter(first, keys, cursors, dealt));
    &cursors[cursors.len() - bins.count..]
}

#[inline(never)]
fn sort_bin(keys: Keys<'_>, dealt: &[AtomicU64], order: &mut [u32], scratch: &mut [[u32; 2]]) {
    let (len, item) = (order.len(), |pair: Pair| (pair >> 32) as u32);
    let (dealt, [low, high]) =
        (&dealt[..len], [16, 24].map(|shift| move |pair: Pair| usize::from((pair >> shift) as u8)));
    if len <= FEW {
        order.iter_mut().zip(dealt).for_each(|(place, pair)| *place = item(pair.load(Relaxed)));
        return keys.sort(order);
    }
    (0..len).step_by(2 * PAIRS_PER_LINE).for_each(|place| prefetch_at(order, place));
    // For each value of a digit, the count among the low digits and among the high. One sum does for both.
    let mut counters = [[0_u32; 2]; 256];
    for pair in dealt.iter().map(|pair| pair.load(Relaxed)) {
        counters[low(pair)][0] += 1;
        counters[high(pair)][1] += 1;
    }
    counters.iter_mut().fold(0, |start: u64, counts| {
        start + bytemuck::cast::<_, u64>(std::mem::replace(counts, bytemuck::cast(start)))
    });
    let (halfway, rest) = scratch.split_at_mut(len);
    let digits: &mut [u16] = &mut bytemuck::cast_slice_mut(rest)[..len];
    unrolled(len, |place| {
        let pair = dealt[place].load(Relaxed);
        halfway[next(&mut counters[low(pair)][0])] = bytemuck::cast(pair);
    });
    unrolled(len, |place| {
        let pair = bytemuck::cast(halfway[place]);
        let to = next(&mut counters[high(pair)][1]);
        (order[to], digits[to]) = (item(pair), (pair >> 16) as u16);
    });
    settle_ties(keys, digits, order);
}

/// Sorts each run of items that have the same digits.
fn settle_ties(keys: Keys<'_>, digits: &[u16], order: &mut [u32]) {
    let mut start = 0;
    while let Some(skipped) = first_tie(&digits[start..]) {
        start += skipped;
        let len = digits[start..].iter().take_while(|&&own| own == digits[start]).count();
        keys.sort(&mut order[start..start + len]);
        start += len;
    }
}

/// The place of the first value that equals the next.
#[inline]
fn first_tie(digits: &[u16]) -> Option<usize> {
    let (own, next) = (digits.as_chunks::<8>().0, digits.get(1..)?.as_chunks::<8>().0);
    let found = dispatch!(Level::baseline(), simd => {
        let ties = own.iter().zip(next).map(|(&own, &next)| u16x8::simd_from(simd, own).simd_eq(next).to_bitmask());
        ties.zip((0..).step_by(8)).find(|&(ties, _)| ties != 0).map(|(ties, first)| first + ties.trailing_zeros() as usize)
    });
    found.or_else(|| (next.len() * 8..digits.len() - 1).find(|&place| digits[place] == digits[place + 1]))
}
