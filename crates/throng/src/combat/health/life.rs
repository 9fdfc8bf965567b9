//! One agent's health.

use crate::combat::time::{Instant, NEVER};
use crate::combat::{Statuses, Vitals};
use crate::store::Handle;
use serde::Serialize;
use std::sync::LazyLock;

static IMMORTAL: LazyLock<Vitals> = LazyLock::new(|| Vitals::new(f32::INFINITY));

#[inline]
pub(super) fn vitals_at(definitions: &[Vitals], place: u32) -> &Vitals {
    definitions.get(place as usize).unwrap_or_else(|| &IMMORTAL)
}

/// An agent's health now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Health {
    /// What is left. At 0 the agent is dead.
    pub current: f32,
    /// The most it can have.
    pub maximum: f32,
}

impl Health {
    /// The share left, from 0 to 1.
    pub fn share(self) -> f32 {
        if self.current < self.maximum { self.current / self.maximum } else { 1.0 }
    }
}

/// The most health that can be put down to rounding.
const MAX_CRUMB: f32 = 0.001;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(super) struct Life {
    /// [`Handle::NONE`] in a slot that is not enrolled.
    pub(super) agent: Handle,
    /// As of `since`. Regeneration is added when it is read, so it costs a step nothing. It is wide, so
    /// that small hits count against a large maximum.
    pub(super) health: f64,
    pub(super) maximum: f32,
    pub(super) since: Instant,
    pub(super) safe_until: Instant,
    /// `NEVER` until it is hurt.
    pub(super) hurt_at: Instant,
    /// Its place in the definitions, or `NO_VITALS`.
    pub(super) vitals: u32,
    pub(super) statuses: Statuses,
    pub(super) pace: f32,
}

impl Life {
    /// As an agent is enrolled.
    #[inline]
    pub(super) fn fresh(agent: Handle, vitals: u32, definitions: &[Vitals]) -> Self {
        let maximum = vitals_at(definitions, vitals).health;
        Self { agent, vitals, health: maximum.into(), maximum, hurt_at: NEVER, pace: 1.0, ..Self::default() }
    }

    /// Whether nothing tells it from a [`fresh`](Self::fresh) one. At full health `since` does not.
    #[inline]
    pub(super) fn is_fresh(&self, vitals: &Vitals) -> bool {
        (self.hurt_at, self.safe_until, self.statuses, self.pace) == (NEVER, 0, Statuses::NONE, 1.0)
            && (self.health, self.maximum) == (vitals.health.into(), vitals.health)
    }

    #[inline]
    pub(super) fn is_dead(&self) -> bool {
        self.health <= 0.0
    }

    #[inline]
    pub(super) fn is_helpless(&self) -> bool {
        self.is_dead() || self.statuses.matches(Statuses::STUN)
    }

    #[inline]
    pub(super) fn health_at(&self, now: Instant, vitals: &Vitals) -> f64 {
        if vitals.regeneration == 0.0 || self.is_dead() {
            return self.health;
        }
        let seconds = now.saturating_sub(self.since) as f64 * 1e-6;
        (self.health + f64::from(vitals.regeneration) * seconds).min(self.maximum.into())
    }

    /// Whether it killed.
    #[inline]
    pub(super) fn wound(&mut self, damage: f32, vitals: &Vitals, now: Instant) -> bool {
        let health = self.health_at(now, vitals);
        let left = if health == f64::INFINITY { health } else { health - f64::from(damage) };
        // Ten hits of 0.7 kill an agent of 7, though as an `f32` each is a little less.
        let crumb = (self.maximum * f32::EPSILON).min(MAX_CRUMB).min(0.5 * damage);
        (self.health, self.since, self.hurt_at) = (if left > crumb.into() { left } else { 0.0 }, now, now);
        self.is_dead()
    }
}
