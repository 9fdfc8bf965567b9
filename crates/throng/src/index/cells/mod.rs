//! The counting-sort grid under `FlatGrid` and the separator.
//!
//! Discs are split into size classes, each with a cell at least as wide as its discs, and sorted by class and then
//! by cell, line by line. The cells follow from the set of discs alone: neither the order of the input, nor earlier
//! sorts, nor the threads change them.

mod class;
mod columns;
mod lanes;
mod plan;
mod slides;
mod sort;
mod source;
mod spacing;
mod survey;

pub(crate) use class::{Class, Runs};
pub(crate) use columns::Columns;
pub(crate) use lanes::{Fetch, LANES, One, Span, array_at, lane_numbers, rarely, set_bits};
pub(crate) use plan::USUAL_CLASSES;
pub(crate) use slides::{BLOCKS_AT_ONCE, Slides, Windows};
pub(crate) use source::{Discs, Source};
pub(crate) use survey::Survey;

use crate::exec::Workers;
use crate::geometry::Bounds;
use crate::macros::{Scratch, heap_bytes};

/// Discs tried to estimate what searching another class costs.
const COST_PROBES: usize = 32;
/// What a search costs before its first run, in blocks of lanes.
const SEARCH_OVERHEAD: usize = 4;

state! {
    /// Discs in cell order. A place in that order is a row.
    #[derive(Debug, Default)]
    pub(crate) struct Cells {
        /// From the smallest discs to the largest. None is empty.
        classes: Vec<Class>,
        /// The first row of each bucket of each class, and then the number of rows.
        starts: Vec<u32>,
        order: Vec<u32>,
        columns: Columns,
        /// As in `Survey`.
        layers: [u32; 2],
        /// The host's choice for the least width of a cell.
        cell_size: Option<f32>,
        buffers: Scratch<Buffers>,
    }
}

#[derive(Debug, Default)]
struct Buffers {
    /// The bucket of each disc of the input.
    keys: Vec<u32>,
    /// The lowest and highest key in each group of the input.
    key_ranges: Vec<[u32; 2]>,
    sample: Vec<[f32; 2]>,
}

impl Cells {
    pub(crate) fn with_cell_size(size: f32) -> Self {
        Self { cell_size: Some(size), ..Self::default() }
    }

    /// Reads the input once and changes no answer, so that a caller may still refuse it.
    pub(crate) fn survey(&mut self, source: &impl Source, workers: Workers<'_>) -> Survey {
        Survey::of(source, &mut self.buffers.0.sample, workers)
    }

    /// Sorts the discs that `survey` was just taken of, stably. Those that are not numbers in range are dropped.
    pub(crate) fn sort(&mut self, source: &impl Source, survey: &Survey, workers: Workers<'_>) {
        self.reserve(source.len());
        plan::choose_classes(survey, &self.buffers.0.sample, self.cell_size, &mut self.classes);
        self.layers = survey.layers;
        self.counting_sort(source, survey.count, workers);
    }

    /// Makes room for `discs` discs, however they lie.
    pub(crate) fn reserve(&mut self, discs: usize) {
        let Buffers { keys, key_ranges, sample } = &mut self.buffers.0;
        reserve_total(&mut self.classes, plan::USUAL_CLASSES);
        reserve_total(&mut self.starts, plan::most_buckets(discs) + 1);
        reserve_total(key_ranges, discs.div_ceil(sort::GROUP));
        reserve_total(sample, spacing::sample_room(discs));
        [&mut self.order, keys].into_iter().for_each(|column| reserve_total(column, discs));
        self.columns.reserve(discs);
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        let Buffers { keys, key_ranges, sample } = &self.buffers.0;
        let integers: usize = [&self.starts, &self.order, keys].into_iter().map(heap_bytes).sum();
        integers + self.columns.heap_bytes() + heap_bytes(&self.classes) + heap_bytes(key_ranges) + heap_bytes(sample)
    }

