//! The shape of `data/holdout.toml`.

use crate::Error;
use crate::files::parse_data;
use crate::kit::{Picture, TimelineData};
use serde::Deserialize;
use throng::combat::{Behavior, Vitals, Weapon};
use throng::{Kind, KindId};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Data {
    pub(super) seconds: u64,
    pub(super) gold: u64,
    pub(super) finale_gold: u64,
    pub(super) marsh_pace: f32,
    pub(super) garrison: (String, usize),
    pub(super) wilds: Wilds,
    pub(super) sprites: Vec<Picture>,
    /// By the ids of their kinds.
    pub(super) things: Vec<Thing>,
    pub(super) tools: Vec<Tool>,
    pub(super) timeline: TimelineData,
    pub(super) autopilot: Autopilot,
}

impl Data {
    pub(super) fn read() -> Result<Self, Error> {
        parse_data("holdout.toml", include_str!("../../data/holdout.toml"))
    }

    pub(super) fn kinds(&self) -> impl Iterator<Item = (KindId, &Thing)> {
        (0..).map(KindId).zip(&self.things)
    }

    pub(super) fn thing(&self, kind: KindId) -> Option<&Thing> {
        self.things.get(kind.0 as usize)
    }

    /// What a tool builds or recruits.
    pub(super) fn made_by(&self, tool: &Tool) -> Option<(KindId, &Thing)> {
        self.kinds().find(|(_, thing)| thing.kind.name == tool.makes)
    }
}

/// A kind of building, soldier or enemy.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Thing {
    pub(super) kind: Kind,
    pub(super) look: Option<Picture>,
    pub(super) vitals: Option<Vitals>,
    pub(super) weapon: Option<Weapon>,
    pub(super) behavior: Option<Behavior>,
    /// Columns and rows, for a building.
    pub(super) size: Option<[u32; 2]>,
    /// Gold a second, for a building.
    #[serde(default)]
    pub(super) income: u64,
    /// In hundredths of a gold piece.
    #[serde(default)]
    pub(super) bounty: u64,
}

/// What a tool does with a click or a drag.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Work {
    /// Builds one.
    Place,
    /// Builds along the edges of a box.
    Fence,
    /// Makes marsh of a box.
    Flood,
    /// Sends a soldier out of the keep, with no click.
    Recruit,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Tool {
    pub(super) title: String,
    pub(super) text: String,
    pub(super) icon: String,
    pub(super) work: Work,
    /// The name of a kind.
    #[serde(default)]
    pub(super) makes: String,
    pub(super) price: u64,
    /// How many a town may have.
    pub(super) most: Option<usize>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Wilds {
    pub(super) nests: u32,
    pub(super) guards: usize,
    pub(super) strays: usize,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Autopilot {
    pub(super) raids_until: u64,
    pub(super) plan: Vec<Project>,
}

/// One line of the autopilot's plan.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Project {
    /// A tool's title.
    pub(super) tool: String,
    /// A box of tiles, counted from the middle of the map.
    #[serde(default)]
    pub(super) tiles: [[i32; 2]; 2],
    /// Tiles from one building to the next; one if unset.
    pub(super) every: Option<usize>,
    /// For soldiers: how many to have.
    #[serde(default)]
    pub(super) count: usize,
}
