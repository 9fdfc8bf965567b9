//! Shared work, shadows and threads, held to a plain look at every agent.

use super::{Aim, Priority, Seeker, Targeter};
use crate::combat::stage::Stage;
use crate::combat::{Arena, Effect, Healths, Hit, Statuses, Vitals, handle_of};
use crate::exec::{Backwards, Executor, Serial, Simd, Workers};
use crate::index::{Body, FlatGrid, SpatialIndex};
use crate::random::Random;
use crate::tiles::Walls;
use crate::{Layers, Shape};

/// A wall down the middle that is straight, slanting or ragged, with or without doors and rubble.
fn walls(random: &mut Random) -> Walls {
    let (slant, ragged, doors, rubble) = (random.below(3), random.below(2), random.below(3), random.below(2));
    let walls = Walls::from_fn(40, 40, 16.0, |column, row| {
        let middle = 20 - 10 * slant + row * slant / 2 + ragged * (row / 2 % 2);
        let is_wall = (middle..=middle + ragged).contains(&column) && !(doors == 0 && row % 13 == 5);
        is_wall || rubble == 0 && random.below(25) == 0
    });
    walls.unwrap().with_origin([-320.0; 2]).unwrap().with_open_outside(random.below(2) == 0)
}

fn plain_choice(arena: &Arena<'_, FlatGrid>, bodies: &[Body], seeker: &Seeker<'_>) -> Option<u32> {
    let (aim, from) = (seeker.aim, seeker.position);
    let passes = |&id: &u32| {
        aim.shape.moved(from).overlaps(bodies[id as usize])
            && !arena.shows(id, aim.without)
            && (aim.with == Statuses::NONE || arena.shows(id, aim.with))
            && (!aim.line_of_sight || arena.sees(from.into(), id, crate::tiles::Vantage::NONE))
    };
    let sign = if aim.priority == Priority::Nearest { 1.0 } else { -1.0 };
    let score = |id: u32| sign * bodies[id as usize].distance(from) + 0.0;
    (0..bodies.len() as u32).filter(passes).min_by(|&a, &b| score(a).total_cmp(&score(b)))
}

#[test]
fn shared_work_and_threads_change_no_choice() {
    let (mut exposures, mut occupancies, mut packings, mut found, mut missed) = (0, 0, 0, 0, 0);
    for seed in 0..64 {
        let random = &mut Random::new(seed);
        // Multiples of 4 lie on the edges of tiles, and give rays through their corners.
        let spot = |random: &mut Random, left: f32, right: f32| {
            let spot = [random.between(left, right), random.between(-340.0, 340.0)];
            if seed % 2 == 0 { spot.map(|part| (part / 4.0).round() * 4.0) } else { spot }
        };
        let (walls, mut index, mut healths) = (walls(random), FlatGrid::default(), Healths::default());
        let (count, left) = ([4, 6, 40, 300][seed as usize / 2 % 4], random.between(-20.0, 200.0));
        let mut body = || Body::circle(spot(random, left, 340.0), if random.below(30) == 0 { 30.0 } else { 6.0 });
        let bodies: Vec<_> = (0..count).map(|_| body()).collect();
        index.rebuild(&bodies).unwrap();
        let (vitals, slowed) =
            (healths.define(Vitals::default()).unwrap(), [0.0, 0.05, 0.95][random.below(3) as usize]);
        for agent in (0..count).map(handle_of) {
            healths.enroll(agent, vitals).unwrap();
            healths.take(&mut Hit::new(agent, 0.0), &Effect::slow(0.5, 1.0).chance(slowed).into()).unwrap();
        }
        let arena = Arena::new(&index).walls(&walls).healths(&healths);

        let range = [30.0, 150.0, 400.0, f32::INFINITY][random.below(4) as usize];
        let sighted = Aim::within(range, Layers::ALL).line_of_sight(true);
        let aims = [
            sighted,
            sighted.shape(Shape::rect([-20.0, -90.0], [range.min(900.0), 90.0])).priority(Priority::Farthest),
            sighted.with(Statuses::SLOW),
            Aim::within(range, Layers::ALL).without(Statuses::SLOW),
        ];
        let seekers: Vec<_> = (0..600)
            .map(|place| {
                Seeker::new(aims[if seed % 3 == 0 { place / 150 } else { place % 4 }], spot(random, -340.0, 60.0))
            })
            .collect();
        let plain =
            seekers.iter().zip(0..).filter_map(|(seeker, place)| Some((place, plain_choice(&arena, &bodies, seeker)?)));
        let plain: Vec<_> = plain.collect();
        (found, missed) = (found + plain.len(), missed + seekers.len() - plain.len());

        let (mut targeter, mut choices) = (Targeter::default(), Vec::new());
        for executor in [&Serial as &dyn Executor, &Backwards] {
            let workers = Workers { executor, simd: Simd::off() };
            targeter.choose_on(&arena, (seekers.len(), |place| seekers[place]), None, 0, workers, &mut choices);
            assert!(
                choices.iter().map(|choice| (choice.seeker, choice.target.slot())).eq(plain.clone()),
                "seed {seed}"
            );
        }
        exposures += targeter.shared.iter().filter(|shared| shared.has_exposure).count();
        packings += targeter.shared.iter().filter(|shared| shared.is_packed).count();
        occupancies += targeter.shared.iter().filter(|shared| shared.occupancy.is_some()).count();
    }
    assert!(
        exposures > 10 && packings > 3 && occupancies > 10 && found.min(missed) > 3_000,
        "{exposures} {packings} {occupancies} {found} {missed}"
    );
}
