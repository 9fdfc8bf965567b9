//! Agents at rest, beside a twin world in which nobody can rest.

use crate::scenes::{distance, run};
use throng::combat::{Damage, Effect, Shot};
use throng::exec::{Executor, Serial};
use throng::random::Random;
use throng::tiles::Walls;
use throng::{Handle, Kind, KindId, Layers, Overrides, Selection, Shape, Snapshot, Steering, World};

const SIDE: usize = 40;
const IDLER: KindId = KindId(0);
const POST: KindId = KindId(1);

/// Idlers in ranks that do not touch. In the `restless` twin, as many again walk about far away, so none rests.
fn parade(restless: bool) -> (World, Vec<Handle>) {
    let mut world = World::default();
    world.set_walls(Walls::from_fn(30, 30, 32.0, |_, _| false).unwrap().with_open_outside(true));
    world.add_kind(Kind::default()).unwrap();
    world.add_kind(Kind::default().radius(14.0).mass(f32::INFINITY)).unwrap();
    let places: Vec<_> = (0..SIDE * SIDE).map(|n| [n % SIDE, n / SIDE].map(|at| at as f32 * 22.0 + 16.0)).collect();
    let idlers = world.spawn_many(IDLER, &places).unwrap().to_vec();
    let walker = world.add_kind(Kind::default().steering(Steering::flee([1e5, 0.0]))).unwrap();
    world.spawn_in(walker, if restless { idlers.len() } else { 1 }, Shape::circle([1e5, 0.0], 3e3)).unwrap();
    run(&mut world, 70);
    assert_eq!(world.resting(), if restless { 0 } else { idlers.len() });
    (world, idlers)
}

/// Does `cause` to the parade and its twin. Those it moves must move alike in both from the first step on.
fn moves_as_without_rest(cause: impl Fn(&mut World, Handle)) {
    let ((mut world, idlers), (mut twin, _)) = (parade(false), parade(true));
    let places = |world: &World| idlers.iter().map(|&agent| world.position(agent).unwrap()).collect::<Vec<_>>();
    let (before, chosen) = (places(&world), idlers[SIDE * 20 + 20]);
    [&mut world, &mut twin].into_iter().for_each(|world| cause(world, chosen));
    for step in 0..20 {
        [&mut world, &mut twin].into_iter().for_each(|world| world.step(&Serial));
        let worst = places(&world).into_iter().zip(places(&twin)).map(|(a, b)| distance(a, b)).fold(0.0, f32::max);
        assert!(worst < 0.02, "step {step}: {worst} apart");
    }
    assert!(places(&world) != before && world.resting() > idlers.len() - 40, "{} rest", world.resting());
}

#[test]
fn an_order_sets_an_agent_going_and_it_those_in_its_way() {
    // It steps round nobody, since the twins have other rows, and so would look round at other times.
    let barge = |world: &mut World, agent: Handle| {
        _ = world.set(agent, &Overrides::default().slows_when_blocked(false)).unwrap()
    };
    moves_as_without_rest(|world, agent| {
        barge(world, agent);
        world.steer(agent, Steering::seek([900.0, 470.0])).unwrap();
    });
    moves_as_without_rest(|world, agent| {
        barge(world, agent);
        world.set_velocities(&[agent], &[[90.0, 9.0]]).unwrap();
    });
}

#[test]
fn so_do_a_knockback_a_wall_and_a_newcomer() {
    let knock = Damage::new(0.0).effect(Effect::knockback(12.0));
    moves_as_without_rest(|world, agent| {
        _ = world.damage_from(agent, &knock, Shot::new([0.0; 2], [1.0, 0.0])).unwrap()
    });
    moves_as_without_rest(|world, _| world.set_solid(14, 14, true).unwrap());
    moves_as_without_rest(|world, _| _ = world.spawn(POST, [467.0, 460.0]).unwrap());
    moves_as_without_rest(|world, agent| _ = world.set(agent, &Overrides::default().radius(17.0)).unwrap());
    moves_as_without_rest(|world, agent| _ = world.move_to(agent, [464.0, 457.0]).unwrap());
}

#[test]
fn an_order_to_all_moves_all_at_once_and_they_rest_again() {
    let (mut world, idlers) = parade(false);
    let before = world.position(idlers[7]).unwrap();
    world.steer(IDLER, Steering::Velocity([60.0, 0.0])).unwrap();
    world.step(&Serial);
    assert!(world.resting() == 0 && distance(world.position(idlers[7]).unwrap(), before) > 0.99);
    world.steer(IDLER, Steering::Idle).unwrap();
    run(&mut world, 70);
    assert_eq!(world.resting(), idlers.len());
}

