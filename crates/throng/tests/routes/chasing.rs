//! Goals that move.

use crate::maps::{TILE, at, distance, free_point, run_until, squad, town, world_of};
use throng::combat::{Aim, Behavior, Movement, State};
use throng::exec::Serial;
use throng::nav::{FieldOptions, FlowField};
use throng::random::Random;
use throng::{Kind, Layers, Steering, World};

#[test]
fn chase_goes_round_a_wall_and_straight_once_it_is_past() {
    let mut world = world_of(30, 30, |column, row| column == 15 && row < 24);
    let prey = squad(&mut world, Kind::default().layers(Layers(2)), at(20, 5), 1, 1)[0];
    let hunter = squad(&mut world, Kind::default().speed(120.0), at(10, 5), 1, 1)[0];
    let chase = Behavior::new(Aim::within(2000.0, Layers(2)), [State::new("chase", Movement::Chase)]);
    world.set_behavior(world.agent(hunter).unwrap().kind, chase).unwrap();
    run_until(&mut world, 13.0, |world| {
        distance(world.position(hunter).unwrap(), world.position(prey).unwrap()) < 17.0
    });
    assert_eq!(world.agent(hunter).unwrap().steering, Steering::seek(prey));
    assert!(world.events().arrivals().is_empty());
}

/// Of those within 30 tiles of a hero who runs across a large map, the share that head over a right angle wrong.
fn share_misled(by_field: bool) -> f32 {
    let (mut world, mut random) = (World::default(), Random::new(2));
    let walls = town(640, 8, 0.2, &mut random);
    let [start, end] = [at(200, 300), at(420, 340)].map(|point| walls.nearest_free(point, 16.0).unwrap());
    world.set_walls(walls.clone());
    let runner = Kind::default().speed(400.0).collides(Layers::NONE).layers(Layers(2)).steering(Steering::route(end));
    let hero = squad(&mut world, runner, start, 1, 1)[0];
    let field = world.add_field(&[hero.into()], FieldOptions::default()).unwrap();
    let steering = if by_field { Steering::Field(field) } else { Steering::route(hero) };
    let kind = world.add_kind(Kind::default().collides(Layers::NONE).steering(steering)).unwrap();
    let points = std::iter::repeat_with(|| free_point(&walls, 8.0, &mut random));
    points
        .filter(|point| (point[1] / TILE - 320.0).abs() < 70.0)
        .take(4000)
        .for_each(|point| _ = world.spawn(kind, point));
    let (mut near, mut misled) = (0, 0);
    for _ in 0..8 {
        (0..67).for_each(|_| world.step(&Serial));
        let truth = FlowField::new(&walls, &[world.position(hero).unwrap()]).unwrap();
        for agent in world
            .agents()
            .filter(|agent| agent.kind == kind && distance(agent.position, truth.goals()[0]) < 30.0 * TILE)
        {
            let Some([x, y]) = truth.direction(agent.position) else { continue };
            (near, misled) = (near + 1, misled + u32::from(x * agent.velocity[0] + y * agent.velocity[1] < 0.0));
        }
    }
    assert!(near > 500, "{near}");
    misled as f32 / near as f32
}

#[test]
fn those_near_a_running_hero_are_not_led_by_a_stale_way() {
    let shares = [true, false].map(share_misled);
    println!("{shares:?}");
    assert!(shares.iter().all(|&share| share < 0.02), "{shares:?}");
}
