//! Crowds get through: past each other, through doors, and at any step rate.

use crate::quality::Quality;
use crate::scenes::{distance, run, world_with};
use throng::exec::Serial;
use throng::nav::{FieldOptions, Path};
use throng::random::Random;
use throng::tiles::Walls;
use throng::{Handle, Kind, KindId, Layers, Overrides, Settings, Shape, Steering, World};

fn world_at(hertz: f32, kind: Kind) -> (World, KindId) {
    let mut world = World::new(Settings::default().step_seconds(1.0 / hertz)).unwrap();
    let kind = world.add_kind(kind).unwrap();
    (world, kind)
}

fn send(world: &mut World, kind: KindId, from: [f32; 2], to: [f32; 2]) -> (Handle, [f32; 2]) {
    let agent = world.spawn(kind, from).unwrap();
    world.steer(agent, Steering::seek(to)).unwrap();
    (agent, to)
}

/// Seconds until every walker has come within `reach` of its goal and been taken away. Infinite after `limit`.
fn time_to_arrive(world: &mut World, mut walkers: Vec<(Handle, [f32; 2])>, reach: f32, limit: f32) -> f32 {
    let seconds = |world: &World| world.steps() as f32 * world.settings().step_seconds;
    while !walkers.is_empty() && seconds(world) < limit {
        world.step(&Serial);
        walkers.retain(|&(agent, goal)| {
            distance(world.position(agent).unwrap(), goal) > reach || world.despawn(agent) == 0
        });
    }
    if walkers.is_empty() { seconds(world) } else { f32::INFINITY }
}

/// Ranks and files from `corner`, a little out of true.
fn ranks(corner: [f32; 2], [columns, rows]: [u32; 2], spacing: f32) -> impl Iterator<Item = [f32; 2]> {
    let mut random = Random::new(1);
    (0..columns * rows).map(move |place| {
        let at = [corner[0] + (place / rows) as f32 * spacing, corner[1] + (place % rows) as f32 * spacing];
        random.in_circle(at, spacing / 10.0)
    })
}

fn door(scale: f32) -> Walls {
    Walls::from_fn(30, 29, 32.0 * scale, |column, row| column == 15 && row != 14).unwrap()
}

/// Seconds for those at `starts` to go through a door 32 wide. All lengths are multiplied by `scale`.
fn door_time(hertz: f32, scale: f32, radius: f32, starts: impl Iterator<Item = [f32; 2]>) -> f32 {
    let (mut world, kind) = world_at(hertz, Kind::default().radius(radius * scale).speed(60.0 * scale));
    world.set_walls(door(scale));
    let goal = [800.0 * scale, 464.0 * scale];
    let field = world.add_field(&[goal.into()], FieldOptions::default()).unwrap();
    let walkers = starts.map(|at| (world.spawn(kind, at.map(|at| at * scale)).unwrap(), goal)).collect();
    world.steer(kind, Steering::Field(field)).unwrap();
    time_to_arrive(&mut world, walkers, 160.0 * scale, 200.0)
}

#[test]
fn two_that_meet_head_on_pass_and_so_does_one_that_meets_a_post() {
    for (mass, steering) in
        [(1.0, Steering::seek([-200.0, 0.0])), (f32::INFINITY, Steering::Idle), (1.0, Steering::Host)]
    {
        for layers in [Layers(1), Layers(2)] {
            let (mut world, kind) = world_with(Kind::default());
            let other = world.add_kind(Kind::default().mass(mass).layers(layers).steering(steering)).unwrap();
            world.spawn(other, [100.0, 0.0]).unwrap();
            let walker = send(&mut world, kind, [-100.0, 0.0], [200.0, 0.0]);
            assert!(time_to_arrive(&mut world, vec![walker], 16.0, 9.0) < 6.0, "{mass} {steering:?} {layers:?}");
        }
    }
}

#[test]
fn two_pass_on_a_path_that_doubles_back() {
    let (mut world, kind) = world_with(Kind::default());
    let path = world.add_path(Path::new(&[[0.0, 0.0], [300.0, 0.0], [0.0, 0.0], [0.0, 100.0]]).unwrap()).unwrap();
    let walkers = [[0.0, 0.0], [200.0, 0.0]].map(|at| (world.spawn(kind, at).unwrap(), [0.0, 100.0]));
    world.steer(kind, Steering::Path(path)).unwrap();
    assert!(time_to_arrive(&mut world, walkers.into(), 16.0, 20.0) < 13.0);
}

#[test]
fn the_wide_take_turns_at_a_door() {
    assert!(door_time(60.0, 1.0, 14.0, [[400.0, 440.0], [400.0, 488.0]].into_iter()) < 8.0);
    assert!(door_time(60.0, 1.0, 14.5, ranks([260.0, 330.0], [5, 8], 38.0)) < 45.0);
}

#[test]
fn a_door_takes_one_time_at_any_rate_and_scale() {
    let time = |(hertz, scale)| door_time(hertz, scale, 8.0, ranks([100.0, 100.0], [10, 20], 38.0));
    let times = [(60.0, 1.0), (10.0, 1.0), (30.0, 1.0), (120.0, 1.0), (10.0, 0.05), (60.0, 0.05)].map(time);
    let [least, most] = [f32::min, f32::max].map(|pick| times.into_iter().reduce(pick).unwrap());
    assert!(most < 60.0 && most <= 1.15 * least, "{times:?}");
}

