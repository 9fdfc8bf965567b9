//! Targeting on a game's own index, held to listing and sorting.

use crate::field::ORIGIN;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use throng::combat::{
    Aim, Arena, Damage, Effect, Healths, Hit, Priority, Seeker, Statuses, Targeter, Vitals, handle_of,
};
use throng::index::{Body, FlatGrid, List, Quadtree, SpatialIndex};
use throng::tiles::Walls;
use throng::{Handle, Layers, Shape};

#[derive(Clone, Debug)]
struct Enemy {
    body: Body,
    health: f32,
    distance_left: f32,
    is_stunned: bool,
}

fn pillars() -> Walls {
    let walls = Walls::from_fn(20, 20, 32.0, |column, row| column % 5 == 2 && row % 4 == 1).unwrap();
    walls.with_origin([-320.0; 2]).unwrap().with_open_outside(true)
}

fn choose<I: SpatialIndex + Default>(enemies: &[Enemy], seekers: &[Seeker<'_>], seed: u64) -> Vec<(u32, u32)> {
    let (mut index, mut healths, mut choices, walls) = (I::default(), Healths::default(), Vec::new(), pillars());
    index.rebuild(&enemies.iter().map(|enemy| enemy.body).collect::<Vec<_>>()).unwrap();
    let vitals = healths.define(Vitals::default()).unwrap();
    for (enemy, agent) in enemies.iter().zip((0..).map(handle_of)) {
        healths.enroll(agent, vitals).unwrap();
        healths.set_health(agent, enemy.health, 100.0).unwrap();
        let stun = Effect::stun(1.0).chance(f32::from(u8::from(enemy.is_stunned)));
        healths.take(&mut Hit::new(agent, 0.0), &stun.into()).unwrap();
    }
    let distances: Vec<_> = enemies.iter().map(|enemy| enemy.distance_left).collect();
    let arena = Arena::new(&index).walls(&walls).healths(&healths).distances_left(&distances);
    Targeter::default().choose(&arena, seekers, None, seed, &mut choices).unwrap();
    choices.iter().map(|choice| (choice.seeker, choice.target.slot())).collect()
}

/// Sight may start or end in a wall, which the tests of shots cover. There this asks about the one body alone.
fn sees(walls: &Walls, from: [f32; 2], body: Body) -> bool {
    if walls.line_of_sight(from, from) && !walls.is_solid(body.center()) {
        return walls.line_of_sight(from, body.center());
    }
    let (mut index, mut choices) = (List::default(), Vec::new());
    index.rebuild(&[body]).unwrap();
    let seeker = Seeker::new(Aim::default().line_of_sight(true), from);
    Targeter::default().choose(&Arena::new(&index).walls(walls), &[seeker], None, 0, &mut choices).unwrap();
    !choices.is_empty()
}

/// The plain twin.
fn list_and_sort(enemies: &[Enemy], seekers: &[Seeker<'_>]) -> Vec<(u32, u32)> {
    let (mut choices, mut incoming, walls) = (Vec::new(), vec![0.0; enemies.len()], pillars());
    for (seeker, place) in seekers.iter().zip(0..) {
        let (aim, from) = (seeker.aim, seeker.position);
        let shape = aim.shape.turned_to(seeker.facing).moved(from);
        let passes = |(enemy, id): &(&Enemy, u32)| {
            let statuses = if enemy.is_stunned { Statuses::STUN } else { Statuses::NONE };
            shape.overlaps(enemy.body)
                && enemy.body.layers().matches(aim.layers)
                && handle_of(*id) != seeker.owner
                && (aim.with == Statuses::NONE || statuses.matches(aim.with))
                && !statuses.matches(aim.without)
                && (!aim.line_of_sight || sees(&walls, from, enemy.body))
                && !(aim.skips_doomed && incoming[*id as usize] >= enemy.health)
        };
        let score = |enemy: &Enemy| match aim.priority {
            Priority::Nearest => enemy.body.distance(from),
            Priority::Farthest => -enemy.body.distance(from),
            Priority::First | Priority::Last if enemy.distance_left == f32::INFINITY => f32::INFINITY,
            Priority::First => enemy.distance_left,
            Priority::Last => -enemy.distance_left,
            Priority::Strongest => -enemy.health,
            _ => enemy.health,
        };
        let is_let_go = |id| !aim.sticky || handle_of(id) != seeker.current;
        let mut list: Vec<_> =
            enemies.iter().zip(0..).filter(passes).map(|(enemy, id)| (is_let_go(id), score(enemy), id)).collect();
        list.sort_by(|a, b| a.partial_cmp(b).unwrap());
        for &(.., id) in list.iter().take(aim.count as usize) {
            incoming[id as usize] += seeker.damage.map_or(0.0, |(damage, _)| damage.amount);
            choices.push((place, id));
        }
    }
    choices
}

/// Whole numbers, so that ties and touches are common.
fn spot(size: i16) -> impl Strategy<Value = [f32; 2]> {
    [-size..size, -size..size].prop_map(|spot| spot.map(|part| f32::from(part) * 4.0))
}

fn enemies() -> impl Strategy<Value = Vec<Enemy>> {
    let distance = prop_oneof![9 => (0..40_u8).prop_map(f32::from), 1 => Just(f32::INFINITY)];
    let enemy = (prop_oneof![spot(8), spot(90)], 0..12_u8, 1..4_u32, 1..20_u8, distance, any::<bool>());
    let enemy = enemy.prop_map(|(center, radius, layers, health, distance_left, is_stunned)| Enemy {
        body: Body::circle(center, radius.into()).on(Layers(layers)),
        health: health.into(),
        distance_left,
        is_stunned,
    });
    prop_oneof![prop::collection::vec(enemy.clone(), 0..60), prop::collection::vec(enemy, 1100..1300)]
}

fn seekers() -> impl Strategy<Value = Vec<Seeker<'static>>> {
    use Priority::{Farthest, First, Last, Nearest, Strongest, Weakest};
    use prop::sample::select;
    let shapes = [40.0, 200.0, f32::INFINITY].into_iter().flat_map(|range| {
        [Shape::circle(ORIGIN, range), Shape::ring(ORIGIN, 28.0, range), Shape::cone(ORIGIN, [1.0, 0.0], 0.6, range)]
    });
    let shapes = select(shapes.chain([Shape::capsule(ORIGIN, [300.0, 0.0], 8.0)]).collect::<Vec<_>>());
    let statuses = || select(vec![Statuses::NONE, Statuses::NONE, Statuses::NONE, Statuses::STUN]);
    let priorities = select(vec![Nearest, Farthest, First, Last, Strongest, Weakest]);
    let aim = (
        shapes,
        1..3_u32,
        priorities,
        select(vec![0, 1, 1, 1, 2, 7, 5000]),
        any::<[bool; 3]>(),
        statuses(),
        statuses(),
    );
    let aim = aim.prop_map(|(shape, layers, priority, count, [sticky, sight, skips], with, without)| {
        let aim = Aim::inside(shape, Layers(layers)).priority(priority).count(count).with(with).without(without);
        aim.sticky(sticky).line_of_sight(sight).skips_doomed(skips)
    });
    let seeker = (aim, spot(40), spot(3), 0..60_u32, 0..60_u32).prop_map(|(aim, position, facing, owner, current)| {
        Seeker::new(aim, position).facing(facing).owner(handle_of(owner)).current(handle_of(current))
    });
    prop::collection::vec(seeker, 1..24)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(4), failure_persistence: None, max_shrink_iters: 50, ..Default::default() })]

    #[test]
    fn the_choices_are_those_of_listing_and_sorting(enemies in enemies(), seekers in seekers()) {
        let damage = Damage::new(6.0);
        let seekers: Vec<_> = seekers.iter().map(|seeker| seeker.damage(&damage)).collect();
        let expected = list_and_sort(&enemies, &seekers);
        prop_assert!(choose::<FlatGrid>(&enemies, &seekers, 0) == expected);
        prop_assert!(choose::<Quadtree>(&enemies, &seekers, 0) == expected);
    }

    #[test]
    fn random_and_densest_choices_depend_on_no_index_and_no_other_seeker(enemies in enemies(), mut seekers in seekers()) {
        for (seeker, priority) in seekers.iter_mut().zip([Priority::Random, Priority::Densest].into_iter().cycle()) {
            seeker.aim.priority = priority;
        }
        let together = choose::<FlatGrid>(&enemies, &seekers, 9);
        prop_assert!(together == choose::<List>(&enemies, &seekers, 9));
        prop_assert!(together.iter().copied().filter(|choice| choice.0 == 0).eq(choose::<List>(&enemies, &seekers[..1], 9)));
    }
}

