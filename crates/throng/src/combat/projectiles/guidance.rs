//! How a projectile's speed and heading change in a step: acceleration, gravity and homing.
//!
//! The rules have no branches, so that lanes and scalar code share them.

use super::curve::{Curve, Weave};
use super::lanes::{choose, lesser, unit_or};
use super::thrust::Thrust;
use super::{Maneuver, Projectile, Trigger};
use crate::Layers;
use crate::combat::time::{Instant, NEVER, Tick, micros};
use crate::geometry::turn;
use glam::Vec2;
use std::f32::consts::{PI, TAU};

/// Which code moves a kind. Each is a bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum Course {
    Straight = 0,
    /// It falls or homes, which is done in lanes that it is gathered into.
    Steered = 1,
    /// It turns, weaves or accelerates, which is done in lanes where it lies; or it goes by its age.
    Varied = 2,
    /// It orbits, returns or chains, and so goes one at a time.
    Single = 4,
}

/// A kind's rules of flight from one maneuver to the next, worked out for one length of step.
#[derive(Clone, Copy, Debug)]
pub(super) struct Guidance {
    pub(super) radius: f32,
    /// With its graze.
    pub(super) reach: f32,
    pub(super) layers: Layers,
    pub(super) course: Course,
    pub(super) meets_walls: bool,
    pub(super) has_timers: bool,
    /// The age at which the next maneuver begins.
    pub(super) until: u64,
    pub(super) thrust: Thrust,
    pub(super) homing: Option<Homing>,
    pub(super) curve: Curve,
    pub(super) weave: Option<Weave>,
}

impl Guidance {
    /// For one that has begun so many maneuvers.
    pub(super) fn of(kind: &Projectile, begun: usize, tick: Tick) -> Self {
        let maneuver = kind.maneuver_after(begun);
        let thrust = Thrust::of(kind, maneuver.acceleration, tick.seconds);
        let homing = (maneuver.homing > 0.0).then(|| Homing::of(kind, &maneuver, tick));
        let is_steered = homing.is_some() || thrust.falls();
        let curve = Curve::of(&maneuver, Some(thrust).filter(|_| thrust.accelerates() && !is_steered), tick);
        let (weave, has_timers) = (Weave::of(kind, tick), kind.bursts.iter().any(|burst| burst.on == Trigger::Timer));
        let is_curved = curve.turn.is_some() || curve.thrust.is_some() || weave.is_some();
        let course = if kind.orbit != 0.0 || kind.returns_after != f32::INFINITY || kind.chains > 0 {
            Course::Single
        } else if is_curved || has_timers || !kind.maneuvers.is_empty() {
            Course::Varied
        } else if is_steered {
            Course::Steered
        } else {
            Course::Straight
        };
        let until = kind.maneuvers.get(begun).map_or(NEVER, |next| micros(next.after));
        let (radius, reach, layers, meets_walls) =
            (kind.radius, kind.radius + kind.graze, kind.hits(), kind.meets_walls());
        Self { radius, reach, layers, course, meets_walls, has_timers, until, thrust, homing, curve, weave }
    }

    #[inline(always)]
    pub(super) fn is_steered(&self) -> bool {
        self.homing.is_some() || self.thrust.falls()
    }
}

/// A limited turn towards a target.
#[derive(Clone, Copy, Debug)]
pub(super) struct Homing {
    /// The cosine and sine of the most that it turns in a step. The cosine is under -1 where there is no limit.
    most: Vec2,
    /// Those of half that angle.
    half: Vec2,
    /// The radius of its tightest circle, over its speed.
    radius_per_speed: f32,
    /// The speed that it gains in going once round that circle, and the most that this brings it to.
    gain: f32,
    max_speed: f32,
    /// Microseconds that half of the circle takes.
    half_turn: u64,
}

impl Homing {
    fn of(kind: &Projectile, &Maneuver { homing, acceleration, .. }: &Maneuver, tick: Tick) -> Self {
        let angle = homing * tick.seconds;
        let (most, half) = if angle < PI { (turn(angle), turn(angle * 0.5)) } else { (Vec2::new(-2.0, 0.0), Vec2::Y) };
        let (gain, max_speed) =
            if acceleration > 0.0 { (acceleration * TAU / homing, kind.max_speed) } else { (0.0, f32::INFINITY) };
        let radius_per_speed = tick.seconds * 0.5 / half.y;
        Self { most, half, radius_per_speed, gain, max_speed, half_turn: micros(PI / homing) }
    }

    /// How far inside the tightest circle a target may lie and still be turned to, when the two touch at `reach`.
    /// One with no time left to come round gets as near as it can.
    #[inline(always)]
    pub(super) fn slack(&self, reach: f32, now: Instant, ends_at: Instant) -> f32 {
        if ends_at.saturating_sub(now) >= self.half_turn { reach * 0.5 } else { f32::INFINITY }
    }

    /// The new heading for a target at `offset`. Turning would circle for ever round one that is inside the tightest
    /// circle, so it flies straight until that one is outside.
    #[inline(always)]
    pub(super) fn steer(&self, heading: Vec2, speed: f32, offset: Vec2, slack: f32) -> Vec2 {
        let wanted = unit_or(offset, heading);
        let side = if heading.perp_dot(wanted) < 0.0 { -1.0 } else { 1.0 };
        let turned = unit_or(Vec2::new(self.most.x, side * self.most.y).rotate(heading), wanted);

        let speed = if offset.dot(heading) < 0.0 { lesser(speed + self.gain, self.max_speed) } else { speed };
        let (radius, tangent) =
            (speed * self.radius_per_speed, Vec2::new(self.half.x, side * self.half.y).rotate(heading));
        let (inner, from_center) = (radius - slack, offset - tangent.perp() * (side * radius));
        let is_inside = (inner > 0.0) & (from_center.length_squared() < inner * inner);

        let can_face = (heading.dot(wanted) >= self.most.x) | (offset.length_squared() == 0.0);
        choose(can_face, wanted, choose(is_inside, heading, turned))
    }
}
