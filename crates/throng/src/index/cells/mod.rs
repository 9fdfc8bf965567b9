//! The counting-sort grid under `FlatGrid` and the separator.
//!
//! Discs are split into size classes, each with a cell at least as wide as its discs, and sorted by class and then
//! by cell, line by line. The cells follow from the set of discs and the `Spacing` that is passed in: neither the
//! order of the input, nor earlier sorts, nor the threads change them.

mod class;
mod columns;
mod counts;
mod extent;
mod gather;
mod lanes;
mod members;
mod plain;
mod plan;
mod slides;
mod sort;
mod source;
mod spacing;
mod survey;
mod uniform;

pub(crate) use class::{Class, Runs};
pub(crate) use columns::Columns;
pub(crate) use lanes::{
    Fetch, GROUP, LANES, One, Span, append, array_at, first_lanes, lane_numbers, load_records, members_on, pack_flags,
    padded, rarely, set_bits, store_records,
};
pub(crate) use plan::{MAX_CLASSES, USUAL_CLASSES};
pub(crate) use slides::{BATCH_BLOCKS, BATCH_ROWS, MAX_LISTED, Slide, SlideList, Slides};
pub(crate) use source::{Discs, Source};
pub(crate) use spacing::Spacing;
pub(crate) use survey::Survey;
pub(crate) use uniform::Uniform;

use crate::exec::Workers;
use crate::geometry::Bounds;
use crate::macros::{Scratch, reserve_total};
use columns::Filling;
use extent::bounds_of;
use plain::Plain;
use std::ops::Range;

/// Discs tried to estimate what searching another class costs.
const COST_PROBES: usize = 32;
/// What a search costs before its first run, in blocks of lanes.
const SEARCH_OVERHEAD: usize = 4;

state! {
    /// Discs in cell order. A place in that order is a row.
    #[derive(Debug, Default)]
    pub(crate) struct Cells {
        /// The frozen ones and then the rest, each from the smallest discs to the largest. None is empty.
        classes: Vec<Class>,
        /// How many classes a sort leaves as they are, and their `layers`, and whether they have tombstones.
        frozen: usize,
        frozen_layers: [u32; 2],
        has_frozen_tombstones: bool,
        /// The first row of each bucket of each class, and then the number of rows.
        starts: Vec<u32>,
        order: Vec<u32>,
        columns: Columns,
        /// As in `Survey`.
        layers: [u32; 2],
        /// No tombstone is outside these rows.
        buried: Range<usize>,
        /// A class that is known to have been sorted with one radius and one set of layers.
        plain: Plain,
        /// The host's choice for the least width of a cell.
        cell_size: Option<f32>,
        buffers: Scratch<Buffers>,
    }
}

#[derive(Debug, Default)]
struct Buffers {
    /// The bucket of each disc of the input.
    keys: Vec<u32>,
    /// The lowest and highest key in each group of the input. If it is nearly in order, a task skips most groups.
    key_ranges: Vec<[u32; 2]>,
    sample: Vec<[f32; 2]>,
}

heap_bytes!(Buffers { keys, key_ranges, sample });

impl Cells {
    pub(crate) fn with_cell_size(size: f32) -> Self {
        Self { cell_size: Some(size), ..Self::default() }
    }

    /// Sorts the discs that `survey` was taken of, stably, into the rows after the frozen ones.
    /// Those that are not numbers in range are dropped.
    /// Unless `rows_by_place` is empty, it is told the row of each disc that is kept.
    pub(crate) fn sort(
        &mut self,
        source: &impl Source,
        survey: &Survey,
        held: &mut Spacing,
        rows_by_place: &mut [u32],
        workers: Workers<'_>,
    ) {
        self.reserve(source.len());
        let is_reusable = self.frozen == 0 && self.buried.is_empty() && survey.count <= self.len();
        let filled = Some(Filling { radius: self.only_radius(), layers: self.sole_layers() }).filter(|_| is_reusable);
        let intact = Some(self.plain).filter(|plain| !self.may_have_tombstones(&plain.rows.rows()));
        let sample = &mut self.buffers.0.sample;
        let is_needed = self.cell_size.is_none() && !plan::is_one_dense_size(survey);
        let spacing = held.follow(survey.count, is_needed, || spacing::estimate(source, survey.count, sample, workers));
        self.classes.truncate(self.frozen);
        plan::choose_classes(survey, spacing, self.cell_size, &mut self.classes);
        plan::fit_main_class(&mut self.classes, self.frozen, |radii| bounds_of(source, radii, workers));
        let [all, any] = if self.frozen > 0 { self.frozen_layers } else { [!0, 0] };
        self.layers = [survey.layers[0] & all, survey.layers[1] | any];
        self.buried = 0..if self.has_frozen_tombstones { self.frozen_rows() } else { 0 };
        self.plain = Plain::find(source, survey.uniform, self.unfrozen_classes());
        let kept = intact.map_or(Uniform::NONE, |intact| intact.shared_with(self.plain));
        self.counting_sort(source, survey, (filled, kept), rows_by_place, workers);
    }

    /// Keeps the rows that it has as they are through later sorts, which add theirs in classes of their own.
    pub(crate) fn freeze(&mut self) {
        (self.frozen, self.frozen_layers) = (self.classes.len(), self.layers);
        self.has_frozen_tombstones = !self.buried.is_empty();
    }

    /// Lets the next sort replace every row.
    pub(crate) fn thaw(&mut self) {
        (self.frozen, self.has_frozen_tombstones) = (0, false);
    }

    #[inline]
    pub(crate) fn frozen_classes(&self) -> &[Class] {
        &self.classes[..self.frozen]
    }

