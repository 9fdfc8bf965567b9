use crate::scenes::{run, square, world_with};
use std::collections::BTreeMap;
use throng::{Kind, Offscreen, Shape};

#[test]
fn each_agent_has_one_turn_a_period_through_spawns_and_despawns() {
    let (mut world, kind) = world_with(Kind::default().mass(f32::INFINITY));
    let other = world.add_kind(Kind::default()).unwrap();
    let slice = world.add_slice(kind, 10).unwrap();
    let area = Shape::circle([0.0, 0.0], 500.0);
    world.spawn_in(kind, 1000, area).unwrap();
    world.spawn_in(other, 100, area).unwrap();
    for _ in 0..5 {
        let (mut turns, mut from_the_start) = (BTreeMap::new(), Vec::new());
        world.select(kind, &mut from_the_start);
        for _ in 0..10 {
            let spot = world.random().in_circle([0.0, 0.0], 500.0);
            world.despawn(Shape::circle(spot, 30.0));
            world.spawn_in(kind, 5, area).unwrap();
            run(&mut world, 1);
            assert!(world.turns(slice).iter().all(|turn| world.agent(turn.agent).unwrap().kind == kind));
            world.turns(slice).iter().for_each(|turn| *turns.entry(turn.agent).or_insert(0) += 1);
        }
        assert!(from_the_start.iter().filter(|&&agent| world.contains(agent)).all(|agent| turns[agent] == 1));
    }
}

#[test]
fn a_sleeper_has_no_turns_but_the_time_that_it_slept_counts() {
    let (mut world, kind) = world_with(Kind::default().offscreen(Offscreen::Sleep));
    let slice = world.add_slice(kind, 7).unwrap();
    world.spawn(kind, [0.0, 0.0]).unwrap();
    let mut age = 0;
    for step in 0..200 {
        let is_away = (30..150).contains(&step);
        world.set_active_regions(&[square([if is_away { 900.0 } else { 0.0 }, 0.0], 50.0)], 0.0).unwrap();
        run(&mut world, 1);
        for turn in world.turns(slice) {
            age += turn.elapsed_steps;
            assert!(!is_away && age == world.steps());
        }
    }
    assert!(age > 192);
}
