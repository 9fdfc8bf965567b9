use super::{add, spawns, still, watched, wave_of};
use crate::scenes::{distance, run, world_with};
use proptest::prelude::*;
use std::f32::consts::TAU;
use throng::tiles::{Obstacle, Walls};
use throng::{Screen, Settings, Shape, SpawnGroup, SpawnSite, Steering, Timeline, WaveStage, World};

fn places(site: SpawnSite, count: u32) -> Vec<[f32; 2]> {
    let (mut world, kind) = watched();
    add(&mut world, [wave_of(kind, count).site(site)]);
    spawns(&mut world, 1).iter().map(|spawn| spawn.position).collect()
}

#[test]
fn figures_are_even() {
    let gates = [[300.0, 0.0], [0.0, 300.0]];
    assert_eq!(places(SpawnSite::gates(gates), 3), [gates[0], gates[1], gates[0]]);
    let line = SpawnSite::line([0.0, 200.0], [80.0, 200.0]);
    assert_eq!(places(line.clone(), 5), [0.0, 20.0, 40.0, 60.0, 80.0].map(|x| [x, 200.0]));
    assert_eq!(places(line, 1), [[40.0, 200.0]]);
    let ring = places(SpawnSite::ring([10.0, 0.0], 300.0), 4);
    let expected = [[310.0, 0.0], [10.0, 300.0], [-290.0, 0.0], [10.0, -300.0]];
    assert!(ring.len() == 4 && ring.iter().zip(expected).all(|(&at, expected)| distance(at, expected) < 1e-3));
}

#[test]
fn off_screen_is_just_beyond_every_edge() {
    let places = places(SpawnSite::off_screen().margin(6.0), 680);
    let on = |axis: usize, at: f32| places.iter().filter(|place| place[axis] == at).count();
    let [left, right, top, bottom] = [on(0, -110.0), on(0, 110.0), on(1, -60.0), on(1, 60.0)];
    assert_eq!(left + right + top + bottom, 680);
    assert!(left.abs_diff(120).max(right.abs_diff(120)).max(top.abs_diff(220)).max(bottom.abs_diff(220)) < 40);
}

#[test]
fn packs_come_from_the_sides_that_the_status_tells() {
    let (mut world, kind) = watched();
    let timeline = add(&mut world, [wave_of(kind, 90).site(SpawnSite::ring([0.0; 2], 400.0).sides(3).spread(30.0))]);
    run(&mut world, 1);
    for side in 0..3 {
        let (sin, cos) = libm::sincosf(world.wave_status(timeline, 0).unwrap().angle + TAU * side as f32 / 3.0);
        assert_eq!(world.count(Shape::circle([400.0 * cos, 400.0 * sin], 30.0)), 30);
    }
}

#[test]
fn a_pack_whose_side_is_walled_comes_from_another() {
    for seed in 0..8 {
        let mut world = World::new(Settings::default().seed(seed)).unwrap();
        let kind = world.add_kind(still()).unwrap();
        world.set_walls(Walls::from_fn(40, 40, 16.0, |_, _| false).unwrap());
        world.set_screens(&[Screen::at([20.0; 2], [200.0; 2])]).unwrap();
        add(&mut world, [wave_of(kind, 20).site(SpawnSite::off_screen().sides(1).spread(20.0))]);
        assert_eq!(spawns(&mut world, 60).len(), 20);
    }
}

#[test]
fn screens_follow_their_agents_and_share_a_wave() {
    let (mut world, kind) = world_with(still());
    let hero = world.add_kind(still().steering(Steering::Velocity([600.0, 0.0]))).unwrap();
    let heroes = [0.0, 90.0].map(|y| world.spawn(hero, [0.0, y]).unwrap());
    world.set_screens(&heroes.map(|hero| Screen::round(hero, [200.0, 100.0]))).unwrap();
    add(&mut world, [wave_of(kind, 600).seconds(2.0)]);
    let (mut centers, mut above) = ([[0.0; 2]; 2], 0);
    for step in 0..120 {
        if step == 60 {
            world.despawn(heroes[1]);
        }
        let new = spawns(&mut world, 1);
        centers = [0, 1].map(|player| world.position(heroes[player]).unwrap_or(centers[player]));
        for [x, y] in new.iter().map(|spawn| spawn.position) {
            let gaps = centers.map(|center| ((x - center[0]).abs() - 100.0).max((y - center[1]).abs() - 50.0));
            assert!((4.0..20.1).contains(&gaps[0].min(gaps[1])), "{gaps:?}");
            above += usize::from(y < 45.0);
        }
    }
    assert!(world.count(kind) == 600 && (200..400).contains(&above) && centers[0][0] > centers[1][0] + 50.0);
}

