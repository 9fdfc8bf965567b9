//! What combat reads of the agents. A `World` gives its columns, and an `Arena` a game's own arrays.

use super::{Health, Healths, Statuses};
use crate::exec::Simd;
use crate::geometry::PointProbe;
use crate::index::{Body, FirstHit, Search, SpatialIndex};
use crate::store::Handle;
use crate::tiles::{Footprint, Vantage, WallHit, Walls};
use crate::{Layers, Shape};
use glam::Vec2;
use std::ops::Range;

/// Agents go by their ids in the index, which hold for one step, and by handles, which last and break ties.
pub(crate) trait Stage: Sync {
    type Index: SpatialIndex;

    fn index(&self) -> &Self::Index;
    fn walls(&self) -> Option<&Walls>;
    fn healths(&self) -> Option<&Healths>;
    /// About how many ids there are, to size columns by id.
    fn rows(&self) -> usize;
    /// `None` for the gone and the sleeping.
    fn id_of(&self, agent: Handle) -> Option<u32>;
    fn handle(&self, id: u32) -> Handle;
    fn body(&self, id: u32) -> Body;
    /// How far it moved in this step, to where the index has it.
    fn motion(&self, id: u32) -> Vec2;
    /// The ids that may have moved in this step.
    fn moving_ids(&self) -> Range<usize>;
    /// The square of the most that any of some of those moved.
    fn longest_motion_squared(&self, ids: Range<usize>, simd: Simd) -> f32;
    /// The square of a length that nobody moved more than, if one is known without looking.
    fn motion_bound_squared(&self) -> Option<f32> {
        None
    }
    /// False once an agent is gone for good. A sleeper exists.
    fn exists(&self, agent: Handle) -> bool;
    /// Of length 1.
    fn facing(&self, id: u32) -> Vec2;
    fn distance_left(&self, id: u32) -> Option<f32>;

    /// For what bursts leave to chance.
    fn seed(&self) -> u64 {
        0
    }

    #[inline(always)]
    fn has_structures(&self) -> bool {
        false
    }

    /// A quick test, of which only `false` is sure.
    #[inline(always)]
    fn may_be_structure(&self, _id: u32) -> bool {
        false
    }

