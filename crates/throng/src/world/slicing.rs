//! Time slicing for the game's own systems.

use super::World;
use crate::Error;
use crate::clock::Slicer;
use crate::error::check_saved;
use crate::macros::reserve_total;
use crate::store::{Agents, Filter, Handle, SliceId};
use serde::{Deserialize, Serialize};

/// One agent's turn in a time-sliced system.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AgentTurn {
    /// Whose turn it is.
    pub agent: Handle,
    /// Steps since its last turn, or since it was spawned or the system was added. Time asleep counts.
    pub elapsed_steps: u64,
    /// The same, in seconds.
    pub elapsed: f32,
}

state! {
    #[derive(Debug, Serialize)]
    pub(super) struct Slice {
        pub(super) filter: Filter,
        /// Holds the slots of the agents that pass the filter.
        #[serde(serialize_with = "crate::loading::raw")]
        pub(super) slicer: Slicer,
        /// By slot: the step count at its last turn.
        pub(super) last_turn: Vec<u64>,
        pub(super) turns: Vec<AgentTurn>,
    }
}

impl Slice {
    fn refile(&mut self, agents: &Agents, slot: u32) {
        if agents.passes(slot, &self.filter) {
            self.slicer.insert(slot).expect("a slot is below 2^24");
        } else {
            self.slicer.remove(slot);
        }
    }
}

state! {
    #[derive(Debug, Default, Serialize)]
    pub(super) struct Slices {
        pub(super) all: Vec<Slice>,
    }
}

impl Slices {
    /// Starts the clocks of a new agent.
    pub(super) fn start(&mut self, slot: u32, steps: u64) {
        for Slice { last_turn, .. } in &mut self.all {
            last_turn.resize(last_turn.len().max(slot as usize + 1), 0);
            last_turn[slot as usize] = steps;
        }
    }

    /// To be called when an agent is new, or its layers or its sleep have changed.
    pub(super) fn refile(&mut self, agents: &Agents, slot: u32) {
        self.all.iter_mut().for_each(|slice| slice.refile(agents, slot));
    }

    pub(super) fn forget(&mut self, slot: u32) {
        self.all.iter_mut().for_each(|slice| _ = slice.slicer.remove(slot));
    }

    pub(super) fn reserve(&mut self, slots: usize) -> Result<(), Error> {
        self.all.iter_mut().try_for_each(|slice| {
            reserve_total(&mut slice.last_turn, slots);
            slice.slicer.reserve(slots)
        })
    }

    pub(super) fn check_loaded(&self, agents: &Agents, steps: u64) -> Result<(), Error> {
        self.all.iter().try_for_each(|Slice { slicer, last_turn, .. }| {
            let fits = last_turn.len() == agents.slots() && slicer.ids().all(|slot| (slot as usize) < agents.slots());
            check_saved(fits && last_turn.iter().all(|&last| last <= steps), "time slices")
        })
    }
}

impl World {
    /// Adds a system that gives each agent that passes `filter` one turn in every `period` steps, and each step an
    /// even share of them. After a step, [`turns`](Self::turns) says whose turn it is.
    ///
    /// # Errors
    /// `period` is 0 or over 65,535, or the filter's kind does not exist.
    pub fn add_slice(&mut self, filter: impl Into<Filter>, period: u32) -> Result<SliceId, Error> {
        let (filter, agents) = (filter.into(), &self.state.agents);
        filter.kind.map(|kind| agents.kinds.get(kind)).transpose()?;
        let last_turn = vec![self.state.steps; agents.slots()];
        let mut slice = Slice { filter, slicer: Slicer::new(period)?, last_turn, turns: Vec::new() };
        agents.handles().for_each(|agent| slice.refile(agents, agent.slot()));
        self.state.slices.all.push(slice);
        Ok(SliceId(self.state.slices.all.len() as u32 - 1))
    }

    /// The agents whose turn came in the last step. A system that does not exist has none.
    pub fn turns(&self, slice: SliceId) -> &[AgentTurn] {
        self.state.slices.all.get(slice.index()).map_or(&[], |slice| &slice.turns)
    }

    pub(super) fn deal_turns(&mut self) {
        let (agents, steps, step_seconds) = (&self.state.agents, self.state.steps, self.state.settings.step_seconds);
        for Slice { slicer, last_turn, turns, .. } in &mut self.state.slices.all {
            turns.clear();
            slicer.step(|turn| {
                let elapsed_steps = steps - std::mem::replace(&mut last_turn[turn.id as usize], steps);
                let (agent, elapsed) = (agents.handle_of(turn.id), elapsed_steps as f32 * step_seconds);
                turns.push(AgentTurn { agent, elapsed_steps, elapsed });
            });
        }
    }
}
