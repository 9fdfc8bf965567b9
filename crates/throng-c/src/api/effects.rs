//! Effects, and the statuses that they show.

use super::*;
use throng::combat::{Effect, EffectKind, Stacking, Statuses};

/// A set of the kinds and tags of effects, one to a bit. Combine the `THRONG_STATUSES_` constants and those of
/// `throng_statuses_tag` with `|`.
pub type ThrongStatuses = u32;

/// The status of an agent under a mark.
pub const THRONG_STATUSES_MARK: ThrongStatuses = 1;
/// The status of an agent under damage over time.
pub const THRONG_STATUSES_DAMAGE_OVER_TIME: ThrongStatuses = 2;
/// The status of an agent under regeneration.
pub const THRONG_STATUSES_REGENERATION: ThrongStatuses = 4;
/// The status of an agent that is stunned.
pub const THRONG_STATUSES_STUN: ThrongStatuses = 8;
/// The status of an agent that is slowed or hastened.
pub const THRONG_STATUSES_SLOW: ThrongStatuses = 16;
/// The status of an agent that is being knocked back.
pub const THRONG_STATUSES_KNOCKBACK: ThrongStatuses = 32;

const _: () = assert!(
    THRONG_STATUSES_MARK == Statuses::MARK.0
        && THRONG_STATUSES_DAMAGE_OVER_TIME == Statuses::DAMAGE_OVER_TIME.0
        && THRONG_STATUSES_REGENERATION == Statuses::REGENERATION.0
        && THRONG_STATUSES_STUN == Statuses::STUN.0
        && THRONG_STATUSES_SLOW == Statuses::SLOW.0
        && THRONG_STATUSES_KNOCKBACK == Statuses::KNOCKBACK.0
);

/// What an effect does, and so what its strength means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum ThrongEffectKind {
    /// Nothing but its tag, for the game's own rules and for targeting.
    Mark = 0,
    /// Takes `strength` health a second.
    DamageOverTime = 1,
    /// Gives `strength` health a second.
    Regeneration = 2,
    /// The agent neither walks, thinks nor attacks.
    Stun = 3,
    /// Takes away the share `strength` of its speed. Under 0 it hastens.
    Slow = 4,
    /// Shoves an agent of mass 1 `strength` world units over the effect's time, and a heavier one less. Under 0 it
    /// pulls.
    Knockback = 5,
}

choices!(ThrongEffectKind as EffectKind { Mark, DamageOverTime, Regeneration, Stun, Slow, Knockback });

/// The status that effects with a tag show. A tag from 24 up gives the empty set.
#[unsafe(no_mangle)]
pub extern "C" fn throng_statuses_tag(tag: u8) -> ThrongStatuses {
    Statuses::tag(tag).0
}

/// What happens when an agent already has an effect of the same kind and tag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum ThrongStacking {
    /// The stronger stays. Of equals, the one that ends later.
    Strongest = 0,
    /// The new one takes the place of the old.
    Replace = 1,
    /// Their times add up, at the greater strength.
    Extend = 2,
    /// Their strengths add up, to `ThrongEffect.max_stacks`, and the time starts again.
    Stack = 3,
    /// The new one is dropped.
    Ignore = 4,
}

choices!(ThrongStacking as Stacking { Strongest, Replace, Extend, Stack, Ignore });

/// Something that stays on an agent for a time.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongEffect {
    /// The size of this struct in the caller's header.
    pub size: u32,
    /// What it does.
    pub kind: Unchecked<ThrongEffectKind>,
    /// How much; see `ThrongEffectKind`.
    pub strength: f32,
    /// How long it lasts. All but knockback may be endless.
    pub seconds: f32,
    /// The game's own number for it, under 24, which tells burning from poison; or `THRONG_NONE`.
    pub tag: u32,
    /// How it meets another of its kind and tag.
    pub stacking: Unchecked<ThrongStacking>,
    /// The most that `THRONG_STACKING_STACK` adds up.
    pub max_stacks: u32,
    /// The chance that it takes, from 0 to 1.
    pub chance: f32,
    /// Seconds between doses of damage or regeneration. The last dose comes as it ends.
    pub interval: f32,
    /// The type of its damage over time.
    pub damage_type: u8,
    /// Knocks an agent that follows a path or a field back along it, not the way the blow went.
    pub backward: Flag,
}

definition!(ThrongEffect as Effect {
    kind, strength, seconds, tag, stacking, max_stacks, chance, interval, damage_type, backward
});

/// Fills a `ThrongEffect` with its defaults.
#[unsafe(no_mangle)]
pub extern "C" fn throng_effect_init(out: Out<ThrongEffect>, item_size: usize) -> ThrongStatus {
    init(out, item_size)
}

/// Gives the statuses of the effects on an agent.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_statuses(
    world: Object<ThrongWorld>,
    agent: ThrongHandle,
    found: Out<ThrongStatuses>,
) -> ThrongStatus {
    world.ask(agent, |world, agent, _| found.put(world.statuses(agent).0))
}

/// Puts an effect on agents, with no hit.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_apply_effect(
    world: Object<ThrongWorld>,
    agents: In<ThrongSelection>,
    effect: In<ThrongEffect>,
    count: Out<usize>,
) -> ThrongStatus {
    world.edit(agents, count, |world, agents, context| {
        Ok(world.apply_effect(agents, required(effect, "effect", context)?)?)
    })
}

/// Ends the effects on agents that show any of `statuses`.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_cure(
    world: Object<ThrongWorld>,
    agents: In<ThrongSelection>,
    statuses: ThrongStatuses,
    count: Out<usize>,
) -> ThrongStatus {
    world.edit(agents, count, |world, agents, _| Ok(world.cure(agents, Statuses(statuses))))
}
