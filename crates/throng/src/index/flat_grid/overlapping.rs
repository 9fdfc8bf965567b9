//! Finds the bodies that overlap a shape.

use super::FlatGrid;
use super::rows::Rows;
use super::seekers::MAX_QUERY;
use super::tiles::FEW_ROWS;
use super::tree::{Descent, Guide};
use super::verdicts::{Lanes, VERDICTS, Verdict, Verdicts, first_lanes, touching};
use crate::geometry::{Bounds, Layers, Shape};
use crate::index::cells::{Class, Fetch, LANES, Span};
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x8};
use std::ops::{ControlFlow, Range};

/// A shape wider than this many cells is led through the tree, past the empty space in its box.
const WIDE_CELLS: f32 = 96.0;

pub(super) type VisitIds<'a> = &'a mut dyn FnMut(&[u32]) -> ControlFlow<()>;

/// One search for the bodies that overlap a shape.
struct Overlaps<'a, 'v> {
    grid: &'a FlatGrid,
    shape: &'a Shape,
    bounds: Bounds,
    /// `None` takes even bodies on no layer.
    layers: Option<Layers>,
    visit: VisitIds<'v>,
    looked_at: usize,
    verdicts: Verdicts<1>,
}

impl FlatGrid {
    /// Hands over ids in batches, and returns how many bodies it looked at. Of the side list it reads only the
    /// first `side` bodies.
    pub(super) fn visit_overlapping(
        &self,
        shape: &Shape,
        layers: Option<Layers>,
        side: usize,
        visit: VisitIds<'_>,
    ) -> ControlFlow<(), usize> {
        let circle = shape.as_circle().filter(|([x, y], radius)| x.abs().max(y.abs()).max(*radius) <= MAX_QUERY);
        let bounds = match circle {
            Some((center, radius)) => Some(Bounds { min: center, max: center }.grown(radius)),
            None => shape.search_bounds(),
        };
        let Some(bounds) = bounds else { return ControlFlow::Continue(0) };
        let mut search = Overlaps { grid: self, shape, bounds, layers, visit, looked_at: 0, verdicts: Verdicts::new() };
        match circle {
            Some(([x, y], radius)) => search.run(Circle([x, y, radius]), side)?,
            None => search.run(bounds, side)?,
        }
        ControlFlow::Continue(search.looked_at)
    }
}

