//! The sorted rows and the side list, seen alike by the searches.

use super::FlatGrid;
use super::limits::limits;
use crate::exec::prefetch_at;
use crate::geometry::{Body, Layers};
use crate::index::cells::{Class, Discs, Fetch, LANES, Runs, Span, padded, rarely};
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, u32x8};
use std::ops::Range;

/// Up to this many rows, a grid stays in a core's own cache.
const CACHED_ROWS: usize = 24_000;
const MAX_FETCHED_LINES: usize = 32;

/// Discs, and the bodies that they stand for.
#[derive(Clone, Copy)]
pub(super) struct BodyRows<'a> {
    /// With their padding.
    pub(super) discs: Discs<'a>,
    /// `None` where ids are rows.
    pub(super) ids: Option<&'a [u32]>,
    /// The radius and the layers of every row, where there is one such, which spares a search a column.
    sole_radius: Option<f32>,
    sole_layers: Option<u32>,
    are_circles: bool,
    grid: &'a FlatGrid,
}

impl FlatGrid {
    #[inline(always)]
    pub(super) fn sorted_rows(&self) -> BodyRows<'_> {
        BodyRows {
            discs: self.cells.columns().padded(),
            ids: (self.row_ids == 0).then(|| self.cells.order()),
            sole_radius: None,
            sole_layers: self.cells.sole_layers(),
            are_circles: self.boxes.is_empty(),
            grid: self,
        }
    }

    #[inline(always)]
    pub(super) fn side_rows(&self) -> BodyRows<'_> {
        BodyRows {
            discs: self.side.columns.padded(),
            ids: Some(&self.side.ids),
            sole_radius: None,
            sole_layers: None,
            are_circles: self.boxes.is_empty(),
            grid: self,
        }
    }

    /// In a large grid, asks for the memory of all the runs at once. A search would wait for one after another.
    #[inline(always)]
    pub(super) fn fetched<'a>(&self, runs: Runs<'a>) -> Runs<'a> {
        if self.cells.len() > CACHED_ROWS && runs.lines() <= MAX_FETCHED_LINES {
            let discs = self.cells.columns().padded();
            // Where ids are rows there are none to fetch, and asking for x again is cheaper than a branch.
            let ids = if self.row_ids == 0 { self.cells.order() } else { bytemuck::cast_slice(discs.x) };
            for Range { start, end } in runs.clone() {
                for row in [start, end.max(start + LANES - 1)] {
                    [discs.x, discs.y].into_iter().for_each(|column| prefetch_at(column, row));
                    prefetch_at(ids, row);
                }
            }
        }
        runs
    }

    /// `None` if every sorted body is on `layers`, so that a search need not look.
    #[inline(always)]
    pub(super) fn telling(&self, layers: Layers) -> Option<Layers> {
        (layers.0 & self.cells.common_layers() == 0).then_some(layers)
    }
}

impl<'a> BodyRows<'a> {
    /// Whether each disc is its body, and not just a circle round a box.
    #[inline(always)]
    pub(super) fn are_circles(&self) -> bool {
        self.are_circles
    }

    #[inline(always)]
    pub(super) fn id(&self, row: usize) -> u32 {
        self.ids.map_or(row as u32, |ids| ids[row])
    }

    /// Lanes past the last row mean nothing.
    #[inline(always)]
    pub(super) fn ids_of<S: Simd>(&self, simd: S, rows: Span) -> u32x8<S> {
        match self.ids {
            None => rows.rows(simd),
            Some(ids) if rows.0 as u32 as usize + LANES <= ids.len() => rows.bits(simd, ids),
            Some(ids) => padded::<_, LANES>(&ids[rows.0.min(ids.len())..]).simd_into(simd),
        }
    }

    /// `None` for a removed row.
    #[inline(always)]
    pub(super) fn body(&self, row: usize) -> Option<Body> {
        let circle = self.circle(row)?;
        if let Some(&listed) = self.listed_box(row) {
            rarely();
            return Some(listed);
        }
        Some(circle)
    }

    /// The row's disc, which is its body unless that is a box. `None` for a removed row.
    #[inline(always)]
    pub(super) fn circle(&self, row: usize) -> Option<Body> {
        let Discs { x, y, radius, layers } = self.discs;
        let radius = self.sole_radius.or_else(|| Some(radius[row]).filter(|&radius| radius >= 0.0))?;
        Some(Body::circle([x[row], y[row]], radius).on(Layers(self.sole_layers.unwrap_or_else(|| layers[row]))))
    }

    #[inline(always)]
    pub(super) fn listed_box(&self, row: usize) -> Option<&Body> {
        if self.are_circles() {
            None
        } else {
            self.grid.boxes.get(self.id(row) as usize).filter(|body| !body.is_circle())
        }
    }

    #[inline(always)]
    pub(super) fn centers<S: Simd>(&self, simd: S, rows: impl Fetch) -> [f32x8<S>; 2] {
        [rows.floats(simd, self.discs.x), rows.floats(simd, self.discs.y)]
    }

    /// The `limits` between discs of `radius` and some rows. With a sole radius they move out of the caller's loop.
    #[inline(always)]
    pub(super) fn limits_to<S: Simd>(&self, radius: f32x8<S>) -> Limits<'a, S> {
        match self.sole_radius {
            Some(sole) => Limits::Fixed(limits(radius, f32x8::splat(radius.simd, sole))),
            None => Limits::ByRow(radius, self.discs.radius),
        }
    }

    #[inline(always)]
    pub(super) fn sole_radius(&self) -> Option<f32> {
        self.sole_radius
    }

    /// The same rows if they are circles of one radius, in a form that lets the compiler see so.
    #[inline(always)]
    pub(super) fn as_equal_circles(&self) -> Option<Self> {
        let discs = Discs { y: &self.discs.y[..self.discs.x.len()], ..self.discs };
        self.are_circles.then_some(Self { discs, sole_radius: Some(self.sole_radius?), are_circles: true, ..*self })
    }

    /// The same rows if their ids are listed, without the padding, so that one check of a row serves every column.
    #[inline(always)]
    pub(super) fn with_listed_ids(self) -> Option<Self> {
        let (ids, Discs { x, y, .. }) = (self.ids?, self.discs);
        Some(Self { discs: Discs { x: &x[..ids.len()], y: &y[..ids.len()], ..self.discs }, ids: Some(ids), ..self })
    }

    /// For reading the rows of one class alone.
    #[inline(always)]
    pub(super) fn of_class(mut self, class: &Class) -> Self {
        self.narrow_to(class);
        self
    }

    #[inline(always)]
    pub(super) fn narrow_to(&mut self, class: &Class) {
        self.sole_radius = self.grid.cells.sole_radius(class);
    }
}

#[derive(Clone, Copy)]
pub(super) enum Limits<'a, S: Simd> {
    Fixed([f32x8<S>; 2]),
    ByRow(f32x8<S>, &'a [f32]),
}

impl<S: Simd> Limits<'_, S> {
    #[inline(always)]
    pub(super) fn at(&self, rows: Span) -> [f32x8<S>; 2] {
        match *self {
            Self::Fixed(limits) => limits,
            Self::ByRow(radius, column) => limits(radius, rows.floats(radius.simd, column)),
        }
    }
}
