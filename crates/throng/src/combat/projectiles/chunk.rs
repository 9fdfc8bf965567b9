//! The rows that go through the first pass together, and their flags.

use crate::exec::prefetch_stream;
use std::hint::select_unpredictable;

/// Rows that go through each loop together. A place among them fits a byte.
pub(super) const CHUNK: usize = 256;
/// Rows of the widest hot columns to a line of the cache.
pub(super) const LINE_ROWS: usize = 8;

/// A row's flag: it may touch an agent.
pub(super) const MAY_TOUCH: u8 = 1;
/// It ends, returns, meets a wall or bursts, whatever it touches.
pub(super) const IS_DUE: u8 = 1 << 1;
/// It looks for a target.
pub(super) const SEEKS: u8 = 1 << 2;

/// Asks for one line of a column's chunk after next. Scalar loops call it as they go: a whole chunk asked for at once
/// stalls the CPU for as long as reading it would.
#[inline(always)]
pub(super) fn prefetch_line<T>(column: &[T], line: usize) {
    prefetch_stream(column, 2 * CHUNK + line * LINE_ROWS, 1);
}

/// Gives a new value to each place of a column's chunk at which `keys` has this `key`. It works one out for every place,
/// so that no branch keeps it from the lanes.
#[inline(always)]
pub(super) fn replace<T: Copy, Key: Copy + PartialEq>(
    column: &mut [T],
    (keys, key): (&[Key; CHUNK], Key),
    new: impl Fn(usize, T) -> T,
) {
    for place in 0..column.len().min(CHUNK) {
        column[place] = select_unpredictable(keys[place] == key, new(place, column[place]), column[place]);
    }
}
