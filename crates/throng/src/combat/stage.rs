//! What combat reads of the agents. A `World` gives its columns, and an [`Arena`] a game's own arrays.

use super::{Health, Healths, Statuses};
use crate::error::{ID_LIMIT, check_point};
use crate::index::{Body, Search, SpatialIndex};
use crate::store::{Handle, Steering};
use crate::tiles::Walls;
use crate::{Error, Layers, Shape};
use glam::Vec2;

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
    /// The most that any agent moved in this step. It reads them all.
    fn longest_motion(&self) -> f32;
    /// Of length 1.
    fn facing(&self, id: u32) -> Vec2;
    fn distance_left(&self, id: u32) -> Option<f32>;
    fn steering(&self, id: u32) -> Option<Steering>;

    #[inline]
    fn position(&self, id: u32) -> Vec2 {
        self.body(id).center().into()
    }

    #[inline]
    fn health(&self, id: u32) -> Option<Health> {
        self.healths()?.health(self.handle(id))
    }

    #[inline]
    fn statuses(&self, id: u32) -> Statuses {
        self.healths().map_or(Statuses::NONE, |healths| healths.statuses(self.handle(id)))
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
        self.statuses(id).matches(Statuses::STUN)
    }

    #[inline]
    fn sees(&self, from: Vec2, id: u32) -> bool {
        self.walls().is_none_or(|walls| walls.line_of_sight(from, self.position(id)))
    }

    #[inline]
    fn nearest(&self, point: Vec2, range: f32, layers: Layers, accept: impl FnMut(u32) -> bool) -> Option<u32> {
        let rank = |id| self.handle(id).to_bits();
        self.index().nearest_ranked(point.into(), range, layers, accept, rank).map(|hit| hit.id)
    }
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
    if body.is_circle() {
        return (body.min.into(), body.radius);
    }
    let (low, center, high) = (Vec2::from(body.min), Vec2::from(body.center()), Vec2::from(body.max));
    (center, (high - center).max(center - low).length() * 1.0001 + body.radius)
}

/// The unit vector `angle` radians from +x towards +y.
pub(crate) fn turn(angle: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(angle);
    Vec2::new(cos, sin)
}

/// The handle by which combat knows the body with this id in a game's own index. [`Handle::slot`] gives the id back.
pub fn handle_of(id: u32) -> Handle {
    handle_in_generation(id, 0)
}

/// As [`handle_of`], for a game that uses its ids again and counts that in [`Arena::generations`].
pub fn handle_in_generation(id: u32, generation: u32) -> Handle {
    if (id as usize) < ID_LIMIT { Handle::new(u64::from(generation) + 1, id) } else { Handle::NONE }
}

/// A game's own agents, lent to combat for one step: an index of where they now are, and what else the game knows.
///
/// Each slice is by id. An agent past the end of one has the default for it.
#[derive(Debug)]
#[must_use]
pub struct Arena<'a, I> {
    index: &'a I,
    walls: Option<&'a Walls>,
    healths: Option<&'a Healths>,
    motions: &'a [[f32; 2]],
    facings: &'a [[f32; 2]],
    distances_left: &'a [f32],
    own_healths: &'a [[f32; 2]],
    generations: &'a [u32],
}

impl<'a, I: SpatialIndex> Arena<'a, I> {
    /// Agents that stand still and face +x, on open ground.
    pub fn new(index: &'a I) -> Self {
        let (motions, facings, distances_left, own_healths, generations) = Default::default();
        Self { index, walls: None, healths: None, motions, facings, distances_left, own_healths, generations }
    }

    /// The walls that stop projectiles and lines of sight.
    pub fn walls(self, walls: &'a Walls) -> Self {
        Self { walls: Some(walls), ..self }
    }

    /// Health and statuses, for targeting and behaviour. The dead in it are neither hit nor chosen.
    pub fn healths(self, healths: &'a Healths) -> Self {
        Self { healths: Some(healths), ..self }
    }

    /// Health and its maximum, for a game that keeps them itself.
    pub fn own_healths(self, own_healths: &'a [[f32; 2]]) -> Self {
        Self { own_healths, ..self }
    }

    /// How far each agent moved in this step, to where the index has it.
    pub fn motions(self, motions: &'a [[f32; 2]]) -> Result<Self, Error> {
        check_points("an agent's motion", motions)?;
        Ok(Self { motions, ..self })
    }

    /// The way each agent faces, of any length.
    pub fn facings(self, facings: &'a [[f32; 2]]) -> Result<Self, Error> {
        check_points("an agent's facing", facings)?;
        Ok(Self { facings, ..self })
    }

    /// How far each agent has left to go, for [`Priority::First`](super::Priority::First) and `Last`. NaN or
    /// infinity is an agent that is going nowhere.
    pub fn distances_left(self, distances_left: &'a [f32]) -> Self {
        Self { distances_left, ..self }
    }

    /// How often each id has been used again, so that a newcomer is not taken for the agent that had its id.
    pub fn generations(self, generations: &'a [u32]) -> Self {
        Self { generations, ..self }
    }
}

fn check_points(name: &'static str, points: &[[f32; 2]]) -> Result<(), Error> {
    points.iter().enumerate().try_for_each(|(id, &point)| check_point(name, point).map_err(|error| error.at(id)))
}

impl<I: SpatialIndex> Stage for Arena<'_, I> {
    type Index = I;

    #[inline]
    fn index(&self) -> &I {
        self.index
    }

    #[inline]
    fn walls(&self) -> Option<&Walls> {
        self.walls
    }

    #[inline]
    fn healths(&self) -> Option<&Healths> {
        self.healths
    }

    fn rows(&self) -> usize {
        self.index.len()
    }

    #[inline]
    fn id_of(&self, agent: Handle) -> Option<u32> {
        Some(agent.slot()).filter(|&id| self.handle(id) == agent && self.index.get(id).is_some())
    }

    #[inline]
    fn handle(&self, id: u32) -> Handle {
        handle_in_generation(id, self.generations.get(id as usize).copied().unwrap_or(0))
    }

    #[inline]
    fn body(&self, id: u32) -> Body {
        self.index.get(id).unwrap_or(Body::circle([0.0; 2], 0.0))
    }

    #[inline]
    fn motion(&self, id: u32) -> Vec2 {
        self.motions.get(id as usize).map_or(Vec2::ZERO, |&motion| motion.into())
    }

    fn longest_motion(&self) -> f32 {
        longest(self.motions.iter().map(|&motion| motion.into()))
    }

    fn facing(&self, id: u32) -> Vec2 {
        self.facings.get(id as usize).map_or(Vec2::X, |&facing| Vec2::from(facing).normalize_or(Vec2::X))
    }

    #[inline]
    fn distance_left(&self, id: u32) -> Option<f32> {
        self.distances_left.get(id as usize).copied().filter(|distance| distance.is_finite())
    }

    fn steering(&self, _: u32) -> Option<Steering> {
        None
    }

    #[inline]
    fn health(&self, id: u32) -> Option<Health> {
        let own = self.own_healths.get(id as usize).map(|&[current, maximum]| Health { current, maximum });
        own.or_else(|| self.healths?.health(self.handle(id))).filter(|health| !health.current.is_nan())
    }
}

/// Squares are never negative, so they order as their bits do, and that the compiler can vectorise.
#[inline]
pub(crate) fn longest(motions: impl Iterator<Item = Vec2>) -> f32 {
    f32::from_bits(motions.map(|motion| motion.length_squared().to_bits()).fold(0, u32::max)).sqrt()
}
