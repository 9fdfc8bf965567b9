//! A bucket queue: a ring of linked lists over one pool, so that its memory does not depend on which buckets fill.

use serde::{Deserialize, Serialize};

use crate::error::{Error, check_saved};

/// More than the dearest move spans: a diagonal at cost 255.
const BUCKETS: usize = 512;
const END: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Entry {
    pub(super) item: u32,
    pub(super) next: u32,
}

state! {
    #[derive(Debug, Default, Serialize, Deserialize)]
    pub(super) struct BucketQueue {
        /// The first entry of each bucket, and last that of the list of spare entries.
        pub(super) heads: Vec<u32>,
        pub(super) entries: Vec<Entry>,
        pub(super) len: u32,
        /// The bucket being emptied. Items go into it or into one less than `BUCKETS` after it.
        pub(super) current: u32,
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

    pub(super) fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub(super) fn push(&mut self, bucket: u32, item: u32) {
        self.push_all(&[(bucket, item)]);
    }

    /// Adds pairs of a bucket and an item.
    #[inline]
    pub(super) fn push_all(&mut self, items: &[(u32, u32)]) {
        let heads = &mut self.heads[..=BUCKETS];
        let mut spare = heads[BUCKETS];
        for &(bucket, item) in items {
            let head = &mut heads[bucket as usize % BUCKETS];
            let entry = Entry { item, next: *head };
            if let Some(place) = self.entries.get_mut(spare as usize) {
                (*head, spare) = (spare, std::mem::replace(place, entry).next);
            } else {
                *head = self.entries.len() as u32;
                self.entries.push(entry);
            }
        }
        heads[BUCKETS] = spare;
        self.len += items.len() as u32;
    }

    /// Makes the lowest bucket that has items the current one, and returns whether there is one.
    #[inline]
    pub(super) fn seek(&mut self) -> bool {
        while self.len > 0 && self.heads[self.current as usize % BUCKETS] == END {
            self.current = self.current.wrapping_add(1);
        }
        self.len > 0
    }

    /// Moves items of the current bucket into `out`, and returns how many.
    #[inline]
    pub(super) fn pop_current(&mut self, out: &mut [u32]) -> usize {
        let bucket = self.current as usize % BUCKETS;
        let (mut first, mut spare, mut count) = (self.heads[bucket], self.heads[BUCKETS], 0);
        while count < out.len()
            && let Some(entry) = self.entries.get_mut(first as usize)
        {
            out[count] = entry.item;
            (first, spare) = (std::mem::replace(&mut entry.next, spare), first);
            count += 1;
        }
        (self.heads[bucket], self.heads[BUCKETS]) = (first, spare);
        self.len -= count as u32;
        count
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
}
