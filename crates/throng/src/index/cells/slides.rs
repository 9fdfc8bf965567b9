//! Brings eight consecutive discs to all their neighbours in later rows of their own class.
//!
//! Consecutive discs have nearly consecutive neighbours, so a block is tested against a block of rows that slides
//! along the columns: through one window on its own line, and one on the line below. A lane also meets discs from
//! outside its own cells, which are too far off to touch it. No lane meets a row twice.

use super::{Cells, Class, LANES, Source, Span, append};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i32x4, i32x8, u32x4, u32x8};
use std::ops::Range;

/// Blocks whose windows are found at a time.
pub(crate) const BATCH_BLOCKS: usize = 32;
pub(crate) const BATCH_ROWS: usize = BATCH_BLOCKS * LANES;
const WINDOWS: usize = 2 * BATCH_BLOCKS;
/// The most slides in a `SlideList`.
pub(crate) const MAX_LISTED: usize = 8 * WINDOWS;
const ROW_BITS: u32 = 24;

/// One test of eight pairs: the first own row, counted from the start of its batch, above the first of the others.
#[derive(Clone, Copy, Default)]
pub(crate) struct Slide(u32);

impl Slide {
    /// The number of the own block in its batch.
    #[inline(always)]
    pub(crate) fn block(self) -> usize {
        (self.0 >> ROW_BITS) as usize / LANES
    }

    /// The own rows and the others. `first` is the first row of the batch.
    #[inline(always)]
    pub(crate) fn spans(self, first: usize) -> [Span; 2] {
        [Span(first + (self.0 >> ROW_BITS) as usize), Span((self.0 & ((1 << ROW_BITS) - 1)) as usize)]
    }
}

/// Slides that are ready for their tests.
pub(crate) struct SlideList {
    slides: [u32; MAX_LISTED],
    len: usize,
}

impl SlideList {
    pub(crate) fn new() -> Self {
        Self { slides: [0; _], len: 0 }
    }

    #[inline(always)]
    pub(crate) fn iter(&self) -> impl Iterator<Item = Slide> {
        self.slides[..self.len].iter().copied().map(Slide)
    }
}

/// The slides of a batch of blocks. They are listed in rounds, one from each window, so no loop ends on a window's
/// length, which cannot be predicted, and slides that follow each other meet different rows.
pub(crate) struct Slides {
    /// The first slide of each window, and the number in it.
    firsts: [u32; WINDOWS],
    lens: [i32; WINDOWS],
    /// Those that are still to be listed.
    rounds: Range<i32>,
    /// A bit for each block with no windows: some lane's cells wrap round the table, or a slide would overrun the class.
    pub(crate) irregular: u32,
    /// A bit for each block that needs too many slides.
    pub(crate) crowded: u32,
    /// The rows that the slides meet on their own lines, the blocks included, and on the lines below.
    pub(crate) met: [Range<usize>; 2],
    pub(crate) total: usize,
}

impl Slides {
    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.rounds.is_empty()
    }

    /// Replaces `list` with the next rounds, as many as surely fit.
    #[inline(never)]
    pub(crate) fn take(&mut self, level: Level, list: &mut SlideList) {
        (list.len, self.rounds.start) = dispatch!(level, simd => {
            let (mut len, mut round) = (0, self.rounds.start);
            while round < self.rounds.end && len <= MAX_LISTED - WINDOWS {
                for (&firsts, &lens) in self.firsts.as_chunks().0.iter().zip(self.lens.as_chunks().0) {
                    let are_open = i32x8::simd_from(simd, lens).simd_gt(round);
                    len = append(&mut list.slides, len, u32x8::simd_from(simd, firsts) + round as u32, are_open);
                }
                round += 1;
            }
            (len, round)
        });
    }

    /// Finds the windows of each block of `corners`. `rows` run from the batch's first to the end of its class.
    #[inline(always)]
    fn open<S: Simd>(&mut self, simd: S, lines: [&[u32]; 2], corners: &[[u32; LANES]], rows: Range<i32>, most: usize) {
        let (mut beside_end, mut below_start, mut below_end) = (rows.start + 1, i32::MAX, 0);
        for (block, corners) in corners.iter().enumerate().take(BATCH_BLOCKS) {
            let own = rows.start + (block * LANES) as i32;
            let Some([beside, below]) = windows_of(simd, lines, own, corners) else {
                self.irregular |= 1 << block;
                continue;
            };
            let lens = [beside.end - beside.start, below.end - below.start];
            if (lens[0] + lens[1]) as usize > most {
                self.crowded |= 1 << block;
            } else if below.end + LANES as i32 - 1 > rows.end {
                self.irregular |= 1 << block;
            } else {
                // The windows of blocks side by side often overlap, so the two halves of the batch take turns.
                let turn = block % (BATCH_BLOCKS / 2) * 2 + block / (BATCH_BLOCKS / 2);
                let tag = ((block * LANES) as u32) << ROW_BITS;
                self.firsts.as_chunks_mut().0[turn] = [tag | beside.start as u32, tag | below.start as u32];
                self.lens.as_chunks_mut().0[turn] = lens;
                (beside_end, below_start, below_end) =
                    (beside_end.max(beside.end), below_start.min(below.start), below_end.max(below.end));
            }
        }
        self.rounds.end = self.lens.iter().fold(0, |most, &len| most.max(len));
        self.total = self.lens.iter().sum::<i32>() as usize;
        if !self.is_empty() {
            let spanned = |start: i32, end: i32| start as usize..end as usize + LANES - 1;
            self.met = [spanned(rows.start, beside_end), spanned(below_start, below_end)];
        }
    }
}

