//! Changing definitions in play, as an editor or a reloaded file does: the living follow.

use super::*;
use throng::KindId;
use throng::combat::WeaponId;

/// Changes a kind, for the living too: each of an agent's values that is still the kind's follows, and so does its
/// steering. It may change the parent and what the kind does offscreen.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_update_kind(world: Object<ThrongWorld>, id: u32, kind: In<ThrongKind>) -> ThrongStatus {
    world.with(|world, context| Ok(world.update_kind(KindId(id), required(kind, "kind", context)?)?))
}

/// Turns agents into another kind. They keep their handles, their overrides, the weapons that they were armed with and
/// their share of health. Structures are passed over.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_change_kind(
    world: Object<ThrongWorld>,
    agents: In<ThrongSelection>,
    kind: u32,
    count: Out<usize>,
) -> ThrongStatus {
    world.edit(agents, count, |world, agents, _| Ok(world.change_kind(agents, KindId(kind))?))
}

/// As `throng_world_set_vitals`, but the living whose maximum is the kind's take the new one, and keep their share of
/// it. With null they have the parent's vitals, if any.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_update_vitals(
    world: Object<ThrongWorld>,
    kind: u32,
    vitals: In<ThrongVitals>,
) -> ThrongStatus {
    world.with(|world, context| Ok(world.update_vitals(KindId(kind), vitals.import("vitals", context)?)?))
}

/// As `throng_world_set_behavior`, but each of the living stays in the state of the same name, and keeps its timers.
/// With null they have the parent's behaviour, if any.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_update_behavior(
    world: Object<ThrongWorld>,
    kind: u32,
    behavior: In<ThrongBehavior>,
) -> ThrongStatus {
    world.with(|world, context| Ok(world.update_behavior(KindId(kind), behavior.import("behavior", context)?)?))
}

/// As `throng_world_set_weapons`, but the living gain and lose only the weapons by which the lists differ. With none,
/// they have the parent's if `inherits` is set.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_update_weapons(
    world: Object<ThrongWorld>,
    kind: u32,
    weapons: In<u32>,
    weapon_count: usize,
    inherits: Flag,
) -> ThrongStatus {
    world.with(|world, _| {
        let weapons =
            Some(weapons.twins("weapons", weapon_count)?).filter(|_| weapon_count > 0 || !bool::from(inherits));
        Ok(world.update_weapons(KindId(kind), weapons)?)
    })
}

/// As `throng_world_replace_weapon`, but an aura or an endless orbit stays in play, and remembers whom it has hit, if no
/// more changes than its size, its damage, its pace of hitting and its look.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_update_weapon(
    world: Object<ThrongWorld>,
    id: u32,
    weapon: In<ThrongWeapon>,
) -> ThrongStatus {
    world.with(|world, context| Ok(world.update_weapon(WeaponId(id), required(weapon, "weapon", context)?)?))
}
