//! How a session is run.

use super::switches::Machinery;
use crate::Error;
use throng::clock::Clock;
use throng::profile::Profiler;

/// What the platform lends to the profiler. Each may be absent.
#[derive(Clone, Copy, Debug, Default)]
pub struct Instruments {
    /// Nanoseconds since any start. Only a browser needs to give it.
    pub timer: Option<fn() -> u64>,
    /// Bytes ever allocated.
    pub allocated: Option<fn() -> u64>,
    /// Bytes allocated and not yet freed.
    pub in_use: Option<fn() -> usize>,
}

impl Instruments {
    pub(super) fn attach(self, profiler: &mut Profiler) {
        self.timer.into_iter().for_each(|timer| profiler.set_timer(timer));
        self.allocated.into_iter().for_each(|counter| profiler.set_allocation_counter(counter));
    }
}

/// How to run a game. None of it changes the result.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// 0 is one for each core. A browser has one.
    pub threads: usize,
    /// From 0.25 to 16.
    pub speed: f32,
    /// Whether to keep a [`Replay`](crate::files::Replay).
    pub record: bool,
    /// For the profiler.
    pub instruments: Instruments,
}

impl Options {
    /// Refuses now what would keep a run from starting.
    ///
    /// # Errors
    /// If the speed is out of range, or the threads cannot be started.
    pub fn check(&self) -> Result<(), Error> {
        Clock::default().set_speed(self.speed)?;
        Machinery::new(self.threads).map(drop)
    }
}

impl Default for Options {
    fn default() -> Self {
        Self { threads: 1, speed: 1.0, record: false, instruments: Instruments::default() }
    }
}
