//! Every question of an index, in handles. The awake and the sleeping lie in two indexes, and a query asks those
//! that its filter wants.

mod slot_order;

use super::World;
use crate::geometry::{PointProbe, Probe, Sweep};
use crate::index::{Body, Cell, FirstHit, FirstHits, Hit, Search, SpatialIndex, Stats};
use crate::store::{Filter, Handle, Presence};
use crate::tiles::Footprint;
use crate::{Layers, Shape};
use glam::{DVec2, Vec2};
use slot_order::in_slot_order;
use std::ops::ControlFlow::{self, Break, Continue};

/// Spatial queries. Each sees every spawn, move and removal made before it, allocates nothing, and keeps the rules of
/// [`SpatialIndex`], except that ties go to the earliest spawned. A [`Filter`] leaves out sleepers unless it asks for
/// them.
///
/// ```
/// use throng::{Kind, Layers, Shape, World};
///
/// let mut world = World::default();
/// let bat = world.add_kind(Kind::default().radius(5.0))?;
/// let near = world.spawn(bat, [30.0, 0.0])?;
/// let far = world.spawn(bat, [80.0, 0.0])?;
///
/// assert_eq!(world.nearest([0.0, 0.0], 100.0, bat).unwrap().id, near);
/// assert_eq!(world.count_overlapping(Shape::ring([0.0, 0.0], 50.0, 90.0), Layers::ALL), 1);
/// world.despawn(near);
/// assert_eq!(world.cast([0.0, 0.0], [200.0, 0.0], 0.0, Layers::ALL).unwrap().id, far);
/// # Ok::<(), throng::Error>(())
/// ```
impl World {
    /// Visits each agent that overlaps `shape`, in an order that is unspecified but the same after a save and a load.
    pub fn overlapping(&self, shape: Shape, filter: impl Into<Filter>, mut visit: impl FnMut(Handle)) {
        let filter = filter.into();
        if filter.presence.takes_awake() {
            self.each_overlapping(&shape, &filter.presence(Presence::Awake), &mut visit);
        }
        if filter.presence.takes_asleep() {
            self.sleepers_overlapping(&shape, &filter, &mut visit);
        }
    }

    /// The order within the sleepers' index comes from its history, which a save does not hold, so they go by slot.
    fn sleepers_overlapping(&self, shape: &Shape, filter: &Filter, visit: &mut dyn FnMut(Handle)) {
        let asleep = filter.presence(Presence::Asleep);
        in_slot_order(
            |note| self.each_overlapping(shape, &asleep, |agent| note(agent.slot())),
            |slot| visit(self.state.agents.handle_of(slot)),
        );
    }

    /// Sleepers come in any order.
    #[inline]
    fn each_overlapping(&self, shape: &Shape, filter: &Filter, mut visit: impl FnMut(Handle)) {
        let _ = self.find_overlapping(shape, filter, |agent| {
            visit(agent);
            Continue(())
        });
    }

    /// Clears `out` and fills it with the agents that overlap `shape`, in spawn order.
    pub fn overlapping_into(&self, shape: Shape, filter: impl Into<Filter>, out: &mut Vec<Handle>) {
        self.list_overlapping(shape, filter.into(), out);
    }

    /// Not generic, so that the search and the sort are compiled once, here, and not in each host.
    fn list_overlapping(&self, shape: Shape, filter: Filter, out: &mut Vec<Handle>) {
        out.clear();
        self.each_overlapping(&shape, &filter, |agent| out.push(agent));
        out.sort_unstable();
    }

    /// How many agents overlap `shape`.
    pub fn count_overlapping(&self, shape: Shape, filter: impl Into<Filter>) -> usize {
        let mut count = 0;
        self.each_overlapping(&shape, &filter.into(), |_| count += 1);
        count
    }

