//! The fast path: eight consecutive discs against their own size class.
//!
//! Consecutive discs have nearly consecutive neighbours, so the block is tested against the same block of rows
//! slid along a little. It takes about half as many slides to cover every lane's nine cells as those cells, taken
//! together, have discs. A lane that meets a disc from outside its own nine cells adds zero.

use super::pair::{Kernel, PairRule};
use super::search::{EXACT_NEIGHBOURS, Search};
use super::traversal::Task;
use crate::index::cells::{Class, LANES, Span, lane_numbers};
use fearless_simd::prelude::*;
use fearless_simd::{i32x4, u32x4, u32x8};
use std::ops::Range;

/// Slides are listed this many at a time, so that the usual number takes no loop.
const LISTED_AT_ONCE: usize = 2 * LANES;

/// The first row of each span that a block is tested against. One list makes one loop, with one exit to mispredict.
type Slides = [u32; EXACT_NEIGHBOURS + LISTED_AT_ONCE];

impl<Rule: PairRule<N>, const N: usize> Task<'_, Rule, N> {
    /// Sets the sums of `rows`, which are of `class`, to what they get from that class.
    #[inline(always)]
    pub(super) fn sweep<S: Simd>(&mut self, kernel: Kernel<'_, S, Rule, N>, class: &Class, rows: Range<usize>) {
        let (starts, mut slides) = (self.cells.starts(class), [0; _]);
        let mut first = rows.start;
        while first < rows.end {
            // Blocks begin at multiples of eight, as tasks do, so a disc's block is the same for any tasks.
            let end = rows.end.min((first + 1).next_multiple_of(LANES));
            if end - first < LANES || !self.sweep_block(&kernel, class, starts, first, &mut slides) {
                self.columns
                    .iter_mut()
                    .for_each(|column| column[first - self.rows.start..end - self.rows.start].fill(0.0));
                if class.max_radius > 0.0 {
                    self.search_rows(kernel.simd.level(), first..end, class, Search::Bounded);
                }
            }
            first = end;
        }
    }

    /// Returns false, and does nothing, for a block in a heap or at an end of its class.
    #[inline(always)]
    fn sweep_block<S: Simd>(
        &mut self,
        kernel: &Kernel<'_, S, Rule, N>,
        class: &Class,
        starts: &[u32],
        first: usize,
        slides: &mut Slides,
    ) -> bool {
        let (subjects, mut sums) = (kernel.subjects(Span::<false>(first)), kernel.zeros());
        if !kernel.rule.is_numb(subjects.own) {
            let buckets = class.buckets_of(subjects.center[0], subjects.center[1]);
            let Some(count) = list_slides(kernel.simd, class, starts, first, buckets, slides) else { return false };
            for &slide in &slides[..count] {
                kernel.add_contacts(&subjects, Span::<false>(slide as usize), None, &mut sums);
            }
            self.blocks_tested += count as u64;
        }
        for (column, sum) in self.columns.iter_mut().zip(sums) {
            sum.store_slice(&mut column[first - self.rows.start..][..LANES]);
        }
        true
    }
}

/// Lists, once each, the slides that bring every lane of the block at `first` to every other disc in its nine cells.
#[inline(always)]
fn list_slides<S: Simd>(
    simd: S,
    class: &Class,
    starts: &[u32],
    first: usize,
    buckets: u32x8<S>,
    slides: &mut Slides,
) -> Option<usize> {
    let stride = class.stride as usize;
    // For the line above, the own line and the line below: the first lane of `lows` is the first slide, and the
    // last lane of `highs` is the end of the slides.
    let (mut lows, mut highs) = ([i32x4::splat(simd, i32::MAX); 3], [i32x4::splat(simd, i32::MIN); 3]);
    for (lane, bucket) in buckets.to_array().into_iter().enumerate() {
        let around = starts.get((bucket as usize).checked_sub(stride + 1)?..bucket as usize + stride + 3)?;
        for line in 0..3 {
            let bounds: i32x4<S> = u32x4::from_slice(simd, &around[line * stride..][..4]).bitcast();
            lows[line] = lows[line].min(bounds - lane as i32);
            highs[line] = highs[line].max(bounds - lane as i32);
        }
    }
    let (own, rows) = (first as i32, class.rows());
    let windows = [
        (lows[0][0], highs[0][3]),
        (lows[1][0].max(highs[0][3]), own),
        (own + 1, highs[1][3]),
        (lows[2][0].max(highs[1][3]), highs[2][3]),
    ];
    let total: i32 = windows.iter().map(|(low, high)| high - low).sum();
    if total >= EXACT_NEIGHBOURS as i32
        || windows[0].0 < rows.start as i32
        || windows[3].1 as usize + LANES - 1 > rows.end
    {
        return None;
    }
    let mut count = 0;
    for (low, high) in windows {
        let (low, len) = (low as usize, (high - low) as usize);
        let mut listed = 0;
        loop {
            let (front, back) = slides[count + listed..][..LISTED_AT_ONCE].split_at_mut(LANES);
            lane_numbers(simd, low + listed).store_slice(front);
            lane_numbers(simd, low + listed + LANES).store_slice(back);
            listed += LISTED_AT_ONCE;
            if listed >= len {
                break;
            }
        }
        count += len;
    }
    Some(count)
}
