//! The ways that routes find, against the whole map's field, which is their plain twin.

use crate::maps::{TILE, at, distance, free_point, run, run_until, squad, town, world_of};
use throng::nav::{FieldOptions, FlowField};
use throng::random::Random;
use throng::tiles::Walls;
use throng::{Handle, Kind, Offscreen, Progress, Steering, World};

fn length(points: &[[f32; 2]]) -> f32 {
    points.windows(2).map(|pair| distance(pair[0], pair[1])).sum()
}

fn has_arrived(world: &World, agent: Handle) -> bool {
    world.events().arrivals().iter().any(|arrival| arrival.agent == agent)
}

#[test]
fn a_path_is_there_where_the_field_has_one_and_is_about_as_short_through_any_edits() {
    let (mut ratios, mut cut_off) = (Vec::new(), 0);
    for seed in 0..40 {
        let (mut random, mut world) = (Random::new(seed), World::default());
        let (radius, largest) = ([8.0, 8.0, 15.0, 40.0][seed as usize % 4], [1, 4, 12][seed as usize % 3]);
        let share = if radius > TILE { 0.02 * largest as f32 } else { random.between(0.1, 0.6) };
        world.set_walls(town(40 + random.below(80), largest, share, &mut random).with_open_outside(seed % 5 == 0));
        let kind = world.add_kind(Kind::default().radius(radius)).unwrap();
        for _ in 0..12 {
            let [column, row] = [0; 2].map(|_| random.below(world.walls().unwrap().columns()));
            world.set_solid(column, row, random.below(2) == 0).unwrap();
            let walls = world.walls().unwrap().clone();
            let [from, to] =
                [0; 2].map(|_| free_point(&walls, radius.max(0.49 * TILE * (radius / 16.0).ceil()), &mut random));
            let field = FlowField::with_options(&walls, &[to], FieldOptions::default().clearance(radius)).unwrap();
            let agent = world.spawn(kind, from).unwrap();
            let path = world.find_path(agent, to).unwrap();
            assert!(path[0] == from && path.windows(2).all(|pair| walls.line_of_sight(pair[0], pair[1])), "{seed}");
            match field.distance(from) {
                Some(shortest) => {
                    assert_eq!(path.last(), Some(&to), "{seed}");
                    ratios.push(length(&path) / (shortest + TILE));
                }
                None if radius < TILE => {
                    let back = FlowField::new(&walls, &[from]).unwrap();
                    let tiles =
                        (0..walls.rows()).flat_map(|row| (0..walls.columns()).map(move |column| at(column, row)));
                    let gaps = tiles.filter(|&point| back.distance(point).is_some()).map(|point| distance(point, to));
                    assert!(distance(path[path.len() - 1], to) <= gaps.fold(f32::MAX, f32::min) + 0.1, "{seed}");
                    cut_off += 1;
                }
                None => {}
            }
        }
    }
    let (mean, worst) = (ratios.iter().sum::<f32>() / ratios.len() as f32, ratios.iter().copied().fold(0.0, f32::max));
    assert!(
        ratios.len() > 300 && cut_off > 10 && mean < 1.0 && worst < 1.1,
        "{} {cut_off} {mean} {worst}",
        ratios.len()
    );
}

#[test]
fn a_walker_arrives_about_as_soon_as_the_shortest_way_allows() {
    let mut walks = 0;
    for seed in 0..60 {
        let (mut random, mut world) = (Random::new(seed), World::default());
        let (radius, largest) = ([6.0, 15.0, 24.0, 40.0][seed as usize % 4], [1, 4, 12][seed as usize % 3]);
        let walls = town(64, largest, if radius > 16.0 { 0.02 * largest as f32 } else { 0.3 }, &mut random);
        let [from, to] = [0; 2].map(|_| free_point(&walls, 1.2 * radius, &mut random));
        let field = FlowField::with_options(&walls, &[to], FieldOptions::default().clearance(radius)).unwrap();
        let Some(shortest) = field.distance(from) else { continue };
        world.set_walls(walls);
        let agent =
            squad(&mut world, Kind::default().radius(radius).speed(150.0).steering(Steering::route(to)), from, 1, 1)[0];
        let seconds = run_until(&mut world, 60.0, |world| has_arrived(world, agent));
        assert!(seconds * 150.0 < 1.1 * shortest + TILE, "{seed}: {} for {shortest}", seconds * 150.0);
        walks += 1;
    }
    assert!(walks > 45, "{walks}");
}

/// A wall down column 20, with a door one tile wide in row 5 and one three wide about row 30.
fn two_doors() -> World {
    world_of(40, 40, |column, row| column == 20 && row != 5 && !(29..32).contains(&row))
}

fn row_of_crossing(world: &mut World, agent: Handle) -> u32 {
    run_until(world, 40.0, |world| world.position(agent).unwrap()[0] > 20.5 * TILE);
    (world.position(agent).unwrap()[1] / TILE) as u32
}

