//! The names of definitions, and of projectiles and areas in play.

use serde::{Deserialize, Serialize};

ids! {
    /// Names a [`Vitals`](super::Vitals) definition.
    VitalsId,
    /// Names a [`Projectile`](super::Projectile) definition.
    ProjectileKind,
    /// Names an [`Area`](super::Area) definition.
    AreaKind,
    /// Names a [`Pickup`](super::Pickup) definition.
    PickupKind,
    /// Names a [`Contact`](super::Contact) rule.
    ContactId,
    /// Names a [`Behavior`](super::Behavior) definition.
    BehaviorId,
    /// Names one of a world's [`Weapon`](super::Weapon)s.
    WeaponId,
}

/// Names one projectile, and no other ever. They count up from 1 in the order of launching.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[repr(transparent)]
pub struct ProjectileHandle(pub u64);

/// Names one area, and no other ever. They count up from 1 in the order of casting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[repr(transparent)]
pub struct AreaHandle(pub u64);
