//! Structures: building them, fighting at their outlines, and routes that break through them.

mod breaching;
mod building;
mod fighting;
mod obstacles;
mod twins;

use throng::combat::{Aim, Hit, Vitals, Weapon};
use throng::exec::Serial;
use throng::tiles::Walls;
use throng::{Handle, Kind, KindId, Layers, World};

const TILE: f32 = 16.0;
const RADIUS: f32 = 4.0;
const TOWN: Layers = Layers(2);
const HORDE: Layers = Layers(4);

fn open_ground(side: u32) -> World {
    let mut world = World::default();
    world.set_walls(Walls::from_fn(side, side, TILE, |_, _| false).unwrap());
    world
}

/// A point, given in tiles.
fn at(x: f32, y: f32) -> [f32; 2] {
    [x * TILE, y * TILE]
}

fn masonry(world: &mut World, health: f32) -> KindId {
    let kind = world.add_kind(Kind::default().layers(TOWN)).unwrap();
    world.set_vitals(kind, Vitals::new(health)).unwrap();
    kind
}

fn raider() -> Kind {
    Kind::default().radius(RADIUS).layers(HORDE)
}

fn armed(world: &mut World, kind: Kind, weapon: Weapon) -> KindId {
    let (kind, weapon) = (world.add_kind(kind).unwrap(), world.add_weapon(weapon).unwrap());
    world.set_weapons(kind, &[weapon]).unwrap();
    kind
}

fn claws(damage: f32) -> Weapon {
    Weapon::striking(0.25, Aim::within(RADIUS + 1.0, TOWN), damage)
}

/// One-tile walls round the square from `low` to `high`, each of the kind that `kind_at` gives, if it gives one.
fn wall_in(world: &mut World, [low, high]: [u32; 2], kind_at: impl Fn([u32; 2]) -> Option<KindId>) -> Vec<Handle> {
    let tiles = (low..=high).flat_map(|y| (low..=high).map(move |x| [x, y]));
    let ring = tiles.filter(|tile| tile.contains(&low) || tile.contains(&high));
    ring.filter_map(|tile| Some(world.build(kind_at(tile)?, tile, [1, 1]).unwrap())).collect()
}

fn hits_in(world: &mut World, steps: usize) -> Vec<Hit> {
    let mut hits = Vec::new();
    for _ in 0..steps {
        world.step(&Serial);
        hits.extend(world.events().hits());
    }
    hits
}

fn assert_nobody_is_in_a_wall(world: &World) {
    let mut walkers = world.agents().filter(|agent| agent.layers == HORDE);
    assert_eq!(walkers.find(|agent| world.walls().unwrap().is_solid(agent.position)), None);
}
