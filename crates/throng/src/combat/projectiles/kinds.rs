//! Kinds of projectile, and the kinds that are added for those that their patterns launch.

use super::{Pattern, Projectile, Projectiles};
use crate::combat::{ProjectileKind, WeaponId};
use crate::macros::reserve_total;
use crate::{Error, Layers};
use serde::{Deserialize, Serialize};

pub(super) const KIND: &str = "kind of projectile";

/// What the pool knows of a kind besides its definition.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Family {
    /// For the projectiles that its bursts name, in order. Any more are spare.
    pub(super) children: Vec<ProjectileKind>,
    /// The weapon that it was added for.
    pub(super) weapon: Option<WeaponId>,
}

heap_bytes!(Family { children, weapon });

impl Projectiles {
    /// Adds a kind, and after it one for each projectile that its bursts launch.
    ///
    /// # Errors
    /// A value is out of range, or a burst passes a [pattern's limits](Pattern).
    pub fn define(&mut self, projectile: Projectile) -> Result<ProjectileKind, Error> {
        projectile.check()?;
        self.fit(None, projectile, None)
    }

    /// Changes a kind. Those in flight keep their speed, time and counts, and take the rest.
    ///
    /// # Errors
    /// As for [`define`](Self::define), or there is no such kind.
    pub fn redefine(&mut self, kind: ProjectileKind, projectile: Projectile) -> Result<(), Error> {
        projectile.check()?;
        self.fit(Some(kind), projectile, self.weapon_of(kind)).map(drop)
    }

    /// A kind's definition.
    #[inline]
    pub fn definition(&self, kind: ProjectileKind) -> Option<&Projectile> {
        self.definitions.get(kind.index())
    }

    /// The kinds that were added for the projectiles that a kind's bursts name: for each pattern its own, and then
    /// those of each part.
    pub fn burst_kinds(&self, kind: ProjectileKind) -> impl Iterator<Item = ProjectileKind> {
        let bursts = self.definition(kind).into_iter().flat_map(|projectile| &projectile.bursts);
        let count = bursts.map(|burst| burst.pattern.projectile_count()).sum();
        self.families.get(kind.index()).into_iter().flat_map(|family| &family.children).copied().take(count)
    }

    /// Defines a checked projectile, as the `known` kind if there is one.
    pub(crate) fn fit(
        &mut self,
        known: Option<ProjectileKind>,
        projectile: Projectile,
        weapon: Option<WeaponId>,
    ) -> Result<ProjectileKind, Error> {
        reserve_total(&mut self.work.0.guidance, (self.definitions.len() + 1) * (projectile.maneuvers.len() + 1));
        let kind = match known {
            Some(kind) => self.definitions.replace(KIND, kind.0, projectile.clone()).map(|()| kind)?,
            None => ProjectileKind(self.definitions.add(projectile.clone())?),
        };
        let mut children = std::mem::take(&mut self.families.entry(kind.0).children);
        let patterns = projectile.bursts.iter().map(|burst| &burst.pattern);
        let fitted = self.fit_named(&mut children, patterns, projectile.layers, weapon);
        *self.families.entry(kind.0) = Family { children, weapon };
        fitted.map(|()| kind)
    }

    /// Defines the projectiles that checked patterns name, as `kinds` and as more if need be. `layers` is for those that
    /// have none.
    pub(crate) fn fit_named<'a>(
        &mut self,
        kinds: &mut Vec<ProjectileKind>,
        patterns: impl Iterator<Item = &'a Pattern>,
        layers: Option<Layers>,
        weapon: Option<WeaponId>,
    ) -> Result<(), Error> {
        let mut named = Vec::new();
        patterns.for_each(|pattern| pattern.each_projectile(&mut |projectile| named.push(projectile)));
        for (place, projectile) in named.into_iter().enumerate() {
            let projectile = projectile.clone().layers(projectile.layers.or(layers));
            let kind = self.fit(kinds.get(place).copied(), projectile, weapon)?;
            kinds.extend((place == kinds.len()).then_some(kind));
        }
        Ok(())
    }

    /// Saves from before patterns do not say whose a kind is.
    pub(crate) fn credit(&mut self, kind: ProjectileKind, weapon: WeaponId) {
        if kind.index() < self.definitions.len() {
            self.families.entry(kind.0).weapon = Some(weapon);
        }
    }

    #[inline]
    pub(crate) fn weapon_of(&self, kind: ProjectileKind) -> Option<WeaponId> {
        self.families.get(kind.index())?.weapon
    }
}
