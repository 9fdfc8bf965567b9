//! Sums a pair rule over every overlap in a grid.
//!
//! Each disc sums only its own contacts, in an order that the grid alone fixes: first its own size class, then each
//! other class from the smallest. So threads share nothing, and the way the rows are cut into tasks changes no bit.

use super::pair::{Kernel, PairRule, one_pair};
use super::search::Search;
use crate::exec::Workers;
use crate::index::cells::{Cells, LANES};
use fearless_simd::{Level, dispatch};
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

/// Searching a class of smaller discs is exact while it costs at most this many blocks for each disc of the two.
const EXACT_BUDGET: u64 = 8;

/// Fills `sums`, which are by row, and returns the number of pairs tested. `step` moves the samples taken in heaps.
pub(super) fn sum_contacts<const N: usize>(
    cells: &Cells,
    rule: impl PairRule<N>,
    step: u64,
    workers: Workers<'_>,
    mut sums: [&mut [f32]; N],
) -> u64 {
    let (task_rows, tests) = (workers.task_rows(cells.len()), AtomicU64::new(0));
    let tasks = (0..cells.len()).step_by(task_rows).map(|first| {
        let rows = first..cells.len().min(first + task_rows);
        let columns = sums.each_mut().map(|column| column.split_off_mut(..rows.len()).expect("a sum for each row"));
        Task { cells, rule, step, rows, columns, blocks_tested: 0 }
    });
    let level = workers.simd.level();
    workers.for_each(tasks, |mut task| {
        task.run(level);
        tests.fetch_add(task.blocks_tested * LANES as u64, Ordering::Relaxed);
    });
    tests.into_inner()
}

/// The work for one range of rows.
pub(super) struct Task<'a, Rule, const N: usize> {
    pub(super) cells: &'a Cells,
    pub(super) rule: Rule,
    pub(super) step: u64,
    pub(super) rows: Range<usize>,
    /// The sums of `rows` alone.
    pub(super) columns: [&'a mut [f32]; N],
    pub(super) blocks_tested: u64,
}

impl<Rule: PairRule<N>, const N: usize> Task<'_, Rule, N> {
    /// For too few rows to fill the lanes.
    fn sum_few(&mut self) {
        for own in self.rows.clone() {
            self.columns.iter_mut().for_each(|column| column[own] = 0.0);
            for other in self.rows.clone().filter(|&other| other != own) {
                let terms = one_pair(self.cells.rows(), self.rule, own, other);
                self.columns.iter_mut().zip(terms).for_each(|(column, term)| column[own] += term);
            }
        }
        self.blocks_tested = self.rows.len() as u64;
    }

    fn run(&mut self, level: Level) {
        let (cells, rule) = (self.cells, self.rule);
        if cells.len() < LANES {
            return self.sum_few();
        }
        for class in cells.classes() {
            let rows = overlap(class.rows(), &self.rows);
            if rows.is_empty() {
                continue;
            }
            dispatch!(level, simd => self.sweep(Kernel::new(simd, cells, rule), class, rows.clone()));
            for other in cells.classes().iter().filter(|other| other.rows() != class.rows()) {
                let (searching, scattering) = (cells.search_cost(class, other), cells.search_cost(other, class));
                let affordable = EXACT_BUDGET * (class.rows().len() + other.rows().len()) as u64;
                if scattering < searching && scattering <= affordable {
                    dispatch!(level, simd => self.scatter(Kernel::new(simd, cells, rule), other, class, rows.clone()));
                } else {
                    let search = match (other.max_radius < class.max_radius, searching <= affordable) {
                        (true, true) => Search::Exact,
                        (true, false) => Search::BoundedAmongSmaller,
                        (false, _) => Search::Bounded,
                    };
                    self.search_rows(level, rows.clone(), other, search);
                }
            }
        }
    }
}

/// The rows in both ranges.
#[inline(always)]
pub(super) fn overlap(a: Range<usize>, b: &Range<usize>) -> Range<usize> {
    a.start.max(b.start)..a.end.min(b.end)
}
