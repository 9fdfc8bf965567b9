use super::{Choice, Mirror, each, if_set, made};
use crate::convert::{Result, typed, whole};
use godot::prelude::*;
use throng::combat::{Contact, Damage, Effect, EffectKind, Stacking, Statuses};

definition! {
    /// What one hit does to its victim.
    ThrongDamage {
        /// What it leaves on the victim.
        #[export]
        effects: Array<Option<Gd<ThrongEffect>>>,
    }
    mirrors Damage {
        /// Health taken, before criticals, armour and resistance.
        amount: f32,
        /// The game's own number for fire, frost and so on: a place in `ThrongVitals.resistances`.
        damage_type: i64 [range = (0.0, 255.0)],
        /// The chance of a critical hit.
        critical_chance: f32 [range = (0.0, 1.0)],
        /// What a critical hit multiplies the amount by.
        critical_multiplier: f32,
        /// Whether it passes through armour.
        ignores_armor: bool,
    }
}

#[godot_api(secondary)]
impl ThrongDamage {
    /// Plain damage.
    #[func]
    fn of(amount: f32) -> Gd<Self> {
        made(|damage: &mut Self| damage.amount = amount)
    }
}

impl ThrongDamage {
    pub fn translate(&self) -> Result<Damage> {
        Ok(self.mirrored()?.effects(each(&self.effects, ThrongEffect::mirrored)?))
    }

    /// No damage, if unset.
    pub fn or_none(damage: &Option<Gd<Self>>) -> Result<Damage> {
        Ok(if_set(damage, Self::translate)?.unwrap_or_default())
    }

    /// A `ThrongDamage` or a number.
    pub fn read(value: &Variant) -> Result<Damage> {
        match value.try_to::<Gd<Self>>() {
            Ok(damage) => damage.bind().translate(),
            Err(_) => typed(value, "the damage").map(Damage::new),
        }
    }
}

definition! {
    /// Something that stays on an agent for a time. Effects of different kinds or tags run side by side.
    ThrongEffect {}
    mirrors Effect {
        /// What it does, and so what its strength means.
        #[var(hint = ENUM, hint_string = EffectKind::menu())]
        kind: i64,
        /// How much.
        strength: f32,
        /// How long it lasts. All but knockback may last `INF`.
        seconds: f32,
        /// The game's own number for it, which tells burning from poison. -1 is none.
        tag: i64 [range = (-1.0, 23.0)],
        /// How it meets another of its kind and tag.
        #[var(hint = ENUM, hint_string = Stacking::menu())]
        stacking: i64,
        /// The most that `STACKING_STACK` adds up. -1 is no limit.
        max_stacks: i64,
        /// The chance that it takes.
        chance: f32 [range = (0.0, 1.0)],
        /// Seconds between doses of damage or regeneration.
        interval: f32,
        /// The type of its damage over time.
        damage_type: i64 [range = (0.0, 255.0)],
        /// Whether a knockback goes back along the victim's path or field, and not the way of the blow.
        backward: bool,
    }
}

choices!(ThrongEffect, EffectKind {
    /// Nothing but its tag.
    KIND_MARK = 0 => EffectKind::Mark,
    /// Takes `strength` health a second.
    KIND_DAMAGE_OVER_TIME = 1 => EffectKind::DamageOverTime,
    /// Gives `strength` health a second.
    KIND_REGENERATION = 2 => EffectKind::Regeneration,
    /// The agent neither walks, thinks nor attacks.
    KIND_STUN = 3 => EffectKind::Stun,
    /// Takes away the share `strength` of its speed.
    KIND_SLOW = 4 => EffectKind::Slow,
    /// Shoves an agent of mass 1 `strength` pixels.
    KIND_KNOCKBACK = 5 => EffectKind::Knockback,
});

choices!(ThrongEffect, Stacking {
    /// The stronger stays.
    STACKING_STRONGEST = 0 => Stacking::Strongest,
    /// The new one stays.
    STACKING_REPLACE = 1 => Stacking::Replace,
    /// Their times add up.
    STACKING_EXTEND = 2 => Stacking::Extend,
    /// Their strengths add up.
    STACKING_STACK = 3 => Stacking::Stack,
    /// The old one stays.
    STACKING_IGNORE = 4 => Stacking::Ignore,
});

#[godot_api(secondary)]
impl ThrongEffect {
    /// The status of an agent under a mark. Statuses are bits, to combine with `|`.
    #[constant]
    const STATUSES_MARK: u32 = Statuses::MARK.0;
    /// The status of an agent under damage over time.
    #[constant]
    const STATUSES_DAMAGE_OVER_TIME: u32 = Statuses::DAMAGE_OVER_TIME.0;
    /// The status of an agent under regeneration.
    #[constant]
    const STATUSES_REGENERATION: u32 = Statuses::REGENERATION.0;
    /// The status of a stunned agent.
    #[constant]
    const STATUSES_STUN: u32 = Statuses::STUN.0;
    /// The status of a slowed or hastened agent.
    #[constant]
    const STATUSES_SLOW: u32 = Statuses::SLOW.0;
    /// The status of an agent that is being knocked back.
    #[constant]
    const STATUSES_KNOCKBACK: u32 = Statuses::KNOCKBACK.0;

    /// An effect of one of the kinds above.
    #[func]
    fn of(kind: i64, strength: f32, seconds: f32) -> Gd<Self> {
        made(|effect: &mut Self| (effect.kind, effect.strength, effect.seconds) = (kind, strength, seconds))
    }

    /// The status of an agent under an effect with this tag, or 0 if there is no such tag.
    #[func]
    fn statuses_tag(tag: i64) -> i64 {
        whole(tag, "the tag").map_or(Statuses::NONE, Statuses::tag).show()
    }
}

definition! {
    /// A rule that agents hurt others by touching them.
    ///
    /// As a kind's `contact` it holds for that kind. Given to `ThrongWorld2D.define`, it holds for all.
    ThrongContact {
        /// What a touch does.
        #[export]
        damage: Option<Gd<ThrongDamage>>,
    }
    mirrors Contact {
        /// The layers of those who are hurt.
        victims: i64 [flags_2d_physics],
        /// The layers of those who hurt.
        attackers: i64 [flags_2d_physics],
        /// Seconds until the same attacker can hurt the same victim again.
        cooldown: f32,
        /// The game's own number, which its hits carry.
        data: i64,
    }
}

impl ThrongContact {
    pub fn translate(&self) -> Result<Contact> {
        Ok(self.mirrored()?.damage(ThrongDamage::or_none(&self.damage)?))
    }
}