    /// The layers that every disc was sorted with, if they are known to be the same.
    pub(crate) fn sole_layers(&self) -> Option<u32> {
        (self.layers[0] == self.layers[1]).then_some(self.layers[0])
    }

    /// Some layers that every disc was on when it was sorted.
    #[inline(always)]
    pub(crate) fn common_layers(&self) -> u32 {
        self.layers[0]
    }

    /// The number of rows, removed ones included.
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.order.len()
    }

    #[inline]
    pub(crate) fn classes(&self) -> &[Class] {
        &self.classes
    }

    /// The first row of each of a class's buckets, and then the end of its rows.
    #[inline]
    pub(crate) fn starts(&self, class: &Class) -> &[u32] {
        &self.starts[class.first_bucket as usize..][..class.buckets as usize + 1]
    }

    /// The place in the input that each row came from.
    #[inline]
    pub(crate) fn order(&self) -> &[u32] {
        &self.order
    }

    /// The sorted columns. A removed row keeps its centre, and has a negative radius and no layers.
    #[inline]
    pub(crate) fn rows(&self) -> Discs<'_> {
        self.columns.discs()
    }

    #[inline(always)]
    pub(crate) fn columns(&self) -> &Columns {
        &self.columns
    }

    /// Makes it as if the input had been in order.
    pub(crate) fn forget_order(&mut self) {
        self.order.iter_mut().zip(0..).for_each(|(place, row)| *place = row);
    }

    /// About how many blocks of lanes it takes for every disc of `from` to search `among`.
    pub(crate) fn search_cost(&self, from: &Class, among: &Class) -> u64 {
        let (discs, rows) = (self.rows(), from.rows());
        let probes = COST_PROBES.min(rows.len().div_ceil(COST_PROBES));
        let cost = |probe: usize| {
            let row = rows.start + rows.len() * probe / probes;
            let runs = self.runs_around(among, [discs.x[row], discs.y[row]], from.max_radius);
            SEARCH_OVERHEAD + runs.map(|run| run.len().div_ceil(LANES).max(1)).sum::<usize>()
        };
        (0..probes).map(cost).sum::<usize>() as u64 * rows.len() as u64 / probes as u64
    }

    /// Runs of rows that hold, once each, every disc of `class` whose centre is in `bounds`.
    #[inline(always)]
    pub(crate) fn runs_centered_in(&self, class: &Class, bounds: &Bounds) -> Runs<'_> {
        class.runs(self.starts(class), bounds.min.map(f64::from), bounds.max.map(f64::from))
    }

    /// Leaves a tombstone.
    pub(crate) fn remove(&mut self, row: usize) {
        self.columns.bury(row);
    }

    /// Runs of rows that hold, once each, every disc of `class` that reaches into `bounds`.
    #[inline(always)]
    pub(crate) fn runs_over(&self, class: &Class, bounds: &Bounds) -> Runs<'_> {
        let (margin, [left, top], [right, bottom]) = (class.search_margin(0.0), bounds.min, bounds.max);
        class.runs(
            self.starts(class),
            [f64::from(left) - margin, f64::from(top) - margin],
            [f64::from(right) + margin, f64::from(bottom) + margin],
        )
    }

    /// Runs of rows that hold, once each, every disc of `class` that comes within `reach` of `center`.
    #[inline(always)]
    pub(crate) fn runs_around(&self, class: &Class, center: [f32; 2], reach: f32) -> Runs<'_> {
        let reach = class.search_margin(reach);
        let [x, y] = center.map(f64::from);
        class.runs(self.starts(class), [x - reach, y - reach], [x + reach, y + reach])
    }
}

/// Grows a vector's capacity to at least `total`.
pub(crate) fn reserve_total<T>(vector: &mut Vec<T>, total: usize) {
    vector.reserve(total.saturating_sub(vector.len()));
}
