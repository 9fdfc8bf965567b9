//! Which clip an agent plays, and how far into it.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u32x8};

use crate::draw::{Look, Pose};
use crate::world::World;
use crate::world::combat::Condition;

/// Looping clips run on the world's time, which starts again after this many steps to keep an `f32` exact enough.
const CLOCK_STEPS: u64 = 1 << 18;
/// Fibonacci hashing, whose top bits give a seed one of 1,024 steps to start its loop at.
const SPREAD: u32 = 0x9e37_79b9;
const PHASE_SHIFT: u32 = 22;

/// The moment that a frame shows.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    pub(super) steps: u64,
    alpha: f32,
    pub(super) step_seconds: f32,
}

impl Moment {
    pub(super) fn new(world: &World, alpha: f32) -> Self {
        Self { steps: world.steps(), alpha, step_seconds: world.state.settings.step_seconds }
    }

    /// The age, in seconds, of what happened in the step that brought the count to `steps`.
    #[inline]
    pub(super) fn since(&self, steps: u64) -> f32 {
        self.after(self.steps.saturating_sub(steps).min(u32::MAX.into()) as u32)
    }

    #[inline]
    pub(super) fn after(&self, steps: u32) -> f32 {
        (steps as f32 + self.alpha) * self.step_seconds
    }

    /// An age as of the latest step, brought back to this moment.
    #[inline]
    pub(super) fn shown_age(&self, seconds: f32) -> f32 {
        seconds - (1.0 - self.alpha) * self.step_seconds
    }

    /// A time for looping clips. Things with other seeds are at other points of the loop, so a crowd is not in step.
    #[inline]
    pub(super) fn looping(&self, seed: u32) -> f32 {
        self.after((self.steps % CLOCK_STEPS) as u32 + (seed.wrapping_mul(SPREAD) >> PHASE_SHIFT))
    }

    /// [`looping`](Self::looping) for eight seeds.
    #[inline(always)]
    pub(super) fn looping_lanes<S: Simd>(&self, seeds: u32x8<S>) -> f32x8<S> {
        let steps = ((seeds * SPREAD) >> PHASE_SHIFT) + (self.steps % CLOCK_STEPS) as u32;
        (steps.bitcast::<i32x8<S>>().to_float::<f32x8<S>>() + self.alpha) * self.step_seconds
    }
}

/// All that an agent's pose follows from.
pub(super) struct Cues {
    pub(super) condition: Condition,
    /// The pose that is playing once, and the seconds into it.
    pub(super) played: Option<(Pose, f32)>,
    pub(super) styled: Option<Pose>,
    /// The pose of its behaviour's state, and the seconds into it.
    pub(super) of_state: Option<(Pose, f32)>,
    pub(super) is_moving: bool,
    /// Infinite if it has never been hurt.
    pub(super) since_hit: f32,
    /// Its time for looping clips.
    pub(super) looping: f32,
}

impl Cues {
    /// The first that applies and that the look has a clip for, with the seconds into that clip.
    #[inline(always)]
    pub(super) fn pose(&self, look: &Look) -> (Pose, f32) {
        let Self { condition, since_hit, looping, .. } = *self;
        let has_clip = |pose: &Pose| look.clip(*pose).is_some();
        if condition.health == 0.0 && has_clip(&Pose::DEATH) {
            (Pose::DEATH, condition.hurt_at.map_or(looping, |_| since_hit))
        } else if let Some(played) = self.played {
            played
        } else if let Some(pose) = self.styled.filter(has_clip) {
            (pose, looping)
        } else if condition.is_stunned() && has_clip(&Pose::STUNNED) {
            (Pose::STUNNED, looping)
        } else if let Some(of_state) = self.of_state {
            of_state
        } else if is_playing(look, Pose::HURT, since_hit) {
            (Pose::HURT, since_hit)
        } else {
            (if self.is_moving { Pose::MOVE } else { Pose::IDLE }, looping)
        }
    }
}

/// Whether a look has a clip for the pose that lasts longer than `seconds`.
#[inline(always)]
pub(super) fn is_playing(look: &Look, pose: Pose, seconds: f32) -> bool {
    look.clip(pose).is_some_and(|clip| seconds < clip.duration())
}

/// The pose for a state's `animation`, if the look has a clip of its own for it.
#[inline(always)]
pub(super) fn animated(look: &Look, animation: u32) -> Option<Pose> {
    u8::try_from(animation).ok().map(Pose).filter(|&pose| pose != Pose::IDLE && look.clip(pose).is_some())
}
