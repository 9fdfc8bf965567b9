//! The searches that go by a structure's disc, each held to a look at every outline.

use super::*;
use throng::Shape;
use throng::combat::{Behavior, Movement, Priority, Seeker, State};
use throng::index::Body;
use throng::random::Random;

/// Buildings of all sizes and townsfolk, and each one's exact body.
fn town(random: &mut Random) -> (World, Vec<(Handle, Body)>) {
    let (mut world, mut bodies) = (open_ground(60), Vec::new());
    let (house, folk) = (masonry(&mut world, 100.0), world.add_kind(Kind::default().layers(TOWN)).unwrap());
    for _ in 0..80 {
        let (first, size) = ([(); 2].map(|()| random.below(60)), [(); 2].map(|()| 1 + random.below(3).pow(3)));
        let [x, y, width, height] = [first[0], first[1], size[0], size[1]].map(|value| value as f32);
        bodies.extend(world.build(house, first, size).map(|it| (it, Body::rect(at(x, y), at(x + width, y + height)))));
    }
    for person in world.spawn_in(folk, 20, Shape::rect([0.0; 2], at(60.0, 60.0))).unwrap().to_vec() {
        bodies.push((person, Body::circle(world.position(person).unwrap(), 8.0)));
    }
    (world, bodies)
}

/// Whether `found` is the best of those within `range`, as nearly as the margin of an outline lets one tell.
fn is_best(bodies: &[(Handle, Body)], point: [f32; 2], range: f32, sign: f32, found: Option<Handle>) -> bool {
    let distances = bodies.iter().map(|(_, body)| body.distance(point));
    let best = distances.filter(|&distance| distance < range).map(|distance| distance * sign).reduce(f32::min);
    let found = bodies.iter().find(|(agent, _)| Some(*agent) == found).map(|(_, body)| body.distance(point));
    found.map_or(best.is_none(), |found| found < range + 0.2 && best.is_none_or(|best| found * sign < best + 0.2))
}

#[test]
fn weapons_behaviours_and_queries_find_what_a_look_at_every_outline_finds() {
    for seed in 0..6 {
        let mut random = Random::new(seed);
        let ((mut world, bodies), range) = (town(&mut random), [20.0, 70.0, 300.0][seed as usize % 3]);
        let (kind, aim) = (world.add_kind(raider().collides(Layers::NONE)).unwrap(), Aim::within(range, TOWN));
        world.set_behavior(kind, Behavior::new(aim, [State::new("watch", Movement::Stand)]).reaction(0.0)).unwrap();
        let watchers = world.spawn_in(kind, 400, Shape::rect([0.0; 2], at(60.0, 60.0))).unwrap().to_vec();
        let points: Vec<_> = watchers.iter().map(|&watcher| world.position(watcher).unwrap()).collect();

        for (priority, sign) in [(Priority::Nearest, 1.0), (Priority::Farthest, -1.0)] {
            let seekers: Vec<_> = points.iter().map(|&point| Seeker::new(aim.priority(priority), point)).collect();
            let mut choices = Vec::new();
            world.choose_targets(&seekers, &mut choices).unwrap();
            for (&point, seeker) in points.iter().zip(0..) {
                let found = choices.iter().find(|choice| choice.seeker == seeker).map(|choice| choice.target);
                assert!(is_best(&bodies, point, range, sign, found), "seed {seed}, {priority:?} at {point:?}");
            }
        }
        for &point in &points {
            assert!(is_best(&bodies, point, range, 1.0, world.nearest(point, range, TOWN).map(|hit| hit.id)));
            let to = random.in_circle(point, range);
            let touched = |radius| bodies.iter().filter(|it| Shape::capsule(point, to, radius).overlaps(it.1)).count();
            let (mut passed, capsule) = (Vec::new(), Shape::capsule(point, to, 3.0));
            world.cast_all(point, to, 3.0, TOWN, &mut passed);
            let selected = world.count(throng::Selection::inside(capsule).layers(TOWN));
            let unselected = world.count(throng::Selection::outside(capsule).layers(TOWN));
            for count in [passed.len(), world.count_overlapping(capsule, TOWN), selected, bodies.len() - unselected] {
                assert!((touched(3.0)..=touched(3.2)).contains(&count), "seed {seed} at {point:?}");
            }
        }
        world.step(&Serial);
        for (&watcher, &point) in watchers.iter().zip(&points) {
            assert!(is_best(&bodies, point, range, 1.0, world.target(watcher)), "seed {seed} at {point:?}");
        }
    }
}

#[test]
fn many_who_look_over_walls_at_once_choose_what_each_does_alone() {
    let mut random = Random::new(1);
    let mut world = World::default();
    world.set_walls(Walls::from_fn(40, 40, TILE, |x, y| x == 20 && y % 8 > 1).unwrap());
    let wall = masonry(&mut world, 100.0);
    (0..40).for_each(|y| _ = world.build(wall, [20, y], [1, 1]));
    let [folk, strangers, horde] = [TOWN, Layers(8), HORDE].map(|it| world.add_kind(raider().layers(it)).unwrap());
    world.spawn_in(horde, 500, Shape::rect(at(23.0, 0.0), at(27.0, 40.0))).unwrap();
    let aim = Aim::within(150.0, HORDE).line_of_sight(true).priority(Priority::Farthest);
    let mut seeker = |place: usize| {
        let point = at(random.between(14.0, 19.0), random.between(1.0, 39.0));
        Seeker::new(aim, point).owner(world.spawn([strangers, folk][place % 2], point).unwrap())
    };
    let seekers: Vec<_> = (0..600).map(&mut seeker).collect();
    let (mut together, mut alone) = (Vec::new(), Vec::new());
    world.choose_targets(&seekers, &mut together).unwrap();
    for (seeker, place) in seekers.iter().zip(0..) {
        world.choose_targets(&[*seeker], &mut alone).unwrap();
        let chosen = together.iter().find(|choice| choice.seeker == place);
        assert_eq!(chosen.map(|choice| choice.target), alone.first().map(|choice| choice.target));
    }
    assert!(together.len() > 200 && together.iter().all(|choice| choice.seeker % 2 == 1), "{}", together.len());
}