    #[inline]
    pub(crate) fn unfrozen_classes(&self) -> &[Class] {
        &self.classes[self.frozen..]
    }

    /// They are the first.
    #[inline]
    pub(crate) fn frozen_rows(&self) -> usize {
        self.frozen_classes().last().map_or(0, |class| class.rows().end)
    }

    /// Makes room for `discs` discs, however they lie.
    pub(crate) fn reserve(&mut self, discs: usize) {
        let Buffers { keys, key_ranges, sample } = &mut self.buffers.0;
        reserve_total(&mut self.classes, 2 * plan::USUAL_CLASSES);
        reserve_total(&mut self.starts, plan::most_buckets(discs) + 1);
        reserve_total(key_ranges, discs.div_ceil(GROUP));
        reserve_total(sample, spacing::sample_room(discs));
        [&mut self.order, keys].into_iter().for_each(|column| reserve_total(column, discs));
        self.columns.reserve(discs);
    }

    /// The layers that every disc was sorted with, if they are known to be the same.
    pub(crate) fn sole_layers(&self) -> Option<u32> {
        (self.layers[0] == self.layers[1]).then_some(self.layers[0])
    }

    /// As `sole_layers`, for one class.
    #[inline(always)]
    pub(crate) fn sole_layers_of(&self, class: &Class) -> Option<u32> {
        if self.plain.rows.covers(&class.rows()) { Some(self.plain.layers) } else { self.sole_layers() }
    }

    /// The rows of the class that the last survey's uniform discs went to, if it has no other radius.
    #[inline]
    pub(crate) fn uniform(&self) -> Uniform {
        self.plain.rows
    }

    /// No tombstone is outside these rows.
    pub(crate) fn buried(&self) -> Range<usize> {
        self.buried.clone()
    }

    #[inline(always)]
    pub(crate) fn may_have_tombstones(&self, rows: &Range<usize>) -> bool {
        self.buried.start < rows.end && rows.start < self.buried.end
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
    #[inline(always)]
    pub(crate) fn starts(&self, class: &Class) -> &[u32] {
        &self.starts[class.first_bucket as usize..][..class.buckets as usize + 1]
    }

    /// The place that each row had in the input of its sort.
    #[inline]
    pub(crate) fn order(&self) -> &[u32] {
        &self.order
    }

    /// The sorted columns. A removed row keeps its centre, and has a negative radius and no layers.
    #[inline(always)]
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

    /// The radius of every row, if they are all one and none is removed.
    pub(crate) fn only_radius(&self) -> Option<f32> {
        match &self.classes[..] {
            [only] => self.sole_radius(only),
            _ => None,
        }
    }

    /// The radius of every row of a class, if they are all one and none is removed.
    #[inline(always)]
    pub(crate) fn sole_radius(&self, class: &Class) -> Option<f32> {
        class.sole_radius().filter(|_| !self.may_have_tombstones(&class.rows()))
    }

    /// As `sole_radius`, for some of the class's rows.
    pub(crate) fn sole_radius_among(&self, class: &Class, rows: &[Range<usize>]) -> Option<f32> {
        let signs = |rows: &Range<usize>| self.rows().radius[rows.clone()].iter().fold(0, |all, it| all | it.to_bits());
        class
            .sole_radius()
            .filter(|_| rows.iter().all(|rows| !self.may_have_tombstones(rows) || signs(rows) >> 31 == 0))
    }

    /// The two classes, first the one whose discs find their pairs with less work, and `search_cost` for that.
    pub(crate) fn cheaper_search<'a>(&self, a: &'a Class, b: &'a Class) -> ([&'a Class; 2], u64) {
        let (from_a, from_b) = (self.search_cost(a, b), self.search_cost(b, a));
        if from_a <= from_b { ([a, b], from_a) } else { ([b, a], from_b) }
    }

    /// About how many blocks of lanes it takes for every disc of `from` to search `among`.
    fn search_cost(&self, from: &Class, among: &Class) -> u64 {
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
        class.runs(self.starts(class), *bounds)
    }

    /// Leaves a tombstone.
    pub(crate) fn remove(&mut self, row: usize) {
        self.columns.bury(row);
        let Range { start, end } = if self.buried.is_empty() { row..row } else { self.buried.clone() };
        self.buried = start.min(row)..end.max(row + 1);
        self.has_frozen_tombstones |= row < self.frozen_rows();
    }

    /// Runs of rows that hold, once each, every disc of `class` that reaches into `bounds`.
    #[inline(always)]
    pub(crate) fn runs_over(&self, class: &Class, bounds: &Bounds) -> Runs<'_> {
        class.runs(self.starts(class), widened(bounds, class.search_margin(0.0)))
    }

    /// Runs of rows that hold, once each, every disc of `class` that touches the one in `row`, which is not removed.
    #[inline(always)]
    pub(crate) fn runs_touching(&self, class: &Class, row: usize) -> Runs<'_> {
        let discs = self.rows();
        self.runs_around(class, [discs.x[row], discs.y[row]], discs.radius[row])
    }

    /// As `runs_touching`, for a disc of radius `reach`.
    #[inline(always)]
    pub(crate) fn runs_around(&self, class: &Class, center: [f32; 2], reach: f32) -> Runs<'_> {
        class.runs(self.starts(class), widened(&Bounds { min: center, max: center }, class.search_margin(reach)))
    }
}

/// Unlike `Bounds::grown` it adds nothing for rounding, which `Class::runs` does not need.
#[inline(always)]
fn widened(&Bounds { min, max }: &Bounds, margin: f32) -> Bounds {
    Bounds { min: [min[0] - margin, min[1] - margin], max: [max[0] + margin, max[1] + margin] }
}
