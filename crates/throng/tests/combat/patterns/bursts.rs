//! Projectiles that launch others.

use crate::field::{ENEMIES, Field, assert_near};
use throng::Handle;
use throng::combat::{Pattern, Projectile, ProjectileBurst, ProjectileFilter, Toward, Trigger};

fn carrier(on: Trigger, pattern: Pattern) -> Projectile {
    let spark = Projectile::new(100.0, 2.0).sprite(1);
    Projectile::new(100.0, 1.0).layers(ENEMIES).bursts([ProjectileBurst::new(on, pattern.projectile(spark))])
}

fn sparks(field: &Field) -> Vec<[f32; 2]> {
    field.world.projectiles().iter().filter(|flight| flight.sprite == 1).map(|flight| flight.position).collect()
}

#[test]
fn a_timer_drops_a_trail_until_its_projectile_ends() {
    let mut field = Field::new();
    let trail = Pattern::default().delay(0.19).wait(0.2).endless(true).speed(0.0);
    field.launch(carrier(Trigger::Timer, trail).lifetime(1.1), Handle::NONE);
    field.run(120);
    assert_eq!(sparks(&field).len(), 5);
    sparks(&field).iter().zip(1..).for_each(|(at, number)| assert_near(at[0], 20.0 * number as f32, 0.01));
}

#[test]
fn a_burst_on_a_hit_spares_its_victim_and_is_the_owners() {
    let mut field = Field::new();
    let [first, second, aside] = field.enemies([[50.0, 0.0], [150.0, 0.0], [40.0, 60.0]]);
    field.launch(carrier(Trigger::Hit, Pattern::circle(4)), Handle::NONE);
    let hits: Vec<_> = field.run(120).iter().map(|hit| (hit.victim, hit.damage, hit.attacker)).collect();
    assert_eq!(hits, [(first, 1.0, field.hero), (aside, 2.0, field.hero), (second, 2.0, field.hero)]);
}

#[test]
fn a_burst_at_a_wall_stays_on_its_side() {
    let mut field = Field::walled();
    field.launch(carrier(Trigger::End, Pattern::circle(16)), Handle::NONE);
    field.run(100);
    assert!((7..=9).contains(&sparks(&field).len()) && sparks(&field).iter().all(|at| at[0] < 96.0));
}

#[test]
fn a_burst_aims_at_its_projectiles_target() {
    let mut field = Field::new();
    let [foe] = field.enemies([[0.0, 100.0]]);
    field.launch(carrier(Trigger::End, Pattern::default().toward(Toward::Target)).lifetime(0.5), foe);
    assert_eq!(field.victims(120), [foe]);
}

#[test]
fn clearing_sets_nothing_off() {
    let mut field = Field::new();
    field.launch(carrier(Trigger::End, Pattern::circle(4)), Handle::NONE);
    field.run(5);
    assert_eq!(field.world.projectiles_mut().clear(&ProjectileFilter::default()), 1);
    field.run(5);
    assert!(field.bullets().is_empty());
}

#[test]
fn a_redefinition_reaches_the_children_and_adds_no_kind() {
    let mut field = Field::new();
    let shell = field.launch(carrier(Trigger::End, Pattern::circle(4)).lifetime(0.0), Handle::NONE);
    let kind = field.world.projectiles().get(shell).unwrap().kind;
    field.run(1);
    let mut changed = carrier(Trigger::End, Pattern::circle(4));
    changed.bursts[0].pattern.projectile = Some(Projectile::default().sprite(7));
    field.world.projectiles_mut().redefine(kind, changed).unwrap();
    assert_eq!(Vec::from_iter(field.world.projectiles().iter().map(|flight| flight.sprite)), [7; 4]);
    assert_eq!(field.world.projectiles_mut().define(Projectile::default()).unwrap().0, kind.0 + 2);
}
