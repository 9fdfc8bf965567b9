//! What each kind of agent is given when it is spawned.

use super::World;
use crate::combat::{BehaviorId, VitalsId, WeaponId};
use crate::store::{Handle, KindId, Kinds, Selection};
use serde::Serialize;

/// What is unset comes from the kind's parent.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(in crate::world) struct Loadout {
    pub(super) vitals: Option<VitalsId>,
    pub(super) behavior: Option<BehaviorId>,
    pub(super) weapons: Option<Vec<WeaponId>>,
}

heap_bytes!(Loadout { vitals, behavior, weapons });

/// A part of the loadout of the nearest kind, from `kind` up, that has it.
fn inherited<'a, T>(
    loadouts: &'a [Loadout],
    kinds: &Kinds,
    kind: KindId,
    part: impl Fn(&'a Loadout) -> Option<T>,
) -> Option<T> {
    kinds.lineage(kind).find_map(|kind| part(loadouts.get(kind.index())?))
}

impl World {
    /// A spawn's hook. A loadout that names what does not exist can only come from a damaged save, and is passed over.
    pub(in crate::world) fn enlist(&mut self, agent: Handle) {
        let (agents, combat) = (&self.state.agents, &mut self.state.combat);
        if combat.loadouts.is_empty() {
            return;
        }
        let (loadouts, kinds, kind) = (&*combat.loadouts, &agents.kinds, agents.kind_of(agent.slot()));
        if let Some(vitals) = inherited(loadouts, kinds, kind, |loadout| loadout.vitals) {
            _ = combat.healths.enroll(agent, vitals);
        }
        if let Some(behavior) = inherited(loadouts, kinds, kind, |loadout| loadout.behavior) {
            _ = combat.behaviors.enroll(agent, behavior, kinds.all()[kind.index()].steering);
        }
        if let Some(weapons) = inherited(loadouts, kinds, kind, |loadout| loadout.weapons.as_ref()) {
            weapons.iter().for_each(|&weapon| combat.armory.mount(&[agent], weapon));
        }
    }

    /// The living agents that take a part of their loadout from `kind`, or would if it were set, in spawn order.
    pub(super) fn heirs(&self, kind: KindId, is_set: impl Fn(&Loadout) -> bool) -> Vec<Handle> {
        let (agents, mut heirs) = (&self.state.agents, Vec::new());
        self.select(Selection::all().kind(kind), &mut heirs);
        heirs.retain(|agent| {
            let mut below = agents.kinds.lineage(agents.kind_of(agent.slot())).take_while(|&own| own != kind);
            !below.any(|own| self.state.combat.loadouts.get(own.index()).is_some_and(&is_set))
        });
        heirs
    }
}
