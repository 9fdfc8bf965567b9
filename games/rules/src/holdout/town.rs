//! The state of a run, and its setting up.

use super::data::Data;
use super::land::{self, CENTER, MIDDLE};
use crate::Error;
use crate::files::load_state;
use crate::kit::{kind_named, timeline_of};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use throng::nav::FieldOptions;
use throng::tiles::Walls;
use throng::{Fog, FogId, Handle, KindId, Layers, Settings, Shape, Steering, World};

pub(super) const BUILDINGS: Layers = Layers(1);
pub(super) const SOLDIERS: Layers = Layers(2);
pub(super) const ENEMIES: Layers = Layers(4);
pub(super) const LURKERS: Layers = Layers(8);

/// The first things in the data file. All soldiers are below `SOLDIER`, and all who come in waves below `HORDE`.
pub(super) const SOLDIER: KindId = KindId(0);
pub(super) const HORDE: KindId = KindId(1);
const LURKER: KindId = KindId(2);
pub(super) const NEST: KindId = KindId(3);
const KEEP: KindId = KindId(4);
pub(super) const WALL: KindId = KindId(5);
pub(super) const GATE: KindId = KindId(6);

pub(super) const FOG: FogId = FogId(0);
/// Gold is counted in hundredths.
pub(super) const COIN: u64 = 100;
/// Where soldiers come out.
pub(super) const YARD: [f32; 2] = [CENTER[0], CENTER[1] + 44.0];
/// How far from the middle the lurkers lie, and how far from their nest.
const WILDS: [f32; 2] = [720.0, 1900.0];
const LAIR: f32 = 90.0;

/// What the rules keep beside the world.
#[derive(Serialize, Deserialize)]
pub(super) struct State {
    pub(super) keep: Handle,
    pub(super) gold: u64,
    pub(super) kills: u64,
    /// Steps of the siege that went by before the world's first.
    pub(super) skipped: u64,
    /// The step before which no shot makes another noise.
    pub(super) next_noise: u64,
    /// How many tiles have been made marsh.
    pub(super) flooded: u64,
    pub(super) gates: Vec<(Handle, [u32; 2])>,
}

pub(super) struct Town {
    pub(super) data: Data,
    pub(super) world: World,
    pub(super) state: State,
}

/// The point that is `distance` from the middle, and `turns` of a circle round from the east.
fn out_at(turns: f32, distance: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(turns * std::f32::consts::TAU);
    Vec2::from(CENTER) + Vec2::new(cos, sin) * distance
}

impl Town {
    pub(super) fn new(seed: u64) -> Result<Self, Error> {
        let (data, mut world) = (Data::read()?, World::new(Settings::default().seed(seed))?);
        world.set_walls(land::walls(seed, data.marsh_pace)?);
        for thing in &data.things {
            let kind = world.add_kind(thing.kind.clone())?;
            thing.vitals.clone().map(|vitals| world.set_vitals(kind, vitals)).transpose()?;
            thing.behavior.clone().map(|behavior| world.set_behavior(kind, behavior)).transpose()?;
            if let Some(weapon) = thing.weapon.clone() {
                let weapon = world.add_weapon(weapon)?;
                world.set_weapons(kind, &[weapon])?;
            }
        }
        let keep = world.build(KEEP, [MIDDLE - 1; 2], [3; 2])?;
        // One field leads every wave, through the walls where that is the shorter way.
        let march = Steering::Field(world.add_field(&[keep.into()], FieldOptions::default().breaks(BUILDINGS))?);
        for (kind, thing) in data.kinds().filter(|(_, thing)| thing.kind.parent == Some(HORDE)) {
            world.replace_kind(kind, thing.kind.clone().steering(march))?;
        }
        world.spawn_in(kind_named(&world, &data.garrison.0)?, data.garrison.1, Shape::circle(YARD, 14.0))?;
        world.add_fog(BUILDINGS | SOLDIERS)?;

        let gold = data.gold * COIN;
        let state = State { keep, gold, kills: 0, skipped: 0, next_noise: 0, flooded: 0, gates: Vec::new() };
        let mut town = Self { data, world, state };
        town.people_the_wilds()?;
        town.start_waves()?;
        Ok(town)
    }

    /// Nests lie on a spiral, so that the nearest can be reached early.
    fn people_the_wilds(&mut self) -> Result<(), Error> {
        let (wilds, world) = (&self.data.wilds, &mut self.world);
        let first = world.random().unit();
        for place in (0..wilds.nests).map(|place| place as f32) {
            let distance = WILDS[0] + (WILDS[1] - WILDS[0] - 4.0 * LAIR) * place / wilds.nests as f32;
            let nest = world.spawn(NEST, out_at(first + 0.382 * place, distance))?;
            world.spawn_in(LURKER, wilds.guards, Shape::circle(world.position(nest).unwrap_or(CENTER), LAIR))?;
        }
        world.spawn_in(LURKER, wilds.strays, Shape::ring(CENTER, WILDS[0], WILDS[1]))?;
        Ok(())
    }

    pub(super) fn load(bytes: &[u8]) -> Result<Self, Error> {
        let ((world, state), data): ((World, State), _) = (load_state(bytes)?, Data::read()?);
        let counts = [state.gold, state.kills, state.skipped, state.flooded];
        let side = |walls: &Walls| [walls.columns(), walls.rows()];
        let has_map = world.walls().map(side) == Some([land::SIDE; 2])
            && world.fog(FOG).is_some_and(|fog| [fog.columns(), fog.rows()] == [land::SIDE; 2]);
        if !(has_map && counts.iter().all(|&count| count < 1 << 60)) {
            return Err(Error::Invalid("the saved game is damaged: its map or a number in it is out of range".into()));
        }
        let mut town = Self { data, world, state };
        if timeline_of(&town.world).is_none() {
            town.start_waves()?;
        }
        Ok(town)
    }

    pub(super) fn walls(&self) -> &Walls {
        self.world.walls().expect("a town has walls, and one that is loaded is checked for them")
    }

    pub(super) fn fog(&self) -> &Fog {
        self.world.fog(FOG).expect("a town has fog, and one that is loaded is checked for it")
    }

    /// Steps since the siege began.
    pub(super) fn now(&self) -> u64 {
        self.state.skipped + self.world.steps()
    }

    pub(super) fn steps_left(&self) -> u64 {
        (self.data.seconds * 60).saturating_sub(self.now())
    }

    /// Gold a second.
    pub(super) fn income(&self) -> u64 {
        self.data.kinds().map(|(kind, thing)| thing.income * self.world.count(kind) as u64).sum()
    }

    /// In the order of their coming.
    pub(super) fn soldiers(&self) -> Vec<Handle> {
        let mut soldiers = Vec::new();
        self.world.select(SOLDIER, &mut soldiers);
        soldiers
    }
}
