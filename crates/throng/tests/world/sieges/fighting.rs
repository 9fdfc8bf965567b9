use super::*;
use std::collections::BTreeSet;
use throng::combat::{Anchor, Area, Behavior, Contact, Movement, Projectile, State};
use throng::{Shape, Steering};

/// Places all round the 2 by 6 building at tile (8, 6), where the gap from an agent's rim to it is `gap`.
fn round_the_barracks(gap: f32) -> Vec<[f32; 2]> {
    let ([left, top], [right, bottom], off) = (at(8.0, 6.0), at(10.0, 12.0), RADIUS + gap);
    let long_sides = (0..11).flat_map(|place| [left - off, right + off].map(|x| [x, top + 3.0 + 9.0 * place as f32]));
    let ends = (0..4).flat_map(|place| [top - off, bottom + off].map(|y| [left + 2.5 + 9.0 * place as f32, y]));
    let slant = off * std::f32::consts::FRAC_1_SQRT_2;
    let corners = [left - slant, right + slant].into_iter().flat_map(|x| [[x, top - slant], [x, bottom + slant]]);
    long_sides.chain(ends).chain(corners).collect()
}

#[test]
fn all_who_touch_a_long_building_can_hit_it_and_none_who_do_not() {
    let reach = Aim::within(RADIUS + 0.5, TOWN).line_of_sight(true);
    let far = Aim::within(200.0, TOWN);
    let blast = Area::new(Shape::circle([0.0; 2], RADIUS + 0.5), 1.0).line_of_sight(true);
    let jab = Area::new(Shape::capsule([0.0; 2], [RADIUS, 0.0], 0.5), 1.0).anchor(Anchor::Aimed).lifetime(0.1);
    let weapons = [
        Weapon::striking(9.0, reach, 1.0),
        Weapon::launching(9.0, reach, Projectile::new(900.0, 1.0)),
        Weapon::launching(9.0, far, Projectile::new(30.0, 1.0).radius(0.0).lifetime(0.15)),
        Weapon::launching(9.0, far, Projectile::new(0.0, 1.0).radius(0.0).lifetime(0.0).splash(RADIUS + 0.5)),
        Weapon::casting(9.0, far, blast),
        Weapon::casting(9.0, far, jab),
    ];
    for (means, gap) in (0..weapons.len() + 3).flat_map(|means| [(means, 0.01), (means, 2.0)]) {
        let mut world = open_ground(20);
        let barracks = masonry(&mut world, 1e6);
        let barracks = world.build(barracks, [8, 6], [2, 6]).unwrap();
        let kind = raider().collides(Layers::NONE);
        let kind = match weapons.get(means) {
            Some(weapon) => armed(&mut world, kind, weapon.clone()),
            None => world.add_kind(kind).unwrap(),
        };
        let bite = |aim| State::new("bite", Movement::Stand).attack(Weapon::striking(9.0, aim, 1.0));
        let wait = State::new("wait", Movement::Stand).within(0.0, "bite");
        match means.checked_sub(weapons.len()) {
            Some(0) => _ = world.add_contact(Contact::new(HORDE, TOWN, 1.0)).unwrap(),
            Some(1) => world.set_behavior(kind, Behavior::new(far, [wait, bite(far)])).unwrap(),
            Some(_) => world.set_behavior(kind, Behavior::new(far, [bite(reach)])).unwrap(),
            None => {}
        }
        let ring: BTreeSet<_> = world.spawn_many(kind, &round_the_barracks(gap)).unwrap().iter().copied().collect();
        let hits = hits_in(&mut world, 20);
        let attackers: BTreeSet<_> = hits.iter().map(|hit| hit.attacker).collect();
        assert_eq!(attackers, if gap < 1.0 { ring } else { BTreeSet::new() }, "means {means}, gap {gap}");
        assert!(hits.iter().all(|hit| hit.victim == barracks));
    }
}

#[test]
fn a_crowd_that_presses_on_a_building_touches_it_on_every_side() {
    let mut world = open_ground(20);
    let barracks = masonry(&mut world, 1e6);
    let barracks = world.build(barracks, [8, 6], [2, 6]).unwrap();
    let kind = world.add_kind(raider().steering(Steering::seek(barracks))).unwrap();
    world.add_contact(Contact::new(HORDE, TOWN, 1.0).cooldown(0.0)).unwrap();
    world.spawn_in(kind, 300, Shape::ring(at(9.0, 9.0), 80.0, 130.0)).unwrap();
    hits_in(&mut world, 240);
    let attackers: BTreeSet<_> = hits_in(&mut world, 1).iter().map(|hit| hit.attacker).collect();
    let walls = world.walls().unwrap();
    let touching = world.agents().filter(|agent| agent.kind == kind && !walls.fits(agent.position, RADIUS + 0.05));
    let touching: BTreeSet<_> = touching.map(|agent| agent.handle).collect();
    assert!(touching.len() >= 28 && touching.is_subset(&attackers), "{} {}", touching.len(), attackers.len());
}

