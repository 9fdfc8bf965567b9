//! The agents that may be in view, found through the indexes.

use std::ops::Range;

use glam::Vec2;

use crate::draw::Camera;
use crate::geometry::Bounds;
use crate::index::SpatialIndex;
use crate::macros::reserve_total;
use crate::world::World;
use crate::{Layers, Shape};

/// An agent is drawn up to a step behind where it is. One that was thrown farther in that step than this share of the
/// view, and than twice any kind walks, may leave the picture a step early.
const LONGEST_THROW: f32 = 1.0 / 32.0;
/// Runs that a frame may gain, as the crowd spreads, with no allocation.
const USUAL_RUNS: usize = 1024;

/// Rows, and then sleepers, numbered together so that tasks can share them out.
#[derive(Clone, Debug, Default)]
pub(super) struct Candidates {
    /// The lowest and highest centre that an agent may have and still show.
    pub(super) bounds: [[f32; 2]; 2],
    /// Runs of rows, each with how many rows there are up to its end. They may be vacant, or out of bounds.
    runs: Vec<(Range<usize>, usize)>,
    /// Slots.
    sleepers: Vec<u32>,
}

impl Candidates {
    /// For sprites that reach this far from their agents.
    pub(super) fn find(&mut self, world: &World, camera: &Camera, reach: f32) {
        let [low, high] = camera.bounds().map(Vec2::from);
        let fastest = world.kinds().iter().map(|kind| kind.speed).fold(0.0, f32::max);
        let motion = ((high - low).max_element() * LONGEST_THROW).max(2.0 * fastest * world.settings().step_seconds);
        let [min, max] = [low - (reach + motion), high + (reach + motion)].map(Vec2::into);
        self.bounds = [min, max];

        self.runs.clear();
        reserve_total(&mut self.runs, USUAL_RUNS);
        let cells = world.indexes.awake.sorted();
        let runs = cells.classes().iter().flat_map(|class| cells.runs_centered_in(class, &Bounds { min, max }));
        for rows in runs.chain([world.loose_rows()]).filter(|rows| !rows.is_empty()) {
            let total = self.rows() + rows.len();
            match self.runs.last_mut() {
                Some(last) if last.0.end == rows.start => *last = (last.0.start..rows.end, total),
                _ => self.runs.push((rows, total)),
            }
        }
        self.sleepers.clear();
        world.indexes.asleep.overlapping(Shape::rect(min, max), Layers::ALL, |slot| self.sleepers.push(slot));
    }

    pub(super) fn len(&self) -> usize {
        self.rows() + self.sleepers.len()
    }

    /// The rows among a share of the candidates.
    pub(super) fn runs_in(&self, share: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let runs = &self.runs[self.runs.partition_point(|&(_, total)| total <= share.start)..];
        runs.iter().map_while(move |(rows, total)| {
            let before = total - rows.len();
            let (start, end) = (share.start.saturating_sub(before), share.end.checked_sub(before)?.min(rows.len()));
            Some(rows.start + start..rows.start + end)
        })
    }

    /// The slots of the sleepers among a share of the candidates.
    pub(super) fn sleepers_in(&self, share: Range<usize>) -> &[u32] {
        &self.sleepers[share.start.saturating_sub(self.rows())..share.end.saturating_sub(self.rows())]
    }

    #[inline(always)]
    pub(super) fn holds(&self, [x, y]: [f32; 2]) -> bool {
        let [low, high] = self.bounds;
        (low[0]..=high[0]).contains(&x) && (low[1]..=high[1]).contains(&y)
    }

    fn rows(&self) -> usize {
        self.runs.last().map_or(0, |&(_, total)| total)
    }
}
