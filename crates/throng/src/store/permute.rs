//! Reorders columns in place, which moves a third less memory than filling second buffers.
//!
//! A task gathers a batch of its rows aside, and writes it back only after it has gathered the next. Nearly every row
//! comes from close by, so its old value is still there. The few others are *strays*, which are copied out first.
//! Where there are too many of those, as at the first sort, rows are swapped into place instead.

use crate::exec::{MAX_TASKS, Shares, prefetch_at, prefetch_stream, read_ahead};
use crate::index::cells::{GROUP, Uniform, set_bits};
use crate::macros::reserve_total;
use bytemuck::{Pod, cast_slice};
use std::ops::Range;

/// Two of 512 fit the first cache. Wasm has no prefetch and pays more for strays, so there a batch is longer than a line
/// of cells in a crowd of half a million.
const BATCH: usize = if cfg!(target_family = "wasm") { 1024 } else { 512 };
/// Rows gathered between requests for the next batch's memory.
const STRETCH: usize = 32;
const CACHE_LINE: usize = 64;
/// Bytes.
const SHORT_COPY: usize = 2048;

/// There is room for one row in this many to be a stray.
const ROWS_PER_STRAY: usize = 10;
/// A task always has room for this many strays.
const MIN_ROOM: usize = 2048;

/// Rows are swapped in at most so many blocks, of at least so many rows. One such block fits a core's own cache.
const MAX_BLOCKS: usize = 256;
const MIN_BLOCK: usize = 4096;
const ROWS_AHEAD: usize = 4;

/// Its sizes change the speed of a reordering and nothing else.
#[derive(Debug, Default)]
pub(super) struct ReorderScratch<Stray> {
    strays: Vec<Stray>,
}

heap_bytes!(ReorderScratch<T> { strays });

impl<Stray: Clone + Default> ReorderScratch<Stray> {
    /// The room for each task's strays.
    pub(super) fn lists(&mut self, shares: Shares) -> impl Iterator<Item = &mut [Stray]> {
        let rooms = shares.ranges().map(|rows| (rows.len() / ROWS_PER_STRAY).max(MIN_ROOM).min(rows.len()));
        self.strays.resize(self.strays.len().max(rooms.clone().sum()), Stray::default());
        let mut rest = &mut self.strays[..];
        rooms.map_while(move |room| rest.split_off_mut(..room))
    }