#[test]
fn gaps_are_kept_to_the_outline_and_measured_from_it() {
    let mut world = open_ground(20);
    let barracks = masonry(&mut world, 100.0);
    let states = [State::new("calm", Movement::Stand).within(11.0, "alarm"), State::new("alarm", Movement::Stand)];
    world.set_behavior(barracks, Behavior::new(Aim::within(200.0, HORDE), states).reaction(0.0)).unwrap();
    let barracks = world.build(barracks, [8, 6], [2, 6]).unwrap();
    let kind = world.add_kind(raider()).unwrap();
    let archer = world.spawn(kind, at(2.0, 8.0)).unwrap();
    for (gap, state) in [(12.0, "calm"), (10.0, "alarm")] {
        world.steer(archer, Steering::keep_distance(barracks, gap)).unwrap();
        hits_in(&mut world, 120);
        assert!((world.position(archer).unwrap()[0] + RADIUS + gap - 8.0 * TILE).abs() < 0.2);
        assert_eq!(world.state(barracks).unwrap().0.name, state);
    }
}

#[test]
fn a_side_shoots_over_its_own_walls_and_no_others() {
    // What stands in column 8, and then in column 9. `None` is rock.
    for (between, is_clear) in [
        (&[][..], true),
        (&[Some(TOWN), Some(TOWN)], true),
        (&[Some(Layers(8))], true),
        (&[Some(Layers(16))], false),
        (&[Some(TOWN), Some(Layers(16))], false),
        (&[Some(TOWN), None], false),
    ] {
        for (needs_sight, is_tower, speed) in [(true, true, 90.0), (false, true, 90.0), (false, false, 4000.0)] {
            let mut world = open_ground(20);
            for (&owner, x) in between.iter().zip(8..) {
                let kind = owner.map(|owner| world.add_kind(Kind::default().layers(owner)).unwrap());
                (0..20).for_each(|y| match kind {
                    Some(kind) => _ = world.build(kind, [x, y], [1, 1]).unwrap(),
                    None => world.set_solid(x, y, true).unwrap(),
                });
            }
            let aim = Aim::within(300.0, HORDE).line_of_sight(needs_sight);
            let bow = Weapon::launching(9.0, aim, Projectile::new(speed, 1.0));
            let kind = armed(&mut world, Kind::default().layers(TOWN).allies(Layers(8)), bow);
            if is_tower { world.build(kind, [3, 9], [2, 2]) } else { world.spawn(kind, at(4.0, 10.0)) }.unwrap();
            let prey = world.add_kind(raider()).unwrap();
            let prey = world.spawn(prey, at(14.0, 12.0)).unwrap();
            world.step(&Serial);
            assert_eq!(world.events().attacks().len(), usize::from(is_clear || !needs_sight), "{between:?}");
            let victims: Vec<_> = hits_in(&mut world, 150).iter().map(|hit| hit.victim).collect();
            assert_eq!(victims, Vec::from_iter(is_clear.then_some(prey)), "{between:?} {needs_sight} {is_tower}");
        }
    }
}

#[test]
fn a_wall_takes_the_shots_and_the_blasts_that_were_meant_for_what_is_behind_it() {
    let mut world = open_ground(20);
    let kind = masonry(&mut world, 100.0);
    let front: Vec<_> = (5..15).map(|y| world.build(kind, [8, y], [1, 1]).unwrap()).collect();
    (5..15).for_each(|y| _ = world.build(kind, [9, y], [1, 1]).unwrap());
    let shell = Projectile::new(2000.0, 1.0).pierce(9).splash(1.2 * TILE);
    let gun = armed(&mut world, raider(), Weapon::launching(9.0, Aim::within(300.0, TOWN), shell));
    world.spawn(gun, at(2.0, 10.5)).unwrap();
    let hits = hits_in(&mut world, 10);
    assert_eq!(BTreeSet::from_iter(hits.iter().map(|hit| hit.victim)), front[4..7].iter().copied().collect());
    assert!((hits[0].position[0] + 2.0 - 8.0 * TILE).abs() < 0.2 && hits[0].victim == front[5]);
}

#[test]
fn a_blade_that_sweeps_past_a_building_within_a_step_hits_it() {
    for (length, hits) in [(50.0, 1), (44.0, 0)] {
        let mut world = open_ground(20);
        let barracks = masonry(&mut world, 100.0);
        world.build(barracks, [8, 6], [2, 6]).unwrap();
        let blade =
            Area::new(Shape::capsule([0.0; 2], [length, 0.0], 0.5), 1.0).layers(TOWN).spin(170.0).lifetime(0.06);
        let blade = world.areas_mut().define(blade).unwrap();
        world.areas_mut().cast(blade, throng::combat::Shot::new(at(5.0, 9.0), [0.0, 1.0])).unwrap();
        assert_eq!(hits_in(&mut world, 6).len(), hits);
    }
}
