//! Damage on its way to each agent, for seekers that skip the doomed.

use crate::combat::stage::Stage;
use crate::combat::{Damage, Projectiles, slot_in};
use crate::macros::reserve_total;
use glam::Vec2;

#[derive(Debug, Default)]
pub(super) struct Incoming {
    pub(super) by_id: Vec<f32>,
    touched: Vec<u32>,
}

heap_bytes!(Incoming { by_id, touched });

impl Incoming {
    pub(super) fn add(&mut self, stage: &impl Stage, id: u32, damage: &Damage, power: f32, times: u32) {
        let amount = damage.amount * power;
        let felt = stage.healths().map_or(amount, |healths| healths.foresee(stage.handle(id), amount, damage));
        *slot_in(&mut self.by_id, id) += felt * times as f32;
        self.touched.push(id);
    }

    /// A projectile that cannot turn and has passed its target is no threat to it.
    pub(super) fn add_projectiles(&mut self, stage: &impl Stage, projectiles: &Projectiles) {
        for (flight, projectile) in projectiles.aimed() {
            let Some(id) = stage.id_of(flight.target) else { continue };
            let is_ahead = (stage.position(id) - Vec2::from(flight.position)).dot(flight.direction.into()) >= 0.0;
            if is_ahead || projectile.homing > 0.0 || projectile.maneuvers.iter().any(|it| it.homing > 0.0) {
                self.add(stage, id, &projectile.damage, flight.power, 1);
            }
        }
    }

    pub(super) fn clear(&mut self) {
        self.touched.drain(..).for_each(|id| self.by_id[id as usize] = 0.0);
    }

    pub(super) fn reserve(&mut self, agents: usize) {
        reserve_total(&mut self.by_id, agents);
        reserve_total(&mut self.touched, agents);
    }
}
