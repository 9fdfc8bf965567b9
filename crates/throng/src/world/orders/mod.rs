//! Orders: what a selection has been told, and how far each of its members has got.

mod definition;
mod duties;
mod formation;
mod giving;
mod look;
mod marching;
mod places;
mod saved;
mod step;
mod task;

pub use definition::{Action, Formation, Order};
pub(super) use duties::Duties;

use super::registry::Registry;
use crate::macros::Scratch;
use serde::Serialize;
use task::Task;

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
    looks: Vec<look::Look>,
    layout: formation::Layout,
    trade: places::Trade,
}

heap_bytes!(Work { due, looks, layout, trade });
