//! The shape of `data/survivors.toml`.

use crate::Error;
use crate::files::parse_data;
use crate::kit::{Growth, Picture, TimelineData};
use serde::Deserialize;
use throng::Kind;
use throng::combat::{Behavior, Vitals, Weapon};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Data {
    /// How long to last.
    pub(super) seconds: u64,
    pub(super) sprites: Vec<Picture>,
    pub(super) hero: Hero,
    pub(super) props: Vec<Prop>,
    pub(super) enemies: Vec<Enemy>,
    pub(super) timeline: TimelineData,
    pub(super) upgrades: Vec<Upgrade>,
}

impl Data {
    pub(super) fn read() -> Result<Self, Error> {
        parse_data("survivors.toml", include_str!("../../data/survivors.toml"))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Hero {
    pub(super) kind: Kind,
    pub(super) vitals: Vitals,
    pub(super) look: Picture,
    pub(super) magnet: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Prop {
    pub(super) kind: Kind,
    pub(super) look: Picture,
    pub(super) count: usize,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Enemy {
    pub(super) kind: Kind,
    pub(super) vitals: Vitals,
    pub(super) look: Picture,
    pub(super) behavior: Option<Behavior>,
    /// Damage by touch.
    pub(super) bite: f32,
    /// It drops a heart worth this much, in place of a gem.
    pub(super) heals: Option<u32>,
    /// A boss's name, shown over its health.
    pub(super) title: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Upgrade {
    pub(super) title: String,
    pub(super) icon: String,
    pub(super) text: String,
    pub(super) levels: u32,
    pub(super) weapon: Option<Weapon>,
    #[serde(default)]
    pub(super) growth: Growth,
    #[serde(default)]
    pub(super) boon: Boon,
}

/// What each level of an upgrade adds to the hero.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Boon {
    pub(super) magnet: f32,
    pub(super) speed: f32,
    pub(super) health: f32,
    pub(super) regeneration: f32,
    /// These two are shares.
    pub(super) damage: f32,
    pub(super) haste: f32,
}