    /// Stops at the first awake agent that overlaps `shape` and that `accept` takes. Failing that, it returns the
    /// earliest spawned such sleeper, if the filter asks for sleepers.
    pub fn any_overlapping(
        &self,
        shape: Shape,
        filter: impl Into<Filter>,
        mut accept: impl FnMut(Handle) -> bool,
    ) -> Option<Handle> {
        let mut found = None;
        let _ = self.find_overlapping(&shape, &filter.into(), |agent| {
            if found.is_none_or(|earliest| agent < earliest) && accept(agent) {
                found = Some(agent);
                if self.state.agents.row_of(agent).is_some() {
                    return Break(());
                }
            }
            Continue(())
        });
        found
    }

    /// The agent whose rim is nearest to `point`, and no farther than `max_distance`.
    pub fn nearest(
        &self,
        point: impl Into<[f32; 2]>,
        max_distance: f32,
        filter: impl Into<Filter>,
    ) -> Option<Hit<Handle>> {
        self.nearest_where(point, max_distance, filter, |_| true)
    }

    /// As [`nearest`](Self::nearest), among the agents that `accept` takes.
    pub fn nearest_where(
        &self,
        point: impl Into<[f32; 2]>,
        max_distance: f32,
        filter: impl Into<Filter>,
        mut accept: impl FnMut(Handle) -> bool,
    ) -> Option<Hit<Handle>> {
        let probe = PointProbe::new(point.into())?;
        let mut first = FirstHit::new(probe, max_distance, Handle::to_bits)?;
        self.offer_to(&probe, max_distance, &filter.into(), |agent, body| first.offer(agent, body, &mut accept));
        first.finish()
    }

    /// Clears `out` and fills it with up to `k` agents no farther than `max_distance`, nearest first.
    pub fn k_nearest(
        &self,
        point: impl Into<[f32; 2]>,
        k: usize,
        max_distance: f32,
        filter: impl Into<Filter>,
        out: &mut Vec<Hit<Handle>>,
    ) {
        self.k_nearest_where(point, k, max_distance, filter, |_| true, out);
    }

    /// As [`k_nearest`](Self::k_nearest), among the agents that `accept` takes.
    pub fn k_nearest_where(
        &self,
        point: impl Into<[f32; 2]>,
        k: usize,
        max_distance: f32,
        filter: impl Into<Filter>,
        accept: impl FnMut(Handle) -> bool,
        out: &mut Vec<Hit<Handle>>,
    ) {
        self.first_hits(PointProbe::new(point.into()), k, max_distance, &filter.into(), accept, out);
    }

    /// The first agent touched by a circle that moves from `from` to `to`. A radius of 0 makes a ray. Walls do not
    /// stop it: cut `to` short with [`Walls::cast`](crate::tiles::Walls::cast).
    pub fn cast(
        &self,
        from: impl Into<[f32; 2]>,
        to: impl Into<[f32; 2]>,
        radius: f32,
        filter: impl Into<Filter>,
    ) -> Option<Hit<Handle>> {
        self.cast_where(from, to, radius, filter, |_| true)
    }

    /// As [`cast`](Self::cast), passing through the agents that `accept` does not take, such as the shooter.
    pub fn cast_where(
        &self,
        from: impl Into<[f32; 2]>,
        to: impl Into<[f32; 2]>,
        radius: f32,
        filter: impl Into<Filter>,
        mut accept: impl FnMut(Handle) -> bool,
    ) -> Option<Hit<Handle>> {
        let sweep = Sweep::new(from.into(), to.into(), radius)?;
        let mut first = FirstHit::new(sweep, f32::INFINITY, Handle::to_bits)?;
        self.offer_to(&sweep, f32::INFINITY, &filter.into(), |agent, body| first.offer(agent, body, &mut accept));
        first.finish()
    }

