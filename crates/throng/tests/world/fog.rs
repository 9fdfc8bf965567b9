use crate::scenes::run;
use throng::draw::{Camera, DrawList, Frame, Look, TextureId};
use throng::exec::Serial;
use throng::random::Random;
use throng::tiles::Walls;
use throng::{Error, FogId, Kind, KindId, Layers, Looks, Overrides, Shape, Snapshot, Steering, Visibility, World};
use throng_alloc::allocated_by;

const TILE: f32 = 16.0;
const OURS: Layers = Layers(2);

fn world_of(walls: Walls) -> (World, FogId) {
    let mut world = World::default();
    world.set_walls(walls);
    let fog = world.add_fog(OURS).unwrap();
    (world, fog)
}

fn scout(tiles: f32) -> Kind {
    Kind::default().radius(4.0).layers(OURS).sight(tiles * TILE)
}

/// The plain twin: a ray from every viewer to every tile.
fn seen_by_rays(world: &World) -> Vec<bool> {
    let walls = world.walls().unwrap();
    let tiles = || (0..walls.rows()).flat_map(|row| (0..walls.columns()).map(move |column| [column, row]));
    let mut seen = vec![false; tiles().count()];
    for viewer in world.agents().filter(|agent| agent.layers.matches(OURS)) {
        let (kind, own) = (&world.kinds()[viewer.kind.0 as usize], walls.tile_at(viewer.position).unwrap());
        let is_over_walls = kind.sees_over_walls || walls.is_solid(viewer.position);
        let is_in_range = |[x, y]: [u32; 2]| {
            kind.sight > 0.0
                && (x.abs_diff(own[0]).pow(2) + y.abs_diff(own[1]).pow(2)) as f32
                    <= kind.sight * kind.sight / (TILE * TILE)
        };
        let is_clear = |[x, y]: [u32; 2]| {
            is_in_range([x, y]) && walls.line_of_sight(walls.tile_center(own[0], own[1]), walls.tile_center(x, y))
        };
        for (seen, [x, y]) in seen.iter_mut().zip(tiles()).filter(|(_, tile)| is_in_range(*tile)) {
            let mut around = (0..9).map(|place| [(x + place % 3).saturating_sub(1), (y + place / 3).saturating_sub(1)]);
            *seen |= is_over_walls || if walls.is_solid_tile(x, y) { around.any(is_clear) } else { is_clear([x, y]) };
        }
    }
    seen
}

/// One step of a world in which viewers walk, come, go, change sides and change their sight, and walls change.
fn churn(world: &mut World) {
    let mut random = Random::new(world.random().bits());
    let point = [(); 2].map(|()| random.between(1.0, 24.0 * TILE - 1.0));
    let anyone = world.agents().nth(random.below(world.len() as u32 + 1) as usize).map(|agent| agent.handle);
    let kind = KindId(random.below(4));
    match (random.below(9), anyone) {
        (0 | 1, _) => _ = world.spawn(kind, point).unwrap(),
        (2, Some(agent)) => _ = world.despawn(agent),
        (3, Some(agent)) => _ = world.teleport(agent, point).unwrap(),
        (4, Some(agent)) => _ = world.set(agent, &Overrides::default().layers(Layers(1 + random.below(3)))).unwrap(),
        (5, Some(agent)) => _ = world.steer(agent, Steering::seek(point)).unwrap(),
        (6, _) if random.below(4) == 0 => {
            let changed = world.kinds()[kind.0 as usize].clone().sight(random.below(20) as f32 * TILE / 2.0);
            world.replace_kind(kind, changed).unwrap();
        }
        _ => world.set_solid(random.below(30), random.below(24), random.below(2) == 0).unwrap(),
    }
    world.step(&Serial);
}

fn churning_world(seed: u64) -> (World, FogId) {
    let mut random = Random::new(seed);
    let rarity = 3 + random.below(20);
    let (mut world, fog) = world_of(Walls::from_fn(30, 24, TILE, |_, _| random.below(rarity) == 0).unwrap());
    *world.random() = random;
    for kind in [scout(12.0), scout(5.5).stops_at_walls(false), scout(3.0).sees_over_walls(true), scout(0.0)] {
        world.add_kind(kind.speed(200.0)).unwrap();
    }
    (world, fog)
}

