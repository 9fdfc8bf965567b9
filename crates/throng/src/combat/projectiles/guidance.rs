//! How a projectile's speed and heading change in a step: acceleration, gravity, homing, orbit and return.
//!
//! The rules for the first three have no branches, so that lanes and scalar code share them.

use super::columns::{Phase, Row};
use super::{Context, Projectile};
use crate::Layers;
use crate::combat::memory::Span;
use crate::combat::stage::Stage;
use crate::combat::time::{Instant, Tick, after, micros};
use crate::error::MAX_COORDINATE;
use crate::geometry::turn;
use crate::store::Handle;
use glam::Vec2;
use std::f32::consts::{PI, TAU};

/// Seconds that a projectile flies on once the owner that it circled or was returning to is gone.
const ORPHAN_SECONDS: f32 = 1.0;
/// Seconds between the looks of a homing projectile that has found no target.
const LOOK_SECONDS: f32 = 0.1;

/// Which code moves a kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Course {
    Straight,
    /// It accelerates, falls or homes, which is done in lanes.
    Steered,
    /// It orbits, returns or chains, and so goes by its phase, one at a time.
    Phased,
}

/// A kind's rules of flight, worked out for one length of step.
#[derive(Clone, Copy, Debug)]
pub(super) struct Guidance {
    pub(super) radius: f32,
    pub(super) layers: Layers,
    pub(super) course: Course,
    pub(super) meets_walls: bool,
    pub(super) thrust: Thrust,
    pub(super) homing: Option<Homing>,
}

impl Guidance {
    pub(super) fn of(kind: &Projectile, tick: Tick) -> Self {
        let thrust = Thrust::of(kind, tick.seconds);
        let homing = (kind.homing > 0.0).then(|| Homing::of(kind, tick));
        let course = if kind.orbit != 0.0 || kind.returns_after != f32::INFINITY || kind.chains > 0 {
            Course::Phased
        } else if homing.is_some() || thrust.accelerates() || thrust.falls() {
            Course::Steered
        } else {
            Course::Straight
        };
        Self { radius: kind.radius, layers: kind.hits(), course, meets_walls: kind.meets_walls(), thrust, homing }
    }
}

/// What acceleration and gravity add in one step.
#[derive(Clone, Copy, Debug)]
pub(super) struct Thrust {
    gain: f32,
    max_speed: f32,
    pull: Vec2,
}

impl Thrust {
    pub(super) fn of(kind: &Projectile, seconds: f32) -> Self {
        let max_speed = kind.max_speed.min(MAX_COORDINATE);
        Self { gain: kind.acceleration * seconds, max_speed, pull: Vec2::from(kind.gravity) * seconds }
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
        let speed = speed + self.gain;
        if speed > 0.0 { lesser(speed, self.max_speed) } else { 0.0 }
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
    fn of(kind: &Projectile, tick: Tick) -> Self {
        let angle = kind.homing * tick.seconds;
        let (most, half) = if angle < PI { (turn(angle), turn(angle * 0.5)) } else { (Vec2::new(-2.0, 0.0), Vec2::Y) };
        let (gain, max_speed) = if kind.acceleration > 0.0 {
            (kind.acceleration * TAU / kind.homing, kind.max_speed)
        } else {
            (0.0, f32::INFINITY)
        };
        let radius_per_speed = tick.seconds * 0.5 / half.y;
        Self { most, half, radius_per_speed, gain, max_speed, half_turn: micros(PI / kind.homing) }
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

#[inline(always)]
fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
fn choose(is_first: bool, first: Vec2, second: Vec2) -> Vec2 {
    Vec2::new(if is_first { first.x } else { second.x }, if is_first { first.y } else { second.y })
}

#[inline(always)]
fn unit_or(vector: Vec2, fallback: Vec2) -> Vec2 {
    let scale = 1.0 / vector.length();
    choose((scale > 0.0) & (scale < f32::INFINITY), vector * scale, fallback)
}

impl<S: Stage> Context<'_, S> {
    /// Moves a projectile from its previous position to where it means to go. Tells whether it looks for a target.
    pub(super) fn guide(&self, row: &mut Row, serial: u64) -> bool {
        let (kind, guidance) = (&self.kinds[row.kind as usize], &self.guidance[row.kind as usize]);
        let (payload, start) = (&mut row.payload, self.now.saturating_sub(self.tick.micros));
        if payload.phase != Phase::Returning && start >= after(row.launched_at, kind.returns_after) {
            (payload.phase, payload.memory, row.target) = (Phase::Returning, Span::default(), Handle::NONE);
        }
        let (phase, from, mut seeks) = (payload.phase, Vec2::from(row.previous), false);
        // On its way back it gains speed as fast as it lost it, so that a boomerang comes home.
        let homeward = Thrust { gain: guidance.thrust.gain.abs(), pull: Vec2::ZERO, ..guidance.thrust };
        let thrust = if phase == Phase::Returning { homeward } else { guidance.thrust };
        let mut heading;
        (heading, row.speed) = thrust.apply(row.heading.into(), row.speed);

        if phase == Phase::Returning || kind.orbit != 0.0 && phase == Phase::Outward {
            match self.stage.fighter(row.payload.owner).map(|owner| self.stage.position(owner)) {
                Some(owner) if phase == Phase::Returning => heading = unit_or(owner - from, heading),
                Some(owner) => {
                    // The heading is the tangent, which also says where on the circle it is, however the owner moved.
                    heading = unit_or(turn(row.speed * self.tick.seconds / kind.orbit).rotate(heading), heading);
                    (row.heading, row.position) = (heading.into(), (owner - heading.perp() * kind.orbit).into());
                    return false;
                }
                None => row.ends_at = row.ends_at.min(after(self.now, ORPHAN_SECONDS)),
            }
        } else if guidance.homing.is_some() || phase == Phase::Chaining {
            match (self.locate(row.target), guidance.homing.filter(|_| phase != Phase::Chaining)) {
                (Some((target, radius)), Some(homing)) => {
                    let slack = homing.slack(radius + kind.radius, self.now, row.ends_at);
                    heading = homing.steer(heading, row.speed, target - from, slack);
                }
                (Some((target, _)), None) => heading = unit_or(target - from, heading),
                (None, _) => seeks = self.looks_now(row.target, row.launched_at, serial),
            }
        }
        row.heading = heading.into();
        row.position = (from + row.velocity() * self.tick.seconds).into();
        seeks
    }

    /// The centre and radius of a target that can still be hit.
    #[inline]
    pub(super) fn locate(&self, target: Handle) -> Option<(Vec2, f32)> {
        self.stage.fighter(target).map(|id| (self.stage.position(id), self.stage.body(id).radius))
    }

    /// One with no target looks when it is new or has just lost one, and then on a beat of its own.
    #[inline]
    pub(super) fn looks_now(&self, target: Handle, launched_at: Instant, serial: u64) -> bool {
        let is_new = self.now.saturating_sub(launched_at) <= self.tick.micros;
        let beat = self.now.wrapping_add(serial.wrapping_mul(7919)) % micros(LOOK_SECONDS);
        target != Handle::NONE || is_new || beat < self.tick.micros
    }
}
