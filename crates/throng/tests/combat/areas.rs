//! Areas, and damage by touch.

use crate::field::{ENEMIES, Field, ORIGIN, PLAYER, assert_near};
use throng::combat::{Anchor, Area, AreaHandle, Arena, Contact, Contacts, Effect, Shot, handle_of};
use throng::index::{Body, Quadtree, SpatialIndex};
use throng::{Handle, Layers, Shape, Steering};

fn cast(field: &mut Field, area: Area, target: Handle) -> AreaHandle {
    let kind = field.world.areas_mut().define(area).unwrap();
    field.world.areas_mut().cast(kind, Shot::default().owner(field.hero).target(target)).unwrap()
}

fn disc(radius: f32) -> Area {
    Area::new(Shape::circle(ORIGIN, radius), 1.0)
}

fn beam() -> Area {
    Area::new(Shape::capsule(ORIGIN, [100.0, 0.0], 1.0), 1.0)
}

#[test]
fn a_blast_hits_all_that_touch_it_once_in_spawn_order_but_not_its_owner() {
    let mut field = Field::new();
    let [rim, _outside, inside] = field.enemies([[58.0, 0.0], [0.0, 58.1], [-5.0, 0.0]]);
    cast(&mut field, disc(50.0), Handle::NONE);
    assert_eq!(field.victims(5), [rim, inside]);
    assert!(field.world.areas().is_empty());
}

#[test]
fn delay_lifetime_pulse_and_cooldown_set_the_steps_of_its_hits() {
    let cases: [(Area, &[usize]); 5] = [
        (disc(50.0).delay(0.5), &[30]),
        (disc(50.0).lifetime(1.0), &[1]),
        (disc(50.0).delay(0.25).lifetime(1.0).rehit(0.5), &[16, 46]),
        (disc(50.0).lifetime(1.0).rehit(0.0).pulse(0.25), &[1, 16, 31, 46]),
        (disc(50.0).lifetime(0.05).rehit(0.0), &[1, 2, 3]),
    ];
    for (area, steps) in cases {
        let mut field = Field::new();
        field.enemies([ORIGIN]);
        cast(&mut field, area.clone(), Handle::NONE);
        assert_eq!(field.steps_of_hits(120), steps, "{area:?}");
    }
}

#[test]
fn leaving_and_coming_back_does_not_cut_a_cooldown_short() {
    let mut field = Field::new();
    let [dodger] = field.enemies([ORIGIN]);
    cast(&mut field, disc(50.0).lifetime(9.0).rehit(0.5), Handle::NONE);
    field.run(1);
    field.world.teleport(dodger, [500.0, 0.0]).unwrap();
    field.run(4);
    field.world.teleport(dodger, ORIGIN).unwrap();
    assert_eq!(field.steps_of_hits(30), [26]);
}

#[test]
fn a_limit_takes_the_nearest_and_walls_can_shelter() {
    let mut field = Field::walled();
    let [far, hidden, near, middle] = field.enemies([[-200.0, 0.0], [140.0, 0.0], [0.0, 20.0], [0.0, -60.0]]);
    cast(&mut field, disc(300.0).max_victims(3), Handle::NONE);
    assert_eq!(field.victims(1), [near, middle, hidden]);
    cast(&mut field, disc(300.0).line_of_sight(true), Handle::NONE);
    assert_eq!(field.victims(1), [far, near, middle]);
}

#[test]
fn each_anchor_holds_its_area_where_it_says() {
    let mut field = Field::new();
    let [target] = field.enemies([[0.0, 200.0]]);
    field.world.steer(field.hero, Steering::Velocity([-60.0, 0.0])).unwrap();
    field.world.steer(target, Steering::Velocity([-60.0, 0.0])).unwrap();
    field.world.face(field.hero, Some([1.0, 0.0])).unwrap();
    let anchors = [Anchor::Ground, Anchor::UnderTarget, Anchor::Owner, Anchor::Facing, Anchor::Aimed, Anchor::Target];
    let areas = anchors.map(|anchor| cast(&mut field, beam().anchor(anchor).lifetime(9.0), target));
    field.run(1);
    field.world.face(field.hero, None).unwrap();
    field.run(9);
    let placed = areas
        .map(|area| field.world.areas().get(area).unwrap())
        .map(|zone| [zone.position, zone.direction].map(|pair| pair.map(f32::round)));
    let (right, hero) = ([1.0, 0.0], [-10.0, 0.0]);
    let expected = [
        [ORIGIN, right],
        [[-1.0, 200.0], right],
        [hero, right],
        [hero, [-1.0, 0.0]],
        [hero, [0.0, 1.0]],
        [[-10.0, 200.0], right],
    ];
    assert_eq!(placed, expected);

    field.world.despawn(&[field.hero, target]);
    field.run(1);
    assert_eq!(field.world.areas().iter().map(|zone| zone.handle).collect::<Vec<_>>(), areas[..2]);
}

#[test]
fn a_spinning_beam_sweeps_round_and_the_host_can_place_one() {
    let mut field = Field::new();
    let [left, below, far] = field.enemies([[-80.0, 0.0], [0.0, 80.0], [500.0, 80.0]]);
    let blade = cast(&mut field, beam().spin(4.0).lifetime(1.0), Handle::NONE);
    assert_eq!(field.victims(59), [below, left]);
    assert_near(field.world.areas().get(blade).unwrap().direction[0], libm::cosf(4.0 * 59.0 / 60.0), 1e-4);
    let pointer = cast(&mut field, beam().lifetime(1.0), Handle::NONE);
    assert_eq!(field.world.areas_mut().place(pointer, [500.0, 0.0], [0.0, 1.0]), Ok(true));
    assert_eq!(field.victims(5), [far]);
}

