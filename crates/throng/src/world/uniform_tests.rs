//! A world that knows its uniform rows, held to a twin that forgets them before each step.

use super::World;
use crate::exec::{Backwards, Serial, Workers};
use crate::index::cells::Uniform;
use crate::random::Random;
use crate::{Agent, Handle, Kind, KindId, Layers, Overrides, Shape, Steering};

const HORDE: usize = 6000;
const AREA: f32 = 650.0;

/// Both copies of the rows agree, and those that are vouched for are alike.
fn check_columns(world: &World) {
    let (rows, sorted) = (&world.state.agents.rows, world.indexes.awake.rows());
    for row in (0..world.state.indexed_rows).filter(|&row| !rows.movers[row].is_vacant()) {
        assert_eq!((rows.radius[row], rows.layers[row]), (sorted.radius[row], sorted.layers[row]));
    }
    let build = |row: usize| (rows.radius[row], rows.layers[row], rows.mass[row], rows.collides[row]);
    assert!(rows.uniform.rows().all(|row| build(row) == build(rows.uniform.rows().start)));
}

/// `kinds` begin with the horde's, and `odd` are the agents that may spoil it.
fn edit(world: &mut World, kinds: &[KindId], odd: &mut Vec<Handle>, mut random: Random) {
    let point = random.in_circle([0.0; 2], AREA);
    let chosen = random.below(world.count(kinds[0]) as u32) as usize;
    let someone = world.agents().filter(|agent| agent.kind == kinds[0]).nth(chosen).unwrap();
    let (someone, place) = (someone.handle, someone.position);
    match random.below(24) {
        0..3 => _ = world.spawn_in(kinds[0], 1 + random.below(700) as usize, Shape::circle(point, 200.0)).unwrap(),
        3..6 => {
            let dies = |agent: &Agent| random.below(if agent.kind == kinds[0] { 20 } else { 400 }) == 0;
            let doomed: Vec<_> = world.agents().filter(dies).map(|agent| agent.handle).collect();
            doomed.into_iter().for_each(|agent| _ = world.despawn(agent));
        }
        6..9 => _ = world.move_to(someone, point).unwrap(),
        // A removed row on the very spot of a live one.
        9 | 10 => {
            world.spawn(kinds[0], place).unwrap();
            world.reindex(Workers::serial(world.simd));
            world.despawn(someone);
        }
        11 => odd.push(world.spawn(kinds[random.below(kinds.len() as u32) as usize], point).unwrap()),
        12 => {
            let plain = Overrides::default;
            let changes =
                [plain().mass(3.0), plain().collides(Layers(4)), plain().layers(Layers(3)), plain().radius(6.5)];
            world.set(someone, &changes[random.below(4) as usize]).unwrap();
            odd.push(someone);
        }
        13..19 => odd.drain(..).for_each(|agent| _ = world.despawn(agent)),
        _ => {}
    }
}

#[test]
fn knowing_the_uniform_rows_changes_no_result() {
    let mut known = 0;
    for seed in 0..4 {
        let horde = Kind::default().radius(6.0).steering(Steering::seek([0.0; 2]));
        let others = [2.0, 30.0].map(|radius| horde.clone().radius(radius).layers(Layers(2)).mass(5.0));
        let lookalikes = [horde.clone().mass(2.0), horde.clone().layers(Layers(2)), horde.clone().collides(Layers(2))];
        let mut twins = [(); 2].map(|()| (World::default(), Vec::new(), Vec::new()));
        for (world, kinds, _) in &mut twins {
            let all = [&horde].into_iter().chain(&others).chain(&lookalikes);
            kinds.extend(all.map(|kind| world.add_kind(kind.clone()).unwrap()));
            for (&kind, count) in kinds.iter().zip([HORDE, 300 * (seed as usize % 2), 8]) {
                world.spawn_in(kind, count, Shape::circle([0.0; 2], AREA)).unwrap();
            }
            if seed == 3 {
                let idler = world.add_kind(Kind::default().radius(6.0)).unwrap();
                for place in 0..5 * HORDE {
                    world.spawn(idler, [2000.0 + (place % 200) as f32 * 13.0, (place / 200) as f32 * 13.0]).unwrap();
                }
            }
        }
        for step in 0..120 {
            twins[1].0.state.agents.rows.uniform = Uniform::NONE;
            for (world, kinds, odd) in &mut twins {
                edit(world, kinds, odd, Random::keyed(seed, &[step]));
                check_columns(world);
            }
            twins[1].0.state.agents.rows.uniform = Uniform::NONE;
            known += usize::from(twins[0].0.state.agents.rows.uniform.rows().len() > HORDE / 2);
            if seed < 2 {
                twins[0].0.step(&Serial)
            } else {
                twins[0].0.step(&Backwards)
            }
            twins[1].0.step(&Serial);
            check_columns(&twins[0].0);
            assert_eq!(twins[0].0.hash(), twins[1].0.hash(), "seed {seed}, step {step}");
        }
        assert_eq!(twins[0].0.resting() > 0, seed == 3);
    }
    assert!((60..450).contains(&known), "they were known in {known} steps");
}
