//! Magnets, and the pickups that they draw in.

use super::{Drawn, Loot, Magnet, Pickups};
use crate::combat::stage::{Stage, disc_round};
use crate::combat::time::Tick;
use crate::combat::{Arena, PickupKind};
use crate::error::MAX_COORDINATE;
use crate::geometry::within_limits;
use crate::index::{Body, SpatialIndex};
use crate::store::Handle;
use crate::{Error, Shape};
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// A pickup that reached a collector.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Collection {
    /// Who has it.
    pub collector: Handle,
    /// Its definition.
    pub kind: PickupKind,
    /// What it was worth.
    pub value: u64,
    /// Where it was.
    pub position: [f32; 2],
}

impl Pickups {
    /// Gives an agent a magnet, changes it, or with `None` takes it away. Of two that reach one pickup in the same
    /// step, the lower handle has it.
    ///
    /// # Errors
    /// A value is out of range.
    pub fn set_magnet(&mut self, agent: Handle, magnet: impl Into<Option<Magnet>>) -> Result<(), Error> {
        let magnet = magnet.into();
        magnet.as_ref().map_or(Ok(()), Magnet::check_ranges)?;
        self.fit_magnet(agent, magnet);
        Ok(())
    }

    pub(crate) fn fit_magnet(&mut self, agent: Handle, magnet: Option<Magnet>) {
        self.magnets.edit(agent, |holder| holder.1 = magnet);
        if magnet.is_some() {
            self.magnets.insert((agent, magnet));
        }
    }

    /// An agent's magnet.
    pub fn magnet(&self, agent: Handle) -> Option<Magnet> {
        self.magnets.first_from(agent, 0)?.1
    }

    /// Sends every magnetic pickup that an agent's magnet takes flying to it, however far away.
    pub fn attract_all(&mut self, agent: Handle) {
        if let Some(magnet) = self.magnet(agent) {
            self.draw_in(agent, magnet, Shape::circle([0.0; 2], f32::INFINITY), |_| false);
        }
    }

    fn draw_in(&mut self, collector: Handle, magnet: Magnet, reach: Shape, touches: impl Fn(Body) -> bool) {
        self.refresh();
        self.ground.overlapping_into(reach, &mut self.found.0);
        for &id in &self.found.0 {
            let Loot { kind, position, .. } = *self.in_play(id);
            let pickup = &self.definitions[kind.index()];
            let is_taken = pickup.magnetic && magnet.range > 0.0 || touches(Body::circle(position, pickup.radius));
            if pickup.layers.matches(magnet.layers) && is_taken {
                self.ground.lift(id, kind);
                self.drawn.push(Drawn { id, collector, speed: magnet.speed });
            }
        }
    }

    /// Lets `seconds` pass, and adds what was collected to `collections`. A pickup whose collector is gone lies down.
    ///
    /// # Errors
    /// `seconds` is not between 0 and 3,600.
    pub fn step(
        &mut self,
        arena: &Arena<'_, impl SpatialIndex>,
        seconds: f32,
        collections: &mut Vec<Collection>,
    ) -> Result<(), Error> {
        self.advance(arena, Tick::checked(seconds)?, collections);
        Ok(())
    }

    pub(crate) fn advance(&mut self, stage: &impl Stage, tick: Tick, collections: &mut Vec<Collection>) {
        self.magnets.settle();
        if self.is_empty() {
            return;
        }
        self.refresh();
        for place in 0..self.magnets.settled_mut().len() {
            let (collector, Some(magnet)) = self.magnets.settled_mut()[place] else { continue };
            let Some(body) = stage.fighter(collector).map(|id| stage.body(id)) else { continue };
            let (center, radius) = disc_round(&body);
            let reach = Shape::circle(center, magnet.range.max(radius));
            self.draw_in(collector, magnet, reach, |pickup| body.overlaps(pickup));
        }
        let mut drawn = std::mem::take(&mut self.drawn);
        drawn.retain_mut(|drawn| self.fly(drawn, stage, tick, collections));
        self.drawn = drawn;
    }

    /// Whether it is still on its way.
    fn fly(&mut self, drawn: &mut Drawn, stage: &impl Stage, tick: Tick, collections: &mut Vec<Collection>) -> bool {
        let (Some(id), Some(magnet)) = (stage.fighter(drawn.collector), self.magnet(drawn.collector)) else {
            self.lay(drawn.id);
            return false;
        };
        let Some(loot) = &mut self.loot[drawn.id as usize] else { return false };
        let (body, from) = (stage.body(id), Vec2::from(loot.position));
        drawn.speed = (drawn.speed + magnet.acceleration * tick.seconds).min(MAX_COORDINATE);
        let stride = drawn.speed * tick.seconds;
        if body.distance(from) > stride + self.definitions[loot.kind.index()].radius {
            let to = from + (Vec2::from(body.center()) - from).normalize_or_zero() * stride;
            (loot.previous_position, loot.position) = (from.into(), within_limits(to).into());
            return true;
        }
        let Loot { kind, value, position, .. } = *loot;
        collections.push(Collection { collector: drawn.collector, kind, value, position });
        self.loot[drawn.id as usize] = None;
        self.free.push(drawn.id);
        false
    }
}