#[test]
fn fog_shows_what_rays_see_and_keeps_what_they_saw() {
    let mut counts = [0; 3];
    for seed in 0..12 {
        let (mut world, fog) = churning_world(seed);
        let mut expected = vec![Visibility::Unseen; 30 * 24];
        for step in 0..50 {
            churn(&mut world);
            for (tile, is_seen) in expected.iter_mut().zip(seen_by_rays(&world)) {
                *tile = if is_seen { Visibility::Visible } else { Visibility::Explored.min(*tile) };
                counts[*tile as usize] += 1;
            }
            let wrong = world.fog(fog).unwrap().tiles().iter().zip(&expected).position(|(tile, twin)| tile != twin);
            assert_eq!(wrong, None, "seed {seed}, step {step}");
        }
    }
    assert!(counts.iter().all(|&count| count > 10_000), "{counts:?}");
}

#[test]
fn fog_goes_on_alike_after_a_load_and_a_rollback() {
    let ((mut world, fog), mut snapshot) = (churning_world(3), Snapshot::default());
    (0..60).for_each(|_| churn(&mut world));
    world.snapshot(&mut snapshot);
    let mut loaded = World::load(&world.save()).unwrap();
    assert_eq!(loaded.hash(), world.hash());
    let go_on = |world: &mut World| {
        (0..40).for_each(|_| churn(world));
        (world.hash(), world.fog(fog).unwrap().tiles().to_vec())
    };
    let first = go_on(&mut world);
    world.restore(&snapshot);
    assert!(first == go_on(&mut world) && first == go_on(&mut loaded));
}

#[test]
fn the_longest_sight_reaches_63_tiles_even_from_off_the_map() {
    let (mut world, fog) = world_of(Walls::from_fn(200, 3, TILE, |_, _| false).unwrap().with_open_outside(true));
    let eagle = world.add_kind(scout(1e6)).unwrap();
    let eagle = world.spawn(eagle, [100.5 * TILE, 1.5 * TILE]).unwrap();
    let visible = |world: &mut World| {
        world.step(&Serial);
        world.fog(fog).unwrap().tiles()[200..400].iter().filter(|&&tile| tile == Visibility::Visible).count()
    };
    assert_eq!(visible(&mut world), 127);
    for (place, expected) in [([-3.5 * TILE, 1.5 * TILE], 60), ([1e9; 2], 0), ([-1e9; 2], 0)] {
        world.teleport(eagle, place).unwrap();
        assert_eq!(visible(&mut world), expected);
    }
}

#[test]
fn a_reset_or_another_map_forgets_and_bad_input_is_refused() {
    assert!(matches!(World::default().add_fog(OURS), Err(Error::Invalid(_))));
    let (mut world, fog) = world_of(Walls::from_fn(30, 30, TILE, |_, _| false).unwrap());
    assert!(
        world.add_fog(Layers::NONE).is_err() && world.reset_fog(FogId(1)).is_err() && world.fog(FogId(1)).is_none()
    );
    assert!(world.add_kind(scout(f32::NAN)).is_err() && world.add_kind(scout(-1.0)).is_err());

    let (kind, start) = (world.add_kind(scout(3.0)).unwrap(), [8.0, 8.0]);
    let agent = world.spawn(kind, start).unwrap();
    let at = |world: &World, point: [f32; 2]| world.fog(fog).unwrap().at(point);
    world.step(&Serial);
    assert_eq!(
        [start, [-1.0, 8.0], [f32::NAN, 8.0]].map(|point| at(&world, point) == Visibility::Unseen),
        [false, true, true]
    );
    world.teleport(agent, [300.0; 2]).unwrap();
    world.reset_fog(fog).unwrap();
    assert_eq!([at(&world, start), at(&world, [300.0; 2])], [Visibility::Unseen, Visibility::Visible]);

    world.set_walls(Walls::from_fn(40, 25, TILE, |_, _| false).unwrap());
    world.step(&Serial);
    assert_eq!((world.fog(fog).unwrap().tiles().len(), at(&world, [300.0; 2])), (1000, Visibility::Visible));
    world.remove_walls();
    world.step(&Serial);
    assert_eq!((world.fog(fog).unwrap().tiles().len(), at(&world, [300.0; 2])), (0, Visibility::Unseen));
}

