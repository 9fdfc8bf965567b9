//! Obstacles and water in a world.

use crate::scenes::{distance, run, square, world_with};
use throng::combat::{Projectile, Shot};
use throng::exec::Serial;
use throng::nav::FieldOptions;
use throng::tiles::{Obstacle, ObstacleId, Walls};
use throng::{Kind, Offscreen, Shape, Snapshot, Steering, World};
use throng_alloc::allocated_by;

/// Open towards -x, and 300 tall.
fn cup() -> Obstacle {
    let half = [[-100.0, 150.0], [40.0, 150.0], [-100.0, 130.0], [20.0, 130.0]];
    let below = |place: usize| [half[place][0], -half[place][1]];
    Obstacle::polygon([half[0], half[1], below(1), below(0), below(2), below(3), half[3], half[2]])
}

fn open_map() -> Walls {
    Walls::from_fn(40, 40, 20.0, |_, _| false).unwrap().with_origin([-400.0; 2]).unwrap()
}

#[track_caller]
fn assert_nobody_is_inside(world: &World) {
    let walls = world.obstacles().walls().unwrap();
    assert!(world.agents().all(|agent| walls.fits(agent.position, agent.radius * 0.99)));
}

#[test]
fn a_crowd_is_led_out_of_a_cup_with_or_without_a_map() {
    for (has_map, by_route) in [(false, false), (true, false), (false, true), (true, true)] {
        let (mut world, kind) = world_with(Kind::default().radius(6.0).speed(120.0).despawns_on_arrival(true));
        if has_map {
            world.set_walls(open_map());
        }
        world.obstacles_mut().add(cup().angle(0.3)).unwrap();
        world.obstacles_mut().add(Obstacle::new(Shape::circle([200.0, 0.0], 25.0))).unwrap();
        assert_eq!((world.walls().is_some(), world.set_solid(1, 1, false).is_ok()), (has_map, has_map));
        let field = world.add_field(&[[227.0, 3.0].into()], FieldOptions::default()).unwrap();
        let crowd = world.spawn_in(kind, 150, Shape::circle([-50.0, 0.0], 110.0)).unwrap().to_vec();
        let steering = if by_route { Steering::Route([227.0, 3.0].into()) } else { Steering::Field(field) };
        world.steer(&crowd[..], steering).unwrap();
        for _ in 0..90 {
            run(&mut world, 10);
            assert_nobody_is_inside(&world);
        }
        assert_eq!(world.len(), 0, "with a map: {has_map}, by route: {by_route}");
    }
}

#[test]
fn a_crowd_makes_for_every_side_of_an_obstacle_that_holds_its_goal() {
    let (mut world, kind) = world_with(Kind::default().radius(6.0).speed(120.0));
    let keep = world.add_kind(Kind::default().stops_at_walls(false).steering(Steering::Host)).unwrap();
    let keep = world.spawn(keep, [0.0; 2]).unwrap();
    world.obstacles_mut().add(Obstacle::new(Shape::circle([0.0; 2], 70.0))).unwrap();
    let field = world.add_field(&[keep.into()], FieldOptions::default()).unwrap();
    let crowd = world.spawn_many(kind, &[[300.0, 9.0], [-300.0, 40.0], [20.0, 250.0], [0.0, -280.0]]).unwrap().to_vec();
    world.steer(&crowd[..], Steering::Field(field)).unwrap();
    run(&mut world, 200);
    for agent in crowd {
        assert!((distance(world.position(agent).unwrap(), [0.0; 2]) - 76.0).abs() < 0.5, "{:?}", world.position(agent));
    }
}

#[test]
fn nobody_is_left_in_an_obstacle_that_is_dropped_or_driven() {
    for sleeps in [false, true] {
        let (mut world, kind) = world_with(Kind::default().offscreen(Offscreen::Sleep));
        let places: Vec<_> = (0..1600).map(|n| [n % 40, n / 40].map(|at| at as f32 * 22.0 - 440.0)).collect();
        world.spawn_many(kind, &places).unwrap();
        if sleeps {
            world.set_active_regions(&[square([1e4; 2], 10.0)], 0.0).unwrap();
        }
        run(&mut world, 70);
        assert_eq!(world.resting(), if sleeps { 0 } else { 1600 });
        world.obstacles_mut().add(Obstacle::new(Shape::circle([-300.0, -300.0], 60.0))).unwrap();
        assert_nobody_is_inside(&world);
        run(&mut world, 1);
        assert!(sleeps || world.resting() > 1500, "{}", world.resting());
        let plough = world.obstacles_mut().add(cup()).unwrap();
        for step in 0..30 {
            world.obstacles_mut().move_to(plough, [-11.0 * step as f32, 0.0], 0.02 * step as f32).unwrap();
            assert!(world.agents().all(|agent| world.obstacles().at(agent.position).is_none()));
            run(&mut world, 1);
        }
        assert_nobody_is_inside(&world);
        assert_eq!(world.len(), 1600);
    }
}

