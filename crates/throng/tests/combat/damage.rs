//! Damage, effects and deaths.

use crate::field::{ENEMIES, Field, ORIGIN, aim, assert_near};
use throng::combat::{
    Damage, Effect, Healths, Hit, Projectile, Shot, Source, Stacking, Statuses, Vitals, Weapon, handle_of,
};
use throng::nav::Path;
use throng::{Events, Handle, Kind, Offscreen, Overrides, Selection, Settings, Shape, Steering, World};

fn field_with(vitals: Vitals) -> (Field, Handle) {
    let mut field = Field::new();
    field.world.set_vitals(field.enemy, vitals).unwrap();
    let [enemy] = field.enemies([[20.0, 0.0]]);
    (field, enemy)
}

#[test]
fn armour_comes_off_before_resistance() {
    let (mut field, enemy) = field_with(Vitals::new(1000.0).armor(4.0).resist(1, 0.5).resist(2, 1.0).resist(3, -1.0));
    let blow = Damage::new(10.0);
    let typed = [0, 1, 2, 3, 200].map(|damage_type| blow.clone().damage_type(damage_type));
    for damage in typed.into_iter().chain([Damage::new(3.0), blow.ignores_armor(true)]) {
        field.world.damage(enemy, damage).unwrap();
    }
    assert_eq!(field.health(enemy), 963.0);
    assert_eq!(field.run(1).iter().map(|hit| hit.damage).collect::<Vec<_>>(), [6.0, 3.0, 0.0, 12.0, 6.0, 0.0, 10.0]);
}

#[test]
fn criticals_follow_the_seed_and_keep_their_rate() {
    let criticals = |seed| {
        let mut field = Field::in_world(World::new(Settings::default().seed(seed)).unwrap());
        field.enemies([ORIGIN; 2000]);
        field.world.damage(field.enemy, Damage::new(5.0).critical_chance(0.25).critical_multiplier(3.0)).unwrap();
        let hits = field.run(1);
        assert!(hits.iter().all(|hit| hit.damage == if hit.critical { 15.0 } else { 5.0 }));
        hits.iter().map(|hit| hit.critical).collect::<Vec<_>>()
    };
    assert!(criticals(1) == criticals(1) && criticals(1) != criticals(2));
    assert_near(criticals(1).iter().filter(|&&critical| critical).count() as f32, 500.0, 60.0);
}

#[test]
fn invulnerability_stops_hits_for_its_time_but_not_doses() {
    let (mut field, enemy) = field_with(Vitals::new(100.0).invulnerability(0.5));
    field.arm(Weapon::striking(0.0, aim(), 1.0));
    field.world.apply_effect(enemy, Effect::damage_over_time(10.0, 0.25)).unwrap();
    assert_eq!(field.steps_of_hits(70), [1, 15, 31, 61]);
    assert_eq!(field.world.last_hurt(enemy), Some(61));
}

#[test]
fn damage_over_time_deals_its_whole_amount_and_credits_its_source() {
    let (mut field, enemy) = field_with(Vitals::new(100.0).armor(50.0).resist(1, 0.5));
    let poison = Damage::from(Effect::damage_over_time(20.0, 1.2).damage_type(1));
    field.world.damage_from(enemy, &poison, Shot::default().owner(field.hero).data(5)).unwrap();
    let doses: Vec<_> =
        field.watch(100, Events::hits).into_iter().filter(|(_, hit)| hit.source == Source::Effect).collect();
    assert_eq!(doses.iter().map(|dose| dose.0).collect::<Vec<_>>(), [30, 60, 72]);
    assert!(doses.iter().all(|(_, dose)| (dose.attacker, dose.data, dose.position) == (field.hero, 5, [20.0, 0.0])));
    assert_near(field.health(enemy), 88.0, 1e-3);
    assert_eq!(field.world.statuses(enemy), Statuses::NONE);
}

#[test]
fn an_effect_renewed_every_step_still_deals_its_doses() {
    let (mut field, enemy) = field_with(Vitals::new(100.0));
    field.arm(Weapon::striking(0.0, aim(), Effect::damage_over_time(10.0, 1.0)));
    field.run(121);
    assert_near(field.health(enemy), 80.0, 1e-3);
}

