//! Keeping to a path or a field, whatever happens on the way.

use crate::scenes::{distance, run, world_with};
use throng::combat::{Damage, Effect, Vitals};
use throng::exec::Serial;
use throng::nav::{FieldOptions, Path};
use throng::tiles::Walls;
use throng::{Handle, Kind, KindId, Offscreen, Progress, Shape, Steering, Target, World};

fn on_path(points: &[[f32; 2]], kind: Kind) -> (World, KindId) {
    let mut world = World::default();
    let path = world.add_path(Path::new(points).unwrap()).unwrap();
    let kind = world.add_kind(kind.steering(Steering::Path(path))).unwrap();
    world.set_vitals(kind, Vitals::new(10.0)).unwrap();
    (world, kind)
}

fn on_field(world: &mut World, goal: Target, kind: Kind) -> KindId {
    let field = world.add_field(&[goal], FieldOptions::default()).unwrap();
    world.add_kind(kind.steering(Steering::Field(field))).unwrap()
}

fn seconds_until_empty(world: &mut World) -> f32 {
    let steps = (0..6000).take_while(|_| {
        world.step(&Serial);
        !world.is_empty()
    });
    steps.count() as f32 / 60.0
}

#[track_caller]
fn assert_near(world: &World, agent: Handle, expected: [f32; 2], slack: f32) {
    let position = world.position(agent).unwrap();
    assert!(distance(position, expected) <= slack, "at {position:?}, not {expected:?}");
}

#[test]
fn no_waypoint_is_reached_across_a_wall() {
    for count in [10, 18] {
        let hairpin = [[8.0, 8.0], [312.0, 8.0], [312.0, 40.0], [8.0, 40.0]];
        let (mut world, kind) = on_path(&hairpin, Kind::default().despawns_on_arrival(true));
        world.set_walls(Walls::from_fn(20, 3, 16.0, |column, row| row == 1 && column < 19).unwrap());
        (0..count).for_each(|place| _ = world.spawn(kind, [8.0 + 16.0 * place as f32, 8.0]).unwrap());
        assert!(seconds_until_empty(&mut world) < 30.0, "{} of {count} are left", world.len());
    }
}

/// It crosses itself at (200, 0), which it first passes with 3,100 to go.
const KNOT: [[f32; 2]; 5] = [[0.0, 0.0], [1000.0, 0.0], [1000.0, -600.0], [200.0, -600.0], [200.0, 300.0]];

#[test]
fn the_pieces_of_a_splitter_keep_its_place() {
    let (mut world, piece) = on_path(&KNOT, Kind::default().despawns_on_arrival(true));
    let splitter = world.add_kind(world.derive_kind(piece).unwrap()).unwrap();
    world.set_vitals(splitter, Vitals::new(10.0).splits_into(piece).pieces(4)).unwrap();
    let splitter = world.spawn(splitter, [0.0; 2]).unwrap();
    run(&mut world, 197);
    world.damage(splitter, Damage::new(100.0)).unwrap();
    run(&mut world, 48 * 60);
    assert_eq!(world.count(piece), 4);
    assert!(seconds_until_empty(&mut world) < 6.0);
}

#[test]
fn one_that_halts_at_a_crossing_goes_on_from_there() {
    for (steps, seconds_left) in [(200, 51.5), (3000, 5.0)] {
        let (mut world, kind) = on_path(&KNOT, Kind::default().despawns_on_arrival(true));
        let agent = world.spawn(kind, [0.0; 2]).unwrap();
        run(&mut world, steps);
        let orders = world.agent(agent).unwrap().steering;
        world.steer(agent, Steering::Idle).unwrap();
        run(&mut world, 10);
        world.steer(agent, orders).unwrap();
        assert!((seconds_until_empty(&mut world) - seconds_left).abs() < 0.5);
    }
}

#[test]
fn one_that_has_strayed_far_joins_the_nearest_stretch() {
    let (mut world, kind) = on_path(&KNOT, Kind::default().despawns_on_arrival(true));
    let agent = world.spawn(kind, [0.0; 2]).unwrap();
    run(&mut world, 100);
    let orders = world.agent(agent).unwrap().steering;
    world.steer(agent, Steering::seek([200.0, 240.0])).unwrap();
    run(&mut world, 400);
    world.steer(agent, orders).unwrap();
    assert!(seconds_until_empty(&mut world) < 1.5);
}

#[test]
fn close_waypoints_cost_no_speed() {
    let line: Vec<_> = (0..500).map(|place| [5.0 * place as f32, 0.0]).collect();
    // One that is not pushed takes no substeps, so it passes several in a stride.
    for collides in [throng::Layers::ALL, throng::Layers::NONE] {
        let (mut world, kind) = on_path(&line, Kind::default().speed(400.0).collides(collides));
        let agent = world.spawn(kind, [0.0; 2]).unwrap();
        run(&mut world, 300);
        assert_near(&world, agent, [2000.0, 0.0], 1.0);
    }
}

