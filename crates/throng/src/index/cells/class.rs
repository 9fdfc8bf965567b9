//! One size class: how its cells map to buckets, and which rows a block of cells holds.
//!
//! A cell's bucket is `line * stride + column`. Where the box round the discs has few enough cells, each has a
//! bucket of its own. Otherwise the number wraps, and far cells share a bucket: that needs no world bounds, and
//! neighbours along a line are still one run of rows.

use super::survey::Bin;
use crate::geometry::Bounds;
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, u32x8};
use glam::Vec4;
use std::ops::Range;

pub(super) const MAX_BUCKETS_PER_DISC: usize = 4;
pub(super) const MIN_BUCKETS: usize = 64;
/// Adding this to an `f64` under 2^51 leaves the nearest whole number in its low bits.
const ROUNDER: f64 = (3_u64 << 51) as f64;
/// Covers the rounding of an `f32` test that finds two things touching.
const SLACK: f32 = 1.0 + 1.0 / 65536.0;
/// A class with no cell farther than this from the origin finds its cells in `f32`, which takes half the work.
const NEAR_CELLS: f32 = 32768.0;
/// `SLACK`, and the rounding of the products for two such cells.
const NEAR_SLACK: f32 = 1.0 + 1.0 / 256.0;
/// `ROUNDER` for an `f32` under 2^22.
const NEAR_ROUNDER: f32 = (3 << 22) as f32;

/// A column and a line.
pub(crate) type Cell = [i64; 2];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Class {
    pub(crate) min_radius: f32,
    pub(crate) max_radius: f32,
    /// Cells to a world unit. A cell is wider than any disc, so discs that touch are in neighbouring cells.
    scale: f32,
    /// Whether a product with `scale` is rounded to `f32`. In `f64` it is exact.
    is_near: bool,
    /// About one over `scale`.
    width: f32,
    /// The lowest and highest centre that a disc may have.
    bounds: [[f32; 2]; 2],
    /// Buckets from one line to the next; at least 3.
    pub(crate) stride: u32,
    offset: u32,
    /// All ones where no bucket is shared.
    wrap: u32,
    pub(crate) buckets: u32,
    pub(super) first_bucket: u32,
    first_row: u32,
    count: u32,
}

impl Class {
    pub(super) fn new(sizes: Bin, cell_size: f32, bounds: [[f32; 2]; 2], previous: Option<&Self>) -> Self {
        let count = sizes.count as usize;
        let buckets = (2 * count).next_power_of_two().max(MIN_BUCKETS) as u32;
        let is_near = bounds.as_flattened().iter().all(|at| at.abs() <= NEAR_CELLS * cell_size);
        let scale = 1.0 / (cell_size * if is_near { NEAR_SLACK } else { SLACK });
        let mut class = Self {
            min_radius: sizes.min_radius,
            max_radius: sizes.max_radius,
            scale,
            is_near,
            width: 1.0 / scale,
            bounds,
            // 3 more than a multiple of 8, so that upright and diagonal lines of discs spread over the buckets.
            stride: (buckets.isqrt() & !7) + 3,
            offset: buckets / 2,
            wrap: buckets - 1,
            buckets,
            first_bucket: previous.map_or(0, Self::end_bucket),
            first_row: previous.map_or(0, |class| class.first_row + class.count),
            count: sizes.count,
        };
        class.narrow_to(bounds);
        class
    }

    /// Takes bounds within those that it has, and a bucket for each cell if they hold few enough.
    pub(super) fn narrow_to(&mut self, bounds: [[f32; 2]; 2]) {
        self.bounds = bounds;
        let [low, high] = self.extent();
        // With an empty border, so that every disc has all eight neighbouring buckets.
        let [columns, lines] = [0, 1].map(|axis| high[axis] - low[axis] + 3);
        if columns.saturating_mul(lines) <= (MAX_BUCKETS_PER_DISC * self.count as usize).max(MIN_BUCKETS) as i64 {
            (self.stride, self.buckets, self.wrap, self.offset) = (columns as u32, (columns * lines) as u32, !0, 0);
            self.offset = self.bucket_of([low[0] - 1, low[1] - 1]).wrapping_neg();
        }
    }

