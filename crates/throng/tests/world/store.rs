use crate::scenes::{run, world_with};
use throng::{Error, Handle, HandleMark, Kind, KindId, Layers, Overrides, Selection, Settings, Shape, World};

#[test]
fn a_handle_never_comes_back() {
    let (mut world, kind) = world_with(Kind::default());
    let first = world.spawn(kind, [0.0, 0.0]).unwrap();
    world.despawn(first);
    for _ in 0..70_000 {
        let agent = world.spawn(kind, [0.0, 0.0]).unwrap();
        assert!(agent.slot() == first.slot() && !world.contains(first));
        world.despawn(agent);
    }
    let mut world = World::load(&world.save()).unwrap();
    let last = world.spawn(kind, [0.0, 0.0]).unwrap();
    assert!(world.contains(last) && !world.contains(first) && !world.contains(Handle::NONE));
    assert_eq!((world.despawn(first), world.position(first), world.len()), (0, None, 1));
}

#[test]
fn a_mark_tells_a_worlds_handles_from_all_others() {
    let (mut world, kind) = world_with(Kind::default());
    let gone = world.spawn(kind, [0.0, 0.0]).unwrap();
    world.despawn(gone);
    let living = world.spawn(kind, [0.0, 0.0]).unwrap();
    let spawns = world.spawns();
    let later = world.spawn(kind, [0.0, 0.0]).unwrap();
    assert_eq!(HandleMark::default().apply(living), living.to_bits());
    for key in (0..1000).chain([u64::MAX]) {
        let (mark, other) = (HandleMark::new(key), HandleMark::new(key.wrapping_add(1)));
        let numbers = [Handle::NONE, gone, living, later].map(|agent| mark.apply(agent));
        assert!(numbers[0] == 0 && numbers.map(u64::cast_signed).is_sorted());
        assert_eq!(numbers.map(|number| mark.remove(number)), [Handle::NONE, gone, living, later]);
        assert_eq!(numbers.map(|number| mark.is_foreign(number, spawns)), [false, false, false, true]);
        for number in [other.apply(living), 1, u64::MAX] {
            assert!(mark.is_foreign(number, spawns) && !world.contains(mark.remove(number)));
        }
    }
}

#[test]
fn the_default_cap_is_the_most() {
    let most = Settings::default().max_agents;
    assert!(World::new(Settings::default()).is_ok() && World::new(Settings::default().max_agents(most + 1)).is_err());
}

#[test]
fn the_cap_refuses_and_counts() {
    let mut world = World::new(Settings::default().max_agents(3)).unwrap();
    let kind = world.add_kind(Kind::default()).unwrap();
    world.spawn_many(kind, &[[0.0; 2]; 2]).unwrap();
    assert!(matches!(world.spawn_many(kind, &[[0.0; 2]; 2]), Err(Error::Full { cap: 3, .. })));
    world.spawn(kind, [0.0, 0.0]).unwrap();
    assert!(world.spawn(kind, [0.0, 0.0]).is_err());
    assert_eq!((world.len(), world.refused_spawns()), (3, 3));
}

#[test]
fn a_bad_item_refuses_the_whole_batch_and_is_named() {
    let (mut world, kind) = world_with(Kind::default());
    let agents = world.spawn_many(kind, &[[0.0; 2]; 2]).unwrap().to_vec();
    let (before, bad) = (world.hash(), [[1.0, 1.0], [2e9, 0.0]]);
    let message = world.spawn_many(kind, &bad).unwrap_err().to_string();
    assert_eq!(message, "a position of item 1 is 2000000000.0, but must be between -1e9 and 1e9");
    assert!(world.teleport_many(&agents, &bad).is_err() && world.move_many(&agents, &bad).is_err());
    assert!(world.set_velocities(&agents, &bad).is_err() && world.teleport_many(&agents, &bad[..1]).is_err());
    assert!(world.spawn_in(kind, 1_000_000_000, Shape::circle([0.0, 0.0], 9.0)).is_err());
    assert!(world.spawn_in(kind, 1, Shape::circle([0.0, 0.0], f32::INFINITY)).is_err());
    assert!(world.spawn(KindId(9), [0.0, 0.0]).is_err());
    let base = Kind::default;
    for kind in [
        base().radius(-1.0),
        base().mass(0.0),
        base().speed(f32::NAN),
        base().layers(Layers::NONE),
        base().parent(KindId(5)),
    ] {
        assert!(world.add_kind(kind).is_err());
    }
    assert!(world.set(&agents, &Overrides::default().speed(1.0).radius(f32::NAN)).is_err());
    assert_eq!(world.hash(), before);
}

#[test]
fn a_parent_kind_lends_its_values_and_takes_in_its_children() {
    let (mut world, enemy) = world_with(Kind::default().speed(33.0));
    let bat = world.add_kind(world.derive_kind(enemy).unwrap().name("bat").radius(3.0)).unwrap();
    let tree = world.add_kind(Kind::default()).unwrap();
    let agents = [enemy, bat, bat, tree].map(|kind| world.spawn(kind, [0.0, 0.0]).unwrap());
    assert_eq!([enemy, bat, tree].map(|kind| world.count(kind)), [3, 2, 1]);
    assert_eq!(world.set(agents[1], &Overrides::default().speed(5.0)), Ok(1));
    let values = agents.map(|agent| world.agent(agent).map(|agent| (agent.speed, agent.radius)).unwrap());
    assert_eq!(values, [(33.0, 8.0), (5.0, 3.0), (33.0, 3.0), (60.0, 8.0)]);
    assert_eq!((world.find_kind("bat"), world.despawn(enemy), world.len()), (Some(bat), 3, 1));
}

#[test]
fn columns_follow_their_agents_and_start_afresh_in_a_reused_slot() {
    let (mut world, kind) = world_with(Kind::default());
    let agents = world.spawn_in(kind, 500, Shape::circle([0.0, 0.0], 100.0)).unwrap().to_vec();
    let column = world.add_column("pair", [-1_i64, 7]).unwrap();
    let values: Vec<_> = (0..500).map(|place| [-place << 33, place]).collect();
    assert_eq!(world.set_values(column, &agents, &values), Ok(500));
    world.set_user_data(agents[3], 9);
    run(&mut world, 20);
    world.despawn(agents[3]);
    let newcomer = world.spawn(kind, [0.0, 0.0]).unwrap();

    let world = World::load(&world.save()).unwrap();
    assert_eq!((world.find_column("pair"), world.find_column::<u32>("pair")), (Some(column), None));
    assert_eq!((world.value(column, agents[3]), world.value(column, newcomer)), (None, Some([-1, 7])));
    assert_eq!(world.agent(newcomer).unwrap().user_data, 0);
    assert!((4..500).all(|place| world.value(column, agents[place]) == Some(values[place])));
}

#[test]
fn selections_split_at_a_shapes_edge() {
    let (mut world, kind) = world_with(Kind::default());
    let agents = world.spawn_many(kind, &[[19.0, 0.0], [18.0, 0.0], [0.0, 0.0]]).unwrap().to_vec();
    let (circle, mut out) = (Shape::circle([0.0, 0.0], 10.0), Vec::new());
    world.select(circle, &mut out);
    assert_eq!(out, agents[1..]);
    world.select(Selection::outside(circle), &mut out);
    assert_eq!(out, agents[..1]);
    assert_eq!(world.count(Selection::outside(Shape::circle([f32::NAN, 0.0], 1.0))), 0);
    assert_eq!(world.count(Selection::all().layers(Layers(2))), 0);
    assert_eq!(world.despawn(&[agents[0], agents[0]]), 1);
}
