use crate::field::{ENEMIES, Field, ORIGIN, PLAYER, aim, assert_near};
use throng::combat::{Aim, Effect, Pointing, Priority, Projectile, Vitals, Weapon};
use throng::nav::{FieldOptions, Path};
use throng::{Events, Shape, Steering};

#[test]
fn a_weapon_keeps_its_rate_even_between_steps() {
    let mut field = Field::new();
    field.enemies([[50.0, 0.0]]);
    field.arm(Weapon::striking(0.04, aim(), 0.0));
    assert_near(field.run(600).len() as f32, 250.0, 1.0);
}

#[test]
fn a_weapon_waits_for_a_target_saves_up_nothing_and_is_silent_while_stunned() {
    let mut field = Field::new();
    field.arm(Weapon::striking(0.5, aim(), 1.0).retry(0.0));
    assert!(field.watch(200, Events::attacks).is_empty());
    field.enemies([[50.0, 0.0]]);
    assert_eq!(field.steps_of_hits(40), [1, 31]);
    field.world.apply_effect(field.hero, Effect::stun(1.0)).unwrap();
    assert_eq!(field.steps_of_hits(100), [60, 90]);
}

#[test]
fn shots_fan_out_about_the_target_and_hit_only_the_layers_aimed_at() {
    let mut field = Field::new();
    let [target] = field.enemies([[0.0, 200.0]]);
    let ally = field.world.agent(field.hero).unwrap().kind;
    field.world.spawn(ally, [0.0, 100.0]).unwrap();
    field.arm(Weapon::launching(9.0, aim(), Projectile::new(600.0, 1.0)).shots(3).spread(0.5));
    let (_, attack) = field.watch(1, Events::attacks)[0];
    assert_eq!((attack.target, attack.from, attack.to, attack.direction), (target, ORIGIN, [0.0, 200.0], [0.0, 1.0]));
    for (flight, angle) in field.world.projectiles().iter().zip([0.5, 0.0, -0.5]) {
        assert_near(flight.direction[0], libm::sinf(angle), 1e-5);
    }
    assert_eq!(field.victims(60), [target]);
}

#[test]
fn leading_hits_a_runner_that_plain_aim_misses() {
    for (pointing, hits) in [(Pointing::Target, 0), (Pointing::Lead, 1)] {
        let mut field = Field::new();
        field.enemies([[200.0, 0.0]]);
        field.world.steer(field.enemy, Steering::Velocity([0.0, 100.0])).unwrap();
        field.arm(Weapon::launching(9.0, aim(), Projectile::new(200.0, 1.0)).pointing(pointing));
        assert_eq!(field.run(120).len(), hits);
    }
}

#[test]
fn towers_that_skip_the_doomed_waste_no_shot() {
    for (skips, shots) in [(true, 6), (false, 9)] {
        let mut field = Field::new();
        field.world.set_vitals(field.enemy, Vitals::new(15.0).armor(2.0)).unwrap();
        field.enemies([[200.0, 0.0], [0.0, 210.0], [-220.0, 0.0]]);
        let missile = Projectile::new(100.0, 10.0).homing(9.0);
        (0..3).for_each(|_| _ = field.arm(Weapon::launching(0.4, aim().skips_doomed(skips), missile.clone())));
        assert_eq!(field.watch(60, Events::attacks).len(), shots);
        field.run(120);
        assert!(!skips || field.world.count(field.enemy) == 0);
    }
}

#[test]
fn first_and_last_go_by_the_way_left_along_a_path_or_a_field() {
    let mut field = Field::walled();
    let path = field
        .world
        .add_path(Path::new(&[[0.0, 50.0], [-200.0, 50.0], [-200.0, -50.0], [0.0, -50.0]]).unwrap())
        .unwrap();
    let flow = field.world.add_field(&[[0.0, 600.0].into()], FieldOptions::default()).unwrap();
    let [early, late, _idle, far] = field.enemies([[-10.0, 50.0], [-150.0, -50.0], [20.0, 0.0], [-100.0, 0.0]]);
    field.world.steer(&[early, late], Steering::Path(path)).unwrap();
    field.world.steer(far, Steering::Field(flow)).unwrap();
    let weapon = field.arm(Weapon::striking(0.0, aim().priority(Priority::First).count(3), 1.0));
    assert_eq!(field.victims(1), [late, early, far]);
    field.world.set_priority(field.hero, Priority::Last);
    assert_eq!(field.victims(1), [far, early, late]);
    assert!(field.world.weapons_of(field.hero).eq([(weapon, Some(far))]));
}

#[test]
fn a_sticky_weapon_keeps_its_target_until_that_leaves() {
    let mut field = Field::new();
    let [old] = field.enemies([[200.0, 0.0]]);
    field.arm(Weapon::striking(0.0, aim().sticky(true), 1.0));
    field.run(1);
    let [new] = field.enemies([[20.0, 0.0]]);
    assert_eq!(field.victims(1), [old]);
    field.world.teleport(old, [400.0, 0.0]).unwrap();
    assert_eq!(field.victims(1), [new]);
}

#[test]
fn a_cone_of_range_turns_with_its_owner() {
    let mut field = Field::new();
    let [above, right] = field.enemies([[0.0, -50.0], [90.0, 0.0]]);
    field.arm(Weapon::striking(0.0, Aim::inside(Shape::cone(ORIGIN, [1.0, 0.0], 0.5, 100.0), ENEMIES), 1.0));
    assert_eq!(field.victims(1), [right]);
    field.world.face(field.hero, Some([0.0, -3.0])).unwrap();
    assert_eq!((field.victims(1), field.world.facing(field.hero)), (vec![above], Some([0.0, -1.0])));
}

#[test]
fn an_upgrade_replaces_an_aura_and_disarming_ends_it() {
    let mut field = Field::new();
    let [near, far] = field.enemies([[30.0, 0.0], [90.0, 0.0]]);
    let aura = field.arm(Weapon::aura(50.0, ENEMIES, 9.0, 1.0));
    field.world.arm(field.hero, aura).unwrap();
    assert_eq!(field.victims(9), [near]);
    field.world.replace_weapon(aura, Weapon::aura(100.0, ENEMIES, 9.0, 1.0)).unwrap();
    assert_eq!((field.victims(9), field.world.areas().len()), (vec![near, far], 1));
    field.world.disarm(field.hero, aura).unwrap();
    field.run(1);
    assert_eq!((field.world.areas().len(), field.world.weapons_of(field.hero).count()), (0, 0));
}

#[test]
fn a_kinds_weapons_go_to_the_living_the_newborn_and_the_kinds_below() {
    let mut field = Field::new();
    let [child, pacifist] =
        [0; 2].map(|_| field.world.add_kind(field.world.derive_kind(field.enemy).unwrap()).unwrap());
    let [living, doomed] = field.enemies([[50.0, 0.0]; 2]);
    field.world.set_weapons(pacifist, &[]).unwrap();
    field.world.spawn(pacifist, ORIGIN).unwrap();
    let claw = field.world.add_weapon(Weapon::striking(0.0, Aim::within(99.0, PLAYER), 1.0)).unwrap();
    field.world.set_weapons(field.enemy, &[claw]).unwrap();
    field.world.despawn(doomed);
    let newborn = field.world.spawn(child, ORIGIN).unwrap();
    assert_eq!(field.run(1).iter().map(|hit| hit.attacker).collect::<Vec<_>>(), [living, newborn]);
    field.world.set_weapons(field.enemy, &[]).unwrap();
    assert!(field.run(1).is_empty());
}
