//! Draw order: by layer, then depth, then id, then the order of adding. Both sorts give exactly that order.

mod insertion;
mod radix;

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::view::View;
use crate::macros::{heap_bytes, reserve_total};
use insertion::Insertion;
use radix::Radix;

const ITEM_BITS: u32 = 24;
pub(super) const MAX_ITEMS: usize = (1 << ITEM_BITS) - 1;
/// Frames for which the insertion sort is left alone after it gave up.
const REST_FRAMES: u32 = 15;

/// How a list is sorted. It changes the speed and never the picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Sorting {
    /// Insertion while few sprites change places, else radix.
    #[default]
    Auto,
    /// Mends the last frame's order, unless that is hopelessly far off.
    Insertion,
    /// Sorts from nothing, in two passes.
    Radix,
}

/// From the top: 8 bits of layer, 32 that order the depth, and the item's place in the stage.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Key(u64);

impl Key {
    /// `depth` grows down the screen.
    #[inline(always)]
    pub(super) fn new(layer: u8, depth: f32, item: usize) -> Self {
        // Adding 0 turns -0 into 0. Then the bits are made to order as the numbers do.
        let bits = (depth + 0.0).to_bits();
        let ordered = bits ^ ((bits as i32 >> 31) as u32 | 1 << 31);
        Self(u64::from(layer) << 56 | item as u64).with_middle(ordered)
    }

    /// With other bits in place of the depth's.
    #[inline(always)]
    fn with_middle(self, middle: u32) -> Self {
        Self(self.0 & !(u64::from(u32::MAX) << ITEM_BITS) | u64::from(middle) << ITEM_BITS)
    }

    #[inline(always)]
    pub(super) fn item(self) -> usize {
        self.0 as usize & MAX_ITEMS
    }

    #[inline(always)]
    pub(super) fn layer(self) -> u8 {
        (self.0 >> 56) as u8
    }

    /// Layer and depth, as one number to compare.
    #[inline(always)]
    pub(super) fn rank(self) -> u64 {
        self.0 >> ITEM_BITS
    }

    #[inline(always)]
    fn depth(self) -> f32 {
        let ordered = self.rank() as u32;
        f32::from_bits(ordered ^ ((!ordered as i32 >> 31) as u32 | 1 << 31))
    }
}

/// What the staged items are sorted by, as columns.
#[derive(Clone, Debug, Default)]
pub(super) struct Keys {
    pub(super) exact: Vec<Key>,
    pub(super) ids: Vec<u64>,
}

impl Keys {
    #[inline(always)]
    pub(super) fn push(&mut self, layer: u8, depth: f32, id: u64) {
        self.exact.push(Key::new(layer, depth, self.exact.len()));
        self.ids.push(id);
    }

    pub(super) fn truncate(&mut self, len: usize) {
        self.exact.truncate(len);
        self.ids.truncate(len);
    }

    pub(super) fn reserve(&mut self, total: usize) {
        reserve_total(&mut self.exact, total);
        reserve_total(&mut self.ids, total);
    }

    pub(super) fn heap_bytes(&self) -> usize {
        heap_bytes(&self.exact) + heap_bytes(&self.ids)
    }

    /// The draw order of two exact keys.
    #[inline(always)]
    fn compare(&self, a: Key, b: Key) -> Ordering {
        let tie_break = |key: Key| (self.ids[key.item()], key.item());
        a.rank().cmp(&b.rank()).then_with(|| tie_break(a).cmp(&tie_break(b)))
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Sorter {
    /// Back to front. Only the layer and the item of these keys are to be read.
    pub(super) order: Vec<Key>,
    spare: Vec<Key>,
    insertion: Insertion,
    radix: Radix,
    resting: u32,
}

impl Sorter {
    /// Fills `order`, and says which sort did it.
    pub(super) fn sort(&mut self, keys: &Keys, view: &View, sorting: Sorting) -> Sorting {
        // Whichever sort runs next finds its memory ready.
        self.reserve(keys.exact.len());
        self.resting = self.resting.saturating_sub(1);
        // In sixteenths of a move for each item. At about half a move the radix sort catches up.
        let patience = match sorting {
            Sorting::Auto => self.insertion.remembers().then_some(8),
            Sorting::Insertion => Some(4096),
            Sorting::Radix => None,
        };
        let last = if self.insertion.remembers() { &self.order[..] } else { &[] };
        let mended = patience.is_some_and(|patience| self.insertion.mend(last, keys, patience, &mut self.spare));
        if mended {
            std::mem::swap(&mut self.order, &mut self.spare);
        } else {
            if sorting == Sorting::Auto && patience.is_some() {
                self.resting = REST_FRAMES;
            }
            self.radix.sort(keys, view, &mut self.order, &mut self.spare);
        }
        self.insertion.remember(keys, sorting != Sorting::Radix && self.resting <= 1);
        if mended { Sorting::Insertion } else { Sorting::Radix }
    }

    pub(super) fn reserve(&mut self, total: usize) {
        reserve_total(&mut self.order, total);
        reserve_total(&mut self.spare, total);
        self.insertion.reserve(total);
        self.radix.reserve();
    }

    pub(super) fn heap_bytes(&self) -> usize {
        heap_bytes(&self.order) + heap_bytes(&self.spare) + self.insertion.heap_bytes() + self.radix.heap_bytes()
    }
}
