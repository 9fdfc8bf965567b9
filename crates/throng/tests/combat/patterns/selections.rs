//! Many projectiles at once, and grazes.

use super::gun;
use crate::field::{ENEMIES, Field, PLAYER, assert_near, distance};
use throng::combat::{
    Flight, Maneuver, Pattern, Projectile, ProjectileBurst, ProjectileFilter, Projectiles, Shot, Trigger, handle_of,
};
use throng::index::Body;
use throng::random::Random;
use throng::{Events, Handle, Layers, Shape, World};

#[test]
fn a_filter_picks_what_a_test_of_each_picks() {
    let (mut random, mut pool, mut picked) = (Random::new(1), Projectiles::default(), 0);
    let kinds = [1, 2, 3].map(|layers| pool.define(Projectile::default().layers(Layers(layers)).radius(9.0)).unwrap());
    for _ in 0..700 {
        let shot = Shot::new(random.in_circle([0.0; 2], 100.0), [1.0, 0.0]).owner(handle_of(random.below(3)));
        pool.launch(kinds[random.below(3) as usize], shot).unwrap();
    }
    pool.remove_where(|flight| flight.handle.0 % 5 == 0);
    let shapes = [None, Some(Shape::circle([20.0, 0.0], 50.0)), Some(Shape::cone([0.0; 2], [1.0, 1.0], 0.5, 80.0))];
    for round in 0..36 {
        let filter = ProjectileFilter::hitting([Layers::ALL, Layers(1), Layers(2)][round % 3])
            .shape(shapes[round / 3 % 3])
            .kind((round / 9 % 2 == 0).then_some(kinds[2]))
            .owner(if round < 18 { Handle::NONE } else { handle_of(1) });
        let is_meant = |flight: &Flight| {
            filter.kind.is_none_or(|kind| kind == flight.kind)
                && [Handle::NONE, flight.owner].contains(&filter.owner)
                && filter.layers.0 & (flight.kind.0 + 1) != 0
                && filter.shape.is_none_or(|shape| shape.overlaps(Body::circle(flight.position, 9.0)))
        };
        let (meant, mut cleared): (Vec<_>, _) = (pool.iter().filter(is_meant).collect(), pool.clone());
        assert_eq!(Vec::from_iter(pool.select(&filter)), meant);
        assert_eq!([pool.count(&filter), cleared.clear(&filter)], [meant.len(); 2]);
        assert!(cleared.iter().eq(pool.iter().filter(|flight| !is_meant(flight))));
        picked += meant.len();
    }
    assert!(picked > 2000, "{picked}");
}

#[test]
fn a_weapons_projectiles_are_all_that_it_has_led_to_also_after_a_load() {
    let mut field = Field::new();
    let shell = Projectile::default()
        .bursts([ProjectileBurst::new(Trigger::Timer, Pattern::circle(3).projectile(Projectile::default()))]);
    let [weapon, _] = [Pattern::circle(2).projectile(shell), Pattern::circle(5)].map(|pattern| field.arm(gun(pattern)));
    field.run(5);
    let world = World::load(&field.world.save()).unwrap();
    assert_eq!(world.projectiles().count(&ProjectileFilter::default().weapon(weapon)), 2 + 6);
}

#[test]
fn a_crowd_of_reflected_bullets_and_their_bursts_hit_the_other_side() {
    let mut field = Field::new();
    let [boss] = field.enemies([[300.0, 0.0]]);
    let shell = Projectile::new(200.0, 0.01).layers(PLAYER).lifetime(1.0);
    let shell =
        shell.bursts([ProjectileBurst::new(Trigger::End, Pattern::default().projectile(Projectile::new(200.0, 0.01)))]);
    let kind = field.world.projectiles_mut().define(shell).unwrap();
    let shots = [Shot::new([230.0, 0.0], [-1.0, 0.0]).owner(boss); 300];
    field.world.projectiles_mut().launch_many(kind, shots).unwrap();
    field.run(58);
    let (theirs, hero) = (ProjectileFilter::hitting(PLAYER), field.hero);
    assert!(field.world.projectiles_mut().reflect(&theirs, hero, Layers::NONE).is_err());
    assert_eq!(field.world.projectiles_mut().reflect(&theirs, hero, ENEMIES), Ok(300));
    assert_eq!(field.world.projectiles_mut().reflect(&ProjectileFilter::default(), hero, ENEMIES), Ok(0));
    assert_eq!(field.world.projectiles().count(&theirs), 0);
    assert_eq!(field.victims(120), [boss; 300]);
}

