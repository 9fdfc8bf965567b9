//! Searches for the first bodies by distance: the nearest to a point, and the first along a cast.
//!
//! Each class is searched in a few stages of cells close by, which settle most queries in a crowd, and then through
//! its tree. Candidates wait in a shortlist and are offered best first, so few get the exact test. The runs here
//! hold only a few rows, so a block is four lanes.

use super::FlatGrid;
use super::rows::BodyRows;
use super::seekers::{AlongCast, FromPoint, MAX_QUERY, OfRadius, Outlook, OutwardSearch};
use super::tiles::{FEW_ROWS, tile_scale};
use super::tree::{Descent, NEVER, is_within};
use crate::exec::prefetch;
use crate::geometry::{Body, Bounds, Layers, Sweep};
use crate::index::cells::{Class, array_at, set_bits};
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x4, mask32x4, u32x4};
use std::ops::Range;

const BLOCK: usize = 4;
/// A shortlist holds `1 << TAG_BITS` lanes.
const TAG_BITS: u32 = 6;
const TAG: u32 = (1 << TAG_BITS) - 1;
const SHORTLIST_BLOCKS: usize = (1 << TAG_BITS) / BLOCK;
/// Marks the lanes of a block that lie past the end of a run, for each count of rows up to a whole block.
const PAST_END: [[u32; BLOCK]; BLOCK + 1] = [[!0; 4], [0, !0, !0, !0], [0, 0, !0, !0], [0, 0, 0, !0], [0; 4]];

pub(super) type Offer<'a> = &'a mut dyn FnMut(u32, &Body) -> f32;

impl FlatGrid {
    pub(super) fn offer_near(&self, point: [f32; 2], layers: Layers, limit: f32, offer: Offer<'_>) {
        if point.iter().all(|at| at.abs() <= MAX_QUERY) {
            let judge = &mut Judge::new(self, limit, offer);
            dispatch!(self.simd.level(), simd => self.seek(simd, FromPoint(point), layers, judge));
        } else {
            self.each_body(layers, |id, body| _ = offer(id, body));
        }
    }

    pub(super) fn offer_along(&self, sweep: &Sweep, layers: Layers, limit: f32, offer: Offer<'_>) {
        if sweep.from.iter().chain([&sweep.radius]).all(|at| at.abs() <= MAX_QUERY) {
            let judge = &mut Judge::new(self, limit.min(sweep.length as f32), offer);
            dispatch!(self.simd.level(), simd => self.seek(simd, AlongCast::new(sweep), layers, judge));
        } else {
            self.each_body(layers, |id, body| _ = offer(id, body));
        }
    }

    #[inline(always)]
    fn seek<'a, S: Simd, K: OutwardSearch>(&'a self, simd: S, seeker: K, layers: Layers, judge: &mut Judge<'a, '_>) {
        let mut search = Ranked { simd, grid: self, seeker, layers, judge, blocks: [[0; BLOCK]; _], firsts: [0; _] };
        // Small discs are most often the many, and the limit that they give spares most of the search of the rest.
        for (number, class) in self.cells.classes().iter().enumerate() {
            search.seek_class(number, class);
        }
        if self.side.may_have(layers) {
            search.seek_side();
        }
    }
}

/// Puts rows to the exact test.
struct Judge<'a, 'o> {
    rows: BodyRows<'a>,
    limit: f32,
    offer: Offer<'o>,
}

impl<'a, 'o> Judge<'a, 'o> {
    #[inline(always)]
    fn new(grid: &'a FlatGrid, limit: f32, offer: Offer<'o>) -> Self {
        // No body is this far from a query that gets here, and a finite limit keeps every key finite.
        Self { rows: grid.sorted_rows(), limit: limit.min(8.0 * MAX_QUERY), offer }
    }

    #[inline(never)]
    fn offer(&mut self, row: usize) {
        if let Some(circle) = &self.rows.circle(row) {
            let limit = (self.offer)(self.rows.id(row), self.rows.listed_box(row).unwrap_or(circle));
            self.limit = if limit < self.limit { limit } else { self.limit };
        }
    }
}

struct Ranked<'j, 'a, 'o, S, K> {
    simd: S,
    grid: &'a FlatGrid,
    seeker: K,
    layers: Layers,
    judge: &'j mut Judge<'a, 'o>,
    /// The shortlist: keys, each tagged with its place here.
    blocks: [[u32; BLOCK]; SHORTLIST_BLOCKS],
    /// The first row of each block.
    firsts: [u32; SHORTLIST_BLOCKS],
}

