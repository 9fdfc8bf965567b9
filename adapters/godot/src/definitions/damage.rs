use super::{Mirror, each, if_set, made};
use crate::convert::{Result, typed, whole};
use godot::prelude::*;
use throng::combat::{Contact, Damage, Statuses};

resource! {
    /// What one hit does to its victim.
    ThrongDamage {
        /// What it leaves on the victim.
        #[export]
        effects: Array<Option<Gd<ThrongEffect>>>,
    }
    mirrors Damage {}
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

resource! {
    /// Something that stays on an agent for a time. Effects of different kinds or tags run side by side.
    ThrongEffect {}
    mirrors Effect {}
}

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

resource! {
    /// A rule that agents hurt others by touching them.
    ///
    /// As a kind's `contact` it holds for that kind. One that no kind has holds for all, once it is given to
    /// `ThrongWorld2D.define`.
    ThrongContact {
        /// What a touch does.
        #[export]
        damage: Option<Gd<ThrongDamage>>,
    }
    mirrors Contact except [kind] {
        victims,
    }
}

impl ThrongContact {
    pub fn translate(&self) -> Result<Contact> {
        Ok(self.mirrored()?.damage(ThrongDamage::or_none(&self.damage)?))
    }
}
