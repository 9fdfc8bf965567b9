//! Combat's place in a world: its state, and its hooks in the step and in spawning.

mod appearance;
mod armory;
mod behaving;
mod commands;
mod deployment;
mod facings;
mod firing;
mod lasting;
mod loadouts;
mod performance;
mod performing;
mod pools;
mod reports;
mod saved;
mod structures;
mod updating;
mod view;
mod vitals;
mod weapons;
mod wounds;

use super::events::Reports;
pub(super) use appearance::{Appearances, Condition};
pub(super) use structures::Structures;

use super::World;
use crate::Error;
use crate::combat::time::Tick;
use crate::combat::{
    Areas, Behaviors, Budget, Choice, Collection, Contacts, Decision, Definitions, Healths, Hit, Pickups, Projectiles,
    Targeter, WeaponId,
};
use crate::error::check_saved;
use crate::exec::Workers;
use crate::macros::{Scratch, reserve_total};
use crate::random::Random;
use crate::store::{Agents, Handle};
use armory::Armory;
use facings::Facings;
use loadouts::Loadout;
use serde::Serialize;

/// Each use of the world's seed draws from a sequence of its own.
#[derive(Clone, Copy)]
enum Draw {
    Criticals = 1,
    Thoughts,
    Targets,
    Shots,
    Loot,
    Bursts,
}

impl Draw {
    fn random(self, seed: u64, [first, second, third]: [u64; 3]) -> Random {
        Random::keyed(seed, &[self as u64, first, second, third])
    }
}

/// What one stage of combat hands to the next.
#[derive(Debug, Default)]
struct Work {
    /// Offered, and not yet landed.
    hits: Vec<Hit>,
    fatal_hits: Vec<Hit>,
    /// Those to attack, and how many times.
    decisions: Vec<(Decision, u32)>,
    /// The place in the armoury and the row of each weapon that is ready.
    ready: Vec<(u32, u32)>,
    targeter: Targeter,
    budget: Budget,
    choices: Vec<Choice>,
    collections: Vec<Collection>,
}

heap_bytes!(Work { hits, fatal_hits, decisions, ready, targeter, budget, choices, collections });

state! {
    #[derive(Debug, Serialize)]
    pub(super) struct Combat {
        /// By kind.
        loadouts: Definitions<Loadout>,
        #[serde(serialize_with = "crate::loading::raw")]
        healths: Healths,
        #[serde(serialize_with = "crate::loading::raw")]
        behaviors: Behaviors,
        /// By behaviour and then by state, the weapon that was added for its attack.
        state_weapons: Definitions<Vec<Option<WeaponId>>>,
        armory: Armory,
        facings: Facings,
        pub(super) structures: Structures,
        #[serde(serialize_with = "crate::loading::raw")]
        projectiles: Projectiles,
        #[serde(serialize_with = "crate::loading::raw")]
        areas: Areas,
        #[serde(serialize_with = "crate::loading::raw")]
        contacts: Contacts,
        #[serde(serialize_with = "crate::loading::raw")]
        pickups: Pickups,
        /// What has happened since the last step ended, which the next one to end will tell.
        reports: Reports,
        #[serde(skip)]
        work: Scratch<Work>,
    }
}

impl Default for Combat {
    fn default() -> Self {
        Self::new(0)
    }
}

impl Combat {
    pub(super) fn new(seed: u64) -> Self {
        let healths = Healths::noting_paces(Draw::Criticals.random(seed, [0; 3]).bits());
        let behaviors = Behaviors::new(Draw::Thoughts.random(seed, [0; 3]).bits());
        let (loadouts, state_weapons, armory, facings, projectiles, areas, contacts, pickups, reports, work) =
            Default::default();
        Self {
            loadouts,
            healths,
            behaviors,
            state_weapons,
            armory,
            facings,
            structures: Structures::default(),
            projectiles,
            areas,
            contacts,
            pickups,
            reports,
            work,
        }
    }

    /// Whether anything is in play that must meet agents on their way.
    pub(super) fn has_sweeps(&self) -> bool {
        !(self.projectiles.is_empty() && self.areas.is_empty())
    }

