//! Telling who has arrived and who is stuck.

use crate::scenes::{run, world_with};
use throng::exec::Serial;
use throng::tiles::Walls;
use throng::{Handle, Kind, Progress, Selection, Shape, Steering, World};

/// Those reported as settled, and as stuck.
fn reports(world: &mut World, steps: usize) -> [Vec<Handle>; 2] {
    let mut all = [Vec::new(), Vec::new()];
    for _ in 0..steps {
        world.step(&Serial);
        all[0].extend(world.events().settled());
        all[1].extend(world.events().stuck());
    }
    all.iter_mut().for_each(|agents| agents.sort());
    all
}

fn count(world: &World, progress: Progress) -> usize {
    world.count(Selection::all().progress(progress))
}

#[test]
fn a_group_settles_once_round_each_goal_that_it_is_given() {
    let (mut world, kind) = world_with(Kind::default());
    let squad = world.spawn_in(kind, 200, Shape::circle([0.0; 2], 200.0)).unwrap().to_vec();
    assert_eq!(count(&world, Progress::Idle), 200);
    for goal in [[600.0, 0.0], [0.0, 100.0]] {
        world.steer(kind, Steering::seek(goal)).unwrap();
        assert_eq!(reports(&mut world, 300), [[], []]);
        assert_eq!(count(&world, Progress::Going), 200);
        assert_eq!(reports(&mut world, 1500), [squad.clone(), Vec::new()]);
        assert_eq!(
            (count(&world, Progress::Settled), count(&World::load(&world.save()).unwrap(), Progress::Settled)),
            (200, 200)
        );
    }
}

#[test]
fn a_group_settles_round_a_goal_that_something_stands_on() {
    let (mut world, kind) = world_with(Kind::default().steering(Steering::seek([0.0; 2])));
    let tower = world.add_kind(Kind::default().radius(30.0).mass(f32::INFINITY)).unwrap();
    world.spawn(tower, [0.0; 2]).unwrap();
    world.spawn_in(kind, 50, Shape::circle([300.0, 0.0], 100.0)).unwrap();
    run(&mut world, 1200);
    assert_eq!(count(&world, Progress::Settled), 50);
}

#[test]
fn one_that_cannot_get_on_is_stuck_once_until_it_is_freed() {
    let (mut world, kind) = world_with(Kind::default().steering(Steering::seek([300.0, 48.0])));
    world.set_walls(Walls::from_fn(10, 3, 32.0, |column, _| column == 2).unwrap());
    let agent = world.spawn(kind, [50.0, 48.0]).unwrap();
    assert_eq!(reports(&mut world, 150), [[], []]);
    assert_eq!(reports(&mut world, 600), [vec![], vec![agent]]);
    assert_eq!(world.progress(agent), Some(Progress::Stuck));
    world.set_solid(2, 1, false).unwrap();
    run(&mut world, 90);
    assert_eq!(world.progress(agent), Some(Progress::Going));
    assert_eq!(reports(&mut world, 600), [vec![agent], vec![]]);
    world.despawn(agent);
    assert_eq!(world.progress(agent), None);
}

#[test]
fn the_slow_and_the_content_are_not_stuck() {
    let still = [Steering::keep_distance([0.0; 2], 50.0), Steering::Velocity([0.0; 2]), Steering::seek(Handle::NONE)];
    let kinds = still.map(|steering| Kind::default().steering(steering));
    for kind in kinds.into_iter().chain([Kind::default().speed(0.5).steering(Steering::seek([0.0; 2]))]) {
        let (mut world, kind) = world_with(kind);
        world.spawn(kind, [100.0, 0.0]).unwrap();
        assert_eq!(reports(&mut world, 900), [[], []]);
    }
}