#[test]
fn orders_that_change_nothing_leave_them_at_rest() {
    let (mut world, idlers) = parade(false);
    world.steer(IDLER, Steering::Velocity([0.0; 2])).unwrap();
    world.apply_effect(IDLER, Effect::slow(0.5, 1.0)).unwrap();
    world.step(&Serial);
    assert_eq!(world.resting(), idlers.len());
}

#[test]
fn one_that_was_held_in_place_moves_when_its_neighbour_goes() {
    let (mut world, _) = parade(false);
    let [left, _] = [-520.0, -480.0].map(|x| world.spawn(POST, [x, 0.0]).unwrap());
    let squeezed = world.spawn(IDLER, [-500.0, 0.0]).unwrap();
    let more: Vec<_> = (0..100).map(|n| [n as f32 * 30.0, -300.0]).collect();
    world.spawn_many(IDLER, &more).unwrap();
    run(&mut world, 140);
    assert_eq!(world.resting(), world.len() - 1);
    world.despawn(left);
    world.step(&Serial);
    assert!(world.position(squeezed).unwrap()[0] < -500.5);
}

/// Claims three threads, and runs its tasks last first.
struct Backwards;

impl Executor for Backwards {
    fn run(&self, tasks: usize, task: &(dyn Fn(usize) + Sync)) {
        (0..tasks).rev().for_each(task);
    }

    fn threads(&self) -> usize {
        3
    }
}

fn edit(world: &mut World, random: &mut Random) {
    let (point, radius) = (random.in_circle([1500.0; 2], 1500.0), [20.0, 60.0, 60.0, 700.0][random.below(4) as usize]);
    let some = Selection::inside(Shape::circle(point, radius));
    match random.below(60) {
        0 => _ = world.despawn(some),
        1 => _ = world.steer(some, Steering::seek(point)).unwrap(),
        2..6 => _ = world.steer(Selection::all(), Steering::Idle).unwrap(),
        6 => _ = world.spawn_in(KindId(random.below(3)), radius as usize, Shape::circle(point, 900.0)),
        7 => _ = world.set(some, &Overrides::default().radius(random.between(1.0, 9.0)).mass(2.0)).unwrap(),
        8 => _ = world.teleport(Selection::inside(Shape::circle(point, 40.0)), [point[1], point[0]]).unwrap(),
        9 => world.set_solid(random.below(90), random.below(90), random.below(2) == 0).unwrap(),
        _ => {}
    }
}

#[test]
fn under_any_edits_queries_are_right_and_a_copy_goes_on_alike() {
    let (mut resting_steps, mut snapshot) = (0, Snapshot::default());
    for seed in 0..3 {
        let (mut world, mut random) = (World::default(), Random::new(seed));
        world.set_walls(Walls::from_fn(94, 94, 32.0, |x, y| x % 9 == 0 && y % 7 == 0).unwrap());
        for (radius, layers, count) in [(6.0, 1, 4000), (8.0, 2, 1000), (40.0, 1, 40)] {
            let kind = world.add_kind(Kind::default().radius(radius).layers(Layers(layers))).unwrap();
            world.spawn_in(kind, count, Shape::circle([1500.0; 2], 1500.0)).unwrap();
        }
        let mut copy = World::load(&world.save()).unwrap();
        for step in 0..500 {
            edit(&mut copy, &mut random.clone());
            edit(&mut world, &mut random);
            match step % 26 {
                0 => copy = World::load(&copy.save()).unwrap(),
                13 => (world.snapshot(&mut snapshot), copy.restore(&snapshot)).1,
                _ => {}
            }
            let (area, layers) = (Shape::circle(random.in_circle([1500.0; 2], 1500.0), 200.0), Layers(1 + step % 3));
            let is_in = |agent: &throng::Agent| {
                agent.layers.matches(layers) && area.overlaps(throng::index::Body::circle(agent.position, agent.radius))
            };
            assert_eq!(world.count_overlapping(area, layers), world.agents().filter(is_in).count());
            world.step(&Serial);
            copy.step(&Backwards);
            assert!(step % 13 != 12 || world.hash() == copy.hash(), "seed {seed}, step {step}");
            resting_steps += usize::from(world.resting() > 0);
        }
    }
    assert!(resting_steps > 400, "{resting_steps}");
}

#[test]
fn the_resting_make_way() {
    let (mut world, idlers) = parade(false);
    let walker = idlers[SIDE * 20];
    world.steer(walker, Steering::seek([500.0, 456.0])).unwrap();
    run(&mut world, 720);
    assert!(distance(world.position(walker).unwrap(), [500.0, 456.0]) < 8.0);
}
