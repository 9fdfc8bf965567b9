//! Which way an agent faces and whether it walks. In a crowd its motion trembles, and neither should.

use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, mask32x8, u32x8};
use glam::Vec2;

use crate::index::cells::{load_records, store_records};
use crate::store::Handle;

/// What tells an agent's sprite from those of others in its slot, and puts its loops out of step with theirs.
#[inline(always)]
pub(super) fn seed_of(generation: u16) -> u32 {
    u32::from(generation) + 1
}

/// The share of each step's motion that goes into the running mean.
const SMOOTHING: f32 = 0.25;
/// Too little along x to turn a heading, but enough to say which side it is on.
const HAIR: f32 = 1e-20;

/// The bits of [`SpriteState::bits`] for the step count that `drift` is up to.
const FOLLOWED_AT: u32 = 0xff;
const MOVING: u32 = 1 << 8;
/// It has gone somewhere with a purpose, or aimed.
const HAS_HEADING: u32 = 1 << 9;
const FACES_LEFT: u32 = 1 << 10;
/// A pose is playing once.
const PLAYING: u32 = 1 << 11;
/// The rest are the agent's [seed](seed_of).
const SEED_SHIFT: u32 = 12;

/// What drawing remembers of an agent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct SpriteState {
    /// The running mean of its motion, in world units a step.
    drift: [f32; 2],
    /// Of its heading: y over the sum of the lengths along both axes.
    slope: f32,
    bits: u32,
}

impl SpriteState {
    /// Itself if it is the agent's, and else a new one.
    #[inline]
    pub(super) fn of(self, agent: Handle, steps: u64) -> Self {
        let seed = seed_of(agent.generation()) << SEED_SHIFT;
        let is_own = (self.bits ^ seed) >> SEED_SHIFT == 0;
        if is_own { self } else { Self { bits: seed | !steps as u32 & FOLLOWED_AT, ..Self::default() } }
    }

    #[inline(always)]
    pub(super) fn is_moving(&self) -> bool {
        self.bits & MOVING != 0
    }

    #[inline(always)]
    pub(super) fn is_playing(&self) -> bool {
        self.bits & PLAYING != 0
    }

    pub(super) fn set_playing(&mut self, is_playing: bool) {
        self.set(PLAYING, is_playing);
    }

    /// Never 0, with which a sprite would face its trembling motion. At first it is +x.
    #[inline]
    pub(super) fn heading(&self) -> Vec2 {
        let across = (1.0 - self.slope.abs()).max(HAIR);
        Vec2::new(if self.bits & FACES_LEFT != 0 { -across } else { across }, self.slope)
    }

    pub(super) fn turn_to(&mut self, heading: Vec2) {
        self.slope = heading.y / (heading.x.abs().max(HAIR) + heading.y.abs());
        self.set(FACES_LEFT, heading.x < 0.0);
        self.set(HAS_HEADING, true);
    }

    /// Takes in the last step's motion, once. Anything under `least` world units a step is a tremble.
    #[cfg(test)]
    pub(super) fn follow(&mut self, motion: Vec2, least: f32, steps: u64) {
        if self.bits as u8 == steps as u8 {
            return;
        }
        self.bits = self.bits & !FOLLOWED_AT | steps as u32 & FOLLOWED_AT;
        let (has_heading, drift) = (self.bits & HAS_HEADING != 0, Vec2::from(self.drift));
        let share = if has_heading { SMOOTHING } else { 1.0 };
        let drift = if motion == Vec2::ZERO { Vec2::ZERO } else { drift + (motion - drift) * share };
        self.drift = drift.into();
        let needed = if self.is_moving() { least * 0.5 } else { least };
        self.set(MOVING, drift.length_squared() > needed * needed);
        if self.is_moving() {
            // Going nearly straight up or down, it keeps the side that it faced.
            let is_sure = drift.x.abs() > least || !has_heading;
            self.turn_to(if is_sure { drift } else { Vec2::new(HAIR.copysign(self.heading().x), drift.y) });
        }
    }

