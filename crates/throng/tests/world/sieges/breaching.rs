use super::*;
use throng::combat::{Behavior, Contact, Movement, Projectile, State};
use throng::nav::FieldOptions;
use throng::{FieldId, Order, Shape, Snapshot, Steering, Target};
use throng_alloc::allocated_by;

fn breaking(world: &mut World, goal: Target, clearance: f32) -> FieldId {
    world.add_field(&[goal], FieldOptions::default().breaks(TOWN).clearance(clearance)).unwrap()
}

#[test]
fn twenty_thousand_breach_a_sealed_base_from_all_four_sides() {
    let mut world = open_ground(150);
    let [wall, keep] = [300.0, 3000.0].map(|health| masonry(&mut world, health));
    wall_in(&mut world, [60, 89], |_| Some(wall));
    let keep = world.build(keep, [73, 73], [4, 4]).unwrap();
    let field = breaking(&mut world, Target::Agent(keep), 0.0);
    let kind = armed(&mut world, raider().steering(Steering::Field(field)), claws(10.0));
    let camps =
        [[2.0, 50.0, 52.0, 100.0], [98.0, 50.0, 148.0, 100.0], [50.0, 2.0, 100.0, 52.0], [50.0, 98.0, 100.0, 148.0]];
    for (side, [left, top, right, bottom]) in camps.into_iter().enumerate() {
        let horde = world.spawn_in(kind, 5000, Shape::rect(at(left, top), at(right, bottom))).unwrap().to_vec();
        world.set_user_data(&horde, side as u64);
    }
    let mut attackers = [0; 4];
    while world.contains(keep) {
        assert!(world.steps() < 900);
        for hit in hits_in(&mut world, 1).iter().filter(|hit| hit.victim == keep) {
            attackers[world.agent(hit.attacker).unwrap().user_data as usize] += 1;
        }
    }
    let walls = world.walls().unwrap();
    let gaps = |tile: fn(u32) -> [u32; 2]| (61..89).map(tile).filter(|&[x, y]| !walls.is_solid_tile(x, y)).count();
    let gaps = [gaps(|y| [60, y]), gaps(|y| [89, y]), gaps(|x| [x, 60]), gaps(|x| [x, 89])];
    assert!(gaps.iter().all(|&gaps| gaps >= 3) && attackers.iter().all(|&blows| blows >= 20), "{gaps:?} {attackers:?}");
    assert_nobody_is_in_a_wall(&world);
}

#[test]
fn a_base_is_attacked_at_its_weak_side() {
    // With no corner tiles it is sealed all the same, and the wide must break two tiles.
    for (has_corners, radius) in [(true, RADIUS), (false, RADIUS), (true, 12.0)] {
        let mut world = open_ground(40);
        let [stone, wood] = [2000.0, 60.0].map(|health| masonry(&mut world, health));
        wall_in(&mut world, [14, 25], |[x, y]| match [x, y].map(|value| value == 14 || value == 25) {
            [true, true] => has_corners.then_some(stone),
            _ => Some(if x == 25 { wood } else { stone }),
        });
        let field = breaking(&mut world, Target::Point(at(20.0, 20.0)), radius);
        let kind = raider().radius(radius).speed(120.0).steering(Steering::Field(field)).despawns_on_arrival(true);
        let kind = armed(&mut world, kind, Weapon::striking(0.25, Aim::within(radius + 1.0, TOWN), 10.0));
        world.spawn_in(kind, 12, Shape::circle(at(4.0, 20.0), 50.0)).unwrap();
        let (strong, weak) = (world.count(stone), world.count(wood));
        hits_in(&mut world, 1000);
        assert_eq!((world.count(kind), world.count(stone)), (0, strong), "{has_corners} {radius}");
        assert!(world.count(wood) < weak);
    }
}

#[test]
fn an_order_to_attack_a_keep_goes_through_the_weak_side_if_the_kind_breaks_walls() {
    for breaks in [TOWN, Layers::NONE] {
        let mut world = open_ground(40);
        let [stone, wood] = [2000.0, 60.0].map(|health| masonry(&mut world, health));
        wall_in(&mut world, [14, 25], |[x, y]| Some(if x == 25 && (15..25).contains(&y) { wood } else { stone }));
        let keep = masonry(&mut world, 300.0);
        let keep = world.build(keep, [19, 17], [2, 6]).unwrap();
        let kind = armed(&mut world, raider().speed(120.0).breaks(breaks), claws(10.0));
        world.spawn_in(kind, 12, Shape::circle(at(4.0, 20.0), 50.0)).unwrap();
        let strong = world.count(stone);
        world.order(kind, &Order::attack(keep)).unwrap();
        hits_in(&mut world, 900);
        assert_eq!((world.contains(keep), world.count(stone)), (breaks == Layers::NONE, strong), "{breaks:?}");
    }
}

#[test]
fn a_short_way_round_beats_a_strong_wall_and_a_weak_wall_beats_a_long_way() {
    for (health, length, breaks) in [(1000.0, 8, false), (40.0, 2, false), (40.0, 36, true), (1000.0, 36, false)] {
        let mut world = open_ground(40);
        let wall = masonry(&mut world, health);
        (20 - length / 2..20 + length / 2).for_each(|y| _ = world.build(wall, [20, y], [1, 1]).unwrap());
        let field = breaking(&mut world, Target::Point(at(26.0, 20.5)), 0.0);
        let kind = raider().speed(120.0).steering(Steering::Field(field)).despawns_on_arrival(true);
        let kind = armed(&mut world, kind, claws(10.0));
        world.spawn(kind, at(14.0, 20.5)).unwrap();
        hits_in(&mut world, 400);
        assert_eq!((world.count(kind), world.count(wall) < length as usize), (0, breaks), "{health} {length}");
    }
}

