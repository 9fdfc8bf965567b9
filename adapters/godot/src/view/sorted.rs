//! Where the nodes that sort among the crowd are drawn.

use super::scenery::Sight;
use crate::convert::alive;
use godot::classes::Engine;
use godot::prelude::*;
use std::collections::HashMap;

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
    glides: HashMap<InstanceId, Glide>,
    old_glides: HashMap<InstanceId, Glide>,
}

impl Sorted {
    /// Finds those of `nodes` that are within `margin` of a view.
    pub fn find(&mut self, world: &Node2D, nodes: impl Iterator<Item = InstanceId>, (sight, margin): (&Sight, f32)) {
        let Self { cuts, glides, old_glides } = self;
        let to_local = world.get_global_transform().affine_inverse();
        let is_near = |place: Vector2| sight.views.iter().any(|view| view.grow(margin).contains_point(place));
        let engine = Engine::singleton();
        let (tick, fraction) = (engine.get_physics_frames(), engine.get_physics_interpolation_fraction() as f32);
        cuts.clear();
        std::mem::swap(glides, old_glides);
        glides.clear();
        for id in nodes {
            let Some(node) = alive::<Node2D>(Some(id)) else { continue };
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
