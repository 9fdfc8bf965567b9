//! A bit for each slot. It stays in the cache where the records that it stands guard over would not.

use crate::macros::{heap_bytes, reserve_total};

state! {
    #[derive(Debug, Default)]
    pub(crate) struct SlotSet {
        words: Vec<u64>,
    }
}

impl SlotSet {
    #[inline(always)]
    pub(crate) fn contains(&self, slot: u32) -> bool {
        self.words.get(slot as usize / 64).is_some_and(|word| word >> (slot % 64) & 1 != 0)
    }

    /// Either way it makes room for the slot, so that setting it again allocates nothing.
    #[inline]
    pub(crate) fn set(&mut self, slot: u32, is_in: bool) {
        let place = slot as usize / 64;
        if place >= self.words.len() {
            self.words.resize(place + 1, 0);
        }
        self.words[place] = self.words[place] & !(1 << (slot % 64)) | u64::from(is_in) << (slot % 64);
    }

    pub(crate) fn reserve(&mut self, slots: usize) {
        reserve_total(&mut self.words, slots.div_ceil(64));
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        heap_bytes(&self.words)
    }
}
