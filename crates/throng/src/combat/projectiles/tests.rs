//! The broad phase, fans and the circle's own test, held to their plain twins: a search of the index, single launches
//! and the general sweep.

use super::leg::{share_to_body, share_to_circle};
use super::{Ending, Graze, Maneuver, Projectile, Projectiles};
use crate::Layers;
use crate::combat::time::Tick;
use crate::combat::{Arena, Hit, Shot, handle_of};
use crate::exec::{Backwards, Executor, Serial, Simd, Workers};
use crate::index::{Body, List, SpatialIndex};
use crate::random::Random;
use crate::tiles::Walls;
use glam::Vec2;

/// A pool of so few never builds a broad phase.
const FEW: usize = 100;
const STEPS: usize = 3;

type Steps = [(Vec<Hit>, Vec<Ending>, Vec<Graze>); STEPS];

struct Scene {
    index: List,
    motions: Vec<[f32; 2]>,
    walls: Option<Walls>,
    kinds: Vec<Projectile>,
    /// Each with the place of its kind.
    shots: Vec<(usize, Shot)>,
}

fn one_of<T: Copy>(random: &mut Random, choices: &[T]) -> T {
    choices[random.below(choices.len() as u32) as usize]
}

impl Scene {
    /// From a heap to a scattering, at any scale and far from the origin, with a few big, fast and square agents.
    fn new(seed: u64, shots: usize) -> Self {
        let random = &mut Random::new(seed);
        let unit = one_of(random, &[1.0, 1.0, 1e-3, 300.0]);
        let center = random.in_circle([0.0; 2], unit).map(|part| part * one_of(random, &[0.0, 1e3, 1e6]));
        let spread = unit * one_of(random, &[25.0, 100.0, 250.0, 1500.0]);
        let (mut bodies, mut motions) = (Vec::new(), Vec::new());
        for _ in 0..random.below(250) {
            let mut sized =
                |usual: f32, rare: f32| unit * random.unit() * if random.below(40) == 0 { rare } else { usual };
            let (radius, speed, at) =
                (sized(10.0, 120.0), sized(3.0, 900.0), Vec2::from(random.in_circle(center, spread)));
            let body = if random.below(8) == 0 {
                Body::rect(at, at + Vec2::new(radius, unit))
            } else {
                Body::circle(at, radius)
            };
            bodies.push(body.on(Layers(1 + random.below(3))));
            motions.push(random.direction().map(|part| part * speed));
        }
        let mut index = List::default();
        index.rebuild(&bodies).unwrap();
        let walls = Walls::from_fn(12, 12, 40.0 * unit, |_, _| random.below(6) == 0).unwrap().with_open_outside(true);
        let bolt = Projectile::new(10.0 * unit, 1.0).radius(2.0 * unit).seek_range(50.0 * unit);
        let later = |seconds| Maneuver::default().after(seconds);
        let kinds = vec![
            bolt.clone(),
            bolt.clone().pierce(2).layers(Layers(1)),
            bolt.clone().speed(0.0).radius(0.0).lifetime(2.0),
            bolt.clone().bounces(3).pierce(u32::MAX).rehit(0.0),
            bolt.clone().chains(2).layers(Layers(2)),
            bolt.clone().homing(1.0).splash(12.0 * unit),
            bolt.clone().homing(2.0).acceleration(3.0 * unit).max_speed(15.0 * unit).lifetime(9.0),
            bolt.clone().gravity([0.0, 4.0 * unit]).acceleration(-2.0 * unit),
            bolt.clone().returns_after(1.0).pierce(1),
            bolt.clone().turn(0.7).acceleration(-3.0 * unit).min_speed(5.0 * unit).graze(6.0 * unit),
            bolt.clone().weave(5.0 * unit).weave_period(2.7).owner_velocity(0.5),
            bolt.clone().turn(-0.4).homing(0.2).weave(-unit).weave_period(3.0),
            bolt.clone().maneuvers([later(1.0).homing(1.0).turn(0.3), later(2.0).aims(true).boost(unit)]),
            bolt.speed(400.0 * unit),
        ];
        let shots = (0..shots as u64).map(|number| {
            let kind =
                if random.below(50) == 0 { kinds.len() - 1 } else { random.below(kinds.len() as u32 - 1) as usize };
            // Few kinds are told apart in the lanes.
            let kind = if seed % 4 == 3 { seed as usize / 4 % 11 + kind % 4 } else { kind };
            let shot = Shot::new(random.in_circle(center, spread), random.direction());
            (kind, shot.owner(handle_of(random.below(300))).target(handle_of(random.below(300))).data(number))
        });
        Self { index, motions, shots: shots.collect(), walls: seed.is_multiple_of(2).then_some(walls), kinds }
    }

