//! What combat has done to agents, as drawing reads it.

use super::World;
use super::facings::Facings;
use crate::combat::{Behaviors, Healths, Statuses};
use crate::store::{Handle, SlotSet};

/// What hits and effects have done to an agent.
#[derive(Clone, Copy)]
pub(in crate::world) struct Condition {
    /// From 0 to 1; 1 if it has no vitals.
    pub(in crate::world) health: f32,
    /// The step count just after it was last hurt.
    pub(in crate::world) hurt_at: Option<u64>,
    pub(in crate::world) statuses: Statuses,
}

impl Condition {
    pub(in crate::world) const UNTOUCHED: Self = Self { health: 1.0, hurt_at: None, statuses: Statuses::NONE };

    #[inline(always)]
    pub(in crate::world) fn is_stunned(&self) -> bool {
        self.statuses.matches(Statuses::STUN)
    }
}

/// The parts of combat that show. Any thread may read them.
#[derive(Clone, Copy)]
pub(in crate::world) struct Appearances<'a> {
    healths: &'a Healths,
    behaviors: &'a Behaviors,
    facings: &'a Facings,
    step_micros: u64,
}

impl World {
    pub(in crate::world) fn appearances(&self) -> Appearances<'_> {
        let super::Combat { healths, behaviors, facings, .. } = &self.state.combat;
        Appearances { healths, behaviors, facings, step_micros: self.tick().micros }
    }
}

impl Appearances<'_> {
    /// The condition of an agent in any other slot is `UNTOUCHED`.
    #[inline(always)]
    pub(in crate::world) fn touched(&self) -> &SlotSet {
        self.healths.touched()
    }

    /// Fills `set` with the slots of the dead, the stunned and those hurt since the step count was `steps`. If that
    /// would take reading over `most` lives, it has all the `touched`.
    pub(in crate::world) fn find_struck(&self, steps: u64, most: usize, set: &mut SlotSet) {
        let (hurts, since) = (self.healths.last_hurts(), steps.saturating_mul(self.step_micros));
        if hurts.len() > most {
            return set.clone_from(self.touched());
        }
        set.clone_from(self.healths.helpless());
        hurts.filter(|(_, at)| (since..u64::MAX).contains(at)).for_each(|(slot, _)| set.set(slot, true));
    }

    /// Whether any agent has one of these statuses.
    pub(in crate::world) fn shows_any(&self, statuses: Statuses) -> bool {
        self.healths.shows_any(statuses)
    }

    /// The first of two requests.
    #[inline(always)]
    pub(in crate::world) fn prefetch_entry(&self, slot: u32) {
        self.healths.prefetch_entry(slot);
    }

    #[inline(always)]
    pub(in crate::world) fn prefetch_condition(&self, agent: Handle) {
        self.healths.prefetch(agent);
    }

    #[inline(always)]
    pub(in crate::world) fn condition(&self, agent: Handle) -> Condition {
        let health = self.healths.health(agent);
        Condition {
            health: health.map_or(1.0, |health| health.share()),
            hurt_at: health.and(self.healths.hurt_at(agent)).map(|at| at / self.step_micros),
            statuses: self.healths.statuses(agent),
        }
    }

    /// The `animation` of every state of every behaviour.
    pub(in crate::world) fn animations(&self) -> impl Iterator<Item = u32> {
        self.behaviors.definitions().iter().flat_map(|behavior| &behavior.states).map(|state| state.animation)
    }

    /// Whether the agent in a slot has an [`animation`](Self::animation), at less cost.
    #[inline(always)]
    pub(in crate::world) fn is_animated(&self, slot: u32) -> bool {
        self.behaviors.is_animated(slot)
    }

    /// The `animation` of an agent's state, if it is not 0, and the step count when that state began.
    #[inline(always)]
    pub(in crate::world) fn animation(&self, agent: Handle) -> Option<(u32, u64)> {
        let (state, began) = self.behaviors.current(agent)?;
        (state.animation != 0).then(|| (state.animation, began / self.step_micros))
    }

    /// No agent in this slot or a later one has a fixed facing.
    #[inline(always)]
    pub(in crate::world) fn slots_with_facings(&self) -> usize {
        self.facings.by_slot.len()
    }

    /// What [`World::face`] set for the agent in a slot, if anything.
    #[inline(always)]
    pub(in crate::world) fn fixed_facing(&self, slot: u32) -> Option<[f32; 2]> {
        self.facings.fixed(slot)
    }
}
