//! Combat counts time in whole microseconds, so that a timer ends on the same step however long the game has run.

use crate::Error;
use crate::error::check;
use crate::random::Random;
use crate::store::Handle;

/// Microseconds since a part was made.
pub(crate) type Instant = u64;

/// Later than any step.
pub(crate) const NEVER: Instant = u64::MAX;

/// The most times that one attack comes in one step.
const MAX_REPEATS: u64 = 64;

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

/// The next time, within `period` seconds, that is on an agent's own beat. Agents that began together so spread out.
#[inline]
pub(crate) fn next_beat(agent: Handle, now: Instant, period: f32) -> Instant {
    match micros(period) {
        0 => now,
        NEVER => NEVER,
        period => now.saturating_add(period - now.wrapping_add(Random::new(agent.to_bits()).bits() >> 1) % period),
    }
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

    /// So many of its microseconds.
    #[inline]
    pub(crate) fn part(self, micros: u64) -> Self {
        if micros == self.micros {
            self
        } else {
            Self { seconds: self.seconds * (micros as f32 / self.micros as f32), micros }
        }
    }

    #[inline]
    pub(crate) fn advance(self, clock: &mut Instant) -> Instant {
        *clock = clock.saturating_add(self.micros).min(NEVER - 1);
        *clock
    }

    /// How many times something that was `due` happens now, and when it is next due. What the step overshot is carried
    /// over, so that its rate holds whether its period is longer or shorter than a step. A period of 0 is once a step.
    #[inline]
    pub(crate) fn repeats(self, due: Instant, now: Instant, period: f32) -> (u32, Instant) {
        let (period, start) = (micros(period), if now.saturating_sub(due) < self.micros { due } else { now });
        let late = now.saturating_sub(start);
        match period {
            0 => (1, now),
            _ if late < period => (1, start.saturating_add(period)),
            _ => ((late / period + 1).min(MAX_REPEATS) as u32, now.saturating_add(period - late % period)),
        }
    }

    /// When something that was `due` and has just happened is next due.
    #[inline]
    pub(crate) fn next_due(self, due: Instant, now: Instant, period: f32) -> Instant {
        self.repeats(due, now, period).1
    }
}
