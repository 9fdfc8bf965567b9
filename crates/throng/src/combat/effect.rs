//! Lasting effects, and the statuses that they show.

use crate::Error;
use crate::error::{check, check_signed, check_size};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Tags take the bits of a status set from here up.
const FIRST_TAG_BIT: u8 = 8;
const TAGS: u8 = 32 - FIRST_TAG_BIT;

/// What an effect does, and so what its strength means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum EffectKind {
    /// Nothing but its tag, for the game's own rules and for targeting.
    #[default]
    Mark,
    /// Takes `strength` health a second.
    DamageOverTime,
    /// Gives `strength` health a second.
    Regeneration,
    /// The agent neither walks, thinks nor attacks.
    Stun,
    /// Takes away the share `strength` of its speed. Under 0 it hastens.
    Slow,
    /// Shoves an agent of mass 1 `strength` world units over the effect's time, and a heavier one less. Under 0 it
    /// pulls.
    Knockback,
}

/// What happens when an agent already has an effect of the same kind and tag.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Stacking {
    /// The stronger stays. Of equals, the one that ends later.
    #[default]
    Strongest,
    /// The new one takes the place of the old.
    Replace,
    /// Their times add up, at the greater strength.
    Extend,
    /// Their strengths add up, to [`Effect::max_stacks`], and the time starts again.
    Stack,
    /// The new one is dropped.
    Ignore,
}

definition! {
    /// Something that stays on an agent for a time. Effects of different kinds or tags run side by side.
    #[derive(Copy)]
    pub struct Effect {
        /// What it does.
        pub kind: EffectKind = EffectKind::Mark,
        /// How much, in the sense that its `kind` gives.
        pub strength: f32 = 0.0,
        /// Seconds that it lasts. All but knockback may be endless.
        #[range("an effect's time", 0)]
        pub seconds: f32 = 1.0,
        /// The game's own number for it, which tells burning from poison and shows among the statuses.
        ///
        /// See [`Statuses::tag`].
        #[range("an effect's tag", 0, 23)]
        pub tag: Option<u8> = None => into,
        /// How it meets another of its kind and tag.
        pub stacking: Stacking = Stacking::Strongest,
        /// The most that [`Stacking::Stack`] adds up.
        pub max_stacks: u32 = u32::MAX,
        /// The chance that it takes.
        #[range("an effect's chance", 0, 1)]
        pub chance: f32 = 1.0,
        /// Seconds between doses of damage or regeneration. The last dose comes as it ends.
        #[range("an effect's interval", 0, 1e9)]
        pub interval: f32 = 0.5,
        /// The type of its damage over time.
        pub damage_type: u8 = 0,
        /// In a `World`, knocks an agent that follows a path or a field back along it, not the way the blow went.
        pub backward: bool = false,
    }
}

impl Effect {
    /// Takes so much health a second.
    pub fn damage_over_time(per_second: f32, seconds: f32) -> Self {
        Self::default().kind(EffectKind::DamageOverTime).strength(per_second).seconds(seconds)
    }

    /// Gives so much health a second.
    pub fn regeneration(per_second: f32, seconds: f32) -> Self {
        Self::damage_over_time(per_second, seconds).kind(EffectKind::Regeneration)
    }

    /// Stops an agent walking, thinking and attacking.
    pub fn stun(seconds: f32) -> Self {
        Self::default().kind(EffectKind::Stun).seconds(seconds)
    }

    /// Takes away a share of an agent's speed.
    pub fn slow(share: f32, seconds: f32) -> Self {
        Self::default().kind(EffectKind::Slow).strength(share).seconds(seconds)
    }

    /// Shoves an agent of mass 1 so many world units, in 0.15 seconds.
    pub fn knockback(distance: f32) -> Self {
        Self::default().kind(EffectKind::Knockback).strength(distance).seconds(0.15)
    }

    /// Shows a tag, and does nothing else.
    pub fn mark(tag: u8, seconds: f32) -> Self {
        Self::default().tag(tag).seconds(seconds)
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        let (strength, name) = (self.strength, "an effect's strength");
        match self.kind {
            EffectKind::Slow => check((-100.0..=1.0).contains(&strength), name, strength, "between -100 and 1")?,
            EffectKind::Knockback => {
                check_signed(name, strength).and(check_size("a knockback's time", self.seconds))?
            }
            _ => check_size(name, strength)?,
        }
        self.check_ranges()
    }

    /// What it shows while it lasts, which also tells it from every effect that it does not stack with.
    #[inline]
    pub(super) fn statuses(&self) -> Statuses {
        Statuses::of(self.kind) | self.tag.map_or(Statuses::NONE, Statuses::tag)
    }
}

/// A set of the kinds and tags of effects. In a data file it is a list, such as `["stun", "slow", 3]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Statuses(pub u32);

impl Statuses {
    /// The empty set.
    pub const NONE: Self = Self(0);
    /// Every kind and tag.
    pub const ALL: Self = Self(u32::MAX);
    /// Under a mark.
    pub const MARK: Self = Self::of(EffectKind::Mark);
    /// Under damage over time.
    pub const DAMAGE_OVER_TIME: Self = Self::of(EffectKind::DamageOverTime);
    /// Under an effect of regeneration.
    pub const REGENERATION: Self = Self::of(EffectKind::Regeneration);
    /// Stunned.
    pub const STUN: Self = Self::of(EffectKind::Stun);
    /// Slowed or hastened.
    pub const SLOW: Self = Self::of(EffectKind::Slow);
    /// Being knocked back.
    pub const KNOCKBACK: Self = Self::of(EffectKind::Knockback);

    /// Under an effect with this tag. A tag from 24 up gives the empty set.
    pub const fn tag(tag: u8) -> Self {
        if tag < TAGS { Self(1 << (FIRST_TAG_BIT + tag)) } else { Self::NONE }
    }

    /// Whether the two sets share a status.
    #[inline]
    pub const fn matches(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub(super) const fn of(kind: EffectKind) -> Self {
        Self(1 << kind as u8)
    }
}

impl std::ops::BitOr for Statuses {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(untagged, expecting = "a kind of effect, such as \"stun\", or a tag under 24")]
enum Status {
    Kind(EffectKind),
    Tag(u8),
}

impl Status {
    fn set(self) -> Statuses {
        match self {
            Self::Kind(kind) => Statuses::of(kind),
            Self::Tag(tag) => Statuses::tag(tag),
        }
    }
}

impl Serialize for Statuses {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use EffectKind::{DamageOverTime, Knockback, Mark, Regeneration, Slow, Stun};
        if !serializer.is_human_readable() {
            return self.0.serialize(serializer);
        }
        let kinds = [Mark, DamageOverTime, Regeneration, Stun, Slow, Knockback].map(Status::Kind);
        let all = kinds.into_iter().chain((0..TAGS).map(Status::Tag));
        serializer.collect_seq(all.filter(|status| status.set().matches(*self)))
    }
}

impl<'de> Deserialize<'de> for Statuses {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            return u32::deserialize(deserializer).map(Self);
        }
        Vec::<Status>::deserialize(deserializer)?.into_iter().try_fold(Self::NONE, |set, status| match status {
            Status::Tag(tag) if tag >= TAGS => Err(serde::de::Error::custom(format!("tag {tag} is not under {TAGS}"))),
            _ => Ok(set | status.set()),
        })
    }
}
