//! The active regions, and what happens to agents outside them.

mod leaving;
mod saved;
mod slow;
mod waking;

use super::World;
use super::events::Waking;
use crate::Error;
use crate::activity::Regions;
use crate::clock::Slicer;
use crate::error::{check_range, check_saved};
use crate::geometry::Body;
use crate::store::{Agents, Handle, Place, Selection};
use serde::Serialize;

state! {
    #[derive(Debug, Default, Serialize)]
    pub(super) struct Sleep {
        regions: Regions,
        /// The regions as the last step saw them. No sleeper touches one.
        settled: Regions,
        /// By slot, as far as any has been set: the step count up to which it ignores the regions.
        awake_until: Vec<u64>,
        /// The slots of sleepers that carry on slowly, in one slicer for each period.
        #[serde(serialize_with = "crate::loading::raw")]
        slow: Vec<Slicer>,
        /// Wakings that the next step will report.
        wakings: Vec<Waking>,
    }
}

impl Sleep {
    pub(super) fn is_active(&self, body: Body) -> bool {
        self.regions.touch(body) || !self.settled.covers_everything() && self.settled.touch(body)
    }

    /// Drops all that is known of an agent that is being removed.
    pub(super) fn forget(&mut self, slot: u32) {
        self.stop_slow(slot);
        if let Some(until) = self.awake_until.get_mut(slot as usize) {
            *until = 0;
        }
    }

    /// It never shortens the time that an agent has already.
    pub(super) fn keep_awake_until(&mut self, slot: u32, until: u64) {
        let (all, slot) = (&mut self.awake_until, slot as usize);
        all.resize(all.len().max(slot + 1), 0);
        all[slot] = all[slot].max(until);
    }

    pub(super) fn check_loaded(&self, agents: &Agents, steps: u64) -> Result<(), Error> {
        self.regions.check_loaded().and(self.settled.check_loaded())?;
        let mut slots = self.slow.iter().flat_map(Slicer::ids);
        let are_alive = slots.all(|slot| (slot as usize) < agents.slots() && agents.handle_of(slot) != Handle::NONE);
        check_saved(are_alive && agents.sleepers.iter().all(|sleeper| sleeper.since <= steps), "sleepers")
    }
}

impl World {
    /// Sets the boxes, each as two opposite corners, in which agents stay awake from the next step on.
    /// An agent that is wholly further than `padding` outside them all does what its kind's
    /// [`Offscreen`](crate::Offscreen) says. With no regions, as at the start, everywhere is active.
    ///
    /// The regions change the result, so in a replay or a networked game they must come from the game's state and
    /// not from anyone's window.
    ///
    /// # Errors
    /// A corner or the padding is NaN or out of range, or there are over 256.
    pub fn set_active_regions(&mut self, regions: &[[[f32; 2]; 2]], padding: f32) -> Result<(), Error> {
        self.state.sleep.regions.set(regions, padding)
    }

    /// With `false`, everywhere is active from the next step on, whatever regions are set: a switch that shows what
    /// they save. It changes the result, and is saved with the world.
    pub fn set_sleeping_allowed(&mut self, allowed: bool) {
        self.state.sleep.regions.ignored = !allowed;
    }

    /// Whether the active regions are heeded, as they are at the start.
    pub fn is_sleeping_allowed(&self) -> bool {
        !self.state.sleep.regions.ignored
    }

    /// Wakes agents, and lets them ignore the active regions for `seconds` from now. `f32::INFINITY` pins them
    /// awake, and 0 ends that. Returns how many there were.
    ///
    /// # Errors
    /// `seconds` is negative or NaN.
    pub fn keep_awake<'a>(&mut self, agents: impl Into<Selection<'a>>, seconds: f32) -> Result<usize, Error> {
        check_range("the time to stay awake", seconds)?;
        let steps = self.steps_in(seconds);
        Ok(self.edit_each(agents.into(), |world, agent, place| {
            let (awake_until, slot) = (&mut world.state.sleep.awake_until, agent.slot() as usize);
            awake_until.resize(awake_until.len().max(slot + 1), 0);
            awake_until[slot] = world.state.steps + steps;
            if let (Place::Asleep(bed), 1..) = (place, steps) {
                world.wake(bed);
            }
        }))
    }

    /// To the nearest, and few enough to add to the step count.
    pub(super) fn steps_in(&self, seconds: f32) -> u64 {
        (f64::from(seconds) / f64::from(self.state.settings.step_seconds)).round().min(1e18) as u64
    }

    pub(super) fn wake_and_sleep(&mut self) {
        let mut agents = std::mem::take(&mut self.work.selected);
        self.wake_those_reached(&mut agents);
        self.move_the_slow(&mut agents);
        self.dismiss_those_outside(&mut agents);
        self.work.selected = agents;
        self.refresh_index();
        let state = &mut self.state;
        state.events.wakings.append(&mut state.sleep.wakings);
    }
}
