//! One size class: how its cells map to buckets, and which rows a block of cells holds.
//!
//! A cell's bucket is `line * stride + column`. Where the box round the discs has few enough cells, each has a
//! bucket of its own. Otherwise the number wraps, and far cells share a bucket: that needs no world bounds, and
//! neighbours along a line are still one run of rows.

use super::survey::Bin;
use crate::geometry::Bounds;
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, u32x8};
use std::ops::Range;

pub(super) const MAX_BUCKETS_PER_DISC: usize = 4;
pub(super) const MIN_BUCKETS: usize = 64;
/// Adding this to an `f64` under 2^51 leaves the nearest whole number in its low bits.
const ROUNDER: f64 = (3_u64 << 51) as f64;
/// Covers the rounding of an `f32` test that finds two things touching.
const SLACK: f32 = 1.0 + 1.0 / 65536.0;

/// A column and a line.
pub(crate) type Cell = [i64; 2];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Class {
    pub(crate) min_radius: f32,
    pub(crate) max_radius: f32,
    /// Cells to a world unit. A cell is wider than any disc, so discs that touch are in neighbouring cells.
    scale: f64,
    /// The lowest and highest cell that a disc may be in.
    pub(crate) extent: [Cell; 2],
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
        let buckets = (count + count / 2).next_power_of_two().max(MIN_BUCKETS) as u32;
        let mut class = Self {
            min_radius: sizes.min_radius,
            max_radius: sizes.max_radius,
            // Only 24 bits, so that its product with a coordinate is exact.
            scale: f64::from(1.0 / (cell_size * SLACK)),
            extent: [[0; 2]; 2],
            // 3 more than a multiple of 8, so that upright and diagonal lines of discs spread over the buckets.
            stride: (buckets.isqrt() & !7) + 3,
            offset: buckets / 2,
            wrap: buckets - 1,
            buckets,
            first_bucket: previous.map_or(0, |class| class.first_bucket + class.buckets),
            first_row: previous.map_or(0, |class| class.first_row + class.count),
            count: sizes.count,
        };
        let [low, high] = bounds.map(|corner| class.cell_of(corner.map(f64::from)));
        class.extent = [low, high];
        // With an empty border, so that every disc has all eight neighbouring buckets.
        let [columns, lines] = [0, 1].map(|axis| high[axis] - low[axis] + 3);
        if columns.saturating_mul(lines) <= (MAX_BUCKETS_PER_DISC * count).max(MIN_BUCKETS) as i64 {
            (class.stride, class.buckets, class.wrap, class.offset) = (columns as u32, (columns * lines) as u32, !0, 0);
            class.offset = class.bucket_of([low[0] - 1, low[1] - 1]).wrapping_neg();
        }
        class
    }

    #[inline(always)]
    pub(crate) fn rows(&self) -> Range<usize> {
        self.first_row as usize..(self.first_row + self.count) as usize
    }

    /// How far from a point to look for the centres of discs that come within `reach` of it.
    #[inline(always)]
    pub(crate) fn search_margin(&self, reach: f32) -> f64 {
        f64::from((reach + self.max_radius) * SLACK) + 1e-18
    }

    /// The cell that holds a point, which may be as far off as infinity but not NaN.
    #[inline(always)]
    pub(crate) fn cell_of(&self, point: [f64; 2]) -> Cell {
        const FAR: f64 = (1_u64 << 50) as f64;
        let along =
            |at: f64| ((at * self.scale).clamp(-FAR, FAR) + ROUNDER).to_bits() as i64 - ROUNDER.to_bits() as i64;
        [along(point[0]), along(point[1])]
    }

    /// The ground that the cells from `low` to `high` cover, to the nearest `f32`.
    pub(crate) fn bounds_of(&self, low: Cell, high: Cell) -> Bounds {
        let corner = |cell: Cell, half: f64| cell.map(|at| ((at as f64 + half) / self.scale) as f32);
        Bounds { min: corner(low, -0.5), max: corner(high, 0.5) }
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
        let (low, high) = at.widen();
        let low: u32x8<S> = (low * self.scale + ROUNDER).bitcast();
        let high: u32x8<S> = (high * self.scale + ROUNDER).bitcast();
        if cfg!(target_endian = "little") { low.unzip_low(high) } else { low.unzip_high(high) }
    }

    /// Runs of rows that hold, once each, every disc in the cells from `low` to `high`, and maybe others.
    #[inline(always)]
    pub(crate) fn runs<'a>(&self, starts: &'a [u32], low: Cell, high: Cell) -> Runs<'a> {
        let low = [low[0].max(self.extent[0][0]), low[1].max(self.extent[0][1])];
        let high = [high[0].min(self.extent[1][0]), high[1].min(self.extent[1][1])];
        let (columns, lines, stride) = (high[0] - low[0] + 1, high[1] - low[1] + 1, i64::from(self.stride));
        let span = (lines - 1).min(1 << 31) * stride + columns;
        let (bucket, width, lines) = if columns <= 0 || lines <= 0 {
            (0, 0, 0)
        } else if span >= i64::from(self.buckets) {
            (0, self.buckets.into(), 1)
        } else if columns >= stride {
            (self.bucket_of(low), span, 1)
        } else {
            (self.bucket_of(low), columns, lines)
        };
        let (bucket, width, lines) = (bucket as usize, width as usize, lines as usize);
        Runs { starts, bucket, width, lines, stride: self.stride as usize, wrapped: 0 }
    }
}

/// Runs of rows, some of them empty, no two of which share a row.
#[derive(Clone, Debug)]
pub(crate) struct Runs<'a> {
    starts: &'a [u32],
    /// The first bucket of the next line.
    bucket: usize,
    width: usize,
    lines: usize,
    stride: usize,
    /// Buckets of the last line that lie at the start of the table and are still to be given.
    wrapped: usize,
}

impl Runs<'_> {
    /// Rows that no run reaches out of.
    #[inline(always)]
    pub(crate) fn hull(&self) -> Range<usize> {
        let end = self.bucket + self.lines.saturating_sub(1) * self.stride + self.width;
        let (first, end) = if end < self.starts.len() { (self.bucket, end) } else { (0, self.starts.len() - 1) };
        self.starts[first] as usize..self.starts[end] as usize
    }
}

impl Iterator for Runs<'_> {
    type Item = Range<usize>;

    #[inline(always)]
    fn next(&mut self) -> Option<Range<usize>> {
        if self.wrapped > 0 {
            return Some(self.starts[0] as usize..self.starts[std::mem::take(&mut self.wrapped)] as usize);
        }
        self.lines = self.lines.checked_sub(1)?;
        let (buckets, first) = (self.starts.len() - 1, self.bucket);
        self.wrapped = (first + self.width).saturating_sub(buckets);
        self.bucket += self.stride;
        if self.bucket >= buckets {
            self.bucket -= buckets;
        }
        Some(self.starts[first] as usize..self.starts[first + self.width - self.wrapped] as usize)
    }
}
