//! Nodes that are goals, obstacles or agents.

use super::{Game, Role};
use crate::convert::{Result, alive, refuse, vector};
use crate::definitions::{NODE_LAYER, ThrongKind};
use godot::prelude::*;
use throng::nav::FieldOptions;
use throng::{FieldId, Handle, Kind, KindId, Layers, Overrides, Steering, Target};

const STAND_IN_KIND: &str = "Godot node";
/// So light that no one gives way to it.
const GOAL_MASS: f32 = 1e-6;

#[derive(Clone, Copy)]
pub struct Link {
    pub node: InstanceId,
    pub agent: Handle,
    /// Whether the agent only marks the place of a goal or an obstacle.
    pub is_stand_in: bool,
    /// Whether the game asked for it, and did not just steer by its node.
    pub is_added: bool,
    /// The `ThrongAgent2D` that tells of its events.
    pub listener: Option<InstanceId>,
}

impl Game {
    /// From a node's own space to the world's.
    pub fn placement(&self, node: &Node2D) -> Transform2D {
        let own = alive::<Node2D>(self.node).map_or(Transform2D::IDENTITY, |world| world.get_global_transform());
        if own.determinant().is_normal() { own.affine_inverse() * node.get_global_transform() } else { own }
    }

    fn place_of(&self, node: &Node2D) -> [f32; 2] {
        self.placement(node).origin.to_array()
    }

    fn links_of(&self, node: &Gd<Node2D>) -> impl Iterator<Item = &Link> {
        self.links.iter().filter(|link| link.node == node.instance_id() && self.world.contains(link.agent))
    }

    /// The agent or the obstacle that a node was added as.
    pub fn agent_of(&self, node: &Gd<Node2D>) -> Option<Handle> {
        self.links_of(node).find(|link| link.is_added).map(|link| link.agent)
    }

    fn check_new(&self, node: &Gd<Node2D>) -> Result<()> {
        self.agent_of(node).map_or(Ok(()), |_| refuse(format!("{} has been added already", node.get_name())))
    }

    pub fn add_agent(&mut self, node: &Gd<Node2D>, kind: &Gd<ThrongKind>) -> Result<Handle> {
        self.check_new(node)?;
        let id = self.id(kind)?;
        let agent = self.world.spawn(id, self.place_of(node))?;
        if kind.bind().steering.is_none() {
            self.world.steer(agent, Steering::Host)?;
        }
        self.link(node, agent, false)
    }

    pub fn add_obstacle(&mut self, node: &Gd<Node2D>, radius: f32) -> Result<Handle> {
        self.check_new(node)?;
        let body = Overrides::default().radius(radius).mass(f32::INFINITY);
        // On no one first, so that a bad radius is refused before anything is spawned.
        self.world.set(Handle::NONE, &body)?;
        let agent = self.spawn_stand_in(node)?;
        self.world.set(agent, &body)?;
        self.link(node, agent, true)
    }

    fn link(&mut self, node: &Gd<Node2D>, agent: Handle, is_stand_in: bool) -> Result<Handle> {
        self.links.push(Link { node: node.instance_id(), agent, is_stand_in, is_added: true, listener: None });
        if self.goal == Some(node.instance_id()) {
            self.turn_to_goal()?;
        }
        Ok(agent)
    }

    pub fn listen(&mut self, agent: Handle, listener: InstanceId) {
        self.links.iter_mut().filter(|link| link.agent == agent).for_each(|link| link.listener = Some(listener));
    }

    fn spawn_stand_in(&mut self, node: &Gd<Node2D>) -> Result<Handle> {
        let kind = self.world.find_kind(STAND_IN_KIND).map(Ok).unwrap_or_else(|| {
            let kind = Kind::default().name(STAND_IN_KIND).radius(0.0).mass(GOAL_MASS).stops_at_walls(false);
            self.world.add_kind(kind.layers(NODE_LAYER).collides(Layers::NONE).steering(Steering::Host))
        })?;
        self.world.spawn(kind, self.place_of(node))
    }

