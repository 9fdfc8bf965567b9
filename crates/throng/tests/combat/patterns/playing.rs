//! When a weapon's pattern starts, aims and stops.

use super::gun;
use crate::field::{ENEMIES, Field, assert_near, distance};
use throng::combat::{Behavior, Effect, Movement, Pattern, Pointing, Projectile, State, Toward};
use throng::{Events, Settings, World};

fn stream() -> Pattern {
    Pattern::default().wait(0.1).endless(true)
}

impl Field {
    fn steps_of_attacks(&mut self, steps: usize) -> Vec<usize> {
        self.watch(steps, Events::attacks).into_iter().map(|(step, _)| step).collect()
    }
}

#[test]
fn parts_play_in_order_and_the_cooldown_starts_at_the_end() {
    let mut field = Field::new();
    let parts = [Pattern::default().repeats(2).wait(0.11), Pattern::default().shots(0).wait(0.2), Pattern::fan(2, 0.1)];
    field.arm(gun(Pattern::default().parts(parts)).cooldown(0.5));
    // At 0, 0.11 and 0.42 s, and again from 0.92.
    assert_eq!(field.steps_of_attacks(60), [1, 7, 26, 57]);
    assert_eq!(field.bullets().len(), 5);
}

#[test]
fn an_endless_pattern_plays_once_at_a_time_whatever_the_cooldown() {
    for cooldown in [0.0, 0.3, f32::INFINITY] {
        let mut field = Field::new();
        let weapon = field.arm(gun(stream()).cooldown(cooldown));
        field.run(123);
        assert_eq!(field.bullets().len(), 21);
        field.world.disarm(field.hero, weapon).unwrap();
        assert_eq!(field.steps_of_attacks(30), []);
    }
}

#[test]
fn an_endless_pattern_stops_without_a_target_or_an_owner_and_starts_again() {
    let mut field = Field::new();
    let [first] = field.enemies([[0.0, 900.0]]);
    field.arm(gun(stream()).pointing(Pointing::Target));
    field.run(30);
    field.world.despawn(first);
    field.run(12);
    assert_eq!(field.steps_of_attacks(30), []);
    field.enemies([[0.0, -900.0]]);
    assert_eq!(field.watch(30, Events::attacks)[1].1.direction, [0.0, -1.0]);
    field.world.damage(field.hero, 1000.0).unwrap();
    assert_eq!(field.steps_of_attacks(30), []);
    field.world.set_health(field.hero, 10.0, 100.0).unwrap();
    assert!(field.steps_of_attacks(60).len() >= 7);
}

#[test]
fn the_stunned_lose_their_volleys() {
    let mut field = Field::new();
    field.arm(gun(Pattern::default().repeats(10).wait(0.105)));
    field.run(9);
    field.world.apply_effect(field.hero, Effect::stun(0.5)).unwrap();
    field.run(90);
    assert_eq!(field.bullets().len(), 5);
}

#[test]
fn a_burst_keeps_its_aim_and_the_next_takes_a_new_one() {
    let mut field = Field::new();
    let [foe] = field.enemies([[0.0, 900.0]]);
    let burst = Pattern::default().repeats(3).wait(0.1);
    field.arm(gun(Pattern::default().toward(Toward::Target).repeats(2).wait(0.1).parts([burst])));
    field.run(2);
    field.world.teleport(foe, [-900.0, 0.0]).unwrap();
    field.run(60);
    let directions: Vec<_> = field.world.projectiles().iter().map(|flight| flight.direction).collect();
    assert_eq!(directions, [[[0.0, 1.0]; 3], [[-1.0, 0.0]; 3]].concat());
}

#[test]
fn shots_from_the_wings_meet_at_the_target() {
    let mut field = Field::new();
    let [foe] = field.enemies([[150.0, 0.0]]);
    field
        .arm(gun(Pattern::default().shots(2).spacing([0.0, 200.0]).parts([Pattern::default().toward(Toward::Target)])));
    assert_eq!(field.victims(150), [foe; 2]);
}

