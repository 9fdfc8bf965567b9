//! The cells in use, by key. Nothing walks the table in its own order, so no answer depends on the hash.

use super::super::buckets::Bucket;
use super::lattice::Key;
use crate::geometry::Layers;

const NO_KEY: Key = Key(u64::MAX);
const FEWEST_SLOTS: usize = 32;

/// A cell that holds bodies, or has a descendant that does.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slot {
    key: Key,
    /// A bit for each child in use.
    pub(super) children: u64,
    pub(super) bucket: Bucket,
    /// Of all that is in or below the cell, and perhaps of bodies that have left.
    pub(super) layers: Layers,
}

impl Slot {
    const VACANT: Self = Self { key: NO_KEY, children: 0, bucket: Bucket::EMPTY, layers: Layers::NONE };

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.children == 0 && self.bucket.len == 0
    }
}

state! {
    /// Open addressing with linear probing, at most half full. A lookup touches one cache line as a rule, and removal
    /// leaves no tombstones, so bodies that wander for ever never cause a rehash.
    #[derive(Debug, Default)]
    pub(super) struct Table {
        /// None, or a power of two.
        slots: Vec<Slot>,
        len: usize,
    }
}

impl Table {
    /// A cell that is not in use reads as empty. The table must have been written to.
    #[inline]
    pub(super) fn get(&self, key: Key) -> &Slot {
        &self.slots[self.find(key)]
    }

    /// Adds the cell if it is not there.
    #[inline]
    pub(super) fn entry(&mut self, key: Key) -> &mut Slot {
        if self.len * 2 >= self.slots.len() {
            self.grow();
        }
        let place = self.find(key);
        let slot = &mut self.slots[place];
        self.len += usize::from(slot.key == NO_KEY);
        slot.key = key;
        slot
    }

    /// The cell must be there. Later slots of its run shift back to close the gap.
    pub(super) fn remove(&mut self, key: Key) {
        let mask = self.slots.len() - 1;
        let mut gap = self.find(key);
        let mut place = (gap + 1) & mask;
        while self.slots[place].key != NO_KEY {
            let strayed = place.wrapping_sub(self.first_choice(self.slots[place].key)) & mask;
            if strayed >= place.wrapping_sub(gap) & mask {
                self.slots[gap] = self.slots[place];
                gap = place;
            }
            place = (place + 1) & mask;
        }
        self.slots[gap] = Slot::VACANT;
        self.len -= 1;
    }

    pub(super) fn clear(&mut self) {
        self.slots.fill(Slot::VACANT);
        self.len = 0;
    }

    pub(super) fn reserve(&mut self, cells: usize) {
        while cells * 2 > self.slots.len() {
            self.grow();
        }
    }

    #[inline]
    fn first_choice(&self, key: Key) -> usize {
        let mixed = key.0.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        ((mixed ^ mixed >> 32).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32) as usize & (self.slots.len() - 1)
    }

    /// The slot that holds `key`, or the vacant one where it would go.
    #[inline]
    fn find(&self, key: Key) -> usize {
        let mut place = self.first_choice(key);
        while self.slots[place].key != key && self.slots[place].key != NO_KEY {
            place = (place + 1) & (self.slots.len() - 1);
        }
        place
    }

    #[cold]
    fn grow(&mut self) {
        let larger = vec![Slot::VACANT; FEWEST_SLOTS.max(self.slots.len() * 2)];
        for slot in std::mem::replace(&mut self.slots, larger).into_iter().filter(|slot| slot.key != NO_KEY) {
            let place = self.find(slot.key);
            self.slots[place] = slot;
        }
    }
}
