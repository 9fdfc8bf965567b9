//! A battle that uses every part of combat, on the public API alone. It needs nothing but `throng`, so that checks
//! for other platforms can include this file and compare hashes.

use throng::combat::{
    Aim, Anchor, Area, Behavior, Contact, Damage, Effect, Magnet, Movement, Pickup, Pointing, Priority, Projectile,
    Shot, Stacking, State, Statuses, Vitals, Weapon,
};
use throng::exec::Executor;
use throng::nav::{FieldOptions, Path};
use throng::tiles::Walls;
use throng::{Error, Handle, Kind, KindId, Layers, Offscreen, Selection, Settings, Shape, Steering, World};

const ALLIES: Layers = Layers(1);
const ENEMIES: Layers = Layers(2);
const ORIGIN: [f32; 2] = [0.0; 2];
const TILE: f32 = 32.0;
const BURNING: u8 = 0;
const POISONED: u8 = 1;
const HERO_HEALTH: f32 = 400.0;

/// The kinds, in the order that `battle` adds them.
const HERO: KindId = KindId(0);
const TOWER: KindId = KindId(1);
const ENEMY: KindId = KindId(2);
const HORDE: [KindId; 5] = [KindId(4), KindId(5), KindId(6), KindId(7), KindId(8)];

/// A hero and eight towers among pillars, against about `enemies` enemies of five kinds. As many projectiles fly.
pub(crate) fn battle(enemies: usize) -> Result<World, Error> {
    let side = 14 + enemies.isqrt() as u32;
    let width = side as f32 * TILE;
    let mut world = World::new(Settings::default().seed(11))?;
    world.set_walls(Walls::from_fn(side, side, TILE, |column, row| column % 6 == 2 && row % 5 == 3)?);
    world.add_kind(Kind::default().radius(12.0).layers(ALLIES).steering(Steering::Host))?;
    world.add_kind(Kind::default().radius(14.0).layers(ALLIES).mass(f32::INFINITY))?;
    world.set_vitals(HERO, Vitals::new(HERO_HEALTH).armor(1.0).invulnerability(0.1).despawns(false))?;
    world.set_vitals(TOWER, Vitals::new(1e6).regeneration(5.0).immunities(Statuses::STUN))?;

    let hero = world.spawn(HERO, [width / 2.0; 2])?;
    world.set_user_data(hero, enemies as u64);
    world.set_magnet(hero, Magnet::new(120.0))?;
    for weapon in weapons_of_the_hero(enemies) {
        let weapon = world.add_weapon(weapon)?;
        world.arm(hero, weapon)?;
    }
    add_towers(&mut world, width)?;
    add_enemies(&mut world, hero, width)?;
    for kind in HORDE {
        world.spawn_in(kind, enemies / HORDE.len(), Shape::rect(ORIGIN, [width; 2]))?;
    }
    Ok(world)
}

fn weapons_of_the_hero(enemies: usize) -> [Weapon; 8] {
    let aim = Aim::within(260.0, ENEMIES);
    let burn = Effect::damage_over_time(4.0, 1.0).tag(BURNING).interval(0.2).damage_type(1);
    let poison = Effect::damage_over_time(1.0, 2.0).tag(POISONED).stacking(Stacking::Stack).max_stacks(3).chance(0.5);
    let spark = Projectile::new(200.0, 0.5).lifetime(1.5).bounces(2).pierce(3);
    let book = Projectile::new(200.0, 4.0).orbit(70.0).radius(8.0).pierce(u32::MAX).rehit(0.3).lifetime(f32::INFINITY);
    let boomerang = Projectile::new(400.0, 5.0).acceleration(-600.0).returns_after(0.6).pierce(u32::MAX);
    let axe = Projectile::new(250.0, Damage::new(8.0).critical_chance(0.3)).gravity([0.0, 500.0]).pierce(2);
    let lightning = Projectile::new(3000.0, 6.0).chains(5).falloff(0.8).lifetime(0.3);
    let swing = Shape::cone(ORIGIN, [1.0, 0.0], 0.7, 90.0);
    let whip = Area::new(swing, Damage::new(6.0).effect(Effect::knockback(30.0))).anchor(Anchor::Facing).lifetime(0.1);
    let pool =
        Area::new(Shape::circle(ORIGIN, 40.0), burn).anchor(Anchor::UnderTarget).delay(0.2).lifetime(1.0).rehit(0.3);
    [
        Weapon::launching(0.25, aim, spark).pointing(Pointing::Random).all_round(2 + enemies as u32 / 4),
        Weapon::launching(f32::INFINITY, aim, book).pointing(Pointing::Facing).all_round(3),
        Weapon::launching(0.9, aim.priority(Priority::Random), boomerang),
        Weapon::launching(0.7, aim, axe).shots(3).spread(0.3).scatter(0.1),
        Weapon::launching(0.5, aim.line_of_sight(true), lightning),
        Weapon::casting(0.6, aim, whip).pointing(Pointing::Facing).all_round(2),
        Weapon::casting(0.8, aim.priority(Priority::Densest), pool.pulse(0.1)),
        Weapon::aura(50.0, ENEMIES, 0.4, Damage::new(1.0).effect(poison)),
    ]
}

