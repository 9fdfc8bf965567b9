use crate::scenes::{distance, pillars, run, world_with};
use throng::exec::Serial;
use throng::nav::{FieldOptions, Path};
use throng::tiles::Walls;
use throng::{Error, FieldId, Handle, Kind, Steering, Target, World};

fn lone(steering: Steering, at: [f32; 2]) -> (World, Handle) {
    let (mut world, kind) = world_with(Kind::default().steering(steering));
    let agent = world.spawn(kind, at).unwrap();
    (world, agent)
}

#[track_caller]
fn assert_at(world: &World, agent: Handle, expected: [f32; 2]) {
    let position = world.position(agent).unwrap();
    assert!(distance(position, expected) < 0.01, "at {position:?}, not {expected:?}");
}

fn arrivals_in(world: &mut World, steps: usize) -> usize {
    let step = |_| {
        world.step(&Serial);
        world.events().arrivals().len()
    };
    (0..steps).map(step).sum()
}

#[test]
fn a_lone_seeker_walks_at_its_speed_stops_on_its_goal_and_arrives_once() {
    let (mut world, agent) = lone(Steering::seek([60.0, 80.0]), [0.0, 0.0]);
    assert_eq!(arrivals_in(&mut world, 50), 0);
    assert_at(&world, agent, [30.0, 40.0]);
    assert_eq!(arrivals_in(&mut world, 100), 1);
    assert_at(&world, agent, [60.0, 80.0]);
    world.teleport(agent, [0.0, 0.0]).unwrap();
    assert_eq!(arrivals_in(&mut world, 150), 1);
}

#[test]
fn fleeing_keeping_a_distance_and_a_velocity() {
    for (steering, expected) in [
        (Steering::flee([0.0, 0.0]), [150.0, 0.0]),
        (Steering::keep_distance([0.0, 0.0], 20.0), [28.0, 0.0]),
        (Steering::keep_distance([0.0, 0.0], 90.0), [98.0, 0.0]),
        (Steering::Velocity([0.0, -120.0]), [50.0, -200.0]),
        (Steering::Idle, [50.0, 0.0]),
    ] {
        let (mut world, agent) = lone(steering, [50.0, 0.0]);
        run(&mut world, 100);
        assert_at(&world, agent, expected);
    }
}

#[test]
fn a_chaser_follows_an_agent_and_stops_when_it_is_gone() {
    let (mut world, prey) = lone(Steering::Velocity([60.0, 0.0]), [100.0, 0.0]);
    let chaser = world.add_kind(Kind::default().steering(Steering::seek(prey))).unwrap();
    let chaser = world.spawn(chaser, [0.0, 0.0]).unwrap();
    run(&mut world, 200);
    world.despawn(prey);
    world.spawn(throng::KindId(0), [0.0, 500.0]).unwrap();
    run(&mut world, 50);
    assert_at(&world, chaser, [200.0, 0.0]);
}

#[test]
fn a_path_is_joined_where_it_is_nearest_and_followed_to_its_end() {
    let mut world = World::default();
    let path = world.add_path(Path::new(&[[0.0, 0.0], [100.0, 0.0], [100.0, 100.0], [0.0, 100.0]]).unwrap()).unwrap();
    let kind = world.add_kind(Kind::default().steering(Steering::Path(path)).despawns_on_arrival(true)).unwrap();
    let (first, late) = (world.spawn(kind, [0.0, 0.0]).unwrap(), world.spawn(kind, [60.0, 100.0]).unwrap());
    world.set_user_data(first, 77);
    assert_eq!(arrivals_in(&mut world, 150), 1);
    assert!(!world.contains(late) && distance(world.position(first).unwrap(), [100.0, 50.0]) < 2.0);
    while world.contains(first) && world.steps() < 400 {
        world.step(&Serial);
    }
    let [arrival] = world.events().arrivals() else { panic!("no arrival") };
    assert_eq!((arrival.agent, arrival.kind, arrival.user_data), (first, kind, 77));
}

#[test]
fn a_field_leads_round_a_wall_to_an_agent_that_moves() {
    let (mut world, goal) = lone(Steering::Host, [48.0, 300.0]);
    world.set_walls(Walls::from_fn(12, 12, 32.0, |column, row| column == 6 && row < 10).unwrap());
    let field = world.add_field(&[goal.into()], FieldOptions::default()).unwrap();
    let kind = world.add_kind(Kind::default().steering(Steering::Field(field))).unwrap();
    let hunter = world.spawn(kind, [48.0, 48.0]).unwrap();
    world.teleport(goal, [330.0, 48.0]).unwrap();
    run(&mut world, 800);
    assert!(distance(world.position(hunter).unwrap(), [330.0, 48.0]) < 17.0);
}

