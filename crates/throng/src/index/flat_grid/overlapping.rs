//! Finds the bodies that overlap a shape.

use super::FlatGrid;
use super::rows::{BodyRows, Limits};
use super::seekers::MAX_QUERY;
use super::tiles::FEW_ROWS;
use super::tree::{Descent, Guide};
use super::verdicts::{Found, Verdict, settled, touching};
use crate::geometry::{Bounds, Layers, Shape};
use crate::index::cells::{Class, Fetch, LANES, Span, first_lanes, rarely};
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x8, mask32x8};
use std::ops::{ControlFlow, Range};

/// A shape wider than this many cells is led through the tree, past the empty space in its box.
const WIDE_CELLS: f32 = 96.0;

type FoundIds = Found<1, 96>;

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
    found: &'a mut FoundIds,
    /// How many ids wait.
    count: usize,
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
        let circle = shape
            .as_circle()
            .filter(|([x, y], radius)| (x.abs() <= MAX_QUERY) & (y.abs() <= MAX_QUERY) & (*radius <= MAX_QUERY));
        let bounds = match circle {
            Some((center, radius)) => Some(Bounds { min: center, max: center }.grown(radius)),
            None => shape.search_bounds(),
        };
        let Some(bounds) = bounds else { return ControlFlow::Continue(0) };
        let found = &mut Found::new();
        let mut search = Overlaps { grid: self, shape, bounds, layers, visit, looked_at: 0, found, count: 0 };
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
        let telling = self.layers.and_then(|layers| grid.telling(layers));
        for (number, class) in grid.cells.classes().iter().enumerate() {
            let telling =
                telling.filter(|layers| grid.cells.sole_layers_of(class).is_none_or(|own| own & layers.0 == 0));
            let among = (&grid.sorted_rows().of_class(class), telling);
            match self.layers {
                _ if class.rows().len() <= FEW_ROWS => self.sift(among, sieve, std::iter::once(class.rows()))?,
                Some(layers) if telling.is_some() && !grid.tiles.tree(number).may_have(layers) => {}
                Some(layers) if self.is_wide_for(class) && (class.shares_buckets() || !T::IS_FULL) => {
                    let guide = Reach { shape: self.shape, bounds: self.bounds, radius: class.max_radius };
                    let mut descent = Descent::new(grid.tiles.tree(number), layers);
                    while let Some(tile) = guide.next_tile(&mut descent, grid) {
                        self.sift(among, InTile(sieve, tile), grid.cells.runs_centered_in(class, &tile))?;
                    }
                }
                _ => dispatch!(grid.simd.level(), simd => {
                    let runs = grid.fetched(grid.cells.runs_over(class, &self.bounds));
                    // The commonest case gets a loop of its own, which asks nothing about radii, boxes or layers.
                    match (among.0.as_equal_circles(), telling) {
                        (Some(rows), None) if T::IS_FULL => self.sift_with(simd, (&rows, None), sieve, runs),
                        _ => self.sift_with(simd, among, sieve, runs),
                    }
                })?,
            }
        }
        if side > 0 && self.layers.is_none_or(|layers| grid.side.may_have(layers)) {
            self.sift((&grid.side_rows(), self.layers), sieve, std::iter::once(0..side))?;
        }
        (self.visit)(self.found.first(self.count)[0])
    }

    #[inline(always)]
    fn is_wide_for(&self, class: &Class) -> bool {
        let (Bounds { min, max }, most) = (self.bounds, WIDE_CELLS * class.cell_size());
        max[0] - min[0] > most || max[1] - min[1] > most
    }

    /// Tests the rows of `runs` against the shape, and against the layers if those are given.
    #[inline(always)]
    fn sift(
        &mut self,
        among: (&BodyRows<'_>, Option<Layers>),
        sieve: impl Sieve,
        runs: impl Iterator<Item = Range<usize>>,
    ) -> ControlFlow<()> {
        dispatch!(self.grid.simd.level(), simd => self.sift_with(simd, among, sieve, runs))
    }

    #[inline(always)]
    fn sift_with<S: Simd>(
        &mut self,
        simd: S,
        (rows, layers): (&BodyRows<'_>, Option<Layers>),
        sieve: impl Sieve,
        runs: impl Iterator<Item = Range<usize>>,
    ) -> ControlFlow<()> {
        let (test, own_rows, mut count) = (sieve.prepare(simd, rows), *rows, self.count);
        let (shape, found) = (self.shape, &mut *self.found);
        for Range { start: mut first, end } in runs {
            self.looked_at += end - first;
            // An empty run costs a block too, which is cheaper than a branch that cannot be predicted.
            loop {
                if count > FoundIds::NEARLY_FULL {
                    rarely();
                    (self.visit)(found.first(std::mem::take(&mut count))[0])?;
                }
                let [mut maybe, sure] = sieve.test(&test, &own_rows, Span(first));
                if let Some(layers) = layers {
                    maybe &= !(Span(first).bits(simd, own_rows.discs.layers) & layers.0).simd_eq(0);
                }
                let exact = move |lane: usize| rows.body(first + lane).is_some_and(|body| shape.overlaps(body));
                let hits = settled(simd, &own_rows, [maybe & first_lanes(simd, end - first), sure], exact);
                (count, first) = (found.add(count, [own_rows.ids_of(simd, Span(first))], hits), first + LANES);
                if first >= end {
                    break;
                }
            }
        }
        self.count = count;
        ControlFlow::Continue(())
    }
}

/// The quick test of a shape against eight discs.
trait Sieve: Copy {
    /// Whether the shape covers most of its box.
    const IS_FULL: bool = false;

    /// What stays the same from block to block.
    type Prepared<'a, S: Simd>;

    fn prepare<'a, S: Simd>(self, simd: S, rows: &BodyRows<'a>) -> (S, Self::Prepared<'a, S>);

    /// The lanes that may overlap the shape, and those whose disc surely does.
    fn test<S: Simd>(self, prepared: &(S, Self::Prepared<'_, S>), rows: &BodyRows<'_>, span: Span) -> Verdict<S>;
}

/// Its x, y and radius.
#[derive(Clone, Copy)]
struct Circle([f32; 3]);

impl Sieve for Circle {
    const IS_FULL: bool = true;

    type Prepared<'a, S: Simd> = Limits<'a, S>;

    #[inline(always)]
    fn prepare<'a, S: Simd>(self, simd: S, rows: &BodyRows<'a>) -> (S, Limits<'a, S>) {
        (simd, rows.limits_to(f32x8::splat(simd, self.0[2])))
    }

    #[inline(always)]
    fn test<S: Simd>(self, &(simd, limits): &(S, Limits<'_, S>), rows: &BodyRows<'_>, span: Span) -> Verdict<S> {
        touching([self.0[0].simd_into(simd), self.0[1].simd_into(simd)], rows.centers(simd, span), limits.at(span))
    }
}

impl Sieve for Bounds {
    type Prepared<'a, S: Simd> = ();

    #[inline(always)]
    fn prepare<S: Simd>(self, simd: S, _: &BodyRows<'_>) -> (S, ()) {
        (simd, ())
    }

    #[inline(always)]
    fn test<S: Simd>(self, &(simd, ()): &(S, ()), rows: &BodyRows<'_>, span: Span) -> Verdict<S> {
        [meeting(self, rows.centers(simd, span), span.floats(simd, rows.discs.radius)), mask32x8::splat(simd, false)]
    }
}

/// The lanes whose square meets a box. Rounding is monotone, so none is lost when its sides are rounded.
#[inline(always)]
fn meeting<S: Simd>(Bounds { min, max }: Bounds, [x, y]: [f32x8<S>; 2], radius: f32x8<S>) -> mask32x8<S> {
    let across = (x + radius).simd_ge(min[0]) & (x - radius).simd_le(max[0]);
    across & (y + radius).simd_ge(min[1]) & (y - radius).simd_le(max[1])
}

/// Takes only the discs centred in one tile's box, since its buckets may hold those of other tiles too.
#[derive(Clone, Copy)]
struct InTile<T>(T, Bounds);

impl<T: Sieve> Sieve for InTile<T> {
    type Prepared<'a, S: Simd> = T::Prepared<'a, S>;

    #[inline(always)]
    fn prepare<'a, S: Simd>(self, simd: S, rows: &BodyRows<'a>) -> (S, T::Prepared<'a, S>) {
        self.0.prepare(simd, rows)
    }

    #[inline(always)]
    fn test<S: Simd>(self, prepared: &(S, T::Prepared<'_, S>), rows: &BodyRows<'_>, span: Span) -> Verdict<S> {
        let ([maybe, sure], simd) = (self.0.test(prepared, rows, span), prepared.0);
        [maybe & meeting(self.1, rows.centers(simd, span), f32x8::splat(simd, 0.0)), sure]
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