fn add_towers(world: &mut World, width: f32) -> Result<(), Error> {
    let ring = Aim::inside(Shape::ring(ORIGIN, 40.0, 300.0), ENEMIES);
    let cone = Aim::inside(Shape::cone(ORIGIN, [1.0, 0.0], 1.0, 300.0), ENEMIES);
    let missile = Projectile::new(150.0, 12.0).homing(5.0).acceleration(300.0).max_speed(400.0).splash(30.0);
    let line = Shape::capsule(ORIGIN, [200.0, 0.0], 4.0);
    let beam = Area::new(line, 2.0).anchor(Anchor::Aimed).lifetime(0.5).rehit(0.1).line_of_sight(true);
    let daze =
        Damage::from(Effect::stun(0.3).stacking(Stacking::Extend)).effect(Effect::knockback(20.0).backward(true));
    let frost = Area::new(ring.shape, Effect::slow(0.4, 0.5)).max_victims(20);
    let blade = Area::new(line, 3.0).anchor(Anchor::Owner).spin(6.0).lifetime(0.5);
    let weapons = [
        Weapon::launching(0.3, ring.priority(Priority::First).skips_doomed(true), missile),
        Weapon::launching(0.2, cone.priority(Priority::Weakest), Projectile::new(500.0, 7.0)).pointing(Pointing::Lead),
        Weapon::casting(0.6, ring.priority(Priority::Strongest).sticky(true), beam),
        Weapon::striking(0.2, cone.priority(Priority::Last).without(Statuses::STUN).count(4), daze),
        Weapon::casting(0.3, ring, frost),
        Weapon::striking(0.3, ring.priority(Priority::Farthest).with(Statuses::SLOW), 9.0),
        Weapon::casting(0.7, ring, blade),
        Weapon::striking(0.4, cone.with(Statuses::tag(BURNING)), Effect::mark(2, 1.0).stacking(Stacking::Ignore)),
    ];
    for (weapon, place) in weapons.into_iter().zip(0_u8..) {
        let offset = [f32::from(place % 4) - 1.5, f32::from(place / 4) * 2.0 - 1.0];
        let tower = world.spawn(TOWER, offset.map(|part| width / 2.0 + part * 110.0))?;
        let weapon = world.add_weapon(weapon.data(place.into()))?;
        world.arm(tower, weapon)?;
        world.face(tower, Some(offset))?;
    }
    Ok(())
}

