//! Which way an agent faces and whether it walks. In a crowd its motion trembles, and neither should.

use glam::Vec2;

use crate::draw::Pose;
use crate::store::Handle;

/// The share of each step's motion that goes into the running mean.
const SMOOTHING: f32 = 0.25;

/// What drawing remembers of an agent.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Bearing {
    pub(super) agent: Handle,
    /// The running mean of its motion, in world units a step.
    drift: Vec2,
    /// The way it last went with any purpose, or aimed. 0 if it never has.
    pub(super) heading: Vec2,
    /// The low bits of the step count when `played` began.
    played_at: u32,
    /// Plays once, over whatever else it does. `IDLE` for none.
    played: Pose,
    /// The low bits of the step count that `drift` is up to.
    followed_at: u8,
    pub(super) is_moving: bool,
    pub(super) has_style: bool,
    /// The frame in which it was last wanted.
    pub(super) met_in: u32,
}

impl Bearing {
    pub(super) fn new(agent: Handle, has_style: bool, steps: u64) -> Self {
        Self { agent, has_style, followed_at: (steps as u8).wrapping_add(128), ..Self::default() }
    }

    /// Takes in the last step's motion, once. Anything under `least` world units a step is a tremble.
    #[inline]
    pub(super) fn follow(&mut self, motion: Vec2, least: f32, steps: u64) {
        let elapsed = (steps as u8).wrapping_sub(std::mem::replace(&mut self.followed_at, steps as u8));
        if elapsed == 0 {
            return;
        }
        let share = if self.heading == Vec2::ZERO { 1.0 } else { SMOOTHING };
        self.drift = if motion == Vec2::ZERO { Vec2::ZERO } else { self.drift.lerp(motion, share) };
        let needed = if self.is_moving { least * 0.5 } else { least };
        self.is_moving = self.drift.length_squared() > needed * needed;
        if self.is_moving {
            // Going nearly straight up or down, it keeps the side that it faced.
            let is_sure = self.drift.x.abs() > least || self.heading == Vec2::ZERO;
            let x = if is_sure { self.drift.x } else { f32::MIN_POSITIVE.copysign(self.heading.x) };
            self.heading = Vec2::new(x, self.drift.y);
        }
    }

    /// Never 0, with which a sprite would face its trembling motion.
    #[inline]
    pub(super) fn facing(&self) -> Vec2 {
        if self.heading == Vec2::ZERO { Vec2::X } else { self.heading }
    }

    pub(super) fn play(&mut self, pose: Pose, steps: u64) {
        (self.played, self.played_at) = (pose, steps as u32);
    }

    /// The pose that is playing once, and the steps since it began, until `is_over` says so of them.
    #[inline]
    pub(super) fn playing(&mut self, steps: u64, is_over: impl FnOnce(Pose, u32) -> bool) -> Option<(Pose, u32)> {
        let elapsed = (steps as u32).wrapping_sub(self.played_at);
        if self.played != Pose::IDLE && is_over(self.played, elapsed) {
            self.played = Pose::IDLE;
        }
        (self.played != Pose::IDLE).then_some((self.played, elapsed))
    }
}
