//! One disc at a time against eight others: for heaps, for the ends of a class, and between size classes.

use super::pair::{Kernel, PairRule, Pairing};
use super::traversal::{Task, overlap};
use crate::index::cells::{Class, Fetch, LANES, One, Runs};
use crate::random::Random;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8};
use std::ops::Range;

/// A disc with at most this many discs in the cells around it is never sampled. A packed crowd has about 13.
pub(super) const EXACT_NEIGHBOURS: usize = 100;
/// The fewest blocks of lanes in a first sample.
const SAMPLED_BLOCKS: usize = 4;
/// Each further sample is this many times larger.
const SAMPLE_GROWTH: usize = 4;
/// A disc is close to another within this many of that one's radii. In a packed crowd, of any sizes, each disc is
/// close to about 40.
const CLOSE_RADII: f32 = 6.0;
/// A sample stands if it has met this many close discs. Cells are also full where far places share a bucket, or where
/// discs pass through each other, and there the sum must be exact.
const HEAP_CLOSE: usize = 80;
/// A sample is scaled to stand for this many close discs.
const HEAP_WEIGHT: f32 = EXACT_NEIGHBOURS as f32;
/// It also stands if three in four of it are close, and they are more than a packed crowd has in nine cells. A lower
/// share proves nothing, since the rows of a block are often from one place.
const MIN_CLOSE_SEEN: usize = 20;

/// When a search may settle for a sample.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Search {
    Exact,
    /// Where the others are heaped on the disc's centre.
    Bounded,
    /// Where there are many others anywhere under the disc. For big discs that are themselves in a heap.
    BoundedAmongSmaller,
}

/// What one pass over a disc's runs found.
struct Found<S: Simd, const N: usize> {
    sums: [f32x8<S>; N],
    tested: usize,
    close: usize,
}

