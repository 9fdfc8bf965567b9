//! Keeping the world in line with the scene round it.

use super::{ThrongWorld2D, report};
use crate::convert::alive;
use crate::scene::{Depth, Rules, Scene};
use crate::structure::ThrongStructure2D;
use godot::prelude::*;

impl ThrongWorld2D {
    pub(super) fn rules(&self) -> Rules {
        Rules {
            walls: self.walls_id,
            is_open: self.open_outside,
            finds_walls: self.find_walls,
            collision_mask: self.collision_mask,
            shot_mask: self.shot_mask,
        }
    }

    /// Has the walls follow the scene, and tells whether nothing was refused.
    pub(super) fn follow_scene(&mut self, depth: Depth) -> bool {
        let (node, rules) = (self.to_gd().upcast(), self.rules());
        let Some(game) = &mut self.game else { return true };
        self.scene.meet_new_nodes(&node);
        let Scene { sources, new_watches, .. } = &mut self.scene;
        let refusals = sources.follow((&node, game), (rules, depth), new_watches);
        refusals.iter().for_each(|refusal| report(&self.base(), "walls", refusal));
        refusals.is_empty()
    }

    /// Has a body or a layer read again by the next call.
    pub fn read_again(&self, node: InstanceId) {
        self.scene.sources.inbox.push(node);
    }

    pub(super) fn look_at_props(&mut self) {
        let node = self.to_gd().upcast();
        let Some(game) = &self.game else { return };
        self.scene.meet_new_nodes(&node);
        let Scene { props, new_watches, .. } = &mut self.scene;
        props.look(&node, game, &self.sorted_group, new_watches);
    }

    /// Before each step.
    pub(super) fn follow_scene_and_props(&mut self) {
        if self.game().is_err() {
            return;
        }
        self.follow_scene(Depth::Step);
        self.look_at_props();
        let refusals = self.game.as_mut().map(|game| self.scene.props.lead_obstacles(game));
        refusals.into_iter().flatten().for_each(|refusal| report(&self.base(), "following a node", refusal));
    }

    /// After a load or a restore.
    pub(super) fn rewind_structures(&self) {
        let nodes = self.members.iter().filter_map(|member| alive::<ThrongStructure2D>(Some(member.node)));
        nodes.for_each(|mut node| self.game.iter().for_each(|game| node.bind_mut().agree_with(game)));
    }

    pub(super) fn begin_watches(this: &mut Gd<Self>) {
        let watches = std::mem::take(&mut this.bind_mut().scene.new_watches);
        watches.begin();
    }
}
