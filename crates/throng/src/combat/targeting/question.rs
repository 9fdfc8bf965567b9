//! One seeker's question: who may be chosen, and how good each is. Also the plain search that answers it.

use super::interest::{Interest, Tally};
use super::shortlist::{Rank, Shortlist};
use super::{Aim, Priority, Seeker};
use crate::Shape;
use crate::combat::sight::Sight;
use crate::combat::stage::{Stage, disc_round, placed};
use crate::geometry::Bounds;
use crate::index::SpatialIndex;
use crate::random::Random;
use crate::store::Handle;
use crate::tiles::Vantage;
use glam::Vec2;

/// Cells to a side of the grid that [`Priority::Densest`] counts on, its empty border among them.
const DENSITY_CELLS: usize = 34;
/// What it costs to test a candidate, and to cast a ray that is stopped, in reads of a candidate.
const TEST_COST: usize = 3;
const RAY_COST: usize = 24;

pub(super) struct Question<'a, S> {
    pub(super) stage: &'a S,
    pub(super) aim: &'a Aim,
    pub(super) origin: Vec2,
    pub(super) shape: Shape,
    pub(super) bounds: Bounds,
    /// Its owner, and a sticky target that it has taken already.
    pub(super) excluded: [Handle; 2],
    /// By id, the damage on its way.
    incoming: &'a [f32],
    /// The same for every seeker of a call.
    seed: u64,
    /// This seeker's own.
    pub(super) ticket: u32,
    sight: Sight,
    /// What it has cost so far, but for rays.
    reads: usize,
}

/// An agent's number in one call's lottery.
#[inline]
pub(super) fn lot(seed: u64, agent: Handle) -> u32 {
    Random::keyed(seed, &[agent.to_bits()]).bits() as u32
}

/// A lot's place, in 24 bits, in the order that a ticket gives. It is cheap enough to work out for a whole survey.
#[inline]
pub(super) fn draw(lot: u32, ticket: u32) -> i32 {
    ((lot ^ ticket).wrapping_mul(0x9e37_79b1) >> 8) as i32
}

/// The seeker's range where it lies, and its bounds.
#[inline]
pub(super) fn range_of(seeker: &Seeker<'_>) -> Option<(Shape, Bounds)> {
    let shape = placed(&seeker.aim.shape, seeker.position.into(), seeker.facing.into());
    Some((shape, shape.search_bounds()?))
}

/// What a pair of opposite priorities go by, which is the same for every seeker.
#[derive(Clone, Copy)]
pub(super) enum Measure {
    DistanceLeft,
    Health,
}

impl Measure {
    /// The measure of a priority that has one, and whether more of it is better.
    #[inline]
    pub(super) fn of(priority: Priority) -> Option<(Self, bool)> {
        match priority {
            Priority::First | Priority::Last => Some((Self::DistanceLeft, priority == Priority::Last)),
            Priority::Weakest | Priority::Strongest => Some((Self::Health, priority == Priority::Strongest)),
            _ => None,
        }
    }

    /// An agent's scores where less is better, and where more is.
    #[inline(always)]
    pub(super) fn scores(self, stage: &impl Stage, id: u32) -> [f32; 2] {
        let value = match self {
            Self::DistanceLeft => stage.distance_left(id),
            Self::Health => stage.health(id).map(|health| health.current),
        };
        value.map_or([f32::INFINITY; 2], |value| [value, -value])
    }
}

impl<'a, S: Stage> Question<'a, S> {
    /// `place` is the seeker's in its call.
    #[inline]
    pub(super) fn new(
        stage: &'a S,
        seeker: &'a Seeker<'_>,
        (shape, bounds): (Shape, Bounds),
        incoming: &'a [f32],
        (seed, place): (u64, usize),
    ) -> Self {
        let (aim, origin, excluded) = (&seeker.aim, seeker.position.into(), [seeker.owner; 2]);
        let ticket =
            if aim.priority == Priority::Random { Random::keyed(!seed, &[place as u64]).bits() as u32 } else { 0 };
        let vantage = if aim.line_of_sight { stage.vantage(seeker.owner, aim.layers) } else { Vantage::NONE };
        Self {
            stage,
            aim,
            origin,
            shape,
            bounds,
            excluded,
            incoming,
            seed,
            ticket,
            sight: Sight::new(origin, vantage),
            reads: 0,
        }
    }

    /// What it cost.
    #[inline]
    pub(super) fn tally(&self, has_found: bool) -> Tally {
        let (rays, misses) = (self.sight.stopped_rays, usize::from(!has_found));
        Tally { seekers: 1, reads: self.reads + RAY_COST * rays, misses, blind: misses.min(rays) }
    }

