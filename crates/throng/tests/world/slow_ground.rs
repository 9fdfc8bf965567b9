use crate::scenes::run;
use throng::exec::{Serial, Simd};
use throng::nav::FieldOptions;
use throng::random::Random;
use throng::tiles::Walls;
use throng::{Kind, Layers, Offscreen, Progress, Shape, Steering, World};

fn open_world() -> World {
    let mut world = World::default();
    world.set_walls(Walls::from_fn(30, 20, 16.0, |_, _| false).unwrap().with_open_outside(true));
    world
}

fn flood(world: &mut World, columns: std::ops::Range<u32>, rows: std::ops::Range<u32>, pace: f32) {
    rows.for_each(|row| columns.clone().for_each(|column| world.set_pace(column, row, pace).unwrap()));
}

#[test]
fn each_walker_strides_at_the_pace_of_its_tile_and_fliers_at_their_own() {
    for (simd, seed) in Simd::all().into_iter().zip(0..) {
        let (mut world, mut random) = (open_world(), Random::new(seed));
        world.set_simd(simd);
        for _ in 0..500 {
            world.set_pace(random.below(30), random.below(20), random.between(0.1, 1.0)).unwrap();
        }
        let ghost = Kind::default().collides(Layers::NONE).steering(Steering::seek([1e6, 0.0]));
        let [walker, flier] = [true, false].map(|stops| world.add_kind(ghost.clone().stops_at_walls(stops)).unwrap());
        for kind in [walker, flier] {
            world.spawn_in(kind, 333, Shape::rect([-40.0; 2], [520.0, 360.0])).unwrap();
        }
        let mut world = World::load(&world.save()).unwrap();
        world.set_simd(simd);
        world.step(&Serial);
        let walls = world.walls().unwrap();
        for agent in world.agents() {
            let tile = walls.tile_at(agent.previous_position).filter(|_| agent.kind == walker);
            let pace = tile.map_or(1.0, |[column, row]| walls.pace(column, row));
            assert!((agent.velocity[0] - 60.0 * pace).abs() < 0.01, "{agent:?} at {pace}");
        }
    }
}

#[test]
fn a_field_goes_round_mud_unless_its_cost_is_set_back() {
    let [round, through] = [false, true].map(|is_cheap| {
        let mut world = open_world();
        flood(&mut world, 10..20, 6..14, 0.1);
        (0..600).filter(|_| is_cheap).for_each(|tile| world.set_cost(tile % 30, tile / 30, 1).unwrap());
        let field = world.add_field(&[[440.0, 168.0].into()], FieldOptions::default()).unwrap();
        let kind = world.add_kind(Kind::default().steering(Steering::Field(field))).unwrap();
        let agent = world.spawn(kind, [40.0, 168.0]).unwrap();
        let arrives = |_: &u32| {
            world.step(&Serial);
            assert_ne!(world.progress(agent), Some(Progress::Stuck));
            !world.events().arrivals().is_empty()
        };
        (0..3000).find(arrives).unwrap()
    });
    assert!(round < 600 && (1800..1900).contains(&through), "{round} and {through} steps");
}

#[test]
fn a_slow_sleeper_wades_too() {
    let mut world = open_world();
    flood(&mut world, 0..30, 0..20, 0.5);
    world.set_active_regions(&[[[5000.0; 2], [5100.0; 2]]], 0.0).unwrap();
    let kind = Kind::default().offscreen(Offscreen::Slow(10)).steering(Steering::seek([9000.0, 50.0]));
    let kind = world.add_kind(kind).unwrap();
    let agent = world.spawn(kind, [20.0, 50.0]).unwrap();
    run(&mut world, 200);
    assert!((world.position(agent).unwrap()[0] - 120.0).abs() < 6.0, "{:?}", world.position(agent));
}

#[test]
fn a_bad_pace_changes_nothing() {
    assert!(World::default().set_pace(0, 0, 0.5).is_err());
    let mut world = open_world();
    let before = world.hash();
    for (column, pace) in [(30, 0.5), (0, 0.0), (0, 0.09), (0, 1.01), (0, f32::NAN)] {
        assert!(world.set_pace(column, 0, pace).is_err(), "{pace}");
    }
    assert_eq!(world.hash(), before);
    world.set_pace(2, 3, 0.3).unwrap();
    let walls = world.walls().unwrap();
    assert_eq!((walls.pace(2, 3), walls.cost(2, 3), walls.pace(3, 2), walls.pace(99, 0)), (0.3, 3, 1.0, 1.0));
}
