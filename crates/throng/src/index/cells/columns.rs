//! Discs in columns, padded so that a block of lanes may start at any row or just past the last.

use super::{Discs, LANES};
use crate::exec::Staggered;

/// The radius of a removed row: so far below zero that it reaches nothing.
const TOMBSTONE_RADIUS: f32 = -1e18;

/// The values that fill whole columns, where there are such.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Filling {
    pub(super) radius: Option<f32>,
    pub(super) layers: Option<u32>,
}

state! {
    /// The padding holds finite numbers that mean nothing.
    #[derive(Debug, Default)]
    pub(crate) struct Columns {
        len: usize,
        x: Staggered<f32>,
        y: Staggered<f32>,
        radius: Staggered<f32>,
        layers: Staggered<u32>,
    }
}

impl Columns {
    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub(crate) fn discs(&self) -> Discs<'_> {
        self.first(self.len)
    }

    /// Empty before the first `resize`.
    #[inline(always)]
    pub(crate) fn padded(&self) -> Discs<'_> {
        self.first(self.x.len())
    }

    #[inline(always)]
    fn first(&self, len: usize) -> Discs<'_> {
        Discs { x: &self.x[..len], y: &self.y[..len], radius: &self.radius[..len], layers: &self.layers[..len] }
    }

    /// The x, y and radius, and the layers.
    #[inline(always)]
    pub(crate) fn as_mut(&mut self) -> ([&mut [f32]; 3], &mut [u32]) {
        let len = self.len;
        ([&mut self.x[..len], &mut self.y[..len], &mut self.radius[..len]], &mut self.layers[..len])
    }

    /// New rows hold any finite numbers.
    pub(crate) fn resize(&mut self, len: usize) {
        self.len = len;
        self.layers.resize(len + LANES);
        [&mut self.x, &mut self.y, &mut self.radius].into_iter().for_each(|column| column.resize(len + LANES));
    }

    #[inline]
    pub(crate) fn set(&mut self, row: usize, disc: [f32; 3], layers: u32) {
        [self.x[row], self.y[row], self.radius[row]] = disc;
        self.layers[row] = layers;
    }

    /// Leaves a tombstone, which keeps its centre.
    pub(crate) fn bury(&mut self, row: usize) {
        (self.radius[row], self.layers[row]) = (TOMBSTONE_RADIUS, 0);
    }

    pub(crate) fn reserve(&mut self, len: usize) {
        self.layers.reserve(len + LANES);
        [&mut self.x, &mut self.y, &mut self.radius].into_iter().for_each(|column| column.reserve(len + LANES));
    }
}