impl Overlaps<'_, '_> {
    #[inline(always)]
    fn run<T: Sieve>(&mut self, sieve: T, side: usize) -> ControlFlow<()> {
        let grid = self.grid;
        let (sorted, telling) = (grid.sorted_rows(), self.layers.and_then(|layers| grid.telling(layers)));
        for (number, class) in grid.cells.classes().iter().enumerate() {
            match self.layers {
                Some(layers) if self.is_wide_for(class) && (class.shares_buckets() || !T::IS_FULL) => {
                    let guide = Reach { shape: self.shape, bounds: self.bounds, radius: class.max_radius };
                    let mut descent = Descent::new(grid.tiles.tree(number), layers);
                    while let Some(tile) = guide.next_tile(&mut descent, grid) {
                        self.sift((&sorted, telling), InTile(sieve, tile), grid.cells.runs_centered_in(class, &tile))?;
                    }
                }
                _ => self.sift((&sorted, telling), sieve, grid.cells.runs_over(class, &self.bounds))?,
            }
        }
        if side > 0 {
            self.sift((&grid.side_rows(), self.layers), sieve, std::iter::once(0..side))?;
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn is_wide_for(&self, class: &Class) -> bool {
        let (Bounds { min, max }, most) = (self.bounds, WIDE_CELLS * class.cell_size());
        (max[0] - min[0] > most || max[1] - min[1] > most) && class.rows().len() > FEW_ROWS
    }

    /// Visits the rows of `runs` that overlap the shape, and are on the layers if those are given.
    #[inline(always)]
    fn sift(
        &mut self,
        among: (&Rows<'_>, Option<Layers>),
        sieve: impl Sieve,
        runs: impl Iterator<Item = Range<usize>>,
    ) -> ControlFlow<()> {
        dispatch!(self.grid.simd.level(), simd => self.sift_with(simd, among, sieve, runs))
    }

    #[inline(always)]
    fn sift_with<S: Simd>(
        &mut self,
        simd: S,
        (rows, layers): (&Rows<'_>, Option<Layers>),
        sieve: impl Sieve,
        mut runs: impl Iterator<Item = Range<usize>>,
    ) -> ControlFlow<()> {
        let (shape, mut next) = (self.shape, runs.next());
        while let Some(Range { start: mut first, mut end }) = next {
            let mut count = 0;
            // An empty run costs a block too, which is cheaper than a branch that cannot be predicted.
            next = loop {
                let [mut maybe, sure] = sieve.test(rows.load(simd, Span(first)));
                if let Some(layers) = layers {
                    maybe &= !(Span(first).bits(simd, rows.discs.layers) & layers.0).simd_eq(0).to_bitmask() as Lanes;
                }
                self.verdicts.list[count] =
                    Verdict { firsts: [first as u32], maybe: maybe & first_lanes(end - first), sure };
                self.looked_at += LANES.min(end - first);
                (count, first) = (count + 1, first + LANES);
                if first >= end {
                    let Some(run) = runs.next() else { break None };
                    (first, end) = (run.start, run.end);
                }
                if count == VERDICTS {
                    break Some(first..end);
                }
            };
            let exact = |[row]: [usize; 1]| rows.body(row).is_some_and(|body| shape.overlaps(body));
            (self.visit)(self.verdicts.take((simd, rows), count, [1], exact)[0])?;
        }
        ControlFlow::Continue(())
    }
}

/// The quick test of a shape against eight discs.
trait Sieve: Copy {
    /// Whether the shape covers most of its box.
    const IS_FULL: bool = false;

    /// The lanes that may overlap the shape, and those whose disc surely does.
    fn test<S: Simd>(self, discs: [f32x8<S>; 3]) -> [Lanes; 2];
}

/// Its x, y and radius.
#[derive(Clone, Copy)]
struct Circle([f32; 3]);

impl Sieve for Circle {
    const IS_FULL: bool = true;

    #[inline(always)]
    fn test<S: Simd>(self, discs: [f32x8<S>; 3]) -> [Lanes; 2] {
        let (simd, [x, y, radius]) = (discs[0].simd, self.0);
        touching([x.simd_into(simd), y.simd_into(simd), radius.simd_into(simd)], discs)
    }
}

impl Sieve for Bounds {
    /// Rounding is monotone, so a disc that meets the box still does once its sides are rounded.
    #[inline(always)]
    fn test<S: Simd>(self, [x, y, radius]: [f32x8<S>; 3]) -> [Lanes; 2] {
        let across = (x + radius).simd_ge(self.min[0]) & (x - radius).simd_le(self.max[0]);
        [(across & (y + radius).simd_ge(self.min[1]) & (y - radius).simd_le(self.max[1])).to_bitmask() as Lanes, 0]
    }
}

/// Takes only the discs centred in one tile's box, since its buckets may hold those of other tiles too.
#[derive(Clone, Copy)]
struct InTile<T>(T, Bounds);

impl<T: Sieve> Sieve for InTile<T> {
    #[inline(always)]
    fn test<S: Simd>(self, discs: [f32x8<S>; 3]) -> [Lanes; 2] {
        let [maybe, sure] = self.0.test(discs);
        [maybe & self.1.test([discs[0], discs[1], f32x8::splat(discs[0].simd, 0.0)])[0], sure]
    }
}

/// Leads a descent to the tiles whose discs a shape may reach.
struct Reach<'a> {
    shape: &'a Shape,
    bounds: Bounds,
    radius: f32,
}

impl Reach<'_> {
    #[inline(never)]
    fn next_tile(&self, descent: &mut Descent<'_>, grid: &FlatGrid) -> Option<Bounds> {
        dispatch!(grid.simd.level(), simd => descent.next_tile(simd, self, 0.0))
    }

    #[inline(never)]
    fn may_reach(&self, centers: Bounds) -> bool {
        let bodies = centers.grown(self.radius);
        self.bounds.overlaps(&bodies) && self.shape.may_overlap(&bodies)
    }
}

impl Guide for Reach<'_> {
    #[inline(always)]
    fn box_keys<S: Simd>(&self, [left, top, right, bottom]: [f32x8<S>; 4]) -> f32x8<S> {
        let key = |child: usize| {
            let centers = Bounds { min: [left[child], top[child]], max: [right[child], bottom[child]] };
            if self.may_reach(centers) { 0.0 } else { f32::INFINITY }
        };
        f32x8::simd_from(left.simd, std::array::from_fn::<_, LANES, _>(key))
    }
}
