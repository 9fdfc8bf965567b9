//! The queue of a search over ground of one cost. No cell waits there for more than two buckets, so two plain lists
//! serve: each round looks at every waiting cell, and a cell whose distance improves need not be moved.

use serde::{Deserialize, Serialize};

use super::chart::STRAIGHT;
use crate::error::{Error, check_saved};

state! {
    #[derive(Debug, Default, Serialize, Deserialize)]
    pub(super) struct Front {
        /// The cells that this round has yet to look at, packed as in an `Aim`.
        pub(super) this_round: Vec<u32>,
        pub(super) next_round: Vec<u32>,
        /// The bucket that this round settles.
        pub(super) bucket: u32,
    }
}

impl Front {
    /// Empties it and makes room for `expected` cells at once.
    pub(super) fn reset(&mut self, expected: usize) {
        for cells in [&mut self.this_round, &mut self.next_round] {
            cells.clear();
            cells.reserve(expected);
        }
        self.bucket = 0;
    }

    /// Adds a cell before the search starts.
    pub(super) fn push(&mut self, cell: u32) {
        self.this_round.push(cell);
    }

    /// Adds cells of the next two buckets.
    #[inline]
    pub(super) fn push_all(&mut self, cells: &[u32]) {
        self.next_round.extend_from_slice(cells);
    }

    #[inline]
    pub(super) fn is_between_rounds(&self) -> bool {
        self.this_round.is_empty()
    }

    /// Goes on to the next bucket, if any cell waits.
    pub(super) fn begin_round(&mut self) -> bool {
        let any_waits = !self.next_round.is_empty();
        if any_waits {
            std::mem::swap(&mut self.this_round, &mut self.next_round);
            self.bucket = self.bucket.saturating_add(1);
        }
        any_waits
    }

    /// The least distance that is beyond this round's bucket.
    #[inline]
    pub(super) fn bucket_end(&self) -> u32 {
        self.bucket.saturating_add(1).saturating_mul(STRAIGHT)
    }

    /// Up to `limit` cells of this round. The newest go first, as they are the likeliest to be in the cache.
    #[inline]
    pub(super) fn last(&self, limit: usize) -> &[u32] {
        &self.this_round[self.this_round.len().saturating_sub(limit)..]
    }

    #[inline]
    pub(super) fn drop_last(&mut self, count: usize) {
        self.this_round.truncate(self.this_round.len() - count);
    }

    /// `distance_of` gives `None` for what is no cell.
    pub(super) fn check_loaded(&self, distance_of: impl Fn(u32) -> Option<u32>) -> Result<(), Error> {
        let end = self.bucket_end().saturating_add(2 * STRAIGHT);
        let is_due_soon = |&cell: &u32| distance_of(cell).is_some_and(|distance| distance < end);
        check_saved(self.this_round.iter().chain(&self.next_round).all(is_due_soon), "flow field's front")
    }
}
