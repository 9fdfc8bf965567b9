//! Handles as they cross the boundary.
//!
//! The library numbers every world's agents alike, so one world's handle would name an agent of the next. A mark
//! that told all worlds apart would differ between peers and across a load. So the mark is made from the seed, which
//! is saved, hashed and rolled back already: it is added to a handle's serial on the way out, and taken off on the
//! way in. Worlds of one seed count as copies of one game, and share their handles.

use crate::failure::{Failure, Outcome};
use crate::{In, ThrongHandle, ThrongStatus};
use throng::{Handle, KindId, World};

/// A handle's serial lies above these.
const SLOT_BITS: u32 = Handle::from_bits(u64::MAX).slot().count_ones();
/// 2^64 over the golden ratio, which sends neighbouring seeds far apart.
const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;

/// What translating needs to know of a world. The default is for values that hold no handle.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Context {
    /// Under 2^63, so that marked handles still sort in spawn order.
    mark: u64,
    spawns: u64,
    kinds: usize,
}

impl Context {
    pub(crate) fn of(world: &World) -> Self {
        let mark = world.settings().seed.wrapping_mul(SPREAD) >> (SLOT_BITS + 1) << SLOT_BITS;
        Self { mark, spawns: world.spawns(), kinds: world.kinds().len() }
    }

    #[inline]
    pub(crate) fn export(self, agent: Handle) -> ThrongHandle {
        if agent == Handle::NONE { 0 } else { agent.to_bits().wrapping_add(self.mark) }
    }

    /// The handle, and whether it is foreign. It has no branch, so that a list is done in vectors.
    #[inline]
    fn unmark(self, agent: ThrongHandle) -> (Handle, bool) {
        let bits = agent.wrapping_sub(self.mark);
        let is_foreign = (agent != 0) & ((bits >> SLOT_BITS).wrapping_sub(1) >= self.spawns);
        (Handle::from_bits(if agent == 0 { 0 } else { bits }), is_foreign)
    }

    /// A handle that this world gave out, stale or not, or 0.
    #[inline]
    pub(crate) fn import(self, name: &str, agent: ThrongHandle) -> Outcome<Handle> {
        if agent == 0 {
            return Ok(Handle::NONE);
        }
        let (own, is_foreign) = self.unmark(agent);
        if is_foreign { Err(foreign(name, agent)) } else { Ok(own) }
    }

    /// Replaces `out` with the caller's list of handles.
    pub(crate) fn import_list(self, agents: In<ThrongHandle>, count: usize, out: &mut Vec<Handle>) -> Outcome {
        let (agents, mut any_foreign) = (agents.list("agents", count)?, false);
        out.clear();
        out.extend(agents.iter().map(|&agent| {
            let (agent, is_foreign) = self.unmark(agent);
            any_foreign |= is_foreign;
            agent
        }));
        if any_foreign {
            for (place, &agent) in agents.iter().enumerate() {
                self.import(&format!("item {place} of agents"), agent)?;
            }
        }
        Ok(())
    }

    pub(crate) fn kind(self, kind: u32) -> Outcome<KindId> {
        if (kind as usize) < self.kinds { Ok(KindId(kind)) } else { Err(Failure::unknown("kind", kind)) }
    }
}

#[cold]
fn foreign(name: &str, agent: ThrongHandle) -> Failure {
    Failure::new(ThrongStatus::ForeignHandle, format!("{name} is {agent:#x}, which this world never gave out"))
}

pub(crate) fn stale() -> Failure {
    Failure::new(ThrongStatus::StaleHandle, "the handle is stale: what it named is gone")
}

/// The agent of a call that is about just one.
pub(crate) fn living(world: &World, agent: ThrongHandle) -> Outcome<Handle> {
    Some(Context::of(world).import("agent", agent)?).filter(|&agent| world.contains(agent)).ok_or_else(stale)
}
