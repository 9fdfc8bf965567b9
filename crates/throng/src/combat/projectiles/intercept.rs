//! The way to send a projectile so that it meets a target that keeps its velocity.

use super::Projectile;
use super::curve::turned;
use super::guidance::Guidance;
use super::thrust::Thrust;
use crate::combat::time::{Tick, micros};
use crate::geometry::turn;
use glam::Vec2;

/// Seconds of flight beyond which no meeting is looked for.
const HORIZON: f32 = 30.0;
/// Times that are tried for the first meeting, which is then narrowed down by halves.
const SAMPLES: u32 = 64;
const HALVINGS: u32 = 16;
/// The most trial flights, and the most steps in each, for a projectile that both accelerates and falls.
const TRIALS: u32 = 12;
const MAX_TRIAL_STEPS: f32 = 1024.0;

struct Intercept<'a> {
    kind: &'a Projectile,
    offset: Vec2,
    velocity: Vec2,
    step_seconds: f32,
    /// Seconds that it flies outward.
    horizon: f32,
}

impl Projectile {
    /// A direction, of any length, for a target that lies at `offset`. If none meets the target, it is the one that
    /// comes nearest for a projectile that falls, and straight at the target for any other.
    pub(crate) fn lead(&self, offset: Vec2, velocity: Vec2, step_seconds: f32) -> Vec2 {
        let horizon = self.lifetime.min(self.returns_after).min(HORIZON);
        let intercept = Intercept { kind: self, offset, velocity, step_seconds, horizon };
        if self.gravity == [0.0; 2] && (self.turn != 0.0 || self.weave != 0.0 || !self.maneuvers.is_empty()) {
            return intercept.by_turning_its_path().unwrap_or(offset);
        }
        match (self.acceleration != 0.0, self.gravity != [0.0; 2]) {
            (false, false) => offset + velocity * meeting_time(offset, velocity, self.speed).unwrap_or(0.0),
            (true, false) => intercept.first_meeting().map_or(offset, |seconds| intercept.aim_point(seconds)),
            (accelerates, true) => {
                let guess = intercept.aim_point(intercept.first_meeting().unwrap_or_else(|nearest| nearest));
                if accelerates { intercept.corrected(guess.normalize_or(Vec2::X)) } else { guess }
            }
        }
    }
}

/// For a steady speed. A target that is faster than the projectile can still be met if it comes towards it.
fn meeting_time(offset: Vec2, velocity: Vec2, speed: f32) -> Option<f32> {
    let (offset, velocity, speed) = (offset.as_dvec2(), velocity.as_dvec2(), f64::from(speed));
    let (gain, leaving) = (speed * speed - velocity.length_squared(), offset.dot(velocity));
    let seconds = offset.length_squared() / ((leaving * leaving + gain * offset.length_squared()).sqrt() - leaving);
    Some(seconds as f32).filter(|seconds| (0.0..f32::INFINITY).contains(seconds))
}

