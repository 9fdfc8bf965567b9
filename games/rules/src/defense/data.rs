//! The shape of `data/defense.toml`.

use crate::Error;
use crate::files::parse_data;
use crate::kit::{Growth, Picture, TimelineData};
use serde::Deserialize;
use throng::Kind;
use throng::combat::{Vitals, Weapon};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Data {
    pub(super) gold: u64,
    pub(super) lives: u32,
    pub(super) max_defenders: usize,
    pub(super) max_level: u32,
    pub(super) toughening: f32,
    pub(super) wage: u64,
    pub(super) raise: u64,
    map: String,
    pub(super) sprites: Vec<Picture>,
    pub(super) classes: Vec<Class>,
    pub(super) enemies: Vec<Enemy>,
    pub(super) variants: Vec<Variant>,
    pub(super) timeline: TimelineData,
    pub(super) pileup: Pileup,
    pub(super) autopilot: Autopilot,
}

impl Data {
    pub(super) fn read() -> Result<Self, Error> {
        parse_data("defense.toml", include_str!("../../data/defense.toml"))
    }

    /// Columns and rows.
    pub(super) fn size(&self) -> [u32; 2] {
        [self.map.lines().next().map_or(0, str::len) as u32, self.map.lines().count() as u32]
    }

    pub(super) fn letter(&self, column: u32, row: u32) -> Option<u8> {
        self.map.lines().nth(row as usize)?.as_bytes().get(column as usize).copied()
    }

    pub(super) fn find(&self, letter: char) -> [u32; 2] {
        self.map.lines().zip(0..).find_map(|(line, row)| Some([line.find(letter)? as u32, row])).unwrap_or_default()
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Class {
    pub(super) title: String,
    pub(super) text: String,
    pub(super) look: Picture,
    pub(super) price: u64,
    /// Whether its range has a direction.
    #[serde(default)]
    pub(super) turns: bool,
    pub(super) growth: Growth,
    pub(super) weapon: Weapon,
}

impl Class {
    /// The gold that raises it from `level`, which counts from 0.
    pub(super) fn upgrade_price(&self, level: u32) -> u64 {
        self.price * u64::from(2 + 3 * level) / 2
    }

    /// Seven tenths of all that it cost.
    pub(super) fn refund(&self, level: u32) -> u64 {
        (self.price + (0..level).map(|level| self.upgrade_price(level)).sum::<u64>()) * 7 / 10
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Enemy {
    /// Also its name in the art.
    pub(super) name: String,
    pub(super) kind: Kind,
    pub(super) vitals: Vitals,
    pub(super) bounty: u64,
    /// Lives lost if it reaches the keep; one if unset.
    pub(super) harm: Option<u32>,
}

/// A palette swap, and the factors that go with it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Variant {
    pub(super) palette: String,
    pub(super) health: Option<f32>,
    pub(super) speed: Option<f32>,
    #[serde(default)]
    pub(super) regeneration: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Pileup {
    pub(super) count: usize,
    pub(super) across: f32,
    pub(super) ring: f32,
    pub(super) health: f32,
    pub(super) regeneration: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Autopilot {
    pub(super) plan: Vec<(u8, u32, u32, u8)>,
}
