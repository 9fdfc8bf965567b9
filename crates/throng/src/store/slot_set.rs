//! A bit for each slot. It stays in the cache where the records that it stands guard over would not.

use crate::index::cells::{GROUP, pack_flags};
use crate::macros::reserve_total;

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

    /// A bit for each of a group of slots.
    #[inline(always)]
    pub(crate) fn members(&self, slots: &[u32; GROUP]) -> u64 {
        if self.words.is_empty() {
            return 0;
        }
        let (bytes, mut found) = (bytemuck::cast_slice::<u64, u8>(&self.words), [0; GROUP]);
        let flip = if cfg!(target_endian = "big") { 7 } else { 0 };
        for (found, &slot) in found.iter_mut().zip(slots) {
            *found = bytes.get((slot as usize / 8) ^ flip).copied().unwrap_or(0);
        }
        (0..GROUP).for_each(|member| found[member] = (u32::from(found[member]) >> (slots[member] % 8)) as u8 & 1);
        pack_flags(&found)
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
}
