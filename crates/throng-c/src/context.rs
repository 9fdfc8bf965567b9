//! Handles as they cross the boundary.
//!
//! A mark that told all worlds apart would differ between peers and across a load. So it is made from the seed, which
//! is saved, hashed and rolled back already. Worlds of one seed count as copies of one game, and share their handles.

use crate::failure::{Failure, Outcome};
use crate::{In, ThrongHandle, ThrongStatus};
use throng::{Handle, HandleMark, KindId, World};

/// What translating needs to know of a world. The default is for values that hold no handle.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Context {
    mark: HandleMark,
    spawns: u64,
    kinds: usize,
}

impl Context {
    pub(crate) fn of(world: &World) -> Self {
        let mark = HandleMark::new(world.settings().seed);
        Self { mark, spawns: world.spawns(), kinds: world.kinds().len() }
    }

    pub(crate) fn mark(self) -> HandleMark {
        self.mark
    }

    #[inline]
    pub(crate) fn export(self, agent: Handle) -> ThrongHandle {
        self.mark.apply(agent)
    }

    /// The handle, and whether it is foreign. It has no branch, so that a list is done in vectors.
    #[inline]
    fn unmark(self, agent: ThrongHandle) -> (Handle, bool) {
        (self.mark.remove(agent), self.mark.is_foreign(agent, self.spawns))
    }

    /// A handle that this world gave out, stale or not, or 0.
    #[inline]
    pub(crate) fn import(self, name: &str, agent: ThrongHandle) -> Outcome<Handle> {
        if agent == 0 {
            return Ok(Handle::NONE);
        }
        self.own(agent).ok_or_else(|| foreign(name, agent))
    }

    /// The handle, unless it is foreign.
    #[inline]
    pub(crate) fn own(self, agent: ThrongHandle) -> Option<Handle> {
        let (own, is_foreign) = self.unmark(agent);
        (!is_foreign).then_some(own)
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