#[test]
fn regeneration_and_healing_stop_at_the_maximum() {
    let (mut field, enemy) = field_with(Vitals::new(100.0).regeneration(10.0));
    field.world.damage(enemy, 60.0).unwrap();
    field.world.apply_effect(enemy, Effect::regeneration(5.0, 1.0)).unwrap();
    field.run(120);
    assert_near(field.health(enemy), 65.0, 0.01);
    field.world.heal(enemy, 30.0).unwrap();
    assert_near(field.health(enemy), 95.0, 0.01);
    field.run(120);
    field.world.damage(enemy, 1.0).unwrap();
    assert_eq!(field.health(enemy), 99.0);
}

/// The pace in each of the first five seconds after a slow of a half for 2 s meets one of a quarter for 3 s.
fn paces(stacking: Stacking, second_tag: Option<u8>) -> [f32; 6] {
    let (mut healths, agent) = (Healths::default(), handle_of(3));
    let vitals = healths.define(Vitals::default()).unwrap();
    healths.enroll(agent, vitals).unwrap();
    let slows = [Effect::slow(0.5, 2.0), Effect::slow(0.25, 3.0).tag(second_tag)];
    healths
        .take(&mut Hit::new(agent, 0.0), &Damage::default().effects(slows.map(|slow| slow.stacking(stacking))))
        .unwrap();
    [0; 6].map(|_| (healths.pace(agent), healths.step(1.0, &mut Vec::new())).0)
}

#[test]
fn each_effect_stacks_as_it_declares() {
    assert_eq!(paces(Stacking::Strongest, None), [0.5, 0.5, 1.0, 1.0, 1.0, 1.0]);
    assert_eq!(paces(Stacking::Ignore, None), [0.5, 0.5, 1.0, 1.0, 1.0, 1.0]);
    assert_eq!(paces(Stacking::Replace, None), [0.75, 0.75, 0.75, 1.0, 1.0, 1.0]);
    assert_eq!(paces(Stacking::Extend, None), [0.5, 0.5, 0.5, 0.5, 0.5, 1.0]);
    assert_eq!(paces(Stacking::Stack, None), [0.25, 0.25, 0.25, 1.0, 1.0, 1.0]);
    assert_eq!(paces(Stacking::Strongest, Some(1)), [0.375, 0.375, 0.75, 1.0, 1.0, 1.0]);

    let (mut field, enemy) = field_with(Vitals::new(100.0));
    (0..9).for_each(|_| {
        _ = field.world.apply_effect(enemy, Effect::damage_over_time(2.0, 1.0).stacking(Stacking::Stack).max_stacks(3))
    });
    field.run(90);
    assert_near(field.health(enemy), 94.0, 1e-3);
}

#[test]
fn stun_and_slow_hold_an_agent_back_for_just_their_time() {
    let mut field = Field::new();
    let walkers = field.enemies([ORIGIN; 4]);
    field.world.steer(&walkers, Steering::seek([1e4, 0.0])).unwrap();
    let effects = [Effect::stun(0.5), Effect::slow(0.5, 0.5), Effect::slow(-1.0, 0.5), Effect::stun(f32::INFINITY)];
    walkers.iter().zip(effects).for_each(|(&walker, effect)| _ = field.world.apply_effect(walker, effect));
    field.run(45);
    field.world.cure(walkers[3], Statuses::STUN);
    field.run(15);
    let free = field.enemies([ORIGIN])[0];
    assert_eq!(field.world.statuses(free), Statuses::NONE);
    for (walker, walked) in walkers.into_iter().zip([30.0, 45.0, 90.0, 15.0]) {
        assert_near(field.position(walker)[0], walked, 1.5);
    }
}

#[test]
fn immunity_turns_an_effect_away_by_kind_or_by_tag() {
    let (mut field, enemy) = field_with(Vitals::new(100.0).immunities(Statuses::STUN | Statuses::tag(2)));
    let effects = [
        Effect::stun(1.0),
        Effect::damage_over_time(1.0, 1.0).tag(2),
        Effect::slow(0.5, 1.0).tag(3),
        Effect::mark(4, 1.0).chance(0.0),
    ];
    field.world.damage(enemy, Damage::default().effects(effects)).unwrap();
    assert_eq!(field.world.statuses(enemy), Statuses::SLOW | Statuses::tag(3));
}