    /// For any number of tasks.
    pub(super) fn reserve(&mut self, rows: usize) {
        reserve_total(&mut self.strays, rows.min(rows / ROWS_PER_STRAY + MAX_TASKS * MIN_ROOM));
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

/// A task's part of one column, or a pair of such, which are then gathered in one loop.
pub(super) trait Columns {
    type Values: Copy;
    type Batch;

    fn new_batch() -> Self::Batch;
    fn len(&self) -> usize;
    /// With columns that are plainly of this length, one check of a row serves all.
    fn cut_to(self, len: usize) -> Self;
    fn get(&self, row: usize) -> Self::Values;
    fn put(batch: &mut Self::Batch, place: usize, values: Self::Values);
    fn store(&mut self, rows: Range<usize>, batch: &Self::Batch);
    /// Asks for `STRETCH` rows.
    fn prefetch(&self, first: usize);
    /// Of a batch.
    fn read_ahead(&self, first: usize);
}

/// Some CPUs take ten times as long over a large copy whose two ends lie differently in their lines.
#[repr(align(64))]
pub(super) struct Aligned<T>(pub(super) [T; BATCH]);

impl<T: Copy + Default> Columns for &mut [T] {
    type Values = T;
    type Batch = Aligned<T>;

    #[inline(always)]
    fn new_batch() -> Self::Batch {
        Aligned([T::default(); BATCH])
    }

    #[inline(always)]
    fn len(&self) -> usize {
        <[T]>::len(self)
    }

    #[inline(always)]
    fn cut_to(self, len: usize) -> Self {
        &mut self[..len]
    }

    #[inline(always)]
    fn get(&self, row: usize) -> T {
        self[row]
    }

    #[inline(always)]
    fn put(batch: &mut Self::Batch, place: usize, value: T) {
        batch.0[place] = value;
    }

    #[inline(always)]
    fn store(&mut self, rows: Range<usize>, batch: &Self::Batch) {
        // A column may start anywhere in a line, so it takes short copies.
        let each = SHORT_COPY / size_of::<T>();
        self[rows]
            .chunks_mut(each)
            .zip(batch.0.chunks(each))
            .for_each(|(to, from)| to.copy_from_slice(&from[..to.len()]));
    }

    #[inline(always)]
    fn prefetch(&self, first: usize) {
        prefetch_stream(self, first, STRETCH);
    }

    #[inline(always)]
    fn read_ahead(&self, first: usize) {
        read_ahead(self, first, BATCH);
    }
}

impl<A: Columns, B: Columns> Columns for (A, B) {
    type Values = (A::Values, B::Values);
    type Batch = (A::Batch, B::Batch);

    #[inline(always)]
    fn new_batch() -> Self::Batch {
        (A::new_batch(), B::new_batch())
    }

    #[inline(always)]
    fn len(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    fn cut_to(self, len: usize) -> Self {
        (self.0.cut_to(len), self.1.cut_to(len))
    }

    #[inline(always)]
    fn get(&self, row: usize) -> Self::Values {
        (self.0.get(row), self.1.get(row))
    }

    #[inline(always)]
    fn put(batch: &mut Self::Batch, place: usize, values: Self::Values) {
        A::put(&mut batch.0, place, values.0);
        B::put(&mut batch.1, place, values.1);
    }

    #[inline(always)]
    fn store(&mut self, rows: Range<usize>, batch: &Self::Batch) {
        self.0.store(rows.clone(), &batch.0);
        self.1.store(rows, &batch.1);
    }

    #[inline(always)]
    fn prefetch(&self, first: usize) {
        self.0.prefetch(first);
        self.1.prefetch(first);
    }

    #[inline(always)]
    fn read_ahead(&self, first: usize) {
        self.0.read_ahead(first);
        self.1.read_ahead(first);
    }
}

/// Rows of a task's part whose batches need no gathering.
#[derive(Clone, Copy)]
pub(super) enum Skip {
    /// They are all alike, so a batch is skipped if it also comes from among them.
    Alike(Uniform),
    /// They have their new values already.
    Kept(Uniform),
}

impl Skip {
    pub(super) const NONE: Self = Self::Kept(Uniform::NONE);

    /// `order` is that of `rows`, in a part that begins at row `first`.
    #[inline(always)]
    fn takes(self, rows: &Range<usize>, order: &[u32], first: usize) -> bool {
        match self {
            Self::Kept(kept) => kept.covers(rows),
            Self::Alike(alike) => {
                let (from, span) = ((first + alike.rows().start) as u32, alike.rows().len() as u32);
                alike.covers(rows) && order.iter().fold(0, |most, row| most.max(row.wrapping_sub(from))) < span
            }
        }
    }
}

/// Makes row `i` what row `order[i]` was, in a task's part of some columns, which begins at row `first`. `strays` gives
/// their rows and values in order, and `placed` is shown each batch with its rows.
#[inline(never)]
pub(super) fn permute<C: Columns>(
    (first, columns): (usize, C),
    (order, skip): (&[u32], Skip),
    strays: impl Iterator<Item = (usize, C::Values)>,
    mut placed: impl FnMut(Range<usize>, &C::Batch),
) {
    let len = columns.len();
    let (order, mut strays) = (&order[first.min(order.len())..order.len().min(first + len)], strays.peekable());
    let (mut columns, [mut gathered, mut waiting]) = (columns.cut_to(len), [&mut C::new_batch(), &mut C::new_batch()]);
    let mut due = 0..0;
    for (order, start) in order.chunks(BATCH).zip((0..).step_by(BATCH)) {
        let rows = start..start + order.len();
        if skip.takes(&rows, order, first) {
            while strays.next_if(|&(row, _)| row < first + rows.end).is_some() {}
            continue;
        }
        // Past the next line of cells, which some of these rows come from.
        columns.read_ahead(rows.start + 2 * BATCH);
        columns = gather((first, columns), order, rows.end, gathered);
        while let Some((row, values)) = strays.next_if(|&(row, _)| row < first + rows.end) {
            C::put(gathered, row - first - rows.start, values);
        }
        placed(first + rows.start..first + rows.end, gathered);
        columns.store(due, waiting);
        (due, gathered, waiting) = (rows, waiting, gathered);
    }
    columns.store(due, waiting);
}

/// Fills a batch with those rows of `order` that the columns have, and asks for the rows from `ahead` on.
#[inline(never)]
fn gather<C: Columns>((first, columns): (usize, C), order: &[u32], ahead: usize, batch: &mut C::Batch) -> C {
    let len = columns.len();
    let (columns, (stretches, rest)) = (columns.cut_to(len), order.as_chunks::<STRETCH>());
    let mut take = |place: usize, from: u32| {
        let from = (from as usize).wrapping_sub(first);
        if from < len {
            C::put(batch, place, columns.get(from));
        }
    };
    for (number, order) in stretches.iter().enumerate().take(BATCH / STRETCH) {
        columns.prefetch(ahead + number * STRETCH);
        prefetch_stream(order, BATCH, STRETCH);
        (0..STRETCH).for_each(|place| take(number * STRETCH + place, order[place]));
    }
    rest.iter().zip(stretches.len() * STRETCH..).for_each(|(&from, place)| take(place, from));
    columns
}

/// The whole batches round the middle of a column whose rows all have the same bits.
pub(super) fn uniform_run<T: Pod>(column: &[T]) -> Range<usize> {
    let (words, middle) = (cast_slice::<T, u32>(column), column.len() / 2 / BATCH * BATCH);
    let Some(&usual) = words.get(middle) else { return 0..0 };
    // Not by comparing slices, which wasm does byte by byte.
    let is_usual = |words: &&[u32]| words.iter().fold(0, |odd, &word| odd | (word ^ usual)) == 0;
    let before = words[..middle].rchunks(BATCH).take_while(is_usual).count();
    let after = words[middle..].chunks(BATCH).take_while(is_usual).count();
    middle - before * BATCH..words.len().min(middle + after * BATCH)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn in_place_is_as_good_as_a_second_buffer() {
        let (mut random, mut skipped) = (Random::new(1), 0);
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
                permute((first, part), (&order, Skip::NONE), strays.into_iter(), |rows, batch| {
                    assert_eq!(rows.start, shown.len());
                    shown.extend_from_slice(&batch.0[..rows.len()]);
                });
            }
            let expected: Vec<u32> = order.iter().map(|&from| old[from as usize]).collect();
            assert!(column[..order.len()] == expected && shown == expected);

            let mut mostly: Vec<u32> = (0..len).map(|row| if random.below(3000) == 0 { row } else { 0 }).collect();
            let before = mostly.clone();
            for (first, part) in (0..).step_by(4 * task_rows).zip(mostly.chunks_mut(4 * task_rows)) {
                let (mut strays, uniform) = (Vec::new(), Skip::Alike(Uniform::new(uniform_run(part))));
                each_stray(&order, first..first + part.len(), |row, from| strays.push((row, before[from])));
                skipped += order.len().saturating_sub(first).min(part.len());
                permute((first, part), (&order, uniform), strays.into_iter(), |rows, _| skipped -= rows.len());
            }
            assert!(order.iter().zip(mostly).all(|(&from, value)| before[from as usize] == value));

            let mut swapped = old.clone();
            each_swap(&order, &mut vec![0; old.len()], |request| {
                if let Request::Swap(a, b) = request {
                    swapped.swap(a, b);
                }
            });
            assert!(swapped[..order.len()] == expected);
        }
        assert!(skipped > 10_000, "{skipped}");
    }
}
