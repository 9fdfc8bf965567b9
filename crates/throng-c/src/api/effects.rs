//! Effects, and the statuses that they show.

use super::*;
use throng::combat::Statuses;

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

/// The status that effects with a tag show. A tag from 24 up gives the empty set.
#[unsafe(no_mangle)]
pub extern "C" fn throng_statuses_tag(tag: u8) -> ThrongStatuses {
    Statuses::tag(tag).0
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