    /// That of a structure. Its `body`, which the index has too, is only a disc round it.
    #[inline(always)]
    fn footprint(&self, _id: u32) -> Option<Footprint<'_>> {
        None
    }

    /// The structures that an agent's attack on `foes` goes over.
    #[inline(always)]
    fn vantage(&self, _agent: Handle, _foes: Layers) -> Vantage {
        Vantage::NONE
    }

    /// An agent's `body`, or the part of a structure that is nearest to `point`.
    #[inline(always)]
    fn part_near(&self, id: u32, body: Body, point: Vec2) -> Body {
        self.footprint(id).map_or(body, |footprint| footprint.part_near(point).on(body.layers))
    }

    /// From a point to an agent's rim or a structure's outline.
    #[inline(always)]
    fn distance(&self, id: u32, point: Vec2) -> f32 {
        self.footprint(id).map_or_else(|| self.body(id).distance(point), |footprint| footprint.distance(point))
    }

    /// What an attack from a point goes for: an agent's centre, or the nearest point of a structure.
    #[inline(always)]
    fn mark(&self, id: u32, from: Vec2) -> Vec2 {
        self.footprint(id).map_or_else(|| self.position(id), |footprint| footprint.nearest(from))
    }

    /// Whether a shape that overlaps an agent's `body` touches the agent. It may miss a structure.
    #[inline(always)]
    fn confirms(&self, shape: &Shape, id: u32) -> bool {
        self.footprint(id).is_none_or(|footprint| footprint.overlaps(shape))
    }

    /// The gap between two of which one at least is a structure. It is negative where they overlap.
    #[inline(always)]
    fn gap_by_outline(&self, [a, b]: [u32; 2]) -> Option<f32> {
        match (self.footprint(a), self.footprint(b), a, b) {
            (None, None, ..) => None,
            (Some(first), Some(second), ..) => Some(first.gap_to(&second)),
            (Some(footprint), None, _, id) | (None, Some(footprint), id, _) => {
                Some(footprint.distance(self.position(id)) - self.body(id).radius)
            }
        }
    }

    /// About how many agents are on `layers`, by a sample.
    fn about_how_many_on(&self, layers: Layers) -> usize {
        const SAMPLES: usize = 64;
        let body = |sample: usize| self.index().get((sample * self.rows() / SAMPLES) as u32);
        let on_layers = (0..SAMPLES).filter(|&sample| body(sample).is_none_or(|body| body.layers.matches(layers)));
        on_layers.count() * self.rows() / SAMPLES
    }

    #[inline]
    fn position(&self, id: u32) -> Vec2 {
        self.body(id).center().into()
    }

    #[inline(always)]
    fn health(&self, id: u32) -> Option<Health> {
        self.healths()?.health(self.handle(id))
    }

    /// Whether it has any of these statuses.
    #[inline]
    fn shows(&self, id: u32, statuses: Statuses) -> bool {
        self.healths().is_some_and(|healths| healths.statuses(self.handle(id)).matches(statuses))
    }

    #[inline]
    fn is_dead(&self, agent: Handle) -> bool {
        self.healths().is_some_and(|healths| healths.is_dead(agent))
    }

    /// The id of an agent that is awake and not dead.
    #[inline]
    fn fighter(&self, agent: Handle) -> Option<u32> {
        self.id_of(agent).filter(|_| !self.is_dead(agent))
    }

    /// Whether an attack of `owner`'s may land on `victim`.
    #[inline]
    fn may_hit(&self, owner: Handle, victim: Handle) -> bool {
        victim != owner && !self.is_dead(victim)
    }

    #[inline]
    fn is_stunned(&self, id: u32) -> bool {
        self.shows(id, Statuses::STUN)
    }

    /// Whether no wall lies between a point and an agent's `mark`.
    #[inline]
    fn sees(&self, from: Vec2, id: u32, vantage: Vantage) -> bool {
        self.wall_hiding(from, id, vantage).is_none()
    }

    /// As a shot does, sight leaves the wall that it starts in, and reaches an agent that sticks out of one.
    #[inline]
    fn wall_hiding(&self, from: Vec2, id: u32, vantage: Vantage) -> Option<WallHit> {
        let (walls, to) = (self.walls()?, self.mark(id, from));
        let sticks_out = |wall: &WallHit| walls.is_solid(to) && self.distance(id, wall.point.into()) <= 0.0;
        walls.cast_over(from.into(), to.into(), 0.0, vantage).filter(|wall| !sticks_out(wall))
    }

    #[inline]
    fn nearest(&self, point: Vec2, range: f32, layers: Layers, mut accept: impl FnMut(u32) -> bool) -> Option<u32> {
        let mut first = FirstHit::new(PointProbe::new(point.into())?, range, |id| self.handle(id).to_bits())?;
        self.index().find_near(point.into(), layers, range, |id, body| {
            first.offer(id, &self.part_near(id, *body, point), &mut accept)
        });
        first.finish().map(|hit| hit.id)
    }
}

/// Visits the agents that a shape touches, and the structures whose outline it touches.
#[inline(always)]
pub(super) fn overlapping(stage: &impl Stage, shape: &Shape, layers: Layers, mut visit: impl FnMut(u32)) {
    stage.index().overlapping(*shape, layers, |id| {
        if stage.confirms(shape, id) {
            visit(id);
        }
    });
}

/// A shape that is given as if its owner stood at the origin and faced +x, put where the owner is.
#[inline]
pub(super) fn placed(shape: &Shape, origin: Vec2, facing: Vec2) -> Shape {
    match shape.as_circle() {
        Some(([0.0, 0.0], radius)) => Shape::circle(origin, radius),
        _ => shape.turned_to(facing).moved(origin),
    }
}

/// The centre and the radius of a disc that holds a body.
#[inline]
pub(super) fn disc_round(body: &Body) -> (Vec2, f32) {
    // By bits, so that the test folds away for a stage that holds only circles.
    if body.min.map(f32::to_bits) == body.max.map(f32::to_bits) {
        return (body.min.into(), body.radius);
    }
    let (low, center, high) = (Vec2::from(body.min), Vec2::from(body.center()), Vec2::from(body.max));
    (center, (high - center).max(center - low).length() * 1.0001 + body.radius)
}

/// Squares are never negative, so they order as their bits do, and that the compiler can vectorise.
#[inline]
pub(crate) fn longest_squared(motions: impl Iterator<Item = Vec2>) -> f32 {
    f32::from_bits(motions.map(|motion| motion.length_squared().to_bits()).fold(0, u32::max))
}
