//! Weapons, and who carries which.

use crate::Error;
use crate::combat::time::{Instant, NEVER, after};
use crate::combat::{AreaKind, Areas, Definitions, Priority, ProjectileKind, Projectiles, Weapon, WeaponId};
use crate::error::check_saved;
use crate::macros::{heap_bytes, reserve_total};
use crate::store::Handle;
use serde::{Deserialize, Serialize};
use std::ops::Range;

const NAME: &str = "weapon";

/// A weapon, and the kinds that were added to the pools for it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Rig {
    pub(super) weapon: Weapon,
    pub(super) projectile: Option<ProjectileKind>,
    pub(super) area: Option<AreaKind>,
}

impl Rig {
    /// `weapon` has been checked. Kinds that the rig has already are used again.
    fn fit(&mut self, weapon: Weapon, projectiles: &mut Projectiles, areas: &mut Areas) -> Result<(), Error> {
        let layers = weapon.aim.layers;
        if let Some(projectile) = &weapon.projectile {
            let projectile = projectile.clone().layers(projectile.layers.unwrap_or(layers));
            match self.projectile {
                Some(kind) => projectiles.redefine(kind, projectile)?,
                None => self.projectile = Some(projectiles.define(projectile)?),
            }
        }
        if let Some(area) = &weapon.area {
            let area = area.clone().layers(area.layers.unwrap_or(layers));
            match self.area {
                Some(kind) => areas.redefine(kind, area)?,
                None => self.area = Some(areas.define(area)?),
            }
        }
        self.weapon = weapon;
        Ok(())
    }

    /// Takes back what a lasting weapon has put in play for some owners.
    fn withdraw(&self, is_meant: impl Fn(Handle) -> bool, projectiles: &mut Projectiles, areas: &mut Areas) {
        if let Some(kind) = self.projectile.filter(|_| self.weapon.is_lasting()) {
            projectiles.remove_where(|flight| flight.kind == kind && is_meant(flight.owner));
        }
        if let Some(kind) = self.area.filter(|_| self.weapon.is_lasting()) {
            areas.remove_where(|zone| zone.kind == kind && is_meant(zone.owner));
        }
    }
}

/// One weapon on one agent.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Mount {
    pub(super) owner: Handle,
    pub(super) ready_at: Instant,
    pub(super) target: Handle,
    pub(super) weapon: WeaponId,
    /// In place of the weapon's own.
    pub(super) priority: Option<Priority>,
    pub(super) minds_facing: bool,
    pub(super) is_discarded: bool,
}

impl Mount {
    fn key(&self) -> (Handle, WeaponId) {
        (self.owner, self.weapon)
    }
}

state! {
    #[derive(Debug, Default, Serialize, Deserialize)]
    pub(super) struct Armory {
        pub(super) rigs: Definitions<Rig>,
        /// By owner and then by weapon. A spawn's handle is the highest yet, so its mounts go at the end.
        pub(super) mounts: Vec<Mount>,
        /// Whether any mount is discarded.
        pub(super) needs_sweeping: bool,
        pub(super) now: Instant,
    }
}

impl Armory {
    pub(super) fn rig(&self, id: WeaponId) -> Result<&Rig, Error> {
        self.rigs.find(NAME, id.0)
    }

    pub(super) fn add(
        &mut self,
        weapon: Weapon,
        projectiles: &mut Projectiles,
        areas: &mut Areas,
    ) -> Result<WeaponId, Error> {
        weapon.check()?;
        let mut rig = Rig::default();
        rig.fit(weapon, projectiles, areas)?;
        self.rigs.add(rig).map(WeaponId)
    }

    pub(super) fn replace(
        &mut self,
        id: WeaponId,
        weapon: Weapon,
        projectiles: &mut Projectiles,
        areas: &mut Areas,
    ) -> Result<(), Error> {
        weapon.check()?;
        let mut rig = self.rig(id)?.clone();
        let latest =
            if rig.weapon.is_lasting() || weapon.is_lasting() { self.now } else { after(self.now, weapon.cooldown) };
        for mount in self.mounts.iter_mut().filter(|mount| mount.weapon == id) {
            (mount.ready_at, mount.minds_facing) = (mount.ready_at.min(latest), weapon.minds_facing());
        }
        rig.withdraw(|_| true, projectiles, areas);
        rig.fit(weapon, projectiles, areas)?;
        self.rigs.replace(NAME, id.0, rig)
    }

