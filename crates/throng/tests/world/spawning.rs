use crate::scenes::world_with;
use throng::nav::{FieldOptions, Path};
use throng::tiles::Walls;
use throng::{FieldId, Kind, PathId, Selection, Shape, World, exec::Serial};

fn scattered(walls: Option<Walls>, radius: f32, area: Shape) -> Vec<[f32; 2]> {
    let (mut world, kind) = world_with(Kind::default().radius(radius));
    walls.into_iter().for_each(|walls| world.set_walls(walls));
    world.spawn_in(kind, 400, area).unwrap();
    let points: Vec<_> = world.agents().map(|agent| agent.position).collect();
    assert!(points.iter().all(|&point| world.walls().is_none_or(|walls| walls.fits(point, radius))));
    points
}

/// Each half of the points' range holds about half of them.
#[track_caller]
fn assert_even_about(points: &[[f32; 2]], middle: f32) {
    let below = points.iter().filter(|point| point[0] < middle).count();
    assert!((160..240).contains(&below), "{below}");
}

#[test]
fn a_shape_of_little_or_no_width_is_spawned_on_evenly() {
    let (from, middle, to) = ([10.0, 20.0], [460.0, 620.0], [910.0, 1220.0]);
    for area in [
        Shape::ring(middle, 300.0, 300.0),
        Shape::ring(middle, 300.0, 300.001),
        Shape::capsule(from, to, 0.0),
        Shape::capsule(from, to, 0.001),
        Shape::turned_rect(middle, [700.0, 0.0], [3.0, 4.0]),
        Shape::cone(from, [3.0, 4.0], 0.0, 1500.0),
        Shape::polygon([from, middle, to]).unwrap(),
        Shape::polygon([from, [460.01, 620.0], to]).unwrap(),
        Shape::rect(from, [910.0, 20.0]),
    ] {
        let points = scattered(None, 8.0, area);
        assert!(points.iter().all(|&point| area.overlaps(throng::index::Body::circle(point, 0.001))), "{area:?}");
        assert_even_about(&points, middle[0]);
    }
}

#[test]
fn the_only_free_ground_of_a_large_map_is_found() {
    let everywhere = Shape::circle([0.0; 2], 1e6);
    let map = |is_free: fn(u32, u32) -> bool| Some(Walls::from_fn(1024, 1024, 16.0, |x, y| !is_free(x, y)).unwrap());
    let room = map(|x, y| (700..703).contains(&x) && (90..93).contains(&y));
    assert_even_about(&scattered(room.clone(), 8.0, everywhere), 701.5 * 16.0);
    let line = Shape::capsule([0.0; 2], [701.5 * 20.0, 91.5 * 20.0], 0.0);
    assert_even_about(&scattered(room, 8.0, line), 701.5 * 16.0);
    // It is just as wide as the agent.
    assert_even_about(&scattered(map(|x, y| x < 100 && y == 7), 8.0, everywhere), 800.0);
}

#[test]
fn an_area_with_no_room_is_refused_and_changes_nothing() {
    let (mut world, kind) = world_with(Kind::default().radius(9.0));
    world.set_walls(Walls::from_fn(40, 40, 16.0, |_, row| row != 7).unwrap());
    let hash = world.hash();
    let error = world.spawn_in(kind, 3, Shape::circle([0.0; 2], 1e4)).unwrap_err();
    assert!(error.to_string().contains("no free ground") && world.hash() == hash);
}

#[test]
fn one_spawned_deep_in_rock_lands_in_the_nearest_cave() {
    let (mut world, kind) = world_with(Kind::default().radius(4.0));
    world.set_walls(Walls::from_fn(512, 512, 16.0, |x, y| [x, y] != [3, 200]).unwrap());
    let landing = |world: &mut World| {
        let agent = world.spawn(kind, [6000.0, 3208.0]).unwrap();
        world.position(agent).unwrap().map(f32::round)
    };
    assert_eq!(landing(&mut world), [60.0, 3208.0]);
    world.set_solid(500, 200, false).unwrap();
    assert_eq!(landing(&mut World::load(&world.save()).unwrap()), [8004.0, 3208.0]);
    assert_eq!(landing(&mut world), [8004.0, 3208.0]);
    world.set_solid(500, 200, true).unwrap();
    assert_eq!(landing(&mut world), [60.0, 3208.0]);
}

#[test]
fn a_box_may_be_given_by_any_two_opposite_corners() {
    let (mut world, kind) = world_with(Kind::default().offscreen(throng::Offscreen::Sleep));
    let agent = world.spawn(kind, [50.0, 50.0]).unwrap();
    for [from, to] in [[[90.0, 90.0], [10.0, 10.0]], [[10.0, 90.0], [90.0, 10.0]], [[90.0, 10.0], [10.0, 90.0]]] {
        let read: Shape = toml::from_str(&format!("rect = {{ min = {from:?}, max = {to:?} }}")).unwrap();
        assert_eq!([Shape::rect(from, to), read], [Shape::rect([10.0; 2], [90.0; 2]); 2]);
        world.set_active_regions(&[[from, to]], 0.0).unwrap();
        world.step(&Serial);
        assert!(world.agent(agent).unwrap().is_awake && world.count(Selection::inside(read)) == 1);
    }
}

#[test]
fn removed_fields_and_paths_give_their_memory_back_and_never_their_ids() {
    let mut world = World::default();
    world.set_walls(Walls::from_fn(4, 4, 16.0, |_, _| false).unwrap());
    let add = |world: &mut World, x: f32| {
        let field = world.add_field(&[[x, 8.0].into()], FieldOptions::default()).unwrap();
        (field, world.add_path(Path::new(&[[x, 8.0], [0.0; 2]]).unwrap()).unwrap())
    };
    for round in 0..2000 {
        let (field, path) = add(&mut world, round as f32 / 50.0);
        assert!(round % 700 == 5 || world.remove_field(field) && world.remove_path(path) && !world.remove_path(path));
    }
    assert!(world.save().len() < 20_000);
    let mut loaded = World::load(&world.save()).unwrap();
    assert_eq!(loaded.hash(), world.hash());
    assert!(loaded.fields().map(|(id, _)| id.0).eq([5, 705, 1405]) && loaded.field(FieldId(0)).is_none());
    assert_eq!(loaded.path(PathId(705)).unwrap().points()[0], [14.1, 8.0]);
    assert_eq!(add(&mut loaded, 1.0), (FieldId(2000), PathId(2000)));
}
