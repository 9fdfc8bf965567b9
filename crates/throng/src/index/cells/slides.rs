//! Brings eight consecutive discs to all their neighbours in later rows of their own class.
//!
//! Consecutive discs have nearly consecutive neighbours, so a block is tested against a block of rows that slides
//! along the columns: through one window on its own line, and one on the line below. A lane also meets discs from
//! outside its own cells, which are too far off to touch it. No lane meets a row twice.

use super::{Cells, Class, Fetch, LANES, Span, array_at};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i32x4, u32x4};
use std::ops::Range;

/// Blocks whose slides are listed at a time.
pub(crate) const BATCH_BLOCKS: usize = 32;
pub(crate) const BATCH_ROWS: usize = BATCH_BLOCKS * LANES;
/// The most slides in one round.
pub(crate) const MAX_ROUND: usize = 2 * BATCH_BLOCKS;
const ROW_BITS: u32 = 24;

/// One test of eight pairs: the number of a block in its batch, above the first row of the others.
#[derive(Clone, Copy, Default)]
pub(crate) struct Slide(u32);

impl Slide {
    #[inline(always)]
    pub(crate) fn block(self) -> usize {
        (self.0 >> ROW_BITS) as usize % BATCH_BLOCKS
    }

    /// `first` is the first row of the batch.
    #[inline(always)]
    pub(crate) fn own(self, first: usize) -> Span {
        Span(first + self.block() * LANES)
    }

    #[inline(always)]
    pub(crate) fn others(self) -> Span {
        Span((self.0 & ((1 << ROW_BITS) - 1)) as usize)
    }
}

/// The slides of a batch of blocks. They are taken in rounds, one from each window, so no loop ends on a window's
/// length, which cannot be predicted, and slides that follow each other meet different rows.
pub(crate) struct Slides {
    /// The next slide of each window, and above it the number that are left after that one.
    windows: [u64; MAX_ROUND],
    len: usize,
    /// A bit for each block with no windows: some lane's cells wrap round the table, or a slide would overrun the class.
    pub(crate) irregular: u32,
    /// A bit for each block that needs too many slides.
    pub(crate) crowded: u32,
    /// The rows that the listed slides meet on their own lines, the blocks included, and on the lines below.
    pub(crate) met: [Range<usize>; 2],
    pub(crate) total: usize,
}

impl Slides {
    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline(always)]
    pub(crate) fn take_round(&mut self, mut visit: impl FnMut(Slide)) {
        let mut kept = 0;
        for number in 0..self.len.min(MAX_ROUND) {
            let window = self.windows[number];
            visit(Slide(window as u32));
            let (next, is_last) = window.overflowing_sub((1 << 32) - 1);
            self.windows[kept % MAX_ROUND] = next;
            kept += usize::from(!is_last);
        }
        self.len = kept;
    }

    #[inline(always)]
    fn add(&mut self, block: usize, firsts: &Range<i32>) {
        let left = (firsts.end - firsts.start - 1) as u64;
        self.windows[self.len % MAX_ROUND] = left << 32 | (block as u64) << ROW_BITS | firsts.start as u64;
        self.len += usize::from(firsts.start < firsts.end);
    }
}

