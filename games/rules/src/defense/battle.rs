//! The state of a battle, and its setting up.

use super::data::{Data, Enemy, Variant};
use crate::Error;
use crate::art::TILE;
use crate::files::load_state;
use crate::kit::timeline_of;
use serde::{Deserialize, Serialize};
use throng::combat::{Priority, WeaponId};
use throng::nav::FieldOptions;
use throng::tiles::Walls;
use throng::{Handle, Kind, KindId, Layers, Settings, Steering, World};

const BUILDINGS: Layers = Layers(1);
const ENEMIES: Layers = Layers(2);
/// Far past any wave that can be survived. It keeps the numbers of a damaged save in range.
const MAX_WAVE: u32 = 1000;

/// Kinds are added in this order: these three, the classes, and then each enemy in each variant.
pub(super) const ENEMY: KindId = KindId(0);
pub(super) const PORTAL: KindId = KindId(1);
pub(super) const KEEP: KindId = KindId(2);
const FIRST_CLASS: u32 = 3;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum Mode {
    Campaign,
    Endless,
    Pileup,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Defender {
    pub(super) agent: Handle,
    pub(super) class: u8,
    /// From 0.
    pub(super) level: u32,
    pub(super) tile: [u32; 2],
    /// Eighths of a turn from east.
    pub(super) turn: u8,
    pub(super) priority: Priority,
}

/// What the rules keep beside the world.
#[derive(Serialize, Deserialize)]
pub(super) struct State {
    pub(super) mode: Mode,
    /// In tenths.
    pub(super) gold: u64,
    pub(super) lives: u32,
    pub(super) kills: u64,
    /// How many waves have been beaten.
    pub(super) wave: u32,
    /// In a save from before worlds held their waves: the step at which the next wave starts, or this one did.
    old_wave_start: u64,
    pub(super) defenders: Vec<Defender>,
}

pub(super) struct Battle {
    pub(super) data: Data,
    pub(super) world: World,
    pub(super) state: State,
}

pub(super) fn tile_center(tile: [u32; 2]) -> [f32; 2] {
    tile.map(|place| (place as f32 + 0.5) * TILE)
}

pub(super) fn class_kind(class: u8) -> KindId {
    KindId(FIRST_CLASS + u32::from(class))
}

impl Battle {
    pub(super) fn new(mode: Mode, seed: u64) -> Result<Self, Error> {
        let (data, mut world) = (Data::read()?, World::new(Settings::default().seed(seed))?);
        let [columns, rows] = data.size();
        let is_wall = |column, row| mode != Mode::Pileup && (data.letter(column, row) == Some(b'#') || row == 0);
        world.set_walls(Walls::from_fn(columns, rows, TILE, is_wall)?);
        let keep = tile_center(data.find('K'));
        let field = world.add_field(&[keep.into()], FieldOptions::default())?;

        let building = Kind::default().radius(7.0).layers(BUILDINGS).steering(Steering::Host).stops_at_walls(false);
        for _ in 0..class_kind(data.classes.len() as u8).0 {
            world.add_kind(building.clone().collides(Layers::NONE))?;
        }
        for class in &data.classes {
            for level in 0..data.max_level {
                world.add_weapon(class.growth.apply(&class.weapon, level))?;
            }
        }
        for (_, enemy, variant) in Self::enemy_kinds(&data) {
            let kind = enemy.kind.clone().name(format!("{} {}", variant.palette, enemy.name)).parent(ENEMY);
            let kind =
                kind.layers(ENEMIES).collides(ENEMIES).steering(Steering::Field(field)).despawns_on_arrival(true);
            world.add_kind(kind.speed(enemy.kind.speed * variant.speed.unwrap_or(1.0)))?;
        }
        let (gold, lives) = (data.gold * 10, data.lives);
        let state = State { mode, gold, lives, kills: 0, wave: 0, old_wave_start: 0, defenders: Vec::new() };
        let mut battle = Self { data, world, state };
        battle.toughen()?;
        if mode == Mode::Pileup {
            battle.pile_up()?;
        } else {
            battle.world.spawn(PORTAL, battle.portal())?;
            battle.world.spawn(KEEP, keep)?;
            battle.start_waves()?;
        }
        Ok(battle)
    }

    pub(super) fn load(bytes: &[u8]) -> Result<Self, Error> {
        let ((world, state), data): ((World, State), _) = (load_state(bytes)?, Data::read()?);
        let is_sound =
            |defender: &Defender| usize::from(defender.class) < data.classes.len() && defender.level < data.max_level;
        let in_range = state.wave < MAX_WAVE
            && [state.gold, state.kills, state.old_wave_start].iter().all(|&count| count < 1 << 60);
        if !(in_range && state.defenders.iter().all(is_sound)) {
            return Err(Error::Invalid("the saved game is damaged: a number in it is out of range".into()));
        }
        let mut battle = Self { data, world, state };
        if battle.state.mode != Mode::Pileup && timeline_of(&battle.world).is_none() {
            battle.start_waves()?;
            battle.skip_into_wave(battle.state.old_wave_start)?;
        }
        Ok(battle)
    }

    pub(super) fn portal(&self) -> [f32; 2] {
        tile_center(self.data.find('P'))
    }

    pub(super) fn weapon(&self, class: u8, level: u32) -> WeaponId {
        WeaponId(u32::from(class) * self.data.max_level + level)
    }

    /// Every kind of enemy, with the entries that it was made from.
    pub(super) fn enemy_kinds(data: &Data) -> impl Iterator<Item = (KindId, &Enemy, &Variant)> {
        let sorts = data.enemies.iter().flat_map(|enemy| data.variants.iter().map(move |variant| (enemy, variant)));
        sorts.zip(class_kind(data.classes.len() as u8).0..).map(|((enemy, variant), id)| (KindId(id), enemy, variant))
    }
}
