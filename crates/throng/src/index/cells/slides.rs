//! Brings eight consecutive discs to all their neighbours in their own class.
//!
//! Consecutive discs have nearly consecutive neighbours, so a block is tested against a block of rows that slides
//! along the columns. It takes about half as many slides to cover every lane's nine cells as those cells, taken
//! together, have discs. A lane also meets discs from outside its own nine cells, which are too far off to touch it.

use super::{Class, LANES, Span, array_at};
use fearless_simd::prelude::*;
use fearless_simd::{i32x4, u32x4, u32x8};
use std::ops::Range;

/// The first rows of the slides for the block at `first`, whose lanes are in `buckets`: those for the line above,
/// for the own line before and after the block itself, and for the line below. They are in order and apart, so
/// no lane meets a row twice, and only the first window may start before the class's rows.
///
/// `None` if some lane's cells wrap round the table, or the last slide would overrun the class.
#[inline(always)]
pub(crate) fn slide_windows<S: Simd>(
    simd: S,
    class: &Class,
    starts: &[u32],
    first: usize,
    buckets: u32x8<S>,
) -> Option<[Range<i32>; 4]> {
    let stride = class.stride as usize;
    // For each line, the first lane of `lows` is the first slide, and the last lane of `highs` is their end.
    let (mut lows, mut highs) = ([i32x4::splat(simd, i32::MAX); 3], [i32x4::splat(simd, i32::MIN); 3]);
    // The three lines as slices of one length, so that one check of a lane serves all of them.
    let len = starts.len().checked_sub(2 * stride)?;
    let lines = [&starts[..len], &starts[stride..][..len], &starts[2 * stride..][..len]];
    for (lane, corner) in (buckets - (class.stride + 1)).to_array().into_iter().enumerate() {
        if u64::from(corner) + 4 > len as u64 {
            return None;
        }
        for line in 0..3 {
            let bounds: i32x4<S> = u32x4::simd_from(simd, array_at::<_, 4>(lines[line], corner as usize)).bitcast();
            lows[line] = lows[line].min(bounds - lane as i32);
            highs[line] = highs[line].max(bounds - lane as i32);
        }
    }
    let (own, [above_end, beside_end, below_end]) = (first as i32, [highs[0][3], highs[1][3], highs[2][3]]);
    (below_end as usize + LANES - 1 <= class.rows().end).then_some([
        lows[0][0]..above_end,
        lows[1][0].max(above_end)..own,
        own + 1..beside_end,
        lows[2][0].max(beside_end)..below_end,
    ])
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