    fn places_of(&self, owner: Handle) -> Range<usize> {
        let start = self.mounts.partition_point(|mount| mount.owner < owner);
        start..start + self.mounts[start..].iter().take_while(|mount| mount.owner == owner).count()
    }

    pub(super) fn mounts_of(&self, owner: Handle) -> impl Iterator<Item = &Mount> {
        self.mounts[self.places_of(owner)].iter().filter(|mount| !mount.is_discarded)
    }

    pub(super) fn mounts_of_mut(&mut self, owner: Handle) -> &mut [Mount] {
        let places = self.places_of(owner);
        &mut self.mounts[places]
    }

    /// Gives an existing weapon to those of `owners` who lack it. The order is mended once, at the end.
    pub(super) fn mount(&mut self, owners: &[Handle], weapon: WeaponId) {
        let (known, minds_facing) = (self.mounts.len(), self.rigs[weapon.index()].weapon.minds_facing());
        for &owner in owners {
            let (ready_at, target) = (self.now, Handle::NONE);
            let new = Mount { owner, weapon, ready_at, target, priority: None, minds_facing, is_discarded: false };
            match self.mounts[..known].binary_search_by_key(&new.key(), Mount::key) {
                Ok(place) if self.mounts[place].is_discarded => self.mounts[place] = new,
                Ok(_) => {}
                Err(_) => self.mounts.push(new),
            }
        }
        if !self.mounts[known.saturating_sub(1)..].is_sorted_by(|a, b| a.key() < b.key()) {
            self.mounts.sort_unstable_by_key(Mount::key);
            self.mounts.dedup_by_key(|mount| mount.key());
        }
    }

    /// `owners` is in order.
    pub(super) fn unmount(
        &mut self,
        owners: &[Handle],
        weapon: WeaponId,
        projectiles: &mut Projectiles,
        areas: &mut Areas,
    ) {
        let is_meant = |owner| owners.binary_search(&owner).is_ok();
        self.mounts.retain(|mount| mount.weapon != weapon || !is_meant(mount.owner));
        self.rigs[weapon.index()].withdraw(is_meant, projectiles, areas);
    }

    /// What a lasting weapon put in play ends while its owner is asleep or dead, so it attacks once more.
    pub(super) fn renew_lasting(&mut self, owner: Handle, projectiles: &mut Projectiles, areas: &mut Areas) {
        for place in self.places_of(owner) {
            let (mount, now) = (&mut self.mounts[place], self.now);
            let rig = &self.rigs[mount.weapon.index()];
            if rig.weapon.is_lasting() {
                rig.withdraw(|agent| agent == owner, projectiles, areas);
                mount.ready_at = now;
            }
        }
    }

    pub(super) fn forget(&mut self, owner: Handle) {
        for place in self.places_of(owner) {
            (self.mounts[place].is_discarded, self.needs_sweeping) = (true, true);
        }
    }

    pub(super) fn sweep(&mut self) {
        if std::mem::take(&mut self.needs_sweeping) {
            self.mounts.retain(|mount| !mount.is_discarded);
        }
    }

    /// The agents whose facing some weapon depends on.
    pub(super) fn turning_owners(&self) -> impl Iterator<Item = Handle> {
        self.mounts.iter().filter(|mount| mount.minds_facing).map(|mount| mount.owner)
    }

    pub(super) fn reserve(&mut self, mounts: usize) {
        reserve_total(&mut self.mounts, mounts.min(crate::error::ID_LIMIT));
    }

    pub(super) fn check_loaded(&self) -> Result<(), Error> {
        let sound = self.now < NEVER
            && self.rigs.iter().all(|rig| rig.weapon.check().is_ok())
            && self.mounts.iter().all(|mount| self.rig(mount.weapon).is_ok())
            && self.mounts.is_sorted_by(|a, b| a.key() < b.key());
        check_saved(sound, "weapons")
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.rigs.heap_bytes() + heap_bytes(&self.mounts)
    }
}
