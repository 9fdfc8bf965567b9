//! Sorting from nothing. Items are dealt into bins, each a strip of one layer that fits the first cache. Each bin takes
//! two counting passes on its coarse keys, and then an exact sort of whatever rounded alike.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::keys::{GAP, Keys, LayerSet, STEP_BITS};
use crate::draw::buffer::fit;
use crate::exec::{Workers, prefetch_at};
use crate::macros::{Scratch, heap_bytes};

/// A bin is meant to hold from this many items to twice as many.
const BIN_ITEMS: usize = 256;
/// Over all layers.
const MAX_BINS: usize = 4096;
const MAX_DIGIT_BITS: u32 = 10;
/// A bin's keys are cut to this many bits more than its count has, so that about one in 2^n ties with another.
const SPARE_BITS: u32 = 8;
/// Up to this many items, clearing and summing the tables costs more than comparing.
const FEW: usize = 32;
const PAIRS_PER_LINE: usize = 8;

/// A coarse key and the place of its item.
type Pair = [u32; 2];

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
        mut scratch: &mut [Pair],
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
            let (mut counters, mut start) = ([[0; 1 << MAX_DIGIT_BITS]; 2], 0);
            for end in ends.iter().map(|&end| end as usize - first) {
                sort_bin(keys, &dealt[start..end], bins.shift, &mut order[start..end], scratch, &mut counters);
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
    /// The bits of a key that are left to sort within a bin.
    shift: u32,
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
        Self { offsets, shift: STEP_BITS - bits, count: count as usize }
    }

    #[inline(always)]
    fn of(&self, key: u32) -> usize {
        self.offsets[(key >> STEP_BITS) as usize].wrapping_add(key >> self.shift) as usize
    }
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
        counts.fill(0);
        keys.iter().filter(|&&key| key != GAP).for_each(|&key| counts[bins.of(key)] += 1);
    });
    let mut start = 0;
    for bin in 0..bins.count {
        cursors[bin..].iter_mut().step_by(bins.count).for_each(|cursor| start += std::mem::replace(cursor, start));
    }
    let jobs = keys.chunks(task_rows).zip(cursors.chunks_mut(bins.count)).zip((0..).step_by(task_rows));
    workers.for_each(jobs, |((keys, cursors), first): (_, usize)| {
        for (place, &key) in keys.iter().enumerate().filter(|&(_, &key)| key != GAP) {
            let cursor = &mut cursors[bins.of(key)];
            let to = std::mem::replace(cursor, *cursor + 1) as usize;
            // There are too many bins for the CPU to see that each is written in order.
            prefetch_at(dealt, to + PAIRS_PER_LINE);
            dealt[to].store(bytemuck::cast([key, (first + place) as u32]), Relaxed);
        }
    });
    &cursors[cursors.len() - bins.count..]
}

/// Sorts pairs whose keys differ only in the low `bits`.
fn sort_bin(
    keys: Keys<'_>,
    dealt: &[AtomicU64],
    bits: u32,
    order: &mut [u32],
    scratch: &mut [Pair],
    [lows, highs]: &mut [[u32; 1 << MAX_DIGIT_BITS]; 2],
) {
    let pairs = dealt.iter().map(|pair| bytemuck::cast::<u64, Pair>(pair.load(Relaxed)));
    if order.len() <= FEW {
        order.iter_mut().zip(pairs).for_each(|(place, [_, item])| *place = item);
        return keys.sort(order);
    }
    let digit_bits = (bits.min(order.len().ilog2() + SPARE_BITS).div_ceil(2)).min(MAX_DIGIT_BITS);
    let (dropped, digits) = (bits.saturating_sub(2 * digit_bits), 1 << digit_bits);
    let mask = (digits - 1) & ((1 << MAX_DIGIT_BITS) - 1);
    let (low, high) = (|key: u32| key as usize & mask, |key: u32| (key >> digit_bits) as usize & mask);
    lows[..digits].fill(0);
    highs[..digits].fill(0);
    for [key, _] in pairs.clone() {
        lows[low(key >> dropped)] += 1;
        highs[high(key >> dropped)] += 1;
    }
    let mut starts = [0; 2];
    for (low, high) in lows[..digits].iter_mut().zip(&mut highs[..digits]) {
        starts = [starts[0] + std::mem::replace(low, starts[0]), starts[1] + std::mem::replace(high, starts[1])];
    }
    let (halfway, rest) = scratch.split_at_mut(order.len());
    let sorted = &mut rest[..order.len()];
    let next = |cursor: &mut u32| std::mem::replace(cursor, *cursor + 1) as usize;
    for [key, item] in pairs {
        halfway[next(&mut lows[low(key >> dropped)])] = [key >> dropped, item];
    }
    for &pair in &*halfway {
        sorted[next(&mut highs[high(pair[0])])] = pair;
    }
    // Written in order, since its memory is cold.
    order.iter_mut().zip(&*sorted).for_each(|(place, &[_, item])| *place = item);
    settle_ties(keys, sorted, order);
}

fn settle_ties(keys: Keys<'_>, sorted: &[Pair], order: &mut [u32]) {
    let mut start = 0;
    while let Some(skipped) = first_tie(&sorted[start..]) {
        start += skipped;
        let len = sorted[start..].iter().take_while(|pair| pair[0] == sorted[start][0]).count();
        keys.sort(&mut order[start..start + len]);
        start += len;
    }
}

/// The place of the first pair that has the key of the next.
#[inline]
fn first_tie(pairs: &[Pair]) -> Option<usize> {
    let groups = pairs.as_chunks::<8>().0.iter().zip(pairs.get(1..)?.as_chunks::<8>().0);
    let differ =
        |(a, b): &(&[Pair; 8], &[Pair; 8])| !a.iter().zip(*b).fold(false, |tied, (a, b)| tied | (a[0] == b[0]));
    let skipped = groups.take_while(differ).count() * 8;
    pairs[skipped..].windows(2).position(|two| two[0][0] == two[1][0]).map(|place| skipped + place)
}
