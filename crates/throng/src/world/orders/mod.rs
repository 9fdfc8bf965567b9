//! Orders: what a selection has been told, and how far each of its members has got.

mod definition;
mod duties;
mod formation;
mod giving;
mod marching;
mod places;
mod saved;
mod step;

pub use definition::{Action, Formation, Order};
pub(super) use duties::Duties;

use super::registry::Registry;
use crate::macros::Scratch;
use crate::store::{Handle, Steering};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Phase {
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
struct Member {
    agent: Handle,
    /// The steering that it was last given.
    given: Steering,
    /// Its offset from the middle of all when the order was given, and its place once those are laid out.
    offset: [f32; 2],
    place: [f32; 2],
    phase: Phase,
}

state! {
    #[derive(Debug, Serialize)]
    struct Task {
        order: Order,
        members: Vec<Member>,
        /// Where a patrol turns back to.
        origin: [f32; 2],
        /// The radius of the widest member.
        widest: f32,
        /// Once the places are laid out, the longest walk from their middle to one of them.
        reach: Option<f32>,
        /// The least that the gaps to the places have added up to, and the step in which that or a phase last changed.
        least_gap: f32,
        changed_at: u64,
        /// How many have carried it out.
        done: u32,
    }
}

state! {
    #[derive(Debug, Default, Serialize)]
    pub(super) struct Orders {
        tasks: Registry<Task>,
        pub(super) duties: Duties,
        #[serde(skip)]
        work: Scratch<Work>,
    }
}

#[derive(Debug, Default)]
struct Work {
    due: Vec<u32>,
    /// Beside a task's members.
    looks: Vec<marching::Look>,
    layout: formation::Layout,
    trade: places::Trade,
}

heap_bytes!(Work { due, looks, layout, trade });

impl Task {
    /// From one place to the next, in world units.
    fn spacing(&self) -> f32 {
        2.0 * self.widest * self.order.spacing
    }
}

impl Default for Task {
    fn default() -> Self {
        let (order, members, origin, widest, reach, changed_at, done) = Default::default();
        Self { order, members, origin, widest, reach, least_gap: f32::MAX, changed_at, done }
    }
}
