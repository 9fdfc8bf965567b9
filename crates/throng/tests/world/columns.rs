//! The lent columns, held to `World::agent` and `World::health`.

use crate::scenes::{busy_world, play, run, square, world_with};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use throng::combat::Vitals;
use throng::exec::Serial;
use throng::{HandleMark, Kind, KindId, Offscreen, Overrides, Selection, Shape, Snapshot, Steering, World};
use throng_alloc::allocated_by;

fn assert_columns_agree(world: &mut World) {
    let awake = world.agents().filter(|agent| agent.is_awake).map(|agent| {
        let health = world.health(agent.handle).map_or(f32::INFINITY, |health| health.current);
        (agent.handle, agent.kind, agent.position, agent.velocity, health)
    });
    let (expected, hash, mark): (Vec<_>, _, _) = (awake.collect(), world.hash(), HandleMark::new(9));

    let columns = world.columns();
    let (x, y, velocities) = (columns.x(), columns.y(), columns.velocities());
    let (handles, kinds, health) = (columns.handles(), columns.kinds(), columns.health());
    assert_eq!(columns.velocities(), velocities);
    let lengths = [x.len(), y.len(), velocities.len(), handles.len(), kinds.len(), health.len()];
    assert_eq!(lengths, [expected.len(); 6]);
    assert!(columns.into_marked_handles(mark).iter().copied().eq(handles.iter().map(|&agent| mark.apply(agent))));
    let row = |n: usize| (handles[n], kinds[n], [x[n], y[n]], velocities[n], health[n]);
    let mut found: Vec<_> = (0..handles.len()).map(row).collect();
    found.sort_unstable_by_key(|agent| agent.0.slot());
    assert_eq!(found, expected);
    assert_eq!(world.hash(), hash);
}

/// Three kinds: immortal, mortal and sleepy, and slow. With `has_rest`, many more stand at rest among them.
fn town(has_rest: bool) -> World {
    let mut world = World::default();
    for offscreen in [Offscreen::Stay, Offscreen::Sleep, Offscreen::Slow(2)] {
        world.add_kind(Kind::default().offscreen(offscreen).steering(Steering::seek([0.0, 0.0]))).unwrap();
    }
    let idler = world.add_kind(Kind::default().radius(4.0)).unwrap();
    for kind in [KindId(1), idler] {
        world.set_vitals(kind, Vitals::default().health(100.0).regeneration(30.0)).unwrap();
    }
    if has_rest {
        let places: Vec<_> = (0..1600).map(|n| [n % 40, n / 40].map(|at| at as f32 * 20.0 - 400.0)).collect();
        world.spawn_many(idler, &places).unwrap();
        run(&mut world, 70);
        assert_eq!(world.resting(), places.len());
    }
    world
}

fn edit(world: &mut World, kept: &mut Snapshot, (verb, at, size): (u8, [f32; 2], f32)) {
    let (area, kind) = (Shape::circle(at, size), KindId(size as u32 % 3));
    match verb {
        0 | 1 => _ = world.spawn_in(kind, size as usize / 2, area).unwrap(),
        2 => _ = world.spawn(kind, at).unwrap(),
        3 => _ = world.despawn(Shape::circle(at, size / 2.0)),
        4 => _ = world.teleport(Shape::circle(at, size / 3.0), [at[1], at[0]]).unwrap(),
        5 => _ = world.set(Selection::inside(area).kind(kind), &Overrides::default().radius(size / 8.0)).unwrap(),
        6 => world.set_active_regions(&[square(at, size)], 10.0).unwrap(),
        7 => _ = world.damage(Shape::circle(at, 60.0), size).unwrap(),
        8 => _ = world.keep_awake(area, 0.05).unwrap(),
        9 => *world = World::load(&world.save()).unwrap(),
        10 => world.snapshot(kept),
        11 => world.restore(kept),
        _ => world.step(&Serial),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 80, rng_seed: RngSeed::Fixed(11), ..ProptestConfig::default() })]

    #[test]
    fn columns_hold_the_awake_after_any_edit_and_reading_them_changes_nothing(
        has_rest: bool,
        edits in prop::collection::vec((0..16_u8, [-300.0..300.0_f32, -300.0..300.0_f32], 0.0..200.0_f32), 1..40),
    ) {
        let (mut read, mut unread) = (town(has_rest), town(has_rest));
        let (mut kept, mut kept_unread) = (Snapshot::default(), Snapshot::default());
        read.snapshot(&mut kept);
        unread.snapshot(&mut kept_unread);
        for step in edits {
            edit(&mut read, &mut kept, step);
            edit(&mut unread, &mut kept_unread, step);
            assert_columns_agree(&mut read);
            prop_assert_eq!(read.hash(), unread.hash());
        }
    }
}

#[test]
fn columns_follow_a_busy_world_and_an_empty_one() {
    assert_columns_agree(&mut World::default());
    let mut world = busy_world(100);
    for _ in 0..60 {
        play(&mut world, &Serial);
        assert_columns_agree(&mut world);
    }
    assert!(world.columns().x().len() < world.len(), "none sleeps");
}

#[test]
fn positions_are_copied_only_while_there_are_gaps() {
    let (mut world, kind) = world_with(Kind::default());
    let first = world.spawn_in(kind, 1000, Shape::circle([0.0, 0.0], 500.0)).unwrap()[0];
    let allocated = |world: &mut World| {
        let columns = world.columns();
        allocated_by(|| _ = (columns.x(), columns.y()))
    };
    run(&mut world, 1);
    world.spawn(kind, [0.0, 0.0]).unwrap();
    assert_eq!(allocated(&mut world), 0);
    let own = world.columns().x().as_ptr();

    world.despawn(first);
    assert!(allocated(&mut world) > 0 && world.columns().x().as_ptr() != own);
    run(&mut world, 1);
    assert_eq!(world.columns().x().as_ptr(), own);
}

#[test]
fn warm_columns_allocate_nothing() {
    let mut world = town(false);
    let agents = world.spawn_in(KindId(1), 1000, Shape::circle([0.0, 0.0], 500.0)).unwrap().to_vec();
    let mut read_without = |agent| {
        world.step(&Serial);
        world.despawn(agent);
        let columns = world.columns();
        allocated_by(|| {
            _ = (columns.x(), columns.y(), columns.velocities());
            _ = (columns.health(), columns.kinds(), columns.handles());
        })
    };
    assert!(read_without(agents[0]) > 0);
    assert_eq!([read_without(agents[1]), read_without(agents[2])], [0, 0]);
}
