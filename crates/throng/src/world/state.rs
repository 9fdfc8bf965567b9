use super::Settings;
use super::combat::Combat;
use super::events::Events;
use super::fog::Fogs;
use super::ground::Ground;
use super::noise::Listeners;
use super::orders::Orders;
use super::rest::Rest;
use super::sleep::Sleep;
use super::slicing::Slices;
use super::track::Track;
use super::waves::Waves;
use crate::Error;
use crate::error::check_saved;
use crate::index::cells::Spacing;
use crate::nav::routes::Routes;
use crate::random::Random;
use crate::store::Agents;
use serde::Serialize;

/// Far beyond any real game, and far enough from the top of a `u64` that adding a time to it cannot overflow.
const MAX_STEPS: u64 = 1 << 60;

state! {
    /// All that a later step depends on. Snapshots and the hash are raw copies of it. A save has its own form, which
    /// each `saved.rs` gives.
    #[derive(Debug, Default, Serialize)]
    pub(super) struct State {
        pub(super) settings: Settings,
        pub(super) steps: u64,
        pub(super) random: Random,
        pub(super) agents: Agents,
        /// Rows below this lie in the index's cells, unmoved. The rest are loose, on its side list.
        pub(super) indexed_rows: usize,
        /// That which the active rows were last sorted by.
        pub(super) spacing: Spacing,
        pub(super) rest: Rest,
        pub(super) refused_spawns: u64,
        pub(super) ground: Ground,
        pub(super) routes: Routes,
        pub(super) orders: Orders,
        pub(super) sleep: Sleep,
        pub(super) fogs: Fogs,
        pub(super) listeners: Listeners,
        pub(super) slices: Slices,
        pub(super) combat: Combat,
        #[serde(serialize_with = "Events::raw")]
        pub(super) events: Events,
        /// By slot.
        pub(super) tracks: Vec<Track>,
        pub(super) game_data: Vec<u8>,
        #[serde(skip_serializing_if = "Waves::is_unused")]
        pub(super) waves: Waves,
    }
}

impl State {
    /// Checks whatever a step or a query takes on trust, and works out what a save leaves out.
    pub(super) fn finish_loading(&mut self) -> Result<(), Error> {
        self.settings.check_ranges()?;
        self.agents.finish_loading()?;
        check_saved(self.steps < MAX_STEPS && self.indexed_rows <= self.agents.rows.len(), "counts")?;
        check_saved(self.rest.rows <= self.indexed_rows, "resting rows")?;
        self.ground.check_loaded()?;
        self.combat.finish_loading(&self.agents)?;
        self.combat.structures.check_loaded(&self.agents, self.ground.walls.as_ref())?;
        self.waves.finish_loading(&self.agents)?;
        self.sleep.check_loaded(&self.agents, self.steps)?;
        self.slices.check_loaded(&self.agents, self.steps)
    }
}
