//! What a blow does, and what its victim can stand.

use super::{Effect, PickupKind, Statuses};
use crate::Error;
use crate::error::{MAX_COORDINATE, check};
use crate::store::KindId;

definition! {
    /// What one hit does to its victim.
    pub struct Damage {
        /// Health taken, before criticals, armour and resistance.
        #[range("the amount of damage", 0, 1e9)]
        pub amount: f32 = 0.0,
        /// The game's own number for fire, frost and so on: a place in [`Vitals::resistances`].
        pub damage_type: u8 = 0,
        /// The chance of a critical hit.
        #[range("the chance of a critical hit", 0, 1)]
        pub critical_chance: f32 = 0.0,
        /// What a critical hit multiplies the amount by.
        #[range("the critical multiplier", 0, 1e9)]
        pub critical_multiplier: f32 = 2.0,
        /// Whether it passes through armour.
        pub ignores_armor: bool = false,
        /// What it leaves on the victim.
        pub effects: Vec<Effect> = Vec::new() => into,
    }
}

impl Damage {
    /// Plain damage. A number converts into the same.
    pub fn new(amount: f32) -> Self {
        Self::default().amount(amount)
    }

    /// Adds an effect.
    #[must_use]
    pub fn effect(mut self, effect: Effect) -> Self {
        self.effects.push(effect);
        self
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        self.check_ranges()?;
        self.effects.iter().enumerate().try_for_each(|(place, effect)| effect.check().map_err(|error| error.at(place)))
    }
}

impl From<f32> for Damage {
    fn from(amount: f32) -> Self {
        Self::new(amount)
    }
}

impl From<Effect> for Damage {
    /// No damage, but the effect.
    fn from(effect: Effect) -> Self {
        Self::default().effect(effect)
    }
}

definition! {
    /// How much a kind of agent can stand, and what its death does.
    pub struct Vitals {
        /// Its health when spawned, and its maximum. Infinite health never runs out.
        pub health: f32 = 100.0,
        /// Health regained each second.
        #[range("regeneration", 0, 1e9)]
        pub regeneration: f32 = 0.0,
        /// Taken off each hit, down to 0. Damage over time passes through it.
        #[range("armour", 0, 1e9)]
        pub armor: f32 = 0.0,
        /// By damage type, the share of damage turned away after armour: 1 is immunity, under 0 a weakness. Types
        /// past the end have 0.
        pub resistances: Vec<f32> = Vec::new() => into,
        /// Effects that would give one of these statuses do not take.
        pub immunities: Statuses = Statuses::NONE,
        /// Seconds after a hit that hurts in which no other lands.
        #[range("the time of invulnerability", 0)]
        pub invulnerability: f32 = 0.0,
        /// Whether a `World` despawns it on death. If not it lies still, out of the fight, until it is given health.
        pub despawns: bool = true,
        /// The pickup that a `World` drops where it dies.
        pub loot: Option<PickupKind> = None => into,
        /// The value of that pickup.
        pub loot_value: u32 = 1,
        /// The chance of that drop.
        #[range("the chance of loot", 0, 1)]
        pub loot_chance: f32 = 1.0,
        /// The kind that a `World` spawns where it dies, with the same steering.
        pub splits_into: Option<KindId> = None => into,
        /// How many of that kind.
        #[range("the number of pieces", 0, 1024)]
        pub pieces: u32 = 2,
    }
}

impl Vitals {
    /// So much health, and no defences.
    pub fn new(health: f32) -> Self {
        Self::default().health(health)
    }

    /// Sets the resistance to one damage type.
    #[must_use]
    pub fn resist(mut self, damage_type: u8, share: f32) -> Self {
        *super::slot_in(&mut self.resistances, damage_type.into()) = share;
        self
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        check_maximum_health(self.health)?;
        self.check_ranges()?;
        for (damage_type, &share) in self.resistances.iter().enumerate() {
            check((-MAX_COORDINATE..=1.0).contains(&share), "the resistance", share, "between -1e9 and 1")
                .map_err(|error| error.at(damage_type))?;
        }
        Ok(())
    }

    /// What is left of `amount` after armour and resistance.
    #[inline]
    pub(super) fn soften(&self, amount: f32, damage_type: u8, ignores_armor: bool) -> f32 {
        let through = if ignores_armor { amount } else { amount - self.armor };
        let resisted = self.resistances.get(usize::from(damage_type)).copied().unwrap_or(0.0);
        if through > 0.0 { through * (1.0 - resisted) } else { 0.0 }
    }
}

pub(super) fn check_maximum_health(health: f32) -> Result<(), Error> {
    check(health > 0.0, "the maximum health", health, "more than 0")
}
