use super::World;
use crate::macros::reserve_total;
use crate::store::{Handle, KindId};
use serde::{Deserialize, Serialize};

/// An agent reached its goal. It is told once, and again only after it has left and come back.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Arrival {
    /// Stale already if the agent despawns on arrival.
    pub agent: Handle,
    /// Its kind.
    pub kind: KindId,
    /// Where it was.
    pub position: [f32; 2],
    /// What [`World::set_user_data`] gave it.
    pub user_data: u64,
}

/// A sleeper woke.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Waking {
    /// Who.
    pub agent: Handle,
    /// How many steps it missed.
    pub slept_steps: u64,
    /// The same, in seconds.
    pub slept: f32,
}

state! {
    /// What happened in the last step, and in the edits just before it.
    #[derive(Debug, Default, Serialize, Deserialize)]
    pub struct Events {
        pub(super) arrivals: Vec<Arrival>,
        pub(super) wakings: Vec<Waking>,
        pub(super) vanished: Vec<Handle>,
        pub(super) settled: Vec<Handle>,
        pub(super) stuck: Vec<Handle>,
        pub(super) combat: super::combat::Reports,
    }
}

impl Events {
    /// Those who reached their goal.
    pub fn arrivals(&self) -> &[Arrival] {
        &self.arrivals
    }

    /// Those who became [`Progress::Settled`](crate::Progress::Settled): the few that touch their goal, and the rest of
    /// the group as it comes to rest round them. One that despawns on arrival is never among them.
    pub fn settled(&self) -> &[Handle] {
        &self.settled
    }

    /// Those who became [`Progress::Stuck`](crate::Progress::Stuck).
    pub fn stuck(&self) -> &[Handle] {
        &self.stuck
    }

    /// Those who woke.
    pub fn wakings(&self) -> &[Waking] {
        &self.wakings
    }

    /// Those removed for leaving the active regions, by [`Offscreen::Despawn`](crate::Offscreen::Despawn).
    pub fn vanished(&self) -> &[Handle] {
        &self.vanished
    }

    /// Makes room for so many changes of progress in all.
    pub(super) fn reserve(&mut self, changes: usize) {
        [&mut self.settled, &mut self.stuck].into_iter().for_each(|agents| reserve_total(agents, changes));
    }

    pub(super) fn clear(&mut self) {
        self.arrivals.clear();
        self.wakings.clear();
        self.vanished.clear();
        self.settled.clear();
        self.stuck.clear();
    }
}

impl World {
    /// What happened in the last step. The next step replaces it.
    pub fn events(&self) -> &Events {
        &self.state.events
    }
}