    /// Every test but those of shape and layers.
    #[inline]
    fn passes(&mut self, id: u32) -> bool {
        let (stage, aim) = (self.stage, self.aim);
        if self.sight.rules_out(|| stage.body(id).enclosure()) {
            self.reads += TEST_COST;
            return false;
        }
        let is_doomed = || {
            let incoming = self.incoming.get(id as usize).copied().unwrap_or(0.0);
            incoming > 0.0 && stage.health(id).is_some_and(|health| incoming >= health.current)
        };
        let passes = Interest::of(aim).admits(stage, id)
            && !self.excluded.contains(&stage.handle(id))
            && !(aim.skips_doomed && is_doomed())
            && (!aim.line_of_sight || self.sight.sees(stage, id));
        self.reads += TEST_COST * usize::from(!passes);
        passes
    }

    /// Whether `agent` passes every test.
    pub(super) fn holds(&mut self, agent: Handle) -> bool {
        let id = self.stage.id_of(agent);
        id.is_some_and(|id| self.stage.body(id).layers().matches(self.aim.layers) && self.accepts(id))
    }

    #[inline]
    pub(super) fn rank(&self, id: u32, agent: Handle) -> Rank {
        let distance = || self.stage.distance(id, self.origin);
        let score = match (self.aim.priority, Measure::of(self.aim.priority)) {
            (_, Some((measure, more_is_better))) => measure.scores(self.stage, id)[usize::from(more_is_better)],
            (Priority::Nearest, _) => distance(),
            (Priority::Farthest, _) => -distance(),
            _ => draw(lot(self.seed, agent), self.ticket) as f32,
        };
        Rank::new(score, agent)
    }

    /// Every test but that of layers.
    #[inline]
    pub(super) fn accepts(&mut self, id: u32) -> bool {
        self.shape.overlaps(self.stage.body(id)) && self.stage.confirms(&self.shape, id) && self.passes(id)
    }

    /// Whether the rays so far show that no agent within a box can be seen.
    #[inline]
    pub(super) fn is_hidden(&mut self, bounds: impl FnOnce() -> Bounds) -> bool {
        let is_hidden = self.sight.rules_out(bounds);
        self.reads += usize::from(is_hidden);
        is_hidden
    }

    /// Asks the index.
    pub(super) fn search(&mut self, shortlist: &mut Shortlist) {
        let stage = self.stage;
        if let Some(range) = self.aim.nearest_within() {
            // A hair farther, since the exact test of the shape has the last word.
            let nearest = stage.nearest(self.origin, range * 1.0001, self.aim.layers, |id| self.accepts(id));
            nearest.into_iter().for_each(|id| shortlist.offer(self.rank(id, stage.handle(id)), || true));
            return;
        }
        // A circle is the index's cheapest search, and only those good enough need the exact test.
        let rough = self.shape.rough();
        stage.index().overlapping(rough.circle().unwrap_or(self.shape), self.aim.layers, |id| {
            self.reads += 1;
            let (center, radius) = disc_round(&stage.body(id));
            if rough.may_touch(center, radius) {
                shortlist.offer(self.rank(id, stage.handle(id)), || self.accepts(id));
            }
        });
    }

    /// Counts the targets in cells, three of which span a cluster, and ranks each by the nine cells about it and
    /// then by its own. Counting each one's neighbours exactly would take a heap's size squared.
    pub(super) fn search_densest(&mut self, found: &mut Vec<(u32, Vec2)>, shortlist: &mut Shortlist) {
        let stage = self.stage;
        found.clear();
        stage.index().overlapping(self.shape, self.aim.layers, |id| {
            found.extend((stage.confirms(&self.shape, id) && self.passes(id)).then(|| (id, stage.position(id))));
        });
        let (low, high) = (found.iter()).fold((Vec2::INFINITY, Vec2::NEG_INFINITY), |(low, high), &(_, position)| {
            (low.min(position), high.max(position))
        });
        let inner_cells = (DENSITY_CELLS - 2) as f32;
        let cell_size = ((high - low).max_element() / inner_cells).max(self.aim.cluster_radius / 1.5).max(1e-20);
        let cell_of = |position: Vec2| {
            let cell = ((position - low) / cell_size).min(Vec2::splat(inner_cells - 1.0));
            (cell.y as usize + 1) * DENSITY_CELLS + cell.x as usize + 1
        };
        let mut counts = [0_u32; DENSITY_CELLS * DENSITY_CELLS];
        found.iter().for_each(|&(_, position)| counts[cell_of(position)] += 1);
        for &(id, position) in found.iter() {
            let cell = cell_of(position);
            let rows = [cell - DENSITY_CELLS, cell, cell + DENSITY_CELLS];
            let about: u32 = rows.iter().flat_map(|&middle| &counts[middle - 1..=middle + 1]).sum();
            let score = about as f32 + counts[cell] as f32 / (about + 1) as f32;
            shortlist.offer(Rank::new(-score, stage.handle(id)), || true);
        }
    }
}
