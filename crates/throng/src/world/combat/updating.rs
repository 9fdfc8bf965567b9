//! Changing in play what kinds fight with. The living follow, and what did not change does not begin again.

use super::loadouts::Loadout;
use super::{Combat, World};
use crate::Error;
use crate::combat::{Behavior, Health, Vitals, Weapon, WeaponId};
use crate::store::{Handle, KindId};

impl World {
    /// As [`set_vitals`](Self::set_vitals), but the living whose maximum is the kind's take the new one, and keep their
    /// share of it. With `None` they have the parent's vitals, if any.
    ///
    /// # Errors
    /// As [`set_vitals`](Self::set_vitals).
    pub fn update_vitals(&mut self, kind: KindId, vitals: Option<Vitals>) -> Result<(), Error> {
        self.state.agents.kinds.get(kind)?;
        if self.vitals(kind) == vitals.as_ref() {
            return Ok(());
        }
        let Some(vitals) = vitals else {
            self.change_loadout(kind, |loadout| loadout.vitals = None);
            return Ok(());
        };
        let (old, new) = (self.vitals(kind).map(|old| old.health), vitals.health);
        self.set_vitals(kind, vitals)?;
        if old.is_some_and(|old| old != new) {
            for agent in self.heirs(kind, |loadout| loadout.vitals.is_some()) {
                if let Some(health) = self.health(agent).filter(|health| Some(health.maximum) == old) {
                    self.rescale(agent, health, new);
                }
            }
        }
        Ok(())
    }

    /// As [`set_behavior`](Self::set_behavior), but each of the living stays in the state of the same name, if there is
    /// one, and keeps its timers. With `None` they have the parent's behaviour, if any.
    ///
    /// # Errors
    /// As [`set_behavior`](Self::set_behavior).
    pub fn update_behavior(&mut self, kind: KindId, behavior: Option<Behavior>) -> Result<(), Error> {
        self.state.agents.kinds.get(kind)?;
        if self.behavior(kind) == behavior.as_ref() {
            return Ok(());
        }
        match (self.state.combat.loadouts.get(kind.index()).and_then(|loadout| loadout.behavior), behavior) {
            (_, None) => self.change_loadout(kind, |loadout| loadout.behavior = None),
            (None, Some(behavior)) => self.set_behavior(kind, behavior)?,
            (Some(id), Some(behavior)) => {
                behavior.steerings().try_for_each(|steering| self.state.ground.check_steering(steering))?;
                self.state.combat.behaviors.update(id, behavior)?;
                self.state.combat.add_weapons_of_states(id, true)?;
                self.edit_each(kind.into(), |world, agent, _| world.update_pace(agent));
            }
        }
        Ok(())
    }

    /// As [`set_weapons`](Self::set_weapons), but the living gain and lose only the weapons by which the lists differ.
    /// With `None` they have the parent's, if any.
    ///
    /// # Errors
    /// As [`set_weapons`](Self::set_weapons).
    pub fn update_weapons(&mut self, kind: KindId, weapons: Option<&[WeaponId]>) -> Result<(), Error> {
        self.state.agents.kinds.get(kind)?;
        weapons.into_iter().flatten().try_for_each(|&weapon| self.state.combat.armory.rig(weapon).map(drop))?;
        let mut weapons = weapons.map(<[_]>::to_vec);
        weapons.iter_mut().for_each(|weapons| weapons.sort_unstable());
        if self.state.combat.loadouts.get(kind.index()).and_then(|it| it.weapons.as_ref()) != weapons.as_ref() {
            self.change_loadout(kind, |loadout| loadout.weapons = weapons);
        }
        Ok(())
    }

    /// As [`replace_weapon`](Self::replace_weapon), but an aura or an endless orbit stays in play, and remembers whom it
    /// has hit, if no more changes than its size, its damage, its pace of hitting and its look.
    ///
    /// # Errors
    /// As [`replace_weapon`](Self::replace_weapon).
    pub fn update_weapon(&mut self, id: WeaponId, weapon: Weapon) -> Result<(), Error> {
        let Combat { armory, projectiles, areas, .. } = &mut self.state.combat;
        let mut rig = armory.rig(id)?.clone();
        if rig.weapon == weapon {
            return Ok(());
        }
        if !deploys_alike(rig.weapon.clone(), &weapon) {
            return armory.replace(id, weapon, projectiles, areas);
        }
        weapon.check()?;
        rig.fit((id, weapon), projectiles, areas)?;
        armory.rigs.replace("weapon", id.0, rig)
    }

