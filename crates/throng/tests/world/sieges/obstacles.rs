use super::*;
use std::collections::BTreeSet;
use throng::combat::{Area, Contact, Projectile, Shot};
use throng::nav::FieldOptions;
use throng::random::Random;
use throng::tiles::Obstacle;
use throng::{Shape, Snapshot, Steering, Target};

/// Open to the right, so that the middle of its bounds is outside it.
fn horseshoe() -> Obstacle {
    let corners = [[-40, -40], [40, -40], [40, -25], [-25, -25], [-25, 25], [40, 25], [40, 40], [-40, 40]];
    Obstacle::polygon(corners.map(|corner| corner.map(|value| value as f32))).position(at(10.0, 10.0)).angle(0.3)
}

fn fortify(world: &mut World, kind: KindId, obstacle: Obstacle) -> Handle {
    let obstacle = world.obstacles_mut().add(obstacle).unwrap();
    world.build_on(kind, obstacle).unwrap()
}

fn outlines() -> [Obstacle; 4] {
    let [round, beam, fence] = [
        Shape::circle([0.0; 2], 30.0),
        Shape::capsule([-40.0, -9.0], [40.0, 9.0], 6.0),
        Shape::capsule([-50.0, 0.0], [50.0, 30.0], 0.0),
    ];
    let [round, beam, fence] = [round, beam, fence].map(|shape| Obstacle::new(shape).position(at(10.0, 10.0)));
    [horseshoe(), round, beam, fence]
}

#[test]
fn all_who_touch_an_obstacle_can_hit_it_and_none_who_do_not_with_or_without_a_map() {
    let reach = Aim::within(RADIUS + 0.5, TOWN).line_of_sight(true);
    let dart = Projectile::new(30.0, 1.0).radius(0.0).lifetime(0.15);
    let weapons =
        [Some(Weapon::striking(9.0, reach, 1.0)), Some(Weapon::launching(9.0, Aim::within(200.0, TOWN), dart)), None];
    for (obstacle, weapon) in outlines().iter().flat_map(|it| weapons.iter().map(move |weapon| (it, weapon))) {
        for mut world in [open_ground(20), World::default()] {
            let (fort, kind, mut random) = (masonry(&mut world, 1e6), raider().collides(Layers::NONE), Random::new(1));
            fortify(&mut world, fort, obstacle.clone());
            let kind = match weapon {
                Some(weapon) => armed(&mut world, kind, weapon.clone()),
                None => world.add_contact(Contact::new(HORDE, TOWN, 1.0)).and_then(|_| world.add_kind(kind)).unwrap(),
            };
            let mut touching = BTreeSet::new();
            for _ in 0..300 {
                let (walls, point) = (world.obstacles().walls().unwrap(), random.in_circle(at(10.0, 10.0), 60.0));
                let (point, is_clear) = (walls.nearest_free(point, RADIUS).unwrap(), walls.fits(point, RADIUS + 1.5));
                if is_clear || !walls.fits(point, RADIUS + 0.02) {
                    let agent = world.spawn(kind, point).unwrap();
                    touching.extend((!is_clear).then_some(agent));
                }
            }
            let attackers: BTreeSet<_> = hits_in(&mut world, 20).iter().map(|hit| hit.attacker).collect();
            assert!(touching.len() > 10 && world.count(kind) > touching.len() + 50, "{obstacle:?}");
            assert_eq!(attackers, touching, "{obstacle:?} {weapon:?}");
        }
    }
}

#[test]
fn areas_and_casts_meet_an_obstacle_where_a_disc_meets_its_wall() {
    let mut counts = [0; 2];
    for obstacle in outlines() {
        let (mut world, mut random) = (open_ground(20), Random::new(2));
        let fort = masonry(&mut world, 1e6);
        fortify(&mut world, fort, obstacle);
        for _ in 0..150 {
            let from = random.in_circle(at(10.0, 10.0), 70.0);
            let (to, walls) = (random.in_circle(from, 40.0), world.walls().unwrap());
            let [least, most] = [3.0, 3.3].map(|radius| walls.cast(from, to, radius).map(|hit| hit.distance));
            let found = world.cast(from, to, 3.0, TOWN).map(|hit| hit.distance);
            let [far, distance, near] = [least, found, most].map(|distance| distance.unwrap_or(f32::INFINITY));
            assert!(near <= distance && distance <= far, "{from:?} to {to:?}: {least:?} {found:?} {most:?}");

            let area = world.areas_mut().define(Area::new(Shape::capsule(from, to, 3.0), 1.0)).unwrap();
            world.areas_mut().cast(area, Shot::default()).unwrap();
            let is_hit = !hits_in(&mut world, 1).is_empty();
            assert!(if is_hit { most.is_some() } else { least.is_none() }, "{from:?} to {to:?}");
            counts[usize::from(is_hit)] += 1;
        }
    }
    assert!(counts[0] > 100 && counts[1] > 100, "{counts:?}");
}

