definition! {
    /// What is fixed for a world's whole life.
    pub struct Settings {
        /// Every random choice follows from it.
        pub seed: u64 = 0,
        /// Seconds of game time in a step.
        #[range("step_seconds", 1e-6, 1)]
        pub step_seconds: f32 = 1.0 / 60.0,
        /// The cap on agents, sleepers included. A spawn beyond it is refused and counted.
        #[range("max_agents", 0, 16_777_215)]
        pub max_agents: usize = 16_777_215,
        /// The most hits that one step's events hold, and as many of each of combat's other events. Any more are
        /// counted by [`Events::dropped`](crate::Events::dropped).
        #[range("max_events", 0, 16_777_215)]
        pub max_events: usize = 1 << 20,
        /// About how many tiles a step searches for routes, and as many for flow fields that are out of date.
        #[range("route_work", 1, 1e9)]
        pub route_work: u32 = 36_000,
    }
}

impl Settings {
    /// The whole number of steps, 1 or more, that is nearest to so many seconds.
    #[inline]
    pub(super) fn period(&self, seconds: f32) -> u64 {
        ((seconds / self.step_seconds).round() as u64).max(1)
    }
}
