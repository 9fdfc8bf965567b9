//! The stable counting sort. Threads share it by ranges of buckets, so each writes rows of its own.

use super::columns::Filling;
use super::counts::count;
use super::gather::{AHEAD, Sorted, Stretch};
use super::members::Members;
use super::source::{Source, is_live, live_within};
use super::{Buffers, Cells, Class, GROUP, LANES, Survey, Uniform, set_bits};
use crate::exec::{Workers, prefetch_stream};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

/// The key of a disc that is dropped.
const VACANT: u32 = u32::MAX;
const MAX_PARTS: usize = 32;
/// Keys looked at for each part, to cut the buckets into parts with about as many discs.
const PROBES_PER_PART: usize = 16;

impl Cells {
    /// `filled` is what the whole columns still hold from the last sort, and `kept` are plain rows that hold their values.
    pub(super) fn counting_sort(
        &mut self,
        source: &impl Source,
        &Survey { count: live, uniform, .. }: &Survey,
        (filled, kept): (Option<Filling>, Uniform),
        rows_by_place: &mut [u32],
        workers: Workers<'_>,
    ) {
        let (frozen_rows, frozen_buckets) = (self.frozen_rows(), end_of_buckets(self.frozen_classes()));
        let buckets = end_of_buckets(&self.classes);
        self.columns.resize(frozen_rows + live);
        self.order.resize(frozen_rows + live, 0);
        self.starts.resize(buckets as usize + 1, 0);
        self.starts[buckets as usize] = (frozen_rows + live) as u32;
        if live == 0 {
            return;
        }

        let parts =
            source.len().div_ceil(workers.task_rows(source.len())).min(workers.executor.threads().saturating_mul(2));
        let mut ends = [buckets; MAX_PARTS];
        let ends = &mut ends[..if rows_by_place.is_empty() { parts.clamp(1, MAX_PARTS) } else { 1 }];
        choose_cuts(self.unfrozen_classes(), source, ends);
        let rows_before_cut = self.find_keys((source, uniform), &ends[..ends.len() - 1], workers);

        let filling = Filling { radius: self.only_radius(), layers: self.sole_layers() };
        let (plain, len) = (self.plain, frozen_rows + live);
        let ([before, after], plain_rows) = (plain.rows.others(len), plain.rows.rows());
        let kept = if kept.is_empty() { plain_rows.start..plain_rows.start } else { kept.rows() };
        let stretches = [
            Stretch { rows: before, filling, is_filled: filled == Some(filling) },
            Stretch { rows: plain_rows.start..kept.start, filling: plain.filling(), is_filled: false },
            Stretch { rows: kept.clone(), filling: plain.filling(), is_filled: true },
            Stretch { rows: kept.end..plain_rows.end, filling: plain.filling(), is_filled: false },
            Stretch { rows: after, filling, is_filled: filled == Some(filling) },
        ];
        let Buffers { keys, key_ranges, .. } = &self.buffers.0;
        let (discs, layers) = self.columns.as_mut();
        let mut rest = Part {
            first_bucket: frozen_buckets,
            first_row: frozen_rows,
            starts: &mut self.starts[frozen_buckets as usize..buckets as usize],
            order: &mut self.order[frozen_rows..],
            rows_by_place,
            discs: discs.map(|column| &mut column[frozen_rows..]),
            layers: &mut layers[frozen_rows..],
        };
        let end_rows = rows_before_cut.into_iter().take(ends.len() - 1).chain([live]).map(|rows| frozen_rows + rows);
        let parts = ends.iter().zip(end_rows).map(|(&end_bucket, end_row)| rest.split_off(end_bucket, end_row));
        let (level, is_shared) = (workers.simd.level(), ends.len() > 1);
        workers.for_each(parts, |mut part| {
            if is_shared {
                part.starts.fill(0);
                stretches.iter().for_each(|stretch| part.columns_in(&stretch.rows).claim(stretch));
            }
            part.sort(keys, key_ranges, level);
            stretches.iter().for_each(|stretch| part.columns_in(&stretch.rows).gather(source, stretch));
        });
    }

