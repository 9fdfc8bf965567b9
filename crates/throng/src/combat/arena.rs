//! A game's own agents, as combat reads them.

use super::stage::{Stage, longest_squared};
use super::{Health, Healths};
use crate::Error;
use crate::error::{ID_LIMIT, check_points};
use crate::exec::Simd;
use crate::index::{Body, SpatialIndex};
use crate::store::Handle;
use crate::tiles::Walls;
use glam::Vec2;
use std::ops::Range;

/// The handle by which combat knows the body with this id in a game's own index. [`Handle::slot`] gives the id back.
/// An id from 2^24 up gives [`Handle::NONE`].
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

    /// Each agent's health and its maximum, for a game that keeps them itself. It is read before
    /// [`healths`](Self::healths), and an agent at 0 in it is still hit and chosen.
    pub fn own_healths(self, own_healths: &'a [[f32; 2]]) -> Self {
        Self { own_healths, ..self }
    }

    /// How far each agent moved in this step, in world units, to where the index has it.
    ///
    /// # Errors
    /// A motion is NaN or beyond ±1e9.
    pub fn motions(self, motions: &'a [[f32; 2]]) -> Result<Self, Error> {
        check_points("an agent's motion", motions)?;
        Ok(Self { motions, ..self })
    }

    /// The way each agent faces, of any length.
    ///
    /// # Errors
    /// A facing is NaN or beyond ±1e9.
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

    fn moving_ids(&self) -> Range<usize> {
        0..self.motions.len()
    }

    fn longest_motion_squared(&self, ids: Range<usize>, _: Simd) -> f32 {
        longest_squared(self.motions[ids].iter().map(|&motion| motion.into()))
    }

    fn exists(&self, agent: Handle) -> bool {
        self.generations.get(agent.slot() as usize).is_none() || self.handle(agent.slot()) == agent
    }

    fn facing(&self, id: u32) -> Vec2 {
        self.facings.get(id as usize).map_or(Vec2::X, |&facing| Vec2::from(facing).normalize_or(Vec2::X))
    }

    #[inline]
    fn distance_left(&self, id: u32) -> Option<f32> {
        self.distances_left.get(id as usize).copied().filter(|distance| distance.is_finite())
    }

    #[inline]
    fn health(&self, id: u32) -> Option<Health> {
        let own = self.own_healths.get(id as usize).map(|&[current, maximum]| Health { current, maximum });
        own.or_else(|| self.healths?.health(self.handle(id))).filter(|health| !health.current.is_nan())
    }
}
