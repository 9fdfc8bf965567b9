use crate::field::{Field, ORIGIN};
use throng::combat::{Arena, Magnet, Pickup, PickupKind, Pickups, Vitals, handle_of};
use throng::index::{Body, List, SpatialIndex};
use throng::random::Random;
use throng::{Events, Layers};

fn field_with(pickup: Pickup, spots: &[[f32; 2]]) -> (Field, PickupKind) {
    let mut field = Field::new();
    let kind = field.world.pickups_mut().define(pickup).unwrap();
    spots.iter().zip(1..).for_each(|(&spot, value)| field.world.pickups_mut().drop_at(kind, spot, value).unwrap());
    field.world.set_magnet(field.hero, Magnet::new(100.0).layers(Layers(1))).unwrap();
    (field, kind)
}

fn values_collected(field: &mut Field, steps: usize) -> Vec<u64> {
    field.watch(steps, Events::collections).iter().map(|(_, collection)| collection.value).collect()
}

#[test]
fn a_magnet_draws_in_what_it_reaches_and_leaves_the_rest() {
    let (mut field, _) = field_with(Pickup::default(), &[[100.0, 0.0], [0.0, 30.0], [0.0, -3000.0]]);
    assert!(values_collected(&mut field, 2).is_empty());
    let flying = field.world.pickups().iter().next().unwrap();
    assert!(flying.position[0] < flying.previous_position[0] && flying.previous_position[0] < 100.0);
    assert_eq!(values_collected(&mut field, 60), [2, 1]);
    field.world.pickups_mut().attract_all(field.hero);
    assert_eq!((values_collected(&mut field, 200), field.world.pickups().len()), (vec![3], 0));
}

#[test]
fn one_that_is_not_magnetic_must_be_touched_and_other_layers_are_left() {
    let (mut field, _) = field_with(Pickup::default().magnetic(false), &[[50.0, 0.0], [12.0, 0.0]]);
    let foreign = field.world.pickups_mut().define(Pickup::default().layers(Layers(2))).unwrap();
    field.world.pickups_mut().drop_at(foreign, ORIGIN, 9).unwrap();
    assert_eq!(values_collected(&mut field, 60), [2]);
}

#[test]
fn a_pickup_whose_collector_is_gone_lies_down_for_another() {
    let (mut field, _) = field_with(Pickup::default(), &[[100.0, 0.0]]);
    field.run(3);
    field.world.despawn(field.hero);
    assert!(values_collected(&mut field, 60).is_empty());
    let [thief] = field.enemies([[150.0, 0.0]]);
    field.world.set_magnet(thief, Magnet::new(100.0)).unwrap();
    assert_eq!(field.watch(60, Events::collections)[0].1.collector, thief);
}

#[test]
fn the_dead_drop_their_loot() {
    let (mut field, gem) = field_with(Pickup::default().sprite(3), &[]);
    field.world.set_vitals(field.enemy, Vitals::new(1.0).loot(gem).loot_value(5).loot_chance(0.5)).unwrap();
    field.enemies([[500.0, 0.0]; 400]);
    field.world.damage(field.enemy, 1000.0).unwrap();
    assert!((170..230).contains(&field.world.pickups().len()));
    assert!(field.world.pickups().iter().all(|loot| (loot.position, loot.value, loot.sprite) == ([500.0, 0.0], 5, 3)));
}

#[test]
fn over_the_cap_drops_merge_and_no_value_is_lost() {
    let (mut index, mut pickups, mut collections, mut random) =
        (List::default(), Pickups::default(), Vec::new(), Random::new(3));
    index.rebuild(&[Body::circle(ORIGIN, 8.0)]).unwrap();
    let kinds = [0; 2].map(|_| pickups.define(Pickup::default()).unwrap());
    pickups.set_cap(10).unwrap();
    pickups.set_magnet(handle_of(0), Magnet::new(250.0)).unwrap();
    let mut dropped = [0; 2];
    for _ in 0..3000 {
        let (kind, value) = (usize::from(random.below(50) == 0), random.below(u32::MAX));
        pickups.drop_at(kinds[kind], random.in_circle(ORIGIN, 260.0), value).unwrap();
        dropped[kind] += u64::from(value);
        pickups.step(&Arena::new(&index), 1.0 / 60.0, &mut collections).unwrap();
        assert!(pickups.len() <= 11);
    }
    let lying = pickups.iter().map(|loot| (loot.kind, loot.value));
    let all: Vec<_> = lying.chain(collections.iter().map(|collection| (collection.kind, collection.value))).collect();
    assert_eq!(kinds.map(|kind| all.iter().filter(|entry| entry.0 == kind).map(|entry| entry.1).sum::<u64>()), dropped);
    assert!((20..2000).contains(&collections.len()), "{}", collections.len());
}

