//! The agents under one kind and tag of effect: a dense list to tick, and a column by slot to find one in it.

use crate::combat::time::{Instant, after, micros};
use crate::combat::{Effect, EffectKind, Hit, Stacking, Statuses, slot_in};
use crate::error::MAX_COORDINATE;
use crate::macros::reserve_total;
use crate::store::Handle;
use glam::Vec2;
use serde::Serialize;

/// One effect on one agent.
#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Affliction {
    pub(super) agent: Handle,
    pub(super) attacker: Handle,
    pub(super) data: u64,
    pub(super) until: Instant,
    pub(super) dosed_at: Instant,
    pub(super) interval: f32,
    pub(super) strength: f32,
    /// What is left of a knockback, for mass 1.
    pub(super) shove: [f32; 2],
    /// Whether that knockback is to follow the agent's path.
    pub(super) is_backward: bool,
    pub(super) stacks: u32,
    pub(super) damage_type: u8,
}

impl Affliction {
    #[inline]
    pub(super) fn new(effect: &Effect, hit: &Hit, direction: Vec2, now: Instant) -> Self {
        let is_knockback = effect.kind == EffectKind::Knockback;
        Self {
            agent: hit.victim,
            attacker: hit.attacker,
            data: hit.data,
            until: after(now, effect.seconds),
            dosed_at: now,
            interval: effect.interval,
            strength: effect.strength,
            shove: if is_knockback { (direction * effect.strength).into() } else { [0.0; 2] },
            is_backward: effect.backward,
            stacks: 1,
            damage_type: effect.damage_type,
        }
    }

    /// Doses keep their beat whatever happens, or an effect renewed every step would never deal one.
    #[inline]
    fn meet(&mut self, new: Self, effect: &Effect) {
        let (old, new) = (*self, Self { dosed_at: self.dosed_at, ..new });
        let (old_strength, new_strength) = (old.strength.abs(), new.strength.abs());
        let both_shoves = || (Vec2::from(old.shove) + Vec2::from(new.shove)).clamp_length_max(MAX_COORDINATE).into();
        *self = match effect.stacking {
            Stacking::Strongest if new_strength > old_strength => new,
            Stacking::Strongest if new_strength == old_strength && new.until > old.until => new,
            Stacking::Strongest | Stacking::Ignore => old,
            Stacking::Replace => new,
            Stacking::Extend => Self {
                until: old.until.saturating_add(micros(effect.seconds)),
                strength: if new_strength > old_strength { new.strength } else { old.strength },
                shove: both_shoves(),
                ..new
            },
            Stacking::Stack if old.stacks >= effect.max_stacks => Self { until: new.until.max(old.until), ..old },
            Stacking::Stack => Self {
                until: new.until.max(old.until),
                strength: (old.strength + new.strength).clamp(-MAX_COORDINATE, MAX_COORDINATE),
                shove: both_shoves(),
                stacks: old.stacks + 1,
                ..new
            },
        };
    }
}

state! {
    #[derive(Debug, Serialize)]
    pub(super) struct Afflicted {
        pub(super) kind: EffectKind,
        pub(super) statuses: Statuses,
        pub(super) members: Vec<Affliction>,
        /// When each member next needs a look. Kept apart, so that a step in which none does reads little.
        pub(super) due: Vec<Instant>,
        /// By slot, the place in `members` plus one, or 0.
        pub(super) places: Vec<u32>,
    }
}

impl Afflicted {
    pub(super) fn new(effect: &Effect) -> Self {
        Self {
            kind: effect.kind,
            statuses: effect.statuses(),
            members: Vec::new(),
            due: Vec::new(),
            places: Vec::new(),
        }
    }

    pub(super) fn reserve(&mut self, slots: usize) {
        reserve_total(&mut self.members, slots);
        reserve_total(&mut self.due, slots);
        reserve_total(&mut self.places, slots);
    }

    pub(super) fn has_doses(&self) -> bool {
        matches!(self.kind, EffectKind::DamageOverTime | EffectKind::Regeneration)
    }

    #[inline]
    pub(super) fn place_of(&self, agent: Handle) -> Option<usize> {
        Some(self.places.get(agent.slot() as usize)?.checked_sub(1)? as usize)
    }

    #[inline]
    pub(super) fn add(&mut self, new: Affliction, effect: &Effect) {
        let place = self.place_of(new.agent).inspect(|&place| self.members[place].meet(new, effect));
        let place = place.unwrap_or_else(|| {
            self.members.push(new);
            self.due.push(0);
            *slot_in(&mut self.places, new.agent.slot()) = self.members.len() as u32;
            self.members.len() - 1
        });
        self.schedule(place);
    }

    #[inline]
    pub(super) fn schedule(&mut self, place: usize) {
        let member = &self.members[place];
        let dose = self.has_doses().then(|| after(member.dosed_at, member.interval));
        self.due[place] = dose.map_or(member.until, |dose| dose.min(member.until));
    }

    /// The last member takes its place.
    #[inline]
    pub(super) fn remove(&mut self, place: usize) {
        self.places[self.members.swap_remove(place).agent.slot() as usize] = 0;
        self.due.swap_remove(place);
        if let Some(moved) = self.members.get(place) {
            self.places[moved.agent.slot() as usize] = place as u32 + 1;
        }
    }

    pub(super) fn is_sound(&self, is_enrolled: impl Fn(Handle) -> bool) -> bool {
        let is_sound = |(place, member): (usize, &Affliction)| {
            let numbers = [member.strength, member.interval, member.shove[0], member.shove[1]];
            self.place_of(member.agent) == Some(place)
                && is_enrolled(member.agent)
                && (member.strength >= 0.0 || !self.has_doses())
                && numbers.iter().all(|number| number.abs() <= 2.0 * MAX_COORDINATE)
        };
        self.statuses.matches(Statuses::of(self.kind))
            && self.due.len() == self.members.len()
            && self.places.iter().filter(|&&place| place != 0).count() == self.members.len()
            && self.members.iter().enumerate().all(is_sound)
    }
}
