//! One order as it is carried out, and its members.

use super::definition::Order;
use crate::store::{Handle, Steering};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Phase {
    /// It has earlier orders to carry out.
    #[default]
    Queued,
    /// On the way that all share.
    Travelling,
    /// It goes straight to its own place, or stands on it.
    Forming,
    /// It has come near, and goes round a wall to its own place.
    Rounding,
    /// It has carried out the order, or no longer has it.
    Gone,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Member {
    pub(super) agent: Handle,
    /// The steering that it was last given.
    pub(super) given: Steering,
    /// Its offset from the middle of all when the order was given, and its place once those are laid out.
    pub(super) offset: [f32; 2],
    pub(super) place: [f32; 2],
    pub(super) phase: Phase,
}

state! {
    #[derive(Debug, Serialize)]
    pub(super) struct Task {
        pub(super) order: Order,
        pub(super) members: Vec<Member>,
        /// Where a patrol turns back to.
        pub(super) origin: [f32; 2],
        /// The radius of the widest member.
        pub(super) widest: f32,
        /// Once the places are laid out, the longest walk from their middle to one of them.
        pub(super) reach: Option<f32>,
        /// The least that the gaps to the places have added up to, and the step in which that or a phase last changed.
        pub(super) least_gap: f32,
        pub(super) changed_at: u64,
        /// How many have carried it out.
        pub(super) done: u32,
    }
}

impl Task {
    /// From one place to the next, in world units.
    pub(super) fn spacing(&self) -> f32 {
        2.0 * self.widest * self.order.spacing
    }
}

impl Default for Task {
    fn default() -> Self {
        let (order, members, origin, widest, reach, changed_at, done) = Default::default();
        Self { order, members, origin, widest, reach, least_gap: f32::MAX, changed_at, done }
    }
}
