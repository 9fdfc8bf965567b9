//! The events that only a `World` makes, since only it has kinds and weapons.

use super::{Source, WeaponId};
use crate::store::{Handle, KindId};
use serde::{Deserialize, Serialize};

/// An agent whose health ran out.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Death {
    /// The agent that died. The handle is stale by now, unless its vitals keep it.
    pub agent: Handle,
    /// Its kind.
    pub kind: KindId,
    /// Where it died.
    pub position: [f32; 2],
    /// Who is credited with the last hit, or [`Handle::NONE`].
    pub killer: Handle,
    /// What dealt that hit.
    pub source: Source,
    /// The game's own number on that hit.
    pub hit_data: u64,
    /// The game's own number on the agent.
    pub user_data: u64,
}

/// A weapon going off at one target, for a sound, a recoil or a tracer.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Attack {
    /// Who carries it.
    pub attacker: Handle,
    /// Which weapon. The attack of a state is a weapon that the world added for it.
    pub weapon: WeaponId,
    /// Its target, or [`Handle::NONE`].
    pub target: Handle,
    /// Where the attacker stood.
    pub from: [f32; 2],
    /// Where the target stood; with none, the same as `from`.
    pub to: [f32; 2],
    /// The way it pointed, of length 1.
    pub direction: [f32; 2],
    /// The weapon's own number.
    pub data: u64,
}

/// An agent going from one state of its behaviour to another, or to the same again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct StateChange {
    /// The agent that changed state.
    pub agent: Handle,
    /// Its kind.
    pub kind: KindId,
    /// The place of the state that it left.
    pub from: u32,
    /// The place of the state that it is now in.
    pub to: u32,
}
