//! Whose a structure's tile or obstacle is, and what it costs to break.

use crate::Layers;
use serde::Serialize;

/// One tile under a structure. A map keeps them in the order of their tiles.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Claim {
    /// Its place in row order.
    pub(super) tile: u32,
    /// That of the structure's first tile.
    pub(super) first: u32,
    /// The structure's layers.
    pub(super) owner: u32,
    /// From 2 to 255, or 0 if it cannot be broken.
    pub(super) cost: u8,
}

impl Claim {
    #[inline]
    pub(super) fn owner(&self) -> Layers {
        Layers(self.owner)
    }

    #[inline]
    pub(super) fn cost_for(&self, breaks: Layers) -> u8 {
        if breaks.matches(self.owner()) { self.cost } else { 0 }
    }
}

/// As a tile's [`Claim`]. A map keeps them in the order of their ids.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct ObstacleClaim {
    pub(super) id: u32,
    pub(super) owner: u32,
    pub(super) cost: u8,
}