impl Cells {
    /// The slides of a batch of whole blocks of `class`, but for those blocks that need over `most`.
    #[inline(never)]
    pub(crate) fn slides(&self, level: Level, class: &Class, rows: Range<usize>, most: usize) -> Slides {
        let (discs, starts, stride) = (self.rows(), self.starts(class), class.stride as usize);
        let (blocks, mut corners) = ((rows.len() / LANES).min(BATCH_BLOCKS), [[0; LANES]; BATCH_BLOCKS]);
        let (firsts, lens, met) = ([0; _], [0; _], [0..0, 0..0]);
        let mut slides = Slides { firsts, lens, rounds: 0..0, irregular: 0, crowded: 0, met, total: 0 };
        dispatch!(level, simd => {
            let (class, corners) = (*class, &mut corners[..blocks]);
            let [x, y] = [discs.x, discs.y].map(|column| column[rows.start..].as_chunks::<LANES>().0);
            for ((corners, &x), &y) in corners.iter_mut().zip(x).zip(y) {
                *corners = (class.buckets_of(x.simd_into(simd), y.simd_into(simd)) - (class.stride + 1)).to_array();
            }
            // The lines as slices of one length, so that one check of a lane serves both.
            let len = starts.len() - 2 * stride;
            let lines = [&starts[stride..][..len], &starts[2 * stride..][..len]];
            slides.open(simd, lines, corners, rows.start as i32..class.rows().end as i32, most);
        });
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

    /// A least and a greatest y of the cells that some rows of a class are in.
    pub(crate) fn band_of(&self, class: &Class, rows: Range<usize>) -> [f32; 2] {
        if class.shares_buckets() {
            return [f32::NEG_INFINITY, f32::INFINITY];
        }
        let band = class.centers_in([rows.start, rows.end - 1].map(|row| class.cell_of(self.rows().center(row))));
        [band.min[1], band.max[1]]
    }

    fn bucket_of_row(&self, class: &Class, row: usize) -> usize {
        class.bucket_of(class.cell_of([self.rows().x[row], self.rows().y[row]])) as usize
    }
}

/// The first rows of a block's slides, on its own line and below. `corners` has the first of each lane's nine buckets.
#[inline(always)]
fn windows_of<S: Simd>(simd: S, lines: [&[u32]; 2], own: i32, corners: &[u32; LANES]) -> Option<[Range<i32>; 2]> {
    // As a tree and not a loop, which the compiler would not unroll for wasm.
    macro_rules! reach {
        ($lane:expr) => {
            Reach::at(simd, lines, corners[$lane] as usize)?
        };
        ($lane:expr, $gap:literal $(, $finer:literal)*) => {
            reach!($lane $(, $finer)*).with(reach!($lane + $gap $(, $finer)*), $gap)
        };
    }
    let Reach { low, highs } = reach!(0, 4, 2, 1);
    // Neither ends before it starts, since each lane's own row lies within its buckets.
    Some([own + 1..highs[0][3], low[0].max(highs[0][3])..highs[1][3]])
}

/// The rows that some lanes need, as the first rows of slides. The first value of `low` is the first slide below, and
/// the last value of each of `highs` is the end of a window.
struct Reach<S: Simd> {
    low: i32x4<S>,
    highs: [i32x4<S>; 2],
}

impl<S: Simd> Reach<S> {
    #[inline(always)]
    fn at(simd: S, lines: [&[u32]; 2], corner: usize) -> Option<Self> {
        if corner > lines[0].len().checked_sub(4)? {
            return None;
        }
        let beside = u32x4::from_slice(simd, &lines[0][corner..corner + 4]).bitcast();
        let below = u32x4::from_slice(simd, &lines[1][corner..corner + 4]).bitcast();
        Some(Self { low: below, highs: [beside, below] })
    }

    /// With the lanes that begin `gap` lanes on.
    #[inline(always)]
    fn with(self, later: Self, gap: i32) -> Self {
        let highs = [self.highs[0].max(later.highs[0] - gap), self.highs[1].max(later.highs[1] - gap)];
        Self { low: self.low.min(later.low - gap), highs }
    }
}
