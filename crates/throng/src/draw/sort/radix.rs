//! Sorting from nothing. Items are dealt into bins, each a strip of one layer that fits the first cache. Each bin takes
//! two counting passes on the next two bytes of its keys, and then an exact sort of whatever rounded alike.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x8};

use super::coarse::{GAP, STEP_BITS};
use super::keys::{Keys, LayerSet};
use crate::draw::buffer::fit;
use crate::exec::{Workers, prefetch_at};

/// A bin is meant to hold from this many items to twice as many.
const BIN_ITEMS: usize = 256;
/// Over all layers.
const MAX_BINS: usize = 4096;
/// Up to this many items, clearing and summing the tables costs more than comparing.
const FEW: usize = 24;
const PAIRS_PER_LINE: usize = 8;
const TIES_AT_ONCE: usize = 16;

/// An item's coarse key without the bits that its bin gives, and its place.
type Pair = [u32; 2];

#[derive(Clone, Debug, Default)]
pub(super) struct Radix {
    /// See [`Dealt::ends`].
    cursors: Vec<u32>,
}

heap_bytes!(Radix { cursors });

impl Radix {
    pub(super) fn reserve(&mut self) {
        fit(&mut self.cursors, 1 + MAX_BINS);
    }

    /// `order` has a value for each item, and `scratch` at least three.
    pub(super) fn sort(
        &mut self,
        keys: Keys<'_>,
        layers: &LayerSet,
        mut order: &mut [u32],
        scratch: &mut [Pair],
        workers: Workers<'_>,
    ) {
        if order.is_empty() {
            return;
        }
        let (bins, task_rows) = (Bins::new(layers, order.len()), workers.task_rows(order.len()));
        let (pairs, mut scratch) = scratch.split_at_mut(order.len());
        let (dealt, mut end) = (deal(keys.coarse, &bins, &mut self.cursors, pairs, workers), 0);
        let jobs = std::iter::from_fn(|| {
            let (first, mut len) = (end, 0);
            while end < bins.count && len < task_rows {
                (len, end) = (len + dealt.len_of(end), end + 1);
            }
            (len > 0).then_some((first..end, order.split_off_mut(..len)?, scratch.split_off_mut(..2 * len)?))
        });
        workers.for_each(jobs, |(bins, order, scratch)| {
            let mut start = 0;
            for bin in bins {
                let end = start + dealt.len_of(bin);
                sort_bin(keys, (&dealt, bin), &mut order[start..end], scratch);
                start = end;
            }
        });
    }
}

/// The items by the task that dealt them, and then by bin.
struct Dealt<'a> {
    pairs: &'a [Pair],
    /// A zero, and then for each task and each bin, where its pairs end.
    ends: &'a [u32],
    bins: usize,
}

impl Dealt<'_> {
    /// Each task's part of a bin.
    #[inline(always)]
    fn parts(&self, bin: usize) -> impl Iterator<Item = &[Pair]> {
        let ends = self.ends[bin..].windows(2).step_by(self.bins);
        ends.map(|ends| &self.pairs[ends[0] as usize..ends[1] as usize])
    }

    fn len_of(&self, bin: usize) -> usize {
        self.parts(bin).map(<[Pair]>::len).sum()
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

    /// `first` is the place of the first key's item. The first cursor is where `pairs` starts.
    #[inline(never)]
    fn scatter(&self, first: usize, keys: &[u32], cursors: &mut [u32], pairs: &mut [Pair]) {
        let start = cursors[0] as usize;
        each_key(keys, |place, key| {
            let (bin, rest) = self.split(key);
            let to = next(&mut cursors[bin]) - start;
            // There are too many bins for the CPU to see that each is written in order.
            prefetch_at(pairs, to + PAIRS_PER_LINE);
            pairs[to] = [rest, (first + place) as u32];
        });
    }
}

