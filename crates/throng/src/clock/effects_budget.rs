//! Thins cosmetic effects as speed and load rise.

use super::Clock;
use crate::error::{Error, check_size};

const DEFAULT_PER_SECOND: f32 = 4000.0;
/// Unused allowance is saved up for this many seconds, so that one big blast can show in full.
const BURST_SECONDS: f32 = 0.25;
/// Thinning by load starts here, and leaves `SHARE_AT_FULL_LOAD` at a load of 1.
const EASY_LOAD: f32 = 0.5;
const SHARE_AT_FULL_LOAD: f32 = 0.25;

/// Decides which sparks, damage numbers and sounds to show. It follows real time and the machine's load, so never
/// let its answers reach the simulation.
///
/// At 8× it lets one effect in eight through, so the screen is as busy as at 1×, and fewer as the load nears its
/// limit or the allowance runs out. Those let through are spread evenly over those asked for.
#[derive(Clone, Debug)]
pub struct EffectsBudget {
    per_second: f32,
    /// Effects that may still be shown.
    allowance: f32,
    share: f32,
    /// The part of an effect that earlier requests have earned.
    carry: f32,
    asked_this_frame: f32,
}

impl Default for EffectsBudget {
    fn default() -> Self {
        Self::full(DEFAULT_PER_SECOND)
    }
}

impl EffectsBudget {
    /// A budget of at most `per_second` effects in a second of real time. The default is 4,000.
    ///
    /// # Errors
    /// `per_second` is NaN, negative or over 1e9.
    pub fn new(per_second: f32) -> Result<Self, Error> {
        check_size("effects a second", per_second)?;
        Ok(Self::full(per_second))
    }

    fn full(per_second: f32) -> Self {
        Self { per_second, allowance: per_second * BURST_SECONDS, share: 1.0, carry: 0.5, asked_this_frame: 0.0 }
    }

    /// Renews the allowance and sets this frame's share. Call it once a frame, after [`Clock::advance`].
    pub fn begin_frame(&mut self, clock: &Clock) {
        let burst = (self.per_second * BURST_SECONDS).max(1.0);
        self.allowance = (self.allowance + self.per_second * clock.frame_time()).min(burst);
        let strain = ((clock.load() - EASY_LOAD) / (1.0 - EASY_LOAD)).clamp(0.0, 1.0);
        let by_clock = (1.0 - strain * (1.0 - SHARE_AT_FULL_LOAD)) / clock.speed().max(1.0);
        // Judged by the last frame, so that the first effects of a busy frame do not take all that is left.
        let by_demand = self.allowance / std::mem::take(&mut self.asked_this_frame).max(1.0);
        self.share = by_clock.min(by_demand);
    }

    /// Whether to show one effect.
    pub fn allow(&mut self) -> bool {
        self.allow_many(1) == 1
    }

    /// How many of `count` effects to show, such as the particles of one burst.
    pub fn allow_many(&mut self, count: u32) -> u32 {
        self.asked_this_frame += count as f32;
        let earned = self.carry + count as f32 * self.share;
        self.carry = earned.fract();
        let allowed = (earned.min(self.allowance) as u32).min(count);
        self.allowance = (self.allowance - allowed as f32).max(0.0);
        allowed
    }

    /// The share of effects that this frame lets through while the allowance lasts, from 0 to 1.
    pub fn share(&self) -> f32 {
        self.share
    }
}
