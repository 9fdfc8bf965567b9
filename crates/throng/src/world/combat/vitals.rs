//! Health, as the host defines, reads and changes it.

use super::view::way_back;
use super::{Combat, World};
use crate::Error;
use crate::combat::{Damage, Effect, Health, Hit, Shot, Statuses, Vitals, check_healing, check_health};
use crate::store::{Handle, KindId, Selection};
use crate::world::desired::Surroundings;
use glam::Vec2;

/// The host's hits land, and their dead are taken away, this many at a time, while they are still in the cache.
const BATCH: usize = 256;

impl Combat {
    #[inline]
    pub(in crate::world) fn health(&self, agent: Handle) -> Option<Health> {
        self.healths.health(agent)
    }

    /// Multiplies a new agent's health and its maximum, which stay above 0.
    pub(in crate::world) fn scale_health(&mut self, agent: Handle, factor: f32) {
        if let Some(health) = self.health(agent).filter(|health| health.maximum.is_finite()) {
            let scaled = (health.maximum * factor).clamp(f32::MIN_POSITIVE, f32::MAX);
            self.healths.refill(agent, scaled, scaled);
        }
    }
}

impl World {
    /// Gives health to a kind, and to the kinds below it that have none of their own. Called again, it changes the
    /// definition: the living keep their health and maximum, and take the rest.
    ///
    /// An agent without vitals is still hit and takes effects, but never dies, so a game can keep health itself.
    ///
    /// # Errors
    /// A value is out of range, or the kind, its loot or the kind that it splits into does not exist.
    pub fn set_vitals(&mut self, kind: KindId, vitals: Vitals) -> Result<(), Error> {
        let (kinds, combat) = (&self.state.agents.kinds, &mut self.state.combat);
        [Some(kind), vitals.splits_into].into_iter().flatten().try_for_each(|kind| kinds.get(kind).map(drop))?;
        if let Some(loot) = vitals.loot.filter(|&loot| combat.pickups.definition(loot).is_none()) {
            return Err(Error::Unknown { name: "kind of pickup", id: loot.0.into() });
        }
        if let Some(id) = combat.loadouts.get(kind.index()).and_then(|loadout| loadout.vitals) {
            return combat.healths.redefine(id, vitals);
        }
        let id = combat.healths.define(vitals)?;
        combat.loadouts.entry(kind.0).vitals = Some(id);
        for agent in self.heirs(kind, |loadout| loadout.vitals.is_some()) {
            self.state.combat.healths.enroll(agent, id)?;
        }
        self.update_paces();
        Ok(())
    }

    /// The vitals that were set for this very kind.
    pub fn vitals(&self, kind: KindId) -> Option<&Vitals> {
        self.state.combat.healths.definition(self.state.combat.loadouts.get(kind.index())?.vitals?)
    }

    /// An agent's health, or `None` if it has no vitals or the handle is stale.
    #[inline]
    pub fn health(&self, agent: Handle) -> Option<Health> {
        self.state.combat.health(agent)
    }

    /// The statuses of the effects on an agent.
    #[inline]
    pub fn statuses(&self, agent: Handle) -> Statuses {
        self.state.combat.healths.statuses(agent)
    }

    /// What [`steps`](Self::steps) was just after an agent was last hurt, to flash it by.
    #[inline]
    pub fn last_hurt(&self, agent: Handle) -> Option<u64> {
        self.state.combat.healths.hurt_at(agent).map(|at| at / self.tick().micros)
    }

