//! The sorted rows and the side list, seen alike by the searches.

use super::FlatGrid;
use super::verdicts::limits;
use crate::geometry::{Body, Layers};
use crate::index::cells::{Class, Discs, Fetch, Span, rarely};
use fearless_simd::f32x8;
use fearless_simd::prelude::*;

/// Discs, and the bodies that they stand for.
#[derive(Clone, Copy)]
pub(super) struct Rows<'a> {
    /// With their padding.
    pub(super) discs: Discs<'a>,
    /// `None` where ids are rows.
    pub(super) ids: Option<&'a [u32]>,
    /// The radius and the layers of every row, where there is one such, which spares a search a column.
    sole_radius: Option<f32>,
    sole_layers: Option<u32>,
    grid: &'a FlatGrid,
}

impl FlatGrid {
    #[inline(always)]
    pub(super) fn sorted_rows(&self) -> Rows<'_> {
        Rows {
            discs: self.cells.columns().padded(),
            ids: (self.row_ids == 0).then(|| self.cells.order()),
            sole_radius: None,
            sole_layers: self.cells.sole_layers(),
            grid: self,
        }
    }

    #[inline(always)]
    pub(super) fn side_rows(&self) -> Rows<'_> {
        Rows {
            discs: self.side.columns.padded(),
            ids: Some(&self.side.ids),
            sole_radius: None,
            sole_layers: None,
            grid: self,
        }
    }

    /// `None` if every sorted body is on `layers`, so that a search need not look.
    #[inline(always)]
    pub(super) fn telling(&self, layers: Layers) -> Option<Layers> {
        (layers.0 & self.cells.common_layers() == 0).then_some(layers)
    }
}

impl<'a> Rows<'a> {
    /// Whether each disc is its body, and not just a circle round a box.
    #[inline(always)]
    pub(super) fn are_circles(&self) -> bool {
        self.grid.boxes.is_empty()
    }

    #[inline(always)]
    pub(super) fn id(&self, row: usize) -> u32 {
        self.ids.map_or(row as u32, |ids| ids[row])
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

    /// Undoes `of_class`.
    #[inline(always)]
    pub(super) fn of_any_class(self) -> Self {
        Self { sole_radius: None, ..self }
    }

    /// For reading the rows of one class alone.
    #[inline(always)]
    pub(super) fn of_class(mut self, class: &Class) -> Self {
        self.narrow_to(class);
        self
    }

    #[inline(always)]
    pub(super) fn narrow_to(&mut self, class: &Class) {
        let is_whole = self.grid.len == self.grid.cells.len() + self.grid.side.len();
        self.sole_radius = class.sole_radius().filter(|_| is_whole);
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
