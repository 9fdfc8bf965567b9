//! A bucket queue: a ring of linked lists over one pool, so that its memory does not depend on which buckets fill.

use serde::{Deserialize, Serialize};

use crate::error::{Error, check_saved};
use crate::macros::heap_bytes;

/// More than the dearest move spans: a diagonal at cost 255.
const BUCKETS: usize = 512;
const END: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Entry {
    item: u32,
    next: u32,
}

state! {
    #[derive(Debug, Default, Serialize, Deserialize)]
    pub(super) struct BucketQueue {
        /// The first entry of each bucket, and last that of the list of spare entries.
        heads: Vec<u32>,
        entries: Vec<Entry>,
        len: u32,
        /// The bucket being emptied. Items go into it or into one less than `BUCKETS` after it.
        current: u32,
    }
}

impl BucketQueue {
    /// Empties the queue and makes room for `expected` items at once.
    pub(super) fn reset(&mut self, expected: usize) {
        self.heads.clear();
        self.heads.resize(BUCKETS + 1, END);
        self.entries.clear();
        self.entries.reserve(expected);
        (self.len, self.current) = (0, 0);
    }

    #[inline]
    pub(super) fn current(&self) -> u32 {
        self.current
    }

    #[inline]
    pub(super) fn push(&mut self, bucket: u32, item: u32) {
        let bucket = bucket as usize % BUCKETS;
        let entry = Entry { item, next: self.heads[bucket] };
        let spare = self.heads[BUCKETS];
        if let Some(place) = self.entries.get_mut(spare as usize) {
            self.heads[BUCKETS] = std::mem::replace(place, entry).next;
            self.heads[bucket] = spare;
        } else {
            self.heads[bucket] = self.entries.len() as u32;
            self.entries.push(entry);
        }
        self.len += 1;
    }

    /// Makes the lowest bucket that has items the current one, and returns whether there is one.
    #[inline]
    pub(super) fn seek(&mut self) -> bool {
        while self.len > 0 && self.heads[self.current as usize % BUCKETS] == END {
            self.current = self.current.wrapping_add(1);
        }
        self.len > 0
    }

    #[inline]
    pub(super) fn pop_current(&mut self) -> Option<u32> {
        let bucket = self.current as usize % BUCKETS;
        let first = self.heads[bucket];
        let entry = self.entries.get_mut(first as usize)?;
        self.heads[bucket] = std::mem::replace(&mut entry.next, self.heads[BUCKETS]);
        self.heads[BUCKETS] = first;
        self.len -= 1;
        Some(entry.item)
    }

    pub(super) fn check_loaded(&self, is_valid: impl Fn(u32) -> bool) -> Result<(), Error> {
        const WHAT: &str = "flow field's queue";
        check_saved(self.heads.len() == BUCKETS + 1 && self.entries.iter().all(|entry| is_valid(entry.item)), WHAT)?;
        let mut is_listed = vec![false; self.entries.len()];
        let mut queued = 0;
        for (bucket, &head) in self.heads.iter().enumerate() {
            let mut next = head;
            while next != END {
                check_saved(is_listed.get(next as usize) == Some(&false), WHAT)?;
                is_listed[next as usize] = true;
                queued += u32::from(bucket < BUCKETS);
                next = self.entries[next as usize].next;
            }
        }
        check_saved(queued == self.len, WHAT)
    }

    pub(super) fn heap_bytes(&self) -> usize {
        heap_bytes(&self.heads) + heap_bytes(&self.entries)
    }
}
