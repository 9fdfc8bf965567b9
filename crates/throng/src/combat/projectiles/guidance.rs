//! Where a projectile means to go in this step: acceleration, gravity, homing, orbit and return.

use super::catchment::Catchment;
use super::{Cargo, Motion, Phase, Projectile};
use crate::combat::memory::Span;
use crate::combat::stage::Stage;
use crate::combat::time::{Instant, Tick, after, micros};
use crate::error::MAX_COORDINATE;
use crate::geometry::turn;
use crate::store::Handle;
use fearless_simd::Level;
use glam::Vec2;

/// Seconds that a projectile flies on once the owner that it circled or was returning to is gone.
const ORPHAN_SECONDS: f32 = 1.0;
/// Seconds between the looks of a homing projectile that has found no target.
const LOOK_SECONDS: f32 = 0.1;

/// One step, as each projectile sees it.
pub(super) struct Sky<'a, S> {
    pub(super) stage: &'a S,
    pub(super) tick: Tick,
    /// The end of the step.
    pub(super) now: Instant,
    /// The most that any agent moved in it, by which a search of the index is widened.
    pub(super) margin: f32,
    pub(super) catchment: Option<&'a Catchment>,
    pub(super) level: Level,
}

impl<S: Stage> Sky<'_, S> {
    /// Sets the heading and the speed, and gives the point that the step would end at.
    pub(super) fn guide(
        &self,
        kind: &Projectile,
        motion: &mut Motion,
        cargo: &mut Cargo,
        ends_at: &mut Instant,
    ) -> Vec2 {
        let position = Vec2::from(motion.position);
        let start = self.now.saturating_sub(self.tick.micros);
        if cargo.phase != Phase::Returning && start >= after(cargo.launched_at, kind.returns_after) {
            (cargo.phase, cargo.memory, cargo.target) = (Phase::Returning, Span::default(), Handle::NONE);
        }
        let is_returning = cargo.phase == Phase::Returning;
        self.accelerate(kind, motion, is_returning);

        if is_returning || kind.orbit != 0.0 && cargo.phase == Phase::Outward {
            match self.stage.fighter(cargo.owner) {
                Some(owner) if is_returning => self.head_for(motion, owner, f32::INFINITY),
                Some(owner) => return self.orbit(kind, motion, owner),
                None => *ends_at = (*ends_at).min(after(self.now, ORPHAN_SECONDS)),
            }
        } else if kind.homing > 0.0 || cargo.phase == Phase::Chaining {
            let rate = if cargo.phase == Phase::Chaining { f32::INFINITY } else { kind.homing };
            match self.stage.fighter(cargo.target) {
                Some(target) => self.head_for(motion, target, rate),
                None => cargo.seeks |= cargo.target != Handle::NONE || self.is_time_to_look(cargo),
            }
        }
        position + motion.velocity() * self.tick.seconds
    }

    fn is_time_to_look(&self, cargo: &Cargo) -> bool {
        self.now.saturating_sub(cargo.launched_at).saturating_sub(1) % micros(LOOK_SECONDS) < self.tick.micros
    }

    /// On its way back a projectile gains speed as fast as it lost it, so that a boomerang comes home.
    fn accelerate(&self, kind: &Projectile, motion: &mut Motion, is_returning: bool) {
        if kind.acceleration != 0.0 {
            let gain = if is_returning { kind.acceleration.abs() } else { kind.acceleration };
            let speed = motion.speed + gain * self.tick.seconds;
            motion.speed = if speed > 0.0 { speed.min(kind.max_speed).min(MAX_COORDINATE) } else { 0.0 };
        }
        if kind.gravity != [0.0; 2] && !is_returning {
            motion.set_velocity(motion.velocity() + Vec2::from(kind.gravity) * self.tick.seconds);
        }
    }

    /// `rate` is in radians a second.
    pub(super) fn head_for(&self, motion: &mut Motion, id: u32, rate: f32) {
        let heading = Vec2::from(motion.heading);
        let wanted = (self.stage.position(id) - Vec2::from(motion.position)).normalize_or(heading);
        let angle = rate * self.tick.seconds;
        motion.heading = match (angle < std::f32::consts::PI).then(|| turn(angle)) {
            Some(most) if heading.dot(wanted) < most.x => {
                let side = if heading.perp_dot(wanted) < 0.0 { -most.y } else { most.y };
                Vec2::new(most.x, side).rotate(heading).normalize_or(wanted).into()
            }
            _ => wanted.into(),
        };
    }

    /// The heading is the tangent, which also says where on the circle it is, however the owner has moved.
    fn orbit(&self, kind: &Projectile, motion: &mut Motion, owner: u32) -> Vec2 {
        let angle = motion.speed * self.tick.seconds / kind.orbit;
        let heading = turn(angle).rotate(motion.heading.into()).normalize_or(motion.heading.into());
        motion.heading = heading.into();
        self.stage.position(owner) - heading.perp() * kind.orbit
    }
}
