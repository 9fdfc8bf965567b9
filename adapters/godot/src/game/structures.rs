//! Bodies that a `ThrongStructure2D` makes structures.
//!
//! The library's structure goes with its obstacle. So while a gate is open, a plain agent of its kind keeps its place
//! and its health.

use super::walls::bounds_of;
use super::{Game, Link};
use crate::convert::Result;
use godot::prelude::*;
use throng::tiles::Obstacle;
use throng::{Handle, KindId, Layers, Overrides, Steering};

#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    Unbuilt,
    Shut,
    Open,
    Fallen,
}

impl Game {
    fn structure_link(&self, body: InstanceId) -> Option<Handle> {
        self.links.iter().rev().find(|link| link.node == body && link.is_added).map(|link| link.agent)
    }

    /// Whether the obstacle of a structure is there. It takes no search.
    pub fn is_shut(&self, body: InstanceId) -> bool {
        self.level.of(body).first().is_some_and(|&id| self.world.obstacles().get(id).is_some())
    }

    /// The kind of a structure, and whether it is an open gate, as its agent has them.
    pub fn structure_of(&self, body: InstanceId) -> Option<(KindId, bool)> {
        self.world.agent(self.structure_link(body)?).map(|agent| (agent.kind, agent.mass < f32::INFINITY))
    }

    fn standing(&self, body: InstanceId) -> Standing {
        let Some(agent) = self.structure_link(body) else { return Standing::Unbuilt };
        if !self.world.contains(agent) || self.world.health(agent).is_some_and(|health| health.current <= 0.0) {
            Standing::Fallen
        } else if self.level.of(body).first().is_some_and(|&id| self.world.structure_on(id) == Some(agent)) {
            Standing::Shut
        } else {
            Standing::Open
        }
    }

    /// Sees that a body is a structure on the first of its shapes, unless it has fallen. The rest fall and open with it.
    pub fn keep_structure(
        &mut self,
        body: InstanceId,
        kind: KindId,
        shapes: &[Obstacle],
        is_open: bool,
    ) -> Result<Standing> {
        let standing = self.standing(body);
        let old = self.structure_link(body).and_then(|agent| self.world.agent(agent));
        let health = old.filter(|old| old.kind == kind).and_then(|old| self.world.health(old.handle));
        let middle = shapes.first().map(|shape| bounds_of(shape).center().to_array()).or(old.map(|old| old.position));
        let (Some(middle), false) = (middle, standing == Standing::Fallen) else {
            return self.set_obstacles_of(body, &[]).map(|()| standing);
        };
        if old.is_some_and(|old| old.kind != kind) {
            self.despawn_node(body);
        }
        let wanted = if is_open || shapes.is_empty() { Standing::Open } else { Standing::Shut };
        self.set_obstacles_of(body, if is_open { &[] } else { shapes })?;
        if self.standing(body) == wanted {
            if let Some(old) = old.filter(|old| wanted == Standing::Open && old.position != middle) {
                self.world.teleport(old.handle, middle)?;
            }
            return Ok(wanted);
        }

        let agent = match self.level.of(body).first() {
            Some(&obstacle) => self.world.build_on(kind, obstacle)?,
            None => self.spawn_open_gate(kind, middle)?,
        };
        self.unlink(body);
        self.links.push(Link { node: body, agent, is_stand_in: true, is_added: true, is_over: false });
        if let Some(health) = health {
            self.world.set_health(agent, health.current, health.maximum)?;
        }
        if let Some(old) = old {
            self.world.set_user_data(agent, old.user_data);
        }
        Ok(wanted)
    }

    fn spawn_open_gate(&mut self, kind: KindId, place: [f32; 2]) -> Result<Handle> {
        let agent = self.world.spawn(kind, place)?;
        let body = Overrides::default().radius(0.0).mass(1e-6).speed(0.0).collides(Layers::NONE).stops_at_walls(false);
        self.world.set(agent, &body)?;
        self.world.teleport(agent, place)?;
        self.world.steer(agent, Steering::Idle).map(|_| agent)
    }
}
