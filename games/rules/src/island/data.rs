//! The shape of `data/island.toml`.

use crate::Error;
use crate::files::parse_data;
use crate::kit::Picture;
use serde::Deserialize;
use throng::{Kind, KindId};

pub(super) const ITEMS: usize = 4;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Data {
    pub(super) population: usize,
    pub(super) items: [Item; ITEMS],
    pub(super) families: Vec<String>,
    pub(super) settler: Settler,
    pub(super) things: Vec<Thing>,
    pub(super) plans: Vec<Plan>,
    pub(super) quests: Vec<Quest>,
}

impl Data {
    pub(super) fn read() -> Result<Self, Error> {
        parse_data("island.toml", include_str!("../../data/island.toml"))
    }

    pub(super) fn item(&self, name: &str) -> Option<usize> {
        self.items.iter().position(|item| item.name == name)
    }

    /// Kinds are added in this order: the families, the things, and the settler.
    pub(super) fn kinds(&self) -> impl Iterator<Item = (KindId, &Thing)> {
        (self.families.len() as u32..).map(KindId).zip(&self.things)
    }

    pub(super) fn thing(&self, kind: KindId) -> Option<&Thing> {
        self.things.get((kind.0 as usize).checked_sub(self.families.len())?)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Item {
    pub(super) name: String,
    pub(super) look: Picture,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Settler {
    pub(super) kind: Kind,
    pub(super) look: Picture,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Thing {
    pub(super) name: String,
    pub(super) family: Option<String>,
    /// Set for what cannot be walked through.
    pub(super) radius: Option<f32>,
    /// Set for an animal.
    pub(super) speed: Option<f32>,
    pub(super) look: Picture,
    #[serde(default)]
    pub(super) wild: [f32; 3],
    pub(super) grows: Option<(String, f32)>,
    pub(super) gives: Option<(String, u32, f32)>,
    pub(super) leaves: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Plan {
    pub(super) title: String,
    pub(super) thing: String,
    pub(super) costs: [u64; ITEMS],
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Quest {
    pub(super) text: String,
    pub(super) count: String,
    pub(super) needs: u64,
}
