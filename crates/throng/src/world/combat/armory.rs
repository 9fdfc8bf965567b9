//! Weapons, and who carries which.

use super::deployment::Deployment;
use super::performance::Performance;
use crate::Error;
use crate::combat::time::{Instant, NEVER, after};
use crate::combat::{
    AreaKind, Areas, Carried, Definitions, Priority, ProjectileKind, Projectiles, SortedList, Weapon, WeaponId,
};
use crate::error::check_saved;
use crate::store::Handle;
use serde::Serialize;

const NAME: &str = "weapon";

/// A weapon, and the kinds that were added to the pools for it.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(super) struct Rig {
    pub(super) weapon: Weapon,
    pub(super) projectile: Option<ProjectileKind>,
    pub(super) area: Option<AreaKind>,
    /// For the projectiles that its pattern names, in order. Any more are spare.
    pub(super) named: Vec<ProjectileKind>,
}

heap_bytes!(Rig { weapon, projectile, area, named });

impl Rig {
    /// The kind of its weapon's projectile. The rig keeps that kind while the weapon has none.
    #[inline]
    pub(super) fn own_projectile(&self) -> Option<ProjectileKind> {
        self.projectile.filter(|_| self.weapon.projectile.is_some())
    }

    /// `weapon` has been checked. Kinds that the rig has already are used again.
    pub(super) fn fit(
        &mut self,
        (id, weapon): (WeaponId, Weapon),
        projectiles: &mut Projectiles,
        areas: &mut Areas,
    ) -> Result<(), Error> {
        let layers = weapon.aim.layers;
        if let Some(projectile) = &weapon.projectile {
            let projectile = projectile.clone().layers(projectile.layers.unwrap_or(layers));
            self.projectile = Some(projectiles.fit(self.projectile, projectile, Some(id))?);
        }
        projectiles.fit_named(&mut self.named, weapon.pattern.iter(), Some(layers), Some(id))?;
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
}

/// One weapon on one agent.
#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Mount {
    pub(super) owner: Handle,
    pub(super) ready_at: Instant,
    pub(super) target: Handle,
    pub(super) weapon: WeaponId,
    /// In place of the weapon's own.
    pub(super) priority: Option<Priority>,
    pub(super) minds_facing: bool,
    pub(super) is_discarded: bool,
    pub(super) deployment: Deployment,
}

impl Carried for Mount {
    #[inline]
    fn key(&self) -> (Handle, u32) {
        (self.owner, self.weapon.0)
    }

    #[inline]
    fn is_removed(&self) -> bool {
        self.is_discarded
    }
}

state! {
    #[derive(Debug, Default, Serialize)]
    pub(super) struct Armory {
        pub(super) rigs: Definitions<Rig>,
        pub(super) mounts: SortedList<Mount>,
        pub(super) performances: SortedList<Performance>,
        /// Whether any mount is discarded.
        pub(super) needs_sweeping: bool,
        /// Whether a cap has refused any mount's deployment.
        pub(super) awaits_room: bool,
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
        rig.fit((WeaponId(self.rigs.len() as u32), weapon), projectiles, areas)?;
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
            if rig.weapon.is_lasting() || weapon.is_lasting() { self.now } else { after(self.now, weapon.period()) };
        for mount in self.mounts.iter_mut().filter(|mount| mount.weapon == id) {
            (mount.ready_at, mount.minds_facing) = (mount.ready_at.min(latest), weapon.minds_facing());
            mount.deployment = Deployment::default();
        }
        rig.withdraw(Deployment::EVERYTHING, |_| true, projectiles, areas);
        for performance in self.performances.iter_mut().filter(|performance| performance.weapon == id) {
            let is_endless = weapon.pattern.as_ref().is_some_and(|pattern| pattern.duration() == NEVER);
            // One that has become endless is begun anew, and one that no longer is runs its course.
            performance.is_over = is_endless && performance.lapses_at == NEVER;
            performance.lapses_at = if is_endless { performance.lapses_at } else { NEVER };
            performance.playback.next_volley = 0;
        }
        rig.fit((id, weapon), projectiles, areas)?;
        self.rigs.replace(NAME, id.0, rig)
    }

    /// In the order of their weapons.
    pub(super) fn mounts_of(&self, owner: Handle) -> impl Iterator<Item = &Mount> {
        let first_from = move |weapon| self.mounts.first_from(owner, weapon);
        std::iter::successors(first_from(0), move |mount| first_from(mount.weapon.0 + 1))
    }

    /// Gives an existing weapon to those of `owners` who lack it.
    pub(super) fn mount(&mut self, owners: &[Handle], weapon: WeaponId) {
        let ready = Mount {
            owner: Handle::NONE,
            ready_at: self.now,
            target: Handle::NONE,
            weapon,
            priority: None,
            minds_facing: self.rigs[weapon.index()].weapon.minds_facing(),
            is_discarded: false,
            deployment: Deployment::default(),
        };
        owners.iter().for_each(|&owner| self.mounts.insert(Mount { owner, ..ready }));
    }

    pub(super) fn unmount(
        &mut self,
        owners: &[Handle],
        weapon: WeaponId,
        projectiles: &mut Projectiles,
        areas: &mut Areas,
    ) {
        for &owner in owners {
            self.performances.edit(owner, |performance| performance.is_over = performance.weapon == weapon);
            self.mounts.edit(owner, |mount| {
                if mount.weapon == weapon {
                    mount.withdraw(&self.rigs[weapon.index()], projectiles, areas);
                    (mount.is_discarded, self.needs_sweeping) = (true, true);
                }
            });
        }
    }

    pub(super) fn forget(&mut self, owner: Handle) {
        self.mounts.edit(owner, |mount| (mount.is_discarded, self.needs_sweeping) = (true, true));
    }

    /// Leaves the mounts settled.
    pub(super) fn sweep(&mut self) {
        if std::mem::take(&mut self.needs_sweeping) { self.mounts.settle() } else { self.mounts.merge_late() }
    }

    /// The agents whose facing some weapon depends on.
    pub(super) fn turning_owners(&self) -> impl Iterator<Item = Handle> {
        self.mounts.iter().filter(|mount| mount.minds_facing).map(|mount| mount.owner)
    }

    pub(super) fn reserve(&mut self, mounts: usize) {
        self.mounts.reserve(mounts.min(crate::error::ID_LIMIT));
    }

    pub(super) fn check_loaded(&self) -> Result<(), Error> {
        let sound = self.now < NEVER
            && self.rigs.iter().all(|rig| rig.weapon.check().is_ok())
            && self
                .performances
                .is_sound(|it| self.rig(it.weapon).is_ok() && it.direction.iter().all(|part| part.abs() <= 2.0))
            && self.mounts.is_sound(|mount| self.rig(mount.weapon).is_ok());
        check_saved(sound, "weapons")
    }
}
