//! Routes whose cost follows the agents, and not the map.
//!
//! A route is a flow field that covers only corridors, from where its followers are to its goals. One that finds its cell
//! unknown or outdated asks for a search, and those are served within one budget of work for each step. A search is
//! coarse (`corridor`) and then fine (`march`), and adds to the route's `sheet`.

mod corridor;
mod jams;
mod key;
mod march;
mod mending;
mod reader;
mod reading;
mod regions;
mod saved;
mod sector;
mod seeds;
mod serving;
mod sheet;
mod solver;
mod tracing;

use serde::Serialize;

use crate::macros::Scratch;
use crate::tiles::Frame;
pub(crate) use jams::HELD_UP;
use jams::Jams;
pub(crate) use key::{Destination, RouteKey};
pub(crate) use reader::Reader;
pub(crate) use reading::{Lead, Reading};
use serving::Queue;
use sheet::Sheet;
use solver::Solver;
pub(crate) use tracing::OFF_CENTER;

state! {
    #[derive(Debug, Serialize)]
    pub(crate) struct Route {
        key: RouteKey,
        /// As they were when one last changed cell.
        goals: Vec<[f32; 2]>,
        sheet: Sheet,
        /// Cells with at least so many tiles left are about to be outdated, and the step in which some last were.
        spoiled_from: f32,
        spoiled_at: u64,
        /// The least that was left for a follower in a jam, in this survey and in the one before, in tiles.
        jammed_from: [f32; 2],
        jammed: u32,
        /// The step after which it is dropped, unless a follower is found.
        kept_until: u64,
    }
}

state! {
    #[derive(Debug, Default, Serialize)]
    pub(crate) struct Routes {
        /// In the order of keys.
        all: Vec<Route>,
        pub(crate) jams: Jams,
        /// Work that searches have done beyond the budgets so far.
        debt: u64,
        /// Those of the walls that the routes were last checked against.
        frame: Option<Frame>,
        revision: u64,
        #[serde(skip)]
        work: Scratch<Work>,
    }
}

#[derive(Debug, Default)]
struct Work {
    solver: Solver,
    queue: Queue,
    goals: Vec<[f32; 2]>,
    /// A few routes that have been dropped, for their memory.
    spare: Vec<Route>,
}

heap_bytes!(Work { solver, queue, goals, spare });

impl Routes {
    /// Whether a survey would have nothing to do.
    pub(crate) fn is_idle(&self) -> bool {
        self.all.is_empty() && self.jams.all.is_empty()
    }

    #[inline]
    fn place_of(&self, key: RouteKey) -> Result<usize, usize> {
        self.all.binary_search_by(|route| route.key.cmp(&key))
    }

    #[inline]
    fn get(&self, key: RouteKey) -> Option<&Route> {
        self.place_of(key).ok().map(|place| &self.all[place])
    }
}
