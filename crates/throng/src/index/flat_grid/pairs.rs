//! Finds every two bodies that overlap.

use super::FlatGrid;
use super::rows::Rows;
use super::verdicts::{Verdict, Verdicts, first_lanes, touching};
use crate::index::cells::{BLOCKS_AT_ONCE, Class, Fetch, LANES, One, Slides, Span, rarely};
use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use std::ops::{ControlFlow, Range};

/// The most verdicts that wait at once.
const VERDICTS: usize = 128;

/// Takes the first and the second ids of a batch of pairs.
pub(super) type VisitPairs<'a> = &'a mut dyn FnMut([&[u32]; 2]);

impl FlatGrid {
    pub(super) fn visit_pairs(&self, visit: VisitPairs<'_>) {
        let rows = self.sorted_rows();
        let mut finder = PairFinder { grid: self, rows: &rows, verdicts: Verdicts::new(), visit };
        let classes = self.cells.classes();
        for (number, class) in classes.iter().enumerate() {
            dispatch!(self.simd.level(), simd => finder.sweep(simd, class));
            for other in &classes[..number] {
                let is_cheaper = self.cells.search_cost(class, other) <= self.cells.search_cost(other, class);
                let (from, among) = if is_cheaper { (class, other) } else { (other, class) };
                finder.search(from.rows(), among, false);
            }
        }
        self.visit_side_pairs(visit);
    }

    /// Each body of the side list against the sorted rows, and against those before it in the list.
    fn visit_side_pairs(&self, visit: VisitPairs<'_>) {
        let side = self.side_rows();
        for (place, body) in (0..self.side.len()).filter_map(|place| Some((place, side.body(place)?))) {
            let _ = self.visit_overlapping(&body.shape(), None, place, &mut |others| {
                others.iter().for_each(|&other| visit([&[side.id(place)], &[other]]));
                ControlFlow::Continue(())
            });
        }
    }
}

struct PairFinder<'a, 'v> {
    grid: &'a FlatGrid,
    rows: &'a Rows<'a>,
    verdicts: Verdicts<2, VERDICTS>,
    visit: VisitPairs<'v>,
}

impl PairFinder<'_, '_> {
    /// The pairs within a class. Each is found from its earlier row.
    #[inline(always)]
    fn sweep<S: Simd>(&mut self, simd: S, class: &Class) {
        let (rows, mut windows, mut count) = (self.rows.of_class(class), [const { None }; _], 0);
        let blocks = class.rows().start..class.rows().end - class.rows().len() % LANES;
        self.search(blocks.end..class.rows().end, class, true);
        for first in blocks.clone().step_by(BLOCKS_AT_ONCE * LANES) {
            let batch = first..blocks.end.min(first + BLOCKS_AT_ONCE * LANES);
            let windows = self.grid.cells.find_windows::<false>(simd.level(), class, batch.clone(), &mut windows);
            for (first, windows) in batch.step_by(LANES).zip(windows) {
                let Some([_, _, beside, below]) = windows.clone() else {
                    self.hand_over(std::mem::take(&mut count), 1);
                    self.search(first..first + LANES, class, true);
                    continue;
                };
                let (own, limits) =
                    (rows.centers(simd, Span(first)), rows.limits_to(Span(first).floats(simd, rows.discs.radius)));
                let slides = Slides::new([beside, below]);
                if count + slides.len() > VERDICTS {
                    self.hand_over(std::mem::take(&mut count), 1);
                }
                for number in 0..slides.len() {
                    let others = slides.get(number);
                    let lanes = touching(own, rows.centers(simd, others), limits.at(others));
                    count = self.keep(Verdict::new([first, others.0], lanes), count, 1);
                }
            }
        }
        self.hand_over(count, 1);
    }

    /// The pairs of each row in `from` with the class `among`; with `only_later`, just those with a later row.
    #[inline(never)]
    fn search(&mut self, from: Range<usize>, among: &Class, only_later: bool) {
        let (rows, cells, mut count) = (self.rows.of_class(among), &self.grid.cells, 0);
        dispatch!(self.grid.simd.level(), simd => {
            for row in from.filter(|&row| rows.discs.radius[row] >= 0.0) {
                let (own, earliest) = (rows.centers(simd, One(row)), if only_later { row + 1 } else { 0 });
                let limits = rows.limits_to(One(row).floats(simd, rows.discs.radius));
                for run in cells.runs_around(among, [rows.discs.x[row], rows.discs.y[row]], rows.discs.radius[row]) {
                    let mut first = run.start.max(earliest);
                    while first < run.end {
                        let [maybe, sure] = touching(own, rows.centers(simd, Span(first)), limits.at(Span(first)));
                        let maybe = maybe & first_lanes(run.end - first);
                        count = self.keep(Verdict::new([row, first], [maybe, sure]), count, 0);
                        first += LANES;
                    }
                }
            }
        });
        self.hand_over(count, 0);
    }

    /// Adds a verdict to `count` others, and returns the new count. `own_step` is as for `Verdicts::take`.
    #[inline(always)]
    fn keep(&mut self, verdict: Verdict<2>, mut count: usize, own_step: u32) -> usize {
        if count >= VERDICTS {
            rarely();
            self.hand_over(std::mem::take(&mut count), own_step);
        }
        self.verdicts.list[count] = verdict;
        count + 1
    }

    #[inline(never)]
    fn hand_over(&mut self, count: usize, own_step: u32) {
        let (rows, verdicts) = (self.rows, &mut self.verdicts);
        let exact = |[a, b]: [usize; 2]| rows.body(a).zip(rows.body(b)).is_some_and(|(a, b)| a.overlaps(b));
        let visit = &mut *self.visit;
        dispatch!(self.grid.simd.level(), simd => visit(verdicts.take((simd, rows), count, [own_step, 1], exact)));
    }
}