impl Intercept<'_> {
    /// Where the target will be, less how far the projectile will have fallen. Each step adds its pull before it moves.
    fn aim_point(&self, seconds: f32) -> Vec2 {
        let fall = Vec2::from(self.kind.gravity) * (0.5 * seconds * (seconds + self.step_seconds));
        self.offset + self.velocity * seconds - fall
    }

    /// How far the projectile will have gone along its heading.
    fn flown(&self, seconds: f32) -> f32 {
        let Projectile { speed, acceleration, min_speed, max_speed, .. } = *self.kind;
        if acceleration == 0.0 {
            return speed * seconds;
        }
        let last = if acceleration > 0.0 { max_speed } else { min_speed.min(speed) };
        let first = (speed + acceleration * self.step_seconds * 0.5).clamp(last.min(speed).min(max_speed), max_speed);
        let changing = seconds.min((last - first) / acceleration);
        let steady = if changing < seconds { last * (seconds - changing) } else { 0.0 };
        (first + 0.5 * acceleration * changing) * changing + steady
    }

    /// The time of the first meeting, or else that of the nearest miss.
    fn first_meeting(&self) -> Result<f32, f32> {
        let shortfall = |seconds: f32| self.aim_point(seconds).length() - self.flown(seconds);
        let (mut early, mut nearest) = (0.0, (f32::INFINITY, 0.0));
        for sample in 1..=SAMPLES {
            let mut late = self.horizon * (sample * sample) as f32 / (SAMPLES * SAMPLES) as f32;
            let short = shortfall(late);
            if short <= 0.0 {
                for _ in 0..HALVINGS {
                    let middle = 0.5 * (early + late);
                    (early, late) = if shortfall(middle) <= 0.0 { (early, middle) } else { (middle, late) };
                }
                return Ok(late);
            }
            (early, nearest) = (late, if short < nearest.0 { (short, late) } else { nearest });
        }
        Err(nearest.1)
    }

    /// A curved path has the same shape whichever way it sets off. So this flies one along +x until it is as far off as
    /// the target, and turns it there. `None` if it never is, or takes aim by itself first.
    fn by_turning_its_path(&self) -> Option<Vec2> {
        let tick = Tick::new(self.step_seconds.max(self.horizon / MAX_TRIAL_STEPS));
        let (mut position, mut heading, mut speed) = (Vec2::ZERO, Vec2::X, self.kind.speed);
        let (mut begun, mut guidance) = (0, Guidance::of(self.kind, 0, tick));
        for step in 0..(self.horizon / tick.seconds) as u64 {
            while let Some(next) =
                self.kind.maneuvers.get(begun).filter(|next| micros(next.after) <= step * tick.micros)
            {
                if next.aims || next.homing > 0.0 {
                    return None;
                }
                (heading, speed, begun) = (turn(next.angle).rotate(heading), (speed + next.boost).max(0.0), begun + 1);
                guidance = Guidance::of(self.kind, begun, tick);
            }
            (heading, speed) =
                guidance.thrust.apply(guidance.curve.turn.map_or(heading, |by| turned(heading, by)), speed);
            let aside = guidance.weave.map_or(0.0, |weave| weave.aside((step + 1) * tick.micros));
            let travel = heading * speed * tick.seconds + heading.perp() * aside;
            let at = |share: f32| (position + travel * share, self.aim_point((step as f32 + share) * tick.seconds));
            let [before, after] = [0.0, 1.0].map(at).map(|(own, target)| target.length() - own.length());
            if after <= 0.0 {
                let (own, target) = at(before / (before - after));
                return Some(Vec2::new(own.x, -own.y).rotate(target)).filter(|way| way.is_finite());
            }
            position += travel;
        }
        None
    }

    /// Thrust follows the heading as gravity bends it, which has no closed form. So this flies trials, by the secant
    /// method, and keeps the best.
    fn corrected(&self, guess: Vec2) -> Vec2 {
        let miss_at = |angle: f32| self.miss(turn(angle).rotate(guess));
        let mut last = (0.0, miss_at(0.0));
        let (mut best, mut angle) = (last, 0.05_f32);
        for _ in 0..TRIALS {
            if best.1.abs() <= 1e-3 * self.offset.length() || !angle.is_finite() {
                break;
            }
            let miss = miss_at(angle);
            best = if miss.abs() < best.1.abs() { (angle, miss) } else { best };
            let change = (miss * (angle - last.0) / (miss - last.1)).clamp(-0.4, 0.4);
            (last, angle) = ((angle, miss), angle - change);
        }
        turn(best.0).rotate(guess)
    }

    /// How near a trial flight comes to the target, with the sign of the side that it passes on.
    fn miss(&self, mut heading: Vec2) -> f32 {
        let seconds = self.step_seconds.max(self.horizon / MAX_TRIAL_STEPS);
        let (thrust, mut speed) = (Thrust::of(self.kind, self.kind.acceleration, seconds), self.kind.speed);
        let (mut to_target, mut nearest) = (self.offset, f32::INFINITY);
        for _ in 0..(self.horizon / seconds) as u32 {
            (heading, speed) = thrust.apply(heading, speed);
            let travel = (heading * speed - self.velocity) * seconds;
            let share = (to_target.dot(travel) / travel.length_squared()).clamp(0.0, 1.0);
            let distance = (to_target - travel * share).length();
            if distance < nearest.abs() {
                nearest = distance.copysign(travel.perp_dot(to_target));
            }
            to_target -= travel;
        }
        nearest
    }
}
