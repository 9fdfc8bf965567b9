//! A run of rows that are known to be of one build, as a horde of one kind is.

use std::ops::Range;

/// Rows with equal values in some columns. A pass may read those of the first rows, which stay in the cache, in place
/// of each row's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Uniform {
    start: usize,
    end: usize,
}

impl Uniform {
    pub(crate) const NONE: Self = Self { start: 0, end: 0 };

    #[inline(always)]
    pub(crate) fn new(rows: Range<usize>) -> Self {
        if rows.is_empty() { Self::NONE } else { Self { start: rows.start, end: rows.end } }
    }

    #[inline(always)]
    pub(crate) fn rows(self) -> Range<usize> {
        self.start..self.end
    }

    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        self.start == self.end
    }

    #[inline(always)]
    pub(crate) fn covers(self, rows: &Range<usize>) -> bool {
        self.start <= rows.start && rows.end <= self.end
    }

    /// Where to read the values of `rows` from.
    #[inline(always)]
    pub(crate) fn stand_in(self, rows: Range<usize>) -> Range<usize> {
        if self.covers(&rows) { self.start..self.start + rows.len() } else { rows }
    }

    #[inline(always)]
    pub(crate) fn stand_in_row(self, row: usize) -> usize {
        if row.wrapping_sub(self.start) < self.end - self.start { self.start } else { row }
    }

    /// Those that are among `rows`, counted from the first of those.
    #[inline(always)]
    pub(crate) fn within(self, rows: Range<usize>) -> Self {
        let place = |row: usize| row.min(rows.end).saturating_sub(rows.start);
        Self::new(place(self.start)..place(self.end))
    }

    #[inline(always)]
    pub(crate) fn and(self, other: Self) -> Self {
        Self::new(self.start.max(other.start)..self.end.min(other.end))
    }

    /// The rows under `len` that come before and after it.
    #[inline(always)]
    pub(crate) fn others(self, len: usize) -> [Range<usize>; 2] {
        [0..self.start, self.end..len]
    }
}
