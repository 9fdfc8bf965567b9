//! What is refused, when, and with what message; and definitions as data files.

use crate::field::{ENEMIES, Field, ORIGIN, PLAYER, aim};
use throng::combat::{
    Aim, Area, Arena, Behavior, Contact, Damage, Effect, Magnet, Movement, Pickup, PickupKind, Pointing, Priority,
    Projectile, ProjectileKind, Projectiles, Seeker, Shot, State, Statuses, Vitals, Weapon, WeaponId,
};
use throng::exec::Serial;
use throng::index::List;
use throng::{Error, FieldId, KindId, Settings, Shape, Steering, World};

/// The message of a call that must be refused and change nothing.
#[track_caller]
fn refusal<T: std::fmt::Debug>(call: impl FnOnce(&mut World, KindId) -> Result<T, Error>) -> String {
    let mut field = Field::new();
    field.enemies([ORIGIN]);
    let before = field.world.hash();
    let error = call(&mut field.world, field.enemy).unwrap_err();
    assert_eq!(field.world.hash(), before, "{error}");
    error.to_string()
}

fn bad_weapons(bad: f32) -> Vec<Weapon> {
    let (bolt, area, weapon) = (Projectile::default, Area::default, Weapon::default);
    let effects = [
        Effect::stun(bad),
        Effect::damage_over_time(bad, 1.0),
        Effect::stun(1.0).chance(bad),
        Effect::stun(1.0).interval(bad),
    ];
    let damages =
        [Damage::new(bad), Damage::default().critical_chance(bad), Damage::default().critical_multiplier(bad)];
    let bolt_setters = [
        Projectile::speed,
        Projectile::radius,
        Projectile::lifetime,
        Projectile::rehit,
        Projectile::falloff,
        Projectile::max_speed,
        Projectile::homing,
        Projectile::seek_range,
        Projectile::returns_after,
        Projectile::splash,
        Projectile::splash_power,
    ];
    let mut weapons = vec![weapon().aim(Aim::within(bad, ENEMIES)), weapon().aim(aim().cluster_radius(bad))];
    weapons.extend([Weapon::cooldown, Weapon::retry, Weapon::scatter].map(|set| set(weapon(), bad)));
    weapons.extend(bolt_setters.map(|set| weapon().projectile(set(bolt(), bad))));
    // A good projectile beside the bad area, which must not be left behind.
    weapons.extend(
        [Area::delay, Area::lifetime, Area::rehit, Area::pulse]
            .map(|set| weapon().projectile(bolt()).area(set(area(), bad))),
    );
    for damage in damages.into_iter().chain(effects.map(Damage::from)) {
        weapons.extend([
            weapon().projectile(bolt().damage(damage.clone())),
            weapon().area(area().damage(damage.clone())),
            weapon().strike(damage),
        ]);
    }
    weapons
}

#[test]
fn nan_and_negative_numbers_are_refused_when_defined_and_named() {
    for (bad, shown) in [(f32::NAN, "NaN"), (-2.5, "-2.5")] {
        let state = || State::new("a", Movement::Stand);
        let mut states = vec![
            state().speed(bad),
            state().windup(bad),
            state().jitter(bad),
            state().movement(Movement::KeepDistance(bad)),
        ];
        states.extend(
            [State::after, State::within, State::beyond, State::health_below].map(|add| add(state(), bad, "a")),
        );
        let mut messages = Vec::new();
        for weapon in bad_weapons(bad) {
            states.push(state().attack(weapon.clone()));
            messages.push(refusal(|world, _| world.add_weapon(weapon)));
        }
        messages.extend(
            states
                .into_iter()
                .map(|state| refusal(|world, kind| world.set_behavior(kind, Behavior::new(aim(), [state])))),
        );
        for set in [Vitals::health, Vitals::regeneration, Vitals::armor, Vitals::invulnerability, Vitals::loot_chance] {
            messages.push(refusal(|world, kind| world.set_vitals(kind, set(Vitals::default(), bad))));
        }
        messages.extend([
            refusal(|world, _| world.add_contact(Contact::new(ENEMIES, PLAYER, 1.0).cooldown(bad))),
            refusal(|world, _| world.pickups_mut().define(Pickup::default().radius(bad))),
            refusal(|world, kind| world.set_magnet(kind, Magnet::new(bad))),
            refusal(|world, kind| world.damage(kind, bad)),
            refusal(|world, kind| world.damage_from(kind, &Damage::new(1.0), Shot::default().power(bad))),
            refusal(|world, kind| world.heal(kind, bad)),
            refusal(|world, kind| world.set_health(kind, bad, 1.0)),
            refusal(|world, kind| world.apply_effect(kind, Effect::stun(bad))),
            refusal(|world, _| {
                world.choose_targets(&[Seeker::new(Aim::within(bad, ENEMIES), ORIGIN)], &mut Vec::new())
            }),
            Projectiles::default()
                .step(&Arena::new(&List::default()), bad, &Serial, &mut Vec::new())
                .unwrap_err()
                .to_string(),
        ]);
        for message in messages {
            assert!(message.contains(shown), "{message}");
        }
    }
}

