//! Plays by feel: away from what is near, towards gems, and along the edge of the swarm.

use super::ENEMIES;
use super::arena::{Arena, MIDDLE};
use glam::Vec2;
use throng::Shape;

const DIRECTIONS: u8 = 16;
/// How far ahead a direction is judged.
const STRIDE: f32 = 22.0;
/// A foe further than this from a place, rim to centre, is no danger to it.
const WARY: f32 = 42.0;

pub(super) fn way_to_walk(arena: &Arena, player: usize) -> Vec2 {
    let (world, hero) = (&arena.world, Vec2::from(arena.hero_position(player)));
    let mut foes = Vec::new();
    world.overlapping(Shape::circle(hero, STRIDE + WARY), ENEMIES, |foe| foes.push(foe));
    foes.sort_unstable();
    let mut threats: Vec<_> =
        foes.iter().filter_map(|&foe| world.agent(foe)).map(|foe| (Vec2::from(foe.position), foe.radius)).collect();
    let hostile = world.projectiles().iter().filter(|shot| !arena.heroes.contains(&shot.owner));
    threats.extend(hostile.map(|shot| (Vec2::from(shot.position) + Vec2::from(shot.direction) * 12.0, 6.0)));

    let pull = |loot: throng::combat::Loot| {
        let way = Vec2::from(loot.position) - hero;
        way * (loot.value.min(12) as f32 / (way.length_squared() + 400.0) / (way.length() + 20.0))
    };
    let greed = world.pickups().iter().map(pull).sum::<Vec2>().normalize_or_zero();
    let home = (Vec2::from(MIDDLE) - hero) / 900.0;
    let going =
        world.agent(arena.heroes[player]).map_or(Vec2::ZERO, |hero| Vec2::from(hero.velocity).normalize_or_zero());

    let worth = |way: Vec2| {
        let ahead = hero + way * STRIDE;
        let nearness = |&(center, radius): &(Vec2, f32)| (1.0 - (center.distance(ahead) - radius) / WARY).max(0.0);
        let danger: f32 = threats.iter().map(nearness).map(|near| near * near * near).sum();
        let is_walled = world.walls().is_some_and(|walls| walls.cast(hero, ahead, 3.0).is_some());
        way.dot(greed + home + going * 0.3) - 9.0 * danger - if is_walled { 4.0 } else { 0.0 }
    };
    let ways = (0..DIRECTIONS)
        .map(|turn| libm::sincosf(f32::from(turn) * std::f32::consts::TAU / f32::from(DIRECTIONS)).into());
    let judged = ways.chain([Vec2::ZERO]).map(|way| (worth(way), way));
    judged.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(Vec2::ZERO, |(_, way)| way)
}