    /// Fills `keys` and `key_ranges`, and returns how many keys lie below each cut.
    fn find_keys(
        &mut self,
        (source, uniform): (&impl Source, Uniform),
        cuts: &[u32],
        workers: Workers<'_>,
    ) -> [usize; MAX_PARTS] {
        let (classes, Buffers { keys, key_ranges, .. }) = (&self.classes[self.frozen..], &mut self.buffers.0);
        keys.resize(source.len(), 0);
        key_ranges.resize(source.len().div_ceil(GROUP), [0; 2]);
        let totals = [const { AtomicUsize::new(0) }; MAX_PARTS];
        let (task_rows, level) = (workers.task_rows(source.len()), workers.simd.level());
        let tasks = keys.chunks_mut(task_rows).zip(key_ranges.chunks_mut(task_rows / GROUP)).enumerate();
        workers.for_each(tasks, |(task, (keys, key_ranges))| {
            dispatch!(level, simd => write_keys(simd, classes, (source, uniform), task * task_rows, keys, key_ranges));
            for (&cut, total) in cuts.iter().zip(&totals) {
                let below = |(keys, &[low, high]): (&[u32], &[u32; 2])| match (low < cut, high < cut) {
                    (false, _) => 0,
                    (true, true) => keys.len(),
                    (true, false) => keys.iter().filter(|&&key| key < cut).count(),
                };
                total.fetch_add(keys.chunks(GROUP).zip(&*key_ranges).map(below).sum(), Ordering::Relaxed);
            }
        });
        totals.map(AtomicUsize::into_inner)
    }
}

fn end_of_buckets(classes: &[Class]) -> u32 {
    classes.last().map_or(0, Class::end_bucket)
}

#[inline(always)]
fn key_of(classes: &[Class], disc: [f32; 3]) -> u32 {
    let [x, y, radius] = disc;
    match classes.iter().find(|class| radius <= class.max_radius) {
        Some(class) if is_live(disc) => class.first_bucket + class.bucket_of(class.cell_of([x, y])),
        _ => VACANT,
    }
}

/// Lowers all but the last of `ends` to share out the discs. Any choice gives the same order.
fn choose_cuts(classes: &[Class], source: &impl Source, ends: &mut [u32]) {
    let parts = ends.len();
    if parts > 1 {
        let mut probes = [0; MAX_PARTS * PROBES_PER_PART];
        let probes = &mut probes[..parts * PROBES_PER_PART];
        let gap = source.len() / probes.len();
        probes.iter_mut().zip(0..).for_each(|(key, probe)| *key = key_of(classes, source.disc(probe * gap)));
        probes.sort_unstable();
        for (end, &key) in ends.iter_mut().zip(probes.iter().step_by(PROBES_PER_PART).skip(1)) {
            *end = key.min(*end);
        }
    }
}