#[test]
fn a_side_is_shown_its_own_those_in_sight_and_the_buildings_that_it_has_seen() {
    let (mut world, fog) = world_of(Walls::from_fn(30, 30, TILE, |x, y| x == 12 && y < 20).unwrap());
    let (mut looks, mut list) = (Looks::default(), DrawList::default());
    let look = list.add_look(Look::new(Frame::new(TextureId(0), [0, 0, 8, 8]))).unwrap();
    let foe = Kind::default().radius(2.0);
    let kinds =
        [scout(8.0), scout(0.0), foe.clone(), foe.mass(f32::INFINITY)].map(|kind| world.add_kind(kind).unwrap());
    for (kind, count) in kinds.into_iter().zip([1, 21, 301, 51]) {
        looks.set_kind(kind, look).unwrap();
        world.spawn_in(kind, count, Shape::rect([0.0; 2], [480.0; 2])).unwrap();
    }
    for place in [[100.0, 100.0], [300.0, 300.0]] {
        world.teleport(kinds[0], place).unwrap();
        world.step(&Serial);
    }
    let is_shown = |agent: &throng::Agent| match world.fog(fog).unwrap().at(agent.position) {
        Visibility::Visible => true,
        Visibility::Explored => agent.kind != kinds[2],
        Visibility::Unseen => agent.layers == OURS,
    };
    let shown = world.agents().filter(is_shown).count();
    assert!((60..200).contains(&shown), "{shown}");
    for (fog, expected) in [(Some(fog), shown), (None, world.len())] {
        looks.set_fog(fog);
        list.begin(&Camera::new([240.0; 2], [600.0; 2]), 1.0).unwrap();
        world.draw(&mut looks, &mut list).unwrap();
        assert_eq!(list.finish().drawn as usize, expected);
    }
}

#[test]
fn water_friendly_structures_and_open_gates_hide_nothing() {
    let (mut world, fog) = world_of(Walls::from_fn(20, 1, TILE, |_, _| false).unwrap());
    let [viewer, ours, theirs] = [scout(19.0), scout(0.0), Kind::default()].map(|kind| world.add_kind(kind).unwrap());
    world.spawn(viewer, [8.0, 8.0]).unwrap();
    world.obstacles_mut().set_water(3, 0, true).unwrap();
    world.build(ours, [6, 0], [1, 1]).unwrap();
    let gate = world.build(theirs, [9, 0], [2, 1]).unwrap();
    for (is_open, expected) in [(false, 10), (true, 20), (false, 10)] {
        assert_eq!(world.set_open(throng::Selection::all().kind(theirs), is_open), 1);
        assert_eq!((world.is_open(gate), world.walls().unwrap().is_solid_tile(10, 0)), (is_open, !is_open));
        world = World::load(&world.save()).unwrap();
        world.step(&Serial);
        let visible = world.fog(fog).unwrap().tiles().iter().filter(|&&tile| tile == Visibility::Visible);
        assert_eq!(visible.count(), expected);
    }
}

#[test]
fn warm_fog_allocates_nothing() {
    let (mut world, _) = world_of(Walls::from_fn(64, 64, TILE, |x, y| x % 9 == 4 && y % 7 < 3).unwrap());
    let kind = world.add_kind(scout(12.0).steering(Steering::Wander(200.0))).unwrap();
    world.spawn_in(kind, 100, Shape::circle([500.0; 2], 400.0)).unwrap();
    run(&mut world, 40);
    assert_eq!(allocated_by(|| run(&mut world, 100)), 0);
}

#[test]
fn no_damage_to_fog_noise_or_paces_panics() {
    let (mut world, _) = world_of(Walls::from_fn(6, 6, TILE, |x, y| (x, y) == (3, 3)).unwrap());
    let kind = world.add_kind(scout(2.0)).unwrap();
    world.spawn_in(kind, 3, Shape::circle([40.0; 2], 30.0)).unwrap();
    world.set_pace(1, 1, 0.5).unwrap();
    assert_eq!(world.make_noise(&throng::Noise::new([20.0; 2], 100.0).timeout(0.0)), Ok(3));
    run(&mut world, 12);
    crate::fuzz::fuzz(&world.save());
}
