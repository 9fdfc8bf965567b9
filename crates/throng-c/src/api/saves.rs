use super::*;
use throng::{Snapshot, World};

/// Gives a fingerprint of everything that later steps depend on. It costs about two steps.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_hash(world: Object<ThrongWorld>, out: Out<u64>) -> ThrongStatus {
    world.with(|world, _| out.put(world.hash()))
}

/// Gives the whole world as bytes, which any platform, binding and later version can load.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_save(
    world: Object<ThrongWorld>,
    out: Out<u8>,
    capacity: usize,
    count: Out<usize>,
) -> ThrongStatus {
    world.with(|world, _| Buffer::plain(out, capacity, count)?.copy(&world.save()))
}

/// Makes the world that was saved, with the same handles and ids. It steps on one thread. `message` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_load(
    bytes: In<u8>,
    byte_count: usize,
    out: Out<Object<ThrongWorld>>,
    message: Out<ThrongMessage>,
) -> ThrongStatus {
    create(out, message, || ThrongWorld::new(World::load(bytes.list("bytes", byte_count)?)?))
}

/// Replaces the bytes of the game's own that are saved, hashed and rolled back with the world, such as its score.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_set_game_data(
    world: Object<ThrongWorld>,
    data: In<u8>,
    data_count: usize,
) -> ThrongStatus {
    world.with(|world, _| data.list("data", data_count).map(|data| world.set_game_data(data)))
}

/// Gives those bytes.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_game_data(
    world: Object<ThrongWorld>,
    out: Out<u8>,
    capacity: usize,
    count: Out<usize>,
) -> ThrongStatus {
    world.with(|world, _| Buffer::plain(out, capacity, count)?.copy(world.game_data()))
}

/// A copy of a world in memory, for rollback. Reuse one, and taking it allocates nothing.
pub struct ThrongSnapshot(Snapshot);

impl Opaque for ThrongSnapshot {
    const NAME: &str = "snapshot";
}

/// Makes a snapshot of an empty world. `message` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn throng_snapshot_new(out: Out<Object<ThrongSnapshot>>, message: Out<ThrongMessage>) -> ThrongStatus {
    create(out, message, || Ok(ThrongSnapshot(Snapshot::default())))
}

/// Frees a snapshot. Null is nothing to free.
#[unsafe(no_mangle)]
pub extern "C" fn throng_snapshot_free(snapshot: Object<ThrongSnapshot>) -> ThrongStatus {
    snapshot.free()
}

/// Copies the world into a snapshot, over whatever it held.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_snapshot(
    world: Object<ThrongWorld>,
    mut snapshot: Object<ThrongSnapshot>,
) -> ThrongStatus {
    world.with(|world, _| snapshot.get_mut().map(|snapshot| world.snapshot(&mut snapshot.0)))
}

/// Makes it the world that the snapshot was taken of. Its threads and its profiler stay.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_restore(world: Object<ThrongWorld>, snapshot: Object<ThrongSnapshot>) -> ThrongStatus {
    world.with(|world, _| snapshot.get().map(|snapshot| world.restore(&snapshot.0)))
}
