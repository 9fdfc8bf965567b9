use crate::Throng;
use bevy::ecs::query::QueryFilter;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use throng::index::Hit;
use throng::{Filter, Handle, Shape};

/// Spatial queries in entities: those that are agents and pass `F`, as `AgentQuery<With<Enemy>>` has it.
///
/// Each is the call of the same name on [`throng::World`], which also finds agents with no entity. A filter is
/// [`Layers`](throng::Layers), a [`KindId`](throng::KindId) or a [`Filter`]; it is quicker than `F`. Agents are found
/// where they really are, and not where interpolation shows them.
#[derive(SystemParam)]
pub struct AgentQuery<'w, 's, F: QueryFilter + 'static = ()> {
    throng: Res<'w, Throng>,
    wanted: Query<'w, 's, (), F>,
    hits: Local<'s, Vec<Hit<Handle>>>,
}

/// An entity that a query found, and where.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AgentHit {
    /// Which.
    pub entity: Entity,
    /// From the point to its rim, or how far a cast came before it touched. It is 0 from inside.
    pub distance: f32,
    /// Where the cast touches it, or its nearest point.
    pub point: Vec2,
    /// The shortest way out of it at `point`, of length 1.
    pub normal: Vec2,
}

impl<F: QueryFilter> AgentQuery<'_, '_, F> {
    /// Visits each entity that overlaps `shape`, in no set order.
    pub fn overlapping(&self, shape: Shape, filter: impl Into<Filter>, mut visit: impl FnMut(Entity)) {
        self.throng.overlapping(shape, filter, |agent| self.entity(agent).into_iter().for_each(&mut visit));
    }

    /// How many entities overlap `shape`.
    pub fn count_overlapping(&self, shape: Shape, filter: impl Into<Filter>) -> usize {
        let mut count = 0;
        self.overlapping(shape, filter, |_| count += 1);
        count
    }

    /// Stops at the first entity that overlaps `shape` and that `accept` takes.
    pub fn any_overlapping(
        &self,
        shape: Shape,
        filter: impl Into<Filter>,
        accept: impl FnMut(Entity) -> bool,
    ) -> Option<Entity> {
        self.entity(self.throng.any_overlapping(shape, filter, self.accepting(accept))?)
    }

    /// The entity whose rim is nearest to `point`, and no farther than `max_distance`.
    pub fn nearest(&self, point: Vec2, max_distance: f32, filter: impl Into<Filter>) -> Option<AgentHit> {
        self.nearest_where(point, max_distance, filter, |_| true)
    }

    /// As [`nearest`](Self::nearest), among the entities that `accept` takes.
    pub fn nearest_where(
        &self,
        point: Vec2,
        max_distance: f32,
        filter: impl Into<Filter>,
        accept: impl FnMut(Entity) -> bool,
    ) -> Option<AgentHit> {
        self.hit(&self.throng.nearest_where(point, max_distance, filter, self.accepting(accept))?)
    }

    /// Up to `k` entities no farther than `max_distance`, nearest first.
    pub fn k_nearest(
        &mut self,
        point: Vec2,
        k: usize,
        max_distance: f32,
        filter: impl Into<Filter>,
    ) -> impl Iterator<Item = AgentHit> {
        let mut hits = std::mem::take(&mut *self.hits);
        self.throng.k_nearest_where(point, k, max_distance, filter, self.accepting(|_| true), &mut hits);
        *self.hits = hits;
        self.hits.iter().filter_map(|hit| self.hit(hit))
    }

    /// The first entity touched by a circle that moves from `from` to `to`. A radius of 0 makes a ray.
    pub fn cast(&self, from: Vec2, to: Vec2, radius: f32, filter: impl Into<Filter>) -> Option<AgentHit> {
        self.cast_where(from, to, radius, filter, |_| true)
    }

    /// As [`cast`](Self::cast), passing through the entities that `accept` does not take, such as the shooter.
    pub fn cast_where(
        &self,
        from: Vec2,
        to: Vec2,
        radius: f32,
        filter: impl Into<Filter>,
        accept: impl FnMut(Entity) -> bool,
    ) -> Option<AgentHit> {
        self.hit(&self.throng.cast_where(from, to, radius, filter, self.accepting(accept))?)
    }

    /// Every entity that the [`cast`](Self::cast) touches, in the order that it meets them.
    pub fn cast_all(
        &mut self,
        from: Vec2,
        to: Vec2,
        radius: f32,
        filter: impl Into<Filter>,
    ) -> impl Iterator<Item = AgentHit> {
        self.throng.cast_all(from, to, radius, filter, &mut self.hits);
        self.hits.iter().filter_map(|hit| self.hit(hit))
    }

    /// Visits each two entities that overlap, once.
    pub fn pairs(&self, filter: impl Into<Filter>, visit: impl FnMut(Entity, Entity)) {
        self.throng.pairs(filter, self.visiting_pairs(visit));
    }

    /// Visits each entity that passes `first` with each other that passes `second` and overlaps it.
    pub fn pairs_between(
        &self,
        first: impl Into<Filter>,
        second: impl Into<Filter>,
        visit: impl FnMut(Entity, Entity),
    ) {
        self.throng.pairs_between(first, second, self.visiting_pairs(visit));
    }

    fn entity(&self, agent: Handle) -> Option<Entity> {
        self.throng.entity(agent).filter(|&entity| self.wanted.contains(entity))
    }

    fn hit(&self, hit: &Hit<Handle>) -> Option<AgentHit> {
        let (point, normal) = (hit.point.into(), hit.normal.into());
        Some(AgentHit { entity: self.entity(hit.id)?, distance: hit.distance, point, normal })
    }

    fn accepting(&self, mut accept: impl FnMut(Entity) -> bool) -> impl FnMut(Handle) -> bool {
        move |agent| self.entity(agent).is_some_and(&mut accept)
    }

    fn visiting_pairs(&self, mut visit: impl FnMut(Entity, Entity)) -> impl FnMut(Handle, Handle) {
        move |a, b| self.entity(a).zip(self.entity(b)).into_iter().for_each(|(a, b)| visit(a, b))
    }
}
