//! Sums a pair rule over every overlap in a grid.
//!
//! Each disc sums only its own contacts, in an order that the grid alone fixes: first its own size class, then each
//! other class from the smallest. So threads share nothing, and the way the rows are cut into tasks changes no bit.

use super::pair::{Kernel, PairRule};
use super::search::Search;
use crate::exec::Workers;
use crate::index::cells::{Cells, Class, LANES};
use fearless_simd::{Level, dispatch};
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

/// Discs tried to estimate what searching another class costs.
const COST_PROBES: usize = 32;
/// What a search costs before its first run, in blocks of lanes.
const SEARCH_OVERHEAD: usize = 4;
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
    fn run(&mut self, level: Level) {
        let (cells, rule) = (self.cells, self.rule);
        for class in cells.classes() {
            let rows = overlap(class.rows(), &self.rows);
            if rows.is_empty() {
                continue;
            }
            dispatch!(level, simd => self.sweep(Kernel::new(simd, cells, rule), class, rows.clone()));
            for other in cells.classes().iter().filter(|other| other.rows() != class.rows()) {
                let (searching, scattering) = (search_cost(cells, class, other), search_cost(cells, other, class));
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

/// About how many blocks of lanes it takes for every disc of `from` to search `among`.
fn search_cost(cells: &Cells, from: &Class, among: &Class) -> u64 {
    let (discs, rows) = (cells.rows(), from.rows());
    let probes = COST_PROBES.min(rows.len().div_ceil(COST_PROBES));
    let cost = |probe: usize| {
        let row = rows.start + rows.len() * probe / probes;
        let runs = cells.runs_around(among, [discs.x[row], discs.y[row]], from.max_radius);
        SEARCH_OVERHEAD + runs.map(|run| run.len().div_ceil(LANES).max(1)).sum::<usize>()
    };
    (0..probes).map(cost).sum::<usize>() as u64 * rows.len() as u64 / probes as u64
}
