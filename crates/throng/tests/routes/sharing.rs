//! Many on routes at once: jams, the budget, memory, and one result.

use crate::maps::{TILE, at, free_point, run, run_until, squad, town, world_of};
use crate::threads::Threads;
use throng::exec::Serial;
use throng::nav::{FieldOptions, FlowField};
use throng::random::Random;
use throng::{Kind, Order, Snapshot, Steering, World};

/// The seconds that 1,000 take to get through a wall with a door four bodies wide, and perhaps another 14 tiles on.
fn seconds_to_get_out(has_second_door: bool, send: impl Fn(&mut World, &[throng::Handle])) -> f32 {
    let is_door = |row: u32| (20..22).contains(&row) || has_second_door && (34..36).contains(&row);
    let mut world = world_of(110, 60, |column, row| column == 40 && !is_door(row));
    let crowd = squad(&mut world, Kind::default(), at(14, 14), 42, 1000);
    send(&mut world, &crowd);
    run_until(&mut world, 200.0, |world| {
        world.steps() % 30 == 0 && world.agents().all(|agent| agent.position[0] > 41.0 * TILE)
    })
}

#[test]
fn a_crowd_uses_the_second_door_under_an_order_and_by_a_field_only_if_that_says_so() {
    let order = |world: &mut World, crowd: &[_]| _ = world.order(crowd, &Order::move_to(at(90, 21))).unwrap();
    let by_field = |avoids_jams: bool| {
        move |world: &mut World, crowd: &[_]| {
            let field =
                world.add_field(&[at(90, 21).into()], FieldOptions::default().avoids_jams(avoids_jams)).unwrap();
            world.steer(crowd, Steering::Field(field)).unwrap();
        }
    };
    let (one, two) = (seconds_to_get_out(false, order), seconds_to_get_out(true, order));
    let [obeying, avoiding] = [false, true].map(|avoids| seconds_to_get_out(true, by_field(avoids)));
    println!("one {one} two {two} obeying {obeying} avoiding {avoiding}");
    assert!(two <= 0.7 * one && avoiding <= 0.75 * obeying, "{one} {two} {obeying} {avoiding}");
}

/// Squads with orders of every sort, on a map that is edited as they go.
fn campaign(seed: u64) -> World {
    let (mut world, mut random) = (World::default(), Random::new(seed));
    let walls = town(96, 6, 0.25, &mut random);
    world.set_walls(walls.clone());
    let mut last = None;
    for number in 0..6 {
        let kind = Kind::default().radius([6.0, 8.0, 20.0][number % 3]).speed(120.0);
        let members = squad(&mut world, kind, free_point(&walls, 40.0, &mut random), 8, 60);
        let [near, far] = [0; 2].map(|_| free_point(&walls, 8.0, &mut random));
        let first = last.filter(|_| number == 3).map_or(Order::move_to(near), Order::follow);
        world.order(&members[..], &first).unwrap();
        world.order(&members[..], &Order::patrol(far).queued(true)).unwrap();
        last = Some(members[0]);
    }
    world
}

fn edit(world: &mut World) {
    let [column, row] = [0; 2].map(|_| world.random().below(96));
    let is_solid = world.walls().unwrap().is_solid_tile(column, row);
    world.set_solid(column, row, !is_solid).unwrap();
}

#[test]
fn orders_and_routes_give_one_result_on_threads_after_a_load_and_after_a_rollback() {
    let (mut live, pool) = (campaign(1), Threads(3));
    for _ in 0..8 {
        edit(&mut live);
        let (mut loaded, mut snapshot) = (World::load(&live.save()).unwrap(), Snapshot::default());
        live.snapshot(&mut snapshot);
        let play = |world: &mut World, on_threads: bool| {
            for step in 0..100 {
                if on_threads {
                    world.step(&pool)
                } else {
                    world.step(&Serial)
                }
                (step % 9 == 0).then(|| edit(world));
            }
            world.hash()
        };
        let hash = play(&mut live, false);
        assert_eq!(play(&mut loaded, true), hash);
        live.restore(&snapshot);
        assert_eq!(play(&mut live, false), hash);
    }
}

#[test]
fn fields_beyond_the_first_few_hold_no_chart_and_still_lead_and_answer() {
    let (mut world, mut random) = (World::default(), Random::new(4));
    let walls = town(800, 10, 0.15, &mut random);
    world.set_walls(walls.clone());
    let mut send = |world: &mut World| {
        let from = free_point(&walls, 20.0, &mut random);
        let to = walls.nearest_free([from[0] + 600.0, from[1] + 300.0], 20.0).unwrap();
        let field = world.add_field(&[to.into()], FieldOptions::default()).unwrap();
        squad(
            world,
            Kind::default().speed(200.0).steering(Steering::Field(field)).despawns_on_arrival(true),
            from,
            1,
            1,
        );
        (field, from, to)
    };
    send(&mut world);
    run(&mut world, 0.1);
    let with_one = world.profiler().summary().memory;
    let (field, from, to) = (0..30).map(|_| send(&mut world)).last().unwrap();
    run(&mut world, 0.5);
    assert!(world.profiler().summary().memory < with_one + 2_000_000);
    let mut loaded = World::load(&world.save()).unwrap();
    assert_eq!(loaded.field(field).unwrap().distance(from), FlowField::new(&walls, &[to]).unwrap().distance(from));
    assert_eq!(loaded.hash(), world.hash());
    run_until(&mut loaded, 15.0, |world| world.is_empty());

    // One whose goal moves is kept whole, so reading it searches nothing.
    let moved = walls.nearest_free([to[0] + 2.0 * TILE, to[1]], 8.0).unwrap();
    world.set_field_goals(field, &[moved.into()]).unwrap();
    assert_eq!(throng_alloc::allocated_by(|| assert_eq!(world.field(field).unwrap().distance(moved), Some(0.0))), 0);
}

#[test]
fn marching_allocates_nothing() {
    let mut world = world_of(300, 40, |column, row| column % 20 == 10 && row % 10 < 3);
    let members = squad(&mut world, Kind::default(), at(2, 15), 10, 100);
    world.reserve(100).unwrap();
    world.order(&members[..], &Order::move_to(at(295, 15))).unwrap();
    run(&mut world, 3.0);
    assert_eq!(throng_alloc::allocated_by(|| run(&mut world, 2.0)), 0);
}