#[test]
fn each_width_takes_a_door_that_it_fits_by_a_route_or_by_one_field() {
    for (radius, rows) in [(8.0, 5..6), (30.0, 29..32)] {
        for by_field in [false, true] {
            let mut world = two_doors();
            let field = world.add_field(&[at(30, 5).into()], FieldOptions::default()).unwrap();
            let steering = if by_field { Steering::Field(field) } else { Steering::route(at(30, 5)) };
            let agent = squad(&mut world, Kind::default().radius(radius).steering(steering), at(10, 5), 1, 1)[0];
            assert!(rows.contains(&row_of_crossing(&mut world, agent)));
            run_until(&mut world, 40.0, |world| has_arrived(world, agent));
        }
    }
}

#[test]
fn a_way_is_mended_when_its_door_shuts_and_when_a_nearer_one_opens() {
    let mut world = two_doors();
    let agent = squad(&mut world, Kind::default().steering(Steering::route(at(30, 5))), at(10, 5), 1, 1)[0];
    run(&mut world, 1.0);
    world.set_solid(20, 5, true).unwrap();
    run(&mut world, 5.0);
    assert!(world.position(agent).unwrap()[1] > 8.0 * TILE);
    world.set_solid(20, 12, false).unwrap();
    assert_eq!(row_of_crossing(&mut world, agent), 12);
}

#[test]
fn a_short_cut_far_from_the_way_is_found() {
    let mut world = world_of(200, 200, |column, row| column == 100 && row < 195);
    let agent = squad(&mut world, Kind::default().steering(Steering::route(at(190, 5))), at(10, 5), 1, 1)[0];
    run(&mut world, 1.0);
    world.set_solid(100, 5, false).unwrap();
    run_until(&mut world, 110.0, |world| has_arrived(world, agent));
}

#[test]
fn dear_ground_is_gone_round() {
    let mut world = world_of(60, 40, |_, _| false);
    (0..600).for_each(|tile| world.set_cost(20 + tile % 20, tile / 20, 9).unwrap());
    let agent = squad(&mut world, Kind::default().speed(200.0).steering(Steering::route(at(55, 5))), at(5, 5), 1, 1)[0];
    assert!(world.find_path(agent, at(55, 5)).unwrap().iter().any(|point| point[1] > 29.0 * TILE));
    assert!(row_of_crossing(&mut world, agent) >= 29);
}

#[test]
fn one_with_no_way_comes_as_near_as_it_can_and_goes_on_when_one_opens() {
    let mut world = world_of(400, 400, |column, row| column.abs_diff(200).max(row.abs_diff(200)) == 4);
    let kind = Kind::default().speed(300.0).steering(Steering::route(at(202, 200)));
    let agent = squad(&mut world, kind, at(170, 190), 1, 1)[0];
    run_until(&mut world, 20.0, |world| world.progress(agent) == Some(Progress::Stuck));
    assert!(distance(world.position(agent).unwrap(), at(205, 200)) < 0.5 * TILE);
    world.set_solid(196, 200, false).unwrap();
    run_until(&mut world, 10.0, |world| has_arrived(world, agent));
}

#[test]
fn off_an_open_map_and_with_no_map_a_route_still_arrives() {
    for has_walls in [false, true] {
        let mut world = World::default();
        let cup = |column, row| column == 9 || row == 0 || row == 9;
        has_walls.then(|| world.set_walls(Walls::from_fn(10, 10, TILE, cup).unwrap().with_open_outside(true)));
        let kind = Kind::default().speed(200.0).steering(Steering::route([2000.0, 150.0]));
        let agent = squad(&mut world, kind, [-900.0, 170.0], 1, 1)[0];
        assert!(run_until(&mut world, 20.0, |world| has_arrived(world, agent)) < 16.5);
    }
}

#[test]
fn a_slow_sleeper_keeps_to_its_route() {
    let mut world = two_doors();
    world.set_active_regions(&[[[-500.0; 2], [-490.0; 2]]], 0.0).unwrap();
    let kind = Kind::default().offscreen(Offscreen::Slow(200)).steering(Steering::route(at(30, 15)));
    let agent = squad(&mut world, kind, at(5, 15), 1, 1)[0];
    run_until(&mut world, 45.0, |world| has_arrived(world, agent));
}

#[test]
fn a_path_needs_an_agent_and_a_point() {
    let mut world = two_doors();
    let agent = squad(&mut world, Kind::default(), at(5, 15), 1, 1)[0];
    assert!(world.find_path(agent, [f32::NAN, 0.0]).is_err() && world.find_path(Handle::NONE, at(1, 1)).is_err());
    assert_eq!(world.find_path(agent, at(9, 17)).unwrap(), [at(5, 15), at(9, 17)]);
}

#[test]
fn one_on_the_very_edge_of_a_door_goes_through() {
    let mut world = world_of(20, 20, |column, row| row == 10 && column != 8);
    let kind = Kind::default().steering(Steering::route(at(8, 18)));
    let agent = squad(&mut world, kind, [8.0 * TILE, 10.0 * TILE - 8.1], 1, 1)[0];
    run_until(&mut world, 6.0, |world| has_arrived(world, agent));
}