    pub(super) fn end_bucket(&self) -> u32 {
        self.first_bucket + self.buckets
    }

    #[inline(always)]
    pub(crate) fn rows(&self) -> Range<usize> {
        self.first_row as usize..(self.first_row + self.count) as usize
    }

    /// The radius that all its discs were sorted with, if there is one and it is not a zero, which has two signs.
    #[inline(always)]
    pub(crate) fn sole_radius(&self) -> Option<f32> {
        (self.min_radius == self.max_radius && self.min_radius > 0.0).then_some(self.min_radius)
    }

    /// The lowest and highest cell that a disc may be in.
    pub(crate) fn extent(&self) -> [Cell; 2] {
        self.bounds.map(|corner| self.cell_of(corner))
    }

    /// How far from a point to look for the centres of discs that come within `reach` of it.
    #[inline(always)]
    pub(crate) fn search_margin(&self, reach: f32) -> f32 {
        (reach + self.max_radius) * SLACK + 1e-18
    }

    /// The cell that holds a point in or beside the bounds.
    #[inline(always)]
    pub(crate) fn cell_of(&self, point: [f32; 2]) -> Cell {
        [self.cell_along(point[0]), self.cell_along(point[1])]
    }

    /// A column or a line. It never falls as `at` grows.
    #[inline(always)]
    fn cell_along(&self, at: f32) -> i64 {
        let scaled = if self.is_near { f64::from(at * self.scale) } else { f64::from(at) * f64::from(self.scale) };
        (scaled + ROUNDER).to_bits() as i64 - ROUNDER.to_bits() as i64
    }

    /// The box of exactly those `f32` points that lie in the cells from `low` to `high`.
    pub(crate) fn centers_in(&self, [low, high]: [Cell; 2]) -> Bounds {
        Bounds { min: low.map(|at| self.border(at)), max: high.map(|at| self.border(at + 1).next_down()) }
    }

    /// The least coordinate in a column or a line.
    pub(crate) fn border(&self, at: i64) -> f32 {
        // The border is within two steps of this estimate.
        let mut border = (((at as f64 - 0.5) / f64::from(self.scale)) as f32).next_down().next_down().next_down();
        while self.cell_along(border) < at {
            border = border.next_up();
        }
        border
    }

    #[inline(always)]
    pub(crate) fn cell_size(&self) -> f32 {
        self.width
    }

    /// Whether cells far apart may hold their discs in one bucket.
    #[inline(always)]
    pub(crate) fn shares_buckets(&self) -> bool {
        self.wrap != u32::MAX
    }

    /// Counted from the class's first bucket.
    #[inline(always)]
    pub(crate) fn bucket_of(&self, cell: Cell) -> u32 {
        (cell[1] as u32).wrapping_mul(self.stride).wrapping_add(cell[0] as u32).wrapping_add(self.offset) & self.wrap
    }

    /// `bucket_of` the `cell_of` eight centres.
    #[inline(always)]
    pub(crate) fn buckets_of<S: Simd>(&self, x: f32x8<S>, y: f32x8<S>) -> u32x8<S> {
        (self.cells_along(y) * self.stride + self.cells_along(x) + self.offset) & self.wrap
    }

    /// The low 32 bits of eight cells' columns or lines.
    #[inline(always)]
    fn cells_along<S: Simd>(&self, at: f32x8<S>) -> u32x8<S> {
        if self.is_near {
            return (at * self.scale + NEAR_ROUNDER).bitcast::<u32x8<S>>() - NEAR_ROUNDER.to_bits();
        }
        let (low, high) = at.widen();
        let low: u32x8<S> = (low * f64::from(self.scale) + ROUNDER).bitcast();
        let high: u32x8<S> = (high * f64::from(self.scale) + ROUNDER).bitcast();
        if cfg!(target_endian = "little") { low.unzip_low(high) } else { low.unzip_high(high) }
    }

