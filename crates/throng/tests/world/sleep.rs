use crate::scenes::{distance, pillars, run, square, world_with};
use throng::{Filter, Handle, Kind, Offscreen, Presence, Shape, Steering, World};

/// One agent, and a region 200 across round the origin with 10 of padding.
fn watched(kind: Kind, at: [f32; 2]) -> (World, Handle) {
    let (mut world, kind) = world_with(kind);
    world.set_active_regions(&[square([0.0; 2], 100.0)], 10.0).unwrap();
    let agent = world.spawn(kind, at).unwrap();
    (world, agent)
}

fn is_awake(world: &World, agent: Handle) -> bool {
    world.agent(agent).unwrap().is_awake
}

fn sleeper() -> Kind {
    Kind::default().offscreen(Offscreen::Sleep)
}

#[test]
fn an_agent_sleeps_once_its_whole_extent_is_past_the_padding_and_is_told_for_how_long() {
    let (mut world, agent) = watched(sleeper().steering(Steering::Velocity([60.0, 0.0])), [110.0, 0.0]);
    run(&mut world, 100);
    assert!(!is_awake(&world, agent) && distance(world.position(agent).unwrap(), [119.0, 0.0]) < 0.01);
    assert_eq!(world.count(Shape::circle([119.0, 0.0], 1.0)), 1);
    assert_eq!(
        [Presence::Awake, Presence::Asleep].map(|presence| world.count(Filter::default().presence(presence))),
        [0, 1]
    );

    world.set_active_regions(&[square([2.0, 0.0], 100.0)], 10.0).unwrap();
    run(&mut world, 1);
    let [waking] = world.events().wakings() else { panic!("nobody woke") };
    assert_eq!((waking.agent, waking.slept_steps), (agent, 91));
}

#[test]
fn a_sleeper_teleported_into_the_region_is_awake_at_once() {
    let (mut world, agent) = watched(sleeper(), [500.0, 0.0]);
    run(&mut world, 3);
    world.teleport(agent, [900.0, 0.0]).unwrap();
    assert!(!is_awake(&world, agent));
    world.teleport(agent, [0.0, 0.0]).unwrap();
    assert!(is_awake(&world, agent));
    run(&mut world, 1);
    assert_eq!(world.events().wakings().len(), 1);
}

#[test]
fn one_can_be_woken_for_a_while_or_pinned() {
    let (mut world, agent) = watched(sleeper(), [500.0, 0.0]);
    world.keep_awake(agent, 0.5).unwrap();
    run(&mut world, 30);
    assert!(is_awake(&world, agent));
    run(&mut world, 1);
    assert!(!is_awake(&world, agent));
    world.keep_awake(agent, f32::INFINITY).unwrap();
    run(&mut world, 100);
    assert!(is_awake(&world, agent));
    world.keep_awake(agent, 0.0).unwrap();
    run(&mut world, 1);
    assert!(!is_awake(&world, agent) && world.keep_awake(agent, f32::NAN).is_err());
    world.set_active_regions(&[], 0.0).unwrap();
    run(&mut world, 1);
    assert!(is_awake(&world, agent));
}

#[test]
fn a_slow_agent_covers_the_same_ground_and_wakes_on_reaching_the_region() {
    let kind = Kind::default().offscreen(Offscreen::Slow(10)).steering(Steering::seek([0.0, 0.0]));
    let (mut world, agent) = watched(kind, [500.0, 0.0]);
    run(&mut world, 200);
    assert!(!is_awake(&world, agent) && (299.9..=310.0).contains(&world.position(agent).unwrap()[0]));
    run(&mut world, 200);
    assert!(is_awake(&world, agent) && (world.position(agent).unwrap()[0] - 100.0).abs() <= 1.1);
}

#[test]
fn a_straggler_can_vanish() {
    let (mut world, agent) = watched(Kind::default().offscreen(Offscreen::Despawn), [500.0, 0.0]);
    run(&mut world, 1);
    assert!(world.is_empty() && world.events().vanished() == [agent]);
}

#[test]
fn stragglers_reappear_ahead_out_of_view_and_on_free_ground() {
    let (mut world, kind) = world_with(Kind::default().offscreen(Offscreen::Recycle).mass(f32::INFINITY));
    world.set_walls(pillars(60));
    let [min, max] = square([1000.0; 2], 200.0);
    world.set_active_regions(&[[min, max]], 40.0).unwrap();
    world.spawn_in(kind, 200, Shape::circle([200.0, 1000.0], 100.0)).unwrap();
    run(&mut world, 2);
    assert_eq!(world.count(Shape::rect(min, max)), 0);
    assert_eq!(world.count(Shape::rect([760.0; 2], [1240.0; 2])), 200);
    assert!(world.count(Shape::rect([1000.0, 0.0], [2000.0; 2])) > 190);
    assert!(world.agents().all(|agent| world.walls().unwrap().fits(agent.position, agent.radius)));
}

#[test]
fn bad_regions_are_refused() {
    let mut world = World::default();
    assert!(world.set_active_regions(&[square([f32::NAN, 0.0], 1.0)], 0.0).is_err());
    assert!(world.set_active_regions(&[square([0.0; 2], 1.0)], -1.0).is_err());
    assert_eq!(world.hash(), World::default().hash());
}

#[test]
fn with_sleeping_switched_off_the_regions_are_kept_but_not_heeded() {
    let (mut world, agent) = watched(sleeper(), [500.0, 0.0]);
    run(&mut world, 1);
    world.set_sleeping_allowed(false);
    world.set_active_regions(&[square([1.0, 0.0], 100.0)], 10.0).unwrap();
    run(&mut world, 2);
    assert!(is_awake(&world, agent) && !World::load(&world.save()).unwrap().is_sleeping_allowed());
    world.set_sleeping_allowed(true);
    run(&mut world, 1);
    assert!(!is_awake(&world, agent));
}
