//! The fast path: eight consecutive discs against their own size class.

use super::pair::{Kernel, PairRule, Subjects};
use super::search::{EXACT_NEIGHBOURS, Search};
use super::traversal::Task;
use crate::index::cells::{Class, LANES, Slides, Span, slide_windows};
use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use std::ops::Range;

/// A block that needs more is searched one disc at a time. With this margin, nearly all of those discs are sampled.
const MAX_SLIDES: usize = EXACT_NEIGHBOURS + 20;
/// With more slides than this the crowd is so dense that nearly all of them touch, and none is worth screening.
const MAX_SCREENED: usize = 19;

impl<Rule: PairRule<N>, const N: usize> Task<'_, Rule, N> {
    /// Sets the sums of `rows`, which are of `class`, to what they get from that class.
    #[inline(always)]
    pub(super) fn sweep<S: Simd>(&mut self, kernel: Kernel<'_, S, Rule, N>, class: &Class, rows: Range<usize>) {
        let starts = self.cells.starts(class);
        let mut first = rows.start;
        while first < rows.end {
            // Blocks begin at multiples of eight, as tasks do, so a disc's block is the same for any tasks.
            let end = rows.end.min((first + 1).next_multiple_of(LANES));
            if end - first < LANES || self.sweep_block(&kernel, class, starts, first).is_none() {
                self.search_block(kernel.simd.level(), class, first..end);
            }
            first = end;
        }
    }

    #[cold]
    fn search_block(&mut self, level: fearless_simd::Level, class: &Class, rows: Range<usize>) {
        self.columns.iter_mut().for_each(|column| column[rows.start - self.rows.start..][..rows.len()].fill(0.0));
        if class.max_radius > 0.0 {
            self.search_rows(level, rows, class, Search::Bounded);
        }
    }

    /// Returns `None`, and does nothing, for a block in a heap or at an end of its class.
    #[inline(always)]
    fn sweep_block<S: Simd>(
        &mut self,
        kernel: &Kernel<'_, S, Rule, N>,
        class: &Class,
        starts: &[u32],
        first: usize,
    ) -> Option<()> {
        let (subjects, mut sums) = (kernel.subjects(Span(first)), kernel.zeros());
        if !kernel.rule.is_numb(subjects.own) {
            let buckets = class.buckets_of(subjects.center[0], subjects.center[1]);
            let windows = slide_windows(kernel.simd, class, starts, first, buckets)?;
            let (is_inside, slides) = (windows[0].start >= class.rows().start as i32, Slides::new(windows));
            if !is_inside || slides.len() > MAX_SLIDES {
                return None;
            }
            sums = sum_slides(kernel, &subjects, &slides);
            self.blocks_tested += slides.len() as u64;
        }
        for (column, sum) in self.columns.iter_mut().zip(sums) {
            sum.store_slice(&mut column[first - self.rows.start..][..LANES]);
        }
        Some(())
    }
}

#[inline(always)]
fn sum_slides<S: Simd, Rule: PairRule<N>, const N: usize>(
    kernel: &Kernel<'_, S, Rule, N>,
    subjects: &Subjects<S, Rule::Own<S>>,
    slides: &Slides<4>,
) -> [f32x8<S>; N] {
    // A bit for each slide that touches, from the lowest up, with ones shifted in for the slides past the last bit.
    let mut touching = u32::MAX;
    if slides.len() <= MAX_SCREENED {
        for number in (0..slides.len()).rev() {
            touching = touching << 1 | u32::from(kernel.may_touch(subjects, slides.get(number)));
        }
    }
    let mut number = 0;
    let mut next = || {
        let step = touching.trailing_zeros() + 1;
        (touching, number) = ((touching as i32 >> step) as u32, number + step as usize);
        (number <= slides.len()).then(|| slides.get(number - 1))
    };
    let mut sums = kernel.zeros();
    let Some(mut others) = next() else { return sums };
    let mut gap = kernel.measure(subjects, others, None);
    // Each root is begun a turn before it is needed, so that it runs beside the last slide's division.
    while let Some(later) = next() {
        let later_gap = kernel.measure(subjects, later, None);
        kernel.add(subjects, others, gap, &mut sums);
        (others, gap) = (later, later_gap);
    }
    kernel.add(subjects, others, gap, &mut sums);
    sums
}