/// One class of each group is done in the lanes, and the rest one at a time.
#[inline(always)]
fn write_keys<S: Simd>(
    simd: S,
    classes: &[Class],
    (source, uniform): (&impl Source, Uniform),
    first: usize,
    keys: &mut [u32],
    key_ranges: &mut [[u32; 2]],
) {
    let Some(&(mut main)) = classes.iter().max_by_key(|class| class.rows().len()) else { return };
    let is_whole = main.rows().len() == source.len();
    for ((group, key_range), first) in keys.chunks_mut(GROUP).zip(key_ranges).zip((first..).step_by(GROUP)) {
        let part = source.part_knowing(first..first + group.len(), uniform);
        part.prefetch(AHEAD, GROUP);
        prefetch_stream(group, AHEAD, GROUP);
        let ends = [0, group.len() - 1].map(|place| part.radii()[place]);
        let holds_ends = |class: &Class| ends.iter().all(|end| (class.min_radius..=class.max_radius).contains(end));
        if !holds_ends(&main) {
            main = classes.iter().copied().find(holds_ends).unwrap_or(main);
        }
        let radii = [main.min_radius, main.max_radius];
        let mut usual_bits = [0; GROUP / LANES];
        let outs = group.as_chunks_mut::<LANES>().0.iter_mut().zip(&mut usual_bits);
        for (number, (out, usual_bits)) in outs.enumerate() {
            let block = part.block(simd, number * LANES);
            (main.buckets_of(block[0], block[1]) + main.first_bucket).store_array(out);
            *usual_bits = if is_whole { u8::MAX } else { live_within(block, radii).to_bitmask() as u8 };
        }
        for member in set_bits(!u64::from_le_bytes(usual_bits) & u64::MAX >> (GROUP - group.len())) {
            group[member] = key_of(classes, source.disc(first + member));
        }
        *key_range =
            [group.iter().fold(u32::MAX, |low, &key| low.min(key)), group.iter().fold(0, |high, &key| high.max(key))];
    }
}

/// A range of buckets, and the rows that their discs go to.
struct Part<'a> {
    first_bucket: u32,
    first_row: usize,
    starts: &'a mut [u32],
    order: &'a mut [u32],
    /// Empty, or else there is but one part.
    rows_by_place: &'a mut [u32],
    discs: [&'a mut [f32]; 3],
    layers: &'a mut [u32],
}

impl<'a> Part<'a> {
    /// Takes away everything before a bucket and its first row.
    fn split_off(&mut self, end_bucket: u32, end_row: usize) -> Self {
        fn take<'a, T>(slice: &mut &'a mut [T], len: usize) -> &'a mut [T] {
            slice.split_off_mut(..len).expect("cuts are in order")
        }
        let (buckets, rows) = ((end_bucket - self.first_bucket) as usize, end_row - self.first_row);
        Self {
            first_bucket: std::mem::replace(&mut self.first_bucket, end_bucket),
            first_row: std::mem::replace(&mut self.first_row, end_row),
            starts: take(&mut self.starts, buckets),
            order: take(&mut self.order, rows),
            rows_by_place: std::mem::take(&mut self.rows_by_place),
            discs: self.discs.each_mut().map(|column| take(column, rows)),
            layers: take(&mut self.layers, rows),
        }
    }

    /// Its own among `rows`.
    fn columns_in(&mut self, rows: &Range<usize>) -> Sorted<'_> {
        let own = Uniform::new(rows.clone()).within(self.first_row..self.first_row + self.order.len()).rows();
        let discs = self.discs.each_mut().map(|column| &mut column[own.clone()]);
        Sorted { order: &self.order[own.clone()], discs, layers: &mut self.layers[own] }
    }

    /// Each loop has one access to memory that jumps about, so that many of those are under way at once.
    fn sort(&mut self, keys: &[u32], key_ranges: &[[u32; 2]], level: Level) {
        let (first_bucket, first_row) = (self.first_bucket, self.first_row as u32);
        let members = Members { keys, key_ranges, buckets: first_bucket..first_bucket + self.starts.len() as u32 };
        let (starts, order, rows_by_place) = (&mut *self.starts, &mut *self.order, &mut *self.rows_by_place);
        // The x column is free until the discs are gathered.
        let rows = bytemuck::cast_slice_mut(self.discs[0]);
        count(&members, first_row, starts, rows, level);
        members.each_run(rows, |_, keys, rows| {
            rows.iter_mut().zip(keys).for_each(|(rank, &key)| *rank += starts[(key - first_bucket) as usize]);
        });
        members.each_run(rows, |first, _, rows| {
            rows.iter().zip(first as u32..).for_each(|(&row, place)| order[(row - first_row) as usize] = place);
            if let Some(listed) = rows_by_place.get_mut(first..first + rows.len()) {
                listed.copy_from_slice(rows);
            }
        });
    }
}