#[test]
fn shots_stop_at_obstacles_but_leave_their_own_and_pass_what_is_low() {
    let mut world = World::default();
    world.set_walls(open_map());
    let mut ground = world.obstacles_mut();
    ground.add(Obstacle::new(Shape::circle([-200.0, 10.0], 30.0))).unwrap();
    ground.add(Obstacle::new(Shape::rect([-180.0, 0.0], [-150.0, 30.0]))).unwrap();
    ground.add(Obstacle::new(Shape::circle([-80.0, 10.0], 30.0)).stops_shots(false)).unwrap();
    ground.set_water(20, 20, true).unwrap();
    ground.add(Obstacle::new(Shape::capsule([150.0, -40.0], [150.0, 40.0], 0.0))).unwrap();
    for (speed, radius) in [(300.0, 0.0), (300.0, 4.0), (60_000.0, 0.0)] {
        let bolt = world.projectiles_mut().define(Projectile::new(speed, 1.0).radius(radius).lifetime(5.0)).unwrap();
        world.projectiles_mut().launch(bolt, Shot::new([-200.0, 10.0], [1.0, 0.0])).unwrap();
        let ending = (0..200).find_map(|_| {
            world.step(&Serial);
            world.events().endings().first().copied()
        });
        assert!(distance(ending.unwrap().position, [150.0 - radius, 10.0]) < 0.1, "{ending:?}");
    }
}

#[test]
fn a_worlds_obstacles_outlive_its_maps_and_a_maps_own_do_not() {
    let ids = |world: &World| Vec::from_iter(world.obstacles().iter().map(|(id, _)| id.0));
    let level = || open_map().with_obstacles([Obstacle::new(Shape::circle([300.0; 2], 9.0))]).unwrap();
    let mut world = World::default();
    let kept = world.obstacles_mut().add(cup()).unwrap();
    assert!(world.remove_walls().is_none() && world.obstacles_mut().set_water(0, 0, true).is_err());
    world.set_walls(level());
    assert_eq!(ids(&world), [0, 1]);
    world.set_walls(world.walls().unwrap().clone());
    assert_eq!(ids(&world), [0, 1]);
    world.set_walls(level());
    assert_eq!(ids(&world), [0, 2]);
    assert_eq!(world.remove_walls().unwrap().obstacles().len(), 1);
    assert!(world.walls().is_none() && ids(&world) == [0] && world.obstacles().at([30.0, 0.0]) == Some(kept));
    world.obstacles_mut().move_to(kept, [9e7, -5e4], 0.0).unwrap();
    assert_eq!(world.obstacles_mut().add(Obstacle::default().position([-9e7, 0.0])), Ok(ObstacleId(3)));
    assert!(world.obstacles_mut().remove(kept) && !world.obstacles_mut().remove(kept));
    assert!(world.obstacles_mut().move_to(kept, [0.0; 2], 0.0).is_err());
}

#[test]
fn obstacles_are_saved_and_rolled_back_and_a_warm_step_allocates_nothing() {
    let (mut world, kind) = world_with(Kind::default());
    let rock = |place: u32| Obstacle::new(Shape::circle([place % 8, place / 8].map(|at| at as f32 * 70.0), 15.0));
    (0..64).for_each(|place| _ = world.obstacles_mut().add(rock(place)).unwrap());
    (0..20).for_each(|id| assert!(world.obstacles_mut().remove(ObstacleId(3 * id))));
    let plough = world.obstacles_mut().add(cup()).unwrap();
    let field = world.add_field(&[[600.0; 2].into()], FieldOptions::default().work_per_step(900)).unwrap();
    let crowd = world.spawn_in(kind, 300, Shape::circle([100.0; 2], 300.0)).unwrap().to_vec();
    world.steer(&crowd[..], Steering::Field(field)).unwrap();
    let play = |world: &mut World, steps: u32| {
        for _ in 0..steps {
            let x = 3.0 * world.steps() as f32;
            world.obstacles_mut().move_to(plough, [x, 200.0], x / 100.0).unwrap();
            world.step(&Serial);
        }
        world.hash()
    };
    let mut snapshot = Snapshot::default();
    for _ in 0..5 {
        play(&mut world, 3);
        let mut loaded = World::load(&world.save()).unwrap();
        assert!(loaded.hash() == world.hash() && loaded.walls().is_none());
        world.snapshot(&mut snapshot);
        let hash = play(&mut world, 10);
        world.restore(&snapshot);
        assert_eq!((play(&mut loaded, 10), play(&mut world, 10)), (hash, hash));
    }
    world.snapshot(&mut snapshot);
    assert_eq!(allocated_by(|| world.snapshot(&mut snapshot)), 0);
    assert_eq!(allocated_by(|| run(&mut world, 30)), 0);
}
