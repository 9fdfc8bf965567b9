//! Turning, weaving and acceleration that need no target. Lanes and scalar code share these rules.

use super::thrust::Thrust;
use super::{Maneuver, Projectile};
use crate::combat::time::{Tick, micros};
use crate::geometry::turn;
use glam::Vec2;
use std::f32::consts::PI;

/// What one step does to a heading and a speed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Curve {
    /// The cosine and sine of its turn.
    pub(super) turn: Option<Vec2>,
    /// Where it also homes or falls, that code accelerates it instead.
    pub(super) thrust: Option<Thrust>,
}

impl Curve {
    pub(super) fn of(maneuver: &Maneuver, thrust: Option<Thrust>, tick: Tick) -> Self {
        Self { turn: (maneuver.turn != 0.0).then(|| turn(maneuver.turn * tick.seconds)), thrust }
    }
}

/// A step of Newton's method keeps its length at 1, which costs no root.
#[inline(always)]
pub(super) fn turned(heading: Vec2, by: Vec2) -> Vec2 {
    let heading = by.rotate(heading);
    heading * (1.5 - 0.5 * heading.length_squared())
}

/// A sine wave across the heading.
#[derive(Clone, Copy, Debug)]
pub(super) struct Weave {
    /// The share of a period in a microsecond, in 2^64ths.
    rate: u64,
    half_step: u64,
    /// The most that it moves aside in a step.
    most: f32,
}

impl Weave {
    pub(super) fn of(kind: &Projectile, tick: Tick) -> Option<Self> {
        (kind.weave != 0.0).then(|| {
            let rate = u64::MAX / micros(kind.weave_period);
            let half_turns = (tick.micros as f64 / micros(kind.weave_period) as f64 % 2.0) as f32;
            Self {
                rate,
                half_step: (rate / 2).wrapping_mul(tick.micros),
                most: 2.0 * kind.weave * turn(PI * half_turns).y,
            }
        })
    }

    /// How far it moves to its side in the step that ends at this `age`. The difference of two sines is a cosine.
    #[inline(always)]
    pub(super) fn aside(&self, age: u64) -> f32 {
        let phase = (age.wrapping_mul(self.rate).wrapping_sub(self.half_step) >> 32) as i32;
        let angle = PI * (0.5 - (phase as f32).abs() / (1_u32 << 31) as f32);
        // The sine's series, to within 4e-6 over a half turn.
        let square = angle * angle;
        let series = 1.0 / 120.0 - square * (1.0 / 5040.0 - square * (1.0 / 362_880.0));
        self.most * angle * (1.0 - square * (1.0 / 6.0 - square * series))
    }
}