    /// Runs of rows that hold, once each, every disc centred in `area`, and maybe others. Its corners must be in order
    /// and not NaN. They may have been rounded, which is monotone and so loses no centre.
    #[inline(always)]
    pub(crate) fn runs<'a>(&self, starts: &'a [u32], area: Bounds) -> Runs<'a> {
        let sides = |low: [f32; 2], high: [f32; 2]| Vec4::new(low[0], low[1], high[0], high[1]);
        let [low, high] = self.bounds;
        let area = sides(area.min, area.max).max(sides(low, low)).min(sides(high, high));
        let [left, top, right, bottom] = if self.is_near {
            let cell = |rounded: f32| i64::from(rounded.to_bits()) - i64::from(NEAR_ROUNDER.to_bits());
            (area * self.scale + NEAR_ROUNDER).to_array().map(cell)
        } else {
            area.to_array().map(|at| self.cell_along(at))
        };
        let (columns, lines) = ((right - left + 1) as u64, (bottom - top + 1) as u64);
        let (stride, bucket) = (u64::from(self.stride), self.bucket_of([left, top]));
        let span = (lines - 1).min(1 << 31) * stride + columns;
        let (bucket, width, lines) = if span >= u64::from(self.buckets) {
            (0, self.buckets, 1)
        } else if columns >= stride {
            (bucket, span as u32, 1)
        } else {
            (bucket, columns as u32, lines as u32)
        };
        Runs { starts, bucket, width, lines, stride: self.stride, is_split: false }
    }
}

/// Runs of rows, some of them empty, no two of which share a row.
#[derive(Clone, Debug)]
pub(crate) struct Runs<'a> {
    starts: &'a [u32],
    /// The first bucket of the next line.
    bucket: u32,
    width: u32,
    lines: u32,
    stride: u32,
    /// Whether the next line wraps round the table, and its first part has been given.
    is_split: bool,
}

impl Runs<'_> {
    /// The next run where its line, already counted, reaches past the table; and the runs that are left.
    #[cold]
    #[inline(never)]
    fn next_wrapped(mut self) -> (Range<usize>, Self) {
        let (starts, buckets) = (self.starts, self.starts.len() - 1);
        let (first, end) = (self.bucket as usize, self.bucket as usize + self.width as usize);
        self.is_split = first < buckets && !self.is_split;
        if self.is_split {
            self.lines += 1;
            return (starts[first] as usize..starts[buckets] as usize, self);
        }
        self.bucket = self.bucket.wrapping_sub(buckets as u32).wrapping_add(self.stride);
        (starts[first.saturating_sub(buckets)] as usize..starts[end - buckets] as usize, self)
    }

    /// For runs of one class, of which none has been taken.
    #[inline(always)]
    pub(crate) fn covers_the_same_as(&self, other: &Self) -> bool {
        (self.bucket == other.bucket) & (self.width == other.width) & (self.lines == other.lines)
    }

    #[inline(always)]
    pub(crate) fn lines(&self) -> usize {
        self.lines as usize
    }

    /// Rows that no run reaches out of. Only for runs of which none has been taken.
    #[inline(always)]
    pub(crate) fn hull(&self) -> Range<usize> {
        let end = (self.bucket + (self.lines - 1) * self.stride + self.width) as usize;
        let (first, end) =
            if end < self.starts.len() { (self.bucket as usize, end) } else { (0, self.starts.len() - 1) };
        self.starts[first] as usize..self.starts[end] as usize
    }
}

impl Iterator for Runs<'_> {
    type Item = Range<usize>;

    #[inline(always)]
    fn next(&mut self) -> Option<Range<usize>> {
        self.lines = self.lines.checked_sub(1)?;
        let (first, end) = (self.bucket as usize, self.bucket as usize + self.width as usize);
        if end >= self.starts.len() {
            let run;
            (run, *self) = self.clone().next_wrapped();
            return Some(run);
        }
        self.bucket = self.bucket.wrapping_add(self.stride);
        Some(self.starts[first] as usize..self.starts[end] as usize)
    }
}
