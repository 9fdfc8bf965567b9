//! Where the nodes that sort among the crowd are drawn.

use super::scenery::Sight;
use crate::convert::alive;
use godot::classes::Engine;
use godot::prelude::*;
use std::collections::HashMap;

/// Of the group's nodes that are out of view and have never moved, a frame asks this many where they are.
const ASKED_A_FRAME: usize = 256;

#[derive(Clone, Copy)]
struct Prop {
    node: InstanceId,
    /// Global, when it was last asked.
    place: Option<Vector2>,
    has_moved: bool,
}

/// A node's last two global places in physics time. Godot draws it between them, and does not tell where.
#[derive(Clone, Copy)]
struct Glide {
    from: Vector2,
    to: Vector2,
    tick: u64,
}

#[derive(Default)]
pub struct Sorted {
    /// The y of each, in the world's space.
    pub cuts: Vec<f32>,
    props: Vec<Prop>,
    /// The first of the props whose turn it is to be asked.
    turn: usize,
    glides: HashMap<InstanceId, Glide>,
    old_glides: HashMap<InstanceId, Glide>,
}

impl Sorted {
    /// Finds those within `margin` of a view. `linked` are more nodes, each with where it is if that is known.
    pub fn find(
        &mut self,
        world: &Node2D,
        group: &StringName,
        linked: impl Iterator<Item = (InstanceId, Option<Vector2>)>,
        (sight, margin): (&Sight, f32),
    ) {
        self.list_group(world, group);
        let Self { cuts, props, turn, glides, old_glides } = self;
        let to_local = world.get_global_transform().affine_inverse();
        let is_near = |place: Vector2| sight.views.iter().any(|view| view.grow(margin).contains_point(place));
        let engine = Engine::singleton();
        let (tick, fraction) = (engine.get_physics_frames(), engine.get_physics_interpolation_fraction() as f32);
        cuts.clear();
        std::mem::swap(glides, old_glides);
        glides.clear();
        let mut ask = |id: InstanceId| {
            let node = alive::<Node2D>(Some(id))?;
            let place = node.get_global_position();
            if is_near(to_local * place) {
                let mut shown = place;
                if node.is_physics_interpolated_and_enabled() {
                    let glide = Glide::after(old_glides.get(&id), place, tick);
                    shown = glide.from.lerp(glide.to, fraction);
                    glides.insert(id, glide);
                }
                let y = (to_local * shown).y;
                cuts.push(if sight.snaps { (y + 0.5).floor() } else { y });
            }
            Some(place)
        };
        let in_turn = *turn..*turn + ASKED_A_FRAME;
        for (number, prop) in props.iter_mut().enumerate() {
            if prop.has_moved || in_turn.contains(&number) || prop.place.is_none_or(|it| is_near(to_local * it)) {
                let place = ask(prop.node);
                prop.has_moved |= prop.place.is_some() && prop.place != place;
                prop.place = place;
            }
        }
        *turn = if in_turn.end < props.len() { in_turn.end } else { 0 };
        linked.filter(|&(_, place)| place.is_none_or(is_near)).for_each(|(node, _)| _ = ask(node));
    }

    fn list_group(&mut self, world: &Node2D, group: &StringName) {
        let tree = world.get_tree();
        let count = tree.get_node_count_in_group(group) as usize;
        if count == self.props.len() && (self.turn != 0 || count == 0) {
            return;
        }
        let nodes = tree.get_nodes_in_group(group);
        let ids = || nodes.iter_shared().map(|node| node.instance_id());
        if !ids().eq(self.props.iter().map(|prop| prop.node)) {
            let old: HashMap<_, _> = self.props.drain(..).map(|prop| (prop.node, prop)).collect();
            let prop = |node| old.get(&node).copied().unwrap_or(Prop { node, place: None, has_moved: false });
            self.props.extend(ids().map(prop));
        }
    }
}

impl Glide {
    /// Where several ticks have passed since the last frame, the node is taken to have moved evenly.
    fn after(last: Option<&Self>, to: Vector2, tick: u64) -> Self {
        let from = match last {
            Some(last) if last.tick == tick => last.from,
            Some(last) => to.lerp(last.to, 1.0 / (tick - last.tick) as f32),
            None => to,
        };
        Self { from, to, tick }
    }
}