#[test]
fn knockback_goes_by_mass_and_stops_at_walls() {
    let mut field = Field::walled();
    let agents = field.enemies([[-10.0, 0.0], [-10.0, 0.0], [-10.0, 0.0], [10.0, 0.0]]);
    for (agent, mass) in agents.into_iter().zip([1.0, 4.0, f32::INFINITY, 0.001]) {
        field.world.set(agent, &Overrides::default().mass(mass)).unwrap();
    }
    field.world.damage_from(field.enemy, &Effect::knockback(40.0).into(), Shot::default()).unwrap();
    field.run(20);
    for (agent, x) in agents.into_iter().zip([-50.0, -20.0, -10.0, 88.0]) {
        assert_near(field.position(agent)[0], x, 0.1);
    }
}

#[test]
fn a_backward_knockback_goes_back_along_the_path() {
    let (mut field, enemy) = field_with(Vitals::new(100.0));
    let path = field.world.add_path(Path::new(&[[20.0, -500.0], [20.0, 500.0]]).unwrap()).unwrap();
    field.world.steer(enemy, Steering::Path(path)).unwrap();
    let setback = Damage::from(Effect::stun(1.0)).effect(Effect::knockback(30.0).backward(true));
    field.world.damage_from(enemy, &setback, Shot::default()).unwrap();
    field.run(20);
    assert_eq!(field.position(enemy).map(f32::round), [20.0, -30.0]);
}

#[test]
fn a_death_is_told_once_with_its_killer_and_the_games_data() {
    let (mut field, enemy) = field_with(Vitals::new(10.0));
    field.world.set_user_data(enemy, 42);
    field.arm(Weapon::launching(9.0, aim(), Projectile::new(600.0, 10.0)).shots(3).data(7));
    let deaths = field.watch(20, Events::deaths);
    let [(_, death)] = deaths[..] else { panic!("{deaths:?}") };
    assert_eq!((death.agent, death.kind, death.position), (enemy, field.enemy, [20.0, 0.0]));
    assert_eq!((death.killer, death.user_data, death.hit_data), (field.hero, 42, 7));
    assert!(!field.world.contains(enemy) && field.world.health(enemy).is_none());
}

#[test]
fn the_hosts_kill_applies_at_once_and_is_told_by_the_next_step() {
    let (mut field, enemy) = field_with(Vitals::new(10.0));
    field.world.apply_effect(enemy, Effect::stun(9.0)).unwrap();
    assert_eq!(field.world.damage(Selection::inside(Shape::circle(ORIGIN, 50.0)).layers(ENEMIES), 10.0), Ok(1));
    let [heir] = field.enemies([ORIGIN]);
    assert_eq!((heir.slot(), field.health(heir), field.world.statuses(heir)), (enemy.slot(), 10.0, Statuses::NONE));
    assert_eq!(
        field.watch(5, Events::deaths).iter().map(|(step, death)| (*step, death.agent)).collect::<Vec<_>>(),
        [(1, enemy)]
    );
}

#[test]
fn the_kept_dead_lie_still_and_out_of_the_fight_until_revived() {
    let (mut field, enemy) = field_with(Vitals::new(1e6));
    field.arm(Weapon::aura(50.0, ENEMIES, 0.1, 1.0));
    field.world.steer(field.hero, Steering::Velocity([6.0, 0.0])).unwrap();
    field.world.damage(field.hero, 1000.0).unwrap();
    field.world.heal(field.hero, 50.0).unwrap();
    assert_eq!((field.victims(30), field.position(field.hero)), (vec![field.hero], ORIGIN));
    field.world.set_health(field.hero, 5.0, 200.0).unwrap();
    assert_eq!(field.victims(1), [enemy]);
    assert!(field.position(field.hero)[0] > 0.0);
}

#[test]
fn without_vitals_an_agent_is_hit_and_slowed_but_never_dies() {
    let mut field = Field::new();
    let kind = field.world.add_kind(Kind::default().layers(ENEMIES)).unwrap();
    let agent = field.world.spawn(kind, [50.0, 0.0]).unwrap();
    field.arm(Weapon::striking(0.5, aim(), Damage::new(1e9).effect(Effect::slow(0.5, 1.0))));
    assert_eq!(field.run(40).iter().map(|hit| (hit.damage, hit.fatal)).collect::<Vec<_>>(), [(1e9, false); 2]);
    assert_eq!((field.world.health(agent), field.world.statuses(agent)), (None, Statuses::SLOW));
}

