//! Sleepers that a region has reached.

use super::Sleep;
use crate::Layers;
use crate::index::SpatialIndex;
use crate::store::{Handle, Place, Sleeper};
use crate::world::World;
use crate::world::events::Waking;

impl World {
    pub(super) fn wake_those_reached(&mut self, reached: &mut Vec<Handle>) {
        let (Sleep { regions, settled, .. }, agents) = (&mut self.state.sleep, &self.state.agents);
        reached.clear();
        if regions.covers_everything() {
            reached.extend(agents.sleepers.iter().map(|sleeper| agents.handle_of(sleeper.row.movers.slot)));
        } else if !agents.sleepers.is_empty() {
            regions.newly_covered(settled, |strip| {
                self.indexes.asleep.overlapping(strip, Layers::ALL, |slot| reached.push(agents.handle_of(slot)));
            });
        }
        settled.clone_from(regions);
        reached.sort_unstable();
        for &agent in reached.iter() {
            if let Some(Place::Asleep(bed)) = self.state.agents.place(agent) {
                self.wake(bed);
            }
        }
    }

    pub(in crate::world) fn wake(&mut self, bed: usize) {
        let Sleeper { row, since } = self.take_sleeper(bed);
        self.add_row(row);
        let (state, slot) = (&mut self.state, row.movers.slot);
        state.slices.refile(&state.agents, slot);
        state.sleep.stop_slow(slot);
        let (agent, slept_steps) = (state.agents.handle_of(slot), state.steps - since);
        state.sleep.wakings.push(Waking {
            agent,
            slept_steps,
            slept: slept_steps as f32 * state.settings.step_seconds,
        });
        self.rejoin_the_fight(agent);
    }
}
