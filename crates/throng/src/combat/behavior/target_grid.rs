//! The agents on some layers, in a grid of their own that is filled anew for each step.
//!
//! A summed-area table counts those in any box with four loads. From that they mark the ground that they can be seen
//! from, so an agent with nobody near reads one byte and asks nothing more.

use super::thinkers::Thinkers;
use crate::index::Body;
use crate::macros::{heap_bytes, reserve_total};
use glam::Vec2;
use std::ops::Range;

const MAX_CELLS: usize = 1 << 18;
const MAX_SIDE: f32 = 4096.0;
/// About this many discs decide the grid's bounds, so that one far from all others cannot stretch its cells.
const SAMPLE: usize = 64;
/// The most discs that are kept apart for being far wider than the sample's.
const MAX_WIDE: usize = 16;
/// A box with more discs than this is first searched nearer its middle.
const FEW: u32 = 16;
/// Beyond this many in a box, the index is the quicker search.
const MANY: u32 = 1024;
/// Ground is marked only where the longest reach spans at most this many cells.
const MAX_MARKED_CELLS: usize = 14;
/// Covers the rounding of tests in `f32`, after which the exact distance has the last word.
const SLACK: f32 = 1.0001;

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(16))]
pub(crate) struct Disc {
    pub(crate) center: Vec2,
    pub(crate) radius: f32,
    pub(crate) id: u32,
}

/// The nearest so far, and how far off its rim is. With none, the distance is the most allowed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Nearest {
    pub(super) distance: f32,
    pub(super) found: Option<(u32, Body)>,
}

