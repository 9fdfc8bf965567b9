//! Cuts rows into tasks that end together, on cores of any speed.
//!
//! Each thread has a stretch of the rows, whose first task is half of it, the next a quarter, and so on. A thread that is
//! done takes the small last tasks of another. Equal tasks that small would be many, and each border costs work.

use std::ops::Range;

/// The most tasks in one call of the executor, so that their borrows fit on the stack.
pub(crate) const MAX_TASKS: usize = 64;
/// A task of fewer rows costs about as much to hand over as to do.
pub(super) const MIN_TASK_ROWS: usize = 2048;
/// Borders are multiples of this, so that no block of lanes is cut.
pub(super) const BORDER_ROWS: usize = 64;
/// A stretch's last tasks are a sixteenth of it at the least.
const MAX_PARTS: usize = 5;

/// The rows of each task, in order.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shares {
    rows: usize,
    stretches: usize,
    /// The tasks of each stretch.
    parts: usize,
}

impl Shares {
    pub(super) fn new(rows: usize, threads: usize) -> Self {
        let stretches = threads.min(rows.div_ceil(MIN_TASK_ROWS)).clamp(1, MAX_TASKS);
        // The last tasks may be half of the usual least, since waiting for a longer one costs more.
        let halvings = (rows / stretches / (MIN_TASK_ROWS / 2)).max(1).ilog2() as usize;
        let parts = if stretches > 1 { (1 + halvings).min(MAX_PARTS).min(MAX_TASKS / stretches) } else { 1 };
        Self { rows, stretches, parts }
    }

    /// None is empty, unless there are no rows.
    pub(crate) fn ranges(self) -> impl ExactSizeIterator<Item = Range<usize>> + Clone {
        (0..self.stretches * self.parts).map(move |task| self.border(task)..self.border(task + 1))
    }

    /// Each task's part of a column that has a value for every so many `rows`, which must divide 64.
    pub(crate) fn split<T>(self, mut column: &mut [T], rows: usize) -> impl Iterator<Item = &mut [T]> {
        self.ranges().map_while(move |share| column.split_off_mut(..share.len().div_ceil(rows)))
    }

    fn border(self, task: usize) -> usize {
        let (stretch, part, len) = (task / self.parts, task % self.parts, self.rows.div_ceil(self.stretches));
        ((stretch + 1) * len - (len >> part)).next_multiple_of(BORDER_ROWS).min(self.rows)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shares_cover_the_rows_once_and_none_is_tiny() {
        let sizes =
            std::iter::successors(Some(0), |rows| Some(rows + 1 + rows / 16)).take_while(|&rows| rows < 3 << 20);
        for (rows, threads) in sizes.flat_map(|rows| (1..80).map(move |threads| (rows, threads))) {
            let shares = Shares::new(rows, threads);
            assert!(shares.ranges().len() <= MAX_TASKS);
            let end = shares.ranges().fold(0, |end, share| {
                assert!(share.start == end && share.start % BORDER_ROWS == 0, "{shares:?}");
                assert!(share.len() >= rows.min(MIN_TASK_ROWS / 4), "{shares:?}");
                share.end
            });
            assert_eq!(end, rows);
            let mut groups = vec![(); rows.div_ceil(64)];
            let lens = shares.split(&mut groups, 64).map(|part| part.len());
            assert!(lens.eq(shares.ranges().map(|share| share.len().div_ceil(64))), "{shares:?}");
        }
    }

    #[test]
    fn each_thread_begins_with_half_of_its_stretch() {
        let lens = |threads| Shares::new(1 << 17, threads).ranges().map(|share| share.len() >> 10).collect::<Vec<_>>();
        assert_eq!(lens(1), [128]);
        assert_eq!(lens(2), [32, 16, 8, 4, 4, 32, 16, 8, 4, 4]);
    }
}
