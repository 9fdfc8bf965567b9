//! Which clip an agent plays, and how far into it.

use super::bearing::Bearing;
use crate::combat::Statuses;
use crate::draw::{Look, Pose};
use crate::store::Handle;
use crate::world::World;

/// Looping clips run on the world's time, which starts again after this many steps to keep an `f32` exact enough.
const CLOCK_STEPS: u64 = 1 << 18;

/// The moment that a frame shows.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    pub(super) steps: u64,
    alpha: f32,
    step_seconds: f32,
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
    fn after(&self, steps: u32) -> f32 {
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
        self.after((self.steps % CLOCK_STEPS) as u32 + (seed.wrapping_mul(0x9e37_79b9) >> 22))
    }
}

/// What combat has done to an agent.
#[derive(Clone, Copy, Default)]
pub(super) struct Condition {
    /// From 0 to 1, if it has vitals.
    pub(super) health: Option<f32>,
    pub(super) hurt_at: Option<u64>,
}

impl World {
    #[inline]
    pub(super) fn condition(&self, agent: Handle) -> Condition {
        let health = self.health(agent).map(|health| health.share());
        Condition { health, hurt_at: health.and_then(|_| self.last_hurt(agent)) }
    }

    /// The first that applies and that the look has a clip for, with the seconds into that clip.
    #[inline]
    pub(super) fn pose_of(
        &self,
        bearing: &mut Bearing,
        look: &Look,
        styled: Option<Pose>,
        condition: Condition,
        now: &Moment,
    ) -> (Pose, f32) {
        let agent = bearing.agent;
        let is_playing = |pose, seconds| look.clip(pose).is_some_and(|clip| seconds < clip.duration());
        let played = bearing.playing(now.steps, |pose, steps| !is_playing(pose, now.after(steps)));
        let looping = now.looping(agent.serial() as u32);
        if look.clips.len() == 1 {
            return (Pose::IDLE, looping);
        }
        let has_clip = |pose: &Pose| look.clip(*pose).is_some();
        let since_hit = condition.hurt_at.map_or(f32::INFINITY, |steps| now.since(steps));
        let of_state = || {
            let (state, began) = self.state(agent)?;
            let pose = Pose(state.animation.try_into().ok()?);
            (pose != Pose::IDLE && has_clip(&pose)).then(|| (pose, now.since(began)))
        };
        if condition.health == Some(0.0) && has_clip(&Pose::DEATH) {
            (Pose::DEATH, condition.hurt_at.map_or(looping, |_| since_hit))
        } else if let Some((pose, steps)) = played {
            (pose, now.after(steps))
        } else if let Some(pose) = styled.filter(has_clip) {
            (pose, looping)
        } else if has_clip(&Pose::STUNNED) && self.statuses(agent).matches(Statuses::STUN) {
            (Pose::STUNNED, looping)
        } else if let Some(found) = of_state() {
            found
        } else if is_playing(Pose::HURT, since_hit) {
            (Pose::HURT, since_hit)
        } else {
            (if bearing.is_moving { Pose::MOVE } else { Pose::IDLE }, looping)
        }
    }
}
