use crate::scenes::{busy_world, play};
use crate::threads::Threads;
use throng::World;
use throng::exec::{Executor, Serial, Simd};

/// Runs its tasks from the last to the first.
pub(crate) struct Backwards;

impl Executor for Backwards {
    fn run(&self, tasks: usize, task: &(dyn Fn(usize) + Sync)) {
        (0..tasks).rev().for_each(task);
    }
}

fn hash_after_play(prepare: impl Fn(&mut World), executor: &impl Executor) -> u64 {
    let mut world = busy_world(4000);
    prepare(&mut world);
    (0..25).for_each(|_| play(&mut world, executor));
    world.hash()
}

#[test]
fn threads_task_order_simd_and_capacity_change_nothing() {
    let expected = hash_after_play(|_| {}, &Serial);
    for threads in [1, 2, 3, 8] {
        assert_eq!(hash_after_play(|_| {}, &Threads(threads)), expected, "{threads} threads");
    }
    #[cfg(feature = "rayon")]
    assert_eq!(hash_after_play(|_| {}, &throng::exec::Rayon::new(3).unwrap()), expected, "rayon");
    assert_eq!(hash_after_play(|_| {}, &Backwards), expected, "backwards");
    for simd in Simd::all() {
        assert_eq!(hash_after_play(|world| world.set_simd(simd), &Serial), expected, "{}", simd.name());
    }
    assert_eq!(hash_after_play(|world| world.reserve(200_000).unwrap(), &Serial), expected, "reserved");
}

#[test]
fn the_hash_sees_positions_columns_and_game_data() {
    let mut world = busy_world(10);
    let (agent, age) = (world.agents().last().unwrap(), world.find_column::<f32>("age").unwrap());
    let mut hashes = vec![world.hash()];
    world.teleport(agent.handle, [agent.position[0].next_up(), agent.position[1]]).unwrap();
    hashes.push(world.hash());
    world.set_value(age, agent.handle, 1.0).unwrap();
    hashes.push(world.hash());
    world.set_game_data(b"wave 2");
    hashes.push(world.hash());
    hashes.sort_unstable();
    hashes.dedup();
    assert_eq!(hashes.len(), 4);
}
