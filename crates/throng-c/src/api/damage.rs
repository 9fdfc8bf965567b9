//! Hits, and the shots that deal them.

use super::*;
use throng::combat::Damage;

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
