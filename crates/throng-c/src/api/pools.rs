//! The caps on projectiles, areas and pickups.

use super::*;
use throng::Settings;

/// What a world holds besides agents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum ThrongPool {
    /// Their cap is 1,048,576 at first.
    Projectiles = 0,
    /// Their cap is 65,536 at first.
    Areas = 1,
    /// Their cap is 65,536 at first. Drops over it merge.
    Pickups = 2,
}

choices!(ThrongPool { Projectiles, Areas, Pickups });

/// Sets the most that a pool holds.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_set_cap(
    world: Object<ThrongWorld>,
    pool: Unchecked<ThrongPool>,
    cap: usize,
) -> ThrongStatus {
    world.with(|world, context| {
        Ok(match pool.import("pool", context)? {
            ThrongPool::Projectiles => world.projectiles_mut().set_cap(cap),
            ThrongPool::Areas => world.areas_mut().set_cap(cap),
            ThrongPool::Pickups => world.pickups_mut().set_cap(cap),
        }?)
    })
}

/// Makes room in a pool, so that putting so many in play allocates nothing.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_reserve_pool(
    world: Object<ThrongWorld>,
    pool: Unchecked<ThrongPool>,
    room: usize,
) -> ThrongStatus {
    world.with(|world, context| {
        let room = at_most("room", room, Settings::default().max_agents)?;
        match pool.import("pool", context)? {
            ThrongPool::Projectiles => world.projectiles_mut().reserve(room),
            ThrongPool::Areas => world.areas_mut().reserve(room),
            ThrongPool::Pickups => world.pickups_mut().reserve(room),
        }
        Ok(())
    })
}
