//! The counting-sort grid under `FlatGrid` and the separator.
//!
//! Discs are split into size classes, each with a cell at least as wide as its discs, and sorted by class and then
//! by cell, line by line. The cells follow from the set of discs alone: neither the order of the input, nor earlier
//! sorts, nor the threads change them.

mod class;
mod lanes;
mod plan;
mod sort;
mod source;
mod spacing;
mod survey;

pub(crate) use class::{Class, Runs};
pub(crate) use lanes::{Fetch, LANES, One, Span, lane_numbers, set_bits};
pub(crate) use source::{Discs, Source};
pub(crate) use survey::Survey;

use crate::exec::Workers;
use crate::geometry::Bounds;
use crate::macros::{Scratch, heap_bytes};

/// The radius of a removed row: so far below zero that it reaches nothing.
const TOMBSTONE_RADIUS: f32 = -1e18;

state! {
    /// Discs in cell order. A place in that order is a row.
    #[derive(Debug, Default)]
    pub(crate) struct Cells {
        /// From the smallest discs to the largest. None is empty.
        classes: Vec<Class>,
        /// The first row of each bucket of each class, and then the number of rows.
        starts: Vec<u32>,
        order: Vec<u32>,
        x: Vec<f32>,
        y: Vec<f32>,
        radius: Vec<f32>,
        layers: Vec<u32>,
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
        self.counting_sort(source, survey.count, workers);
    }

    /// Makes room for `discs` discs, however they lie.
    pub(crate) fn reserve(&mut self, discs: usize) {
        let Buffers { keys, key_ranges, sample } = &mut self.buffers.0;
        reserve_total(&mut self.classes, plan::USUAL_CLASSES);
        reserve_total(&mut self.starts, plan::most_buckets(discs) + 1);
        reserve_total(key_ranges, discs.div_ceil(sort::GROUP));
        reserve_total(sample, spacing::sample_room(discs));
        [&mut self.x, &mut self.y, &mut self.radius].into_iter().for_each(|column| reserve_total(column, discs));
        [&mut self.order, &mut self.layers, keys].into_iter().for_each(|column| reserve_total(column, discs));
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        let Buffers { keys, key_ranges, sample } = &self.buffers.0;
        let numbers = [&self.x, &self.y, &self.radius].map(heap_bytes);
        let integers = [&self.starts, &self.order, &self.layers, keys].map(heap_bytes);
        let others = [heap_bytes(&self.classes), heap_bytes(key_ranges), heap_bytes(sample)];
        numbers.iter().chain(&integers).chain(&others).sum()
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
        let len = self.x.len();
        Discs { x: &self.x, y: &self.y[..len], radius: &self.radius[..len], layers: &self.layers[..len] }
    }

    /// Makes it as if the input had been in order.
    pub(crate) fn forget_order(&mut self) {
        self.order.iter_mut().zip(0..).for_each(|(place, row)| *place = row);
    }

    /// Leaves a tombstone.
    pub(crate) fn remove(&mut self, row: usize) {
        (self.radius[row], self.layers[row]) = (TOMBSTONE_RADIUS, 0);
    }

    /// Runs of rows that hold, once each, every disc of `class` that reaches into `bounds`.
    #[inline(always)]
    pub(crate) fn runs_over(&self, class: &Class, bounds: &Bounds) -> Runs<'_> {
        let (margin, [left, top], [right, bottom]) = (class.search_margin(0.0), bounds.min, bounds.max);
        let low = class.cell_of([f64::from(left) - margin, f64::from(top) - margin]);
        class.runs(self.starts(class), low, class.cell_of([f64::from(right) + margin, f64::from(bottom) + margin]))
    }

    /// Runs of rows that hold, once each, every disc of `class` that comes within `reach` of `center`.
    #[inline(always)]
    pub(crate) fn runs_around(&self, class: &Class, center: [f32; 2], reach: f32) -> Runs<'_> {
        let reach = class.search_margin(reach);
        let [x, y] = center.map(f64::from);
        class.runs(self.starts(class), class.cell_of([x - reach, y - reach]), class.cell_of([x + reach, y + reach]))
    }
}

/// Grows a vector's capacity to at least `total`.
pub(crate) fn reserve_total<T>(vector: &mut Vec<T>, total: usize) {
    vector.reserve(total.saturating_sub(vector.len()));
}
