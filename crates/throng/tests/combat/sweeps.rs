//! Projectiles on a game's own index and in a world, held to a plain search in `f64`.

use crate::field::{ENEMIES, Field, assert_near};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use throng::combat::{Arena, Hit, Projectile, Projectiles, Shot, Vitals, handle_in_generation};
use throng::exec::Serial;
use throng::index::{Body, FlatGrid, HashGrid, List, Quadtree, SpatialIndex};
use throng::{Kind, Layers, Steering};

/// One step of a second. Each bolt is a start and a velocity, and its hits carry its place.
fn sweep<I: SpatialIndex + Default>(
    bodies: &[Body],
    motions: &[[f32; 2]],
    radius: f32,
    bolts: &[[[f32; 2]; 2]],
) -> Vec<Hit> {
    let (mut index, mut projectiles, mut hits) = (I::default(), Projectiles::default(), Vec::new());
    index.rebuild(bodies).unwrap();
    for (&[from, velocity], place) in bolts.iter().zip(0..) {
        let bolt = Projectile::new(libm::hypotf(velocity[0], velocity[1]), 1.0).radius(radius).pierce(u32::MAX);
        let kind = projectiles.define(bolt.layers(Layers(1))).unwrap();
        projectiles.launch(kind, Shot::new(from, velocity).data(place)).unwrap();
    }
    projectiles.step(&Arena::new(&index).motions(motions).unwrap(), 1.0, &Serial, &mut hits).unwrap();
    hits
}

#[test]
fn when_both_sides_move_the_hit_comes_at_the_right_time() {
    let hits =
        sweep::<FlatGrid>(&[Body::circle([0.0, 10.0], 0.5)], &[[0.0, 20.0]], 0.5, &[[[-10.0, 0.0], [20.0, 0.0]]]);
    assert_near(hits[0].time, 0.4646, 1e-4);
}

#[test]
fn a_point_blank_shot_hits_at_once() {
    let bolts = [1.0, 5.0, -10.0].map(|x| [[x, 0.0], [100.0, 0.0]]);
    let hits = sweep::<FlatGrid>(&[Body::circle([0.0, 0.0], 4.0)], &[], 0.0, &bolts);
    assert_eq!(hits.iter().map(|hit| (hit.data, hit.time)).collect::<Vec<_>>(), [(0, 0.0), (2, 0.06)]);
}

#[test]
fn a_moving_box_is_hit_on_its_side() {
    let hits = sweep::<Quadtree>(
        &[Body::rect([40.0, -50.0], [60.0, 50.0])],
        &[[-20.0, 0.0]],
        0.0,
        &[[[0.0, 30.0], [100.0, 0.0]]],
    );
    assert_near(hits[0].time, 0.5, 1e-6);
}

#[test]
fn a_newcomer_with_an_old_id_is_not_spared() {
    let (mut index, mut projectiles, mut hits) = (List::default(), Projectiles::default(), Vec::new());
    index.rebuild(&[Body::circle([0.0, 0.0], 4.0)]).unwrap();
    let trap = projectiles.define(Projectile::new(0.0, 1.0).pierce(u32::MAX)).unwrap();
    projectiles.launch(trap, Shot::default()).unwrap();
    for generation in [0, 0, 1, 1] {
        projectiles.step(&Arena::new(&index).generations(&[generation]), 0.1, &Serial, &mut hits).unwrap();
    }
    assert_eq!(
        hits.iter().map(|hit| hit.victim).collect::<Vec<_>>(),
        [0, 1].map(|generation| handle_in_generation(0, generation))
    );
}

/// The least gap between the rims during the step.
fn least_gap([from, velocity]: [[f32; 2]; 2], end: [f32; 2], motion: [f32; 2], reach: f32) -> f64 {
    let start = [0, 1].map(|axis| f64::from(from[axis]) - f64::from(end[axis]) + f64::from(motion[axis]));
    let travel = [0, 1].map(|axis| f64::from(velocity[axis]) - f64::from(motion[axis]));
    let dot = |a: [f64; 2], b: [f64; 2]| a[0] * b[0] + a[1] * b[1];
    let time = (-dot(start, travel) / dot(travel, travel).max(1e-30)).clamp(0.0, 1.0);
    let nearest = [0, 1].map(|axis| start[axis] + travel[axis] * time);
    dot(nearest, nearest).sqrt() - f64::from(reach)
}