#[test]
fn a_slow_sleeper_keeps_its_speed_on_a_route() {
    let stairs: Vec<_> =
        (0..200).map(|place| [(16 + 32 * ((place + 1) / 2)) as f32, (16 + 32 * (place / 2)) as f32]).collect();
    for is_field in [false, true] {
        let [awake, asleep] = [Offscreen::Stay, Offscreen::Slow(120)].map(|offscreen| {
            let (mut world, mut kind) = on_path(&stairs, Kind::default().offscreen(offscreen));
            world.set_walls(Walls::from_fn(101, 101, 32.0, |column, row| column != row && column != row + 1).unwrap());
            if is_field {
                kind = on_field(&mut world, stairs[199].into(), Kind::default().offscreen(offscreen));
            }
            world.set_active_regions(&[[[-900.0; 2], [-800.0; 2]]], 0.0).unwrap();
            let agent = world.spawn(kind, stairs[0]).unwrap();
            run(&mut world, 4800);
            distance(world.position(agent).unwrap(), stairs[0])
        });
        assert!(awake > 3000.0 && (0.93..1.05).contains(&(asleep / awake)), "{asleep} against {awake}");
    }
}

#[test]
fn a_backward_knockback_turns_the_corner() {
    let (mut world, kind) = on_path(&[[0.0, 0.0], [500.0, 0.0], [500.0, 500.0]], Kind::default());
    let agent = world.spawn(kind, [0.0; 2]).unwrap();
    run(&mut world, 520);
    world.damage(agent, Damage::new(0.0).effect(Effect::knockback(300.0).backward(true))).unwrap();
    run(&mut world, 60);
    assert_near(&world, agent, [280.0, 0.0], 3.0);
    run(&mut world, 300);
    assert_near(&world, agent, [500.0, 80.0], 4.0);
}

#[test]
fn a_chaser_with_no_way_comes_round_to_the_wall_of_the_hut() {
    let in_hut = |column: u32, row: u32| column.abs_diff(20).max(row.abs_diff(10)) == 2;
    let (mut world, _) = world_with(Kind::default());
    world
        .set_walls(Walls::from_fn(30, 20, 32.0, |column, row| in_hut(column, row) || column == 10 && row > 3).unwrap());
    let kind = on_field(&mut world, [656.0, 336.0].into(), Kind::default());
    let chaser = world.spawn(kind, [208.0, 336.0]).unwrap();
    run(&mut world, 100);
    let mut twin = World::load(&world.save()).unwrap();
    [&mut world, &mut twin].into_iter().for_each(|world| run(world, 1200));
    assert_near(&world, chaser, [656.0, 336.0], 100.0);
    assert_eq!((world.progress(chaser), world.hash()), (Some(Progress::Stuck), twin.hash()));

    (8..=12).for_each(|row| world.set_solid(22, row, false).unwrap());
    run(&mut world, 900);
    assert_near(&world, chaser, [656.0, 336.0], 1.0);
}

#[test]
fn chasers_with_no_way_come_to_the_nearest_place_on_their_own_ground() {
    // The goal is at the east end of a long hut. One chaser is west of that, and one in a pen to the south.
    let in_hut = |x: u32, y: u32| (10..=24).contains(&x) && (4..=12).contains(&y) && !((11..24).contains(&x) && y == 8);
    let is_solid = |x, y| in_hut(x, y) || y == 15;
    let (mut world, _) = world_with(Kind::default());
    world.set_walls(Walls::from_fn(30, 20, 32.0, is_solid).unwrap());
    let prey = world.add_kind(Kind::default()).unwrap();
    let prey = world.spawn(prey, [752.0, 272.0]).unwrap();
    let kind = on_field(&mut world, prey.into(), Kind::default());
    let [outside, penned] = [[48.0, 272.0], [48.0, 600.0]].map(|at| world.spawn(kind, at).unwrap());
    run(&mut world, 1500);
    assert_near(&world, outside, [808.0, 272.0], 12.0);
    assert_near(&world, penned, [752.0, 520.0], 12.0);

    world.teleport(prey, [368.0, 272.0]).unwrap();
    run(&mut world, 1500);
    assert_near(&world, outside, [312.0, 272.0], 12.0);
    assert_near(&world, penned, [368.0, 520.0], 12.0);
}

#[test]
fn a_squad_turns_at_once_to_a_new_goal() {
    let (mut world, _) = world_with(Kind::default());
    world.set_walls(Walls::from_fn(512, 512, 16.0, |column, row| column % 16 == 8 && row % 16 > 3).unwrap());
    let kind = on_field(&mut world, [8000.0, 4100.0].into(), Kind::default());
    let agent = world.spawn(kind, [4100.0, 4100.0]).unwrap();
    run(&mut world, 5);
    let field = world.fields().next().unwrap().0;
    world.set_field_goals(field, &[[50.0, 4100.0].into()]).unwrap();
    run(&mut world, 1);
    assert!(world.agent(agent).unwrap().velocity[0] < -30.0);
}

#[test]
fn attackers_go_to_the_side_of_a_building_that_faces_them() {
    for half in [0, 1] {
        let (mut world, _) = world_with(Kind::default());
        world.set_walls(Walls::from_fn(21, 21, 32.0, |x, y| x.abs_diff(10).max(y.abs_diff(10)) <= half).unwrap());
        let keep = world.add_kind(Kind::default().mass(f32::INFINITY).stops_at_walls(false)).unwrap();
        let keep = world.spawn(keep, [336.0; 2]).unwrap();
        let kind = on_field(&mut world, keep.into(), Kind::default());
        let sides = [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]];
        world.spawn_many(kind, &sides.map(|side| side.map(|way| 336.0 + 300.0 * way))).unwrap();
        run(&mut world, 400);
        for side in sides {
            let face = side.map(|way| 336.0 + (24.0 + 32.0 * half as f32) * way);
            assert_eq!(world.count(throng::Selection::inside(Shape::circle(face, 2.0)).kind(kind)), 1, "{side:?}");
        }
    }
}