/// Visits the keys that are no gaps, with their places. Keys side by side mostly share a bin, and each would wait for
/// the last one's count, so the four quarters take turns.
#[inline(always)]
fn each_key(keys: &[u32], mut visit: impl FnMut(usize, u32)) {
    let mut visit = |place: usize, key: u32| {
        if key != GAP {
            visit(place, key);
        }
    };
    let len = keys.len() / 4;
    let [first, second, third, fourth] = [0, 1, 2, 3].map(|quarter| &keys[quarter * len..][..len]);
    for place in 0..len {
        visit(place, first[place]);
        visit(len + place, second[place]);
        visit(2 * len + place, third[place]);
        visit(3 * len + place, fourth[place]);
    }
    (4 * len..keys.len()).for_each(|place| visit(place, keys[place]));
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

fn deal<'a>(
    keys: &[u32],
    bins: &Bins,
    cursors: &'a mut Vec<u32>,
    pairs: &'a mut [Pair],
    workers: Workers<'_>,
) -> Dealt<'a> {
    // The tables are summed on one thread, so a task has many more keys than counters.
    let task_rows = workers.task_rows(keys.len()).max(16 * bins.count);
    let ends = fit(cursors, 1 + keys.len().div_ceil(task_rows) * bins.count);
    let cursors = &mut ends[1..];
    workers.for_each(keys.chunks(task_rows).zip(cursors.chunks_mut(bins.count)), |(keys, counts)| {
        bins.count(keys, counts)
    });
    let (mut start, mut rest) = (0, &mut *pairs);
    let shares = cursors.chunks_mut(bins.count).map_while(|cursors| {
        cursors.iter_mut().for_each(|cursor| start += std::mem::replace(cursor, start));
        Some((rest.split_off_mut(..(start - cursors[0]) as usize)?, cursors))
    });
    let jobs = keys.chunks(task_rows).zip(shares).zip((0..).step_by(task_rows));
    workers.for_each(jobs, |((keys, (pairs, cursors)), first)| bins.scatter(first, keys, cursors, pairs));
    Dealt { pairs, ends, bins: bins.count }
}

#[inline(never)]
fn sort_bin(keys: Keys<'_>, (dealt, bin): (&Dealt<'_>, usize), order: &mut [u32], scratch: &mut [Pair]) {
    let (len, [low, high]) = (order.len(), [16, 24].map(|shift| move |key: u32| usize::from((key >> shift) as u8)));
    if len <= FEW {
        order.iter_mut().zip(dealt.parts(bin).flatten()).for_each(|(place, &[_, item])| *place = item);
        return keys.sort(order);
    }
    (0..len).step_by(2 * PAIRS_PER_LINE).for_each(|place| prefetch_at(order, place));
    // For each value of a digit, the count among the low digits and among the high. One sum does for both.
    let mut counters = [[0_u32; 2]; 256];
    for part in dealt.parts(bin) {
        for &[key, _] in part {
            counters[low(key)][0] += 1;
            counters[high(key)][1] += 1;
        }
    }
    counters.iter_mut().fold(0, |start: u64, counts| {
        start + bytemuck::cast::<_, u64>(std::mem::replace(counts, bytemuck::cast(start)))
    });
    let (halfway, rest) = scratch.split_at_mut(len);
    let digits: &mut [u16] = &mut bytemuck::cast_slice_mut(rest)[..len];
    for part in dealt.parts(bin) {
        unrolled(part.len(), |place| halfway[next(&mut counters[low(part[place][0])][0])] = part[place]);
    }
    unrolled(len, |place| {
        let [key, item] = halfway[place];
        let to = next(&mut counters[high(key)][1]);
        (order[to], digits[to]) = (item, (key >> 16) as u16);
    });
    settle_ties(keys, digits, order);
}

/// Sorts each run of items that have the same digits. Several are found first, so that their waits for memory overlap.
fn settle_ties(keys: Keys<'_>, digits: &[u16], order: &mut [u32]) {
    let (mut runs, mut end, mut found) = ([[0; 2]; TIES_AT_ONCE], 0, TIES_AT_ONCE);
    while found == TIES_AT_ONCE {
        found = 0;
        while found < TIES_AT_ONCE
            && let Some(skipped) = first_tie(&digits[end..])
        {
            let start = end + skipped;
            end = start + digits[start..].iter().take_while(|&&own| own == digits[start]).count();
            order[start..start + 2].iter().for_each(|&item| prefetch_at(keys.items, item as usize));
            (runs[found], found) = ([start, end], found + 1);
        }
        runs[..found].iter().for_each(|&[start, end]| keys.sort(&mut order[start..end]));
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
