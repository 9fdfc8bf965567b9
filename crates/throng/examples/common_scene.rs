//! Plays one small battle and prints its hash. Every binding plays the same battle, and must print the same.

use throng::combat::{Aim, Contact, Projectile, Vitals, Weapon};
use throng::{Error, Kind, Layers, Settings, Shape, Steering, World};
use throng::{exec::Serial, nav::FieldOptions, tiles::Walls};

const PLAYER: Layers = Layers(1);
const ENEMIES: Layers = Layers(2);

fn main() -> Result<(), Error> {
    let mut world = World::new(Settings::default().seed(7))?;
    world.set_walls(Walls::from_fn(48, 32, 32.0, |column, row| column % 8 == 4 && row % 6 < 3)?);

    let hero = world.add_kind(Kind::default().radius(12.0).layers(PLAYER).steering(Steering::Host))?;
    world.set_vitals(hero, Vitals::new(1000.0).invulnerability(0.25))?;
    let player = world.spawn(hero, [768.0, 512.0])?;

    let chase = world.add_field(&[player.into()], FieldOptions::default())?;
    let zombie = world.add_kind(Kind::default().radius(6.0).layers(ENEMIES).steering(Steering::Field(chase)))?;
    world.set_vitals(zombie, Vitals::new(10.0))?;
    world.spawn_in(zombie, 2000, Shape::ring([768.0, 512.0], 128.0, 480.0))?;

    world.add_contact(Contact::new(ENEMIES, PLAYER, 2.0))?;
    let bolt = Projectile::new(400.0, 6.0).pierce(2);
    let gun = world.add_weapon(Weapon::launching(0.125, Aim::within(256.0, ENEMIES), bolt))?;
    world.arm(player, gun)?;

    for step in 0..300 {
        world.move_to(player, [768.0 + step as f32 * 0.25, 512.0])?;
        world.step(&Serial);
    }
    println!("{:016x}", world.hash());
    Ok(())
}
