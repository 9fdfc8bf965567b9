//! One disc at a time against eight others, with terms for both: between size classes, and at the ends of a class.

use super::pair::{Kernel, Likeness, PairRule};
use super::sums::{Sums, add_to, overlap, sums_of_lanes};
use super::task::Task;
use crate::index::cells::{Class, GROUP, LANES, One, Runs, pack_flags, set_bits};
use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

impl<Rule: PairRule<N>, const N: usize> Task<'_, Rule, N> {
    /// Adds to both discs of each pair between one of `rows` and a later row of their own class.
    #[inline(never)]
    pub(super) fn pair_rows(&mut self, rows: Range<usize>, class: &Class) {
        let (cells, own_rows) = (self.cells, self.sums.rows());
        dispatch!(self.level, simd => {
            let (kernel, mut sums) = (Kernel::new(simd, cells, self.rule), self.sums.borrowed());
            for row in rows.filter(|&row| kernel.discs.radius[row] >= 0.0) {
                let (runs, is_own) = (cells.runs_touching(class, row), own_rows.contains(&row));
                if is_own || !overlap(runs.hull(), &own_rows).is_empty() {
                    let (own_sums, blocks) = pair_with_runs(&kernel, row, runs, row + 1, &mut sums);
                    sums.add(row, own_sums);
                    self.blocks_tested += if is_own && !kernel.rule.is_numb(row) { blocks } else { 0 };
                }
            }
        });
    }

    /// Adds to both discs of each pair between the class `from` and the task's rows, which are of `among`. A disc of
    /// `from` gets all its terms from the one task that has the first row in its cells, so no order of tasks shows.
    #[inline(never)]
    pub(super) fn pair_classes(&mut self, from: &Class, among: &Class, from_sums: &Mutex<Sums<'_, N>>) {
        let (cells, own_rows) = (self.cells, self.sums.rows());
        let ([top, bottom], margin) = (cells.band_of(among, own_rows.clone()), among.search_margin(from.max_radius));
        dispatch!(self.level, simd => {
            let (kernel, mut sums) = (Kernel::new(simd, cells, self.rule), self.sums.borrowed());
            for (group, first) in kernel.discs.y[from.rows()].chunks(GROUP).zip(from.rows().step_by(GROUP)) {
                let (mut near, mut found, mut len) = ([0; GROUP], [(0, [0.0; N]); GROUP], 0);
                for (near, y) in near.iter_mut().zip(group) {
                    *near = u8::from((y + margin >= top) & (y - margin <= bottom));
                }
                for row in set_bits(pack_flags(&near)).map(|member| first + member) {
                    if kernel.discs.radius[row] < 0.0 {
                        continue;
                    }
                    let runs = cells.runs_touching(among, row);
                    let hull = runs.hull();
                    if overlap(hull.clone(), &own_rows).is_empty() {
                        continue;
                    }
                    let is_own = own_rows.start <= hull.start && hull.end <= own_rows.end
                        || runs.clone().find(|run| !run.is_empty()).is_some_and(|run| own_rows.contains(&run.start));
                    let (terms, blocks) = pair_with_runs(&kernel, row, runs, 0, &mut sums);
                    if is_own && blocks > 0 {
                        (found[len % GROUP], len) = ((row, terms), len + 1);
                        self.blocks_tested += if kernel.rule.is_numb(row) { 0 } else { blocks };
                    }
                }
                if len > 0 {
                    let mut from_sums = from_sums.lock().unwrap_or_else(PoisonError::into_inner);
                    found[..len].iter().for_each(|&(row, terms)| from_sums.add(row, terms));
                }
            }
        });
    }
}

/// Gives the rows of `runs` from `earliest` on their terms from `row`. Returns its own, and the blocks tested.
#[inline(always)]
fn pair_with_runs<S: Simd, Rule: PairRule<N>, const N: usize>(
    kernel: &Kernel<'_, S, Rule, N>,
    row: usize,
    runs: Runs<'_>,
    earliest: usize,
    sums: &mut Sums<'_, N>,
) -> ([f32; N], u64) {
    let (mut own_sums, mut blocks) = (kernel.zeros(), 0);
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
    (sums_of_lanes(own_sums), blocks)
}
