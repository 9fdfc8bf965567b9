//! Random edits, after each of which the indexes, the counts and a save must agree with a plain scan of the agents.

use crate::scenes::square;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use throng::exec::Serial;
use throng::index::Body;
use throng::{Filter, Kind, KindId, Offscreen, Overrides, Presence, Selection, Shape, Steering, World};

fn edit(world: &mut World, (verb, at, size): (u8, [f32; 2], f32)) {
    let (area, kind) = (Shape::circle(at, size), KindId(size as u32 % 3));
    match verb {
        0 | 1 => _ = world.spawn_in(kind, size as usize / 2, area).unwrap(),
        2 => _ = world.spawn(kind, at).unwrap(),
        3 => _ = world.despawn(Selection::inside(area).kind(kind)),
        4 => _ = world.teleport(Shape::circle(at, size / 3.0), [at[1], at[0]]).unwrap(),
        5 => _ = world.set(area, &Overrides::default().radius(size / 8.0)).unwrap(),
        6 => world.set_active_regions(&[square(at, size)], 10.0).unwrap(),
        7 => world.set_active_regions(&[square(at, size), square([0.0; 2], size)], 0.0).unwrap(),
        8 => _ = world.keep_awake(area, 0.05).unwrap(),
        _ => world.step(&Serial),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(3), ..ProptestConfig::default() })]

    #[test]
    fn answers_are_never_stale(edits in prop::collection::vec((0..12_u8, [-300.0..300.0_f32, -300.0..300.0_f32], 0.0..200.0_f32), 1..40)) {
        let mut world = World::default();
        for offscreen in [Offscreen::Stay, Offscreen::Sleep, Offscreen::Slow(2)] {
            world.add_kind(Kind::default().offscreen(offscreen).steering(Steering::seek([0.0, 0.0]))).unwrap();
        }
        let mut selected = Vec::new();
        for step in edits {
            let mut twin = World::load(&world.save()).unwrap();
            edit(&mut world, step);
            edit(&mut twin, step);
            prop_assert_eq!(twin.hash(), world.hash());

            let probe = Shape::circle([step.1[1], step.1[0]], 150.0);
            let inside = world.agents().filter(|agent| probe.overlaps(Body::circle(agent.position, agent.radius)));
            let mut expected: Vec<_> = inside.map(|agent| agent.handle).collect();
            expected.sort_unstable();
            world.select(probe, &mut selected);
            prop_assert_eq!(&selected, &expected);
            for kind in [0, 1, 2].map(KindId) {
                let asleep = world.agents().filter(|agent| agent.kind == kind && !agent.is_awake).count();
                prop_assert_eq!(world.count(Filter::from(kind).presence(Presence::Asleep)), asleep);
                prop_assert_eq!(world.count(kind), world.agents().filter(|agent| agent.kind == kind).count());
            }
        }
    }

    #[test]
    fn just_those_that_touch_a_region_are_awake(moves in prop::collection::vec(([-60.0..60.0_f32, -60.0..60.0_f32], 0.0..200.0_f32), 1..20)) {
        let mut world = World::default();
        let kind = world.add_kind(Kind::default().mass(f32::INFINITY).offscreen(Offscreen::Sleep)).unwrap();
        world.spawn_in(kind, 600, Shape::rect([-400.0; 2], [400.0; 2])).unwrap();
        let mut center = [0.0; 2];
        for (by, half) in moves {
            center = [center[0] + by[0], center[1] + by[1]];
            let [min, max] = square(center, half);
            world.set_active_regions(&[[min, max]], 16.0).unwrap();
            world.step(&Serial);
            let padded = Shape::rect(min.map(|value| value - 16.0), max.map(|value| value + 16.0));
            prop_assert!(world.agents().all(|agent| agent.is_awake == padded.overlaps(Body::circle(agent.position, 8.0))));
        }
    }
}