fn pair(size: f32) -> impl Strategy<Value = [f32; 2]> {
    [-size..size, -size..size]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_index_gives_the_hits_of_a_plain_search(
        agents in prop::collection::vec((pair(300.0), prop_oneof![20 => pair(3.0), 1 => pair(150.0)], prop_oneof![9 => 0.0..12.0_f32, 1 => 0.0..90.0_f32], 1..4_u32), 0..120),
        // From 128 bolts up, a step lists the agents in a grid of its own, which the longest flights pass by.
        bolts in prop::collection::vec((pair(320.0), prop_oneof![15 => pair(12.0), 1 => pair(900.0)]), 1..400),
        radius in 0.0..6.0_f32,
        center in prop_oneof![Just(0.0_f32), Just(-3000.0)],
    ) {
        let shifted = |point: [f32; 2]| point.map(|part| part + center);
        let bodies: Vec<_> = agents.iter().map(|&(end, _, size, layers)| Body::circle(shifted(end), size).on(Layers(layers))).collect();
        let motions: Vec<_> = agents.iter().map(|agent| agent.1).collect();
        let bolts: Vec<_> = bolts.iter().map(|&(from, velocity)| [shifted(from), velocity]).collect();
        let hits = sweep::<FlatGrid>(&bodies, &motions, radius, &bolts);
        prop_assert_eq!(&hits, &sweep::<List>(&bodies, &motions, radius, &bolts));
        prop_assert_eq!(&hits, &sweep::<HashGrid>(&bodies, &motions, radius, &bolts));
        prop_assert!(hits.is_sorted_by_key(|hit| (hit.data, hit.time.to_bits())));
        for (&bolt, place) in bolts.iter().zip(0..) {
            for (&(end, motion, size, layers), id) in agents.iter().zip(0..) {
                let gap = least_gap(bolt, shifted(end), motion, size + radius);
                let count = hits.iter().filter(|hit| hit.data == place && hit.victim.slot() == id).count();
                prop_assert!(gap.abs() < 2e-3 || count == usize::from(gap < 0.0 && layers & 1 != 0), "{count} hits at a gap of {gap}");
            }
        }
    }

    /// The agents are much smaller than their strides, so a search that allows too little for those misses them.
    #[test]
    fn a_world_sweeps_for_agents_that_walk_or_are_moved(
        velocities in prop::collection::vec((pair(20.0), pair(200.0)), 1..600),
        bolts in prop::collection::vec([pair(20.0), pair(0.5)], 1..200),
        shove in prop_oneof![Just([0.0; 2]), pair(5.0), pair(40.0)],
    ) {
        let mut world = Field::new().world;
        let kind = world.add_kind(Kind::default().radius(0.2).layers(ENEMIES).collides(Layers::NONE)).unwrap();
        world.set_vitals(kind, Vitals::new(1e6)).unwrap();
        let agents: Vec<_> = velocities.iter().map(|&(at, velocity)| {
            let agent = world.spawn(kind, at).unwrap();
            world.steer(agent, Steering::Velocity(velocity)).unwrap();
            agent
        }).collect();
        (0..3).for_each(|_| world.step(&Serial));
        world.move_to(agents[0], [0, 1].map(|axis| world.position(agents[0]).unwrap()[axis] + shove[axis])).unwrap();
        for (&[from, travel], place) in bolts.iter().zip(0..) {
            let bolt = Projectile::new(60.0 * libm::hypotf(travel[0], travel[1]), 1.0).radius(0.1).pierce(u32::MAX);
            let kind = world.projectiles_mut().define(bolt.layers(ENEMIES)).unwrap();
            world.projectiles_mut().launch(kind, Shot::new(from, travel).data(place)).unwrap();
        }
        world.step(&Serial);
        for agent in agents {
            let [start, end] = world.last_move(agent).unwrap();
            let hits: Vec<_> = world.events().hits().iter().filter(|hit| hit.victim == agent).map(|hit| hit.data).collect();
            for (&bolt, place) in bolts.iter().zip(0..) {
                let gap = least_gap(bolt, end, [end[0] - start[0], end[1] - start[1]], 0.3);
                prop_assert!(gap.abs() < 2e-3 || hits.contains(&place) == (gap < 0.0), "at a gap of {gap}");
            }
        }
    }
}
