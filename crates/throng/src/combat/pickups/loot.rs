//! What a game reads of one pickup.

use crate::combat::PickupKind;
use serde::{Deserialize, Serialize};

/// A pickup in play.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Loot {
    /// Its definition.
    pub kind: PickupKind,
    /// That definition's sprite.
    pub sprite: u32,
    /// What it is worth, with all that were merged into it.
    pub value: u64,
    /// Where it is.
    pub position: [f32; 2],
    /// Where it was a step ago, to interpolate from.
    pub previous_position: [f32; 2],
}
