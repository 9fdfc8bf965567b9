//! Orders, obstacles, structures, fog and edits, all at random and all at once.

use crate::maps::{TILE, town};
use throng::combat::{Aim, Behavior, Movement, State, Vitals, Weapon};
use throng::exec::Serial;
use throng::nav::FieldOptions;
use throng::random::Random;
use throng::tiles::Obstacle;
use throng::{
    Action, Formation, Handle, Kind, KindId, Layers, Noise, Offscreen, Order, Shape, Snapshot, Steering, World,
};

const SIDE: u32 = 48;
const WALKERS: u32 = 4;
const FORT: KindId = KindId(WALKERS);

fn battlefield(random: &mut Random) -> World {
    let mut world = World::default();
    if random.below(4) > 0 {
        world.set_walls(town(SIDE, 5, 0.2, random).with_open_outside(random.below(3) == 0));
        world.add_fog(Layers(1)).unwrap();
    }
    for (radius, own, foes) in [(6.0, 1, 2), (9.0, 2, 1), (22.0, 2, 1), (5.0, 1, 2)] {
        let kind = Kind::default().radius(radius).speed(150.0).layers(Layers(own)).breaks(Layers(foes)).sight(200.0);
        let kind = world.add_kind(if radius == 5.0 { kind.offscreen(Offscreen::Slow(20)) } else { kind }).unwrap();
        let blow = Weapon::striking(0.3, Aim::within(radius + 8.0, Layers(foes)), 5.0);
        let states = [
            State::new("march", Movement::Ordered).within(90.0, "fight"),
            State::new("fight", Movement::Chase).attack(blow).beyond(120.0, "march"),
        ];
        world.set_behavior(kind, Behavior::new(Aim::within(150.0, Layers(foes)), states)).unwrap();
        world.set_vitals(kind, Vitals::new(40.0)).unwrap();
    }
    world.add_kind(Kind::default().sight(100.0)).unwrap();
    world.set_vitals(FORT, Vitals::new(60.0)).unwrap();
    world.set_active_regions(&[[[0.0; 2], [900.0; 2]]], 0.0).unwrap();
    world
}

/// Many of these are refused, which must change nothing that matters either.
fn meddle(world: &mut World, random: &mut Random) {
    let mut point = || [0; 2].map(|_| random.between(-2.0, SIDE as f32 + 2.0) * TILE);
    let (here, there, tile) = (point(), point(), [0; 2].map(|_| random.below(SIDE)));
    let (area, kind) = (Shape::circle(here, random.between(10.0, 500.0)), KindId(random.below(WALKERS)));
    let someone =
        world.agents().nth(random.below(world.len() as u32 + 1) as usize).map_or(Handle::NONE, |it| it.handle);
    let obstacle = world.obstacles().iter().nth(random.below(4) as usize).map(|(id, _)| id);
    match (random.below(20), obstacle) {
        (0..3, _) => _ = world.spawn_in(kind, 25, Shape::circle(here, 120.0)),
        (3..9, _) => {
            let actions = [
                Action::Move,
                Action::AttackMove,
                Action::Attack,
                Action::Hold,
                Action::Patrol,
                Action::Follow,
                Action::Stop,
            ];
            let formation = [Formation::Block, Formation::Line, Formation::AsTheyStand][random.below(3) as usize];
            let order = Order::move_to(there).action(actions[random.below(7) as usize]).target(someone);
            _ = world.order(area, &order.formation(formation).queued(random.below(3) == 0));
        }
        (9, _) => _ = world.set_solid(tile[0], tile[1], random.below(2) == 0),
        (10, _) => _ = world.build(FORT, tile, [1 + random.below(3), 1]),
        (11, _) => {
            let shape = Shape::rect([0.0; 2], [random.between(2.0, 150.0), 20.0]);
            _ = world.obstacles_mut().add(Obstacle::new(shape).position(here).angle(random.unit() * 6.0));
        }
        (12, Some(id)) => _ = world.obstacles_mut().move_to(id, there, 1.0),
        (13, Some(id)) => _ = world.build_on(FORT, id),
        (14, _) => _ = world.despawn(Shape::circle(here, 150.0)),
        (15, _) => _ = world.make_noise(&Noise::new(here, 400.0)),
        (16, _) => {
            let options = FieldOptions::default().avoids_jams(random.below(2) == 0).breaks(Layers(random.below(2)));
            let goal = if random.below(2) == 0 { someone.into() } else { there.into() };
            _ = world.add_field(&[goal], options).and_then(|field| world.steer(area, Steering::Field(field)));
        }
        (17, _) => _ = world.find_path(someone, there),
        (18, _) => _ = world.set_pace(tile[0], tile[1], 0.3),
        _ if random.below(20) == 0 => world.set_walls(town(SIDE + random.below(2), 5, 0.2, random)),
        _ => _ = world.teleport(someone, there),
    }
}

fn play(world: &mut World, mut random: Random) -> u64 {
    for _ in 0..25 {
        meddle(world, &mut random);
        (0..random.below(8)).for_each(|_| world.step(&Serial));
    }
    world.hash()
}

#[test]
fn nobody_ends_in_a_wall_every_order_ends_and_a_load_or_a_rollback_changes_nothing() {
    let rounds = std::env::var("THRONG_FUZZ_ROUNDS").map_or(2000, |rounds| rounds.parse().unwrap());
    for seed in 0..rounds / 400 {
        let mut random = Random::new(seed);
        let (mut world, mut snapshot) = (battlefield(&mut random), Snapshot::default());
        for round in 0..6 {
            let (mut loaded, dice) = (World::load(&world.save()).unwrap(), || Random::new(seed << 8 | round));
            world.snapshot(&mut snapshot);
            let hash = play(&mut world, dice());
            assert_eq!(play(&mut loaded, dice()), hash, "loaded: {seed}, {round}");
            world.restore(&snapshot);
            assert_eq!(play(&mut world, dice()), hash, "rolled back: {seed}, {round}");

            world.step(&Serial);
            let is_walled_in = |point| world.obstacles().walls().is_some_and(|walls| walls.is_solid(point));
            let mut walkers = world.agents().filter(|agent| agent.kind.0 < WALKERS - 1);
            assert_eq!(walkers.find(|agent| is_walled_in(agent.position)), None, "{seed}, {round}");
        }
        let last = world.order(throng::Selection::all(), &Order::stop()).unwrap();
        crate::maps::finish(&mut world, last, 0.2);
        assert!(world.agents().all(|agent| world.order_of(agent.handle).is_none()), "{seed}");
    }
}
