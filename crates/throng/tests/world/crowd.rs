//! How a crowd packs, rests and flows.

use crate::quality::Quality;
use crate::scenes::{distance, run, world_with};
use throng::{Kind, Layers, Overrides, Shape, Steering, World};

const ORIGIN: [f32; 2] = [0.0; 2];

fn chasers(count: usize, area: Shape) -> World {
    let (mut world, kind) = world_with(Kind::default().steering(Steering::seek(ORIGIN)));
    world.spawn_in(kind, count, area).unwrap();
    world
}

#[test]
fn ten_thousand_chasers_pack_and_rest() {
    let mut world = chasers(10_000, Shape::circle(ORIGIN, 1400.0));
    run(&mut world, 1800);
    let quality = Quality::of(&world);
    assert!(quality.is_good(), "{quality:?}");
    assert!(quality.mean_overlap <= 0.06 && quality.motion < 0.01 && quality.cover >= 0.85, "{quality:?}");
    assert_eq!(world.count(throng::Selection::all().progress(throng::Progress::Settled)), 10_000);
}

#[test]
fn a_crowd_from_one_side_surrounds_its_goal() {
    let mut world = chasers(2000, Shape::circle([700.0, 0.0], 550.0));
    run(&mut world, 1800);
    let beyond = world.count(Shape::rect([-1e4, -1e4], [-8.0, 1e4]));
    assert!((850..=1150).contains(&beyond), "{beyond} of 2,000 are on the far side");
}

#[test]
fn two_on_one_centre_part_the_same_way_every_time() {
    let part = || {
        let (mut world, kind) = world_with(Kind::default().radius(1.0));
        let pair = world.spawn_many(kind, &[[10.0; 2]; 2]).unwrap().to_vec();
        run(&mut world, 60);
        [pair[0], pair[1]].map(|agent| world.position(agent).unwrap())
    };
    let [a, b] = part();
    assert!((1.9..4.0).contains(&distance(a, b)), "{a:?} {b:?}");
    assert_eq!(part(), [a, b]);
}

#[test]
fn a_pile_spreads_without_flinging_anyone() {
    let mut world = chasers(5000, Shape::circle(ORIGIN, 0.0));
    run(&mut world, 600);
    assert_eq!(world.count(Shape::circle(ORIGIN, 900.0)), 5000);
    assert!(Quality::of(&world).mean_overlap < 0.2);
}

#[test]
fn the_lighter_gives_way_and_the_immovable_not_at_all() {
    let moved = |mass: f32| {
        let (mut world, kind) = world_with(Kind::default());
        let pair = world.spawn_many(kind, &[ORIGIN, [10.0, 0.0]]).unwrap().to_vec();
        world.set(pair[0], &Overrides::default().mass(mass)).unwrap();
        run(&mut world, 60);
        [-world.position(pair[0]).unwrap()[0], world.position(pair[1]).unwrap()[0] - 10.0]
    };
    let ([heavy, light], [fixed, pushed]) = (moved(3.0), moved(f32::INFINITY));
    assert!((light / heavy - 3.0).abs() < 0.1, "{light} against {heavy}");
    assert!(fixed == 0.0 && pushed >= 5.9, "{fixed} {pushed}");
}

#[test]
fn fliers_pass_through_walkers() {
    let (mut world, walker) = world_with(Kind::default().collides(Layers(1)));
    let flier = Kind::default().layers(Layers(2)).collides(Layers(2)).steering(Steering::Velocity([60.0, 0.0]));
    let flier = world.add_kind(flier).unwrap();
    let (walker, flier) = (world.spawn(walker, [50.0, 1.0]).unwrap(), world.spawn(flier, ORIGIN).unwrap());
    run(&mut world, 100);
    assert_eq!(world.position(walker), Some([50.0, 1.0]));
    assert!(distance(world.position(flier).unwrap(), [100.0, 0.0]) < 0.01);
}

#[test]
fn the_hosts_agent_pushes_is_told_of_pushes_and_stays_put() {
    let (mut world, kind) = world_with(Kind::default());
    let player = world.add_kind(Kind::default().steering(Steering::Host)).unwrap();
    let (other, player) = (world.spawn(kind, [100.0, 0.0]).unwrap(), world.spawn(player, ORIGIN).unwrap());
    run(&mut world, 1);
    assert_eq!(world.move_to(player, [90.0, 0.0]), Ok(true));
    assert!(distance(world.push_on(player).unwrap(), [-3.0, 0.0]) < 1e-4);
    run(&mut world, 1);
    let seen = world.agent(player).unwrap();
    assert_eq!((seen.previous_position, seen.position), (ORIGIN, [90.0, 0.0]));
    assert!(world.position(other).unwrap()[0] > 101.0);
}

#[test]
fn a_newcomer_is_pushed_in_its_first_step_as_an_indexed_agent_would_be() {
    let first_step = |is_indexed: bool| {
        let (mut world, kind) = world_with(Kind::default());
        let lattice: Vec<_> = (0..900).map(|place| [(place % 30) as f32 * 17.0, (place / 30) as f32 * 17.0]).collect();
        let newcomers = [[40.0, 45.0], [44.0, 47.0], [200.0, 300.0]];
        world.spawn_many(kind, &[&lattice[..], if is_indexed { &newcomers } else { &[] }].concat()).unwrap();
        world.spawn_many(kind, if is_indexed { &[] } else { &newcomers }).unwrap();
        run(&mut world, 1);
        world.agents().collect::<Vec<_>>()
    };
    let (loose, indexed) = (first_step(false), first_step(true));
    assert_ne!(loose[900].position, [40.0, 45.0]);
    assert!(loose.iter().zip(&indexed).all(|(a, b)| distance(a.position, b.position) < 1e-3));
}

#[test]
fn a_crowd_that_is_stopped_does_not_coast() {
    let mut world = chasers(300, Shape::circle([2000.0, 0.0], 140.0));
    run(&mut world, 300);
    world.steer(throng::Selection::all(), Steering::Idle).unwrap();
    run(&mut world, 30);
    assert!(Quality::of(&world).motion < 0.05);
}