fn add_enemies(world: &mut World, hero: Handle, width: f32) -> Result<(), Error> {
    let field = world.add_field(&[hero.into()], FieldOptions::default())?;
    let path = world.add_path(Path::new(&[[20.0, 20.0], [width - 20.0, width / 3.0], [width - 20.0; 2]])?)?;
    world.add_kind(Kind::default().layers(ENEMIES).steering(Steering::Field(field)))?;
    let base = world.derive_kind(ENEMY)?;
    let droplet = world.add_kind(base.clone().radius(5.0).mass(0.5))?;
    let [_bat, slime, archer, charger, raider] = HORDE;
    world.add_kind(base.clone().speed(90.0).offscreen(Offscreen::Sleep))?;
    world.add_kind(base.clone().radius(12.0).mass(3.0))?;
    world.add_kind(base.clone().offscreen(Offscreen::Sleep))?;
    world.add_kind(base.clone())?;
    world.add_kind(base.steering(Steering::Path(path)).despawns_on_arrival(true))?;

    let gem = world.pickups_mut().define(Pickup::default())?;
    world.pickups_mut().set_cap(40)?;
    world.set_vitals(ENEMY, Vitals::new(12.0).loot(gem).loot_chance(0.8))?;
    world.set_vitals(slime, Vitals::new(20.0).regeneration(2.0).resist(1, 0.5).splits_into(droplet).pieces(3))?;
    world.add_contact(Contact::new(ENEMIES, ALLIES, 3.0))?;
    world.add_contact(Contact::new(ENEMIES, ALLIES, Effect::slow(0.2, 0.5)).kind(slime))?;

    let prey = Aim::within(300.0, ALLIES);
    let bow = Weapon::launching(1.0, Aim::default().line_of_sight(true), Projectile::new(250.0, 2.0).lifetime(1.0));
    let shoot = State::new("shoot", Movement::KeepDistance(150.0)).attack(bow).windup(0.2).animation(1);
    let archery = [
        State::new("walk", Movement::Ordered).within(200.0, "shoot"),
        shoot.health_below(0.5, "run").beyond(250.0, "walk"),
        State::new("run", Movement::Flee).speed(1.5).after(0.5, "walk").jitter(0.3),
    ];
    world.set_behavior(archer, Behavior::new(prey, archery))?;
    let charging = [
        State::new("stalk", Movement::Chase).within(140.0, "crouch"),
        State::new("crouch", Movement::Stand).after(0.2, "charge"),
        State::new("charge", Movement::Charge).speed(5.0).after(0.4, "stalk"),
    ];
    world.set_behavior(charger, Behavior::new(prey.sticky(true), charging))?;
    let club = Weapon::striking(0.5, Aim::default(), 4.0);
    let raiding = [
        State::new("march", Movement::Ordered).within(30.0, "smash"),
        State::new("smash", Movement::Stand).attack(club).beyond(40.0, "march"),
    ];
    world.set_behavior(raider, Behavior::new(prey, raiding))
}

/// One step, with what a game would do before it. All of that follows from the world alone.
pub(crate) fn play(world: &mut World, executor: &impl Executor) -> Result<(), Error> {
    let width = world.walls().map_or(0.0, |walls| walls.columns() as f32 * TILE);
    let Some(hero) = world.agents().next() else { return Err(Error::Invalid("the hero is gone".into())) };
    let (step, enemies, hero) = (world.steps(), hero.user_data as usize, hero.handle);

    // Back and forth along a diagonal.
    let lap = ((step % 240) as f32 - 120.0).abs() - 60.0;
    let at = [width / 2.0 + lap * 1.5, width / 2.0 + lap * 0.5];
    world.move_to(hero, at)?;
    world.set_active_regions(&[[at.map(|part| part - width / 3.0), at.map(|part| part + width / 3.0)]], 16.0)?;

    let missing = enemies.saturating_sub(world.count(ENEMY)).min(1 + enemies / 50);
    world.spawn_in(HORDE[step as usize % HORDE.len()], missing, Shape::rect(ORIGIN, [width; 2]))?;
    match step % 60 {
        10 => {
            let blast = Selection::inside(Shape::circle(at, width / 2.0)).kind(ENEMY);
            world.damage_from(blast, &Damage::new(2.0), Shot::default().from(at).owner(hero))?;
        }
        20 => _ = world.apply_effect(HORDE[1], Effect::regeneration(3.0, 0.5).stacking(Stacking::Replace))?,
        30 => _ = world.heal(TOWER, 10.0)?,
        40 => _ = world.set_health(hero, HERO_HEALTH, HERO_HEALTH)?,
        _ => {}
    }
    let oldest_spark = world.projectiles().iter().find(|flight| flight.bounces > 0);
    if let Some(spark) = oldest_spark {
        world.projectiles_mut().edit(spark.handle, |flight| flight.speed += 10.0)?;
    }
    world.step(executor);
    Ok(())
}