#[test]
fn a_table_that_makes_no_sense_is_refused_with_the_name_at_fault() {
    let table = |states: Vec<State>| refusal(|world, kind| world.set_behavior(kind, Behavior::new(aim(), states)));
    let walk = State::new("walk", Movement::Chase);
    assert_eq!(
        table(vec![walk.clone().after(1.0, "slep")]),
        r#"state "walk" leads to "slep", but no state has that name"#
    );
    assert_eq!(table(vec![walk.clone(), walk.clone()]), r#"two states are named "walk""#);
    assert_eq!(table(vec![]), "a behaviour needs at least one state");
    assert!(table(vec![walk.movement(Movement::Steer(Steering::Field(FieldId(4))))]).contains("field 4"));
    assert!(refusal(|world, kind| world.set_state(kind, "dance")).contains("dance"));
}

#[test]
fn what_does_not_exist_is_refused() {
    assert_eq!(refusal(|world, kind| world.arm(kind, WeaponId(3))), "there is no weapon 3");
    assert_eq!(refusal(|world, kind| world.set_weapons(kind, &[WeaponId(0)])), "there is no weapon 0");
    assert!(refusal(|world, _| world.set_vitals(KindId(9), Vitals::default())).ends_with('9'));
    assert!(refusal(|world, kind| world.set_vitals(kind, Vitals::default().splits_into(KindId(9)))).ends_with('9'));
    assert!(refusal(|world, kind| world.set_vitals(kind, Vitals::default().loot(PickupKind(9)))).ends_with('9'));
    assert!(refusal(|world, _| world.projectiles_mut().launch(ProjectileKind(9), Shot::default())).ends_with('9'));
    assert!(
        refusal(|world, _| world.add_weapon(Weapon::striking(1.0, aim(), 1.0).pointing(Pointing::Facing)))
            .contains("target")
    );
    assert!(refusal(|world, kind| world.apply_effect(kind, Effect::mark(24, 1.0))).contains("tag is 24"));
    assert!(refusal(|world, kind| world.face(kind, Some(ORIGIN))).contains("zero"));
}

#[test]
fn one_bad_shot_refuses_its_whole_batch() {
    let mut projectiles = Projectiles::default();
    let kind = projectiles.define(Projectile::default()).unwrap();
    let error = projectiles.launch_many(kind, [Shot::default(), Shot::default().from([f32::NAN, 0.0])]).unwrap_err();
    assert!(error.to_string().contains("item 1") && projectiles.is_empty(), "{error}");
}

#[test]
fn full_pools_refuse_and_count() {
    let mut field = Field::new();
    field.world.projectiles_mut().set_cap(4).unwrap();
    field.world.areas_mut().set_cap(1).unwrap();
    let weapon =
        Weapon::default().pointing(Pointing::Random).projectile(Projectile::default()).area(Area::default()).shots(10);
    field.arm(weapon);
    field.run(1);
    assert_eq!(
        (field.world.projectiles().len(), field.world.projectiles().refused(), field.world.areas().refused()),
        (4, 6, 9)
    );
    let full = field.world.projectiles_mut().launch(ProjectileKind(0), Shot::default()).unwrap_err();
    assert_eq!(full.to_string(), "no room for more projectiles: the cap is 4");

    let pickups = field.world.pickups_mut();
    let chest = pickups.define(Pickup::default().merges(false)).unwrap();
    pickups.set_cap(0).unwrap();
    assert!(matches!(pickups.drop_at(chest, ORIGIN, 1), Err(Error::Full { .. })) && pickups.refused() == 1);
}

#[test]
fn events_past_the_cap_are_counted_and_still_happen() {
    let mut field = Field::in_world(World::new(Settings::default().max_events(3)).unwrap());
    field.enemies([ORIGIN; 10]);
    field.arm(Weapon::aura(9.0, ENEMIES, 1.0, 100.0));
    field.run(1);
    let events = field.world.events();
    assert_eq!(
        (events.hits().len(), events.deaths().len(), events.dropped(), field.world.count(field.enemy)),
        (3, 3, 14, 0)
    );
    field.run(1);
    assert_eq!(field.world.events().dropped(), 0);
}

#[test]
fn of_a_volley_that_ends_at_once_the_oldest_are_told_and_the_rest_counted() {
    let mut field = Field::in_world(World::new(Settings::default().max_events(3)).unwrap());
    let launched = [(); 5].map(|()| field.launch(Projectile::new(1.0, 1.0).lifetime(0.01), throng::Handle::NONE));
    field.run(1);
    let events = field.world.events();
    assert!(events.endings().iter().map(|ending| &ending.projectile).eq(&launched[..3]));
    assert_eq!((events.dropped(), field.world.projectiles().len()), (2, 0));
}

#[test]
fn definitions_read_from_toml_and_a_misspelt_key_does_not() {
    let text = r#"
        [aim]
        layers = 1
        shape = { circle = { radius = 300 } }

        [[states]]
        name = "shoot"
        movement = { keep_distance = 150 }
        transitions = [{ to = "shoot", after = 2 }]

        [states.attack]
        cooldown = 0.5
        aim = { shape = { ring = { inner = 20, outer = 90 } }, layers = 2, priority = "first", without = ["stun", 3] }
        projectile = { speed = 400, damage = { amount = 6, effects = [{ kind = "slow", strength = 0.5, seconds = 2 }] } }
    "#;
    let ring = Aim::inside(Shape::ring(ORIGIN, 20.0, 90.0), ENEMIES)
        .priority(Priority::First)
        .without(Statuses::STUN | Statuses::tag(3));
    let bow = Weapon::launching(0.5, ring, Projectile::new(400.0, Damage::new(6.0).effect(Effect::slow(0.5, 2.0))));
    let expected = Behavior::new(
        Aim::within(300.0, PLAYER),
        [State::new("shoot", Movement::KeepDistance(150.0)).after(2.0, "shoot").attack(bow)],
    );
    assert_eq!(toml::from_str::<Behavior>(text).unwrap(), expected);
    assert_eq!(toml::from_str::<Behavior>(&toml::to_string(&expected).unwrap()).unwrap(), expected);
    for (good, bad) in [("cooldown", "cooldwon"), ("\"stun\"", "\"stnu\""), (", 3]", ", 24]")] {
        assert!(toml::from_str::<Behavior>(&text.replace(good, bad)).is_err(), "{bad}");
    }
}

#[test]
fn a_refused_volley_leaves_no_trace() {
    let mut world = throng::World::default();
    let kind = world.projectiles_mut().define(Projectile::default()).unwrap();
    world.projectiles_mut().launch(kind, Shot::default()).unwrap();
    let before = world.hash();
    let volley = (0..9).map(|place| Shot::default().power(if place == 7 { -1.0 } else { 1.0 }));
    assert!(world.projectiles_mut().launch_many(kind, volley).is_err());
    assert_eq!(world.hash(), before);
}