    /// Makes room in the lists that the definitions so far will fill.
    pub(super) fn reserve(&mut self, agents: usize) {
        let work = &mut self.work.0;
        if self.loadouts.iter().any(|loadout| loadout.vitals.is_some()) {
            self.healths.reserve(agents);
            self.reports.reserve(agents);
            reserve_total(&mut work.collections, agents);
            reserve_total(&mut work.hits, agents);
            reserve_total(&mut work.fatal_hits, agents);
        }
        if self.loadouts.iter().any(|loadout| loadout.behavior.is_some()) {
            self.behaviors.reserve_for_world(agents);
            reserve_total(&mut work.decisions, agents);
        }
        if !self.armory.rigs.is_empty() {
            self.projectiles.reserve_victims(agents);
            self.areas.reserve_victims(agents);
            work.targeter.reserve(agents);
        }
        self.contacts.reserve(agents);
        let weapons = self.loadouts.iter().flat_map(|loadout| &loadout.weapons).map(Vec::len).max().unwrap_or(0);
        self.armory.reserve(agents * weapons);
        reserve_total(&mut work.ready, (agents * weapons).min(crate::error::ID_LIMIT));
    }

    /// The parts that are not named here checked themselves as they were read.
    pub(super) fn finish_loading(&mut self, agents: &Agents) -> Result<(), Error> {
        self.behaviors.drop_given_steerings();
        check_saved(self.behaviors.agents().all(|agent| agents.contains(agent)), "behaviours")?;
        check_saved(self.healths.agents().all(|agent| agents.contains(agent)), "health")?;
        self.armory.check_loaded()?;
        for (rig, weapon) in self.armory.rigs.iter().zip(0..) {
            rig.projectile.into_iter().for_each(|kind| self.projectiles.credit(kind, WeaponId(weapon)));
        }
        self.facings.check_loaded()?;
        let weapons = self.loadouts.iter().flat_map(|loadout| loadout.weapons.iter().flatten());
        let all_exist =
            weapons.chain(self.state_weapons.iter().flatten().flatten()).all(|&id| self.armory.rig(id).is_ok());
        check_saved(all_exist, "kinds' weapons")
    }
}

impl World {
    fn tick(&self) -> Tick {
        Tick::new(self.state.settings.step_seconds)
    }

    /// The part of the step after moving. Each kind of attack lands before the next is made, so none is spent on the dead.
    pub(super) fn fight(&mut self, workers: Workers<'_>) {
        let tick = self.tick();
        self.run_effects(tick);
        self.note_facings();

        let (view, combat) = self.split_for_combat();
        combat.armory.restore_lasting(combat.projectiles, combat.areas);
        combat.projectiles.advance(&view, tick, workers, &mut combat.work.0.hits);
        self.land_hits();

        self.fire_weapons(tick, workers);
        self.fire_attacks_of_states();
        self.land_hits();

        let (view, combat) = self.split_for_combat();
        combat.areas.advance(&view, tick, workers, &mut combat.work.0.hits);
        self.land_hits();

        let (view, combat) = self.split_for_combat();
        let is_of_kind = |agent: Handle, kind| view.agents.kinds.is_a(view.agents.kind_of(agent.slot()), kind);
        combat.contacts.advance(&view, tick, is_of_kind, &mut combat.work.0.hits);
        self.land_hits();

        self.bury_the_dead();
        let (view, combat) = self.split_for_combat();
        combat.pickups.advance(&view, tick, &mut combat.work.0.collections);
        self.publish_reports();
        self.work.motion_bound_squared = None;
    }

    /// A despawn's hook.
    pub(super) fn discharge(&mut self, agent: Handle) {
        self.demolish(agent);
        let combat = &mut self.state.combat;
        combat.healths.forget(agent);
        combat.behaviors.forget(agent);
        combat.armory.forget(agent);
        combat.facings.forget(agent);
        combat.pickups.fit_magnet(agent, None);
    }

    /// The hook of a waking, and of a revival.
    pub(super) fn rejoin_the_fight(&mut self, agent: Handle) {
        let Combat { behaviors, armory, projectiles, areas, .. } = &mut self.state.combat;
        behaviors.wake(agent);
        // What they put in play ends while their owner is asleep or dead.
        armory.renew_lasting(agent, |_| true, projectiles, areas);
    }
}