#[test]
fn a_sleeper_is_out_of_the_fight_until_it_is_moved_into_it_but_the_host_can_hurt_it() {
    let mut field = Field::new();
    let kind = field.world.add_kind(field.world.derive_kind(field.enemy).unwrap().offscreen(Offscreen::Sleep)).unwrap();
    field.world.set_active_regions(&[[[-100.0; 2], [100.0; 2]]], 0.0).unwrap();
    let sleeper = field.world.spawn(kind, [500.0, 0.0]).unwrap();
    field.arm(Weapon::launching(0.5, aim().shape(Shape::circle(ORIGIN, 900.0)), Projectile::new(900.0, 10.0)));
    assert!(field.run(60).is_empty());
    field.world.damage(sleeper, 5.0).unwrap();
    field.world.teleport(sleeper, [50.0, 0.0]).unwrap();
    field.run(20);
    assert_eq!(field.health(sleeper), 85.0);
}

#[test]
fn small_amounts_count_in_full_against_a_large_health() {
    for amount in [1.0, 3.0] {
        let (mut field, boss) = field_with(Vitals::new(2e7));
        (0..1000).for_each(|_| _ = field.world.damage(boss, amount).unwrap());
        assert_eq!(field.health(boss), 2e7 - 1000.0 * amount);
        (0..1000).for_each(|_| _ = field.world.heal(boss, 0.5).unwrap());
        assert_eq!(field.health(boss), 2e7 - 1000.0 * amount + 500.0);
    }

    // Each dose and each step's regeneration is far less than an `f32` can tell from 2e7.
    let (mut field, boss) = field_with(Vitals::new(2e7).regeneration(2.0));
    field.world.apply_effect(boss, Effect::damage_over_time(12.0, 10.0).interval(0.01)).unwrap();
    field.run(600);
    assert_eq!(field.health(boss), 2e7 - 100.0);
}

#[test]
fn hits_that_add_up_to_an_agents_health_kill_it_and_no_fewer_do() {
    for (health, amount, hits) in [(7.0, 0.7, 10), (1.0, 0.1, 10), (90.0, 0.9, 100), (2e7, 19_999_998.0, 2)] {
        let (mut field, victim) = field_with(Vitals::new(health));
        assert_eq!((0..2 * hits).map(|_| field.world.damage(victim, amount).unwrap()).sum::<usize>(), hits);
    }
}

#[test]
fn timers_are_as_exact_after_a_year_as_at_the_start() {
    use throng::combat::{Healths, Hit, handle_of};

    let [fresh, old] = [0, 24 * 365].map(|hours| {
        let (mut healths, agent, mut doses) = (Healths::default(), handle_of(0), Vec::new());
        let vitals = healths.define(Vitals::new(100.0).regeneration(1.0)).unwrap();
        healths.enroll(agent, vitals).unwrap();
        (0..hours).for_each(|_| healths.step(3600.0, &mut doses).unwrap());
        healths.take(&mut Hit::new(agent, 50.0), &Effect::damage_over_time(6.0, 0.5).into()).unwrap();
        let after_step = |_| {
            healths.step(1.0 / 60.0, &mut doses).unwrap();
            (healths.health(agent).unwrap().current, healths.statuses(agent))
        };
        (0..60).map(after_step).collect::<Vec<_>>()
    });
    assert_eq!(fresh, old);
    assert_near(old[59].0, 48.0, 0.001);
}

#[test]
fn one_blow_on_a_thousand_kills_each_once_in_order_and_spares_their_pieces() {
    let mut world = World::default();
    let [whole, piece] = [0; 2].map(|_| world.add_kind(Kind::default()).unwrap());
    world.set_vitals(piece, Vitals::new(1.0)).unwrap();
    world.set_vitals(whole, Vitals::new(1.0).splits_into(piece).pieces(2)).unwrap();
    let agents = world.spawn_in(whole, 1000, throng::Shape::circle([0.0; 2], 900.0)).unwrap().to_vec();
    let expected: Vec<_> = agents.iter().map(|&agent| (agent, world.position(agent).unwrap())).collect();
    assert_eq!(world.damage(throng::Selection::all(), 5.0).unwrap(), 1000);
    assert_eq!((world.len(), world.count(piece)), (2000, 2000));
    world.step(&throng::exec::Serial);
    assert_eq!(Vec::from_iter(world.events().deaths().iter().map(|death| (death.agent, death.position))), expected);
}