#[test]
fn a_crowd_under_velocities_slows_at_a_door() {
    let (mut world, kind) = world_with(Kind::default());
    world.set_walls(door(1.0));
    let crowd: Vec<_> = ranks([200.0, 270.0], [10, 20], 20.0).map(|at| world.spawn(kind, at).unwrap()).collect();
    for step in 0..4200 {
        let velocity = |&agent: &Handle| {
            let at = world.position(agent).unwrap();
            let goal = if at[0] < 490.0 { [500.0, 464.0] } else { [2000.0, 464.0] };
            [0, 1].map(|axis| (goal[axis] - at[axis]) * 60.0 / distance(at, goal))
        };
        let velocities: Vec<_> = crowd.iter().map(velocity).collect();
        world.set_velocities(&crowd, &velocities).unwrap();
        world.step(&Serial);
        assert!(step != 600 || Quality::of(&world).mean_overlap < 0.06, "{:?}", Quality::of(&world));
    }
    assert_eq!(world.count(Shape::rect([0.0, 0.0], [480.0, 1000.0])), 0);
}

/// Seconds for one to walk 600 through 200 who stand close together.
fn errand(walker: Kind, idler: Kind) -> f32 {
    let (mut world, walker) = world_with(walker);
    let idler = world.add_kind(idler).unwrap();
    ranks([-200.0, -90.0], [20, 10], 20.0).for_each(|at| _ = world.spawn(idler, at).unwrap());
    let walker = send(&mut world, walker, [-300.0, 0.0], [300.0, 0.0]);
    time_to_arrive(&mut world, vec![walker], 16.0, 90.0)
}

#[test]
fn the_idle_make_way_for_their_own_and_their_allies() {
    let (plain, foreign) = (Kind::default, || Kind::default().layers(Layers(2)));
    let friends = [errand(plain(), plain()), errand(foreign(), plain().allies(Layers(2)))];
    let others = [errand(foreign(), plain()), errand(plain(), plain().makes_way(false))];
    assert!(friends[0] < 12.0 && friends[0] == friends[1], "{friends:?}");
    assert!(others[0] > 1.3 * friends[0] && others[0] == others[1], "{others:?}");
}

#[test]
fn a_shield_wall_holds_a_passage_that_friends_are_let_through() {
    let time = |layers: Layers| {
        let (mut world, kind) = world_with(Kind::default().layers(layers));
        world.set_walls(Walls::from_fn(20, 2, 32.0, |_, _| false).unwrap());
        let guard = world.add_kind(Kind::default().mass(200.0)).unwrap();
        (0..4).for_each(|place| _ = world.spawn(guard, [300.0, 8.0 + 16.0 * place as f32]).unwrap());
        let walkers = ranks([200.0, 12.0], [2, 3], 20.0).map(|at| send(&mut world, kind, at, [600.0, 32.0])).collect();
        time_to_arrive(&mut world, walkers, 60.0, 30.0)
    };
    assert_eq!([time(Layers(1)) < 20.0, time(Layers(2)) == f32::INFINITY], [true; 2]);
}

#[test]
fn long_strides_pack_well_and_pass_no_fence() {
    for (hertz, speed) in [(10.0, 5.0), (10.0, 12.0), (10.0, 16.0), (30.0, 6.0), (60.0, 12.0), (60.0, 96.0)] {
        let (mut world, kind) =
            world_at(hertz, Kind::default().radius(0.4).speed(speed).steering(Steering::seek([0.0; 2])));
        world.spawn_in(kind, 2000, Shape::ring([0.0; 2], 6.0, 30.0)).unwrap();
        run(&mut world, (20.0 * hertz * 5.0 / speed).max(2.0 * hertz) as usize);
        let quality = Quality::of(&world);
        assert!(quality.mean_overlap <= 0.1 && quality.motion < 0.03, "{hertz} {speed} {quality:?}");

        world.despawn(kind);
        let post = world.add_kind(Kind::default().radius(0.4).mass(f32::INFINITY)).unwrap();
        for angle in (0..32).map(|place| place as f32 / 32.0 * std::f32::consts::TAU) {
            world.spawn(post, [4.0 * libm::cosf(angle), 4.0 * libm::sinf(angle)]).unwrap();
        }
        world.spawn_in(kind, 2000, Shape::ring([0.0; 2], 6.0, 30.0)).unwrap();
        run(&mut world, (20.0 * hertz * 5.0 / speed).max(2.0 * hertz) as usize);
        assert_eq!(world.count(Shape::circle([0.0; 2], 3.5)), 0, "{hertz} {speed}");
    }
}

#[test]
fn one_fast_agent_among_the_slow_costs_no_substeps_and_passes_no_fence() {
    let (mut world, slow) = world_with(Kind::default());
    world.spawn_in(slow, 100, Shape::circle([-2000.0, 0.0], 300.0)).unwrap();
    let post = world.add_kind(Kind::default().mass(f32::INFINITY)).unwrap();
    (-20..=20).for_each(|place| _ = world.spawn(post, [0.0, 16.0 * place as f32]).unwrap());
    let (fast, _) = send(&mut world, slow, [-301.0, 5.0], [300.0, 5.0]);
    world.set(fast, &Overrides::default().speed(32.0 * 60.0)).unwrap();
    assert_eq!(world.substeps(), 1);
    for _ in 0..300 {
        world.step(&Serial);
        assert!(world.position(fast).unwrap()[0] < 0.0);
    }
}
