//! One disc at a time against eight others: in heaps, at the ends of a class, and between size classes.

use super::pair::{Kernel, Likeness, PairRule};
use super::sums::overlap;
use super::traversal::Task;
use crate::index::cells::{Class, Fetch, LANES, One, Runs};
use crate::random::Random;
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x8};
use std::ops::Range;

/// A disc with at most this many discs in the cells around it is never sampled. A packed crowd has about 13.
pub(super) const EXACT_NEIGHBOURS: usize = 100;
/// The fewest blocks of lanes in a first sample.
const SAMPLED_BLOCKS: usize = 4;
/// Consecutive rows that take the same sample, and so find it in the cache.
const ROWS_PER_SAMPLE: usize = 8;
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
    /// Where the others are heaped on the disc's centre.
    Bounded,
    /// Where there are many others anywhere under the disc. For big discs that are themselves in a heap.
    BoundedAmongSmaller,
}

/// The runs that a disc searches.
struct Neighbours<'a> {
    runs: Runs<'a>,
    /// The first sample takes one block in this many.
    first_gap: usize,
}

impl<'a> Neighbours<'a> {
    #[inline(always)]
    fn new(runs: Runs<'a>) -> Self {
        let (mut candidates, mut blocks) = (0, 0);
        for run in runs.clone() {
            (candidates, blocks) = (candidates + run.len(), blocks + run.len().div_ceil(LANES));
        }
        Self { runs, first_gap: if candidates > EXACT_NEIGHBOURS { blocks / SAMPLED_BLOCKS } else { 1 } }
    }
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
    pub(super) fn search_rows(&mut self, rows: Range<usize>, among: &Class, search: Search) {
        let cells = self.cells;
        dispatch!(self.level, simd => {
            let kernel = Kernel::new(simd, cells, self.rule);
            let mut known: Option<Neighbours<'_>> = None;
            for row in rows {
                if kernel.discs.radius[row] < 0.0 || kernel.rule.is_numb(kernel.rule.own(simd, One(row))) {
                    continue;
                }
                // In a heap most rows have the runs of the one before, and need not wait for them to be counted.
                let runs = cells.runs_touching(among, row);
                let neighbours = match &known {
                    Some(known) if known.runs.covers_the_same_as(&runs) => known,
                    _ => known.insert(Neighbours::new(runs)),
                };
                self.search_row(&kernel, row, neighbours, search);
            }
        });
    }

    #[inline(always)]
    fn search_row<S: Simd>(
        &mut self,
        kernel: &Kernel<'_, S, Rule, N>,
        row: usize,
        around: &Neighbours<'_>,
        search: Search,
    ) {
        let close_margin = if search == Search::BoundedAmongSmaller { kernel.discs.radius[row] } else { 0.0 };
        let (runs, mut gap) = (&around.runs, around.first_gap);
        let (found, weight) = loop {
            let seed = self.step << 24 | (row / ROWS_PER_SAMPLE) as u64;
            let skip = if gap > 1 { Random::new(seed).below(gap as u32) as usize } else { 0 };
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
        self.sums.add(row, sums_of_lanes(found.sums).map(|sum| sum * weight));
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
        let (simd, own) = (kernel.simd, kernel.rule.own(kernel.simd, One(row)));
        let (mut found, mut skipped_rows) = (Found { sums: kernel.zeros(), tested: 0, close: 0 }, skip * LANES);
        for run in runs {
            let mut first = run.start + skipped_rows;
            while first < run.end {
                let (others, left_out) = kernel.span_over(first..run.end);
                let mut skipped = left_out | others.rows(simd).simd_eq(row as u32);
                if let Some(ignored) = kernel.rule.ignores(simd, own, others) {
                    skipped |= ignored;
                }
                let apart = kernel.gap(One(row), others, skipped);
                add_to(
                    &mut found.sums,
                    kernel.rule.apply(simd, own, others, kernel.touch(One(row), others, apart, None)),
                );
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

    /// Adds to both discs of each pair between one of `rows` and the class `among`. Within one class, a row is paired
    /// only with later ones.
    #[inline(never)]
    pub(super) fn pair_rows(&mut self, rows: Range<usize>, among: &Class) {
        let (cells, own_rows, is_within) = (self.cells, self.sums.rows(), among.rows().contains(&rows.start));
        dispatch!(self.level, simd => {
            let (kernel, mut sums) = (Kernel::new(simd, cells, self.rule), self.sums.borrowed());
            for row in rows.filter(|&row| kernel.discs.radius[row] >= 0.0) {
                let (runs, is_own) = (cells.runs_touching(among, row), own_rows.contains(&row));
                if !is_own && overlap(runs.hull(), &own_rows).is_empty() {
                    continue;
                }
                let (mut own_sums, earliest, mut blocks) = (kernel.zeros(), if is_within { row + 1 } else { 0 }, 0);
                for run in runs {
                    let mut first = run.start.max(earliest);
                    while first < run.end {
                        let (others, left_out) = kernel.span_over(first..run.end);
                        let gap = kernel.gap(One(row), others, left_out);
                        let [own_terms, other_terms] = kernel.both_ways(One(row), others, gap, Likeness::Mixed, None);
                        add_to(&mut own_sums, own_terms);
                        sums.add_lanes(others, other_terms);
                        (first, blocks) = (first + LANES, blocks + 1);
                    }
                }
                sums.add(row, sums_of_lanes(own_sums));
                self.blocks_tested += if is_own && !kernel.rule.is_numb(kernel.rule.own(simd, One(row))) { blocks } else { 0 };
            }
        });
    }
}

#[inline(always)]
fn add_to<S: Simd, const N: usize>(sums: &mut [f32x8<S>; N], terms: [f32x8<S>; N]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += term;
    }
}

/// In one order at every SIMD level.
#[inline(always)]
fn sums_of_lanes<S: Simd, const N: usize>(terms: [f32x8<S>; N]) -> [f32; N] {
    let mut sums = [0.0; N];
    for (sum, lanes) in sums.iter_mut().zip(terms) {
        let (low, high) = lanes.split();
        let [a, b, c, d] = (low + high).to_array();
        *sum = (a + c) + (b + d);
    }
    sums
}