impl Cells {
    /// The slides of a batch of whole blocks of `class`, but for those blocks that need over `most`.
    #[inline(never)]
    pub(crate) fn slides(&self, level: Level, class: &Class, rows: Range<usize>, most: usize) -> Slides {
        let (discs, starts, stride) = (self.rows(), self.starts(class), class.stride as usize);
        let (blocks, mut corners) = ((rows.len() / LANES).min(BATCH_BLOCKS), [[0; LANES]; BATCH_BLOCKS]);
        // The lines as slices of one length, so that one check of a lane serves both.
        let len = starts.len() - 2 * stride;
        let lines = [&starts[stride..][..len], &starts[2 * stride..][..len]];
        let mut slides = Slides { windows: [0; _], len: 0, irregular: 0, crowded: 0, met: [0..0, 0..0], total: 0 };
        let (mut beside_end, mut below_start, mut below_end) = (rows.start as i32 + 1, i32::MAX, 0);
        dispatch!(level, simd => {
            let class = *class;
            for (first, corners) in rows.clone().step_by(LANES).zip(&mut corners[..blocks]) {
                let buckets = class.buckets_of(Span(first).floats(simd, discs.x), Span(first).floats(simd, discs.y));
                *corners = (buckets - (class.stride + 1)).to_array();
            }
            for turn in 0..BATCH_BLOCKS {
                // The windows of blocks side by side often overlap, so the two halves of the batch take turns.
                let block = turn / 2 + turn % 2 * (BATCH_BLOCKS / 2);
                let Some(corners) = corners[..blocks].get(block) else { continue };
                let windows = windows_of(simd, [&lines[0][..len], &lines[1][..len]], (rows.start + block * LANES) as i32, corners);
                match windows {
                    None => slides.irregular |= 1 << block,
                    Some([beside, below]) if beside.len() + below.len() > most => slides.crowded |= 1 << block,
                    Some([_, below]) if below.end as usize + LANES - 1 > class.rows().end => slides.irregular |= 1 << block,
                    Some([beside, below]) => {
                        slides.add(block, &beside);
                        slides.add(block, &below);
                        slides.total += beside.len() + below.len();
                        (beside_end, below_start, below_end) =
                            (beside_end.max(beside.end), below_start.min(below.start), below_end.max(below.end));
                    }
                }
            }
        });
        if !slides.is_empty() {
            let spanned = |start: usize, end: i32| start..end as usize + LANES - 1;
            slides.met = [spanned(rows.start, beside_end), spanned(below_start as usize, below_end)];
        }
        slides
    }

    /// For a block that is not irregular: its rows and those after them on their line, and those on the line below.
    pub(crate) fn rows_after(&self, class: &Class, first: usize) -> [Range<usize>; 2] {
        let (starts, stride) = (self.starts(class), class.stride as usize);
        let [low, high] = [first, first + LANES - 1].map(|row| self.bucket_of_row(class, row));
        [first..starts[high + 2] as usize, starts[low + stride - 1] as usize..starts[high + stride + 2] as usize]
    }

    /// Two ranges that hold `rows`, which are of `class`, and every earlier row in the cells around them.
    pub(crate) fn rows_before(&self, class: &Class, rows: Range<usize>) -> [Range<usize>; 2] {
        let (starts, reach) = (self.starts(class), class.stride as usize + 1);
        let [low, high] = [rows.start, rows.end - 1].map(|row| self.bucket_of_row(class, row));
        let wrapped = (high + reach + 1).saturating_sub(class.buckets as usize);
        [class.rows().start..starts[wrapped] as usize, starts[low.saturating_sub(reach)] as usize..rows.end]
    }

    /// Two ranges that hold `row`, every later row in the cells around it, and only rows that it is in `rows_before` of.
    pub(crate) fn rows_reached(&self, class: &Class, row: usize) -> [Range<usize>; 2] {
        let (starts, reach, buckets) = (self.starts(class), class.stride as usize + 1, class.buckets as usize);
        let bucket = self.bucket_of_row(class, row);
        let (end, wrapped) = ((bucket + reach + 1).min(buckets), buckets - reach.saturating_sub(bucket));
        [row..starts[end] as usize, starts[wrapped] as usize..class.rows().end]
    }

    fn bucket_of_row(&self, class: &Class, row: usize) -> usize {
        class.bucket_of(class.cell_of([self.rows().x[row], self.rows().y[row]])) as usize
    }
}

/// The first rows of a block's slides, on its own line and below. `corners` has the first of each lane's nine buckets.
#[inline(always)]
fn windows_of<S: Simd>(simd: S, lines: [&[u32]; 2], own: i32, corners: &[u32; LANES]) -> Option<[Range<i32>; 2]> {
    // The first lane of `low` is the first slide below, and the last lane of each of `highs` is the end of a window.
    let (mut low, mut highs) = (i32x4::splat(simd, i32::MAX), [i32x4::splat(simd, i32::MIN); 2]);
    for (lane, &corner) in corners.iter().enumerate() {
        if u64::from(corner) + 4 > lines[0].len() as u64 {
            return None;
        }
        let beside =
            u32x4::simd_from(simd, array_at::<_, 4>(lines[0], corner as usize)).bitcast::<i32x4<S>>() - lane as i32;
        let below =
            u32x4::simd_from(simd, array_at::<_, 4>(lines[1], corner as usize)).bitcast::<i32x4<S>>() - lane as i32;
        (low, highs) = (low.min(below), [highs[0].max(beside), highs[1].max(below)]);
    }
    Some([own + 1..highs[0][3], low[0].max(highs[0][3])..highs[1][3]])
}
