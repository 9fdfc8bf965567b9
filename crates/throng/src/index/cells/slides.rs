//! Brings eight consecutive discs to all their neighbours in their own class.
//!
//! Consecutive discs have nearly consecutive neighbours, so a block is tested against a block of rows that slides
//! along the columns. It takes about half as many slides to cover every lane's nine cells as those cells, taken
//! together, have discs. A lane also meets discs from outside its own nine cells, which are too far off to touch it.

use super::{Cells, Class, Fetch, LANES, Span, array_at};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i32x4, u32x4};
use std::ops::Range;

/// Windows are found for this many blocks at a time. That work is a long chain, and stalls less in a loop of its own.
pub(crate) const BLOCKS_AT_ONCE: usize = 32;

/// The first rows of a block's slides: those for the line above, for the own line before and after the block itself,
/// and for the line below. They are in order and apart, and only the first may start before the class's rows.
pub(crate) type Windows = [Range<i32>; 4];

impl Cells {
    /// The windows of each whole block of `rows`, which are of `class`. A block has none if some lane's cells wrap
    /// round the table, or its last slide would overrun the class. Without `BEFORE`, the first two mean nothing.
    #[inline(never)]
    pub(crate) fn find_windows<'a, const BEFORE: bool>(
        &self,
        level: Level,
        class: &Class,
        rows: Range<usize>,
        out: &'a mut [Option<Windows>; BLOCKS_AT_ONCE],
    ) -> &'a [Option<Windows>] {
        let (discs, starts, stride) = (self.rows(), self.starts(class), class.stride as usize);
        let (out, mut corners) = (&mut out[..rows.len() / LANES], [[0; LANES]; BLOCKS_AT_ONCE]);
        // The three lines as slices of one length, so that one check of a lane serves all of them.
        let len = starts.len() - 2 * stride;
        let lines = [&starts[..len], &starts[stride..][..len], &starts[2 * stride..][..len]];
        dispatch!(level, simd => {
            let (class, firsts) = (*class, rows.step_by(LANES));
            for (first, corners) in firsts.clone().zip(&mut corners[..out.len()]) {
                let buckets = class.buckets_of(Span(first).floats(simd, discs.x), Span(first).floats(simd, discs.y));
                *corners = (buckets - (class.stride + 1)).to_array();
            }
            for ((first, corners), out) in firsts.zip(&corners).zip(&mut *out) {
                let windows = windows_of::<_, BEFORE>(simd, lines.map(|line| &line[..len]), first as i32, corners);
                *out = windows.filter(|windows| windows[3].end as usize + LANES - 1 <= class.rows().end);
            }
        });
        out
    }
}

/// `corners` holds the first of each lane's nine buckets.
#[inline(always)]
fn windows_of<S: Simd, const BEFORE: bool>(
    simd: S,
    lines: [&[u32]; 3],
    own: i32,
    corners: &[u32; LANES],
) -> Option<Windows> {
    // For each line, the first lane of `lows` is the first slide, and the last lane of `highs` is their end.
    let (mut lows, mut highs) = ([i32x4::splat(simd, i32::MAX); 3], [i32x4::splat(simd, i32::MIN); 3]);
    for (lane, &corner) in corners.iter().enumerate() {
        if u64::from(corner) + 4 > lines[0].len() as u64 {
            return None;
        }
        for line in usize::from(!BEFORE)..3 {
            let bounds: i32x4<S> = u32x4::simd_from(simd, array_at::<_, 4>(lines[line], corner as usize)).bitcast();
            lows[line] = lows[line].min(bounds - lane as i32);
            highs[line] = highs[line].max(bounds - lane as i32);
        }
    }
    let [above, before] =
        if BEFORE { [lows[0][0]..highs[0][3], lows[1][0].max(highs[0][3])..own] } else { [0..0, 0..0] };
    Some([above, before, own + 1..highs[1][3], lows[2][0].max(highs[1][3])..highs[2][3]])
}

/// The rows at which the blocks start that one block is tested against. No lane meets a row twice, or itself.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slides<const WINDOWS: usize> {
    first: i32,
    /// For each window, the number of slides in it and all before it, and the rows skipped after it.
    ends: [i32; WINDOWS],
    gaps: [i32; WINDOWS],
}

impl<const WINDOWS: usize> Slides<WINDOWS> {
    /// The windows must be in order and apart.
    #[inline(always)]
    pub(crate) fn new(windows: [Range<i32>; WINDOWS]) -> Self {
        let (mut slides, mut count) = (Self { first: windows[0].start, ends: [0; WINDOWS], gaps: [0; WINDOWS] }, 0);
        for (number, window) in windows.iter().enumerate() {
            count += window.end - window.start;
            slides.ends[number] = count;
            slides.gaps[number] = windows.get(number + 1).map_or(0, |next| next.start - window.end);
        }
        slides
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.ends[WINDOWS - 1] as usize
    }

    /// It does not branch, so all the windows make one loop, with one exit to mispredict.
    #[inline(always)]
    pub(crate) fn get(&self, number: usize) -> Span {
        let number = number as i32;
        let skipped =
            |window: usize| std::hint::select_unpredictable(number >= self.ends[window], self.gaps[window], 0);
        Span((self.first + number + (0..WINDOWS - 1).map(skipped).sum::<i32>()) as u32 as usize)
    }
}
