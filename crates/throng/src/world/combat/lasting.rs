//! Auras and endless orbits: what a weapon puts in play once, and must then keep there.

use super::armory::{Armory, Mount, Rig};
use super::deployment::Deployment;
use crate::combat::time::Instant;
use crate::combat::{Anchor, Areas, ProjectileKind, Projectiles, Removal};
use crate::store::Handle;

impl Rig {
    /// Takes back what a lasting weapon has put in play, for the owners that are meant.
    pub(super) fn withdraw(
        &self,
        deployment: Deployment,
        is_meant: impl Fn(Handle) -> bool,
        projectiles: &mut Projectiles,
        areas: &mut Areas,
    ) {
        let count = if deployment.serial_count == u32::MAX { u64::MAX } else { deployment.serial_count.into() };
        let [shots, casts] = deployment.first_serials.map(|first| first..first.saturating_add(count));
        if self.kinds().next().is_some() && self.weapon.is_lasting() {
            projectiles
                .withdraw(shots, |flight| self.kinds().any(|kind| kind == flight.kind) && is_meant(flight.owner));
        }
        if let Some(kind) = self.area.filter(|_| self.weapon.is_lasting()) {
            areas.withdraw(casts, |zone| zone.kind == kind && is_meant(zone.owner));
        }
    }

    fn kinds(&self) -> impl Iterator<Item = ProjectileKind> {
        self.projectile.iter().chain(&self.named).copied()
    }

    fn carries_area(&self, kind: u32) -> bool {
        let anchor = self.weapon.area.as_ref().map(|area| area.anchor);
        matches!(anchor, Some(Anchor::Owner | Anchor::Facing | Anchor::Aimed))
            && self.area.is_some_and(|own| own.0 == kind)
    }
}

impl Mount {
    pub(super) fn withdraw(&mut self, rig: &Rig, projectiles: &mut Projectiles, areas: &mut Areas) {
        rig.withdraw(std::mem::take(&mut self.deployment), |owner| owner == self.owner, projectiles, areas);
    }

    /// Has it attack once more, in place of whatever is left of the last time.
    fn renew(&mut self, rig: &Rig, now: Instant, projectiles: &mut Projectiles, areas: &mut Areas) {
        self.withdraw(rig, projectiles, areas);
        self.ready_at = now;
    }
}

impl Armory {
    /// Renews those of an agent's lasting weapons that are meant.
    pub(super) fn renew_lasting(
        &mut self,
        owner: Handle,
        is_meant: impl Fn(&Rig) -> bool,
        projectiles: &mut Projectiles,
        areas: &mut Areas,
    ) {
        self.mounts.edit(owner, |mount| {
            let rig = &self.rigs[mount.weapon.index()];
            if rig.weapon.is_lasting() && is_meant(rig) {
                mount.renew(rig, self.now, projectiles, areas);
            }
        });
    }

    /// Brings back the auras and orbits that the game has cleared, and what a cap refused if there is room. A trap on
    /// the ground that the game removed stays away, and so does a book that its hits used up.
    pub(super) fn restore_lasting(&mut self, projectiles: &mut Projectiles, areas: &mut Areas) {
        while let Some(Removal { owner, kind }) = projectiles.take_removal() {
            let orbits = projectiles.definition(ProjectileKind(kind)).is_some_and(|projectile| projectile.orbit != 0.0);
            self.renew_lasting(owner, |rig| orbits && rig.kinds().any(|own| own.0 == kind), projectiles, areas);
        }
        while let Some(Removal { owner, kind }) = areas.take_removal() {
            self.renew_lasting(owner, |rig| rig.carries_area(kind), projectiles, areas);
        }
        let mut room = [projectiles.room(), areas.room()];
        if !std::mem::take(&mut self.awaits_room) {
            return;
        }
        for mount in self.mounts.iter_mut().filter(|mount| mount.deployment.was_refused != [false; 2]) {
            let rig = &self.rigs[mount.weapon.index()];
            match (0..2).find(|&pool| mount.deployment.was_refused[pool] && room[pool] > 0) {
                Some(pool) => {
                    room[pool] = room[pool].saturating_sub(rig.weapon.shots as usize);
                    mount.renew(rig, self.now, projectiles, areas);
                }
                None => self.awaits_room = true,
            }
        }
    }
}