    /// Clears `out` and fills it with every agent that the [`cast`](Self::cast) touches, in the order it meets them.
    pub fn cast_all(
        &self,
        from: impl Into<[f32; 2]>,
        to: impl Into<[f32; 2]>,
        radius: f32,
        filter: impl Into<Filter>,
        out: &mut Vec<Hit<Handle>>,
    ) {
        let sweep = Sweep::new(from.into(), to.into(), radius);
        self.first_hits(sweep, usize::MAX, f32::INFINITY, &filter.into(), |_| true, out);
    }

    /// Visits each two agents that pass `filter` and overlap, once and with the earlier spawned first. The order of
    /// the visits is as in [`overlapping`](Self::overlapping).
    pub fn pairs(&self, filter: impl Into<Filter>, mut visit: impl FnMut(Handle, Handle)) {
        let (agents, filter) = (&self.state.agents, filter.into());
        let mut offer = |a: Handle, b: Handle| {
            if agents.passes(a.slot(), &filter) && agents.passes(b.slot(), &filter) && !self.are_apart(a, b) {
                visit(a.min(b), a.max(b));
            }
        };
        if filter.presence.takes_awake() {
            self.indexes.awake.find_pairs(|a, b| offer(agents.handle_in(a as usize), agents.handle_in(b as usize)));
        }
        if filter.presence.takes_asleep() {
            self.each_body(&filter.presence(Presence::Asleep), |a, body| {
                self.sleepers_overlapping(&body.shape(), &filter, &mut |b| {
                    if a < b {
                        offer(a, b);
                    }
                });
            });
        }
        if filter.presence == Presence::Any {
            self.pairs_between(filter.presence(Presence::Awake), filter.presence(Presence::Asleep), offer);
        }
    }

    /// Visits each agent that passes `first` with each other agent that passes `second` and overlaps it. Two that
    /// both pass both come once, with the earlier spawned first.
    pub fn pairs_between(
        &self,
        first: impl Into<Filter>,
        second: impl Into<Filter>,
        mut visit: impl FnMut(Handle, Handle),
    ) {
        let (agents, first, second) = (&self.state.agents, first.into(), second.into());
        let mut offer = |a: Handle, b: Handle| {
            if (a < b || !(agents.passes(a.slot(), &second) && agents.passes(b.slot(), &first)))
                && !self.are_apart(a, b)
            {
                visit(a, b);
            }
        };
        if self.count(first) <= self.count(second) {
            self.each_body(&first, |a, body| self.overlapping(body.shape(), second, |b| offer(a, b)));
        } else {
            self.each_body(&second, |b, body| self.overlapping(body.shape(), first, |a| offer(a, b)));
        }
    }

    /// Visits each cell of the awake agents' index, to draw as a debug overlay.
    pub fn index_cells(&self, visit: impl FnMut(Cell)) {
        self.indexes.awake.cells(visit);
    }

    /// Counts of what the awake agents' index holds. It looks at every cell, so it is for a debug panel.
    pub fn index_stats(&self) -> Stats {
        self.indexes.awake.stats()
    }

    /// The agent in a row of the awake index, if it is of the filter's kind.
    #[inline]
    fn awake_of_kind(&self, row: u32, filter: &Filter) -> Option<Handle> {
        self.of_kind(self.state.agents.rows.movers[row as usize].slot, filter)
    }

    #[inline]
    fn of_kind(&self, slot: u32, filter: &Filter) -> Option<Handle> {
        self.state.agents.is_of_kind(slot, filter).then(|| self.state.agents.handle_of(slot))
    }

    /// The awake come first.
    #[inline]
    fn find_overlapping(
        &self,
        shape: &Shape,
        filter: &Filter,
        mut visit: impl FnMut(Handle) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut visit = |agent: Option<Handle>| agent.map_or(Continue(()), &mut visit);
        if filter.presence.takes_awake() {
            self.indexes.awake.find_overlapping(shape, filter.layers, |row| {
                let is_touched = self.footprint_in(row as usize).is_none_or(|footprint| footprint.overlaps(shape));
                visit(self.awake_of_kind(row, filter).filter(|_| is_touched))
            })?;
        }
        if filter.presence.takes_asleep() {
            self.indexes.asleep.find_overlapping(shape, filter.layers, |slot| visit(self.of_kind(slot, filter)))?;
        }
        Continue(())
    }

