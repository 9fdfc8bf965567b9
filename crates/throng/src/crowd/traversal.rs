//! Sums a pair rule over every overlap in a grid.
//!
//! Each pair is worked out once and gives its terms to both discs, in an order that the grid alone fixes: first within
//! each size class, then between each two. A task keeps only the sums of its own rows, and works out again the few
//! pairs that cross its borders. So the way the rows are cut into tasks changes no bit.

use super::pair::{PairRule, one_pair};
use super::search::Search;
use super::sums::{Sums, overlap};
use super::task::Task;
use crate::exec::Workers;
use crate::index::cells::{BATCH_ROWS, Cells, LANES};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

/// Two classes are paired exactly while it costs at most this many blocks for each disc of the two.
const EXACT_BUDGET: u64 = 8;
/// Between two classes, fewer blocks than this are not worth handing to another thread.
const MIN_SHARED_COST: u64 = 512;

/// Fills `sums`, which are by row, and returns the number of pairs tested. `step` moves the samples taken in heaps.
/// Frozen rows push the others, and their own sums are left alone.
pub(super) fn sum_contacts<const N: usize>(
    cells: &Cells,
    rule: impl PairRule<N>,
    step: u64,
    workers: Workers<'_>,
    mut sums: [&mut [f32]; N],
) -> u64 {
    let pass = Pass { cells, rule, step, workers, tests: AtomicU64::new(0) };
    let mut sums = Sums::new(0, sums.each_mut().map(|column| &mut column[..cells.len()]));
    pass.run(sums.part(cells.frozen_rows()..cells.len()), true, Task::sum_within_classes);
    let classes = if cells.len() < LANES { &[] } else { cells.unfrozen_classes() };
    for (number, larger) in classes.iter().enumerate() {
        for smaller in &classes[..number] {
            let ([from, among], cost) = cells.cheaper_search(larger, smaller);
            let (mut before, mut after) = sums.split_at(larger.rows().start);
            let (of_smaller, of_larger) = (before.part(smaller.rows()), after.part(larger.rows()));
            if cost <= EXACT_BUDGET * (from.rows().len() + among.rows().len()) as u64 {
                let (of_from, of_among) =
                    if from == larger { (of_larger, of_smaller) } else { (of_smaller, of_larger) };
                let of_from = Mutex::new(of_from);
                pass.run(of_among, cost >= MIN_SHARED_COST, |task| task.pair_classes(from, among, &of_from));
            } else {
                pass.run(of_smaller, true, |task| task.search_rows(task.sums.rows(), larger, Search::Bounded));
                let search = Search::BoundedAmongSmaller;
                pass.run(of_larger, true, |task| task.search_rows(task.sums.rows(), smaller, search));
            }
        }
    }
    pass.tests.into_inner()
}

struct Pass<'a, Rule> {
    cells: &'a Cells,
    rule: Rule,
    step: u64,
    workers: Workers<'a>,
    tests: AtomicU64,
}

impl<'a, Rule> Pass<'a, Rule> {
    /// Does `work` on the rows of `sums`. If `is_shared`, tasks divide them at multiples of `BATCH_ROWS`.
    fn run<'s, const N: usize>(&self, sums: Sums<'s, N>, is_shared: bool, work: impl Fn(&mut Task<'s, Rule, N>) + Sync)
    where
        Rule: PairRule<N>,
        'a: 's,
    {
        let Self { cells, rule, step, ref tests, .. } = *self;
        let (rows, level) = (sums.rows(), self.workers.simd.level());
        let workers = if is_shared { self.workers } else { Workers::serial(self.workers.simd) };
        let ends =
            workers.shares(rows.len()).ranges().map(|share| (rows.start + share.end).next_multiple_of(BATCH_ROWS));
        workers.for_each(sums.cut_at(ends), |sums| {
            let mut task = Task { cells, rule, step, level, sums, blocks_tested: 0 };
            work(&mut task);
            tests.fetch_add(task.blocks_tested * LANES as u64, Ordering::Relaxed);
        });
    }
}

impl<Rule: PairRule<N>, const N: usize> Task<'_, Rule, N> {
    /// What its rows get from their own classes, and from the frozen ones.
    fn sum_within_classes(&mut self) {
        let (cells, rows) = (self.cells, self.sums.rows());
        if cells.len() < LANES {
            self.sums.zero(rows);
            return self.sum_few();
        }
        for class in cells.unfrozen_classes() {
            let own_rows = overlap(class.rows(), &rows);
            if !own_rows.is_empty() && class.max_radius > 0.0 {
                self.sweep(class, own_rows);
            } else if !own_rows.is_empty() {
                self.sums.zero(own_rows);
            }
        }
        cells.frozen_classes().iter().for_each(|frozen| self.search_rows(rows.clone(), frozen, Search::Bounded));
    }

    /// For too few rows to fill the lanes.
    fn sum_few(&mut self) {
        for own in self.sums.rows() {
            for other in (0..self.cells.len()).filter(|&other| other != own) {
                self.sums.add(own, one_pair(self.cells.rows(), self.rule, own, other));
            }
        }
        self.blocks_tested = self.sums.rows().len() as u64;
    }
}
