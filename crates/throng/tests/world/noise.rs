use crate::scenes::{run, world_with};
use throng::{Filter, Handle, Kind, Layers, Noise, Offscreen, Presence, Shape, Steering, World};

const HERE: [f32; 2] = [0.0, 0.0];

fn steering(world: &World, agent: Handle) -> Steering {
    world.agent(agent).unwrap().steering
}

#[test]
fn sleepers_in_earshot_come_gather_and_go_back_to_sleep() {
    let (mut world, zombie) = world_with(Kind::default().offscreen(Offscreen::Sleep));
    world.set_active_regions(&[[[5000.0; 2], [5100.0; 2]]], 0.0).unwrap();
    let deaf = world.add_kind(Kind::default().layers(Layers(2)).offscreen(Offscreen::Sleep)).unwrap();
    world.spawn_in(zombie, 40, Shape::ring(HERE, 200.0, 300.0)).unwrap();
    let others = [(zombie, [420.0, 0.0]), (deaf, [0.0, 350.0])].map(|(kind, at)| (world.spawn(kind, at).unwrap(), at));
    let awake = |world: &World| world.count(Filter::default().presence(Presence::Awake));
    run(&mut world, 2);

    assert_eq!((awake(&world), world.make_noise(&Noise::new(HERE, 400.0).layers(Layers(1)))), (0, Ok(40)));
    run(&mut world, 100);
    let mut twin = World::load(&world.save()).unwrap();
    run(&mut world, 260);
    assert_eq!((awake(&world), world.count(Shape::circle(HERE, 80.0))), (40, 40));
    run(&mut world, 600);
    assert!(awake(&world) == 0 && world.agents().all(|agent| agent.steering == Steering::Idle));
    assert!(others.iter().all(|&(agent, at)| world.position(agent) == Some(at)));
    run(&mut twin, 860);
    assert_eq!(twin.hash(), world.hash());
}

#[test]
fn the_resting_are_set_going() {
    let (mut world, kind) = world_with(Kind::default());
    let places: Vec<_> = (0..1600).map(|place| [(place % 40) as f32 * 30.0, (place / 40) as f32 * 30.0]).collect();
    let first = world.spawn_many(kind, &places).unwrap()[0];
    run(&mut world, 70);
    assert_eq!(world.resting(), 1600);
    let drawn = world.make_noise(&Noise::new([-100.0, 0.0], 200.0)).unwrap();
    run(&mut world, 30);
    assert!(drawn > 10 && world.resting() <= 1600 - drawn && world.position(first).unwrap()[0] < -25.0);
}

#[test]
fn only_a_distraction_draws_the_busy_and_they_go_back_unless_steered_meanwhile() {
    let (errand, other) = (Steering::seek([0.0, 9000.0]), Steering::seek([9000.0, 0.0]));
    let (mut world, kind) = world_with(Kind::default().steering(errand));
    let [busy, recalled] = [[200.0, 0.0], [-200.0, 0.0]].map(|at| world.spawn(kind, at).unwrap());
    let plain = Kind::default;
    for never in [plain().steering(Steering::Host), plain().speed(0.0), plain().despawns_on_arrival(true)] {
        let never = world.add_kind(never).unwrap();
        world.spawn(never, [0.0, -200.0]).unwrap();
    }
    let noise = Noise::new(HERE, 300.0).timeout(1.0);
    assert_eq!(world.make_noise(&noise), Ok(0));
    assert_eq!(world.make_noise(&noise.distracts(true)), Ok(2));
    assert_eq!(world.make_noise(&noise.position([0.0, 10.0])), Ok(2));
    run(&mut world, 30);
    assert!(world.position(busy).unwrap()[0] < 175.0);
    world.steer(recalled, other).unwrap();
    run(&mut world, 50);
    assert_eq!([steering(&world, busy), steering(&world, recalled)], [errand, other]);
}

#[test]
fn those_drawn_go_round_a_structure_though_one_of_them_is_removed_on_the_way() {
    let (mut world, kind) = world_with(Kind::default());
    world.set_walls(throng::tiles::Walls::from_fn(40, 40, 20.0, |_, _| false).unwrap());
    let wall = world.add_kind(Kind::default().layers(Layers(2))).unwrap();
    world.build(wall, [20, 0], [1, 20]).unwrap();
    let first = world.spawn_in(kind, 20, Shape::circle([300.0, 200.0], 60.0)).unwrap()[0];
    assert_eq!(world.make_noise(&Noise::new([500.0, 200.0], 300.0)), Ok(20));
    run(&mut world, 30);
    world.despawn(first);
    run(&mut world, 720);
    assert_eq!(world.count_overlapping(Shape::circle([500.0, 200.0], 70.0), kind), 19);
}

#[test]
fn a_bad_noise_changes_nothing() {
    let (mut world, kind) = world_with(Kind::default());
    world.spawn(kind, HERE).unwrap();
    let (before, good) = (world.hash(), Noise::new(HERE, 10.0));
    for bad in [good.position([f32::NAN, 0.0]), good.radius(-1.0), good.linger(f32::NAN), good.timeout(-1.0)] {
        assert!(world.make_noise(&bad).is_err(), "{bad:?}");
    }
    assert_eq!(world.hash(), before);
}
