//! What a game chooses about its clock.

use crate::error::{Error, check};

pub(super) const MIN_SPEED: f32 = 0.25;
pub(super) const MAX_SPEED: f32 = 16.0;

definition! {
    /// How a [`Clock`](super::Clock) counts steps, and when its governor steps in.
    pub struct ClockSettings {
        /// Seconds of game time in a step.
        #[range("step_seconds", 0.0001, 60)]
        pub step_seconds: f32 = 1.0 / 60.0,
        /// The most steps that one frame may run. Time beyond them is dropped, not owed.
        #[range("max_steps_per_frame", 1)]
        pub max_steps_per_frame: u32 = 64,
        /// A longer frame counts as this many seconds, so that catching up is limited at low speeds too.
        pub max_frame_time: f32 = 0.1,
        /// The share of real time that the governor lets steps take. The rest is for drawing.
        pub step_share: f32 = 0.8,
        /// The governor allows 16× up to this many agents, 8× up to twice as many, and so on. 0 is no limit.
        pub agents_at_top_speed: u32 = 0,
        /// The governor never goes below this speed.
        pub slowest_governed_speed: f32 = 1.0,
        /// Seconds for which there must be room to spare before the governor doubles the speed.
        #[range("raise_after", 0)]
        pub raise_after: f32 = 1.0,
    }
}

impl ClockSettings {
    pub(super) fn check(&self) -> Result<(), Error> {
        self.check_ranges()?;
        check(self.max_frame_time > 0.0, "max_frame_time", self.max_frame_time, "more than 0")?;
        check(self.step_share > 0.0, "step_share", self.step_share, "more than 0")?;
        check_speed("slowest_governed_speed", self.slowest_governed_speed)
    }
}

pub(super) fn check_speed(name: &'static str, speed: f32) -> Result<(), Error> {
    check((MIN_SPEED..=MAX_SPEED).contains(&speed), name, speed, "between 0.25 and 16")
}
