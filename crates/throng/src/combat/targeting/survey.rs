//! One list of the candidates that many seekers share, in blocks that each know their bounds and their best.
//!
//! Thirty towers round a heap would each read the whole heap. With a survey it is read once, and each tower opens
//! its most promising blocks until no other could hold a better target.

use super::Priority;
use super::question::{Measure, Question, draw, lot};
use super::shortlist::{Rank, Shortlist, ordered};
use crate::combat::stage::{Stage, disc_round};
use crate::geometry::Bounds;
use crate::index::SpatialIndex;
use crate::index::cells::set_bits;
use crate::macros::reserve_total;
use crate::store::Handle;
use crate::{Layers, Shape};
use glam::{Vec2, Vec4};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Candidates to a block, and blocks to a region. An index visits neighbours together, so both are compact.
const FANOUT: usize = 32;
/// So few candidates, such as the players, are ranked faster than their block is sifted.
const HANDFUL: usize = 4;
/// Far over the rounding error of a distance, as a share of it.
const SLACK: f32 = 1e-4;

type Lanes<T> = [T; FANOUT];

/// `array::map` and `from_fn` are not always inlined, and then cost a call a lane.
#[inline(always)]
fn lanes_of<T: Copy + Default>(mut value: impl FnMut(usize) -> T) -> Lanes<T> {
    let mut lanes = [T::default(); FANOUT];
    for (lane, slot) in lanes.iter_mut().enumerate() {
        *slot = value(lane);
    }
    lanes
}

/// Lanes past `len` repeat the last candidate, so that every loop is of one length and is vectorised.
#[derive(Debug)]
struct SurveyBlock {
    len: usize,
    ids: Lanes<u32>,
    agents: Lanes<Handle>,
    x: Lanes<f32>,
    y: Lanes<f32>,
    /// The radii of the discs round each body and within it.
    outer: Lanes<f32>,
    inner: Lanes<f32>,
}

heap_bytes!(SurveyBlock { len, ids, agents, x, y, outer, inner });

/// A block's scores by one priority, as [`ordered`] gives them.
#[derive(Debug)]
struct Scores {
    best: Rank,
    lanes: Lanes<u32>,
}

heap_bytes!(Scores { best, lanes });

#[derive(Debug)]
pub(super) struct Survey {
    /// Round all the candidates.
    pub(super) extent: Bounds,
    /// The radius of the disc round the widest.
    pub(super) widest: f32,
    ids: Vec<u32>,
    blocks: Vec<SurveyBlock>,
    bounds: Vec<Bounds>,
    regions: Vec<Bounds>,
    /// By measure and by block, where less and where more is better. Like the lots, empty until prepared.
    scores: [Vec<[Scores; 2]>; 2],
    lots: Vec<Lanes<u32>>,
}

heap_bytes!(Survey { extent, widest, ids, blocks, bounds, regions, scores, lots });

impl Default for Survey {
    fn default() -> Self {
        let (ids, blocks, bounds, regions, scores, lots) = Default::default();
        Self { extent: Bounds::EMPTY, widest: 0.0, ids, blocks, bounds, regions, scores, lots }
    }
}

/// A search's working memory: for each block in range, the best score that it may hold, and then its place.
#[derive(Debug, Default)]
pub(super) struct Promising(Vec<Reverse<u64>>);

heap_bytes!(Promising(blocks));

impl Promising {
    pub(super) fn reserve(&mut self, agents: usize) {
        reserve_total(&mut self.0, agents.div_ceil(FANOUT));
    }
}

impl SurveyBlock {
    fn new(stage: &impl Stage, ids: &[u32]) -> Self {
        let (len, [x, y, outer, inner]) = (ids.len(), [[0.0; FANOUT]; 4]);
        let mut block = Self { len, ids: [ids[len - 1]; FANOUT], agents: [Handle::NONE; FANOUT], x, y, outer, inner };
        block.ids[..len].copy_from_slice(ids);
        for lane in 0..FANOUT {
            let (id, body) = (block.ids[lane], stage.body(block.ids[lane]));
            let (center, outer) = disc_round(&body);
            let inner = if stage.footprint(id).is_some() { 0.0 } else { body.radius };
            (block.x[lane], block.y[lane], block.outer[lane], block.inner[lane]) = (center.x, center.y, outer, inner);
            block.agents[lane] = stage.handle(id);
        }
        block
    }

    #[inline(always)]
    fn center(&self, lane: usize) -> Vec2 {
        Vec2::new(self.x[lane], self.y[lane])
    }

