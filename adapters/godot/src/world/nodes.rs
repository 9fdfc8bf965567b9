//! Nodes that are agents or obstacles.

use super::ThrongWorld2D;
use crate::convert::{alive, required};
use crate::definitions::ThrongKind;
use crate::given::Given;
use godot::prelude::*;

#[godot_api(secondary)]
impl ThrongWorld2D {
    /// Makes a node an agent for as long as both live, in the tree or out of it, and returns its handle.
    #[func]
    fn add_agent(&mut self, node: Given<Node2D>, kind: Given<ThrongKind>) -> i64 {
        self.attempt("add_agent", |game| {
            Ok(game.stamp.show(game.add_agent(&required(node, "the node")?, &required(kind, "the kind")?)?))
        })
    }

    /// Makes a node a disc that pushes every agent, and that nothing finds or hits. Returns its handle.
    #[func]
    fn add_obstacle(&mut self, node: Given<Node2D>, radius: f32) -> i64 {
        self.attempt("add_obstacle", |game| {
            Ok(game.stamp.show(game.add_obstacle(&required(node, "the node")?, radius)?))
        })
    }

    /// Stops a node being an agent, an obstacle or a target, and tells whether it was one. Freeing it does the same.
    #[func]
    fn remove_node(&mut self, node: Given<Node2D>) -> bool {
        self.attempt("remove_node", |game| Ok(game.despawn_node(required(node, "the node")?.instance_id())))
    }

    /// The node whose agent this is, or was when it died; or `null`.
    #[func]
    fn node_of(&self, agent: i64) -> Option<Gd<Node2D>> {
        let game = self.game.as_ref()?;
        alive(game.links.iter().find(|link| link.agent == game.stamp.read(agent)).map(|link| link.node))
    }
}
