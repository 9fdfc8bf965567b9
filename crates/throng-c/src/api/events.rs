//! What happened in the last step. The next step replaces it, and reading it does not.

use super::*;
use throng::Events;

impl Object<ThrongWorld> {
    fn tell<R, C: Export<R>>(self, events: fn(&Events) -> &[R], out: Outcome<Buffer<C>>) -> ThrongStatus {
        self.with(|world, context| out?.fill(exported(events(world.events()), context)))
    }
}

/// Gives the last step's hits, in the order that they landed.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_hits(
    world: Object<ThrongWorld>,
    out: Out<ThrongHit>,
    item_size: usize,
    capacity: usize,
    count: Out<usize>,
) -> ThrongStatus {
    world.tell(Events::hits, Buffer::new(out, item_size, capacity, count))
}

/// Gives the last step's deaths.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_deaths(
    world: Object<ThrongWorld>,
    out: Out<ThrongDeath>,
    item_size: usize,
    capacity: usize,
    count: Out<usize>,
) -> ThrongStatus {
    world.tell(Events::deaths, Buffer::new(out, item_size, capacity, count))
}

/// Gives the weapons that went off in the last step.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_attacks(
    world: Object<ThrongWorld>,
    out: Out<ThrongAttack>,
    item_size: usize,
    capacity: usize,
    count: Out<usize>,
) -> ThrongStatus {
    world.tell(Events::attacks, Buffer::new(out, item_size, capacity, count))
}

/// Gives the projectiles that ended in the last step.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_endings(
    world: Object<ThrongWorld>,
    out: Out<ThrongEnding>,
    item_size: usize,
    capacity: usize,
    count: Out<usize>,
) -> ThrongStatus {
    world.tell(Events::endings, Buffer::new(out, item_size, capacity, count))
}

/// Gives the last step's changes of state.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_state_changes(
    world: Object<ThrongWorld>,
    out: Out<ThrongStateChange>,
    item_size: usize,
    capacity: usize,
    count: Out<usize>,
) -> ThrongStatus {
    world.tell(Events::state_changes, Buffer::new(out, item_size, capacity, count))
}

/// Gives the pickups that were collected in the last step.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_collections(
    world: Object<ThrongWorld>,
    out: Out<ThrongCollection>,
    item_size: usize,
    capacity: usize,
    count: Out<usize>,
) -> ThrongStatus {
    world.tell(Events::collections, Buffer::new(out, item_size, capacity, count))
}

/// Gives those who reached their goal in the last step.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_arrivals(
    world: Object<ThrongWorld>,
    out: Out<ThrongArrival>,
    item_size: usize,
    capacity: usize,
    count: Out<usize>,
) -> ThrongStatus {
    world.tell(Events::arrivals, Buffer::new(out, item_size, capacity, count))
}

/// Gives those who woke in the last step.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_wakings(
    world: Object<ThrongWorld>,
    out: Out<ThrongWaking>,
    item_size: usize,
    capacity: usize,
    count: Out<usize>,
) -> ThrongStatus {
    world.tell(Events::wakings, Buffer::new(out, item_size, capacity, count))
}

/// Gives those removed in the last step for leaving the active regions.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_vanished(
    world: Object<ThrongWorld>,
    out: Out<ThrongHandle>,
    capacity: usize,
    count: Out<usize>,
) -> ThrongStatus {
    world.tell(Events::vanished, Buffer::plain(out, capacity, count))
}

/// Gives those who settled in the last step: at their goal, or at rest in the group round it.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_settled(
    world: Object<ThrongWorld>,
    out: Out<ThrongHandle>,
    capacity: usize,
    count: Out<usize>,
) -> ThrongStatus {
    world.tell(Events::settled, Buffer::plain(out, capacity, count))
}

/// Gives those who were found to be stuck in the last step.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_stuck(
    world: Object<ThrongWorld>,
    out: Out<ThrongHandle>,
    capacity: usize,
    count: Out<usize>,
) -> ThrongStatus {
    world.tell(Events::stuck, Buffer::plain(out, capacity, count))
}
