//! Reorders columns in place, which moves a third less memory than filling second buffers.
//!
//! A task gathers a batch of its rows aside, and writes it back only after it has gathered the next. Nearly every row
//! comes from close by, so its old value is still there. The few others are *strays*, which are copied out first.
//! Where there are too many of those, as at the first sort, rows are swapped into place instead.

use super::columns::Stray;
use crate::exec::{MAX_TASKS, prefetch_at};
use crate::index::cells::set_bits;
use crate::macros::{heap_bytes, reserve_total};
use bytemuck::{Pod, bytes_of, cast_slice};
use std::ops::Range;

const BATCH: usize = 512;
/// Rows gathered between requests for the next batch's memory.
const STRETCH: usize = 32;
const CACHE_LINE: usize = 64;

/// There is room for one row in this many to be a stray.
const ROWS_PER_STRAY: usize = 8;
/// A task always has room for this many strays.
const MIN_ROOM: usize = 2048;

/// Rows are swapped in at most so many blocks, of at least so many rows. One such block fits a core's own cache.
const MAX_BLOCKS: usize = 256;
const MIN_BLOCK: usize = 4096;
const ROWS_AHEAD: usize = 4;

/// Its sizes change the speed of a reordering and nothing else.
#[derive(Debug, Default)]
pub(super) struct ReorderScratch {
    pub(super) strays: Vec<Stray>,
}

impl ReorderScratch {
    /// Returns how many strays each task has room for.
    pub(super) fn fit(&mut self, rows: usize, task_rows: usize) -> usize {
        let room = (task_rows / ROWS_PER_STRAY).max(MIN_ROOM).min(rows.max(1));
        let len = self.strays.len().max(room * rows.div_ceil(task_rows));
        self.strays.resize(len, Stray::default());
        room
    }

    pub(super) fn reserve(&mut self, rows: usize) {
        // For any number of tasks, of which the last may be nearly empty.
        reserve_total(&mut self.strays, (rows / ROWS_PER_STRAY).max(rows.min(MAX_TASKS * MIN_ROOM)) + 2 * MIN_ROOM);
    }

    pub(super) fn heap_bytes(&self) -> usize {
        heap_bytes(&self.strays)
    }
}

/// What [`each_swap`] asks for.
pub(super) enum Request {
    Swap(usize, usize),
    Prefetch(usize),
}

/// Gives swaps, after which row `i` is what row `order[i]` was. `homes` is scratch, with an entry for each row.
///
/// Following the order's cycles would wait for memory at every swap. So rows are first dealt into blocks, each of
/// which fills from its start, and the cycles then stay within a block.
#[inline]
pub(super) fn each_swap(order: &[u32], homes: &mut [u32], mut request: impl FnMut(Request)) {
    let len = homes.len();
    homes.fill(u32::MAX);
    order.iter().zip(0..).for_each(|(&from, row)| homes[from as usize] = row);
    if order.len() < len {
        let dropped = homes.iter_mut().filter(|home| **home == u32::MAX);
        dropped.zip(order.len() as u32..).for_each(|(home, row)| *home = row);
    }
    let bits = len.div_ceil(MAX_BLOCKS).max(MIN_BLOCK).next_power_of_two().ilog2();
    let block_of = |home: u32| (home >> bits) as usize;
    let mut unfilled: [usize; MAX_BLOCKS] = std::array::from_fn(|block| block << bits);
    for block in 0..len.div_ceil(1 << bits) {
        let end = len.min((block + 1) << bits);
        for row in unfilled[block]..end {
            let mut home = homes[row];
            while block_of(home) != block {
                let mut free = unfilled[block_of(home)];
                while block_of(homes[free]) == block_of(home) {
                    free += 1;
                }
                unfilled[block_of(home)] = free + 1;
                prefetch_at(homes, free + CACHE_LINE / size_of::<u32>());
                request(Request::Prefetch(free + ROWS_AHEAD));
                request(Request::Swap(row, free));
                home = std::mem::replace(&mut homes[free], home);
            }
            homes[row] = home;
        }
        (block << bits..end).step_by(2).for_each(|row| request(Request::Prefetch(row)));
        for row in block << bits..end {
            let mut home = homes[row];
            while home as usize != row {
                request(Request::Swap(row, home as usize));
                home = std::mem::replace(&mut homes[home as usize], home);
            }
        }
    }
}

