//! Flight that changes with a projectile's age.

use crate::field::{Field, aim, assert_near, distance};
use throng::combat::{Maneuver, Pointing, Projectile, Weapon};
use throng::{Handle, Steering};

fn after(seconds: f32) -> Maneuver {
    Maneuver::default().after(seconds)
}

#[test]
fn maneuvers_replace_what_came_before() {
    let mut field = Field::new();
    let corner = after(1.0).angle(std::f32::consts::FRAC_PI_2).boost(50.0);
    let bolt = field
        .launch(Projectile::new(100.0, 1.0).acceleration(-500.0).min_speed(50.0).maneuvers([corner]), Handle::NONE);
    field.run(60);
    let [x, y] = field.bullets()[0];
    assert!((x - 52.5).abs() < 0.5 && y == 0.0, "{x}");
    field.run(60);
    assert_near(distance(field.bullets()[0], [x, 100.0]), 0.0, 0.01);
    assert_eq!(field.world.projectiles().get(bolt).unwrap().speed, 100.0);
}

#[test]
fn homing_waits_for_its_maneuver() {
    let mut field = Field::new();
    let [foe] = field.enemies([[100.0, 150.0]]);
    field.launch(Projectile::new(200.0, 1.0).maneuvers([after(0.5).homing(6.0)]), Handle::NONE);
    field.run(30);
    assert_eq!(field.bullets()[0][1], 0.0);
    assert_eq!(field.victims(90), [foe]);
}

#[test]
fn a_shot_takes_its_share_of_its_owners_velocity_once() {
    let mut field = Field::new();
    field.world.steer(field.hero, Steering::Velocity([0.0, 60.0])).unwrap();
    field.run(30);
    field.launch(Projectile::new(100.0, 1.0).owner_velocity(0.5), Handle::NONE);
    field.run(60);
    assert_near(distance(field.bullets()[0], [100.0, 30.0]), 0.0, 0.05);
}

#[test]
fn a_bullet_that_turns_for_minutes_keeps_its_circle() {
    let mut field = Field::new();
    field.launch(Projectile::new(100.0, 1.0).turn(2.0).lifetime(f32::INFINITY), Handle::NONE);
    field.run(6000);
    assert_near(distance(field.bullets()[0], [0.0, 50.0]), 50.0, 1.0);
}

#[test]
fn aiming_ahead_allows_for_curves_and_the_owners_velocity() {
    let bolt = Projectile::new(300.0, 1.0);
    let bolts = [
        bolt.clone().turn(1.0),
        bolt.clone().weave(40.0).weave_period(3.0),
        bolt.clone().maneuvers([after(0.2).angle(0.6).acceleration(200.0)]),
        bolt.clone().acceleration(-900.0).min_speed(150.0),
        bolt.owner_velocity(1.0),
    ];
    for bolt in bolts {
        let mut field = Field::new();
        let [runner] = field.enemies([[220.0, -80.0]]);
        field.world.steer(runner, Steering::Velocity([0.0, 50.0])).unwrap();
        field.world.steer(field.hero, Steering::Velocity([0.0, -50.0])).unwrap();
        field.run(30);
        field.arm(Weapon::launching(100.0, aim(), bolt.clone()).pointing(Pointing::Lead));
        assert_eq!(field.victims(150), [runner], "{bolt:?}");
    }
}
