//! Combat counts time in whole microseconds, so that a timer ends on the same step however long the game has run.

use crate::Error;
use crate::error::check;

/// Microseconds since a part was made.
pub(crate) type Instant = u64;

/// Later than any step.
pub(crate) const NEVER: Instant = u64::MAX;

/// An endless time becomes [`NEVER`].
#[inline]
pub(crate) fn micros(seconds: f32) -> u64 {
    (f64::from(seconds) * 1e6 + 0.5) as u64
}

#[inline]
pub(crate) fn after(now: Instant, seconds: f32) -> Instant {
    now.saturating_add(micros(seconds))
}

/// Seconds from `start` to `end`; 0 if that is backward.
#[inline]
pub(crate) fn between(start: Instant, end: Instant) -> f32 {
    if end == NEVER { f32::INFINITY } else { (end.saturating_sub(start) as f64 * 1e-6) as f32 }
}

/// The length of one step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tick {
    pub(crate) seconds: f32,
    /// Rounded up, so that half a second has passed after 30 sixtieths.
    pub(crate) micros: u64,
}

impl Tick {
    pub(crate) fn new(seconds: f32) -> Self {
        Self { seconds, micros: (f64::from(seconds) * 1e6 + 0.99) as u64 }
    }

    pub(crate) fn checked(seconds: f32) -> Result<Self, Error> {
        check((0.0..=3600.0).contains(&seconds), "the step's length", seconds, "between 0 and 3600 seconds")?;
        Ok(Self::new(seconds))
    }

    #[inline]
    pub(crate) fn advance(self, clock: &mut Instant) -> Instant {
        *clock = clock.saturating_add(self.micros).min(NEVER - 1);
        *clock
    }

    /// When something that was `due` and has just happened is next due. What the step overshot is carried over, so
    /// that a rate holds even where its period is no whole number of steps.
    #[inline]
    pub(crate) fn next_due(self, due: Instant, now: Instant, period: f32) -> Instant {
        after(if now.saturating_sub(due) < self.micros { due } else { now }, period)
    }
}
