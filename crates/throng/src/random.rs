//! Seeded random numbers that are the same on every platform.
//!
//! ```
//! use throng::random::Random;
//!
//! let (mut a, mut b) = (Random::new(7), Random::new(7));
//! assert_eq!(a.below(6), b.below(6));
//! ```

use serde::{Deserialize, Serialize};

const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

/// The SplitMix64 generator. Saves and replays depend on its sequence, so that is fixed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Random(u64);

heap_bytes!(Random(state));

impl Random {
    /// A generator whose sequence follows from `seed` alone.
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// A generator for one draw site, such as one hit in one step, so that the order of the work cannot matter.
    pub(crate) fn keyed(seed: u64, keys: &[u64]) -> Self {
        Self(keys.iter().fold(seed, |state, key| Self(state).bits() ^ key))
    }

    /// 64 random bits.
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GOLDEN_GAMMA);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// A number from 0 up to, but not including, 1.
    pub fn unit(&mut self) -> f32 {
        (self.bits() >> 40) as f32 / (1 << 24) as f32
    }

    /// A number between `low` and `high`.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.unit()
    }

    /// A whole number below `limit`, or 0 if `limit` is 0.
    pub fn below(&mut self, limit: u32) -> u32 {
        ((u128::from(self.bits()) * u128::from(limit)) >> 64) as u32
    }

    /// A vector of length 1.
    pub fn direction(&mut self) -> [f32; 2] {
        let (sin, cos) = libm::sincosf(self.unit() * std::f32::consts::TAU);
        [cos, sin]
    }

    /// A point spread evenly over a disc.
    pub fn in_circle(&mut self, center: impl Into<[f32; 2]>, radius: f32) -> [f32; 2] {
        let (center, distance, direction) = (center.into(), radius * self.unit().sqrt(), self.direction());
        [center[0] + direction[0] * distance, center[1] + direction[1] * distance]
    }
}
