//! What GDScript may pass for some projectiles. The world has a copy of a Resource for each place that holds it.

use super::{Game, Reach, Role};
use crate::convert::{Result, required};
use crate::definitions::{Mirror, ThrongKind, ThrongProjectile, ThrongWeapon, shape_of};
use crate::projectile_filter::ThrongProjectileFilter;
use godot::prelude::*;
use std::collections::BTreeSet;
use throng::combat::{ProjectileFilter, ProjectileKind, WeaponId};
use throng::{Handle, KindId, Layers};

impl Game {
    /// Filters that have no projectile in common. There is at least one, so that the library checks a call's other values.
    pub fn projectile_filters(&mut self, projectiles: &Variant) -> Result<Vec<ProjectileFilter>> {
        let parts = ThrongProjectileFilter::read(projectiles);
        let layers = parts.layers.map(|layers| Layers::read(&layers, "the layers")).transpose()?;
        let owner = parts.owner.as_ref().map(|owner| self.given_out(owner)).transpose()?;
        let mut filters = vec![
            ProjectileFilter::hitting(layers.unwrap_or(Layers::ALL))
                .shape(parts.shape.as_ref().map(shape_of).transpose()?)
                .owner(owner.unwrap_or(Handle::NONE)),
        ];
        // An agent's handle is 0 once it has died, and that must not mean everyone.
        filters.retain(|_| owner != Some(Handle::NONE));
        if parts.weapon.is_some() || parts.kind.is_some() {
            self.follow_edits(Reach::All);
        }
        if let Some(weapon) = parts.weapon {
            let weapon = required(weapon, "the filter's weapon")?;
            let ids = Vec::from_iter(self.weapons().into_iter().filter(|it| it.1 == weapon).map(|it| it.0));
            filters = filters.iter().flat_map(|filter| ids.iter().map(|&id| filter.weapon(id))).collect();
        }
        if let Some(projectile) = parts.kind {
            let kinds = self.kinds_of(&required(projectile, "the filter's projectile")?);
            filters = filters.iter().flat_map(|it| kinds.iter().map(|&kind| it.kind(ProjectileKind(kind)))).collect();
        }
        filters.extend(filters.is_empty().then(|| ProjectileFilter::hitting(Layers::NONE)));
        Ok(filters)
    }

    /// Those that are carried, and the attacks of states.
    fn weapons(&self) -> Vec<(WeaponId, Gd<ThrongWeapon>)> {
        let carried = self.registry.resources(Role::Weapon).into_iter().map(|(id, weapon)| (WeaponId(id), weapon));
        let mut all = Vec::from_iter(carried);
        for (id, kind) in self.registry.resources::<ThrongKind>(Role::Kind) {
            let attacks = kind.bind().behavior.as_ref().map(|behavior| behavior.bind().attacks()).unwrap_or_default();
            let with_id = |(attack, state)| self.world.state_weapon(KindId(id), state).zip(attack);
            all.extend(attacks.into_iter().zip(0..).filter_map(with_id));
        }
        all
    }

    fn kinds_of(&self, projectile: &Gd<ThrongProjectile>) -> BTreeSet<u32> {
        let launched = self.registry.resources(Role::Projectile).into_iter().map(|(id, it)| (ProjectileKind(id), it));
        let mut due = Vec::from_iter(launched);
        for (id, weapon) in self.weapons() {
            due.extend(self.world.weapon_kinds(id).zip(weapon.bind().projectiles()));
        }
        let (mut seen, mut kinds) = (BTreeSet::new(), BTreeSet::new());
        while let Some((kind, resource)) = due.pop() {
            if seen.insert(kind.0) {
                due.extend(self.world.projectiles().burst_kinds(kind).zip(resource.bind().offspring()));
                kinds.extend((resource == *projectile).then_some(kind.0));
            }
        }
        kinds
    }
}