fn enemies_at(spots: impl IntoIterator<Item = [f32; 2]>) -> Vec<Enemy> {
    let enemy = |spot| Enemy { body: Body::circle(spot, 4.0), health: 1.0, distance_left: 0.0, is_stunned: false };
    spots.into_iter().map(enemy).collect()
}

#[test]
fn random_gives_each_in_range_a_like_chance() {
    let enemies = enemies_at([[10.0, 0.0], [0.0, 50.0], [900.0, 0.0], [-20.0, 0.0]]);
    let seekers = [Seeker::new(Aim::within(100.0, Layers::ALL).priority(Priority::Random), ORIGIN); 30];
    let mut counts = [0; 4];
    (0..30).flat_map(|seed| choose::<List>(&enemies, &seekers, seed)).for_each(|(_, id)| counts[id as usize] += 1);
    assert!(counts[2] == 0 && [0, 1, 3].iter().all(|&id| (250..350).contains(&counts[id])), "{counts:?}");
}

#[test]
fn densest_finds_the_thickest_cluster() {
    let strays = (0..20_u8).map(|place| [f32::from(place) * 70.0 - 700.0, 300.0]);
    let cluster = |center: f32, count: u8| (0..count).map(move |place| [center + f32::from(place) * 3.0, -200.0]);
    let enemies = enemies_at(strays.chain(cluster(-400.0, 6)).chain(cluster(500.0, 9)));
    let chosen = choose::<FlatGrid>(&enemies, &[Seeker::new(Aim::default().priority(Priority::Densest), ORIGIN)], 0);
    assert!(chosen[0].1 >= 26, "{chosen:?}");
}

#[test]
fn a_game_can_rank_by_health_that_it_keeps_itself() {
    let (mut index, mut choices) = (List::default(), Vec::new());
    index.rebuild(&[Body::circle(ORIGIN, 1.0); 4]).unwrap();
    let arena = Arena::new(&index).own_healths(&[[5.0, 9.0], [f32::NAN, 9.0], [7.0, 9.0]]);
    let seeker = Seeker::new(Aim::default().priority(Priority::Strongest).count(9), ORIGIN).current(Handle::NONE);
    Targeter::default().choose(&arena, &[seeker], None, 0, &mut choices).unwrap();
    assert_eq!(choices.iter().map(|choice| choice.target.slot()).collect::<Vec<_>>(), [2, 0, 1, 3]);
}