    fn set(&mut self, flag: u32, is_set: bool) {
        self.bits = if is_set { self.bits | flag } else { self.bits & !flag };
    }
}

/// Eight sprite states. Each method gives the bits that its namesake gives for one.
#[derive(Clone, Copy)]
pub(super) struct StateLanes<S: Simd> {
    drift: [f32x8<S>; 2],
    slope: f32x8<S>,
    bits: u32x8<S>,
}

impl<S: Simd> StateLanes<S> {
    #[inline(always)]
    pub(super) fn load(simd: S, states: &[SpriteState; 8]) -> Self {
        let [x, y, slope, bits] = load_records(simd, bytemuck::cast_ref(states));
        Self { drift: [x, y], slope, bits: bits.bitcast() }
    }

    #[inline(always)]
    pub(super) fn store(self, states: &mut [SpriteState; 8]) {
        store_records([self.drift[0], self.drift[1], self.slope, self.bits.bitcast()], bytemuck::cast_mut(states));
    }

    #[inline(always)]
    pub(super) fn of(self, seeds: u32x8<S>, steps: u64) -> Self {
        let (seeds, zero) = (seeds << SEED_SHIFT, f32x8::splat(seeds.simd, 0.0));
        let is_own = ((self.bits ^ seeds) >> SEED_SHIFT).simd_eq(0);
        Self {
            drift: [is_own.select(self.drift[0], zero), is_own.select(self.drift[1], zero)],
            slope: is_own.select(self.slope, zero),
            bits: is_own.select(self.bits, seeds | !steps as u32 & FOLLOWED_AT),
        }
    }

    #[inline(always)]
    pub(super) fn is_moving(self) -> mask32x8<S> {
        self.has(MOVING)
    }

    #[inline(always)]
    pub(super) fn is_playing(self) -> mask32x8<S> {
        self.has(PLAYING)
    }

    #[inline(always)]
    pub(super) fn heading(self) -> [f32x8<S>; 2] {
        let across = (-self.slope.abs() + 1.0).max(HAIR);
        [self.has(FACES_LEFT).select(-across, across), self.slope]
    }

    #[inline(always)]
    pub(super) fn follow(self, motion: [f32x8<S>; 2], least: f32x8<S>, steps: u64) -> Self {
        let (simd, [x, y], has_heading) = (least.simd, self.drift, self.has(HAS_HEADING));
        let (zero, no_bits) = (f32x8::splat(simd, 0.0), u32x8::splat(simd, 0));
        let share = has_heading.select(f32x8::splat(simd, SMOOTHING), f32x8::splat(simd, 1.0));
        let stands = motion[0].simd_eq(0.0) & motion[1].simd_eq(0.0);
        let x = stands.select(zero, x + (motion[0] - x) * share);
        let y = stands.select(zero, y + (motion[1] - y) * share);
        let needed = self.has(MOVING).select(least * 0.5, least);
        let is_moving = (x * x + y * y).simd_gt(needed * needed);
        let is_sure = x.abs().simd_gt(least) | !has_heading;
        let slope = is_moving.select(y / (is_sure.select(x.abs(), zero).max(HAIR) + y.abs()), self.slope);

        let bits = self.bits & !(FOLLOWED_AT | MOVING) | steps as u32 & FOLLOWED_AT;
        let bits = is_moving.select(bits | (MOVING | HAS_HEADING), bits);
        let side = x.simd_lt(0.0).select(u32x8::splat(simd, FACES_LEFT), no_bits);
        let bits = (is_moving & is_sure).select(bits & !FACES_LEFT | side, bits);
        let is_done = (self.bits & FOLLOWED_AT).simd_eq(steps as u32 & FOLLOWED_AT);
        Self {
            drift: [is_done.select(self.drift[0], x), is_done.select(self.drift[1], y)],
            slope: is_done.select(self.slope, slope),
            bits: is_done.select(self.bits, bits),
        }
    }

    #[inline(always)]
    fn has(self, flag: u32) -> mask32x8<S> {
        (self.bits & flag).simd_eq(flag)
    }
}
