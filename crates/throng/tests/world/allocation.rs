use crate::scenes::{busy_world, play, run, world_with};
use throng::exec::Serial;
use throng::{Kind, Shape, Snapshot, Steering};
use throng_alloc::allocated_by;

#[test]
fn a_warm_step_allocates_nothing_while_the_crowd_closes_in() {
    let (mut world, kind) = world_with(Kind::default().steering(Steering::seek([0.0, 0.0])));
    world.spawn_in(kind, 3000, Shape::circle([300.0, 0.0], 900.0)).unwrap();
    run(&mut world, 5);
    assert_eq!(allocated_by(|| run(&mut world, 400)), 0);
}

#[test]
fn after_reserve_spawning_and_despawning_allocate_nothing() {
    let (mut world, kind) = world_with(Kind::default());
    world.add_column("gold", 0_u32).unwrap();
    run(&mut world, 1);
    world.reserve(5000).unwrap();
    let churn = || {
        for round in 0..4 {
            world.spawn_in(kind, 2000 - world.len().min(2000), Shape::circle([0.0, 0.0], 900.0)).unwrap();
            (world.len()..5000).for_each(|place| _ = world.spawn(kind, [place as f32, round as f32]).unwrap());
            world.step(&Serial);
            world.despawn(Shape::rect([0.0, -1000.0], [4000.0, 1000.0]));
        }
    };
    assert_eq!(allocated_by(churn), 0);
}

#[test]
fn a_warm_snapshot_and_restore_allocate_nothing() {
    let (mut world, mut snapshot) = (busy_world(200), Snapshot::default());
    (0..30).for_each(|_| play(&mut world, &Serial));
    world.snapshot(&mut snapshot);
    play(&mut world, &Serial);
    let roll_back = || {
        world.restore(&snapshot);
        world.snapshot(&mut snapshot);
    };
    assert_eq!(allocated_by(roll_back), 0);
}
