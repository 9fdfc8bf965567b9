//! What behaviours read of the agents, beyond what all combat does.

use crate::Layers;
use crate::combat::stage::disc_round;
use crate::combat::{Arena, Stage};
use crate::index::{Body, SpatialIndex};
use crate::store::{Handle, Steering};
use bytemuck::{Pod, Zeroable};

#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C, align(16))]
pub(crate) struct Disc {
    pub(crate) center: [f32; 2],
    pub(crate) radius: f32,
    pub(crate) id: u32,
}

/// The steering that an agent moves by.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Steered {
    pub(crate) steering: Steering,
    /// Whether its behaviour gave it that in place of the game's orders.
    pub(crate) is_off_orders: bool,
}

/// What an agent's order asks of its behaviour and its weapons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Command {
    /// It has no order.
    #[default]
    Free,
    /// Mind no target.
    Ignore,
    /// Keep to the order while there is no target.
    Fight,
    /// Do not move.
    Hold,
    /// Mind only this one.
    Attack(Handle),
}

pub(crate) trait Thinkers: Stage {
    #[inline(always)]
    fn command(&self, _agent: Handle) -> Command {
        Command::Free
    }
    /// Whether one that chases another must go round walls. `is_routed` is whether it does so far.
    #[inline(always)]
    fn needs_route(&self, _id: u32, _target: u32, _is_routed: bool) -> bool {
        false
    }
    /// As `id_of`, for whoever is in a slot that is in use.
    fn id_in(&self, slot: u32) -> Option<u32>;
    /// Whether the one that `id_in` found is `agent`, and not a later user of its slot.
    fn is_still(&self, agent: Handle, id: u32) -> bool;
    /// `None` where the game keeps the steerings itself.
    fn steered(&self, id: u32) -> Option<Steered>;
    /// Adds each agent on `layers`, in any order.
    fn list_on(&self, layers: Layers, discs: &mut Vec<Disc>);
    /// Writes the positions of those of `ids` that are not `u32::MAX`.
    fn locate_all(&self, ids: &[u32], [x, y]: [&mut [f32]; 2]) {
        for ((&id, x), y) in ids.iter().zip(x).zip(y).filter(|((id, _), _)| **id != u32::MAX) {
            [*x, *y] = self.position(id).into();
        }
    }
    #[inline(always)]
    fn radius(&self, id: u32) -> f32 {
        self.body(id).radius
    }
    /// The body that `list_on` gave a disc for.
    #[inline(always)]
    fn body_of(&self, disc: &Disc) -> Body {
        self.body(disc.id)
    }
    /// Asks for the memory that a thought of this agent's will read, with or without its steering.
    fn prefetch_thinker(&self, _id: u32, _with_steering: bool) {}
}

impl<I: SpatialIndex> Thinkers for Arena<'_, I> {
    #[inline]
    fn id_in(&self, slot: u32) -> Option<u32> {
        self.index().get(slot).map(|_| slot)
    }

    #[inline]
    fn is_still(&self, agent: Handle, id: u32) -> bool {
        self.handle(id) == agent
    }

    fn steered(&self, _: u32) -> Option<Steered> {
        None
    }

    fn list_on(&self, layers: Layers, discs: &mut Vec<Disc>) {
        self.index().find_all(layers, |id, body| {
            let (center, radius) = disc_round(body);
            discs.push(Disc { center: center.into(), radius, id });
        });
    }
}