#[test]
fn walls_stop_all_but_those_that_opt_out() {
    let (mut world, walker) = lone(Steering::Velocity([1e6, 0.0]), [16.0, 80.0]);
    world.set_walls(pillars(10));
    let ghost =
        world.add_kind(Kind::default().steering(Steering::Velocity([60.0, 0.0])).stops_at_walls(false)).unwrap();
    run(&mut world, 1);
    assert!((world.position(walker).unwrap()[0] - 88.0).abs() < 0.1);
    world.despawn(walker);
    let ghost = world.spawn(ghost, [16.0, 80.0]).unwrap();
    run(&mut world, 96);
    assert_at(&world, ghost, [112.0, 80.0]);
}

#[test]
fn no_one_is_left_in_a_wall() {
    let (mut world, kind) = world_with(Kind::default());
    world.set_walls(pillars(10));
    let spawned = world.spawn(kind, [110.0, 80.0]).unwrap();
    assert!(!world.walls().unwrap().is_solid(world.position(spawned).unwrap()));
    let built_on = world.spawn(kind, [16.0, 16.0]).unwrap();
    world.set_solid(0, 0, true).unwrap();
    run(&mut world, 1);
    assert!(!world.walls().unwrap().is_solid(world.position(built_on).unwrap()));
}

#[test]
fn wanderers_roam_and_rest() {
    let (mut world, agent) = lone(Steering::Wander(30.0), [0.0, 0.0]);
    let step = |_: &usize| {
        world.step(&Serial);
        world.agent(agent).unwrap().velocity != [0.0; 2]
    };
    assert!((270..=330).contains(&(0..600).filter(step).count()));
}

#[test]
fn bad_steering_and_goals_are_refused() {
    let (mut world, agent) = lone(Steering::Idle, [16.0, 16.0]);
    assert!(world.add_field(&[Target::Point([16.0, 16.0])], FieldOptions::default()).is_err());
    world.set_walls(pillars(10));
    let before = world.hash();
    for steering in [Steering::seek([f32::NAN, 0.0]), Steering::Field(FieldId(0)), Steering::keep_distance(agent, -1.0)]
    {
        assert!(world.steer(agent, steering).is_err(), "{steering:?}");
    }
    let in_wall = world.add_field(&[Target::Point([110.0, 80.0])], FieldOptions::default());
    assert!(matches!(in_wall, Err(Error::InWall { .. })));
    assert_eq!(world.hash(), before);
}

#[test]
fn removing_the_walls_ends_the_fields_and_keeps_the_paths() {
    let (mut world, walker) = lone(Steering::Velocity([60.0, 0.0]), [50.0, 50.0]);
    world.set_walls(Walls::from_fn(4, 4, 32.0, |column, _| column == 2).unwrap());
    let add_field = |world: &mut World| world.add_field(&[[10.0, 10.0].into()], FieldOptions::default());
    let fields = [0; 2].map(|_| add_field(&mut world).unwrap());
    let paths = [0; 2].map(|_| world.add_path(Path::new(&[[0.0, 0.0]]).unwrap()).unwrap());
    assert!(world.remove_field(fields[0]) && world.remove_path(paths[0]));
    assert!(world.fields().map(|(id, field)| (id, field.goals()[0])).eq([(fields[1], [10.0, 10.0])]));
    let follower = world.add_kind(Kind::default().steering(Steering::Field(fields[1]))).unwrap();
    let follower = world.spawn(follower, [20.0, 110.0]).unwrap();

    let walls = world.remove_walls().unwrap();
    let mut world = World::load(&world.save()).unwrap();
    run(&mut world, 100);
    assert_at(&world, walker, [150.0, 50.0]);
    assert_at(&world, follower, [20.0, 110.0]);
    assert!(world.remove_walls().is_none() && world.fields().next().is_none());
    assert!(world.paths().map(|(id, _)| id).eq([paths[1]]));

    world.set_walls(walls);
    assert_eq!(add_field(&mut world), Ok(FieldId(2)));
}
