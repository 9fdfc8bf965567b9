//! The agents on some layers, in a grid of their own that is filled anew for each step.
//!
//! A summed-area table counts those in any box with four loads. From that they mark the ground that they can be seen
//! from, so an agent with nobody near reads one byte and asks nothing more.

use super::tables::MAX_GRIDS;
use super::thinkers::{Disc, Thinkers};
use crate::index::Body;
use crate::index::cells::{GROUP, array_at, set_bits};
use crate::macros::reserve_total;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16, u32x16};
use glam::{Vec2, Vec2Swizzles, Vec3A, Vec4};
use std::ops::Range;

const MAX_CELLS: usize = 1 << 18;
const MAX_SIDE: f32 = 4096.0;
/// This many discs decide the grid's bounds, so that one far from all others cannot stretch its cells.
const SAMPLE: usize = 64;
/// The most discs that are kept apart for being far wider than the sample's.
const MAX_WIDE: usize = 16;
/// Discs that are tested together. A line of a box seldom has more.
const WIDTH: usize = 16;
/// A box with more discs than this is shrunk to the last target, or else to the nearest disc in its middle.
const FEW: u32 = 16;
/// With more than this even then, the last target was far from best, and the middle is searched as well.
const MANY_FOR_A_HINT: u32 = 256;
/// Beyond this many in a box, the index is the quicker search.
const MANY: u32 = 1024;
/// Ground is marked only where the longest reach spans at most this many cells.
const MAX_MARKED_CELLS: usize = 14;
/// Covers the rounding of tests in `f32`, after which the exact distance has the last word.
const SLACK: f32 = 1.0001;
/// Adding this to a small number leaves the nearest whole one in the low bits.
const ROUNDER: f32 = (1 << 23) as f32;

/// The grids that were filled for this step.
pub(super) type Grids<'a> = [Option<&'a TargetGrid>; MAX_GRIDS];

/// The nearest so far, and how far off its rim is. With none, the distance is the most allowed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Nearest {
    pub(super) distance: f32,
    pub(super) found: Option<(u32, Body)>,
}

impl Nearest {
    #[inline(always)]
    pub(super) fn offer(&mut self, stage: &impl Thinkers, point: Vec2, id: u32, body: Body) {
        if stage.may_be_structure(id) {
            *self = self.with_structure(stage, point, id, body);
        } else {
            self.offer_body(stage, point, id, body);
        }
    }

    /// Apart, so that the compiler still knows every other body for a circle.
    #[inline(never)]
    fn with_structure(mut self, stage: &impl Thinkers, point: Vec2, id: u32, disc: Body) -> Self {
        self.offer_body(stage, point, id, stage.part_near(id, disc, point));
        self
    }

    #[inline(always)]
    fn offer_body(&mut self, stage: &impl Thinkers, point: Vec2, id: u32, body: Body) {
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
    /// The x, y and radius, and the ids, in cell order. Lanes may start at any of them.
    sorted: ([Vec<f32>; 3], Vec<u32>),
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
    /// That of the step that it was filled for.
    level: Option<Level>,
}

heap_bytes!(TargetGrid { found, sample, sorted, wide, max_radius, frame, starts, sums, marked, level });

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
    /// The column or line along an axis. It never falls as `at` grows, so rounding loses nobody.
    #[inline(always)]
    fn along(&self, axis: usize, at: f32) -> u32 {
        let cell = (at - self.origin[axis]) * self.scale + (self.offset - 0.5);
        let cell = if cell > 0.0 { cell } else { 0.0 };
        (if cell < self.last[axis] { cell } else { self.last[axis] } + ROUNDER).to_bits() - ROUNDER.to_bits()
    }

    #[inline(always)]
    fn index_of(&self, [x, y]: [f32; 2]) -> u32 {
        self.along(1, y).wrapping_mul(self.size[0] as u32).wrapping_add(self.along(0, x))
    }

    /// `along` for the left, top, right and bottom of a square.
    #[inline(always)]
    fn sides_of(&self, middle: Vec2, half: f32) -> [usize; 4] {
        let sides = middle.xyxy() + Vec4::new(-half, -half, half, half);
        let cells = (sides - self.origin.xyxy()) * self.scale + (self.offset - 0.5);
        let cells = cells.max(Vec4::ZERO).min(self.last.xyxy()) + ROUNDER;
        cells.to_array().map(|cell| usize::from(cell.to_bits() as u16))
    }
}