    /// By kind, its loadout with all that it inherits.
    pub(in crate::world) fn full_loadouts(&self) -> Vec<Loadout> {
        let (kinds, loadouts) = (&self.state.agents.kinds, &self.state.combat.loadouts);
        let inherit = |own: Loadout, above: &Loadout| Loadout {
            vitals: own.vitals.or(above.vitals),
            behavior: own.behavior.or(above.behavior),
            weapons: own.weapons.or_else(|| above.weapons.clone()),
        };
        let line = |kind| kinds.lineage(KindId(kind)).filter_map(|kind| loadouts.get(kind.index()));
        (0..kinds.all().len() as u32).map(|kind| line(kind).fold(Loadout::default(), inherit)).collect()
    }

    fn change_loadout(&mut self, kind: KindId, change: impl FnOnce(&mut Loadout)) {
        let old = self.full_loadouts();
        change(self.state.combat.loadouts.entry(kind.0));
        self.reequip_kind(kind, &old);
    }

    /// `old` is what [`full_loadouts`](Self::full_loadouts) gave before a change to `kind`.
    pub(in crate::world) fn reequip_kind(&mut self, kind: KindId, old: &[Loadout]) {
        let new = self.full_loadouts();
        self.edit_each(kind.into(), |world, agent, _| {
            let own = world.state.agents.kind_of(agent.slot()).index();
            world.reequip(agent, &old[own], &new[own]);
        });
    }

    /// As in a spawn, a loadout that names what does not exist is passed over.
    pub(in crate::world) fn reequip(&mut self, agent: Handle, old: &Loadout, new: &Loadout) {
        if old.vitals != new.vitals {
            let (health, healths) = (self.health(agent), &mut self.state.combat.healths);
            let was_dead = healths.is_dead(agent);
            match new.vitals {
                Some(vitals) => _ = healths.enroll(agent, vitals),
                None => healths.forget(agent),
            }
            match health.zip(self.health(agent)) {
                Some((old, new)) => self.rescale(agent, old, new.maximum),
                None if was_dead => self.rejoin_the_fight(agent),
                None => {}
            }
        }
        if old.behavior != new.behavior
            && let Some(orders) = self.restore_orders(agent)
        {
            match new.behavior {
                Some(behavior) => _ = self.state.combat.behaviors.enroll(agent, behavior, orders),
                None => _ = self.state.combat.behaviors.forget(agent),
            }
        }
        let Combat { armory, projectiles, areas, .. } = &mut self.state.combat;
        let [had, has] = [old, new].map(|loadout| loadout.weapons.as_deref().unwrap_or_default());
        for &lost in had.iter().filter(|weapon| !has.contains(weapon)) {
            armory.unmount(&[agent], lost, projectiles, areas);
        }
        has.iter().filter(|weapon| !had.contains(weapon)).for_each(|&gained| armory.mount(&[agent], gained));
        self.update_paces();
        self.update_pace(agent);
    }

    /// Gives an agent the share of `maximum` that `old` is.
    fn rescale(&mut self, agent: Handle, old: Health, maximum: f32) {
        let current = match old.current {
            ..=0.0 => 0.0,
            full if full >= old.maximum => maximum,
            part => (part / old.maximum * maximum).max(f32::MIN_POSITIVE).min(maximum),
        };
        self.state.combat.healths.refill(agent, current, maximum);
    }
}

/// Whether two weapons differ only in what the projectiles and areas in play take from their definitions.
fn deploys_alike(mut old: Weapon, new: &Weapon) -> bool {
    if let (Some(old), Some(new)) = (&mut old.projectile, new.projectile.clone()) {
        (old.radius, old.damage, old.rehit, old.sprite) = (new.radius, new.damage, new.rehit, new.sprite);
    }
    if let (Some(old), Some(new)) = (&mut old.area, new.area.clone()) {
        (old.shape, old.damage, old.rehit, old.sprite) = (new.shape, new.damage, new.rehit, new.sprite);
        old.beam.iter_mut().zip(new.beam).for_each(|(old, new)| *old = new);
    }
    old == *new
}
