//! What all the passes of a step share.

use super::Projectile;
use super::broad_phase::BroadPhase;
use super::guidance::Guidance;
use crate::combat::movers::Movers;
use crate::combat::time::{Instant, Tick};
use fearless_simd::Level;

/// One step, as each projectile sees it.
pub(super) struct Context<'a, S> {
    pub(super) stage: &'a S,
    pub(super) movers: &'a Movers,
    pub(super) tick: Tick,
    /// The end of the step.
    pub(super) now: Instant,
    pub(super) kinds: &'a [Projectile],
    /// By the number of maneuvers begun, and then by kind.
    pub(super) guidance: &'a [Guidance],
    pub(super) broad_phase: Option<&'a BroadPhase>,
    pub(super) level: Level,
    pub(super) any_slowed: bool,
    pub(super) any_reflected: bool,
}

impl<S> Context<'_, S> {
    #[inline(always)]
    pub(super) fn start(&self) -> Instant {
        self.now.saturating_sub(self.tick.micros)
    }
}