    fn bounds(&self) -> Bounds {
        let extent = |centers: &Lanes<f32>| {
            let (mut low, mut high) = (Vec4::INFINITY, Vec4::NEG_INFINITY);
            for (&centers, &outer) in centers.as_chunks().0.iter().zip(self.outer.as_chunks().0) {
                let (centers, outer) = (Vec4::from_array(centers), Vec4::from_array(outer));
                (low, high) = (low.min(centers - outer), high.max(centers + outer));
            }
            (low.min_element().next_down(), high.max_element().next_up())
        };
        let ((left, right), (top, bottom)) = (extent(&self.x), extent(&self.y));
        Bounds { min: [left, top], max: [right, bottom] }
    }

    fn scores(&self, stage: &impl Stage, measure: Measure, next: &Self) -> [Scores; 2] {
        // Healths lie in spawn order, which is no order here.
        let scattered = stage.healths().filter(|_| matches!(measure, Measure::Health));
        let [mut less, mut more] = [[0.0; FANOUT]; 2];
        for lane in 0..FANOUT {
            scattered.inspect(|healths| healths.prefetch(next.agents[lane]));
            [less[lane], more[lane]] = measure.scores(stage, self.ids[lane]);
        }
        [self.ranked(&less), self.ranked(&more)]
    }

    #[inline(always)]
    fn ranked(&self, scores: &Lanes<f32>) -> Scores {
        let fours = scores.as_chunks().0.iter().copied().map(Vec4::from_array);
        let least = fours.clone().fold(Vec4::INFINITY, Vec4::min).min_element();
        let ties = fours.rfold(0, |bits, four| bits << 4 | four.cmpeq(Vec4::splat(least)).bitmask());
        let best = set_bits(ties).map(|lane| Rank::new(least, self.agents[lane])).fold(Rank::WORST, Rank::min);
        Scores { best, lanes: lanes_of(|lane| ordered(scores[lane])) }
    }
}

impl Survey {
    pub(super) fn take(&mut self, stage: &impl Stage, bounds: Bounds, layers: Layers, admits: impl Fn(u32) -> bool) {
        // A circle is the index's cheapest search, and holds little more than a box that is about square.
        let (low, high) = (Vec2::from(bounds.min), Vec2::from(bounds.max));
        let (center, size) = ((low + high) * 0.5, high - low);
        let is_squarish = size.is_finite() && size.max_element() <= 2.0 * size.min_element();
        let radius = (high - center).max(center - low).length() * (1.0 + SLACK);
        let shape = if is_squarish { Shape::circle(center, radius) } else { Shape::rect(low, high) };
        stage.index().overlapping_into(shape, layers, &mut self.ids);
        self.ids.retain(|&id| admits(id));
        self.fill_blocks(stage);
    }

    /// Makes the blocks about square, where an index gives long rows, so that more of them fit in a wall's shadow.
    /// It must then be prepared again.
    pub(super) fn pack(&mut self, stage: &impl Stage) {
        let blocks_in_a_band = self.blocks.len().isqrt().max(1);
        for band in self.ids.chunks_mut(blocks_in_a_band * FANOUT) {
            band.sort_unstable_by_key(|&id| ordered(stage.position(id).x));
        }
        self.fill_blocks(stage);
    }

    fn fill_blocks(&mut self, stage: &impl Stage) {
        self.blocks.clear();
        self.blocks.extend(self.ids.chunks(FANOUT).map(|ids| SurveyBlock::new(stage, ids)));
        self.bounds.clear();
        self.bounds.extend(self.blocks.iter().map(SurveyBlock::bounds));
        self.regions.clear();
        let joined = |blocks: &[Bounds]| blocks.iter().fold(Bounds::EMPTY, |all, bounds| all.joined(bounds));
        self.regions.extend(self.bounds.chunks(FANOUT).map(joined));
        self.scores.iter_mut().for_each(Vec::clear);
        self.lots.clear();
        self.extent = joined(&self.regions);
        let widest = self.blocks.iter().flat_map(|block| block.outer.as_chunks().0);
        self.widest = widest.fold(Vec4::ZERO, |widest, &four| widest.max(Vec4::from_array(four))).max_element();
    }

    pub(super) fn ids(&self) -> &[u32] {
        &self.ids
    }

