//! Weapons and targeting, as the host defines, hands out and asks about them.

use super::{Combat, Draw, World};
use crate::Error;
use crate::combat::{Choice, Priority, ProjectileKind, Seeker, Weapon, WeaponId, check_seekers};
use crate::exec::Workers;
use crate::store::{Handle, KindId, Selection};

impl World {
    /// Adds a weapon, for [`arm`](Self::arm) and [`set_weapons`](Self::set_weapons) to hand out.
    ///
    /// # Errors
    /// A value is out of range, or it has a strike but needs no target.
    pub fn add_weapon(&mut self, weapon: Weapon) -> Result<WeaponId, Error> {
        let Combat { armory, projectiles, areas, .. } = &mut self.state.combat;
        armory.add(weapon, projectiles, areas)
    }

    /// Changes a weapon for all who carry it, as an upgrade does. An aura or an endless orbit is put in play anew.
    ///
    /// # Errors
    /// As [`add_weapon`](Self::add_weapon), or there is no such weapon.
    pub fn replace_weapon(&mut self, id: WeaponId, weapon: Weapon) -> Result<(), Error> {
        let Combat { armory, projectiles, areas, .. } = &mut self.state.combat;
        armory.replace(id, weapon, projectiles, areas)
    }

    /// A weapon's definition.
    pub fn weapon(&self, id: WeaponId) -> Option<&Weapon> {
        self.state.combat.armory.rig(id).ok().map(|rig| &rig.weapon)
    }

    /// The kinds that were added for a weapon's projectile, and then for those that its pattern names: the pattern's
    /// own, and then those of each part. Events and filters name projectiles by these.
    pub fn weapon_kinds(&self, id: WeaponId) -> impl Iterator<Item = ProjectileKind> {
        self.state.combat.armory.rig(id).into_iter().flat_map(|rig| {
            let count = rig.weapon.pattern.as_ref().map_or(0, |pattern| pattern.projectile_count());
            rig.own_projectile().into_iter().chain(rig.named.iter().copied().take(count))
        })
    }

    /// Says which weapons every agent of a kind carries, and those of the kinds below it that name none of their own.
    /// The living are given them too, and lose those that this kind had before.
    ///
    /// # Errors
    /// The kind or a weapon does not exist.
    pub fn set_weapons(&mut self, kind: KindId, weapons: &[WeaponId]) -> Result<(), Error> {
        self.state.agents.kinds.get(kind)?;
        weapons.iter().try_for_each(|&weapon| self.state.combat.armory.rig(weapon).map(drop))?;
        let heirs = self.heirs(kind, |loadout| loadout.weapons.is_some());
        let Combat { loadouts, armory, projectiles, areas, .. } = &mut self.state.combat;
        // In order, so that a spawn's mounts need no sorting.
        let mut ordered = weapons.to_vec();
        ordered.sort_unstable();
        for old in
            loadouts.entry(kind.0).weapons.replace(ordered).into_iter().flatten().filter(|old| !weapons.contains(old))
        {
            armory.unmount(&heirs, old, projectiles, areas);
        }
        weapons.iter().for_each(|&weapon| armory.mount(&heirs, weapon));
        Ok(())
    }

    /// Gives agents a weapon, ready to attack in the next step, and returns how many there were. An agent carries
    /// any number of weapons, but each only once.
    ///
    /// # Errors
    /// There is no such weapon.
    pub fn arm<'a>(&mut self, agents: impl Into<Selection<'a>>, weapon: WeaponId) -> Result<usize, Error> {
        self.rearm(agents.into(), weapon, |combat, owners| combat.armory.mount(owners, weapon))
    }

    /// Takes a weapon from agents, with its aura or endless orbit, and returns how many agents there were.
    ///
    /// # Errors
    /// There is no such weapon.
    pub fn disarm<'a>(&mut self, agents: impl Into<Selection<'a>>, weapon: WeaponId) -> Result<usize, Error> {
        self.rearm(agents.into(), weapon, |combat, owners| {
            combat.armory.unmount(owners, weapon, &mut combat.projectiles, &mut combat.areas);
        })
    }

    fn rearm(
        &mut self,
        selection: Selection<'_>,
        weapon: WeaponId,
        change: impl FnOnce(&mut Combat, &[Handle]),
    ) -> Result<usize, Error> {
        self.state.combat.armory.rig(weapon)?;
        let mut owners = std::mem::take(&mut self.work.selected);
        self.select(selection, &mut owners);
        change(&mut self.state.combat, &owners);
        self.work.selected = owners;
        Ok(self.work.selected.len())
    }

    /// The weapons that an agent carries, each with the target that it last chose, if any.
    pub fn weapons_of(&self, agent: Handle) -> impl Iterator<Item = (WeaponId, Option<Handle>)> {
        let mounts = self.state.combat.armory.mounts_of(agent);
        mounts.map(|mount| (mount.weapon, Some(mount.target).filter(|&target| self.contains(target))))
    }

    /// Has the weapons that agents now carry choose by another priority, as a player picks for one tower; with
    /// `None`, by their own again. Returns how many agents there were.
    pub fn set_priority<'a>(
        &mut self,
        agents: impl Into<Selection<'a>>,
        priority: impl Into<Option<Priority>>,
    ) -> usize {
        let priority = priority.into();
        self.edit_each(agents.into(), |world, agent, _| {
            let mounts = &mut world.state.combat.armory.mounts;
            mounts.edit(agent, |mount| (mount.priority, mount.target) = (priority, Handle::NONE));
        })
    }

    /// Chooses targets for the game's own towers or spells, as [`Targeter::choose`](crate::combat::Targeter::choose)
    /// does. It changes nothing in the world.
    ///
    /// # Errors
    /// A value is out of range.
    pub fn choose_targets(&mut self, seekers: &[Seeker<'_>], choices: &mut Vec<Choice>) -> Result<(), Error> {
        check_seekers(seekers)?;
        let seed = Draw::Targets.random(self.state.settings.seed, [self.state.steps, 1, 0]).bits();
        let (seekers, workers) = ((seekers.len(), |place| seekers[place]), Workers::serial(self.simd));
        let (view, combat) = self.split_for_combat();
        combat.work.0.targeter.choose_on(&view, seekers, Some(combat.projectiles), seed, workers, choices);
        Ok(())
    }
}