/// Visits, in order, each stray among a task's `rows`, with the row that it comes from.
pub(super) fn each_stray(order: &[u32], rows: Range<usize>, mut visit: impl FnMut(usize, usize)) {
    const GROUP: usize = u64::BITS as usize;
    for (group, first) in
        order[rows.start.min(order.len())..rows.end.min(order.len())].chunks(GROUP).zip((0..).step_by(GROUP))
    {
        let intact = (rows.start + (first / BATCH).saturating_sub(1) * BATCH) as u32..rows.end as u32;
        if !group.iter().fold(true, |all, from| all & intact.contains(from)) {
            let strays = group.iter().rfold(0, |bits: u64, from| bits << 1 | u64::from(!intact.contains(from)));
            set_bits(strays).for_each(|member| visit(rows.start + first + member, group[member] as usize));
        }
    }
}

/// Makes row `i` what row `order[i]` was, in a task's part of a column, which begins at row `first`. `strays` gives
/// their rows and values in order, and `placed` is shown each batch with its first row.
#[inline]
pub(super) fn permute<T: Copy + Default>(
    (first, column): (usize, &mut [T]),
    order: &[u32],
    strays: impl Iterator<Item = (usize, T)>,
    mut placed: impl FnMut(usize, &[T]),
) {
    let (order, mut strays) =
        (&order[first.min(order.len())..order.len().min(first + column.len())], strays.peekable());
    let [mut gathered, mut waiting] = [&mut [T::default(); BATCH], &mut [T::default(); BATCH]];
    let mut due = 0..0;
    for order in order.chunks(BATCH) {
        let (batch, rows) = (&mut gathered[..order.len()], due.end..due.end + order.len());
        for (number, (values, order)) in batch.chunks_mut(STRETCH).zip(order.chunks(STRETCH)).enumerate() {
            let ahead = rows.end + number * STRETCH;
            (0..STRETCH).step_by(CACHE_LINE / size_of::<T>()).for_each(|row| prefetch_at(column, ahead + row));
            for (value, &from) in values.iter_mut().zip(order) {
                if let Some(&old) = column.get((from as usize).wrapping_sub(first)) {
                    *value = old;
                }
            }
        }
        while let Some((row, value)) = strays.next_if(|&(row, _)| row < first + rows.end) {
            batch[row - first - rows.start] = value;
        }
        placed(first + rows.start, batch);
        column[due.clone()].copy_from_slice(&waiting[..due.len()]);
        (due, gathered, waiting) = (rows, waiting, gathered);
    }
    column[due.clone()].copy_from_slice(&waiting[..due.len()]);
}

/// Whether a part of a column and its strays all have the same bits, so that no order changes it.
pub(super) fn is_uniform<T: Pod>(column: &[T], mut strays: impl Iterator<Item = T>) -> bool {
    let Some(first) = column.first().map(bytes_of) else { return true };
    cast_slice::<T, u8>(&column[1..]) == cast_slice::<T, u8>(&column[..column.len() - 1])
        && strays.all(|stray| bytes_of(&stray) == first)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn one_odd_value_or_stray_is_not_uniform() {
        assert!(is_uniform(&[2.0_f32; 9], [2.0].into_iter()));
        assert!(
            !is_uniform(&[2.0_f32; 9], [2.0, 3.0].into_iter()) && !is_uniform(&[0.0_f32, 0.0, -0.0], [].into_iter())
        );
    }

    #[test]
    fn in_place_is_as_good_as_a_second_buffer() {
        let mut random = Random::new(1);
        for _ in 0..300 {
            let (len, reach, task_rows) =
                (random.below(14_000), 1 << random.below(16), 1 + random.below(4000) as usize);
            let mut order: Vec<u32> = (0..len).filter(|_| random.below(10) > 0).collect();
            order.sort_by_cached_key(|row| row + random.below(reach));
            let old: Vec<u32> = (0..len).map(|row| !row).collect();
            let (mut column, mut shown) = (old.clone(), Vec::new());
            for (first, part) in (0..).step_by(task_rows).zip(column.chunks_mut(task_rows)) {
                let mut strays = Vec::new();
                each_stray(&order, first..first + part.len(), |row, from| strays.push((row, old[from])));
                permute((first, part), &order, strays.into_iter(), |row, batch| {
                    assert_eq!(row, shown.len());
                    shown.extend_from_slice(batch);
                });
            }
            let expected: Vec<u32> = order.iter().map(|&from| old[from as usize]).collect();
            assert!(column[..order.len()] == expected && shown == expected);

            let mut swapped = old.clone();
            each_swap(&order, &mut vec![0; old.len()], |request| {
                if let Request::Swap(a, b) = request {
                    swapped.swap(a, b);
                }
            });
            assert!(swapped[..order.len()] == expected);
        }
    }
}