    /// Gives what [`Question::search`] gives. It must have been prepared for the question's priority.
    pub(super) fn search(
        &self,
        question: &mut Question<'_, impl Stage>,
        memory: &mut Promising,
        shortlist: &mut Shortlist,
    ) {
        if self.ids.len() <= HANDFUL {
            return self.offer_each(question, shortlist);
        }
        let mut promising = std::mem::take(&mut memory.0);
        for (region, bounds) in self.bounds.chunks(FANOUT).enumerate() {
            if self.regions[region].overlaps(&question.bounds) {
                let reached =
                    bounds.iter().zip(region * FANOUT..).filter(|(bounds, _)| bounds.overlaps(&question.bounds));
                promising.extend(
                    reached.map(|(_, block)| Reverse(u64::from(self.best_hope(question, block)) << 32 | block as u64)),
                );
            }
        }

        let (mut promising, rough) = (BinaryHeap::from(promising), question.shape.rough());
        while let Some(Reverse(next)) = promising.pop().filter(|next| (next.0 >> 32) as u32 <= shortlist.bar().score())
        {
            let place = next as u32 as usize;
            // Among equal scores, as in a wave at full health, only a lower handle can win.
            if self.shared_scores(question, place).is_some_and(|scores| scores.best >= shortlist.bar())
                || question.is_hidden(|| self.bounds[place])
            {
                continue;
            }
            let (block, hopes) = (&self.blocks[place], self.hopes(question, place));
            let bar = shortlist.bar().score();
            let is_hopeful: Lanes<bool> =
                lanes_of(|lane| rough.may_touch(block.center(lane), block.outer[lane]) & (hopes[lane] <= bar));
            let lanes = is_hopeful.iter().rfold(0, |bits: u32, &is_hopeful| bits << 1 | u32::from(is_hopeful));
            for lane in set_bits(lanes & u32::MAX >> (FANOUT - block.len)) {
                let (id, stage) = (block.ids[lane], question.stage);
                if hopes[lane] <= shortlist.bar().score() && !question.is_hidden(|| stage.body(id).enclosure()) {
                    shortlist.offer(question.rank(id, block.agents[lane]), || question.accepts(id));
                }
            }
        }
        promising.clear();
        memory.0 = promising.into_vec();
    }

    fn offer_each(&self, question: &mut Question<'_, impl Stage>, shortlist: &mut Shortlist) {
        for (&id, &agent) in self.ids.iter().zip(self.blocks.iter().flat_map(|block| &block.agents)) {
            shortlist.offer(question.rank(id, agent), || question.accepts(id));
        }
    }

    pub(super) fn prepare(&mut self, stage: &impl Stage, priority: Priority, seed: u64) {
        let blocks = self.blocks.iter();
        match Measure::of(priority) {
            Some((measure, _)) if self.scores[measure as usize].is_empty() => {
                let with_next = blocks.clone().zip(blocks.cycle().skip(1));
                let scores = with_next.map(|(block, next)| block.scores(stage, measure, next));
                self.scores[measure as usize].extend(scores);
            }
            None if priority == Priority::Random && self.lots.is_empty() => {
                self.lots.extend(blocks.map(|block| lanes_of(|lane| lot(seed, block.agents[lane]))));
            }
            _ => {}
        }
    }

    #[inline]
    fn shared_scores(&self, question: &Question<'_, impl Stage>, block: usize) -> Option<&Scores> {
        let (measure, more_is_better) = Measure::of(question.aim.priority)?;
        Some(&self.scores[measure as usize][block][usize::from(more_is_better)])
    }

    /// No candidate in the block scores better than this.
    #[inline]
    fn best_hope(&self, question: &Question<'_, impl Stage>, block: usize) -> u32 {
        let (origin, Bounds { min, max }) = (question.origin, self.bounds[block]);
        let (before, past) = (Vec2::from(min) - origin, origin - Vec2::from(max));
        match (self.shared_scores(question, block), question.aim.priority) {
            (Some(scores), _) => scores.best.score(),
            (_, Priority::Nearest) => ordered(before.max(past).max(Vec2::ZERO).length() * (1.0 - SLACK)),
            (_, Priority::Farthest) => ordered(-before.abs().max(past.abs()).length() * (1.0 + SLACK)),
            _ => {
                ordered(self.lots[block].iter().map(|&lot| draw(lot, question.ticket)).fold(i32::MAX, i32::min) as f32)
            }
        }
    }

    /// No candidate scores better than its lane of this.
    #[inline]
    fn hopes(&self, question: &Question<'_, impl Stage>, place: usize) -> Lanes<u32> {
        let block = &self.blocks[place];
        let distance = |lane: usize| block.center(lane).distance(question.origin);
        match (self.shared_scores(question, place), question.aim.priority) {
            (Some(scores), _) => scores.lanes,
            (_, Priority::Nearest) => lanes_of(|lane| ordered(distance(lane) * (1.0 - SLACK) - block.outer[lane])),
            (_, Priority::Farthest) => {
                lanes_of(|lane| ordered((block.inner[lane] - distance(lane) * (1.0 + SLACK)).min(0.0)))
            }
            _ => lanes_of(|lane| ordered(draw(self.lots[place][lane], question.ticket) as f32)),
        }
    }

    pub(super) fn reserve(&mut self, agents: usize) {
        let blocks = agents.div_ceil(FANOUT);
        reserve_total(&mut self.ids, agents);
        reserve_total(&mut self.blocks, blocks);
        reserve_total(&mut self.bounds, blocks);
        reserve_total(&mut self.regions, blocks.div_ceil(FANOUT));
        reserve_total(&mut self.lots, blocks);
        self.scores.iter_mut().for_each(|scores| reserve_total(scores, blocks));
    }
}
