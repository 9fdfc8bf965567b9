use crate::Error;
use crate::error::{check, check_count};

definition! {
    /// What is fixed for a world's whole life.
    pub struct Settings {
        /// Every random choice follows from it.
        pub seed: u64 = 0,
        /// Seconds of game time in a step.
        pub step_seconds: f32 = 1.0 / 60.0,
        /// The cap on agents, sleepers included. A spawn beyond it is refused and counted. The most is 2^24 - 1.
        pub max_agents: usize = 16_777_215,
        /// The most hits that one step's events hold, and as many of each of combat's other events. Any more are
        /// counted by [`Events::dropped`](super::Events::dropped).
        pub max_events: usize = 1 << 20,
    }
}

impl Settings {
    pub(super) fn check(&self) -> Result<(), Error> {
        check((1e-6..=1.0).contains(&self.step_seconds), "step_seconds", self.step_seconds, "between 1e-6 and 1")?;
        check_count("max_events", self.max_events)?;
        check_count("max_agents", self.max_agents)
    }
}