impl<S: Simd, K: OutwardSearch> Ranked<'_, '_, '_, S, K> {
    #[inline(always)]
    fn seek_class(&mut self, number: usize, class: &Class) {
        let (grid, seeker, radius) = (self.grid, self.seeker, class.max_radius);
        self.judge.rows.narrow_to(class);
        let (mut near, mut last) = (0.0, seeker.bound(self.judge.limit, radius));
        let is_few = class.rows().len() <= FEW_ROWS;
        if number > 0 && is_few {
            return self.skim(std::iter::once(class.rows()), radius);
        } else if number > 0 && last <= seeker.stage_end(0.0, K::STAGES[0], class) {
            let area = seeker.area(near..last, K::STAGES[0], self.judge.limit, class);
            return self.skim(grid.cells.runs_centered_in(class, &area), radius);
        } else if is_few {
            return self.sift(std::iter::once(class.rows()), radius, 0.0..f32::INFINITY, None);
        }
        let may_look_ahead = class.shares_buckets() && last > seeker.stage_end(0.0, K::STAGES[0], class);
        // A search that starts among bodies will likely end in its first stage, and need not look ahead before it.
        let look_ahead_at = if may_look_ahead { usize::from(self.starts_in_tile(number, class)) } else { usize::MAX };
        for (stage, &cells) in K::STAGES.iter().enumerate() {
            if stage == look_ahead_at {
                match seeker.look_ahead(self.simd, &grid.tiles, (number, class), near..last) {
                    Outlook::Only(keys) if keys.start > keys.end => return,
                    Outlook::Only(keys) => (near, last) = (round_down(keys.start), keys.end),
                    Outlook::UseTree => break,
                    Outlook::Unknown => {}
                }
            }
            let far = round_down(seeker.stage_end(near, cells, class));
            let area = seeker.area(near..if far < last { far } else { last }, cells, self.judge.limit, class);
            self.sift(grid.cells.runs_centered_in(class, &area), radius, near..far, None);
            let bound = seeker.bound(self.judge.limit, radius);
            (near, last) = (far, if bound < last { bound } else { last });
            if last < near {
                return;
            }
        }
        let (guide, mut descent) = (OfRadius(seeker, radius), Descent::new(grid.tiles.tree(number), self.layers));
        while let Some(tile) = descent.next_tile(self.simd, &guide, seeker.bound(self.judge.limit, radius)) {
            // A stage may have offered a lone body already.
            if let Some(row) = descent.lone_row().filter(|_| near == 0.0) {
                self.judge.offer(row);
                continue;
            }
            self.seek_tile(class, tile, near);
        }
    }

    /// Offers the rows of a tile whose key is at least `near`. Its near edge comes first, and often settles the search.
    #[inline(always)]
    fn seek_tile(&mut self, class: &Class, tile: Bounds, mut near: f32) {
        let (grid, seeker, radius) = (self.grid, self.seeker, class.max_radius);
        let (mut bound, edge) = (seeker.bound(self.judge.limit, radius), round_down(seeker.edge_end(tile, class)));
        let mut far = if near < edge && edge < bound { edge } else { f32::INFINITY };
        loop {
            let part = seeker.part_within(tile, if far < bound { far } else { bound });
            self.sift(grid.fetched(grid.cells.runs_centered_in(class, &part)), radius, near..far, Some(tile));
            bound = seeker.bound(self.judge.limit, radius);
            if bound < far || far == f32::INFINITY {
                return;
            }
            (near, far) = (far, f32::INFINITY);
        }
    }

    #[inline(always)]
    fn starts_in_tile(&self, number: usize, class: &Class) -> bool {
        let [x, y] = self.seeker.origin();
        let place = (f32x4::simd_from(self.simd, [x, y, x, y]) * tile_scale(class)).floor();
        let tile = self.grid.tiles.hashed(number, [place[0], place[1]]);
        tile.is_some_and(|tile| tile.bounds().overlaps(&Bounds { min: [x, y], max: [x, y] }))
    }

    /// Offers, best first, the rows of `runs` whose key is in `stage`, and whose centre is in `tile` if there is one.
    #[inline(always)]
    fn sift(&mut self, runs: impl Iterator<Item = Range<usize>>, radius: f32, stage: Range<f32>, tile: Option<Bounds>) {
        let (simd, seeker, discs, layers) =
            (self.simd, self.seeker, self.judge.rows.discs, self.grid.telling(self.layers));
        let never = u32x4::splat(simd, NEVER);
        // Listed keys count from the start of the stage, so those before it, or below zero, wrap round to the top.
        let (start, stage) = (stage.start.to_bits(), stage.start.to_bits()..stage.end.to_bits());
        let first_tags = u32x4::simd_from(simd, [0, 1, 2, 3]) - start;
        let (ids, mut least, mut tags, mut len) = (self.judge.rows.ids.unwrap_or_default(), [never; 2], first_tags, 0);
        for Range { start: mut first, end } in runs {
            prefetch(ids.get(first));
            // An empty run costs a block too, which is cheaper than a branch that cannot be predicted.
            loop {
                let (x, y) = (floats(simd, discs.x, first), floats(simd, discs.y, first));
                let (keys, mut wanted) = seeker.keys(x, y, f32x4::splat(simd, radius));
                if let Some(Bounds { min, max }) = tile {
                    wanted &= x.simd_ge(min[0]) & x.simd_le(max[0]) & y.simd_ge(min[1]) & y.simd_le(max[1]);
                }
                if let Some(layers) = layers {
                    wanted &= on_layers(simd, discs.layers, first, layers);
                }
                let past_end = u32x4::simd_from(simd, PAST_END[BLOCK.min(end - first)]);
                let block = wanted.select((keys.bitcast::<u32x4<S>>() & !TAG) + tags, never) | past_end;
                (self.blocks[len], self.firsts[len]) = (block.to_array(), first as u32);
                least = [least[0].min(block), least[1].min(least[0].max(block))];
                (tags, len) = (tags + BLOCK as u32, len + 1);
                if len == SHORTLIST_BLOCKS {
                    self.offer_listed(least, len, radius, &stage);
                    (least, tags, len) = ([never; 2], first_tags, 0);
                }
                first += BLOCK;
                if first >= end {
                    break;
                }
            }
        }
        self.offer_listed(least, len, radius, &stage);
    }

    /// Offers rows as they come. It is quicker than `sift` where an earlier class has set a limit that rules out most.
    #[inline(always)]
    fn skim(&mut self, runs: impl Iterator<Item = Range<usize>>, radius: f32) {
        let (simd, seeker, discs, layers) =
            (self.simd, self.seeker, self.judge.rows.discs, self.grid.telling(self.layers));
        let mut bound = seeker.bound(self.judge.limit, radius);
        for Range { start: mut first, end } in runs {
            loop {
                let (x, y) = (floats(simd, discs.x, first), floats(simd, discs.y, first));
                let (keys, mut wanted) = seeker.keys(x, y, f32x4::splat(simd, radius));
                if let Some(layers) = layers {
                    wanted &= on_layers(simd, discs.layers, first, layers);
                }
                let lanes = (wanted & keys.simd_ge(0.0) & keys.simd_le(bound)).to_bitmask();
                for lane in set_bits(lanes & !(!0 << BLOCK.min(end - first))) {
                    self.judge.offer(first + lane);
                    bound = seeker.bound(self.judge.limit, radius);
                }
                first += BLOCK;
                if first >= end {
                    break;
                }
            }
        }
    }

    /// Offers the first `len` blocks of the shortlist until the rest are too far. `least` holds each lane's least key
    /// and its next, which settle most searches. `stage` is in bits.
    #[inline(always)]
    fn offer_listed(&mut self, least: [u32x4<S>; 2], len: usize, radius: f32, stage: &Range<u32>) {
        let (never, mut best) = (u32x4::splat(self.simd, NEVER), least[0].reduce_min());
        let mut runners_up = Some(least[0].simd_eq(best).select(least[1], least[0]));
        while best < stage.end - stage.start
            && is_within::<TAG_BITS>(best + stage.start, self.seeker.bound(self.judge.limit, radius))
        {
            let place = (best & TAG) as usize;
            best = if let Some(keys) = runners_up.take() {
                keys.reduce_min()
            } else {
                // No two keys are equal, and those up to the best wrap round to the top.
                let mut next = never;
                for &block in &self.blocks[..len] {
                    next = next.min(u32x4::simd_from(self.simd, block) - (best + 1));
                }
                next.reduce_min().saturating_add(best + 1)
            };
            self.judge.offer(self.firsts[place / BLOCK] as usize + place % BLOCK);
        }
    }

    /// The side list has discs of any size, so each is held to a bound of its own.
    #[inline(always)]
    fn seek_side(&mut self) {
        self.judge.rows = self.grid.side_rows();
        let (simd, discs, len) = (self.simd, self.judge.rows.discs, self.grid.side.len());
        for first in (0..len).step_by(BLOCK) {
            let radius = floats(simd, discs.radius, first);
            let (keys, wanted) = self.seeker.keys(floats(simd, discs.x, first), floats(simd, discs.y, first), radius);
            let is_close = keys.simd_ge(0.0) & keys.simd_le(self.seeker.bound(self.judge.limit, radius));
            let lanes = (wanted & is_close & on_layers(simd, discs.layers, first, self.layers)).to_bitmask();
            set_bits(lanes)
                .map(|lane| first + lane)
                .filter(|&place| place < len)
                .for_each(|place| self.judge.offer(place));
        }
    }
}

/// Stages meet at keys with no tag bits, so that a tag never moves a key into another stage.
#[inline(always)]
fn round_down(key: f32) -> f32 {
    f32::from_bits(key.abs().to_bits() & !TAG)
}

#[inline(always)]
fn floats<S: Simd>(simd: S, column: &[f32], first: usize) -> f32x4<S> {
    array_at::<_, BLOCK>(column, first).simd_into(simd)
}

#[inline(always)]
fn on_layers<S: Simd>(simd: S, column: &[u32], first: usize, layers: Layers) -> mask32x4<S> {
    !(u32x4::simd_from(simd, array_at::<_, BLOCK>(column, first)) & layers.0).simd_eq(0)
}