#[test]
fn what_has_no_place_is_owed_until_it_has_one() {
    let (mut world, kind) = watched();
    let giant = world.add_kind(still().radius(40.0)).unwrap();
    world.set_walls(Walls::from_fn(4, 4, 16.0, |column, _| column == 0).unwrap());
    let gate = SpawnSite::gates([[8.0, 24.0]]);
    let timeline = add(&mut world, [wave_of(giant, 2).group(SpawnGroup::of(kind, 10)).site(gate.clone())]);
    let owed = |world: &mut World| {
        run(world, 3);
        let status = world.wave_status(timeline, 0).unwrap();
        assert_eq!((status.stage, status.owed + status.alive), (WaveStage::Spawning, 12));
        status.owed
    };
    assert_eq!(owed(&mut world), 12);
    world.set_solid(0, 1, false).unwrap();
    assert_eq!(owed(&mut world), 12);
    world.set_screens(&[]).unwrap();
    assert_eq!(owed(&mut world), 2);

    // Unless it is told to.
    world.set_screens(&[Screen::at([0.0; 2], [200.0; 2])]).unwrap();
    let sites = [gate.clone().in_view(true), gate.clone().in_walls(true), gate.in_view(true).in_walls(true)];
    add(&mut world, sites.map(|site| wave_of(giant, 1).site(site)));
    assert_eq!(Vec::from_iter(spawns(&mut world, 3).iter().map(|spawn| spawn.wave)), [2]);
}

#[test]
fn caps_put_spawns_off_and_starve_no_wave() {
    let mut world = World::new(Settings::default().max_agents(50)).unwrap();
    let kind = world.add_kind(still()).unwrap();
    world.set_walls(Walls::from_fn(4, 4, 16.0, |_, _| false).unwrap());
    let [walled, open] = [[-99.0; 2], [32.0; 2]].map(|gate| wave_of(kind, 80).site(SpawnSite::gates([gate])));
    let timeline = Timeline::default().waves(vec![walled; 200]).wave(open).spawns_per_step(20);
    let timeline = world.add_timeline(timeline).unwrap();
    let counts = Vec::from_iter((0..16).map(|_| spawns(&mut world, 1).len()).filter(|&count| count > 0));
    assert_eq!((counts, world.wave_status(timeline, 200).unwrap().owed), (vec![20, 20, 10], 30));
    world.despawn(kind);
    assert_eq!((spawns(&mut world, 16).len(), world.refused_spawns()), (30, 0));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..Default::default()
    })]

    #[test]
    fn none_is_lost_and_none_is_in_view_or_off_free_ground(
        seed: u64, layout in 0..6_usize, radius in 1.0..12.0_f32, spread in 0.0..40.0_f32, flies: bool,
    ) {
        let mut world = World::new(Settings::default().seed(seed)).unwrap();
        let kind = world.add_kind(still().radius(radius).stops_at_walls(!flies)).unwrap();
        let (is_wall, is_water) = (|column, row| column % 5 == 1 && row % 3 == 0, |_, row| row % 9 == 4);
        world.set_walls(Walls::from_fn(30, 30, 16.0, is_wall).unwrap());
        let tiles = (0..900_u32).map(|tile| (tile % 30, tile / 30));
        for (column, row) in tiles.clone().filter(|&(column, row)| is_water(column, row) && !is_wall(column, row)) {
            world.obstacles_mut().set_water(column, row, true).unwrap();
        }
        world.obstacles_mut().add(Obstacle::new(Shape::circle([360.0, 240.0], 50.0))).unwrap();
        world.set_screens(&[Screen::at([240.0; 2], [200.0, 160.0])]).unwrap();
        let site = [
            SpawnSite::off_screen(),
            SpawnSite::off_screen().sides(2),
            SpawnSite::gates([[24.0, 8.0], [240.0, 240.0], [64.0, 32.0]]),
            SpawnSite::ring([0.0; 2], 130.0).follows_screen(true),
            SpawnSite::line([-50.0, 0.0], [500.0, 480.0]),
            SpawnSite::area(Shape::circle([240.0; 2], 300.0)),
        ][layout].clone();
        add(&mut world, [wave_of(kind, 100).seconds(0.1).site(site.spread(spread))]);

        let new = spawns(&mut world, 30);
        prop_assert_eq!(new.len(), 100);
        let boxes = tiles.filter(|&(column, row)| is_wall(column, row) || is_water(column, row));
        let boxes = boxes.map(|(column, row)| [0, 1].map(|end| [column + end, row + end].map(|it| it as f32 * 16.0)));
        let boxes = Vec::from_iter(boxes.chain([[[140.0, 160.0], [340.0, 320.0]]]));
        for at in new.iter().map(|spawn| spawn.position) {
            let gap = |[min, max]: &[[f32; 2]; 2]| distance(at, [0, 1].map(|axis| at[axis].clamp(min[axis], max[axis])));
            let gaps = boxes.iter().map(gap).chain([distance(at, [360.0, 240.0]) - 50.0]);
            let least = gaps.chain([at[0], at[1], 480.0 - at[0], 480.0 - at[1]]).fold(f32::MAX, f32::min);
            prop_assert!(least > radius - 0.05, "{at:?}");
        }
    }
}