#[test]
fn each_attacker_bites_on_a_cooldown_of_its_own_unless_stunned() {
    let mut field = Field::new();
    let boss = field.world.add_kind(field.world.derive_kind(field.enemy).unwrap()).unwrap();
    field.world.add_contact(Contact::new(ENEMIES, PLAYER, 1.0)).unwrap();
    field.world.add_contact(Contact::new(ENEMIES, PLAYER, 20.0).kind(boss).cooldown(9.0)).unwrap();
    let [touching, _apart, stunned] = field.enemies([[16.0, 0.0], [0.0, 16.5], [-5.0, 0.0]]);
    let boss = field.world.spawn(boss, [0.0, -10.0]).unwrap();
    field.world.apply_effect(stunned, Effect::stun(0.75)).unwrap();
    let bites: Vec<_> =
        field.watch(50, throng::Events::hits).iter().map(|(step, hit)| (*step, hit.attacker, hit.damage)).collect();
    let first = [(1, touching, 1.0), (1, boss, 1.0), (1, boss, 20.0)];
    assert_eq!(bites, [&first[..], &[(31, touching, 1.0), (31, boss, 1.0), (45, stunned, 1.0)]].concat());
    assert_eq!(field.health(field.hero), 75.0);
}

#[test]
fn two_on_both_sides_hurt_each_other_on_a_games_own_index() {
    let (mut index, mut contacts, mut hits) = (Quadtree::default(), Contacts::default(), Vec::new());
    index.rebuild(&[Body::circle(ORIGIN, 5.0), Body::circle([8.0, 0.0], 5.0)]).unwrap();
    contacts.define(Contact::new(Layers::ALL, Layers::ALL, 1.0)).unwrap();
    contacts.step(&Arena::new(&index), 0.1, &mut hits).unwrap();
    let blows: Vec<_> = hits.iter().map(|hit| (hit.victim, hit.direction)).collect();
    assert_eq!(blows, [(handle_of(1), [1.0, 0.0]), (handle_of(0), [-1.0, 0.0])]);
}

#[test]
fn a_contact_rule_is_read_back_as_last_given() {
    let (mut world, bite) = (throng::World::default(), Contact::new(ENEMIES, PLAYER, 5.0));
    let id = world.add_contact(bite.clone()).unwrap();
    world.replace_contact(id, world.contact(id).unwrap().clone().cooldown(2.0)).unwrap();
    assert_eq!((world.contact(id), world.contact(throng::combat::ContactId(1))), (Some(&bite.cooldown(2.0)), None));
}

#[test]
fn a_fast_area_hits_whom_it_sweeps_past() {
    let mut field = Field::new();
    let ring: [_; 36] =
        std::array::from_fn(|step| libm::sincosf(step as f32 * 0.1745)).map(|(y, x)| [x * 90.0, y * 90.0]);
    field.enemies(ring);
    cast(&mut field, beam().spin(60.0).lifetime(0.15), Handle::NONE);
    assert_eq!(field.victims(20).len(), 36);

    let mut field = Field::new();
    let [passed, _beside, flicked, _behind] =
        field.enemies([[150.0, 15.0], [150.0, 19.0], [360.0, 60.0], [240.0, -60.0]]);
    cast(&mut field, disc(10.0).anchor(Anchor::Owner).lifetime(9.0), Handle::NONE);
    field.run(1);
    field.world.teleport(field.hero, [300.0, 0.0]).unwrap();
    assert_eq!(field.victims(1), []);
    field.world.steer(field.hero, Steering::Host).unwrap();
    field.world.move_to(field.hero, ORIGIN).unwrap();
    assert_eq!(field.victims(1), [passed]);

    // A small turn is swept, and an about-turn is a jump.
    let pointer = cast(&mut field, beam().lifetime(9.0), Handle::NONE);
    for (direction, victims) in [([1.0, 0.0], &[][..]), ([0.2, 1.0], &[flicked]), ([-0.1, -1.0], &[])] {
        field.world.areas_mut().place(pointer, [300.0, 0.0], direction).unwrap();
        assert_eq!(field.victims(1), victims);
    }
}

#[test]
fn one_who_runs_through_an_area_is_hit_but_one_who_keeps_pace_with_it_is_not() {
    let mut field = Field::new();
    let [runner, follower] = field.enemies([[50.0, -150.0], [-30.0, 0.0]]);
    cast(&mut field, beam().lifetime(9.0), Handle::NONE);
    field.world.steer(runner, Steering::Velocity([0.0, 6000.0])).unwrap();
    assert_eq!(field.victims(4), [runner]);

    field.world.areas_mut().remove_where(|_| true);
    cast(&mut field, disc(10.0).anchor(Anchor::Owner).lifetime(9.0), Handle::NONE);
    field.world.steer(&[field.hero, follower], Steering::Velocity([6000.0, 0.0])).unwrap();
    assert_eq!(field.victims(10), []);
}

#[test]
fn one_who_dashes_through_another_within_a_step_bites_once() {
    for (attackers, victims) in [(ENEMIES, PLAYER), (PLAYER, ENEMIES)] {
        let mut field = Field::new();
        field.world.add_contact(Contact::new(attackers, victims, 1.0).cooldown(0.0)).unwrap();
        let [through, _beside] = field.enemies([[-150.0, 10.0], [-150.0, 18.0]]);
        field.world.steer(field.enemy, Steering::Velocity([6000.0, 0.0])).unwrap();
        let bites: Vec<_> = field.run(4).iter().map(|hit| [hit.attacker, hit.victim]).collect();
        assert_eq!(bites, [if attackers == ENEMIES { [through, field.hero] } else { [field.hero, through] }]);
    }
}