    /// Hits agents, sleepers too, and returns how many there were. Those who die are gone at once, unless their
    /// vitals keep them. The hits and deaths are told with the next step's events.
    ///
    /// # Errors
    /// A value is out of range.
    pub fn damage<'a>(&mut self, agents: impl Into<Selection<'a>>, damage: impl Into<Damage>) -> Result<usize, Error> {
        self.hit_selected(agents.into(), &damage.into(), None)
    }

    /// [`damage`](Self::damage) that is credited to the shot's owner, whom it spares, and knocks back away from
    /// where the shot is.
    ///
    /// # Errors
    /// A value is out of range.
    pub fn damage_from<'a>(
        &mut self,
        agents: impl Into<Selection<'a>>,
        damage: &Damage,
        shot: Shot,
    ) -> Result<usize, Error> {
        shot.check_ranges()?;
        self.hit_selected(agents.into(), damage, Some(shot))
    }

    fn hit_selected(&mut self, selection: Selection<'_>, damage: &Damage, shot: Option<Shot>) -> Result<usize, Error> {
        damage.check()?;
        let Shot { owner, power, data, .. } = shot.unwrap_or_default();
        let direction = shot.map_or(Vec2::ZERO, |shot| shot.heading()).into();
        let blow = Hit { attacker: owner, data, direction, ..Hit::new(Handle::NONE, damage.amount * power) };
        let mut count = 0;
        self.edit_each(selection, |world, agent, place| {
            let position = Vec2::from(world.state.agents.get(place).position());
            let hit = blow.on(agent, position, shot.map_or(position, |shot| shot.from.into()));
            world.state.combat.work.0.hits.extend((agent != owner).then_some(hit));
            count += usize::from(agent != owner);
            if world.state.combat.work.0.hits.len() == BATCH {
                world.land_hits_with(damage);
                world.bury_listed();
            }
        });
        self.land_hits_with(damage);
        self.bury_the_dead();
        Ok(count)
    }

    /// Puts an effect on agents, with no hit, and returns how many there were. Invulnerability does not stop it.
    /// A knockback needs a direction: make it `backward`, or use [`damage_from`](Self::damage_from).
    ///
    /// # Errors
    /// A value is out of range.
    pub fn apply_effect<'a>(&mut self, agents: impl Into<Selection<'a>>, effect: Effect) -> Result<usize, Error> {
        effect.check()?;
        Ok(self.edit_each(agents.into(), |world, agent, _| {
            let (agents, ground, healths) = (&world.state.agents, &world.state.ground, &mut world.state.combat.healths);
            let (routes, duties, structures) =
                (&world.state.routes, &world.state.orders.duties, &world.state.combat.structures);
            healths.admit(agent);
            healths.leave_effects(&Hit::new(agent, 0.0), &[effect], || {
                way_back(&mut Surroundings::new(agents, ground, routes, duties, structures), agent)
            });
            world.update_paces();
        }))
    }

    /// Ends the effects on agents that show any of `statuses`, and returns how many agents there were.
    pub fn cure<'a>(&mut self, agents: impl Into<Selection<'a>>, statuses: Statuses) -> usize {
        self.edit_each(agents.into(), |world, agent, _| {
            world.state.combat.healths.cure(agent, statuses);
            world.update_paces();
        })
    }

    /// Gives living agents health, up to their maximum, and returns how many agents there were.
    ///
    /// # Errors
    /// The amount is NaN or negative.
    pub fn heal<'a>(&mut self, agents: impl Into<Selection<'a>>, amount: f32) -> Result<usize, Error> {
        check_healing(amount)?;
        Ok(self.edit_each(agents.into(), |world, agent, _| world.state.combat.healths.restore(agent, amount)))
    }

    /// Sets the health and the maximum of agents that have vitals, as for a later wave or an upgrade, and returns
    /// how many agents there were. It revives the dead that were kept.
    ///
    /// # Errors
    /// `current` is not above 0 and at most `maximum`.
    pub fn set_health<'a>(
        &mut self,
        agents: impl Into<Selection<'a>>,
        current: f32,
        maximum: f32,
    ) -> Result<usize, Error> {
        check_health(current, maximum)?;
        Ok(self.edit_each(agents.into(), |world, agent, _| {
            let was_dead = world.state.combat.healths.is_dead(agent);
            world.state.combat.healths.refill(agent, current, maximum);
            if was_dead {
                world.rejoin_the_fight(agent);
                world.update_pace(agent);
            }
        }))
    }
}