/// The least and the greatest x, y and radius. Zeros if there are no discs.
fn bounds_of(discs: &[Disc]) -> [Vec3A; 2] {
    let of = |disc: &Disc| [Vec3A::from_vec4(Vec4::from_array(bytemuck::cast(*disc))); 2];
    let join = |a: [Vec3A; 2], b: [Vec3A; 2]| [a[0].min(b[0]), a[1].max(b[1])];
    // Four at a time, so that each does not wait for the last.
    let (fours, rest) = discs.as_chunks::<4>();
    let fours = fours.iter().map(|[a, b, c, d]| join(join(of(a), of(b)), join(of(c), of(d))));
    fours.chain(rest.iter().map(of)).fold(discs.first().map(of).unwrap_or_default(), join)
}

struct CellBlock {
    columns: Range<usize>,
    lines: Range<usize>,
    /// How many it holds.
    discs: u32,
}

impl TargetGrid {
    /// Sorts `found` into cells that suit about `seekers` searches of up to `reach`.
    pub(super) fn fill(&mut self, seekers: usize, reach: f32, level: Level) {
        self.level = Some(level);
        self.take_sample();
        let bounds = self.set_wide_apart();
        let span = self.choose_frame(bounds, seekers, reach);
        self.sort();
        self.sum_areas();
        self.marked.clear();
        span.into_iter().for_each(|span| self.mark_ground(span));
    }

    /// It bears on the speed of a search, and never on what is found.
    fn take_sample(&mut self) {
        let (len, count) = (self.found.len(), self.found.len().min(SAMPLE));
        self.sample.clear();
        self.sample.extend((0..count).map(|number| self.found[number * len / count]));
    }

    /// Returns the `bounds_of` the rest.
    fn set_wide_apart(&mut self) -> [Vec3A; 2] {
        self.sample.sort_unstable_by(|a, b| a.radius.total_cmp(&b.radius));
        let limit = self.sample.get(self.sample.len() * 7 / 8).map_or(f32::INFINITY, |usual| usual.radius * 4.0);
        let bounds = bounds_of(&self.found);
        self.wide.clear();
        if bounds[1].z <= limit || self.found.iter().filter(|disc| disc.radius > limit).count() > MAX_WIDE {
            return bounds;
        }
        self.wide.extend(self.found.extract_if(.., |disc| disc.radius > limit));
        bounds_of(&self.found)
    }

