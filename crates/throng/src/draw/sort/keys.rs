//! What items are sorted by.

use std::cmp::Ordering;

use super::coarse::STEP_BITS;
use crate::draw::item::{Item, Template, UNNAMED_ID};

const ITEM_BITS: u32 = 24;
pub(in crate::draw) const MAX_ITEMS: usize = (1 << ITEM_BITS) - 1;

/// A depth, which grows down the screen, as bits that order as the numbers do.
#[inline(always)]
pub(in crate::draw) fn ordered(depth: f32) -> u32 {
    // Adding 0 turns -0 into 0.
    let bits = (depth + 0.0).to_bits();
    bits ^ ((bits as i32 >> 31) as u32 | 1 << 31)
}

/// A layer and an [`ordered`] depth, as one number to compare.
#[inline(always)]
pub(in crate::draw) fn rank(layer: u8, depth: u32) -> u64 {
    u64::from(layer) << 32 | u64::from(depth)
}

/// Which layers are in use.
#[derive(Clone, Debug)]
pub(in crate::draw) struct LayerSet(pub(super) [bool; 256]);

heap_bytes!(LayerSet(layers));

impl LayerSet {
    #[inline(always)]
    pub(in crate::draw) fn insert(&mut self, layer: u8) {
        self.0[usize::from(layer)] = true;
    }
}

impl Default for LayerSet {
    fn default() -> Self {
        Self([false; _])
    }
}

/// From the top: an item's [`rank`], and its place.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Key(u64);

impl Key {
    #[inline(always)]
    pub(super) fn item(self) -> usize {
        self.0 as usize & MAX_ITEMS
    }

    #[inline(always)]
    pub(super) fn rank(self) -> u64 {
        self.0 >> ITEM_BITS
    }
}

/// Columns with a value for each place of the stage.
#[derive(Clone, Copy)]
pub(in crate::draw) struct Keys<'a> {
    /// From [`DepthScale`](super::DepthScale), or `GAP`.
    pub(in crate::draw) coarse: &'a [u32],
    pub(in crate::draw) items: &'a [Item],
    /// Stale for an item that is [`Item::UNNAMED`].
    pub(in crate::draw) ids: &'a [u64],
    /// Those of the ready-made items.
    pub(in crate::draw) templates: &'a [Template],
    /// What a y is multiplied by to give a depth.
    pub(in crate::draw) down: f32,
}

impl Keys<'_> {
    #[inline(always)]
    pub(in crate::draw) fn layer(&self, item: usize) -> u8 {
        (self.coarse[item] >> STEP_BITS) as u8
    }

    #[inline(always)]
    pub(in crate::draw) fn rank(&self, item: usize) -> u64 {
        rank(self.layer(item), self.depth(item))
    }

    /// From [`ordered`].
    #[inline(always)]
    fn depth(&self, item: usize) -> u32 {
        let item = &self.items[item];
        let y = if item.has(Item::READY_MADE) { self.templates[item.template_place()].y } else { item.position[1] };
        ordered(y * self.down)
    }

    /// What orders items of one rank.
    #[inline(always)]
    fn tie_break(&self, item: usize) -> (u64, usize) {
        (if self.items[item].has(Item::UNNAMED) { UNNAMED_ID } else { self.ids[item] }, item)
    }

    #[inline(always)]
    pub(super) fn exact(&self, item: usize) -> Key {
        Key(self.rank(item) << ITEM_BITS | item as u64)
    }

    /// The draw order.
    #[inline(always)]
    pub(super) fn compare(&self, a: Key, b: Key) -> Ordering {
        a.rank().cmp(&b.rank()).then_with(|| self.tie_break(a.item()).cmp(&self.tie_break(b.item())))
    }

    /// Puts a few items of one layer in the draw order, by comparing them.
    pub(super) fn sort(&self, items: &mut [u32]) {
        items.sort_unstable_by(|&a, &b| {
            let [a, b] = [a as usize, b as usize];
            self.depth(a).cmp(&self.depth(b)).then_with(|| self.tie_break(a).cmp(&self.tie_break(b)))
        });
    }
}
