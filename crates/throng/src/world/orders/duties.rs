//! Which orders each agent has.

use crate::combat::Command;
use crate::store::Handle;
use serde::Serialize;

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(super) struct Duty {
    /// Whose it is. For a later user of the slot it counts as none.
    pub(super) agent: Handle,
    /// The orders from `first` to `last` that name the agent still hold.
    pub(super) first: u32,
    pub(super) last: u32,
    /// The one that it is carrying out, and what that asks of its behaviour and its weapons.
    pub(super) current: Option<u32>,
    pub(super) command: Command,
}

state! {
    #[derive(Debug, Default, Serialize)]
    pub(in crate::world) struct Duties {
        pub(super) by_slot: Vec<Duty>,
    }
}

impl Duties {
    #[inline]
    pub(super) fn of(&self, agent: Handle) -> Option<&Duty> {
        self.by_slot.get(agent.slot() as usize).filter(|duty| duty.agent == agent)
    }

    pub(super) fn of_mut(&mut self, agent: Handle) -> Option<&mut Duty> {
        self.by_slot.get_mut(agent.slot() as usize).filter(|duty| duty.agent == agent)
    }

    #[inline]
    pub(in crate::world) fn command(&self, agent: Handle) -> Command {
        self.of(agent).map_or(Command::Free, |duty| duty.command)
    }

    /// Adds the newest order to an agent's, or replaces them with it.
    pub(super) fn assign(&mut self, agent: Handle, order: u32, is_queued: bool) {
        let fresh = Duty { agent, first: order, last: order, current: None, command: Command::Free };
        let duty = self.of(agent).filter(|_| is_queued).map_or(fresh, |&duty| Duty { last: order, ..duty });
        *crate::combat::slot_in(&mut self.by_slot, agent.slot()) = duty;
    }

    /// Ends all of an agent's orders.
    #[inline]
    pub(in crate::world) fn dismiss(&mut self, agent: Handle) {
        if let Some(duty) = self.of_mut(agent) {
            *duty = Duty::default();
        }
    }
}
