//! A full step of a rigid-body engine on the same crowd, for scale. It does more: it solves contacts, with friction.

use crate::hordes::{RADIUS, SPEED, packed, step_seconds};
use crate::kit::{Report, cpu_seconds, grouped, medians, ratio, time};
use rapier2d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, Vector};

pub fn run(report: &mut Report) {
    let mut rows = Vec::new();
    for count in report.sizes(&[10_000, 100_000]) {
        let (mut world, mut physics) = (packed(count), PhysicsWorld::new());
        (physics.gravity, physics.integration_parameters.length_unit) = (Vector::ZERO, 2.0 * RADIUS);
        for agent in world.agents() {
            let body = RigidBodyBuilder::dynamic().translation(agent.position.into()).lock_rotations();
            physics.insert(body, ColliderBuilder::ball(RADIUS));
        }
        let mut rigid_step = || {
            for (_, body) in physics.bodies.iter_mut() {
                body.set_linvel(-body.translation().normalize_or_zero() * SPEED, true);
            }
            cpu_seconds(|| physics.step())
        };
        let [ours, theirs] = medians(9, [&mut || step_seconds(&mut world, 5), &mut rigid_step]);
        rows.push([grouped(count), time(ours), time(theirs), ratio(theirs / ours)]);
    }
    report.table(["agents packed round a goal", "Throng's step", "Rapier's step", "ratio"], rows);
}
