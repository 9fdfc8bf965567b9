//! Adds patterns, beams, selections and waves to the battle of `scene.rs`.

use throng::combat::{
    Aim, Area, Beam, Maneuver, Pattern, PickupKind, Pointing, Projectile, ProjectileBurst, ProjectileFilter, Toward,
    Trigger, Weapon,
};
use throng::{Error, Kind, Layers, Shape, SpawnGroup, SpawnSite, Steering, Timeline, Wave, World};

const ALLIES: Layers = Layers(1);
const ENEMIES: Layers = Layers(2);

/// A wave puts so many gunners round the hero.
pub(crate) fn add(world: &mut World, gunners: u32) -> Result<(), Error> {
    let middle = world.agents().next().map_or([0.0; 2], |hero| hero.position);
    let gunner = world.add_kind(Kind::default().layers(ENEMIES).steering(Steering::Wander(60.0)))?;
    let weapons: Result<Vec<_>, _> = weapons().into_iter().map(|weapon| world.add_weapon(weapon)).collect();
    world.set_weapons(gunner, &weapons?)?;
    let wave = Wave::default().seconds(0.3).group(SpawnGroup::of(gunner, gunners)).site(SpawnSite::ring(middle, 150.0));
    world.add_timeline(Timeline::default().wave(wave)).map(drop)
}

fn weapons() -> [Weapon; 3] {
    let (aim, later) = (Aim::within(400.0, ALLIES), |seconds| Maneuver::default().after(seconds));
    let bullet = Projectile::new(120.0, 0.01).lifetime(1.0).graze(12.0);
    let spark = Pattern::circle(3).repeats(2).wait(0.05).projectile(bullet.clone().weave(6.0).weave_period(0.4));
    let bursts =
        [Trigger::Timer, Trigger::Hit, Trigger::End].map(|on| ProjectileBurst::new(on, spark.clone().scatter(0.2)));
    let shell = bullet.clone().owner_velocity(0.5).maneuvers([later(0.2).turn(2.0), later(0.4).aims(true).homing(1.0)]);
    let spiral = Pattern::circle(5).turn(0.2).wait(0.11).endless(true).speed_scatter(0.2).gap(1).gap_scatter(1.0);
    let shells = Pattern::fan(2, 0.4).repeats(2).wait(0.07).projectile(shell.bursts(bursts));
    let aimed = Pattern::default().toward(Toward::Target).wait(0.2).parts([shells]);
    let beam = Area::beaming(Beam::new(200.0, 6.0), 0.4, 0.01).delay(0.1).spin(2.0);
    [
        Weapon::launching(0.0, aim, bullet.turn(0.7).acceleration(-40.0)).pattern(spiral),
        Weapon::default().cooldown(0.2).aim(aim).pattern(aimed).pointing(Pointing::Random),
        Weapon::casting(0.8, aim, beam).pattern(Pattern::circle(2)),
    ]
}

/// What the hero does to the bullets before a step.
pub(crate) fn defend(world: &mut World) -> Result<usize, Error> {
    let Some(hero) = world.agents().next() else { return Err(Error::Invalid("the hero is gone".into())) };
    let near = ProjectileFilter::hitting(ALLIES).shape(Shape::circle(hero.position, 90.0));
    match world.steps() % 60 {
        15 => world.projectiles_mut().slow(&near, 0.4, 0.2),
        35 => world.projectiles_mut().reflect(&near, hero.handle, ENEMIES),
        55 => world.turn_projectiles_into(&near, PickupKind(0), 1),
        _ => Ok(0),
    }
}