impl<Rule: PairRule<N>, const N: usize> Task<'_, Rule, N> {
    /// Adds to each of `rows` what it gets from the class `among`.
    #[inline(never)]
    pub(super) fn search_rows(&mut self, level: Level, rows: Range<usize>, among: &Class, search: Search) {
        dispatch!(level, simd => {
            let kernel = Kernel::new(simd, self.cells, self.rule);
            for row in rows {
                self.search_row(&kernel, row, among, search);
            }
        });
    }

    #[inline(always)]
    fn search_row<S: Simd>(&mut self, kernel: &Kernel<'_, S, Rule, N>, row: usize, among: &Class, search: Search) {
        let (discs, subject) = (kernel.discs, kernel.subjects(One(row)));
        let radius = discs.radius[row];
        if radius < 0.0 || kernel.rule.is_numb(subject.own) {
            return;
        }
        let runs = self.cells.runs_around(among, [discs.x[row], discs.y[row]], radius);
        let (mut candidates, mut blocks) = (0, 0);
        if search != Search::Exact {
            for run in runs.clone() {
                (candidates, blocks) = (candidates + run.len(), blocks + run.len().div_ceil(LANES));
            }
        }
        let close_margin = if search == Search::BoundedAmongSmaller { radius } else { 0.0 };
        let mut gap = if candidates > EXACT_NEIGHBOURS { blocks / SAMPLED_BLOCKS } else { 1 };
        let (found, weight) = loop {
            let skip = if gap > 1 { Random::new(self.step << 24 | row as u64).below(gap as u32) as usize } else { 0 };
            let found = self.scan(kernel, row, runs.clone(), [skip, gap], close_margin);
            if gap == 1 {
                break (found, 1.0);
            }
            if found.close >= HEAP_CLOSE || (found.close >= MIN_CLOSE_SEEN && 4 * found.close >= 3 * found.tested) {
                // As if the cells were only just over the bound, so that the push neither jumps there nor grows on.
                let weight = HEAP_WEIGHT / found.close as f32;
                break (found, weight);
            }
            gap = gap.div_ceil(SAMPLE_GROWTH);
        };
        for (column, sum) in self.columns.iter_mut().zip(found.sums) {
            column[row - self.rows.start] += sum_of_lanes(sum) * weight;
        }
    }

    /// Tests a disc against one block of the runs in every `gap`, after the first `skip`.
    #[inline(always)]
    fn scan<S: Simd>(
        &mut self,
        kernel: &Kernel<'_, S, Rule, N>,
        row: usize,
        runs: Runs<'_>,
        [skip, gap]: [usize; 2],
        close_margin: f32,
    ) -> Found<S, N> {
        let (simd, subject) = (kernel.simd, kernel.subjects(One(row)));
        let (mut found, mut skipped_rows) = (Found { sums: kernel.zeros(), tested: 0, close: 0 }, skip * LANES);
        for run in runs {
            let mut first = run.start + skipped_rows;
            while first < run.end {
                let (others, left_out) = kernel.span_over(first..run.end);
                let apart = kernel.measure(&subject, others, Some(left_out | others.rows(simd).simd_eq(row as u32)));
                kernel.add(&subject, others, apart, Pairing::Measured, &mut found.sums);
                if gap > 1 {
                    let close =
                        apart.distance.simd_lt(others.floats(simd, kernel.discs.radius) * CLOSE_RADII + close_margin);
                    found.close += close.to_bitmask().count_ones() as usize;
                    found.tested += LANES.min(run.end - first);
                }
                self.blocks_tested += 1;
                first += gap * LANES;
            }
            skipped_rows = first - run.start - run.len().next_multiple_of(LANES);
        }
        found
    }

    /// Adds to each of `rows`, which are of `class`, what it gets from the class `from`. It is the discs of `from`
    /// that search, which is cheaper when they are few.
    #[inline(always)]
    pub(super) fn scatter<S: Simd>(
        &mut self,
        kernel: Kernel<'_, S, Rule, N>,
        from: &Class,
        class: &Class,
        rows: Range<usize>,
    ) {
        let discs = kernel.discs;
        for other in from.rows().filter(|&other| discs.radius[other] >= 0.0) {
            let runs = self.cells.runs_around(class, [discs.x[other], discs.y[other]], discs.radius[other]);
            if overlap(runs.hull(), &rows).is_empty() {
                continue;
            }
            for run in runs {
                // Blocks are counted from the start of the whole run, so that any tasks count the same tests.
                let own_part = overlap(run.clone(), &rows);
                if !own_part.is_empty() {
                    let blocks_before = |row: usize| (row - run.start).div_ceil(LANES);
                    self.blocks_tested += (blocks_before(own_part.end) - blocks_before(own_part.start)) as u64;
                }
                for first in own_part.clone().step_by(LANES) {
                    let (span, left_out) = kernel.span_over(first..own_part.end);
                    let (subjects, mut terms) = (kernel.subjects(span), kernel.zeros());
                    kernel.add(
                        &subjects,
                        One(other),
                        kernel.measure(&subjects, One(other), Some(left_out)),
                        Pairing::Measured,
                        &mut terms,
                    );
                    for (column, term) in self.columns.iter_mut().zip(terms) {
                        add_lanes(&mut column[first - self.rows.start..], term, first - span.0);
                    }
                }
            }
        }
    }
}

/// Adds all but the first `skipped` terms, where `skipped` is 0 unless fewer than eight sums are left.
#[inline(always)]
fn add_lanes<S: Simd>(sums: &mut [f32], terms: f32x8<S>, skipped: usize) {
    match sums.first_chunk_mut::<LANES>() {
        Some(sums) => (terms + f32x8::simd_from(terms.simd, *sums)).store_array(sums),
        None => sums.iter_mut().zip(&terms.to_array()[skipped..]).for_each(|(sum, term)| *sum += term),
    }
}

/// In one order at every SIMD level.
#[inline(always)]
fn sum_of_lanes<S: Simd>(lanes: f32x8<S>) -> f32 {
    let (low, high) = lanes.split();
    let [a, b, c, d] = (low + high).to_array();
    (a + c) + (b + d)
}
