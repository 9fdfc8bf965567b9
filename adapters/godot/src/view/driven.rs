//! A node that its agent moves is put in its place for each frame, so Godot must not interpolate it again.

use crate::convert::alive;
use godot::classes::node::PhysicsInterpolationMode;
use godot::prelude::*;

/// The nodes whose interpolation has been turned off, with the mode that each had.
#[derive(Default)]
pub struct Driven(Vec<(InstanceId, PhysicsInterpolationMode)>);

impl Driven {
    /// Turns it off for these nodes, and gives all others their own mode again. Their scripts may be notified.
    pub fn keep_to(&mut self, nodes: impl Iterator<Item = InstanceId> + Clone) {
        for (node, mode) in self.0.extract_if(.., |(known, _)| !nodes.clone().any(|node| node == *known)) {
            alive::<Node>(Some(node)).into_iter().for_each(|mut node| node.set_physics_interpolation_mode(mode));
        }
        for mut node in nodes.filter_map(|node| alive::<Node>(Some(node))) {
            if node.is_physics_interpolated_and_enabled() {
                self.0.push((node.instance_id(), node.get_physics_interpolation_mode()));
                node.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
            }
        }
    }
}
