//! Health, damage and effects.

use super::*;
use throng::KindId;
use throng::combat::{Contact, ContactId, Damage, Effect, EffectKind, Health, Shot, Stacking, Statuses, Vitals};

/// A set of the kinds and tags of effects, one to a bit. Combine those of `throng_statuses_of` and
/// `throng_statuses_tag` with `|`.
pub type ThrongStatuses = u32;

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

/// The status that effects of a kind show. An unknown kind gives the empty set.
#[unsafe(no_mangle)]
pub extern "C" fn throng_statuses_of(kind: Unchecked<ThrongEffectKind>) -> ThrongStatuses {
    let statuses = match kind.import("kind", Context::default()) {
        Ok(ThrongEffectKind::Mark) => Statuses::MARK,
        Ok(ThrongEffectKind::DamageOverTime) => Statuses::DAMAGE_OVER_TIME,
        Ok(ThrongEffectKind::Regeneration) => Statuses::REGENERATION,
        Ok(ThrongEffectKind::Stun) => Statuses::STUN,
        Ok(ThrongEffectKind::Slow) => Statuses::SLOW,
        Ok(ThrongEffectKind::Knockback) => Statuses::KNOCKBACK,
        Err(_) => Statuses::NONE,
    };
    statuses.0
}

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

/// What one hit does to its victim.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongDamage {
    /// The size of this struct in the caller's header.
    pub size: u32,
    /// Health taken, before criticals, armour and resistance.
    pub amount: f32,
    /// What it leaves on the victim.
    pub effects: In<ThrongEffect>,
    /// The length of `effects`.
    pub effect_count: usize,
    /// The chance of a critical hit, from 0 to 1.
    pub critical_chance: f32,
    /// What a critical hit multiplies the amount by.
    pub critical_multiplier: f32,
    /// The game's own number for fire, frost and so on: a place in `ThrongVitals.resistances`.
    pub damage_type: u8,
    /// Whether it passes through armour.
    pub ignores_armor: Flag,
}

definition!(ThrongDamage as Damage { amount, critical_chance, critical_multiplier, damage_type, ignores_armor }
lists { effects by effect_count });

/// Fills a `ThrongDamage` with its defaults.
#[unsafe(no_mangle)]
pub extern "C" fn throng_damage_init(out: Out<ThrongDamage>, item_size: usize) -> ThrongStatus {
    init(out, item_size)
}

/// How much a kind of agent can stand, and what its death does.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongVitals {
    /// The size of this struct in the caller's header.
    pub size: u32,
    /// Its health when spawned, and its maximum. Infinite health never runs out.
    pub health: f32,
    /// By damage type, the share of damage turned away after armour: 1 is immunity, under 0 a weakness. Types past the
    /// end have 0.
    pub resistances: In<f32>,
    /// The length of `resistances`.
    pub resistance_count: usize,
    /// Health regained each second.
    pub regeneration: f32,
    /// Taken off each hit, down to 0. Damage over time passes through it.
    pub armor: f32,
    /// Effects that would give one of these statuses do not take.
    pub immunities: ThrongStatuses,
    /// Seconds after a hit that hurts in which no other lands.
    pub invulnerability: f32,
    /// The kind of pickup that is dropped where it dies, or `THRONG_NONE`.
    pub loot: u32,
    /// The value of that pickup.
    pub loot_value: u32,
    /// The chance of that drop, from 0 to 1.
    pub loot_chance: f32,
    /// The kind that is spawned where it dies, with the same steering, or `THRONG_NONE`.
    pub splits_into: u32,
    /// How many of that kind, up to 1,024.
    pub pieces: u32,
    /// Whether the world despawns it on death. If not it lies still, out of the fight, until it is given health.
    pub despawns: Flag,
}

definition!(ThrongVitals as Vitals {
    health, regeneration, armor, immunities, invulnerability, loot, loot_value, loot_chance, splits_into, pieces,
    despawns
} lists { resistances by resistance_count });

/// Fills a `ThrongVitals` with its defaults.
#[unsafe(no_mangle)]
pub extern "C" fn throng_vitals_init(out: Out<ThrongVitals>, item_size: usize) -> ThrongStatus {
    init(out, item_size)
}

/// Where a projectile is launched or an area is cast, and by whom.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongShot {
    /// The size of this struct in the caller's header.
    pub size: u32,
    /// Multiplies its damage.
    pub power: f32,
    /// Where it starts.
    pub from: ThrongPoint,
    /// The way it points, of any length. Zero points along +x.
    pub direction: ThrongPoint,
    /// Who is credited with its hits, and is never hit by it. Orbits, returns and anchors follow this agent.
    pub owner: ThrongHandle,
    /// Whom it is meant for.
    pub target: ThrongHandle,
    /// The game's own number, which its hits carry.
    pub data: u64,
}

definition!(ThrongShot as Shot { power, from, direction, owner, target, data });