#[test]
fn a_states_pattern_stops_with_it_and_does_not_hold_up_the_next() {
    let mut field = Field::new();
    let aim = throng::combat::Aim::within(1000.0, crate::field::PLAYER);
    let phase = |sprite| {
        gun(Pattern::default().repeats(100).wait(0.1))
            .cooldown(0.2)
            .aim(aim)
            .projectile(Projectile::default().sprite(sprite))
    };
    let states = [
        State::new("first", Movement::Stand).attack(phase(1)).after(0.95, "second"),
        State::new("second", Movement::Stand).attack(phase(2)),
    ];
    field.world.set_behavior(field.enemy, Behavior::new(aim, states)).unwrap();
    field.enemies([[0.0, 500.0]]);
    field.run(120);
    let count = |sprite| field.world.projectiles().iter().filter(|flight| flight.sprite == sprite).count();
    assert_eq!([count(1), count(2)], [10, 9]);
}

#[test]
fn difficulty_adds_shots_and_pace_but_keeps_the_figure_and_its_gap() {
    let wall = |difficulty: f32, steps: usize| {
        let mut field = Field::new();
        let wall = Pattern::default().shots(21).spacing([0.0, 10.0]).gap(3).repeats(2).wait(1.0);
        field.arm(gun(Pattern::default().parts([wall]).difficulty(difficulty)));
        field.run(1 + steps);
        let all = field.bullets();
        let across = |of: fn(f32, f32) -> f32| all.iter().map(|at| at[1].abs()).reduce(of).unwrap();
        (all.len(), [across(f32::min), across(f32::max), all[0][0], all[all.len() - 1][0]])
    };
    let (usual, hard) = (wall(1.0, 120), wall(4.0, 60));
    assert_eq!((usual.0, hard.0), (2 * 18, 2 * (85 - 17)));
    assert!((usual.1[0]..usual.1[0] + 2.5).contains(&hard.1[0]), "{hard:?}");
    (1..4).for_each(|part| assert_near(hard.1[part], usual.1[part], 0.05));
}

#[test]
fn an_aimed_fan_keeps_its_middle_shot_at_any_difficulty() {
    for difficulty in [0.1, 0.6, 1.2, 2.0, 3.7] {
        let mut field = Field::new();
        field.arm(gun(Pattern::fan(5, 0.2).difficulty(difficulty)));
        field.run(2);
        assert_eq!(field.bullets().iter().filter(|at| at[1] == 0.0).count(), 1, "{difficulty}");
    }
}

#[test]
fn chance_follows_the_seed() {
    let [first, again, other] = [1, 1, 2].map(|seed| {
        let mut field = Field::in_world(World::new(Settings::default().seed(seed)).unwrap());
        field.arm(gun(stream().toward(Toward::Random)));
        field.run(60);
        field.bullets()
    });
    assert!(first == again && distance(first[0], other[0]) > 1.0 && distance(first[0], first[1]) > 20.0);
}

#[test]
fn an_upgrade_in_mid_pattern_goes_on_from_there() {
    let mut field = Field::new();
    let weapon = field.arm(gun(stream().turn(0.1)));
    field.run(27);
    field.world.replace_weapon(weapon, gun(stream().turn(0.1).shots(2))).unwrap();
    field.run(6);
    let newest: Vec<_> = field.world.projectiles().iter().skip(5).collect();
    assert_eq!(newest.len(), 2);
    assert_near(newest[0].direction[1], libm::sinf(0.5), 1e-5);
}

#[test]
fn orbits_from_a_pattern_last_and_go_with_their_weapon() {
    let mut field = Field::new();
    let book = Projectile::default().orbit(50.0).lifetime(f32::INFINITY).layers(ENEMIES);
    let weapon = field.arm(gun(Pattern::circle(2).repeats(2).wait(0.1).projectile(book)).cooldown(f32::INFINITY));
    field.run(30);
    assert_eq!(field.world.projectiles_mut().clear(&Default::default()), 4);
    field.run(30);
    assert_eq!(field.bullets().len(), 4);
    field.world.disarm(field.hero, weapon).unwrap();
    assert!(field.bullets().is_empty());
}