#[test]
fn at_the_cap_what_drops_beside_the_hero_is_his_and_what_is_far_stays_far() {
    for (cap, far_spread, near_spread) in
        [(600, 2000.0, 0.0), (600, 2000.0, 90.0), (600, 0.0, 90.0), (20, 2000.0, 90.0)]
    {
        let ((mut field, gem), mut random) = (field_with(Pickup::default(), &[]), Random::new(1));
        let pickups = field.world.pickups_mut();
        pickups.set_cap(cap).unwrap();
        (0..cap).for_each(|_| pickups.drop_at(gem, random.in_circle([5000.0, 0.0], far_spread), 1).unwrap());
        (0..1200).for_each(|_| pickups.drop_at(gem, random.in_circle(ORIGIN, near_spread), 1).unwrap());
        assert_eq!(pickups.len(), cap);
        assert_eq!(values_collected(&mut field, 60).iter().sum::<u64>(), 1200);
        assert_eq!(field.world.pickups().iter().map(|loot| loot.value).sum::<u64>(), cap as u64);
    }
}

#[test]
fn at_the_cap_a_rare_kind_lies_where_it_fell_and_is_refused_only_if_nothing_can_merge() {
    let (mut field, gem) = field_with(Pickup::default(), &[[1000.0, 0.0], [2000.0, 0.0], [3000.0, 0.0], [4000.0, 0.0]]);
    let pickups = field.world.pickups_mut();
    let [ruby, chest] = [true, false].map(|merges| pickups.define(Pickup::default().merges(merges)).unwrap());
    pickups.set_cap(4).unwrap();
    let drops = [(ruby, [0.0, 500.0]), (chest, [0.0, 600.0]), (chest, [0.0, 700.0])];
    drops.iter().for_each(|&(kind, position)| pickups.drop_at(kind, position, 1).unwrap());
    assert!(drops.iter().all(|drop| pickups.iter().any(|loot| (loot.kind, loot.position) == *drop)));
    assert!(pickups.drop_at(chest, ORIGIN, 1).is_err() && pickups.refused() == 1);
    pickups.drop_at(gem, ORIGIN, 5).unwrap();
    assert_eq!((values_collected(&mut field, 1), field.world.pickups().len()), (vec![15], 3));
}

#[test]
fn merging_and_magnets_go_on_after_a_load_as_they_would_have() {
    let ((mut field, gem), mut random) = (field_with(Pickup::default(), &[]), Random::new(2));
    let holders = field.enemies([[300.0, 0.0], [0.0, 300.0], [-300.0, 0.0], [0.0, -300.0]]);
    field.world.pickups_mut().set_cap(150).unwrap();
    let mut twin = throng::World::load(&field.world.save()).unwrap();
    for step in 0..40 {
        let drops: Vec<_> = (0..20).map(|_| random.in_circle(ORIGIN, 2000.0)).collect();
        let (holder, magnet) = (holders[random.below(4) as usize], (step % 3 > 0).then(|| Magnet::new(200.0)));
        twin.set_magnet(holder, magnet).unwrap();
        twin = throng::World::load(&twin.save()).unwrap();
        field.world.set_magnet(holder, magnet).unwrap();
        for world in [&mut field.world, &mut twin] {
            drops.iter().for_each(|&position| world.pickups_mut().drop_at(gem, position, 1).unwrap());
            world.step(&throng::exec::Serial);
            assert_eq!(world.pickups().magnet(holder), magnet);
        }
        assert_eq!(twin.hash(), field.world.hash());
    }
}
