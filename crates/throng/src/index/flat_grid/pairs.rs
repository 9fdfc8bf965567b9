//! Finds every two bodies that overlap.

use super::FlatGrid;
use super::limits::limits;
use super::rows::BodyRows;
use super::verdicts::{Found, settled, touching};
use crate::index::cells::{BATCH_ROWS, Class, Fetch, LANES, One, SlideList, Span, first_lanes, rarely, set_bits};
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x8, mask32x8, u32x8};
use std::ops::{ControlFlow, Range};

type FoundPairs = Found<2, 512>;

/// Takes the first and the second ids of a batch of pairs.
pub(super) type VisitPairs<'a> = &'a mut dyn FnMut([&[u32]; 2]);

impl FlatGrid {
    pub(super) fn visit_pairs(&self, visit: VisitPairs<'_>) {
        let rows = self.sorted_rows();
        let mut finder = PairFinder { grid: self, rows: &rows, found: Found::new(), count: 0, visit };
        let classes = self.cells.classes();
        for (number, class) in classes.iter().enumerate() {
            finder.sweep(class);
            for other in &classes[..number] {
                let ([from, among], _) = self.cells.cheaper_search(class, other);
                finder.search(from.rows(), among, false);
            }
        }
        (finder.visit)(finder.found.first(finder.count));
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
    rows: &'a BodyRows<'a>,
    found: FoundPairs,
    /// How many pairs wait.
    count: usize,
    visit: VisitPairs<'v>,
}

impl PairFinder<'_, '_> {
    /// The pairs within a class. Each is found from its earlier row.
    fn sweep(&mut self, class: &Class) {
        let (rows, level) = (self.rows.of_class(class), self.grid.simd.level());
        let blocks = class.rows().start..class.rows().end - class.rows().len() % LANES;
        self.search(blocks.end..class.rows().end, class, true);
        let list = &mut SlideList::new();
        for first in blocks.clone().step_by(BATCH_ROWS) {
            let slides = &mut self.grid.cells.slides(level, class, first..blocks.end, usize::MAX);
            for block in set_bits(slides.irregular) {
                self.search(first + block * LANES..first + (block + 1) * LANES, class, true);
            }
            while !slides.is_empty() {
                slides.take(level, list);
                // The commonest case gets a loop of its own, which asks nothing about radii or boxes.
                dispatch!(level, simd => match rows.as_equal_circles().and_then(BodyRows::with_listed_ids) {
                    Some(rows) => self.test_slides(simd, rows, first, list),
                    None => self.test_slides(simd, rows, first, list),
                });
            }
        }
    }

    /// `first` is the first row of the slides' batch.
    #[inline(always)]
    fn test_slides<S: Simd>(&mut self, simd: S, rows: BodyRows<'_>, first: usize, slides: &SlideList) {
        let (all, mut count) = (self.rows, self.count);
        for slide in slides.iter() {
            let [own, others] = slide.spans(first);
            let limits = match rows.sole_radius() {
                Some(radius) => limits(f32x8::splat(simd, radius), f32x8::splat(simd, radius)),
                None => limits(own.floats(simd, rows.discs.radius), others.floats(simd, rows.discs.radius)),
            };
            let verdict = touching(rows.centers(simd, own), rows.centers(simd, others), limits);
            let hits = settled(simd, &rows, verdict, move |lane| overlap(all, own.0 + lane, others.0 + lane));
            count = self.keep(count, [rows.ids_of(simd, own), rows.ids_of(simd, others)], hits);
        }
        self.count = count;
    }

    /// The pairs of each row in `from` with the class `among`; with `only_later`, just those with a later row.
    #[inline(never)]
    fn search(&mut self, from: Range<usize>, among: &Class, only_later: bool) {
        dispatch!(self.grid.simd.level(), simd => {
            let (all, rows, cells, mut count) = (self.rows, self.rows.of_class(among), &self.grid.cells, self.count);
            for row in from.filter(|&row| rows.discs.radius[row] >= 0.0) {
                let (own, earliest) = (rows.centers(simd, One(row)), if only_later { row + 1 } else { 0 });
                let (id, limits) = (u32x8::splat(simd, rows.id(row)), rows.limits_to(One(row).floats(simd, rows.discs.radius)));
                for run in cells.runs_touching(among, row) {
                    let mut first = run.start.max(earliest);
                    while first < run.end {
                        let [maybe, sure] = touching(own, rows.centers(simd, Span(first)), limits.at(Span(first)));
                        let lanes = [maybe & first_lanes(simd, run.end - first), sure];
                        let hits = settled(simd, &rows, lanes, move |lane| overlap(all, row, first + lane));
                        count = self.keep(count, [id, rows.ids_of(simd, Span(first))], hits);
                        first += LANES;
                    }
                }
            }
            self.count = count;
        });
    }

    /// Adds some pairs to `count` others, and returns the new count.
    #[inline(always)]
    fn keep<S: Simd>(&mut self, mut count: usize, ids: [u32x8<S>; 2], lanes: mask32x8<S>) -> usize {
        if count > FoundPairs::NEARLY_FULL {
            rarely();
            (self.visit)(self.found.first(std::mem::take(&mut count)));
        }
        self.found.add(count, ids, lanes)
    }
}

fn overlap(rows: &BodyRows<'_>, a: usize, b: usize) -> bool {
    rows.body(a).zip(rows.body(b)).is_some_and(|(a, b)| a.overlaps(b))
}
