//! The agents on some layers, in a grid of their own that is filled anew for each step.
//!
//! A summed-area table counts those in any box with four loads. From that they mark the ground that they can be seen
//! from, so an agent with nobody near reads one byte and asks nothing more.

use crate::combat::Stage;
use crate::macros::{heap_bytes, reserve_total};
use glam::{Vec2, Vec4};
use std::ops::Range;

const LANES: usize = 4;
const MAX_CELLS: usize = 1 << 18;
const MAX_SIDE: f32 = 4096.0;
/// About this many discs decide the grid's bounds, so that one far from all others cannot stretch its cells.
const SAMPLE: usize = 64;
/// The most discs that are kept apart for being far wider than the sample's.
const MAX_WIDE: usize = 16;
/// A box with more discs than this is first searched nearer its middle.
const FEW: u32 = 48;
/// Beyond this many in a box, the index is the quicker search.
const MANY: u32 = 1024;
/// Ground is marked only where the longest reach spans at most this many cells.
const MAX_MARKED_CELLS: usize = 14;
/// Covers the rounding of tests in `f32`, after which the exact distance has the last word.
const SLACK: f32 = 1.0001;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Disc {
    pub(crate) center: Vec2,
    pub(crate) radius: f32,
    pub(crate) id: u32,
}

/// The nearest so far, and how far off its rim is. With no id, the distance is the most allowed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Nearest {
    pub(super) distance: f32,
    pub(super) id: Option<u32>,
}

impl Nearest {
    #[inline]
    pub(super) fn offer(&mut self, stage: &impl Stage, point: Vec2, id: u32) {
        let distance = stage.body(id).distance(point);
        let wins_tie = || self.id.is_none_or(|held| stage.handle(id) < stage.handle(held));
        if distance < self.distance || (distance == self.distance && wins_tie()) {
            *self = Self { distance, id: Some(id) };
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct TargetGrid {
    /// As they were found.
    pub(super) found: Vec<Disc>,
    sample: Vec<Disc>,
    /// In cell order, with `LANES` of padding.
    x: Vec<f32>,
    y: Vec<f32>,
    radius: Vec<f32>,
    ids: Vec<u32>,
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
        let roomy = if count > FEW as usize { 2.0 * (area / count as f32).sqrt() } else { margin };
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
        [&mut self.x, &mut self.y, &mut self.radius].into_iter().for_each(|column| column.resize(len + LANES, 0.0));
        self.ids.resize(len, 0);
        let [x, y, radius] = [&mut self.x, &mut self.y, &mut self.radius].map(|column| &mut column[..len]);
        let (starts, ids) = (&mut self.starts[1..], &mut self.ids[..len]);
        for (disc, &cell) in self.found.iter().zip(&*cells) {
            let next = &mut starts[cell as usize];
            let place = std::mem::replace(next, *next + 1) as usize;
            (x[place], y[place], radius[place], ids[place]) = (disc.center.x, disc.center.y, disc.radius, disc.id);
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

    /// Improves on `best` with every disc but `own`. `None` if there are too many to look at.
    #[inline]
    pub(super) fn nearest(&self, stage: &impl Stage, point: Vec2, own: u32, mut best: Nearest) -> Option<Nearest> {
        self.wide.iter().filter(|disc| disc.id != own).for_each(|disc| best.offer(stage, point, disc.id));
        let mut block = self.block_round(point, best.distance);
        if self.count(&block) > FEW {
            let doublings = std::iter::successors(Some(0.25 / self.frame.scale), |distance| Some(distance * 2.0));
            let mut nearer = doublings.take_while(|&distance| distance < best.distance);
            let nearer =
                nearer.find_map(|distance| Some(self.block_round(point, distance)).filter(|near| self.count(near) > 1));
            if let Some(nearer) = nearer {
                self.scan(stage, point, own, &nearer, &mut best)?;
                block = self.block_round(point, best.distance);
                if block.0.iter().zip(&nearer.0).all(|(all, seen)| seen.start <= all.start && all.end <= seen.end) {
                    return Some(best);
                }
            }
        }
        self.scan(stage, point, own, &block, &mut best).map(|()| best)
    }

    fn scan(&self, stage: &impl Stage, point: Vec2, own: u32, block: &Block, best: &mut Nearest) -> Option<()> {
        if self.count(block) > MANY {
            return None;
        }
        let (Block([columns, lines]), width) = (block, self.frame.size[0]);
        for line in lines.clone() {
            let [start, end] = [columns.start, columns.end].map(|column| self.starts[line * width + column] as usize);
            for first in (start..end).step_by(LANES) {
                let [x, y, radius] = [&self.x, &self.y, &self.radius].map(|column| Vec4::from_slice(&column[first..]));
                let (across, down, reach) = (x - point.x, y - point.y, (radius + best.distance) * SLACK + 1e-18);
                let mut near = (across * across + down * down).cmple(reach * reach).bitmask();
                while near != 0 {
                    let place = first + near.trailing_zeros() as usize;
                    near &= near - 1;
                    if place < end && self.ids[place] != own && Some(self.ids[place]) != best.id {
                        best.offer(stage, point, self.ids[place]);
                    }
                }
            }
        }
        Some(())
    }

    /// Makes room for so many targets, and as many searches.
    pub(super) fn reserve(&mut self, agents: usize) {
        let cells = (2 * agents).min(MAX_CELLS).max(agents) + 70 * (2 * agents).min(MAX_SIDE as usize) + 35 * 35;
        [&mut self.x, &mut self.y, &mut self.radius]
            .into_iter()
            .for_each(|column| reserve_total(column, agents + LANES));
        [&mut self.starts, &mut self.sums].into_iter().for_each(|table| reserve_total(table, cells));
        reserve_total(&mut self.marked, cells);
        reserve_total(&mut self.ids, agents);
        reserve_total(&mut self.found, agents);
        reserve_total(&mut self.sample, 4 * SAMPLE);
        reserve_total(&mut self.wide, MAX_WIDE);
    }

    pub(super) fn heap_bytes(&self) -> usize {
        let floats: usize = [&self.x, &self.y, &self.radius].into_iter().map(heap_bytes).sum();
        let integers: usize = [&self.ids, &self.starts, &self.sums].into_iter().map(heap_bytes).sum();
        floats
            + integers
            + heap_bytes(&self.marked)
            + [&self.found, &self.sample, &self.wide].into_iter().map(heap_bytes).sum::<usize>()
    }
}
