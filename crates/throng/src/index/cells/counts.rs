//! Counts the discs in each bucket, and turns the counts into first rows.
//!
//! Counts are bytes, kept in the last quarter of the table that they become, so that they stay in a core's own cache.
//! Only a heap needs them wider.

use super::members::Members;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16};

/// Sets `starts` to the first row of each of the members' buckets, counting from `first_row`, and `ranks` to the number
/// of earlier members in each one's bucket.
pub(super) fn count(members: &Members<'_>, first_row: u32, starts: &mut [u32], ranks: &mut [u32], level: Level) {
    if tally(members, byte_counts(starts), ranks, |count| count.checked_add(1)).is_some() {
        dispatch!(level, simd => accumulate_bytes(simd, starts, first_row));
    } else {
        tally(members, starts, ranks, |count| Some(count + 1));
        starts.iter_mut().fold(first_row, |row, count| row + std::mem::replace(count, row));
    }
}

#[inline(always)]
fn byte_counts(starts: &mut [u32]) -> &mut [u8] {
    let buckets = starts.len();
    &mut bytemuck::cast_slice_mut(starts)[3 * buckets..]
}

/// `None` as soon as a count has no `next`.
#[inline(never)]
fn tally<Count: Copy + Default + Into<u32>>(
    members: &Members<'_>,
    counts: &mut [Count],
    ranks: &mut [u32],
    next: impl Fn(Count) -> Option<Count>,
) -> Option<()> {
    counts.fill(Count::default());
    let first_bucket = members.buckets.start;
    members.try_each_run(ranks, |_, keys, ranks| {
        for (&key, rank) in keys.iter().zip(ranks) {
            let count = &mut counts[(key - first_bucket) as usize];
            *rank = std::mem::replace(count, next(*count)?).into();
        }
        Some(())
    })
}

/// Each block of counts is read before the starts reach it.
#[inline(always)]
fn accumulate_bytes<S: Simd>(simd: S, starts: &mut [u32], first_row: u32) {
    const BLOCK: usize = 16;
    let (whole, mut row) = (starts.len() / BLOCK * BLOCK, first_row);
    for first in (0..whole).step_by(BLOCK) {
        let (front, back) = u8x16::from_slice(simd, &byte_counts(starts)[first..first + BLOCK]).widen();
        for (counts, out) in [front, back].into_iter().zip(starts[first..first + BLOCK].as_chunks_mut::<8>().0) {
            let mut sums = counts + counts.shift_elements_right::<1>(0);
            sums += sums.shift_elements_right::<2>(0);
            sums += sums.shift_elements_right::<4>(0);
            let (low, high) = (sums - counts).widen();
            (low + row).store_slice(&mut out[..4]);
            (high + row).store_slice(&mut out[4..]);
            row += u32::from(sums[7]);
        }
    }
    (whole..starts.len()).fold(row, |row, bucket| {
        let count = byte_counts(starts)[bucket];
        starts[bucket] = row;
        row + u32::from(count)
    });
}

#[cfg(test)]
mod tests {
    use super::super::GROUP;
    use super::*;
    use crate::exec::Simd;
    use crate::random::Random;

    #[test]
    fn counts_in_bytes_and_in_heaps_are_those_of_a_plain_count() {
        let mut random = Random::new(1);
        for heaped in (0..300).chain([70_000]) {
            let (all, first_row) = (1 + random.below(100), random.below(1000));
            let mut keys: Vec<u32> = (0..random.below(400)).map(|_| 1 + random.below(all)).collect();
            keys.extend(std::iter::repeat_n(0, heaped));
            let range_of = |keys: &[u32]| [*keys.iter().min().unwrap(), *keys.iter().max().unwrap()];
            let key_ranges: Vec<_> = keys.chunks(GROUP).map(range_of).collect();
            let buckets = 0..1 + random.below(all + 1);

            let mut counts = vec![0; buckets.len()];
            let own = keys.iter().filter(|key| buckets.contains(key)).map(|&key| key as usize);
            let ranks: Vec<u32> = own.map(|key| (counts[key], counts[key] += 1).0).collect();
            let starts: Vec<u32> = (0..counts.len()).map(|end| first_row + counts[..end].iter().sum::<u32>()).collect();

            let members = Members { keys: &keys, key_ranges: &key_ranges, buckets };
            for simd in Simd::all() {
                let mut found = (vec![!0; starts.len()], vec![!0; ranks.len()]);
                count(&members, first_row, &mut found.0, &mut found.1, simd.level());
                assert!(found.0 == starts && found.1 == ranks, "{heaped} in one bucket");
            }
        }
    }
}