    /// What each step of a second brings, less the handles of the projectiles, and whether a broad phase was used.
    /// The plain way shares the shots among small pools, and widens each search for the fastest agent.
    fn play(&self, is_plain: bool, workers: Workers<'_>) -> (Steps, bool) {
        let pool_size = if is_plain { FEW } else { usize::MAX };
        let arena = Arena::new(&self.index).motions(&self.motions).unwrap();
        let arena = self.walls.iter().fold(arena, Arena::walls);
        let (mut steps, mut was_listed) = (Steps::default(), false);
        for shots in self.shots.chunks(pool_size) {
            let mut pool = Projectiles::default();
            pool.work.0.movers.is_plain = is_plain;
            let kinds: Vec<_> = self
                .kinds
                .iter()
                .map(|kind| {
                    // One that will return some day is guided by scalar code.
                    let returns_after = kind.returns_after.min(if is_plain { 1e6 } else { f32::INFINITY });
                    pool.define(kind.clone().returns_after(returns_after)).unwrap()
                })
                .collect();
            shots.iter().for_each(|&(kind, shot)| _ = pool.launch(kinds[kind], shot).unwrap());
            for (hits, endings, grazes) in &mut steps {
                pool.advance(&arena, Tick::new(1.0), workers, hits);
                let projectile = super::ProjectileHandle(0);
                endings.extend(pool.endings().iter().map(|&ending| Ending { projectile, ..ending }));
                grazes.extend(pool.grazes().iter().map(|&graze| Graze { projectile, ..graze }));
            }
            was_listed |= !pool.work.0.broad_phase.is_unused();
        }
        (steps, was_listed)
    }
}

#[test]
fn lanes_threads_and_the_broad_phase_change_no_result() {
    let (mut listed, mut hits, mut grazes) = (0, 0, 0);
    for seed in 0..60 {
        let scene = Scene::new(seed, if seed % 20 == 1 { 5_000 } else { 400 });
        let (plain, was_listed) = scene.play(true, Workers::serial(Simd::off()));
        assert!(!was_listed);
        (hits, grazes) = (hits + plain[STEPS - 1].0.len(), grazes + plain[STEPS - 1].2.len());
        for (simd, executor) in Simd::all().into_iter().zip([&Serial as &dyn Executor, &Backwards].into_iter().cycle())
        {
            let (fast, was_listed) = scene.play(false, Workers { executor, simd });
            assert!(fast == plain, "seed {seed} with {}", simd.name());
            listed += usize::from(was_listed && simd == Simd::off());
        }
    }
    assert!(listed > 40 && hits > 1_000, "{listed} scenes were listed, and their last steps had {hits} hits");
    assert!(grazes > 10, "{grazes} grazes");
}

#[test]
fn a_fan_is_its_shots_one_by_one() {
    let (index, mut refused, mut launched) = (List::default(), 0, 0);
    for seed in 0..40 {
        let random = &mut Random::new(seed);
        let (orbit, cap) = (one_of(random, &[0.0, 0.0, 30.0, -30.0]), one_of(random, &[20, 60, 1_000]));
        let definition = Projectile::new(10.0, 1.0).orbit(orbit).lifetime(one_of(random, &[2.5, f32::INFINITY]));
        let [mut fast, mut plain] = [(); 2].map(|()| Projectiles::default());
        let [kind, _] = [&mut fast, &mut plain].map(|pool| {
            pool.set_cap(cap).unwrap();
            pool.define(definition.clone()).unwrap()
        });
        for volley in 0..8 {
            let from = random.in_circle([0.0; 2], 100.0);
            let shot = Shot::new(from, [0.0, 1.0]).owner(handle_of(volley)).target(handle_of(9)).data(seed);
            let directions: Vec<_> = (0..random.below(25)).map(|_| random.in_circle([0.0; 2], 3.0)).collect();
            fast.launch_fan(kind, &shot, &directions);
            directions.iter().for_each(|&direction| _ = plain.launch_over(kind, &shot.direction(direction)));
            assert!(postcard::to_allocvec(&fast) == postcard::to_allocvec(&plain), "seed {seed}, volley {volley}");
            for pool in [&mut fast, &mut plain] {
                pool.advance(&Arena::new(&index), Tick::new(1.0), Workers::serial(Simd::off()), &mut Vec::new());
            }
            assert!(fast.iter().eq(plain.iter()) && fast.endings() == plain.endings(), "seed {seed}, volley {volley}");
        }
        (refused, launched) = (refused + fast.refused(), launched + fast.next_serial());
    }
    assert!(refused > 100 && launched > 2_000, "{refused} were refused, and {launched} launched");
}

#[test]
fn a_circle_is_touched_when_a_sweep_touches_it() {
    let (mut random, mut touches) = (Random::new(1), 0);
    for round in 0..50_000 {
        // Whole numbers give exact grazes, and flights of no length.
        let mut number = |limit: f32| {
            if round % 2 == 0 { random.between(-limit, limit).round() } else { random.between(-limit, limit) }
        };
        let (from, to) = (Vec2::new(number(6.0), number(6.0)), Vec2::new(number(6.0), number(6.0)));
        let (radius, its_radius) = (number(2.0).abs(), number(4.0).abs());
        let fast = share_to_circle(from, to, radius, its_radius);
        let plain = share_to_body(from, to, radius, &Body::circle([0.0; 2], its_radius));
        assert!(fast == plain || (fast - plain).abs() < 1e-6, "{fast} and {plain} from {from} to {to}");
        touches += usize::from(plain <= 1.0);
    }
    assert!((10_000..40_000).contains(&touches), "{touches} touches");
}