    /// An agent that is always where the node is: its own, or else a point that stands in for it.
    pub fn follow(&mut self, node: &Gd<Node2D>) -> Result<Handle> {
        if let Some(agent) = self.agent_of(node).or(self.links_of(node).next().map(|link| link.agent)) {
            return Ok(agent);
        }
        let agent = self.spawn_stand_in(node)?;
        self.links.push(Link { node: node.instance_id(), agent, is_stand_in: true, is_added: false, listener: None });
        Ok(agent)
    }

    /// Despawns the agents of a node, and tells whether it had any.
    pub fn unlink(&mut self, node: InstanceId) -> bool {
        let agents: Vec<_> = self.links.extract_if(.., |link| link.node == node).map(|link| link.agent).collect();
        self.world.despawn(&agents) > 0
    }

    pub fn goal(&mut self) -> Result<Target> {
        match alive(self.goal) {
            Some(node) => self.follow(&node).map(Target::Agent),
            None => refuse("the steering has no target, and the world has no goal"),
        }
    }

    pub fn field_to_goal(&mut self, clearance: f32) -> Result<FieldId> {
        let is_fit = |&&(width, field): &&(f32, FieldId)| width == clearance && self.world.field(field).is_some();
        if let Some(&(_, field)) = self.registry.goal_fields.iter().find(is_fit) {
            return Ok(field);
        }
        let goal = self.goal()?;
        let field = self.world.add_field(&[goal], FieldOptions::default().clearance(clearance))?;
        self.registry.goal_fields.push((clearance, field));
        Ok(field)
    }

    /// Turns the fields and the kinds that go by the goal, and their living agents, to the goal as it is now.
    pub fn turn_to_goal(&mut self) -> Result<()> {
        for (_, field) in self.registry.goal_fields.clone() {
            if self.world.field(field).is_some() {
                let goal = self.goal()?;
                self.world.set_field_goals(field, &[goal])?;
            }
        }
        for (id, kind) in self.registry.resources::<ThrongKind>(Role::Kind) {
            let Some(steering) = kind.bind().steering.clone().filter(|it| it.bind().aims_at_goal()) else { continue };
            let Some(old) = self.world.kinds().get(id as usize).cloned() else { continue };
            let (id, steering) = (KindId(id), steering.bind().translate(self)?);
            let is_following = |agent: &throng::Agent| {
                agent.kind == id && (agent.steering == old.steering || self.world.state(agent.handle).is_some())
            };
            let followers: Vec<_> = self.world.agents().filter(is_following).map(|agent| agent.handle).collect();
            self.world.steer(&followers, steering)?;
            self.world.replace_kind(id, old.steering(steering))?;
        }
        Ok(())
    }

    /// Moves agents to the nodes that lead them, and drops those whose nodes are gone. Returns what was refused.
    pub fn pull_from_nodes(&mut self) -> Vec<String> {
        let mut refusals = Vec::new();
        let mut links = std::mem::take(&mut self.links);
        links.retain(|link| {
            let Some(agent) = self.world.agent(link.agent) else { return false };
            let Some(node) = alive::<Node2D>(Some(link.node)) else {
                self.world.despawn(link.agent);
                return false;
            };
            let place = self.place_of(&node);
            if agent.steering == Steering::Host
                && (!link.is_stand_in || place != agent.position)
                && let Err(error) = self.world.move_to(link.agent, place)
            {
                refusals.push(format!("{}: {error}", node.get_name()));
            }
            true
        });
        self.links = links;
        refusals
    }

    /// Where nodes belong, in the world's space, `alpha` of the way through the last step. Those that lead their
    /// agents are left out, unless `is_rewound`.
    pub fn places_of_nodes(&self, alpha: f32, is_rewound: bool) -> Vec<(InstanceId, Vector2)> {
        let place = |link: &Link| {
            let agent = self.world.agent(link.agent)?;
            let (from, to) = (vector(agent.previous_position), vector(agent.position));
            (is_rewound || agent.steering != Steering::Host).then_some((link.node, to.lerp(from, 1.0 - alpha)))
        };
        self.links.iter().filter_map(place).collect()
    }
}
