//! What the game is told of projectiles.

use crate::combat::time::Instant;
use crate::combat::{Projectile, ProjectileHandle, ProjectileKind};
use crate::store::Handle;
use serde::{Deserialize, Serialize};

/// A projectile in flight.
///
/// [`Projectiles::edit`](super::Projectiles::edit) keeps changes to all but the first five fields.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Flight {
    /// Its name.
    pub handle: ProjectileHandle,
    /// Its definition.
    pub kind: ProjectileKind,
    /// That definition's sprite.
    pub sprite: u32,
    /// Seconds since its launch.
    pub age: f32,
    /// Where it was a step ago, to interpolate from.
    pub previous_position: [f32; 2],
    /// Where it is.
    pub position: [f32; 2],
    /// The way it points, of length 1.
    pub direction: [f32; 2],
    /// In world units a second.
    pub speed: f32,
    /// Seconds until it ends by itself.
    pub seconds_left: f32,
    /// Who is credited with its hits.
    pub owner: Handle,
    /// Whom it homes on, or [`Handle::NONE`].
    pub target: Handle,
    /// Multiplies its damage.
    pub power: f32,
    /// Agents that it can still pass through.
    pub pierce: u32,
    /// Bounces left.
    pub bounces: u32,
    /// Leaps left.
    pub chains: u32,
    /// The game's own number.
    pub data: u64,
}

/// A range of the pool's rows, as slices of one length. A row that is not live holds any numbers, but a real kind.
#[derive(Clone, Copy)]
pub(crate) struct FlightRows<'a> {
    pub(crate) live: &'a [bool],
    /// The number in its [`ProjectileHandle`].
    pub(crate) serial: &'a [u64],
    pub(crate) position: &'a [[f32; 2]],
    pub(crate) previous: &'a [[f32; 2]],
    /// Of length 1.
    pub(crate) heading: &'a [[f32; 2]],
    /// A place in `kinds`.
    pub(crate) kind: &'a [u32],
    /// By the clock of `now`.
    pub(crate) launched_at: &'a [Instant],
    pub(crate) kinds: &'a [Projectile],
    pub(crate) now: Instant,
}

/// Why a projectile ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum End {
    /// An agent stopped it.
    Hit,
    /// A wall stopped it.
    Wall,
    /// Its time ran out, it left the range of coordinates, or it made way for a weapon's shot in a full pool.
    Expired,
    /// It came back to its owner.
    Returned,
}

/// A projectile that ended by itself.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ending {
    /// Its name, now stale.
    pub projectile: ProjectileHandle,
    /// Its definition.
    pub kind: ProjectileKind,
    /// Why it ended.
    pub cause: End,
    /// Where it ended.
    pub position: [f32; 2],
    /// Who is credited with its hits.
    pub owner: Handle,
    /// The game's own number.
    pub data: u64,
}

/// A projectile that came near an agent without hitting it. Each grazes once at most, and never after a hit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Graze {
    /// Its name.
    pub projectile: ProjectileHandle,
    /// Its definition.
    pub kind: ProjectileKind,
    /// The agent that it came near.
    pub agent: Handle,
    /// Where it was then.
    pub position: [f32; 2],
    /// Who is credited with its hits.
    pub owner: Handle,
    /// The game's own number.
    pub data: u64,
}
