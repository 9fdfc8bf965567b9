//! Discs that search for their own terms, and may settle for a sample: in heaps, and among the frozen.

use super::pair::{Kernel, Likeness, PairRule, Shares};
use super::sums::{add_to, overlap, sums_of_lanes};
use super::task::Task;
use crate::geometry::Bounds;
use crate::index::cells::{Class, Fetch, LANES, One, Runs, Source, Span};
use crate::random::Random;
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x8, mask32x8};
use std::ops::Range;

/// A disc with at most this many discs in the cells around it is never sampled. A packed crowd has about 13.
pub(super) const EXACT_NEIGHBOURS: usize = 100;
/// The fewest blocks of lanes in a first sample.
const SAMPLED_BLOCKS: usize = 4;
/// The discs in a sample that eight rows take together.
const SAMPLED_DISCS: usize = SAMPLED_BLOCKS * LANES;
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
    /// The same, for discs among their own class, of which this holds.
    OwnClass(Likeness),
    /// Where there are many others anywhere under the disc. For big discs that are themselves in a heap.
    BoundedAmongSmaller,
}

/// The runs that a disc searches.
struct Neighbours<'a> {
    runs: Runs<'a>,
    /// The first sample takes one block in this many.
    first_gap: usize,
    candidates: usize,
}

impl<'a> Neighbours<'a> {
    #[inline(always)]
    fn new(runs: Runs<'a>) -> Self {
        let (mut candidates, mut blocks) = (0, 0);
        for run in runs.clone() {
            (candidates, blocks) = (candidates + run.len(), blocks + run.len().div_ceil(LANES));
        }
        Self { runs, candidates, first_gap: if candidates > EXACT_NEIGHBOURS { blocks / SAMPLED_BLOCKS } else { 1 } }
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
            for first in (rows.start / LANES * LANES..rows.end).step_by(LANES) {
                let block = overlap(first..first + LANES, &rows);
                let done = match search {
                    Search::OwnClass(Likeness::Alike) if block.len() == LANES => {
                        self.sample_together(&kernel, first, among, Likeness::Alike)
                    }
                    Search::OwnClass(_) if block.len() == LANES => self.sample_together(&kernel, first, among, Likeness::Mixed),
                    _ => 0,
                };
                for row in block.filter(|row| done >> (row - first) & 1 == 0) {
                    if kernel.discs.radius[row] < 0.0 || kernel.rule.is_numb(row) {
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
            }
        });
    }

    /// Gives eight rows that lie together in a heap of their own class one sample, a lane for each. Returns a bit for
    /// each for which it stands.
    #[inline(always)]
    fn sample_together<S: Simd>(
        &mut self,
        kernel: &Kernel<'_, S, Rule, N>,
        first: usize,
        class: &Class,
        likeness: Likeness,
    ) -> u64 {
        let (simd, own, cells) = (kernel.simd, Span(first), self.cells);
        let (x, y) = (own.floats(simd, kernel.discs.x), own.floats(simd, kernel.discs.y));
        let bounds = Bounds { min: [x.reduce_min(), y.reduce_min()], max: [x.reduce_max(), y.reduce_max()] };
        let [low, high] = [bounds.min, bounds.max].map(|corner| class.cell_of(corner));
        let is_heaped = |row: usize| {
            let runs = cells.runs_around(class, kernel.discs.center(row), class.max_radius);
            runs.map(|run| run.len()).sum::<usize>() > EXACT_NEIGHBOURS
        };
        let is_together = low[1] == high[1] && high[0] - low[0] <= 1;
        if !is_together
            || kernel.rule.is_numb(first)
            || (low != high && !(is_heaped(first) && is_heaped(first + LANES - 1)))
        {
            return 0;
        }
        let around = Neighbours::new(cells.runs_over(class, &bounds.grown(class.max_radius)));
        if around.candidates <= EXACT_NEIGHBOURS {
            return 0;
        }
        // Evenly spaced among all the candidates, from a start that changes with the step. In parts of a row.
        let mut place = Random::new(self.step << 24 | (first / LANES) as u64).below(around.candidates as u32) as usize;
        let (mut sums, mut close) = (kernel.zeros(), f32x8::splat(simd, 0.0));
        for run in around.runs {
            while place < run.len() * SAMPLED_DISCS {
                let other = run.start + place / SAMPLED_DISCS;
                let (terms, is_close) =
                    feel(kernel, own, One(other), own.rows(simd).simd_eq(other as u32), (likeness, 0.0));
                add_to(&mut sums, terms);
                close += is_close.select(f32x8::splat(simd, 1.0), f32x8::splat(simd, 0.0));
                place += around.candidates;
            }
            place -= run.len() * SAMPLED_DISCS;
        }
        let stands = close.simd_ge(MIN_CLOSE_SEEN.max((3 * SAMPLED_DISCS).div_ceil(4)) as f32);
        let weight = stands.select(f32x8::splat(simd, HEAP_WEIGHT) / close, f32x8::splat(simd, 0.0));
        for sum in &mut sums {
            *sum *= weight;
        }
        self.sums.add_lanes(own, sums);
        self.blocks_tested += SAMPLED_DISCS as u64;
        stands.to_bitmask()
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
        let (simd, own) = (kernel.simd, One(row));
        let (mut found, mut skipped_rows) = (Found { sums: kernel.zeros(), tested: 0, close: 0 }, skip * LANES);
        for run in runs {
            let mut first = run.start + skipped_rows;
            while first < run.end {
                let (others, left_out) = kernel.span_over(first..run.end);
                let skipped = left_out | others.rows(simd).simd_eq(row as u32);
                let (terms, close) = feel(kernel, own, others, skipped, (Likeness::Mixed, close_margin));
                add_to(&mut found.sums, terms);
                if gap > 1 {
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
}

/// What the own discs get from the others but for those `skipped`, and which of the others are close.
#[inline(always)]
fn feel<S: Simd, Rule: PairRule<N>, const N: usize>(
    kernel: &Kernel<'_, S, Rule, N>,
    own: impl Fetch,
    others: impl Fetch,
    mut skipped: mask32x8<S>,
    (likeness, close_margin): (Likeness, f32),
) -> ([f32x8<S>; N], mask32x8<S>) {
    let Kernel { simd, discs, rule } = *kernel;
    let is_alike = likeness == Likeness::Alike;
    if !is_alike && let Some(ignored) = rule.ignores(simd, own, others) {
        skipped |= ignored;
    }
    let touch = kernel.touch(own, others, kernel.gap(own, others, skipped), None);
    let Shares { each: [share, _], whole } =
        if is_alike { touch.halves() } else { rule.shares(simd, own, others, touch) };
    let is_close = touch.distance.simd_lt(others.floats(simd, discs.radius) * CLOSE_RADII + close_margin);
    (rule.terms(simd, own, touch, [share, whole]), is_close)
}
