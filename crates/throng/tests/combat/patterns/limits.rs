//! Patterns that ask for too much.

use super::gun;
use crate::field::Field;
use throng::combat::{Maneuver, Pattern, Projectile, ProjectileBurst, Toward, Trigger};
use throng::{Handle, World};

fn nested(levels: usize, wrap: impl Fn(Pattern) -> Pattern) -> Pattern {
    (1..levels).fold(Pattern::default().projectile(Projectile::default()), |inner, _| wrap(inner))
}

fn bursting(on: Trigger, pattern: Pattern) -> Pattern {
    Pattern::default().projectile(Projectile::default().bursts([ProjectileBurst::new(on, pattern)]))
}

#[test]
fn what_can_be_known_is_refused_and_changes_nothing() {
    let (stream, plain) = (Pattern::default().wait(0.1).endless(true), Projectile::default());
    let drone = plain.clone().lifetime(f32::INFINITY);
    let drone = drone.bursts([ProjectileBurst::new(Trigger::Timer, stream.clone().projectile(plain.clone()))]);
    let late = |after| Maneuver::default().after(after);
    let cases = [
        (Pattern::default().endless(true), "never waits"),
        (Pattern::default().endless(true).wait(1e-9).parts([Pattern::circle(3)]), "never waits"),
        (Pattern::default().repeats(u32::MAX), "with no wait"),
        (Pattern::default().shots(0).repeats(u32::MAX), "with no wait"),
        (Pattern::circle(4096).parts([Pattern::circle(4096)]), "with no wait"),
        (Pattern::default().parts([stream.clone(), Pattern::default()]), "after an endless one"),
        (nested(9, |inner| Pattern::default().parts([inner])), "more than 8 deep"),
        (nested(9, |inner| bursting(Trigger::End, inner)), "more than 8 deep"),
        (Pattern::default().parts(vec![Pattern::default(); 256]), "more than 256 parts"),
        (nested(6, |inner| Pattern::default().toward(Toward::Target).parts([inner])), "aimed patterns"),
        (nested(7, |inner| bursting(Trigger::End, inner.shots(30))), "breeds"),
        (bursting(Trigger::Timer, stream.clone().wait(1e-6).projectile(plain.clone())), "breeds"),
        (bursting(Trigger::Hit, stream.projectile(plain.clone())), "never stops"),
        (bursting(Trigger::End, Pattern::default().projectile(drone)), "without end"),
        (bursting(Trigger::End, Pattern::circle(4)), "no projectile"),
        (Pattern::circle(4).gap(4), "leaves none"),
        (Pattern::default().parts([Pattern::default().turn(f32::NAN)]), "a pattern's turn"),
        (Pattern::default().projectile(plain.maneuvers([late(2.0), late(1.0)])), "order of their times"),
    ];
    let mut world = World::default();
    let before = world.hash();
    for (pattern, fault) in cases {
        let error = world.add_weapon(gun(pattern)).unwrap_err().to_string();
        assert!(error.contains(fault) && world.hash() == before, "{fault}: {error}");
    }
}

#[test]
fn the_deepest_pattern_of_a_state_is_saved_and_loaded() {
    use throng::combat::{Behavior, Movement, State};
    let mut field = Field::new();
    let attack = gun(nested(8, |inner| bursting(Trigger::End, inner)));
    let behavior = Behavior::default().states([State::new("only", Movement::Stand).attack(attack)]);
    field.world.set_behavior(field.enemy, behavior).unwrap();
    assert_eq!(World::load(&field.world.save()).unwrap().hash(), field.world.hash());
}

#[test]
fn a_flood_meets_the_cap_and_leaves_room_for_others() {
    let mut field = Field::new();
    field.arm(gun(Pattern::circle(4096).wait(1e-6).endless(true)));
    field.arm(gun(Pattern::circle(3).projectile(Projectile::default().sprite(1))));
    field.run(1);
    let pool = field.world.projectiles();
    assert!((130_000..131_080).contains(&pool.len()), "{}", pool.len());
    assert_eq!((pool.patterns_cut_short(), pool.iter().filter(|flight| flight.sprite == 1).count()), (1, 3));
}

#[test]
fn a_flood_of_empty_volleys_meets_it_too() {
    let mut field = Field::new();
    let idle = Pattern::default().shots(0).wait(1e-6).endless(true);
    field.launch(Projectile::default().bursts(vec![ProjectileBurst::new(Trigger::Timer, idle); 40]), Handle::NONE);
    field.run(1);
    assert!(field.world.projectiles().patterns_cut_short() > 20);
}