impl Nearest {
    #[inline(always)]
    pub(super) fn offer(&mut self, stage: &impl Thinkers, point: Vec2, id: u32, body: Body) {
        let distance = body.distance(point);
        let wins_tie = || self.found.is_none_or(|(held, _)| held != id && stage.handle(id) < stage.handle(held));
        if distance < self.distance || (distance == self.distance && wins_tie()) {
            *self = Self { distance, found: Some((id, body)) };
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct TargetGrid {
    /// As they were found.
    pub(super) found: Vec<Disc>,
    sample: Vec<Disc>,
    /// In cell order.
    sorted: Vec<Disc>,
    wide: Vec<Disc>,
    /// Of those in cells.
    max_radius: f32,
    frame: Frame,
    /// The first place of each cell, and then the number of discs.
    starts: Vec<u32>,
    /// For each corner of a cell, the discs above it and to its left.
    sums: Vec<u32>,
    /// For each cell, whether any disc in a cell may be within reach of it. Empty where that is not known.
    marked: Vec<bool>,
}

/// Whatever lies outside is in the cells of the border.
#[derive(Clone, Copy, Debug, Default)]
struct Frame {
    origin: Vec2,
    /// Where the origin lies, in cells.
    offset: f32,
    /// Cells to a world unit.
    scale: f32,
    /// Columns and lines, and the last of each.
    size: [usize; 2],
    last: Vec2,
}

impl Frame {
    /// It never falls as the point grows, so rounding loses nobody.
    #[inline(always)]
    fn cell_of(&self, point: Vec2) -> [usize; 2] {
        let cell = ((point - self.origin) * self.scale + self.offset).max(Vec2::ZERO).min(self.last);
        [cell.x as i32 as usize, cell.y as i32 as usize]
    }

    #[inline(always)]
    fn index_of(&self, point: Vec2) -> usize {
        let [column, line] = self.cell_of(point);
        line * self.size[0] + column
    }
}

/// The columns and lines of a block of cells.
struct Block([Range<usize>; 2]);

impl TargetGrid {
    /// Sorts `found` into cells that suit about `seekers` searches of up to `reach`.
    pub(super) fn fill(&mut self, seekers: usize, reach: f32) {
        self.take_sample();
        self.set_wide_apart();
        let span = self.choose_frame(seekers, reach);
        self.sort();
        self.sum_areas();
        self.marked.clear();
        span.into_iter().for_each(|span| self.mark_ground(span));
    }

    /// By a hash of the ids, so that the order in which they were found has no bearing.
    fn take_sample(&mut self) {
        let highest = u32::MAX / (self.found.len() / SAMPLE).max(1) as u32;
        self.sample.clear();
        self.sample.extend(self.found.iter().filter(|disc| disc.id.wrapping_mul(0x9e37_79b1) <= highest));
    }

    fn set_wide_apart(&mut self) {
        self.sample.sort_unstable_by(|a, b| a.radius.total_cmp(&b.radius));
        let limit = self.sample.get(self.sample.len() * 7 / 8).map_or(f32::INFINITY, |usual| usual.radius * 4.0);
        self.wide.clear();
        if (1..=MAX_WIDE).contains(&self.found.iter().filter(|disc| disc.radius > limit).count()) {
            self.wide.extend(self.found.extract_if(.., |disc| disc.radius > limit));
        }
    }

    /// Returns how many cells apart a seeker and its target can be, if that is few. The border is then wider than that.
    fn choose_frame(&mut self, seekers: usize, reach: f32) -> Option<usize> {
        let (mut low, mut high, mut max_radius) = (Vec2::INFINITY, Vec2::NEG_INFINITY, 0.0);
        for disc in &self.found {
            (low, high) = (low.min(disc.center), high.max(disc.center));
            max_radius = if disc.radius > max_radius { disc.radius } else { max_radius };
        }
        if self.found.is_empty() {
            (low, high) = (Vec2::ZERO, Vec2::ZERO);
        }
        let trimmed = self.sample.len() / 16;
        for axis in (0..2).filter(|_| trimmed > 0) {
            self.sample.sort_unstable_by(|a, b| a.center[axis].total_cmp(&b.center[axis]));
            let [first, last] = [trimmed, self.sample.len() - 1 - trimmed].map(|place| self.sample[place].center[axis]);
            (low[axis], high[axis]) = (low[axis].max(first - (last - first)), high[axis].min(last + (last - first)));
        }
        let extent = (high - low).max(Vec2::ZERO);
        let (area, cells) = (extent.x * extent.y, (self.found.len() + seekers).clamp(1, MAX_CELLS) as f32);
        let (margin, count) = ((reach + max_radius).min(1e12), self.found.len());
        let roomy = if count > SAMPLE { 2.0 * (area / count as f32).sqrt() } else { margin };
        let least = (area / cells).sqrt().max(extent.max_element() / cells.min(MAX_SIDE)).max(1e-12);
        let scale = 1.0 / (0.25 * margin).min(roomy).max(least);
        let span =
            Some((margin * scale * SLACK + 1.01) as usize).filter(|&span| span <= MAX_MARKED_CELLS && reach < 1e12);
        let offset = span.unwrap_or(0) as f32 + 1.5;
        let last = (extent * scale + 2.0 * offset).floor();
        self.frame = Frame { origin: low, offset, scale, size: last.to_array().map(|last| last as usize + 1), last };
        self.max_radius = max_radius;
        span
    }

    fn sort(&mut self) {
        let (frame, len) = (self.frame, self.found.len());
        self.starts.clear();
        self.starts.resize(frame.size[0] * frame.size[1] + 2, 0);
        // The table of sums is free until they are sorted.
        let cells = &mut self.sums;
        cells.clear();
        cells.extend(self.found.iter().map(|disc| frame.index_of(disc.center) as u32));
        cells.iter().for_each(|&cell| self.starts[cell as usize + 2] += 1);
        self.starts.iter_mut().fold(0, |sum, start| {
            *start += sum;
            *start
        });
        self.sorted.resize(len, Disc::default());
        let (starts, sorted) = (&mut self.starts[1..], &mut self.sorted[..]);
        for (&disc, &cell) in self.found.iter().zip(&*cells) {
            let next = &mut starts[cell as usize];
            sorted[std::mem::replace(next, *next + 1) as usize] = disc;
        }
    }

    fn sum_areas(&mut self) {
        let [columns, lines] = self.frame.size;
        self.sums.clear();
        self.sums.resize((columns + 1) * (lines + 1), 0);
        for line in 0..lines {
            let (above, below) = self.sums[line * (columns + 1)..].split_at_mut(columns + 1);
            let starts = &self.starts[line * columns..][..=columns];
            for ((sum, above), start) in below.iter_mut().zip(above).zip(starts) {
                *sum = *above + (start - starts[0]);
            }
        }
    }

    /// Marks each cell that has a disc at most `span` cells off.
    fn mark_ground(&mut self, span: usize) {
        let [columns, lines] = self.frame.size;
        self.marked.resize(columns * lines, false);
        for (line, marked) in self.marked.chunks_mut(columns).enumerate() {
            let [top, bottom] = [line.saturating_sub(span), lines.min(line + span + 1)]
                .map(|line| &self.sums[line * (columns + 1)..][..=columns]);
            let before = |column: usize| bottom[column] - top[column];
            for column in (0..span).chain(columns - span..columns) {
                marked[column] = before(columns.min(column + span + 1)) != before(column.saturating_sub(span));
            }
            let [lefts, rights] = [0, 2 * span + 1].map(|first| bottom[first..].iter().zip(&top[first..]));
            for ((marked, left), right) in marked[span..].iter_mut().zip(lefts).zip(rights) {
                *marked = left.0 - left.1 != right.0 - right.1;
            }
        }
    }

    /// The cells that hold each disc whose rim is within `distance` of `point`.
    #[inline(always)]
    fn block_round(&self, point: Vec2, distance: f32) -> Block {
        let margin = (distance + self.max_radius) * SLACK + 1e-18;
        let (low, high) = (self.frame.cell_of(point - margin), self.frame.cell_of(point + margin));
        Block([low[0]..high[0] + 1, low[1]..high[1] + 1])
    }

    #[inline(always)]
    fn count(&self, Block([columns, lines]): &Block) -> u32 {
        let width = self.frame.size[0] + 1;
        let above = |line: usize| self.sums[line * width + columns.end] - self.sums[line * width + columns.start];
        above(lines.end) - above(lines.start)
    }

    /// Whether surely no rim is within `distance` of `point`. That is at most the reach that it was filled for.
    #[inline(always)]
    pub(super) fn is_clear(&self, point: Vec2, distance: f32) -> bool {
        let is_far = |disc: &Disc| point.distance(disc.center) > (distance + disc.radius) * SLACK + 1e-18;
        let is_unmarked = self.marked.get(self.frame.index_of(point)) == Some(&false);
        (is_unmarked || self.count(&self.block_round(point, distance)) == 0) && self.wide.iter().all(is_far)
    }

    /// The nearest but `own` whose rim is within `range`. `None` if there are too many to look at. Among many, the
    /// search begins with the one that `hint` gives.
    #[inline(always)]
    pub(super) fn nearest(
        &self,
        stage: &impl Thinkers,
        (own, point): (u32, Vec2),
        range: f32,
        hint: impl FnOnce() -> Option<(u32, Body)>,
    ) -> Option<Nearest> {
        let mut best = Nearest { distance: range, found: None };
        for disc in self.wide.iter().filter(|disc| disc.id != own) {
            best.offer(stage, point, disc.id, stage.body_of(disc));
        }
        let mut block = self.block_round(point, best.distance);
        if self.count(&block) > FEW {
            match hint() {
                Some((id, body)) => best.offer(stage, point, id, body),
                None => self.scan_middle(stage, (own, point), &mut best)?,
            }
            block = self.block_round(point, best.distance);
            if self.count(&block) > 4 * FEW {
                self.scan_middle(stage, (own, point), &mut best)?;
                block = self.block_round(point, best.distance);
            }
        }
        self.scan(stage, (own, point), &block, &mut best).map(|()| best)
    }

    /// Scans the least box round the point that holds two discs, if that is smaller than all there is to scan.
    #[inline(never)]
    fn scan_middle(&self, stage: &impl Thinkers, (own, point): (u32, Vec2), best: &mut Nearest) -> Option<()> {
        let mut distance = 0.25 / self.frame.scale;
        while distance < 0.7 * best.distance {
            let block = self.block_round(point, distance);
            if self.count(&block) > 1 {
                return self.scan(stage, (own, point), &block, best);
            }
            distance *= 2.0;
        }
        Some(())
    }

    #[inline(always)]
    fn scan(&self, stage: &impl Thinkers, (own, point): (u32, Vec2), block: &Block, best: &mut Nearest) -> Option<()> {
        let (Block([columns, lines]), width, mut left) = (block, self.frame.size[0], self.count(block));
        if left > MANY {
            return None;
        }
        let mut first = lines.start * width;
        while left > 0 {
            let run =
                &self.sorted[self.starts[first + columns.start] as usize..self.starts[first + columns.end] as usize];
            for disc in run {
                let reach = (disc.radius + best.distance) * SLACK + 1e-18;
                if disc.center.distance_squared(point) <= reach * reach && disc.id != own {
                    best.offer(stage, point, disc.id, stage.body_of(disc));
                }
            }
            (first, left) = (first + width, left - run.len() as u32);
        }
        Some(())
    }

    /// Makes room for so many targets, and as many searches.
    pub(super) fn reserve(&mut self, agents: usize) {
        let cells = (2 * agents).min(MAX_CELLS).max(agents) + 70 * (2 * agents).min(MAX_SIDE as usize) + 35 * 35;
        [&mut self.starts, &mut self.sums].into_iter().for_each(|table| reserve_total(table, cells));
        reserve_total(&mut self.marked, cells);
        reserve_total(&mut self.sorted, agents);
        reserve_total(&mut self.found, agents);
        reserve_total(&mut self.sample, 4 * SAMPLE);
        reserve_total(&mut self.wide, MAX_WIDE);
    }

    pub(super) fn heap_bytes(&self) -> usize {
        let discs: usize = [&self.found, &self.sample, &self.sorted, &self.wide].into_iter().map(heap_bytes).sum();
        discs + heap_bytes(&self.starts) + heap_bytes(&self.sums) + heap_bytes(&self.marked)
    }
}
