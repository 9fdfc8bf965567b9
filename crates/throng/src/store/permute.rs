//! Reorders columns in place, which moves a third less memory than filling second buffers.
//!
//! A task gathers a batch of its rows aside, and writes it back only after it has gathered the next. Nearly every row
//! comes from close by, so its old value is still there. The few others are *strays*, which are copied out first.

use crate::exec::prefetch_at;
use crate::index::cells::set_bits;
use bytemuck::{Pod, bytes_of, cast_slice};
use std::ops::Range;

const BATCH: usize = 512;
/// Rows gathered between requests for the next batch's memory.
const STRETCH: usize = 32;
const CACHE_LINE: usize = 64;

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
            let (len, reach, task_rows) = (random.below(4000), 1 << random.below(13), 1 + random.below(4000) as usize);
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
        }
    }
}
