//! Acceleration and gravity.

use super::Projectile;
use super::lanes::{lesser, unit_or};
use crate::error::MAX_COORDINATE;
use glam::Vec2;

/// What acceleration and gravity add in one step.
#[derive(Clone, Copy, Debug)]
pub(super) struct Thrust {
    gain: f32,
    min_speed: f32,
    max_speed: f32,
    pull: Vec2,
}

impl Thrust {
    pub(super) fn of(kind: &Projectile, acceleration: f32, seconds: f32) -> Self {
        // One that speeds up from a stop does not jump to its least speed.
        let (min_speed, max_speed) =
            (if acceleration < 0.0 { kind.min_speed } else { 0.0 }, kind.max_speed.min(MAX_COORDINATE));
        Self { gain: acceleration * seconds, min_speed, max_speed, pull: Vec2::from(kind.gravity) * seconds }
    }

    /// On its way back it gains speed as fast as it lost it, so that a boomerang comes home.
    pub(super) fn homeward(self) -> Self {
        Self { gain: self.gain.abs(), pull: Vec2::ZERO, ..self }
    }

    #[inline(always)]
    pub(super) fn accelerates(&self) -> bool {
        self.gain != 0.0
    }

    #[inline(always)]
    pub(super) fn falls(&self) -> bool {
        self.pull != Vec2::ZERO
    }

    #[inline(always)]
    pub(super) fn accelerate(&self, speed: f32) -> f32 {
        let (least, speed) = (lesser(self.min_speed, speed), speed + self.gain);
        if speed > least { lesser(speed, self.max_speed) } else { least }
    }

    #[inline(always)]
    pub(super) fn fall(&self, heading: Vec2, speed: f32) -> (Vec2, f32) {
        let velocity = heading * speed + self.pull;
        (unit_or(velocity, heading), lesser(velocity.length(), MAX_COORDINATE))
    }

    #[inline]
    pub(super) fn apply(&self, heading: Vec2, speed: f32) -> (Vec2, f32) {
        let speed = if self.accelerates() { self.accelerate(speed) } else { speed };
        if self.falls() { self.fall(heading, speed) } else { (heading, speed) }
    }
}
