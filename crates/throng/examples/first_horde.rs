//! A horde chases a player round walls and gets shot, in the terminal. `docs/tutorial.md` builds it step by step.

use std::{thread::sleep, time::Duration};

use throng::combat::{Aim, Contact, Projectile, Vitals, Weapon};
use throng::draw::{Camera, DrawList, Frame, Look, TextureId};
use throng::{Error, Kind, Layers, Looks, Shape, Steering, World};
use throng::{exec::Serial, nav::FieldOptions, tiles::Walls};

const PLAYER: Layers = Layers(1);
const ENEMIES: Layers = Layers(2);

fn main() -> Result<(), Error> {
    // An arena of 36 by 20 tiles, each 16 units wide, with two walls across it.
    let mut world = World::default();
    let walls = Walls::from_fn(36, 20, 16.0, |column, row| matches!((column, row), (10, 0..14) | (20, 6..20)))?;
    world.set_walls(walls.clone());

    // The player.
    let hero = world.add_kind(Kind::default().layers(PLAYER).mass(20.0).slows_when_blocked(false))?;
    let player = world.spawn(hero, [500.0, 60.0])?;

    // The horde, and a flow field that leads it to the player.
    let chase = world.add_field(&[player.into()], FieldOptions::default())?;
    let zombie = world.add_kind(Kind::default().radius(4.0).layers(ENEMIES).steering(Steering::Field(chase)))?;
    world.spawn_in(zombie, 300, Shape::rect([0.0, 0.0], [150.0, 320.0]))?;

    // Health, a bite, and a gun that fires by itself.
    world.set_vitals(zombie, Vitals::new(10.0))?;
    world.set_vitals(hero, Vitals::new(100.0).invulnerability(0.5))?;
    world.add_contact(Contact::new(ENEMIES, PLAYER, 5.0))?;
    let aim = Aim::within(200.0, ENEMIES).line_of_sight(true);
    let gun = world.add_weapon(Weapon::launching(0.1, aim, Projectile::new(400.0, 10.0).pierce(1).sprite(1)))?;
    world.arm(player, gun)?;

    // Looks. Our sprite sheet is the ASCII table, with a texel for each letter.
    let (mut looks, mut list) = (Looks::default(), DrawList::default());
    let letter = |code: u8| Look::new(Frame::new(TextureId(0), [code.into(), 0, 1, 1]));
    looks.set_kind(zombie, list.add_look(letter(b'z'))?)?;
    looks.set_kind(hero, list.add_look(letter(b'@').layer(150))?)?;
    looks.set_sprite(1, list.add_look(letter(b'*'))?)?;
    let camera = Camera::new([288.0, 160.0], [576.0, 320.0]);

    let mut kills = 0;
    while world.contains(player) && world.count(zombie) > 0 {
        // Input: the player paces down and up, turning every four seconds.
        let velocity = if world.steps() % 480 < 240 { [0.0, 50.0] } else { [0.0, -50.0] };
        world.steer(player, Steering::Velocity(velocity))?;

        // One step, and what happened in it.
        world.step(&Serial);
        looks.observe(&world, &list);
        kills += world.events().deaths().iter().filter(|death| death.kind == zombie).count();

        // One frame.
        list.begin(&camera, 1.0)?;
        world.draw(&mut looks, &mut list)?;
        list.finish();
        let health = world.health(player).map_or(0.0, |health| health.current);
        println!("\x1b[H\x1b[J{}\n{kills} kills, {health} health", as_text(&list, &camera, &walls));
        sleep(Duration::from_secs(1) / 60);
    }
    Ok(())
}

/// Stands in for a renderer: the walls, then each instance from back to front, in letters of 8 by 16 pixels.
fn as_text(list: &DrawList, camera: &Camera, walls: &Walls) -> String {
    let mut screen = [[' '; 72]; 20];
    for (row, line) in screen.iter_mut().enumerate() {
        for (column, letter) in line.iter_mut().enumerate() {
            let point = camera.to_world([column as f32 * 8.0 + 4.0, row as f32 * 16.0 + 8.0]);
            *letter = if walls.is_solid(point) { '#' } else { '.' };
        }
    }
    for instance in list.instances() {
        let [x, y] = camera.to_screen(instance.position);
        if let Some(letter) = screen.get_mut(y as usize / 16).and_then(|line| line.get_mut(x as usize / 8)) {
            *letter = char::from(instance.source[0] as u8);
        }
    }
    screen.map(String::from_iter).join("\n")
}
