//! Where those who are told to move come to stand.

use crate::maps::{TILE, at, distance, finish, run, squad, world_of};
use throng::random::Random;
use throng::{Formation, Handle, Kind, Order, Shape, Steering, World};

fn positions(world: &World, agents: &[Handle]) -> Vec<[f32; 2]> {
    agents.iter().map(|&agent| world.position(agent).unwrap()).collect()
}

/// The width and the height of the box round some points.
fn size(points: &[[f32; 2]]) -> [f32; 2] {
    let along = |axis: usize| points.iter().map(move |point| point[axis]);
    [0, 1].map(|axis| along(axis).fold(f32::MIN, f32::max) - along(axis).fold(f32::MAX, f32::min))
}

#[test]
fn two_hundred_in_shuffled_order_fill_a_tight_block_and_the_order_reports_done() {
    for (seed, has_door) in [(0, false), (1, false), (2, true), (3, true)] {
        let mut world = world_of(70, 41, |column, row| has_door && column == 30 && row.abs_diff(20) > 1);
        let (kind, mut random) = (world.add_kind(Kind::default()).unwrap(), Random::new(seed));
        world.spawn_in(kind, 200, Shape::circle(at(12, 20), 300.0)).unwrap();
        let mut members: Vec<_> = world.agents().map(|agent| agent.handle).collect();
        members.sort_by_cached_key(|_| random.bits());
        let order = world.order(&members[..], &Order::move_to(at(50, 20)).spacing(1.0)).unwrap();
        assert_eq!(world.order_of(members[7]), Some(order));
        assert_eq!(finish(&mut world, order, 50.0), 200);
        println!("{seed}: {} s", world.steps() / 60);
        // All are within a block of 15 by 14, whichever way it faces, and on places of their own in it.
        let points = positions(&world, &members);
        let neighbours = |&own: &[f32; 2]| points.iter().filter(|&&other| distance(own, other) < 19.5).count() - 1;
        assert!(points.iter().all(|&point| distance(point, at(50, 20)) < 157.0), "{seed}");
        assert!(points.iter().all(|point| (1..=4).contains(&neighbours(point))), "{seed}");
        assert!(points.iter().filter(|point| neighbours(point) == 4).count() >= 140, "{seed}");
        assert!(world.agents().all(|agent| agent.steering == Steering::Idle && world.order_of(agent.handle).is_none()));
    }
}

#[test]
fn a_line_stands_across_its_way_and_no_two_ways_cross() {
    let mut world = World::default();
    let members = squad(&mut world, Kind::default(), [0.0, -9.5 * 17.6], 1, 20);
    let order =
        world.order(&members[..], &Order::move_to([500.0, 0.0]).formation(Formation::Line).spacing(2.0)).unwrap();
    assert_eq!(finish(&mut world, order, 12.0), 20);
    let points = positions(&world, &members);
    assert!(distance(size(&points), [0.0, 19.0 * 32.0]) < 8.0 && points.is_sorted_by_key(|point| point[1]));
}

#[test]
fn as_they_stand_each_keeps_its_offset() {
    let mut world = world_of(60, 30, |column, row| column == 25 && row < 20);
    let members = squad(&mut world, Kind::default(), at(5, 5), 5, 13);
    let before = positions(&world, &members);
    let order = world.order(&members[..], &Order::move_to(at(45, 8)).formation(Formation::AsTheyStand)).unwrap();
    assert_eq!(finish(&mut world, order, 45.0), 13);
    let moves: Vec<_> =
        positions(&world, &members).iter().zip(before).map(|(to, from)| [to[0] - from[0], to[1] - from[1]]).collect();
    assert!(size(&moves).iter().all(|&spread| spread < 8.0), "{moves:?}");
}

#[test]
fn a_click_in_a_wall_or_on_an_island_means_the_nearest_ground() {
    let ring = |column: u32, row: u32| column.abs_diff(30).max(row.abs_diff(15));
    for is_hollow in [false, true] {
        let mut world = world_of(50, 30, |column, row| ring(column, row) <= 5 && !(is_hollow && ring(column, row) < 4));
        let members = squad(&mut world, Kind::default(), at(3, 3), 3, 9);
        let order = world.order(&members[..], &Order::move_to(at(32, 15))).unwrap();
        assert_eq!(finish(&mut world, order, 40.0), 9);
        assert!(positions(&world, &members).iter().all(|&point| distance(point, at(36, 15)) < 5.0 * TILE));
    }
}

#[test]
fn a_formation_that_does_not_fit_takes_the_shape_of_the_ground() {
    // A hall, and from it a blind alley two tiles wide.
    let mut world = world_of(50, 20, |column, row| column > 15 && !(9..11).contains(&row));
    let members = squad(&mut world, Kind::default(), at(3, 5), 10, 100);
    let order = world.order(&members[..], &Order::move_to(at(45, 9))).unwrap();
    assert_eq!(finish(&mut world, order, 60.0), 100);
    run(&mut world, 1.0);
    let (points, walls) = (positions(&world, &members), world.walls().unwrap());
    assert!(points.iter().all(|&point| walls.fits(point, 7.9) && point[0] > 25.0 * TILE));
}

#[test]
fn more_than_the_ground_holds_still_finish() {
    let mut world = world_of(4, 3, |_, _| false);
    let kind = world.add_kind(Kind::default()).unwrap();
    world.spawn_in(kind, 50, Shape::rect([9.0; 2], [119.0, 87.0])).unwrap();
    let order = world.order(kind, &Order::move_to(at(1, 1)).spacing(3.0)).unwrap();
    assert_eq!(finish(&mut world, order, 20.0), 50);
}
