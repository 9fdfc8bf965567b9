//! What goes into an attack, and what comes out.

use super::{AreaKind, ContactId, ProjectileKind, WeaponId};
use crate::store::Handle;
use glam::Vec2;
use serde::{Deserialize, Serialize};

definition! {
    /// Where a projectile is launched or an area is cast, and by whom.
    #[derive(Copy)]
    pub struct Shot {
        /// Where it starts.
        #[range("a shot's position", -1e9, 1e9)]
        pub from: [f32; 2] = [0.0; 2] => into,
        /// The way it points, of any length. Zero points along +x.
        #[range("a shot's direction", -1e9, 1e9)]
        pub direction: [f32; 2] = [1.0, 0.0] => into,
        /// Who is credited with its hits, and is never hit by it. Orbits, returns and anchors follow this agent.
        pub owner: Handle = Handle::NONE,
        /// Whom it is meant for.
        pub target: Handle = Handle::NONE,
        /// Multiplies its damage.
        #[range("a shot's power", 0, 1e9)]
        pub power: f32 = 1.0,
        /// The game's own number, which its hits carry.
        pub data: u64 = 0,
    }
}

impl Shot {
    /// A shot by no one from a point, in a direction.
    pub fn new(from: impl Into<[f32; 2]>, direction: impl Into<[f32; 2]>) -> Self {
        Self::default().from(from).direction(direction)
    }

    #[inline]
    pub(crate) fn heading(&self) -> Vec2 {
        Vec2::from(self.direction).normalize_or(Vec2::X)
    }
}

/// What dealt a hit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Source {
    /// The game, by a call.
    #[default]
    Host,
    /// A projectile, by touch.
    Projectile(ProjectileKind),
    /// A projectile's splash.
    Splash(ProjectileKind),
    /// An area.
    Area(AreaKind),
    /// A weapon's strike.
    Strike(WeaponId),
    /// Contact with the attacker.
    Contact(ContactId),
    /// A dose of damage over time.
    Effect,
}

/// One blow on one agent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hit {
    /// Who was hit. It may be dead by now.
    pub victim: Handle,
    /// Who is credited, or [`Handle::NONE`].
    pub attacker: Handle,
    /// What dealt it.
    pub source: Source,
    /// Where the projectile was when it touched; for other sources, where the victim was.
    pub position: [f32; 2],
    /// The way the blow went, of length 1, or zero if it had none.
    pub direction: [f32; 2],
    /// How far through the step it landed, from 0 to 1. Only projectiles land before 1.
    pub time: f32,
    /// The damage dealt.
    ///
    /// Before [`Healths::take`](super::Healths::take) it is the damage offered.
    pub damage: f32,
    /// Whether it was critical.
    pub critical: bool,
    /// Whether it killed.
    pub fatal: bool,
    /// The game's own number, from the shot, weapon or contact.
    pub data: u64,
}

impl Hit {
    /// A blow of the game's own, for [`Healths::take`](super::Healths::take).
    pub fn new(victim: Handle, damage: f32) -> Self {
        Self { victim, damage, time: 1.0, ..Self::default() }
    }

    /// The same blow on `victim` at `position`, going away from `origin`, or its old way if they are one point.
    #[inline]
    pub(crate) fn on(self, victim: Handle, position: Vec2, origin: Vec2) -> Self {
        let direction = (position - origin).normalize_or(self.direction.into());
        Self { victim, position: position.into(), direction: direction.into(), ..self }
    }
}
