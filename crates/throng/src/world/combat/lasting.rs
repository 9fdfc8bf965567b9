//! Auras and endless orbits: what a weapon puts in play once, and must then keep there.

use super::armory::{Armory, Mount, Rig};
use crate::combat::time::Instant;
use crate::combat::{Anchor, Areas, ProjectileKind, Projectiles, Removal};
use crate::store::Handle;
use serde::Serialize;

/// What a lasting weapon has put in play for one owner. Each pair is for projectiles and for areas.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(super) struct Deployment {
    pub(super) first_serials: [u64; 2],
    /// How many serials from each first one. `u32::MAX` is all.
    pub(super) serial_count: u32,
    /// Whether the pool's cap refused any.
    pub(super) was_refused: [bool; 2],
}

/// The pools' counters just before a weapon attacks.
pub(super) struct Counters {
    next_serials: [u64; 2],
    refused: [u64; 2],
}

impl Counters {
    pub(super) fn of(projectiles: &Projectiles, areas: &Areas) -> Self {
        let next_serials = [projectiles.next_serial(), areas.next_serial()];
        Self { next_serials, refused: [projectiles.refused(), areas.refused()] }
    }

    /// What has been put in play since.
    pub(super) fn deployment(self, projectiles: &Projectiles, areas: &Areas) -> Deployment {
        let now = Self::of(projectiles, areas);
        let [shots, casts] = [0, 1].map(|pool| now.next_serials[pool] - self.next_serials[pool]);
        let was_refused = [0, 1].map(|pool| now.refused[pool] != self.refused[pool]);
        Deployment { first_serials: self.next_serials, serial_count: shots.max(casts) as u32, was_refused }
    }
}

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

impl Deployment {
    pub(super) const EVERYTHING: Self = Self { first_serials: [0; 2], serial_count: u32::MAX, was_refused: [false; 2] };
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
