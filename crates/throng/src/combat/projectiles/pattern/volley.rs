//! Where the shots of one volley start, and which way and how fast they go.

use super::timing::Timed;
use super::{Pattern, Toward};
use crate::geometry::turn;
use crate::random::Random;
use glam::Vec2;
use std::f32::consts::TAU;

/// Where a shot or a whole pattern starts from.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Emitter {
    pub(crate) origin: Vec2,
    /// Of length 1.
    pub(crate) direction: Vec2,
    /// Multiplies the projectile's.
    pub(crate) speed: f32,
    pub(crate) seed: u64,
}

const MAX_SHOTS: u32 = 4096;

pub(super) struct Volley<'a> {
    pattern: &'a Pattern,
    middle: Emitter,
    pub(super) shots: u32,
    /// The step from shot to shot, as a share of that in the definition.
    pitch: f32,
    /// The first shot that is left out, and how many are.
    gap: (u32, u32),
}

impl Timed<'_> {
    /// Difficulty adds shots only at the last level. A fan stays odd or even, so one shot goes straight ahead or none does.
    pub(super) fn shots(&self) -> u32 {
        let Pattern { shots, ring, .. } = *self.pattern;
        if shots < 2 || !self.pattern.parts.is_empty() {
            return shots;
        }
        let wanted = shots as f32 * self.difficulty;
        let scaled = if ring { wanted.round() } else { shots as f32 + 2.0 * ((wanted - shots as f32) * 0.5).round() };
        (scaled as u32).clamp(if ring { 1 } else { 2 - shots % 2 }, MAX_SHOTS)
    }
}

impl<'a> Volley<'a> {
    /// `outer` is the weapon, or the shot that this pattern is played in place of.
    pub(super) fn new(timed: &Timed<'a>, number: u64, outer: &Emitter, target: Option<Vec2>) -> Self {
        let (pattern, count, seed) = (timed.pattern, number as f64, Random::keyed(outer.seed, &[number]).bits());
        let mut random = Random::new(seed);
        let ahead = if pattern.toward == Toward::Fixed { Vec2::X } else { outer.direction };
        let origin = outer.origin + ahead.rotate(Vec2::from(pattern.offset) + Vec2::from(pattern.drift) * count as f32);
        let ahead = match (pattern.toward, target) {
            (Toward::Target, Some(target)) => (target - origin).normalize_or(ahead),
            (Toward::Random, _) => random.direction().into(),
            _ => ahead,
        };
        let [angle, each, gain, sweep, swing] =
            [pattern.angle, pattern.turn, pattern.turn_gain, pattern.sweep, pattern.sweep_volleys].map(f64::from);
        let swung = if sweep == 0.0 { 0.0 } else { sweep * libm::sin(std::f64::consts::TAU * (count / swing).fract()) };
        let angle = (angle + each * count + gain * count * (count - 1.0) * 0.5 + swung) % std::f64::consts::TAU;
        let speed = outer.speed * (pattern.speed + pattern.speed_gain * count as f32).max(0.0);
        let middle = Emitter { origin, direction: turn(angle as f32).rotate(ahead), speed, seed };

        let shots = timed.shots();
        let spaces = |shots: u32| if pattern.ring { shots } else { shots.saturating_sub(1) }.max(1) as f32;
        let pitch = spaces(pattern.shots) / spaces(shots);
        Self { pattern, middle, shots, pitch, gap: gap_of(pattern, shots, pitch, &mut random) }
    }

    /// `None` in the gap.
    pub(super) fn shot(&self, number: u32) -> Option<Emitter> {
        let Self { pattern, middle, shots, pitch, gap: (first, left_out) } = *self;
        if (number + shots - first) % shots < left_out {
            return None;
        }
        let seed = Random::keyed(middle.seed, &[number.into()]).bits();
        let mut random = Random::new(seed);
        let mut stray = |most: f32| random.between(-most, most);
        let from_middle = (number as f32 - (shots - 1) as f32 * 0.5) * pitch;
        let round = TAU * number as f32 / shots as f32;
        let angle = if pattern.ring { round } else { from_middle * pattern.spread } + stray(pattern.scatter);
        let direction = turn(angle).rotate(middle.direction);
        let place = Vec2::from(pattern.spacing) * from_middle + Vec2::from(pattern.origin_scatter.map(&mut stray));
        let petal = if pattern.petals == 0 { 0.0 } else { pattern.petal_depth * turn(round * pattern.petals as f32).x };
        let spread = (1.0 + pattern.speed_spread * number as f32 * pitch).max(0.0);
        let speed = middle.speed * spread * (1.0 + petal) * (1.0 + stray(pattern.speed_scatter));
        let origin = middle.origin + middle.direction.rotate(place) + direction * pattern.radius;
        Some(Emitter { origin, direction, speed, seed })
    }
}

fn gap_of(pattern: &Pattern, shots: u32, pitch: f32, random: &mut Random) -> (u32, u32) {
    if pattern.gap == 0 || shots == 0 {
        return (0, 0);
    }
    // The opening is a space wider than the shots that are left out, and stays in the middle if it was.
    let left_out = (((pattern.gap + 1) as f32 / pitch - 1e-3).ceil() as u32).max(2) - 1;
    let left_out = (left_out + (left_out + pattern.gap) % 2).min(shots);
    let stray = random.between(-0.5, 0.5) * pattern.gap_scatter;
    let first = if pattern.ring {
        (shots as f32 * (2.0 + stray) - (left_out / 2) as f32).round() as u32 % shots
    } else {
        let room = shots - left_out;
        (((room + 1) as f32 * (0.5 + stray)) as u32).min(room)
    };
    (first, left_out)
}
