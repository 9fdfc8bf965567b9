//! A set of rows, or of slots, that many tasks add to at once.

use crate::index::cells::set_bits;
use crate::macros::reserve_total;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// A bit for each row. All are clear between steps.
#[derive(Debug, Default)]
pub(super) struct RowMarks(Vec<AtomicU64>);

heap_bytes!(RowMarks(words));

impl RowMarks {
    pub(super) fn reserve(&mut self, rows: usize) {
        reserve_total(&mut self.0, rows.div_ceil(64));
    }

    pub(super) fn fit(&mut self, rows: usize) {
        self.0.resize_with(rows.div_ceil(64), AtomicU64::default);
    }

    #[inline]
    pub(super) fn mark(&self, row: usize) {
        // Reading is far cheaper than a locked write, and most rows are marked several times.
        let (word, bit) = (&self.0[row / 64], 1 << (row % 64));
        if word.load(Relaxed) & bit == 0 {
            word.fetch_or(bit, Relaxed);
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.iter().all(|word| word.load(Relaxed) == 0)
    }

    /// The marked rows, in order. Their marks are cleared as they are read.
    pub(super) fn drain(&mut self) -> impl Iterator<Item = usize> {
        let words = self.0.iter_mut().map(|word| std::mem::take(word.get_mut()));
        words.enumerate().flat_map(|(place, word)| set_bits(word).map(move |member| 64 * place + member))
    }
}