    /// Returns how many cells apart a seeker and its target can be, if that is few. The border is then wider than that.
    fn choose_frame(&mut self, [low, high]: [Vec3A; 2], seekers: usize, reach: f32) -> Option<usize> {
        let (mut low, mut high, max_radius) = (low.truncate(), high.truncate(), high.z);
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
        cells.extend(self.found.iter().map(|disc| frame.index_of(disc.center)));
        cells.iter().for_each(|&cell| self.starts[cell as usize + 2] += 1);
        self.starts.iter_mut().fold(0, |sum, start| {
            *start += sum;
            *start
        });
        let (([x, y, radius], ids), starts) = (&mut self.sorted, &mut self.starts[1..]);
        ids.resize(len + WIDTH, 0);
        [&mut *x, y, radius].into_iter().for_each(|column| column.resize(len + WIDTH, 0.0));
        let (x, y, radius, ids) = (&mut x[..len], &mut y[..len], &mut radius[..len], &mut ids[..len]);
        for (disc, &cell) in self.found.iter().zip(&*cells) {
            let next = &mut starts[cell as usize];
            let place = std::mem::replace(next, *next + 1) as usize;
            ([x[place], y[place]], radius[place], ids[place]) = (disc.center, disc.radius, disc.id);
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
    fn block_round(&self, point: Vec2, distance: f32) -> CellBlock {
        let margin = (distance + self.max_radius) * SLACK + 1e-18;
        let [left, top, right, bottom] = self.frame.sides_of(point, margin);
        let (columns, lines, width) = (left..right + 1, top..bottom + 1, self.frame.size[0] + 1);
        let above = |line: usize| self.sums[line * width + columns.end] - self.sums[line * width + columns.start];
        let discs = above(lines.end) - above(lines.start);
        CellBlock { columns, lines, discs }
    }

    /// Whether surely no rim is within `distance` of `point`. That is at most the reach that it was filled for.
    #[inline(always)]
    pub(super) fn is_clear(&self, point: Vec2, distance: f32) -> bool {
        let is_far = |disc: &Disc| point.distance(disc.center.into()) > (distance + disc.radius) * SLACK + 1e-18;
        let is_unmarked = self.marked.get(self.frame.index_of(point.into()) as usize) == Some(&false);
        (is_unmarked || self.block_round(point, distance).discs == 0) && self.wide.iter().all(is_far)
    }

    /// Sets `flag` for each point that is not plainly clear, at the reach that it was filled for.
    #[inline(always)]
    pub(super) fn flag_marked<const N: usize>(
        &self,
        [x, y]: [&[f32; N]; 2],
        len: usize,
        flag: u16,
        flags: &mut [u16; N],
    ) {
        let (frame, len, mut cells) = (self.frame, len.min(N), [0; N]);
        let marked = if self.wide.is_empty() { &self.marked[..] } else { &[] };
        (0..len).for_each(|place| cells[place] = frame.index_of([x[place], y[place]]));
        for place in 0..len {
            flags[place] |= u16::from(marked.get(cells[place] as usize).copied().unwrap_or(true)) * flag;
        }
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
        if block.discs > FEW {
            let hint = hint();
            if let Some((id, body)) = hint {
                best.offer(stage, point, id, body);
                block = self.block_round(point, best.distance);
            }
            if hint.is_none() || block.discs > MANY_FOR_A_HINT {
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
            if block.discs > 1 {
                return self.scan(stage, (own, point), &block, best);
            }
            distance *= 2.0;
        }
        Some(())
    }

    /// Offers the discs of a block, unless they are too many. Even an empty line is given `WIDTH` tests, which is quicker
    /// than a branch on its length.
    #[inline(always)]
    fn scan(
        &self,
        stage: &impl Thinkers,
        (own, point): (u32, Vec2),
        block: &CellBlock,
        best: &mut Nearest,
    ) -> Option<()> {
        let (CellBlock { columns, lines, .. }, mut left) = (block, block.discs);
        if left > MANY {
            return None;
        }
        let (width, ([x, y, radius], ids)) = (self.frame.size[0], &self.sorted);
        let (x, y, radius) = (&x[..ids.len()], &y[..ids.len()], &radius[..ids.len()]);
        let (mut cell, end_cell) = (lines.start * width + columns.start, (lines.end - 1) * width + columns.end);
        // Where targets are sparse, the whole width of these lines is one short run.
        let is_sparse = self.starts[end_cell] - self.starts[cell] <= GROUP as u32;
        let run_cells = if is_sparse { end_cell - cell } else { columns.len() };
        dispatch!(self.level.unwrap_or(Level::baseline()), simd => while left > 0 {
            let (mut first, end) = (self.starts[cell] as usize, self.starts[cell + run_cells] as usize);
            left = left.saturating_sub((end - first) as u32);
            loop {
                let (len, held) = (GROUP.min(end - first), best.found.map_or(own, |(id, _)| id));
                let near_from = |lane: usize| {
                    let lanes = |column: &[f32]| f32x16::simd_from(simd, array_at(column, first + lane));
                    let (across, down) = (lanes(x) - point.x, lanes(y) - point.y);
                    let reach = (lanes(radius) + best.distance) * SLACK + 1e-18;
                    let is_held = u32x16::simd_from(simd, array_at(ids, first + lane)).simd_eq(held);
                    ((across * across + down * down).simd_le(reach * reach) & !is_held).to_bitmask() << lane
                };
                let (mut near, mut lane) = (0, 0);
                while lane < len.max(1) {
                    (near, lane) = (near | near_from(lane), lane + WIDTH);
                }
                for place in set_bits(near & u64::MAX.unbounded_shr((GROUP - len) as u32)).map(|member| first + member) {
                    let disc = Disc { center: [x[place], y[place]], radius: radius[place], id: ids[place] };
                    if disc.id != own {
                        best.offer(stage, point, disc.id, stage.body_of(&disc));
                    }
                }
                first += GROUP;
                if first >= end {
                    break;
                }
            }
            cell += width;
        });
        Some(())
    }

    /// Makes room for so many targets, and as many searches.
    pub(super) fn reserve(&mut self, agents: usize) {
        let cells = (2 * agents).min(MAX_CELLS).max(agents) + 70 * (2 * agents).min(MAX_SIDE as usize) + 35 * 35;
        [&mut self.starts, &mut self.sums].into_iter().for_each(|table| reserve_total(table, cells));
        reserve_total(&mut self.marked, cells);
        self.sorted.0.iter_mut().for_each(|column| reserve_total(column, agents + WIDTH));
        reserve_total(&mut self.sorted.1, agents + WIDTH);
        reserve_total(&mut self.found, agents);
        reserve_total(&mut self.sample, SAMPLE);
        reserve_total(&mut self.wide, MAX_WIDE);
    }
}