#[test]
fn the_slowed_keep_their_path_and_live_longer() {
    let end = |pace: f32| {
        let mut field = Field::new();
        let maneuvers = [Maneuver::default().after(0.5).turn(-2.0).acceleration(50.0)];
        field
            .launch(Projectile::new(100.0, 1.0).turn(1.0).weave(10.0).maneuvers(maneuvers).lifetime(1.0), Handle::NONE);
        field.run(15);
        assert_eq!(field.world.projectiles_mut().slow(&ProjectileFilter::default(), pace, 1.0), Ok(1));
        let (step, ending) = field.watch(200, Events::endings)[0];
        (15 + step, ending.position)
    };
    let [usual, slow, frozen] = [1.0, 0.5, 0.0].map(end);
    assert_eq!([usual.0, slow.0, frozen.0], [60, 90, 120]);
    assert_eq!(frozen.1, usual.1);
    assert_near(distance(slow.1, usual.1), 0.0, 1.0);
    for (pace, seconds) in [(f32::NAN, 1.0), (2.0, 1.0), (0.5, -1.0)] {
        assert!(Projectiles::default().slow(&ProjectileFilter::default(), pace, seconds).is_err());
    }
}

#[test]
fn each_bullet_grazes_once_at_any_speed_in_a_small_pool_or_a_large_one() {
    for (speed, copies) in [(100.0, 1), (100.0, 100), (60_000.0, 100)] {
        let mut field = Field::new();
        let pool = field.world.projectiles_mut();
        let kind = pool.define(Projectile::new(speed, 0.0).graze(20.0).layers(PLAYER)).unwrap();
        // The rims touch at 10, and graze at 30.
        let shots = [11.0, 29.0, 31.0].map(|y| Shot::new([-100.0, y], [1.0, 0.0]).data(y as u64));
        pool.launch_many(kind, shots.repeat(copies)).unwrap();
        let grazes = field.watch(130, Events::grazes);
        let count = |y| grazes.iter().filter(|(_, graze)| graze.data == y && graze.agent == field.hero).count();
        assert_eq!([11, 29, 31].map(count), [copies, copies, 0]);
        grazes.iter().for_each(|(_, graze)| assert_near(distance(graze.position, [0.0; 2]), 30.0, 0.01));
        assert_eq!(field.world.projectiles().len(), 3 * copies);
    }
}

#[test]
fn a_bullet_grazes_no_one_after_a_hit_or_through_a_wall() {
    let mut field = Field::new();
    field.enemies([[100.0, 0.0]]);
    field.launch(Projectile::new(6000.0, 1.0).graze(20.0).pierce(1), Handle::NONE);
    assert_eq!(field.watch(5, Events::grazes), []);
    let mut field = Field::walled();
    field.enemies([[140.0, 0.0]]);
    field.launch(Projectile::new(100.0, 1.0).graze(80.0), Handle::NONE);
    assert_eq!(field.watch(90, Events::grazes), []);
}

#[test]
fn a_reflected_missile_homes_on_the_one_who_sent_it() {
    let mut field = Field::new();
    let [sender, _nearer] = field.enemies([[0.0, 150.0], [60.0, -60.0]]);
    let pool = field.world.projectiles_mut();
    let kind = pool.define(Projectile::new(200.0, 1.0).homing(8.0).layers(PLAYER)).unwrap();
    pool.launch(kind, Shot::new([40.0, 0.0], [-1.0, 0.0]).owner(sender).target(field.hero)).unwrap();
    pool.reflect(&ProjectileFilter::default(), field.hero, ENEMIES).unwrap();
    assert_eq!(field.victims(120), [sender]);
}
