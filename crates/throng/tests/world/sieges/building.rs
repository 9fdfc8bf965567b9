use super::*;
use throng::{Error, Offscreen, Overrides, Selection, Shape, Steering};

#[test]
fn a_building_dropped_on_a_crowd_leaves_nobody_inside() {
    let mut world = open_ground(40);
    let (house, kind) = (masonry(&mut world, 100.0), world.add_kind(raider()).unwrap());
    world.spawn_in(kind, 1500, Shape::circle(at(20.0, 20.0), 260.0)).unwrap();
    hits_in(&mut world, 200);
    assert!(world.count(Shape::rect(at(17.0, 15.0), at(23.0, 25.0))) > 50);
    world.build(house, [17, 15], [6, 10]).unwrap();
    assert_nobody_is_in_a_wall(&world);
    hits_in(&mut world, 30);
    let walls = world.walls().unwrap();
    assert!(world.agents().filter(|agent| agent.kind == kind).all(|agent| walls.fits(agent.position, RADIUS)));
    assert_eq!(world.count(kind), 1500);
}

#[test]
fn building_where_it_cannot_stand_is_refused_and_changes_nothing() {
    let mut world = open_ground(10);
    let house = masonry(&mut world, 100.0);
    let sleeper = world.add_kind(Kind::default().offscreen(Offscreen::Sleep)).unwrap();
    let first = world.build(house, [2, 2], [2, 2]).unwrap();
    world.set_solid(7, 7, true).unwrap();
    let before = world.hash();
    for (kind, first, size, cause) in [
        (house, [3, 3], [2, 2], "build on at (56, 56) is inside a wall"),
        (house, [6, 6], [3, 3], "build on at (120, 120) is inside a wall"),
        (house, [9, 0], [2, 1], "last column is 10, but must be at most 9"),
        (house, [0, u32::MAX], [1, 9], "last row"),
        (house, [0, 0], [0, 1], "at least 1 tile"),
        (sleeper, [0, 0], [1, 1], "must stay"),
        (KindId(9), [0, 0], [1, 1], "no kind 9"),
    ] {
        let error = world.build(kind, first, size).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert!(matches!(world.set_solid(2, 3, false), Err(Error::Invalid(_))));
    assert_eq!((world.hash(), world.footprint(first)), (before, Some([[2, 2], [2, 2]])));
    world.remove_walls();
    assert!(!world.contains(first) && matches!(world.build(house, [0, 0], [1, 1]), Err(Error::Invalid(_))));
}

#[test]
fn a_structure_never_moves() {
    let mut world = open_ground(20);
    let house = world.add_kind(Kind::default().steering(Steering::seek([0.0, 0.0]))).unwrap();
    let house = world.build(house, [8, 6], [2, 6]).unwrap();
    world.teleport(Selection::all(), [5.0, 5.0]).unwrap();
    world.set(house, &Overrides::default().mass(1.0).radius(2.0).speed(90.0).stops_at_walls(true)).unwrap();
    world.steer(house, Steering::Velocity([50.0, 0.0])).unwrap();
    hits_in(&mut world, 10);
    assert_eq!(world.position(house), Some(at(9.0, 9.0)));
    assert_eq!(world.count(Shape::circle(at(8.1, 6.1), 0.0)), 1);
}

#[test]
fn walkers_meet_a_structure_just_as_they_meet_plain_walls() {
    let walk = |is_structure: bool| {
        let mut world = open_ground(20);
        let kind = world.add_kind(raider().steering(Steering::Velocity([30.0, 50.0]))).unwrap();
        let walkers = world.spawn_many(kind, &[at(6.5, 4.0), at(7.5, 6.0), at(8.5, 3.0)]).unwrap().to_vec();
        if is_structure {
            let house = masonry(&mut world, 100.0);
            world.build(house, [8, 6], [2, 6]).unwrap();
        } else {
            (0..12).for_each(|tile| world.set_solid(8 + tile % 2, 6 + tile / 2, true).unwrap());
        }
        let mut step = |_| {
            world.step(&Serial);
            walkers.iter().map(|&walker| (world.position(walker), world.push_on(walker))).collect::<Vec<_>>()
        };
        (0..200).map(&mut step).collect::<Vec<_>>()
    };
    assert_eq!(walk(true), walk(false));
}

#[test]
fn a_ruin_lets_all_through_and_stands_again_when_revived() {
    let mut world = open_ground(20);
    let gate = world.add_kind(Kind::default().layers(TOWN)).unwrap();
    world.set_vitals(gate, Vitals::new(10.0).despawns(false)).unwrap();
    let gate = world.build(gate, [8, 6], [2, 6]).unwrap();
    let kind = world.add_kind(raider().steering(Steering::seek(at(9.0, 9.0)))).unwrap();
    let walker = world.spawn(kind, at(6.0, 9.0)).unwrap();
    world.damage(gate, 10.0).unwrap();
    hits_in(&mut world, 60);
    assert_eq!(world.position(walker), Some(at(9.0, 9.0)));

    world.set_solid(8, 6, true).unwrap();
    world.set_health(gate, 10.0, 10.0).unwrap();
    world.step(&Serial);
    assert!(!world.walls().unwrap().is_solid_tile(9, 9));
    world.set_solid(8, 6, false).unwrap();
    world.step(&Serial);
    assert!(world.walls().unwrap().is_solid_tile(9, 9));
    assert_nobody_is_in_a_wall(&world);
}

#[test]
fn a_resized_map_keeps_all_that_is_on_it() {
    use throng::{Shape, Visibility, tiles::Obstacle};
    let mut world = open_ground(10);
    let house = masonry(&mut world, 100.0);
    let [shut, open] = [2, 6].map(|x| world.build(house, [x, 2], [2, 2]).unwrap());
    world.set_open(open, true);
    world.set_solid(1, 5, true).unwrap();
    world.obstacles_mut().set_water(2, 5, true).unwrap();
    world.set_pace(3, 5, 0.5).unwrap();
    let rock = world.obstacles_mut().add(Obstacle::new(Shape::circle([88.0, 88.0], 4.0))).unwrap();
    let tower = world.build_on(house, rock).unwrap();
    let scout = world.add_kind(throng::Kind::default().layers(HORDE).radius(2.0).sight(20.0)).unwrap();
    let scout = world.spawn(scout, [136.0, 136.0]).unwrap();
    let fog = world.add_fog(HORDE).unwrap();
    world.teleport(scout, [24.0, 136.0]).unwrap();
    world.step(&Serial);

    let before = world.hash();
    assert!(world.resize_walls([3, 0], [9, 9]).is_err() && world.resize_walls([0, 0], [0, 9]).is_err());
    assert!(world.resize_walls([i32::MIN; 2], [9, 9]).is_err());
    assert_eq!(world.hash(), before);

    world.resize_walls([-4, 1], [20, 9]).unwrap();
    let mut loaded = World::load(&world.save()).unwrap();
    for world in [&mut world, &mut loaded] {
        let walls = world.walls().unwrap();
        assert_eq!(walls.origin(), [-4.0 * TILE, TILE]);
        assert_eq!([0, 5, 6, 9].map(|x| walls.is_solid_tile(x, 4)), [false, true, true, false]);
        assert_eq!(
            (walls.is_water(5, 4), walls.is_water(6, 4), walls.pace(7, 4), walls.cost(7, 4)),
            (false, true, 0.5, 2)
        );
        assert_eq!([6, 10].map(|x| walls.is_solid_tile(x, 1)), [true, false]);
        assert_eq!((world.footprint(open), world.structure_on(rock)), (Some([[10, 1], [2, 2]]), Some(tower)));
        let seen = [136.0, 24.0, -24.0].map(|x| world.fog(fog).unwrap().at([x, 136.0]));
        assert_eq!(seen, [Visibility::Explored, Visibility::Visible, Visibility::Unseen]);
        world.despawn(shut);
        world.step(&Serial);
        assert!(!world.walls().unwrap().is_solid_tile(6, 1));
    }
    assert_eq!(world.hash(), loaded.hash());
}

#[test]
fn structures_stay_on_an_edited_map_and_leave_with_another() {
    let mut world = open_ground(10);
    let house = masonry(&mut world, 100.0);
    let [kept, razed] = [2, 6].map(|x| world.build(house, [x, 2], [2, 2]).unwrap());
    let mut edited = world.walls().unwrap().clone();
    edited.set_solid(0, 0, true).unwrap();
    world.despawn(razed);
    world.set_walls(edited);
    let solid = |world: &World| [[0, 0], [2, 2], [6, 2]].map(|[x, y]| world.walls().unwrap().is_solid_tile(x, y));
    assert_eq!((solid(&world), world.contains(kept)), ([true, true, false], true));
    world.set_walls(Walls::from_fn(12, 12, TILE, |_, _| false).unwrap());
    assert_eq!((solid(&world), world.contains(kept)), ([false; 3], false));
}
