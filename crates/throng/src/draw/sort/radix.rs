//! Sorting from nothing: two counting passes on a rounded depth, then an exact sort of whatever rounded alike.

use super::{Key, Keys};
use crate::draw::view::View;
use crate::exec::prefetch;
use crate::macros::{heap_bytes, reserve_total};

const LOW_BITS: u32 = 11;
const LOW_DIGITS: usize = 1 << LOW_BITS;
const DEPTH_BITS: u32 = 22;
/// Layers and depth together. More than four layers in use take bits from the depth.
const BUCKET_BITS: u32 = 24;
/// Up to this many items, clearing and summing the tables costs more than comparing.
const FEW: usize = 192;
const KEYS_PER_LINE: usize = 8;

#[derive(Clone, Debug, Default)]
pub(super) struct Radix {
    /// A counter for each low digit, then one for each high digit.
    counters: Vec<u32>,
}

impl Radix {
    pub(super) fn sort(&mut self, keys: &Keys, view: &View, order: &mut Vec<Key>, spare: &mut Vec<Key>) {
        order.clear();
        if keys.exact.len() <= FEW {
            order.extend(&keys.exact);
            order.sort_unstable_by(|&a, &b| keys.compare(a, b));
            return;
        }
        let buckets = Buckets::new(keys, view);
        self.counters.clear();
        self.counters.resize(LOW_DIGITS + (buckets.count >> LOW_BITS), 0);
        let (low, high) = self.counters.split_at_mut(LOW_DIGITS);
        let low_digit = |key: Key| key.rank() as usize % LOW_DIGITS;
        let high_digit = |key: Key| (key.rank() as u32 >> LOW_BITS) as usize;
        order.extend(keys.exact.iter().map(|&key| {
            let rounded = key.with_middle(buckets.of(key));
            low[low_digit(rounded)] += 1;
            high[high_digit(rounded)] += 1;
            rounded
        }));
        spare.resize(order.len(), Key::default());
        distribute(order, spare, low, low_digit);
        distribute(spare, order, high, high_digit);
        settle_ties(keys, order);
    }

    pub(super) fn reserve(&mut self) {
        reserve_total(&mut self.counters, LOW_DIGITS + (1 << (BUCKET_BITS - LOW_BITS)));
    }

    pub(super) fn heap_bytes(&self) -> usize {
        heap_bytes(&self.counters)
    }
}

/// Maps keys to small numbers that never fall as the key rises.
struct Buckets {
    layer_starts: [u32; 256],
    count: usize,
    top: f32,
    steps_per_unit: f32,
    last_step: f32,
}

impl Buckets {
    fn new(keys: &Keys, view: &View) -> Self {
        let mut used = [false; 256];
        let first = keys.exact[0];
        let mixed = Key(keys.exact.iter().fold(0, |differences, key| differences | key.0 ^ first.0)).layer() != 0;
        let telling = if mixed { &keys.exact[..] } else { &keys.exact[..1] };
        telling.iter().for_each(|key| used[usize::from(key.layer())] = true);
        let layers = used.iter().filter(|&&used| used).count();
        let steps = 1u32 << DEPTH_BITS.min(BUCKET_BITS - layers.next_power_of_two().ilog2());
        let mut count = 0;
        let layer_starts = used.map(|used| {
            let start = count;
            count += steps * u32::from(used);
            start
        });
        // The margin is for sprites that reach into view from outside. Any farther out share the first or last step.
        let half = (view.half.y * 1.25).max(1e-20);
        let top = view.center.y * view.down - half;
        let (steps_per_unit, last_step) = (steps as f32 / (2.0 * half), (steps - 1) as f32);
        Self { layer_starts, count: count as usize, top, steps_per_unit, last_step }
    }

    #[inline(always)]
    fn of(&self, key: Key) -> u32 {
        const WHOLE: f32 = (1 << 23) as f32;
        let step = ((key.depth() - self.top) * self.steps_per_unit).clamp(0.0, self.last_step);
        // Adding 2^23 leaves the rounded number in the low bits, which is cheaper than a saturating cast.
        self.layer_starts[usize::from(key.layer())] + ((step + WHOLE).to_bits() - WHOLE.to_bits())
    }
}

/// One stable counting pass. `counters` comes in as the count of each digit.
#[inline(always)]
fn distribute(from: &[Key], to: &mut [Key], counters: &mut [u32], digit: impl Fn(Key) -> usize) {
    let mut start = 0;
    for counter in counters.iter_mut() {
        start += std::mem::replace(counter, start);
    }
    for &key in from {
        let counter = &mut counters[digit(key)];
        // There are too many runs for the CPU to see that each is written in order.
        prefetch(to.get(*counter as usize + KEYS_PER_LINE));
        to[*counter as usize] = key;
        *counter += 1;
    }
}

fn settle_ties(keys: &Keys, mut rest: &mut [Key]) {
    while let Some(start) = rest.windows(2).position(|pair| pair[0].rank() == pair[1].rank()) {
        let rank = rest[start].rank();
        let len = rest[start..].iter().take_while(|key| key.rank() == rank).count();
        let (tied, after) = rest[start..].split_at_mut(len);
        tied.iter_mut().for_each(|key| *key = keys.exact[key.item()]);
        tied.sort_unstable_by(|&a, &b| keys.compare(a, b));
        rest = after;
    }
}
