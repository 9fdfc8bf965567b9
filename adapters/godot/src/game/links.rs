//! Nodes that are goals, obstacles or agents.

use super::Game;
use crate::convert::{Result, alive, refuse, vector};
use crate::definitions::{NODE_LAYER, ThrongKind};
use godot::prelude::*;
use throng::{Handle, Kind, Layers, Overrides, Steering};

const STAND_IN_KIND: &str = "Godot node";
/// So light that no one gives way to it.
const GOAL_MASS: f32 = 1e-6;

/// One that was added outlasts its agent, so that a death can be told, and a save can say that the node had died.
#[derive(Clone, Copy)]
pub struct Link {
    pub node: InstanceId,
    pub agent: Handle,
    /// Whether the agent only marks the place of a goal or an obstacle.
    pub is_stand_in: bool,
    /// Whether the game asked for it, and did not just steer by its node.
    pub is_added: bool,
    /// Whether a step has ended since the agent went, so that no event of it is still to come.
    pub is_over: bool,
}

impl Link {
    /// Whether it is an obstacle or a structure. There may be thousands, so a step does not ask their nodes anything.
    pub fn is_fixed(&self) -> bool {
        self.is_stand_in && self.is_added
    }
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

    /// Whether a node was added, even if its agent has gone since.
    pub fn knows(&self, node: InstanceId) -> bool {
        self.links.iter().any(|link| link.node == node && link.is_added)
    }

    fn check_new(&self, node: &Gd<Node2D>) -> Result<()> {
        self.agent_of(node).map_or(Ok(()), |_| refuse(format!("{} has been added already", node.get_name())))
    }

    pub fn add_agent(&mut self, node: &Gd<Node2D>, kind: &Gd<ThrongKind>) -> Result<Handle> {
        self.check_new(node)?;
        let id = self.id(kind)?;
        self.set_obstacles_of(node.instance_id(), &[])?;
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
        self.set_obstacles_of(node.instance_id(), &[])?;
        let agent = self.spawn_stand_in(node)?;
        self.world.set(agent, &body)?;
        self.link(node, agent, true)
    }

    fn link(&mut self, node: &Gd<Node2D>, agent: Handle, is_stand_in: bool) -> Result<Handle> {
        let node = node.instance_id();
        self.links.push(Link { node, agent, is_stand_in, is_added: true, is_over: false });
        if self.goal == Some(node) {
            self.keep_to_goal()?;
        }
        self.links.retain(|link| link.node != node || !link.is_over);
        Ok(agent)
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
        self.links.push(Link { node: node.instance_id(), agent, is_stand_in: true, is_added: false, is_over: false });
        Ok(agent)
    }

    /// Despawns the agents of a node, and tells whether it had any.
    pub fn despawn_node(&mut self, node: InstanceId) -> bool {
        let agents: Vec<_> = self.links.iter().filter(|link| link.node == node).map(|link| link.agent).collect();
        self.world.despawn(&agents) > 0
    }

    /// Despawns the agents of a node, and forgets it.
    pub fn unlink(&mut self, node: InstanceId) {
        self.despawn_node(node);
        self.links.retain(|link| link.node != node);
    }

    pub fn unlink_freed_nodes(&mut self) {
        self.unlink_freed(|_| true);
    }

    fn unlink_freed(&mut self, is_meant: fn(&Link) -> bool) {
        for link in self.links.extract_if(.., |link| is_meant(link) && alive::<Node2D>(Some(link.node)).is_none()) {
            self.world.despawn(link.agent);
        }
    }

    /// Notes, after a step, whose agents have gone.
    pub fn close_links(&mut self) {
        self.links.retain_mut(|link| {
            link.is_over = !self.world.contains(link.agent);
            link.is_added || !link.is_over
        });
    }

    /// Moves agents to the nodes that lead them, and drops those whose nodes are gone. Returns what was refused.
    pub fn pull_from_nodes(&mut self) -> Vec<String> {
        self.unlink_freed(|link| !link.is_fixed());
        let mut refusals = Vec::new();
        for link in self.links.iter().filter(|link| !link.is_fixed()) {
            let led = self.world.agent(link.agent).filter(|agent| agent.steering == Steering::Host);
            let (Some(agent), Some(node)) = (led, alive::<Node2D>(Some(link.node))) else { continue };
            let place = self.place_of(&node);
            if (!link.is_stand_in || place != agent.position)
                && let Err(error) = self.world.move_to(link.agent, place)
            {
                refusals.push(format!("{}: {error}", node.get_name()));
            }
        }
        refusals
    }

    /// Where nodes belong, in the world's space, `alpha` of the way through the last step. Those that lead their
    /// agents are left out, unless `is_rewound`.
    pub fn places_of_nodes(&self, alpha: f32, is_rewound: bool) -> Vec<(InstanceId, Vector2)> {
        let place = |link: &Link| {
            let agent = (is_rewound || !link.is_fixed()).then(|| self.world.agent(link.agent))??;
            // A structure's middle is not its node's origin.
            if link.is_fixed() && agent.steering != Steering::Host {
                return None;
            }
            let (from, to) = (vector(agent.previous_position), vector(agent.position));
            (is_rewound || agent.steering != Steering::Host).then_some((link.node, to.lerp(from, 1.0 - alpha)))
        };
        // A node's own agent has the last word over a point that stands in for it.
        let links = |is_added| self.links.iter().filter(move |link| link.is_added == is_added);
        links(false).chain(links(true)).filter_map(place).collect()
    }
}
