//! Moves one projectile at a time: those that orbit, return or chain, are slowed or new, or begin a maneuver. It can
//! move any, and so is the plain twin of the lanes.

use super::columns::{Phase, Row};
use super::curve::turned;
use super::guidance::Guidance;
use super::lanes::unit_or;
use super::thrust::Thrust;
use super::{Context, Maneuver, Projectile};
use crate::combat::memory::Span;
use crate::combat::stage::Stage;
use crate::combat::time::{Instant, NEVER, Tick, after, micros};
use crate::error::MAX_COORDINATE;
use crate::geometry::turn;
use crate::store::Handle;
use glam::Vec2;

/// Seconds that a projectile flies on once the owner that it circled or was returning to is gone.
const ORPHAN_SECONDS: f32 = 1.0;
/// Seconds between the looks of a homing projectile that has found no target.
const LOOK_SECONDS: f32 = 0.1;

impl<S: Stage> Context<'_, S> {
    /// The part of this step that a projectile lives through. What it loses by being slowed is added to its times.
    pub(super) fn own_tick(&self, row: &mut Row) -> Tick {
        let mut lived = self.tick.micros.min(self.now.saturating_sub(row.launched_at));
        if row.payload.slowed_until > self.start() {
            let lost = lived - (lived as f64 * f64::from(row.payload.pace)).ceil() as u64;
            (lived, row.launched_at) = (lived - lost, row.launched_at + lost);
            row.ends_at = if row.ends_at == NEVER { NEVER } else { row.ends_at.saturating_add(lost).min(NEVER - 1) };
        }
        self.tick.part(lived)
    }

    /// Moves a projectile from its previous position to where it means to go. Tells whether it looks for a target.
    pub(super) fn guide(&self, row: &mut Row, serial: u64, tick: Tick) -> bool {
        let (kind, from, age) =
            (&self.kinds[row.kind as usize], Vec2::from(row.previous), self.now.saturating_sub(row.launched_at));
        if tick.micros == 0 {
            row.position = row.previous;
            return false;
        }
        self.reach_age(row, kind, age - tick.micros);
        let begun = usize::from(row.begun).min(kind.maneuvers.len());
        let guidance = match tick.micros == self.tick.micros {
            true => &self.guidance[row.kind as usize + begun * self.kinds.len()],
            false => &Guidance::of(kind, begun, tick),
        };
        let (phase, mut heading, mut seeks) = (row.payload.phase, Vec2::from(row.heading), false);
        let is_free = phase == Phase::Outward && kind.orbit == 0.0;
        if let Some(by) = guidance.curve.turn.filter(|_| is_free) {
            heading = turned(heading, by);
        }
        let thrust: Thrust = if phase == Phase::Returning { guidance.thrust.homeward() } else { guidance.thrust };
        (heading, row.speed) = thrust.apply(heading, row.speed);

        if phase == Phase::Returning || kind.orbit != 0.0 && phase == Phase::Outward {
            match self.stage.fighter(row.owner).map(|owner| self.stage.position(owner)) {
                Some(owner) if phase == Phase::Returning => heading = unit_or(owner - from, heading),
                Some(owner) => {
                    // The heading is the tangent, which also says where on the circle it is, however the owner moved.
                    heading = unit_or(turn(row.speed * tick.seconds / kind.orbit).rotate(heading), heading);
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
        let aside = guidance.weave.filter(|_| is_free).map_or(0.0, |weave| weave.aside(age));
        row.position = moved_aside(from + row.velocity() * tick.seconds, heading, aside).into();
        seeks
    }

    /// Does what happens once, to one that begins a step at this `age`.
    fn reach_age(&self, row: &mut Row, kind: &Projectile, age: u64) {
        if age == 0
            && kind.owner_velocity != 0.0
            && let Some(owner) = self.stage.id_of(row.owner)
        {
            let velocity = row.velocity() + self.stage.motion(owner) * (kind.owner_velocity / self.tick.seconds);
            (row.heading, row.speed) =
                (unit_or(velocity, row.heading.into()).into(), velocity.length().min(MAX_COORDINATE));
        }
        while let Some(maneuver) = kind.maneuvers.get(usize::from(row.begun)).filter(|next| micros(next.after) <= age) {
            self.begin(row, kind, maneuver);
            row.begun += 1;
        }
        if row.payload.phase != Phase::Returning && age >= micros(kind.returns_after) {
            (row.payload.phase, row.payload.memory, row.target) = (Phase::Returning, Span::default(), Handle::NONE);
        }
    }

    fn begin(&self, row: &mut Row, kind: &Projectile, maneuver: &Maneuver) {
        let (stage, from, mut heading) = (self.stage, Vec2::from(row.previous), Vec2::from(row.heading));
        let is_fair = |id| stage.may_hit(row.owner, stage.handle(id));
        let target =
            || stage.fighter(row.target).or_else(|| stage.nearest(from, kind.seek_range, row.hits(kind), is_fair));
        if let Some(target) = maneuver.aims.then(target).flatten() {
            (heading, row.target) = (unit_or(stage.mark(target, from) - from, heading), stage.handle(target));
        }
        row.heading = if maneuver.angle == 0.0 { heading } else { turn(maneuver.angle).rotate(heading) }.into();
        row.speed = (row.speed + maneuver.boost).clamp(0.0, MAX_COORDINATE);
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

/// With no way to go it keeps its bits, down to the sign of a zero.
#[inline(always)]
pub(super) fn moved_aside(position: Vec2, heading: Vec2, aside: f32) -> Vec2 {
    let moved = position + heading.perp() * aside;
    Vec2::new(if aside == 0.0 { position.x } else { moved.x }, if aside == 0.0 { position.y } else { moved.y })
}
