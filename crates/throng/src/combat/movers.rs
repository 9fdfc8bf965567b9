//! How far the agents moved in a step, for searches that must meet them on their way.
//!
//! The index has each where it ended, so a search is widened by a margin. The few that moved much further than the
//! rest are listed apart, so that they do not widen every search. Where the line is drawn changes no result.

use super::bounds_list::BoundsList;
use super::stage::{Stage, disc_round};
use crate::exec::Workers;
use crate::geometry::Bounds;
use crate::index::SpatialIndex;
use crate::macros::reserve_total;
use crate::{Layers, Shape};

/// Ids that share an entry in `longest`.
const BLOCK: usize = 256;
/// If more are fast than this, the line is drawn higher.
const MAX_FAST: usize = 1024;
/// Reading this many motions costs about as much as a row does in other stages.
const MOTIONS_PER_ROW: usize = 8;

#[derive(Debug, Default)]
pub(crate) struct Movers {
    margin: f32,
    /// An agent is fast if the square of its motion is over this.
    limit_squared: f32,
    /// The ids of the fast, with the boxes round their ways.
    fast: BoundsList,
    /// The square of the longest motion in each block.
    longest: Vec<f32>,
    /// Makes it its own plain twin, in which no one is fast.
    #[cfg(test)]
    pub(super) is_plain: bool,
}

heap_bytes! { Movers { margin, limit_squared, fast, longest, #[cfg(test)] is_plain } }

impl Movers {
    /// As `measure`, but that the margin may be wider than it need be.
    pub(crate) fn measure_roughly(&mut self, stage: &impl Stage, workers: Workers<'_>) {
        let limit_squared = self.first_limit_squared(stage);
        let Some(bound) = stage.motion_bound_squared().filter(|&bound| bound <= limit_squared) else {
            return self.measure(stage, workers);
        };
        self.reserve(stage.rows());
        self.fast.clear();
        self.fast.finish();
        (self.margin, self.limit_squared) = (bound.sqrt(), limit_squared);
    }

    pub(crate) fn measure(&mut self, stage: &impl Stage, workers: Workers<'_>) {
        let ids = stage.moving_ids();
        let ids_in = |block: usize| ids.start + block * BLOCK..ids.end.min(ids.start + (block + 1) * BLOCK);
        self.reserve(stage.rows());
        self.longest.resize(ids.len().div_ceil(BLOCK), 0.0);
        let blocks = (workers.task_rows(ids.len() / MOTIONS_PER_ROW + 1) * MOTIONS_PER_ROW).div_ceil(BLOCK);
        workers.for_each(self.longest.chunks_mut(blocks).zip((0..).step_by(blocks)), |(longest, first)| {
            for (longest, block) in longest.iter_mut().zip(first..) {
                *longest = stage.longest_motion_squared(ids_in(block), workers.simd);
            }
        });

        self.limit_squared = self.first_limit_squared(stage);
        while !self.list_fast(stage, ids_in) {
            self.limit_squared *= 4.0;
        }
    }

    fn first_limit_squared(&self, stage: &impl Stage) -> f32 {
        let limit = usual_limit(stage);
        #[cfg(test)]
        let limit = if self.is_plain { f32::INFINITY } else { limit };
        (limit * limit).max(f32::MIN_POSITIVE)
    }

    /// False if they are too many.
    fn list_fast(&mut self, stage: &impl Stage, ids_in: impl Fn(usize) -> std::ops::Range<usize>) -> bool {
        let (mut margin_squared, mut slowest_fast) = (0.0_f32, f32::INFINITY);
        self.fast.clear();
        for (block, &longest) in self.longest.iter().enumerate() {
            if longest <= self.limit_squared {
                margin_squared = margin_squared.max(longest);
                continue;
            }
            for id in ids_in(block).map(|id| id as u32) {
                let motion = stage.motion(id);
                if motion.length_squared() <= self.limit_squared {
                    margin_squared = margin_squared.max(motion.length_squared());
                } else if self.fast.len() == MAX_FAST {
                    self.limit_squared = slowest_fast;
                    return false;
                } else if let Some(body) = stage.index().get(id) {
                    slowest_fast = slowest_fast.min(motion.length_squared());
                    self.fast.push(body.swept_bounds(motion), id);
                }
            }
        }
        self.fast.finish();
        self.margin = margin_squared.sqrt();
        true
    }

    /// The most that any agent moved, but for the fast.
    #[inline]
    pub(super) fn margin(&self) -> f32 {
        self.margin
    }

    /// Whether two agents may have passed through each other, by a sample of their sizes.
    pub(super) fn may_have_crossed(&self, stage: &impl Stage) -> bool {
        let ids = stage.moving_ids();
        let mut sampled = ids.clone().step_by(ids.len() / 16 + 1).filter_map(|id| stage.index().get(id as u32));
        self.any_fast() || sampled.any(|body| self.margin > 0.5 * disc_round(&body).1)
    }

    #[inline]
    pub(super) fn any_fast(&self) -> bool {
        self.fast.len() > 0
    }

    /// Whether the way of any fast agent meets a box.
    pub(super) fn any_fast_in(&self, bounds: Bounds) -> bool {
        self.fast.overlapping(bounds).next().is_some()
    }

    /// Offers, once each and until one `is_enough`, the agents that touch `widened`, which allows for the margin, and
    /// the fast ones whose way meets `bounds`.
    #[inline]
    pub(super) fn any_near(
        &self,
        stage: &impl Stage,
        widened: Shape,
        bounds: impl FnOnce() -> Bounds,
        layers: Layers,
        mut is_enough: impl FnMut(u32) -> bool,
    ) -> bool {
        let is_fast = |id| self.any_fast() && stage.motion(id).length_squared() > self.limit_squared;
        stage.index().any_overlapping(widened, layers, |id| !is_fast(id) && is_enough(id)).is_some()
            || self.any_fast()
                && self.fast.overlapping(bounds()).any(|id| stage.body(id).layers.matches(layers) && is_enough(id))
    }

    pub(crate) fn reserve(&mut self, agents: usize) {
        reserve_total(&mut self.longest, agents.div_ceil(BLOCK) + 1);
        self.fast.reserve(MAX_FAST.min(agents));
    }
}

/// A margin that adds little to a search, by a sample of the agents' sizes and motions.
fn usual_limit(stage: &impl Stage) -> f32 {
    const SAMPLES: usize = 16;
    let ids = stage.moving_ids();
    if ids.is_empty() {
        return 0.0;
    }
    let mut limits: [f32; SAMPLES] = std::array::from_fn(|sample| {
        let id = (ids.start + sample * ids.len() / SAMPLES) as u32;
        disc_round(&stage.body(id)).1 + 2.0 * stage.motion(id).length()
    });
    *limits.select_nth_unstable_by(SAMPLES * 5 / 8, f32::total_cmp).1
}