/// A tower inside a palisade of eight slanting beams, one of them rotten, and raiders on the far side from that.
fn palisade() -> (World, Handle, Vec<Handle>) {
    let mut world = open_ground(40);
    let [sound, rotten] = [2000.0, 60.0].map(|health| masonry(&mut world, health));
    let post = |place: usize| {
        let (sin, cos) = libm::sincosf((place as f32 - 0.3) * std::f32::consts::FRAC_PI_4);
        at(20.0 + 7.0 * cos, 20.0 + 7.0 * sin)
    };
    let beam = |place: usize| Obstacle::new(Shape::capsule(post(place), post(place + 1), 3.0));
    let beams = (0..8).map(|place| fortify(&mut world, if place == 0 { rotten } else { sound }, beam(place))).collect();
    let bow = Weapon::launching(0.5, Aim::within(300.0, HORDE).line_of_sight(true), Projectile::new(400.0, 1.0));
    let tower = armed(&mut world, Kind::default().layers(TOWN), bow);
    world.set_vitals(tower, Vitals::new(300.0)).unwrap();
    let tower = fortify(&mut world, tower, horseshoe().position(at(20.0, 20.0)));
    let field = world.add_field(&[Target::Agent(tower)], FieldOptions::default().breaks(TOWN)).unwrap();
    let kind = armed(&mut world, raider().speed(120.0).steering(Steering::Field(field)), claws(5.0));
    world.spawn_in(kind, 30, Shape::circle(at(5.0, 20.0), 50.0)).unwrap();
    (world, tower, beams)
}

#[test]
fn a_palisade_is_broken_at_its_rotten_beam_under_fire_from_within_and_resumes_to_the_bit() {
    let ((mut live, tower, beams), mut resumed, mut snapshot) = (palisade(), palisade().0, Snapshot::default());
    let mut shots_from_behind_it = 0;
    while live.contains(tower) {
        let shots = hits_in(&mut live, 1).iter().filter(|hit| hit.attacker == tower).count();
        shots_from_behind_it += shots * usize::from(live.contains(beams[0]));
        resumed.step(&Serial);
        assert!(resumed.hash() == live.hash() && live.steps() < 900, "step {}", live.steps());
        if live.steps() % 2 == 0 {
            resumed = World::load(&resumed.save()).unwrap();
        } else {
            resumed.snapshot(&mut snapshot);
            hits_in(&mut resumed, 3);
            resumed.restore(&snapshot);
        }
    }
    assert!(shots_from_behind_it >= 3 && beams.iter().map(|&beam| live.contains(beam)).eq((0..8).map(|it| it > 0)));
    assert_eq!(live.obstacles().iter().count(), 7);
    assert_nobody_is_in_a_wall(&live);
}

#[test]
fn an_obstacle_that_cannot_be_broken_closes_the_tiles_that_it_shares_with_a_structure() {
    let mut world = World::default();
    world.set_walls(Walls::from_fn(5, 1, TILE, |_, _| false).unwrap());
    let gate = masonry(&mut world, 100.0);
    fortify(&mut world, gate, Obstacle::new(Shape::rect(at(2.1, 0.0), at(2.4, 1.0))));
    let field = world.add_field(&[Target::Point(at(4.5, 0.5))], FieldOptions::default().breaks(TOWN)).unwrap();
    let rock = world.obstacles_mut().add(Obstacle::new(Shape::circle(at(2.7, 0.5), 2.0))).unwrap();
    let distance = |world: &mut World| {
        world.finish_fields();
        world.field(field).unwrap().distance(at(0.5, 0.5))
    };
    assert_eq!(distance(&mut world), None);
    world.obstacles_mut().move_to(rock, [0.0, 100.0], 0.0).unwrap();
    assert_eq!(distance(&mut world), Some(14.0 * TILE));
}

#[test]
fn a_structure_and_its_obstacle_go_together() {
    let mut world = World::default();
    let disc = Obstacle::new(Shape::circle([0.0; 2], 20.0));
    world.set_walls(Walls::from_fn(20, 20, TILE, |_, _| false).unwrap().with_obstacles([disc.clone()]).unwrap());
    let (kind, of_the_map) = (masonry(&mut world, 100.0), world.obstacles().iter().next().unwrap().0);
    let ids = [3.0, 9.0, 15.0].map(|x| world.obstacles_mut().add(disc.clone().position(at(x, 9.0))).unwrap());
    let [moved, removed, despawned, lost] =
        [ids[0], ids[1], ids[2], of_the_map].map(|id| world.build_on(kind, id).unwrap());
    assert!(world.build_on(kind, ids[0]).unwrap_err().to_string().contains("a structure already"));
    assert!(world.build(kind, [3, 9], [1, 1]).is_err());

    world.obstacles_mut().move_to(ids[0], at(3.0, 15.0), 0.0).unwrap();
    world.obstacles_mut().remove(ids[1]);
    world.despawn(despawned);
    assert_eq!(world.build_on(kind, ids[2]).unwrap_err().to_string(), "there is no obstacle 3");
    let map = world.remove_walls().unwrap();
    assert_eq!([moved, removed, lost].map(|it| world.contains(it)), [true, false, false]);
    assert_eq!((world.obstacles().iter().count(), map.obstacles().len()), (1, 1));
    let world = World::load(&world.save()).unwrap();
    let found = world.nearest(at(3.0, 18.0), 30.0, TOWN).map(|hit| (hit.id, hit.distance.round()));
    assert_eq!((found, world.structure_on(ids[0])), (Some((moved, 28.0)), Some(moved)));
}