    fn each_body(&self, filter: &Filter, mut visit: impl FnMut(Handle, &Body)) {
        let mut visit = |agent: Option<Handle>, body: &Body| agent.into_iter().for_each(|agent| visit(agent, body));
        if filter.presence.takes_awake() {
            self.indexes.awake.find_all(filter.layers, |row, body| visit(self.awake_of_kind(row, filter), body));
        }
        if filter.presence.takes_asleep() {
            let asleep = &self.indexes.asleep;
            in_slot_order(
                |note| asleep.find_all(filter.layers, |slot, _| note(slot)),
                |slot| asleep.get(slot).iter().for_each(|body| visit(self.of_kind(slot, filter), body)),
            );
        }
    }

    /// The search of the sleepers starts from the limit that the search of the awake ended with.
    #[inline]
    fn offer_to(
        &self,
        probe: &impl IndexProbe,
        limit: f32,
        filter: &Filter,
        mut offer: impl FnMut(Handle, &Body) -> f32,
    ) {
        let limit = std::cell::Cell::new(limit);
        let mut offer = |agent: Option<Handle>, body: &Body| {
            limit.update(|limit| agent.map_or(limit, |agent| offer(agent, body)));
            limit.get()
        };
        let (awake, asleep) = (&self.indexes.awake, &self.indexes.asleep);
        if filter.presence.takes_awake() {
            probe.seek(awake, filter.layers, limit.get(), |row, body| {
                let body = self.footprint_in(row as usize).map_or(Some(*body), |footprint| probe.part_of(&footprint));
                body.map_or(limit.get(), |body| offer(self.awake_of_kind(row, filter), &body))
            });
        }
        if filter.presence.takes_asleep() {
            probe.seek(asleep, filter.layers, limit.get(), |slot, body| offer(self.of_kind(slot, filter), body));
        }
    }

    fn first_hits(
        &self,
        probe: Option<impl IndexProbe>,
        k: usize,
        limit: f32,
        filter: &Filter,
        mut accept: impl FnMut(Handle) -> bool,
        out: &mut Vec<Hit<Handle>>,
    ) {
        if let (Some(mut first), Some(probe)) = (FirstHits::new(probe, k, limit, Handle::to_bits, out), probe) {
            self.offer_to(&probe, limit, filter, |agent, body| first.offer(agent, body, &mut accept));
            first.finish();
        }
    }
}

/// A probe that knows which of an index's searches serves it.
trait IndexProbe: Probe + Copy {
    fn seek(&self, index: &impl Search, layers: Layers, limit: f32, offer: impl FnMut(u32, &Body) -> f32);

    /// The part of a structure that it meets first.
    fn part_of(&self, footprint: &Footprint<'_>) -> Option<Body>;
}

impl IndexProbe for PointProbe {
    #[inline]
    fn seek(&self, index: &impl Search, layers: Layers, limit: f32, offer: impl FnMut(u32, &Body) -> f32) {
        index.find_near(self.0, layers, limit, offer);
    }

    fn part_of(&self, footprint: &Footprint<'_>) -> Option<Body> {
        Some(footprint.part_near(self.0.into()))
    }
}

impl IndexProbe for Sweep {
    #[inline]
    fn seek(&self, index: &impl Search, layers: Layers, limit: f32, offer: impl FnMut(u32, &Body) -> f32) {
        index.find_along(self, layers, limit, offer);
    }

    fn part_of(&self, footprint: &Footprint<'_>) -> Option<Body> {
        let from = Vec2::from(self.from);
        let length = self.length.min(footprint.radius_from(from).into());
        footprint.part_along(from, from + (DVec2::from(self.direction) * length).as_vec2(), self.radius)
    }
}
