//! The moor: its walls, and the kinds that live on it.

use super::data::Data;
use super::{ENEMIES, HERO};
use crate::Error;
use crate::art::TILE;
use throng::combat::{Contact, Pickup, PickupKind};
use throng::nav::FieldOptions;
use throng::random::Random;
use throng::tiles::Walls;
use throng::{Handle, Kind, KindId, Offscreen, Selection, Settings, Shape, Steering, World};

/// Tiles along a side.
pub(super) const SIDE: u32 = 176;
pub(super) const MIDDLE: [f32; 2] = [SIDE as f32 * TILE / 2.0; 2];
/// One ruin stands in each square of this many tiles.
const PLOT: u32 = 16;
/// How far apart heroes start.
const HERO_GAP: f32 = 24.0;
const GEM_SPRITE: u32 = 5;
const HEART_SPRITE: u32 = 6;
/// Beyond this many, gems merge, and none of their value is lost.
const MAX_PICKUPS: usize = 600;

pub(super) struct Arena {
    pub(super) world: World,
    /// One for each player. They are of one kind.
    pub(super) heroes: Vec<Handle>,
    /// The parent of every kind of enemy.
    pub(super) enemy: KindId,
    pub(super) gem: PickupKind,
}

/// Which tiles of its plot a ruin's floor covers, as a column and a row from its corner, if this tile is one.
pub(super) fn in_ruin(seed: u64, column: u32, row: u32) -> Option<[u32; 2]> {
    let plot: [u32; 2] = [column / PLOT, row / PLOT];
    let mut random = Random::new(seed ^ (u64::from(plot[0]) << 24 | u64::from(plot[1]) << 8));
    let corner: [u32; 2] = [2 + random.below(7), 2 + random.below(7)];
    let place: [u32; 2] = [(column % PLOT).checked_sub(corner[0])?, (row % PLOT).checked_sub(corner[1])?];
    (plot != [SIDE / 2 / PLOT; 2] && place[0] < 6 && place[1] < 5).then_some(place)
}

fn is_wall(seed: u64, column: u32, row: u32) -> bool {
    let is_border = [column, row].iter().any(|&place| place == 0 || place == SIDE - 1);
    let is_broken_wall = |place: [u32; 2]| matches!(place, [0..=2 | 5, 0] | [0, 1] | [4..=5, 4] | [5, 3]);
    is_border || in_ruin(seed, column, row).is_some_and(is_broken_wall)
}

impl Arena {
    pub(super) fn new(data: &Data, seed: u64, players: u8) -> Result<Self, Error> {
        let mut world = World::new(Settings::default().seed(seed))?;
        world.set_walls(Walls::from_fn(SIDE, SIDE, TILE, |column, row| is_wall(seed, column, row))?);

        let mut hero = data.hero.kind.clone();
        // Or one could stand hidden behind the other.
        if players > 1 {
            hero.collides.0 |= HERO.0;
        }
        let hero = world.add_kind(hero)?;
        world.set_vitals(hero, data.hero.vitals.clone())?;
        let spawn = |player| world.spawn(hero, [MIDDLE[0] + f32::from(player) * HERO_GAP, MIDDLE[1]]);
        let heroes = (0..players).map(spawn).collect::<Result<Vec<_>, _>>()?;
        for prop in &data.props {
            let kind = world.add_kind(prop.kind.clone().offscreen(Offscreen::Sleep))?;
            world.spawn_in(kind, prop.count, Shape::rect([0.0; 2], [SIDE as f32 * TILE; 2]))?;
            world.despawn(Selection::inside(Shape::circle(MIDDLE, 40.0)).kind(kind));
        }

        world.pickups_mut().set_cap(MAX_PICKUPS)?;
        let gem = world.pickups_mut().define(Pickup::default().sprite(GEM_SPRITE))?;
        let heart = world.pickups_mut().define(Pickup::default().sprite(HEART_SPRITE))?;
        let goals: Vec<_> = heroes.iter().map(|&hero| hero.into()).collect();
        let field = world.add_field(&goals, FieldOptions::default().work_per_step(2500))?;
        let enemy = world.add_kind(Kind::default())?;
        // Walkers go for the nearest hero. Each sort of flier has one to haunt.
        let mut haunted = goals.iter().cycle();
        for sort in &data.enemies {
            let prey = if sort.kind.stops_at_walls { None } else { haunted.next() };
            let steering = prey.map_or(Steering::Field(field), |&hero| Steering::Seek(hero));
            let kind = world.add_kind(sort.kind.clone().parent(enemy).steering(steering))?;
            let vitals = sort.vitals.clone();
            world.set_vitals(
                kind,
                if let Some(health) = sort.heals { vitals.loot(heart).loot_value(health) } else { vitals.loot(gem) },
            )?;
            world.add_contact(Contact::new(ENEMIES, HERO, sort.bite).kind(kind))?;
            if let Some(behavior) = &sort.behavior {
                world.set_behavior(kind, behavior.clone())?;
            }
        }
        let mut arena = Self { world, heroes, enemy, gem };
        arena.start_waves(data)?;
        Ok(arena)
    }

    pub(super) fn hero_position(&self, player: usize) -> [f32; 2] {
        self.world.position(self.heroes[player]).unwrap_or(MIDDLE)
    }
}
