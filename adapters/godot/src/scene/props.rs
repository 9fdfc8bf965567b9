//! Nodes that mostly stand still among the crowd: those that only sort, and those that are obstacles or structures.

use super::Space;
use super::watch::{Inbox, NewWatches, Turns, Watch};
use crate::convert::alive;
use crate::game::Game;
use godot::prelude::*;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use throng::{Handle, Steering};

/// How many are looked at in each step and each frame, though they have told of nothing.
const GLANCES: usize = 32;

struct Prop {
    node: InstanceId,
    is_grouped: bool,
    /// That of an obstacle or a structure.
    agent: Option<Handle>,
    _watch: Arc<Watch>,
}

#[derive(Default)]
pub struct Props {
    /// How many times a node has been looked at.
    pub looks: u64,
    all: Vec<Prop>,
    /// Beside `all`, in the world's space.
    places: Vec<Vector2>,
    index: HashMap<InstanceId, usize>,
    inbox: Inbox,
    /// The obstacles that were looked at since the last step.
    moved: Inbox,
    turns: Turns,
    space: Option<Space>,
    /// The sorted group, and how many nodes it is thought to have. Godot does not tell when one joins or leaves.
    group: (StringName, i32),
    /// A sum over the links of obstacles, which changes when they do.
    links: u64,
}

impl Props {
    pub(super) fn meet(&self, node: InstanceId) {
        self.inbox.push(node);
    }

    /// Finds where those are that may have moved, come or gone.
    pub fn look(&mut self, world: &Gd<Node2D>, game: &Game, group: &StringName, new_watches: &mut NewWatches) {
        let (space, mut due) = (Space::of(world), self.inbox.take());
        let count = if self.space.replace(space) == Some(space) { GLANCES } else { usize::MAX };
        due.extend(self.turns.take(&self.all, count).map(|prop| prop.node));
        self.follow_links(game, &mut due, new_watches);
        due.into_iter().for_each(|node| self.look_at(node, space, group, new_watches));

        let Some(tree) = world.is_inside_tree().then(|| world.get_tree()) else { return };
        let count = tree.get_node_count_in_group(group);
        if (&self.group.0, self.group.1) != (group, count) {
            let members: Vec<_> = tree.get_nodes_in_group(group).iter_shared().map(|node| node.instance_id()).collect();
            let known: Vec<_> = self.all.iter().filter(|prop| prop.is_grouped).map(|prop| prop.node).collect();
            let [is_member, is_known] = [&members, &known].map(HashSet::<&InstanceId>::from_iter);
            let changed =
                members.iter().chain(&known).filter(|node| is_member.contains(node) != is_known.contains(node));
            changed.for_each(|&node| self.look_at(node, space, group, new_watches));
            self.group = (group.clone(), count);
        }
    }

    fn follow_links(&mut self, game: &Game, due: &mut Vec<InstanceId>, new_watches: &mut NewWatches) {
        let links = || game.links.iter().filter(|link| link.is_fixed());
        let mixed = |node: InstanceId, agent| (node.to_i64().cast_unsigned() | 1).wrapping_mul(agent);
        let sum =
            links().map(|it| mixed(it.node, game.stamp.show(it.agent).cast_unsigned())).fold(0, u64::wrapping_add);
        if std::mem::replace(&mut self.links, sum) == sum {
            return;
        }
        let mut agents = vec![None; self.all.len()];
        for link in links() {
            let place = self.place_for(link.node, new_watches);
            agents.resize(self.all.len(), None);
            agents[place] = Some(link.agent);
        }
        for (prop, agent) in self.all.iter_mut().zip(agents).filter(|(prop, agent)| prop.agent != *agent) {
            prop.agent = agent;
            due.push(prop.node);
        }
    }

    fn place_for(&mut self, node: InstanceId, new_watches: &mut NewWatches) -> usize {
        *self.index.entry(node).or_insert_with(|| {
            let _watch = new_watches.add(node, node, &self.inbox, (&[], &self.inbox));
            self.all.push(Prop { node, is_grouped: false, agent: None, _watch });
            self.places.push(Vector2::ZERO);
            self.all.len() - 1
        })
    }

    fn look_at(&mut self, id: InstanceId, space: Space, group: &StringName, new_watches: &mut NewWatches) {
        self.looks += 1;
        let node = alive::<Node2D>(Some(id));
        let is_grouped = node.as_ref().is_some_and(|node| node.is_in_group(group) && node.is_inside_tree());
        if !is_grouped && !self.index.contains_key(&id) {
            return;
        }
        let place = self.place_for(id, new_watches);
        let prop = &mut self.all[place];
        self.group.1 += i32::from(is_grouped) - i32::from(std::mem::replace(&mut prop.is_grouped, is_grouped));
        prop.agent.into_iter().for_each(|_| self.moved.push(id));
        if let Some(node) = node.filter(|_| is_grouped || prop.agent.is_some()) {
            self.places[place] = space.placement(&node).origin;
        } else {
            self.index.remove(&id);
            self.all.swap_remove(place);
            self.places.swap_remove(place);
            self.all.get(place).into_iter().for_each(|moved| _ = self.index.insert(moved.node, place));
        }
    }

    /// Moves obstacles to their nodes, and drops those whose nodes are gone. Returns what was refused.
    pub fn lead_obstacles(&mut self, game: &mut Game) -> Vec<String> {
        let mut refusals = Vec::new();
        for id in self.moved.take() {
            let Some((&place, node)) = self.index.get(&id).zip(alive::<Node>(Some(id))) else {
                alive::<Node>(Some(id)).is_none().then(|| game.unlink(id));
                continue;
            };
            let (agent, to) =
                (self.all[place].agent.and_then(|it| game.world.agent(it)), self.places[place].to_array());
            if let Some(agent) = agent.filter(|agent| agent.steering == Steering::Host && agent.position != to)
                && let Err(error) = game.world.move_to(agent.handle, to)
            {
                refusals.push(format!("{}: {error}", node.get_name()));
            }
        }
        refusals
    }

    /// Those that sort among the crowd within an area of the world.
    pub fn within(&self, area: Rect2, game: &Game) -> impl Iterator<Item = InstanceId> {
        let near = self.places.iter().zip(&self.all).filter(move |(place, _)| area.contains_point(**place));
        let sorts = |prop: &&Prop| prop.is_grouped || prop.agent.is_some_and(|agent| game.world.contains(agent));
        near.map(|(_, prop)| prop).filter(sorts).map(|prop| prop.node)
    }
}