#[test]
fn a_breach_cost_follows_health_in_stages_and_only_for_those_who_break_that_owner() {
    let mut world = World::default();
    world.set_walls(Walls::from_fn(5, 1, TILE, |_, _| false).unwrap());
    let (kind, goal) = (masonry(&mut world, 400.0), [Target::Point(at(4.5, 0.5))]);
    let gate = world.build(kind, [2, 0], [1, 1]).unwrap();
    let fields =
        [TOWN, HORDE, Layers::NONE].map(|it| world.add_field(&goal, FieldOptions::default().breaks(it)).unwrap());
    let costs = |world: &mut World| {
        world.step(&Serial);
        fields.map(|field| world.field(field).unwrap().distance(at(0.5, 0.5)).map(|distance| distance / TILE - 3.0))
    };
    assert_eq!(costs(&mut world), [Some(41.0), None, None]);
    let revision = world.walls().unwrap().revision();
    world.damage(gate, 99.0).unwrap();
    assert_eq!((costs(&mut world)[0], world.walls().unwrap().revision()), (Some(41.0), revision));
    world.damage(gate, 250.0).unwrap();
    assert_eq!(costs(&mut world)[0], Some(11.0));
    world.heal(gate, 200.0).unwrap();
    world.set(gate, &throng::Overrides::default().layers(HORDE)).unwrap();
    assert_eq!(costs(&mut world), [None, Some(31.0), None]);
    world.despawn(gate);
    assert_eq!(costs(&mut world), [Some(1.0); 3]);

    let immortal = world.add_kind(Kind::default().layers(TOWN)).unwrap();
    world.build(immortal, [2, 0], [1, 1]).unwrap();
    assert_eq!(costs(&mut world), [None; 3]);
}

/// Towers behind a wall, and a horde that bites it, shoots at it and leans on it.
fn battle(horde: usize) -> World {
    let mut world = open_ground(30);
    let wall = masonry(&mut world, 60.0);
    wall_in(&mut world, [11, 18], |_| Some(wall));
    let bolt = Projectile::new(300.0, 6.0).splash(10.0);
    let bow = Weapon::launching(0.2, Aim::within(150.0, HORDE).line_of_sight(true), bolt.clone());
    let tower = armed(&mut world, Kind::default().layers(TOWN), bow);
    world.set_vitals(tower, Vitals::new(900.0).despawns(false)).unwrap();
    let tower = world.build(tower, [14, 13], [2, 3]).unwrap();
    let field = breaking(&mut world, Target::Agent(tower), 0.0);
    let sling = Weapon::launching(1.0, Aim::within(30.0, TOWN), bolt);
    let kind = armed(&mut world, raider().steering(Steering::Field(field)), sling);
    world.set_vitals(kind, Vitals::new(20.0)).unwrap();
    let states = [
        State::new("march", Movement::Ordered).within(10.0, "bite"),
        State::new("bite", Movement::Chase).attack(claws(3.0)).beyond(12.0, "march"),
    ];
    world.set_behavior(kind, Behavior::new(Aim::within(20.0, TOWN), states)).unwrap();
    world.add_contact(Contact::new(HORDE, TOWN, 1.0)).unwrap();
    world.spawn_in(kind, horde, Shape::ring(at(15.0, 15.0), 95.0, 200.0)).unwrap();
    world
}

#[test]
fn a_siege_resumes_to_the_bit_from_a_save_or_a_snapshot_of_any_step() {
    let (mut live, mut resumed, mut snapshot) = (battle(300), battle(300), Snapshot::default());
    for step in 0..300 {
        live.step(&Serial);
        resumed.step(&Serial);
        assert_eq!(resumed.hash(), live.hash(), "step {step}");
        if step % 2 == 0 {
            resumed = World::load(&resumed.save()).unwrap();
        } else {
            resumed.snapshot(&mut snapshot);
            hits_in(&mut resumed, 3);
            resumed.restore(&snapshot);
        }
    }
    let walls = live.walls().unwrap();
    assert!(live.count(TOWN) < 15 && live.count(HORDE) < 300 && !walls.is_solid_tile(14, 13));
}

#[test]
fn a_warm_siege_allocates_nothing() {
    let (mut world, mut start) = (battle(300), Snapshot::default());
    world.snapshot(&mut start);
    hits_in(&mut world, 300);
    world.restore(&start);
    assert_eq!(allocated_by(|| (0..300).for_each(|_| world.step(&Serial))), 0);
    assert!(world.count(TOWN) < 15);
}

#[test]
fn a_damaged_save_of_a_siege_is_refused_or_runs() {
    let mut world = battle(12);
    let rock = world.obstacles_mut().add(throng::tiles::Obstacle::new(Shape::circle([100.0, 100.0], 9.0))).unwrap();
    world.build_on(KindId(0), rock).unwrap();
    hits_in(&mut world, 90);
    crate::fuzz::fuzz_for(&world.save(), 700);
}
