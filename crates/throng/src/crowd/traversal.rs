//! Sums a pair rule over every overlap in a grid.
//!
//! Each pair is worked out once and gives its terms to both discs, in an order that the grid alone fixes: first within
//! each size class, then between each two. A task keeps only the sums of its own rows, and works out again the few
//! pairs that cross its borders. So threads share nothing, and the way the rows are cut into tasks changes no bit.

use super::pair::{PairRule, one_pair};
use super::search::Search;
use super::sums::{Sums, overlap};
use crate::exec::Workers;
use crate::index::cells::{BATCH_ROWS, Cells, Class, LANES};
use fearless_simd::Level;
use std::sync::atomic::{AtomicU64, Ordering};

/// Two classes are paired exactly while it costs at most this many blocks for each disc of the two.
const EXACT_BUDGET: u64 = 8;

/// Fills `sums`, which are by row, and returns the number of pairs tested. `step` moves the samples taken in heaps.
pub(super) fn sum_contacts<const N: usize>(
    cells: &Cells,
    rule: impl PairRule<N>,
    step: u64,
    workers: Workers<'_>,
    mut sums: [&mut [f32]; N],
) -> u64 {
    let (task_rows, level) = (workers.task_rows(cells.len()).next_multiple_of(BATCH_ROWS), workers.simd.level());
    let tasks = (0..cells.len()).step_by(task_rows).map(|first| {
        let len = task_rows.min(cells.len() - first);
        let columns = sums.each_mut().map(|column| column.split_off_mut(..len).expect("a sum for each row"));
        Task { cells, rule, step, level, sums: Sums::new(first, columns), blocks_tested: 0 }
    });
    let tests = AtomicU64::new(0);
    workers.for_each(tasks, |mut task| {
        task.run();
        tests.fetch_add(task.blocks_tested * LANES as u64, Ordering::Relaxed);
    });
    tests.into_inner()
}

/// The work for one range of rows.
pub(super) struct Task<'a, Rule, const N: usize> {
    pub(super) cells: &'a Cells,
    pub(super) rule: Rule,
    pub(super) step: u64,
    pub(super) level: Level,
    pub(super) sums: Sums<'a, N>,
    /// Only those that begin from its own rows, so that any tasks count the same.
    pub(super) blocks_tested: u64,
}

impl<Rule: PairRule<N>, const N: usize> Task<'_, Rule, N> {
    fn run(&mut self) {
        let (classes, rows) = (self.cells.classes(), self.sums.rows());
        self.sums.zero(rows.clone());
        if self.cells.len() < LANES {
            return self.sum_few();
        }
        let own_rows = |class: &Class| overlap(class.rows(), &rows);
        for class in classes.iter().filter(|class| !own_rows(class).is_empty() && class.max_radius > 0.0) {
            self.sweep(class, own_rows(class));
        }
        for (number, larger) in classes.iter().enumerate() {
            for smaller in &classes[..number] {
                if own_rows(smaller).is_empty() && own_rows(larger).is_empty() {
                    continue;
                }
                let ([from, among], cost) = self.cells.cheaper_search(larger, smaller);
                if cost <= EXACT_BUDGET * (from.rows().len() + among.rows().len()) as u64 {
                    self.pair_rows(if own_rows(among).is_empty() { own_rows(from) } else { from.rows() }, among);
                } else {
                    self.search_rows(own_rows(smaller), larger, Search::Bounded);
                    self.search_rows(own_rows(larger), smaller, Search::BoundedAmongSmaller);
                }
            }
        }
    }

    /// For too few rows to fill the lanes.
    fn sum_few(&mut self) {
        for own in self.sums.rows() {
            for other in self.sums.rows().filter(|&other| other != own) {
                self.sums.add(own, one_pair(self.cells.rows(), self.rule, own, other));
            }
        }
        self.blocks_tested = self.sums.rows().len() as u64;
    }
}