/// Fills a `ThrongShot` with its defaults.
#[unsafe(no_mangle)]
pub extern "C" fn throng_shot_init(out: Out<ThrongShot>, item_size: usize) -> ThrongStatus {
    init(out, item_size)
}

/// A rule that agents on some layers hurt those on others by touching them.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongContact {
    /// The size of this struct in the caller's header.
    pub size: u32,
    /// The layers of those who hurt.
    pub attackers: ThrongLayers,
    /// The layers of those who are hurt.
    pub victims: ThrongLayers,
    /// Only attackers of this kind or of a kind below it, unless it is `THRONG_NONE`.
    pub kind: u32,
    /// What a touch does.
    pub damage: In<ThrongDamage>,
    /// The game's own number, which its hits carry.
    pub data: u64,
    /// Seconds until the same attacker can hurt the same victim again.
    pub cooldown: f32,
}

definition!(ThrongContact as Contact { attackers, victims, kind, damage, data, cooldown });

/// Fills a `ThrongContact` with its defaults.
#[unsafe(no_mangle)]
pub extern "C" fn throng_contact_init(out: Out<ThrongContact>, item_size: usize) -> ThrongStatus {
    init(out, item_size)
}

/// An agent's health now.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongHealth {
    /// What is left. At 0 the agent is dead.
    pub current: f32,
    /// The most it can have.
    pub maximum: f32,
}

record!(ThrongHealth from Health { current, maximum });

/// Gives health to a kind, and to the kinds below it that have none of their own. An agent without vitals is still
/// hit, but never dies.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_set_vitals(
    world: Object<ThrongWorld>,
    kind: u32,
    vitals: In<ThrongVitals>,
) -> ThrongStatus {
    world.with(|world, context| Ok(world.set_vitals(KindId(kind), required(vitals, "vitals", context)?)?))
}

/// Finds an agent's health.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_health(
    world: Object<ThrongWorld>,
    agent: ThrongHandle,
    found: Out<ThrongHealth>,
    item_size: usize,
) -> ThrongStatus {
    world.ask(agent, |world, agent, context| {
        found.record(item_size, Export::export(&answer(world.health(agent), "the agent has no vitals")?, context))
    })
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

/// Finds how many steps the world had taken just after an agent was last hurt.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_last_hurt(
    world: Object<ThrongWorld>,
    agent: ThrongHandle,
    found: Out<u64>,
) -> ThrongStatus {
    world.ask(agent, |world, agent, _| found.put(answer(world.last_hurt(agent), "the agent was never hurt")?))
}

/// Hits agents, sleepers too. Those who die are gone at once; the hits and deaths are told with the next step's
/// events.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_damage(
    world: Object<ThrongWorld>,
    agents: In<ThrongSelection>,
    damage: In<ThrongDamage>,
    count: Out<usize>,
) -> ThrongStatus {
    world.edit(agents, count, |world, agents, context| {
        Ok(world.damage(agents, required::<_, Damage>(damage, "damage", context)?)?)
    })
}

/// Hits agents as a shot's owner, whom it spares, and knocks them back from where the shot is.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_damage_from(
    world: Object<ThrongWorld>,
    agents: In<ThrongSelection>,
    damage: In<ThrongDamage>,
    shot: In<ThrongShot>,
    count: Out<usize>,
) -> ThrongStatus {
    world.edit(agents, count, |world, agents, context| {
        Ok(world.damage_from(agents, &required(damage, "damage", context)?, required(shot, "shot", context)?)?)
    })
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

/// Gives living agents health, up to their maximum.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_heal(
    world: Object<ThrongWorld>,
    agents: In<ThrongSelection>,
    amount: f32,
    count: Out<usize>,
) -> ThrongStatus {
    world.edit(agents, count, |world, agents, _| Ok(world.heal(agents, amount)?))
}

/// Sets the health and the maximum of agents that have vitals. It revives the dead that were kept.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_set_health(
    world: Object<ThrongWorld>,
    agents: In<ThrongSelection>,
    current: f32,
    maximum: f32,
    count: Out<usize>,
) -> ThrongStatus {
    world.edit(agents, count, |world, agents, _| Ok(world.set_health(agents, current, maximum)?))
}

/// Adds a rule of damage by touch, and gives its id.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_add_contact(
    world: Object<ThrongWorld>,
    contact: In<ThrongContact>,
    out: Out<u32>,
) -> ThrongStatus {
    world.make(out, |world, context| Ok(world.add_contact(required(contact, "contact", context)?)?.0))
}

/// Changes a rule of damage by touch. One with no victims is off.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_replace_contact(
    world: Object<ThrongWorld>,
    id: u32,
    contact: In<ThrongContact>,
) -> ThrongStatus {
    world.with(|world, context| Ok(world.replace_contact(ContactId(id), required(contact, "contact", context)?)?))
}
